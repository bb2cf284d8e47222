"""Checks that a derivation has left out nothing that could bear on the answer."""

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Quantity
from aura.knowledge.solve.checks.anchors import check_question_is_anchored
from aura.knowledge.solve.checks.circumstances import check_circumstances_agree
from aura.knowledge.solve.checks.cues import check_cues_are_served
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.checks.echoes import check_not_an_echo
from aura.knowledge.solve.checks.holdings import check_holdings
from aura.knowledge.solve.checks.joins import check_story_joins_them
from aura.knowledge.solve.checks.leftovers import check_no_telling_leftover
from aura.knowledge.solve.checks.members import (
    check_no_member_unasked,
    check_no_member_uncounted,
    check_no_number_twice,
    check_no_side_may_count,
    check_no_single_untold,
    check_no_unbought_price,
    check_one_is_not_all,
)
from aura.knowledge.solve.checks.misrating import check_rates_fit
from aura.knowledge.solve.checks.moods import check_moods_agree
from aura.knowledge.solve.checks.oddities import check_no_oddity
from aura.knowledge.solve.checks.otherness import is_other_thing, stands_apart
from aura.knowledge.solve.checks.parallels import check_terms_are_parallel
from aura.knowledge.solve.checks.possibility import check_possible
from aura.knowledge.solve.checks.premises import (
    check_need_is_not_progress,
    check_no_part_idle,
    check_no_shared_work,
    check_rate_suits_size,
    check_risk_is_no_budget,
)
from aura.knowledge.solve.checks.question import check_keeps_to_question
from aura.knowledge.solve.checks.relevance import is_accounted_for, is_irrelevant
from aura.knowledge.solve.checks.shares import check_share_is_of_its_whole
from aura.knowledge.solve.checks.terms import check_terms_go_together
from aura.knowledge.solve.checks.untold import (
    check_no_companion_idle,
    check_no_event_untold,
    check_no_outing_paid,
    check_no_place_idle,
    check_no_sibling_untold,
    check_no_untold_use,
)
from aura.knowledge.solve.context import not_in_story
from aura.knowledge.solve.matching import among, covers, details, may_overlap, thing_fit
from aura.knowledge.solve.organs.parts import unbound
from aura.knowledge.solve.organs.totals import is_enumerated
from aura.knowledge.solve.work import Work, underdetermined

# The most numbers that a story may have, if one of them is to be ignored.
_PLAIN_NUMBERS, _RELATED_NUMBERS = 4, 3
_MAY_BEAR = "it cannot be shown that this has no bearing on the answer"


def check_sound(found: Derivation) -> None:
    """The checks that hold for any derivation, whichever reading made it."""
    check_possible(found)
    check_no_side_may_count(found)
    found.work.check_unit_is_clear(found.used)


def check_accounted(found: Derivation) -> None:
    """Refuse unless the amounts in `used` are all that the question depends on."""
    for check in (
        _check_every_amount,
        _check_no_stranger,
        _check_nobody_missing,
        check_not_an_echo,
        _check_total_is_whole,
        _check_class,
        check_no_sibling_untold,
        check_no_event_untold,
        check_no_untold_use,
        check_no_place_idle,
        check_no_companion_idle,
        _check_counts_are_own,
        _check_no_sort_missing,
        _check_sum_is_of_amounts,
        check_no_shared_work,
        _check_tally_is_used,
        check_no_oddity,
        check_no_telling_leftover,
        check_cues_are_served,
        check_moods_agree,
        check_terms_go_together,
        check_terms_are_parallel,
        check_keeps_to_question,
        check_question_is_anchored,
        check_holdings,
        check_no_unbought_price,
        check_no_number_twice,
        check_one_is_not_all,
        check_no_single_untold,
        check_no_member_uncounted,
        check_no_member_unasked,
        check_no_part_idle,
        check_rate_suits_size,
        check_risk_is_no_budget,
        check_rates_fit,
        check_story_joins_them,
        check_circumstances_agree,
        check_no_outing_paid,
        check_share_is_of_its_whole,
        check_need_is_not_progress,
        _check_sharing,
    ):
        check(found)
    _check_depth_of_parts(found.work)


def check_all_used(found: Derivation) -> None:
    """Refuse unless the answer rests on every number that is of a kind in the derivation."""
    if sum(number in found.used for number in found.numbers) < 2:
        raise underdetermined("no_number", "this would only repeat a number", found.work.target)
    for number in found.numbers:
        if (
            number in found.used
            or number in found.work.enumerated
            or is_enumerated(number, found.used)
        ):
            continue
        if number.role != "fact" or not is_other_thing(found, number.about.kind):
            raise Blocked("missing_relation", "unused_number", _MAY_BEAR, number.span)


