"""What must hold before a value is given as the answer."""

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Quantity
from aura.knowledge.kernel.units import factor_between
from aura.knowledge.solve.exact import Solved
from aura.knowledge.solve.matching import among, is_planned, may_overlap, thing_fit
from aura.knowledge.solve.organs.calendar import counts_days
from aura.knowledge.solve.organs.totals import is_enumerated
from aura.knowledge.solve.work import Work, underdetermined


def _check_fits_period(rate: Quantity) -> None:
    """A week has no room for 9 days."""
    unit, periods = rate.about.kind.unit, [thing.unit for thing in rate.about.per if thing.unit]
    if (
        rate.value
        and unit
        and unit.dimension == "time"
        and len(rate.about.per) == len(periods) == 1
    ):
        room = factor_between(periods[0], unit)
        if room and rate.value > room:
            raise Blocked("impossible", "too_long", "this does not fit in its period", rate.span)


def check_possible(work: Work, solved: Solved, used: set[Quantity]) -> None:
    """No amount is below zero, and nothing that is counted comes in fractions."""
    for fact in work.facts:
        _check_fits_period(fact)
    rounded = {e.operands[0] for e in work.equations if e.operator in ("floor", "ceiling")}
    for quantity, value in solved.values.items():
        about = quantity.about
        if value < 0 and (quantity in used or about.has("left", "rest")):
            raise Blocked(
                "impossible", "negative", f"this would be below zero: {about}", quantity.span
            )
        whole_only = not about.kind.measured and not about.kind.is_a(
            "unit", "factor", "percentage", "fraction"
        )
        divisible = any(
            q.value and q.value.denominator > 1 and q.about.kind.head == about.kind.head
            for q in used
        )
        exempt = (
            quantity.value is not None
            or (divisible and not about.kind.is_a("person", "animal"))
            or quantity in rounded
            or about.has("sample")
        )
        whole_only |= (
            quantity is work.target
            and counts_days(about.kind)
            and any(
                e.operator == "product" and e.operands[0].about.has("quotient")
                for e in work.equations
            )
        )
        if (
            quantity.value is not None
            and not about.kind.is_a("container", "portion", "food", "common_noun")
            and not about.per
            and quantity.role == "fact"
        ):
            exempt = False
        if whole_only and value.denominator > 1 and not exempt and quantity in used:
            problem = f"this would not be a whole number: {about}"
            raise Blocked("impossible", "fractional_count", problem, quantity.span)


def check_accounted(work: Work, used: set[Quantity]) -> None:
    """Every amount must be used, or be about something that the answer cannot depend on."""
    stated = [q for q in work.frame.quantities if q.value is not None and not q.about.has("single")]
    numbers = [quantity for quantity in stated if quantity in used]
    if not numbers:
        raise Blocked(
            "underdetermined", "no_number", "no number of the text bears on this", work.target.span
        )
    unknown = [
        f
        for f in work.facts
        if f.value is None and f.role == "fact" and f.about.has("vague", "part")
    ]
    start = min(number.order for number in numbers)
    singles = [f for f in work.facts if f.about.has("single") and f.order > start]
    unknown += [f for f in singles if f.about.kind.stuff or f.about.kind.is_a("portion")]
    for quantity in (*stated, *unknown):
        if quantity not in used and not _is_irrelevant(work, quantity, used):
            problem = "it cannot be shown that this has no bearing on the answer"
            raise Blocked("missing_relation", "unused_number", problem, quantity.span)
    _check_nobody_missing(work, used)
    if len(numbers) == 1 and not _is_look_up(work, numbers[0], used):
        problem = "the answer would only repeat a number of the text"
        raise Blocked("missing_relation", "unused_number", problem, numbers[0].span)
    _check_total_is_whole(work, used)
    _check_depth_of_parts(work)
    _check_class(work, used)
    _check_sharing(work)


def _check_total_is_whole(work: Work, used: set[Quantity]) -> None:
    """A total may not leave out, on a mere difference of wording, an amount that it builds on."""
    for fact, difference in work.set_aside.items():
        by_wording = difference in ("circumstance", "act") and fact.about.act != HAVE
        if by_wording and fact in used and work.target.about.has("total"):
            raise underdetermined("may_be_included", "this may or may not be included", fact)


def _check_depth_of_parts(work: Work) -> None:
    """With a rest and parts of parts in one story, which whole a word means is too uncertain."""
    parts = [part for part in work.wholes if not part.about.act.is_a("debit")]
    nested = [part for part in parts if not work.wholes[part].isdisjoint(parts)]
    if nested and any(part.about.has("rest") for part in parts):
        problem = "it is unclear which whole this is of"
        raise Blocked("hazard", "unbound_whole_reference", problem, nested[0].span)


