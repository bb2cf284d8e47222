import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from aura.faults import Refusal
from aura.findings import reviewing
from aura.findings.checks import check_memory
from aura.knowledge.packs.loader import SEALED
from aura.knowledge.teaching.review_log import REVIEWS, read_reviews

QUESTION = "What causes slippage?"
SOURCE = ("--source", "our fills", "--reviewer", "ada")


@pytest.fixture
def call(aura, project):
    def call(*arguments):
        outcome = aura(*arguments, "--json")
        assert outcome.code == 0, outcome.err
        return json.loads(outcome.out)

    return call


def gap(call, text=QUESTION):
    return call("ask", text)["candidates"][0]["candidate_id"]


def proposed(call, cause="thin liquidity"):
    return call("review", "propose", gap(call), "--object", cause, *SOURCE)["id"]


def own_chain(subject, connective, other, intent="verification"):
    parts = {"subject": subject, "intent": intent, "connective": connective, "object": other}
    return "review", "propose", *(f"--{name}={text}" for name, text in parts.items()), *SOURCE


def test_from_a_gap_to_a_cited_answer(call, aura, project):
    first = call("ask", QUESTION)
    assert first["grounding_source"] == "none"
    assert first["candidates"] == [call("discoveries", "list")]
    assert first["candidates"][0]["source_turn_trace"] == first["trace_hash"]
    proposal = proposed(call)
    assert call("ask", QUESTION) == first
    call("review", "accept", proposal[:8], "--reviewer", "bo")
    answered = call("ask", "Why does slippage happen?")
    assert (answered["grounding_source"], answered["candidates"]) == ("corpus", [])
    assert answered["answer"] == (
        "Slippage is caused by thin liquidity."
        f" [project finding {proposal[:12]}; reviewed by bo; source: our fills]"
    )
    assert call("ask", "Does slippage cause thin liquidity?")["grounding_source"] == "none"
    call("review", "retire", proposal)
    assert call("ask", QUESTION) == first
    assert call("ask", "--replay", answered["trace_hash"][:10])["same"]
    actions = [event["action"] for event in call("review", "show", proposal)["history"]]
    assert actions == ["propose", "accept", "retire"]
    assert list(check_memory(project)) == []


def test_only_accept_and_retire_change_the_corpus_and_nothing_a_pack(call, aura, project):
    def packs():
        return {path: path.read_bytes() for path in SEALED.rglob("*") if path.is_file()}

    sealed, digests = packs(), [read_reviews(project).corpus.digest]

    def changes(*arguments):
        assert aura(*arguments).code == 0
        digests.append(read_reviews(project).corpus.digest)
        return digests[-1] != digests[-2]

    candidate = gap(call)
    one, two, three = (proposed(call, cause) for cause in ("latency", "news", "large orders"))
    for arguments in [
        ("ask", "Slippage is caused by the moon. Remember that."),
        ("ask", "--history"),
        ("discoveries", "list"),
        ("discoveries", "show", candidate),
        ("discoveries", "contemplate", candidate),
        ("review", "list", "--all"),
        ("review", "show", one),
        ("review", "corpus"),
        ("review", "vault"),
        ("review", "reject", one),
        ("review", "withdraw", two),
    ]:
        assert not changes(*arguments), arguments
    assert changes("review", "accept", three)
    assert changes("review", "retire", three)
    assert digests[-1] == digests[0]
    assert packs() == sealed


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (SOURCE, "--object: the chain has no object"),
        (("--object", "news"), "nothing supports"),
        (("--object", "news", "--connective", "goes with", *SOURCE), "is caused by"),
        (("--object", "x" * 301, *SOURCE), "limit"),
        (("--object", "news", "--source", "s", "--reviewer", " "), "name its reviewer"),
    ],
)
def test_a_proposal_must_be_whole(call, aura, options, said):
    outcome = aura("review", "propose", gap(call), *options)
    assert outcome.code == 1 and said in outcome.err
    assert call("review", "list") == []


def test_a_hedged_turn_cannot_be_proposed(call, aura):
    hedged = gap(call, "What causes slippage at night?")
    assert "hedge" in aura("review", "propose", hedged, "--object", "news", *SOURCE).err


@pytest.mark.parametrize(
    ("typed", "claim"),
    [
        ("caused_by", "slippage is caused by news"),
        ("results from", "slippage is caused by news"),
        ("is due to", "slippage is caused by news"),
        ("because", "slippage is caused by news"),
        ("isn't caused by", "slippage is not caused by news"),
        ("leads to", "slippage causes news"),
    ],
)
def test_connectives_keep_their_direction(call, typed, claim):
    options = ("--connective", typed, "--object", "news", *SOURCE)
    assert call("review", "propose", gap(call), *options)["claim"] == claim


