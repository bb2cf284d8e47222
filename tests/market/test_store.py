import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aura.documents.costs import Costs
from aura.faults import Refusal
from aura.market import catalog
from aura.market.bars import Bars
from aura.market.resample import resample
from aura.market.store import check_instruments, load_instrument, store_bars
from aura.market.synthetic import synthetic_bars
from aura.project import mark_project

ALL = synthetic_bars(2000, 1)


def part(rows, of=ALL, scale=1.0):
    time_ms, *values = (column[rows] for column in of.columns.values())
    if of.end_ms is not None:
        return Bars(time_ms, *values[:5], of.bar_ms, values[5])
    return Bars.from_arrays(time_ms, *(scale * column for column in values), of.bar_ms)


def rows_of(bars):
    return {
        row[0]: row[1:] for row in zip(*(c.tolist() for c in bars.columns.values()), strict=True)
    }


def stored_bytes(project):
    return sum(path.stat().st_size for path in project.runs.rglob("*") if path.is_file())


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(
            st.sets(st.integers(0, 15), min_size=1),
            st.sampled_from(["merge", "overwrite", "replace"]),
            st.sampled_from([1.0, 1.0, 2.0]),
        ),
        max_size=6,
    )
)
def test_every_earlier_version_can_be_loaded(tmp_path_factory, imports):
    project, model, history = mark_project(tmp_path_factory.mktemp("store")), {}, {}
    for rows, mode, scale in imports:
        bars = part(sorted(rows), scale=scale)
        new = rows_of(bars)
        if mode == "merge" and any(model.get(time, row) != row for time, row in new.items()):
            with pytest.raises(Refusal, match="conflict"):
                store_bars(project, "X", bars)
            continue
        store_bars(project, "X", bars, mode=mode)
        model = new if mode == "replace" else model | new
        history[load_instrument(project, "X").bars.content_hash] = sorted(model.items())
    for data_hash, rows in history.items():
        assert list(rows_of(load_instrument(project, "X", data_hash).bars).items()) == rows
    assert not list(check_instruments(project))


def test_no_bar_is_kept_twice_and_the_hash_ignores_how_they_came(project):
    for start in (*range(1000, 2000, 100), *range(900, -1, -100)):
        store_bars(project, "X", part(slice(start, start + 150)))
    assert load_instrument(project, "X").bars.content_hash == ALL.content_hash
    assert stored_bytes(project) < 1.2 * 48 * len(ALL)


def test_days_of_other_lengths_survive_an_append(project):
    days = resample(
        synthetic_bars(200, 1, bar_ms=3_600_000, start_ms=1_792_360_800_000), "1d", "Europe/Berlin"
    )
    first = store_bars(project, "X", part(slice(3), days)).versions[-1].data_hash
    store_bars(project, "X", part(slice(3, None), days))
    assert days.end_ms is not None
    assert load_instrument(project, "X").bars.close_ms.tolist() == days.close_ms.tolist()
    assert len(load_instrument(project, "X", first).bars) == 3
    assert not list(check_instruments(project))


def test_bars_that_do_not_fit_are_refused(project):
    store_bars(project, "X", ALL)
    with pytest.raises(Refusal, match="has bars of 15m, not 1h"):
        store_bars(project, "X", resample(ALL, "1h"))
    with pytest.raises(Refusal, match="overlaps"):
        store_bars(project, "X", synthetic_bars(5, 1, start_ms=int(ALL.time_ms[5]) + 60_000))
    with pytest.raises(Refusal, match="synthetic and real"):
        store_bars(project, "X", ALL, synthetic=True)


def test_terms_that_are_not_stated_stay(project):
    store_bars(project, "X", ALL, pip_size=0.1, costs=Costs(spread=2))
    store_bars(project, "X", ALL, costs=Costs(slippage=0))
    instrument = load_instrument(project, "X")
    assert (instrument.pip_size, instrument.costs) == (0.1, Costs(2.0, 0.0))
    assert len(catalog.require_entry(project, "X").versions) == 1


def test_names_stay_apart_and_inside_the_project(project):
    names = ["EUR/USD", "eur/usd", "EUR_USD", "^GDAXI", "../../up", "/etc/x", "CON", "..", "金"]
    for count, name in enumerate(names, 1):
        store_bars(project, name, part(slice(count)))
    assert catalog.instrument_names(project) == sorted(names)
    assert [len(load_instrument(project, name).bars) for name in names] == list(range(1, 10))
    assert len({path.name.lower() for path in (project.runs / "instruments").iterdir()}) == 9
    assert [path.name for path in project.root.parent.iterdir()] == ["project"]
    for name in ("", " X", "a\nb", "x" * 101):
        with pytest.raises(Refusal):
            store_bars(project, name, ALL)
    with pytest.raises(Refusal, match="did you mean '\\^GDAXI'"):
        load_instrument(project, "GDAXI")


def test_a_failed_write_leaves_the_old_state(project, monkeypatch):
    store_bars(project, "X", part(slice(100, 200)))

    def full_disk(project, entry):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(catalog, "write_entry", full_disk)
        for rows in (slice(300, 900), slice(0, 50)):
            with pytest.raises(OSError, match="No space"):
                store_bars(project, "X", part(rows))
    assert len(load_instrument(project, "X").bars) == 100
    store_bars(project, "X", part(slice(200, 210)))
    assert rows_of(load_instrument(project, "X").bars) == rows_of(part(slice(100, 210)))


def test_eight_writers_lose_nothing(project):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: store_bars(project, "X", part(slice(n, None, 8))), range(8)))
    assert load_instrument(project, "X").bars.content_hash == ALL.content_hash


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("bars-0/close", lambda data: b"\1" * 8 + data[8:], "do not match their hash"),
        ("bars-0/open", lambda data: data[:-1], "fewer than 2,000 bars"),
        ("instrument.json", lambda data: data.replace(b":2.0", b":0.0"), "does not match"),
        ("instrument.json", lambda data: data[:50], "damaged"),
        ("instrument.json", lambda data: data.replace(b'version":1', b'version":2'), "Upgrade"),
    ],
)
def test_damage_is_found_and_never_built_upon(project, file, change, message):
    store_bars(project, "X", ALL, costs=Costs(spread=2))
    path = catalog.folder_of(project, "X") / file
    path.write_bytes(change(path.read_bytes()))
    assert message in str(next(check_instruments(project)))
    with pytest.raises(Refusal, match=message):
        store_bars(project, "X", synthetic_bars(5, 1, start_ms=0))


def test_stored_bars_are_mapped_and_need_no_dataframe_library(project):
    store_bars(project, "X", ALL)
    bars = load_instrument(project, "X").bars
    assert isinstance(bars.close.base, np.memmap)
    assert rows_of(pickle.loads(pickle.dumps(bars))) == rows_of(ALL)
    script = (
        "import sys, aura.cli.data, aura.project; assert 'numpy' not in sys.modules\n"
        "from aura.market.store import load_instrument\n"
        "load_instrument(aura.project.require_project(), 'X')\n"
        "assert not {'polars', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
