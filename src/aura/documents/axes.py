"""Axes and settings as they are typed: `fast=8,12,16`, `slow=20:60:5`, `scale=0.5`."""

import re
from collections.abc import Iterable
from fractions import Fraction

from aura.documents import limits
from aura.documents.decoding import shown
from aura.documents.parameters import Scalar
from aura.faults import Refusal, refusal

_NUMBER = re.compile(r"[+-]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE][+-]?\d{1,2})?", re.ASCII)
_FLAGS = {"true": True, "false": False}
_AXIS_FORMS = "Write NAME=8,12,16 or NAME=START:STOP:STEP, such as slow=20:60:5."


def parse_axis(text: str) -> tuple[str, tuple[Scalar, ...]]:
    """The name and values of an axis. Commas part values and ranges; a range has both its ends."""
    where = f"--axis {text[:80]}"
    name, listed = _split(text, where, _AXIS_FORMS)
    values: list[Scalar] = []
    for part in listed.split(","):
        values += _range(part, len(values), where) if ":" in part else [_scalar(part, where)]
    seen = set()
    for value in values:
        if (type(value), value) in seen:
            raise refusal("repeated", f"repeated axis value {shown(value)}", where=where)
        seen.add((type(value), value))
    return name, tuple(values)


def parse_setting(text: str) -> tuple[str, Scalar]:
    """The name and value of `NAME=VALUE`."""
    where = f"--set {text[:80]}"
    name, value = _split(text, where, "Write NAME=VALUE, such as fast=8.")
    return name, _scalar(value, where)


def parse_axes(texts: Iterable[str]) -> dict[str, tuple[Scalar, ...]]:
    """Several axes, in the order given. A name given twice is refused."""
    axes = [parse_axis(text) for text in texts]
    _refuse_repeats([name for name, _ in axes], "--axis")
    return dict(axes)


def parse_settings(texts: Iterable[str]) -> dict[str, Scalar]:
    """Several settings. A name given twice is refused."""
    settings = [parse_setting(text) for text in texts]
    _refuse_repeats([name for name, _ in settings], "--set")
    return dict(settings)


def parse_grid(axes: Iterable[str], settings: Iterable[str]) -> dict[str, tuple[Scalar, ...]]:
    """Axes and settings together, each setting as an axis of one value."""
    swept, fixed = parse_axes(axes), parse_settings(settings)
    _refuse_repeats([*swept, *fixed], "--axis and --set")
    return swept | {name: (value,) for name, value in fixed.items()}


def _refuse_repeats(names: list[str], flag: str) -> None:
    for at, name in enumerate(names):
        if name in names[:at]:
            raise refusal("repeated", f"{name} is given twice", where=flag)


def _split(text: str, where: str, fix: str) -> tuple[str, str]:
    name, _, rest = text.partition("=")
    if not name.strip() or not rest.strip():
        raise refusal("bad_axis", "expected a name, '=' and a value", where=where, fix=fix)
    return name.strip(), rest


def _scalar(text: str, where: str) -> Scalar:
    word = text.strip().lower()
    if word in _FLAGS:
        return _FLAGS[word]
    number = _exact(text, where)
    return _plain(number.numerator, number.denominator)


def _exact(text: str, where: str) -> Fraction:
    if not _NUMBER.fullmatch(text.strip()):
        problem = f"expected a number such as 8 or 0.5, true or false; got {shown(text.strip())}"
        raise refusal("bad_axis", problem, where=where)
    return Fraction(text.strip())


def _plain(numerator: int, denominator: int) -> Scalar:
    whole, rest = divmod(numerator, denominator)
    return whole if rest == 0 and abs(whole) <= 2**53 else numerator / denominator


def _range(text: str, already: int, where: str) -> list[Scalar]:
    """Steps are exact, so 0.1:0.3:0.1 ends at 0.3, and each value equals its typed form."""

    def bad(problem: str) -> Refusal:
        return refusal("bad_axis", problem, where=where, fix=_AXIS_FORMS)

    parts = [_exact(part, where) for part in text.split(":")]
    if len(parts) == 2 and all(part.denominator == 1 for part in parts):
        parts.append(Fraction(1))
    if len(parts) != 3:
        raise bad("a range needs a start, a stop and a step")
    start, stop, step = parts
    if step == 0 or (stop - start) / step < 0:
        raise bad("the step never leads from the start to the stop")
    length = (stop - start) // step + 1
    limits.AXIS_VALUES.check(already + length, where)
    first, stride = start.numerator * step.denominator, step.numerator * start.denominator
    return [_plain(first + n * stride, start.denominator * step.denominator) for n in range(length)]
