"""Amounts that a story tells of with no number, and that the answer would need."""

from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import among, covers, is_planned, may_overlap, thing_fit
from aura.knowledge.solve.work import Work, underdetermined


def check_no_event_untold(work: Work, used: set[Quantity]) -> None:
    """ "She saved money in May" opens the story only if no other month has an amount."""
    found = Derivation(work, used)
    for fact in work.frame.quantities:
        about = fact.about
        dropped = fact.role == "fact" and fact not in used and fact not in work.facts
        if not (dropped and _is_a_plain_event(about)):
            continue
        alike = [q.about for q in found.told if thing_fit(about.kind, q.about.kind)]
        if alike and _is_no_heading(about, alike, work.target.about):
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


def check_no_sibling_untold(work: Work, used: set[Quantity]) -> None:
    """In "4 birds, some dogs and 2 cats", the dogs are as much a part of the list as the rest."""
    asked = work.target.about
    priced = {goods for goods, _ in work.pairs("pairing", "first", "second")}
    stated = [q for q in used if q.role == "fact" and q.value is not None]
    shares = [q for q in used if q in work.wholes]
    for fact in work.frame.quantities:
        about = fact.about
        if not about.has("vague") or about.has("group", "evenly") or fact in used or fact in priced:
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
        if siblings and wanted and not work.asks_relation():
            raise underdetermined("unknown_amount", "the text does not say how much", fact)


def check_no_untold_use(work: Work, used: set[Quantity]) -> None:
    """Whoever "makes an omelette" may use some of the eggs, and "other animals" are animals."""
    asked = work.target.about
    counted = {number.sentence for number in Derivation(work, used).numbers}
    for fact in work.facts:
        about = fact.about
        made = about.has("single") and about.act.is_a("create") and fact.sentence not in counted
        uses = made and fact.sentence > min(counted) and asked.kind.is_a("food", "material")
        others = [tag.thing for tag in about.tags if "other" in tag.thing.modifiers]
        among_others = (
            fact in used and about.act == HAVE and any(covers(asked.kind, t) for t in others)
        )
        # "33 eggs in the park and eggs in the garden" tells of more eggs.
        more = (
            fact in used
            and about.has("joint")
            and any(t.thing.head == about.kind.head for t in about.tags)
        )
        # "His 3 friends eat grapes too" does not say how many grapes.
        more |= fact not in used and any(
            q.about.act == about.act and among(about.tagged("doing"), q.about.kind)
            for q in used
            if q.value and not about.kind.measured
        )
        if more or (asked.act == HAVE and (uses or among_others)):
            raise underdetermined("unknown_amount", "the text does not say how much", fact)
