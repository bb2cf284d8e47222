"""Campaign documents before they run: checking them in a project, and writing new ones."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from aura.canonical import content_id
from aura.documents.blueprint import Blueprint
from aura.documents.campaign import Campaign, Data, Presentation, ProcessEntry, StrategyEntry
from aura.documents.decoding import HOLE, Draft
from aura.documents.introspection import BlockInfo, describe_struct
from aura.documents.layout import counted, time_text
from aura.documents.parameters import Scalar, Space
from aura.documents.validation import draft_campaign
from aura.faults import Fault, unknown
from aura.market.catalog import find_entry, instrument_names, require_entry
from aura.project import Project
from aura.registry.families import Family, Validation
from aura.registry.references import Resolved, follow_refs
from aura.registry.store import CAMPAIGNS
from aura.storage import MARKER

_SECTIONS = (
    ("std::data", "data", Data),
    ("std::strategy", "strategies[]", StrategyEntry),
    ("std::process", "process", ProcessEntry),
    ("std::presentation", "presentation", Presentation),
)


class _Campaigns(Family[Campaign]):
    noun = "campaign"
    store = CAMPAIGNS

    def draft(self, project: Project | None, source: object) -> Draft[Campaign]:
        return draft_campaign(source)

    def summary(self, document: Campaign) -> str:
        entries = document.strategies
        strategies = counted(len(entries), "strategy", "strategies")
        axes = counted(sum(len(entry.axes) for entry in entries), "axis", "axes")
        points = counted(sum(entry.points for entry in entries), "point")
        windows = counted(len(document.data.windows), "window")
        return f"{strategies}, {axes} ({points}), process ref, {windows}"

    def vocabulary(self, project: Project | None) -> tuple[BlockInfo, ...]:
        whole = describe_struct("std::campaign", "", Campaign)
        places = {path.removesuffix("[]") for _, path, _ in _SECTIONS}
        head = replace(whole, slots=tuple(s for s in whole.slots if s.name not in places))
        return (head, *(describe_struct(*section) for section in _SECTIONS))

    def judge(self, project: Project | None, draft: Draft[Campaign]) -> Validation:
        intrinsic = super().judge(project, draft)
        if draft.value is HOLE or (project is None and draft.faults):
            return intrinsic
        if project is None:
            skipped = f"referential checks skipped (no {MARKER} found up from {Path.cwd()})"
            return replace(intrinsic, checks=(*intrinsic.checks, skipped))
        resolved, faults = follow_refs(project, draft.value)
        if draft.faults or faults:
            return replace(intrinsic, valid=False, faults=(*draft.faults, *faults))
        strategies = dict.fromkeys(f"strategy {one[:4]}… found" for one, _ in resolved.strategies)
        passed = (
            f"campaign document valid (referential): {', '.join(strategies)}, "
            f"process {resolved.process_id[:4]}… found, axes ⊆ param space"
        )
        notices = tuple(_missing_data(project, draft.value, resolved))
        return replace(intrinsic, checks=(*intrinsic.checks, passed), notices=notices)

    def explain(self, project: Project | None, document: Campaign) -> Iterator[str]:
        for at, window in enumerate(document.data.windows):
            span = f"{time_text(window.from_ms)} to {time_text(window.to_ms)}"
            yield f"data.windows[{at}] is {span}, UTC, without its end"
        if project is None:
            return
        resolved, _ = follow_refs(project, document)
        if len(resolved.strategies) == len(document.strategies):
            for at, (_, blueprint) in enumerate(resolved.strategies):
                yield f"strategies[{at}] is {blueprint.name}"
        if resolved.process_id:
            yield f"process is {resolved.process.name}"


CAMPAIGN: Family[Campaign] = _Campaigns()


def _missing_data(project: Project, campaign: Campaign, resolved: Resolved) -> Iterator[str]:
    feeds = [feed for _, blueprint in resolved.strategies for feed in blueprint.feeds.values()]
    needed = [*campaign.data.instruments, *(feed.instrument for feed in feeds if feed.instrument)]
    stored = cache(lambda: instrument_names(project))
    for name in dict.fromkeys(needed):
        if find_entry(project, name) is None:
            nearest = unknown("instrument", name, stored()).nearest
            hint = f" (did you mean '{nearest}'?)" if nearest else ""
            yield (
                f"instrument {name} has no data yet{hint}; before the campaign can run: "
                f"aura data import FILE --instrument {shlex.quote(name)}"
            )


def new_campaign(
    project: Project,
    strategies: Sequence[Blueprint],
    process_id: str,
    instruments: Sequence[str],
    window: tuple[int | None, int | None] = (None, None),
    axes: Mapping[str, Sequence[Scalar]] | None = None,
    *,
    name: str | None = None,
    description: str = "",
    seed: int = 1,
    taps: Sequence[str] = (),
    emit: Sequence[str] = (),
) -> Campaign:
    """A valid campaign over registered strategies and a registered process.

    Each axis goes to every strategy that has its parameter. An open end of the window is where
    the instruments' bars begin or end.
    """
    from_ms, to_ms = _closed(project, instruments, window)
    parts = dict.fromkeys([*(blueprint.name for blueprint in strategies[:2]), *instruments[:2]])
    draft = CAMPAIGN.draft(
        project,
        {
            "format_version": 1,
            "kind": "campaign",
            "name": "_".join(parts)[:200] if name is None else name,
            "description": description,
            "data": {
                "instruments": list(instruments),
                "windows": [{"from_ms": from_ms, "to_ms": to_ms}],
            },
            "strategies": [
                {"ref": {"content_id": content_id(blueprint)}, "axes": own}
                for blueprint, own in zip(strategies, _dealt(axes or {}, strategies), strict=True)
            ],
            "process": {"ref": {"content_id": process_id}},
            "seed": seed,
            "presentation": {"persist_taps": list(taps), "emit": list(emit)},
        },
    )
    return CAMPAIGN.accepted(project, draft)


def _dealt(
    axes: Mapping[str, Sequence[Scalar]], strategies: Sequence[Blueprint]
) -> list[dict[str, list[Scalar]]]:
    """Each strategy's axes. One that none has goes to all, to be refused with their parameters."""
    spaces = [Space(blueprint.parameters) for blueprint in strategies]
    hands: list[dict[str, list[Scalar]]] = [{} for _ in spaces]
    for name, values in axes.items():
        takes = [not isinstance(space.find(name), Fault) for space in spaces]
        for hand, taken in zip(hands, takes, strict=True):
            if taken or not any(takes):
                hand[name] = list(values)
    return hands


def _closed(
    project: Project, instruments: Sequence[str], window: tuple[int | None, int | None]
) -> tuple[int, int]:
    from_ms, to_ms = window
    if from_ms is not None and to_ms is not None:
        return from_ms, to_ms
    spans = [require_entry(project, name).versions[-1] for name in instruments]
    return (
        min((span.from_ms for span in spans), default=0) if from_ms is None else from_ms,
        max((span.to_ms for span in spans), default=1) if to_ms is None else to_ms,
    )
