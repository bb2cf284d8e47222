"""What an event does to a holding: whether it credits it, debits it or leaves it alone."""

from typing import NamedTuple

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.solve.matching import all_named, among, is_planned, thing_fit
from aura.knowledge.solve.organs.twofold import may_go_either_way, may_only_alter


class Parties(NamedTuple):
    """Whose holding is wanted, where they keep it, and who else holds things of the kind."""

    holders: list[Thing]
    places: list[Thing]
    others: list[Thing]

    @property
    def pooled(self) -> bool:
        """Whether the things lie in some place, for anybody to take."""
        return not any(holder.is_a("person") for holder in self.holders)

    def is_here(self, things: list[Thing]) -> bool:
        return any(among([*self.holders, *self.places], thing) for thing in things)


def receivers_in(events: list[Quantity], holders: list[Thing]) -> list[Thing]:
    """Those whom the events give things to, other than the holders."""
    gifts = [event.about for event in events if event.about.act.is_a("give")]
    return [thing for gift in gifts for thing in gift.tagged("to") if not among(holders, thing)]


def effect_of(fact: Quantity, wanted: Description, parties: Parties, events: list[Quantity]) -> int:
    """+1, -1 or 0. An event whose effect the packs do not settle is a refusal."""
    event, act = fact.about, fact.about.act
    mine = any(among(parties.holders, owner) for owner in event.owners)
    if event.has("negated") or (is_planned(event) and not wanted.has("future", "left")):
        raise _unclear(fact)
    if (
        any(name.startswith("another") for t in event.tagged("to") for name in t.modifiers)
        and parties.pooled
    ):
        if mine and act.is_a("give"):
            return -1
        raise _unclear(fact)  # "another zoo" is not the zoo
    if act.is_a("give") and any(among(parties.holders, thing) for thing in event.tagged("to")):
        if event.has("product") and act.is_a("pay") and not mine:
            raise _unclear(fact)  # whoever is bought a drink gets the drink, and not its price
        return 0 if mine else 1
    if (sign := _by_its_ends(event, parties, mine)) is not None:
        return sign
    elsewhere = [
        t for t in event.tagged("from") if not t.is_a("person") and among(parties.others, t)
    ]
    if _is_from_either_place(event, parties) or (elsewhere and mine and act.is_a("credit")):
        raise _unclear(fact)
    if event.has("directed") and parties.pooled and parties.holders:
        slots = ("from",) if act.is_a("depart", "remove") else ("place", "to", "doing")
        named = [thing for thing in event.tagged(*slots) if not thing.is_a("verb")]
        if (
            act.is_a("take", "carry")
            and named
            and not parties.is_here(named)
            and event.tagged("to")
        ):
            return -1  # "4 plates are taken to the sink"
        if (
            act.is_a("put")
            and event.has("extra")
            and named
            and all(among(parties.others, t) for t in named)
            and not parties.is_here(named)
        ):
            return 0
        if named and act.is_a("arrive", "depart", "remove", "put") and not parties.is_here(named):
            raise _unclear(fact)
    if not (event.owners or event.tags) and _may_befall_another(fact, parties, events):
        raise _unclear(fact)
    if act.is_a("lose") and parties.pooled and parties.is_here(event.tagged("place")):
        if not event.has("extra"):
            raise _unclear(fact)
        return 1  # "6 more are dropped in the tin"
    if _adds_to_its_like(fact, events):
        raise _unclear(fact)
    if _may_be_a_state(event) and not _is_plainly_lost(fact, wanted, events):
        raise _unclear(fact)
    if _may_bring_in(event, parties) or may_go_either_way(event, wanted, parties.holders):
        raise _unclear(fact)
    if only_handles(event) and mine and not wanted.has("left", "still") and not wanted.tags:
        return 0
    if act.is_a("arrive", "depart"):
        return _effect_of_going(fact, parties)
    if act.is_a("credit", "debit") and parties.is_here(event.tagged("from")):
        return _effect_of_taking(fact, wanted, parties, mine)
    if act.is_a("credit") and mine and _is_from_own_store(event):
        if not any(among(wanted.tagged("place"), source) for source in event.tagged("from")):
            raise _unclear(fact)
        return -1
    if _may_go_elsewhere(event, wanted, parties, mine) or may_only_alter(event, wanted):
        raise _unclear(fact)
    if act.is_a("put", "create") and parties.is_here(event.tagged("place", "to")):
        return 1 - parties.is_here(event.tagged("from"))
    theirs = event.owners and not parties.holders and wanted.has("plural")
    if mine or theirs or not (event.owners or event.has("subject", "product")):
        return _own_effect(fact, wanted, events) or _by_manner(fact, wanted, parties, events)
    if (
        act.is_a("give")
        and event.has("passive")
        and (event.has("elliptical", "part") or (parties.pooled and act.way == "out"))
        and not event.owners
    ):
        return -1
    may_come_back = act.is_a("return", "give back") and not event.tagged("to")
    if not may_come_back and any(
        among(parties.others, p) for p in (*event.owners, *event.tagged("place", "to", "from"))
    ):
        return 0
    if parties.pooled or event.has("subject") or not event.owners:
        asks_left = wanted.has("left", "still")
        return _effect_on_pool(fact, asks_left) or _by_manner(fact, wanted, parties, events)
    return _effect_of_another(fact, wanted, parties, events)


