import json
import os
import re
import shutil
from pathlib import Path

import pytest

from aura.api import doctor
from aura.findings.vault import note_reproduced
from aura.project import Project
from scripts.trials import records

SWEEP = ("sweep", "climber", "--instrument", "SYNTH", "--axis", "length=5,10,20")
LOG = Path("runs/runs.jsonl")


@pytest.fixture
def faults(aura, sample, monkeypatch):
    """What doctor finds. The packs are not the project's, and take most of its time."""
    monkeypatch.setattr(doctor, "check_packs", tuple)

    def found():
        done = aura("doctor", "--json")
        diagnosis = json.loads(done.out)
        assert done.code == (0 if diagnosis["sound"] else 1)
        return [f"{f['where']}: {f['problem']}" for p in diagnosis["parts"] for f in p["faults"]]

    return found


def test_a_changed_digit_or_byte_of_any_record_is_pinned_on_its_file(faults):
    assert faults() == []
    unnoticed = []
    for name in records(Path()):
        path = Path("runs", name)
        whole = path.read_bytes()
        # A digit for a digit leaves JSON well formed, so that only a hash can tell.
        digit = re.search(rb"[0-9](?=[0-9a-f]{14})", whole) if path.suffix else None
        at = digit.start() if digit and path.suffix != ".npy" else len(whole) // 3
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        place = "/".join(path.parts[:3]).replace(".ids", ".jsonl")
        if not any(place in fault for fault in faults()):
            unnoticed.append(name)
        path.write_bytes(whole)
    assert unnoticed == []


@pytest.mark.parametrize(
    ("lost", "named"),
    [
        ("runs/blueprints", "runs/runs.jsonl, line 1: its strategy content:"),
        ("runs/blueprints", "runs/sweeps/"),
        ("runs/instruments", "runs/runs.jsonl, line 2: its bars content:"),
        ("runs/instruments", "runs/results/"),
        ("runs/instruments/*/displaced-2", "it is missing"),
        ("runs/processes", "process.ref.content_id"),
        ("runs/campaigns", "its campaign content:"),
        ("runs/results/tables", "the table is missing"),
        ("runs/results", "runs/memory/vault.jsonl, line 1"),
        ("runs/runs.jsonl", "recorded runs changed or missing"),
        ("runs/memory/reviews.jsonl", "2 recorded lines changed or missing"),
        ("runs/ledger", "missing, though runs/ledger.jsonl, line 5 lists it"),
        ("nodes", "Climb"),
    ],
)
def test_a_reference_to_something_lost_is_named(faults, lost, named):
    (path,) = Path().glob(lost)
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert any(named in fault for fault in faults())


def test_an_edited_figure_is_pinned_on_its_line(faults):
    lines = LOG.read_bytes().splitlines(keepends=True)
    lines[2] = lines[2].replace(b'"n_trades":', b'"n_trades":1')
    LOG.write_bytes(b"".join(lines))
    assert faults()[0].startswith("runs/runs.jsonl, line 3: damaged")
    Path("runs/runs.ids").unlink()
    assert faults() == []


@pytest.mark.parametrize("name", ["reviews", "turns", "candidates", "vault"])
@pytest.mark.parametrize("torn", [0, 9])
def test_a_line_cut_from_the_end_of_a_memory_log_is_named(faults, name, torn):
    log = Path("runs/memory", f"{name}.jsonl")
    *kept, last = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(kept) + last[:torn])
    assert f"{log}: damaged: 1 recorded line changed or missing" in faults()
    log.write_bytes(b"".join([*kept, last]).replace(b"\n", b"\r\n"))
    assert faults() == []


def test_a_later_line_hides_no_loss_and_a_repeated_one_counts_twice(aura, faults):
    log = Path("runs/memory/turns.jsonl")
    aura("ask", "why")
    once = log.read_bytes()
    aura("ask", "why")
    log.write_bytes(once)
    aura("ask", "how")
    assert faults() == [f"{log}: damaged: 1 recorded line changed or missing"]
    log.with_suffix(".ids").unlink()
    assert faults() == []
    aura("ask", "when")
    log.write_bytes(log.read_bytes().replace(once, b""))
    assert f"{log}: damaged: 3 recorded lines changed or missing" in faults()


