"""Which of several amounts of one kind is the one that gets divided."""

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.matching import (
    Fit,
    all_named,
    among,
    covers,
    describes,
    is_planned,
    may_overlap,
    picked_by,
    thing_fit,
)
from aura.knowledge.solve.organs.parts import remainder, stock
from aura.knowledge.solve.organs.selection import put_aside
from aura.knowledge.solve.organs.stages import is_event, is_state
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_UNCLEAR = "it is unclear which amount is shared out"


def singled_out(work: Work, facts: list[Quantity]) -> list[Quantity]:
    """The amounts that fit the question, and any clause such as "he packs the red ones"."""
    dealings = [
        quantity
        for quantity in work.frame.quantities
        if quantity not in work.facts and _deals_out(quantity.about, facts)
    ]
    changes = [fact.order for fact in facts[1:] if is_event(fact)]
    earlier = changes and any(dealt.about.has("initial") for dealt in dealings)
    if earlier or any(is_event(f) and f.order > dealt.order for f in facts for dealt in dealings):
        raise underdetermined("stage", "the amount changes after it is shared out", facts[-1])
    shared = [
        q.about
        for q in work.frame.quantities
        if q.about.has("anaphoric") and (q.about.has("evenly") or q.about.act.is_a("split"))
    ]
    rivals = [a for a in shared if any(covers(a.kind, f.about.kind) for f in work.facts if f.value)]
    if (
        facts
        and rivals
        and not any(may_overlap(a.kind, f.about.kind) for a in shared for f in facts)
    ):
        raise underdetermined("which_total", _UNCLEAR, facts[0])
    for dealt in dealings if len(facts) > 1 else ():
        sorts = dealt.about.kind.modifiers
        if sorts and not any(sorts & fact.about.kind.modifiers for fact in facts):
            raise underdetermined("which_total", _UNCLEAR, dealt)
    if any(dealt.about.has("some") for dealt in dealings):
        raise underdetermined("unknown_amount", "the text does not say how much", dealings[0])
    holders = {o for fact in facts if not fact.about.act.is_a("debit") for o in fact.about.owners}
    for dealt in dealings:
        dealers = dealt.about.owners
        received = any(among(dealers, t) for fact in facts for t in fact.about.tagged("to"))
        if received and holders.isdisjoint(dealers):
            raise underdetermined("which_total", _UNCLEAR, dealt)
        if dealt.about.has("all") and len(dealers) > 1 and dealers < holders:
            raise underdetermined("which_total", _UNCLEAR, dealt)
        if all_named(dealers) and all_named(frozenset(holders)) and holders.isdisjoint(dealers):
            raise underdetermined("which_total", _UNCLEAR, dealt)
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
    deals = about.act.is_a("split", "put", "give") and not about.has("progressive")
    recalled = about.has("anaphoric") or (about.has("some") and about.has("elliptical"))
    return of_these and recalled and (deals or about.has("evenly"))


def dividend(work: Work, kind: Thing, over: Thing, facts: list[Quantity]) -> Quantity:
    """The amount that the text ties to `over`; failing that, all that is in hand."""
    if not facts or (len(facts) == 1 and _is_no_stock(facts[0].about, over)):
        raise NothingStated(Description(kind))
    facts = _without_mentions(work, facts)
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
    undone = any(q.about.has("still", "left") and covers(over, q.about.kind) for q in work.facts)
    if undone and len(facts) == 2 and facts[1].about.has("part") and is_event(facts[1]):
        return remainder(work, Description(kind, ANY), facts)
    if outstanding := still_to_do(work, Description(kind), facts):
        return outstanding
    products = [fact for fact in facts if fact in work.origins]
    held = any(fact.about.act == HAVE for fact in facts if fact not in products)
    mixed_acts = len({fact.about.act for fact in facts}) > 1 and products and not held
    if mixed_acts or len({is_planned(fact.about) for fact in facts}) > 1:
        raise underdetermined("which_total", _UNCLEAR, facts[-1])
    rests = [f.about.has("left") and not f.about.has("progressive") for f in facts]
    if any(rests) and not all(rests):
        raise underdetermined("which_total", _UNCLEAR, facts[-1])  # what went, or what is left?
    if not _are_lessened(facts):
        _check_all_are_asked_for(work.target.about, facts)
        _check_none_is_recalled_alone(work, facts)
    return in_hand(work, kind, facts)