def _by_its_ends(event: Description, parties: Parties, mine: bool) -> int | None:
    """The effect of a movement that names where it ends: "from the box to the shelf"."""
    act = event.act
    goals = event.tagged("to") or (event.tagged("place") if act.way == "in" else [])
    sources = event.tagged("from")
    going = act.is_a("move", "put") or is_listed(act.name, "carrying")
    if act.is_a("lose", "pass") and any(goal.is_a("person") for goal in goals):
        return parties.is_here(goals) - mine if mine or parties.is_here(goals) else None
    if not (going and goals and parties.pooled) or event.kind.measured:
        return None
    if sources:
        return parties.is_here(goals) - parties.is_here(sources)
    return 1 if parties.is_here(goals) and act.way == "in" else None


def _is_from_either_place(event: Description, parties: Parties) -> bool:
    """ "Ida takes 2 out" does not say out of which, where a bag and a box both hold some."""
    places = parties.pooled and any(not other.is_a("person") for other in parties.others)
    unplaced = not event.tagged("from", "place", "to") and not event.has("subject")
    by_somebody = all(owner.is_a("person") for owner in event.owners)
    return places and unplaced and by_somebody and event.act.is_a("remove", "take", "consume")


def _may_befall_another(fact: Quantity, parties: Parties, events: list[Quantity]) -> bool:
    """Whether somebody else has such things by the time that "3 broke"."""
    later = receivers_in([event for event in events if event.order > fact.order], parties.holders)
    earlier = receivers_in([event for event in events if event.order < fact.order], parties.holders)
    return any(o.is_a("person") and (o in earlier or o not in later) for o in parties.others)


def _adds_to_its_like(fact: Quantity, events: list[Quantity]) -> bool:
    """Whoever "burns 5 more", with no burning before it, may be counting the burnt ones."""
    first = all(other.order >= fact.order for other in events)
    return first and fact.about.has("extra") and fact.about.act.is_a("consume")


def _may_be_a_state(event: Description) -> bool:
    """What "was broken" may still be had."""
    return (
        event.act.is_a("break", "crack")
        and event.has("passive")
        and (event.has("product") or not event.owners)
    )


def _is_plainly_lost(broken: Quantity, wanted: Description, events: list[Quantity]) -> bool:
    """Whether only the breakage can explain why the question asks what is left."""
    others = any(e is not broken and e.about.act.is_a("debit") for e in events)
    return wanted.has("left") and not (others and broken.about.has("elliptical", "part"))


def _may_bring_in(event: Description, parties: Parties) -> bool:
    """Photos that are taken, goods that are delivered and dust that is left may all be gains."""
    act = event.act
    borrowed = act.name == "take out" and "library" in event.kind.modifiers
    made = act.name == "take" and event.kind.is_a("picture") and bool(event.tagged("place"))
    placed = any(tag.slot != "when" or event.has("part") for tag in event.tags)
    unaddressed = event.has("passive") and not (event.owners or placed or act.way)
    supplied = unaddressed and act.is_a("deliver", "donate", "send", "ship", "supply")
    strewn = act.name in ("leave", "leave behind") and parties.pooled and not event.has("subject")
    return borrowed or made or supplied or strewn


def only_handles(event: Description) -> bool:
    """Whether some of the things are read, washed or the like, and stay where they are."""
    in_place = not (event.act.way or event.tags or event.has("extra"))
    return is_listed(event.act.name, "handling") and event.has("part") and in_place


