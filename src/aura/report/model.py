"""What the templates are given: a page, and a sheet on it for each cell shown in detail."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from aura.documents.stages.walk_forward import WalkForwardResult
from aura.report.graph import Picture
from aura.report.packing import Data


class Tile(NamedTuple):
    """A headline figure."""

    label: str
    value: str
    note: str


class Step(NamedTuple):
    """A bar of the funnel. `left` is None for a stage that was never reached."""

    label: str
    note: str
    left: int | None


class Verdict(NamedTuple):
    """`tone` picks the colour in the style sheet, and `word` is what the badge says."""

    tone: str
    word: str
    headline: str
    sentences: Sequence[str]
    tiles: Sequence[Tile]
    funnel: Sequence[Step] = ()


class Sheet(NamedTuple):
    """One strategy on one instrument. `charts` go to the page's scripts, and the rest is text."""

    number: int
    title: str
    window: str
    synthetic: bool
    costs_known: bool
    verdict: Verdict
    point: str
    metrics: Mapping[str, object]
    walk: WalkForwardResult | None
    description: str
    graph: Picture | None
    facts: Mapping[str, str]
    ids: Mapping[str, str]
    charts: Data


class Page(NamedTuple):
    """`overview` is the table of a campaign's cells, where it has more than one."""

    kind: str
    id: str
    title: str
    description: str
    sheets: Sequence[Sheet]
    ids: Mapping[str, str]
    summary: str = ""
    overview: Data | None = None
