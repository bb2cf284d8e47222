"""Ranking the run registry by a metric."""

import re
import shlex
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from aura.documents.costs import Costs
from aura.documents.reports import METRICS
from aura.faults import Refusal, refusal, unknown
from aura.project import Project
from aura.registry.gathering import gathered
from aura.registry.run_index import RunIndex, with_index
from aura.registry.run_log import Block, decoded, line_at, log_path
from aura.registry.runs import (
    EVERY_RUN,
    OUTLINE,
    Origin,
    Outline,
    Query,
    Record,
    is_record,
    tell_of_lines_left_out,
)
from aura.storage import notices

_FIGURE = np.dtype([("offset", "<i8"), ("value", "<f8")])
_CHECKED_FIGURE = np.dtype([*_FIGURE.descr, ("size", "<i8")])
_FEW = 10_000
_LINE_BYTES = 2048
_NULLS_LOOKED_AT = 10_000
_VALUES = msgspec.json.Decoder(list[float | None])


class _Terms(msgspec.Struct):
    instrument: str = ""
    costs: Costs = Costs()


class _Costed(msgspec.Struct):
    manifest: _Terms


class _Figures(msgspec.Struct, array_like=True):
    """One metric of a block's records, as rows of a structured array. NaN is null."""

    rows: bytes
    damaged: int


class _Stretches(msgspec.Struct, array_like=True):
    """Where each stretch of records with one origin starts: a sweep is one stretch."""

    offsets: list[int]
    origins: list[Origin]


def rank_runs(
    project: Project, metric: str, top: int | None = None, query: Query = EVERY_RUN
) -> Iterator[Record]:
    """The records, best first in the metric's own direction. Nulls come last; ties keep order."""
    return map(Record, chain.from_iterable(ranked_lines(project, metric, top, query)))


def ranked_lines(
    project: Project, metric: str, top: int | None = None, query: Query = EVERY_RUN
) -> Iterator[list[bytes]]:
    """The lines of `rank_runs`, some at a time.

    A few are found by a glance at every line, and checked as they are given. For many, every line
    is checked once, as it is indexed, and from then on only copied.
    """
    if metric not in METRICS:
        raise Refusal(unknown("metric", metric, METRICS))
    if not log_path(project).exists():
        return iter(())
    few = top is not None and top <= _FEW
    figures, damaged = (_glanced_figures if few else _checked_figures)(project, metric)
    if query != EVERY_RUN:
        figures = figures[_admitted(project, query, figures["offset"])]
    if METRICS[metric].net:
        _mind_unknown_costs(project, metric, figures)
    keys = figures["value"] * -METRICS[metric].better
    if few:
        return _checked_lines(project, _in_order(figures["offset"], keys, top), top, damaged)
    return _copied_lines(project, figures.take(np.argsort(keys, kind="stable")[:top]), damaged)


def _copied_lines(project: Project, figures: NDArray[Any], damaged: int) -> Iterator[list[bytes]]:
    yield from gathered(log_path(project), figures["offset"], figures["size"])
    tell_of_lines_left_out(project, damaged)


def _in_order(offsets: NDArray[Any], keys: NDArray[Any], top: int | None) -> Iterator[int]:
    """Offsets by rising key, NaN last. Those beyond `top` are sorted only if they are reached."""
    best = keys <= (np.partition(keys, top)[top] if top and top < len(keys) else np.inf)
    for part in (best, ~best):
        yield from offsets[part][np.argsort(keys[part], kind="stable")].tolist()


def _checked_lines(
    project: Project, offsets: Iterator[int], top: int | None, damaged: int
) -> Iterator[list[bytes]]:
    """The records at these offsets. Each is checked here, as indexing read one figure of it."""
    given = 0
    with log_path(project).open("rb", buffering=_LINE_BYTES) as file:
        while given != top and (offset := next(offsets, None)) is not None:
            line = line_at(file, offset)
            if is_record(line):
                given += 1
                yield [line]
            else:
                damaged += 1
    tell_of_lines_left_out(project, damaged)


def _chunks(project: Project, part: str, summarise: Callable[[Block], object]) -> list[bytes]:
    def read(index: RunIndex) -> list[bytes]:
        return index.chunks(part, lambda block: msgspec.msgpack.encode(summarise(block)))

    return with_index(project, read)


def _figures(
    project: Project, part: str, row: np.dtype[Any], summarise: Callable[[Block], _Figures]
) -> tuple[NDArray[Any], int]:
    """A row for every record, and the number of lines that could not be read."""
    stored = _chunks(project, part, summarise)
    chunks = list(map(msgspec.msgpack.Decoder(_Figures).decode, stored))
    rows = np.frombuffer(b"".join(chunk.rows for chunk in chunks), row)
    return rows, sum(chunk.damaged for chunk in chunks)


