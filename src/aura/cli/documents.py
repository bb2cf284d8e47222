"""The commands that every family of documents has: validate, register, introspect and so on."""

import logging
from collections.abc import Callable, Collection, Iterator
from typing import Annotated, Any

import typer
from msgspec import UNSET

from aura.canonical import content_id
from aura.cli.output import JsonFlag, print_json, print_lines, print_table
from aura.documents.introspection import BlockInfo, SlotInfo
from aura.documents.layout import one_line, readable
from aura.faults import Refusal
from aura.project import Project, find_project, require_project
from aura.registry.families import Family
from aura.registry.store import ID_PREFIX, SHORT_ID

notices = logging.getLogger("aura")

_DOCUMENT = "A file, a registered name, an id or the start of one."
Document = Annotated[str, typer.Argument(metavar="FILE", help=_DOCUMENT)]


def _mode(flag: str, metavar: str | None, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text)


def add_commands(
    app: typer.Typer, family: Family[Any], command: str, example: str, skip: Collection[str] = ()
) -> None:
    """Give `app` the family's commands. `example` is a file name, for their help."""
    commands = _Commands(family)
    table: dict[str, tuple[Callable[..., None], str]] = {
        "validate": (commands.validate, example),
        "register": (commands.register, example),
        "introspect": (commands.introspect, "--vocabulary"),
        "list": (commands.list, "--json"),
        "show": (commands.show, example.partition(".")[0]),
        "diff": (commands.diff, f"{example.partition('.')[0]} {example}"),
    }
    for name, (function, arguments) in table.items():
        if name not in skip:
            app.command(name, epilog=f"Example: aura {command} {name} {arguments}")(function)


class _Commands:
    def __init__(self, family: Family[Any]) -> None:
        self.family = family

    def _source(self, project: Project | None, argument: str) -> object:
        """A file still unread, so that all its faults come at once, or a registered document."""
        path = self.family.store.file(project, argument)
        return path or self.family.resolve(project, argument)

    def validate(self, file: Document, json: JsonFlag = False) -> None:
        """Check a document, and report all of its faults."""
        project = find_project()
        verdict = self.family.validate(project, self._source(project, file))
        if json:
            print_json(verdict)
        else:
            for check in verdict.checks:
                print(check)
        for notice in verdict.notices:
            notices.warning("%s", notice)
        if verdict.faults:
            raise Refusal(*verdict.faults)

    def register(self, file: Document, json: JsonFlag = False) -> None:
        """Store a valid document in the project, under its content id."""
        project = require_project()
        stored = self.family.register(project, self._source(project, file))
        path = self.family.store.shown_path(stored)
        if json:
            print_json({"content_id": stored, "path": path})
        else:
            print(f"registered {self.family.noun} {ID_PREFIX}{stored} ({path})")

    def introspect(
        self,
        context: typer.Context,
        vocabulary: Annotated[bool, _mode("--vocabulary", None, "List the blocks.")] = False,
        block: Annotated[str | None, _mode("--block", "ID", "Describe a block's slots.")] = None,
        unwired: Annotated[
            str | None, _mode("--unwired", "FILE", "List the open slots of a draft.")
        ] = None,
        content: Annotated[
            str | None, _mode("--content-id", "FILE", "Print the id of its canonical bytes.")
        ] = None,
        identity: Annotated[
            str | None, _mode("--identity-id", "FILE", "Print the id that ignores its names.")
        ] = None,
        schema: Annotated[bool, _mode("--schema", None, "Print the JSON Schema.")] = False,
        json: JsonFlag = False,
    ) -> None:
        """Ask about the vocabulary, or about one document. Takes exactly one question."""
        modes = (vocabulary or None, block, unwired, content, identity, schema or None)
        if sum(mode is not None for mode in modes) != 1:
            context.fail(
                "give exactly one of --vocabulary, --block, --unwired, --content-id, "
                "--identity-id and --schema"
            )
        project, family = find_project(), self.family
        if vocabulary:
            _print_vocabulary(family.vocabulary(project), json)
        elif block is not None:
            _print_block(family.describe(project, block), json)
        elif unwired is not None:
            self._print_open_slots(project, unwired, json)
        elif content is not None:
            _print_id("content_id", content_id(family.resolve(project, content)), json)
        elif identity is not None:
            _print_id("identity_id", family.identity_id(family.resolve(project, identity)), json)
        else:
            print_document(family.schema(), json)

    def _print_open_slots(self, project: Project | None, argument: str, json: bool) -> None:
        slots = self.family.open_slots(project, self._source(project, argument))
        if json:
            print_json(slots)
            return
        for slot in slots:
            print(f"open slot: {slot.path} (required, {slot.expected})")
        if not slots:
            print("no open slots")

    def list(self, json: JsonFlag = False) -> None:
        """List the registered documents."""
        entries = self.family.listing(require_project())
        if json:
            print_json(entries)
        elif entries:
            rows = [(e.content_id[:SHORT_ID], e.name, e.summary) for e in entries]
            print_table(("id", "name", "holds"), rows)
        else:
            notices.info("no %s are registered", self.family.store.folder)

    def show(self, file: Document, json: JsonFlag = False) -> None:
        """Print a document for reading or editing; with --json, its canonical bytes."""
        project = find_project()
        document = self.family.resolve(project, file)
        print_document(document, json)
        for line in () if json else self.family.explain(project, document):
            notices.info("%s", line)

    def diff(
        self,
        before: Annotated[str, typer.Argument(help=_DOCUMENT)],
        after: Annotated[str, typer.Argument(help="Another.")],
        json: JsonFlag = False,
    ) -> None:
        """Show how two documents differ, apart from layout and spelled-out defaults."""
        from aura.documents.comparing import differences

        project = find_project()
        sides = [self.family.resolve_among_others(project, side) for side in (before, after)]
        changes = differences(*sides)
        if json:
            print_json(changes)
            return
        for change in changes:
            if change.before is UNSET:
                print(f"+ {change.path}: {one_line(change.after)}")
            elif change.after is UNSET:
                print(f"- {change.path}: {one_line(change.before)}")
            else:
                print(f"~ {change.path}: {one_line(change.before)} -> {one_line(change.after)}")
        if not changes:
            print("no differences")


