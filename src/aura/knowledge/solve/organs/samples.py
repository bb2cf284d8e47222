"""Which facts are rates: those that say so, and the samples and exemplars that imply one."""

from collections.abc import Iterator

from msgspec.structs import replace

from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.kernel.units import conversion, unit
from aura.knowledge.solve.implied.base import differ, for_each, is_one_of_those, ones_in
from aura.knowledge.solve.matching import covers, same_sort, thing_fit
from aura.knowledge.solve.work import Work

_SETS = ("pair", "dozen")
# A pair of these is two of them, as a pair of trousers is not.
_PAIRED = ("sock", "shoe", "boot", "glove", "mitten", "earring", "slipper", "skate", "sandal")


def rates(work: Work) -> list[Quantity]:
    """Every fact that can act as a rate. One that is only a sample is first turned into one."""
    if work.rates is None:
        general = [
            *_exemplar_rates(work),
            *_sample_rates(work),
            *_set_rates(work),
            *_coin_rates(work),
        ]
        replaced = {
            root for rate in general if not rate.about.has("sample") for root in work.roots(rate)
        }
        stated = [
            f
            for f in work.facts
            if f.about.per and not f.about.has("notional") and f not in replaced
        ]
        work.rates = stated + general
    return work.rates


def _exemplar_rates(work: Work) -> Iterator[Quantity]:
    for fact in work.facts:
        ones = (one for one in _ones(fact.about) if _stands_for_all(work, fact, one))
        if one := next(ones, None):
            rate = work.derived(for_each(fact.about, one), fact)
            work.equate("rate", rate, [(1, fact)])
            yield rate


def _ones(about: Description) -> list[Thing]:
    """ "Her lesson is 30 minutes long" is so of each of her lessons."""
    habitual = about.act.is_a("length", "last", "cost") and about.has("present")
    owned = [o for o in about.owners if any(name.endswith("'s") for name in o.modifiers)]
    if habitual and len(owned) == 1 and not about.has("plural", "total"):
        return [
            replace(owned[0], modifiers=frozenset(m for m in owned[0].modifiers if "'" not in m))
        ]
    return ones_in(about)


def _set_rates(work: Work) -> Iterator[Quantity]:
    """A question may count in pairs or dozens what the story counts singly, or the reverse."""
    asked = work.target.about.kind
    told = {fact.about.kind for fact in work.facts if not fact.about.has("vague", "single")}
    if len({kind.head for kind in told}) != 1:
        return
    group, member = sorted((asked, min(told, key=str)), key=lambda kind: kind.head not in _SETS)
    named = same_sort(group.stuff, member) if group.stuff else True
    suits = member.head in _PAIRED if group.head == "pair" else not member.measured
    if group.head in _SETS and member.head not in _SETS and named and suits:
        size = conversion(unit(f"unit:{group.head}"), unit("unit:item"))
        about = Description(replace(member, modifiers=frozenset()), per=(Thing(group.head),))
        yield Quantity(about, (0, 0), value=size.amount, source=size.source)


def _coin_rates(work: Work) -> Iterator[Quantity]:
    """A sum that is "in quarters", or is to be changed for them, has so much for each."""
    asked = work.target.about
    coin = asked.kind.unit if asked.kind.is_a("coin") else None
    sums = [fact.about for fact in work.facts if fact.about.kind.unit]
    if coin and len(sums) == 1 and sums[0].kind.head == "money" and sums[0].kind.unit:
        in_coins = any(tag.thing.unit == coin for tag in sums[0].tags)
        if in_coins or (asked.has("able") and asked.act.is_a("get")):
            worth = conversion(coin, sums[0].kind.unit)
            about = Description(sums[0].kind, per=(asked.kind,))
            yield Quantity(about, (0, 0), value=worth.amount, source=worth.source)


def _stands_for_all(work: Work, fact: Quantity, one: Thing) -> bool:
    """ "A box holds 6" is a rate if the story counts boxes, or the question is about them."""
    about, target = fact.about, work.target.about
    told_twice = any(thing.head == one.head for thing in about.per)
    if (
        (one.head == about.kind.head and not one.measured)
        or about.has("vague", "scope", "part")
        or told_twice
    ):
        return False
    siblings = (
        thing
        for other in work.facts
        if other.about.kind.head == about.kind.head
        for thing in (*other.about.owners, *other.about.tagged("place"))
    )
    if any(name.split()[0] in ("other", "another", "#2") for t in siblings for name in t.modifiers):
        return False  # "one bag has 12, and the other has 7"
    counts = [f for f in work.facts if f is not fact and same_sort(one, f.about.kind)]
    if any(differ(count.about.kind) for count in counts):
        return False
    if is_one_of_those(about, one, [c.about for c in counts if c.order <= fact.order]):
        return False
    lasts = [thing for thing in target.tagged("doing", "place") if "last" in thing.modifiers]
    asked = any(
        same_sort(one, t) for t in (target.kind, *target.per, *target.tagged("unfilled"), *lasts)
    )
    asked |= about.act.is_a("cost") and any(other.about.has("utmost") for other in work.facts)
    general = about.act.is_a("hold", "attribute", "take", "need", "last") or about.has(
        "able", "sale"
    )
    habitual = about.has("present") and not about.has("past") and one not in about.owners
    handled = not one.is_a("person") and any(_are_made(count.about, about) for count in counts)
    general |= habitual and (asked or handled)
    general |= about.has("present") and (one.measured or about.act.is_a("make", "use", "eat"))
    general |= same_deed(about.act.name, "put") and any(c.about.act.is_a("fill") for c in counts)
    asked |= general and _links_rates(work, fact, one)
    if not (general and (counts or asked)) and not any(c.about.has("scope") for c in counts):
        return False
    only_place = one.is_a("place") and all(count.value == 1 for count in counts)
    only_itself = about.act == HAVE and all(
        c.about.has("single") and c.order == fact.order for c in counts
    )
    return asked or not (only_place or only_itself)


