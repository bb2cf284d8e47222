"""Readings of a question that subtract: what is still needed, the change, and the others."""

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import meaning_of, opposites
from aura.knowledge.frame.model import ANY, HAVE, SPEND, Act, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.accounts.roles import denies, is_among
from aura.knowledge.solve.matching import (
    Fit,
    act_fits,
    all_named,
    among,
    covers,
    describes,
    is_planned,
    owner_fit,
    thing_fit,
)
from aura.knowledge.solve.measures import measure_among
from aura.knowledge.solve.organs.parts import opposite_kinds
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.organs.selection import select
from aura.knowledge.solve.organs.stages import is_state
from aura.knowledge.solve.organs.totals import added, check_all_are_meant
from aura.knowledge.solve.work import NothingStated, Work, underdetermined


def asks_shortfall(work: Work) -> bool:
    about = work.target.about
    if (about.has("extra", "still") and is_planned(about)) or (
        about.has("left") and is_planned(about)
    ):
        return True
    facts = [f for f in work.facts if thing_fit(about.kind, f.about.kind) and not f.about.per]
    if about.has("extra") and any(_is_room(f.about) for f in facts) and about.has("able", "future"):
        return True
    goals = [fact for fact in facts if is_planned(fact.about)]
    if about.has("extra") and about.has("left") and any(f.about.has("total") for f in facts):
        return True
    shares = [fact.about for fact in facts if fact not in goals and fact.about.act == about.act]
    siblings = all(s.owners and not owner_fit(about, s) and s.has("past") for s in shares)
    if is_planned(about) and about.owners and len(goals) == 1 and len(shares) > 1 and siblings:
        return True  # two teams have made their shares, and the third must make the rest
    if about.has("left") and goals and not any(is_state(fact) for fact in facts):
        return True
    acquires = is_planned(about) and about.act.is_a("credit", "put")
    return acquires and any(is_state(fact) or fact.about.has("already") for fact in facts)


def shortfall(work: Work) -> None:
    """ "How many more does she need?": the goal, less what has been done towards it."""
    write_relations(work)
    about = work.target.about
    plain = Description(about.kind, ANY)
    facts = select(work, plain, {fact: fact.about for fact in amounts_of(work, about.kind)})
    goals = [f for f in facts if is_planned(f.about) or _is_what_it_takes(f.about)]
    done = [fact for fact in facts if fact not in goals]
    if not goals and (task := _task(about, done)):
        goals, done = [task], [fact for fact in done if fact is not task]
        for fact in done:
            places = [
                *fact.about.tagged("place"),
                *(o for o in fact.about.owners if not o.is_a("person", "inside")),
            ]
            elsewhere = is_state(fact) and not all(among(task.about.owners, p) for p in places)
            if elsewhere or (
                not is_state(fact) and not owner_fit(about, fact.about) and not about.has("able")
            ):
                raise underdetermined(
                    "progress", "this may or may not count towards the goal", fact
                )
    if not goals or not done or any(goal.about.has("extra") for goal in goals):
        raise NothingStated(about)
    _check_one_party(about, goals, done)
    check_all_are_meant([tag.thing for tag in about.tags], goals)
    for fact in done if len(goals) == 1 else ():
        if not thing_fit(goals[0].about.kind, fact.about.kind) and not _may_be_of(goals[0], fact):
            raise underdetermined("progress", "this is not of the sort that is needed", fact)
    acts = {goal.about.act for goal in goals} | {about.act}
    if goals[0].about.has("total") and about.has("left"):
        acts |= {fact.about.act for fact in done if fact.about.act.is_a("activity", "move")}
    for fact in done:
        towards = _is_towards(fact.about, [about, *(goal.about for goal in goals)], acts)
        spends_towards = fact.about.act.is_a("debit") and any(is_state(f) for f in done)
        # "He has 5 left from his last job" is in hand, and "he has 5 left to do" is not.
        undone = fact.about.has("left") and not fact.about.tagged("from")
        if undone or fact.about.has("negated") or not (towards or spends_towards):
            raise underdetermined("progress", "this may or may not count towards the goal", fact)
    if (
        len({goal.about.act for goal in goals}) > 1
        or len({f.about.owners for f in done if is_state(f)}) > 1
    ):
        raise underdetermined("progress", "it is unclear which goal is meant", goals[-1])
    if any(is_state(fact) for fact in done):
        progress = measure_among(work, replace(plain, act=HAVE), done, None)
    elif any(Thing("add") in fact.about.tagged("doing") for fact in done):
        raise underdetermined("progress", "the text does not give what this adds to", done[0])
    else:
        progress = added(work, "total", plain, done)
    work.answer(
        work.sum("part and whole", about, [(1, added(work, "total", plain, goals)), (-1, progress)])
    )


