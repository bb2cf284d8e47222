"""How a campaign's result is printed."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict

from aura.campaign.lookup import promise
from aura.campaign.results import CampaignResult, Cell, Standing
from aura.campaign.wording import cell_sentences, cell_title, is_corrected, window_text
from aura.cli.output import print_json, print_table
from aura.findings.campaigns import Recognition
from aura.project import Project
from aura.registry.store import ID_PREFIX

_CELLS_IN_WORDS = 6
_FILES_LISTED = 8


class Outcome(NamedTuple):
    """A stored result, and what the project adds: for each cell, its standing and recognition."""

    result: CampaignResult
    standings: Sequence[Standing]
    recognitions: Sequence[Recognition]
    files: Sequence[Path]


def print_result_json(project: Project, outcome: Outcome) -> None:
    paths = [file.relative_to(project.root).as_posix() for file in outcome.files]
    beside = {"ledger": outcome.standings, "findings": outcome.recognitions, "files": paths}
    print_json(asdict(outcome.result) | beside)


def print_result(outcome: Outcome) -> None:
    result, standings, recognitions, files = outcome
    told = list(zip(result.cells, standings, recognitions, strict=True))
    if len(told) > _CELLS_IN_WORDS:
        print(f"The {_CELLS_IN_WORDS} most promising of {len(told):,} cells, then all of them.\n")
        told = sorted(told, key=lambda one: promise(one[0]))[:_CELLS_IN_WORDS]
    for cell, standing, recognition in told:
        caveat = ", UNCORRECTED" if cell.verdict == "passed" and not is_corrected(cell) else ""
        print(f"{cell.verdict.upper()}{caveat}: {cell_title(cell)}")
        for sentence in (*cell_sentences(result, cell, standing), *recognition.sentences):
            print(_indented(sentence))
        print()
    rows = list(map(_row, result.cells, standings))
    if len({cell.window for cell in result.cells}) == 1:
        rows = [{name: value for name, value in row.items() if name != "window"} for row in rows]
    print_table(list(rows[0]), [list(row.values()) for row in rows])
    print("\nNet R and unseen (out-of-sample) R are per trade. Luck and ledger are probabilities.")
    print(f"\nresult {ID_PREFIX}{result.id}")
    for file in files[:_FILES_LISTED]:
        print(f"  {_from_here(file)}")
    if len(files) > _FILES_LISTED:
        print(f"  and {len(files) - _FILES_LISTED:,} more files in that folder")


def _row(cell: Cell, standing: Standing) -> dict[str, object]:
    metrics, walk = cell.featured.report.metrics, cell.walk_forward
    return {
        "strategy": cell.strategy,
        "instrument": cell.instrument,
        "window": window_text(cell.window),
        "verdict": cell.verdict,
        "trades": metrics.n_trades,
        "net R": metrics.net_expectancy_r,
        "unseen R": walk.metrics["net_expectancy_r"] if walk else None,
        "luck": cell.featured.overfit_probability,
        "ledger": standing.overfit_probability,
    }


def _indented(sentence: str) -> str:
    if not sys.stdout.isatty():
        return f"  {sentence}"
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(sentence, width, initial_indent="  ", subsequent_indent="    ")


def _from_here(file: Path) -> Path:
    here = Path.cwd().resolve()
    return file.relative_to(here) if file.is_relative_to(here) else file
