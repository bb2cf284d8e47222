"""The facts of a frame that the organs work on, each with a unit."""

from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import legs_of, meaning_of
from aura.knowledge.frame.model import HAVE, UNSTATED, Description, ProblemFrame, Quantity, Thing
from aura.knowledge.frame.paraphrases import wheels_of
from aura.knowledge.kernel.units import Unit
from aura.knowledge.solve.matching import Fit, act_fits, among, owner_fit, tag_fit, thing_fit

_KNOWN_PARTS = {"leg": legs_of, "wheel": wheels_of}


def working_facts(frame: ProblemFrame) -> list[Quantity]:
    """Every fact but the headings: "Bo bought fruit" only announces the amounts that follow."""
    facts = [quantity for quantity in frame.quantities if quantity.role == "fact"]
    related = {
        q
        for relation in frame.relations
        if relation.kind != "pairing"
        for q in relation.roles.values()
    }
    facts = [
        f for f in facts if f in related or not f.about.has("vague") or not _is_heading(f, facts)
    ]
    return facts + known_rates(frame)


def known_rates(frame: ProblemFrame) -> list[Quantity]:
    """The legs of each animal or the wheels of each vehicle, if the text does not give them."""
    assert frame.target
    asked = frame.target.about.kind
    others = [q.about for q in frame.quantities if q is not frame.target]
    if asked.head not in _KNOWN_PARTS or any(about.kind.head == asked.head for about in others):
        return []
    part, lookup = Thing(asked.head), _KNOWN_PARTS[asked.head]
    frame.target.about = replace(frame.target.about, kind=part)
    counted = (q.about for q in frame.quantities if q.role == "fact" and not q.about.has("vague"))
    rates = []
    for whole in dict.fromkeys(about.kind for about in counted):
        if (entry := lookup(whole.head)) and asked.modifiers <= {whole.head, "animal"}:
            about, count = Description(part, HAVE, per=(whole,)), entry.attr(f"{part.head}s")
            rates.append(Quantity(about, (0, 0), value=Fraction(count), source=entry.id))
    return rates


def _is_heading(vague: Quantity, facts: list[Quantity]) -> bool:
    about = vague.about
    counted = [fact for fact in facts if not fact.about.has("vague", "single")]
    opens_story = all(vague.order < fact.order for fact in counted)
    if about.has("group", "evenly") or about.act.is_a("split"):
        return True
    if about.has("anaphoric") and not about.has("some"):
        is_listed = about.has("gapped") and about.act == HAVE
        moves = about.act.is_a("debit", "depart", "grow") or (
            about.act.is_a("credit") and about.kind.head == "money"
        )
        return not is_listed and (opens_story or not moves)
    added_to = any(f.about.has("extra") and f.about.act == about.act for f in counted[:1])
    if added_to and about.has("past") and not about.has("progressive"):
        return False  # "bought pens ... bought 3 more"
    if not about.has("some"):
        offered = (
            about.has("passive", "able") and about.act.is_a("buy", "sell") and not about.has("past")
        )
        if offered or about.per or about.has("negated", "progressive"):
            return True
        listed = any(
            f is not vague and f.sentence == vague.sentence and f.about.act == about.act
            for f in facts
        )
        beside_amount = any(
            f.sentence == vague.sentence and f.about.act == about.act for f in counted
        )
        if (
            opens_story
            and about.act != HAVE
            and not beside_amount
            and not (listed and about.act.is_a("buy"))
        ):
            return True
    elif about.has("progressive") and opens_story and not about.has("subject"):
        return True
    return opens_story and _is_spelled_out(about, vague.sentence, counted)


def _is_spelled_out(vague: Description, sentence: int, counted: list[Quantity]) -> bool:
    """Whether the next amounts of a kind tell the same thing in detail, rather than add to it."""
    coins = vague.kind.head == "coin"
    details = [
        f for f in counted if thing_fit(vague.kind, f.about.kind) or (coins and f.about.kind.unit)
    ]
    details = [fact for fact in details if not fact.about.per]
    if not details or details[0].sentence == sentence:
        return False
    first = details[0].about
    joint_gain = vague.act.is_a("gain") and first.act.is_a("gain") and len(vague.owners) > 1
    elsewhere = any(
        tag_fit(tag, first) == Fit.NO or (tag.slot == "when" and tag_fit(tag, first) != Fit.YES)
        for tag in vague.tags
    )
    adds = first.has("extra", "sequel", "left", "final", "total")
    return (
        (first.act == vague.act or joint_gain)
        and bool(owner_fit(vague, first))
        and not (adds or elsewhere)
    )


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
        if quantity.about.kind.head not in units or quantity.about.kind.unit.parts:
            units[quantity.about.kind.head] = quantity.about.kind.unit
    for quantity in frame.quantities:
        kind = quantity.about.kind
        if kind == UNSTATED or (kind.measured and kind.unit is None):
            kind = _nearest_kind(quantity, stated)
        elif quantity.value is None:
            kind = _as_measured(kind, frame, quantity.about.has("mass"))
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


def _as_measured(kind: Thing, frame: ProblemFrame, mass: bool) -> Thing:
    """ "How much flour" is in the cups or bags that the story measures flour in."""
    told = [q.about for q in frame.quantities if q.value is not None and not q.about.has("single")]
    if kind.measured or any(thing_fit(kind, about.kind) for about in told):
        return kind
    measures = [
        about.kind for about in told if about.kind.stuff and thing_fit(kind, about.kind.stuff)
    ]
    heads = {other.head for other in measures}
    unpacked = any(thing.head in heads for about in told for thing in about.per)
    if len(heads) == 1 and (measures[0].measured or (mass and not unpacked)):
        return replace(measures[0], stuff=kind, modifiers=frozenset())
    bare = {a.kind for a in told if a.kind.head in ("volume", "mass")}
    stuffs = {noun for noun, at in frame.nouns if _is_stuff(noun)}
    is_told = sum(noun == kind.head for noun, _ in frame.nouns) > 1
    if mass and is_told and stuffs == {kind.head} and len(bare) == 1 and not measures:
        return bare.pop()
    sizes = [about for about in told if about.act.is_a("length", "height")]
    if mass and sizes and all(among([kind], owner) for size in sizes for owner in size.owners):
        return sizes[0].kind  # "how much rope", of a rope that is 9 feet long
    return kind


def _is_stuff(noun: str) -> bool:
    return not meaning_of(noun).classes.isdisjoint({"is:drink", "is:food", "is:material"})
