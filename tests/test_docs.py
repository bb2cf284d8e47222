"""Runs every example in the README and the docs, each page in order in a project of its own.

A `python` block is executed. In a `console` block each `$ aura` line is run, and each line shown
under it must be in its output, with `...` for any text. A block with `file=NAME` is written there.
"""

import re
import shlex
from pathlib import Path

import pytest
import typer

from aura.api.scaffold import scaffold
from aura.cli.commands import app
from aura.documents.parameters import TRADE_RULE
from aura.documents.reports import METRICS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run_console(aura, text, monkeypatch):
    for example in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, *shown = example.splitlines()
        program, *arguments = shlex.split(line, comments=True)
        if program == "cd":
            monkeypatch.chdir(*arguments)
            continue
        assert program == "aura", line
        done = aura(*arguments)
        expected = re.search(r"# exit (\d)$", line)
        assert done.code == (int(expected[1]) if expected else 0), f"{line}\n{done.err}"
        output = " ".join((done.out + done.err).split())
        for each in shown:
            pattern = ".*".join(map(re.escape, " ".join(each.split()).split("...")))
            assert re.search(pattern, output), f"{line}\nlacks: {each}\n{done.out}{done.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, aura, tmp_path, monkeypatch):
    monkeypatch.chdir(scaffold(tmp_path / "project").project.root)
    scope = {"__name__": "__main__"}
    for language, file, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            Path(file).write_text(text, "utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec", dont_inherit=True), scope)
        elif language == "console":
            run_console(aura, text, monkeypatch)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_each_metric_and_rule_parameter_is_documented():
    text = (ROOT / "docs" / "trade-rules.md").read_text("utf-8")
    assert [n for n in (*METRICS, *(p.name for p in TRADE_RULE)) if f"`{n}`" not in text] == []


def commands_under(command, path=()):
    yield path
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from commands_under(command.get_command(None, name), (*path, name))


def test_each_command_shows_an_example(aura):
    paths = list(commands_under(typer.main.get_command(app)))
    assert len(paths) > 50
    assert [path for path in paths if "Example" not in aura(*path, "--help").out] == []


@pytest.mark.parametrize(("words", "offer"), [("aura sw", "sweep"), ("aura data im", "import")])
def test_shell_completion(aura, monkeypatch, words, offer):
    monkeypatch.setenv("_AURA_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", words)
    monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
    assert aura().out.split() == [offer]
