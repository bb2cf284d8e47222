"""Whether a question asks for the rest of an account, for its origin or for its untold flow."""

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import HAVE, Description, Tag
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.accounts.flows import direction
from aura.knowledge.solve.accounts.roles import (
    Account,
    denies,
    is_held,
    is_remaining,
    is_same_holder,
    parties_of,
    predicates,
)
from aura.knowledge.solve.matching import (
    ORDERING,
    Fit,
    among,
    covers,
    describes,
    is_planned,
    tag_fit,
    tells_same_deed,
)


def asks_rest(about: Description, account: Account) -> bool:
    """ "How many are left?", "... are unbroken?" and "... does she still have to read?"."""
    first, flows = account.origin[0].about, [flow.about for flow in account.flows]
    denied, to_do = any(denies(about, flow) for flow in flows), is_to_do(about, first)
    ends = denied or to_do or is_remaining(about) or is_plain_holding(about, first)
    by_deed = any(denies(replace(about, kind=flow.kind), flow) for flow in flows)
    named = is_held(about) or is_remaining(about) or tells_same_deed(about, first)
    stray = (about.has("negated") and not denied) or (about.has("extra") and not to_do)
    early = about.has("initial") or about.tagged("before")
    return (
        ends
        and (to_do or by_deed or named)
        and not (stray or early or first.act.is_a("owe", "cost", "age", "want"))
        and _is_of_the_stock(about, account)
        and _is_where_it_began(about, account, to_do)
        and not _singles_out(about, [fact.about for fact in account.origin])
    )


def is_to_do(about: Description, origin: Description) -> bool:
    """Whether a question is about the part of a task that is not done yet."""
    chore = is_held(origin) and about.has("goal") and not about.act.is_a("credit", "debit")
    set_task = about.act.name in predicates(origin)
    return is_planned(about) and (about.has("extra", "still", "left") or chore or set_task)


def is_plain_holding(about: Description, origin: Description) -> bool:
    """A question with no "left" needs a stated start, since an unstated one is never zero."""
    sighted = origin.act.is_a("see") and not about.owners
    planned = is_planned(about) or is_planned(origin)
    return is_held(about) and (is_held(origin) or sighted) and not planned


def asks_opening(about: Description) -> bool:
    return is_held(about) and bool(about.has("initial", "already") or about.tagged("before"))


def asks_origin(about: Description, account: Account, rest: Description) -> bool:
    """ "How many were there at first?", or for the whole of what went and what is left."""
    parts = [*(flow.about for flow in account.flows), rest]
    staged = about.has("left", "still", "extra", "negated")
    names_a_part = any(tells_same_deed(about, part) for part in parts if not is_held(part))
    return (
        (asks_opening(about) or _asks_whole(about, account, rest))
        and not (staged or names_a_part or (is_planned(about) and not account.origin))
        and _is_of_the_stock(about, account)
        and not _singles_out(about, parts)
        and not _is_another_place(about, [*(fact.about for fact in account.origin), rest])
    )


def _is_another_place(about: Description, held: list[Description]) -> bool:
    """What was in the gym does not follow from what is in the hall."""
    asked, told = (
        [p for one in side for p in parties_of(one) if not p.is_a("person")]
        for side in ([about], held)
    )
    return bool(asked and told) and not any(among(told, place) for place in asked)


def _asks_whole(about: Description, account: Account, rest: Description) -> bool:
    flows = [flow.about for flow in account.flows]
    parted = is_remaining(rest) or any(denies(rest, flow) for flow in flows)
    gone = any(flow.act.is_a("debit", "depart") for flow in flows)
    if account.origin:  # "baked some"
        told = account.origin[0].about
        same = told.act != HAVE and tells_same_deed(about, told)
        same |= is_planned(about) and about.act.name in predicates(told)
        of_these = parted or (gone and all(flow.has("part") for flow in flows))
        return len(account.origin) == 1 and same and of_these and bool(describes(about, told))
    own_losses = all(f.act.is_a("debit") and f.owners in (about.owners, frozenset()) for f in flows)
    made = about.act.is_a("create", "buy", "pick", "collect") and about.has("past") and own_losses
    polled = same_deed(about.act.name, "attend") and rest.has("negated")
    return parted and (made or ((is_held(about) or polled) and not (gone or about.has("final"))))


