"""What a story takes for granted, written into its frame before any organ reads it."""

from itertools import pairwise, permutations

from msgspec.structs import replace

from aura.knowledge.frame.model import HAVE, PERSON, Description, ProblemFrame, Tag, Thing
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.kernel.units import Unit
from aura.knowledge.solve.facts import settle_units
from aura.knowledge.solve.implied import desk, sizes, stages
from aura.knowledge.solve.implied.rewriting import imply_rates
from aura.knowledge.solve.matching import Fit, is_planned, thing_fit

_ENDS = {"start": "initial", "beginning": "initial", "end": "final"}


def apply_conventions(frame: ProblemFrame) -> dict[str, Unit]:
    """Rewrite the frame's quantities, and give the unit that the story uses for each dimension."""
    one_body_is_singular(frame)
    separate_classes(frame)
    fill_in_kinds(frame)
    ends_as_stages(frame)
    what_had_to_be_was(frame)
    being_there_is_no_sort(frame)
    extras_are_what_is_left(frame)
    followers_do_the_same(frame)
    callers_come(frame)
    riders_are_aboard(frame)
    rest_is_of_the_count(frame)
    desk.apply(frame)
    stay_in_place(frame)
    stages.hours_are_of_today(frame)
    stages.those_who_stay_are_left(frame)
    stages.the_remaining_were_left(frame)
    units = settle_units(frame)
    imply_rates(frame)
    ask_for_the_untold_start(frame)
    put_outcomes_last(frame)
    sizes.sizes_as_holdings(frame)
    sizes.a_size_is_a_supply(frame)
    return units


def one_body_is_singular(frame: ProblemFrame) -> None:
    """A shop is "they", and yet it is one shop, in a story that counts no shops."""
    counted = {thing.head for q in frame.quantities for thing in (q.about.kind, *q.about.per)}
    for quantity in frame.quantities:
        owners = quantity.about.owners
        if len(owners) == 1 and all(
            owner.is_a("place", "group") and owner.head not in counted for owner in owners
        ):
            quantity.about = quantity.about.unmarked("plural")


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
                and (one.per, one.owners) == (other.per, other.owners)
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


def fill_in_kinds(frame: ProblemFrame) -> None:
    for quantity in frame.quantities:
        quantity.about = replace(quantity.about, kind=_full_kind(frame, quantity.about))


def _full_kind(frame: ProblemFrame, about: Description) -> Thing:
    """A dime is a coin, "pizza slices" are the slices of the pizzas, and "the shoes" are pairs."""
    kind, told = about.kind, [quantity.about for quantity in frame.quantities]
    if kind.unit and kind.unit.dimension == "money" and not kind.measured:
        return replace(kind, classes=kind.classes | {"coin"})
    wholes = {thing.head for other in told if other.kind.head == kind.head for thing in other.per}
    if len(wholes) == 1 and kind.is_a("portion"):
        return replace(kind, modifiers=kind.modifiers - wholes)
    stated = [q.about.kind for q in frame.quantities if q.value and not q.about.has("single")]
    if about.has("anaphoric") and not any(thing_fit(kind, other) for other in stated):
        lots = {lot.head: lot for lot in stated if lot.stuff and thing_fit(kind, lot.stuff)}
        if len(lots) == 1:
            return replace(lots.popitem()[1], stuff=kind, modifiers=frozenset())
    return kind


def ends_as_stages(frame: ProblemFrame) -> None:
    """What is held "at the end of the game" is the last amount, if nothing comes after a game."""
    for quantity in frame.quantities:
        about = quantity.about
        ends = {tag for tag in about.tags if tag.thing.head in _ENDS and tag.thing.stuff}
        if len(ends) != 1 or not about.act.is_a("hold", "attribute"):
            continue
        (end,) = (tag.thing for tag in ends)
        others = [
            thing for q in frame.quantities if q is not quantity for thing in q.about.things()
        ]
        rivals = [
            t
            for t in others
            if end.stuff and str(end.stuff) in (t.head, str(t)) and t.modifiers - {"this"}
        ]
        dated = end.stuff and (end.stuff.modifiers or end.stuff.is_a("date"))
        if not (rivals or dated):
            quantity.about = replace(about, tags=about.tags - ends).marked(_ENDS[end.head])


def what_had_to_be_was(frame: ProblemFrame) -> None:
    """Whoever "had to throw out 5" did so, unless the story goes on to tell how far they got."""
    assert frame.target
    for quantity in frame.quantities:
        about = quantity.about
        if not (about.has("goal") and about.has("past")) or about.has("still", "left", "extra"):
            continue
        later = [q.about for q in frame.quantities if q.order > quantity.order and q.value]
        goes_on = any(f.act == about.act and f.has("extra") and f.has("past") for f in later)
        if goes_on and frame.target.about.act == about.act and not is_planned(frame.target.about):
            quantity.about = about.unmarked("goal")
        retold = any(
            q.about.act == about.act
            and (q.about.has("goal") != about.has("goal") or q.about.has("still", "left", "extra"))
            for q in frame.quantities
            if q is not quantity
        )
        asks_holding = frame.target.about.act.is_a(
            "hold", "keep"
        ) and not frame.target.about.tagged("doing")
        if about.act.is_a("consume", "lose", "remove", "pay") and asks_holding and not retold:
            quantity.about = about.unmarked("goal").marked("sequel")


