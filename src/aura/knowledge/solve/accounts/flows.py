"""Which way each flow of an account goes."""

from msgspec.structs import replace

from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.accounts.roles import (
    Account,
    denies,
    is_among,
    is_held,
    is_remaining,
)
from aura.knowledge.solve.matching import (
    among,
    is_planned,
    tells_same_deed,
)
from aura.knowledge.solve.organs.effects import Parties, effect_of, receivers_in
from aura.knowledge.solve.organs.ledger import check_new_term
from aura.knowledge.solve.organs.stages import check_follow
from aura.knowledge.solve.work import NothingStated, Term, Work

_ANY_DEED = ("do", "complete", "go")


def signed_flows(work: Work, account: Account, rest: Description) -> list[Term]:
    """Each flow with its sign, as seen from the rest."""
    if account.origin and is_held(account.origin[0].about):
        check_follow(rest, account.origin[0], account.flows)
    terms: list[Term] = []
    for flow in account.flows:
        about = flow.about
        if (
            is_held(about)
            and about.has("part")
            and not (about.has("negated") or denies(rest, about))
        ):
            work.enumerated.add(flow)  # that some are red changes no count
            continue
        if not (sign := _sign(work, flow, account, rest)):
            raise NothingStated(work.target.about)
        check_new_term(work, (sign, flow), terms)
        terms.append((sign, flow))
    return terms


def _sign(work: Work, flow: Quantity, account: Account, rest: Description) -> int:
    """+1 or -1; and 0 for a flow that may be of some other stock."""
    about = flow.about
    stock = [fact.about for fact in account.origin if not fact.about.has("vague")] or [rest]
    parties = _parties(work, account, stock)
    if denies(rest, about):
        deeds = {other.about.act for other in account.flows if denies(rest, other.about)}
        return -1 if is_among(about, stock) and len(deeds) == 1 else 0
    if is_planned(rest) or (rest.tagged("doing") and rest.has("left", "still")):
        return -1 if _is_progress(about, rest, stock[0]) else int(_adds_work(about, parties))
    handled = stock[0].act.is_a("activity", "put") and not stock[0].act.is_a("credit")
    if is_held(about) or (handled and not about.has("part", "elliptical")):
        return 0
    wanted = replace(rest, act=HAVE, owners=frozenset(parties.holders)).unmarked("extra", "negated")
    sign = effect_of(flow, wanted.marked(*["left"] * is_remaining(rest)), parties, account.flows)
    # The torn cards may be among those that were sold.
    overlaps = sign < 0 and any(denies(rest, other.about) for other in account.flows)
    return 0 if overlaps else sign


def _parties(work: Work, account: Account, stock: list[Description]) -> Parties:
    holders = [owner for about in stock for owner in about.owners]
    places = [place for about in stock for place in about.tagged("place")]
    untold = (owner for fact in account.origin for owner in fact.about.owners)
    holders = holders or [owner for owner in untold if not owner.is_a("person")]
    beside = (owner for fact in work.set_aside for owner in fact.about.owners)
    others = [owner for owner in beside if not among(holders, owner)]
    return Parties(holders, places, others + receivers_in(account.flows, holders))


def _adds_work(flow: Description, parties: Parties) -> bool:
    """ "Another 9 were handed in" leaves more to do."""
    given_out = flow.act.is_a("give") and any(among(parties.holders, o) for o in flow.owners)
    return flow.has("extra") and flow.act.is_a("credit", "give", "arrive") and not given_out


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


def direction(event: Description, held: Description) -> int:
    """Whether an event of untold size adds to a holding or takes from it; 0 if that is open."""
    act = event.act
    if is_planned(held):
        return -1 if tells_same_deed(event, held) else 0
    own = not event.owners or not held.owners or any(among(held.owners, o) for o in event.owners)
    pooled = not any(owner.is_a("person") for owner in held.owners)
    if act.is_a("give") and not own:
        return int(any(among(held.owners, thing) for thing in event.tagged("to")))
    if act.is_a("debit", "depart"):
        return -1 if own or pooled or act.is_a("consume", "remove") else 0
    if act.is_a("arrive", "create", "add") or (act.is_a("put") and pooled):
        return int(own or pooled)
    if act.is_a("gain") and own and event.owners:
        return 1
    return -1 if act.is_a("take", "steal", "borrow") or (act.is_a("gain") and pooled) else 0
