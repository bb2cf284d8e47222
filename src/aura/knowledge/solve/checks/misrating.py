"""Checks that each rate of a derivation was applied to what it is for, and only once."""

from itertools import permutations

from msgspec.structs import replace

from aura.knowledge.frame.gaps import hazard
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.checks.premises import subjects_of
from aura.knowledge.solve.implied.base import numbers_of, ones_in
from aura.knowledge.solve.matching import may_overlap, thing_fit
from aura.knowledge.solve.organs.scopes import rank_of
from aura.knowledge.solve.work import Work, underdetermined

_LATER = frozenset({"further", "additional", "extra", "subsequent", "following"})
_RIVAL = "more than one rate could apply"
_EACH_OR_ONE = "this may be for each or for one"


def check_rates_fit(found: Derivation) -> None:
    """Refuse a product whose rate or count the text may mean for something else."""
    for check in (
        _check_no_rival_rate,
        _check_sample_is_the_rate,
        _check_count_is_its_own,
        _check_counted_once,
        _check_rate_is_for_these,
        _check_each_is_bound,
        _check_no_count_untold,
        _check_no_worker_idle,
        _check_workers_add_no_time,
        _check_periods_agree,
        _check_no_rate_idle,
        _check_siblings_go_alike,
        _check_one_is_not_all,
        _check_all_is_not_one,
        _check_asked_things_only,
    ):
        check(found)


def _check_no_rival_rate(found: Derivation) -> None:
    """A plum tart with a price of its own has no other, and two cooks do not each do one task."""
    for (general, count), (special, other) in permutations(found.applied, 2):
        one, rival = general.about, special.about
        narrower = any(
            wide.head == narrow.head and wide.modifiers < narrow.modifiers
            for wide in subjects_of(general)
            for narrow in subjects_of(special)
        )
        # "$3 to start and $2 for each mile"
        twins = replace(one, marks=rival.marks) == rival
        twins &= one.kind.head == "money" or rival.has("compared")
        shared = one.kind.head == "time" and _are_of_others(one, rival)
        if count is other and (narrower or twins or shared) and one.kind.head == rival.kind.head:
            raise underdetermined("several_rates", _RIVAL, count)


def _are_of_others(one: Description, other: Description) -> bool:
    return bool(one.owners and other.owners) and one.owners.isdisjoint(other.owners)


def _check_sample_is_the_rate(found: Derivation) -> None:
    """ "$4 for 3 hours" sets no hourly price if the story has one for the hours beyond."""
    samples = [rate for rate, _ in found.applied if rate.about.has("sample")]
    paired = {side for pair in found.work.pairs("pairing", "first", "second") for side in pair}
    for sample in (rate.about for rate in samples):
        sides = {thing.head: thing for thing in (sample.kind, *sample.per)}
        for rate in numbers_of(found.work.frame):
            if rate not in paired | found.used and rate.about.kind.head == sample.kind.head:
                raise underdetermined("may_be_included", "this may be a part of the sample", rate)
            ends = (rate.about.kind, *rate.about.per)
            if {end.head for end in ends} != sides.keys() or _are_of_others(sample, rate.about):
                continue
            goods = [(end.stuff, sides[end.head].stuff) for end in ends]
            if all(not (one and other) or may_overlap(one, other) for one, other in goods):
                raise underdetermined("several_rates", _RIVAL, rate)


def _check_count_is_its_own(found: Derivation) -> None:
    """The days for which a boat is hired are not charged at the rate of a bicycle."""
    applied = found.applied
    for (rate, count), (rival, other) in permutations(applied, 2):
        alike = rate.about.kind.head == rival.about.kind.head and count is other
        owners = {owner.head for owner in count.about.owners if not owner.is_a("person")}
        mine, theirs = (owners & {t.head for t in q.about.things()} for q in (rate, rival))
        if alike and theirs - mine and not mine - theirs:
            raise underdetermined("which_count", "it is unclear whose this is", count)


def _check_rate_is_for_these(found: Derivation) -> None:
    """White shirts do not fill packs of blue ones, and a summer's pace is not kept all year."""
    for rate, count in found.applied:
        each, stuff = rate.about, count.about.kind.stuff
        other_sort = (
            stuff
            and each.act == HAVE
            and stuff.head == each.kind.head
            and not thing_fit(each.kind, stuff)
        )
        seasons = {time for time in each.tagged("when") if rank_of(time) in ("season", "month")}
        rivalled = any(
            c is count and set(r.about.tagged("when")) - seasons for r, c in found.applied
        )
        if other_sort or (rivalled and seasons - set(count.about.tagged("when"))):
            raise underdetermined("which_count", "the rate may not hold for these", count)


