"""Text as tokens with spans, and tables that match phrases against them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Generic, TypeVar

import msgspec

from aura.knowledge.kernel.limits import TEXT_LENGTH
from aura.knowledge.kernel.vocabulary import lexicon, surfaces

T = TypeVar("T")

_LETTER = r"[^\W\d_¼-¾⅐-⅞]"
# Some systems save an accent as a character of its own, after its letter.
_LETTERS = rf"{_LETTER}+(?:[\u0300-\u036f]+{_LETTER}*)*+"
_TOKEN = re.compile(
    rf"(?P<word>(?:https?://|www\.)\S+|{_LETTERS}(?:['’]{_LETTERS})*)"
    r"|(?P<digits>(?<![\w.)])\.\d+|\d+(?:[.,'’]\d+)*)"
    r"|(?P<sign>[^\s\u200b\ufeff])"
)
HYPHENS = frozenset("-‐‑")


class Token(msgspec.Struct, frozen=True, gc=False):
    """A "word", a run of "digits" or one "sign". It is `joined` if no space comes before it."""

    text: str
    lower: str
    start: int
    end: int
    kind: str
    joined: bool = False


Tokens = Sequence[Token]

_NO_TOKEN = Token("", "", -1, -1, "")


def tokenize(text: str) -> list[Token]:
    """The tokens of a text. "1,200.50" and "Tom's" are one each; "5kg" and "1,2,3" are several."""
    TEXT_LENGTH.check(len(text))
    tokens: list[Token] = []
    last_end = -1
    for match in _TOKEN.finditer(text):
        piece, kind = unicodedata.normalize("NFC", match[0]), match.lastgroup or ""
        start, end = match.span()
        if kind == "digits" and not piece.isdecimal() and digit_format(piece) is None:
            tokens.extend(_split_digits(piece, start, start == last_end))
        else:
            tokens.append(Token(piece, piece.lower(), start, end, kind, start == last_end))
        last_end = end
    return tokens


def peek(tokens: Tokens, at: int) -> Token:
    """The token at an index, or an empty one beyond either end."""
    return tokens[at] if 0 <= at < len(tokens) else _NO_TOKEN


def past_hyphen(tokens: Tokens, at: int) -> int:
    """The index after a hyphen at `at`, or `at` itself."""
    return at + (at < len(tokens) and tokens[at].text in HYPHENS)


def is_content_word(token: Token) -> bool:
    """Whether a token could be the noun or adjective that follows a count."""
    return token.kind == "word" and token.lower not in surfaces("function_word")


class DigitFormat(msgspec.Struct, frozen=True):
    """One way of writing digits with separators."""

    pattern: re.Pattern[str]
    decimal: str
    hazards: tuple[str, ...]


def digit_format(digits: str) -> DigitFormat | None:
    """The format that a run of digits and separators follows, if any."""
    return next((known for known in _digit_formats() if known.pattern.fullmatch(digits)), None)


@cache
def _digit_formats() -> tuple[DigitFormat, ...]:
    return tuple(
        DigitFormat(re.compile(entry.attr("pattern")), entry.attr("decimal"), entry.hazards)
        for entry in lexicon().lookup_kind("format")
    )


def _split_digits(run: str, start: int, joined: bool) -> Iterator[Token]:
    """A run that is no one number: a list such as 1.5,2.5, or a code such as 10.0.0.1."""
    for item in re.split("([,'’])", run):
        for piece in [item] if digit_format(item) else re.split(r"(\.)", item):
            kind = "digits" if piece[-1].isdecimal() else "sign"
            yield Token(piece, piece, start, start + len(piece), kind, joined)
            start, joined = start + len(piece), True


class Phrases(Generic[T]):
    """Finds the longest known phrase at a token, across hyphens and the dots of abbreviations."""

    _ABBREVIATION = 2

    def __init__(self, phrases: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[str, tuple[T, ...]] = {}
        self._openings: set[str] = set()
        for surface, meaning in phrases:
            words = surface.lower().split()
            if not "".join(words).isalpha():  # most are plain words, and start-up time counts
                words = [token.lower for token in tokenize(surface) if token.text != "."]
            key = " ".join(words)
            self._meanings[key] = (*self._meanings.get(key, ()), meaning)
            for count in range(1, len(words)):
                self._openings.add(" ".join(words[:count]))
        self.first_words = frozenset(key.partition(" ")[0] for key in self._meanings)

    def match(self, tokens: Tokens, at: int) -> tuple[tuple[T, ...], int] | None:
        """The meanings of the longest phrase that starts at a token, and the index after it."""
        key = peek(tokens, at).lower
        found = None
        while True:
            if meanings := self._meanings.get(key):
                found = meanings, at + 1
            if key not in self._openings:
                return found
            dotted = len(tokens[at].text) <= self._ABBREVIATION and peek(tokens, at + 1).text == "."
            at = at + 2 if dotted else past_hyphen(tokens, at + 1)
            token = peek(tokens, at)
            # The digit of "m2" touches its letter; in "12 m 2 dm" it starts another number.
            if token.kind == "digits" and not (token.joined and tokens[at - 1].text not in HYPHENS):
                return found
            key = f"{key} {token.lower}"


@cache
def phrases(kind: str) -> Phrases[str]:
    """The phrases of one class of the kernel's packs. Each means its own surface."""
    return Phrases((surface, surface) for surface in surfaces(kind))
