"""Arithmetic without rounding error, on numbers held as the sum of two floats."""

_SPLITTER = 2.0**20 + 1.0


def two_sum(a: float, b: float) -> tuple[float, float]:
    """a + b as rounded, and what the rounding lost (Knuth)."""
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def plus(high: float, low: float, x: float) -> tuple[float, float]:
    """(high + low) + x."""
    total, lost = two_sum(high, x)
    return total, low + lost


def quotient(high: float, low: float, count: float) -> float:
    """(high + low) / count, rounded once, for a whole count below 2**20."""
    guess = (high + low) * (1.0 / count)
    scaled = guess * _SPLITTER
    head = scaled - (scaled - guess)  # so few bits that head * count is exact (Veltkamp)
    return head + ((high - head * count) + low) / count
