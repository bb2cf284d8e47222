"""Seeded changes to bytes, words and JSON values."""

import copy
from random import Random

_NUMBERS = (
    "0 -0 -1 1 2 7 0.5 1e-320 1e308 1e999 -1e999 NaN inf 9223372036854775808 1/0 0/0 1,5 1.2.3"
    " 1,000,000 00012 .5 5. 1e 0x10 ١٢ ½ ² 99999999999999999999999999 2024-02-30 24:00 12/13/14"
)
NUMBERS = _NUMBERS.split()
SIGNS = [
    *"\"'`,;:|.?!-+/\\%$€£#&=*()[]{}<> \t\r\n\0",
    *("\r\n", "\ufeff", "\u00a0", "\u200b", "\u2028", "\u202e", "İ", "ß", "é", "e\u0301", "😀"),
]
VALUES = (
    *(None, True, False, 0, -1, 1, 2, 2**31, 2**63, 10**30, 0.5, -0.0, 1e308, 5e-324, float("nan")),
    *("", " ", "x", "../x", "a.b", "bars.close", "0" * 64, "x" * 300, "\0", "\ud800", "1d", "0m"),
    *([], [[]], [None], [1, 1], {}, {"": {}}, {"graph": "sma_cross"}),
)


def mutate_bytes(data: bytes, random: Random) -> bytes:
    """Flip, cut, repeat, drop or insert, a few times."""
    for _ in range(random.choice((1, 1, 2, 5))):
        start = random.randrange(len(data) + 1)
        stop = min(len(data), start + random.choice((0, 1, 1, 4, 40)))
        middle = random.choice(
            (
                b"",
                random.randbytes(1),
                random.choice(SIGNS).encode(),
                random.choice(NUMBERS).encode(),
                data[start:stop] * random.choice((2, 3, 200)),
            )
        )
        data = data[:start] if random.random() < 0.05 else data[:start] + middle + data[stop:]
    return data


def mutate_pieces(pieces: list[str], others: list[str], random: Random) -> list[str]:
    """Drop, swap, repeat or replace a few words, cells or lines. `others` are new ones to use."""
    pieces = list(pieces)
    for _ in range(random.choice((1, 1, 1, 2, 3, 8))):
        pieces = pieces or [""]
        at, other = random.randrange(len(pieces)), random.randrange(len(pieces))
        stranger = random.choice(random.choice((others, others, others, NUMBERS, SIGNS)))
        match random.randrange(7):
            case 0:
                del pieces[at : at + random.choice((1, 1, 3))]
            case 1:
                pieces[at], pieces[other] = pieces[other], pieces[at]
            case 2:
                pieces[at:at] = pieces[at : at + random.randint(1, 4)] * random.choice((1, 2, 30))
            case 3:
                pieces.insert(at, stranger)
            case 4:
                pieces[at] += stranger
            case _:
                pieces[at] = stranger
    return pieces


def mutate_json(document: object, random: Random) -> object:
    """Replace, drop or move a few of the values in a document."""
    document = copy.deepcopy(document)
    for _ in range(random.choice((1, 1, 2, 4))):
        if not (slots := list(_slots(document))):
            break
        (holder, key), (other_holder, other_key) = random.choice(slots), random.choice(slots)
        moved = copy.deepcopy(other_holder[other_key])
        match random.randrange(5):
            case 0:
                del holder[key]
            case 1:
                holder[key] = moved
            case 2 if isinstance(holder, list):
                holder.insert(key, copy.deepcopy(random.choice(holder)))
            case 2:
                holder[str(other_key)] = moved
            case _:
                holder[key] = copy.deepcopy(random.choice(VALUES))
    return document


def _slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])
