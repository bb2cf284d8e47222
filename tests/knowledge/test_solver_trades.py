"""The profit, risk, size and average price of a position in shares."""

import pytest

from aura.knowledge.solve.solver import solve

ANSWERED = {
    "a long gain": (
        "I bought 100 shares at $20 and sold them at $25. What is my profit?",
        "500",
    ),
    "bare prices": ("Bought 140 shares at 36.20, sold at 38.95. Profit?", "385"),
    "a list of levels": ("Entry: 88, stop: 85, target: 97. Reward to risk?", "3"),
    "bare levels in the account's currency": (
        "I want to risk $240. Entry 52.50, stop 51.30. How many shares should I buy?",
        "200",
    ),
    "a long loss": (
        "I bought 100 shares at $20 and sold them at $18. How much did I lose?",
        "200",
    ),
    "a short gain": (
        "I shorted 40 shares at $30 and covered at $26. What is my profit?",
        "160",
    ),
    "a fee that was paid": (
        "I bought 100 shares at $20 and sold them at $25. I paid $8 in fees. What is my profit?",
        "492",
    ),
    "a fee on each side": (
        "I bought 100 shares at $20 and sold them at $25. I paid $5 in fees on each side. What "
        "is my profit?",
        "490",
    ),
    "an average price": (
        "I bought 100 shares at $20 and 50 more at $26. What is my average price?",
        "22",
    ),
    "the risk to a stop": (
        "I bought 100 shares at $20 with a stop at $18. How much am I risking?",
        "200",
    ),
    "a size": (
        "I have $10,000 and risk 2%. Entry is $50 and my stop is $48. How many shares can I buy?",
        "100",
    ),
    "a size rounds down": (
        "I have $10,000 and risk 1%. Entry is $50 and my stop is $47. How many shares can I buy?",
        "33",
    ),
    "reward to risk": (
        "Entry is $50, my stop is $48 and my target is $56. What is my reward to risk?",
        "3",
    ),
    "a price is for each share": (
        "I bought 2 shares at $20 and 3 shares at $30. How much did I pay?",
        "130",
    ),
}

REFUSED = {
    "a habit of paying": (
        "I bought 100 shares at $20 and sold them at $25. I pay a $5 commission. What is my profit?"
    ),
    "a fee on each trade": (
        "I bought 100 shares at $20 and sold them at $25. I paid a $5 commission on each trade. "
        "What is my profit?"
    ),
    "sold them at a price": (
        "I bought 2 shares at $5 and sold them at $25. I paid $1 in tax. What is my profit?"
    ),
    "sold at a price": (
        "I bought 2 shares at $5 and sold at $25. I paid $1 in tax. What is my profit?"
    ),
    "closed in part": ("I bought 100 shares at $20 and sold 40 at $25. What is my profit?"),
    "a profit that is a loss": (
        "I bought 100 shares at $20 and sold them at $18. What is my profit?"
    ),
    "a loss that is a profit": (
        "I bought 100 shares at $20 and sold them at $25. How much did I lose?"
    ),
    "only a wish to sell": (
        "I bought 100 shares at $20 and want to sell at $25. How much did I make?"
    ),
    "two traders": ("Ida bought 100 shares at $20. Rob sold at $25. How much did Ida make?"),
    "another stock": (
        "I bought 100 shares at $20 and sold the other stock at $25. What is my profit?"
    ),
    "a fee that may be for each order": (
        "I bought 100 shares at $20 and sold them at $25. The commission is $5. What is my profit?"
    ),
    "a fee with no amount": (
        "I bought 100 shares at $20 and sold them at $25. I paid a fee. What is my profit?"
    ),
    "no size": ("I bought shares at $20 and sold them at $25. What is my profit?"),
    "a long stop above the entry": (
        "I bought 100 shares at $20 with a stop at $22. How much am I risking?"
    ),
    "a short stop below the entry": (
        "I shorted 100 shares at $20 with a stop at $18. How much am I risking?"
    ),
    "a stop at the entry": (
        "I have $10,000 and risk 2%. Entry is $50 and my stop is $50. How many shares can I buy?"
    ),
    "a price or a distance": (
        "I have $10,000 and risk 2%. Entry is $50 and my stop is $2. How many shares can I buy?"
    ),
    "more than the account pays for": (
        "I have $1,000 and risk 2%. Entry is $50 and my stop is $49.90. How many shares can I buy?"
    ),
    "a risk for the day": (
        "I have $10,000 and risk 2% per day. Entry is $50 and my stop is $48. How many shares "
        "can I buy?"
    ),
    "shares held already": (
        "I have $10,000 and risk 2%. I own 20 shares. Entry is $50 and my stop is $48. How many "
        "shares can I buy?"
    ),
    "a price or an hour": "I bought 100 shares at $20 and sold them at 3. What is my loss?",
    "pounds or pence": "I have £10,000 and risk 2%. Entry 250, stop 240. How many shares?",
    "a price or cents": "I have $10,000 and risk 2%. Entry 50, stop 30. How many shares?",
    "a target behind the stop": (
        "Entry is $50, my stop is $48 and my target is $45. What is my reward to risk?"
    ),
}


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_answers(text, answer):
    assert solve(text).answer == answer


def test_bare_prices_are_given_no_currency():
    note = "Bought 140 shares at 36.20, sold at 38.95. Profit{}?"
    units = [solve(note.format(ending)).unit for ending in ("", " in dollars")]
    assert units == ["price unit", "dollar"]


@pytest.mark.parametrize("text", REFUSED.values(), ids=REFUSED)
def test_refuses(text):
    assert solve(text).status == "refused"
