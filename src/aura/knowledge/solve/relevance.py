"""When an amount that the derivation does not use may be ignored. In doubt, it may not."""

from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.matching import all_named, among, is_planned, may_overlap, thing_fit
from aura.knowledge.solve.organs.totals import is_enumerated
from aura.knowledge.solve.work import Work

_FEW_NUMBERS = 4


def is_plain(work: Work) -> bool:
    """Whether the story only states amounts, and relates none to another."""
    relations = [r for r in work.frame.relations if work.target not in r.roles.values()]
    relations = [
        r
        for r in relations
        if r.kind != "pairing"
        or not r.roles["first"].about.has("vague")
        or r.roles["first"].about.has("anaphoric", "some")
    ]
    return not relations and not any(fact.about.per for fact in work.facts)


def is_irrelevant(work: Work, quantity: Quantity, used: set[Quantity]) -> bool:
    """Whether the answer cannot depend on an amount."""
    if quantity.role == "scalar":
        return _defines_only_irrelevant(work, quantity, used)
    if any(
        price in used
        for goods, price in work.pairs("pairing", "first", "second")
        if goods is quantity and goods.about.has("vague", "single")
    ):
        return work.target.about.kind.head == "money" and not work.target.about.per
    if quantity.about.has("scope", "total") or quantity.order == work.target.order:
        return False
    if (
        is_enumerated(quantity, work.facts)
        or _counts_the_asked_groups(work, quantity, used)
        or quantity in work.enumerated
    ):
        return True
    if quantity in work.set_aside:
        return _is_contrasted(work, quantity.about, work.set_aside[quantity])
    about = quantity.about
    if _is_listed_without_rate(work, quantity, used):
        return False
    return _is_unconnected(work, about, used) or _is_another_deed(work, about, used)


def _is_contrasted(work: Work, about: Description, difference: str) -> bool:
    """Whether the way in which a fact differs from what is asked is enough to ignore it."""
    asked, plain, short = work.target.about, is_plain(work), _is_short(work)
    if (
        about.has("part")
        and difference != "kind"
        and not (difference == "act" and (plain or short))
    ):
        return False
    if difference != "holder" and any(among(about.owners, t) for t in asked.tagged("place")):
        return False  # the question names its owner, as in "above the speed limit"
    match difference:
        case "holder":
            their_own_loss = about.act.is_a("lose", "give") and bool(asked.owners)
            return their_own_loss or (plain and not about.act.is_a("debit"))
        case "owner":
            individuals = all(owner.is_a("name", "animal") for owner in about.owners)
            pooled = about.kind.is_a("money", "time")
            return plain or (individuals and (short or not pooled)) or (short and not pooled)
        case "act":
            opening = about.act == HAVE and not about.per and not about.has("left", "final")
            spends = opening and asked.act.is_a("pay", "buy")
            return plain or ((spends or short) and not is_planned(asked) and not asked.has("able"))
        case "circumstance":
            goods = asked.tagged("doing", "for", "place")
            named = any(
                thing.head not in categories() and not thing.is_a("verb") for thing in goods
            )
            return plain or (named and asked.kind.head == "money" and about.kind.head != "time")
        case _:
            return plain or not work.has_shares()


def _counts_the_asked_groups(work: Work, count: Quantity, used: set[Quantity]) -> bool:
    """How many stalls there are has no bearing on what each is said to hold."""
    stated = [q.about for q in used if q.role in ("fact", "reference")]
    same = all([thing.head for thing in about.per] == [count.about.kind.head] for about in stated)
    return (
        same and count.about.act == HAVE and not count.about.per and not count.about.kind.measured
    )


def _is_listed_without_rate(work: Work, fact: Quantity, used: set[Quantity]) -> bool:
    """In "4 cars and 3 bikes; a car has 4 wheels", the bikes have wheels too."""
    asked, about = work.target.about, fact.about
    named = {thing.head for thing in (*asked.owners, *(tag.thing for tag in asked.tags))}
    rated = {thing.head for quantity in used for thing in quantity.about.per} - named
    return not about.per and any(
        q.about.kind.head in rated - {asked.kind.head}
        and q.sentence == fact.sentence
        and q.about.kind.classes & about.kind.classes - {"common_noun", "thing"}
        for q in used
        if q.value
    )


def _is_short(work: Work) -> bool:
    """The fewer the numbers of a story, the less room it has for a link that went unread."""
    stated = (q for q in work.frame.quantities if q.value is not None)
    return sum(not quantity.about.has("single") for quantity in stated) <= _FEW_NUMBERS


def _is_another_deed(work: Work, about: Description, used: set[Quantity]) -> bool:
    """What was won has no bearing on how many were played, if the text states those outright."""
    stated = [q.about for q in used if q.role == "fact"]
    acts = {fact.act for fact in stated}
    if len(acts) != 1 or not is_plain(work) or about.has("extra") or about.kind.measured:
        return False
    if not any(fact.kind.head == about.kind.head for fact in stated):
        return False
    if any(fact.act.is_a("credit") for fact in stated) and not work.asks_relation():
        return False  # what was caught may be meant less what was thrown back
    (act,), other = acts, about.act
    asked = [q.about for q in used if q.role in ("reference", "target") and q.about.act != ANY]
    if any(map(is_planned, asked)) and not act.is_a("call for"):
        return False
    if act == HAVE or any(a.act != act or a.has("left", "still", "final") for a in asked):
        return False
    alike = any(act.is_a(name) and other.is_a(name) for name in ("credit", "debit", "move", "put"))
    vague = any(deed.is_a("unknown", "do", "complete", "go", "take") for deed in (act, other))
    return other != HAVE and not (alike or vague or same_deed(act.name, other.name))


