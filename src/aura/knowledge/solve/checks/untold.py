"""Amounts that a story tells of with no number, and that the answer would need."""

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import HAVE, Description
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import among, covers, is_planned, may_overlap, thing_fit
from aura.knowledge.solve.work import underdetermined


def check_no_event_untold(found: Derivation) -> None:
    """ "She saved money in May" opens the story only if no other month has an amount."""
    for fact in found.work.frame.quantities:
        about = fact.about
        dropped = fact.role == "fact" and fact not in found.used and fact not in found.work.facts
        if not (dropped and _is_a_plain_event(about)):
            continue
        alike = [q.about for q in found.told if thing_fit(about.kind, q.about.kind)]
        if alike and _is_no_heading(about, alike, found.work.target.about):
            raise underdetermined("unknown_amount", "the text does not say how much", fact)


def _is_a_plain_event(about: Description) -> bool:
    moves = about.act.is_a("credit", "debit", "arrive", "depart", "move")
    scenic = about.has("anaphoric", "progressive", "evenly", "negated", "able") or is_planned(about)
    return about.has("vague") and about.has("past") and moves and not scenic


def _is_no_heading(vague: Description, told: list[Description], asked: Description) -> bool:
    """Whether an event stands beside those that have numbers, rather than summing them up."""
    alike = [about for about in told if same_deed(vague.act.name, about.act.name)]
    if not alike:
        looks_back = asked.act == HAVE and (asked.has("initial") or asked.tagged("before"))
        return bool(looks_back) and not vague.has("some")
    times = set(vague.tagged("when"))
    dated = [set(about.tagged("when")) for about in alike]
    of_one_rank = all({t.classes for t in when} == {t.classes for t in times} for when in dated)
    at_another_time = bool(times) and of_one_rank and times not in dated
    givers = vague.tagged("to") and all(a.tagged("to") == vague.tagged("to") for a in alike)
    by_another = bool(givers and vague.owners) and all(
        a.owners.isdisjoint(vague.owners) for a in alike
    )
    return at_another_time or by_another or bool(vague.tagged("before", "after"))


def check_no_sibling_untold(found: Derivation) -> None:
    """In "4 birds, some dogs and 2 cats", the dogs are as much a part of the list as the rest."""
    asked = found.work.target.about
    priced = {goods for goods, _ in found.work.pairs("pairing", "first", "second")}
    stated = [q for q in found.used if q.role == "fact" and q.value is not None]
    shares = [q for q in found.used if q in found.work.wholes]
    for fact in found.work.frame.quantities:
        about = fact.about
        if (
            not about.has("vague")
            or about.has("group", "evenly")
            or fact in found.used
            or fact in priced
        ):
            continue
        siblings = [
            q.about.kind
            for q in (shares if about.has("all") else []) + stated
            if (q.sentence, q.about.act, q.about.owners) == (fact.sentence, about.act, about.owners)
            and (q.about.has("gapped") or about.has("gapped"))
        ]
        named = [asked.kind, *asked.owners, *(tag.thing for tag in asked.tags)]
        by_name = all(any(thing.head == kind.head for thing in named) for kind in siblings)
        wanted = not by_name or about.has("all") or may_overlap(about.kind, asked.kind)
        if siblings and wanted and not found.work.asks_relation():
            raise underdetermined("unknown_amount", "the text does not say how much", fact)


def check_no_untold_use(found: Derivation) -> None:
    """Whoever "makes an omelette" may use some of the eggs, and "other animals" are animals."""
    asked = found.work.target.about
    counted = {number.sentence for number in found.numbers}
    for fact in found.work.facts:
        about = fact.about
        made = about.has("single") and about.act.is_a("create") and fact.sentence not in counted
        uses = made and fact.sentence > min(counted) and asked.kind.is_a("food", "material")
        others = [tag.thing for tag in about.tags if "other" in tag.thing.modifiers]
        among_others = (
            fact in found.used and about.act == HAVE and any(covers(asked.kind, t) for t in others)
        )
        # "33 eggs in the park and eggs in the garden" tells of more eggs.
        more = (
            fact in found.used
            and about.has("joint")
            and any(t.thing.head == about.kind.head for t in about.tags)
        )
        # "His 3 friends eat grapes too" does not say how many grapes.
        more |= fact not in found.used and any(
            q.about.act == about.act and among(about.tagged("doing"), q.about.kind)
            for q in found.used
            if q.value and not about.kind.measured
        )
        if more or (asked.act == HAVE and (uses or among_others)):
            raise underdetermined("unknown_amount", "the text does not say how much", fact)


def check_no_outing_paid(found: Derivation) -> None:
    """What left a purse is not the cost of the goods alone, if an outing came after them."""
    asked = found.work.target.about
    goods = [q for q in found.used if q.about.act.is_a("buy") and q.span[1]]
    rests = [
        q for q in found.used if q.value and q.about.kind.head == "money" and q.about.has("left")
    ]
    for rest in rests if goods and (asked.per or asked.act.is_a("buy")) else ():
        start = min(bought.span[1] for bought in goods)
        since = {verb for verb, at in found.work.frame.verbs if start < at < rest.span[0]}
        if since & {"go", "visit", "ride", "take"}:
            raise underdetermined("unknown_amount", "this may have paid for more", rest)


def check_no_companion_idle(found: Derivation) -> None:
    """The captain of "takes 6 people, including the captain" fills one of the places."""
    for fact in found.work.frame.quantities:
        about = fact.about
        uncounted = about.has("anaphoric") and about.act == HAVE and about.kind.is_a("person")
        beside = [q.about for q in found.told_before(fact)]
        if uncounted and not about.has("group") and any(b.kind.is_a("person") for b in beside):
            raise underdetermined("may_be_included", "this may be one of them", fact)


def check_no_place_idle(found: Derivation) -> None:
    """Whoever is "on the 18th step" has a number of steps, though no amount says so."""
    asked = found.question
    told = {thing for fact in found.told for thing in fact.about.things()} | set(asked.things())
    for thing, span in found.work.frame.objects:
        placed = any(name.startswith("#") for name in thing.modifiers)
        if placed and thing.head == asked.kind.head and thing not in told and not thing.measured:
            raise Blocked("missing_relation", "unused_number", "this may bear on the answer", span)
