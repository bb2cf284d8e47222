"""Idioms of the trading desk."""

from aura.knowledge.frame.idioms.base import Idiom, Plain, inflected, opens_with
from aura.knowledge.frame.words import Word


def _shorts(words: list[Word], length: int) -> Plain:
    forms = words[0].classes & {"base", "third", "past", "participle"} or {"base", "third"}
    kinds = frozenset({"common_verb"})
    span = (words[0].span[0], words[length - 1].span[1])
    return length, [Word("short", span, kinds | {"verb", *forms}, "", "short", kinds)]


def _opens_trade(ahead: list[Word]) -> bool:
    return ahead[0].text == "at" or (ahead[0].has("cardinal") and ahead[1].lemma == "share")


def _short(before: Word, ahead: list[Word]) -> Plain:
    """In "I short 50 shares", it is a verb."""
    acts = before.has("nominative", "name")
    return _shorts(ahead, 1) if acts and (_opens_trade(ahead[1:]) or not ahead[1].text) else None


def _sell_short(before: Word, ahead: list[Word]) -> Plain:
    """To "sell short" or "go short" is to short, and to "go long" is to buy."""
    if not _opens_trade(ahead[2:]):
        return None
    if ahead[1].text == "long" and ahead[0].verb == "go":
        return inflected(ahead, 2, "buy")
    return _shorts(ahead, 2) if ahead[1].text == "short" else None


def _stop_loss(before: Word, ahead: list[Word]) -> Plain:
    return (2, ahead[:1]) if ahead[1].text == "loss" else None


def _reward_to_risk(before: Word, ahead: list[Word]) -> Plain:
    """ "Reward to risk" is one noun, with or without "ratio"."""
    length = 3 if [word.text for word in ahead[:3]] == ["reward", "to", "risk"] else 0
    length = length or (2 if (ahead[0].text, ahead[1].text) == ("rewardto", "risk") else 0)
    if not length:
        return None
    length += ahead[length].text == "ratio"
    span = (ahead[0].span[0], ahead[length - 1].span[1])
    return length, [Word("reward to risk", span, frozenset({"noun", "singular"}), "reward to risk")]


def _sum_by_its_name(before: Word, ahead: list[Word]) -> Plain:
    """To have "a $900 account" is to have $900, and to pay "a dividend of $2" is to pay $2."""
    if before.has("have") and ahead[1].unit and ahead[1].value and ahead[2].text == "account":
        return 3, ahead[1:2]
    paid = before.verb == "spend" and opens_with(ahead[1:], "dividend", "of")
    return (3, []) if paid and ahead[3].unit else None


def _afford(before: Word, ahead: list[Word]) -> Plain:
    """What one can afford, one can buy."""
    return None if ahead[1].text else inflected(ahead, 1, "buy")


BY_WORD: dict[str, Idiom] = {
    **dict.fromkeys(("short", "shorts", "shorted"), _short),
    **dict.fromkeys(("sell", "sells", "sold", "go", "goes", "went"), _sell_short),
    "stop": _stop_loss,
    "a": _sum_by_its_name,
    "afford": _afford,
    **dict.fromkeys(("reward", "rewardto"), _reward_to_risk),
}
