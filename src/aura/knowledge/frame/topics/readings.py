"""The frames that the topics make of a text. A topic reads every number of a text, or none."""

from collections.abc import Callable, Iterator
from functools import cache

from aura.faults import Refusal
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.limits import CHARACTERS, QUANTITIES
from aura.knowledge.frame.model import ProblemFrame
from aura.knowledge.frame.topics.measures import read_conversion, read_elapsed_time, read_legs
from aura.knowledge.frame.topics.multiples import (
    read_common_divisor,
    read_common_multiple,
    read_cycles,
    read_divisible,
)
from aura.knowledge.frame.topics.prices import read_percent_change, read_price_change, read_profit
from aura.knowledge.frame.topics.puzzles import read_puzzle
from aura.knowledge.frame.topics.series import read_mean, read_pattern
from aura.knowledge.frame.topics.shapes import read_shape
from aura.knowledge.frame.topics.sheet import Unread
from aura.knowledge.frame.topics.terms import Terms, read_terms, sentences_of, topics_pack
from aura.knowledge.kernel.tokens import tokenize

Topic = Callable[[Terms], Iterator[ProblemFrame]]

# Each topic, and the classes of which a text must have a word for it to be worth trying.
_TOPICS: tuple[tuple[Topic, tuple[str, ...]], ...] = (
    (read_common_divisor, ("greatest", "alike")),
    (read_common_divisor, ("possible", "alike")),
    (read_common_multiple, ("least", "alike")),
    (read_divisible, ("least", "divisible")),
    (read_cycles, ("recurring", "together", "waiting")),
    (read_pattern, ("series",)),
    (read_mean, ("mean", "ask")),
    (read_shape, ("figure",)),
    (read_price_change, ("price_change",)),
    (read_percent_change, ("movement",)),
    (read_profit, ("profit",)),
)
_SHORT = 14


def topic_readings(text: str) -> list[ProblemFrame]:
    """The readings of the first topic that reads the text."""
    if CHARACTERS.fault(len(text)):
        return []
    try:
        tokens = tokenize(text)
        words = {token.lower for token in tokens if token.kind == "word"}
        topics = [topic for topic, kinds in _TOPICS if all(words & _words_of(k) for k in kinds)]
        if _is_all_arithmetic(words):
            topics.append(read_puzzle)
        if len(tokens) <= _SHORT:
            topics += [read_conversion, read_legs]
        if any(token.lower in (":", "am", "pm", "m") for token in tokens) and words & {
            "long",
            "hours",
            "minutes",
        }:
            topics.append(read_elapsed_time)
        terms = read_terms(tokens) if topics else []
    except Refusal:
        return []
    if not sentences_of(terms) or sum(term.has("number") for term in terms) > QUANTITIES.most:
        return []
    if any(term.clock for term in terms):
        topics = [topic for topic in topics if topic is read_elapsed_time]
    for topic in dict.fromkeys(topics):
        try:
            return list(topic(terms))
        except Unread:
            continue
    return []


def _is_all_arithmetic(words: set[str]) -> bool:
    """A story about things has a plural that is no word of arithmetic. This spares it a try."""
    plurals = {word for word in words if {"noun", "plural"} <= meaning_of(word).classes}
    verbs = {word for word in plurals if topics_pack().lookup_surface(word)}
    return plurals - verbs <= {"equations", "thirds", "quarters", "dollars"}


@cache
def _words_of(kind: str) -> frozenset[str]:
    """The longest word of each surface in a class."""
    entries = [e for e in topics_pack().entries if kind == e.kind or kind in e.tags]
    surfaces = {surface for entry in entries for surface, _ in entry.forms}
    return frozenset(max(surface.split(), key=len) for surface in surfaces)
