"""The organ of whole groups: the most that use up some stocks, and the least common total."""

from itertools import combinations

from msgspec.structs import replace

from aura.knowledge.frame.model import HAVE, UNSTATED, Description, Quantity, Thing
from aura.knowledge.solve.context import is_told
from aura.knowledge.solve.matching import among, covers, distinct, thing_fit
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_DIVISOR, _MULTIPLE = "common divisor", "common multiple"


def most_groups(work: Work) -> None:
    """If like groups use up every stock, their number divides each, and is at most the gcd.

    So is the size of equal groups or pieces that are each taken from one stock.
    """
    about, stocks = work.target.about, _parts(work, _DIVISOR)
    marks = work.frame.marks
    if "no_remainder" not in marks or not marks & {"evenly", "equal_sizes"}:
        problem = "the text does not say that the groups are alike and that nothing is left"
        raise underdetermined("extreme", problem, work.target)
    if any(stock.about.kind.measured for stock in stocks):
        return _longest_pieces(work, stocks)
    _check_in_hand(work, stocks)
    if about.act.is_a("buy", "lose") or about.kind.measured or about.kind == UNSTATED:
        raise NothingStated(about)
    asked = [stock for stock in stocks if thing_fit(about.kind, stock.about.kind)]
    unmixed = "unmixed" in work.frame.marks
    most = work.apply(_DIVISOR, "gcd", about, *stocks)
    one_stock = len(asked) == 1 and covers(about.kind, asked[0].about.kind)
    if about.has("supposed") and about.per and one_stock and not unmixed:
        return work.answer(work.quotient(_DIVISOR, about, asked[0], most))
    counts_groups = not (asked or about.per or unmixed) and _names_no_class(about.kind)
    counts_groups &= "evenly" in marks and (
        is_told(work, Thing(about.kind.head)) or not about.act.is_a("use", "need")
    )
    counts_members = unmixed and about.per and len(asked) in (0, len(stocks))
    if about.has("supposed") or not (counts_groups or counts_members):
        raise NothingStated(about)
    return work.answer(most)


def _names_no_class(kind: Thing) -> bool:
    """The greatest number "of items" is no number of groups."""
    return not (kind.is_a("anything") or (kind.stuff and kind.head == "piece"))


def _check_in_hand(work: Work, stocks: list[Quantity]) -> None:
    """The stocks must be separate things of one holder, and be what the story has throughout."""
    views = [stock.about for stock in stocks]
    holders = {view.owners for view in views}
    plain = not any(v.per or v.has("part", "negated", "total", "left", "extra") for v in views)
    gone = any(v.act.is_a("debit") and not v.act.is_a("use") and not _is_intended(v) for v in views)
    apart = all(b.has("gapped") or distinct(a, b) for a, b in combinations(views, 2))
    alike = len({view.kind.is_a("person") for view in views if not view.kind.is_a("unknown")}) <= 1
    one_list = len(holders) == len({view.act for view in views}) == 1
    if not (one_list and plain and apart and alike) or gone:
        raise NothingStated(work.target.about)
    _check_none_singled_out(work, views)


def _is_intended(about: Description) -> bool:
    return about.has("goal", "wish", "future", "progressive")


def _longest_pieces(work: Work, stocks: list[Quantity]) -> None:
    about = work.target.about
    lengths = stocks[_counts_the_rest(stocks) and not stocks[0].about.kind.measured :]
    ways = {(length.about.act, length.about.per) for length in lengths}
    if any(told.kind.head != "length" for told in (about, *(each.about for each in lengths))):
        raise NothingStated(about)
    if len(ways) > 1 or any(per or act.is_a("debit", "move") for act, per in ways):
        raise NothingStated(about)
    work.answer(_common(work, "gcd", lengths))


def _counts_the_rest(numbers: list[Quantity]) -> bool:
    """ "Two ropes" only announces the two lengths that follow."""
    return numbers[0].value == len(numbers) - 1 > 1


def least_total(work: Work) -> None:
    """If lots of several sizes come to one total, it is a multiple of each: at least the lcm."""
    about, sizes = work.target.about, _parts(work, _MULTIPLE)
    sizes = sizes[_counts_the_rest(sizes) and not sizes[0].about.per :]
    if any(len(size.about.per) != 1 or size.about.per[0].measured for size in sizes):
        raise NothingStated(about)
    one_stock = len({(size.about.kind, size.about.owners) for size in sizes}) == 1
    if not work.frame.marks & {"equal_totals", *["no_remainder"] * one_stock} or about.has(
        "supposed"
    ):
        raise underdetermined("extreme", "the text does not say that these are equal", work.target)
    _check_none_singled_out(work, [])
    total = _common(work, "lcm", sizes)
    lots = [size for size in sizes if size.about.per[0].head == about.kind.head]
    if lots and not about.kind.measured:
        return work.answer(work.quotient(_MULTIPLE, about, total, _size_of_asked(work, lots)))
    named = [
        size for size in sizes if about.kind == UNSTATED or covers(about.kind, size.about.kind)
    ]
    # Of lots of one kind, the question may name the owner of one.
    named = [size for size in named if about.owners and size.about.owners == about.owners] or named
    for_each = about.has("of_each") or bool(about.per)
    in_a_lot = any(size.about.per[0] in about.per for size in sizes)
    # "The fewest towels" may be those of one sort, or of both together.
    if not (for_each or len(named) == 1 or (named and one_stock)) or in_a_lot:
        raise underdetermined("extreme", "this may be for each or for all", work.target)
    if about.kind.measured != total.about.kind.measured and about.kind != UNSTATED:
        raise NothingStated(about)
    if not (about.kind == UNSTATED or any(_may_count(work, size.about.kind) for size in sizes)):
        raise NothingStated(about)
    return work.answer(total)