def _check_nobody_missing(work: Work, used: set[Quantity]) -> None:
    """ "They" are everybody who has been named, and the question may name nobody new."""
    asked, question = work.target.about, work.frame.question_span
    named = {t for t, span in work.frame.actors if t.is_a("name") and span[0] < question[0]}
    for thing, span in work.frame.actors:
        if (
            named
            and thing.is_a("name")
            and question[0] <= span[0] < question[1]
            and not among(
                (t for t, s in work.frame.actors if not question[0] <= s[0] < question[1]), thing
            )
        ) and (
            among(asked.owners, thing)
            or any(f"{thing.head}'s" in owner.modifiers for owner in asked.owners)
        ):
            raise Blocked(
                "underdetermined",
                "not_in_story",
                "the story does not mention this person",
                span,
            )
    owners = {owner for quantity in used for owner in quantity.about.owners}
    if asked.has("plural") and not asked.owners and len(owners & named) > 1:
        parties = owners | {tag.thing for quantity in used for tag in quantity.about.tags}
        for thing, span in work.frame.actors:
            if thing in named and not among(parties, thing):
                raise Blocked(
                    "underdetermined",
                    "missing_part",
                    "the text gives no amount for this person",
                    span,
                )


def _is_look_up(work: Work, fact: Quantity, used: set[Quantity]) -> bool:
    """Whether the question asks for just what one sentence says, perhaps in another unit."""
    asked, told = work.target.about, fact.about
    if any(q.source.partition(":")[0] not in ("unit", "") or q.about.has("single") for q in used):
        return (
            sum(
                q.value is not None and not q.source and not q.about.has("single")
                for q in work.frame.quantities
            )
            == 1
        )
    staged = ("total", "left", "initial", "final", "extra", "plural")
    alike = all(asked.has(mark) == told.has(mark) for mark in staged) and asked.per == told.per
    same_people = (
        asked.owners == told.owners and asked.act == told.act and not asked.tags - told.tags
    )
    is_alone = sum(quantity.value is not None for quantity in work.frame.quantities) == 1
    return alike and (
        (is_alone and told.kind.measured)
        or (same_people and _is_plain(work) and (is_alone or told.act != HAVE))
    )


def _check_class(work: Work, used: set[Quantity]) -> None:
    """A total over a class must not leave out a thing that may be in it."""
    kind = work.target.about.kind
    if any(work.target in relation.roles.values() for relation in work.frame.relations):
        return
    groups = [thing for q in used for thing in q.about.per]
    for fact in work.facts:
        other = fact.about.kind
        doubtful = (
            may_overlap(other, kind)
            and not thing_fit(kind, other)
            and kind.head in categories()
            and other.head != kind.head
            and not other.is_a("thing")
        )
        if fact in used and doubtful and not any(thing_fit(group, other) for group in groups):
            raise Blocked(
                "missing_relation",
                f"class:{other.head}",
                f"it is not known if this is a {kind.head}",
                fact.span,
            )


def _check_sharing(work: Work) -> None:
    """If the story shares something out after counting it, the answer must do so too."""
    divides = any(e.operator == "modulo" or e.operator == "product" for e in work.equations)
    shared = (
        work.target.about.per
        or any(quantity.about.has("group") for quantity in work.frame.quantities)
        or any(f.about.per for f in work.facts)
    )
    for quantity in work.frame.quantities:
        about = quantity.about
        if (
            quantity not in work.facts
            and quantity.role == "fact"
            and about.has("vague")
            and (about.act.is_a("split") or about.has("evenly"))
        ) and (
            not (divides and shared)
            or (
                (about.kind.measured or about.kind.is_a("cost", "bill"))
                and not work.target.about.per
            )
        ):
            raise Blocked(
                "missing_relation", "sharing", "it is unclear how this is shared", quantity.span
            )


def _is_plain(work: Work) -> bool:
    """Whether the story only states amounts, and relates none to another."""
    relations = [
        relation for relation in work.frame.relations if work.target not in relation.roles.values()
    ]
    return not relations and not any(fact.about.per for fact in work.facts)


def _is_irrelevant(work: Work, quantity: Quantity, used: set[Quantity]) -> bool:
    about = quantity.about
    if quantity.role == "scalar":
        return _defines_only_irrelevant(work, quantity, used)
    if about.has("scope", "total") or quantity.order == work.target.order:
        return False
    if is_enumerated(quantity, used):
        return True
    if quantity in work.set_aside:
        return _is_contrasted(work, quantity, work.set_aside[quantity])
    return _is_unconnected(work, quantity, used)


