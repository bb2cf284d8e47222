"""Processes that decode Parquet files and workbooks.

Over a damaged file, the native libraries print a panic on stderr, or abort the process for want of
absurd amounts of memory. Neither can be caught, so they run in a process that can be lost.
"""

import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from aura.faults import Refusal, refusal

T = TypeVar("T")

_PIPE_BYTES = 1 << 20
_Process = subprocess.Popen[bytes]


class Decoders:
    """Starts a process when one is needed, and uses it again. `close` ends them all."""

    def __init__(self) -> None:
        self._started: list[_Process] = []
        self._idle: list[_Process] = []

    def run(self, name: str, function: Callable[..., Iterable[T]], *arguments: Any) -> Iterator[T]:
        """What a function yields, in another process. If it fails, the file `name` is refused."""
        process = self._idle.pop() if self._idle else self._start()
        assert process.stdin and process.stdout
        try:
            pickle.dump((name, function, arguments), process.stdin)
            process.stdin.flush()
            while isinstance(reply := pickle.load(process.stdout), list):
                yield reply[0]
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            raise unreadable(name, "it is damaged, or too large for the memory") from None
        else:
            self._idle.append(process)
            if reply is not None:
                raise reply
        finally:
            if process not in self._idle:
                _end(process)

    def close(self) -> None:
        for process in self._started:
            _end(process)

    def _start(self) -> _Process:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pipesize=_PIPE_BYTES,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._started.append(process)
        return process


def unreadable(name: str, error: object) -> Refusal:
    """The refusal for a file that a library cannot decode."""
    reason = (str(error).splitlines() or ["it is cut short"])[0][:200]
    return refusal(
        "damaged_file",
        f"the file cannot be read ({reason})",
        where=name,
        fix="Download or save it again.",
    )


def _end(process: _Process) -> None:
    process.kill()
    with suppress(BrokenPipeError), process:  # closes its pipes, and waits for it
        pass


def _serve() -> None:
    """Reply to each request with its items, each in a list, and then None or a refusal."""
    replies = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w"))  # whatever `python -u` says

    def reply(message: object) -> None:
        replies.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        replies.flush()

    while True:  # until EOFError, when the parent has gone
        name, function, arguments = pickle.load(sys.stdin.buffer)
        try:
            for item in function(*arguments):
                reply([item])
        except Refusal as refused:
            reply(refused)
        except Exception as error:
            reply(unreadable(name, error))
        else:
            reply(None)


if __name__ == "__main__":
    _serve()
