"""The run registry: the log is the truth, and the index follows it."""

import contextlib
import hashlib
import json
import math
import os
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.canonical import content_id, encode
from aura.documents.costs import Costs
from aura.documents.reports import METRICS, Manifest, Metrics, RunReport
from aura.faults import Refusal
from aura.project import mark_project
from aura.registry import gathering, ranking, run_index, run_log, runs
from aura.registry.ranking import rank_runs
from aura.registry.runs import Query, append_runs, check_runs, get_run, latest_runs, list_runs

MINIMAL = (
    '{"manifest":{"commit":"abc123","params":[["sma_fast",2.0],["sma_slow",4.0],'
    '["exposure_scale",1.0]],"window":[1,6],"seed":0,"broker":"sim-optimal(pip_size=1.0)"},'
    '"metrics":{"total_pips":12.0,"max_drawdown":1.0,"exposure_sign_flips":1}}'
)


def report(number, instrument="GER40", strategy="sma_cross", spread=1.0, **figures):
    manifest = Manifest(
        "abc",
        (("fast", float(number)), ("stop_atr", 3.0)),
        (0, 86_400_000),
        0,
        "sim",
        strategy=strategy,
        strategy_id=content_id(strategy),
        instrument=instrument,
        costs=Costs(spread=spread),
    )
    base = {"total_pips": float(number), "max_drawdown": 0.0, "exposure_sign_flips": 0}
    return RunReport(manifest, Metrics(**base | figures))


def numbers(records):
    return [int(record.report.manifest.params[0][1]) for record in records]


def lines_of(*reports):
    return b"".join(encode(one) + b"\n" for one in reports)


@pytest.fixture
def log(project):
    project.runs.mkdir()
    return run_log.log_path(project)


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    """Make a handful of records cross the edges of blocks and batches."""
    monkeypatch.setattr(run_log, "_BLOCK_BYTES", 700)
    monkeypatch.setattr(runs, "_BATCH", 7)
    monkeypatch.setattr(run_index, "_KEYS_A_STATEMENT", 5)
    monkeypatch.setattr(ranking, "_FEW", 12)
    monkeypatch.setattr(gathering, "_BATCH_BYTES", 3000)
    monkeypatch.setattr(gathering, "_REGION_BYTES", 2000)
    monkeypatch.setattr(gathering, "_LINES_A_LIST", 3)


@pytest.fixture
def terminal(monkeypatch, aura):
    def call(*arguments):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True, raising=False)
        monkeypatch.setenv("COLUMNS", "200")
        return aura(*arguments)

    return call


def test_the_minimal_record_keeps_its_bytes_everywhere(aura, project, log):
    append_runs(project, [msgspec.json.decode(MINIMAL, type=RunReport)])
    run_id = hashlib.sha256(MINIMAL.encode()).hexdigest()
    assert log.read_text() == MINIMAL + "\n"
    for command in (
        ("list",),
        ("rank", "total_pips"),
        ("rank", "net_expectancy_r", "--json"),
        ("show", run_id[:6]),
        ("show", f"content:{run_id}", "--json"),
    ):
        assert aura("runs", *command) == (0, MINIMAL + "\n", "")


def test_a_record_is_added_once(project, log):
    append_runs(project, map(report, [*range(20), 3, 19]))
    shutil.rmtree(project.cache)
    append_runs(project, map(report, range(15, 25)))
    assert log.read_bytes() == lines_of(*map(report, range(25)))


def test_records_whose_keys_collide_are_both_kept(project, monkeypatch):
    monkeypatch.setattr(run_index, "key_of", lambda line: 7)
    for number in (1, 2, 1):
        append_runs(project, [report(number)])
    assert numbers(list_runs(project)) == [1, 2]


def test_a_new_run_reads_none_of_the_old_ones(project, monkeypatch):
    append_runs(project, map(report, range(50)))
    hashed, key = [], run_index.key_of
    monkeypatch.setattr(run_index, "key_of", lambda line: hashed.append(line) or key(line))
    append_runs(project, [report(50)])
    assert hashed == [encode(report(50))]


