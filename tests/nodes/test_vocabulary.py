"""A project's own nodes, and installed ones."""

import json
import os
import subprocess
import sys

import pytest

from aura.blueprints.authoring import strategy
from aura.blueprints.feeds import bars
from aura.engine.hashing import code_hash
from aura.faults import Refusal
from aura.market.store import store_bars
from aura.market.synthetic import synthetic_bars
from aura.nodes.broker import exposure
from aura.nodes.vocabulary import check_nodes, standard_nodes, vocabulary
from aura.project import mark_project
from aura.registry.blueprints import BLUEPRINTS
from tests.nodes.support import run

API = "from aura.nodes.api import *\n"
HELPER = "def factor():\n    return 2.0\n"


def scaled(statement, call):
    return f"{API}{statement}\n@node\ndef scaled(x: float) -> float:\n    return x * {call}\n"


def write(project, files):
    for name, text in files.items():
        file = project.nodes / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        os.utime(file, (1e9, 1e9))


def factor_of(project, **options):
    return run(vocabulary(project)["Scaled"], [1.0], **options)[0]


@pytest.mark.parametrize(
    ("file", "statement", "call"),
    [
        ("helpers.py", "import helpers", "helpers.factor()"),
        ("helpers.py", "from helpers import factor", "factor()"),
        ("helpers.py", "from .helpers import factor", "factor()"),
        ("helpers.py", "from . import helpers", "helpers.factor()"),
        ("helpers.py", "from nodes.helpers import factor", "factor()"),
        ("helpers.py", "import nodes.helpers", "nodes.helpers.factor()"),
        ("lib/sums.py", "from lib.sums import factor", "factor()"),
        ("lib/sums.py", "import lib.sums as sums", "sums.factor()"),
        ("lib/__init__.py", "import lib", "lib.factor()"),
        ("pytest.py", "from pytest import factor", "factor()"),
    ],
)
def test_an_edit_of_the_same_size_and_time_takes_effect(project, file, statement, call):
    write(project, {"a.py": scaled(statement, call), file: HELPER})
    assert factor_of(project) == 2
    before = code_hash([vocabulary(project)["Scaled"]])
    write(project, {file: HELPER.replace("2.0", "3.0")})
    assert factor_of(project) == 3
    assert code_hash([vocabulary(project)["Scaled"]]) != before
    assert not list(project.nodes.rglob("*.pyc"))


def test_compiled_code_follows_an_edit_of_a_helper(project):
    write(project, {"a.py": scaled("import helpers", "helpers.factor()"), "helpers.py": HELPER})
    assert factor_of(project, compiled=True) == 2
    write(project, {"helpers.py": HELPER.replace("2.0", "3.0")})
    assert factor_of(project, compiled=True) == 3


def test_the_code_hash_is_the_same_in_a_copy_of_the_project(project, tmp_path):
    files = {"a.py": scaled("import helpers", "helpers.factor()"), "helpers.py": HELPER}
    copy = mark_project(tmp_path / "copy")
    write(project, files)
    write(copy, {name: text.replace("\n", "\r\n") for name, text in files.items()})
    assert code_hash([vocabulary(project)["Scaled"]]) == code_hash([vocabulary(copy)["Scaled"]])


def test_two_projects_keep_their_own_helpers(project, tmp_path):
    other = mark_project(tmp_path / "other")
    for each, helper in ((project, HELPER), (other, HELPER.replace("2.0", "5.0"))):
        write(each, {"a.py": scaled("import helpers", "helpers.factor()"), "helpers.py": helper})
    first, second = vocabulary(project), vocabulary(other)
    assert [run(known["Scaled"], [1.0])[0] for known in (first, second)] == [2, 5]
    assert "helpers" not in sys.modules


def test_a_file_may_share_its_name_with_a_standard_module(project):
    write(project, {"math.py": scaled("import math", "math.sqrt(4.0)")})
    assert factor_of(project) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(project, encoding, newline):
    write(project, {"my node.py": scaled("# é", "2").replace("\n", newline).encode(encoding)})
    assert factor_of(project) == 2


@pytest.mark.parametrize("file", ["__init__.py", "deep/er/a.py", "deep/__init__.py"])
def test_a_node_anywhere_under_the_folder_joins(project, aura, file):
    write(project, {file: scaled("print('loading')", "2"), ".ipynb_checkpoints/a.py": "?"})
    outcome = aura("node", "show", "Scaled", "--json")
    assert json.loads(outcome.out)["origin"] == f"nodes/{file}"
    assert outcome.err == "loading\n"