def _is_what_it_takes(about: Description) -> bool:
    """A price, or what goes into the things that the question would make."""
    made_up = about.has("product") and about.has("scope") and about.act.is_a("take", "use", "need")
    return about.act.is_a("cost") or (made_up and about.kind.head != "time")


def _may_be_of(goal: Quantity, fact: Quantity) -> bool:
    """ "Blue plates" are among the "paper plates" that are needed: a colour is no other sort."""
    wanted, found = goal.about.kind, fact.about.kind
    adjectives = [
        {"adjective" in meaning_of(n).classes for n in k.modifiers} for k in (wanted, found)
    ]
    return wanted.head == found.head and adjectives == [{False}, {True}] and fact.about.act == HAVE


def _is_towards(done: Description, goals: list[Description], acts: set[Act]) -> bool:
    """Whether a deed brings a goal nearer. Any that is no loss does, for a plain need."""
    if any(same_deed(done.act.name, act.name) for act in acts) or done.has("already"):
        return True
    if done.act.is_a("hold", "credit", "put"):
        return True
    needy = [owner for goal in goals for owner in goal.owners]
    if done.act.is_a("give"):
        return any(among(needy, thing) for thing in done.tagged("to"))
    loose = any(act.is_a("do", "complete") for act in acts) and done.act.is_a("activity")
    needed = all(goal.act.is_a("need") for goal in goals[1:]) and done.has("elliptical")
    finishes = done.act.is_a("do", "complete") or is_listed(done.act.name, "carrying")
    vague = done.act.is_a("unknown", "common_verb") and done.has("elliptical")
    return done.act.way != "out" and (loose or vague or (needed and finishes))


def _check_one_party(about: Description, goals: list[Quantity], done: list[Quantity]) -> None:
    """One person's goal is not another's, and is not met by what another does."""

    def people(fact: Quantity) -> frozenset[Thing]:
        return frozenset(owner for owner in fact.about.owners if owner.is_a("person"))

    aiming = {people(goal) for goal in goals} - {frozenset()}
    if len(aiming) > 1:
        raise underdetermined("progress", "it is unclear which goal is meant", goals[-1])
    party = next(iter(aiming), frozenset(owner for owner in about.owners if owner.is_a("name")))
    for fact in done if len(party) == 1 else ():
        given = fact.about.act.is_a("give") or fact.about.tagged("for")
        if people(fact) and people(fact) != party and not given:
            raise underdetermined("progress", "this may or may not count towards the goal", fact)
    if (
        len(party) == 1
        and all_named(about.owners | party)
        and about.owners
        and about.owners != party
    ):
        raise underdetermined("progress", "it is unclear which goal is meant", goals[-1])


def _is_room(about: Description) -> bool:
    return about.has("able", "capacity") or about.act.is_a("capacity")


def _task(about: Description, facts: list[Quantity]) -> Quantity | None:
    """What there is to get through, or the room that there is to fill, if no goal is stated."""
    wholes = [f for f in facts if is_state(f) or f.about.act.is_a("length", "distance", "capacity")]
    room = [f for f in wholes if _is_room(f.about)]
    if len(room) == 1 and (about.has("able") or about.act.is_a("hold", "fill", "put")):
        return room[0]
    deeds = {fact.about.act for fact in facts if fact not in wholes}
    if len(wholes) != 1 or len(deeds) != 1:
        return None
    (deed,) = deeds
    if deed == about.act and any(
        thing.head == deed.name for thing in wholes[0].about.tagged("doing")
    ):
        return wholes[0]  # "has 18 bars to sell"
    return (
        wholes[0]
        if deed.is_a("activity", "move")
        and about.act.name in ("do", "have", deed.name)
        and (about.act != HAVE or about.has("left"))
        else None
    )


