"""How a campaign's result is printed."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import asdict

from aura.campaign.results import CampaignResult, Cell, Standing
from aura.campaign.wording import cell_sentences, cell_title, window_text
from aura.cli.output import print_json, print_table
from aura.project import Project
from aura.registry.store import ID_PREFIX

_CELLS_IN_WORDS = 6
_FILES_LISTED = 8


def print_result_json(
    project: Project, result: CampaignResult, standings: Sequence[Standing], files: Sequence[Path]
) -> None:
    """The stored result, with what the project adds to it: its ledger, and where its files are."""
    paths = [file.relative_to(project.root).as_posix() for file in files]
    print_json(asdict(result) | {"ledger": standings, "files": paths})


def print_result(
    project: Project, result: CampaignResult, standings: Sequence[Standing], files: Sequence[Path]
) -> None:
    judged = list(zip(result.cells, standings, strict=True))
    in_words = judged
    if len(judged) > _CELLS_IN_WORDS:
        in_words = sorted(judged, key=lambda pair: _promise(pair[0]))[:_CELLS_IN_WORDS]
        print(
            f"The {len(in_words)} most promising of {len(judged):,} cells, then all in a table.\n"
        )
    for cell, standing in in_words:
        print(f"{cell.verdict.upper()}: {cell_title(cell)}")
        for sentence in cell_sentences(result, cell, standing):
            print(_indented(sentence))
        print()
    rows = [_row(cell, standing) for cell, standing in judged]
    if len({cell.window for cell in result.cells}) == 1:
        rows = [{name: value for name, value in row.items() if name != "window"} for row in rows]
    print_table(list(rows[0]), [list(row.values()) for row in rows])
    print(f"\nresult {ID_PREFIX}{result.id}")
    for file in files[:_FILES_LISTED]:
        print(f"  {_from_here(file)}")
    if len(files) > _FILES_LISTED:
        print(f"  and {len(files) - _FILES_LISTED:,} more files in that folder")


def _promise(cell: Cell) -> tuple[bool, float]:
    return cell.verdict != "passed", cell.featured.overfit_probability or 1.0


def _row(cell: Cell, standing: Standing) -> dict[str, object]:
    metrics, walk = cell.featured.report.metrics, cell.walk_forward
    return {
        "strategy": cell.strategy,
        "instrument": cell.instrument,
        "window": window_text(cell.window),
        "verdict": cell.verdict,
        "trades": metrics.n_trades,
        "net R a trade": metrics.net_expectancy_r,
        "out of sample": walk.metrics["net_expectancy_r"] if walk else None,
        "p(luck)": cell.featured.overfit_probability,
        "p(ledger)": standing.overfit_probability,
    }


def _indented(sentence: str) -> str:
    if not sys.stdout.isatty():
        return f"  {sentence}"
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(sentence, width, initial_indent="  ", subsequent_indent="    ")


def _from_here(file: Path) -> Path:
    here = Path.cwd().resolve()
    return file.relative_to(here) if file.is_relative_to(here) else file
