"""Referential validation: a campaign against what the project has registered."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from aura.documents.blueprint import Blueprint, identity_id, tap_names
from aura.documents.campaign import Campaign, Ref, StrategyEntry
from aura.documents.decoding import HOLE, child, refuse_any
from aura.documents.parameters import Space
from aura.documents.process import Process
from aura.documents.reports import TAPS
from aura.documents.validation import read_campaign, sound
from aura.faults import Fault, Refusal, unknown
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.families import PROCESS
from aura.registry.store import CAMPAIGNS, ID_PREFIX, PROCESSES, Store

T = TypeVar("T")

_FAULTS_AN_AXIS = 5


class Resolved(NamedTuple):
    """What a campaign's refs stand for. `strategies` pairs each blueprint with its content id."""

    process: Process
    process_id: str
    strategies: tuple[tuple[str, Blueprint], ...]


def load_campaign(project: Project | None, argument: str) -> Campaign:
    """The intrinsically valid campaign that an id, a prefix, a name or a file stands for."""
    return CAMPAIGNS.resolve(project, argument, read_campaign)


def resolve_campaign(project: Project, campaign: Campaign) -> Resolved:
    """Follow a campaign's refs and check its axes and taps, or refuse with every fault."""
    resolved, faults = follow_refs(project, campaign)
    refuse_any(faults)
    return resolved


def follow_refs(project: Project, campaign: Campaign) -> tuple[Resolved, list[Fault]]:
    """As `resolve_campaign`, for a draft. The result is whole only if the campaign is sound."""
    faults: list[Fault] = []
    blueprints = _Finder(project, BLUEPRINTS, identity_id, "graph", faults)
    processes = _Finder(project, PROCESSES, PROCESS.identity_id, "process", faults)
    strategies = []
    for at, entry in sound(campaign.strategies):
        where = f"strategies[{at}]"
        if found := blueprints.find(entry.ref, f"{where}.ref"):
            if len(found) > 1:
                fitting = [one for one in found if not any(_axis_faults(entry, one[1], where))]
                if len({_meaning(entry, blueprint) for _, blueprint in fitting}) > 1:
                    faults.append(_rivals(fitting, f"{where}.ref.identity_id"))
                found = fitting or found
            strategies.append(found[0])
            faults += _axis_faults(entry, strategies[-1][1], where)
    ref = campaign.process.ref if campaign.process is not HOLE else Ref()
    process_id, process = (processes.find(ref, "process.ref") or [("", HOLE)])[0]
    if process is not HOLE:
        faults += _process_faults(campaign, process)
    if strategies and len(strategies) == len(campaign.strategies):
        faults += _tap_faults(campaign, [blueprint for _, blueprint in strategies])
    return Resolved(process, process_id, tuple(strategies)), faults


class _Finder(Generic[T]):
    def __init__(
        self,
        project: Project,
        store: Store[T],
        identity: Callable[[T], str],
        command: str,
        faults: list[Fault],
    ) -> None:
        self.project = project
        self.store = store
        self.identity = identity
        self.fix = f"Register it with: aura {command} register FILE"
        self.faults = faults

    @cached_property
    def by_identity(self) -> dict[str, list[tuple[str, T]]]:
        groups: dict[str, list[tuple[str, T]]] = {}
        for content_id, document in self.store.items(self.project):
            groups.setdefault(self.identity(document), []).append((content_id, document))
        return groups

    def find(self, ref: Ref, where: str) -> list[tuple[str, T]]:
        """The documents that a ref fits, in the order of their ids. None is a fault."""
        if ref is HOLE or not (ref.content_id or ref.identity_id):
            return []
        if ref.identity_id and ref.identity_id in self.by_identity:
            return self.by_identity[ref.identity_id]
        if ref.content_id and self.store.has(self.project, ref.content_id):
            try:
                return [(ref.content_id, self.store.get(self.project, ref.content_id))]
            except Refusal as refused:
                self.faults += refused.faults
                return []
        self.faults.append(self._not_found(ref, where))
        return []

    def _not_found(self, ref: Ref, where: str) -> Fault:
        noun, fix = self.store.noun, self.fix
        if ref.identity_id:
            if self.store.has(self.project, ref.identity_id):
                fix = 'That is a content id: write "content_id".'
            problem = f"identity id {ref.identity_id} matches no registered {noun}"
            return Fault("no_identity_match", problem, f"{where}.identity_id", fix=fix)
        if ref.content_id in self.by_identity:
            fix = 'That is an identity id: write "identity_id".'
        problem = f"{noun} {ID_PREFIX}{ref.content_id} not found in this project"
        return Fault("not_found", problem, f"{where}.content_id", fix=fix)


