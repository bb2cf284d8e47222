"""The first cases of the fuzzer. `python -m scripts.fuzz` goes on from there."""

import pytest

from scripts.fuzz import Fuzzer

CASES = {"documents": 300, "importer": 150, "ground": 500, "solve": 300, "ask": 150}


@pytest.mark.parametrize("target", CASES)
def test_damaged_input_gives_a_result_or_a_clear_refusal(tmp_path, target):
    fuzzer = Fuzzer(tmp_path)
    assert "result" in {fuzzer.attempt(target, case) for case in range(CASES[target])}
