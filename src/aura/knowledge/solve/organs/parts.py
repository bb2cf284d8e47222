"""The organ of parts and wholes: stocks, shares, remainders and complements."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, hazard
from aura.knowledge.frame.lexicon import opposites
from aura.knowledge.frame.model import ANY, HAVE, Act, Description, Quantity, Thing
from aura.knowledge.solve.matching import Fit, is_planned, thing_fit
from aura.knowledge.solve.organs.ledger import balance
from aura.knowledge.solve.organs.stages import is_closing, is_event, is_state
from aura.knowledge.solve.organs.totals import added, is_whole_of, outermost, select
from aura.knowledge.solve.work import NothingStated, Term, Work


def unbound(fact: Quantity) -> Blocked:
    return hazard("unbound_whole_reference", "it is unclear which whole this is of", fact.span)


def stock(work: Work, about: Description, facts: list[Quantity]) -> Quantity:
    """The amount of a kind, whatever was done with it: the one sum or balance there is."""
    chosen = select(work, replace(about, act=ANY), {fact: fact.about for fact in facts})
    if about.has("left"):
        return remainder(work, about, chosen)
    chosen = outermost(work, chosen)
    acts = {(fact.about.act, is_planned(fact.about), fact.about.has("negated")) for fact in chosen}
    if any(fact.about.has("negated") for fact in chosen):
        raise unbound(chosen[-1])
    if any(fact.about.act.is_a("take", "need") for fact in chosen) and len(acts) > 1:
        raise unbound(chosen[-1])
    if (
        len(chosen) > 1
        and len(acts) == 1
        and any(f.about.has("already", "final", "initial") for f in chosen)
    ):
        raise unbound(chosen[-1])
    changed = any(is_state(fact) and is_closing(work, fact, chosen) for fact in chosen)
    if (len(acts) == 1 and not changed) or all(
        f.about.act.is_a("credit") and not f.about.act.is_a("take") for f in chosen
    ):
        return added(work, "total", about, chosen)
    spent = any(fact.about.act.is_a("debit", "depart") for fact in chosen)
    held = replace(about, act=HAVE).marked("left" if spent else "total")
    return balance(work, held, facts, None)


def whole_for(work: Work, reference: Quantity, part: Quantity, facts: list[Quantity]) -> Quantity:
    """What a share is a share of."""
    about = reference.about
    facts = [fact for fact in facts if part not in work.roots(fact)]
    earlier = [fact for fact in facts if fact.order < part.order]
    if about.has("left"):
        return remainder(work, about, _about_kind(about, earlier, part))
    known = [fact for fact in earlier if fact.about.has("known") and fact.order == part.order - 1]
    candidates = known or [f for f in earlier if not f.about.has("vague") or f.about.has("some")]
    try:
        chosen = _wholes(work, about, candidates)
    except NothingStated:
        openings = [fact for fact in facts if is_state(fact) and not is_closing(work, fact, facts)]
        chosen = _wholes(work, about, openings)
    if about.has("pronoun") and part.about.act != HAVE:
        for fact in chosen:  # "spent half of it, and a third of it": of the half, or of all?
            if fact.about.has("part") and fact.about.act == part.about.act:
                raise unbound(part)
    handed_over = any(is_event(fact) and fact.about.tagged("to") for fact in earlier)
    shared_before = any(f.about.has("part") and f.about.owners == about.owners for f in earlier)
    if about.owners and handed_over and not shared_before:
        return balance(work, replace(about, act=HAVE), earlier, None)
    only = chosen[0].about.kind if len(chosen) == 1 else None
    if only and only.head != about.kind.head and not only.stuff and not about.has("pronoun"):
        raise NothingStated(about)  # the boys are not all of "the students"
    return added(work, "total", about, _unchanged(about, part, chosen))


def _unchanged(about: Description, part: Quantity, facts: list[Quantity]) -> list[Quantity]:
    """The facts that make up a whole. After a loss, a share may be of it or of what is left."""
    first = facts[0]
    for fact in facts[1:]:
        event = fact.about
        takes_away = (
            is_event(fact) and event.act != first.about.act and not event.act.is_a("credit")
        )
        only_describes = event.has("part") and not event.act.is_a("debit", "put")
        same_breath = (
            event.has("part") and fact.sentence == part.sentence and not part.about.has("sequel")
        )
        if takes_away and not only_describes and not same_breath:
            raise unbound(part)
    whole = [first, *(fact for fact in facts[1:] if not fact.about.has("part"))]
    views = [fact.about for fact in whole]
    mixed_acts = len({view.act for view in views}) > 1 and part.about.has("sequel", "extra")
    mixed_days = (
        len({tuple(v.tagged("when")) for v in views}) > 1 and part.about.act == first.about.act
    )
    scattered = len({fact.sentence for fact in whole}) > 1
    scattered |= len({view.owners for view in views}) > 1 and not about.has("total")
    # Nobody gives away a share of what another holds.
    foreign = (
        len(views) > 1
        and part.about.act.is_a("debit")
        and any(
            view.owners and part.about.owners and view.owners.isdisjoint(part.about.owners)
            for view in views
        )
    )
    if foreign or mixed_acts or mixed_days or (scattered and about.has("pronoun")):
        raise unbound(part)
    return whole


def _wholes(work: Work, about: Description, facts: list[Quantity]) -> list[Quantity]:
    facts = [
        f
        for f in facts
        if not f.about.has("part") or f.about.act != HAVE or f.about.kind.head == about.kind.head
    ]
    views = {fact: fact.about for fact in facts if about.act in (ANY, fact.about.act)}
    chosen = sorted(select(work, about, views), key=lambda fact: fact.order)
    inner = [f for f in chosen if is_state(f) and any(is_whole_of(w, f) for w in chosen)]
    return [fact for fact in chosen if fact not in inner]


def _about_kind(about: Description, facts: list[Quantity], part: Quantity) -> list[Quantity]:
    found = [fact for fact in facts if thing_fit(about.kind, fact.about.kind) == Fit.YES]
    if not found:
        raise unbound(part)
    return found


def rest_of(work: Work, reference: Quantity, rest: Quantity, facts: list[Quantity]) -> Quantity:
    """ "The rest": the whole, less every part that has been named."""
    others = [fact for fact in facts if rest not in work.roots(fact)]
    earlier = [
        f
        for f in others
        if f.order < rest.order or (is_state(f) and not f.about.has("part", "left", "final"))
    ]
    return remainder(work, reference.about, _about_kind(reference.about, earlier, rest))


def remainder(work: Work, about: Description, facts: list[Quantity]) -> Quantity:
    """The first amount of a kind, with what was added to it, less its parts and what went."""
    facts = sorted(
        facts, key=lambda fact: (not any(is_whole_of(fact, p) for p in facts), fact.order)
    )
    first = facts[0]
    if first.about.has("part") and (len(facts) == 1 or first.about.kind != about.kind):
        raise unbound(first)
    terms: list[Term] = [(1, first)]
    for fact in facts[1:]:
        taken = [term for sign, term in terms if sign < 0]
        if any(is_whole_of(part, fact) for part in taken) or fact.about.has("rest"):
            raise unbound(fact)
        if fact.about.has("negated") and not (about.has("standard") and fact.about.has("subject")):
            raise unbound(fact)
        terms.append((_side(fact, first, bool(taken)), fact))
    if any(f.about.has("part") and is_state(f) for f in facts[1:]) and any(
        f.about.act.is_a("debit") for f in facts[1:]
    ):
        raise unbound(facts[-1])
    if any(fact.about.has("compared") and not is_whole_of(first, fact) for fact in facts[1:]):
        raise unbound(facts[-1])
    if all(sign > 0 for sign, _ in terms) or (
        first.about.act.is_a("debit") and not first.about.has("total")
    ):
        raise unbound(facts[-1])
    return work.sum("part and whole", about.marked("left"), terms)


def _side(fact: Quantity, first: Quantity, after_parts: bool) -> int:
    """Whether a later fact adds to a whole, or is taken from it."""
    about, whole, act = fact.about, first.about, fact.about.act
    if about.has("part") or is_whole_of(first, fact):
        return -1
    if act.is_a("give") and any(owner in whole.owners for owner in about.tagged("to")):
        return 1
    if is_planned(whole) and not is_planned(about) and act == whole.act:
        return -1
    own = not whole.owners or not about.owners or about.owners == whole.owners
    pooled = not any(owner.is_a("person") for owner in whole.owners)
    if act.is_a("debit", "depart") and (own or (pooled and act.is_a("consume", "remove"))):
        return -1
    joins_in = act.is_a("consume") and bool(whole.owners) and whole.owners < about.owners
    if joins_in or (act.is_a("steal") and not own and not about.tagged("from")):
        return -1
    continues = act == whole.act and not after_parts and not about.has("left", "final", "total")
    gains = act.is_a("buy", "get", "find", "earn", "win", "arrive") and not is_planned(whole)
    if own and (continues or gains):
        return 1
    if act.is_a("put", "activity", "move", "keep") and act != whole.act and not act.is_a("add"):
        return -1
    raise unbound(fact)


def opposite_kinds(about: Description) -> list[tuple[Description, Description]]:
    """Each whole that `about` is one side of, with the other side: the girls, for the boys."""
    kind = about.kind
    plain = replace(about, act=ANY, tags=frozenset(), marks=frozenset())
    if about.has("negated"):
        return [(plain, about.unmarked("negated", "future", "able"))]
    sides = []
    for name in kind.modifiers:
        rest = kind.modifiers - {name}
        others = opposites().get(name, ()) or (
            (name.removeprefix("not "),) if name.startswith("not ") else ()
        )
        whole = replace(plain, kind=replace(kind, modifiers=rest))
        for other in (*others, f"not {name}"):
            sides.append((whole, replace(plain, kind=replace(kind, modifiers=rest | {other}))))
    for other in opposites().get(kind.head, ()):
        whole = replace(plain, kind=Thing("person"))
        sides.append(
            (whole, replace(plain, kind=replace(kind, head=other, classes=frozenset({"person"}))))
        )
    if about.act != HAVE:
        sides.append((plain, about.marked("negated")))
        for name in opposites().get(about.act.name, ()):
            sides.append((plain, replace(about, act=Act(name))))
    return sides


def exhaust(whole: Quantity, parts: list[Quantity]) -> bool:
    """Whether the text says that these parts are all there is of the whole."""
    about = whole.about
    if any(part.about.has("rest") for part in parts):
        return False
    if (
        len(about.owners) > 1
        or about.kind.members
        or (about.kind.stuff and about.kind.stuff.members)
    ):
        return True
    kinds = [part.about.kind for part in parts]
    if len(kinds) == 2 and (
        about.kind.head != "person" or any(kind.head == "child" for kind in kinds)
    ):
        names = [kind.modifiers | {kind.head} for kind in kinds]
        if any(other in names[1] for name in names[0] for other in opposites().get(name, ())):
            return True
    return about.has("total") or any(
        part.about.has("other") or "other" in part.about.kind.modifiers for part in parts
    )
