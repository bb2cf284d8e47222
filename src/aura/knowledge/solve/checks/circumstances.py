"""Checks that a rate and the amounts that it works on are of one time, place and deed.

Dimensions say that hours go with a wage. They do not say that hours of rest, hours at another
job or tomorrow's hours do.
"""

from collections.abc import Iterable, Iterator

from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import is_planned, may_overlap
from aura.knowledge.solve.work import underdetermined

# Verbs that suit the time of any task.
_BUSY = frozenset(
    {"work", "have", "take", "spend", "last", "do", "be", "need", "use", "run", "go", "any"}
    | {"practice", "continue", "keep", "want", "plan", "study", "complete", "length"}
)
# Ways to pass time in which nothing is made, or nothing earned.
_IDLE = frozenset(
    {"rest", "sleep", "nap", "wait", "park", "stop", "relax", "eat", "miss", "skip", "break"}
)
_UNPAID = _IDLE | {"watch", "play", "volunteer", "lose", "waste"}
# Stretches of time that may be given to a task from end to end.
_STINTS = frozenset(
    {"work", "job", "shift", "task", "project", "session", "lesson", "class", "practice", "time"}
    | {"day", "week", "month", "year", "vacation", "holiday", "summer", "season", "trip"}
)


def check_circumstances_agree(found: Derivation) -> None:
    """Refuse a rate that works on an amount of which it may not hold."""
    asked = found.work.target.about
    for rate, operands in _operands_by_rate(found).items():
        amounts = [
            root
            for operand in operands
            for root in sorted(found.work.roots(operand), key=lambda root: root.span)
            if root.value is not None and root.about.kind.head == operand.about.kind.head
        ]
        is_a_rest = any(operand.about.has("outstanding", "rest") for operand in operands)
        if not is_a_rest and _is_told_of_some_only(asked, rate.about, [a.about for a in amounts]):
            raise underdetermined("which_count", "the rate may not be for all these", amounts[-1])
        for amount in amounts:
            misfits = (_is_elsewhere, _is_other_deed, _is_for_other_goods)
            early = not is_a_rest and _is_yet_to_come(asked, amount.about)
            if early or any(misfit(asked, rate.about, amount.about) for misfit in misfits):
                raise underdetermined("which_count", "the rate may not be for this", amount)


def _operands_by_rate(found: Derivation) -> dict[Quantity, list[Quantity]]:
    grouped: dict[Quantity, list[Quantity]] = {}
    for rate, operand in _operations(found):
        grouped.setdefault(rate, []).append(operand)
    return grouped


def _operations(found: Derivation) -> Iterator[tuple[Quantity, Quantity]]:
    """Each rate, with a count that it multiplies or a total that it divides."""
    yield from (pair for pair, product in found.work.products.items() if product in found.used)
    for equation in (e for e in found.work.equations if e.operator == "product"):
        count, rate = equation.operands[0], equation.operands[-1]
        divides = count.about.has("quotient") and equation.result in found.work.roots(count)
        if divides and count in found.used and rate.about.per:
            yield rate, equation.result


def _is_yet_to_come(asked: Description, amount: Description) -> bool:
    """What somebody will do, or hopes to, is no part of what has been done."""
    done = asked.has("past") or (asked.act == HAVE and bool(asked.owners))
    done &= not (is_planned(asked) or asked.has("future", "able"))
    return done and amount.has("future", "wish") and not amount.has("scope")


def _is_told_of_some_only(
    asked: Description, rate: Description, amounts: list[Description]
) -> bool:
    """Whether the deed or the place that the rate or the question names picks out some amounts."""
    amounts = [amount for amount in amounts if not (amount.per or amount.has("scope"))]
    deeds = [] if rate.act.is_a("use") else [rate.act]
    deeds += [asked.act] if asked.has("past") else []
    picks = [[amount.act == deed for amount in amounts] for deed in deeds if deed != HAVE]
    if not (is_planned(asked) or asked.has("future", "able")):
        picks.append([amount.has("future", "wish") for amount in amounts])
    if len({amount.act for amount in amounts if amount.act.is_a("move")}) > 1:
        return not asked.has("total")
    settings = [*rate.tagged("place"), *(o for o in rate.owners if rate.act.is_a("cost"))]
    deeds_done = [amount for amount in amounts if amount.act != HAVE]
    for setting in (thing for thing in settings if thing.head not in _heads(rate.per)):
        picks.append([setting.head in _heads(amount.things()) for amount in deeds_done])
    return any(any(picked) and not all(picked) for picked in picks)


def _heads(things: Iterable[Thing]) -> set[str]:
    return {thing.head for thing in things}


