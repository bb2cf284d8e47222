"""Verifying all that a project stores: every hash, and every reference between records."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import msgspec
from msgspec.structs import replace

from aura.api.graphs import check_blueprints
from aura.backtest.study import ENGINE
from aura.campaign.checks import check_results
from aura.campaign.store import load_result, result_ids
from aura.documents.layout import counted
from aura.documents.reports import Manifest
from aura.faults import Fault, Refusal
from aura.findings.checks import check_memory
from aura.knowledge.packs.loader import check_packs
from aura.market.catalog import find_entry
from aura.market.store import check_instruments
from aura.nodes.vocabulary import check_nodes
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.references import check_documents
from aura.registry.runs import Inputs, check_runs
from aura.registry.store import ID_PREFIX, SWEEPS
from aura.storage import discard_abandoned_drafts, notices


class Checked(msgspec.Struct, frozen=True):
    """One part of a project, and what is wrong with it."""

    part: str
    faults: tuple[Fault, ...]


class Diagnosis(msgspec.Struct, frozen=True):
    """`sound` is true when no part has a fault."""

    sound: bool
    parts: tuple[Checked, ...]


def diagnose(project: Project) -> Diagnosis:
    """Check each part of a project. No record is changed."""
    if drafts := discard_abandoned_drafts(project.runs):
        notices.info("deleted %s that killed processes left", counted(drafts, "unfinished file"))
    inputs = _InputCheck(project)
    checks: dict[str, Callable[[Project], Iterable[Fault]]] = {
        "instruments": check_instruments,
        "nodes": check_nodes,
        "strategies": check_blueprints,
        "processes and campaigns": check_documents,
        "runs": lambda _: check_runs(project, inputs.faults),
        "sweeps": lambda _: _check_sweeps(project, inputs),
        "results and ledger": lambda _: _check_results(project, inputs),
        "memory": check_memory,
        "packs": lambda _: check_packs(),
    }
    parts = tuple(Checked(part, _faults(project, check)) for part, check in checks.items())
    return Diagnosis(not any(part.faults for part in parts), parts)


def _faults(project: Project, check: Callable[[Project], Iterable[Fault]]) -> tuple[Fault, ...]:
    """A check that cannot go on is a fault of its own part, and stops no other."""
    faults: list[Fault] = []
    try:
        faults.extend(check(project))
    except Refusal as refused:
        faults.extend(refused.faults)
    except OSError as error:
        faults.append(Fault("unreadable", str(error.strerror), str(error.filename or "")))
    root = f"{project.root}{os.sep}"
    return tuple(dict.fromkeys(replace(f, where=f.where.removeprefix(root)) for f in faults))


class _InputCheck:
    """Whether the strategy and the bars that a record names are still in the project."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._strategies = cache(lambda: set(BLUEPRINTS.ids(project)))
        self._data_hashes = cache(self._read_data_hashes)

    def faults(self, inputs: Inputs) -> Iterator[Fault]:
        if inputs.engine > ENGINE:
            problem = f"made by engine {inputs.engine}, and this Aura has engine {ENGINE}"
            yield Fault("newer_format", problem, fix="Upgrade Aura to reproduce it.")
        if inputs.strategy_id and inputs.strategy_id not in self._strategies():
            problem = f"its strategy {ID_PREFIX}{inputs.strategy_id} is not in this project"
            yield Fault("not_found", problem, fix="Register the strategy again.")
        for name, data_hash in inputs.data:
            known = self._data_hashes(name)
            if known is not None and data_hash not in known:
                problem = f"its bars {ID_PREFIX}{data_hash} of {name} are not in this project"
                yield Fault("not_found", problem, fix="Import the same file again.")

    def of_manifests(self, manifests: Iterable[Manifest], where: str) -> Iterator[Fault]:
        for inputs in dict.fromkeys(map(Inputs.of, manifests)):
            yield from (replace(fault, where=where) for fault in self.faults(inputs))

    def _read_data_hashes(self, name: str) -> set[str] | None:
        """None for an instrument whose record is damaged, which has a fault of its own."""
        try:
            entry = find_entry(self._project, name)
        except Refusal:
            return None
        return {version.data_hash for version in entry.versions} if entry else set()


def _check_sweeps(project: Project, inputs: _InputCheck) -> Iterator[Fault]:
    for sweep_id in SWEEPS.ids(project):
        try:
            manifest = SWEEPS.get(project, sweep_id).manifest
            yield from inputs.of_manifests([manifest], SWEEPS.shown_path(sweep_id))
        except Refusal as refused:
            yield from refused.faults


def _check_results(project: Project, inputs: _InputCheck) -> Iterator[Fault]:
    yield from check_results(project)
    for result_id in result_ids(project):
        try:
            manifests = [cell.sweep.manifest for cell in load_result(project, result_id).cells]
        except Refusal:
            continue  # named above
        yield from inputs.of_manifests(manifests, f"runs/results/{result_id}.json")
