"""The measures of one figure: a rectangle, a square, a triangle, a circle or a box."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from aura.knowledge.frame.model import ProblemFrame
from aura.knowledge.frame.topics.figures import EXTENTS, POWERS, Figure, Link
from aura.knowledge.frame.topics.sheet import Sheet, Unread, require
from aura.knowledge.frame.topics.terms import (
    Term,
    Terms,
    amounts_in,
    any_sense,
    any_word,
    sentences_of,
    span_of,
    story_and_question,
    term_at,
)
from aura.knowledge.kernel.units import Unit, lookup_units

_CHANGED = ("cost", "price", "new", "other", "number", "half", "difference")
_BY = ("by", "x", "×")
_IDLE_NOUNS = frozenset({"shape", "measure", "total", "piece", "sheet"})
_IDLE_IN_QUESTION = ("the", "of", "its", "a", "this", "that", "in", "total", "required", "is", "be")


def read_shape(terms: Terms) -> Iterator[ProblemFrame]:
    """The wanted measure, if every number is a measure of the very thing that is asked about."""
    pi = _stated_pi(terms)
    aside = next((s for s in sentences_of(terms) if pi in s and amounts_in(s) == [pi]), [])
    if aside and not any(term.has("wh") or term.sense("ask") for term in aside):
        terms = [term for term in terms if term not in aside]
    terms, link = _without_link(terms)
    _, question = story_and_question(terms)
    require(question and not any_sense(terms, "caveat", "denial", "other_shape", "leftover"))
    require(not any(t.has("change", "comparative") and not t.is_noun for t in terms))
    amounts = [amount for amount in amounts_in(terms) if amount is not pi]
    question = _asking_part(question, amounts)
    require(amounts and not set(amounts) & set(question))
    wanted, bearer, asked_unit = _wanted(question)
    if sides := _sides_of_triangle(terms, amounts, wanted, bearer):
        sheet = Sheet("shape", span_of(question))
        lengths = [sheet.stated(side) for side in sides]
        for at, side in enumerate(lengths):
            sheet.relate("order", sheet.apply("sum", *lengths[:at], *lengths[at + 1 :]), side)
        yield sheet.ask(sheet.apply("sum", *lengths), unit=asked_unit)
        return
    measures = _measures(terms, amounts, bearer, question)
    last = terms[terms.index(amounts[-1]) :]
    require(all(set(s) & set(question) for s in sentences_of(last)[1:]))
    sheet = Sheet("shape", span_of(question))
    units = [amount.unit and _side_unit(amount.unit) for amount in measures.values()]
    require(wanted not in measures and (len(set(units)) == 1 or (asked_unit and all(units))))
    figure = Figure(sheet, units[0], pi)
    for name, amount in measures.items():
        figure.give(name, sheet.stated(amount))
    if link:
        figure.link(link)
    shape = _shape(terms)
    # A height is a side of an area only for what stands flat, as a wall does.
    upright = (
        shape
        or any_sense(terms, "upright")
        or "area" in measures
        or "volume" in {*measures, wanted}
    )
    require(upright or "height" not in {*measures, wanted})
    several = any(
        _is_thing(term) and term.text.endswith("s") and not term.has("owner") for term in question
    )
    require(not several or not any_word(terms, "total", "pair", "both", "combined"))
    figure.relate(shape, wanted)
    found = figure.measure(wanted)
    unit = found.about.kind.unit
    require(not asked_unit or (unit and unit.dimension == asked_unit.dimension))
    yield sheet.ask(found, unit=asked_unit)


def _without_link(terms: Terms) -> tuple[Terms, Link | None]:
    """The first sentence may give one side by the other. Its subject stays, to name the figure."""
    sentence = sentences_of(terms)[0]
    at = next((at for at, term in enumerate(sentence) if term.text == "is"), 0)
    compared = [name for term in sentence[:at] if (name := term.means("dimension"))]
    rest = [term for term in sentence[at + 1 :] if term.text not in ("the", "its", "times")]
    if len(compared) != 1 or len(rest) < 2 or not rest[-1].means("dimension"):
        return terms, None
    *middle, standard = rest
    way = middle[1] if len(middle) > 1 and middle[1].sense("plus", "taken_from") else None
    factors = middle[2:] if way else middle
    scales = any_word(sentence, "times") or all(term.has("multiplier") for term in factors)
    require(len(factors) <= 1 and scales and all(t.has("number") and not t.unit for t in factors))
    require(
        not way or (middle[0].has("cardinal") and "than" in way.text and sentence[at + 2] is way)
    )
    require({*compared, standard.means("dimension")} == {"length", "width"})
    link = Link(
        compared[0],
        middle[0] if way else None,
        bool(way and way.sense("plus")),
        factors[0] if factors else None,
        standard.means("dimension"),
    )
    return [
        term
        for term in terms
        if term not in sentence[at:] and not (term in sentence and term.sense("dimension"))
    ], link


def _asking_part(question: Terms, amounts: list[Term]) -> Terms:
    """The question without a clause that gives measures, or that only recalls the story."""
    for at, term in enumerate(question):
        gives = term.text in ("if", "with", "whose", "that", "which", "given", "using")
        if (gives and set(amounts) & set(question)) or term.has("nominative"):
            return question[:at]
    return question


def _sides_of_triangle(
    terms: Terms, amounts: list[Term], wanted: str, bearer: set[str]
) -> list[Term]:
    """The three lengths of "a triangle has sides of 3, 4 and 5 cm", if its perimeter is wanted."""
    first, last = terms.index(amounts[0]), terms.index(amounts[-1])
    listed = all(term in amounts or term.text in (",", "and") for term in terms[first:last])
    named = any_word(terms[:first], "sides") and any(t.means("shape") == "triangle" for t in terms)
    alike = len({amount.unit for amount in amounts}) == 1 and term_at(terms, last + 1).has("stop")
    own = bearer <= _things(terms[:first]) and len(_things(terms) - {"triangular"}) == 1
    return (
        amounts
        if listed and named and alike and own and len(amounts) == 3 and wanted == "perimeter"
        else []
    )


def _stated_pi(terms: Terms) -> Term | None:
    """The value of "use 3.14 for pi" or "pi = 22/7". Without one, no answer would be exact."""
    for at, term in enumerate(terms):
        if term.text in ("pi", "π"):
            near = (term_at(terms, at - 2), term_at(terms, at + 2))
            return next((t for t in near if t.value and 3 < t.value < Fraction(16, 5)), None)
    return None


def _side_unit(unit: Unit) -> Unit:
    found = lookup_units(unit.name.removeprefix("square ").removeprefix("cubic "))
    lengths = [each for each in found if each.dimension == "length"]
    require(lengths)
    return lengths[0]


def _is_thing(term: Term) -> bool:
    plain = (
        term.is_noun
        and term.text not in ("pi", "π")
        and not term.unit
        and not term.sense("dimension", "extent", "ask")
    )
    return plain and term.lemma not in _IDLE_NOUNS and not term.has("auxiliary", "number")


def _things(terms: Terms) -> set[str]:
    """Singular and plural stay apart: the area of "the tiles" is not that of "a tile"."""
    return {term.text.removesuffix("'s") for term in terms if _is_thing(term)}


def _wanted(question: Terms) -> tuple[str, set[str], Unit | None]:
    """The measure that is asked for, the nouns of what it is of, and any unit for the answer."""
    names = [t.means("dimension") or t.means("extent") for t in question]
    names = [name for name in names if name]
    require(not any_word(question, "sides", "edges"))
    if names == ["length", "side"]:
        names = ["side"]
    require(len(names) == 1 and (question[0].sense("ask") or question[1].sense("extent")))
    for term in question[1:]:
        each_side = term.text in ("each", "one") and names == ["side"]
        read = term.is_noun or term.has("adjective") or term.sense("dimension", "extent", "shape")
        require(
            read or each_side or term.unit or term.text in (*_IDLE_IN_QUESTION, "it", "was", ",")
        )
        require(not term.has("is:money") and term.lemma not in _CHANGED)
    bearer = _things([term for term in question if not term.has("name")])
    return names[0], bearer, next((term.unit for term in question if term.unit), None)


def _measures(
    terms: Terms, amounts: list[Term], bearer: set[str], question: Terms
) -> dict[str, Term]:
    measures: dict[str, Term] = {}
    owners: set[str] = set()
    for sentence in sentences_of(terms):
        start = 0
        for at, amount in enumerate(sentence):
            if amount not in amounts:
                continue
            lead = [term for term in sentence[start:at] if term not in question[:1]]
            name, start = _dimension(sentence, at, lead, measures)
            require(name not in measures and (amount.value or 0) > 0)
            require(not any(t.has("each", "per") for t in lead) or name == "side")
            following = term_at(sentence, at + 1)
            dimension = name if name in POWERS else "length"
            require(amount.unit.dimension == dimension if amount.unit else not following.is_noun)
            measures[name] = amount
            named = _owner(lead)
            require(not (named and owners) or named <= owners)
            owners = owners or named
    if not owners:
        things = _things(terms)
        require(len({thing for thing in things if thing not in ("square", "rectangle")}) <= 1)
    else:
        shapes = {term.text.removesuffix("'s") for term in terms if term.sense("shape")}
        require(bearer - shapes <= owners)
        after = terms[terms.index(amounts[0]) :]
        require(bearer or _things(after) <= owners | shapes)
    return measures


def _dimension(sentence: Terms, at: int, lead: Terms, known: dict[str, Term]) -> tuple[str, int]:
    """Which measure a number is, and where the words that say so end."""
    following, second, third = (term_at(sentence, at + ahead) for ahead in (1, 2, 3))
    named = [name for term in lead if (name := term.means("dimension"))]
    if following.has("preposition") and second.text in ("each", "a") and third.means("dimension"):
        return third.means("dimension"), at + 4
    if following.text == "in" and second.means("dimension"):
        return second.means("dimension"), at + 3
    if "side" in named and set(named) <= {"side", "length"}:
        require(not any_word(lead, "total", "sum", "combined", "all", "together"))
        return "side", at + 1 + bool(following.sense("extent"))
    if following.means("extent") and not following.sense("dimension"):
        require(not named or any_word(lead, "if", "with", "that", "which"))
        return following.means("extent"), at + 2
    if following.text in _BY or term_at(sentence, at - 1).text in _BY:
        require(len(named) <= 1)
        return next((name for name in EXTENTS if name not in known), "length"), at + 1
    require(named and (len(named) == 1 or any_word(lead, "if", "with", "whose")))
    require(not following.has("per", "each", "indefinite"))
    return named[-1], at + 1


def _owner(lead: Terms) -> set[str]:
    """The nouns of the last thing that is named before a measure, without where it is."""
    chain: list[Term] = []
    for term in reversed(lead):
        is_verb = term.has("verb") and (not term.is_noun or term.has("past", "third"))
        if (is_verb or term.has("conjunction")) and any(map(_is_thing, chain)):
            break
        if not is_verb or not term.has("third", "past"):
            chain.insert(0, term)
    first = next((at for at, term in enumerate(chain) if _is_thing(term)), 0)
    for at, term in enumerate(chain[first:], start=first):
        elsewhere = [t for t in chain[at:] if _is_thing(t) and not t.sense("shape")]
        if term.has("preposition") and elsewhere:
            described = any(t.has("relative") or t.text in ("with", "of") for t in chain[at + 1 :])
            if described and not all(t.has("name") for t in elsewhere):
                raise Unread
            chain = chain[:at]
            break
    return _things(chain)


def _shape(terms: Terms) -> Term | None:
    named = [term for term in terms if term.sense("shape", "polygon")]
    require(len({term.means("shape") or term.means("polygon") for term in named}) <= 1)
    if named and (named[0].sense("polygon") or named[0].means("shape") == "triangle"):
        regular = any_word(terms, "equilateral", "regular")
        return replace(named[0], classes=frozenset({"regular"} if regular else ()))
    return named[0] if named else None
