import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.canonical import digest
from aura.faults import Refusal
from aura.knowledge.packs import builder, libraries, loader, seal
from aura.knowledge.packs.builder import compile_pack
from aura.knowledge.packs.loader import SEALED, load_pack, mount, pack_names, read_pack

FILES = (seal.SEAL, seal.MANIFEST, seal.LEXICON, seal.GLOSSES)

# category: its provenance and its hazards
CATEGORIES = {
    "scalar_equivalence": "reviewed_pack unbound_base_quantity percent_change_vs_percent_of",
    "units_dimensions": "kernel_unit dimension_mismatch incompatible_conversions",
    "arithmetic_laws": "kernel_math operation_overflow",
    "comparatives": "reviewed_pack reverse_comparative_inversion_error",
    "part_whole": "reviewed_pack unbound_whole_reference",
    "transfer_ledger": "reviewed_pack double_count_transfer",
    "containers": "kernel_unit unbound_container_size",
    "temporal_calendar": "kernel_calendar leap_year_ambiguity vague_temporal_spans",
    "spatial_route": "reviewed_pack unbound_route_segments",
    "process_frames": "reviewed_pack overtime_tariff_boundary_error",
    "ontology_minimal": "reviewed_pack incompatible_class_addition",
    "ambiguity_hazards": "reviewed_pack unresolved_ambiguity_refusal",
    "provenance": "reviewed_pack untracked_operand_provenance",
}

HEADER = 'description = "A test."\nauthorship = "model-written"\ncategory = "test"\n'
SOURCE = """
[hazards]
slippery = "It may slip."

[relations.handover]
gloss = "One gives to another."
roles = { debit = "who gives", credit = "who gets" }

[classes.giving]
gloss = "'{lemma}' gives."
pos = "verb"
relation = "handover"
hazards = ["slippery"]
words = "give give_away lend|loan put give"

[classes.stick]
gloss = "{value} m."
pos = "noun"
prefix = "unit"
base = "meter"
words = "foot;ft=@foot rod=5.0292"

[entries."concept:look_ahead"]
surfaces = ["look-ahead", "peek"]
pos = "noun"
gloss = "Use of what was not yet known."

[irregular]
peek = { plural = ["peekses"] }
"""


def write_source(folder, body):
    path = folder / "test_v1.toml"
    path.write_text(HEADER + body, encoding="utf-8")
    return path


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """Empty source and sealed folders, in place of the shipped ones."""
    for module in (loader, builder):
        monkeypatch.setattr(module, "SOURCES", tmp_path)
    monkeypatch.setattr(loader, "SEALED", tmp_path / "sealed")
    return tmp_path


@pytest.fixture
def built(shelf):
    write_source(shelf, SOURCE)
    builder.build_pack("test_v1")
    return read_pack(shelf / "sealed" / "test_v1")


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SEALED / "en_calendar_v1", tmp_path / "en_calendar_v1")


@pytest.mark.parametrize("category", CATEGORIES)
def test_each_category_has_entries_its_provenance_and_its_hazards(category):
    provenance, *hazards = CATEGORIES[category].split()
    entries = [e for e in mount(*pack_names()).entries if e.category == category]
    assert {e.provenance for e in entries} == {provenance}
    assert set(hazards) <= {e.lemma for e in entries if e.kind == "hazard"}
    assert any(e.kind != "hazard" for e in entries)


@pytest.mark.parametrize("name", pack_names())
def test_a_rebuild_gives_the_shipped_bytes(name):
    assert list(builder.check_rebuild(name)) == []
    assert sorted(path.name for path in (SEALED / name).iterdir()) == sorted(FILES)


@pytest.mark.parametrize("name", pack_names())
def test_a_pack_says_who_wrote_it_and_glosses_every_entry(name):
    pack = load_pack(name)
    assert "model-written" in pack.manifest.authorship
    assert pack.manifest.determinism_class == "D0"
    assert all(pack.lookup_gloss(entry.id) for entry in pack.entries)


def test_a_source_expands_to_inflected_entries(built):
    assert [(s.entry.id, s.forms) for s in built.lookup_surface("Gave")] == [
        ("giving:give", ("past",))
    ]
    assert built.lookup_surface("put")[0].forms == ("base", "past", "participle")
    assert built.lookup_surface("loaned")[0].entry.id == "giving:lend"
    assert built.lookup_surface("feet")[0].entry.value == "381/1250"
    assert built.lookup_surface("ft")[0].forms == ("symbol",)
    assert built.lookup_surface("look ahead") and built.lookup_surface("peekses")
    assert not built.lookup_surface("peeks")
    assert built.lookup_gloss("giving:give_away") == "'give away' gives."
    assert dict(built.lookup_id("relation:handover").roles)["debit"] == "who gives"


def test_phrases_match_longest_first(built):
    matches = built.match_phrases(["she", "gave", "away", "two"], 1)
    assert [(m.length, m.senses[0].entry.lemma) for m in matches] == [(2, "give away"), (1, "give")]


