"""Facts that are read well enough for some questions only. With any other, they are refused."""

from aura.knowledge.frame.gaps import Blocked, hazard, unsupported, untold
from aura.knowledge.frame.model import HAVE, PERSON, UNSTATED, Description, ProblemFrame, Quantity

_PARTIES = ("person", "group", "place")
_LONG_TIMES = ("day", "week", "month", "year", "season")


def check_question_suits(frame: ProblemFrame, target: Quantity) -> None:
    """Raise the gap of the first fact whose reading is too rough for this question."""
    facts = [quantity for quantity in frame.quantities if quantity.role == "fact"]
    asked = [q.about for q in frame.quantities if q is target or q.order == target.order]
    _check_other(target, facts)
    _check_bare_difference(target, facts)
    _check_has_a_length(target, facts)
    _check_sort_of_outcome(target, facts)
    _check_one_of_the_deeds(target, facts)
    _check_works_alone(target, facts)
    _check_ends_last(target, facts)
    _check_keeps_step(target, facts)
    for quantity in (q for q in frame.quantities if q.order == target.order):
        _check_manner(quantity, facts)
    for fact in facts:
        _check_running_total(fact, facts)
        _check_tariff_is_apart(fact, facts)
        if not target.about.has("initial"):
            _check_pluperfect(fact, facts)
        _check_list_is_counted(fact)
        _check_dated(fact, facts)
        _check_is_new(fact, facts, target.about)
        _check_lessens_the_bill(fact, target.about)
        for check in _CHECKS:
            check(fact, target.about)
    for relation in frame.relations:
        people = relation.roles.get("total")
        if people and people.role == "fact" and people.about.kind == PERSON:
            _check_asks_of_all(people, asked, facts)


def _check_other(target: Quantity, facts: list[Quantity]) -> None:
    """ "How many other pens?" needs others in the story, or a whole to take the rest of."""
    told = any(
        f.about.has("other", "total", "part") or "other" in f.about.kind.modifiers for f in facts
    )
    alike = [fact for fact in facts if fact.about.kind.head == target.about.kind.head]
    if target.about.has("other") and not told and all(f.about.kind.modifiers for f in alike):
        raise hazard("unbound_whole_reference", "this does not say other than what", target.span)


def _check_one_of_the_deeds(target: Quantity, facts: list[Quantity]) -> None:
    """What was eaten "at first", "later" or "so far" is not all that is eaten."""
    asked = target.about
    deeds = [f.about for f in facts if f.about.act == asked.act != HAVE and f.value is not None]
    deeds = [deed for deed in deeds if not deed.has("total")]
    if len(deeds) < 2 or asked.act.is_a("attribute"):
        return
    sequels, owners = {deed.has("sequel") for deed in deeds}, {deed.owners for deed in deeds}
    staged = asked.has("initial") or (asked.has("sequel") and len(sequels) > 1)
    partly = staged and len(owners) == 1 and not (asked.has("total") or asked.tags)
    to_come = {deed.has("future") for deed in deeds} == {True, False}
    if partly or (to_come and asked.has("past") and not asked.has("future")):
        raise hazard("vague_temporal_spans", "it is unclear which time is meant", target.span)


def _check_works_alone(target: Quantity, facts: list[Quantity]) -> None:
    """One worker's pace is not the pace "with Tom", or "with help"."""
    paces = [f.about for f in facts if any(each.head == "time" for each in f.about.per)]
    if len(paces) != 1 or not paces[0].act.is_a("activity", "credit") or paces[0].tagged("with"):
        return
    if paces[0].kind.head == "money":
        return  # each is paid alone
    for quantity in (target, *facts):
        if any(t.is_a("person", "help") for t in quantity.about.tagged("with")):
            raise untold(quantity.span)


def _check_ends_last(target: Quantity, facts: list[Quantity]) -> None:
    """What is had "at the end of lunch" owes nothing to what is told after lunch."""
    times = target.about.tagged("place", "when")
    ends = {time.stuff.head for time in times if time.head == "end" and time.stuff}
    within = [f for f in facts if any(t.head in ends for t in f.about.tagged("when", "place"))]
    after = [f for f in facts if any(t.head in ends for t in f.about.tagged("after"))]
    goes_on = bool(within) and within[-1] is not facts[-1]
    if after or (goes_on and (facts[-1].about.tagged("when") or ends.isdisjoint(_LONG_TIMES))):
        raise hazard("vague_temporal_spans", "it is unclear which time is meant", target.span)