def _by_manner(
    fact: Quantity, wanted: Description, parties: Parties, events: list[Quantity]
) -> int:
    """The effect of a verb that the packs give none, from where it sends the things."""
    event, act = fact.about, fact.about.act
    if (
        act.is_a("credit", "debit")
        or (event.has("subject") != event.has("passive") and event.kind.head != "money")
        or event.has("able")
    ):
        raise _unclear(fact)
    alters = act.is_a("activity", "change", "see")
    if parties.is_here(event.tagged("from")) and not event.has("extra"):
        return 0 if parties.is_here(event.tagged("to", "place")) else -1
    if act.name == "go" and event.kind.head == "money" and event.tagged("to", "for", "place"):
        return -1
    goods = {thing.head for thing in event.tagged("for")}
    if (
        is_listed(act.name, "bartering")
        and goods
        and not any(thing_fit(wanted.kind, t) or t.unit for t in event.tagged("for"))
    ):
        return -1
    comes_in = act.way == "in" or act.is_a("put") or (event.has("extra") and not alters)
    elsewhere = [t for t in event.tagged("place", "to", "for") if not parties.is_here([t])]
    if event.has("extra") and comes_in and act.way != "out" and not elsewhere:
        if parties.pooled and len(events) == 1 and not wanted.has("left", "still"):
            return 1
    elif act.way == "out" and wanted.has("left", "still") and not (alters or event.has("extra")):
        return -1
    raise _unclear(fact)


def _may_go_elsewhere(
    event: Description, wanted: Description, parties: Parties, mine: bool
) -> bool:
    """What is taken to school is no gain, and what leaves the bank does not leave a wallet."""
    kept_in = [
        t
        for t in (*wanted.owners, *wanted.tagged("place"), *parties.places)
        if not t.is_a("person")
    ]
    if event.act.is_a("debit"):
        sources = [thing for thing in event.tagged("from") if not thing.is_a("person")]
        owners = [t for t in event.tagged("from") if t.is_a("person", "plant")]
        own = {f"{holder.head}'s" for holder in parties.holders}
        owners += [t for t in sources if any(m.endswith("'s") for m in t.modifiers - own)]
        if event.act.is_a("sell") or Thing("belong") in event.tagged("that"):
            owners += [t for t in event.tagged("for", "doing") if t.is_a("person")]
        if mine and owners and not parties.is_here(owners):
            return True  # Rob's figs, or those on a tree, are not the eater's stock
        return bool(kept_in and sources) and not any(among(kept_in, source) for source in sources)
    goals = [thing for thing in event.tagged("to") if not parties.is_here([thing])]
    own = {f"{holder.head}'s" for holder in parties.holders}
    foreign = [
        t
        for t in goals
        if t.is_a("person")
        or event.act.is_a("take")
        or any(name.endswith("'s") and name not in own for name in t.modifiers)
    ]
    return mine and bool(foreign) and event.act.is_a("credit", "put")


def _is_from_own_store(event: Description) -> bool:
    """What somebody takes from their own jar was theirs already."""
    own = {f"{owner.head}'s" for owner in event.owners}
    return any(
        source.modifiers & own and not source.is_a("person", "income", "allowance", "job")
        for source in event.tagged("from")
    )


def _effect_of_going(fact: Quantity, parties: Parties) -> int:
    event = fact.about
    named = [tag.thing for tag in event.tags]
    rivals = [t for t in named if any(t.head == h.head for h in parties.holders + parties.others)]
    goes_elsewhere = bool(rivals) and not parties.is_here(rivals)
    from_within = event.act.is_a("arrive") and event.has("part") and not event.has("extra")
    from_within |= event.act.is_a("hatch") and event.kind.is_a("egg")
    if goes_elsewhere or from_within or len(rivals) > 1 or not event.has("subject"):
        raise _unclear(fact)
    return 1 if event.act.is_a("arrive") else -1


def _effect_of_taking(fact: Quantity, wanted: Description, parties: Parties, mine: bool) -> int:
    """Something leaves one of the holders, or the place where they keep it."""
    event = fact.about
    if event.act.is_a("credit") and not mine and any(among(wanted.owners, o) for o in event.owners):
        raise _unclear(fact)  # what Ida picks from her tree is hers all the more
    if mine and not parties.pooled:
        if any(among(parties.holders, source) for source in event.tagged("from")):
            return 0 if len(parties.holders) > 1 else -1
        if event.act.is_a("credit") and not wanted.has("left"):
            raise _unclear(fact)
    return -1


