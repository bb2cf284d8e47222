"""When an amount of some other thing than those of a derivation has no bearing on it.

Such an amount is no term of any sum. It can matter only by turning into the derivation's things,
by saying how often its amounts repeat, or by setting a limit to them.
"""

from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.checks.otherness import is_compound, is_unclassed
from aura.knowledge.solve.matching import all_named, among, covers, may_overlap, thing_fit
from aura.knowledge.solve.organs.calendar import counts_days

_LOTS = ("container", "portion", "dozen")
_REPEATS = ("occasion", "period", "route")


def is_bystander(found: Derivation, fact: Quantity) -> bool:
    """Whether an amount of another thing leaves the answer as it is."""
    about = fact.about
    return _is_a_strangers(found, about) or not any(doubt(found, fact) for doubt in _DOUBTS)


def _may_be_some_of_them(found: Derivation, fact: Quantity) -> bool:
    """Only its noun sets "12 strays" apart from the cats, and the packs cannot vouch for it."""
    about = fact.about
    if fact.value is None or about.has("single") or found.work.asks_relation():
        return False
    late = any(q.order < fact.order for q in found.told)
    alone = not (found.lists(fact) or _is_told_twice(found, fact))
    changes = about.act.is_a("credit", "debit", "arrive") or about.has("subject")
    return late and alone and changes and is_unclassed(about.kind)


def _may_be_a_sort(found: Derivation, fact: Quantity) -> bool:
    """The packs may not know that a ballad is a song. One that is listed beside songs is not."""
    about, asked = fact.about, found.work.target.about
    if found.work.asks_relation():
        return False
    if about.kind.is_a("person") and any(may_overlap(about.kind, t) for t in found.things):
        joins = about.act.is_a("arrive", "depart") or about.has("extra", "part")
        parallel = any(q.about.act == about.act for q in found.told) and about.tagged("when")
        return bool(joins or parallel) and not (found.lists(fact) or _is_told_twice(found, fact))
    if not is_unclassed(about.kind):
        return False
    alike = [q.about.kind for q in found.told if q.about.act == about.act]
    if alike and all(kind.head == asked.kind.head and kind != asked.kind for kind in alike):
        # The question takes in several sorts already, such as iron pills and pain pills.
        several = about.kind.is_a("unknown") and all(map(is_compound, alike))
        if several or asked.kind.head in categories():
            return True
    if _is_told_twice(found, fact):
        return False
    if found.lists(fact):
        return asked.kind.head in categories()
    if asked.act == HAVE and about.act != HAVE:
        return asked.kind.head in categories() or about.kind.is_a("unknown")
    broad = asked.kind.head in categories() or not about.act.is_a("hold", "credit", "debit")
    return bool(alike) and broad and asked.has("total")


def _is_told_twice(found: Derivation, fact: Quantity) -> bool:
    """Whether its kind has a thread of its own in the story, beside that of the question."""
    return any(q is not fact and q.about.kind == fact.about.kind for q in found.unused)


def _is_a_strangers(found: Derivation, about: Description) -> bool:
    """Rob's boxes are nothing to Ida's pens, if Rob has no part in them."""
    people = [party for party in found.parties if party.is_a("person")]
    named = all(all_named(asked.owners) for asked in found.asked) and all_named(about.owners)
    return named and not any(among(people, owner) for owner in about.owners)


def _may_convert(found: Derivation, fact: Quantity) -> bool:
    """Hours make chairs if the story says how long one takes, and guests need what each gets."""
    kind = fact.about.kind
    for link in (q for q in found.work.frame.quantities if q is not fact and q not in found.used):
        ends = [link.about.kind, *link.about.per, *filter(None, [link.about.exemplar])]
        ends += [
            partner.about.kind
            for partner in found.partners(link)
            if partner is not fact and partner not in found.used
        ]
        others = [end for end in ends if not thing_fit(end, kind)]
        if len(others) < len(ends) and any(_is_asked(found, end) for end in others):
            return True
        if found.rates and kind.is_a("person") and any(thing_fit(t, kind) for t in link.about.per):
            return True
    return False


