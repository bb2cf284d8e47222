"""The files of a sealed folder, and the chain of hashes that binds them.

The seal hashes itself and the manifest, and the manifest hashes the data files, so a change to
any one file can be pinned on that file.
"""

from pathlib import Path

import msgspec

from aura.canonical import digest, encode_sorted_ascii
from aura.faults import Refusal, refusal
from aura.knowledge.packs.model import Manifest

FORMAT = 1
LEXICON = "lexicon.jsonl"
GLOSSES = "glosses.jsonl"
MANIFEST = "manifest.json"
SEAL = ".mastery_report.json"


class Seal(msgspec.Struct, frozen=True):
    """`.mastery_report.json`: the checks that the build passed, bound to the manifest."""

    pack: str
    manifest_sha256: str
    checks: tuple[str, ...]
    report_sha256: str = ""


def document_bytes(document: Manifest | Seal) -> bytes:
    """A manifest or seal as it is stored."""
    return msgspec.json.format(encode_sorted_ascii(document)) + b"\n"


def seal_bytes(pack: str, manifest_sha256: str, checks: tuple[str, ...]) -> bytes:
    """The seal of a manifest, with its own hash filled in."""
    own = digest(encode_sorted_ascii(Seal(pack, manifest_sha256, checks)))
    return document_bytes(Seal(pack, manifest_sha256, checks, own))


def read_sealed(folder: Path) -> tuple[Manifest, dict[str, bytes]]:
    """The manifest and the bytes of every file, or a refusal that names the file at fault."""
    files = {name: _read(folder / name) for name in (SEAL, MANIFEST, LEXICON, GLOSSES)}
    try:
        seal = msgspec.json.decode(files[SEAL], type=Seal)
    except ValueError:
        raise _broken(folder / SEAL, "it is not a seal") from None
    if files[SEAL] != seal_bytes(folder.name, seal.manifest_sha256, seal.checks):
        raise _broken(folder / SEAL, "it was changed, or belongs to another pack")
    if digest(files[MANIFEST]) != seal.manifest_sha256:
        raise _broken(folder / MANIFEST, "its SHA-256 is not the one in the seal")
    manifest = _decode_manifest(folder / MANIFEST, files[MANIFEST])
    for name in (LEXICON, GLOSSES):
        if digest(files[name]) != manifest.files.get(name):
            raise _broken(folder / name, "its SHA-256 is not the one in the manifest")
    return manifest, files


class _Versioned(msgspec.Struct):
    format: int


def _decode_manifest(path: Path, data: bytes) -> Manifest:
    try:
        found = msgspec.json.decode(data, type=_Versioned).format
        if found > FORMAT:
            problem = f"the pack has format {found}, and this Aura reads up to {FORMAT}"
            raise refusal("newer_format", problem, where=str(path), fix="Upgrade Aura.")
        return msgspec.json.decode(data, type=Manifest)
    except ValueError as error:
        raise _broken(path, f"it is not a manifest ({error})") from None


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise _broken(path, f"it cannot be read ({error.strerror})") from None


def _broken(path: Path, why: str) -> Refusal:
    return refusal(
        "broken_seal",
        f"the pack {path.parent.name} fails its seal at {path.name}: {why}",
        where=str(path),
        fix=f"Reinstall Aura or, in a checkout, run: aura packs build {path.parent.name}",
    )
