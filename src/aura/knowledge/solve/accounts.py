"""Reads a story as one account: what there was and what came is what went and what is left.

The ledger follows any number of holders, and needs the question in the story's own words. This
reading needs only the part that each amount plays, and so serves only where there is one stock.
"""

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import HAVE, Description, Quantity, Tag, Thing
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.context import is_told
from aura.knowledge.solve.leftout import check_whole_event
from aura.knowledge.solve.matching import (
    ORDERING,
    Fit,
    among,
    covers,
    describes,
    is_planned,
    owner_fit,
    tag_fit,
    tells_same_deed,
    thing_fit,
)
from aura.knowledge.solve.organs.effects import Parties, effect_of, receivers_in
from aura.knowledge.solve.organs.ledger import check_told_once
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.organs.roles import (
    Account,
    cast,
    denies,
    is_held,
    is_remaining,
    is_same_holder,
    predicates,
)
from aura.knowledge.solve.organs.stages import check_follow, in_phase
from aura.knowledge.solve.organs.totals import added, check_all_present, put_aside
from aura.knowledge.solve.work import NothingStated, Term, Work

_ORGAN = "transfer ledger"
_ANY_DEED = ("do", "complete", "go")


def by_account(work: Work) -> None:
    """The one amount of an account that the story leaves out: its rest, its origin or a flow."""
    about = work.target.about
    if about.per or about.shift or about.has("fewer", "change", "average", "other"):
        raise NothingStated(about)
    timed = any(
        fact.about.has("scope") or "time" in (t.head for t in fact.about.per) for fact in work.facts
    )
    if timed or (is_held(about) and about.has("able")):
        raise NothingStated(about)
    write_relations(work)
    account = cast(_members(work, about), about)
    if account is None or not (account.origin or account.rest):
        raise NothingStated(about)
    if account.rest is None:
        work.answer(_rest(work, account))
    elif all(fact.about.has("vague") for fact in account.origin):
        work.answer(_origin(work, account, account.rest))
    else:
        work.answer(_flow(work, account, account.rest))


def _members(work: Work, about: Description) -> list[Quantity]:
    """The amounts of the asked things, but for other sorts of them and other people's."""
    bare = replace(about.kind, modifiers=frozenset())
    facts = [fact for fact in amounts_of(work, about.kind) if thing_fit(bare, fact.about.kind)]
    facts = [fact for fact in facts if not fact.about.has("notional")]
    stocks = [fact.about for fact in facts if not fact.about.has("part")]
    sorts = about.kind.modifiers & {name for stock in stocks for name in stock.kind.modifiers}
    wanted = replace(about, kind=replace(bare, modifiers=sorts))
    own = [stock for stock in stocks if stock.owners and owner_fit(about, stock) == Fit.YES]
    members = []
    for fact in facts:
        if not thing_fit(wanted.kind, fact.about.kind) or _runs_beside(fact.about, wanted, own):
            put_aside(work, wanted, fact, fact.about)
        else:
            members.append(fact)
    return members


def _runs_beside(fact: Description, about: Description, own: list[Description]) -> bool:
    """Whether somebody else only has or gets their own, as the asked one does."""
    people = fact.owners and all(owner.is_a("person") for owner in (*fact.owners, *about.owners))
    alike = any(fact.act == mine.act and fact.act.is_a("hold", "credit") for mine in own)
    linked = fact.has("part", "extra") or fact.tagged("to", "from", "for")
    return bool(people) and alike and not linked and not owner_fit(about, fact)


def _require(condition: object, work: Work) -> None:
    if not condition:
        raise NothingStated(work.target.about)


def _rest(work: Work, account: Account) -> Quantity:
    about, first = work.target.about, account.origin[0].about
    flows = [flow.about for flow in account.flows]
    denied = any(denies(about, flow) for flow in flows)
    to_do = is_planned(about) and (about.has("extra", "still", "left") or is_held(first))
    stocked = is_held(first) and is_held(about) and not (is_planned(first) or is_planned(about))
    _require(flows and (denied or to_do or is_remaining(about) or stocked), work)
    _require(not about.has("initial") and (denied or not about.has("negated")), work)
    _require(to_do or not about.has("extra"), work)
    by_deed = any(denies(replace(about, kind=flow.kind), flow) for flow in flows)
    named = is_held(about) or is_remaining(about) or tells_same_deed(about, first)
    _require((to_do or by_deed or named) and not first.act.is_a("owe", "cost", "age"), work)
    _require(not about.tagged("before"), work)
    _require(_is_of_the_stock(about, account) and _is_where_it_began(about, account, to_do), work)
    _require(not _singles_out(about, [fact.about for fact in account.origin]), work)
    if not (denied or to_do):
        in_phase(work, about, account.flows)
    check_all_present(
        replace(
            about,
            tags=frozenset(),
            owners=frozenset(),
            kind=replace(about.kind, modifiers=frozenset()),
        ),
        [f.about for f in account.origin],
        work.target,
    )
    terms = _flows(work, account, about)
    _require(
        any(sign < 0 for sign, _ in terms) or (terms and stocked and not is_remaining(about)), work
    )
    whole = added(work, "total", first, account.origin)
    return work.sum(_ORGAN, about, [(1, whole), *terms])