def _links_rates(work: Work, fact: Quantity, one: Thing) -> bool:
    """Whether one thing ties two dimensions, as a bag does that has a weight and a price."""
    others = [other.about for other in work.facts if other is not fact and other.value is not None]
    rated = [other for other in others if any(covers(one, thing) for thing in other.per)]
    ties = rated + [other for other in others if other.exemplar == one and not other.per]
    sides = {each.kind.head for each in (fact.about, *ties)}
    asked = work.target.about
    given = [other.kind for other in others if other not in ties] + list(asked.per)
    fed = any(kind.head in sides - {asked.kind.head} for kind in given)
    priced = ("money" in sides or bool(rated)) and not (
        fact.about.per or one.is_a("person", "place")
    )
    priced &= all(one.head != thing.head for thing in ones_in(asked))
    return len(sides) == 2 and asked.kind.head in sides and fed and priced


def _are_made(count: Description, each: Description) -> bool:
    """ "She sews 4 buttons on a shirt" holds for the shirts that she makes, buys or fills."""
    deeds = {each.act.name, *(verb.head for verb in each.tagged("doing"))}
    done = count.act.is_a("create", "buy", "sell", "fill", "use") or count.act.name in deeds
    return done and not count.has("single", "vague")


def _sample_rates(work: Work) -> Iterator[Quantity]:
    """ "6 shirts for $30" is a rate, either way round, if the story has more of one kind."""
    for relation in work.frame.relations:
        if relation.kind == "pairing":
            pair = (relation.roles["first"], relation.roles["second"])
            for top, bottom in (pair, pair[::-1]):
                if top in work.facts and bottom in work.facts and _is_sample(work, top, bottom):
                    about = replace(
                        top.about, per=(bottom.about.kind, *top.about.per), exemplar=None
                    )
                    about = replace(
                        about,
                        owners=frozenset(o for o in about.owners if o != bottom.about.kind),
                        tags=frozenset(t for t in about.tags if t.thing != bottom.about.kind),
                    )
                    yield work.quotient(
                        "rate", about.unmarked("notional").marked("sample"), top, bottom
                    )


def _is_sample(work: Work, top: Quantity, bottom: Quantity) -> bool:
    if top.about.kind.head == bottom.about.kind.head or top.about.exemplar == bottom.about.kind:
        return False
    sides = (top.about, bottom.about)
    sharers = any(
        (side.has("group") and not side.kind.measured)
        or side.has("subject", "total")
        or (side.kind.is_a("person") and not side.act.is_a("activity"))
        or (side.kind.is_a("animal") and not any(owner.is_a("person") for owner in side.owners))
        for side in sides
    )
    if (
        sharers
        and any(side.kind.head == "time" for side in sides)
        and not top.about.has("notional")
    ):
        return False  # more workers take less time, not more
    if top.about.act.is_a("weight", "height") and bottom.about.kind.head == "time":
        return False  # nothing weighs twice as much for being twice as old
    if top.about.has("notional"):
        # A post every 5 meters may or may not stand at both ends.
        spaced = any(side.kind.head == "length" and not side.owners for side in sides)
        return not (spaced and any(side.has("single") for side in sides))
    if any(side.has("known") and side.kind.measured for side in sides):
        return False  # "the first 2 hours" need not be like the others
    if top.about.has("vague") or bottom.about.has("vague") or top.about.per or bottom.about.per:
        return False
    rivals = [
        fact
        for fact in work.facts
        if fact not in (top, bottom)
        and _is_more_of(bottom.about, fact.about)
        and not fact.about.has("vague")
    ]
    general = any(
        q.about.act.is_a("cost", "take", "need")
        or q.about.has("able", "sale")
        or (q.about.act.is_a("sell") and q.about.has("present"))
        for q in (top, bottom)
    )
    paired = {q for r in work.frame.relations if r.kind == "pairing" for q in r.roles.values()}
    return any(rival.about.has("scope") or (general and rival not in paired) for rival in rivals)


def _is_more_of(sample: Description, other: Description) -> bool:
    """A question may leave out the sort: "one frame", after "6 picture frames"."""
    recalled = other.has("scope") and other.kind.head == sample.kind.head
    return covers(sample.kind, other.kind) or (
        recalled and bool(thing_fit(sample.kind, other.kind))
    )
