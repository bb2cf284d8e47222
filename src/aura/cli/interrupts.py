"""Ctrl-C ends the process promptly and in silence, whatever it is doing.

Python raises KeyboardInterrupt only between bytecodes of the main thread, and libraries may swallow
it or wait for their threads. So a watcher ends the process if it has not unwound in good time. That
is safe, since every write survives a kill.
"""

import os
import signal
import sys
import threading
import time
from typing import NoReturn

EXIT_CODE = 130

_GRACE_SECONDS = 0.3
_SHOW_CURSOR = b"\x1b[?25h"

pressed = threading.Event()


def watch() -> None:
    """Take charge of Ctrl-C, unless the parent process has had it ignored."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        return
    signal.signal(signal.SIGINT, _unwind)
    if os.name == "posix":  # Windows takes only a socket here
        heard, told = os.pipe()
        os.set_blocking(told, False)
        signal.set_wakeup_fd(told, warn_on_full_buffer=False)
        threading.Thread(target=_end_after_grace, args=(heard,), daemon=True).start()


def end_now() -> NoReturn:
    """Exit without waiting for any thread."""
    try:
        if storage := sys.modules.get("aura.storage"):
            storage.discard_open_drafts()
        if os.isatty(2):
            os.write(2, _SHOW_CURSOR)  # a progress bar hides it
    finally:
        os._exit(EXIT_CODE)


def _unwind(number: int, frame: object) -> None:
    if not pressed.is_set():
        pressed.set()
        sys.unraisablehook = lambda report: None
        threading.excepthook = lambda report: None
        raise KeyboardInterrupt


def _end_after_grace(heard: int) -> None:
    while os.read(heard, 1)[0] != signal.SIGINT:
        pass
    time.sleep(_GRACE_SECONDS)
    end_now()
