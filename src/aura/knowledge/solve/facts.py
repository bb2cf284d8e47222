"""The facts of a frame that the organs work on, each with a unit."""

from dataclasses import replace

from aura.knowledge.frame.model import HAVE, UNSTATED, ProblemFrame, Quantity, Thing
from aura.knowledge.kernel.units import Unit
from aura.knowledge.solve.matching import act_fits, owner_fit, thing_fit


def working_facts(frame: ProblemFrame) -> list[Quantity]:
    """Every fact but the headings: "Bo bought fruit" only announces the amounts that follow."""
    facts = [quantity for quantity in frame.quantities if quantity.role == "fact"]
    related = {
        q
        for relation in frame.relations
        if relation.kind != "pairing"
        for q in relation.roles.values()
    }
    return [
        f for f in facts if f in related or not f.about.has("vague") or not _is_heading(f, facts)
    ]


def _is_heading(vague: Quantity, facts: list[Quantity]) -> bool:
    about = vague.about
    if (
        about.has("group")
        or about.has("progressive", "evenly", "negated")
        and not about.has("subject")
        or about.per
    ):
        return True
    if about.has("anaphoric") and not about.has("some"):
        counted_before = any(
            f.order < vague.order and not f.about.has("vague", "single") for f in facts
        )
        return not (about.act.is_a("debit", "depart") and counted_before)
    counted = [fact for fact in facts if not fact.about.has("vague", "single")]
    if not about.has("some") and all(vague.order < fact.order for fact in counted):
        listed = any(
            f is not vague
            and f.span != vague.span
            and f.sentence == vague.sentence
            and f.about.act == about.act
            for f in facts
        )
        if about.act != HAVE and not (listed and about.act.is_a("buy")):
            return True
    for fact in (f for f in counted if f.order > vague.order):
        if thing_fit(about.kind, fact.about.kind) and not fact.about.per:
            repeats = fact.about.act == about.act and owner_fit(about, fact.about)
            elliptical = about.has("elliptical", "sequel", "gapped")
            return (
                bool(repeats)
                and not elliptical
                and not fact.about.has("extra", "sequel", "left", "final", "total")
            )
    return False


def settle_units(frame: ProblemFrame) -> dict[str, Unit]:
    """Give a unit to each amount whose words have none, as in "twice as much"."""
    units: dict[str, Unit] = {}
    stated = [
        q
        for q in frame.quantities
        if q.value is not None and q.about.kind.unit and q.about.kind.measured
    ]
    for quantity in stated:
        assert quantity.about.kind.unit
        units.setdefault(quantity.about.kind.head, quantity.about.kind.unit)
    for quantity in frame.quantities:
        kind = quantity.about.kind
        if kind == UNSTATED or (kind.measured and kind.unit is None):
            kind = _nearest_kind(quantity, stated)
        elif quantity.about.has("mass") or quantity.value is None:
            kind = _as_measured(kind, frame)
        quantity.about = replace(quantity.about, kind=kind)
    return units


def _nearest_kind(quantity: Quantity, stated: list[Quantity]) -> Thing:
    kind = quantity.about.kind
    alike = [q for q in stated if kind.head in (UNSTATED.head, q.about.kind.head)]
    alike = [
        q for q in alike if act_fits(replace(quantity.about, kind=q.about.kind), q.about)
    ] or alike
    if not alike or len({q.about.kind.head for q in alike}) > 1:
        return kind
    return replace(alike[0].about.kind, stuff=kind.stuff)


def _as_measured(kind: Thing, frame: ProblemFrame) -> Thing:
    """ "How much flour" is in the cups or pounds that the story measures flour in."""
    stated = [
        q.about.kind for q in frame.quantities if q.value is not None and not q.about.has("single")
    ]
    if kind.measured or any(thing_fit(kind, other) for other in stated):
        return kind
    measures = [other for other in stated if other.stuff and thing_fit(kind, other.stuff)]
    if len({other.head for other in measures}) != 1 or not measures[0].measured:
        return kind
    return replace(measures[0], stuff=kind, modifiers=frozenset())
