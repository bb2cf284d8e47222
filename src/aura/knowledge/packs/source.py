"""The readable source of a pack: one TOML file, described in docs/knowledge.md."""

import tomllib
from pathlib import Path

import msgspec

from aura.faults import refusal
from aura.knowledge.packs.model import Form, Provenance


class Traits(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """What a class gives each of its words, or a single entry states for itself."""

    gloss: str
    pos: str = ""
    tags: tuple[str, ...] = ()
    relation: str = ""
    roles: dict[str, str] = {}
    hazards: tuple[str, ...] = ()
    attrs: dict[str, str] = {}
    category: str = ""
    provenance: Provenance | None = None


class WordClass(Traits, kw_only=True):
    """`[classes.NAME]`: items apart by white space, each `lemma|synonym;symbol|symbol=value`.

    With `base`, a value `@name` is that unit of Pint's, measured in the base.
    """

    words: str
    prefix: str = ""
    base: str = ""


class SingleEntry(Traits, kw_only=True):
    """`[entries."KIND:NAME"]`: an entry with a gloss of its own. The first surface is its lemma."""

    surfaces: tuple[str, ...] = ()
    value: str = ""


class Source(msgspec.Struct, forbid_unknown_fields=True):
    """A whole source file."""

    description: str
    authorship: str
    category: str
    provenance: Provenance = "reviewed_pack"
    hazards: dict[str, str] = {}
    relations: dict[str, Traits] = {}
    classes: dict[str, WordClass] = {}
    entries: dict[str, SingleEntry] = {}
    irregular: dict[str, dict[Form, tuple[str, ...]]] = {}


def read_source(path: Path) -> Source:
    """Parse a source file, or refuse with the place of the mistake."""
    try:
        return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), Source)
    except ValueError as error:
        raise refusal("pack_source", str(error), where=str(path)) from None
