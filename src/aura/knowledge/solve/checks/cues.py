"""Words that call for an operation must have had one. They never choose it, and only refuse.

These checks look at the finished derivation, and so hold whichever rule misread the words.
"""

from itertools import permutations

from aura.knowledge.frame.gaps import Blocked, hazard
from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.solve.checks.derivation import Derivation


def check_cues_are_served(found: Derivation) -> None:
    """Refuse a derivation that would be the same without some word that bears on the amount."""
    for check in (
        _check_difference,
        _check_denial,
        _check_joint_amount,
        _check_period_of_list,
        _check_tiers,
        _check_more_follows_some,
        _check_recurrence,
        _check_still_to_come,
        _check_hope_is_no_deed,
        _check_measure_is_plain,
    ):
        check(found)


def _unserved(problem: str, quantity: Quantity) -> Blocked:
    return hazard("misread", problem, quantity.span)


def _check_difference(found: Derivation) -> None:
    """ "How many more?", "how many fewer?" and "how many are left?" take a subtraction."""
    asked = found.work.target.about
    marks = [mark for mark in ("extra", "left", "still") if asked.has(mark)]
    told_so = any(fact.about.has(*marks, "left", "still", "rest") for fact in found.told)
    start, _ = found.work.frame.question_span
    saving = [at >= start for verb, at in found.work.frame.verbs if verb == "save"]
    saved = found.question.act.is_a("save") and all(saving)
    saved &= bool(found.applied) or asked.kind.head == "time"
    saved &= not any(fact.about.act.is_a("tariff") for fact in found.told)
    saved |= found.question.has("evenly") and asked.kind.head == "time"  # "until they are level"
    nets = any(stage.head == "count" for stage in found.question.tagged("after"))
    if not found.subtracts and (asked.has("fewer") or saved or nets or (marks and not told_so)):
        raise _unserved("this asks for a difference, and none was found", found.work.target)


def _check_denial(found: Derivation) -> None:
    """What is so follows from what is not so, and the reverse, only by a subtraction."""
    denied = {_is_denied(asked) for asked in (found.question, *found.asked)}
    told = {_is_denied(fact.about) for fact in found.told}
    both_sides = True not in denied and len(told) > 1 and bool(found.sums)
    if (True in denied) != (True in told) and not (found.subtracts or both_sides):
        raise _unserved("nothing was taken away for this denial", found.work.target)


def _is_denied(about: Description) -> bool:
    return about.has("negated") or any(name.startswith("not ") for name in about.kind.modifiers)


def _check_joint_amount(found: Derivation) -> None:
    """What Ida and Rob earn is not what Ida does, until it is split or Rob's part is taken off."""
    owners = found.question.owners
    for fact in found.told if owners and not found.subtracts else ():
        about = fact.about
        alike = about.kind.head == found.question.kind.head and not about.per
        if alike and owners < about.owners and not found.work.frame.relations:
            raise _unserved("this is of several people together", fact)


def _check_period_of_list(found: Derivation) -> None:
    """In "he adds 6 and deletes 2 every week", the 6 may be for every week too."""
    for once, rate in permutations(found.told, 2):
        one, other = once.about, rate.about
        joined = once.sentence == rate.sentence and once.order < rate.order
        joined &= other.has("further", "gapped") and one.owners == other.owners
        habitual = one.has("present") and one.act != HAVE and not (one.per or one.has("group"))
        periodic = any(each.head == "time" for each in other.per)
        if joined and habitual and periodic and one.kind.head == other.kind.head:
            raise _unserved("this may be for each period too", once)


def _check_tiers(found: Derivation) -> None:
    """A rate for "the first 8 hours" and one for "after that" do not both run from the start."""
    for (rate, count), (later, other) in permutations(found.applied, 2):
        alike = rate.about.kind.head == later.about.kind.head and rate is not later
        within = count.about.has("known") and not other.about.has("known", "other", "extra")
        same_things = count.about.kind.head == other.about.kind.head and count is not other
        own = (later, other) in found.work.pairs("rate", "rate", "count")
        if alike and within and same_things and not (own or other.about.has("part", "gapped")):
            raise _unserved("this may take in the ones that were counted before", other)


def _check_more_follows_some(found: Derivation) -> None:
    """A story that opens with "2 more" has left out what they are more than."""
    first, asked = found.work.frame.quantities[0], found.question
    summed = asked.has("total") and first.about.act == asked.act != HAVE
    if summed and first in found.told and first.about.has("extra"):
        raise _unserved("the text does not say how many came before", first)


def _check_recurrence(found: Derivation) -> None:
    """What comes "on weekdays" or "between lessons" comes more than once."""
    rated = {root for rate, _ in found.applied for root in found.work.roots(rate)}
    timed = any(count.about.kind.head == "time" for _, count in found.applied)
    for fact in found.told if found.sums else ():
        on_weekdays = any(time.head == "weekday" for time in fact.about.tagged("when"))
        on_weekdays &= fact.about.has("present") and not (timed or fact in rated)
        if on_weekdays or (fact.about.has("in_gaps") and not fact.about.act.is_a("split", "give")):
            raise _unserved("this may come more than once", fact)


def _check_still_to_come(found: Derivation) -> None:
    """What she "has" is not less what she has "already" eaten, unless it is what is left."""
    asked = found.question
    held = [fact for fact in found.told if fact.about.act == HAVE and fact.about.has("present")]
    if held and asked.act == HAVE and not asked.has("left", "final", "still", "initial", "rest"):
        for fact in found.told:
            if fact.about.has("already") and fact.about.act.is_a("debit") and not asked.tags:
                raise _unserved("this may be out of the count already", fact)


def _check_hope_is_no_deed(found: Derivation) -> None:
    """What somebody hopes to make in a day does not tell what they did make."""
    asked = found.question
    for fact in found.told if asked.has("past") and not asked.has("wish", "goal") else ():
        about = fact.about
        if about.has("wish") and about.has("present") and about.per and about.act == asked.act:
            raise _unserved("this is only a wish", fact)


def _check_measure_is_plain(found: Derivation) -> None:
    """A side is no length of fence, and what holds "up to 20" need not have 20."""
    by_formula = any(equation.organ == "figure" for equation in found.equations)
    for fact in found.told:
        about = fact.about
        if about.act.is_a("side", "radius", "diameter") and not by_formula:
            raise _unserved("this measures a figure", fact)
        if any(thing.head == "free" or "free" in thing.modifiers for thing in about.things()) and (
            found.question.kind.head == "money"
        ):
            raise _unserved("this costs nothing", fact)
        if about.has("capped") and not (about.per or about.has("able", "capacity")):
            raise hazard("inexact_amount", "this is a bound or an estimate", fact.span)
