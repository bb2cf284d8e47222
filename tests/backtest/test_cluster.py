"""Against a real scheduler and worker processes, all on 127.0.0.1."""

import datetime
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import dask
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from aura.backtest import chunks, cluster
from aura.backtest.execution import Execution
from aura.backtest.grid import Grid
from aura.backtest.sweep import Blocks, sweep
from aura.faults import Refusal
from tests.backtest.making import synthetic_study

HOST = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


@contextmanager
def dask_cluster(folder, workers, protocol="tcp", settings=None):
    """Yields the address and the workers. They run in a folder of their own, with no project."""
    started = []

    def start(module, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.{module}", *HOST, *arguments]
        env = os.environ | (settings or {})
        started.append(subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL))

    try:
        note = folder / "scheduler.json"
        start("dask_scheduler", "--port", "0", "--protocol", protocol, "--scheduler-file", note)
        deadline = time.monotonic() + 120
        while not (note.exists() and note.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        address = json.loads(note.read_text())["address"]
        for _ in range(workers):
            start("dask_worker", address, "--nthreads", "1", "--no-nanny")
        with cluster._connect(address) as client:
            client.wait_for_workers(workers, timeout=120)
        yield address, started[1:]
    finally:
        for process in started:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("cluster"), 1) as (address, _):
        yield address


def swept(execution):
    study = synthetic_study(n=5000)
    grid = Grid.of(study.strategy.space, {"fast": range(2, 22), "slow": range(30, 50)})
    result = sweep(study, grid, blocks=Blocks(*study.span), execution=execution)
    return list(result.reports()), result.block_sums.tobytes()


def test_the_bytes_are_the_local_ones_though_a_worker_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "_MOST_POINTS", 16)
    with dask_cluster(tmp_path, 2) as (address, workers):
        remote = swept(Execution(scheduler=address, progress=lambda *_: workers[0].kill()))
        assert workers[0].wait(10) == -9
    assert remote == swept(Execution())


def test_a_projects_nodes_and_bars_travel_with_the_job(address, aura, tmp_path, monkeypatch):
    aura("new", tmp_path)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nodes" / "tools.py").write_text("def gap(a, b):\n    return a - b\n")
    (tmp_path / "nodes" / "body.py").write_text(
        "import tools\nfrom aura.nodes.api import History, Length, node\n\n"
        "@node(lookback='n')\ndef body(x: History, *, n: Length = 3) -> float:\n"
        "    return tools.gap(x[0], x[n])\n"
    )
    blueprint = {
        "format_version": 1,
        "kind": "blueprint",
        "name": "own",
        "nodes": {"body": {"type": "Body"}, "exposure": {"type": "Exposure"}},
        "wires": {"body.x": "bars.close", "exposure.signal": "body"},
        "outputs": {"exposure": "exposure"},
    }
    (tmp_path / "own.json").write_text(json.dumps(blueprint))
    command = "sweep", "own.json", "--instrument", "SYNTH_EDGE", "--axis", "own.body.n=1:20:1"
    remote = aura(*command, "--scheduler", address)
    assert (remote.code, remote.out.count("\n")) == (0, 20), remote.err
    assert remote.out == aura(*command).out


def test_other_versions_are_refused(address, monkeypatch):
    ours = cluster._versions() | {"numba": "0.1"}
    monkeypatch.setattr(
        cluster, "_mismatch", lambda _, *rest, real=cluster._mismatch: real(ours, *rest)
    )
    with pytest.raises(Refusal, match=r"numba .* there and 0\.1 here"):
        swept(Execution(scheduler=address))


def test_tls(tmp_path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "127.0.0.1")])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    both = tmp_path / "tls.pem"
    both.write_bytes(
        builder.sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )
    slots = ["ca_file", *(f"{role}.cert" for role in ("scheduler", "worker", "client"))]
    config = {f"distributed.comm.tls.{slot}": str(both) for slot in slots}
    settings = {f"DASK_{k.upper().replace('.', '__')}": value for k, value in config.items()}
    with dask.config.set(config), dask_cluster(tmp_path, 1, "tls", settings) as (address, _):
        assert address.startswith("tls://127.0.0.1:")
        assert swept(Execution(scheduler=address)) == swept(Execution())


def test_only_loopback_goes_without_tls():
    # A check of the text alone: nothing here opens a socket.
    assert cluster.check_address("127.0.0.1:8786") == "tcp://127.0.0.1:8786"
    assert cluster.check_address("tls://scheduler.invalid:8786") == "tls://scheduler.invalid:8786"
    with pytest.raises(Refusal, match="in the clear"):
        cluster.check_address("tcp://scheduler.invalid:8786")
    with pytest.raises(Refusal, match="not of the form"):
        cluster.check_address("127.0.0.1")