def _may_hold_them(found: Derivation, fact: Quantity) -> bool:
    """Cartons that come or go may hold eggs, unless the story counts them for their own sake."""
    about = fact.about
    if not _may_hold_anything(about.kind) or found.work.asks_relation():
        return False
    if _is_how_it_came_about(found, fact):
        return False
    if is_listed(about.kind.head, "vessel") and found.work.target.about.kind.is_a("container"):
        return False  # bottles hold no cans
    if found.lists(fact):
        moved = about.act.is_a("credit", "debit") and not _is_told_twice(found, fact)
        return moved or about.has("vague") or any(asked.has("total") for asked in found.asked)
    return about.act != HAVE or bool(about.per) or about.has("extra", "group")


def _is_how_it_came_about(found: Derivation, deed: Quantity) -> bool:
    """ "Did some chores and got $7" earns no more, and "some bouquets" took the tulips used."""
    about, asked = deed.about, found.question
    after = [q.about for q in found.told if q.sentence == deed.sentence and q.order > deed.order]
    if not about.has("vague") or len(after) != 1:
        return False
    (outcome,) = after
    paid = outcome.kind.head == "money" and outcome.act.is_a("gain") and outcome.has("further")
    earns = paid and outcome.owners == about.owners and not about.act.is_a("buy", "pay", "gain")
    return earns or (about.act.is_a("create") and outcome.has("left") and asked.act.name == "use")


def _may_be_misnamed(found: Derivation, fact: Quantity) -> bool:
    """A bare number has only a guess for its kind: "he dived 9 feet and found 4"."""
    about = fact.about
    same_deed = any(part.act == about.act != HAVE for part in found.parts)
    if about.has("vague") and is_unclassed(about.kind) and same_deed:
        return about.act.is_a("credit", "debit") or about.has("gapped")
    first = not any(q.about.kind == about.kind for q in found.unused if q.order < fact.order)
    if about.has("extra") and first and not about.has("gapped") and not found.lists(fact):
        return True  # "9 more" are more of something that was counted before
    if about.act.is_a("earn", "pay", "save") and any(t.head == "money" for t in found.things):
        return True
    if not about.has("elliptical") or about.per:
        return False
    named = [
        q for q in found.unused if q.about.kind == about.kind and not q.about.has("elliptical")
    ]
    if any(q.about.act == about.act for q in named):
        return False
    apart = all(q.sentence != fact.sentence for q in named)
    return same_deed or (apart and about.act.is_a("credit", "debit"))


def _may_be_what_is_shared(found: Derivation, fact: Quantity) -> bool:
    """If the story shares out only the windows, a question of "each floor" is not about doors."""
    shared = [
        q.about.kind
        for q in found.work.frame.quantities
        if q.about.has("evenly") and q.about.has("vague")
    ]
    ours = any(thing_fit(thing, kind) for thing in found.things for kind in shared)
    return found.divides and not ours and any(thing_fit(kind, fact.about.kind) for kind in shared)


def is_named_in_vain(found: Derivation, fact: Quantity) -> bool:
    """Whether the question speaks of these things, and the derivation has no amount of them."""
    frame, head = found.work.frame, fact.about.kind.head
    start, end = frame.question_span
    named = any(noun == head and start <= at < end for noun, at in frame.nouns)
    served = any(t.head == head for q in found.told for t in (*q.about.things(), *q.about.owners))
    served |= any(covers(fact.about.kind, q.about.kind) for q in found.told if not q.about.per)
    return named and not served and not fact.about.has("vague", "single")


def _may_hold_anything(kind: Thing) -> bool:
    """A box may, and a box of nails, a juice box or a bread roll may not."""
    named = kind.stuff or is_compound(kind) or kind.is_a("food")
    return kind.is_a(*_LOTS) and not (kind.measured or named)


def _is_asked(found: Derivation, thing: Thing) -> bool:
    return any(thing_fit(asked.kind, thing) for asked in found.asked)