def _check_counted_once(found: Derivation) -> None:
    """A rate that is worked out from an amount does not multiply it, nor another of its kind."""
    for rate, count in found.applied:
        sources, counted = _sources(found.work, rate), _sources(found.work, count)
        twice = any(fact.role == "fact" and fact.value for fact in sources & counted)
        inner = [each for (_, each), product in found.work.products.items() if product in sources]
        kind = count.about.kind
        if twice or any(
            each.value != 1 and each.about.kind.head == kind.head != "time" for each in inner
        ):
            raise underdetermined("several_rates", "this would be counted twice", count)


def _sources(work: Work, amount: Quantity) -> set[Quantity]:
    """All that an amount rests on, through comparisons too."""
    found: set[Quantity] = set()
    fresh = set(work.roots(amount))
    while fresh:
        found |= fresh
        steps = (e for e in work.equations if e.organ == "comparison" and e.result in fresh)
        fresh = {root for e in steps for q in e.operands for root in work.roots(q)} - found
    return found


def _check_each_is_bound(found: Derivation) -> None:
    """In "he filled 8 jars and sold each for $3", the price is not for what is in the jars."""
    for rate, count in found.applied:
        groups = [group for (_, group), product in found.work.products.items() if product is count]
        for group in (g for g in groups if g.sentence == rate.sentence and g.span < rate.span):
            since = {noun for noun, at in found.work.frame.nouns if at >= group.span[0]}
            each = rate.about.per[0]
            if not each.measured and each.head not in since and rate.about.kind.head == "money":
                raise underdetermined("which_count", "it is unclear what this is for", rate)


def _check_no_count_untold(found: Derivation) -> None:
    """Whoever buys pens and then "3 more" has paid for more than 3 in all."""
    counts = [count.about for _, count in found.applied]
    further = {(count.kind.head, count.act) for count in counts if count.has("extra")}
    for told in found.work.frame.quantities if found.work.target.about.has("total") else ():
        if told.about.has("vague") and (told.about.kind.head, told.about.act) in further:
            raise underdetermined("unknown_amount", "the text does not say how many", told)


def _check_no_worker_idle(found: Derivation) -> None:
    """A task that takes so long, or one machine's pace, says little of what 3 of them get done."""
    told = numbers_of(found.work.frame)
    for pace in (fact.about for fact in told if fact in found.used and subjects_of(fact)):
        timed = any(thing.head == "time" for thing in (pace.kind, *pace.per))
        if not timed or pace.kind.head == "money" or any(o.is_a("name") for o in pace.owners):
            continue
        for crew in (f for f in told if f not in found.used and f.value != 1 and not f.about.per):
            kind = crew.about.kind
            doers = any(owner.head.endswith(kind.head) for owner in pace.owners)
            if doers or (kind.is_a("person") and not pace.owners):
                raise underdetermined("which_count", _EACH_OR_ONE, crew)


def _check_workers_add_no_time(found: Derivation) -> None:
    """6 cleaners do not take 6 times as long as "a cleaner" does."""
    for rate, crew in found.applied:
        sources = (q for q in found.work.roots(rate) if q.about.exemplar)
        by_one = any(crew.about.kind in q.about.owners for q in sources)
        if rate.about.kind.head == "time" and crew.about.kind.is_a("person") and by_one:
            raise underdetermined("shared_work", "no rule is known for work that is shared", crew)


def _check_periods_agree(found: Derivation) -> None:
    """So much a day is not so much a week, nor a term of it."""
    for equation in (
        e for e in found.work.equations if e.operator == "sum" and e.result in found.used
    ):
        rated = [q for q in equation.quantities if q.about.per and q in found.used]
        if (
            len({tuple(each.unit for each in q.about.per if each.measured) for q in rated} - {()})
            > 1
        ):
            raise hazard("dimension_mismatch", "these are for different periods", rated[-1].span)


