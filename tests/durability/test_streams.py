"""Ctrl-C, closed pipes, and the things that a user may give as an output path."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scripts.trials import AURA, output

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals, pipes and links")

STUBBORN = {
    "swallows it": "while True:\n    try: ready()\n    except KeyboardInterrupt: pass",
    "disguises it": "try: ready()\nexcept KeyboardInterrupt: raise ImportError('half loaded')",
    "is in a long C call": "hashlib.pbkdf2_hmac('sha256', b'', b'', tell() or 2**31 - 1)",
}
PRELUDE = """import hashlib, os, pathlib, time
from aura.storage import replacing
draft = replacing(pathlib.Path("runs/unfinished")); draft.__enter__()
def tell(): os.write(1, b"ready\\n")
def ready(): tell(); time.sleep(600)
"""
OUTPUTS = {
    "t.csv": "run climber --instrument SYNTH --json --trades",
    "b.csv": "data export SYNTH --out",
    "r.html": "report first --out",
    "c.json": "campaign new --strategy climber --process brief --instrument SYNTH --out",
}


@pytest.mark.parametrize("code", STUBBORN.values(), ids=list(STUBBORN))
def test_ctrl_c_ends_a_command_that_will_not_unwind(sample, code):
    Path("nodes/stubborn.py").write_text(PRELUDE + code)
    with subprocess.Popen(
        [*AURA, "node", "show", "Climb"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            assert command.stdout.readline() == b"ready\n"
            command.send_signal(signal.SIGINT)
            assert command.communicate(timeout=30)[1] == b""
        finally:
            command.kill()
    assert command.returncode == 130
    assert not list(sample.rglob("*.tmp"))


def test_ctrl_c_is_in_hand_before_any_library_is_imported():
    code = "import sys, aura.cli.main; print(*{'typer', 'msgspec'} & set(sys.modules), end='')"
    assert subprocess.check_output([sys.executable, "-c", code]) == b""


def into_closed_pipe(line, both=False):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        stderr = pipe if both else subprocess.PIPE
        environment = os.environ | {"PYTHONUNBUFFERED": ""}
        return subprocess.run([*AURA, *line.split()], stdout=pipe, stderr=stderr, env=environment)


@pytest.mark.parametrize("line", ["--version", "runs list", "review list"])
def test_a_closed_pipe_is_silent(sample, line):
    done = into_closed_pipe(line)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_closed_pipe_loses_no_record(sample):
    before = len(output(sample, "runs", "list").splitlines())
    done = into_closed_pipe("sweep climber --instrument SYNTH --axis length=31:35:1", both=True)
    assert done.returncode == 0
    assert len(output(sample, "runs", "list").splitlines()) == before + 5


def test_a_closed_pipe_hides_no_failure(sample):
    Path("runs/runs.jsonl").write_text("damage\n")
    assert into_closed_pipe("doctor", both=True).returncode == 1
    assert into_closed_pipe("runs show 0", both=True).returncode == 1


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_path_may_be_a_link_or_a_pipe_but_not_a_folder(aura, sample, name):
    line = OUTPUTS[name].split()
    assert aura(*line, name).code == 0
    expected = Path(name).read_bytes()
    link, pipe, folder, standard = (Path(f"{kind}-{name}") for kind in range(4))

    Path(name).write_bytes(b"")
    Path(name).chmod(0o600)
    link.symlink_to(name)
    assert aura(*line, link).code == 0
    assert link.is_symlink() and Path(name).read_bytes() == expected
    assert Path(name).stat().st_mode & 0o777 == 0o600

    standard.symlink_to("/dev/stdout")
    assert expected.decode() in aura(*line, standard).out and standard.is_symlink()

    os.mkfifo(pipe)
    with ThreadPoolExecutor(1) as pool:
        read = pool.submit(pipe.read_bytes)
        with pipe.open("wb"):  # so that the reader ends, whatever the command does
            assert aura(*line, pipe).code == 0
    assert read.result() == expected

    folder.mkdir()
    done = aura(*line, folder)
    assert done.code == 1 and str(folder) in done.err
    assert not list(sample.rglob("*.tmp"))
