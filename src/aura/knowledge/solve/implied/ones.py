"""Amounts that are told of one thing, or of no number of them, and hold for each."""

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import (
    HAVE,
    PERSON,
    Description,
    ProblemFrame,
    Relation,
    Tag,
    Thing,
)
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.implied.base import (
    differ,
    for_each,
    is_one_of_those,
    numbers_of,
    target_of,
)

_ADMISSIONS = ("ticket", "admission", "entry", "entrance", "fare", "pass")


def one_stands_for_each(frame: ProblemFrame) -> None:
    """ "There are 60 hens in one coop" holds for each of 9 coops, if no other is singled out."""
    for relation in [r for r in frame.relations if r.kind == "pairing"]:
        fact, one = relation.roles["first"], relation.roles["second"]
        about, kind = fact.about, one.about.kind
        general = about.act.is_a("hold", "attribute") or about.has("sale", "present")
        if general and not about.has("part") and _is_one_of_many(frame, relation):
            fact.about = for_each(about, kind)
            frame.quantities.remove(one)
            frame.relations[:] = [r for r in frame.relations if one not in r.roles.values()]


def _is_one_of_many(frame: ProblemFrame, pairing: Relation) -> bool:
    fact, one = pairing.roles["first"], pairing.roles["second"]
    if not one.about.has("single") or one not in frame.quantities:
        return False
    head = one.about.kind.head
    others = [q.about for q in frame.quantities if q not in pairing.roles.values()]
    counted = [other for other in others if other.kind.head == head]
    rivals = [other for other in others if other.kind.head == fact.about.kind.head]
    placed = any(
        t.head == head for o in rivals for t in (*o.owners, *(tag.thing for tag in o.tags), *o.per)
    )
    listed = any(
        other.has("gapped", "other", "vague") and other.act == HAVE and not other.has("able")
        for other in others
    )
    asked = any(per.head == head for per in target_of(frame).about.per)
    contents = {other.kind.head for other in others if [t.head for t in other.per] == [head]}
    wanted = any(o.kind.head in contents and o.has("scope", "goal") for o in others if not o.per)
    earlier = [q.about for q in frame.quantities if q.about in counted and q.span < fact.span]
    if is_one_of_those(fact.about, one.about.kind, earlier) and not asked:
        return False
    many = not differ(counted[0].kind) if len(counted) == 1 else not counted and (asked or wanted)
    return many and not listed and (asked or not placed)


def once_for_each(frame: ProblemFrame) -> None:
    """ "Each pack has 3 per pack" says it twice."""
    for quantity in frame.quantities:
        if len(quantity.about.per) > 1:
            per = {(thing, thing.unit): thing for thing in quantity.about.per}
            quantity.about = replace(quantity.about, per=tuple(per.values()))


def each_has_the_count(frame: ProblemFrame) -> None:
    """In "each room has space for 8 guests", the 8 are for each room, as the space is."""
    for relation in [r for r in frame.relations if r.kind == "pairing"]:
        mention, count = relation.roles["first"], relation.roles["second"]
        about = mention.about
        if about.has("vague") and about.per and not about.has("some", "anaphoric", "evenly"):
            count.about = replace(count.about, per=about.per).unmarked("group")
            frame.relations.remove(relation)


def same_number_is_no_rate(frame: ProblemFrame) -> None:
    """ "She gave the same number to each of 7 aunts" only says how something is shared."""
    for relation in [r for r in frame.relations if _deals_evenly(r)]:
        share = relation.roles["compared"]
        share.about = share.about.unmarked("compared").marked("vague", "evenly")
        frame.relations.remove(relation)
    for at, relation in enumerate(frame.relations):
        rate = relation.roles.get("rate")
        if rate and rate.about.has("vague") and rate.about.has("evenly"):
            roles = {"first": rate, "second": relation.roles["count"]}
            frame.relations[at] = Relation("pairing", relation.span, roles)


