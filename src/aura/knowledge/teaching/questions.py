"""Reading a question by its parts.

Every word is accounted for. One that no part explains stays in the phrase beside it, so that the
phrase matches no chain: "What causes overfitting in neural networks?" is not "What causes
overfitting?".
"""

import re
from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from aura.knowledge.kernel.periods import Period
from aura.knowledge.teaching.chains import EDGE, HAS, Chain, Intent
from aura.knowledge.teaching.glossary import (
    Glossary,
    Part,
    as_typed,
    connectives,
    key_of,
    mentions,
    split_period,
)

DIFFERS = "differs from"

_DAY_MS = 86_400_000
_SAME_PERIOD = 0.9  # of the longer: a finding's bars start and end with the trading days
_CAUSE_NOUNS = (("cause",), ("causes",), ("reason",), ("reasons",))
_TAG_QUESTION = re.compile(r", ?(?:right|correct|(?:is|are|does|do)n['’]t (?:it|they))\W*$", re.I)
_IN_PHRASE = frozenset({"term", "word", "and", "by"})
_LETTERS = {
    "what": "W", "why": "Y", "how": "H", "link": "R", "term": "T", "mean": "M", "about": "A",
    "occur": "O", "explain": "E",
}  # fmt: skip


class Phrase(NamedTuple):
    """A run of terms and plain words."""

    parts: tuple[Part, ...]
    typed: str = ""

    @property
    def key(self) -> str:
        return key_of(self.parts)

    @property
    def text(self) -> str:
        return self.typed or " ".join(part.name or " ".join(part.words) for part in self.parts)


class EdgeQuery(NamedTuple):
    """Whether a strategy has an edge. What is left out may be anything."""

    strategy: str | None
    instrument: str | None
    period: Period | None

    def admits(self, chain: Chain) -> bool:
        if chain.scope is None:
            return False
        return (
            (self.strategy is None or self.strategy.lower() == chain.subject)
            and self.instrument in (None, chain.scope.instrument)
            and (self.period is None or chain.scope.shared(*span_ms(self.period)) >= _SAME_PERIOD)
        )


class Question(NamedTuple):
    """What is asked of `subject`. With `turned`, the other end of the link is the doer.

    Where there is a link and no `other`, that end is what the question asks for.
    """

    intent: Intent | None = None
    subject: Phrase | None = None
    link: str = ""
    other: Phrase | None = None
    turned: bool = False
    denied: bool = False
    about: bool = False
    edge: EdgeQuery | None = None

    @property
    def connective(self) -> str:
        """The link, as it would stand after the subject in a chain."""
        return connective_of(self.link, self.turned)


def span_ms(period: Period) -> tuple[int, int]:
    first, end = ((day - date(1970, 1, 1)).days * _DAY_MS for day in period)
    return first, end


def connective_of(link: str, turned: bool) -> str:
    return next((name for name, known in connectives().items() if known == (link, turned)), link)


def read_connective(text: str, glossary: Glossary) -> tuple[str, bool]:
    """A typed connective in its usual spelling, and whether it affirms: "doesn't lead to"."""
    parts = [part for part in glossary.tag(text) if part.role != "filler"]
    affirms = not any(part.role == "not" for part in parts)
    parts = _voiced([part for part in parts if part.role not in ("not", "do")])
    match [part for part in parts if part.role != "be"]:
        case [] if parts:
            return "is", affirms
        case [Part(role="link") as link]:
            return connective_of(link.key, link.turned), affirms
        case [Part(role="compare"), Part(role="and")] if "same" not in text.lower():
            return DIFFERS, affirms
    return " ".join(word for part in parts for word in part.words), affirms


