"""What a person may state about a file that cannot tell for itself."""

from dataclasses import dataclass
from typing import Literal, get_args

from aura.faults import Refusal, unknown

Stamp = Literal["open", "close"]
DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal["point", "comma"]


@dataclass(frozen=True)
class Choices:
    """The flags of `aura data import` that say how to read. None leaves it to the file."""

    tz: str | None = None
    stamp: Stamp | None = None
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    columns: str | None = None
    bar: str | None = None
    symbol: str | None = None
    encoding: str | None = None
    raw_prices: bool = False
    allow_jump: bool = False

    def __post_init__(self) -> None:
        for name, kind in (("stamp", Stamp), ("date_order", DateOrder), ("decimal", DecimalMark)):
            if (value := getattr(self, name)) not in (None, *get_args(kind)):
                raise Refusal(unknown(name.replace("_", " "), str(value), get_args(kind)))
