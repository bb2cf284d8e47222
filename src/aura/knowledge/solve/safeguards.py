"""What must hold before a value is given as the answer."""

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Quantity
from aura.knowledge.solve.calendar import counts_days
from aura.knowledge.solve.exact import Solved
from aura.knowledge.solve.matching import among, may_overlap, thing_fit
from aura.knowledge.solve.work import Work


def check_possible(work: Work, solved: Solved, used: set[Quantity]) -> None:
    """No amount is below zero, and nothing that is counted comes in fractions."""
    rounded = {e.operands[0] for e in work.equations if e.operator in ("floor", "ceiling")}
    for quantity, value in solved.values.items():
        about = quantity.about
        if value < 0:
            raise Blocked(
                "impossible", "negative", f"this would be below zero: {about}", quantity.span
            )
        whole_only = not about.kind.measured and not about.kind.is_a(
            "unit", "factor", "percentage", "fraction"
        )
        exempt = quantity.value is not None or quantity in rounded or about.has("sample")
        whole_only |= (
            quantity is work.target
            and counts_days(about.kind)
            and any(
                e.operator == "product" and e.operands[0].about.has("quotient")
                for e in work.equations
            )
        )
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
        if f.value is None and f.role == "fact" and f.about.has("some", "part", "anaphoric")
    ]
    for quantity in (*stated, *unknown):
        if quantity not in used and not _is_irrelevant(work, quantity, used):
            problem = "it cannot be shown that this has no bearing on the answer"
            raise Blocked("missing_relation", "unused_number", problem, quantity.span)
    if len(numbers) == 1 < len(stated) and not any(quantity.source for quantity in used):
        if not _is_plain(work) or len(stated) < 3:
            problem = "the answer would only repeat a number of the text"
            raise Blocked("missing_relation", "unused_number", problem, numbers[0].span)
    _check_sharing(work)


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
        ):
            if (
                not (divides and shared)
                or about.kind.is_a("cost", "bill")
                and not work.target.about.per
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
    if about.has("scope", "part", "total") or about.per or quantity.order == work.target.order:
        return False
    facts = [q for q in used if q.role in ("fact", "target", "reference") and not q.source]
    things = {thing for q in facts for thing in (q.about.kind, *q.about.per)}
    parties = {t for q in facts for t in (*q.about.owners, *(tag.thing for tag in q.about.tags))}
    stranger = bool(about.owners) and all(
        o.is_a("name") and not among(parties, o) for o in about.owners
    )
    plain, by_rate = _is_plain(work), any(q.about.per for q in facts)
    if quantity in work.set_aside:
        return plain or (
            not about.kind.measured
            and (stranger or not by_rate and about.act == HAVE)
            and bool(work.target.about.owners)
        )
    if any(may_overlap(about.kind, thing) for thing in things):
        return False
    if any(thing_fit(about.kind, party) or thing_fit(party, about.kind) for party in parties):
        return False
    if stranger:
        return True
    if any(thing.measured for thing in things) or any(
        r.kind in ("portion", "remainder") for r in work.frame.relations
    ):
        return False
    if about.kind.measured:
        buying = about.kind.head == "money" and any(q.about.act.is_a("buy", "sell") for q in facts)
        return plain and not buying and not about.has("group")
    if about.kind.is_a("container", "occasion", "period") or about.has("group"):
        return False
    if not plain and (
        about.kind.is_a("person", "animal") or work.target.about.kind.head in categories()
    ):
        return False
    return about.act != work.target.about.act or about.act.is_a("hold", "credit", "debit", "see")


def _defines_only_irrelevant(work: Work, scalar: Quantity, used: set[Quantity]) -> bool:
    """The 3 of "Bo has 3 more than Ann" is idle if Bo's amount is, and Bo is somebody else."""
    for relation in work.frame.relations:
        if relation.kind == "comparison" and scalar in relation.roles.values():
            compared = relation.roles["compared"]
            sides = [side for side in (compared, relation.roles["standard"]) if side in work.facts]
            idle = [side for side in sides if side not in used]
            return bool(idle) and all(side in work.set_aside for side in idle)
    return False
