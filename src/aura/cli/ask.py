"""`aura ask`."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from aura.cli.output import JsonFlag, new_app, print_json, print_table
from aura.faults import Refusal, refusal
from aura.knowledge.teaching.chains import SHORT_ID
from aura.project import Project, find_project, require_project
from aura.storage import notices

app = new_app()

_LEAVING = ("exit", "quit")


@app.command(epilog='Example: aura ask "What causes overfitting?"')
def ask(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEXT]", help="The question. With none, a prompt asks for them."),
    ] = None,
    replay: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="Take a logged turn again. Exit 1 if it differs."),
    ] = None,
    history: Annotated[bool, typer.Option("--history", help="List the logged turns.")] = False,
    json: JsonFlag = False,
) -> None:
    """Answer from reviewed findings, the project's records or the solver, or say that none can."""
    if bool(words) + (replay is not None) + history > 1:
        raise typer.BadParameter("give one of TEXT, --replay and --history")
    if replay is not None:
        _replay(require_project(), replay, json)
    elif history:
        _history(require_project(), json)
    else:
        project = find_project()
        if project is None:
            notices.info("this is no project, so nothing is logged")
        if words:
            _turn(project, " ".join(words), json)
        else:
            _prompt(project, json)


def _turn(project: Project | None, text: str, json: bool) -> None:
    from aura.findings import asking

    asked = asking.ask(project, text)
    if json:
        print_json(asked)
        return
    print(asked.answer)
    for candidate in asked.candidates if project else ():
        if candidate["boundary_clean"]:
            print(f"Noted for review as candidate {str(candidate['candidate_id'])[:SHORT_ID]}.")
    sys.stdout.flush()


def _prompt(project: Project | None, json: bool) -> None:
    """A turn for each line. One that is refused ends nothing, but sets the exit code."""
    refused = 0
    for line in _typed_lines():
        if line.lower() in _LEAVING:
            break
        try:
            if line:
                _turn(project, line, json)
        except Refusal as error:
            refused += 1
            print(f"error: {error}", file=sys.stderr)
    if refused:
        raise typer.Exit(1)


def _typed_lines() -> Iterator[str]:
    on_terminal = sys.stdin.isatty()
    if on_terminal:
        print("Ask a question, or type quit.", file=sys.stderr)
    while True:
        if on_terminal:
            print("ask> ", end="", file=sys.stderr, flush=True)
        try:
            line = sys.stdin.readline()
        except UnicodeError:
            raise refusal("bad_text", f"the input is not {sys.stdin.encoding} text") from None
        if not line:
            return
        if "\0" in line:
            raise refusal("bad_text", "the input looks like UTF-16", fix="Save it as UTF-8.")
        yield from map(str.strip, line.lstrip("\ufeff").splitlines())


def _replay(project: Project, argument: str, json: bool) -> None:
    from aura.findings import asking

    again = asking.replay(project, argument)
    if json:
        print_json(again)
    else:
        print(f"{again.text}\n{again.replayed.answer}")
        if again.same:
            print(f"Replayed turn {again.trace_hash[:SHORT_ID]}: the trace is identical.")
    if not again.same:
        changed = " and ".join(again.differences) or "trace hash"
        raise refusal("not_reproduced", f"the turn did not replay: it differs in its {changed}")


def _history(project: Project, json: bool) -> None:
    from aura.knowledge.teaching.journal import TURNS

    turns = [logged.turn for logged in TURNS.read(project)]
    if json:
        print_json(turns)
    else:
        rows = [(t.trace_hash[:SHORT_ID], t.reply.grounding_source, t.text[:100]) for t in turns]
        print_table(("trace", "grounding", "text"), rows)
