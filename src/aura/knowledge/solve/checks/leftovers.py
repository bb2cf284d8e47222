"""Amounts that no derivation may pass over, by whatever rule they were found to be idle."""

from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.kernel.units import lookup_units
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.implied.base import ones_in
from aura.knowledge.solve.matching import among, covers, may_overlap, thing_fit
from aura.knowledge.solve.organs.stages import is_event
from aura.knowledge.solve.work import underdetermined


def check_no_telling_leftover(found: Derivation) -> None:
    """Refuse if the story tells of something that undoes, repeats or shifts what was used."""
    for fact in found.work.frame.quantities:
        idle = fact.role == "fact" and fact not in found.used and fact not in found.work.enumerated
        if idle and any(bears(found, fact) for bears in _SIGNS):
            raise underdetermined("may_be_included", "this may bear on the answer", fact)


def _alike(found: Derivation, about: Description) -> list[Description]:
    return [told.about for told in found.told if may_overlap(told.about.kind, about.kind)]


def _undoes(found: Derivation, fact: Quantity) -> bool:
    """What is paid or brought "back" comes to whoever lent it."""
    about = fact.about
    returns = about.act.way == "back" or about.act.is_a("return", "repay")
    handed = any(among(told.tagged("to"), o) for told in _alike(found, about) for o in about.owners)
    refunded = (
        about.act.is_a("return") and found.question.act.is_a("pay") and not about.has("negated")
    )
    return refunded or (returns and handed and found.question.act == HAVE)


def _recovers(found: Derivation, fact: Quantity) -> bool:
    """Whoever "lost 5 but found them" has them still."""
    about = fact.about
    last = max((q for q in found.told if q.order < fact.order), key=lambda q: q.order, default=None)
    lost = last and last.about.act.is_a("debit", "drop") and last.about.owners == about.owners
    regained = about.has("anaphoric") and about.act.is_a("credit") and fact.value is None
    return bool(lost) and regained and found.question.act == HAVE


def _offsets(found: Derivation, fact: Quantity) -> bool:
    """What was "made this week" may be net of what was lost."""
    about, asked = fact.about, found.question
    nets = asked.act.name in ("make", "earn", "gain") and about.act.name == "lose"
    return nets and about.owners == asked.owners and bool(_alike(found, about))


def _is_shared_in(found: Derivation, fact: Quantity) -> bool:
    """The miles that Ida ran "with Rob" are among Rob's."""
    about, asked = fact.about, found.question
    along = any(among(about.tagged("with"), owner) for owner in asked.owners)
    return along and about.act == asked.act and bool(_alike(found, about))


def _shifts(found: Derivation, fact: Quantity) -> bool:
    """A price that "went up by $3" is no longer the price that was told."""
    about = fact.about
    moves = about.act.way in ("up", "down") or about.act.is_a(
        "increase", "decrease", "rise", "drop"
    )
    moves |= about.act != HAVE and is_event(fact) and any(a.has("final") for a in found.asked)
    sized = any(told.act.is_a("attribute") for told in _alike(found, about))
    return moves and sized and bool(fact.value) and not found.question.has("initial")


def _repeats(found: Derivation, fact: Quantity) -> bool:
    """After what comes "from a loaf", 6 loaves are no idle remark; nor is "3 times a day"."""
    about = fact.about
    if fact.value in (None, 1) or found.work.asks_relation() or found.rates:
        return False
    if about.kind.head == "occasion" and about.per:
        return found.question.kind.head == "time"
    singly = {one.head for one in (*ones_in(found.question), *found.question.per)}
    habits = [q.about for q in found.told if q.about.has("present") and is_event(q)]
    ones = [one for habit in habits for one in ones_in(habit) if one not in habit.owners]
    return about.kind.head not in singly and any(thing_fit(one, about.kind) for one in ones)


def _is_done_again(found: Derivation, fact: Quantity) -> bool:
    """ "She did the same on Tuesday" is one more of the deeds that are summed."""
    about, asked = fact.about, found.question
    deeds = [told for told in _alike(found, about) if told.kind == about.kind]
    same_doer = any(told.owners == about.owners and told.act != about.act for told in deeds)
    return (
        about.act.name == "do" and about.has("compared") and same_doer and not asked.tagged("when")
    )


def _is_one_more_deed(found: Derivation, fact: Quantity) -> bool:
    """Hats that were sold "to Rob" are one more term, beside those sold to Sam and to Tom."""
    about, asked = fact.about, found.question
    told = [
        party
        for deed in _alike(found, about)
        if deed.act == about.act
        for party in deed.tagged("to")
    ]
    new = any(party.is_a("name") and not among(told, party) for party in about.tagged("to"))
    return (
        fact.value is None
        and new
        and len(set(told)) > 1
        and about.act == asked.act
        and not asked.tags
    )