def _decoder(metric: str) -> msgspec.json.Decoder[Any]:
    """Of a record's outline, with the metric as `metrics.value`."""
    value = ("value", float | None, None)
    figure = msgspec.defstruct("Figure", [value], rename={"value": metric}, gc=False)
    return msgspec.json.Decoder(msgspec.defstruct("Line", [("metrics", figure)], bases=(Outline,)))


def _checked_figures(project: Project, metric: str) -> tuple[NDArray[Any], int]:
    """One metric of every sound record, and where the record lies, less any space around it."""
    decoder = _decoder(metric)

    def summarise(block: Block) -> _Figures:
        sound = decoded(block, decoder)
        lines, rows = sound.block.lines, np.empty(len(sound.records), _CHECKED_FIGURE)
        places = zip(sound.block.offsets, lines, strict=True)
        rows["offset"] = [offset + len(line) - len(line.lstrip()) for offset, line in places]
        rows["size"] = [len(line.strip()) for line in lines]
        rows["value"] = [record.metrics.value for record in sound.records]
        return _Figures(rows.tobytes(), len(sound.damaged))

    return _figures(project, f"checked {metric}", _CHECKED_FIGURE, summarise)


def _glanced_figures(project: Project, metric: str) -> tuple[NDArray[Any], int]:
    """One metric of every line that seems to be a record."""
    decoder = _decoder(metric)

    def summarise(block: Block) -> _Figures:
        values, damaged = _glance(block.lines, metric), 0
        if values is None:
            sound = decoded(block, decoder)
            values = [record.metrics.value for record in sound.records]
            block, damaged = sound.block, len(sound.damaged)
        rows = np.empty(len(values), _FIGURE)
        rows["offset"], rows["value"] = block.offsets, values
        return _Figures(rows.tobytes(), damaged)

    return _figures(project, f"metric {metric}", _FIGURE, summarise)


def _glance(lines: list[bytes], metric: str) -> list[float | None] | None:
    """The metric of each line, cut from near its end, or None if any line is not so simple.

    Parsing whole lines takes longer.
    """
    key = f'"{metric}":'.encode()
    figure = re.compile(key + rb"([-+.\deE]+|null)[,}]")
    found = map(figure.match, lines, map(bytes.rfind, lines, repeat(key)))
    texts = [match[1] for match in found if match]
    try:
        values = _VALUES.decode(b"[%b]" % b",".join(texts))
    except ValueError:
        return None
    return values if len(values) == len(lines) else None


def _admitted(project: Project, query: Query, offsets: NDArray[Any]) -> NDArray[np.bool_]:
    """Which of the records at these offsets a query admits."""

    def summarise(block: Block) -> _Stretches:
        sound = decoded(block, OUTLINE)
        found = _Stretches([], [])
        for offset, record in zip(sound.block.offsets, sound.records, strict=True):
            if not found.origins or record.manifest != found.origins[-1]:
                found.offsets.append(offset)
                found.origins.append(record.manifest)
        return found

    starts, admits = [-1], [False]
    for stored in _chunks(project, "origins", summarise):
        chunk = msgspec.msgpack.decode(stored, type=_Stretches)
        starts += chunk.offsets
        admits += map(query.admits, chunk.origins)
    return np.array(admits)[np.searchsorted(starts, offsets, "right") - 1]


def _mind_unknown_costs(project: Project, metric: str, figures: NDArray[Any]) -> None:
    """Say so where nulls come of unknown costs. Of very many, an even sample is looked at."""
    nulls = figures["offset"][np.isnan(figures["value"])]
    sample = nulls[:: len(nulls) // _NULLS_LOOKED_AT + 1].tolist()
    with log_path(project).open("rb", buffering=_LINE_BYTES) as file:
        block = Block([line_at(file, offset) for offset in sample], sample, 0)
    terms = (record.manifest for record in decoded(block, msgspec.json.Decoder(_Costed)).records)
    names = sorted({one.instrument for one in terms if one.instrument and not one.costs.known})
    if not names:
        return
    problem = f"{metric} is net of costs, which are unknown in the runs on {', '.join(names)}"
    fix = (
        f"State them, and run again: aura data set {shlex.quote(names[0])} --spread X "
        "(0 states none). Or rank on expectancy_r, which is before costs."
    )
    if len(nulls) == len(figures):
        raise refusal("unknown_costs", problem, fix=fix)
    notices.warning("%s, so those come last.\n  %s", problem, fix)