def _check_keeps_step(target: Quantity, facts: list[Quantity]) -> None:
    """A new count for the gear, with a question about the wheel, sets up a proportion."""
    asked = target.about
    alike = [f for f in facts if f.about.act == asked.act != HAVE and not f.about.per]
    others = [f for f in alike if f.about.owners and f.about.owners.isdisjoint(asked.owners)]
    if len(alike) != 3 or others != alike[::2] or not asked.owners:
        return
    first, again = (other.about for other in others)
    restated = (first.owners, first.kind, first.tags) == (again.owners, again.kind, again.tags)
    if restated and not again.has("extra", "sequel"):
        raise hazard("unbound_base_quantity", "these may keep in step", others[1].span)


def _check_lessens_the_bill(fact: Quantity, asked: Description) -> None:
    """What is traded in, or what "his insurance" pays, is no part of what he pays."""
    about = fact.about
    theirs = {f"{owner.head}'s" for owner in asked.owners}
    covers = any(o.modifiers & theirs and not o.is_a("person", "animal") for o in about.owners)
    if asked.act.is_a("pay") and (about.act.name == "trade" or (covers and about.act == asked.act)):
        raise hazard("double_count_transfer", "this may lessen what is paid", fact.span)


def _check_bare_comparison(fact: Quantity, asked: Description) -> None:
    """If "4 more" only added 4, nobody would ask how many that owner has, or of that sort."""
    about = fact.about
    same = about.owners == asked.owners and about.act == asked.act and about.kind == asked.kind
    if about.has("or_extra") and (not same or asked.has("total") or asked.tags != about.tags):
        raise hazard("unbound_base_quantity", "this may add or compare", fact.span)


def _check_foreseen(fact: Quantity, asked: Description) -> None:
    """What is only supposed, or lacking, says how much there is, and not what is got."""
    if fact.about.has("foreseen") and asked.act != HAVE and asked.has("past"):
        raise hazard("uncertain_clause", "this may or may not happen", fact.span)


def _check_dated(fact: Quantity, facts: list[Quantity]) -> None:
    """The 3 of "3 years ago" only names a time, unless something happens so much a year."""
    dated = any(time.is_a("counted") for time in fact.about.tagged("when"))
    if dated and any(each.head == "time" for other in facts for each in other.about.per):
        raise hazard("vague_temporal_spans", "this time may count towards the amount", fact.span)


def _check_still(fact: Quantity, asked: Description) -> None:
    """What is "still borrowed" is less by what was returned."""
    lasting = asked.has("still") and asked.has("passive") and not asked.has("negated", "goal")
    other_deed = fact.about.act not in (HAVE, asked.act) and fact.about.kind.head == asked.kind.head
    if lasting and asked.act.is_a("credit", "debit") and other_deed:
        raise hazard("double_count_transfer", "this may undo what is asked about", fact.span)


def _check_bare_difference(target: Quantity, facts: list[Quantity]) -> None:
    """ "How much more per hat?" is no plain rate, nor "how much longer?" the rest of a total."""
    asked = target.about
    in_a_total = asked.act.is_a("attribute") and any(fact.about.has("total") for fact in facts)
    if (asked.per or in_a_total) and asked.has("extra", "fewer") and not asked.has("goal", "wish"):
        raise hazard("unbound_base_quantity", "this does not say more than what", target.span)


def _check_is_new(fact: Quantity, facts: list[Quantity], asked: Description) -> None:
    """After "Ida has 15", the 4 of "she got 4 of them from Rob" are among the 15."""
    about = fact.about
    if asked.act != HAVE or not about.has("part") or about.has("extra", "subject"):
        return
    gains = about.act.is_a("get", "buy", "win")
    takers = (
        about.owners if gains else frozenset(about.tagged("to") if about.act.is_a("give") else ())
    )
    wholes = [
        f.about for f in facts if f.order < fact.order and f.about.kind.head == about.kind.head
    ]
    if takers and wholes and all(whole.owners == takers for whole in wholes):
        raise hazard("double_count_transfer", "these are among those that were counted", fact.span)


def _check_for_self(fact: Quantity, asked: Description) -> None:
    """What Al bought "for Bo" is his deed, and yet not "for himself"."""
    own = asked.owners and asked.owners <= set(asked.tagged("for"))
    others = [party for party in fact.about.tagged("for") if party.is_a("person")]
    if own and others and asked.owners.isdisjoint(others) and fact.about.act == asked.act:
        raise unsupported("reflexive", "this is for somebody else", fact.span)


def _check_has_a_length(target: Quantity, facts: list[Quantity]) -> None:
    """ "How long is each piece?" is not answered in knots, or in the minutes spent cutting."""
    asked = target.about
    is_asked = asked.kind == UNSTATED and asked.act.is_a("length") and asked.has("valued")
    if is_asked and not any(_may_be_a_length(fact.about) for fact in facts):
        raise untold(target.span)


def _may_be_a_length(about: Description) -> bool:
    if about.kind.head == "time":
        return not about.has("group")
    return about.kind.head == "length" or about.act.is_a("hold", "length")