def _is_a_members(found: Derivation, fact: Quantity) -> bool:
    """What Ida scored is among what "her team" did."""
    groups = [owner for owner in found.question.owners if owner.is_a("group")]
    theirs = any(f"{o.head}'s" in group.modifiers for group in groups for o in fact.about.owners)
    return theirs and bool(fact.value) and bool(thing_fit(found.question.kind, fact.about.kind))


def _is_a_fellow_outlay(found: Derivation, fact: Quantity) -> bool:
    """The $10 that each child gets, beside a toy, is a part of the cost too."""
    about, asked = fact.about, found.question
    unnarrowed = asked.act.is_a("cost", "pay") and not asked.tags and not asked.per
    given = about.kind.head == "money" and about.act.is_a("give") and bool(fact.value)
    return unnarrowed and given and any(q.sentence == fact.sentence for q in found.told)


def _is_paid_by_another(found: Derivation, fact: Quantity) -> bool:
    """After "a parent pays for the nets", they are not among what the school pays for."""
    about, payers = fact.about, found.question.owners
    others = bool(payers and about.owners) and not any(among(payers, o) for o in about.owners)
    recalled = about.has("anaphoric") and about.act.is_a("buy", "pay")
    return others and recalled and found.question.act.is_a("pay") and bool(_alike(found, about))


def _is_an_untold_fellow(found: Derivation, fact: Quantity) -> bool:
    """ "Rob eats plums each day" and "bought some pens" lack the number that their like have."""
    about = fact.about
    if not about.has("vague") or about.has("anaphoric", "evenly", "group", "utmost", "negated"):
        return False
    if fact.order == found.work.target.order or found.partners(fact):
        return False
    used = [told.about for told in found.told if told.value]
    kinds = [told.kind for told in used if not told.has("scope")]
    if about.act == HAVE == found.question.act and about.has("some") and not about.per:
        alike = [told for told in used if told.kind.head == about.kind.head]
        if alike and all(told.act != HAVE or told.has("scope") for told in alike):
            return True
    begun = any(told.order < fact.order for told in found.told if told.value)
    if about.per or (about.exemplar and about.act == HAVE):
        holders = {thing.head for thing in about.per}
        unpacked = found.question.has("mass") and any(kind.head in holders for kind in kinds)
        rated = any(told.kind.head == about.kind.head for told in used if told.per or told.exemplar)
        unpacked &= about.act == HAVE
        return unpacked or rated or (begun and any(kind.head == about.kind.head for kind in kinds))
    listed = found.lists(fact) and any(told.has("gapped") != about.has("gapped") for told in used)
    fellow = any(told.act == about.act and may_overlap(told.kind, about.kind) for told in used)
    return (listed or (begun and fellow)) and not found.work.asks_relation()


def _is_a_price_with_no_count(found: Derivation, fact: Quantity) -> bool:
    """Whoever buys "plums for $1 each and 2 figs" pays for the plums too."""
    about, asked = fact.about, found.question
    if not (about.per and about.act.is_a("cost") and asked.act.is_a("pay")) or asked.tags:
        return False
    counted = {quantity.about.kind.head for quantity in found.work.frame.quantities}
    bought = [q.about for q in found.told if q.sentence == fact.sentence and q.order > fact.order]
    listed = any(goods.act.is_a("buy") and goods.has("gapped") for goods in bought)
    return listed and about.per[0].head not in counted


def _is_not_ruled_out(found: Derivation, fact: Quantity) -> bool:
    """Some of the asked things are idle only if a word of the question tells against them."""
    about, asked = fact.about, found.question
    alike = fact.value and not about.has("single") and about.kind.head == asked.kind.head
    if not alike or about.per or asked.per or found.work.asks_relation():
        return False
    if about.act != asked.act and not found.lists(fact):
        return False
    used = (q for q in found.work.frame.quantities if q in found.used and q.role != "target")
    named = {thing.head for quantity in used for thing in quantity.about.things()}
    strange = bool(asked.owners) and not any(owner.head in named for owner in asked.owners)
    unsaid = asked.kind.stuff and not about.kind.stuff and about.owners == asked.owners
    # "Day football games" beside "night games" differ in no word of the question.
    unsaid = unsaid or any(
        told.about.kind.modifiers > asked.kind.modifiers > frozenset() and found.lists(fact)
        for told in found.told
    )
    return bool(unsaid or (strange and not asked.tags and not asked.owners_are("person")))