def _axis_faults(entry: StrategyEntry, blueprint: Blueprint, where: str) -> Iterator[Fault]:
    space = Space(blueprint.parameters)
    axis_of: dict[str, str] = {}
    for name, values in (entry.axes or {}).items():
        path = child(f"{where}.axes", name)
        parameter = space.find(name, path)
        if isinstance(parameter, Fault):
            problem = f"axis '{name}' is outside the parameter space of {blueprint.name}"
            yield replace(parameter, problem=problem)
            continue
        if axis_of.setdefault(parameter.name, name) != name:
            problem = f"sets the same parameter as the axis '{axis_of[parameter.name]}'"
            yield Fault("repeated", problem, path)
        faults = (parameter.fault(value, f"{path}[{at}]") for at, value in sound(values))
        yield from islice(filter(None, faults), _FAULTS_AN_AXIS)


def _meaning(entry: StrategyEntry, blueprint: Blueprint) -> str:
    """Equal for twins only if each axis sets the same thing in both: names may be swapped."""
    space = Space(blueprint.parameters)
    swept = [space.find(name) for name in entry.axes or ()]
    marked = tuple(
        replace(parameter, above=swept.index(parameter) + 0.5) if parameter in swept else parameter
        for parameter in blueprint.parameters
    )
    return identity_id(replace(blueprint, parameters=marked))


def _rivals(fitting: list[tuple[str, Blueprint]], where: str) -> Fault:
    lines = [f"{ID_PREFIX}{content_id}  {blueprint.name}" for content_id, blueprint in fitting]
    problem = "it matches several strategies, in which these axes set different parameters"
    return Fault("ambiguous", problem, where, fix="\n  ".join(["Give one's content_id:", *lines]))


def _process_faults(campaign: Campaign, process: Process) -> Iterator[Fault]:
    if campaign.data is HOLE or len(campaign.data.instruments or ()) != 1:
        return
    for path, stage in process.stages():
        if stage.needs_other_instruments:
            yield Fault(
                "one_instrument",
                f"{stage.block} ({path} of {process.name}) needs at least two instruments",
                "data.instruments",
                fix="Add an instrument, or use a process without that block.",
            )


def _tap_faults(campaign: Campaign, blueprints: list[Blueprint]) -> Iterator[Fault]:
    if campaign.presentation is HOLE:
        return
    own = sorted({name for blueprint in blueprints for name in tap_names(blueprint)})
    for at, tap in sound(campaign.presentation.persist_taps):
        if tap not in TAPS and tap not in own:
            yield unknown("tap", tap, [*TAPS, *own], where=f"presentation.persist_taps[{at}]")


def check_documents(project: Project) -> Iterator[Fault]:
    """A fault for each damaged process or campaign, and each ref that leads nowhere."""
    yield from PROCESSES.check(project)
    for content_id in CAMPAIGNS.ids(project):
        try:
            campaign = CAMPAIGNS.get(project, content_id)
        except Refusal as refused:
            yield from refused.faults
            continue
        for fault in follow_refs(project, campaign)[1]:
            yield replace(fault, where=f"{CAMPAIGNS.shown_path(content_id)}, {fault.where}")