def _check_sort_of_outcome(target: Quantity, facts: list[Quantity]) -> None:
    """The 57 lanterns that are "still up" are red and gold, and do not count the gold alone."""
    kind = target.about.kind
    alike = [fact.about for fact in facts if fact.about.kind.head == kind.head]
    is_untold = any(about.has("some") and about.kind == kind for about in alike)
    others = any(about.kind.modifiers - kind.modifiers for about in alike)
    mixed = any(a.act == HAVE and a.has("still") and not a.kind.modifiers for a in alike)
    if kind.modifiers and is_untold and others and mixed:
        raise hazard("unbound_whole_reference", "what is left is of several sorts", target.span)


def _check_way(fact: Quantity, asked: Description) -> None:
    """Those who walked "to the fair" are not said to have walked "home"."""
    about = fact.about
    returns = asked.act.way in ("home", "back") and asked.act.is_a("move") and not about.act.way
    elsewhere = any(not place.is_a("home", "house") for place in about.tagged("to"))
    if returns and elsewhere and about.act == asked.act and about.has("subject"):
        raise hazard("unbound_route_segments", "this may not be the way that is asked", fact.span)


def _check_manner(target: Quantity, facts: list[Quantity]) -> None:
    """Nothing that is just "answered" is known to be answered "correctly"."""
    told = {way for fact in facts for way in fact.about.tagged("manner")}
    if not told.issuperset(target.about.tagged("manner")):
        raise unsupported("manner", "this narrows the amount", target.span)


def _check_running_total(fact: Quantity, facts: list[Quantity]) -> None:
    """What was done "by Friday" may take in what was done on Monday."""
    deeds = [f for f in facts if f.about.act == fact.about.act and not f.about.has("goal")]
    alike = [deed for deed in deeds if deed.about.kind.head == fact.about.kind.head]
    if fact.about.has("running") and len(alike) > 1:
        raise hazard("double_count_transfer", "this may be a running total", fact.span)


def _check_tariff_is_apart(fact: Quantity, facts: list[Quantity]) -> None:
    """What a meal costs "with 8% tax" may have the tax in it already."""
    prices = [f for f in facts if f.order == fact.order and f.about.act.is_a("cost")]
    if fact.about.has("attached") and any(not price.about.per for price in prices):
        raise hazard("unbound_base_quantity", "this may be in the price already", fact.span)


def _check_list_is_counted(fact: Quantity) -> None:
    """In "9 eggs in the park and eggs in the yard", the second eggs are no place."""
    about = fact.about
    if about.has("joint") and any(tag.thing.head == about.kind.head for tag in about.tags):
        problem = "the text does not say how many of these"
        raise Blocked("underdetermined", "unknown_amount", problem, fact.span)


def _check_joined(fact: Quantity, asked: Description) -> None:
    """ "5 figs and plums" may have lost a number, unless the question is to tell them apart."""
    members = set(fact.about.kind.members)
    stated = fact.value is not None and not fact.about.has("elliptical", "part")
    if stated and members and members.isdisjoint(asked.kind.members or [asked.kind]):
        problem = "the text may not say how many of the second kind"
        raise Blocked("underdetermined", "unknown_amount", problem, fact.span)


def _check_side(fact: Quantity, asked: Description) -> None:
    """A side of a figure serves to find its other measures, and is no distance to travel."""
    if fact.about.act.is_a("side", "base", "radius", "diameter") and not asked.act.is_a(
        "attribute"
    ):
        raise Blocked("missing_relation", "shape", "no relation is known for this", fact.span)


def _check_pluperfect(fact: Quantity, facts: list[Quantity]) -> None:
    """What somebody "had given" is already counted in what another "has"."""
    held = [f for f in facts if f.about.act == HAVE and f.order < fact.order]
    present = any(f.about.has("present") and not f.about.has("past") for f in held)
    if fact.about.has("pluperfect") and present:
        raise hazard("double_count_transfer", "this came before the stated amount", fact.span)


def _check_of_each(fact: Quantity, asked: Description) -> None:
    """ "The same number of each" gives no equation, only a condition on a greatest or least."""
    if fact.about.has("of_each") and not asked.has("greatest", "least"):
        raise unsupported("each", "an amount of each of several kinds", fact.span)


def _check_unrealised(fact: Quantity, asked: Description) -> None:
    """What somebody meant to do, "but" did not, changes no holding."""
    about = fact.about
    held = about.act.is_a("credit", "debit") and asked.act == HAVE
    done = (
        about.act == asked.act and not about.has("past") and not asked.has("goal", "wish", "future")
    )
    if about.has("unrealised") and (held or done):
        raise hazard("uncertain_clause", "this may or may not happen", fact.span)