def _check_every_amount(found: Derivation) -> None:
    """Each number, each "some" and each "a box of" must be used, or be shown to be idle."""
    start = min((number.order for number in found.numbers if number in found.used), default=None)
    if start is None:
        raise underdetermined("no_number", "no number of the text bears on this", found.work.target)
    facts = [fact for fact in found.work.facts if fact.role == "fact"]
    unknowns = [fact for fact in facts if fact.value is None and fact.about.has("vague", "part")]
    singles = [fact for fact in facts if fact.about.has("single") and fact.order > start]
    lots = [
        fact
        for fact in singles
        if fact.about.kind.stuff
        or fact.about.kind.is_a("portion")
        or fact.about.act.is_a("pay")
        or (fact.about.act == HAVE and fact.about.kind.head == found.work.target.about.kind.head)
        or (fact.about.act.is_a("debit") and fact.about.kind.is_a("container"))
    ]
    unused = [q for q in (*found.numbers, *unknowns, *lots) if q not in found.used]
    ignored = [quantity for quantity in unused if not is_accounted_for(found, quantity)]
    linked = [q for q in ignored if q.value is not None and not stands_apart(found, q)]
    too_many = [] if _may_ignore(found, linked) else linked
    for quantity in ignored:
        if quantity in too_many or not is_irrelevant(found, quantity):
            raise Blocked("missing_relation", "unused_number", _MAY_BEAR, quantity.span)


def _may_ignore(found: Derivation, ignored: list[Quantity]) -> bool:
    """Idle numbers are set in simple problems. In an involved one, they are a link unread."""
    used, idle = ([q for q in found.numbers if q in group] for group in (found.used, ignored))
    # Each sentence of some stories tells of two things side by side.
    twofold = [q.sentence for q in used] == [q.sentence for q in idle]
    # "Each album has 2 posters and 15 songs" tells of two things side by side as well.
    beside = (q for q in idle if any(q.about.per == rate.per for rate in found.rates))
    twofold |= [q for q in beside if not q.about.kind.is_a("person", "animal")] == idle
    # A price bears on no count of what is had, sold and left.
    rates = [q for q in found.work.facts if q.about.per]
    priced = (
        not found.work.frame.relations
        and rates == idle
        and all(q.about.act.is_a("cost") for q in idle)
    )
    most = _PLAIN_NUMBERS if found.is_plain or twofold or priced else _RELATED_NUMBERS
    return len({q.span for q in (*used, *idle)}) <= most


def _check_no_stranger(found: Derivation) -> None:
    """In a story that says who its people are, the question may not ask about somebody new."""
    start, end = found.work.frame.question_span
    asked = found.work.target.about
    nouns = {noun for noun, at in found.work.frame.nouns if at < start}
    for owner in asked.owners:
        if owner.is_a("animal") and owner.head not in nouns | categories():
            raise not_in_story(found.work, owner)
    told = [thing for thing, span in found.work.frame.actors if not start <= span[0] < end]
    if not any(thing.is_a("name") and span[0] < start for thing, span in found.work.frame.actors):
        return
    things = [*asked.owners, *(tag.thing for tag in asked.tags)]
    possessors = {name for thing in things for name in thing.modifiers}
    parties = [*asked.owners, *asked.tagged("for", "to", "from", "with")]
    for thing, _ in found.work.frame.actors:
        meant = among(parties, thing) or f"{thing.head}'s" in possessors
        individual = thing.is_a("name") or (thing.is_a("kin") and not asked.has("plural"))
        if meant and individual and not among(told, thing) and thing.head not in nouns:
            raise not_in_story(found.work, thing)


def _check_nobody_missing(found: Derivation) -> None:
    """ "They" are everybody who has been named."""
    asked = found.work.target.about
    named = [
        m
        for m in found.work.frame.actors
        if m.thing.is_a("name") and m.span < found.work.frame.question_span
    ]
    owners = {owner for quantity in found.used for owner in quantity.about.owners}
    everybody = asked.has("plural", "passive") and not any(o.is_a("name") for o in asked.owners)
    if everybody and len(owners & {m.thing for m in named}) > 1:
        parties = owners | {tag.thing for quantity in found.used for tag in quantity.about.tags}
        if asked.has("passive"):  # whoever picked only pears has no part in the plums picked
            numbers = found.numbers
            parties |= {owner for number in numbers for owner in number.about.owners}
        for thing, span in named:
            if not among(parties, thing):
                problem = "the text gives no amount for this person"
                raise Blocked("underdetermined", "missing_part", problem, span)


def _check_total_is_whole(found: Derivation) -> None:
    """A total may not leave out, on a mere difference of wording, an amount that it builds on."""
    asked = found.work.target.about
    for fact, difference in found.work.set_aside.items():
        owners = {owner.head for owner in asked.owners | fact.about.owners}
        if difference == "owner" and owners & {"male", "female"}:
            # A "she" with nobody to stand for may be somebody whose name the packs list as a man's.
            raise underdetermined("may_be_included", "this may be the same person's", fact)
        by_wording = difference in ("circumstance", "act") and fact.about.act != HAVE
        if by_wording and fact in found.used and found.work.target.about.has("total"):
            raise underdetermined("may_be_included", "this may or may not be included", fact)