def change(work: Work) -> None:
    """Change is what was handed over, less what the things cost."""
    write_relations(work)
    about = work.target.about
    facts = amounts_of(work, about.kind)
    tendered = [
        f
        for f in facts
        if f.about.has("tendered") or (f.about.act.name == "give" and not f.about.tagged("for"))
    ]
    tendered = tendered or [
        fact for fact in facts if is_state(fact) and not fact.about.has("left", "final")
    ]
    if len(tendered) != 1:
        raise underdetermined("change", "it is unclear what was handed over", work.target)
    bought = [fact.about.kind for fact in work.frame.quantities if fact.about.act.is_a("buy")]
    check_all_are_meant(
        bought,
        [fact for fact in facts if fact.about.act.is_a("cost", "pay") and fact not in tendered],
    )
    cost = measure_among(
        work, Description(about.kind, SPEND), [f for f in facts if f not in tendered], None
    )
    work.answer(work.sum("transfer ledger", about, [(1, tendered[0]), (-1, cost)]))


def _splits_people(asked: Thing, sides: list[Quantity], wholes: list[Quantity]) -> bool:
    """Men and women do not make up "people", who may include children; adults and children do."""
    exact = all(side.about.kind.head in opposites().get(asked.head, ()) for side in sides)
    anybody = any(whole.about.kind.head == "person" for whole in wholes)
    denied = any(name.startswith("not ") for name in asked.modifiers)
    return denied or (exact and (asked.head in ("adult", "child") or not anybody))


def complement(work: Work) -> None:
    """ "How many are not red?": the whole, less the other side. No third part may be in play."""
    write_relations(work)
    about = work.target.about
    for whole, side in opposite_kinds(about):
        facts = amounts_of(work, whole.kind)
        if any(_states(about, fact.about) and fact.about.kind != whole.kind for fact in facts):
            break
        sides = [fact for fact in facts if _is_side(side, fact.about)]
        wholes = [fact for fact in facts if fact not in sides and _is_whole(whole, fact, sides)]
        if not all(owner_fit(about, fact.about) for fact in wholes) or not all(
            is_among(side.about, [whole.about for whole in wholes]) for side in sides
        ):
            continue
        if len({fact.about.tags for fact in wholes}) > 1 and any(s.about.tags for s in sides):
            continue  # "9 of Monday's patients" leaves Tuesday's open
        if any(denies(fact.about, side.about) for fact in wholes for side in sides):
            continue  # the balls that were missed are not among those that were hit
        acts = {fact.about.act for fact in wholes}
        if any(
            fact.about.has("vague")
            for fact in work.frame.quantities
            if thing_fit(whole.kind, fact.about.kind) and fact.about.has("some")
        ):
            continue
        if len(acts) != 1 or acts.pop().is_a("debit") or len(sides) + len(wholes) < len(facts):
            continue
        if whole.kind.head != "person" or _splits_people(about.kind, sides, wholes):
            terms = [
                (1, added(work, "total", whole, wholes)),
                (-1, added(work, "total", side, sides)),
            ]
            return work.answer(work.sum("part and whole", about, terms))
    raise NothingStated(about)


def _states(wanted: Description, found: Description) -> bool:
    same_polarity = found.has("negated") == wanted.has("negated")
    return same_polarity and act_fits(wanted, found) and describes(wanted, found) == Fit.YES


def _is_side(side: Description, found: Description) -> bool:
    narrowed = side.act != HAVE or bool(side.tags)
    return (
        narrowed
        and side.act in (ANY, found.act)
        and _states(replace(side, owners=frozenset()), found)
    )


def _is_whole(whole: Description, fact: Quantity, sides: list[Quantity]) -> bool:
    kind = fact.about.kind
    of_the_kind = covers(whole.kind, kind) or whole.kind.head == "person"
    holds_a_side = any(covers(kind, side.about.kind) for side in sides)
    return of_the_kind and holds_a_side and not fact.about.has("part")
