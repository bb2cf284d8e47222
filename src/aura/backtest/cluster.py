"""Chunks on a Dask cluster. Workers need Aura, but no shared disk and no copy of the project."""

import ipaddress
import math
import pickle
import sys
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import aura
from aura.backtest.chunks import Chunk, Figures, Job
from aura.canonical import digest
from aura.engine.reach import modules_of
from aura.faults import Refusal, refusal
from aura.version import VERSION

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
# A job that only dead workers held is sent again, this many times.
_SENDINGS = 5


def on_cluster(
    job: Job, chunks: Sequence[Chunk], address: str, advance: Callable[[int], None]
) -> Generator[tuple[Chunk, Figures], None, None]:
    """Each chunk's figures, as the workers finish them."""
    if not chunks:
        return
    with _connect(address) as client:
        import distributed

        _check_versions(client)
        packed, missing = _pack(job), set(chunks)
        for _ in range(_SENDINGS):
            _wait_for_a_worker(client)
            [sent] = client.scatter([packed], broadcast=True, hash=False, direct=False)
            opened = client.submit(_unpack, sent, _versions(), pure=False)
            futures = {client.submit(_run, opened, c, pure=False): c for c in sorted(missing)}
            for future in distributed.as_completed(futures, loop=client.loop):
                if future.cancelled() or isinstance(future.exception(), distributed.KilledWorker):
                    continue
                chunk = futures[future]
                yield chunk, future.result()
                missing.remove(chunk)
                advance(math.prod(map(len, chunk)) * len(job.timeline))
            if not missing:
                return
    raise refusal("cluster_failed", "the workers keep dying", where=address, fix="See their logs.")


def check_address(address: str) -> str:
    """The address in full. Only the loopback interface may go without TLS."""
    full = address if "://" in address else f"tcp://{address}"
    try:
        parts = urlsplit(full)
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port or parts.scheme not in ("tcp", "tls"):
        problem = f"'{address}' is not of the form tls://HOST:PORT or tcp://127.0.0.1:PORT"
        raise refusal("bad_address", problem, where="--scheduler")
    if parts.scheme != "tls" and not _is_loopback(host):
        raise refusal(
            "tls_required",
            "bars and code would cross the network in the clear",
            where=f"--scheduler {address}",
            fix=f"Use tls://{parts.netloc}, with Dask's distributed.comm.tls settings.",
        )
    return full


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _connect(address: str) -> Any:
    address = check_address(address)
    try:
        from distributed import Client, Security
    except ImportError:
        fix = 'Install it with: pip install ".[cluster]"'
        raise refusal("missing_extra", "--scheduler needs Dask", fix=fix) from None
    security = Security(require_encryption=address.startswith("tls"))
    if address.startswith("tls") and not (security.tls_ca_file and security.tls_client_cert):
        fix = "Set ca-file, client.cert and client.key under distributed.comm.tls in Dask."
        raise refusal("tls_required", "Dask has no TLS certificates", where=address, fix=fix)
    try:
        return Client(address, security=security, timeout=_CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        problem = f"cannot reach the scheduler ({error.__cause__ or error})"
        raise refusal("no_scheduler", problem, where=address) from None


def _wait_for_a_worker(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise refusal("no_workers", "the scheduler has no workers") from None


@cache
def _versions() -> dict[str, str]:
    from importlib.metadata import version

    root = Path(aura.__file__).parent
    files = [file for part in ("engine", "backtest") for file in sorted((root / part).glob("*.py"))]
    code = digest(*(file.read_text("utf-8").encode() for file in files))
    return {
        "Python": "{}.{}".format(*sys.version_info),
        "Aura": f"{VERSION} ({code[:8]})",
        "numba": version("numba"),
    }


def _check_versions(client: Any) -> None:
    _wait_for_a_worker(client)
    for worker, theirs in client.run(_versions, on_error="return").items():
        if isinstance(theirs, OSError):  # it has just died, and will take no work
            continue
        if isinstance(theirs, Exception):
            raise refusal("version_mismatch", f"cannot run Aura ({theirs})", where=worker)
        if mismatch := _mismatch(_versions(), theirs, worker):
            raise mismatch


def _mismatch(ours: dict[str, str], theirs: dict[str, str], worker: str) -> Refusal | None:
    odd = [f"{n} {theirs.get(n)} there and {v} here" for n, v in ours.items() if theirs.get(n) != v]
    fix = "Install the same versions on every worker."
    return refusal("version_mismatch", "; ".join(odd), where=worker, fix=fix) if odd else None


def _pack(job: Job) -> bytes:
    """The job with its bars, and with the code of all nodes that are not Aura's own."""
    import cloudpickle

    modules = [
        m for m in modules_of(job.graph.node_types) if m.__name__.partition(".")[0] != "aura"
    ]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(replace(job)))  # a copy, without what it has cached
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def _unpack(packed: bytes, versions: dict[str, str]) -> Job:
    if mismatch := _mismatch(versions, _versions(), "a worker that joined late"):
        raise mismatch
    job: Job = pickle.loads(packed)
    return job


def _run(job: Job, chunk: Chunk) -> Figures:
    return job.run(chunk, True, lambda evaluations: None)
