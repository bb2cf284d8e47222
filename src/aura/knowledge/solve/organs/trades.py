"""The organ of a position in shares: its profit, its risk, its size and its average price."""

from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, Description, Quantity
from aura.knowledge.solve.exact import solve_equations
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_ORGAN = "trade"
_PRICES = ("buy", "sell", "short", "entry", "exit")
_WAYS = {"buy": 1, "long": 1, "short": -1}
_PLAN = ("account", "target")
_IDLE = {
    **dict.fromkeys(("profit", "loss"), (*_PLAN, "stop", "budget")),
    **dict.fromkeys(("size", "risk"), (*_PLAN, "buy", "short", "entry")),
    "average price": _PLAN,
    "reward to risk": ("account", "budget", "size"),
}


class _Fill(NamedTuple):
    """A purchase or a sale. One with no size is of the whole position."""

    price: Quantity
    size: Quantity | None


def traded(work: Work) -> None:
    """The amount that the question names. Each number must go into it, or be idle by its part."""
    position = _Position(work)
    wanted = work.target.about.act.name
    found = {
        "profit": lambda: position.result(1),
        "loss": lambda: position.result(-1),
        "risk": position.risk,
        "size": position.size,
        "average price": position.average_price,
        "reward to risk": position.reward_to_risk,
    }[wanted]()
    for part in position.parts:
        if part not in work.roots(found) and not part.about.act.is_a(*_IDLE[wanted]):
            raise underdetermined("trade", "this may bear on the answer", part)
    work.answer(found)