def test_eight_writers_lose_and_repeat_nothing(project):
    def write(writer):
        for number in range(6):
            append_runs(project, [report(writer * 3 + number)])

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(8)))
    assert sorted(numbers(list_runs(project))) == list(range(27))


def test_a_run_is_found_by_a_unique_prefix(project):
    reports = [report(number) for number in range(40)]
    append_runs(project, reports)
    for one in reports:
        assert get_run(project, content_id(one)[:7].upper()) == one
    firsts = [content_id(one)[0] for one in reports]
    with pytest.raises(Refusal, match="is ambiguous: it fits several runs"):
        get_run(project, max(firsts, key=firsts.count))
    for absent in (content_id(reports[0])[:-4] + "0000", "../x", ""):
        with pytest.raises(Refusal, match="no run has an id that starts with"):
            get_run(project, absent)


figures = st.none() | st.floats(allow_nan=False, allow_infinity=False) | st.sampled_from([0.0, 1.0])


@given(
    st.lists(figures, max_size=25),
    st.sampled_from(["sqn", "max_r_drawdown", "max_drawdown", "total_pips"]),
    st.none() | st.integers(1, 30),
)
def test_ranking_is_a_stable_sort_with_nulls_last(tmp_path_factory, values, metric, top):
    project = mark_project(tmp_path_factory.mktemp("rank"))
    project.runs.mkdir()
    reports = [report(number, **{metric: value}) for number, value in enumerate(values)]
    run_log.log_path(project).write_bytes(lines_of(*reports))
    sign = 1 if "drawdown" in metric else -1
    keys = [math.inf if value is None else sign * value for value in values]
    expected = sorted(range(len(values)), key=keys.__getitem__)[:top]
    assert numbers(rank_runs(project, metric, top)) == expected
    assert numbers(latest_runs(project, top or 99)) == list(range(len(values)))[-(top or 99) :]


@pytest.mark.parametrize("metric", METRICS)
def test_every_metric_ranks_in_its_own_direction(project, metric):
    kind = int if METRICS[metric].whole else float
    append_runs(project, [report(n, **{metric: kind(n)}) for n in (2, 3, 1)])
    assert numbers(rank_runs(project, metric)) == [3, 2, 1][:: METRICS[metric].better]


def test_a_name_that_looks_like_a_metric_is_not_read_as_one(project):
    append_runs(project, [report(1, strategy='"sqn":99,'), report(2, sqn=1.0)])
    assert numbers(rank_runs(project, "sqn")) == [2, 1]


def test_queries_choose_by_strategy_and_instrument(project):
    pairs = [("A", "macd"), ("B", "macd"), ("A", "rsi")] * 3
    append_runs(project, [report(number, *pair) for number, pair in enumerate(pairs)])
    for query, expected in (
        (Query("macd", "A"), [0, 3, 6]),
        (Query(content_id("rsi")[:8]), [2, 5, 8]),
        (Query(instrument="B"), [1, 4, 7]),
        (Query("none"), []),
    ):
        assert numbers(list_runs(project, query)) == expected
        assert numbers(latest_runs(project, 2, query)) == expected[-2:]
        assert numbers(rank_runs(project, "total_pips", None, query)) == expected[::-1]


def _append_by_hand(project, log):
    log.write_bytes(log.read_bytes() + lines_of(report(77)))


def _edit_in_place(project, log):
    log.write_bytes(log.read_bytes().replace(b"15.0", b"95.0"))
    os.utime(log, ns=(0, log.stat().st_mtime_ns + 10**9))  # a file system's clock ticks slowly


def _cut_short(project, log):
    log.write_bytes(lines_of(*map(report, range(10, 14))))


def _replace_by_a_longer(project, log):
    log.write_bytes(lines_of(*map(report, range(200, 100, -2))))


def _save_on_windows(project, log):
    log.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")


def _delete_the_index(project, log):
    shutil.rmtree(project.cache)


def _garble_the_index(project, log):
    for file in project.cache.iterdir():
        file.write_bytes(b"not a database" * 99)


