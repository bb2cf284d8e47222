"""The organ of parts and wholes: stocks, shares, remainders and complements."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, hazard
from aura.knowledge.frame.lexicon import meaning_of, opposites
from aura.knowledge.frame.model import ANY, HAVE, Act, Description, Quantity, Thing
from aura.knowledge.solve.matching import covers, is_planned, tells_same_deed
from aura.knowledge.solve.organs.ledger import balance
from aura.knowledge.solve.organs.selection import is_whole_of, outermost, select
from aura.knowledge.solve.organs.stages import is_closing, is_event, is_state
from aura.knowledge.solve.organs.totals import added
from aura.knowledge.solve.work import NothingStated, Term, Work

# What somebody else does so may bring things to a holding, or take them from it.
_EITHER_WAY = ("bring", "deliver", "return", "ship", "send", "move", "order")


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


def remainder(
    work: Work, about: Description, facts: list[Quantity], rest: Description | None = None
) -> Quantity:
    """The first amount of a kind, with what was added to it, less its parts and what went.

    `rest` says what is done with the remainder: whoever does the same takes another part.
    """
    facts = [fact for fact in facts if not (fact.about.has("vague") and is_planned(fact.about))]
    if not facts:
        raise NothingStated(about)
    first = _whole_among(facts, rest)
    others = sorted((fact for fact in facts if fact is not first), key=lambda fact: fact.order)
    if first.about.has("part") and (not others or first.about.kind != about.kind):
        raise unbound(first)
    terms: list[Term] = [(1, first)]
    for fact in others:
        taken = [term for sign, term in terms if sign < 0]
        if any(_may_lie_within(part, fact) for part in taken) or fact.about.has("rest"):
            raise unbound(fact)
        if fact.about.has("negated") and not (about.has("standard") and fact.about.has("subject")):
            raise unbound(fact)
        if (
            fact.about.act.name in _EITHER_WAY
            and fact.about.owners != first.about.owners
            and first.about.act == HAVE
            and not fact.about.has("part")
        ):
            raise unbound(fact)
        is_part = _is_sort_of(fact.about, first.about, about) or _is_beside(fact, first, rest)
        terms.append((-1 if is_part else _side(fact, first, bool(taken), fact is others[-1]), fact))
    acts = [term.about.act for sign, term in terms if sign < 0]
    # Those that went may be of a sort that was named, and one outlay is no whole for the next.
    unsure = HAVE in acts or (first.about.act.is_a("debit") and not first.about.has("total"))
    if not acts or (unsure and any(act.is_a("debit") for act in acts)):
        raise unbound(facts[-1])
    return work.sum("part and whole", about.marked("left"), terms)


def _whole_among(facts: list[Quantity], rest: Description | None) -> Quantity:
    """The amount that has parts or, failing that, the first. "Al did 4, Bo the rest, of 9."."""
    ordered = sorted(facts, key=lambda f: (not any(is_whole_of(f, p) for p in facts), f.order))
    holdings = [fact for fact in ordered if is_state(fact) and not fact.about.has("part")]
    deeds = [fact for fact in ordered if rest and fact.about.act == rest.act != HAVE]
    if len(holdings) == 1 and len(deeds) == len(facts) - 1 and holdings[0].value is not None:
        return holdings[0]
    return ordered[0]


def _may_lie_within(part: Quantity, later: Quantity) -> bool:
    """ "3 are red, and 2 of them are big" may tell of the red ones. A second list item does not."""
    return is_whole_of(part, later) and not later.about.has("gapped")


def _is_sort_of(part: Description, whole: Description, asked: Description) -> bool:
    """The 4 red pens, after "9 pens", are some of those 9."""
    narrower = covers(whole.kind, part.kind) and not covers(part.kind, whole.kind)
    same = part.act in (HAVE, whole.act) and (not part.owners or part.owners == whole.owners)
    if part.has("elliptical") and whole.act != part.act:  # "got 9 letters, and 4 came by air"
        narrower = same = part.has("subject") and not (
            whole.act == HAVE and part.act.is_a("arrive")
        )
    elif part.has("elliptical"):
        placed = part.has("subject") and not any(owner.is_a("person") for owner in part.owners)
        narrower, same = narrower or placed or whole.tags < part.tags, same or placed
    return narrower and same and covers(whole.kind, asked.kind) and not part.has("extra", "sequel")


def _is_beside(fact: Quantity, whole: Quantity, rest: Description | None) -> bool:
    """In "they baked 9; Al baked 4 and Bo the rest", Al's are to Bo's as one part to another."""
    about = fact.about
    if rest is None or about.act == HAVE or about.has("extra") or not tells_same_deed(rest, about):
        return False
    if whole.about.act == about.act and not _may_take_in(whole.about, about):
        return False
    by_another = bool(about.owners and rest.owners) and about.owners.isdisjoint(rest.owners)
    return by_another and (about.owners != whole.about.owners or about.act != whole.about.act)


def _may_take_in(whole: Description, part: Description) -> bool:
    """What "the class" or "the children" baked may take in Al's pies. What Cy baked cannot."""
    if len(whole.owners) != 1 or whole.has("total"):
        return True
    (doer,) = whole.owners
    several = whole.has("plural") and not (part.has("plural") and doer.is_a("boy", "girl"))
    return several or doer.is_a("group")


def _side(fact: Quantity, first: Quantity, after_parts: bool, is_last: bool) -> int:
    """Whether a later fact adds to a whole, or is taken from it."""
    about, whole, act = fact.about, first.about, fact.about.act
    if about.has("part") or is_whole_of(first, fact):
        return -1
    if act.is_a("give") and any(owner in whole.owners for owner in about.tagged("to")):
        return 1
    if is_planned(whole) and not is_planned(about) and (act == whole.act or is_state(fact)):
        return -1
    if act == whole.act != HAVE and about.has("further") and fact.sentence == first.sentence:
        return 1  # "Al peeled 4 and Bo peeled 5"
    own = not whole.owners or not about.owners or about.owners == whole.owners
    pooled = not any(owner.is_a("person") for owner in whole.owners)
    if act.is_a("debit", "depart") and (own or (pooled and act.is_a("consume", "remove"))):
        return -1
    shared = act.is_a("consume", "steal") and not about.tagged("from")
    if shared and not own and (whole.act != act or whole.owners < about.owners):
        return -1  # nobody else is said to have any
    continues = act == whole.act and not after_parts and not about.has("left", "final", "total")
    gains = act.is_a("buy", "get", "find", "earn", "win", "arrive") and not is_planned(whole)
    if gains and after_parts and about.has("subject") and not about.has("extra"):
        raise unbound(fact)  # "a third walk, and 9 come by car"
    if gains and whole.act.is_a("activity") and about.has("elliptical"):
        return -1  # "played 18 games, won 7 and lost the rest"
    if own and (continues or gains):
        return 1
    if (
        act.is_a("take")
        and about.has("elliptical")
        and not (own and about.has("extra"))
        and (pooled or not own)
    ):
        return -1
    if act.is_a("put", "activity", "move", "keep") and act != whole.act and not act.is_a("add"):
        return -1
    if own and is_last and not after_parts and is_event(fact) and not act.is_a("credit", "add"):
        return -1  # a rest is left by something, and nothing else can be it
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
        if name.startswith("not ") and "noun" in meaning_of(noun := name[4:]).classes:
            sides.append((whole, replace(plain, kind=Thing(noun))))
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
