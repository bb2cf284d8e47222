"""The organs of a level that changes by shares of itself, and of interest."""

from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, Description, Quantity, Thing
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_ORGAN = "percentage"
_SIGNS = {"rise": 1, "fall": -1}
_MOST_PERIODS = 40


def changed_level(work: Work) -> None:
    """Each move takes the level before it to the level after it, whichever of them is known."""
    about, steps = work.target.about, _parts(work, "change")
    levels = [step for step in steps if step.about.act.is_a("level")]
    sizes = [step.about for step in steps if step.about.kind.head != "factor"]
    if not levels or len({(size.kind.head, size.kind.unit) for size in sizes}) > 1:
        raise NothingStated(about)
    if any(level.about.kind.head == "factor" for level in levels):
        raise underdetermined("percentage", "this may be in percent or in points", levels[0])
    rates = [level.about.per for level in levels] + [about.per] * bool(about.per)
    if len({tuple((thing, thing.unit) for thing in per) for per in rates}) > 1:
        raise NothingStated(about)
    _check_order(steps)
    plain = Description(levels[0].about.kind, ANY)
    start = end = steps[0] if steps[0] in levels else work.derived(plain, levels[0])
    for before, step in zip([None, *steps], steps, strict=False):
        if step not in levels and step.value is not None:
            move = step
            if step.about.kind.head == "factor":
                move = work.apply(_ORGAN, "product", plain, end, step)
            end = work.sum(_ORGAN, plain, [(1, end), (_SIGNS[step.about.act.name], move)])
        elif step in levels and before and before not in levels and before.value is not None:
            work.equate(_ORGAN, end, [(1, step)])
        elif step in levels and before:
            _check_way(before, end, step)
            end = step
    if steps[-1].value is None:
        raise NothingStated(about)
    work.answer(_wanted(work, start, end))


def _check_order(steps: list[Quantity]) -> None:
    """A level must be said to be later than the step before it, and earlier than the one after."""
    for before, step in pairwise(steps):
        earlier, later = before.about, step.about
        if later.act.is_a("level"):
            follows_past = earlier.has("past", "initial") and not later.has("past")
            told = later.has("in_order", "final") or (follows_past and earlier.act == later.act)
            clear = told and not later.has("initial")
        else:  # "it costs $60. It rose by 20%"
            is_outcome = not earlier.has("past", "initial", "in_order") and later.has("past")
            clear = not (earlier.act.is_a("level") and (is_outcome or earlier.has("final")))
        if not clear:
            raise underdetermined("stage", "this may be before the change or after it", before)


def _check_way(move: Quantity, before: Quantity, after: Quantity) -> None:
    """Nothing "rises" from 60 to 50."""
    sign = _SIGNS.get(move.about.act.name)
    if sign and before.value and after.value and sign * (after.value - before.value) < 0:
        raise underdetermined("stage", "these go the other way", after)


def _wanted(work: Work, start: Quantity, end: Quantity) -> Quantity:
    about = work.target.about
    if about.act.is_a("start", "end"):
        found = start if about.act.is_a("start") else end
        if found.value is not None:
            raise NothingStated(about)
    else:
        sign = _SIGNS[about.act.name]
        found = work.sum(
            _ORGAN, Description(start.about.kind, about.act), [(sign, end), (-sign, start)]
        )
    if about.kind.head != "percentage":
        work.target.about = replace(about, kind=about.kind if about.kind.unit else found.about.kind)
        return found
    share = work.quotient(_ORGAN, Description(Thing("fraction"), ANY), found, start)
    return work.quotient(_ORGAN, about, share, work.one_percent())


def interest(work: Work) -> None:
    """Over more than one period, the text must say whether the interest is simple or compound."""
    about, parts = work.target.about, _parts(work, "interest")
    roles = {part.about.act.name: part for part in parts}
    if len(parts) != len(roles) or roles.keys() != {"principal", "rate", "term"}:
        raise NothingStated(about)
    principal, rate, term = roles["principal"], roles["rate"], roles["term"]
    period, kinds = rate.about.per[0].unit, work.frame.marks & {"simple", "compound", "unclear"}
    whole = term.about.kind.unit == period and term.value in range(1, _MOST_PERIODS)
    money = Description(principal.about.kind, about.act)
    if kinds == {"simple"}:
        each = work.apply("interest", "product", money, principal, rate)
        earned = work.apply("interest", "product", money, each, work.in_unit(term, period))
    elif whole and ((term.value == 1 and not kinds) or kinds == {"compound"}):
        balance = principal
        for _ in range(int(term.value or 0)):
            added = work.apply("interest", "product", money, balance, rate)
            balance = work.sum("interest", money, [(1, balance), (1, added)])
        if about.act.is_a("balance"):
            return work.answer(balance)
        earned = work.sum("interest", money, [(1, balance), (-1, principal)])
    else:
        raise underdetermined("interest", "this may be simple interest or compound", rate)
    if not about.act.is_a("interest", "balance"):
        raise NothingStated(about)
    terms = [(1, principal)] * about.act.is_a("balance")
    return work.answer(work.sum("interest", money, [*terms, (1, earned)]))


def _parts(work: Work, kind: str) -> list[Quantity]:
    """The amounts of the story's one relation. It may name one person at most."""
    (relation, *others) = work.frame.relations
    people = {thing for thing, _ in work.frame.actors if thing.is_a("name")}
    numbers = {q for q in work.frame.quantities if q.value and not q.about.has("single")}
    if others or relation.kind != kind or len(people) > 1 or not numbers <= set(relation.parts):
        raise NothingStated(work.target.about)
    return list(relation.parts)