def _check_class(found: Derivation) -> None:
    """A total over a class must not leave out a thing that may be in it."""
    kind = found.work.target.about.kind
    if kind.head not in categories() or found.work.asks_relation():
        return
    groups = [thing for quantity in found.used for thing in quantity.about.per]
    wholes = frozenset().union(*found.work.wholes.values())
    for fact in (fact for fact in found.work.facts if fact in found.used and fact not in wholes):
        other = fact.about.kind
        settled = other.head == kind.head or other.is_a("thing") or thing_fit(kind, other)
        if (
            not settled
            and may_overlap(other, kind)
            and not any(thing_fit(g, other) for g in groups)
        ):
            problem = f"it is not known if this is a {kind.head}"
            raise Blocked("missing_relation", f"class:{other.head}", problem, fact.span)


def _check_no_sort_missing(found: Derivation) -> None:
    """A total over "red, blue and green balls" needs the green ones too."""
    asked = found.work.target.about.kind
    summed = [q.about.kind for q in found.used if q.role == "fact" and covers(asked, q.about.kind)]
    sorts = {name for kind in summed for name in (kind.head, *kind.modifiers)} - {
        asked.head,
        *asked.modifiers,
    }
    told = {
        name
        for q in found.work.frame.quantities
        if not q.about.has("vague")
        for name in (q.about.kind.head, *details(q.about.kind))
    }
    for pair in (
        found.work.frame.listed if len(summed) > 1 and not found.work.asks_relation() else ()
    ):
        if sorts.intersection(pair) and (missing := set(pair) - told):
            raise underdetermined(
                "missing_part", f"the text does not give: {min(missing)}", found.work.target
            )


def _check_sum_is_of_amounts(found: Derivation) -> None:
    """A price list is no takings, and "the second" and "the third" leave out the first."""
    asked = found.work.target.about
    for equation in found.work.totals_among(found.used):
        terms = [term.about for term in equation.operands]
        offers = all(t.has("sale") and t.has("present") and not t.has("product") for t in terms)
        places = {name for term in terms for owner in term.owners for name in owner.modifiers}
        skips = {"#2", "#3"} <= places and "first" not in places and not asked.owners
        if asked.has("total") and (skips or (offers and asked.act.is_a("earn"))):
            raise underdetermined(
                "missing_part", "not all of these have an amount", found.work.target
            )


def _check_counts_are_own(found: Derivation) -> None:
    """What Ida's dogs eat is no rate times her dogs and Rob's too."""
    asked = found.work.target.about.owners
    if len(asked) != 1 or found.work.asks_relation():
        return
    (owner,) = asked
    names = {owner.head, *(name.removesuffix("'s") for name in owner.modifiers)}
    keepers: dict[Quantity, set[str]] = {}
    for (rate, count), product in found.work.products.items():
        if product in found.used and not count.about.act.is_a("buy"):
            people = {each.head for each in count.about.owners if each.is_a("person")}
            keepers.setdefault(rate, set()).update(people if len(people) == 1 else ())
    for rate, people in keepers.items():
        if people & names and people - names:
            raise underdetermined("which_count", "it is unclear whose things this is for", rate)


def _check_depth_of_parts(work: Work) -> None:
    """With a rest and parts of parts in one story, which whole a word means is too uncertain."""
    parts = [part for part in work.wholes if not part.about.act.is_a("debit")]
    nested = [part for part in parts if not work.wholes[part].isdisjoint(parts)]
    if nested and any(part.about.has("rest") for part in parts):
        raise unbound(nested[0])


def _check_sharing(found: Derivation) -> None:
    """If the story shares something out, the answer must do so too."""
    work, asked = found.work, found.work.target.about
    operators = {equation.operator for equation in work.equations}
    if "modulo" in operators:
        return
    divides = not operators.isdisjoint(("product", "gcd", "lcm"))
    asks_each = any(each.head != "time" for each in asked.per) or asked.has("extra")
    asks_each |= bool(asked.per) and found.divides
    asks_whole = asked.act.is_a("cost") or (asked.has("total") and not asked.owners)
    asks_whole &= any(thing.is_a("person") for rate, _ in work.products for thing in rate.about.per)
    grouped = any(q.about.has("group") or q.about.per for q in work.frame.quantities)
    for quantity in work.frame.quantities:
        about = quantity.about
        dropped = quantity.role == "fact" and about.has("vague") and quantity not in work.facts
        shared = about.has("evenly") or about.act.name in ("share", "split", "divide", "distribute")
        is_bill = about.kind.measured or about.kind.is_a("cost", "bill")
        if (
            dropped
            and shared
            and not (divides and (asks_each or asks_whole or (grouped and not is_bill)))
        ):
            problem = "it is unclear how this is shared"
            raise Blocked("missing_relation", "sharing", problem, quantity.span)


def _check_tally_is_used(found: Derivation) -> None:
    """The 52 of "over 52 weeks" must count the terms of a sum, or repeat a number of the story."""
    count = found.work.target.about.count
    if (
        count not in (None, 1)
        and not found.work.tallied
        and all(q.value != count for q in found.used)
    ):
        raise Blocked(
            "missing_relation", "unused_number", _MAY_BEAR, found.work.frame.question_span
        )
