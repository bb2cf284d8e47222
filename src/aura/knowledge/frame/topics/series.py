"""Lists of numbers: a later term of a pattern, and the mean."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise

from aura.knowledge.frame.model import ProblemFrame, Quantity, RelationKind
from aura.knowledge.frame.topics.sheet import Sheet, require
from aura.knowledge.frame.topics.terms import (
    Term,
    Terms,
    amounts_in,
    any_sense,
    any_word,
    noun_run,
    only_recalls,
    sentences_of,
    span_of,
    story_and_question,
    term_at,
)
from aura.knowledge.kernel.calendar import lookup_month, lookup_weekday

_FURTHEST_TERM = 30
_WEEK, _YEAR = 7, 12
_NEXT = {"what", "what is", "find", "the", "next", "number", "term", "comes", "in", "of", "this"}
_NEXT |= {"pattern", "sequence", "series", "and"}
_LATER = (
    "how",
    "many",
    "much",
    "on",
    "in",
    "for",
    "during",
    "to",
    "from",
    "at",
    "there",
    "it",
    "think",
)
Rule = Callable[[Sheet, list[Quantity]], None]


def _steady(kind: RelationKind) -> Rule:
    def rule(sheet: Sheet, terms: list[Quantity]) -> None:
        step = sheet.unknown("step")
        for earlier, later in pairwise(terms):
            sheet.relate(kind, later, earlier, step)

    return rule


def _growing_steps(sheet: Sheet, terms: list[Quantity]) -> None:
    _steady("sum")(sheet, [sheet.undo("sum", later, earlier) for earlier, later in pairwise(terms)])


def _multiplied_steps(sheet: Sheet, terms: list[Quantity]) -> None:
    _steady("product")(sheet, [sheet.undo("sum", b, a) for a, b in pairwise(terms)])


def _sum_of_last_two(sheet: Sheet, terms: list[Quantity]) -> None:
    for first, second, third in zip(terms, terms[1:], terms[2:], strict=False):
        sheet.relate("sum", third, first, second)


# Each rule, with how many terms it takes to fix it and then confirm it.
_RULES: tuple[tuple[Rule, int], ...] = (
    (_steady("sum"), 3),
    (_steady("product"), 3),
    (_growing_steps, 4),
    (_multiplied_steps, 4),
    (_sum_of_last_two, 4),
)


def read_pattern(terms: Terms) -> Iterator[ProblemFrame]:
    """One reading for each rule. Those that fit every term must agree on the wanted one."""
    story, question = story_and_question(terms)
    require(question and not any_sense(terms, "denial"))
    require(all(term.text == "different" for term in terms if term.sense("caveat")))
    amounts = amounts_in(terms)
    require(len(amounts) > 2 and not any(term.has("total", "left", "all") for term in question))
    if _is_bare_list(terms, amounts):
        words = [term.text for term in question if term not in amounts and not term.has("sign")]
        require(set(words) <= _NEXT and words.count("next") == 1 and words.count("number") <= 1)
        name, ahead = "number", 1
    else:
        require(any_word(terms, "continues", "continue") and not amounts_in(question))
        name, ahead = _counted(story, question, amounts), _places_ahead(story, question, amounts)
    for rule, least in _RULES:
        if len(amounts) >= least:
            sheet = Sheet("pattern", span_of(question))
            series = [sheet.stated(amount) for amount in amounts]
            series += [sheet.unknown(name, amounts[0].unit) for _ in range(ahead)]
            rule(sheet, series)
            yield sheet.ask(series[-1], name)


def _is_bare_list(terms: Terms, amounts: list[Term]) -> bool:
    places = [terms.index(amount) for amount in amounts]
    return all(
        [term.text for term in terms[at + 1 : following]] in ([","], ["and"], [",", "and"])
        for at, following in pairwise(places)
    )


def _counted(story: Terms, question: Terms, amounts: list[Term]) -> str:
    """The one thing that every number counts, and that the question asks for."""
    require(len({amount.unit for amount in amounts}) == 1)
    if unit := amounts[0].unit:
        require(term_at(question, 2).unit == unit or question[1].text == "much")
        return unit.name
    runs = {_lemmas(noun_run(story, story.index(amount) + 1)) for amount in amounts} - {()}
    asked = _lemmas(noun_run(question, 2))
    require(len(runs) == 1 and question[1].text == "many" and asked)
    (run,) = runs
    require(set(asked) <= set(run))
    return " ".join(asked)


def _lemmas(run: Terms) -> tuple[str, ...]:
    return tuple(term.lemma.removesuffix("s") for term in run)


def _place(term: Term) -> tuple[int, int] | None:
    """Where a word stands in its order, and how long that order is before it repeats."""
    if term.has("ordinal") and term.value:
        return int(term.value), 0
    if term.has("name") and (day := lookup_weekday(term.text)) and term.text.endswith("day"):
        return day, _WEEK
    month = lookup_month(term.text) if term.has("name") and len(term.text) > 2 else None
    return (month, _YEAR) if month else None


def _places_ahead(story: Terms, question: Terms, amounts: list[Term]) -> int:
    """How far past the last stated term the question looks. The terms must follow one another."""
    told = [term for sentence in sentences_of(story) if amounts_in(sentence) for term in sentence]
    wanted = [place for term in question if (place := _place(term))]
    require(len(wanted) == 1)
    ((asked, cycle),) = wanted
    marks = [term for term in told if (place := _place(term)) and place[1] == cycle]
    places = [place[0] for term in marks if (place := _place(term))]
    require(len(places) == len(amounts))
    steps = [later - earlier for earlier, later in pairwise([*places, asked])]
    steps = [step % cycle if cycle else step for step in steps]
    require(set(steps[:-1]) == {1} and 0 < steps[-1] <= (3 if cycle else _FURTHEST_TERM))
    if not cycle:
        nouns = [noun_run(story, story.index(mark) + 1) for mark in marks]
        nouns += [noun_run(question, at + 1) for at, term in enumerate(question) if term.value]
        require(len({run[0].lemma for run in nouns if run}) == 1)
    require(only_recalls([term for term in question if not _place(term)], story, *_LATER))
    # "Will have read" and "will have" ask for all so far, unless the story's verb is "have".
    require(not any_word(question, "have") or any(term.verb == "have" for term in told))
    return steps[-1]


def read_mean(terms: Terms) -> Iterator[ProblemFrame]:
    """The mean of one list of like amounts, in a story that has no other."""
    story, question = story_and_question(terms)
    require(question and question[0].sense("ask") and any_sense(question[1:4], "mean"))
    require(all(term.text == "different" for term in terms if term.sense("caveat")))
    require(not any_sense(terms, "denial") and not any_sense(story, "mean"))
    require(not any(t.has("conjunction", "ordinal", "sequence", "name") for t in question))
    require(
        not any_sense(terms, "greatest", "least") and not any_word(terms, "best", "worst", "top")
    )
    asked = [term for term in question[1:] if not term.sense("mean") and not term.has("number")]
    require(only_recalls(asked, story, "number", "per", "day", "each", "score", "result", "value"))
    require(
        not any(
            term.unit
            and not term.has("is:period")
            and term.unit not in {a.unit for a in amounts_in(story)}
            for term in asked
        )
    )
    listed = max((amounts_in(sentence) for sentence in sentences_of(story)), key=len, default=[])
    if len(listed) > 1 and listed[0].value == len(listed) - 1 and _is_bare_list(story, listed[1:]):
        listed = listed[1:] if not _is_bare_list(story, listed) else listed
    require(len(listed) > 2 and len({amount.unit for amount in listed}) == 1)
    require(
        all(a.value == len(listed) and not a.unit for a in amounts_in(terms) if a not in listed)
    )
    require(all(amount.has("cardinal") for amount in listed))
    if not _is_bare_list(story, listed):
        _check_one_a_day(story, question, listed)
    else:
        require(not any(term.has("per", "each") for term in question))
    after = story[story.index(listed[-1]) :]
    require(len(sentences_of(after)) == 1 and not any(term.has("vague") for term in after))
    sheet = Sheet("mean", span_of(question))
    total = sheet.apply("sum", *map(sheet.stated, listed))
    count = sheet.constant("relation:mean", Fraction(len(listed)))
    yield sheet.ask(sheet.undo("product", total, count))


def _check_one_a_day(story: Terms, question: Terms, listed: list[Term]) -> None:
    """ "8 on Monday, 3 on Tuesday and 4 on Friday": like amounts, each with its own day."""
    places = [story.index(amount) for amount in listed]
    runs = {_lemmas(noun_run(story, at + 1)) for at in places} - {()}
    for at in places:
        rest = story[at + 1 + len(noun_run(story, at + 1)) :]
        require(term_at(rest, 0).text == "on" and term_at(rest, 1).has("is:weekday"))
        require(term_at(rest, 2).text in (",", "and", "."))
    require(
        len(runs) <= 1
        and not any(term.has("verb") and not term.is_noun for term in story[places[0] : places[-1]])
    )
    periods = {term.lemma for term in question if term.has("is:period")}
    require(periods <= {"day"})
    told = {term.lemma for term in story}
    require(all(t.lemma in told for t in question if t.has("plural") and t.has("noun")))