def in_hand(work: Work, kind: Thing, facts: list[Quantity]) -> Quantity:
    """How much there is of a kind, after all that the story does with it."""
    about = Description(kind, ANY)
    return remainder(work, about, facts) if _are_lessened(facts) else stock(work, about, facts)


def _are_lessened(facts: list[Quantity]) -> bool:
    """Whether the first amount is a stock, and each later one a part of it that goes."""
    first, *later = (fact.about for fact in sorted(facts, key=lambda fact: fact.order))
    is_stock = first.act.is_a("hold", "credit", "arrive") and not first.has("extra", "part")
    return is_stock and bool(later) and all(_goes_from(first, part) for part in later)


def _goes_from(stock: Description, part: Description) -> bool:
    taken = part.act.is_a("take") and part.owners and part.owners != stock.owners
    goes = part.act.is_a("debit", "depart") or taken
    of_them = part.has("part") or (part.has("elliptical") and part.has("subject"))
    return bool(goes) and of_them and not part.has("negated", "vague") and not is_planned(part)


def _without_mentions(work: Work, facts: list[Quantity]) -> list[Quantity]:
    """ "She sends them off" tells of the story's one amount again, and of no other."""
    stated = [fact for fact in facts if not fact.about.has("vague")]
    mentions = [f for f in facts if f.about.has("anaphoric") and f.about.act.is_a("give", "put")]
    if len(stated) != 1 or len(stated) + len(mentions) < len(facts):
        return facts
    if any(mention.about.has("some") or not is_planned(mention.about) for mention in mentions[:-1]):
        return facts
    work.enumerated.update(m for m in mentions if not m.about.has("some") and is_planned(m.about))
    return [fact for fact in facts if fact not in work.enumerated] or facts


def _check_all_are_asked_for(asked: Description, facts: list[Quantity]) -> None:
    """The buses "for the fans" are not for the fans and the players."""
    added = [fact for fact in facts if not fact.about.act.is_a("debit", "depart")]
    groups = [asked.tagged(slot) for slot in ("for", "doing", "place", "from", "to", "with")]
    groups.append([Thing(name) for name in asked.kind.modifiers])
    groups.append([asked.kind.stuff] if asked.kind.stuff else [])
    groups.append([o for o in asked.owners if not o.is_a("name", "money")])
    groups = [] if asked.act.is_a("last") and not asked.tagged("for") else groups
    for group in groups:
        named = [thing for thing in group if not thing.is_a("verb")]
        others = [fact for fact in added if not picked_by(named, fact.about)]
        if 0 < len(others) < len(added):
            raise underdetermined("which_total", _UNCLEAR, others[0])
    askers = {f"{owner.head}'s" for owner in asked.owners}
    theirs = [f for f in added if any(askers & owner.modifiers for owner in f.about.owners)]
    if 0 < len(theirs) < len(added):
        raise underdetermined("which_total", _UNCLEAR, added[0])


def _check_none_is_recalled_alone(work: Work, facts: list[Quantity]) -> None:
    """A story that goes on about the red beads, and not the blue, may share out only those."""
    added = [fact for fact in facts if not fact.about.act.is_a("debit", "depart")]
    sorts = [
        {name for thing in (f.about.kind, *f.about.owners) for name in thing.modifiers}
        | {t.head for t in (*f.about.owners, *f.about.tagged("place")) if not t.is_a("person")}
        for f in added
    ]
    common = set.intersection(*sorts) if sorts else set()
    sorts = [sort - common for sort in sorts]
    end = max(fact.span[1] for fact in facts)
    words = [word for word, _ in work.frame.nouns]
    again = {word for word, at in work.frame.nouns if at > end and words.count(word) > 1}
    recalled = [sort for sort in sorts if sort & again]
    if recalled and any(sort and sort.isdisjoint(again) for sort in sorts):
        raise underdetermined("which_total", _UNCLEAR, added[0])


def _is_no_stock(about: Description, over: Thing) -> bool:
    """The price of a hat is no budget, and the flowers that wilted are not those to use."""
    is_price = about.act.is_a("cost") and about.exemplar is not None and over.head != "person"
    is_a_start = about.act == HAVE and about.has("already")
    return is_price or is_a_start or (about.has("part") and about.act.is_a("depart"))


