"""The short spelling of a blueprint, for a person to edit. It has the same id."""

from functools import reduce

from msgspec.structs import replace

from aura.blueprints.draft import narrowed
from aura.blueprints.space import RULES
from aura.blueprints.strategy import Strategy
from aura.documents.blueprint import Blueprint, parameters_by_node, split
from aura.documents.parameters import Parameter, Scalar

_BOUNDS = ("min", "max", "above")


def source_of(strategy: Strategy) -> Blueprint:
    """The blueprint without what completing it would add."""
    blueprint = strategy.blueprint
    setters = parameters_by_node(blueprint)
    implied: dict[str, list[Parameter]] = {name: [rule] for name, rule in RULES.items()}
    for name, node_type in strategy.types.items():
        for param, kind, _, bounds in node_type.params:
            own = Parameter(param, kind, 0, *bounds)
            implied.setdefault(setters[name][param].name, []).append(own)
    declared = {p.name: _short(p, reduce(narrowed, implied[p.name])) for p in blueprint.parameters}
    params: dict[str, dict[str, Scalar | str]] = {name: {} for name in blueprint.nodes}
    for name, settings in setters.items():
        for param, setter in settings.items():
            short = declared[setter.name]
            if setter.public:
                params[name][param] = setter.name
            elif short == Parameter(setter.name, short.kind, short.default, paths=(setter.name,)):
                params[name][param] = declared.pop(setter.name).default

    def brief(source: str) -> str:
        origin = split(source)[0]
        alone = origin in strategy.types and len(strategy.types[origin].outputs) == 1
        return origin if alone else source

    return replace(
        blueprint,
        nodes={name: replace(node, params=params[name]) for name, node in blueprint.nodes.items()},
        wires={target: brief(str(source)) for target, source in blueprint.wires.items()},
        outputs={role: brief(source) for role, source in blueprint.outputs.items()},
        parameters=tuple(declared.values()),
    )


def _short(parameter: Parameter, implied: Parameter) -> Parameter:
    same = {
        bound: None for bound in _BOUNDS if getattr(parameter, bound) == getattr(implied, bound)
    }
    return replace(parameter, **same, paths=() if parameter.public else parameter.paths)
