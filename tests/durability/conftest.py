import pytest

from scripts.make_fixture import copy_of_sample


@pytest.fixture
def sample(tmp_path, monkeypatch):
    """A copy of the project that holds every stored format. It is also the current folder."""
    folder = copy_of_sample(tmp_path / "project")
    monkeypatch.chdir(folder)
    return folder