def to_be_gained(work: Work, rate: Description, facts: list[Quantity]) -> Quantity | None:
    """What a steady gain must make up: a price or a goal, less what is there to begin with."""
    if len(facts) != 2 or not rate.act.is_a("save", "earn", "get", "grow", "collect", "gain"):
        return None
    asked = work.target.about
    if asked.has("past") or not (asked.has("able", "goal", "future") or asked.act.is_a("take")):
        return None
    start, goal = sorted(facts, key=lambda fact: _is_a_goal(fact.about))
    held = start.about.act.is_a("hold", "height", "length") or start.about.has("already")
    theirs = not rate.owners or any(picked_by([owner], start.about) for owner in rate.owners)
    if not (held and theirs and _is_a_goal(goal.about)) or _is_a_goal(start.about):
        return None
    about = replace(start.about, tags=frozenset()).marked("outstanding")
    return work.sum("part and whole", about, [(1, goal), (-1, start)])


def beyond_the_others(work: Work, rate: Description, facts: list[Quantity]) -> Quantity | None:
    """What a whole leaves for the adults, once the children have had theirs at a like rate."""
    shares = [fact for fact in facts if _is_at_a_like_rate(work, rate, fact)]
    wholes = [fact for fact in facts if fact not in shares and not fact.about.has("anaphoric")]
    if not shares or len(wholes) != 1 or wholes[0].value is None:
        return None
    whole = wholes[0].about
    in_all = whole.has("total", "wish") or (
        same_deed(whole.act.name, rate.act.name) and not (whole.act == HAVE and whole.owners)
    )
    by_another = any(owner.is_a("person") for owner in whole.owners - rate.owners)
    if not in_all or (by_another and not rate.act.is_a("hold", "take", "attribute")):
        if not whole.has("scope") and not whole.tags:
            raise underdetermined("which_total", _UNCLEAR, shares[0])
        return None
    work.enumerated.update(fact for fact in facts if fact.about.has("anaphoric"))
    terms = [(1, wholes[0]), *((-1, share) for share in shares)]
    return work.sum("part and whole", whole.unmarked("total").marked("rest"), terms)


def _is_at_a_like_rate(work: Work, rate: Description, amount: Quantity) -> bool:
    rivals = [each.about for (each, _), product in work.products.items() if product is amount]
    return any(
        rival.act == rate.act and rival.owners == rate.owners and rival.per != rate.per
        for rival in rivals
    )


def _is_a_goal(about: Description) -> bool:
    if about.has("extra", "still", "left"):
        return False
    aimed = about.has("goal", "wish", "scope") and about.act.is_a("hold", "need", "reach", "want")
    return aimed or about.act.is_a("cost") or (about.has("product") and about.has("wish"))


def sold_off(work: Work, counts: list[Quantity]) -> Quantity | None:
    """What a seller had, less what is left, is what was sold."""
    stated = [count for count in counts if not count.about.has("vague")]
    sales = [count for count in counts if count not in stated]
    if len(stated) != 2 or len(sales) != 1 or not sales[0].about.act.is_a("sell"):
        return None
    start, end = sorted(stated, key=lambda count: count.order)
    theirs = end.about.owners <= start.about.owners | sales[0].about.owners
    if not (is_state(start) and is_state(end) and end.about.has("left") and theirs):
        return None
    work.enumerated.update(sales)
    work.facts = [fact for fact in work.facts if fact not in (end, *sales)]
    sold = sales[0].about.unmarked("vague", "some", "progressive")
    return work.sum("transfer ledger", sold, [(1, start), (-1, end)])


def check_goes_into(work: Work, rate: Quantity, whole: Quantity) -> None:
    """Bags of rice do not divide flour, nor hours of sleep a day the hours of some reading."""
    if any(root.value for root in work.roots(rate) & work.roots(whole)):
        raise underdetermined("several_rates", "this would be counted twice", whole)
    each, amount = rate.about, whole.about
    stuff = each.kind.stuff or (each.per[0].stuff if each.kind.head != "money" else None)
    if each.act == HAVE and each.per[0].is_a("food") and each.kind.is_a("portion"):
        stuff = stuff or each.per[0]  # the slices of a pie
    other_stuff = stuff and amount.kind.stuff and not may_overlap(stuff, amount.kind.stuff)
    is_a_body = amount.act.is_a("weight", "height") and any(o.is_a("person") for o in amount.owners)
    inner = [q.about for q in work.roots(whole) if q.about.per and amount.has("quotient")]
    other_time = each.kind.head == "time" and not all(_is_time_for(each, task) for task in inner)
    dealt_before = is_event(rate) and each.has("past") and rate.order < whole.order
    undone = each.per[0].head == "time" and work.target.about.has("past")
    undone = amount.has("left") and (undone or (dealt_before and not amount.has("product")))
    undone &= not work.target.about.act.is_a("last")
    paid_once = amount.act.is_a("pay") and not amount.tags and each.act.is_a("cost")
    lists = [q.about.kind for q in work.frame.quantities if q.about.act.is_a("buy")]
    other_stuff = other_stuff or (paid_once and any(kind.members for kind in lists))
    if other_stuff or other_time or undone or (is_a_body and not amount.has("outstanding")):
        raise underdetermined("which_total", "the rate may not be for this", whole)


