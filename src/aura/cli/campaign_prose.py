"""How a campaign's result is printed."""

import shutil
import sys
import textwrap
from pathlib import Path

from msgspec.structs import asdict

from aura.api.campaigns import Verdicts
from aura.campaign.wording import window_text
from aura.cli.output import print_json, print_table
from aura.project import Project
from aura.registry.store import ID_PREFIX

_FILES_LISTED = 8
_HEADINGS = {
    "strategy": "strategy",
    "instrument": "instrument",
    "window": "window",
    "verdict": "verdict",
    "n_trades": "trades",
    "net_expectancy_r": "net R",
    "out_of_sample_r": "unseen R",
    "overfit_probability": "luck",
    "ledger_probability": "ledger",
}


def print_verdicts_json(project: Project, verdicts: Verdicts) -> None:
    paths = [file.relative_to(project.root).as_posix() for file in verdicts.files]
    beside = {"ledger": verdicts.standings, "findings": verdicts.findings, "files": paths}
    print_json(asdict(verdicts.result) | beside)


def print_verdicts(verdicts: Verdicts) -> None:
    told, files = verdicts.in_words(), verdicts.files
    if len(told) < len(verdicts):
        print(f"The {len(told)} most promising of {len(verdicts):,} cells, then all of them.\n")
    for headline, sentences in told:
        print(headline, *map(_indented, sentences), sep="\n", end="\n\n")
    _print_cells(verdicts)
    print("\nNet R and unseen (out-of-sample) R are per trade. Luck and ledger are probabilities.")
    print(f"\nresult {ID_PREFIX}{verdicts.id}")
    for file in files[:_FILES_LISTED]:
        print(f"  {_from_here(file)}")
    if len(files) > _FILES_LISTED:
        print(f"  and {len(files) - _FILES_LISTED:,} more files in that folder")


def _print_cells(verdicts: Verdicts) -> None:
    windows = [window_text(cell.window) for cell in verdicts.cells]
    names = [name for name in _HEADINGS if name != "window" or len(set(windows)) > 1]
    rows = (row | {"window": window} for row, window in zip(verdicts, windows, strict=True))
    print_table([_HEADINGS[name] for name in names], [[row[n] for n in names] for row in rows])


def _indented(sentence: str) -> str:
    if not sys.stdout.isatty():
        return f"  {sentence}"
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(sentence, width, initial_indent="  ", subsequent_indent="    ")


def _from_here(file: Path) -> Path:
    here = Path.cwd().resolve()
    return file.relative_to(here) if file.is_relative_to(here) else file
