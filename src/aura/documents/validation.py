"""Intrinsic validation: what is wrong with a process or campaign, whatever the project holds.

The rules of a single slot are on its type. Those here relate slots to each other, and run on a
draft, so that one fault never hides another.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from aura.documents import limits
from aura.documents.campaign import Campaign, Window
from aura.documents.decoding import HOLE, Draft, read_draft, refuse_any
from aura.documents.layout import time_text
from aura.documents.process import LadderStage, Process, Stage
from aura.documents.stages.base import ANNOTATIONS, DEFLATED
from aura.documents.stages.gate import GateStage
from aura.documents.stages.sweep import SweepStage
from aura.documents.stages.walk_forward import WalkForwardStage
from aura.faults import Fault

T = TypeVar("T")


def read_process(source: object) -> Process:
    """A process from a `Path`, JSON text or plain values, or a refusal with all its faults."""
    draft = draft_process(source)
    refuse_any(draft.faults)
    return draft.value


def read_campaign(source: object) -> Campaign:
    """As `read_process`, for a campaign. Its refs are not followed."""
    draft = draft_campaign(source)
    refuse_any(draft.faults)
    return draft.value


def draft_process(source: object) -> Draft[Process]:
    draft = read_draft(source, Process)
    if draft.value is not HOLE:
        _follow(draft.value.pipeline, "pipeline", _Past(), draft.faults)
    return draft


def draft_campaign(source: object) -> Draft[Campaign]:
    draft = read_draft(source, Campaign)
    if draft.value is not HOLE:
        draft.faults.extend(_campaign_faults(draft.value))
    return draft


def sound(items: tuple[T, ...]) -> list[tuple[int, T]]:
    """The items of a draft's list that could be read, with their places."""
    return [(at, item) for at, item in enumerate(items or ()) if item is not HOLE]


class _Past(NamedTuple):
    """What the stages so far have done: the first two on every path, the others on some."""

    selected: bool = False
    annotations: frozenset[str] = frozenset()
    walked_forward: bool = False
    annotator: str = ""


def _follow(stages: tuple[Stage, ...], path: str, past: _Past, faults: list[Fault]) -> _Past:
    for at, stage in enumerate(stages or (HOLE,)):
        where = f"{path}[{at}]"
        if stage is HOLE:  # it may have been meant as a sweep, so blame nothing after it
            past = past._replace(selected=True, annotations=frozenset(ANNOTATIONS))
        elif isinstance(stage, LadderStage):
            ends = [
                _follow(rung, f"{where}.rungs[{height}]", past, faults)
                for height, rung in enumerate(stage.rungs or (HOLE,))
            ]
            past = _Past(
                all(end.selected for end in ends),
                frozenset.intersection(*(end.annotations for end in ends)),
                any(end.walked_forward for end in ends),
                max(end.annotator for end in ends),
            )
        else:
            faults.extend(_stage_faults(stage, where, past))
            past = _after(stage, past)
    return past


def _after(stage: Stage, past: _Past) -> _Past:
    if isinstance(stage, SweepStage):
        return past._replace(selected=True, annotations=past.annotations | stage.annotations)
    if isinstance(stage, WalkForwardStage):
        return past._replace(selected=True, walked_forward=True)
    if stage.only_annotates:
        return past._replace(annotator=stage.block)
    return past


def _stage_faults(stage: Stage, where: str, past: _Past) -> Iterator[Fault]:
    if isinstance(stage, SweepStage):
        if past.walked_forward:
            problem = "a sweep cannot follow std::walk_forward: it would choose on held-out bars"
            yield Fault("sweep_after_walk_forward", problem, where, fix="Move the sweep before it.")
        if stage.metric in DEFLATED and stage.deflate is False:
            problem = f"ranking by {stage.metric} needs deflation"
            yield Fault("no_annotation", problem, f"{where}.metric", fix='Add "deflate": true.')
    elif not isinstance(stage, WalkForwardStage) and not past.selected:
        problem = f"{stage.block} has no candidates to work on: no earlier stage selects any"
        yield Fault("nothing_selected", problem, where, fix="Put a std::sweep before it.")
    if isinstance(stage, GateStage):
        yield from _gate_faults(stage, where, past)


def _gate_faults(gate: GateStage, where: str, past: _Past) -> Iterator[Fault]:
    if past.annotator:
        problem = f"a gate cannot follow {past.annotator}, which only annotates"
        yield Fault("gate_after_annotation", problem, where, fix="Move the gate before it.")
    for at, predicate in sound(gate.all):
        if predicate.metric in ANNOTATIONS and predicate.metric not in past.annotations:
            need = '"deflate": true' if predicate.metric in DEFLATED else 'a "plateau:" selection'
            yield Fault(
                "no_annotation",
                f"no earlier stage makes the annotation {predicate.metric}",
                f"{where}.all[{at}].metric",
                fix=f"It needs a std::sweep with {need} before the gate, on every path to it.",
            )


def _campaign_faults(campaign: Campaign) -> Iterator[Fault]:
    if campaign.data is not HOLE:
        for at, window in sound(campaign.data.windows):
            yield from _window_faults(window, f"data.windows[{at}]")
        sides = (campaign.strategies, campaign.data.instruments, campaign.data.windows)
        if fault := limits.CELLS.fault(math.prod(len(side or ()) for side in sides), "data"):
            yield fault
    for at, entry in sound(campaign.strategies):
        points = math.prod(len(values or ()) for values in (entry.axes or {}).values())
        if fault := limits.GRID_POINTS.fault(points, f"strategies[{at}].axes"):
            yield fault


def _window_faults(window: Window, where: str) -> Iterator[Fault]:
    if HOLE not in (window.from_ms, window.to_ms) and window.from_ms >= window.to_ms:
        state = "is empty" if window.from_ms == window.to_ms else "runs backward"
        start, end = (f"{ms} ({time_text(ms)})" for ms in (window.from_ms, window.to_ms))
        problem = f"the window {state}: from_ms {start} must be before to_ms {end}"
        yield Fault("backward_window", problem, where)
