"""The `aura` command: runs a command line, and turns faults into prose and an exit code.

Little is imported at the top, so that Ctrl-C is in hand before the slow imports begin.
"""

import io
import os
import sys
from contextlib import suppress

from aura.cli import interrupts


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit code."""
    import logging

    from aura.cli.commands import app
    from aura.faults import Refusal

    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("notice: %(message)s"))
    notices = logging.getLogger("aura")
    notices.addHandler(handler)
    notices.setLevel(logging.INFO)
    try:
        try:
            app(arguments, prog_name="aura")
        finally:
            with suppress(BrokenPipeError):
                sys.stdout.flush()
    except SystemExit as done:
        return int(done.code or 0)
    except Refusal as refused:
        return _fail(*refused.faults)
    except OSError as error:
        problem = error.strerror or error
        return _fail(f"{error.filename}: {problem}" if error.filename else problem)
    except UnicodeEncodeError:
        return _fail("an argument is not valid UTF-8 text; check the terminal's encoding")
    except MemoryError:
        return _fail("out of memory; use fewer points, fewer bars or a shorter window")
    finally:
        notices.removeHandler(handler)
    return 0


def main() -> None:
    """The console entry point."""
    code = interrupts.EXIT_CODE
    try:
        interrupts.watch()
        _open_streams()
        code = run(sys.argv[1:])
        _drop_unwritable_output()
    except KeyboardInterrupt:
        pass
    except BaseException as error:  # a panic in Polars is not an Exception
        if os.environ.get("AURA_DEBUG"):
            raise
        code = _fail(f"a fault in Aura itself: {error}\n  Set AURA_DEBUG=1 to see where.")
    if code == interrupts.EXIT_CODE or interrupts.pressed.is_set():
        interrupts.end_now()
    sys.exit(code)


def _fail(*problems: object) -> int:
    if not interrupts.pressed.is_set():  # a library may turn the interrupt into an error of its own
        with suppress(OSError):
            for problem in problems:
                print(f"error: {problem}", file=sys.stderr)
    return 1


def _open_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the parent process
            stream = io.TextIOWrapper(io.FileIO(os.devnull, "w"))
        elif isinstance(getattr(stream, "buffer", None), io.FileIO):
            # As under `python -u`, where the rest of a short write would be lost in silence.
            buffer = io.BufferedWriter(io.FileIO(stream.fileno(), "w", closefd=False))
            stream = io.TextIOWrapper(buffer, stream.encoding, line_buffering=True)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        setattr(sys, name, stream)


def _drop_unwritable_output() -> None:
    """What a closed pipe or a full disk left in a buffer, Python would complain of as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
