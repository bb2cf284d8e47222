import json

import pytest
from msgspec.structs import replace
from scipy.stats import beta

from aura.knowledge.solve.checker import replays
from aura.knowledge.solve.scoring import error_bound, is_right
from aura.knowledge.solve.solver import solve

EGGS = "Ida has 3 boxes of 12 eggs. She uses 5 eggs. How many eggs does she have left?"
PAIR = "Ida has 4 more kites than Rob. Together they have 30 kites. How many kites does Rob have?"
VAGUE = "Ida has some eggs. She uses 5 eggs. How many eggs does she have left?"
BOUND = "Ida has at least 9 eggs. She uses 5 eggs. How many eggs does she have left?"


@pytest.fixture
def problems(tmp_path):
    lines = [
        {"id": "eggs", "question": EGGS, "answer": "31"},
        {"id": "mislabelled", "question": PAIR, "answer": 14},
        {"id": "vague", "question": VAGUE, "answer": None},
        {"id": "bound", "question": BOUND, "answer": None},
        {"id": 5, "question": BOUND, "answer": None},
    ]
    path = tmp_path / "problems.jsonl"
    path.write_text("".join(json.dumps(line) + "\r\n\r\n" for line in lines), encoding="utf-8-sig")
    return path


def test_solve_prints_the_answer_and_each_operand(aura):
    outcome = aura("solve", EGGS)
    assert outcome.code == 0
    assert outcome.out.startswith("Answer: 31, unit: egg\n")
    assert '12 from "12 eggs" (problem_text)' in outcome.out
    assert "36 from step 1 (derived)" in outcome.out


def test_a_refusal_is_a_result(aura):
    outcome = aura("solve", BOUND)
    assert (outcome.code, outcome.err) == (0, "")
    assert outcome.out.startswith('Refused: this is a bound or an estimate: "at least 9"')


def test_batch_and_json_give_the_same_record(aura, problems):
    records = [json.loads(line) for line in aura("solve", "--batch", problems).out.splitlines()]
    assert [record["id"] for record in records] == ["eggs", "mislabelled", "vague", "bound", 5]
    assert records[0].keys() >= {"id", "status", "answer", "unit", "reason", "steps"}
    assert (records[2]["status"], records[2]["answer"]) == ("refused", None)
    assert json.loads(aura("solve", EGGS, "--json").out) == records[0] | {"id": None}


def test_score_counts_and_bounds(aura, problems):
    assert "right 1 / refused 3 / wrong 1" in aura("solve", "--score", problems).out
    result = json.loads(aura("solve", "--score", problems, "--json").out)
    assert result["wrong_ids"] == ["mislabelled"]
    assert result["error_bound"] == pytest.approx(0.95**0.5)


def test_score_names_a_line_with_no_usable_answer(aura, tmp_path):
    path = tmp_path / "bad.jsonl"
    path.write_text(json.dumps({"question": EGGS, "answer": "lots"}))
    outcome = aura("solve", "--score", path)
    assert outcome.code == 1
    assert "line 1: the answer is no number" in outcome.err


@pytest.mark.parametrize("arguments", [(), (EGGS, "--batch", "problems.jsonl")])
def test_solve_takes_exactly_one_input(aura, arguments):
    assert aura("solve", *arguments).code == 2


def test_gaps_ranks_by_the_problems_blocked_alone(aura, problems):
    report = json.loads(aura("gaps", problems, "--json").out)
    ranked = [(gap["label"], gap["key"], gap["blocks_alone"]) for gap in report["gaps"]]
    assert ranked == [("hazard", "inexact_amount", 2), ("underdetermined", "unknown_amount", 1)]
    assert [refusal["id"] for refusal in report["refusals"]] == ["vague", "bound", 5]
    assert "Refused 3 of 5 problems." in aura("gaps", problems).out


@pytest.mark.parametrize(("wrong", "answered"), [(0, 1), (0, 300), (3, 50), (49, 50)])
def test_the_bound_is_clopper_pearson(wrong, answered):
    assert error_bound(wrong, answered) == pytest.approx(
        beta.ppf(0.95, wrong + 1, answered - wrong)
    )


@pytest.mark.parametrize(
    ("answer", "published", "right"),
    [("10/3", "3.33", True), ("10/3", "3", False), ("13/4", "3.0", False), ("2/5", "2/5", True)],
)
def test_a_published_answer_may_be_rounded(answer, published, right):
    assert is_right(answer, published) is right


@pytest.mark.parametrize("text", [EGGS, PAIR])
def test_the_checker_rejects_a_tampered_derivation(text):
    solution = solve(text)
    first, *rest = solution.steps
    operand = first.operands[0]
    assert replays(solution.steps, solution.answer)
    assert not replays(solution.steps, "999")
    for tampered in (
        replace(first, value="999"),
        replace(first, expression=first.expression.replace("×", "+").replace("+ 4", "- 4")),
        replace(first, operands=first.operands[1:]),
        replace(first, operands=(replace(operand, source=""), *first.operands[1:])),
    ):
        assert not replays([tampered, *rest], solution.answer)
