"""Reading a question about a project's records: what was tried, and what became of it."""

import re
from collections.abc import Callable, Collection
from itertools import groupby
from typing import Literal, NamedTuple

from aura.knowledge.kernel.periods import Period
from aura.knowledge.teaching.glossary import (
    Glossary,
    Part,
    Words,
    as_typed,
    cues,
    mentions,
    split_period,
)

_VALUE = r"(-?(?:\d+(?:\.\d+)?|\.\d+)(?:e-?\d+)?|true|false)(?!\w)"
_SETTING = re.compile(rf"(?<![\w.])([^\W\d][\w.]*)\s*(==?|:|\s(?:of|at)\s|\s)\s*{_VALUE}", re.I)
_HARMLESS = ("filler", "loose", "be", "do", "what", "why", "how", "amount", "not", "explain")
_PERFECT = frozenset({"have", "has", "had", "did"})
_DOERS = frozenset({"we", "i", "you", "anyone", "anybody", "someone", "been"})
_ANY_STRATEGY = frozenset({"strategy", "strategies", "anything"})
_LONGEST_NAME = 4  # in words


class RecordQuestion(NamedTuple):
    """What is left out may be anything. `stranger` stands where a name would, and is none."""

    asks: Literal["tried", "outcome"]
    strategies: frozenset[str]
    instruments: frozenset[str]
    settings: dict[str, float | bool]
    period: Period | None
    yes_or_no: bool
    stranger: str = ""


def read_record_question(
    text: str, glossary: Glossary, parameters: Callable[[], Collection[str]]
) -> RecordQuestion | None:
    """None unless every word is accounted for. A name in `parameters` needs no equals sign."""
    said = tuple(word for part in glossary.tag(text) if not _is_name(part) for word in part.words)
    if not (mentions(said, "trial") or mentions(said, "outcome")):
        return None
    rest, settings = _split_settings(text, parameters())
    rest, period = split_period(rest)
    parts = glossary.tag(rest)
    strategies = frozenset(part.name for part in parts if part.kind == "strategy")
    instruments = frozenset(part.name for part in parts if part.kind == "instrument")
    kinds, strangers = _account_for(parts)
    roles, words = {part.role for part in parts}, set(said)
    is_open = bool(roles & {"what", "why", "how", "amount"})
    stranger = as_typed(strangers[0], text) if strangers else ""
    if settings is None or (strangers and not _may_be_a_name(strangers, glossary)):
        return None
    asks: Literal["tried", "outcome"]
    if "outcome" in kinds:
        asks = "outcome"
        # "Why did GER40 drop?" is about its price.
        fits = bool(strategies or settings or (instruments and "on" in words))
        is_general = roles & {"why", "how"} or "do" in words or mentions(said, "deliberation")
        fits |= bool(words & _ANY_STRATEGY) and not is_general
        fits &= not strangers or bool(settings)
    else:
        asks = "tried"
        is_past = bool(words & _PERFECT and words & _DOERS)
        is_named = bool(strategies or instruments or settings)
        fits = "trial" in kinds and "why" not in roles and not (is_open and "not" in roles)
        fits &= (
            (is_past and not is_open)
            if strangers
            else (is_past or (is_named and "how" not in roles))
        )
        fits &= "should" not in words and not (strangers and strategies and instruments)
    yes_or_no = not is_open and "not" not in roles and max(len(strategies), len(instruments)) < 2
    found = RecordQuestion(asks, strategies, instruments, settings, period, yes_or_no, stranger)
    return found if fits else None


def _is_name(part: Part) -> bool:
    return part.kind in ("strategy", "instrument")


def _split_settings(
    text: str, parameters: Collection[str]
) -> tuple[str, dict[str, float | bool] | None]:
    """The text without its `name=value` pairs, and those; None if one name has two values."""
    spelling = {name.lower(): name for name in parameters}
    pairs: set[tuple[str, float | bool]] = set()

    def take(match: re.Match[str]) -> str:
        name, sign, value = match[1], match[2], match[3].lower()
        if "=" not in sign and name.lower() not in spelling:
            return match[0]
        name = name if name in parameters else spelling.get(name.lower(), name)
        pairs.add((name, value == "true" if value.isalpha() else float(value)))
        return " "

    rest = _SETTING.sub(take, text)
    settings = dict(sorted(pairs))
    return rest, settings if len(settings) == len(pairs) else None


def _account_for(parts: list[Part]) -> tuple[set[str], list[Words]]:
    """The kinds of cue among the words, and the runs of words that nothing explains."""
    words = tuple(word for part in parts for word in part.words)
    owners = [part for part in parts for _ in part.words]
    kinds, strange = set(), [False] * len(words)
    at = 0
    while at < len(words):
        length = 1
        if not _is_name(owners[at]):
            found = ((cues(k).match(words, at), k) for k in ("record_glue", "trial", "outcome"))
            if matches := [(match[0], kind) for match, kind in found if match]:
                length, kind = max(matches)
                kinds.add(kind)
            else:
                strange[at] = owners[at].role not in _HARMLESS and words[at] not in _PERFECT
        at += length
    runs = groupby(range(len(words)), strange.__getitem__)
    return kinds, [tuple(words[at] for at in run) for is_strange, run in runs if is_strange]


def _may_be_a_name(strangers: list[Words], glossary: Glossary) -> bool:
    """A short run or two, with no concept or bare number in them: "macd", "NAS100"."""
    return len(strangers) <= 2 and all(
        len(run) <= _LONGEST_NAME
        and not glossary.terms_in(" ".join(run))
        and not (len(run) == 1 and run[0].isdecimal())
        for run in strangers
    )