def test_a_verb_of_the_reviewers_own(call):
    text = "Does slippage hurt returns?"
    options = ("--connective", "hurts", "--object", "returns", *SOURCE)
    call("review", "accept", call("review", "propose", gap(call, text), *options)["id"])
    assert call("ask", text)["answer"].startswith("Yes. Slippage hurts returns.")
    assert call("ask", "Do returns hurt slippage?")["grounding_source"] == "none"


def test_a_denial_is_cited_as_one(call):
    text = "Is slippage a myth?"
    proposal = call("review", "propose", gap(call, text), "--negative", *SOURCE)
    call("review", "accept", proposal["id"])
    assert call("ask", text)["answer"].startswith("No. Slippage is not a myth.")


def test_accepting_may_not_lose_an_answer(call, aura):
    call("ask", "What causes overfitting in trading?")
    proposal = call(*own_chain("slippage", "is", "overfitting in trading"))["id"]
    outcome = aura("review", "accept", proposal)
    assert outcome.code == 1 and "would lose the grounded answer" in outcome.err
    assert call("review", "show", proposal)["state"] == "pending"


def test_a_contradiction_waits_for_a_retirement(call, aura):
    assert "already says" in aura(*own_chain("drawdown", "is increased by", "leverage")).err
    proposal = call(*own_chain("leverage", "does not increase", "drawdowns"))["id"]
    refused = aura("review", "accept", proposal)
    call("review", "retire", refused.err.split()[-1])
    call("review", "accept", proposal)
    assert call("ask", "Does leverage increase drawdown?")["answer"].startswith("No.")


def test_repeats_are_grouped_with_the_solvers_gaps(call):
    for text in ["What causes latency?", QUESTION, QUESTION, "Why is there slippage?"]:
        call("ask", text)
    for _ in range(2):
        call("ask", "Tom has 5 apples. He zorks 3 apples. How many apples does Tom have?")
    groups = call("discoveries", "list", "--groups")
    assert [(g["count"], len(g["candidate_ids"])) for g in groups] == [(3, 2), (2, 0), (1, 1)]
    assert groups[1]["kind"].startswith("missing_")


def test_the_prompt(aura, project, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"\ufeff{QUESTION}\r\n\nedge\rquit\nluck\n"))
    turns = [json.loads(line) for line in aura("ask", "--json").out.splitlines()]
    assert [turn["grounding_source"] for turn in turns] == ["none", "pack"]


def test_outside_a_project_nothing_is_written(aura, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(json.loads(aura("ask", QUESTION, "--json").out)["candidates"]) == 1
    assert list(tmp_path.iterdir()) == []


def test_of_eight_reviewers_at_once_one_accepts(call, project):
    proposal = proposed(call)

    def accept(name):
        try:
            return reviewing.accept(project, proposal, reviewer=name).state
        except Refusal as refused:
            return refused.faults[0].code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(accept, "abcdefgh")) == ["accepted", *["wrong_state"] * 7]
    assert len(read_reviews(project).events) == 2


def test_a_write_cut_at_any_byte_leaves_the_old_corpus(call, project):
    proposal, log = proposed(call), REVIEWS.path(project)
    before, start = read_reviews(project).corpus.digest, log.stat().st_size
    listed = log.with_suffix(".ids").read_bytes()
    call("review", "accept", proposal)
    whole = log.read_bytes()
    log.with_suffix(".ids").write_bytes(listed)  # a line is listed only once it is whole
    for size in range(start, len(whole)):
        log.write_bytes(whole[:size])
        assert read_reviews(project).corpus.digest == before
    assert call("review", "accept", proposal)["state"] == "accepted"
    assert list(check_memory(project)) == []


@pytest.mark.parametrize(
    ("log", "old", "new", "said"),
    [
        ("reviews", b"thin", b"thick", "has been changed"),
        ("reviews", b'"format_version":1', b'"format_version":2', "Upgrade"),
        ("turns", b"What", b"Why", "trace hash"),
        ("candidates", b"slippage", b"spread", "its id"),
        ("candidates", b"{", b"[", "damaged"),
    ],
)
def test_damage_is_named(call, aura, project, log, old, new, said):
    proposed(call)
    path = project.runs / "memory" / f"{log}.jsonl"
    path.write_bytes(path.read_bytes().replace(old, new))
    (fault,) = check_memory(project)
    assert said in str(fault) and f"{log}.jsonl, line 1" in fault.where
    assert aura("ask", QUESTION).code == (log == "reviews")


def test_asking_loads_no_numerics(project):
    code = "import sys; from aura.cli.main import run; run(['ask', 'edge']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "edge:" in done.stdout and "numpy" not in done.stdout.split()
