"""The tools, served over stdio with the official SDK."""

import inspect
import logging
import threading
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any

import anyio
import msgspec
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from aura.api.arguments import Progress
from aura.api.workspace import Workspace
from aura.canonical import encode
from aura.documents.decoding import decode
from aura.faults import Fault, Refusal, unknown
from aura.mcp.tools import INSTRUCTIONS, TOOLS, Answer, Tool
from aura.version import VERSION

log = logging.getLogger("aura")

_PROGRESS_SECONDS = 0.25
_notices: ContextVar[list[str] | None] = ContextVar("notices", default=None)


class _Collector(logging.Handler):
    """Hands each notice to the call that caused it."""

    def emit(self, record: logging.LogRecord) -> None:
        if (notices := _notices.get()) is not None:
            notices.append(record.getMessage())


class _Abandoned(Exception):
    """Ends work whose client has cancelled it, or gone."""


class _Watch:
    """Passes progress from the working threads to the event loop, and a cancellation back."""

    def __init__(self) -> None:
        self.percent = 0
        self.abandoned = threading.Event()

    def hear(self, done: int, total: int) -> None:
        if self.abandoned.is_set():
            raise _Abandoned
        # The stages that follow the sweep are the last percent.
        self.percent = max(self.percent, 99 * done // max(total, 1))

    async def relay(self, send: Callable[[float, float], Awaitable[None]]) -> None:
        told = -1
        while True:
            if self.percent > told:
                told = self.percent
                await send(told, 100)
            await anyio.sleep(_PROGRESS_SECONDS)


def serve(workspace: Workspace) -> None:
    """Answer one client on stdin and stdout, until it leaves."""

    async def main() -> None:
        server = make_server(workspace)
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    collector = _Collector()
    log.addHandler(collector)
    try:
        anyio.run(main)
    finally:
        log.removeHandler(collector)


def make_server(workspace: Workspace) -> Server[Any]:
    # Campaigns take turns, since each uses every core. Other calls go on beside them.
    lanes = {True: anyio.CapacityLimiter(1), False: anyio.CapacityLimiter(1)}

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_listed(*entry) for entry in TOOLS.items()])

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        long, watch = params.name in TOOLS and TOOLS[params.name].long, _Watch()

        def work() -> types.CallToolResult:
            return _call(workspace, params.name, params.arguments or {}, watch.hear)

        async with anyio.create_task_group() as group:
            if long:
                group.start_soon(watch.relay, context.session.report_progress)
            try:
                result = await anyio.to_thread.run_sync(
                    work, abandon_on_cancel=True, limiter=lanes[long]
                )
            finally:
                watch.abandoned.set()
                group.cancel_scope.cancel()
        if long and not result.is_error:
            await context.session.report_progress(100, 100)
        return result

    return Server(
        "aura",
        version=VERSION,
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _listed(name: str, tool: type[Tool]) -> types.Tool:
    schema = msgspec.json.schema(tool)["$defs"][tool.__name__]
    return types.Tool(
        name=name,
        description=inspect.getdoc(tool),
        input_schema={key: schema[key] for key in schema.keys() - {"title", "description"}},
        annotations=types.ToolAnnotations(
            read_only_hint=not tool.writes, destructive_hint=False, open_world_hint=False
        ),
    )


def _call(
    workspace: Workspace, name: str, arguments: dict[str, Any], progress: Progress
) -> types.CallToolResult:
    notices: list[str] = []
    _notices.set(notices)
    faults: tuple[Fault, ...] = ()
    answer: Answer = {}
    try:
        if name not in TOOLS:
            raise Refusal(unknown("tool", name, TOOLS))
        answer = decode(arguments, TOOLS[name]).answer(workspace, progress)
    except Refusal as refused:
        faults = refused.faults
    except _Abandoned:
        raise
    except OSError as error:
        faults = (Fault("io_error", error.strerror or str(error), str(error.filename or "")),)
    except MemoryError:
        faults = (Fault("out_of_memory", "out of memory; use fewer points or a shorter window"),)
    except Exception as error:
        faults = (Fault("internal_error", f"a fault in Aura itself: {error}"),)
    if faults:
        answer = {"faults": faults}
    if notices:
        answer["notices"] = [*answer.get("notices", ()), *notices]
    text = encode(answer)
    return types.CallToolResult(
        content=[types.TextContent(type="text", text=text.decode())],
        structured_content=msgspec.json.decode(text),
        is_error=bool(faults),
    )