def _block_the_cache(project, log):
    shutil.rmtree(project.cache)
    project.cache.write_text("a file, so no index can be kept here")


@pytest.mark.parametrize(
    "meddle",
    [
        _append_by_hand,
        _edit_in_place,
        _cut_short,
        _replace_by_a_longer,
        _save_on_windows,
        _delete_the_index,
        _garble_the_index,
        _block_the_cache,
    ],
)
def test_the_index_follows_the_log(project, log, meddle):
    append_runs(project, map(report, range(10, 40)))
    assert numbers(rank_runs(project, "total_pips", 1)) == [39]
    meddle(project, log)
    truth = [json.loads(line) for line in log.read_text("utf-8-sig").split()]
    held = [int(record["metrics"]["total_pips"]) for record in truth]
    append_runs(project, map(report, [held[0], held[-1], 5]))
    assert numbers(list_runs(project)) == [*held, 5]
    assert numbers(rank_runs(project, "total_pips")) == sorted([*held, 5], reverse=True)
    assert all(get_run(project, content_id(report(n))) == report(n) for n in held)


def test_a_read_only_project_is_read_but_not_written(project, log, monkeypatch):
    def denied(path):
        raise PermissionError(13, "Permission denied", str(path))

    log.write_bytes(lines_of(report(1), report(2)))
    monkeypatch.setattr(run_index, "locked", denied)
    assert numbers(rank_runs(project, "total_pips")) == [2, 1]
    with pytest.raises(PermissionError):
        append_runs(project, [report(3)])
    assert [path.name for path in project.runs.iterdir()] == ["runs.jsonl"]


@pytest.mark.parametrize("stop", [KeyboardInterrupt(), sqlite3.OperationalError("disk is full")])
def test_a_stop_between_the_log_and_its_index_repeats_nothing(project, log, monkeypatch, stop):
    append_runs(project, [report(1)])
    append, stops = run_index.append_lines_locked, [stop]

    def append_then_stop(*arguments):
        offset = append(*arguments)
        if stops:
            raise stops.pop()
        return offset

    monkeypatch.setattr(run_index, "append_lines_locked", append_then_stop)
    with contextlib.suppress(KeyboardInterrupt):
        append_runs(project, [report(2)])
    append_runs(project, [report(2), report(3)])
    assert log.read_bytes() == lines_of(report(1), report(2), report(3))


def test_a_torn_last_line_is_left_out_and_never_harms_the_next(aura, project, log):
    log.write_bytes(lines_of(report(1)) + encode(report(2))[:50])
    notice = "notice: runs/runs.jsonl ends in an unfinished line, which is left out\n"
    for command in (("list",), ("list", "--last", 5), ("rank", "total_pips")):
        assert aura("runs", *command) == (0, lines_of(report(1)).decode(), notice)
    append_runs(project, [report(3)])
    assert log.read_bytes() == lines_of(report(1), report(3))
    assert numbers(rank_runs(project, "total_pips")) == [3, 1]


@pytest.mark.parametrize("damage", [b"\xff\x00", b"{}", encode(report(9))[:40] + encode(report(9))])
def test_a_damaged_line_is_named_and_hides_no_other(aura, project, log, damage):
    log.write_bytes(lines_of(report(2)) + damage + b"\n" + lines_of(report(1)))
    notice = "notice: runs/runs.jsonl has 1 damaged line(s), which are left out; see: aura doctor\n"
    for command in (("list",), ("rank", "total_pips", "--top", 2), ("rank", "total_pips")):
        assert aura("runs", *command) == (0, lines_of(report(2), report(1)).decode(), notice)
    assert [fault.where for fault in check_runs(project)] == ["runs/runs.jsonl, line 2"]


