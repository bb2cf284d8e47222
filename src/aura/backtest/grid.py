"""The points of a sweep."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from aura.documents.limits import AXES, GRID_POINTS
from aura.documents.parameters import Parameter, Scalar, Space
from aura.faults import Fault, Refusal


@dataclass(frozen=True)
class Grid:
    """Every combination of the axes' values, in C order. `fixed` has all the other parameters."""

    axes: Mapping[str, tuple[Scalar, ...]]
    fixed: Mapping[str, Scalar]

    @classmethod
    def of(
        cls,
        space: Space,
        axes: Mapping[str, Iterable[object]],
        fixed: Mapping[str, object] | None = None,
    ) -> "Grid":
        """A checked grid, with its parameters by their public names and of their own types."""
        AXES.check(len(axes))
        given = [(name, tuple(values), True) for name, values in axes.items()]
        GRID_POINTS.check(math.prod(len(values) for _, values, _ in given))
        given += [(name, (value,), False) for name, value in (fixed or {}).items()]
        faults: list[Fault] = []
        chosen: dict[str, tuple[Scalar, ...]] = {}
        swept: list[str] = []
        for name, values, is_axis in given:
            parameter = space.find(name)
            if isinstance(parameter, Fault):
                faults.append(parameter)
            elif parameter.name in chosen:
                faults.append(Fault("repeated_parameter", f"{parameter.name} is given twice"))
            elif fault := _fault_in(parameter, values):
                faults.append(fault)
            else:
                chosen[parameter.name] = tuple(map(parameter.typed, values))
                swept += [parameter.name] * is_axis
        if faults:
            raise Refusal(*faults)
        rest = space.defaults() | {name: values[0] for name, values in chosen.items()}
        return cls({n: chosen[n] for n in swept}, {n: v for n, v in rest.items() if n not in swept})

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.axes.values()))

    def __len__(self) -> int:
        return math.prod(self.shape)

    def point(self, index: int) -> dict[str, Scalar]:
        """All the parameters of one point."""
        values, index = {}, int(index)
        for name in reversed(list(self.axes)):
            index, at = divmod(index, len(self.axes[name]))
            values[name] = self.axes[name][at]
        return {name: values[name] for name in self.axes} | dict(self.fixed)


def _fault_in(parameter: Parameter, values: tuple[object, ...]) -> Fault | None:
    if not values:
        return Fault("empty_axis", "an axis needs at least one value", parameter.name)
    seen = set()
    for value in values:
        if fault := parameter.fault(value, ""):
            return fault
        if value in seen:
            return Fault("repeated_value", f"the value {value} is repeated", parameter.name)
        seen.add(value)
    return None
