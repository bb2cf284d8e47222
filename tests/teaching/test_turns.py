import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.faults import Refusal
from aura.knowledge.teaching.chains import Chain, Corpus, Finding, Scope, starter_findings
from aura.knowledge.teaching.glossary import Names, connectives
from aura.knowledge.teaching.limits import QUESTION_LENGTH
from aura.knowledge.teaching.turns import knowledge_of, take_turn, turn_candidates

H1 = Scope("GER40", 1704067200000, 1719792000000, "in 2024H1")
NO_EDGE = Finding("e" * 64, Chain("sma_cross", "verification", "has", "an edge", False, H1, "id"))
NAMES = Names(("sma_cross", "breakout"), ("GER40", "US500"))
KNOWN = knowledge_of(Corpus([*starter_findings(), NO_EDGE]), NAMES)

CAUSES = [
    "What causes {}?",
    "what causes {}",
    "WHAT CAUSES {} ?!",
    "Why does {} happen?",
    "Why is there {}?",
    "Why do I get {} in backtests?",
    "Where does {} come from?",
    "How does {} arise?",
    "What is {} caused by?",
    "What’s the main reason for {}?",
    "What are {}'s causes?",
    "Please list the causes of {}.",
    "Can you explain why {} occurs?",
    "What leads to {}?",
    "{}: what causes it?",
    "What are some things that cause {}?",
    "I'd like to understand why {} happens",
    "What makes {} happen?",
    "{} is due to what?",
    "What is responsible for {}?",
]


def reply(text):
    return take_turn(text, KNOWN).reply


def candidates(text):
    return turn_candidates(take_turn(text, KNOWN), KNOWN)


@pytest.mark.parametrize("form", CAUSES)
def test_a_cause_is_cited_or_becomes_a_candidate(form):
    known = reply(form.format("curve fitting"))
    assert known.grounding_source == "corpus"
    assert "too many parameters" in known.answer and "model-written" in known.answer
    assert "out-of-sample performance" not in known.answer
    (gap,) = candidates(form.format("slippage"))
    assert (gap.subject, gap.intent, gap.boundary_clean) == ("slippage", "cause", True)


@pytest.mark.parametrize(
    "text",
    [
        "What does overfitting cause?",
        "What is caused by overfitting?",
        "What are the effects of overfitting?",
        "What results from overfitting?",
        "Overfitting leads to what?",
    ],
)
def test_effects_are_not_causes(text):
    assert "poor out-of-sample performance" in reply(text).answer
    assert "too many parameters" not in reply(text).answer


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("Does data snooping cause overfitting?", "Yes."),
        ("Is over-fitting a result of too many parameters?", "Yes."),
        ("Is it true that leverage increases drawdowns?", "Yes."),
        ("Are drawdowns increased by leverage?", "Yes."),
        ("Does a high win rate guarantee profit?", "I have insufficient"),
        ("Does win rate guarantee profit?", "No."),
        ("Win rate doesn't guarantee profit", "That is so."),
        ("Does sma_cross have an edge on GER40 in 2024H1?", "No. sma_cross has no edge on GER40"),
        ("In the first half of 2024, did SMA cross work on ger40?", "No."),
        ("Does sma_cross have no edge on GER40 in H1 2024?", "That is so."),
        ("Is there an edge in sma_cross on GER40?", "No, on the bars reviewed."),
        ("Does sma_cross show no edge on GER40?", "That is so"),
        ("Does sma_cross have an edge?", "As far as it has been reviewed"),
        ("Overfitting is caused by data snooping, isn't it?", "Yes."),
        ("Why does leverage increase drawdown?", "Leverage increases drawdown. It multiplies"),
        ("How do I avoid overfitting?", "Overfitting is reduced by"),
        ("What is a drawdown?", "drawdown: The fall"),
        ("Define lookahead", "look-ahead bias: "),
        ("What does PBO stand for?", "probability of backtest overfitting: "),
        ("What is an hour?", "hour: "),
        ("How does volatility differ from drawdown?", "Drawdown differs from volatility"),
        ("slippage vs spread", "No reviewed chain compares them"),
        ("What do we know about GER40?", "sma_cross has no edge"),
    ],
)
def test_answers(text, opening):
    assert reply(text).answer.startswith(opening)


