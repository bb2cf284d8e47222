import unicodedata

import pytest

from aura.knowledge.solve.solver import solve


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_accent_reads_the_same_however_it_is_saved(form):
    text = "Renée has 3 piñatas and buys 4 more piñatas. How many piñatas does Renée have?"
    solution = solve(unicodedata.normalize(form, text))
    assert (solution.answer, solution.unit) == ("7", "piñata")
