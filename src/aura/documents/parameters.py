"""A strategy's parameter space: its own parameters, and those of the trade rule."""

import math
from collections.abc import Iterable
from typing import Literal

import msgspec

from aura.faults import Fault, Refusal, unknown

Scalar = bool | int | float
ParamKind = Literal["int", "float", "bool"]

_LARGEST_INT = 2**31 - 1


class Parameter(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One dimension of a parameter space.

    `name` is the public name, or the path of a parameter that has none. `paths` are the node
    parameters that it sets, such as `sma_cross.fast.length`; each may stand for the name.
    """

    name: str
    kind: ParamKind
    default: Scalar
    min: float | None = None
    max: float | None = None
    above: float | None = None
    paths: tuple[str, ...] = ()
    description: str = ""

    @property
    def public(self) -> bool:
        return "." not in self.name

    def fault(self, value: object, where: str) -> Fault | None:
        """The fault in giving this parameter `value`, if any."""
        if isinstance(value, bool) or self.kind == "bool":
            fits = isinstance(value, bool) and self.kind == "bool"
        elif isinstance(value, int | float) and self.kind == "int":
            fits = abs(value) <= _LARGEST_INT and value == math.floor(value)
        else:
            fits = isinstance(value, int | float) and abs(value) < 1e308
        if fits and isinstance(value, int | float) and self._holds(value):
            return None
        shown = str(value).lower() if isinstance(value, bool) else str(value)[:40]
        problem = f"{self.name} takes {self.describe()}, not {shown}"
        return Fault("out_of_range" if fits else "wrong_kind", problem, where)

    def typed(self, value: object, where: str = "") -> Scalar:
        """`value` as this parameter's own type, or a refusal."""
        if fault := self.fault(value, where):
            raise Refusal(fault)
        assert isinstance(value, int | float)
        if self.kind == "float":
            return float(value) + 0.0  # -0.0 and 0.0 are one point
        return value if self.kind == "bool" else int(value)

    def describe(self) -> str:
        """The accepted values, in words."""
        noun = {"int": "a whole number", "float": "a number", "bool": "true or false"}[self.kind]
        bounds = (("above", self.above), ("at least", self.min), ("at most", self.max))
        words = [f"{word} {bound:,.15g}" for word, bound in bounds if bound is not None]
        return f"{noun} ({', '.join(words)})" if words else noun

    def _holds(self, value: float) -> bool:
        return (
            (self.min is None or value >= self.min)
            and (self.max is None or value <= self.max)
            and (self.above is None or value > self.above)
        )


def _rule(name: str, kind: ParamKind, default: Scalar, text: str, **bounds: float) -> Parameter:
    return Parameter(name, kind, default, **bounds, paths=(), description=text)


TRADE_RULE = (
    _rule("stop_atr", "float", 3.0, "The stop distance, in ATRs.", above=0),
    _rule("atr_length", "int", 14, "The bars in that ATR.", min=1, max=1_000_000),
    _rule("stop_points", "float", 0.0, "A stop distance in price units; 0 for none.", min=0),
    _rule("target_r", "float", 0.0, "The target, in R; 0 for none.", min=0),
    _rule("trail_r", "float", 0.0, "Trail the stop this many R behind; 0 for never.", min=0),
    _rule("breakeven_r", "float", 0.0, "Move the stop to the entry at this gain in R.", min=0),
    _rule("max_bars", "int", 0, "Leave after this many bars; 0 for never.", min=0),
    _rule(
        "flat_at",
        "int",
        -1,
        "Be flat from this minute of the day to midnight, in the strategy's zone; -1 for never.",
        min=-1,
        max=1440,
    ),
    _rule("allow_long", "bool", True, "Take long trades."),
    _rule("allow_short", "bool", True, "Take short trades."),
)


class Space:
    """Every parameter of a strategy, by name or path.

    A strategy that stores a parameter under a trade rule's name thereby sets its default.
    """

    def __init__(self, own: Iterable[Parameter]) -> None:
        self.parameters = {parameter.name: parameter for parameter in own}
        for parameter in TRADE_RULE:
            self.parameters.setdefault(parameter.name, parameter)
        paths = {path: p for p in self.parameters.values() for path in p.paths}
        self._by_name = paths | self.parameters

    def find(self, name: str, where: str = "") -> Parameter | Fault:
        """The parameter that a public name or a path stands for."""
        if name in self._by_name:
            return self._by_name[name]
        public = [parameter.name for parameter in self.parameters.values() if parameter.public]
        return unknown("parameter", name, self._by_name if "." in name else public, where=where)

    def defaults(self) -> dict[str, Scalar]:
        return {name: p.typed(p.default) for name, p in self.parameters.items()}