def _is_a_repetition(found: Derivation, fact: Quantity) -> bool:
    """Whoever "does 4 rounds" of a task does it 4 times."""
    about = fact.about
    theirs = any(told.about.owners == about.owners for told in found.told)
    counted = fact.value not in (None, 1) and not _alike(found, about)
    return about.act.name == "do" and theirs and counted and bool(found.rates)


def _is_an_unpriced_outlay(found: Derivation, fact: Quantity) -> bool:
    """ "She bought gum" and "she paid the rent" are among all that she spent."""
    about, asked = fact.about, found.question
    bare = about.has("vague") and about.has("past") and not about.has("some", "progressive")
    if not (bare and about.act.is_a("buy", "pay") and asked.act.is_a("pay")) or asked.tags:
        return False
    nouns = [noun for noun, _ in found.work.frame.nouns]
    goods = about.kind.head
    general = goods in categories() - {"money"} or is_listed(goods, "purpose")
    paid = [told.about for told in found.told]
    itemised = all(each.act.is_a("pay") and each.tagged("place", "for") for each in paid)
    return itemised and not general and nouns.count(goods) < 2 and not found.partners(fact)


def _moves_them_all(found: Derivation, fact: Quantity) -> bool:
    """ "She puts all of hers back" changes what the box holds."""
    about = fact.about
    moves = about.has("all") and about.act.is_a("put", "credit", "debit") and fact.value is None
    late = any(told.order < fact.order and is_event(told) for told in found.told)
    held = found.question.act == HAVE and not found.question.per and not found.divides
    return moves and late and held and bool(thing_fit(found.question.kind, about.kind))


def _is_a_further_extent(found: Derivation, fact: Quantity) -> bool:
    """The gaps between the floats are a part of the parade's length."""
    asked = found.question
    built_up = asked.act.is_a("length", "height", "weight") and bool(found.applied)
    return built_up and bool(fact.value) and fact.about.kind.head == asked.kind.head


def _is_bought_for_nothing(found: Derivation, fact: Quantity) -> bool:
    """ "Then she bought a necklace" takes from the money that is left."""
    about, asked = fact.about, found.question
    bought = about.has("single") and about.has("past") and about.act.is_a("buy")
    late = any(told.order < fact.order and told.about.act.is_a("buy") for told in found.told)
    named = {thing.head for told in found.told for thing in told.about.things()}
    priced = about.kind.head in named or found.partners(fact) or fact in found.work.prices
    return bought and late and not priced and asked.kind.head == "money" and asked.has("left")


def _is_over_and_above(found: Derivation, fact: Quantity) -> bool:
    """The 4 that were "extra" were picked too."""
    about, asked = fact.about, found.question
    spare = about.act == HAVE and about.has("extra", "left") and bool(fact.value)
    got = asked.act.is_a("credit") and not asked.per and bool(found.applied)
    return spare and got and about.kind.head == asked.kind.head


def _holds_more_of_them(found: Derivation, fact: Quantity) -> bool:
    """Packs of white shirts hold shirts, though only the size of the blue ones' is given."""
    kind = fact.about.kind
    lots = [count.about.kind for _, count in found.applied if count.about.act == fact.about.act]
    unpacked = any(lot.head == kind.head and lot != kind for lot in lots) and found.lists(fact)
    return unpacked and bool(kind.stuff and covers(found.question.kind, kind.stuff))


def _is_a_misread_measure(found: Derivation, fact: Quantity) -> bool:
    """The "2 inch cut" of "had 2 inch cut off" is a length, and no number of cuts."""
    units = (unit for name in fact.about.kind.modifiers for unit in lookup_units(name))
    return fact.value not in (None, 1) and any(
        unit.dimension == found.work.target.about.kind.head for unit in units
    )


_SIGNS = (
    _is_a_misread_measure,
    _holds_more_of_them,
    _is_bought_for_nothing,
    _is_over_and_above,
    _moves_them_all,
    _is_a_further_extent,
    _is_not_ruled_out,
    _is_a_repetition,
    _is_an_unpriced_outlay,
    _is_a_price_with_no_count,
    _is_an_untold_fellow,
    _undoes,
    _recovers,
    _offsets,
    _is_shared_in,
    _shifts,
    _repeats,
    _is_done_again,
    _is_one_more_deed,
    _is_a_members,
    _is_a_fellow_outlay,
    _is_paid_by_another,
)