def print_document(document: object, json: bool) -> None:
    """Write a document to stdout as UTF-8: canonical with `json`, otherwise laid out."""
    if json:
        print_json(document)
    else:
        print_lines([readable(document).encode()])


def _print_id(key: str, digits: str, json: bool) -> None:
    if json:
        print_json({key: digits})
    else:
        print(f"{ID_PREFIX}{digits}")


def _print_vocabulary(blocks: tuple[BlockInfo, ...], json: bool) -> None:
    if json:
        print_json(blocks)
        return
    width = max(len(block.id) for block in blocks)
    for block in blocks:
        print(f"{block.id:<{width}}  {block.summary}")


def _print_block(block: BlockInfo, json: bool) -> None:
    if json:
        print_json(block)
        return
    print(f"{block.id}: {block.summary}")
    for slot in block.slots:
        for line in _slot_lines(slot, slot.name, "required" if slot.required else "optional"):
            print(f"  {line}")


def _slot_lines(slot: SlotInfo, path: str, need: str) -> Iterator[str]:
    terms = [slot.kind, need]
    if slot.default is not UNSET and slot.kind != "object":
        terms.append(f"default {one_line(slot.default)}")
    unit = {"list": " items", "map": " items", "text": " characters"}.get(slot.kind, "")
    if slot.min is not None and slot.max is not None:
        terms.append(f"{slot.min:,} to {slot.max:,}{unit}")
    elif slot.min is not None or slot.max is not None:
        word, bound = ("least", slot.min) if slot.max is None else ("most", slot.max)
        terms.append(f"at {word} {bound:,}{unit}")
    if slot.values or slot.exactly_one:
        terms.append("one of: " + ", ".join(map(str, slot.values or slot.exactly_one)))
    yield f"{path} ({', '.join(filter(None, terms))})"
    if slot.description:
        yield f"    {slot.description}"
    if slot.items:
        yield from _slot_lines(slot.items, path + slot.items.name, "")
    for inner in slot.slots:
        need = "required" if inner.required else "optional"
        yield from _slot_lines(inner, f"{path}.{inner.name}", need)