def _may_have_the_rate(found: Derivation, fact: Quantity) -> bool:
    """In "4 cars and 3 bikes; a car has 4 wheels", the bikes have wheels too."""
    about = fact.about
    if about.per or is_what_was_paid_for(found, fact):
        return False
    if about.kind.is_a("person", "animal") and any(q.source and q.about.per for q in found.used):
        return True  # the packs give the legs of some creatures only
    named = [thing for asked in found.asked for thing in asked.things()]
    named = [name for name in named if not covers(name, about.kind)]
    rated = [thing for rate in found.rates for thing in rate.per if not thing.measured]
    rated = [thing for thing in rated if not any(covers(name, thing) for name in named)]
    counts = [q for q in found.told if any(thing_fit(thing, q.about.kind) for thing in rated)]
    stuff = about.kind.stuff
    wanted = not stuff or any(covers(asked.kind, stuff) for asked in found.asked)
    if wanted and any(count.about.kind.head == about.kind.head for count in counts):
        return True
    filled = [count.about.kind.stuff for count in counts]
    if not wanted and filled and all(own and among(named, own) for own in filled):
        return False  # the question names what is in the other boxes
    return any(
        count.about.act == about.act
        and (count.sentence == fact.sentence or _are_akin(count.about.kind, about.kind))
        and count.about.has("group") == about.has("group")
        and (about.has("gapped") or count.about.has("gapped") or not about.has("group"))
        and not count.about.has("single")
        for count in counts
    )


def _are_akin(one: Thing, other: Thing) -> bool:
    return bool(one.classes & other.classes - {"common_noun", "thing", "unknown", "indefinite"})


def _may_count_parties(found: Derivation, fact: Quantity) -> bool:
    """After "3 classes", the first and the second are not all, and one's size may be each's."""
    kind = fact.about.kind
    parties = [party for party in found.parties if not party.is_a("name", "verb")]
    parties = [party for party in parties if not (party.is_a("period") and not kind.measured)]
    parties = [party for party in parties if kind.head not in party.modifiers]
    if not any(thing_fit(kind, party) or thing_fit(party, kind) for party in parties):
        return False
    if is_what_was_paid_for(found, fact) or fact.about.has("vague"):
        return False
    theirs = [q.about for q in found.told if any(thing_fit(kind, o) for o in q.about.owners)]
    if theirs and not found.rates and all(_is_of_them_all(about) for about in theirs):
        return False
    singled_out = all(
        not asked.has("plural", "total")
        and any(o.head != kind.head or o.modifiers for o in asked.owners)
        for asked in found.asked
    )
    is_their_own = any(thing_fit(kind, o) for asked in found.asked for o in asked.owners)
    return not (singled_out and is_their_own and len(found.told) > 1)


def _is_of_them_all(about: Description) -> bool:
    """What "the workers planted" is what they all did, however many they are."""
    once = about.has("past", "future") and about.act != HAVE and about.kind.head != "money"
    return once and about.has("plural") and not about.kind.measured


def is_what_was_paid_for(found: Derivation, goods: Quantity) -> bool:
    """The 3 of "bought 3 pens for $6" changes no sum. On a price list, $6 may be for each."""
    prices = [q for q in found.partners(goods) if q.about.kind.head == "money" and q in found.used]
    sums = all(
        asked.kind.head == "money" and not (asked.per or asked.exemplar or asked.act.is_a("cost"))
        for asked in found.asked
    )
    if not (prices and sums) or goods.value in (None, 1):
        return bool(prices and sums)
    listed = any(rate.kind.head == "money" for rate in found.rates)
    listed |= any(q.value and goods.value and q.value < goods.value for q in prices)
    return all(q.about.has("total") or (q.about.has("past") and not listed) for q in prices)


def _may_repeat(found: Derivation, fact: Quantity) -> bool:
    """Whether this may say how many times the derivation's amounts are to be taken."""
    about, kind = fact.about, fact.about.kind
    if about.has("vague") or is_what_was_paid_for(found, fact):
        return False
    if about.act.is_a("pay") and not kind.measured and not _is_another_coin(found, kind):
        return True  # "spent $9 on 2 pens and 3 pads"
    if not kind.measured and not about.per and _rests_on_one(found):
        return True
    if not about.has("list_end") and any(partner in found.used for partner in found.partners(fact)):
        return _is_for_each(found, fact)
    if kind.head == "time":
        times = [thing for thing in found.things if thing.head == "time"]
        timed = bool(times) and (about.per or counts_days(kind) or not all(map(counts_days, times)))
        return bool(timed) or (counts_days(kind) and _may_recur(found, about))
    return kind.is_a(*_REPEATS) and not found.work.asks_relation() and fact.value != 1