def _origin(work: Work, account: Account, rest: Quantity) -> Quantity:
    about, flows = work.target.about, [flow.about for flow in account.flows]
    told = [fact.about for fact in account.origin]
    parted = is_remaining(rest.about) or any(denies(rest.about, flow) for flow in flows)
    gone = any(flow.act.is_a("debit", "depart") for flow in flows)
    opening = is_held(about) and (about.has("initial", "already") or about.tagged("before"))
    if told:
        whole = len(told) == 1 and told[0].act != HAVE and tells_same_deed(about, told[0])
        whole |= len(told) == 1 and is_planned(about) and about.act.name in predicates(told[0])
        whole &= bool(describes(about, told[0]))
        parted |= gone and all(flow.has("part") for flow in flows)
    else:
        made = about.act.is_a("create", "gain") and about.has("past") and gone
        made &= not any(flow.act.is_a("credit") for flow in flows)
        polled = same_deed(about.act.name, "attend") and rest.about.has("negated")
        there = (is_held(about) or polled) and not gone
        whole = made or (there and not about.has("final"))
    _require(flows and (opening or (parted and whole)), work)
    _require(
        not about.has("left", "still", "extra", "negated") and (told or not is_planned(about)), work
    )
    _require(
        not any(tells_same_deed(about, flow) for flow in (*flows, rest.about) if not is_held(flow)),
        work,
    )
    _require(
        _is_of_the_stock(about, account) and not _singles_out(about, [*flows, rest.about]), work
    )
    if opening:
        in_phase(work, about, account.flows)
    work.enumerated.update(account.origin)
    terms = _flows(work, account, rest.about)
    _require(terms and (any(sign < 0 for sign, _ in terms) or not is_remaining(rest.about)), work)
    return work.sum(_ORGAN, about, [(1, rest), *((-sign, flow) for sign, flow in terms)])


def _flow(work: Work, account: Account, rest: Quantity) -> Quantity:
    about, first = work.target.about, account.origin[0].about
    untold = [flow for flow in account.flows if flow.about.has("vague")]
    known = account._replace(flows=[flow for flow in account.flows if flow not in untold])
    staged = about.has("left", "initial", "final", "negated", "still") or is_planned(about)
    _require(not (staged or is_held(about)) and len(untold) <= 1 and is_held(rest.about), work)
    _require(not any(tells_same_deed(about, f.about) for f in (*known.origin, *known.flows)), work)
    _require(
        (_is_of_the_stock(about, account) and covers(about.kind, rest.about.kind))
        or about.kind.measured,
        work,
    )
    _require(is_remaining(rest.about) or is_same_holder(rest.about, first), work)
    _require(not about.has("extra") or any(flow.about.has("extra") for flow in untold), work)
    check_whole_event(work, about)
    sign = _direction(about, first)
    if untold:
        event = untold[0].about
        told_sign = 1 if event.has("extra") else _direction(event, first)
        agree = tells_same_deed(about, event) or (
            sign and sign == told_sign and not _are_other_deeds(about, event)
        )
        _require(
            agree and describes(replace(about, kind=event.kind), event) and sign * told_sign >= 0,
            work,
        )
        sign = sign or told_sign
    else:
        _require(not rest.about.has("rest"), work)  # "the rest" leaves room for no other event
        told = is_told(work, Thing(about.act.name, classes=frozenset({"verb"})))
        _require(
            (sign or told) and not about.tagged("when") and not about.has("future", "able"), work
        )
    work.enumerated.update(untold)
    whole = added(work, "total", first, account.origin)
    before = work.sum(_ORGAN, first, [(1, whole), *_flows(work, known, rest.about)])
    if sign:
        return work.sum(_ORGAN, about, [(sign, rest), (-sign, before)])
    sides = before, work.in_unit(rest, before.about.kind.unit)
    return work.apply(_ORGAN, "distance", replace(about, kind=before.about.kind), *sides)


