"""Scores the solver on problems with known answers, and ranks what blocks the rest."""

import math
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from fractions import Fraction

import msgspec

from aura.knowledge.solve.result import Solution

_TOLERANCE = Fraction("1e-4")
_CONFIDENCE = 0.95
_BISECTIONS = 50
_EXAMPLES = 3
_LARGEST_EXPONENT = 400

ProblemId = str | int | None


class Score(msgspec.Struct, frozen=True):
    """`error_bound` is the upper confidence limit on the share of answers that are wrong."""

    problems: int
    right: int
    refused: int
    wrong: int
    confidence: float
    error_bound: float | None
    wrong_ids: tuple[ProblemId, ...]


class RankedGap(msgspec.Struct, frozen=True):
    """A gap, with how many problems it alone blocks and how many it appears in."""

    label: str
    key: str
    blocks_alone: int
    appears_in: int
    examples: tuple[ProblemId, ...]


def published_value(published: str) -> tuple[Fraction, Fraction]:
    """A published answer and how far from it a right answer may be. Raises ValueError."""
    if "/" in published:
        numerator, _, denominator = published.partition("/")
        if not int(denominator):
            raise ValueError(published)
        return Fraction(int(numerator), int(denominator)), Fraction()
    try:
        decimal = Decimal(published.replace(",", ""))
    except InvalidOperation:
        raise ValueError(published) from None
    exponent = decimal.as_tuple().exponent
    if not isinstance(exponent, int) or abs(exponent) > _LARGEST_EXPONENT:
        raise ValueError(published)
    value = Fraction(decimal)
    rounding = Fraction(Decimal("0.5").scaleb(exponent)) if value.denominator > 1 else Fraction()
    return value, max(abs(value) * _TOLERANCE, rounding)


def is_right(answer: str, published: str | None) -> bool:
    """Whether an answer is the published one, which may be rounded. None is unanswerable."""
    if published is None:
        return False
    value, tolerance = published_value(published)
    return abs(Fraction(answer) - value) <= tolerance


def score(results: Iterable[tuple[ProblemId, Solution, str | None]]) -> Score:
    """Right, refused and wrong, from each problem's id, solution and published answer."""
    right = refused = 0
    wrong: list[ProblemId] = []
    for problem_id, solution, published in results:
        if solution.answer is None:
            refused += 1
        elif is_right(solution.answer, published):
            right += 1
        else:
            wrong.append(problem_id)
    answered = right + len(wrong)
    bound = error_bound(len(wrong), answered) if answered else None
    return Score(answered + refused, right, refused, len(wrong), _CONFIDENCE, bound, tuple(wrong))


def error_bound(wrong: int, answered: int) -> float:
    """The one-sided Clopper-Pearson limit: the rate p at which P(X <= wrong) = 1 - confidence."""
    low, high = wrong / answered, 1.0
    for _ in range(_BISECTIONS if wrong < answered else 0):
        rate = (low + high) / 2
        likely = sum(_binomial(count, answered, rate) for count in range(wrong + 1))
        low, high = (rate, high) if likely > 1 - _CONFIDENCE else (low, rate)
    return high


def _binomial(count: int, trials: int, rate: float) -> float:
    ways = math.lgamma(trials + 1) - math.lgamma(count + 1) - math.lgamma(trials - count + 1)
    return math.exp(ways + count * math.log(rate) + (trials - count) * math.log1p(-rate))


def rank_gaps(results: Iterable[tuple[ProblemId, Solution]]) -> list[RankedGap]:
    """The gaps of all the refusals, those that alone block the most problems first."""
    appears: Counter[tuple[str, str]] = Counter()
    alone: dict[tuple[str, str], list[ProblemId]] = {}
    for problem_id, solution in results:
        kinds = {(gap.label, gap.key) for gap in solution.gaps}
        appears.update(kinds)
        if len(kinds) == 1:
            alone.setdefault(kinds.pop(), []).append(problem_id)
    ranked = [
        RankedGap(*kind, len(ids := alone.get(kind, [])), count, tuple(ids[:_EXAMPLES]))
        for kind, count in appears.items()
    ]
    return sorted(ranked, key=lambda g: (-g.blocks_alone, -g.appears_in, g.label, g.key))
