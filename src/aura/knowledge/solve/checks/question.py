"""Every word by which a question narrows its amount must narrow the derivation too.

A reading may drop such a word as scenery. These checks go back to the question's own words.
"""

from collections.abc import Callable

from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.context import not_in_story
from aura.knowledge.solve.matching import among, details, may_overlap
from aura.knowledge.solve.work import underdetermined


def check_keeps_to_question(found: Derivation) -> None:
    """Refuse an answer to a wider or a narrower question than the one that was asked."""
    _check_form_of_answer(found)
    _check_whereabouts(found)
    _check_roles_are_kept(found)
    _check_no_other_setting(found)
    if not found.work.asks_relation():
        _check_no_rival_term(found)
        _check_list_is_told_apart(found)
        _check_no_supposition_idle(found)


def _names(things: list[Thing]) -> set[str]:
    return {name.removesuffix("'s") for thing in things for name in (thing.head, *details(thing))}


def _sorts(about: Description) -> set[str]:
    things = (about.kind, *about.per)
    return {f"{name} {thing.head}" for thing in things for name in thing.modifiers}


def _contents(about: Description) -> set[str]:
    return {about.kind.stuff.head} if about.kind.stuff else set()


def _sides(about: Description) -> set[str]:
    return {str(tag) for tag in about.tags if tag.slot in ("before", "after")}


def _people(about: Description) -> set[str]:
    return {owner.head for owner in about.owners if owner.is_a("person") and about.act == HAVE}


def _purposes(about: Description) -> set[str]:
    people = [thing for thing in about.tagged("for", "to") if thing.is_a("person")]
    return _names([thing for thing in people if thing not in about.owners]) or (
        {"oneself"} if people else set()
    )


# The respects in which two facts can be rivals. Each gives the words that a fact has in it.
_RESPECTS: tuple[Callable[[Description], set[str]], ...] = (
    _sorts,
    _contents,
    _sides,
    _people,
)
_RESPECTS_OF_A_DEED = (*_RESPECTS, Description.deeds, _purposes)


def _asked_words(found: Derivation) -> set[str]:
    frame, asked = found.work.frame, found.question
    start, end = frame.question_span
    words = {word for word, at in (*frame.nouns, *frame.verbs) if start <= at < end}
    things = [thing for thing in asked.things() if not thing.members]
    sorts = {f"{name} {thing.head}" for thing in things for name in thing.modifiers}
    return words | sorts | _names(things) | (set() if asked.act == HAVE else _sides(asked))


def _check_no_rival_term(found: Derivation) -> None:
    """A question about the plum trees, or about "after lunch", takes no sum with their rivals."""
    if found.subtracts and any(fact.about.has("total") for fact in found.told):
        return  # the other parts are added only to be taken from their whole
    asked = _asked_words(found)
    for terms in found.sums:
        sources = [found.sources(term) for term in terms]
        for respect in _RESPECTS if found.question.act == HAVE else _RESPECTS_OF_A_DEED:
            words = [set().union(*(respect(fact.about) for fact in own)) for own in sources]
            shared = set.intersection(*words)
            own = {t: each - shared for t, each in zip(terms, words, strict=True) if each > shared}
            rivals = [term for term in own if own[term].isdisjoint(asked)]
            if 0 < len(rivals) < len(own):
                raise underdetermined("may_be_included", "this may not be meant", rivals[0])


def _check_list_is_told_apart(found: Derivation) -> None:
    """Of "36 raisin and 24 oatmeal cookies", only a second mention can single out one sort."""
    nouns = [noun for noun, _ in found.work.frame.nouns]
    for fact in (fact for fact in found.unused if found.lists(fact)):
        for listed in (q for q in found.told if q.sentence == fact.sentence and not q.about.per):
            kind = listed.about.kind
            once = all(nouns.count(name) == 1 for name in kind.modifiers)
            alike = (listed.about.owners, listed.about.tags) == (fact.about.owners, fact.about.tags)
            if kind.modifiers and once and alike and _is_another_sort(fact, kind):
                raise underdetermined("may_be_included", "this may be meant too", fact)


def _check_no_supposition_idle(found: Derivation) -> None:
    """ "If he had not bought the toy", beside the question, undoes something that was told."""
    for fact in found.work.frame.quantities:
        beside = fact.role == "fact" and fact.sentence == found.work.target.sentence
        if beside and fact.about.has("negated") and fact.value is None and fact not in found.used:
            raise underdetermined("may_be_included", "this may undo an amount", fact)
        if beside and fact.value is None and fact not in found.used and _picks(found, fact):
            raise underdetermined("may_be_included", "this may mean only some of them", fact)


def _picks(found: Derivation, supposed: Quantity) -> bool:
    """ "If he builds the wall" names the purpose of one term of a sum, and not of the others."""

    def names_it(term: Quantity) -> bool:
        told = (tag.thing for fact in found.sources(term) for tag in fact.about.tags)
        return among(told, supposed.about.kind)

    return any(len(set(map(names_it, terms))) > 1 for terms in found.sums)


def _is_another_sort(fact: Quantity, kind: Thing) -> bool:
    other = fact.about.kind
    return bool(fact.value) and other.head == kind.head and bool(other.modifiers - kind.modifiers)


def _check_form_of_answer(found: Derivation) -> None:
    """ "How much will she get?", in a story with a price, is not answered with a count."""
    asked, answer = found.question, found.work.target.about.kind
    start, end = found.work.frame.question_span
    named = any(noun == answer.head and start <= at < end for noun, at in found.work.frame.nouns)
    for fact in found.unused if asked.has("mass") and not (answer.measured or named) else ():
        if fact.about.kind.head == "money" and fact.value:
            raise underdetermined("may_be_included", "this may be what is asked for", fact)


def _check_whereabouts(found: Derivation) -> None:
    """How far one walks is not how far one is from a place, unless one set out from it."""
    asked = found.question
    if asked.act.is_a("distance") and asked.owners_are("person") and not found.subtracts:
        told = [place for fact in found.told for place in fact.about.tagged("from", "to")]
        moves = any(fact.about.act.is_a("move") for fact in found.told)
        if moves and not all(among(told, place) for place in asked.tagged("from")):
            raise underdetermined(
                "missing_part", "the text does not say from where", found.work.target
            )


def _check_roles_are_kept(found: Derivation) -> None:
    """The cats that a dog chased are not those that chased the dog."""
    asked = found.question
    for about in (fact.about for fact in found.told) if asked.has("subject") else ():
        turned = any(among(about.owners, thing) for thing in asked.tagged("doing"))
        if turned and about.act == asked.act != HAVE and not about.has("subject"):
            raise underdetermined("not_in_story", "the story tells the reverse", found.work.target)


def _check_no_other_setting(found: Derivation) -> None:
    """A ticket to the zoo is none to the circus, nor is paying for tires paying for the car."""
    asked, frame = found.question, found.work.frame
    told = {word for word, at in (*frame.nouns, *frame.verbs) if at < frame.question_span[0]}
    for tag in (tag for tag in asked.tags if tag.slot in ("to", "for", "from")):
        thing = tag.thing
        rivals = [other for fact in found.told for other in fact.about.tagged(tag.slot)]
        bought = [fact.about.kind for fact in found.told if fact.about.act.is_a("buy")]
        rivals += bought if tag.slot == "for" and asked.act.is_a("pay") else []
        general = thing.head in categories() | {"everything"} or thing.is_a("anything", "verb")
        known = thing.head in told or any(may_overlap(rival, thing) for rival in rivals)
        if rivals and not (general or known or is_listed(thing.head, "purpose")):
            raise not_in_story(found.work, thing)
