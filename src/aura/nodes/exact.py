"""Arithmetic without rounding error, on numbers held as the sum of two floats."""

_SPLITTER = 2.0**27 + 1.0


def two_sum(a: float, b: float) -> tuple[float, float]:
    """a + b as rounded, and what the rounding lost (Knuth)."""
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def split(a: float) -> tuple[float, float]:
    """a as two halves of 26 bits, whose products are exact (Veltkamp)."""
    scaled = a * _SPLITTER
    head = scaled - (scaled - a)
    return head, a - head


def two_product(a: float, b: float) -> tuple[float, float]:
    """a * b as rounded, and what the rounding lost (Dekker)."""
    product = a * b
    a_head, a_tail = split(a)
    b_head, b_tail = split(b)
    lost = ((a_head * b_head - product) + a_head * b_tail + a_tail * b_head) + a_tail * b_tail
    return product, lost


def plus(high: float, low: float, x: float) -> tuple[float, float]:
    """(high + low) + x."""
    total, lost = two_sum(high, x)
    return total, low + lost


def quotient(high: float, low: float, count: float) -> float:
    """(high + low) / count, rounded once."""
    high, low = two_sum(high, low)
    guess = high / count
    product, lost = two_product(guess, count)
    return guess + (((high - product) - lost) + low) / count
