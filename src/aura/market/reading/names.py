"""The meaning of a column's name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from aura.market.reading.vendors import CURRENCIES, FILLERS, NAMES

PRICES = ("open", "high", "low", "close")
SIDES = ("bid", "ask")
SIDED = tuple(f"{side}_{price}" for side in SIDES for price in PRICES)


class Meaning(NamedTuple):
    """What a column holds. Of two columns with one role, the lower rank is taken."""

    role: str
    rank: int = 0


def key_of(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return "".join(_words(name))


def meanings(names: Sequence[str]) -> list[Meaning | None]:
    """The meaning of each name in a header, where it has one."""
    found = [_meaning(_words(name), name) for name in names]
    if {"open", "high", "low"} <= {meaning.role for meaning in found if meaning}:
        return found
    # Names such as AAPL.Open or Close_SPY: the words that all four prices share say nothing.
    split = [_words(name) for name in names]
    beside = Counter(
        tuple(word for word in words if word not in PRICES)
        for words in split
        if sum(word in PRICES for word in words) == 1
    )
    shared = [set(words) for words, count in beside.items() if count >= len(PRICES)]
    for at, words in enumerate(split):
        for extra in shared:
            if found[at] is None and extra < set(words):
                found[at] = _meaning([word for word in words if word not in extra], "")
    return found


def _meaning(words: list[str], name: str) -> Meaning | None:
    known = _known()
    if "%" in name:
        return None
    if exact := known.get("".join(words)):
        return exact
    fillers = (FILLERS + CURRENCIES).lower().split()
    words = [word for word in words if word not in fillers and not word.isdigit()]
    if near := known.get("".join(words)):
        return Meaning(near.role, near.rank + 100)
    if {*words} & {"unadjusted", "unadj", "prev", "previous"}:
        return None
    if {*words} & {"adj", "adjusted"}:
        return Meaning("adj_close", 100) if {*words} & {"close", "closing", "last"} else None
    if len(words) == 2:
        for side, price in (words, words[::-1]):
            if side in SIDES and (part := known.get(price)) and part.role in PRICES:
                return Meaning(f"{side}_{part.role}")
    if (bare := re.sub(r"[(\[].*[)\]]", "", name)) != name:
        inner = _meaning(_words(bare), "")
        return inner and Meaning(inner.role, inner.rank + 100)
    if len(words) == 2 and words[0] in ("volume", "vol") and words[1] not in ("ma", *SIDES):
        return Meaning("volume", known["volume"].rank + 99)  # in the unit of a coin: Volume BTC
    if len(words) > 1 and words[0] in ("date", "time", "datetime", "timestamp"):
        return None if words[1] in ("frame", "value", "zone") else Meaning("time", 500)
    return None


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c)
    )
    return re.findall(r"[^\W_]+", plain.casefold())


@cache
def _known() -> dict[str, Meaning]:
    known: dict[str, Meaning] = {}
    for role, names in NAMES.items():
        for rank, name in enumerate(names.split()):
            known.setdefault(key_of(name), Meaning(role, rank))
            # The name as it looks when a legacy code page has lost its accented letters.
            if len(lossy := key_of(name.encode("ascii", "ignore").decode())) > 3:
                known.setdefault(lossy, Meaning(role, rank))
    return known | {key_of(name): Meaning(name) for name in SIDED}
