"""Stories whose conditions define a greatest common divisor or a least common multiple."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from aura.knowledge.frame.model import ProblemFrame, Quantity
from aura.knowledge.frame.topics.sheet import Sheet, require
from aura.knowledge.frame.topics.terms import (
    Term,
    Terms,
    amounts_in,
    any_sense,
    any_word,
    clause_of,
    noun_run,
    only_recalls,
    sentences_of,
    span_of,
    story_and_question,
    term_at,
)

_CUTS = ("cut", "piece", "tile", "strip", "square", "part")
# What may be done with groups, in a question that the story has not prepared for.
_GROUPING = (
    "make",
    "create",
    "form",
    "prepare",
    "put",
    "set",
    "fill",
    "stock",
    "have",
    "use",
    "distribute",
)
_WAITING = (
    *("how", "many", "long", "until", "before", "after", "from", "now", "today", "again", "next"),
    *("pass", "take", "elapse", "it", "them", "on", "at", "in", "to", "and", "go", "by", "point"),
    *("day", "time", "same", "starting", "happen", "occur"),
)
_CONDITIONS = ("if", "so", "with", "without", "such", "while", "when")


def read_common_divisor(terms: Terms) -> Iterator[ProblemFrame]:
    """Some stocks are used up in groups that are alike, and the groups are as many as can be."""
    story, question = story_and_question(terms)
    amounts = _amounts(story, question)
    require(any_sense(terms, "alike") and not any_sense(terms, "least"))
    _check_nothing_is_left(terms)
    sheet = Sheet("common divisor", span_of(question))
    stated = [sheet.stated(amount) for amount in amounts]
    asked = _main_clause(question)
    if all(amount.unit and amount.unit.dimension == "length" for amount in amounts):
        require(not any_word(asked, "number", "many", "area", "perimeter"))
        if not any(
            term.text == "as"
            and term_at(terms, at + 3).text == "possible"
            and not terms[at + 1].has("less")
            for at, term in enumerate(terms)
        ):
            require(any_sense(asked, "greatest"))
        require(any_sense(asked, "dimension", "extent") or any_word(asked, "longest", "widest"))
        require(not any(term.has("total", "comparative") for term in asked))
        require(any_word(terms, "possible", "can", "could"))
        require(any(term.lemma in _CUTS or term.verb in ("cut", "make") for term in asked))
        require(any(term.has("split") or term.lemma in _CUTS for term in terms))
        unit = next((term.unit for term in asked if term.unit), None)
        yield sheet.ask(sheet.apply("common divisor", *stated), unit=unit)
        return
    stocks = _listed_stocks(story, amounts)
    _check_all_are_shared(terms[terms.index(amounts[0]) :], stocks, asked)
    require(any(map(_tells_of_like_groups, sentences_of(terms))))
    divisor = sheet.apply("common divisor", *stated)
    if asked[0].text == "how":
        groups = _counted_by_extreme(story, "greatest")
        owners = [at for at, stock in enumerate(stocks) if _ends_alike(noun_run(asked, 2), stock)]
        each = [noun_run(asked, at + 1) for at, term in enumerate(asked) if term.has("each")]
        require(len(owners) == len(each) == 1 and each[0] and _head(each[0]) == _head(groups))
        require(not any_sense(terms, "unmixed") and not any_sense(asked, "leftover"))
        require(not any(term.has("coordinator") for term in asked))
        yield sheet.ask(sheet.undo("product", stated[owners[0]], divisor), _head(stocks[owners[0]]))
        return
    counted = _counted_by_extreme(asked, "greatest")
    require(not any_word(terms, "separate", "separately", "apart"))
    named = [term for term in asked if term.has("name")]
    deeds = [t for t in asked if t.verb and not t.is_noun and not t.has("auxiliary")]
    require(only_recalls([*named, *deeds], story, *_GROUPING) and not any_word(deeds, "buy"))
    # The size of a group is the divisor if no group mixes the sorts; else their number is.
    if any(term.has("each", "per") for term in asked):
        require(any_sense(terms, "unmixed"))
    else:
        require(not any_sense(terms, "unmixed") and not any(t.has("is:anything") for t in counted))
        require(not any(_may_name(counted, stock) for stock in stocks))
    yield sheet.ask(divisor, _head(counted))


def read_divisible(terms: Terms) -> Iterator[ProblemFrame]:
    """The least number that is "divisible by both 4 and 6", if nothing else is said of it."""
    story, question = story_and_question(terms)
    amounts = _amounts([*story, *question], [question[0]] if question else [])
    at = next((at for at, term in enumerate(terms) if term.sense("divisible")), len(terms))
    run = [term for term in terms[at + 1 : terms.index(amounts[-1]) + 1] if term not in amounts]
    require(terms.index(amounts[0]) > at and all(t.text in ("both", "and", ",") for t in run))
    require(any_sense(question[1:3], "least") and any_sense(question, "unknown_number"))
    require(not any_sense(terms, "denial", "greatest", "leftover", "operation"))
    require(
        not any_word(
            terms,
            "odd",
            "even",
            "digit",
            "digits",
            "square",
            "prime",
            "negative",
            "between",
            "ends",
            "above",
        )
    )
    sheet = Sheet("common multiple", span_of(question))
    yield sheet.ask(sheet.apply("common multiple", *map(sheet.stated, amounts)))


def read_common_multiple(terms: Terms) -> Iterator[ProblemFrame]:
    """Things come in lots of several sizes, the totals are alike, and they are the least."""
    story, question = story_and_question(terms)
    amounts = _amounts(story, question)
    asked = _main_clause(question)
    counted = _counted_by_extreme(asked, "least", optional=True)
    require(not any_sense(terms, "greatest") and not any(t.has("is:money") for t in counted))
    _check_nothing_is_left(terms)
    sheet = Sheet("common multiple", span_of(question))
    multiple = sheet.apply("common multiple", *map(sheet.stated, amounts))
    lots = {_lot_of(story, amount).lemma for amount in amounts}
    require(_equates_totals(terms, lots) and _head(counted) not in lots)
    clauses = [clause_of(story, amount) for amount in amounts]
    naming = [c for c in clauses if any(term.text == _head_term(counted).text for term in c)]
    is_each = any(term.has("each") for term in asked) and not any_word(asked, "altogether", "both")
    if is_each:
        named = {term.lemma for term in counted} | {term.unit.name for term in counted if term.unit}
        told = {t.unit.name if t.unit else t.lemma for clause in clauses for t in clause}
        require(named & told - {"of"} or _head(counted) == "item")
    else:
        # "The fewest towels" may be those of one sort, or of both.
        require(len(naming) == 1 and not any(term.has("coordinator", "all") for term in asked))
        require(not any_word(asked, "altogether", "together", "combined", "in all", "they"))
    unit = next((term.unit for term in counted if term.unit), None)
    yield sheet.ask(multiple, _head(counted), unit)


def read_cycles(terms: Terms) -> Iterator[ProblemFrame]:
    """Events that recur at their own intervals fall together once: when do they next?"""
    story, question = story_and_question(terms)
    amounts = _amounts(story, question)
    sheet = Sheet("common multiple", span_of(question))
    every = [at for at, term in enumerate(story) if term.text == "every"]
    laps = any_sense(story, "circuit") and not every
    first = story.index(amounts[0])
    if [term.text for term in story[first - 2 : first]] == ["intervals", "of"] and not every:
        between = story[first : story.index(amounts[-1])]
        require(all(term in amounts or term.text in (",", "and") for term in between))
    else:
        require(all(story[story.index(a) - 1].text == ("in" if laps else "every") for a in amounts))
    require(not laps or (any_word(terms, "start", "starting") and any_word(story, "same")))
    require(not laps or any_word(question, "start", "starting") or any_word(terms, "direction"))
    require(len(every) in (0, len(amounts)) and not any_word(terms, "opposite", "ago", "later"))
    require(len({t.text for t in terms if t.has("is:date", "is:weekday")}) <= 1)
    require(_began_together(story) and not any_sense(terms, "denial"))
    require(any_sense(question, "together") and not any_word(question, "times"))
    require(not any(term.has("ordinal") and term.value != 1 for term in question))
    require([term.text for term in question[:2]] in (["how", "many"], ["how", "long"]))
    wanted = term_at(question, 2)
    others = [term for term in question[3:] if not term.sense("together")]
    require(
        only_recalls(others, story, *_WAITING)
        and not term_at(question, 3).has("indefinite", "locative")
    )
    waits = any_word(question, "until", "before", "now") or term_at(story, len(story) - 1).text in (
        "in",
        "after",
    )
    require(
        waits
        and not (
            term_at(question, 3).has("modal")
            and term_at(question, 4).has("name")
            and any_word(question, "before", "until")
        )
    )
    last = max(story.index(amount) for amount in amounts)
    require(not any_word(story[last:], "also", "too", "third"))
    if question[1].text == "many":
        timed = all(amount.unit for amount in amounts) and wanted.unit
        named = {term_at(story, story.index(amount) + 1).lemma for amount in amounts}
        require(timed or named == {wanted.lemma})
    else:
        require(len({amount.unit for amount in amounts}) == 1 and amounts[0].unit)
    periods: list[Quantity] = [sheet.stated(amount) for amount in amounts]
    yield sheet.ask(sheet.apply("common multiple", *periods), wanted.lemma, wanted.unit)


def _began_together(story: Terms) -> bool:
    """Whether one clause puts all the events at one moment, which is now or the start."""
    return any(
        any_sense(sentence, "together")
        and any(
            term.text in ("today", "tonight", "now", "just", "same time", "together")
            or term.lemma in ("start", "begin")
            for term in sentence
        )
        for sentence in sentences_of(story)
    )


def _amounts(story: Terms, question: Terms) -> list[Term]:
    """The whole numbers of a story, but for the "two" of "two clocks", which counts them."""
    denied = [s for s in sentences_of([*story, *question]) if any_sense(s, "leftover")]
    either = {term for sentence in denied for term in sentence if term.text == "or"}
    either |= {
        t
        for at, t in enumerate(story)
        if t.text == "another"
        and story[at - 1].has("stop", "conjunction")
        and not any(w.has("number") for w in story[at : at + 3])
    }
    require(
        question and not any(t.sense("caveat") and t not in either for t in (*story, *question))
    )
    amounts = amounts_in([*story, *question])
    sized = [a for a in amounts if a.unit or a.text[0].isdigit() or a.text not in ("two", "three")]
    counts_parts = any(
        term_at(story, story.index(a) - 1).text == "into" for a in amounts if a in story
    )
    if not counts_parts and all(
        amount.value == len(sized) for amount in amounts if amount not in sized
    ):
        amounts = sized
    amounts = [amount for amount in amounts if amount.text != "once"]
    require(len(amounts) > 1 and not set(amounts) & set(question))
    require(all(amount.has("cardinal") and (amount.value or 0) > 1 for amount in amounts))
    require(len({amount.unit and amount.unit.dimension for amount in amounts}) == 1)
    for amount in amounts:
        require(not term_at(story, story.index(amount) - 1).has("bound"))
    return amounts


def _check_nothing_is_left(terms: Terms) -> None:
    """Each mention of what is left over denies it, and nothing else is denied or used up."""
    for sentence in sentences_of(terms):
        for at, term in enumerate(sentence):
            require(not term.sense("leftover") or any_sense(sentence[:at], "denial"))
            if term.sense("denial"):
                require(any_sense(sentence[at:], "leftover") or any_word(sentence[at:], "parts"))
            spends = term.has("consume", "lose", "keep") and term.lemma not in ("use", "used")
            require(not (spends and term.has("past", "third") and not term.has("noun")))


def _main_clause(question: Terms) -> Terms:
    stops = [at for at, term in enumerate(question) if term.text in _CONDITIONS]
    return question[: min(stops, default=len(question))]


def _counted_by_extreme(terms: Terms, extreme: str, optional: bool = False) -> Terms:
    """The bags of "the greatest possible number of bags"."""
    starts = [at for at, term in enumerate(terms) if term.sense(extreme)]
    require(len(starts) == 1)
    at = starts[0] + 1
    while term_at(terms, at).text in ("possible", "total"):
        at += 1
    require(term_at(terms, at).text in ("number", "amount") and term_at(terms, at + 1).text == "of")
    at += 2
    while term_at(terms, at).has("each") or term_at(terms, at).sense("alike"):
        at += 1
    counted = noun_run(terms, at)
    if optional and not counted and terms[at - 1].text == "each":
        return [replace(terms[at - 1], lemma="item")]
    require(any(term.is_noun for term in counted))
    return counted


def _head_term(run: Terms) -> Term:
    """The noun that a phrase counts: the last before any "of", or the first plural."""
    before = run[: next((at for at, term in enumerate(run) if term.text == "of"), len(run))]
    require(before)
    return next((term for term in before if term.has("plural")), before[-1])


def _head(run: Terms) -> str:
    return _head_term(run).lemma


def _ends_alike(asked: Terms, stock: Terms) -> bool:
    return bool(asked) and {t.lemma for t in asked} <= {t.lemma for t in stock}


def _may_name(counted: Terms, stock: Terms) -> bool:
    head = _head(counted)
    return any(term.lemma == head or term.has(f"is:{head}") for term in stock) and not (
        head == "person"
        or _head_term(counted).has("is:container") > _head_term(stock).has("is:container")
    )


def _listed_stocks(story: Terms, amounts: list[Term]) -> list[Terms]:
    """What each number counts. They must stand in one list, as stocks that are shared alike."""
    places = [story.index(amount) for amount in amounts]
    stocks = [noun_run(story, at + 1) for at in places]
    for (at, following), stock in zip(pairwise(places), stocks, strict=False):
        between = [term.text for term in story[at + 1 + len(stock) : following]]
        require(between in ([","], ["and"], [",", "and"]))
    require(all(stocks) and not any(amount.unit for amount in amounts))
    heads = [head for head in map(_head_term, stocks) if head.has("noun")]
    require(len({head.has("is:person") for head in heads}) <= 1)
    opener, closer = story[places[0] - 1], term_at(story, places[-1] + len(stocks[-1]) + 1)
    sentence = next(s for s in sentences_of(story) if amounts[0] in s)
    before = sentence[: sentence.index(amounts[0])]
    require(not any(term.has("each", "per", "lose") for term in before))
    require(not term_at(before, len(before) - 1).has("need"))
    require(not closer.has("each", "per", "indefinite") and not opener.has("depart"))
    require(not (closer.has("preposition") and term_at(story, story.index(closer) + 1).has("each")))
    require(opener.text not in (",", "and"))
    require(opener.text != "of" or not term_at(story, places[0] - 2).has("plural"))
    return stocks


def _check_all_are_shared(terms: Terms, stocks: list[Terms], asked: Terms) -> None:
    """From the list on, no sentence may single out one stock, or bring in an unknown one."""
    nouns = [[term for term in stock if term.is_noun] for stock in stocks]
    names = [
        {t.lemma for t in each if len(each) == 1 or not t.has("is:container", "is:portion")}
        for each in nouns
    ]
    own = [name - set().union(*(other for other in names if other is not name)) for name in names]
    for sentence in sentences_of(terms):
        rest = [term for term in sentence if term not in asked or asked[0].text != "how"]
        told = {t.lemma for t in rest if t.is_noun}
        require(len({bool(name & told) for name in own if name}) <= 1)
        for at, term in enumerate(rest):
            if term.has("vague") and term.text not in ("any", "most"):
                require(term_at(rest, at + 1).sense("alike"))


def _tells_of_like_groups(sentence: Terms) -> bool:
    """Whether a sentence says that shares are alike, and not that the things are."""
    shares = any(t.has("each", "per", "split", "evenly", "create", "put") for t in sentence)
    shares |= any_word(sentence, "identical") and not any_word(sentence, "are", "look")
    return any_sense(sentence, "alike") and shares


def _lot_of(story: Terms, size: Term) -> Term:
    """The "packs" of "packs of 12" or of "2-liter packs"."""
    at = story.index(size)
    rest = story[at + 1 + len(noun_run(story, at + 1)) :]
    if [term.text for term in rest[:3]] == ["at", "a", "time"]:
        return rest[2]
    at -= term_at(story, at - 1).text == "exactly"
    lot = term_at(story, at - 2) if term_at(story, at - 1).text == "of" else term_at(story, at + 1)
    is_lot = lot.has("is:container", "is:portion") and (size.unit or lot.span < size.span)
    require(is_lot and lot.has("plural"))
    return lot


def _equates_totals(terms: Terms, lots: set[str]) -> bool:
    """Whether the text speaks of "the same number", and not of the same number of lots."""
    for at, term in enumerate(terms):
        following = [later for later in terms[at + 1 : at + 6] if later.text != "total"]
        if term.sense("alike") and following and following[0].has("is:amount"):
            return not any(later.lemma in lots for later in following[2:3])
    return False