def test_a_lost_review_stops_answers_until_it_is_restored_or_given_up(aura, faults):
    log = Path("runs/memory/reviews.jsonl")
    log.write_bytes(log.read_bytes().splitlines(keepends=True)[0])
    done = aura("ask", "why")
    assert done.code == 1 and "delete runs/memory/reviews.ids" in done.err
    log.with_suffix(".ids").unlink()
    assert aura("ask", "why").code == 0
    assert any("that the review log has lost" in fault for fault in faults())


def test_no_result_is_coherent_while_the_vault_has_lost_a_line(aura, sample):
    (result,) = Path("runs/results").glob("*.json")
    aura("runs", "reproduce", result.stem)
    log = Path("runs/memory/vault.jsonl")
    before = log.read_bytes()
    assert "COHERENT" in aura("review", "vault").out
    note_reproduced(Project(sample), result.stem, same=False)
    log.write_bytes(before)
    done = aura("review", "vault")
    assert "SPECULATIVE" in done.out and "no result counts as reproduced" in done.err


@pytest.mark.parametrize(("old", "new"), [(b"{", b"["), (b'"SYNTH"', b'"OTHER"')])
def test_a_damaged_line_of_the_roll_of_searches_is_named(faults, old, new):
    roll = Path("runs/ledger.jsonl")
    roll.write_bytes(roll.read_bytes().replace(old, new, 1))
    assert faults() == [f"{roll}, line 1: damaged: not the listing of a search"]


def test_a_changed_candidate_in_the_vault_is_named(faults):
    vault = Path("runs/memory/vault.jsonl")
    vault.write_bytes(vault.read_bytes().replace(b"buy_and_hold", b"another"))
    assert faults() == ["runs/memory/vault.jsonl, line 2: the candidate does not match its id"]


def test_a_log_in_another_order_and_with_other_line_endings_is_sound(faults):
    LOG.write_bytes(b"".join(line + b"\r\n" for line in LOG.read_bytes().splitlines()[::-1]))
    assert faults() == []


def test_a_file_that_cannot_be_read_stops_no_other_check(faults):
    LOG.unlink()
    LOG.mkdir()
    shutil.rmtree("runs/processes")
    assert {fault.split("/")[1].split(":")[0] for fault in faults()} >= {"runs.jsonl", "campaigns"}


def test_a_torn_line_is_no_damage_and_is_set_aside(aura, faults):
    whole = LOG.read_bytes()
    LOG.write_bytes(whole + b'{"manifest":{"com')
    assert faults() == []
    done = aura("run", "climber", "--instrument", "SYNTH", "--set", "length=7")
    assert "set aside" in done.err
    assert LOG.read_bytes() == whole + done.out.encode()
    assert Path("runs/runs.jsonl.torn").read_bytes() == b'{"manifest":{"com\n'


@pytest.mark.parametrize("spoil", [shutil.rmtree, None], ids=["deleted", "garbled"])
def test_derived_data_is_made_again(aura, sample, spoil):
    lines = [SWEEP, ("runs", "rank", "sqn"), ("campaign", "run", "first.campaign.json", "--json")]
    printed, stored = [aura(*line).out for line in lines], records(sample)
    derived = [path for path in Path("runs/cache").rglob("*") if path.is_file()]
    for path in derived:
        path.write_bytes(b"garbled" * 1000)
    if spoil:
        spoil("runs/cache")
        Path("runs/runs.ids").unlink()
    assert [aura(*line).out for line in lines] == printed
    assert records(sample) == stored
    assert derived and not any(path.read_bytes().startswith(b"garbled") for path in derived)


def test_only_abandoned_drafts_are_deleted(aura, sample):
    old, new = (Path("runs/ledger", f".{digit * 16}.tmp") for digit in "ab")
    theirs = Path("runs/.notes.tmp")
    for path in (old, new, theirs):
        path.touch()
    for path in (old, theirs):
        os.utime(path, (0, 0))
    done = aura("doctor")
    assert (done.code, old.exists(), new.exists(), theirs.exists()) == (0, False, True, True)
    assert "deleted 1 unfinished file" in done.err