class _Position:
    """`way` is +1 for a long position and -1 for a short one; 0 if the text does not say."""

    def __init__(self, work: Work) -> None:
        (self.parts,) = (r.parts for r in work.frame.relations if r.kind == "trade")
        self.work = work
        money = [part.about.kind for part in self.parts if part.about.kind.head == "money"]
        if len({kind.unit for kind in money}) != 1:
            raise NothingStated(work.target.about)
        self.money = Description(money[0], ANY)
        fills = self._fills()
        first = fills[0].price.about.act.name if fills else ""
        ways = {_WAYS[name] for name in (first, *work.frame.marks) if name in _WAYS}
        if len(ways) > 1:
            raise underdetermined("trade", "this may be long or short", work.target)
        self.way = next(iter(ways), 0)
        self.opens = [fill for fill in fills if fill.price.about.act.name == first]
        self.closes = fills[len(self.opens) :]
        closing = {1: ("sell", "exit"), -1: ("buy", "exit"), 0: ()}[self.way]
        if first in ("sell", "exit") or not all(
            f.price.about.act.is_a(*closing) for f in self.closes
        ):
            raise underdetermined("trade", "it is unclear how this was opened", fills[0].price)

    def _fills(self) -> list[_Fill]:
        fills = []
        for _, group in groupby(self.parts, key=lambda part: part.order):
            amounts = list(group)
            prices = [part for part in amounts if part.about.act.is_a(*_PRICES)]
            sizes = [part for part in amounts if part.about.act.is_a("size")]
            fills += [_Fill(price, sizes[0] if sizes else None) for price in prices[:1]]
        return fills

    def _one(self, role: str) -> Quantity:
        found = [part for part in self.parts if part.about.act.is_a(role)]
        if len(found) != 1:
            raise underdetermined("trade", f"the text must give one {role}", self.work.target)
        return found[0]

    def _has(self, role: str) -> bool:
        return any(part.about.act.is_a(role) for part in self.parts)

    def _entry(self) -> Quantity:
        if len(self.opens) != 1 or self.closes:
            raise underdetermined("trade", "the text must give one entry", self.work.target)
        return self.opens[0].price

    def _sizes(self, fills: list[_Fill]) -> list[Quantity]:
        sizes = [fill.size for fill in fills if fill.size]
        if not fills or len(sizes) < len(fills):
            raise underdetermined("trade", "the text does not give the size", self.work.target)
        return sizes

    def _total(self, amounts: list[Quantity]) -> Quantity:
        about = replace(amounts[0].about, act=ANY)
        return self.work.sum(_ORGAN, about, [(1, amount) for amount in amounts])

    def _value(self, fills: list[_Fill]) -> Quantity:
        lots = zip(self._sizes(fills), fills, strict=True)
        return self._total([self._times(size, fill.price) for size, fill in lots])

    def _times(self, one: Quantity, other: Quantity) -> Quantity:
        return self.work.apply(_ORGAN, "product", self.money, one, other)

    def result(self, sign: int) -> Quantity:
        """What the sales bring in, less the purchases and the fees; or the reverse, for a loss."""
        sizes, closes = self._sizes(self.opens), self.closes
        if len(closes) == 1 and closes[0].size is None:
            closes = [_Fill(closes[0].price, self._total(sizes))]
        elif sum(s.value or 0 for s in self._sizes(closes)) != sum(s.value or 0 for s in sizes):
            raise underdetermined("trade", "the position is not closed whole", closes[-1].price)
        fees = [part for part in self.parts if part.about.act.is_a("fee")]
        if any(fee.about.has("each_side") for fee in fees) and len(self.opens) + len(closes) > 2:
            raise underdetermined("trade", "it is unclear how often this is paid", fees[0])
        terms = [(self.way, self._value(closes)), (-self.way, self._value(self.opens))]
        terms += [(-1, fee) for fee in fees for _ in range(1 + fee.about.has("each_side"))]
        signed = sorted(((sign * own, term) for own, term in terms), key=lambda term: -term[0])
        return self.work.sum(_ORGAN, self.money, signed)

    def _to_stop(self) -> Quantity:
        """What one share loses at the stop, which must be on the losing side of the entry."""
        if self._has("stop distance") and not self.closes and len(self.opens) < 2:
            return self._one("stop distance")
        return self._move(self._one("stop"), self._entry())

    def _move(self, start: Quantity, end: Quantity) -> Quantity:
        low, high = sorted(level.value or 0 for level in (start, end))
        if 2 * low < high and self._one("stop") in (start, end):
            raise underdetermined("trade", "this may be a price or a distance", self._one("stop"))
        if not self.way:
            self.way = 1 if (end.value or 0) > (start.value or 0) else -1
        higher, lower = (end, start)[:: self.way]
        return self.work.sum(_ORGAN, self.money, [(1, higher), (-1, lower)])

    def risk(self) -> Quantity:
        return self._times(self._one("size"), self._to_stop())

    def size(self) -> Quantity:
        """The most whole shares that lose no more than the budget at the stop."""
        budget, about = self._one("budget"), self.work.target.about
        account = self._one("account") if budget.about.kind.head != "money" else None
        loss = self._times(account, budget) if account else budget
        exact = self.work.quotient(_ORGAN, about, loss, self._to_stop())
        shares = self.work.apply(_ORGAN, "floor", about, exact)
        self._check_affordable(shares)
        return shares

    def _check_affordable(self, shares: Quantity) -> None:
        """A tight stop may allow more shares than the account can pay for without a loan."""
        count = solve_equations(self.work.equations).values.get(shares, 0)
        funds = [part.value or 0 for part in self.parts if part.about.act.is_a("account")]
        if funds and self.opens and count * (self.opens[0].price.value or 0) > min(funds):
            problem = "the account cannot pay for the shares that this risk allows"
            raise underdetermined("trade", problem, self.opens[0].price)

    def average_price(self) -> Quantity:
        shares = self._total(self._sizes(self.opens))
        if len(self.opens) < 2:
            raise NothingStated(self.work.target.about)
        return self.work.quotient(_ORGAN, self.money, self._value(self.opens), shares)

    def reward_to_risk(self) -> Quantity:
        risk = self._move(self._one("stop"), self._entry())
        reward = self._move(self._entry(), self._one("target"))
        return self.work.quotient(_ORGAN, self.work.target.about, reward, risk)
