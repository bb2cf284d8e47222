"""Documents in a project: storing, finding, references, and writing a campaign."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from aura.blueprints.authoring import Outputs, strategy
from aura.blueprints.feeds import bars
from aura.canonical import content_id, encode
from aura.documents.validation import read_campaign, read_process
from aura.faults import Refusal
from aura.market.store import store_bars
from aura.market.synthetic import synthetic_bars
from aura.nodes.averages import sma
from aura.nodes.broker import exposure
from aura.nodes.strategies import STANDARD
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.families import PROCESS
from aura.registry.references import check_documents, resolve_campaign
from aura.registry.runs import list_runs
from aura.registry.store import PROCESSES, SWEEPS
from tests.documents.samples import (
    DEFLATING,
    GENERALIZE,
    SWEEP,
    WALK,
    WINDOW,
    campaign,
    gate,
    process,
    saved,
    screen,
)

SMA_CROSS = STANDARD["sma_cross"]
SCREEN_ID = content_id(read_process(screen()))
INTRINSIC = (
    "campaign document valid (intrinsic): 1 strategy, 2 axes (6 points), process ref, 1 window\n"
)
NEW = ("campaign", "new", "--process", "screen", "--instrument", "GER40")
HALF_YEAR = ("--from", "2024-01-01", "--to", "2024-07-01")


def ger40(**changes):
    return campaign(**{"strategy_id": SMA_CROSS.content_id, "process_id": SCREEN_ID} | changes)


@pytest.fixture
def stocked(project):
    BLUEPRINTS.put(project, SMA_CROSS.blueprint)
    PROCESS.register(project, screen())
    store_bars(project, "GER40", synthetic_bars(400, 1, start_ms=WINDOW["from_ms"]))
    return project


def test_a_process_is_validated_registered_listed_and_shown(aura, project):
    file, stored = saved(screen()), f"runs/processes/{SCREEN_ID}.json"
    valid = "process document valid (intrinsic): 3 pipeline blocks, 2 gate predicates\n"
    assert aura("process", "validate", file) == (0, valid, "")
    assert aura("process", "introspect", "--content-id", file).out == f"content:{SCREEN_ID}\n"
    registered = (0, f"registered process content:{SCREEN_ID} ({stored})\n", "")
    assert aura("process", "register", file) == aura("process", "register", file) == registered
    assert Path(stored).read_bytes() == encode(read_process(screen()))
    for argument in ("screen", SCREEN_ID, f"content:{SCREEN_ID}", SCREEN_ID[:4] + "…", file):
        assert json.loads(aura("process", "show", argument).out) == screen()
        assert aura("process", "show", argument, "--json").out == Path(stored).read_text() + "\n"
    assert f"{SCREEN_ID[:12]}   screen   3 pipeline blocks" in aura("process", "list").out
    assert [e["content_id"] for e in json.loads(aura("process", "list", "--json").out)] == [
        SCREEN_ID
    ]


def test_an_invalid_document_is_never_stored(aura, project):
    assert aura("process", "register", saved(process())).code == 1
    assert aura("campaign", "register", saved(campaign())).code == 1
    assert not list(project.root.glob("runs/*/*.json"))


def test_registering_needs_a_project_and_validating_does_not(aura, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    where = f"no Aura.toml found up from {tmp_path}"
    skipped = f"referential checks skipped ({where})\n"
    assert aura("campaign", "validate", saved(campaign())) == (0, INTRINSIC + skipped, "")
    refused = aura("process", "register", saved(screen()))
    assert (refused.code, refused.err.splitlines()[0]) == (1, f"error: {where}")


def test_a_shared_name_picks_neither(aura, stocked):
    second = aura("process", "register", saved(process(SWEEP)))
    assert "2 registered processes are named 'screen'" in second.err
    for command in (("process", "show", "screen"), (*NEW, "--strategy", "sma_cross")):
        outcome = aura(*command)
        assert (outcome.code, outcome.out) == (1, "")
        assert outcome.err.startswith("error: 'screen' is ambiguous: it fits 2 processes\n")
        assert all(f"content:{one}" in outcome.err for one in PROCESSES.ids(stocked))


def test_a_name_is_not_confused_with_a_prefix_or_a_file(aura, stocked):
    PROCESS.register(stocked, process(SWEEP, name=SCREEN_ID[:6]))
    assert "is ambiguous" in aura("process", "show", SCREEN_ID[:6]).err
    assert aura("process", "show", f"content:{SCREEN_ID[:6]}").code == 0
    saved(process(WALK), "screen")
    assert "is both a file and a registered process" in aura("process", "show", "screen").err
    assert json.loads(aura("process", "show", "./screen").out) == process(WALK)


def test_a_name_is_found_however_its_accents_are_encoded(project):
    stored = PROCESS.register(project, process(SWEEP, name="Zu\u0308rich"))
    assert PROCESSES.find(project, "Z\u00fcrich") == stored


def test_a_very_short_name_is_a_name(stocked):
    short = PROCESS.register(stocked, process(SWEEP, name=SCREEN_ID[0]))
    assert PROCESSES.find(stocked, SCREEN_ID[0]) == short


def test_a_name_is_not_silently_left_to_the_namesake_of_a_damaged_file(aura, stocked):
    other = PROCESS.register(stocked, process(SWEEP))
    PROCESSES.path(stocked, other).write_text("")
    assert "may also have been named 'screen'" in aura("process", "show", "screen").err


def test_an_unknown_name_gets_the_nearest(aura, stocked):
    assert aura("process", "show", "scren").err == (
        "error: unknown process 'scren'; did you mean 'screen'? (accepted: screen)\n"
        "  See what is registered with: aura process list\n"
    )


def test_an_id_cannot_leave_its_folder(stocked):
    with pytest.raises(Refusal, match="is not the id of a process"):
        PROCESSES.get(stocked, "../../Aura")


def test_damage_is_found_on_reading_and_mended_by_registering(aura, stocked):
    aura("campaign", "register", saved(ger40(), "c.json"))
    path = PROCESSES.path(stocked, SCREEN_ID)
    path.write_bytes(path.read_bytes().replace(b"0.1", b"0.9"))
    damaged = (
        f"runs/processes/{SCREEN_ID}.json: damaged: its bytes do not match the hash in its name"
    )
    for command in (("process", "show", "screen"), ("campaign", "validate", "c.json")):
        outcome = aura(*command)
        assert (outcome.code, outcome.err.splitlines()[0]) == (1, f"error: {damaged}")
    assert damaged in aura("process", "list").err
    assert {fault.code for fault in check_documents(stocked)} == {"damaged"}
    path.unlink()
    assert [fault.code for fault in check_documents(stocked)] == ["not_found"]
    path.write_text("{")
    aura("process", "register", saved(screen()))
    assert not list(check_documents(stocked))


def test_a_stored_document_of_a_later_version_is_refused(aura, project):
    later = PROCESSES.put(project, process(SWEEP, format_version=2))
    assert "If a newer Aura wrote it, upgrade." in aura("process", "show", later).err


def test_a_campaign_is_validated_in_its_project(aura, stocked):
    found = (
        f"campaign document valid (referential): strategy {SMA_CROSS.content_id[:4]}… found, "
        f"process {SCREEN_ID[:4]}… found, axes ⊆ param space\n"
    )
    assert aura("campaign", "validate", saved(ger40())) == (0, INTRINSIC + found, "")
    no_data = ger40(data={"instruments": ["GER30"], "windows": [WINDOW]})
    assert aura("campaign", "validate", saved(no_data)) == (
        0,
        INTRINSIC + found,
        "notice: instrument GER30 has no data yet (did you mean 'GER40'?); before the campaign "
        "can run: aura data import FILE --instrument GER30\n",
    )
    assert "notice: strategies[0] is sma_cross\n" in aura("campaign", "show", saved(ger40())).err


def by_identity(identity_id, **axes):
    return ger40(strategies=[{"ref": {"identity_id": identity_id}, "axes": axes}])


@pytest.mark.parametrize(
    ("document", "prose"),
    [
        (
            ger40(process_id="0" * 64),
            f"process.ref.content_id: process content:{'0' * 64} not found in this project\n"
            "  Register it with: aura process register FILE\n",
        ),
        (
            ger40(strategy_id="0" * 64),
            f"strategies[0].ref.content_id: strategy content:{'0' * 64} not found in this project\n"
            "  Register it with: aura graph register FILE\n",
        ),
        (
            by_identity(SMA_CROSS.content_id),
            f"strategies[0].ref.identity_id: identity id {SMA_CROSS.content_id} matches no "
            'registered strategy\n  That is a content id: write "content_id".\n',
        ),
        (
            ger40(axes={"slwo": [3]}),
            "strategies[0].axes.slwo: axis 'slwo' is outside the parameter space of sma_cross; "
            "did you mean 'slow'? (accepted: fast, ",
        ),
        (
            ger40(axes={"fast": [8], "sma_cross.fast.length": [9]}),
            "strategies[0].axes.sma_cross.fast.length: "
            "sets the same parameter as the axis 'fast'\n",
        ),
        (
            ger40(axes={"max_bars": [8, 8.5]}),
            "strategies[0].axes.max_bars[1]: max_bars takes a whole number (at least 0), not 8.5\n",
        ),
        (
            ger40(axes={"stop_atr": [0]}),
            "strategies[0].axes.stop_atr[0]: stop_atr takes a number (above 0), not 0\n",
        ),
        (
            ger40(presentation={"persist_taps": ["r_equty"]}),
            "presentation.persist_taps[0]: unknown tap 'r_equty'; did you mean 'r_equity'? "
            "(accepted: exposure, pip_equity, r_equity, net_r_equity)\n",
        ),
    ],
)
def test_a_referential_fault_is_told_alone(aura, stocked, document, prose):
    outcome = aura("campaign", "validate", saved(document))
    assert (outcome.code, outcome.err.count("error: ")) == (1, 1)
    assert outcome.err.startswith(f"error: {prose}")


def test_generalizing_needs_two_instruments(aura, stocked):
    broad = PROCESS.register(stocked, process(SWEEP, GENERALIZE, name="broad"))
    outcome = aura("campaign", "validate", saved(ger40(process_id=broad)))
    problem = "std::generalize (pipeline[1] of broad) needs at least two instruments"
    assert (outcome.code, outcome.err.splitlines()[0]) == (1, f"error: data.instruments: {problem}")


def test_all_three_layers_are_reported_at_once(aura, stocked):
    document = ger40(process_id="0" * 64, axes={"fast": [0, "x"], "slow": []}, extra=1)
    verdict = json.loads(aura("campaign", "validate", saved(document), "--json").out)
    codes = ["unknown_field", "wrong_type", "empty", "out_of_range", "not_found"]
    assert [fault["code"] for fault in verdict["faults"]] == codes


def test_an_identity_ref_takes_a_twin_only_where_the_axes_mean_the_same(project):
    @strategy
    def first(a=5, b=9):
        return exposure(sma(bars.close, a) - sma(bars.close, b), 1.0)

    @strategy
    def renamed(a=5, c=9):
        return exposure(sma(bars.close, a) - sma(bars.close, c), 1.0)

    @strategy
    def swapped(b=5, d=9):
        return exposure(sma(bars.close, b) - sma(bars.close, d), 1.0)

    for twin in (first, renamed, swapped):
        BLUEPRINTS.put(project, twin.blueprint)
    PROCESS.register(project, screen())

    def chosen(**axes):
        document = by_identity(first.identity_id, **axes)
        document["process"]["ref"] = {"identity_id": PROCESS.identity_id(read_process(screen()))}
        return resolve_campaign(project, read_campaign(document)).strategies[0][1].name

    assert chosen(c=[3]) == "renamed"
    assert chosen(a=[3]) in ("first", "renamed")
    with pytest.raises(Refusal, match="these axes set different parameters"):
        chosen(b=[3])


def test_a_strategys_own_recorder_is_a_tap(stocked):
    @strategy
    def tapped():
        return Outputs(exposure(bars.close, 1.0), taps={"price": bars.close})

    stored = BLUEPRINTS.put(stocked, tapped.blueprint)
    document = ger40(strategy_id=stored, axes={}, presentation={"persist_taps": ["price"]})
    assert resolve_campaign(stocked, read_campaign(document)).process_id == SCREEN_ID


def test_diff_names_what_changed_and_nothing_else(aura, stocked):
    edited = screen()
    edited["pipeline"][0] = DEFLATING | {"select": "argmax"}
    edited["pipeline"][1:2] = [edited["pipeline"][1] | {"all": edited["pipeline"][1]["all"][1:]}]
    edited["pipeline"].append(gate("sqn"))
    assert aura("process", "diff", "screen", saved(edited)).out.splitlines() == [
        '~ pipeline[0].select: "plateau:worst" -> "argmax"',
        '- pipeline[1].all[0]: {"metric": "net_expectancy_r", "cmp": "gt", "value": 0.0}',
        f"+ pipeline[3]: {json.dumps(gate('sqn'))}",
    ]
    assert aura("process", "diff", "screen", saved(screen())) == (0, "no differences\n", "")
    sides = saved(ger40(), "a.json"), saved(ger40(axes={"fast": [8], "slow": [21, 34]}), "b.json")
    change = {"path": "strategies[0].axes.fast", "before": [8, 12, 16], "after": [8]}
    assert json.loads(aura("campaign", "diff", *sides, "--json").out) == [change]


def test_among_several_documents_a_fault_names_its_file(aura, stocked):
    assert aura("process", "diff", "screen", saved(process(), "b.json")).err == (
        "error: b.json, pipeline: is empty; it needs at least one stage\n"
    )


def test_new_writes_the_document_from_names_and_dates(aura, stocked):
    outcome = aura(
        *NEW,
        *HALF_YEAR,
        *("--strategy", "sma_cross", "--name", "ger40", "--tap", "net_r_equity"),
        *("--axis", "slow=21,34", "--axis", "fast=8:16:4"),
        *("--emit", "family_table", "--emit", "selection_report"),
    )
    assert (outcome.code, json.loads(outcome.out)) == (0, ger40())


def test_new_registers_what_it_is_given_and_deals_out_the_axes(aura, stocked):
    strategies = ("--strategy", "sma_cross", "--strategy", "buy_and_hold")
    rest = ("--process", saved(process(SWEEP, name="plain")), "--instrument", "GER40")
    grid = ("--axis", "fast=8,12", "--set", "stop_atr=2.5")
    assert aura("campaign", "new", *strategies, *rest, *grid, "--out", "c.json").code == 0
    document = json.loads(Path("c.json").read_text())
    assert [entry["axes"] for entry in document["strategies"]] == [
        {"fast": [8, 12], "stop_atr": [2.5]},
        {"stop_atr": [2.5]},
    ]
    whole = {"from_ms": WINDOW["from_ms"], "to_ms": WINDOW["from_ms"] + 400 * 900_000}
    assert document["data"]["windows"] == [whole]
    assert aura("campaign", "validate", "c.json").code == 0


def test_new_writes_nothing_invalid_and_overwrites_nothing(aura, stocked):
    command = (*NEW, "--strategy", "sma_cross", "--out", "c.json")
    assert "did you mean 'fast'?" in aura(*command, "--axis", "fats=1,2").err
    assert not Path("c.json").exists()
    saved("mine", "c.json")
    assert "c.json: exists already" in aura(*command).err
    assert Path("c.json").read_text() == "mine"


def test_runs_and_campaign_results_reproduce_and_a_forgery_does_not(aura, stocked):
    PROCESS.register(stocked, process(SWEEP | {"metric": "total_pips"}, name="plain"))
    arguments = ("--strategy", "sma_cross", "--process", "plain", "--instrument", "GER40")
    aura("campaign", "new", *arguments, "--axis", "fast=3,5", "--out", "c.json")
    result_id = json.loads(aura("campaign", "run", "c.json", "--json").out)["id"]
    again = json.loads(aura("runs", "reproduce", result_id[:10], "--json").out)
    assert again == {"kind": "campaign result", "id": result_id, "same": True, "differences": []}
    record = json.loads(aura("runs", "list").out.splitlines()[0])
    record["metrics"]["n_trades"] += 1
    with (stocked.runs / "runs.jsonl").open("a") as log:
        print(json.dumps(record), file=log)
    true, *_, forged = (run.id for run in list_runs(stocked))
    confirmed = f"reproduced run content:{true}: every figure is identical\n"
    assert aura("runs", "reproduce", true[:8]) == (0, confirmed, "")
    outcome = aura("runs", "reproduce", forged)
    assert outcome.code == 1
    assert outcome.err.startswith(f"error: run content:{forged} did not reproduce\n  n_trades was")


def test_a_sweep_reproduces_only_while_the_log_holds_its_figures(aura, stocked):
    aura("sweep", "sma_cross", "--instrument", "GER40", "--axis", "fast=3,5", "--set", "slow=9")
    (sweep_id,) = SWEEPS.ids(stocked)
    confirmed = f"reproduced sweep content:{sweep_id}: every figure is identical\n"
    assert aura("runs", "reproduce", sweep_id[:8]) == (0, confirmed, "")
    log = stocked.runs / "runs.jsonl"
    first, second = log.read_text().splitlines()
    log.write_text(f"""{first}\n{second.replace('"n_trades":', '"n_trades":1')}\n""")
    outcome = aura("runs", "reproduce", sweep_id)
    assert outcome.code == 1
    assert outcome.err.endswith("  no record has today's figures for fast=5\n")


_PROBE = """
import sys
from aura.cli.main import main
for family, file in (("process", "p.json"), ("campaign", "c.json")):
    for question in (["validate", file], ["introspect", "--schema"], ["introspect", "--vocabulary"],
                     ["introspect", "--content-id", file], ["introspect", "--unwired", file]):
        sys.argv[1:] = [family, *question]
        try:
            main()
        except SystemExit as done:
            assert not done.code
assert not {"numpy", "numba", "polars", "scipy"} & set(sys.modules)
"""


def test_checking_loads_no_numerics_and_survives_an_ascii_console(stocked):
    saved(screen(), "p.json"), saved(ger40(), "c.json")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-c", _PROBE], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"campaign document valid (referential)" in done.stdout