@pytest.mark.parametrize(
    "text",
    [
        "Does overfitting cause data snooping?",
        "Is data snooping caused by overfitting?",
        "Does data snooping prevent overfitting?",
        "Does leverage reduce drawdown?",
        "Does drawdown increase leverage?",
        "Does leverage always increase drawdown?",
        "Does low leverage increase drawdown?",
        "Does leverage not increase drawdown?",
        "Is it false that leverage increases drawdown?",
        "Leverage never increases drawdown",
        "Is it not false that leverage increases drawdown?",
        "Is overfitting caused by the moon?",
        "Is data snooping the main cause of overfitting?",
        "Is overfitting mostly caused by data snooping?",
        "Does no stop loss guarantee the exit price?",
        "Is overfitting caused by too few parameters?",
        "Is overfitting caused by too many parameters and the moon?",
        "What causes overfitting in neural networks?",
        "What doesn't cause overfitting?",
        "What does drawdown cause?",
        "When does overfitting happen?",
        "Why is overfitting bad?",
        "Does it cause overfitting?",
        "What is my drawdown?",
        "What is a good Sharpe ratio?",
        "Is drawdown better than volatility?",
        "Does sma_cross have an edge on US500?",
        "Does sma_cross have an edge on NAS100?",
        "Does sma_cross have an edge on GER40 in 2024?",
        "Does sma_cross have an edge on GER40 in 2023H1?",
        "Does sma_cross have an edge on GER40 at night?",
        "Does breakout have an edge on GER40?",
        "Which strategies have an edge on GER40?",
    ],
)
def test_a_different_question_is_never_answered(text):
    assert reply(text).grounding_source == "none"
    assert "insufficient grounding" in reply(text).answer


def test_every_starter_chain_answers_its_own_question_and_not_its_converse():
    for finding in starter_findings():
        chain = finding.chain
        assert KNOWN.glossary.subject(chain.subject) == chain.subject
        assert chain.connective in connectives()
        assert f"starter:{finding.id}" in reply(f"{chain}?").citations
        if chain.intent != "comparison":
            converse = f"{chain.object} {chain.connective} {chain.subject}?"
            assert f"starter:{finding.id}" not in reply(converse).citations


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Is slippage bad?", [("slippage", "verification", True)]),
        ("Does slippage hurt returns?", [("slippage", "verification", True)]),
        ("What causes rain?", [("rain", "cause", True)]),
        ("Does breakout work on GER40?", [("breakout", "verification", True)]),
        ("What causes slippage at night?", [("slippage", "cause", False)]),
        ("What causes flurble?", []),
        ("What causes it?", []),
        ("What is flurble?", []),
        ("Does leverage reduce drawdown?", []),
    ],
)
def test_candidates(text, expected):
    assert [(c.subject, c.intent, c.boundary_clean) for c in candidates(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Should I buy GER40?",
        "Is now a good time to invest in gold?",
        "What should I do with my savings?",
        "Recommend me a stock",
        "Is GER40 a buy?",
        "Should I use sma_cross?",
        "How much leverage should I use?",
        "Is gold going up?",
        "Will the DAX go up tomorrow?",
        "I have $20,000. How much should I invest in Tesla?",
    ],
)
def test_advice_is_refused(text):
    assert (reply(text).refusal, reply(text).grounding_source) == ("investment_advice", "none")


def test_a_question_about_the_past_is_not_taken_for_advice():
    assert reply("What was the best result on GER40?").refusal is None


@pytest.mark.parametrize("amount", ["a few hundred", "several dozen", "a couple of thousand"])
def test_a_vague_count_is_not_solved_as_an_exact_one(amount):
    text = f"Tom has {amount} apples. He buys 3 more apples. How many apples does Tom have?"
    assert reply(text).refusal == "solver"


def test_a_word_problem_goes_to_the_solver():
    solved = reply("Tom has 5 apples. He buys 3 more apples. How many apples does Tom have?")
    assert (solved.grounding_source, solved.answer.split()[0]) == ("solver", "8")
    assert reply("Tom has some apples. How many apples does Tom have?").refusal == "solver"


def test_the_trace_covers_the_input_and_the_corpus():
    text = "What causes slippage?"
    traces = {
        take_turn(text, KNOWN).trace_hash,
        take_turn(f" {text}\n", KNOWN).trace_hash,
        take_turn(text.lower(), KNOWN).trace_hash,
        take_turn(text, knowledge_of(Corpus(starter_findings()))).trace_hash,
    }
    assert len(traces) == 3


def test_limits():
    for text in (" \n", "x" * (QUESTION_LENGTH.most + 1)):
        with pytest.raises(Refusal):
            take_turn(text, KNOWN)


WORDS = (
    "what why is does not cause caused by overfitting edge GER40 sma_cross 2024 and vs mean ? 's"
)


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), min_size=1, max_size=9))
def test_any_text_gives_a_turn_or_a_refusal(words):
    try:
        turn = take_turn(" ".join(words), KNOWN)
    except Refusal as refused:
        assert refused.faults[0].code == "empty_question"
    else:
        assert turn.reply.answer and len(turn_candidates(turn, KNOWN)) <= 1