def _direction(event: Description, held: Description) -> int:
    """Whether an event adds to a holding or takes from it; 0 if its verb does not say."""
    act = event.act
    own = not event.owners or not held.owners or any(among(held.owners, o) for o in event.owners)
    pooled = not any(owner.is_a("person") for owner in held.owners)
    if act.is_a("give") and not own:
        return int(any(among(held.owners, thing) for thing in event.tagged("to")))
    if act.is_a("debit", "depart"):
        return -1 if own or pooled or act.is_a("consume", "remove") else 0
    if act.is_a("arrive", "create") or (act.is_a("put") and pooled) or act.name == "add":
        return 1 if own or pooled else 0
    if act.is_a("gain"):
        return (
            1
            if own and event.owners
            else -1
            if pooled or act.is_a("take", "steal", "borrow")
            else 0
        )
    return 0


def _are_other_deeds(one: Description, other: Description) -> bool:
    """Selling is not eating, though both take away. Adding and removing cover any way to."""
    general = one.act.is_a("put", "remove", "get", "gain", "arrive", "depart")
    return not general and other.act.is_a("credit", "debit")


def _flows(work: Work, account: Account, rest: Description) -> list[Term]:
    """Each flow with its sign. One that leaves the stock alone is no part of this account."""
    start = [fact.about for fact in account.origin if not fact.about.has("vague")] or [rest]
    holders = [owner for about in start for owner in about.owners]
    places = [place for about in start for place in about.tagged("place")]
    holders = holders or [
        o for fact in account.origin for o in fact.about.owners if not o.is_a("person")
    ]
    others = [
        owner for fact in work.set_aside for owner in fact.about.owners if not among(holders, owner)
    ]
    parties = Parties(holders, places, others + receivers_in(account.flows, holders))
    to_do = is_planned(rest) or bool(rest.tagged("doing") and rest.has("left", "still"))
    marks = ["left"] * (is_remaining(rest) or to_do)
    wanted = (
        replace(rest, act=HAVE, owners=frozenset(holders))
        .marked(*marks)
        .unmarked("extra", "goal", "negated")
    )
    if account.origin and is_held(account.origin[0].about):
        check_follow(account.origin[0], account.flows)
    terms: list[Term] = []
    denied = [flow for flow in account.flows if denies(rest, flow.about)]
    for flow in account.flows:
        about = flow.about
        if flow in denied or (to_do and _is_progress(about, rest, start[0])):
            sign = -1
        elif is_held(about) and about.has("part") and not about.has("negated"):
            work.enumerated.add(flow)  # that some are red changes no count
            continue
        elif to_do and about.has("extra") and about.act.is_a("credit", "give", "arrive"):
            _require(
                not any(among(holders, owner) for owner in about.owners if about.act.is_a("give")),
                work,
            )
            sign = 1
        else:
            _require(not is_held(about) and not is_planned(rest), work)
            sign = effect_of(flow, wanted, parties, account.flows)
            # The torn cards may be among those that were sold.
            _require(sign > 0 or (sign and not denied), work)
        check_told_once(work, flow, [earlier for s, earlier in terms if s == sign])
        terms.append((sign, flow))
    return terms


def _is_progress(done: Description, rest: Description, origin: Description) -> bool:
    """Whether a deed is the one that is still to be done with the rest."""
    tasks = {rest.act.name, *(t.head for about in (rest, origin) for t in about.tagged("doing"))}
    tasks |= {origin.act.name} if is_planned(origin) else set()
    named = any(same_deed(task, done.act.name) for task in tasks)
    loosely = done.act.name in _ANY_DEED or (
        rest.act.name in _ANY_DEED and not done.act.is_a("credit", "debit")
    )
    own = not (done.owners and rest.owners) or done.owners == rest.owners
    return (
        (named or loosely) and own and done.act != HAVE and not done.has("negated", "goal", "wish")
    )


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
    return all(covers(bare, fact.kind) for fact in stock)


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
    doing = {thing.head for thing in about.tagged("doing") if thing.is_a("verb")}
    told = set().union(*(predicates(fact.about) for fact in (*account.origin, *account.flows)))
    return to_do or all(deed in told or is_listed(deed, "presence") for deed in doing)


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
