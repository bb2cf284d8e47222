"""Finds the sealed packs, and loads each one once, verified, when it is first needed."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from aura.canonical import digest
from aura.faults import Fault, Refusal, unknown
from aura.knowledge.packs.model import Lexicon, Pack
from aura.knowledge.packs.seal import GLOSSES, LEXICON, MANIFEST, read_sealed

SOURCES = Path(__file__).with_name("sources")
SEALED = Path(__file__).with_name("sealed")


def pack_names() -> tuple[str, ...]:
    """Every pack that ships. One with a source but no folder counts, so that its loss shows."""
    folders = {path.name for path in SEALED.glob("*_v[0-9]*") if path.is_dir()}
    return tuple(sorted(folders | {path.stem for path in SOURCES.glob("*.toml")}))


def read_pack(folder: Path) -> Pack:
    """The pack in a folder, verified against its seal."""
    manifest, files = read_sealed(folder)
    return Pack(manifest, digest(files[MANIFEST]), files[LEXICON], files[GLOSSES])


def pack_folder(name: str) -> Path:
    """The sealed folder of a shipped pack."""
    if name not in (names := pack_names()):
        raise Refusal(unknown("pack", name, names))
    return SEALED / name


@cache
def load_pack(name: str) -> Pack:
    """A shipped pack, such as `en_units_v1`."""
    return read_pack(pack_folder(name))


@cache
def mount(*names: str) -> Lexicon:
    """One lexicon over several packs. Senses come in the order of the names."""
    return Lexicon(entry for name in names for entry in load_pack(name).entries)


def check_packs(*names: str) -> Iterator[Fault]:
    """Verify the named packs, or all, afresh from the disk."""
    for name in names or pack_names():
        try:
            read_pack(pack_folder(name))
        except Refusal as refused:
            yield from refused.faults
