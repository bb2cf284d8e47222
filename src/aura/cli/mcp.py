"""`aura mcp`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from aura.cli.output import new_app
from aura.faults import refusal

app = new_app()


@app.command(epilog="Example: aura mcp --project my-research")
def mcp(
    project: Annotated[
        Path, typer.Option(metavar="DIR", help="The project; by default, the one you are in.")
    ] = Path(),
) -> None:
    """Serve one project to a language model, by the Model Context Protocol on stdin and stdout."""
    if find_spec("mcp") is None:
        fix = 'Install it with: pip install "aura-quant[mcp]"'
        raise refusal("missing_extra", "the MCP server needs the extra 'mcp'", fix=fix)
    from aura.api.workspace import Workspace
    from aura.mcp.server import serve

    serve(Workspace(project))