def asks_flow(about: Description, account: Account, rest: Description) -> bool:
    """Whether a question is about an event between two counts, and about none that has a number."""
    told = [f.about for f in (*account.origin, *account.flows) if not f.about.has("vague")]
    done = [fact for fact in told if not is_planned(fact)]
    untold = [flow.about for flow in account.flows if flow.about.has("vague")]
    staged = about.has("left", "initial", "final", "negated", "still") or is_planned(about)
    adds = not about.has("extra") or any(event.has("extra") for event in untold)
    same_things = _is_of_the_stock(about, account) and covers(about.kind, rest.kind)
    return (
        adds
        and len(untold) <= 1
        and not (staged or is_held(about) or any(tells_same_deed(about, fact) for fact in done))
        and (same_things or about.kind.measured)
        and is_held(rest)
        and not _is_another_place(rest, told[:1])
        and (is_remaining(rest) or is_same_holder(rest, told[0]))
    )


def is_the_event(about: Description, event: Description, held: Description) -> bool:
    """Whether "how many did he add?" is about the "some more" that he carried in."""
    asked, told = direction(about, held), 1 if event.has("extra") else direction(event, held)
    # Selling is not eating, though both take away. Adding and removing cover any way to.
    general = about.act.is_a("put", "remove", "gain", "arrive", "depart")
    covered = asked == told != 0 and (general or not event.act.is_a("credit", "debit"))
    alike = (tells_same_deed(about, event) or covered) and asked * told >= 0
    return alike and bool(describes(replace(about, kind=event.kind), event))


def _is_of_the_stock(about: Description, account: Account) -> bool:
    """Whether the asked things are all of the stock, and all of the facts are about them."""
    facts = [
        fact.about for fact in (*account.origin, *account.flows, *filter(None, [account.rest]))
    ]
    stock = [fact.about for fact in account.origin] or facts
    sorts = frozenset.intersection(*(fact.kind.modifiers for fact in stock))
    deeds = {fact.act.name for fact in stock}
    for name in about.kind.modifiers - sorts:
        alone = Description(replace(about.kind, modifiers=frozenset({name})))
        explained = meaning_of(name).verb in deeds or is_listed(name, "availability")
        if not (explained or any(denies(alone, fact) for fact in facts)):
            return False
    bare = replace(about.kind, modifiers=frozenset())
    listed = all(any(covers(member, fact.kind) for fact in stock) for member in bare.members)
    return listed and all(covers(bare, fact.kind) for fact in stock)


def _is_where_it_began(about: Description, account: Account, to_do: bool) -> bool:
    """Whether a question about the rest names no keeper or place to which the things went."""
    start = [fact.about for fact in account.origin]
    begun = [thing for fact in start for thing in (*fact.owners, *(tag.thing for tag in fact.tags))]
    doers = [owner for flow in account.flows for owner in flow.about.owners]
    active = to_do or not is_held(about) or about.act.is_a("keep")
    for thing in (*about.owners, *about.tagged("place", "to", "from", "when")):
        own = any(f"{party.head}'s" in thing.modifiers for party in begun)
        if not (among(begun, thing) or own or (active and among(doers, thing))):
            return False
    told = set().union(*(predicates(fact.about) for fact in (*account.origin, *account.flows)))
    return to_do or all(deed in told or is_listed(deed, "presence") for deed in about.deeds())


def _singles_out(about: Description, facts: list[Description]) -> bool:
    """Whether a question about a whole names somebody or something that has only a part."""
    tags = [tag for tag in about.tags if tag.slot not in ORDERING]
    for tag in [*tags, *(Tag("place", owner) for owner in about.owners)]:
        fits = {tag_fit(tag, fact) for fact in facts}
        if {Fit.YES, Fit.NO} <= fits and not tag.thing.is_a("person"):
            return True
    people = [owner for owner in about.owners if owner.is_a("person")]
    keepers = [o for fact in facts if is_held(fact) for o in fact.owners if o.is_a("person")]
    keepers = keepers or [o for fact in facts for o in fact.owners if o.is_a("person")]
    return bool(people and keepers) and not all(among(people, keeper) for keeper in keepers)