def _is_elsewhere(asked: Description, rate: Description, amount: Description) -> bool:
    """The price at the market, or on Monday, is not the price at the mall or on Friday."""
    if rate.act == HAVE or rate.has("sample") or amount.has("scope"):
        return False
    places = [[t for t in about.tagged("place") if t.is_a("place")] for about in (rate, amount)]
    times = [about.tagged("when") for about in (rate, amount)]
    same_calendar = any(
        one.head == other.head or (one.is_a("weekday") and other.is_a("weekday"))
        for one in times[0]
        for other in times[1]
    )
    elsewhere = all(places) and _heads(places[0]).isdisjoint(_heads(places[1]))
    return elsewhere or (same_calendar and set(times[0]).isdisjoint(times[1]))


def _is_other_deed(asked: Description, rate: Description, amount: Description) -> bool:
    if rate.act.is_a("move") and amount.act.is_a("move") and rate.act != amount.act:
        return not (rate.act.is_a("travel") or amount.act.is_a("travel"))
    if amount.kind.head == "time" and rate.kind.head != "time":
        return _is_other_time(rate, amount)
    if amount.act.is_a("bring") and any(t.is_a("person") for t in amount.tagged("doing")):
        return amount.kind.is_a("person")  # guests who bring a friend are twice as many
    if amount.kind.head == rate.kind.head:
        unearned = amount.act.is_a("pay", "find", "win") or amount.act.is_a("give")
        unearned &= rate.act.is_a("earn") and asked.has("past") and not rate.has("sale")
        return unearned or _are_other_tasks(rate, amount)
    ready_made = amount.act.is_a("buy", "eat") and rate.act.is_a("need", "take", "use")
    undone = amount.has("existential") and bool(rate.tagged("counted")) and asked.has("past")
    return (ready_made and asked.has("past") and rate.kind.is_a("food")) or undone


def _are_other_tasks(rate: Description, amount: Description) -> bool:
    """The pace at which somebody reads is not that at which they wrote."""
    tasks = all(about.act.is_a("activity", "create") for about in (rate, amount))
    paced = rate.per[0].head == "time" and amount.has("past") and amount.owners == rate.owners
    general = not _BUSY.isdisjoint((rate.act.name, amount.act.name))
    return tasks and paced and not (general or same_deed(rate.act.name, amount.act.name))


def _is_other_time(rate: Description, time: Description) -> bool:
    """Hours of work are hours of earning and of knitting, as hours of swimming are not."""
    own, spent = _deeds(rate), _deeds(time)
    if rate.act.is_a("cost", "pay") or any(same_deed(a, b) for a in own for b in spent):
        return False
    by_hand = rate.act.is_a("activity", "create") and any(o.is_a("person") for o in rate.owners)
    is_named = by_hand or (rate.act.is_a("earn") and len(own) > 1)
    stopped = time.has("passive") and not time.act.is_a("use", "play") and bool(spent - _BUSY)
    spans = _heads((*time.owners, *filter(None, [time.kind.stuff])))
    spans = {span for span in spans if not span.startswith(tuple(own))}  # "hours of reading"
    spans -= _heads((*rate.things(), *(o for o in time.owners if o.is_a("person", "group"))))
    is_a_persons = any(owner.is_a("person") for owner in rate.owners) and not time.has("scope")
    if (by_hand or rate.act.is_a("earn")) and is_a_persons and spans - _STINTS:
        return True
    idle = _UNPAID if rate.act.is_a("earn") else _IDLE
    return stopped or bool(spent - _BUSY if is_named else spent & idle)


def _deeds(about: Description) -> set[str]:
    verbs = (thing for thing in about.tagged("doing", "counted") if thing.is_a("verb"))
    return {about.act.name, *(verb.head for verb in verbs)}


def _is_for_other_goods(asked: Description, rate: Description, amount: Description) -> bool:
    """Money that went on pads bought no pens, and a boat is not hired at the rate for a bike."""
    if not rate.act.is_a("cost") or rate.kind.head != "money":
        return False
    is_outlay = amount.kind.head == "money" and amount.act.is_a("pay") and asked.has("past")
    if not is_outlay and amount.kind.head != "time":
        return False
    slots = ("for", "place") if is_outlay else ("doing",)
    goods = [t for t in amount.tagged(*slots) if not t.is_a("verb", "place", "person", "name")]
    priced = [t for t in rate.things() if not t.measured and not t.is_a("verb", "person")]
    priced += [each.stuff for each in rate.per if each.stuff]
    return bool(goods and priced) and not any(may_overlap(a, b) for a in goods for b in priced)
