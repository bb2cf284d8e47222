"""Which of several amounts of one kind is the one that gets divided."""

from dataclasses import replace

from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity, Thing
from aura.knowledge.solve.matching import Fit, among, covers, describes, is_planned, thing_fit
from aura.knowledge.solve.organs.parts import stock
from aura.knowledge.solve.organs.stages import is_event
from aura.knowledge.solve.organs.totals import put_aside
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_UNCLEAR = "it is unclear which amount is shared out"


def singled_out(work: Work, facts: list[Quantity]) -> list[Quantity]:
    """The amounts that fit the question, and any clause such as "he packs the red ones"."""
    dealings = [
        quantity
        for quantity in work.frame.quantities
        if quantity not in work.facts and _deals_out(quantity.about, facts)
    ]
    if any(is_event(fact) and fact.order > dealt.order for fact in facts for dealt in dealings):
        raise underdetermined("stage", "the amount changes after it is shared out", facts[-1])
    holders = {o for fact in facts if not fact.about.act.is_a("debit") for o in fact.about.owners}
    kept = []
    for fact in facts:
        kind = fact.about.kind
        wanted = [Description(dealt.about.kind, ANY) for dealt in dealings]
        for about in (work.target.about, *(dealt.about for dealt in dealings)):
            if len(holders) > 1 and any(among(holders, owner) for owner in about.owners):
                wanted.append(Description(kind, ANY, about.owners))
            times = frozenset(tag for tag in about.tags if tag.slot == "when")
            wanted.append(replace(Description(kind, ANY), tags=times))
        unmet = [about for about in wanted if not describes(about, fact.about)]
        undated = any(a.tags and describes(a, fact.about) == Fit.MAYBE for a in wanted)
        if undated and len(facts) > 1:
            raise underdetermined("which_total", _UNCLEAR, fact)
        if unmet and not fact.about.act.is_a("give"):
            put_aside(work, unmet[0], fact, fact.about)
        else:
            kept.append(fact)
    return kept


def _deals_out(about: Description, facts: list[Quantity]) -> bool:
    of_these = any(thing_fit(about.kind, fact.about.kind) for fact in facts)
    return of_these and about.has("anaphoric") and about.act.is_a("split", "put", "give")


def dividend(work: Work, kind: Thing, over: Thing, facts: list[Quantity]) -> Quantity:
    """The amount that the text ties to `over`; failing that, all that is in hand."""
    if not facts or (len(facts) == 1 and _is_no_stock(facts[0].about, over)):
        raise NothingStated(Description(kind))
    pairs = work.pairs("pairing", "first", "second")
    for named in (
        [f for f in facts if f.about.has("scope")],
        [f for f, by in pairs if f in facts and covers(over, by.about.kind) and by.value != 1],
        [f for f in facts if f.about.act.is_a("earmark")],
        [f for f in facts if f.about.has("rest") and not f.about.act.is_a("keep", "save")],
        [f for f in facts if is_event(f) and any(covers(over, tag.thing) for tag in f.about.tags)],
    ):
        if len(named) > 1:
            raise underdetermined("which_total", _UNCLEAR, named[-1])
        if named:
            return named[0]
    products = [fact for fact in facts if fact in work.origins]
    in_hand = any(fact.about.act == HAVE for fact in facts if fact not in products)
    mixed_acts = len({fact.about.act for fact in facts}) > 1 and products and not in_hand
    if mixed_acts or len({is_planned(fact.about) for fact in facts}) > 1:
        raise underdetermined("which_total", _UNCLEAR, facts[-1])
    return stock(work, Description(kind, ANY), facts)


def _is_no_stock(about: Description, over: Thing) -> bool:
    """The price of a hat is no budget, and the flowers that wilted are not those to use."""
    is_price = about.act.is_a("cost") and about.exemplar is not None and over.head != "person"
    return is_price or (about.has("part") and about.act.is_a("depart"))