def test_imported_and_private_nodes_are_not_added(project):
    text = f"{API}from aura.nodes.averages import sma\n@node\ndef _hidden(x): return x\n"
    write(project, {"a.py": text, "b.py": scaled("from a import sma", "2"), ".#a.py": "?"})
    assert set(vocabulary(project)) - set(standard_nodes()) == {"Scaled"}
    assert not list(check_nodes(project))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x = 1\ndef f(:\n", r"broken.py, line 2: not valid Python"),
        ("x = 1\ny = x / 0\n", r"broken.py, line 2: ZeroDivisionError(.|\n)*y = x / 0"),
        ("\nimport not_installed\n", r"broken.py, line 2: .*No module named 'not_installed'"),
        ("\nraise SystemExit(3)\n", r"broken.py, line 2: SystemExit"),
        (f"{API}@node\ndef f(x: str): return x\n", r"broken.py, line 2, node f: the port 'x'"),
        (f"{API}@node(stat={{}})\ndef f(x): return x\n", r"broken.py, line 2.*stat"),
        ("x = 1\n".encode("utf-16"), r"broken.py: .*UTF-8"),
        ("x = 1\ny = 'é'\n".encode("cp1252"), r"broken.py.*UTF-8"),
    ],
)
def test_a_broken_file_gives_its_own_line_and_stops_only_what_may_need_it(
    project, aura, text, expected
):
    write(project, {"broken.py": text, "good.py": scaled("", "2")})
    known = vocabulary(project)
    assert known["Sma"]
    assert known["Scaled"]
    with pytest.raises(Refusal, match=expected):
        known.get("PerhapsInThatFile")
    listing = aura("node", "list")
    assert listing.code == 1
    assert "Scaled" in listing.out
    assert "broken.py" in listing.err


def test_a_broken_helper_is_reported_once(project):
    write(project, {"a.py": scaled("import helpers", "2"), "helpers.py": "\n\nnonsense\n"})
    [fault] = check_nodes(project)
    assert fault.where.endswith("helpers.py, line 3")


def test_a_name_taken_twice_is_never_resolved_silently(project):
    write(project, {"a.py": f"{API}@node\ndef sma(x): return x\n"})
    with pytest.raises(Refusal, match=r"nodes/a.py, line 2: the name Sma is taken"):
        vocabulary(project)["Sma"]


@pytest.fixture
def install(tmp_path, monkeypatch):
    def with_entry_point(target):
        info = tmp_path / "site" / "extra_nodes-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: extra-nodes\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[aura.nodes]\nextra = {target}\n")
        (info.parent / "extra_nodes.py").write_text(scaled(HELPER, "factor()"))
        monkeypatch.syspath_prepend(info.parent)

    yield with_entry_point
    sys.modules.pop("extra_nodes", None)


@pytest.mark.parametrize("target", ["extra_nodes", "extra_nodes:scaled"])
def test_an_installed_node_joins_by_entry_point(install, target):
    install(target)
    known = vocabulary(None)
    assert run(known["Scaled"], [1.0])[0] == 2
    assert known.origin("Scaled") == "extra_nodes"


@pytest.mark.parametrize("target", ["extra_nodes:factor", "extra_nodes:missing", "missing"])
def test_a_bad_entry_point_is_named(install, target):
    install(target)
    [fault] = vocabulary(None).faults()
    assert fault.where == f"entry point extra = {target}"


def test_the_vocabulary_imports_nothing_heavy():
    program = (
        "import sys, aura.nodes.strategies\n"
        "from aura.nodes.vocabulary import vocabulary\n"
        "vocabulary(None)['Sma']\n"
        "print({'numpy', 'numba', 'importlib.metadata'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_an_edit_reaches_the_next_run_and_its_record(project, aura):
    store_bars(project, "X", synthetic_bars(100, 1))
    write(project, {"a.py": scaled("import helpers", "helpers.factor()"), "helpers.py": HELPER})

    @strategy
    def mine():
        return exposure(vocabulary(project)["Scaled"](bars.close - bars.open), 1000)

    BLUEPRINTS.put(project, mine.blueprint)
    before = json.loads(aura("run", "mine", "--instrument", "X", "--json").out)
    write(project, {"helpers.py": HELPER.replace("2.0", "4.0")})
    after = json.loads(aura("run", "mine", "--instrument", "X", "--json").out)
    assert after["metrics"]["total_pips"] == 2 * before["metrics"]["total_pips"] != 0
    assert after["manifest"]["node_code_hash"] != before["manifest"]["node_code_hash"]


@pytest.mark.parametrize("module", ["api", "broker", "clock"])
def test_operators_work_whichever_module_is_imported_first(module):
    program = f"import aura, aura.nodes.{module}; aura.bars.close - 1"
    subprocess.run([sys.executable, "-c", program], check=True)