def read_question(text: str, glossary: Glossary) -> Question:
    """What a text asks. One that cannot be read has no intent."""
    text = _TAG_QUESTION.sub("", text)
    tagged = glossary.tag(text)
    if sum(part.role == "not" for part in tagged) > 1:
        return Question()
    tagged = _with_no_as_a_word(tagged)
    roles = {part.role for part in tagged}
    parts = _voiced([p for p in tagged if p.role not in ("filler", "loose", "degree", "not")])
    question = _comparison(parts) if "compare" in roles else _by_shape(parts)
    question = question._replace(denied="not" in roles)
    if question.intent == "definition" and roles & {"loose", "degree"}:
        return Question()
    if question.intent == "verification" and "degree" in roles:  # "Is it the main cause?"
        return Question("verification", question.subject)
    if other := question.other:
        words = tuple(word for part in other.parts for word in part.words)
        question = question._replace(other=other._replace(typed=as_typed(words, text)))
    if edge := _edge_question(text, glossary):
        same = question.intent == "verification" and question.link == HAS
        return question._replace(edge=edge.edge, denied=edge.denied) if same else edge
    return question


def _with_no_as_a_word(parts: Sequence[Part]) -> list[Part]:
    """After a verb, "no" denies it. Elsewhere it is part of a thing: "caused by no liquidity"."""
    return [
        Part("word", part.words)
        if part.words == ("no",) and (at < 2 or parts[at - 1].role not in ("link", "be", "occur"))
        else part
        for at, part in enumerate(parts)
    ]


def _voiced(parts: Sequence[Part]) -> list[Part]:
    """Passive verbs turned about, and "have" as an auxiliary left out."""
    voiced: list[Part] = []
    after_be = False
    last_verb = max((at for at, p in enumerate(parts) if _is_participle(p)), default=-1)
    for at, part in enumerate(parts):
        following = parts[at + 1].role if at + 1 < len(parts) else ""
        after_be |= part.role == "be"
        is_passive = after_be and part.participle
        if part.role == "link" and part.key == HAS and at < last_verb:
            part = part._replace(role="do")
        elif part.role == "link" and (following == "by" or (is_passive and not following)):
            part = part._replace(turned=True)
        elif part.role == "by" and voiced and voiced[-1].role == "link":
            continue
        voiced.append(part)
    return voiced


def _is_participle(part: Part) -> bool:
    return part.participle or part.words == ("been",)


def _by_shape(parts: Sequence[Part]) -> Question:
    phrases: list[Phrase] = []
    shape = ""
    for in_phrase, run in groupby(parts, lambda part: part.role in _IN_PHRASE):
        if in_phrase:
            phrases.append(Phrase(tuple(run)))
            shape += "T"
        else:
            shape += "".join({"be": "b", "do": "d"}.get(p.role) or _letter(p) for p in run)
    link = next((part for part in parts if part.role == "link"), Part("link", (), "causes"))
    if not phrases:
        return Question()
    if re.match("T[WYH]", shape) and [p.key for p in phrases[1:]] == ["it"]:  # "X: what causes it?"
        shape, phrases = shape[1:], phrases[:1]
    return _interpret(shape, phrases, link)


def _letter(part: Part) -> str:
    return _LETTERS.get(part.role, "?")


def _interpret(shape: str, phrases: Sequence[Phrase], link: Part) -> Question:
    """`shape` has a letter a part (see `_LETTERS`), with b for "be" and d for "do"."""
    first, last = phrases[0], phrases[-1]
    bare = re.sub("[bd]", "", shape)
    if re.fullmatch("W?R?AT", bare):
        return Question("definition", first, about=True)
    if re.fullmatch("E?(Wb+T|WTb|Tb+W|TWb)|E?T", shape) or re.fullmatch("E?W?(MT|TM)|TMW", bare):
        return Question("definition", first)
    bare = bare.removeprefix("E")
    if re.fullmatch("[YH](OT|TO)O?|YT", bare) or (bare == "YRT" and link.key == HAS):
        return Question("cause", first, "causes", turned=True)
    # The subject follows the link: "What causes X?", "How do I avoid X?", "Effects of X".
    if re.fullmatch("WRO?TO?|HRT|RTO?W", bare) or re.fullmatch("E?(b?O)?RO?TO?", shape):
        return _open(first, link, turned=not link.turned)
    if shape == "WbTR" and link.words in _CAUSE_NOUNS:  # "What are X's causes?"
        return _open(first, link, turned=True)
    # The subject comes before it: "What does X cause?", "Where does X come from?".
    if re.fullmatch("WTR|TRW", bare) or (bare == "HTR" and link.turned):
        return _open(first, link, turned=link.turned)
    if re.fullmatch("[YH]TRT", bare):
        return Question("cause", first, link.key, last, link.turned)
    if re.fullmatch("TO?RTO?", bare):
        return Question("verification", first, link.key, last, link.turned)
    if shape == "TbT":
        return Question("verification", first, "is", last)
    if shape[0] in "bd" and re.fullmatch("T[^WYH]*", bare):
        return _unlinked(shape, first)
    return Question()