def _own_effect(fact: Quantity, wanted: Description, events: list[Quantity]) -> int:
    event, act = fact.about, fact.about.act
    if act.is_a("debit"):
        return -1
    asks_left = wanted.has("left") and not event.has("extra")
    named = any(thing.head == act.name for thing in wanted.tagged("doing"))
    only_outflow = not any(other.about.act.is_a("debit") for other in events)
    if act.is_a("credit"):
        may_use_up = act.is_a("take", "pick", "plant", "cook", "bake", "save", "harvest")
        of_stock = (event.has("part") and not event.has("extra")) or (may_use_up and asks_left)
        if not of_stock or any(source.is_a("person") for source in event.tagged("from")):
            return 1
        from_stock = event.has("part") or named or (only_outflow and act.is_a("pick", "plant"))
        if asks_left and may_use_up and from_stock and not act.is_a("save"):
            return -1
    elif act.name in ("add", "put", "put in", "bring") and not wanted.has("left"):
        if event.has("extra") or act.name == "add":
            return 1
    elif asks_left and not act.is_a("add", "bring", "bring in", "deposit"):
        finishes = act.is_a("activity", "move") and (named or (only_outflow and event.has("part")))
        if act.is_a("put") or finishes or (only_outflow and act.is_a("read", "complete", "solve")):
            return -1
    return 0


def _effect_on_pool(fact: Quantity, asks_left: bool) -> int:
    event, act = fact.about, fact.about.act
    of_stock = asks_left or event.has("part")
    if act.is_a("consume", "remove", "lose", "sell"):
        return -1
    if act.is_a("drop off", "donate", "hand in", "turn in") and not event.has("part"):
        raise _unclear(fact)  # it may be given to the place, or by it
    if act.is_a("give") and (of_stock or act.way == "out") and not act.is_a("return", "deliver"):
        return -1
    if event.has("extra") and not act.is_a("debit") and not (act.is_a("gain") and of_stock):
        if act.is_a("take", "steal", "borrow"):
            raise _unclear(fact)
        moves = act.way in ("in", "over") or act.is_a("credit", "create", "put")
        if act.is_a("activity") and not moves:
            raise _unclear(fact)  # "another 5 were painted" tells of no new ones
        return 1
    if (act.is_a("create") and not of_stock) or act.name in (
        "add",
        "return",
        "bring back",
        "put back",
    ):
        return 1
    dwindles = act.is_a("gain") or (asks_left and act.is_a("activity", "move"))
    if of_stock and (dwindles or act.way == "out") and not act.is_a("get", "find"):
        return -1
    if act.is_a("put") and not (of_stock or event.tags or act.way == "out") and act.name != "put":
        return 1  # "sailors load 9 tons"
    taken = act.is_a("take", "steal", "borrow", "adopt", "snatch", "grab", "pick up", "buy")
    unbidden = act.is_a("take", "steal", "snatch") or (
        event.has("passive") and event.has("elliptical")
    )
    unbidden |= act.is_a("borrow") and event.has("plural")
    unbidden |= any(owner.head in ("customer", "shopper", "person") for owner in event.owners)
    return -1 if taken and unbidden and not event.tagged("to", "for", "from") else 0


def _effect_of_another(
    fact: Quantity, wanted: Description, parties: Parties, events: list[Quantity]
) -> int:
    """What somebody else does touches a person's things only if the text points at them."""
    event, act = fact.about, fact.about.act
    if event.has("part") and act.is_a("consume", "remove", "gain") and not act.is_a("find"):
        return -1
    in_parallel = any(
        other.about.act == act and any(among(parties.holders, o) for o in other.about.owners)
        for other in events
    )
    raided = all(owner.is_a("animal") for owner in event.owners) and act.is_a("eat")
    points_at_stock = wanted.has("left", "still") or event.has("elliptical") or raided
    if act.is_a("consume", "remove") and points_at_stock and not in_parallel:
        return -1
    helps_self = act.is_a("steal", "borrow", "snatch", "swipe") and not event.tagged("from")
    if (
        helps_self or (act.name == "take" and points_at_stock and not event.tags)
    ) and not in_parallel:
        return -1
    sells = any(other.about.act.is_a("sell") for other in events)
    own_business = act.is_a("credit", "lose") and not act.is_a("take", "steal", "borrow")
    own_business &= not (sells and act.is_a("buy"))
    linked = event.has("part", "elliptical", "extra") or event.tagged("for", "to")
    apart = all_named(event.owners)
    if in_parallel and event.has("further") and not event.has("part", "extra"):
        # "Ida got 9 pens and her sister got 4"
        linked, apart = event.tagged("for", "to"), event.owners_are("name", "kin")
    if own_business and apart and not linked:
        return 0
    raise _unclear(fact)


def _unclear(fact: Quantity) -> Blocked:
    name = fact.about.act.name
    if fact.about.act.is_a("unknown"):
        return Blocked("missing_word", name, f"the packs lack the word '{name}'", fact.span)
    problem = f"it is not known how '{name}' changes what is held here"
    return Blocked("missing_relation", f"effect:{name}", problem, fact.span)
