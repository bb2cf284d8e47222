"""`aura graph`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from aura.api.graphs import GRAPH
from aura.blueprints.drawing import ASCII, draw, value_text
from aura.blueprints.model import GraphModel, graph_model
from aura.blueprints.source import source_of
from aura.cli.documents import add_commands, print_document
from aura.cli.output import JsonFlag, new_app, print_json, print_table
from aura.project import find_project
from aura.registry.store import ID_PREFIX

app = new_app("Check, store and draw strategies.", "aura graph show sma_cross")
add_commands(app, GRAPH, "graph", "my_cross.blueprint.json", skip=("show",))


@app.command(epilog="Example: aura graph show sma_cross")
def show(
    strategy: Annotated[str, typer.Argument(help="A file, a name, an id or the start of one.")],
    document: Annotated[
        bool, typer.Option("--document", help="Print its blueprint instead, ready to edit.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Draw a strategy's graph and list its parameters; with --json, give the graph's model."""
    project = find_project()
    if document:
        loaded = GRAPH.strategy(project, GRAPH.resolve(project, strategy))
        print_document(loaded.blueprint if json else source_of(loaded), json)
        return
    model = graph_model(GRAPH.resolve(project, strategy))
    if json:
        print_json(model)
    else:
        _print_model(model)


@app.command(epilog="Example: aura graph build steps.json > my_cross.blueprint.json")
def build(
    file: Annotated[Path, typer.Argument(help="A JSON list of operations.")],
    name: Annotated[
        str | None,
        typer.Option(help="Its name, if no operation describes it. By default, the file's."),
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Make a blueprint from operations, and print it; with --json, its canonical bytes."""
    built = GRAPH.build(find_project(), file, name or file.name.partition(".")[0] or "strategy")
    print_document(built.blueprint if json else source_of(built), json)


def _print_model(model: GraphModel) -> None:
    print(f"{model.name}: {_inert(model.description)}".removesuffix(": "))
    print(f"id        {ID_PREFIX}{model.content_id}")
    print(f"identity  {ID_PREFIX}{model.identity_id}")
    print(f"zone      {model.zone}")
    for feed in model.feeds:
        print(f"feed      {feed.name}: {feed.label}")
    drawing = draw(model)
    unicode = sys.stdout.encoding.lower().startswith("utf")
    print(f"\n{drawing if unicode else drawing.translate(ASCII)}\n")
    rows = [
        (
            p.name,
            value_text(p.default),
            p.describe(),
            _inert(p.description) or ", ".join(p.paths) * p.public,
        )
        for p in model.parameters
    ]
    print_table(("parameter", "default", "takes", "meaning"), rows)


def _inert(text: str) -> str:
    """Text on one line, with nothing that a terminal would obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