def test_space_around_records_is_never_printed(aura, log):
    reports = [report(number) for number in range(40)]
    forms = [b" %b\r\n", b"%b\n\n", b"\t%b \n", b"%b\n"]
    lines = (forms[at % 4] % encode(one) for at, one in enumerate(reports))
    log.write_bytes(b"\xef\xbb\xbf" + b"".join(lines))
    assert aura("runs", "list") == (0, lines_of(*reports).decode(), "")
    assert aura("runs", "rank", "total_pips") == (0, lines_of(*reports[::-1]).decode(), "")
    assert aura("runs", "rank", "max_drawdown", "--top", 5).out == lines_of(*reports[:5]).decode()


def test_a_second_rank_of_everything_parses_nothing(project, monkeypatch):
    append_runs(project, map(report, range(30)))
    first = list(rank_runs(project, "total_pips"))
    monkeypatch.setattr(ranking, "decoded", None)
    monkeypatch.setattr(ranking, "is_record", None)
    assert list(rank_runs(project, "total_pips")) == first


def test_a_log_cut_short_during_a_rank_is_refused(project, log):
    append_runs(project, map(report, range(30)))
    ranked = rank_runs(project, "total_pips")
    next(ranked)
    log.write_bytes(b"")
    with pytest.raises(Refusal, match="cut short while it was being read"):
        list(ranked)


def test_a_record_of_a_later_release_is_listed_but_not_misread(aura, terminal, log):
    later = MINIMAL.replace('"seed":0', '"seed":0,"novelty":1')
    log.write_text(later + "\n")
    assert aura("runs", "list").out == later + "\n"
    outcome = terminal("runs", "show", hashlib.sha256(later.encode()).hexdigest())
    assert outcome.code == 1
    assert "If a newer Aura wrote it, upgrade." in outcome.err


def test_ranking_on_unknown_costs_says_how_to_mend_it(aura, project):
    append_runs(project, [report(1, "US500", spread=None, sqn=None)])
    problem = "sqn is net of costs, which are unknown in the runs on US500"
    fix = (
        "\n  State them, and run again: aura data set US500 --spread X (0 states none). "
        "Or rank on expectancy_r, which is before costs.\n"
    )
    assert aura("runs", "rank", "sqn") == (1, "", f"error: {problem}{fix}")
    append_runs(project, [report(2, sqn=-1.0)])
    ranked = lines_of(report(2, sqn=-1.0), report(1, "US500", spread=None, sqn=None)).decode()
    assert aura("runs", "rank", "sqn") == (
        0,
        ranked,
        f"notice: {problem}, so those come last.{fix}",
    )
    assert aura("runs", "rank", "sqn", "--instrument", "GER40").err == ""


def test_an_empty_registry_and_bad_arguments(aura, project):
    assert aura("runs", "list") == aura("runs", "rank", "sqn") == (0, "", "")
    outcome = aura("runs", "rank", "total_pip")
    assert outcome.code == 1
    assert outcome.err.startswith("error: unknown metric 'total_pip'; did you mean 'total_pips'?")
    assert aura("runs", "rank", "sqn", "--top", 0).code == 2


def test_a_terminal_gets_tables(terminal, project):
    append_runs(project, [report(n, sqn=n / 4, n_trades=40) for n in range(30)])
    best = content_id(report(29, sqn=7.25, n_trades=40))
    ranked = terminal("runs", "rank", "sqn")
    rows = [" ".join(line.split()) for line in ranked.out.splitlines()[4:]]
    assert ranked.out.startswith("sma_cross, GER40, 1970-01-01 to 1970-01-02\n")
    assert rows[0] == f"{best[:12]} fast=29 7.25 40"
    assert len(rows) == 20
    assert "see more with --top N" in ranked.err
    append_runs(project, [msgspec.json.decode(MINIMAL, type=RunReport)])
    mixed = " ".join(terminal("runs", "list", "--last", 2).out.split())
    assert f"{best[:12]} sma_cross GER40 1970-01-01 to 1970-01-02 fast=29 - 40" in mixed
    assert "sma_fast=2 sma_slow=4 exposure_scale=1 - -" in mixed
    shown = terminal("runs", "show", best[:12]).out
    assert all(text in shown for text in (f"content:{best}", "fast=29 stop_atr=3", "spread=1"))