def _check_no_rate_idle(found: Derivation) -> None:
    """A rate for each "further" mile, or for a "late" book, bears on the miles or the late ones."""
    told = [fact.about for fact in numbers_of(found.work.frame) if fact in found.used]
    sorts = _LATER.union(*(about.kind.modifiers for about in told))
    kinds = {about.kind.head for about in told}
    for rate in (fact for fact in numbers_of(found.work.frame) if fact not in found.used):
        goods = (*rate.about.per, *rate.about.tagged("for"))
        priced = rate.about.kind.head in kinds and any(t.modifiers & sorts for t in goods)
        # "4 days a week" says how many days of a daily rate make a week.
        timed = {thing.head for thing in (rate.about.kind, *rate.about.per)} == {"time"}
        timed &= any(rate.about.kind.unit == t.unit for about in told for t in about.per)
        weekly = any(t.is_a("weekday", "weekend") for t in rate.about.per)
        priced |= weekly and any(rate.about.act == about.act and about.per for about in told)
        if priced or (timed and rate.about.per and _spans(found, rate.about.per[0])):
            raise underdetermined("several_rates", _RIVAL, rate)


def _spans(found: Derivation, period: Thing) -> bool:
    return any(q.about.kind.unit == period.unit for q in (found.work.target, *found.used))


def _check_siblings_go_alike(found: Derivation) -> None:
    """In "4 minutes to sand a plank and 3 to oil it", both or neither are for each plank."""
    rated = {
        root
        for rate in found.work.rates or ()
        if rate in found.used
        for root in found.work.roots(rate)
    }
    for rate, other in permutations(numbers_of(found.work.frame), 2):
        one, two = rate.about, other.about
        # "Ida earns $9 an hour and Rob earns $8" leaves out the second "an hour".
        elided = (
            two.has("further") and _are_of_others(one, two) and not two.tags and other in found.used
        )
        listed = rate.sentence == other.sentence and (
            elided or one.has("gapped") or two.has("gapped")
        )
        alike = listed and one.act == two.act and one.kind.head == two.kind.head
        periodic = alike and any(each.head == "time" for each in one.per) and two.has("gapped")
        if periodic and {rate, other} <= rated and not two.per and rate.span < other.span:
            raise underdetermined("which_count", _EACH_OR_ONE, other)
        if not alike or rate not in rated or other in rated or two.per:
            continue
        parallel = {t.slot for t in one.tags - two.tags} & {t.slot for t in two.tags - one.tags}
        trails = other in found.used and other.order <= rate.order and bool(one.per)
        dropped = other not in found.used and not two.exemplar and not one.per
        if elided or dropped or (trails and parallel):
            raise underdetermined("which_count", _EACH_OR_ONE, other)


def _check_one_is_not_all(found: Derivation) -> None:
    """What one dog takes is no term of a total over 9 dogs."""
    rated = {root for rate, _ in found.work.products for root in found.work.roots(rate)}
    idle = {
        f.about.kind.head
        for f in numbers_of(found.work.frame)
        if f not in found.used and f.value != 1
    }
    for fact in (
        f for f in found.work.facts if f in found.used and f not in rated and rated & found.used
    ):
        if fact.about.exemplar and fact.about.exemplar.head in idle:
            raise underdetermined("which_count", _EACH_OR_ONE, fact)
    # "A portrait of every pupil" may be one portrait, or as many as there are pupils.
    for each in found.work.target.about.per:
        if each.stuff and not each.measured and each.stuff.head in idle:
            raise underdetermined("which_count", _EACH_OR_ONE, found.work.target)


def _check_all_is_not_one(found: Derivation) -> None:
    """A question about "a bag" is not about the total for 4 of them."""
    ones = {one.head for one in ones_in(found.work.target.about) if "indefinite" in one.classes}
    for _, count in found.applied:
        kind = count.about.kind
        if kind.head in ones and not kind.measured and count.value != 1:
            raise underdetermined("which_count", _EACH_OR_ONE, count)


def _check_asked_things_only(found: Derivation) -> None:
    """What "6 goats" give in a day does not take in what a cow gives."""
    counts = [q for q in found.work.frame.quantities if q.about.has("scope") and q.role == "fact"]
    asked = {count for count in counts if count.about.kind.head != "time"}
    for total in found.work.totals_among(found.used):
        others = [term for term in total.operands if asked.isdisjoint(found.work.roots(term))]
        if 0 < len(others) < len(total.operands):
            raise underdetermined("may_be_included", "this may or may not be included", others[0])