def _is_contrasted(work: Work, quantity: Quantity, difference: str) -> bool:
    """Whether the way in which a fact differs from what is asked is enough to ignore it."""
    about, asked = quantity.about, work.target.about
    plain = _is_plain(work)
    if about.has("part") and difference != "kind" and not (difference == "act" and plain):
        return False
    if difference == "holder":
        return (plain and not about.act.is_a("debit")) or (
            about.act.is_a("lose", "give") and bool(asked.owners)
        )
    if difference == "owner":
        named = all(owner.is_a("name", "animal") for owner in about.owners)
        return plain or (named and not about.kind.is_a("money", "time"))
    if difference == "act":
        transfer = asked.act.is_a("pay", "buy") and not is_planned(asked)
        return plain or (
            transfer and about.act == HAVE and not about.per and not about.has("left", "final")
        )
    if difference == "circumstance":
        named = any(
            thing.head not in categories() and not thing.is_a("verb")
            for thing in asked.tagged("doing", "for", "place")
        )
        return plain or (named and asked.kind.head == "money" and about.kind.head != "time")
    return plain or not any(r.kind in ("portion", "remainder") for r in work.frame.relations)


def _is_unconnected(work: Work, quantity: Quantity, used: set[Quantity]) -> bool:
    """Whether a fact is of a kind that nothing in the derivation is, or is made of."""
    about = quantity.about
    facts = [q for q in used if q.role in ("fact", "target", "reference") and not q.source]
    things = {thing for q in facts for thing in (q.about.kind, *q.about.per)}
    heads = {q.about.kind.head for q in facts if q.role == "fact" and q not in work.origins}
    asked = work.target.about.owners
    named = asked and about.owners and all(o.is_a("name") for o in about.owners | asked)
    takes_part = any(among(about.owners, owner) for q in facts for owner in q.about.owners)
    if about.per and named and not takes_part:
        return True
    if about.act.is_a("age") and not any(
        q.about.act.is_a("age")
        or q.about.kind.unit == about.kind.unit
        or any(t.unit == about.kind.unit for t in q.about.per)
        for q in facts
    ):
        return True
    if any(may_overlap(about.kind, thing, as_class=thing.head not in heads) for thing in things):
        return False
    parties = {t for q in facts for t in (*q.about.owners, *(tag.thing for tag in q.about.tags))}
    if any(thing_fit(about.kind, party) or thing_fit(party, about.kind) for party in parties):
        return False
    strangers = all(o.is_a("name") and not among(parties, o) for o in about.owners)
    if about.owners and strangers and any(party.is_a("person") for party in parties):
        return True
    if about.act.is_a("age", "height", "length", "weight") and about.kind.measured:
        counted = any(thing_fit(thing, owner) for thing in things for owner in about.owners)
        return not counted and (about.act.is_a("age") or about.kind.head != "time")
    shares = any(relation.kind in ("portion", "remainder") for relation in work.frame.relations)
    if shares or about.has("group", "vague") or any(thing.measured for thing in things):
        return (
            about.has("vague")
            and not about.act.is_a("buy", "sell")
            and not any(t.measured for t in things)
        )
    by_rate = any(q.about.per for q in facts)
    if about.kind.measured:
        affords = about.kind.head == "money" and (
            work.target.about.has("able", "goal")
            or (about.act == HAVE and any(q.about.act.is_a("buy") for q in facts))
        )
        return not affords and (
            about.kind.head != "time" or about.act.is_a("take") or _is_plain(work)
        )
    if about.per:
        return about.act == HAVE or about.kind.is_a("portion")
    if about.kind.is_a("container", "occasion", "period") and not about.kind.stuff:
        return False
    if by_rate and about.kind.is_a("person", "animal"):
        return False
    return about.act != work.target.about.act or about.act.is_a(
        "hold", "credit", "debit", "see", "do"
    )


def _defines_only_irrelevant(work: Work, scalar: Quantity, used: set[Quantity]) -> bool:
    """The 3 of "Bo has 3 more than Ann" is idle if Bo's amount is."""
    for relation in work.frame.relations:
        if relation.kind == "comparison" and scalar in relation.roles.values():
            sides = [relation.roles[role] for role in ("compared", "standard")]
            idle = [side for side in sides if side in work.facts and side not in used]
            named = all(
                side.about.owners and all(o.is_a("name", "animal") for o in side.about.owners)
                for side in idle
            )
            if idle and named and not work.target.about.act.is_a("pay", "cost"):
                return all(
                    work.set_aside.get(side) in ("owner", "kind")
                    or _is_unconnected(work, side, used)
                    for side in idle
                )
    return False
