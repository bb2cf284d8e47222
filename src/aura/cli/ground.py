"""`aura ground`: show the quantities in a text."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from aura.canonical import encode
from aura.cli.output import JsonFlag, new_app, print_json, print_lines, print_table
from aura.faults import Fault, Refusal
from aura.knowledge.kernel.batch import read_batch
from aura.knowledge.kernel.grounding import Fact, facts_json, ground
from aura.knowledge.kernel.hazards import hazard_gloss
from aura.knowledge.kernel.vocabulary import lexicon

app = new_app()


class _Line(msgspec.Struct):
    text: str


@app.command(
    epilog='Example: aura ground "half a percent of $20,000"',
    # So that a text may start with a minus sign.
    context_settings={"ignore_unknown_options": True},
)
def ground_text(
    text: Annotated[str | None, typer.Argument(help="English text, in quotes.")] = None,
    batch: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help='JSON Lines with "text". Prints one result a line.'),
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Find the numbers, sums of money, durations and measures in a text."""
    if text is not None and text.startswith("--"):
        raise typer.BadParameter(f"no such option: {text}")
    if batch is not None and text is None:
        faults: list[Fault] = []
        print_lines(_batch_results(batch, faults))
        if faults:
            raise Refusal(*faults)
    elif text is None or batch is not None:
        raise typer.BadParameter("give either TEXT or --batch FILE")
    elif json:
        print_json(facts_json(ground(text)))
    else:
        _print_facts(ground(text))


def _batch_results(path: Path, faults: list[Fault]) -> Iterator[bytes]:
    """One line for each text. A refused text keeps its line, so that the rest stay in step."""
    lexicon()  # a broken seal stops the batch, and is no fault of one line
    for where, line in read_batch(path, _Line):
        try:
            yield encode(facts_json(ground(line.text)))
        except Refusal as refused:
            faults.append(msgspec.structs.replace(refused.faults[0], where=where))
            yield encode({"facts": [], "refused": refused.faults[0]})


def _print_facts(facts: list[Fact]) -> None:
    if not facts:
        print("No quantities found.")
        return
    print_table(
        ["span", "surface", "kind", "value", "unit", "provenance", "hazards"],
        [
            (
                f"{fact.span[0]}-{fact.span[1]}",
                fact.surface,
                fact.kind,
                str(fact.value),
                f"{fact.unit} per {fact.per}" if fact.per else fact.unit,
                fact.provenance,
                ", ".join(fact.hazards) or None,
            )
            for fact in facts
        ],
    )
    for at, hazard in enumerate(dict.fromkeys(h for fact in facts for h in fact.hazards)):
        print("" if at else "\n", f"{hazard}: {hazard_gloss(hazard)}", sep="")
