"""Finding what an argument names, and writing its page."""

import shlex
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aura.campaign.ledger import standings
from aura.campaign.results import CampaignResult, Standing
from aura.campaign.runner import find_result
from aura.campaign.store import load_result, result_ids
from aura.canonical import content_id
from aura.faults import Refusal, refusal, unknown
from aura.project import Project
from aura.registry.references import load_campaign
from aura.registry.runs import matching_runs
from aura.registry.store import CAMPAIGNS, ID_PREFIX, SHORT_ID, SWEEPS, id_prefix
from aura.report.limits import CELLS_IN_DETAIL, PAGE_BYTES
from aura.storage import write_atomic, write_out
from aura.version import VERSION

if TYPE_CHECKING:
    from aura.report.model import Page

# The chart library takes most of a page. This much is for the data.
_ROOM = 2_500_000
_LEAST_ROOM = 50_000
_HEAD_BYTES = 1000
_DOCTYPE = b"<!doctype html>"


class Written(NamedTuple):
    """`kind` is campaign, sweep or run, and `id` is that of the result, sweep or run."""

    kind: str
    id: str
    path: Path


def write_report(
    project: Project, argument: str, out: Path | None = None, cells: Sequence[int] = ()
) -> Written:
    """Write the page of a campaign (by file, name or id), or of a result, a sweep or a run.

    `cells`, counted from 1, are those of a campaign to show in detail.
    """
    if out and (out.is_dir() or (out.is_file() and not _may_replace(out))):
        problem = "this exists and is not an HTML file, so it is left alone"
        raise refusal("not_a_page", problem, where=str(out), fix="Name a file that ends in .html")
    kind, record_id = _identify(project, argument)
    if kind == "campaign":
        result = load_result(project, record_id)
        _check_cells(result, cells)
        page = _campaign_bytes(project, result, standings(project, result), cells)
    elif cells:
        raise refusal(
            "no_cells", f"only a campaign has cells, and this is a {kind}", where="--cell"
        )
    else:
        from aura.report.records import run_page, sweep_page

        page_of = run_page if kind == "run" else sweep_page
        page = _fitted(partial(page_of, project, record_id), _stamp(record_id))
    path = out or _usual_path(project, record_id)
    (write_out if out else write_atomic)(path, page)
    return Written(kind, record_id, path)


def write_campaign_report(
    project: Project, result: CampaignResult, ledger: Sequence[Standing]
) -> Path:
    """The page of a result, in its usual place. One that is up to date is left as it is."""
    path = _usual_path(project, result.id)
    if path.is_file():
        with path.open("rb") as file:
            if _stamp(result.id, ledger, ()).encode() in file.read(_HEAD_BYTES):
                return path
    write_atomic(path, _campaign_bytes(project, result, ledger, ()))
    return path


def _may_replace(file: Path) -> bool:
    """A slip of the hand must not cost a campaign's file, or a file of bars."""
    if file.suffix.lower() in (".html", ".htm"):
        return True
    with file.open("rb") as opened:
        return opened.read(len(_DOCTYPE)) in (b"", _DOCTYPE)


def _usual_path(project: Project, record_id: str) -> Path:
    return project.cache / "reports" / f"{record_id[:SHORT_ID]}.html"


def _stamp(*inputs: object) -> str:
    return content_id([VERSION, *inputs])


def _campaign_bytes(
    project: Project, result: CampaignResult, ledger: Sequence[Standing], cells: Sequence[int]
) -> bytes:
    from aura.report.campaigns import campaign_page

    page_within = partial(campaign_page, project, result, ledger, cells)
    return _fitted(page_within, _stamp(result.id, ledger, cells))


def _fitted(page_within: Callable[[float], "Page"], stamp: str) -> bytes:
    """Text has no budget of its own: where there is much of it, the data gives way."""
    from aura.report.rendering import render

    room: float = _ROOM
    while len(page := render(page_within(room), stamp)) > PAGE_BYTES.most and room > _LEAST_ROOM:
        room *= 0.6
    PAGE_BYTES.check(len(page))
    return page


def _check_cells(result: CampaignResult, cells: Sequence[int]) -> None:
    CELLS_IN_DETAIL.check(len(set(cells)), "--cell")
    for number in cells:
        if not 1 <= number <= len(result.cells):
            problem = f"the cells are numbered from 1 to {len(result.cells):,}, not {number}"
            raise refusal("out_of_range", problem, where="--cell")


def _identify(project: Project, argument: str) -> tuple[str, str]:
    """The kind of record that an argument stands for, and its id."""
    if CAMPAIGNS.file(project, argument):
        return "campaign", _result_of(project, argument)
    found = [("campaign document", one) for one in CAMPAIGNS.matches(project, argument)]
    if argument not in CAMPAIGNS.names(project):
        found += _records(project, argument)
    if not found:
        raise _not_found(project, argument)
    if len(found) > 1:
        ids = "".join(f"\n  {kind} {ID_PREFIX}{one}" for kind, one in found[:10])
        problem = f"'{argument}' is ambiguous: it fits several records"
        raise refusal("ambiguous", problem, fix=f"Give a file, or more of one of these ids:{ids}")
    if found[0][0] == "campaign document":
        return "campaign", _result_of(project, argument)
    return found[0]


def _records(project: Project, argument: str) -> list[tuple[str, str]]:
    prefix = id_prefix(argument)
    stored = {
        "campaign": result_ids(project),
        "sweep": SWEEPS.ids(project),
        "run": [record.id for record in matching_runs(project, argument)],
    }
    return [
        (k, one) for k, ids in stored.items() for one in ids if prefix and one.startswith(prefix)
    ]


def _not_found(project: Project, argument: str) -> Refusal:
    fix = "Give a campaign's file or name, or an id that campaign run, sweep or run printed."
    if id_prefix(argument):
        problem = f"no campaign, result, sweep or run has an id that starts with '{argument}'"
        return refusal("not_found", problem, fix=fix)
    return Refusal(unknown("campaign", argument, filter(None, CAMPAIGNS.names(project)), fix=fix))


def _result_of(project: Project, argument: str) -> str:
    result = find_result(project, load_campaign(project, argument))
    if result is None:
        raise refusal(
            "not_run",
            "this campaign has not been run on its bars, costs and nodes as they are now",
            where=argument,
            fix=f"Give the id of an earlier result, or: aura campaign run {shlex.quote(argument)}",
        )
    return result.id
