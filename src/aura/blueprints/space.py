"""The parameter space of a draft: one parameter for all that can be set, checked and in order."""

from collections.abc import Mapping

from msgspec.structs import replace

from aura.blueprints.draft import Draft, narrowed
from aura.documents.blueprint import split
from aura.documents.parameters import TRADE_RULE, Parameter
from aura.engine.contract import NodeType, Param
from aura.faults import unknown

RULES = {rule.name: rule for rule in TRADE_RULE}


def complete_space(
    draft: Draft, types: Mapping[str, NodeType], prefix: str
) -> tuple[Parameter, ...]:
    """Public parameters as declared, then the others by path, then the trade rule's defaults."""
    _check_settings(draft, types)
    space = {key: replace(p, paths=()) for key, p in draft.parameters.items()}
    paths: dict[str, list[str]] = {}
    for name, node_type in types.items():
        for param in node_type.params:
            if key := _bind(draft, space, name, node_type, param):
                paths.setdefault(key, []).append(f"{prefix}.{name}.{param.name}")
    named = {value for value in draft.settings.values() if isinstance(value, str)}
    done = {}
    for key, parameter in space.items():
        where = draft.places.get(key, "")
        if key in RULES:
            if parameter.kind != RULES[key].kind:
                problem = f"{key} belongs to the trade rule, and is of kind {RULES[key].kind}"
                draft.refuse("wrong_kind", problem, f"{where}.kind")
                continue
            parameter = narrowed(parameter, RULES[key])
        elif key not in named and key not in paths:
            if not draft.parameters[key].paths and draft.parameters[key].public:
                fix = f'Name it in a node\'s params, as in "length": "{key}", or remove it.'
                draft.refuse("unused_parameter", f"{key} sets nothing", where, fix)
            continue
        name = key if "." not in key else prefix + key
        parameter = replace(parameter, name=name, paths=tuple(sorted(paths.get(key, ()))))
        if fault := parameter.fault(parameter.default, where + ".default" * where.endswith("]")):
            draft.faults.append(fault)
        else:
            done[key] = replace(parameter, default=parameter.typed(parameter.default))
    public = [p for p in done.values() if p.public and p.paths]
    private = sorted((p for p in done.values() if not p.public), key=lambda p: p.name)
    rules = [
        done[key]
        for key, rule in RULES.items()
        if key in done and not done[key].paths and done[key] != replace(rule, description="")
    ]
    return (*public, *private, *rules)


def _check_settings(draft: Draft, types: Mapping[str, NodeType]) -> None:
    for setting in draft.settings:
        (name, param), where = split(setting), draft.places[f"={setting}"]
        if name in types:
            declared = [p.name for p in types[name].params]
            if param not in declared:
                draft.faults.append(unknown("parameter", param, declared, where=where))
        elif name not in draft.broken:
            draft.faults.append(unknown("node", name, draft.nodes, where=where))


def _bind(
    draft: Draft, space: dict[str, Parameter], name: str, node_type: NodeType, param: Param
) -> str | None:
    """The key of the parameter that sets one parameter of a node, now within its range."""
    setting = f"{name}.{param.name}"
    where = draft.places.get(f"={setting}", f"nodes.{name}.params.{param.name}")
    value = draft.settings.get(setting, param.default)
    own = Parameter(setting, param.kind, 0, *param.range)
    if value is None:
        if name not in draft.broken:
            problem = f"this parameter of {node_type.name} has no value"
            expected = f"{own.describe()}, or a parameter's name"
            draft.lack("unbound_parameter", problem, where, expected)
    elif not isinstance(value, str):
        if f".{setting}" in space:
            draft.refuse("bound_twice", f"{setting} names a parameter that does not set it", where)
        else:
            space[f".{setting}"] = narrowed(replace(own, default=value), own)
            draft.places[f".{setting}"] = where
            return f".{setting}"
    elif value not in space:
        fix = f'Declare it under "parameters", or write {own.describe()} without quotes.'
        draft.faults.append(unknown("parameter", value, draft.public_names(), where=where, fix=fix))
    elif space[value].kind != param.kind and (space[value].kind, param.kind) != ("int", "float"):
        problem = (
            f"{node_type.name}.{param.name} is of kind {param.kind}, "
            f"and {space[value].name} is of kind {space[value].kind}"
        )
        draft.refuse("kind_mismatch", problem, where)
    else:
        space[value] = narrowed(space[value], own)
        return value
    return None
