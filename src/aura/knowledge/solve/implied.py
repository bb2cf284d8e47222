"""Rates that a story or its question only implies, written into the frame."""

from msgspec.structs import replace

from aura.knowledge.frame.model import HAVE, ProblemFrame, Tag, Thing
from aura.knowledge.solve.matching import Fit, thing_fit


def imply_rates(frame: ProblemFrame) -> None:
    """Rewrite the quantities that are for each of something, and do not say so."""
    one_stands_for_each(frame)
    ticket_is_for_one(frame)
    ask_per_thing(frame)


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


def ticket_is_for_one(frame: ProblemFrame) -> None:
    """A "child ticket" is bought for each child, in a story that counts people and no tickets."""
    counted = [q.about.kind for q in frame.quantities if q.value and q.role == "fact"]
    if any(kind.head == "ticket" for kind in counted):
        return
    people = {kind.head: kind for kind in counted if kind.is_a("person")}
    for price in frame.quantities:
        about, ticket = price.about, price.about.exemplar
        if price.role == "fact" and ticket and ticket.head == "ticket" and not about.per:
            holders = people.keys() & {*ticket.modifiers, *(t.head for t in about.tagged("for"))}
            if len(holders) == 1 and about.act.is_a("cost"):
                per, tags = (
                    (Thing(holders.pop(), classes=frozenset({"person"})),),
                    frozenset({Tag("for", Thing("ticket"))}),
                )
                price.about = replace(about, per=per, tags=tags, owners=frozenset(), exemplar=None)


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