def _is_another_coin(found: Derivation, kind: Thing) -> bool:
    """Nickels that are spent are no goods, and nothing to a count of pennies."""
    return all(thing.is_a("coin") and thing.head != "coin" for thing in (kind, *found.things))


def _may_recur(found: Derivation, days: Description) -> bool:
    """Whether some days may each bring the derivation's amounts again, or others like them."""
    if found.work.asks_relation() or days.act.is_a("take"):
        return False
    if days.kind.unit and days.kind.unit.name == "year" and not found.rates:
        return days.act.is_a("do", "repeat") or any(q.about.act == days.act for q in found.told)
    dated = any(fact.about.tagged("when") or fact.about.has("present") for fact in found.told)
    return dated or days.act.is_a("do", "repeat") or not found.is_plain


def _rests_on_one(found: Derivation) -> bool:
    """Whether a price, or the like, is used as it stands, though it may be that of each."""
    multiplied = {root for rate, _ in found.work.products for root in found.work.roots(rate)}
    totals = any(
        a.act.is_a("pay", "earn", "take", "need", "use", "weight", "cost") for a in found.asked
    )
    return totals and any(
        fact not in multiplied and not fact.about.per and fact.about.has("sale")
        for fact in found.told
    )


def _is_for_each(found: Derivation, group: Quantity) -> bool:
    """The 4 of "read 24 pages in 4 days" is idle for the pages read, but not for those of a day."""
    kind, partners = group.about.kind, [partner.about for partner in found.partners(group)]
    if any(asked.per or asked.exemplar or asked.has("able") for asked in found.asked):
        return True
    if any(asked.has("future") and asked.act != HAVE for asked in found.asked):
        return True
    habitual = any(p.has("present", "able") and p.act != HAVE for p in partners)
    company = kind.is_a("person") and any(asked.has("plural") for asked in found.asked)
    timed = any(thing.head == "time" for thing in found.things)
    rated = timed if kind.head == "time" else kind.is_a("person", "animal", *_LOTS, *_REPEATS)
    return habitual or company or (rated and bool(found.rates))


def _may_limit(found: Derivation, fact: Quantity) -> bool:
    """Money in hand may cap what is bought, and a price may with some money beside it."""
    about = fact.about
    if about.kind.head != "money":
        return False
    if about.act == HAVE and any(part.act.is_a("buy") for part in found.parts):
        return True
    more_money = any(q.about.kind.head == "money" for q in found.unused if q is not fact)
    possible = any(asked.has("able", "goal") for asked in found.asked)
    return possible and (more_money or not about.act.is_a("cost"))


def _may_use_up(found: Derivation, fact: Quantity) -> bool:
    """Whether this may draw on what is asked about, as rides do on money and cakes on flour."""
    about, asked = fact.about, found.work.target.about
    if about.act.is_a("hold", "attribute") or found.work.asks_relation():
        return about.has("vague") and about.has("sequel")  # "then had lunch"
    if _is_how_it_came_about(found, fact):
        return False
    if is_what_was_paid_for(found, fact) or (about.has("vague") and about.kind.is_a("person")):
        return about.act.is_a("pay", "give", "split")
    if asked.kind.head == "money":
        free = about.act.is_a("lose", "give", "see", "find", "live")
        return not (free or asked.tagged("for", "place", "doing", "from"))
    if found.lists(fact):
        return False
    if asked.kind.head == "time" and about.kind.head != "money":
        return not (asked.act.is_a("last") or asked.tagged("for", "place", "doing"))
    if about.act.is_a("arrive", "depart"):  # whoever comes in takes one of the empty seats
        return any(
            is_listed(name, "availability") or name == "empty" for name in asked.kind.modifiers
        )
    works = about.act.is_a("create", "fill", "use", "activity", "move")
    theirs = not about.has("subject") and not _is_told_twice(found, fact)
    return (
        asked.act == HAVE
        and not asked.per
        and works
        and theirs
        and any(q.order < fact.order for q in found.told)
    )


_DOUBTS = (
    _may_be_some_of_them,
    _may_be_a_sort,
    _may_be_misnamed,
    _may_be_what_is_shared,
    _may_convert,
    _may_hold_them,
    _may_have_the_rate,
    _may_count_parties,
    _may_repeat,
    _may_limit,
    _may_use_up,
)