def _deals_evenly(relation: Relation) -> bool:
    """Whether "the same number" for each is told of a stock, and so cannot be as much as it."""
    if relation.kind != "comparison" or relation.roles.keys() != {"compared", "standard"}:
        return False
    each, whole = relation.roles["compared"].about, relation.roles["standard"]
    spread = len(each.per) == 1 and not whole.about.per and whole.role == "fact"
    dealt = each.act.is_a("put", "give", "split") and each.act != whole.about.act
    of_a_body = any(owner.is_a("group") for owner in whole.about.owners)
    return spread and (dealt or (of_a_body and each.per[0].head == "member"))


def price_is_of_its_goods(frame: ProblemFrame) -> None:
    """ "Plums are $3 a pound" is the price of a pound of plums, and of no other pound."""
    for price in frame.quantities:
        about = price.about
        if about.act.is_a("cost") and len(about.per) == len(about.owners) == 1:
            (per,), (goods,) = about.per, about.owners
            if per.measured and per.head != "time" and not per.stuff and price.role == "fact":
                price.about = replace(about, per=(replace(per, stuff=goods),))


def ticket_is_for_one(frame: ProblemFrame) -> None:
    """A "child ticket" is bought for each child, in a story that counts people and no tickets."""
    counted = [q.about.kind for q in frame.quantities if q.value and q.role == "fact"]
    people = {kind.head for kind in counted if kind.is_a("person") and not kind.is_a("group")}
    if not people or any(kind.head in _ADMISSIONS for kind in counted):
        return
    for price in numbers_of(frame):
        about = price.about
        tickets = [t for t in (*about.owners, *about.per) if t.head in _ADMISSIONS]
        if len(tickets) != 1 or not about.act.is_a("cost") or about.has("total"):
            continue
        sorts = [Thing(name) for name in tickets[0].modifiers] + about.tagged("for")
        holders = people & {sort.head for sort in sorts}
        one_price = sum(q.about.kind.head == "money" for q in numbers_of(frame)) == 1
        for_anybody = one_price and (about.exemplar or about.per) and not about.tagged("for")
        if len(holders) == 1 or (for_anybody and not any(map(_is_a_person, sorts))):
            holder = replace(PERSON, head=min(holders, default=PERSON.head))
            tags = frozenset({Tag("for", Thing(tickets[0].head))})
            price.about = replace(
                about, per=(holder,), tags=tags, owners=frozenset(), exemplar=None
            )


def _is_a_person(sort: Thing) -> bool:
    return "is:person" in meaning_of(sort.head).classes


def fee_is_for_one(frame: ProblemFrame) -> None:
    """ "A tour is $9 for adults" is so much for each of the adults whom the question counts."""
    asked = {fact.about.kind for fact in numbers_of(frame) if fact.about.has("scope")}
    fees = [fact for fact in numbers_of(frame) if _is_a_fee(fact.about)]
    if any(fee.about.tagged("for")[0] in asked for fee in fees):
        for fee in fees:
            each = for_each(fee.about, fee.about.tagged("for")[0])
            fee.about = replace(each, owners=frozenset()) if each.act.is_a("cost") else each


def _is_a_fee(about: Description) -> bool:
    offered = about.has("sale") or (about.act.is_a("cost") and about.has("present"))
    return offered and len(about.tagged("for")) == 1 and not (about.per or about.has("total"))


def load_is_for_one_trip(frame: ProblemFrame) -> None:
    """What a van can carry is so much for each trip, and what a recipe takes for each batch."""
    numbers = numbers_of(frame)
    goes = [q.about.kind for q in frame.quantities if is_listed(q.about.kind.head, "go")]
    if len(goes) != 1 or any(fact.about.per for fact in numbers):
        return
    loads = [fact for fact in numbers if fact.about.kind != goes[0] and _is_a_load(fact.about)]
    if len(loads) == 1:
        about = loads[0].about
        loads[0].about = replace(about, per=(goes[0],), owners=frozenset(), exemplar=None)


def _is_a_load(about: Description) -> bool:
    if about.exemplar and about.exemplar.head == "recipe":
        return True
    carries = about.act.is_a("take", "lift") or same_deed(about.act.name, "carry")
    habitual = carries and about.has("present") and not about.has("goal", "wish", "past")
    able = about.has("able", "capacity") and not about.act.is_a("debit")
    return (habitual or able) and not about.has("scope")
