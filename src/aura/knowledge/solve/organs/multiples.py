"""The organ of whole groups: the most that use up some stocks, and the least common total."""

from itertools import combinations

from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.matching import covers, distinct, thing_fit
from aura.knowledge.solve.work import NothingStated, Work, underdetermined


def most_groups(work: Work) -> None:
    """If like groups use up every stock, their number divides each, and is at most the gcd."""
    about, stocks = work.target.about, _numbered(work)
    marks = work.frame.marks.union(*(q.about.marks for q in work.frame.quantities))
    if not {"evenly", "no_remainder"} <= marks:
        problem = "the text does not say that the groups are alike and that nothing is left"
        raise underdetermined("extreme", problem, work.target)
    views = [stock.about for stock in stocks]
    one_list = len({(s.sentence, s.about.act, s.about.owners) for s in stocks}) == 1
    in_hand = all(
        v.act.is_a("hold", "credit", "split") and not (v.per or v.has("part", "negated"))
        for v in views
    )
    apart = all(distinct(one, other) for one, other in combinations(views, 2))
    alike = len({view.kind.is_a("person") for view in views if not view.kind.is_a("unknown")}) <= 1
    counts_stock = any(thing_fit(about.kind, view.kind) for view in views)
    if not (one_list and in_hand and apart and alike) or about.per or counts_stock:
        raise NothingStated(about)
    if not about.has("able") or about.act.is_a("buy", "sell", "lose") or about.kind.measured:
        raise NothingStated(about)
    _check_none_singled_out(work, views)
    work.answer(work.apply("common divisor", "gcd", about, *stocks))


def least_total(work: Work) -> None:
    """If lots of several sizes come to one total, it is a multiple of each: at least the lcm."""
    about, sizes = work.target.about, _numbered(work)
    views = [size.about for size in sizes]
    lots = [view.per[0] for view in views if len(view.per) == 1 and view.act == HAVE]
    equal = [
        q.about for q in work.frame.quantities if q.about.has("vague") and q.about.has("evenly")
    ]
    if len(lots) < len(sizes) or len(equal) != 1 or equal[0].per:
        raise NothingStated(about)
    if not all(lot.is_a("container", "portion") and not thing_fit(about.kind, lot) for lot in lots):
        raise NothingStated(about)
    if not all(covers(equal[0].kind, view.kind) for view in views):
        raise NothingStated(about)
    kind = (
        about.kind.stuff if about.kind.head in ("type", "kind") and about.kind.stuff else about.kind
    )
    named = [view for view in views if covers(kind, view.kind)]
    for_each = kind != about.kind or any(thing.is_a("person") for thing in about.per)
    # "The fewest towels" may be those of one sort, or of both together.
    if not named or (len(named) > 1 and not for_each) or (about.per and not for_each):
        raise underdetermined("extreme", "this may be for each or for all", work.target)
    _check_none_singled_out(work, [])
    work.answer(work.apply("common multiple", "lcm", about, *sizes))


def _numbered(work: Work) -> list[Quantity]:
    """The story's counts. Nothing else may relate them."""
    counts = [f for f in work.facts if f.value is not None and not f.about.has("single")]
    related = any(relation.kind not in ("pairing", "rate") for relation in work.frame.relations)
    if len(counts) < 2 or related or any(count.about.kind.measured for count in counts):
        raise NothingStated(work.target.about)
    return counts


def _check_none_singled_out(work: Work, stocks: list[Description]) -> None:
    """Whatever is told with no number must be told of all the stocks, or of none."""

    def touches(kind: Thing, stock: Description) -> bool:
        return any(thing_fit(each, stock.kind) for each in filter(None, (kind, kind.stuff)))

    for fact in (q for q in work.frame.quantities if q.about.has("vague", "single")):
        touched = {touches(fact.about.kind, stock) for stock in stocks}
        changes = fact.about.act.is_a("debit", "credit") and not fact.about.has("evenly")
        if len(touched) > 1 or (True in touched and changes and fact.about.has("some", "single")):
            raise underdetermined("unknown_amount", "this may change what is shared", fact)
        work.enumerated.add(fact)