def _may_count(work: Work, told: Thing) -> bool:
    """Lots "of them" are of something that the story has named."""
    asked = work.target.about.kind
    if told == UNSTATED:
        return any(noun == asked.head for noun, at in work.frame.nouns if at < work.target.span[0])
    return bool(thing_fit(asked, told)) or asked.head == told.head


def _size_of_asked(work: Work, sizes: list[Quantity]) -> Quantity:
    """The size of the lots that the question counts: the packs "of plates", or Bo's games."""
    about = work.target.about
    if about.kind.stuff:
        sizes = [size for size in sizes if covers(about.kind.stuff, size.about.kind)]
    elif len(sizes) > 1:
        sizes = [size for size in sizes if size.about.owners and size.about.owners == about.owners]
    if len(sizes) != 1 or about.per or about.has("of_each"):
        raise underdetermined("extreme", "it is unclear which of these are counted", work.target)
    return sizes[0]


def next_meeting(work: Work) -> None:
    """Events that fell together do so again after the lcm of their intervals."""
    about, intervals = work.target.about, _parts(work, "recurrence")
    kinds = {interval.about.kind.head for interval in intervals}
    from_start = all(interval.about.has("in_step") for interval in intervals)
    if not (from_start or "in_step" in work.frame.marks):
        problem = "the text does not say when these last fell together"
        raise underdetermined("recurrence", problem, work.target)
    counted = intervals[0].about.kind
    if len(kinds) > 1 or not (covers(about.kind, counted) or covers(counted, about.kind)):
        raise NothingStated(about)
    wholes = [f for f in work.facts if f.value and f not in intervals and not f.about.has("single")]
    wholes = [f for f in wholes if f.value != len(intervals) or f.order > intervals[0].order]
    period = _common(work, "lcm", intervals)
    if about.has("next") and not wholes:
        return work.answer(period)
    whole = wholes[0].about if len(wholes) == 1 else None
    if (
        not (whole and from_start and about.has("both") and covers(counted, whole.kind))
        or whole.per
    ):
        raise NothingStated(about)
    times = work.quotient(_MULTIPLE, about, wholes[0], period)
    return work.answer(work.apply(_MULTIPLE, "floor", about, times))


def _parts(work: Work, kind: str) -> list[Quantity]:
    """The numbers of the story's one relation. Nothing else may relate them."""
    relations = [r for r in work.frame.relations if r.kind not in ("pairing", "rate")]
    if [relation.kind for relation in relations] != [kind] or len(relations[0].parts) < 2:
        raise NothingStated(work.target.about)
    strangers = [o for o in work.target.about.owners if o.is_a("name")]
    start = work.frame.question_span[0]
    told = [thing for thing, span in work.frame.actors if span[0] < start]
    kin = [o for o in work.target.about.owners if o.is_a("kin") and not among(told, o)]
    if kin or (any(t.is_a("name") for t in told) and not all(among(told, o) for o in strangers)):
        raise NothingStated(work.target.about)
    return list(relations[0].parts)


def _common(work: Work, operator: str, amounts: list[Quantity]) -> Quantity:
    """The gcd or the lcm, in the one unit that all the amounts are stated in."""
    if len({amount.about.kind.unit for amount in amounts if amount.about.kind.measured}) > 1:
        raise underdetermined("extreme", "these are in different units", amounts[-1])
    if len({amount.about.kind.measured for amount in amounts}) > 1:
        raise NothingStated(work.target.about)
    about = replace(amounts[0].about, per=(), owners=frozenset())
    if operator == "gcd":
        return work.apply(_DIVISOR, "gcd", about, *amounts)
    return work.apply(_MULTIPLE, "lcm", about, *amounts)


def _check_none_singled_out(work: Work, stocks: list[Description]) -> None:
    """Whatever is told with no number must be told of all the stocks, or of none."""

    def touches(kind: Thing, stock: Description) -> bool:
        return any(thing_fit(each, stock.kind) for each in filter(None, (kind, kind.stuff)))

    counts = [fact for fact in work.facts if fact.value and not fact.about.has("single")]
    first = (counts[0].sentence, counts[0].about.act)
    for fact in (q for q in work.frame.quantities if q.about.has("vague", "single")):
        about = fact.about
        if fact.sentence < counts[0].sentence:
            continue
        if (
            about.has("vague")
            and not about.has("anaphoric", "gapped")
            and about.act == HAVE
            and about.owners
        ):
            raise underdetermined("unknown_amount", "the text does not say how many", fact)
        touched = {touches(about.kind, stock) for stock in stocks}
        changes = about.act.is_a("debit", "credit") and not about.has("evenly")
        beside = about.has("gapped") or (fact.sentence, about.act) == first
        listed = bool(stocks) and beside and about.has("some", "single")
        if (
            listed
            or len(touched) > 1
            or (True in touched and changes and about.has("some", "single"))
        ):
            raise underdetermined("unknown_amount", "this may change what is shared", fact)