def test_line_endings_of_a_source_do_not_change_the_pack(tmp_path):
    path = write_source(tmp_path, SOURCE)
    clean = compile_pack(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert compile_pack(path) == clean


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('[classes.a]\ngloss = "g"\nwords = "x=1 x=2"', "a:x: it is written twice"),
        ('[classes.a]\ngloss = "g"\nwords = "x=1/0"', "not an exact fraction"),
        ('[classes.a]\ngloss = "g"\nbase = "meter"\nwords = "x=@gram"', "not an exact fraction"),
        ('[classes.a]\ngloss = "g"\nwords = "=1"', "has no lemma"),
        ('[classes.a]\ngloss = " "\nwords = "x"', "gloss is empty"),
        ('[classes.a]\ngloss = "g"\nwords = "x"\nhazards = ["h"]', "unknown hazard 'h'"),
        ('[classes.a]\ngloss = "g"\nwords = "x"\nrelation = "r"', "unknown relation 'r'"),
        ('[classes.a]\ngloss = "g"\nwords = "x"\nhazard = "h"', "unknown field `hazard`"),
        ('[entries.x]\ngloss = "g"', "KIND:NAME"),
        ("[classes.a", "test_v1.toml"),
    ],
)
def test_a_mistake_in_a_source_is_named(tmp_path, body, message):
    with pytest.raises(Refusal, match=message):
        compile_pack(write_source(tmp_path, body))


def test_a_build_without_its_libraries_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lemminflect", None)
    with pytest.raises(Refusal, match=r"aura-quant\[packs\]"):
        libraries.inflections("give", "verb")


@given(file=st.sampled_from(FILES), place=st.floats(0, 1, exclude_max=True), bit=st.integers(0, 7))
def test_one_flipped_bit_is_pinned_on_its_file(tmp_path_factory, file, place, bit):
    folder = tmp_path_factory.mktemp("flip") / "provenance_v1"
    shutil.copytree(SEALED / folder.name, folder)
    data = bytearray((folder / file).read_bytes())
    data[int(place * len(data))] ^= 1 << bit
    (folder / file).write_bytes(data)
    with pytest.raises(Refusal) as refused:
        read_pack(folder)
    assert refused.value.faults[0].where == str(folder / file)


@pytest.mark.parametrize("file", FILES)
def test_a_missing_file_is_named(copy, file):
    (copy / file).unlink()
    with pytest.raises(Refusal, match=f"fails its seal at {file}"):
        read_pack(copy)


def test_a_pack_under_another_name_is_refused(copy):
    with pytest.raises(Refusal, match="another pack"):
        read_pack(copy.rename(copy.with_name("en_units_v1")))


def test_a_newer_format_is_refused(copy):
    manifest = b'{"format": 2}'
    (copy / seal.MANIFEST).write_bytes(manifest)
    (copy / seal.SEAL).write_bytes(seal.seal_bytes(copy.name, digest(manifest), ()))
    with pytest.raises(Refusal, match="has format 2"):
        read_pack(copy)


def test_threads_share_a_pack_and_cannot_change_it():
    pack = read_pack(SEALED / "en_units_v1")
    with ThreadPoolExecutor(8) as pool:
        found = set(pool.map(pack.lookup_surface, ["hours"] * 64))
    ((sense,),) = found
    with pytest.raises(AttributeError):
        sense.entry.value = "1"


def test_the_commands_build_check_and_verify(aura, shelf):
    source = write_source(shelf, SOURCE)
    assert aura("packs", "verify").code == 1
    assert aura("packs", "build").out == "test_v1: rebuilt\n"
    assert aura("packs", "build", "--check").code == 0
    assert aura("packs", "verify").out == "test_v1: sealed\n"

    source.write_text(source.read_text().replace("It may slip", "It slips"))
    stale = aura("packs", "build", "--check")
    assert stale.code == 1 and "glosses.jsonl" in stale.err and "lexicon.jsonl" not in stale.err
    assert aura("packs", "verify").code == 0

    (shelf / "sealed" / "test_v1" / "lexicon.jsonl").write_bytes(b"")
    broken = aura("packs", "verify", "--json")
    assert broken.code == 1 and "lexicon.jsonl" in broken.err
    assert json.loads(broken.out)["ok"] is False


def test_the_commands_list_and_show(aura):
    listed = json.loads(aura("packs", "list", "--json").out)["packs"]
    assert [pack["name"] for pack in listed] == list(pack_names())
    assert "model-written" in aura("packs", "show", "en_units_v1").out
    shown = json.loads(aura("packs", "show", "en_units_v1", "hours", "--json").out)
    assert [(entry["id"], entry["value"]) for entry in shown["lexicon"]] == [("unit:hour", "3600")]
    assert "did you mean 'en_units_v1'" in aura("packs", "show", "en_unit_v1").err
    assert aura("packs", "build", "../sources").code == 1
