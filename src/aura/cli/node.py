"""`aura node`: list, show and check the nodes."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from aura.cli.output import JsonFlag, new_app, print_json, print_table, progress_bar
from aura.documents.axes import parse_settings
from aura.faults import Fault, Refusal
from aura.nodes.reference import describe, fact_rows
from aura.nodes.vocabulary import vocabulary
from aura.project import find_project

app = new_app("List, show and check the nodes, your own included.", "aura node show Sma")


@app.command("list", epilog="Example: aura node list")
def list_nodes(json: JsonFlag = False) -> None:
    """List the standard nodes, the installed ones and the project's own."""
    known = vocabulary(find_project())
    facts = [describe(node, known.origin(name)) for name, node in known.items()]
    if json:
        print_json({"nodes": facts, "faults": known.faults()})
    else:
        print_table(
            ["node", "from", "what it gives"], [(f.name, f.origin, f.summary) for f in facts]
        )
    if known.faults():
        raise Refusal(*known.faults())


@app.command(epilog="Example: aura node show Rsi")
def show(name: Annotated[str, typer.Argument(help="A node.")], json: JsonFlag = False) -> None:
    """Show a node's ports, parameters, firing policy and warm-up."""
    known = vocabulary(find_project())
    node = known.find(name)
    facts = describe(node, known.origin(node.name))
    if json:
        print_json(facts)
        return
    print(f"{facts.name} ({facts.origin})\n\n{facts.doc}".strip(), end="\n\n")
    for label, text in fact_rows(facts):
        print(f"{label:<11}{text}")


@app.command(epilog="Example: aura node check Sma --set length=200")
def check(
    names: Annotated[
        list[str] | None, typer.Argument(help="Nodes; all but the standard ones if none is named.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Check every node.")] = False,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Fix a parameter.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Test that a node gives the same bits compiled and chunked, and cannot see later bars."""
    from aura.nodes.check import check_node_types

    known = vocabulary(find_project())
    nodes = [known.find(name) for name in names] if names and not every else known.listed(every)
    with progress_bar("Checking") as progress, redirect_stdout(sys.stderr):
        results = check_node_types(nodes, parse_settings(settings or []), progress)
    if json:
        print_json({"ok": all(result.ok for result in results), "nodes": results})
    else:
        print_table(
            ["node", *(check.name for check in results[0].checks)],
            [[result.node, *(check.status for check in result.checks)] for result in results],
        )
    if faults := [
        Fault("check_failed", check.problem, f"{result.node}, {check.name}")
        for result in results
        for check in result.checks
        if check.problem
    ]:
        raise Refusal(*faults)
