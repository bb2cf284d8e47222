"""Questions that compare and leave out the "than": the story must offer just one rival."""

from msgspec.structs import replace

from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.solve.matching import Fit, among, describes, details, tells_same_deed, thing_fit
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.work import Work, underdetermined


def is_catching_up(about: Description) -> bool:
    """Whether a question asks how many more would draw level with somebody."""
    deeds = [about.act.name, *(thing.head for thing in about.tagged("doing"))]
    rivals = [thing for thing in about.tagged("with", "to", "doing") if thing.is_a("person")]
    level = any(is_listed(deed, "levelling") for deed in deeds)
    return about.has("extra") and about.has("goal") and level and len(rivals) == 1


def against_rival(work: Work) -> None:
    """ "How many more did Bo get?", in a story of just two people, compares them."""
    write_relations(work)
    about = work.target.about
    facts = [f for f in amounts_of(work, about.kind) if not f.about.has("single")]
    facts = [
        f
        for f in facts
        if f.about.kind.head == about.kind.head or thing_fit(about.kind, f.about.kind)
    ]
    if is_catching_up(about):
        rival, asked = _in_order(work, *_as_level(about, facts))
    elif _names_the_greater(about) and len(facts) == 2:
        _in_order(work, replace(about, owners=frozenset()), facts, unordered=True)
        sides = facts[0], work.in_unit(facts[1], facts[0].about.kind.unit)
        return work.answer(work.apply("comparison", "distance", facts[0].about, *sides))
    else:
        asked, rival = _in_order(work, about, [f for f in facts if _is_done_alike(about, f.about)])
    sign = -1 if about.has("fewer") else 1
    return work.answer(work.sum("comparison", about, [(sign, asked), (-sign, rival)]))


def _as_level(about: Description, facts: list[Quantity]) -> tuple[Description, list[Quantity]]:
    """The amount of whoever is behind, and the two amounts that are to be made level."""
    parties = [*about.owners, *about.tagged("with", "to", "doing")]
    facts = [f for f in facts if any(among(parties, owner) for owner in f.about.owners)]
    acts = {fact.about.act for fact in facts}
    general = about.act.is_a("need", "gain") or is_listed(about.act.name, "levelling")
    alike = len(acts) == 1 and (general or all(_is_done_alike(about, f.about) for f in facts))
    return replace(about, tags=frozenset()), facts if alike else []


def _names_the_greater(about: Description) -> bool:
    """ "How much longer is the longer one?" names neither."""
    return any(
        name in ("longer", "taller", "heavier", "older", "wider")
        for o in about.owners
        for name in details(o)
    )


def _is_done_alike(about: Description, found: Description) -> bool:
    dwells = about.act == HAVE or is_listed(about.act.name, "dwelling")
    return tells_same_deed(about, found) or (dwells and found.act == HAVE)


def _in_order(
    work: Work, about: Description, facts: list[Quantity], unordered: bool = False
) -> list[Quantity]:
    """The amount that is asked about and the only other one like it, in that order."""
    facts = sorted(facts, key=lambda fact: -_fit(about, fact.about))
    fits = [_fit(about, fact.about) for fact in facts]
    alike = unordered and facts[0].about.act == facts[1].about.act == about.act
    if not (alike or fits == [Fit.YES, Fit.NO]):
        raise underdetermined("comparison", "this does not say than what", work.target)
    return facts


def _fit(about: Description, found: Description) -> Fit:
    """What there was at first is not what there is now."""
    if about.has("final") and found.has("initial"):
        return Fit.NO
    tags = frozenset(t for t in about.tags if not is_listed(t.thing.head, "dwelling"))
    return describes(replace(about, tags=tags), found)
