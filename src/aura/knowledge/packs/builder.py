"""Compiles a source file into the bytes of a sealed pack. The same source gives the same bytes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from aura.canonical import digest, encode_sorted_ascii
from aura.faults import Fault, Refusal, refusal, unknown
from aura.knowledge.packs import libraries, seal
from aura.knowledge.packs.loader import SOURCES, pack_folder
from aura.knowledge.packs.model import Entry, Form, Gloss, Manifest
from aura.knowledge.packs.source import Source, Traits, WordClass, read_source
from aura.storage import write_atomic

CHECKS = (
    "every_entry_is_glossed",
    "hazards_are_declared",
    "ids_are_unique",
    "relations_are_declared",
    "values_are_exact_fractions",
)


def compile_pack(path: Path) -> dict[str, bytes]:
    """The files of the pack that a source describes, by name."""
    if not re.fullmatch(r"[a-z][a-z0-9_]*_v[0-9]+", path.stem):
        raise refusal("pack_source", "a source is named like en_units_v1.toml", where=str(path))
    source = read_source(path)
    compiler = _Compiler(source, path.name)
    entries = compiler.compile()
    files = {
        seal.LEXICON: _lines(entries),
        seal.GLOSSES: _lines(Gloss(entry.id, compiler.glosses[entry.id]) for entry in entries),
    }
    manifest = Manifest(
        format=seal.FORMAT,
        name=path.stem,
        description=source.description,
        determinism_class="D0",
        authorship=source.authorship,
        built_with=tuple(sorted(compiler.built_with)),
        categories=tuple(sorted({entry.category for entry in entries})),
        entries=len(entries),
        files={name: digest(data) for name, data in files.items()},
    )
    files[seal.MANIFEST] = seal.document_bytes(manifest)
    files[seal.SEAL] = seal.seal_bytes(path.stem, digest(files[seal.MANIFEST]), CHECKS)
    return files


def stale_files(name: str) -> dict[Path, bytes]:
    """The files of a shipped pack that differ from a rebuild, with the bytes they should have."""
    folder = pack_folder(name)
    built = {folder / file: data for file, data in compile_pack(SOURCES / f"{name}.toml").items()}
    return {
        path: data
        for path, data in built.items()
        if not path.is_file() or path.read_bytes() != data
    }


def build_pack(name: str) -> bool:
    """Bring a sealed folder up to its source, and say whether anything changed."""
    stale = stale_files(name)
    for path, data in stale.items():
        write_atomic(path, data)
    return bool(stale)


def check_rebuild(name: str) -> Iterator[Fault]:
    """A fault for each sealed file that a rebuild would change. Writes nothing."""
    for path in stale_files(name):
        fix = f"Run: aura packs build {name}"
        yield Fault("stale_pack", "a rebuild gives other bytes", str(path), fix=fix)


def _lines(records: Iterable[Entry | Gloss]) -> bytes:
    return b"".join(encode_sorted_ascii(record) + b"\n" for record in records)


def _surfaces(alternatives: str) -> list[str]:
    return [surface.replace("_", " ") for surface in alternatives.split("|") if surface]


class _Compiler:
    """Expands one source into entries, and gathers every mistake before it refuses."""

    def __init__(self, source: Source, file: str) -> None:
        self.source = source
        self.file = file
        self.entries: dict[str, Entry] = {}
        self.glosses: dict[str, str] = {}
        self.built_with: set[str] = set()
        self.faults: list[Fault] = []

    def compile(self) -> list[Entry]:
        for name, gloss in self.source.hazards.items():
            self._add(f"hazard:{name}", "hazard", Traits(gloss=gloss))
        for name, relation in self.source.relations.items():
            self._add(f"relation:{name}", "relation", relation)
        for entry_id, single in self.source.entries.items():
            kind, colon, _ = entry_id.partition(":")
            if not colon:
                self._fault(entry_id, "an id is written KIND:NAME")
            value = self._value(entry_id, single.value, base="")
            self._add(entry_id, kind, single, single.surfaces, value=value)
        for name, word_class in self.source.classes.items():
            if word_class.base:
                word_class.attrs["base"] = word_class.base
            for item in word_class.words.split():
                self._add_word(name, word_class, item)
        self._check_references()
        if self.faults:
            raise Refusal(*dict.fromkeys(self.faults))
        return [self.entries[entry_id] for entry_id in sorted(self.entries)]

    def _add_word(self, kind: str, word_class: WordClass, item: str) -> None:
        spelling, _, value = item.partition("=")
        names, _, symbols = spelling.partition(";")
        if not (surfaces := _surfaces(names)):
            self._fault(f"classes.{kind}", f"'{item}' has no lemma")
            return
        entry_id = f"{word_class.prefix or kind}:{surfaces[0].lower().replace(' ', '_')}"
        value = self._value(entry_id, value, word_class.base)
        self._add(entry_id, kind, word_class, surfaces, _surfaces(symbols), value)

    def _add(
        self,
        entry_id: str,
        kind: str,
        traits: Traits,
        surfaces: Sequence[str] = (),
        symbols: Sequence[str] = (),
        value: str = "",
    ) -> None:
        forms = [form for surface in surfaces for form in self._forms(surface, traits.pos)]
        forms += [(symbol, "symbol") for symbol in symbols]
        entry = Entry(
            id=entry_id,
            kind=kind,
            lemma=surfaces[0] if surfaces else entry_id.partition(":")[2],
            category=traits.category or self.source.category,
            provenance=traits.provenance or self.source.provenance,
            pos=traits.pos,
            forms=tuple(dict.fromkeys(forms)),
            value=value,
            tags=traits.tags,
            relation=traits.relation,
            roles=tuple(traits.roles.items()),
            hazards=traits.hazards,
            attrs=tuple(sorted(traits.attrs.items())),
        )
        if self.entries.setdefault(entry_id, entry) != entry:
            self._fault(entry_id, "it is written twice, in different ways")
        if not traits.gloss.strip():
            self._fault(entry_id, "its gloss is empty")
        gloss = traits.gloss.replace("{lemma}", entry.lemma).replace("{value}", value)
        self.glosses[entry_id] = " ".join(gloss.split())

    def _forms(self, surface: str, pos: str) -> Iterator[tuple[str, Form]]:
        yield surface, "base"
        if not (words := surface.split()):
            return
        head = libraries.head_index(words, pos)
        inflected = libraries.inflections(words[head].lower(), pos)
        irregular = self.source.irregular.get(words[head].lower(), {})
        self.built_with.update(libraries.INFLECTED_WITH.get(pos, ()))
        for form, spellings in inflected.items():
            for spelling in irregular.get(form, spellings):
                yield " ".join([*words[:head], spelling, *words[head + 1 :]]), form

    def _value(self, entry_id: str, written: str, base: str) -> str:
        try:
            if base and written.startswith("@"):
                self.built_with.add(libraries.CONVERTED_WITH)
                return str(libraries.conversion_factor(written[1:], base))
            return written and str(Fraction(written))
        except (ValueError, ZeroDivisionError) as error:
            self._fault(entry_id, f"'{written}' is not an exact fraction ({error})")
            return ""

    def _check_references(self) -> None:
        declared: dict[str, list[str]] = {"hazard": [], "relation": []}
        for entry in self.entries.values():
            declared.get(entry.kind, []).append(entry.lemma)
        for entry in self.entries.values():
            used = [("hazard", name) for name in entry.hazards] + [("relation", entry.relation)]
            for what, name in used:
                if name and name not in declared[what]:
                    where = f"{self.file}, {entry.kind}"
                    self.faults.append(unknown(what, name, declared[what], where=where))

    def _fault(self, element: str, problem: str) -> None:
        self.faults.append(Fault("pack_source", problem, f"{self.file}, {element}"))
