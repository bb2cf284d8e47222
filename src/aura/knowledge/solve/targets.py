"""The ways in which a question can be tied to the facts. Each is one reading of it."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import ANY, HAVE, SPEND, Description, Quantity
from aura.knowledge.solve.ledger import is_closing, is_event, is_state
from aura.knowledge.solve.matching import Fit, act_fits, covers, describes, is_planned, thing_fit
from aura.knowledge.solve.measures import for_one, measure, measure_among
from aura.knowledge.solve.parts import opposite_kinds, remainder, stock
from aura.knowledge.solve.rates import amounts_of, divided, rates, to_share
from aura.knowledge.solve.relations import at_another_time, write_relations
from aura.knowledge.solve.totals import added, is_told, is_whole_of, select
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

Reading = Callable[[Work], None]

_PURPOSES = frozenset(
    {"finish", "complete", "hold", "make", "buy", "get", "fill", "put", "do", "reach"}
)


def readings_of(work: Work) -> list[Reading]:
    """The readings that suit the form of the question."""
    about = work.target.about
    if any(work.target in relation.roles.values() for relation in work.frame.relations):
        return [write_relations]
    if about.has("average") and not about.per:
        return [_mean]
    if about.per:
        return [_stated, _for_one, _shared_out, _as_unknown]
    if about.shift:
        return [_at_another_time]
    if about.has("change"):
        return [_change]
    if _asks_shortfall(work):
        return [_shortfall, _to_even_out]
    if (
        about.has("fewer")
        or about.has("extra")
        and not any(f.about.has("extra") for f in work.facts)
        and _has_one_rival(work)
    ):
        return [_against_rival]
    return [_stated, _as_product, _by_division, _as_unknown, _complement, _left_over]


def _answer(work: Work, found: Quantity) -> None:
    work.adopt_unit(found)
    work.equate("answer", work.target, [(1, found)])


def _stated(work: Work) -> None:
    write_relations(work)
    about = work.target.about
    if about.has("extra") and about.act == HAVE:
        raise underdetermined("comparison", "this does not say more than what", work.target)
    found = measure(work, about)
    if (
        any(root.about.has("sample", "quotient") for root in work.roots(found))
        and found in work.origins
    ):
        found = _whole_number(work, found)
    _answer(work, found)


def _as_product(work: Work) -> None:
    """ "How many does he need?" asks, whatever its verb, for the only totals that rates make."""
    write_relations(work)
    about = work.target.about
    facts = [f for f in amounts_of(work, about.kind) if thing_fit(about.kind, f.about.kind)]
    acts = {fact.about.act for fact in facts}
    if (
        len(acts) != 1
        or not all(fact.about.has("product") for fact in facts)
        or about.has("left", "initial", "final", "extra", "negated")
    ):
        raise NothingStated(about)
    (act,) = acts
    if about.kind.head == "money":
        suits = act.is_a("cost") and about.act.is_a("pay", "need", "hold") and about.act != HAVE
    else:
        neutral = about.act.is_a(
            "need", "use", "hold", "activity", "get", "make", "see", "take", "do"
        )
        suits = (
            neutral
            and (not act.is_a("debit") or about.act.is_a("need", "use"))
            and not act.is_a("attribute")
        )
    if not suits or act == about.act:
        raise NothingStated(about)
    _answer(work, measure_among(work, replace(about, act=ANY), facts, None))


def _has_one_rival(work: Work) -> bool:
    about = work.target.about
    facts = [f for f in work.facts if thing_fit(about.kind, f.about.kind)]
    owners = {fact.about.owners for fact in facts}
    return (
        len(facts) == len(owners) == 2
        and about.owners in owners
        and all(owners)
        and all(f.about.act == about.act for f in facts)
    )


def _against_rival(work: Work) -> None:
    """ "How many more did Bo get?", in a story of just two people, compares them."""
    write_relations(work)
    about = work.target.about
    if not _has_one_rival(work):
        raise underdetermined("comparison", "this does not say than what", work.target)
    facts = [f for f in work.facts if thing_fit(about.kind, f.about.kind)]
    sign = -1 if about.has("fewer") else 1
    terms = [(sign if fact.about.owners == about.owners else -sign, fact) for fact in facts]
    _answer(work, work.sum("comparison", about, terms))


def _change(work: Work) -> None:
    """Change is what was handed over, less what the things cost."""
    write_relations(work)
    about = work.target.about
    facts = amounts_of(work, about.kind)
    tendered = [
        f
        for f in facts
        if f.about.has("tendered") or f.about.act.name == "give" and not f.about.tagged("for")
    ]
    tendered = tendered or [
        fact for fact in facts if is_state(fact) and not fact.about.has("left", "final")
    ]
    if len(tendered) != 1:
        raise underdetermined("change", "it is unclear what was handed over", work.target)
    cost = measure_among(
        work, Description(about.kind, SPEND), [f for f in facts if f not in tendered], None
    )
    _answer(work, work.sum("transfer ledger", about, [(1, tendered[0]), (-1, cost)]))


def _to_even_out(work: Work) -> None:
    """How many more would let an amount be dealt evenly into a number of groups."""
    write_relations(work)
    about = work.target.about
    facts = [fact for fact in work.facts if not fact.about.has("single")]
    evenly = any(quantity.about.has("evenly") for quantity in work.frame.quantities)
    if (
        len(facts) != 2
        or not evenly
        or any(fact.about.per or fact.about.kind.measured for fact in facts)
    ):
        raise NothingStated(about)
    amount, groups = sorted(facts, key=lambda fact: not covers(about.kind, fact.about.kind))
    if not covers(about.kind, amount.about.kind) or thing_fit(about.kind, groups.about.kind):
        raise NothingStated(about)
    each = work.apply(
        "container", "ceiling", about, work.quotient("container", about, amount, groups)
    )
    needed = work.apply("container", "product", about, each, groups)
    _answer(work, work.sum("container", about, [(1, needed), (-1, amount)]))


def _at_another_time(work: Work) -> None:
    write_relations(work)
    _answer(work, at_another_time(work, work.target.about))


def _for_one(work: Work) -> None:
    write_relations(work)
    _answer(work, for_one(work, work.target.about))


def _whole_number(work: Work, exact: Quantity) -> Quantity:
    """What can be filled rounds down, and what is needed rounds up."""
    about = work.target.about
    kind = about.kind
    if kind.measured or kind.is_a("unit"):
        return exact
    if about.has("goal") and about.act.is_a("need", "buy", "order", "use"):
        return work.apply("container", "ceiling", exact.about, exact)
    if (
        about.has("able")
        and about.act.is_a("buy", "make", "fill", "get")
        or "full" in kind.modifiers
    ):
        return work.apply("container", "floor", exact.about, exact)
    return exact


def _by_division(work: Work) -> None:
    write_relations(work)
    about = work.target.about
    if about.has("left", "extra", "initial", "negated") or any(
        t.thing.is_a("verb") and not is_told(work, t.thing) and t.thing.head not in _PURPOSES
        for t in about.tags
    ):
        raise NothingStated(about)
    if any(
        thing_fit(about.kind, f.about.kind) and f.about.act.is_a("debit")
        for f in work.facts
        if not about.kind.measured
    ):
        raise NothingStated(about)
    _answer(work, _whole_number(work, divided(work, about.kind)))


def _shared_out(work: Work) -> None:
    """ "How many in each?": a total over a count."""
    write_relations(work)
    about = work.target.about
    if len(about.per) > 1 or about.has("left", "extra", "initial", "negated", "final"):
        raise NothingStated(about)
    (group,) = about.per
    if any(
        thing_fit(group, per) and thing_fit(about.kind, r.about.kind)
        for r in rates(work)
        for per in r.about.per
        if not r.about.has("sample")
    ):
        raise NothingStated(about)
    if group.head == about.kind.head:
        raise NothingStated(about)
    whole = to_share(work, about.kind, group, frozenset())
    moves = about.act.is_a(
        "hold", "gain", "put", "give", "pay", "need", "eat", "use", "split"
    ) or is_planned(about)
    if not (act_fits(about, whole.about) or moves and not about.act.is_a("sell", "find", "win")):
        raise NothingStated(about)
    if about.act.is_a("pay", "cost") and not whole.about.act.is_a("pay", "cost"):
        raise NothingStated(about)
    paired = [
        r.roles["second"]
        for r in work.frame.relations
        if r.kind == "pairing" and r.roles["first"] is whole
    ]
    counts = [f for f in amounts_of(work, group) if thing_fit(group, f.about.kind)]
    counts = [f for f in counts if f in paired] or [f for f in counts if not f.about.has("single")]
    count = stock(
        work,
        Description(replace(group, modifiers=frozenset()) if len(counts) == 1 else group, ANY),
        counts,
    )
    if (
        group.is_a("person")
        and group.head == "person"
        and any(c.about.kind.head != "person" for c in counts)
    ):
        raise underdetermined("which_count", "it is unclear who is counted", count)
    share = work.quotient(
        "rate", replace(about, kind=whole.about.kind), whole, work.in_unit(count, group.unit)
    )
    _answer(work, share)


def _as_unknown(work: Work) -> None:
    """The question names an event, a start or a part that the story leaves out, and bounds."""
    target, about = work.target, work.target.about
    trial = work.trial()
    write_relations(trial)
    try:
        measure(trial, about)
    except NothingStated:
        pass
    else:
        raise NothingStated(about)
    if about.has("negated") or about.act == ANY:
        raise NothingStated(about)
    unknown = work.derived(about.unmarked("total", "goal", "future"), target)
    work.origins.pop(unknown)
    facts = amounts_of(work, about.kind)
    closing = [fact for fact in facts if is_state(fact) and is_closing_or_last(work, fact, facts)]
    if about.has("initial") or about.tagged("before"):
        unknown.order, unknown.about = 0, unknown.about.marked("initial")
    elif closing and is_event(unknown):
        if any(fact.value is None and fact.about.has("vague") for fact in facts if is_event(fact)):
            raise NothingStated(about)
        unknown.order = closing[-1].order
    elif not _is_foreseen(work, about):
        raise NothingStated(about)
    work.add_fact(unknown)
    write_relations(work)
    _answer(work, unknown)


def is_closing_or_last(work: Work, state: Quantity, facts: list[Quantity]) -> bool:
    return is_closing(work, state, facts) or state.about.has("left", "final")


def _is_foreseen(work: Work, about: Description) -> bool:
    """Whether the story has mentioned the part that the question asks about."""
    if (
        about.has("other")
        or not about.kind.measured
        and opposite_kinds(replace(about, act=HAVE))
        and about.kind.is_a("person")
    ):
        return True
    things = [about.kind, *about.owners, *about.per, *(tag.thing for tag in about.tags)]
    return all(
        thing.measured or thing.is_a("verb") or "other" in thing.modifiers or is_told(work, thing)
        for thing in things
    )


def _complement(work: Work) -> None:
    """ "How many are not red?": the whole, less the other side."""
    write_relations(work)
    about = work.target.about
    for whole, side in opposite_kinds(about):
        facts = amounts_of(work, whole.kind)
        if any(
            describes(about, f.about) == Fit.YES
            and act_fits(about, f.about)
            and f.about.has("negated") == about.has("negated")
            and f.about.kind != whole.kind
            for f in facts
        ):
            break
        sides = [
            f
            for f in facts
            if describes(replace(side, owners=frozenset()), f.about) == Fit.YES
            and f.about.has("negated") == side.has("negated")
            and (
                side.act == ANY
                or f.about.act == side.act
                and f.about.act != HAVE
                or f.about.act == side.act
                and side.tags
            )
        ]
        wholes = [
            f
            for f in facts
            if f not in sides
            and (covers(whole.kind, f.about.kind) or whole.kind.head == "person")
            and not f.about.has("part")
            and any(covers(f.about.kind, s.about.kind) for s in sides)
        ]
        if (
            sides
            and wholes
            and len({f.about.act for f in wholes}) == 1
            and not any(f.about.act.is_a("debit") for f in wholes)
        ):
            terms = [
                (1, added(work, "total", whole, wholes)),
                (-1, added(work, "total", side, sides)),
            ]
            return _answer(work, work.sum("part and whole", about, terms))
    raise NothingStated(about)


def _left_over(work: Work) -> None:
    """What is left when an amount is dealt into equal groups."""
    write_relations(work)
    about = work.target.about
    if not about.has("left") or about.kind.measured:
        raise NothingStated(about)
    facts = amounts_of(work, about.kind)
    if (
        len(facts) != 1
        or facts[0].value is None
        or facts[0].about.act.is_a("debit")
        and not facts[0].about.has("evenly")
    ):
        raise NothingStated(about)
    sizes = [
        r
        for r in rates(work)
        if covers(about.kind, r.about.kind)
        and len(r.about.per) == 1
        and r.about.per[0].head != "time"
    ]
    evenly = any(quantity.about.has("evenly") for quantity in work.frame.quantities)
    groups = [fact for fact in work.facts if fact.about.has("group") and evenly]
    if len(sizes + groups) != 1:
        raise NothingStated(about)
    _answer(work, work.apply("container", "modulo", about, facts[0], (sizes + groups)[0]))


def _asks_shortfall(work: Work) -> bool:
    about = work.target.about
    if about.has("extra", "still") and is_planned(about) or about.has("left") and is_planned(about):
        return True
    facts = [f for f in work.facts if thing_fit(about.kind, f.about.kind) and not f.about.per]
    goals = [fact for fact in facts if is_planned(fact.about)]
    if about.has("left") and goals and not any(is_state(fact) for fact in facts):
        return True
    acquires = is_planned(about) and about.act.is_a("credit", "put")
    return acquires and any(is_state(fact) or fact.about.has("already") for fact in facts)


def _shortfall(work: Work) -> None:
    """ "How many more does she need?": the goal, less what has been done towards it."""
    write_relations(work)
    about = work.target.about
    plain = Description(about.kind, ANY)
    facts = select(work, plain, {fact: fact.about for fact in amounts_of(work, about.kind)})
    goals = [f for f in facts if is_planned(f.about) or f.about.act.is_a("cost")]
    done = [fact for fact in facts if fact not in goals]
    if not goals and done and is_state(done[0]) and len({f.about.act for f in done[1:]}) == 1:
        if done[1].about.act.is_a("activity", "move") and (
            about.act.is_a("do") or about.act == done[1].about.act
        ):
            goals, done = done[:1], done[1:]
    if not goals or not done or any(goal.about.has("extra") for goal in goals):
        raise NothingStated(about)
    acts = {goal.about.act for goal in goals} | {about.act}
    for fact in done:
        towards = (
            fact.about.act in acts
            or about.act.is_a("do", "complete")
            and fact.about.act.is_a("activity")
            or fact.about.act.is_a("hold", "credit", "put")
            or fact.about.has("already")
        )
        spends_towards = fact.about.act.is_a("debit") and any(is_state(f) for f in done)
        if fact.about.has("negated", "left") or not (towards or spends_towards):
            raise underdetermined("progress", "this may or may not count towards the goal", fact)
    if (
        len({goal.about.act for goal in goals}) > 1
        or len({f.about.owners for f in done if is_state(f)}) > 1
    ):
        raise underdetermined("progress", "it is unclear which goal is meant", goals[-1])
    if any(is_state(fact) for fact in done):
        progress = measure_among(work, replace(plain, act=HAVE), done, None)
    else:
        progress = added(work, "total", plain, done)
    _answer(
        work,
        work.sum(
            "part and whole", about, [(1, added(work, "total", plain, goals)), (-1, progress)]
        ),
    )


def _mean(work: Work) -> None:
    """The mean of an attribute over the people or things that have one."""
    write_relations(work)
    about = work.target.about
    total = measure(work, about.unmarked("average"))
    parts = next(
        (e.operands for e in work.equations if e.result is total and e.organ == "total"), ()
    )
    if (
        not about.act.is_a("attribute")
        or len(parts) < 2
        or any(part.about.has("product") for part in parts)
    ):
        raise Blocked(
            "missing_relation", "mean", "it is unclear what this is the mean of", work.target.span
        )
    count = work.constant(Fraction(len(parts)), "count", "relation:mean")
    _answer(work, work.quotient("mean", total.about, total, count))