def being_there_is_no_sort(frame: ProblemFrame) -> None:
    """Those who are "present" are all who are told of, where nobody is said to be away."""
    assert frame.target
    about = frame.target.about
    idle = {name for name in about.kind.modifiers if is_listed(name, "availability")}
    told = [q.about for q in frame.quantities if q.role == "fact"]
    plain = all(fact.act == HAVE and not fact.has("part", "negated") for fact in told)
    sorts = {name for fact in told for name in fact.kind.modifiers}
    if idle and plain and not sorts & {*idle, "absent"}:
        kind = replace(about.kind, modifiers=about.kind.modifiers - idle)
        frame.target.about = replace(about, kind=kind).unmarked("part")


def extras_are_what_is_left(frame: ProblemFrame) -> None:
    """The "extras" that somebody has are those left of the story's one kind of thing."""
    assert frame.target
    about = frame.target.about
    kinds = [q.about.kind for q in frame.quantities if q.value and not q.about.has("single")]
    one_kind = len({kind.head for kind in kinds}) == 1
    if about.kind.head in ("extra", "spare", "leftover") and about.act == HAVE and one_kind:
        frame.target.about = replace(about, kind=kinds[0]).marked("left")


def followers_do_the_same(frame: ProblemFrame) -> None:
    """After "9 moths flew to a lamp", the 4 more that "followed" flew there too."""
    facts = [quantity for quantity in frame.quantities if quantity.role == "fact"]
    for leader, follower in pairwise(facts):
        first, about = leader.about, follower.about
        follows = about.act.name == "follow" and about.has("subject") and not about.tags
        if follows and first.has("subject") and first.kind == about.kind and first.act != HAVE:
            follower.about = replace(about, act=first.act, tags=first.tags).marked("sequel")


def callers_come(frame: ProblemFrame) -> None:
    """The visitors that a museum "had on Friday" are those who came to it then."""
    told = [q for q in frame.quantities if q.role != "scalar" and q.about.kind.is_a("person")]
    come = [q.about.act for q in told if q.about.act.name in ("come", "visit", "attend")]
    held = [q for q in told if q.about.act == HAVE and not q.about.has("part")]
    callers = all(is_listed(q.about.kind.head, "caller") and q.about.tagged("when") for q in held)
    if come and callers and len({quantity.about.owners for quantity in held}) == 1:
        for quantity in held:
            about = quantity.about
            tags = about.tags | {Tag("to", place) for place in about.owners}
            quantity.about = replace(about, act=come[0], owners=frozenset(), tags=tags).marked(
                "subject"
            )


def riders_are_aboard(frame: ProblemFrame) -> None:
    """A ferry has the people whom it carries, and a van's "9 passengers" may be anybody."""
    assert frame.target
    asked = frame.target.about
    riders = [q for q in frame.quantities if q.about.kind.is_a("passenger", "rider")]
    if len(riders) == 1 and riders[0].about.per and riders[0].about.has("capacity"):
        riders[0].about = replace(riders[0].about, kind=PERSON)
    for quantity in frame.quantities if asked.act == HAVE and asked.owners_are("vehicle") else ():
        about = quantity.about
        carried = about.act.name == "carry" and about.owners == asked.owners
        if carried and not (about.per or about.tags or about.has("able")):
            quantity.about = replace(about, act=HAVE)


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


def stay_in_place(frame: ProblemFrame) -> None:
    """After "300 boys in a school", "there are 20 girls" is of that school too."""
    states = [
        q for q in frame.quantities if q.role in ("fact", "reference") and q.about.act == HAVE
    ]
    if not states or any(owner.is_a("person") for owner in states[0].about.owners):
        return
    first = states[0].about
    for state in states[1:] if first.owners else ():
        about = state.about
        if about.owners not in (first.owners, frozenset()):
            return
        unplaced = about.has("existential") and not (about.owners or about.tags or about.per)
        wider = about.kind != first.kind and thing_fit(about.kind, first.kind) == Fit.YES
        beside = about.kind != first.kind or first.has("compared") or about.has("compared")
        if unplaced and beside and not wider and not about.has("total", "left"):
            state.about = replace(about, owners=first.owners)


def ask_for_the_untold_start(frame: ProblemFrame) -> None:
    """After "he had some" and "9 are left", what he "had" is the amount that is not told."""
    assert frame.target
    asked = frame.target.about
    if asked.act != HAVE or asked.has("left", "final", "still", "sequel") or not asked.has("past"):
        return
    if asked.has("pluperfect") and not asked.tagged("after", "when"):
        frame.target.about = asked.marked("initial")
    held = [q.about for q in frame.quantities if q.role == "fact" and q.about.act == HAVE]
    held = [about for about in held if thing_fit(asked.kind, about.kind)]
    opens_untold = len(held) > 1 and held[0].has("vague")
    if (
        opens_untold
        and held[-1].has("left", "final", "still")
        and not asked.tagged("after", "when")
    ):
        frame.target.about = asked.marked("initial")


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
