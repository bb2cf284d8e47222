from pathlib import Path

import pytest
from msgspec.structs import replace

from aura.campaign.ledger import standings
from aura.campaign.ledger_store import check_ledger
from aura.campaign.runner import run_campaign
from aura.campaign.wording import cell_headline
from aura.documents.validation import read_campaign
from aura.faults import Refusal
from tests.campaign.lab import SCREEN, WHOLE, campaign_file, edge, first_bars, noise, stock


@pytest.fixture
def search(project):
    stock(project, X=edge(strength=0.07), COPY=edge(strength=0.07), Y=noise(3))

    def run(instrument="X", **options):
        file = campaign_file(project, SCREEN, instrument, **options)
        return run_campaign(project, read_campaign(file))

    return run


def standing(project, result):
    [one] = standings(project, result)
    return one.searches, one.points, one.overfit_probability


def test_a_search_in_parts_is_corrected_as_if_it_were_made_at_once(project, search):
    first = search(axes={"fast": [3, 6], "slow": [20, 40]})
    alone = first.cells[0].featured
    assert standing(project, first) == (1, 4, alone.overfit_probability)
    search(axes={"fast": [6, 15], "slow": [20, 40]})
    searches, points, in_parts = standing(project, first)
    assert (searches, points) == (2, 6) and in_parts > alone.overfit_probability
    search(axes={"fast": [3, 6, 15], "slow": [20, 40]})
    assert standing(project, first) == (3, 6, in_parts)
    assert search(axes={"fast": [3, 6], "slow": [20, 40]}) == first


def test_a_pass_that_the_ledger_doubts_says_so_in_its_headline(project, search):
    stock(project, STRONG=edge())
    result = search("STRONG", axes={"fast": [8], "slow": [21, 40]})
    [cell], [alone] = result.cells, standings(project, result)
    assert cell_headline(cell, alone).startswith("PASSED: ")
    doubted = replace(alone, overfit_probability=0.1)
    assert cell_headline(cell, doubted).startswith("PASSED, BUT IT MAY BE LUCK: ")


def test_a_sweep_or_a_run_counts_and_a_repeat_does_not(aura, project, search):
    result = search()
    before = standing(project, result)
    same = ("--axis", "slow=40,30,20", "--axis", "fast=3:9:3")
    assert aura("sweep", "sma_cross", "--instrument", "X", *same).code == 0
    search(seed=2)
    assert standing(project, result) == before
    assert aura("run", "sma_cross", "--instrument", "X", "--set", "fast=3").code == 0
    assert standing(project, result) == (2, *before[1:])
    assert aura("sweep", "sma_cross", "--instrument", "X", "--axis", "fast=3,40,80").code == 0
    assert standing(project, result)[:2] == (3, 11)
    assert standing(project, result)[2] > before[2]


def test_only_overlapping_bars_count_and_other_windows_are_bounded(project, search):
    half = first_bars(5120)
    result = search(windows=[half])
    before = standing(project, result)
    search("Y", windows=[half])
    search(windows=[(half[1], WHOLE[1])])
    assert standing(project, result) == before
    search()
    searches, points, probability = standing(project, result)
    assert (searches, points) == (2, 9)
    assert probability == pytest.approx(min(1, 2 * before[2]), rel=0.4)


def test_the_same_bars_under_another_name_count(project, search):
    result = search()
    search("COPY", axes={"fast": [50]})
    assert standing(project, result)[:2] == (2, 10)


SWEEP = ("sweep", "sma_cross", "--instrument", "X", "--axis", "fast=2,40,80")


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("{}")])
def test_a_lost_search_is_refused_on_its_own_bars_until_it_is_repeated(
    aura, project, search, spoil
):
    aura(*SWEEP)
    (file,) = project.runs.glob("ledger/*.json")
    here, elsewhere = search(), search("Y")
    before = standing(project, here)
    spoil(file)
    with pytest.raises(Refusal, match=rf"(?s){file.name}.*too kind.*sma_cross on X.*fast=2,40,80"):
        standing(project, here)
    assert aura("report", here.id).code == 1
    assert standing(project, elsewhere)[0] == 1
    aura(*SWEEP)
    assert standing(project, here) == before
    assert not list(check_ledger(project))


def test_a_lost_search_can_be_given_up_as_the_refusal_says(aura, project, search):
    aura(*SWEEP)
    (file,) = project.runs.glob("ledger/*.json")
    result, roll = search(), project.runs / "ledger.jsonl"
    file.write_text("")
    with pytest.raises(Refusal, match=r"delete the file and runs/ledger\.jsonl, line 1"):
        standing(project, result)
    roll.write_bytes(roll.read_bytes().partition(b"\n")[2])
    with pytest.raises(Refusal):  # unlisted, it may have been on any bars
        standing(project, search("Y"))
    file.unlink()
    assert standing(project, result)[0] == 1


def test_a_search_that_a_kill_left_unlisted_is_listed_by_its_repeat(aura, project, search):
    aura(*SWEEP)
    roll = project.runs / "ledger.jsonl"
    whole = roll.read_bytes()
    roll.write_bytes(whole[:-20])
    aura(*SWEEP)
    aura(*SWEEP)
    assert roll.read_bytes() == whole
