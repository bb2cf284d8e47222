"""The organ of series: a later term, by the one simple rule that all the stated terms follow."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.context import is_told
from aura.knowledge.solve.exact import solve_equations
from aura.knowledge.solve.matching import act_fits, among, covers
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_ORGAN = "series"
_NOT_A_TERM = ("total", "left", "extra", "fewer", "negated", "average", "rest", "already")
# Writes the equations for the term that follows some others.
Rule = Callable[[Work, list[Quantity]], Quantity]


def later_term(work: Work) -> None:
    """Every rule that fits the terms, with at least one term to spare, must give the same value."""
    (series,) = (relation for relation in work.frame.relations if relation.kind == "series")
    terms, ahead = list(series.parts), int(series.roles["ahead"].value or 0)
    _check_alike(work, terms)
    rules = _fitting([term.value for term in terms if term.value is not None])
    outcomes = set()
    for rule in rules:
        trial = work.trial()
        last = _extended(trial, rule, terms, ahead)
        outcomes.add(solve_equations(trial.equations).values.get(last))
    if len(outcomes) != 1:
        raise underdetermined("series", "no one rule fits all these terms", terms[-1])
    work.answer(_extended(work, rules[0], terms, ahead))


def _check_alike(work: Work, terms: list[Quantity]) -> None:
    """The terms and the question must differ in nothing but their places."""
    asked, told = work.target.about, terms[0].about
    for about in (term.about for term in terms):
        alike = (
            about.act == told.act and covers(told.kind, about.kind) and about.owners == told.owners
        )
        if not alike or about.kind.unit != told.kind.unit or about.per or about.has(*_NOT_A_TERM):
            raise NothingStated(asked)
    things = [thing for term in terms for thing in term.about.things()]
    unknown = [f for f in work.facts if f.value is None and f.order >= terms[0].order]
    strangers = [o for o in asked.owners if o.is_a("name", "kin") and not among(things, o)]
    strangers += [o for o in asked.owners if o.is_a("place") and not is_told(work, o)]
    strangers += [tag.thing for tag in asked.tags if not among(things, tag.thing)]
    if unknown or strangers or asked.per or asked.has(*_NOT_A_TERM) or asked.count:
        raise NothingStated(asked)
    if not (covers(asked.kind, told.kind) and _is_same_deed(asked, told)):
        raise NothingStated(asked)


def _is_same_deed(asked: Description, told: Description) -> bool:
    """What is put in the fifth jar "is" in it, or "goes" in it. What one "has" may be a total."""
    if asked.act == HAVE or asked.act.is_a("go"):
        return told.act == HAVE or (told.has("directed") and not asked.owners)
    received = told.act.is_a("give") and asked.act.is_a("get") and not asked.owners
    if (
        told.act.is_a("give")
        and told.owners
        and not (asked.owners or asked.has("passive", "plural"))
    ):
        return received
    return act_fits(asked, told) or same_deed(asked.act.name, told.act.name)


def _fitting(values: list[Fraction]) -> list[Rule]:
    steps = _differences(values)
    if not (all(step > 0 for step in steps) or all(step < 0 for step in steps)):
        return []
    summed = [a + b == c for a, b, c in zip(values, values[1:], values[2:], strict=False)]
    fits: dict[Rule, bool] = {
        _by_step: _is_constant(steps),
        _by_factor: _is_constant(_factors(values)),
        _by_growing_step: _is_constant(_differences(steps)),
        _by_scaled_step: _is_constant(_factors(steps)),
        _by_last_two: len(summed) > 1 and all(summed),
    }
    return [rule for rule, holds in fits.items() if holds]


def _differences(values: list[Fraction]) -> list[Fraction]:
    return [later - earlier for earlier, later in pairwise(values)]


def _factors(values: list[Fraction]) -> list[Fraction]:
    return [later / earlier for earlier, later in pairwise(values)] if all(values) else []


def _is_constant(values: list[Fraction]) -> bool:
    """One value alone shows nothing."""
    return len(values) > 1 and len(set(values)) == 1


def _extended(work: Work, rule: Rule, terms: list[Quantity], ahead: int) -> Quantity:
    terms = list(terms)
    for _ in range(ahead):
        terms.append(rule(work, terms))
    return terms[-1]


def _sum(work: Work, *terms: tuple[int, Quantity]) -> Quantity:
    return work.sum(_ORGAN, terms[0][1].about, terms)


def _gap(work: Work, one: Quantity, other: Quantity) -> Quantity:
    return work.apply(_ORGAN, "distance", one.about, other, one)


def _moved(work: Work, terms: list[Quantity], step: Quantity) -> Quantity:
    """The last term, moved on by a step in the direction that the series runs in."""
    rises = (terms[0].value or 0) < (terms[1].value or 0)
    return _sum(work, (1, terms[-1]), (1 if rises else -1, step))


def _scaled(work: Work, earlier: Quantity, later: Quantity) -> Quantity:
    """What is to `later` as `later` is to `earlier`."""
    factor = work.quotient(_ORGAN, Description(Thing("factor"), ANY), later, earlier)
    return work.apply(_ORGAN, "product", later.about, later, factor)


def _by_step(work: Work, terms: list[Quantity]) -> Quantity:
    return _moved(work, terms, _gap(work, *terms[-2:]))


def _by_factor(work: Work, terms: list[Quantity]) -> Quantity:
    return _scaled(work, *terms[-2:])


def _by_growing_step(work: Work, terms: list[Quantity]) -> Quantity:
    earlier, later = (_gap(work, *pair) for pair in pairwise(terms[-3:]))
    return _moved(work, terms, _sum(work, (1, later), (1, later), (-1, earlier)))


def _by_scaled_step(work: Work, terms: list[Quantity]) -> Quantity:
    earlier, later = (_gap(work, *pair) for pair in pairwise(terms[-3:]))
    return _moved(work, terms, _scaled(work, earlier, later))


def _by_last_two(work: Work, terms: list[Quantity]) -> Quantity:
    return _sum(work, (1, terms[-2]), (1, terms[-1]))
