"""Words of a question that narrow what it asks, and that its target does not record."""

from collections.abc import Iterator
from itertools import pairwise

from aura.knowledge.frame.gaps import Gap, inside
from aura.knowledge.frame.meaning.themes import is_manner
from aura.knowledge.frame.model import HAVE, ProblemFrame, Quantity
from aura.knowledge.frame.words import Word

_POINTERS = {
    **dict.fromkeys(("there", "here", "home"), ("to", "place", "from")),
    **dict.fromkeys(("later", "then", "next", "afterwards", "afterward"), ("when",)),
}


def lost_from_question(words: list[Word], frame: ProblemFrame) -> Iterator[Gap]:
    """In a story of several people, each one whom the question names must narrow what it asks."""
    assert frame.target
    asked = [q.about for q in frame.quantities if q.order == frame.target.order]
    things = [thing for about in asked for thing in about.things()]
    kept = {
        name.removesuffix("'s") for t in things for name in " ".join([t.head, *t.modifiers]).split()
    }
    owners = {o.head for q in frame.quantities for o in q.about.owners if o.is_a("person")}
    for word in words if len(owners) > 1 else ():
        if (
            word.has("name")
            and word.lemma in owners - kept
            and inside(word.span, frame.question_span)
        ):
            yield Gap("missing_construction", "lost_name", "this narrows the amount", word.span)


def asks_overlap(words: list[Word], target: Quantity) -> Iterator[Gap]:
    """Those who "play both", or who "like tea and milk", are in two sets at once."""
    asked = target.about
    both = any(
        word.text == "both" and before.verb and word.span[0] > target.span[0]
        for before, word in pairwise(words)
    )
    tastes = asked.has("joint") and asked.act.name in ("like", "love", "enjoy", "speak")
    if asked.has("subject") and (both or tastes):
        yield Gap("missing_relation", "overlap", "no relation is known for this", target.span)


def narrows_question(word: Word, words: list[Word], target: Quantity | None) -> bool:
    """What is done "alone" is only a part, and eggs that boil "together" take no sum of times."""
    if target is None or word.text not in ("together", "same", "once", "simultaneously"):
        return is_manner(word) or word.text == "alone"
    before, asked = words[words.index(word) - 1], target.about
    return asked.kind.head == "time" and asked.act.is_a("take") and before.text != "all"


def points_at_one(question: list[Word], frame: ProblemFrame) -> Iterator[Gap]:
    """After two walks, "how far did she walk there?" and "... later?" ask about one of them."""
    assert frame.target
    asked = frame.target.about
    deeds = [q.about for q in frame.quantities if q.role == "fact" and q.about.act == asked.act]
    if asked.act == HAVE or asked.has("total"):
        return
    last = question[-1]
    slots = _POINTERS.get(last.text, ())
    settings = {frozenset(deed.tagged(*slots)) for deed in deeds if deed.tagged(*slots)}
    kept = any(thing.head == last.lemma for thing in asked.things())
    if len(settings) > 1 and not kept and not question[-2].has("be"):
        yield Gap("missing_construction", "manner", "this narrows the amount", last.span)


def between_stages(question: list[Word], frame: ProblemFrame) -> Iterator[Gap]:
    """ "Between the first and second stops" is a moment, or a leg, in the middle of the story."""
    assert frame.target
    asked = frame.target.about
    compares = any(relation.kind == "difference" for relation in frame.relations)
    for word, _, place in zip(question, question[1:], question[2:], strict=False):
        staged = place.has("ordinal", "sequence") or asked.act.is_a("move")
        if word.text == "between" and staged and not compares:
            yield Gap("missing_construction", "manner", "this narrows the amount", word.span)


def unequal_shares(words: list[Word], target: Quantity) -> Iterator[Gap]:
    """Plums that are given "at random" have no one amount for each."""
    if target.about.per and not target.about.has("average"):
        for word in words:
            if word.text in ("at random", "randomly", "unevenly", "unequally"):
                yield Gap("underdetermined", "sharing", "the shares may not be equal", word.span)


def asks_a_peak(question: list[Word]) -> Iterator[Gap]:
    """A distance and a time give no "top speed"."""
    for before, word in pairwise(question):
        if before.text in ("top", "peak") and word.has("is:scale_noun"):
            yield Gap("missing_relation", "extreme", "no relation is known for this", before.span)


def scaled_answer(question: list[Word]) -> Iterator[Gap]:
    """ "How many million dollars?" wants the answer in millions."""
    for before, word in pairwise(question):
        if before.text == "many" and word.text in ("hundred", "thousand", "million", "billion"):
            yield Gap("hazard", "unit_of_answer", "this may scale the answer", word.span)


def cut_short(question: list[Word]) -> Iterator[Gap]:
    """A question that breaks off after "if", "and" or "can" has lost some of its words."""
    *before, last = question
    dangles = last.has("subordinator", "coordinator", "definite", "indefinite", "standard_marker")
    dangles &= not last.has("demonstrative", "adverb")
    is_helper = last.has("modal", "be") or last.text in ("do", "does", "did")
    lacks_verb = is_helper and not any(word.has("auxiliary") for word in before)
    ends_verb = bool(before) and before[-1].verb in ("cost", "be", "have", "need", "weigh")
    dangles |= last.text in ("per", "between") or (ends_verb and last.text in ("for", "at", "in"))
    is_noun = last.has("noun") and not (before and before[-1].has("plural"))
    if dangles or (lacks_verb and not is_noun):
        yield Gap("underdetermined", "no_question", "the question breaks off here", last.span)


def strangers(words: list[Word], frame: ProblemFrame) -> Iterator[Gap]:
    """In a story that names its people, the question may not name somebody new."""
    named = [word for word in words if word.has("given_name")]
    told = {word.lemma for word in words if not inside(word.span, frame.question_span)}
    if any(word.lemma in told for word in named):
        for word in named:
            if word.lemma not in told:
                problem = f"the story does not mention: {word.lemma}"
                yield Gap("underdetermined", "not_in_story", problem, word.span)
