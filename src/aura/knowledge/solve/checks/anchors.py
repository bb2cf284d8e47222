"""Each thing and deed that a question names must be one that its story tells of.

A reading may pass over a word that the story lacks. That is sound only while the story has no
rival for it: another day, another seller, another deed.
"""

from aura.knowledge.frame.lexicon import categories, opposites
from aura.knowledge.frame.model import HAVE, Description, Thing
from aura.knowledge.frame.paraphrases import are_namesakes, is_listed, same_deed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.context import not_in_story
from aura.knowledge.solve.matching import may_overlap

# Verbs that name no deed in particular.
_LIGHT = frozenset(
    {"have", "any", "get", "take", "need", "spend", "cost", "make", "use", "do", "go", "earn"}
    | {"complete", "put", "give", "buy", "travel", "reach", "last", "keep", "cover", "hold", "run"}
)
_STAND_INS = ("male", "female", "you")


def check_question_is_anchored(found: Derivation) -> None:
    """Refuse a question about Thursday, a taco truck or filling, in a story of their rivals."""
    frame, asked = found.work.frame, found.question
    start, end = frame.question_span
    words = {word for word, at in (*frame.nouns, *frame.verbs) if not start <= at < end}
    told = [fact.about for fact in found.told if not fact.about.has("scope")]
    words |= {thing.head for about in told for thing in about.things()}
    doings = [about for about in told if about.per or not about.act.is_a("hold", "attribute")]
    doers = [owner for about in doings for owner in about.owners]
    doers += [thing for about in told for thing in about.things() if thing.is_a("name")]
    rivalled = [(o, doers) for o in asked.owners if o.is_a("name") or not asked.has("plural")]
    for tag in () if found.subtracts else asked.tags:
        rivals = [thing for about in told for thing in about.tagged("when")]
        rivalled += [(tag.thing, rivals)] if tag.thing.is_a("date") else []
    if asked.kind.is_a("kin"):
        rivalled.append((asked.kind, [thing for about in told for thing in about.per]))
    for thing, rivals in rivalled:
        if _is_new(thing, words) and any(_are_rivals(thing, rival) for rival in rivals):
            raise not_in_story(found.work, thing)
    _check_deeds(found, words, told)
    _check_possessors(found, words)


def _is_new(thing: Thing, words: set[str]) -> bool:
    if any(name.startswith("another") for name in thing.modifiers):
        return True
    general = thing.measured or thing.head in (*categories(), *_STAND_INS, "today")
    general |= thing.is_a("anything") or any(word.endswith(f" {thing.head}") for word in words)
    owned = any(name.endswith("'s") for name in thing.modifiers)
    known = set(thing.head.split()) & words or any(are_namesakes(thing.head, w) for w in words)
    return not (general or owned or known)


def _are_rivals(thing: Thing, other: Thing) -> bool:
    if thing.is_a("date"):
        return other.is_a("date")
    if thing.is_a("kin"):
        return other.is_a("child") or (other.is_a("kin") and not may_overlap(thing, other))
    people = thing.is_a("person", "group") or other.is_a("person") or other.head in _STAND_INS
    return not people or (thing.is_a("name") and other.is_a("name"))


def _deeds(about: Description) -> set[str]:
    named = {about.act.name} if about.act != HAVE and not about.act.is_a("attribute") else set()
    named |= about.deeds()
    return {deed for deed in named - _LIGHT if not is_listed(deed, "presence")}


def _check_deeds(found: Derivation, words: set[str], told: list[Description]) -> None:
    """The pace at which a machine labels cans is not that at which it fills them."""
    paced = [about for about in told if about.has("notional") or about.per]
    timed = found.question.kind.head == "time"
    rivals = set().union(*map(_deeds, paced))
    tasks = (found.question, *(fact.about for fact in found.told if fact.about.has("scope")))
    for deed in sorted(set().union(*map(_deeds, tasks))) if timed and rivals else ():
        related = {*words, *(other for word in words for other in opposites().get(word, ()))}
        if not any(same_deed(deed, word) for word in related):
            raise not_in_story(found.work, deed)


def _check_possessors(found: Derivation, words: set[str]) -> None:
    """ "Thursday's water" is not Monday's."""
    names = {name for thing in found.question.things() for name in thing.modifiers}
    dated = any(fact.about.tagged("when") for fact in found.told)
    for day in sorted(name.removesuffix("'s") for name in names if name.endswith("day's")):
        if dated and day not in words:
            raise not_in_story(found.work, day)