def _open(subject: Phrase, link: Part, turned: bool) -> Question:
    if link.key in (HAS, "is"):
        return Question()
    return Question("cause", subject, link.key, turned=turned)


def _unlinked(shape: str, phrase: Phrase) -> Question:
    """With no verb that a pack or a chain knows, as in "Is slippage bad?", the subject is first."""
    size = next((at + 1 for at, part in enumerate(phrase.parts) if part.role == "term"), 1)
    subject, rest = Phrase(phrase.parts[:size]), Phrase(phrase.parts[size:])
    if shape == "bT" and rest.parts:
        return Question("verification", subject, "is", rest)
    return Question("verification", subject)


def _comparison(parts: Sequence[Part]) -> Question:
    allowed = {"what", "how", "be", "do", "compare", "and", "term", "word", "explain"}
    runs = groupby(parts, lambda part: part.role in ("term", "word"))
    phrases = [Phrase(tuple(run)) for in_phrase, run in runs if in_phrase]
    if len(phrases) != 2 or any(part.role not in allowed for part in parts):
        return Question()
    return Question("comparison", phrases[0], DIFFERS, phrases[1])


def _edge_question(text: str, glossary: Glossary) -> Question | None:
    """A strategy, an instrument and a period, in any order, around "edge" or "work"."""
    rest, period = split_period(text)
    parts = glossary.tag(rest)
    for at, part in enumerate(parts):  # an instrument may itself be called EDGE
        if part.words == ("edge",) and parts[at - 1].words != ("on",):
            parts[at] = Part("word", part.words)
    strategies = [part for part in parts if part.kind == "strategy"]
    instruments = [part for part in parts if part.kind == "instrument"]
    skipped = ("filler", "loose", "not", "be", "do", "what")
    others = [p for p in parts if p.role not in skipped and p not in strategies + instruments]
    words = [(word,) for part in others for word in part.words if (word,) != ("where",)]
    is_open = any(part.role == "what" or part.words == ("where",) for part in parts)
    if (
        not any(mentions(word, "edge_cue") for word in words)
        or not all(mentions(word, "edge_cue") or mentions(word, "edge_glue") for word in words)
        or len(strategies) > 1
        or len(instruments) > 1
        or not (strategies or (is_open and (instruments or len(words) > 1)))
    ):
        return None
    strategy, instrument = (next((p.name for p in ps), None) for ps in (strategies, instruments))
    named = strategies or instruments
    return Question(
        "verification",
        Phrase(tuple(named)) if named else None,
        HAS,
        None if is_open else _edge_object(instrument, period, glossary),
        denied=any(part.role == "not" for part in parts),
        edge=EdgeQuery(strategy, instrument, period),
    )


def _edge_object(instrument: str | None, period: Period | None, glossary: Glossary) -> Phrase:
    where = f" on {instrument}" if instrument else ""
    when = f" from {period.first} until {period.end}" if period else ""
    return Phrase(tuple(glossary.tag(EDGE + where + when)), EDGE + where + when)
