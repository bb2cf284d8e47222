import json

import pytest


@pytest.fixture(scope="session")
def oracles(shared):
    return json.loads((shared / "statistics-oracles.json").read_text())
