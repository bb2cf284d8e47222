"""Reads a story as one account: what there was and what came is what went and what is left.

The ledger follows any number of holders, and needs the question in the story's own words. This
reading needs only the part that each amount plays, and so serves only where there is one stock.
"""

from msgspec.structs import replace

from aura.knowledge.frame.model import Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.accounts.flows import direction, signed_flows
from aura.knowledge.solve.accounts.questions import (
    asks_flow,
    asks_opening,
    asks_origin,
    asks_rest,
    is_plain_holding,
    is_the_event,
    is_to_do,
)
from aura.knowledge.solve.accounts.roles import (
    Account,
    cast,
    denies,
    is_held,
    is_remaining,
)
from aura.knowledge.solve.context import is_told
from aura.knowledge.solve.matching import (
    Fit,
    owner_fit,
    thing_fit,
)
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.organs.selection import check_all_present, put_aside
from aura.knowledge.solve.organs.stages import in_phase
from aura.knowledge.solve.organs.totals import added
from aura.knowledge.solve.readings.leftout import check_whole_event
from aura.knowledge.solve.work import NothingStated, Term, Work

_ORGAN = "transfer ledger"


def by_account(work: Work) -> None:
    """The one amount of an account that the story leaves out: its rest, its origin or a flow."""
    about = work.target.about
    relative = about.per or about.shift or about.has("fewer", "change", "average", "other")
    if relative or _runs_in_time(work) or (is_held(about) and about.has("able")):
        raise NothingStated(about)
    if about.act.is_a("use") and any(_is_worked_up(count.about) for count in work.facts):
        raise NothingStated(about)
    write_relations(work)
    account = cast(_members(work, about), about)
    found = None
    if account and account.rest is None:
        found = _rest(work, account) if account.origin else None
    elif account and account.rest:
        untold = all(fact.about.has("vague") for fact in account.origin)
        found = (_origin if untold else _flow)(work, account, account.rest)
    if found is None:
        raise NothingStated(about)
    work.answer(found)


def _is_worked_up(count: Description) -> bool:
    """The beads on the necklaces that somebody made are used already, and are no stock."""
    got = count.act.is_a("hold", "gain", "buy", "debit", "attribute") or count.has("vague")
    return not got


def _runs_in_time(work: Work) -> bool:
    """A flow at some rate needs the ledger, which knows for how long it runs."""
    told = [fact.about for fact in work.facts]
    return any(about.has("scope") or any(t.head == "time" for t in about.per) for about in told)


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
    measured = fact.act.is_a("attribute") and bool(own)
    return (measured or (bool(people) and alike)) and not linked and not owner_fit(about, fact)


def _rest(work: Work, account: Account) -> Quantity | None:
    about, first = work.target.about, account.origin[0].about
    if not (account.flows and asks_rest(about, account)):
        return None
    if not (is_to_do(about, first) or any(denies(about, flow.about) for flow in account.flows)):
        in_phase(work, about, account.flows)
    kinds = Description(replace(about.kind, modifiers=frozenset()))
    check_all_present(kinds, [fact.about for fact in account.origin], work.target)
    terms = signed_flows(work, account, about)
    if not _suit(terms, is_remaining(about) or not is_plain_holding(about, first)):
        return None
    return work.sum(_ORGAN, about, [(1, added(work, "total", first, account.origin)), *terms])


def _origin(work: Work, account: Account, rest: Quantity) -> Quantity | None:
    about = work.target.about
    if not (account.flows and asks_origin(about, account, rest.about)):
        return None
    if asks_opening(about):
        in_phase(work, about, account.flows)
    work.enumerated.update(account.origin)
    terms = signed_flows(work, account, rest.about)
    if not _suit(terms, is_remaining(rest.about)):
        return None
    return work.sum(_ORGAN, about, [(1, rest), *((-sign, flow) for sign, flow in terms)])


def _suit(terms: list[Term], expects_loss: bool) -> bool:
    """Nothing is "left" of a stock that has only grown."""
    return any(sign < 0 or not expects_loss for sign, _ in terms)


def _flow(work: Work, account: Account, rest: Quantity) -> Quantity | None:
    about, first = work.target.about, account.origin[0].about
    untold = [flow for flow in account.flows if flow.about.has("vague")]
    if not asks_flow(about, account, rest.about):
        return None
    check_whole_event(work, about)
    sign = direction(about, first)
    for event in (flow.about for flow in untold):
        if not is_the_event(about, event, first):
            return None
        sign = sign or (1 if event.has("extra") else direction(event, first))
    if any(same_deed(about.act.name, task.head) for task in rest.about.tagged("doing")):
        sign = sign or -1  # what is "left to read" is less by what was read
    harmless = is_listed(about.act.name, "handling") or about.act.is_a("see")
    if (harmless and not sign) or not (untold or _may_go_untold(work, rest.about, sign)):
        return None
    work.enumerated.update(untold)
    known = account._replace(flows=[flow for flow in account.flows if flow not in untold])
    whole = added(work, "total", first, account.origin)
    before = work.sum(_ORGAN, first, [(1, whole), *signed_flows(work, known, rest.about)])
    if sign:
        return work.sum(_ORGAN, about, [(sign, rest), (-sign, before)])
    sides = before, work.in_unit(rest, before.about.kind.unit)
    return work.apply(_ORGAN, "distance", replace(about, kind=before.about.kind), *sides)


def _may_go_untold(work: Work, rest: Description, sign: int) -> bool:
    """Whether the question's event can be all that came between. "The rest" leaves no room."""
    about = work.target.about
    mentioned = is_told(work, Thing(about.act.name, classes=frozenset({"verb"})))
    narrowed = about.tagged("when") or about.has("future", "able")
    return bool(sign or mentioned) and not (narrowed or rest.has("rest"))