def _is_unconnected(work: Work, about: Description, used: set[Quantity]) -> bool:
    """Whether a fact is of a kind that nothing in the derivation is, or is made of."""
    parts = [q for q in used if q.role != "scalar" and not q.source]
    derivation = [quantity.about for quantity in parts]
    things = {thing for part in derivation for thing in (part.kind, *part.per)}
    owners = {owner for part in derivation for owner in part.owners}
    parties = owners | {tag.thing for part in derivation for tag in part.tags}
    if about.per and all_named(about.owners) and all_named(work.target.about.owners):
        if not any(among(about.owners, owner) for owner in owners):
            return True
    elif about.act.is_a("age") and _is_idle_age(about, derivation, things):
        return True
    if _is_short(work) and _is_beside_the_point(work, about, derivation, things):
        return True
    counted = {q.about.kind.head for q in parts if q.role == "fact" and q not in work.origins}
    if any(may_overlap(about.kind, thing, as_class=thing.head not in counted) for thing in things):
        return False
    if any(thing_fit(about.kind, party) or thing_fit(party, about.kind) for party in parties):
        return False
    strangers = all_named(about.owners) and not any(among(parties, o) for o in about.owners)
    if strangers and any(party.is_a("person") for party in parties):
        return True
    if about.act.is_a("age", "height", "length", "weight") and about.kind.measured:
        of_things = any(thing_fit(thing, owner) for thing in things for owner in about.owners)
        return not of_things and (about.act.is_a("age") or about.kind.head != "time")
    measures = [thing for thing in things if thing.measured]
    # "Cups of lemonade" are counted like things, and are not made of some other count.
    served = all(thing.stuff and thing.head == "volume" for thing in measures) and is_plain(work)
    plain_thing = not about.kind.measured and not about.kind.is_a("container", "portion", "person")
    return (not measures or (served and plain_thing)) and _leaves_count_alone(
        work, about, derivation
    )


def _is_beside_the_point(
    work: Work, about: Description, derivation: list[Description], things: set[Thing]
) -> bool:
    """Facts that touch the derivation's things, and yet cannot change how many there are."""
    kind = about.kind
    if about.per and about.act == HAVE and not kind.measured:
        # What each pack holds has no bearing on the number of packs, or on their price.
        return not any(thing_fit(thing, kind) for thing in things) and not any(
            t.measured and t.head != "money" for t in things
        )
    if any(
        part.has("total") and part.kind.stuff and thing_fit(part.kind.stuff, kind)
        for part in derivation
    ):
        return about.act.is_a(
            "buy", "hold", "make"
        )  # the pizzas, once all their slices are counted
    unrelated = not any(may_overlap(kind, thing) for thing in things)
    if about.has("vague") and about.act == HAVE and kind.is_a("common_noun", "unknown"):
        return unrelated and not kind.is_a("container", "portion", "person")
    if about.has("vague"):
        return (
            unrelated and kind.is_a("person") and not about.act.is_a("pay", "give", "split", "hold")
        )
    timed = all(thing.head == "time" for thing in things)
    return unrelated and timed and is_plain(work) and about.act == HAVE and kind.is_a("person")


def _is_idle_age(age: Description, derivation: list[Description], things: set[Thing]) -> bool:
    about_ages = any(part.act.is_a("age") for part in derivation)
    return not about_ages and all(thing.unit != age.kind.unit for thing in things)


def _leaves_count_alone(work: Work, about: Description, derivation: list[Description]) -> bool:
    """Whether a fact of another kind could not, by some unread rate, change a count."""
    asked = work.target.about
    if about.has("vague"):
        return not about.act.is_a("buy", "sell", "grow")
    if about.has("group"):
        timed = any(thing.head == "time" for part in derivation for thing in part.per)
        inner = about.act == HAVE and about.kind.is_a("page", "chapter")
        return (inner or (about.kind.head == "time" and not timed)) and _is_short(work)
    if work.has_shares() and not (_is_short(work) and about.act == HAVE):
        return False
    if about.kind.head == "money":
        is_budget = about.act == HAVE and any(part.act.is_a("buy") for part in derivation)
        return not is_budget and not asked.has("able", "goal")
    if about.kind.measured:
        return about.kind.head != "time" or about.act.is_a("take") or is_plain(work)
    if about.per:
        return about.act == HAVE or about.kind.is_a("portion")
    may_hold_them = about.kind.is_a("container", "occasion", "period") and not about.kind.stuff
    may_hold_them &= not (about.act == HAVE and about.has("sequel") and _is_short(work))
    may_multiply = about.kind.is_a("person", "animal") and any(part.per for part in derivation)
    listed = any(
        part.has("gapped") and not part.per and part.act == about.act
        for part in (about, *derivation)
    )
    may_multiply &= listed or about.act != HAVE or not _is_short(work)
    may_be_them = about.act == asked.act and not about.act.is_a(
        "hold", "credit", "debit", "see", "do"
    )
    return not (may_hold_them or may_multiply or may_be_them)


def _defines_only_irrelevant(work: Work, scalar: Quantity, used: set[Quantity]) -> bool:
    """The 3 of "Bo has 3 more than Ann" is idle if Bo's amount is."""
    idle = [
        side
        for relation in work.frame.relations
        if relation.kind == "comparison" and scalar in relation.roles.values()
        for side in (relation.roles["compared"], relation.roles["standard"])
        if side in work.facts and side not in used
    ]
    if not idle or work.target.about.act.is_a("pay", "cost"):
        return False
    return all(
        side.about.owners
        and all(owner.is_a("name", "animal") for owner in side.about.owners)
        and (
            work.set_aside.get(side) in ("owner", "kind") or _is_unconnected(work, side.about, used)
        )
        for side in idle
    )
