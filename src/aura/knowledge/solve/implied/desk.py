"""What a trader takes for granted: pips are money, a stop is the risk, and shares pay a holder."""

from msgspec.structs import replace

from aura.knowledge.frame.model import EARN, GET, HAVE, ProblemFrame, Quantity
from aura.knowledge.solve.matching import is_planned

_MOVES = ("pip", "tick")


def apply(frame: ProblemFrame) -> None:
    _stake_is_for_one(frame)
    _moves_are_money(frame)
    _shares_pay_their_holder(frame)


def _stake_is_for_one(frame: ProblemFrame) -> None:
    """An account holds its value, and "1% per trade" is one stake if no trades are counted."""
    counted = {q.about.kind.head for q in frame.quantities}
    stakes = [q for q in frame.quantities if q.about.act.is_a("earmark")]
    for stake in stakes:
        if all(thing.head not in counted and not thing.measured for thing in stake.about.per):
            stake.about = replace(stake.about, per=())
    for quantity in frame.quantities if stakes else ():
        about = quantity.about
        if about.act.is_a("cost") and [owner.head for owner in about.owners] == ["account"]:
            quantity.about = replace(about, act=HAVE, exemplar=None)


def _moves_are_money(frame: ProblemFrame) -> None:
    """Pips that are made are a profit, and the pips to the stop are what is at risk."""
    assert frame.target
    asked = frame.target.about
    moves = [q for q in frame.quantities if q.about.kind.head in _MOVES and q.role == "fact"]
    if asked.kind.head != "money" or len(moves) != 1 or not _is_priced(frame):
        return
    (move,) = moves
    about = move.about
    kind = replace(about.kind, classes=about.kind.classes | {"unit"})
    if about.act.is_a("make", "gain") and not (about.act.is_a("buy") or is_planned(about)):
        move.about = replace(about, kind=kind, act=GET)
        if asked.act.is_a("profit"):
            frame.target.about = replace(asked, act=EARN)
    elif asked.act.is_a("risk") and [owner.head for owner in about.owners] == ["stop"]:
        move.about = replace(about, kind=kind, act=asked.act, owners=asked.owners, exemplar=None)


def _is_priced(frame: ProblemFrame) -> bool:
    """Whether the story's only money is what one pip is worth."""
    money = [q.about for q in _facts(frame) if q.about.kind.head == "money"]
    return len(money) == 1 and money[0].act.is_a("cost")


def _shares_pay_their_holder(frame: ProblemFrame) -> None:
    """What each share "pays" is earned by the one person who holds them."""
    held = [q.about for q in _facts(frame) if q.about.kind.head == "share"]
    if len(held) != 1 or held[0].act != HAVE:
        return
    for fact in _facts(frame):
        about = fact.about
        by_them = all(owner.head in ("share", "stock") for owner in about.owners)
        for_each = any(each.head == "share" for each in about.per)
        if about.act.is_a("pay") and by_them and for_each and about.has("present"):
            fact.about = replace(about, act=EARN, owners=held[0].owners, exemplar=None)


def _facts(frame: ProblemFrame) -> list[Quantity]:
    return [quantity for quantity in frame.quantities if quantity.role == "fact"]
