"""The facts of a frame that the organs work on, each with a unit."""

from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from aura.knowledge.frame.lexicon import legs_of
from aura.knowledge.frame.model import HAVE, UNSTATED, Description, ProblemFrame, Quantity, Thing
from aura.knowledge.kernel.units import Unit
from aura.knowledge.solve.matching import Fit, act_fits, owner_fit, tag_fit, thing_fit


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
    """How many legs each animal has, if legs are asked for and the text does not say."""
    assert frame.target
    legs = frame.target.about.kind
    if legs.head != "leg" or any(
        q.about.kind.head == "leg" for q in frame.quantities if q is not frame.target
    ):
        return []
    frame.target.about = replace(frame.target.about, kind=Thing("leg"))
    rates = []
    for animal in dict.fromkeys(
        q.about.kind for q in frame.quantities if q.role == "fact" and not q.about.has("vague")
    ):
        if (entry := legs_of(animal.head)) and legs.modifiers <= {animal.head, "animal"}:
            about = Description(Thing("leg"), HAVE, per=(animal,))
            rates.append(
                Quantity(about, (0, 0), value=Fraction(entry.attr("legs")), source=entry.id)
            )
    return rates


def sizes_as_holdings(frame: ProblemFrame) -> None:
    """A weight or a length that is gained, lost or cut is kept in the ledger, like any holding."""
    sizes = [
        q
        for q in frame.quantities
        if q.about.act.is_a("weight", "length", "height") and not q.about.per
    ]
    dimensions = {size.about.kind.head for size in sizes} - {"time"}
    changes = [
        q
        for q in frame.quantities
        if q.about.kind.head in dimensions
        and q.about.act.is_a("lose", "gain", "grow", "cut off")
        and not (q is frame.target and q.about.act.is_a("grow"))
    ]
    if (
        changes
        and all(
            q.about.act.name in ("lose", "gain", "grow", "cut off") and not q.about.has("compared")
            for q in changes
        )
        and len({size.about.owners for size in sizes}) == 1
    ):
        for size in sizes:
            size.about = replace(size.about, act=HAVE, exemplar=None)


def put_outcomes_last(frame: ProblemFrame) -> None:
    """In "He now has 9. He gave away 4. How many at first?" the 9 comes after the giving."""
    assert frame.target
    asked = frame.target.about
    facts = [quantity for quantity in frame.quantities if quantity.role == "fact"]
    outcomes = [f for f in facts if f.about.act == HAVE and f.about.has("final", "left")]
    if len(outcomes) == 1 and (asked.has("initial") or asked.tagged("before")):
        later = [fact for fact in facts if fact.order > outcomes[0].order]
        if all(fact.about.has("past") and not fact.about.has("sequel") for fact in later):
            outcomes[0].order = frame.target.order


def one_body_is_singular(frame: ProblemFrame) -> None:
    """A shop is "they", and yet it is one shop, in a story that counts no shops."""
    counted = {thing.head for q in frame.quantities for thing in (q.about.kind, *q.about.per)}
    for quantity in frame.quantities:
        owners = quantity.about.owners
        if len(owners) == 1 and all(
            owner.is_a("place", "group") and owner.head not in counted for owner in owners
        ):
            quantity.about = quantity.about.unmarked("plural")


def fill_in_kinds(frame: ProblemFrame) -> None:
    """A dime is a coin, and "some of the shoes" are some of the story's pairs of shoes."""
    stated = [q.about.kind for q in frame.quantities if q.value and not q.about.has("single")]
    for quantity in frame.quantities:
        kind = quantity.about.kind
        if kind.unit and kind.unit.dimension == "money" and not kind.measured:
            kind = replace(kind, classes=kind.classes | {"coin"})
        elif len(
            wholes := {
                t.head
                for q in frame.quantities
                if q.about.kind.head == kind.head
                for t in q.about.per
            }
        ) == 1 and kind.is_a("portion"):
            kind = replace(kind, modifiers=kind.modifiers - wholes)  # the "pizza slices" of pizzas
        elif quantity.about.has("anaphoric") and not any(thing_fit(kind, k) for k in stated):
            lots = {k.head: k for k in stated if k.stuff and thing_fit(kind, k.stuff)}
            kind = (
                replace(*lots.values(), stuff=kind, modifiers=frozenset())
                if len(lots) == 1
                else kind
            )
        quantity.about = replace(quantity.about, kind=kind)