def _check_two_parties(fact: Quantity, asked: Description) -> None:
    """Nobody gives to himself, so the "he" of "he gives Ed 3" has been misread."""
    about = fact.about
    if about.act.is_a("give") and about.owners and about.owners == set(about.tagged("to")):
        raise hazard("unresolved_ambiguity_refusal", "it is unclear who gives this", fact.span)


def _check_lack(fact: Quantity, asked: Description) -> None:
    """What a box "is missing" is not in it."""
    if fact.about.act.name in ("miss", "lack") and fact.about.per and asked.act == HAVE:
        raise unsupported("negation", "an amount that is lacking", fact.span)


def _check_company(fact: Quantity, asked: Description) -> None:
    """The teacher of "5 boys are in a van with their teacher" is one more person."""
    company = any(thing.is_a("person") for thing in fact.about.tagged("with"))
    counts_people = fact.about.kind.is_a("person") and asked.kind.head == "person"
    if company and counts_people and fact.about.act == HAVE:
        raise Blocked("underdetermined", "missing_part", "this leaves somebody out", fact.span)


def _check_partner(fact: Quantity, asked: Description) -> None:
    """What some have "together with Sol" takes in a share of Sol's."""
    about = fact.about
    parties = _PARTIES if about.has("plural") else ("person",)
    partners = {t for t in about.tagged("with") if t.is_a(*parties) or about.act == HAVE}
    pooled = about.has("total") or (about.act == HAVE and about.has("plural"))
    if pooled and not partners <= {*asked.tagged("with"), *about.owners}:
        raise Blocked("underdetermined", "missing_part", "this is somebody else's too", fact.span)


def _check_meal(fact: Quantity, asked: Description) -> None:
    """An egg that somebody "had for lunch" is eaten, and no longer held."""
    meals = any(thing.is_a("meal") for thing in fact.about.tagged("when"))
    if meals and fact.about.act == asked.act == HAVE and asked.has("left", "final", "still"):
        raise hazard("uncertain_clause", "this may have been eaten", fact.span)


def _check_host(fact: Quantity, asked: Description) -> None:
    """One who shares "with 3 friends" may or may not be counted as a fourth."""
    if fact.about.has("hosted") and any(group.is_a("person") for group in asked.per):
        raise hazard("unbound_whole_reference", "whoever shares may keep a part", fact.span)


def _check_heading(fact: Quantity, asked: Description) -> None:
    """Miles north or back add to the miles walked, but not to the distance from anywhere."""
    travelled = asked.act.is_a("move") and asked.act.name != "move"
    travelled &= not (asked.tags or asked.has("left", "final"))
    if fact.about.has("heading") and not (travelled or fact.about.has("subject")):
        raise hazard("unbound_route_segments", "this may add to the route or undo it", fact.span)


def _check_period(fact: Quantity, asked: Description) -> None:
    """The packs do not say whether the evening is "after the morning"."""
    stages = {tag for tag in asked.tags if tag.slot in ("before", "after")}
    dated = fact.about.tagged("when") and not stages <= fact.about.tags
    if dated and asked.act != HAVE and any(tag.thing.is_a("period") for tag in stages):
        raise hazard("vague_temporal_spans", "this may or may not be in that time", fact.span)


def _check_denial(fact: Quantity, asked: Description) -> None:
    """Birds "that do not sing" can be counted with the others, but not be told from them."""
    denied = any(thing.head.startswith("not ") for thing in fact.about.tagged("that"))
    plain = asked.act == HAVE and not (asked.has("negated") or asked.tags or asked.kind.modifiers)
    if denied and not plain:
        raise unsupported("negation", "a denial inside a clause", fact.span)


def _check_capacity(fact: Quantity, asked: Description) -> None:
    """That a bus holds "up to 40" says how many can ride, and not how many do."""
    same_kind = asked.kind.head == fact.about.kind.head
    if fact.about.has("capped") and same_kind and not asked.has("able"):
        raise hazard("inexact_amount", "this is a bound or an estimate", fact.span)


def _check_asks_of_all(people: Quantity, asked: list[Description], facts: list[Quantity]) -> None:
    """ "Bo and his 3 friends" are counted as one body, so Bo and the friends have no amounts."""
    givers = {o for f in facts if f.about.per and f.about.act.is_a("give") for o in f.about.owners}
    for about in asked:
        parties = [*about.owners, *about.tagged("to", "for", "from")]
        if any(party.is_a("person") and party not in {PERSON, *givers} for party in parties):
            raise unsupported("mixed_list", "a list of names and counts", people.span)


_CHECKS = (
    _check_two_parties,
    _check_side,
    _check_way,
    _check_for_self,
    _check_still,
    _check_bare_comparison,
    _check_foreseen,
    _check_company,
    _check_partner,
    _check_meal,
    _check_host,
    _check_lack,
    _check_unrealised,
    _check_of_each,
    _check_joined,
    _check_heading,
    _check_period,
    _check_denial,
    _check_capacity,
)
