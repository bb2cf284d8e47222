import json
import os
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.knowledge.solve.scoring import is_right
from aura.knowledge.solve.solver import solve

# Each story is its facts, its question, and the answer from its numbers a, b and c.
STORIES = [
    (
        [
            "{P} has {c}00 {things}.",
            "{P} gives {a} {things} to {Q}.",
            "{P} buys {b} more {things}.",
        ],
        "How many {things} does {P} have now?",
        lambda a, b, c: c * 100 - a + b,
    ),
    (
        ["{P} has {a} {things}.", "{Q} has {b} more than {c} times as many {things} as {P}."],
        "How many {things} does {Q} have?",
        lambda a, b, c: a * c + b,
    ),
    (
        ["{P} buys {a} boxes.", "Each box holds {b} {things}.", "Each of the {things} costs ${c}."],
        "How much does {P} spend?",
        lambda a, b, c: a * b * c,
    ),
    (
        ["{P} paints {a} {things} an hour.", "{P} paints for {b} hours."],
        "How many {things} does {P} paint?",
        lambda a, b, c: a * b,
    ),
]
IRRELEVANT = ["The sky is blue.", "Wendell owns 7 ladders.", "Wendell is 41 years old."]

numbers = st.integers(2, 40)


@st.composite
def problems(draw):
    facts, question, answer = draw(st.sampled_from(STORIES))
    names = draw(st.permutations(["Ida", "Rob", "Mrs. Okafor", "Xiulan", "Tariq"]))
    values = {letter: draw(numbers) for letter in "abc"}
    things = draw(st.sampled_from(["plums", "marbles", "tiles", "zibbets"]))
    fill = {"P": names[0], "Q": names[1], "things": things, **values}
    return [fact.format(**fill) for fact in facts], question.format(**fill), answer(**values)


@given(problems())
def test_the_answer_follows_the_names_and_numbers(problem):
    facts, question, answer = problem
    assert solve(" ".join([*facts, question])).answer == str(Fraction(answer))


@given(problems(), st.sampled_from(IRRELEVANT), st.integers(0, 3))
def test_an_irrelevant_sentence_changes_nothing(problem, sentence, at):
    facts, question, answer = problem
    assert solve(" ".join([*facts[:at], sentence, *facts[at:], question])).answer == str(answer)


@given(problems(), st.data())
def test_a_number_made_vague_gives_a_refusal(problem, data):
    facts, question, _ = problem
    text = " ".join([*facts, question])
    number = data.draw(st.sampled_from(list(re.finditer(r"\$?\d+", text))))
    vague = data.draw(st.sampled_from(["some", "several", "a few", "many"]))
    vague += " dollars" if number[0].startswith("$") else ""
    assert solve(text[: number.start()] + vague + text[number.end() :]).answer is None


@given(problems(), st.data())
def test_a_number_left_out_gives_a_refusal(problem, data):
    facts, question, _ = problem
    text = " ".join([*facts, question])
    number = data.draw(st.sampled_from(list(re.finditer(r"\$?\d+", text))))
    assert solve(text[: number.start()] + text[number.end() :]).answer is None


@given(problems())
def test_removing_the_first_fact_gives_a_refusal(problem):
    facts, question, _ = problem
    assert solve(" ".join([*facts[1:], question])).answer is None


@given(problems(), st.randoms(use_true_random=False))
def test_scrambled_words_give_a_result_or_a_reason(problem, random):
    words = " ".join([*problem[0], problem[1]]).split()
    for _ in range(3):
        words.insert(random.randrange(len(words)), words.pop(random.randrange(len(words))))
    solution = solve(" ".join(words[: random.randint(1, len(words))]))
    assert (solution.answer is None) == bool(solution.reason)


@pytest.mark.parametrize(
    ("name", "least_right"), [("asdiv_study", 0.65), ("unanswerable_study", 0)]
)
def test_no_wrong_answer_on_a_studied_set(shared, name, least_right):
    lines = (shared / "wordproblems" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    answers = [(solve(p["question"]).answer, p) for p in map(json.loads, lines)]
    given_answers = [(answer, problem) for answer, problem in answers if answer is not None]
    wrong = {p["id"] for answer, p in given_answers if not is_right(answer, p["answer"])}
    assert wrong <= {"asdiv-nluds-2038"}  # it asks for packs, and its answer counts plates
    assert len(given_answers) >= least_right * len(lines)


def test_a_refusal_does_not_depend_on_the_order_of_sets():
    text = (
        "Rob needs 40 plates. He already has 26 plates. Ida needs 4 plates. How many more plates "
        "should Rob buy?"
    )
    program = f"from aura.knowledge.solve.solver import solve; print(solve({text!r}).reason)"
    reasons = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        ).strip()
        for seed in "1234"
    }
    assert reasons == {'it is unclear which goal is meant: "4 plates"'}
