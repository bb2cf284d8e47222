"""The solver works on a frame: it reads no prose, and takes every conversion from a pack."""

import ast
from pathlib import Path

import pytest

from aura.knowledge import solve

SOURCES = sorted(Path(solve.__file__).parent.glob("*.py"))

READERS = ("re", "regex", "aura.knowledge.kernel.tokens", "aura.knowledge.kernel.grounding")
FACTORS = {7, 12, 16, 24, 30, 31, 36, 52, 60, 100, 360, 365, 366, 1000, 1760, 3600, 5280, 86_400}
PROSE = {"text", "surface", "source_token"}
TEXT_METHODS = {"split", "find", "index", "count", "lower", "startswith", "endswith", "partition"}


def is_prose(node, arguments):
    """A field that holds the problem's words, or an argument of such a name."""
    if isinstance(node, ast.Name):
        return node.id in PROSE & arguments
    return isinstance(node, ast.Attribute) and node.attr in PROSE


def offence(node, arguments):
    match node:
        case ast.Import(names) if any(alias.name in READERS for alias in names):
            return "a reader of prose"
        case ast.ImportFrom(module) if module in READERS:
            return "a reader of prose"
        case ast.Constant(value) if type(value) in (int, float) and value in FACTORS:
            return "a conversion constant"
        case ast.Attribute(value, method) if method in TEXT_METHODS and is_prose(value, arguments):
            return "raw text"
        case ast.Compare(left, _, others) if any(is_prose(n, arguments) for n in (left, *others)):
            return "raw text"
    return None


def offences(source):
    lines, nodes = source.splitlines(), list(ast.walk(ast.parse(source)))
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return [
        f"line {node.lineno}: {found}"
        for node in nodes
        if (found := offence(node, arguments))
        and not lines[node.lineno - 1].partition("# LEGACY_EXCEPTION:")[2].strip()
    ]


@pytest.mark.parametrize("file", SOURCES, ids=lambda file: file.name)
def test_the_solver_has_no_pattern_prose_or_conversion(file):
    assert offences(file.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "line",
    [
        "import re",
        "from re import search",
        "hours * 60",
        "'each' in frame.text",
        "lambda text: text.split()",
    ],
)
def test_the_guard_fails_unless_a_reason_is_given(line):
    assert offences(line) and offences(f"{line}  # LEGACY_EXCEPTION:")
    assert not offences(f"{line}  # LEGACY_EXCEPTION: a reason")