def _is_time_for(time: Description, task: Description) -> bool:
    deeds = [time.act.name, *(verb.head for verb in time.tagged("doing"))]
    any_deed = time.act.is_a("work", "hold") or (time.act.is_a("spend") and len(deeds) == 1)
    theirs = not (time.owners and task.owners) or time.owners == task.owners
    return theirs and (any_deed or any(same_deed(task.act.name, deed) for deed in deeds))


def check_not_dealt_from(work: Work, rate: Quantity, left: Quantity) -> None:
    """What went may be the very amount that the rate divides, or have gone after the dividing."""
    asked, each = work.target.about, rate.about
    named = any(root.about.has("rest", "product") for root in work.roots(left))
    if left not in work.origins or named or asked.has("able", "future", "goal"):
        return
    for gone in (root for root in work.origins[left] if root.about.act.is_a("debit", "depart")):
        used = gone.about.act.is_a("use", "pay") and each.act.is_a("use", "take", "need", "cost")
        handed = gone.about.act.is_a("give") and each.act.is_a("give", "get")
        used &= not (each.has("sequel") and gone.order < rate.order)
        if gone.value and (used or handed or (is_event(rate) and gone.order > rate.order)):
            raise underdetermined("which_total", _UNCLEAR, gone)


def still_to_do(work: Work, rate: Description, counts: list[Quantity]) -> Quantity | None:
    """The amount that a rate is for, when it is one amount less another."""
    if len(counts) != 2:
        return None
    whole, part = sorted(counts, key=lambda count: (not is_planned(count.about), count.order))
    if part.about.has("negated"):
        told = [verb for verb, at in work.frame.verbs if at < whole.span[0]]
        applies = _is_skipped(rate, whole.about, part.about, told)
    else:
        applies = _asks_for_the_rest(work.target.about) and _is_progress(whole.about, part.about)
    if not applies or work.target.about.has("negated"):
        return None
    about = replace(whole.about, tags=frozenset()).unmarked("total").marked("outstanding")
    return work.sum("part and whole", about, [(1, whole), (-1, part)])


def _is_skipped(rate: Description, whole: Description, part: Description, verbs: list[str]) -> bool:
    """Of 14 lawns 8 are not mown, and the rate is for each that is. Or some guests stay away."""
    deed = part.act.name
    if whole.has("negated") or (same_deed(whole.act.name, deed) and not is_planned(whole)):
        return False
    deeds = [verb.head for verb in rate.tagged("counted", "doing", "that")]
    deeds += verbs if rate.act.is_a("earn") and rate.owners == part.owners else []
    counted = any(same_deed(deed, each) for each in deeds if each != "do")
    absent = same_deed(deed, "come") and whole.act.is_a("invite") and rate.act != whole.act
    return (counted and part.has("part", "elliptical", "subject")) or (
        absent and rate.act.is_a("hold", "eat", "drink", "buy", "create") and not rate.has("past")
    )


def _asks_for_the_rest(asked: Description) -> bool:
    finishing = any(thing.head == "complete" for thing in asked.tagged("doing"))
    ahead = is_planned(asked) or asked.has("future") or asked.act.is_a("take")
    to_do = asked.has("left") and any(thing.is_a("verb") for thing in asked.tagged("doing"))
    finishing |= asked.act.is_a("complete")
    return to_do or (ahead and (finishing or asked.has("still", "extra")))


def _is_progress(goal: Description, done: Description) -> bool:
    """Whether an amount is done of a goal, or got through of what there is: pages of a book."""
    if is_planned(done) or goal.has("extra", "left") or done.has("left", "extra", "vague"):
        return False
    people = [{o for o in about.owners if o.is_a("person")} for about in (goal, done)]
    if all(people) and people[0] != people[1]:
        return False
    if is_planned(goal):
        return done.act == goal.act or (goal.has("total") and done.act.is_a("hold", "create"))
    is_task = goal.act.is_a("hold", "length", "distance")
    return is_task and done.act.is_a("activity", "move") and done.has("past")