def stay_in_place(frame: ProblemFrame) -> None:
    """After "300 boys in a school", "there are 20 more girls" is of that school too."""
    states = [q for q in frame.quantities if q.role == "fact" and q.about.act == HAVE]
    places = {state.about.owners for state in states} - {frozenset()}
    if len(places) != 1 or not states[0].about.owners:
        return
    for state in states[1:]:
        about = state.about
        follows = (
            about.has("compared", "sequel")
            and about.has("existential")
            and not about.has("total", "left")
        )
        unplaced = not (about.owners or about.tags or about.per)
        if (
            follows
            and unplaced
            and states[0].about.has("existential")
            and about.kind != states[0].about.kind
        ):
            state.about = replace(about, owners=states[0].about.owners)


def stake_is_for_one(frame: ProblemFrame) -> None:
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


def rest_is_of_the_count(frame: ProblemFrame) -> None:
    """In "how long to paint the rest?", the rest is of the things that the rate is for."""
    assert frame.target
    asked = frame.target.about
    rates = [
        q.about for q in frame.quantities if q.about.per and q.about.kind.head == asked.kind.head
    ]
    for relation in frame.relations:
        rest = relation.roles.get("rest")
        if rest and rest.about.has("scope") and len(rates) == 1 and asked.kind.measured:
            for quantity in relation.roles.values():
                if quantity.about.kind.head == asked.kind.head:
                    quantity.about = replace(quantity.about, kind=rates[0].per[0])
            frame.target.about = asked.unmarked("extra")


def one_stands_for_each(frame: ProblemFrame) -> None:
    """ "There are 60 hens in one coop" holds for each of 9 coops, if no other is singled out."""
    for relation in frame.relations:
        if relation.kind != "pairing" or not relation.roles["second"].about.has("single"):
            continue
        fact, head = relation.roles["first"], relation.roles["second"].about.kind.head
        about = fact.about
        others = [q.about for q in frame.quantities if q not in relation.roles.values()]
        counted = [other.kind for other in others if other.kind.head == head]
        placed = any(
            t.head == head for o in others for t in (*o.owners, *o.tagged("place"), *o.per)
        )
        placed |= any(
            other.has("gapped", "other", "vague") and other.act == HAVE for other in others
        )
        if about.act == HAVE and not about.has("part") and len(counted) == 1 and not placed:
            tags = frozenset(tag for tag in about.tags if tag.thing.head != head)
            fact.about = replace(about, per=(relation.roles["second"].about.kind,), tags=tags)


def ask_per_thing(frame: ProblemFrame) -> None:
    """ "What does a pen cost?" asks for a rate, in a story that counts several pens."""
    assert frame.target
    about = frame.target.about
    one = about.exemplar
    if (
        one
        and not about.per
        and about.act.is_a("cost", "weight")
        and any(
            q.value not in (None, 1)
            and q.role == "fact"
            and thing_fit(one, q.about.kind) == Fit.YES
            for q in frame.quantities
        )
    ):
        frame.target.about = replace(about, per=(one,), owners=frozenset(), exemplar=None)


def _is_heading(vague: Quantity, facts: list[Quantity]) -> bool:
    about = vague.about
    counted = [fact for fact in facts if not fact.about.has("vague", "single")]
    opens_story = all(vague.order < fact.order for fact in counted)
    if about.has("group", "evenly") or about.act.is_a("split"):
        return True
    if about.has("anaphoric") and not about.has("some"):
        is_listed = about.has("gapped") and about.act == HAVE
        moves = about.act.is_a("debit", "depart") or (
            about.act.is_a("credit") and about.kind.head == "money"
        )
        return not is_listed and (opens_story or not moves)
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


def separate_classes(frame: ProblemFrame) -> None:
    """A story with "4 birds and 6 storks" does not count its storks as birds."""
    facts = [
        q.about
        for q in frame.quantities
        if q.role == "fact" and not q.about.has("vague", "part", "total", "single", "left")
    ]
    for one, other in permutations(facts, 2):
        for general, special in ((one.kind, other.kind), (one.kind.stuff, other.kind.stuff)):
            beside = (
                one.act == other.act
                and (one.has("gapped") or other.has("gapped", "sequel"))
                and one.per == other.per
                and one.has("able") == other.has("able")
            )
            if (
                beside
                and general
                and special
                and general.head != special.head
                and general.head in special.classes
            ):
                for quantity in frame.quantities:
                    quantity.about = replace(
                        quantity.about,
                        kind=_outside(quantity.about.kind, special.head, general.head),
                    )


def _outside(kind: Thing, head: str, excluded: str) -> Thing:
    if kind.head == head:
        return replace(kind, classes=kind.classes - {excluded} | {f"beside {excluded}"})
    return replace(kind, stuff=_outside(kind.stuff, head, excluded)) if kind.stuff else kind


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
