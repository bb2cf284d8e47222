"""A second look at an answer about what is held, whichever reading gave it.

The readings differ in how loosely they take a question. None may take the wrong holder's stock,
leave out an event that names the holder, or count against a holder what comes to them.
"""

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import all_named, among, covers, owner_fit, thing_fit
from aura.knowledge.solve.organs.stages import is_event, is_state
from aura.knowledge.solve.work import underdetermined


def check_holdings(found: Derivation) -> None:
    """Refuse a holding that the facts of its derivation do not bear out."""
    for asked in found.asked:
        stocks = [q.about for q in found.told if is_state(q) and not q.about.per]
        if asked.act == HAVE and not asked.per and stocks:
            _check_stock_is_theirs(found, asked, stocks)
            _check_every_stock_is_counted(found, asked, stocks)
            _check_no_event_is_missed(found, asked)
            _check_giver_is_not_one_of_them(found, asked, stocks)
            _check_moved_whole_is_counted(found, stocks)
    _check_arrivals_add(found)


def _check_stock_is_theirs(
    found: Derivation, asked: Description, stocks: list[Description]
) -> None:
    """The adults in the library are not those in the gym, and Ida's stamps not her pens too."""
    work = found.work
    kinds = [q.about.kind for q in work.facts if q in found.used and is_state(q)]
    kinds += [q.about.kind for q in found.amounts if q.about.has("product", "compared")]
    for member in asked.kind.members:
        if not any(thing_fit(member, kind) for kind in kinds):
            raise underdetermined("missing_part", f"the text does not give: {member}", work.target)
    alike = [stock for stock in stocks if thing_fit(asked.kind, stock.kind)]
    related = any(r.kind not in ("pairing", "rate") for r in work.frame.relations)
    strangers = [stock for stock in alike if not owner_fit(asked, stock)]
    pooled = any(stock.has("total", "plural", "part", "product") for stock in stocks)
    moved = any(is_event(fact) for fact in found.told)
    if strangers and moved and not (related or pooled) and asked.has("initial") and len(stocks) > 1:
        raise underdetermined("may_be_included", "another's things were counted", work.target)
    if related or not alike or any(owner_fit(asked, stock) for stock in alike):
        return
    holders = [owner for stock in alike for owner in stock.owners]
    for fact in work.facts:
        about = fact.about
        parties = about.owners if is_state(fact) else about.tagged("to", "from", "for")
        is_apart = (
            fact.value and not any(h.head == about.kind.head for h in holders) and not about.per
        )
        same_sort = all(h.is_a("person") == o.is_a("person") for h in holders for o in asked.owners)
        if is_apart and same_sort and any(among(asked.owners, party) for party in parties):
            raise underdetermined("missing_part", f"the text does not give: {asked}", work.target)


def _check_every_stock_is_counted(
    found: Derivation, asked: Description, stocks: list[Description]
) -> None:
    """A question that names no holder is about all of them."""
    if asked.owners or asked.tags or found.work.asks_relation():
        return
    holders = [owner for stock in stocks for owner in stock.owners]
    for fact in found.unused:
        about = fact.about
        stock = is_state(fact) and fact.value and not (about.per or about.has("part", "single"))
        elsewhere = any(not among(holders, owner) for owner in about.owners)
        if stock and elsewhere and asked.has("total") and covers(asked.kind, about.kind):
            raise _left_out(fact)


def _check_giver_is_not_one_of_them(
    found: Derivation, asked: Description, stocks: list[Description]
) -> None:
    """What "the girls" have takes in the pens that one of them did not give to the other."""
    holders = {owner for stock in stocks for owner in stock.owners}
    several = asked.has("plural") and not asked.owners_are("you") and len(holders) == 1
    for fact in found.told if several and all_named(frozenset(holders)) else ():
        givers = fact.about.owners - holders
        if fact.about.act.is_a("give") and all_named(givers):
            raise underdetermined("missing_part", "not all of these have an amount", fact)


def _check_moved_whole_is_counted(found: Derivation, stocks: list[Description]) -> None:
    """If "3 of the 8 that they borrowed" come back to a shelf, the 8 may have left it."""
    for whole in found.unused if stocks else ():
        parts = (q for q in found.told if q.sentence == whole.sentence and q.about.has("part"))
        if whole.about.has("moved") and any(parts):
            raise _left_out(whole)


def _check_no_event_is_missed(found: Derivation, asked: Description) -> None:
    """What goes "from the tree" or "to Ida" changes what the tree, or Ida, has."""
    work = found.work
    start = min(fact.order for fact in found.told)
    for fact in (q for q in work.frame.quantities if q.role == "fact" and is_event(q)):
        about = fact.about
        carried_on = about.has("anaphoric") and about.has("further") and fact.order > start
        passed_over = work.set_aside.get(fact) == "holder" or (
            carried_on and fact not in work.facts
        )
        ends = [among(asked.owners, thing) for thing in _ends(about)]
        crosses = any(ends) and not (all(ends) and about.tagged("from") and about.tagged("to"))
        alike = thing_fit(asked.kind, about.kind)
        if passed_over and crosses and alike and not _is_a_term(found, fact, asked):
            raise _left_out(fact)


def _is_a_term(found: Derivation, event: Quantity, asked: Description) -> bool:
    """Whether an event is counted in the holding of one side of a comparison."""
    return any(
        event in equation.operands and equation.result.about.owners == asked.owners
        for equation in found.work.equations
    )


def _ends(event: Description) -> list[Thing]:
    named = [t for t in event.tagged("to", "from", "place", "doing") if not t.is_a("verb")]
    return [t for t in named if not any(name.startswith("another") for name in t.modifiers)]


def _check_arrivals_add(found: Derivation) -> None:
    """Those who walk "into the gym" are no loss to the gym, nor is what is lost "to Rob" to Rob."""
    work = found.work
    asked = work.target.about
    if asked.act != HAVE or asked.has("initial") or asked.tagged("before"):
        return
    for equation in work.equations:
        if equation.organ != "transfer ledger" or equation.result not in found.used:
            continue
        stocks = [q for q in work.roots(equation.operands[0]) if is_state(q) and q in found.told]
        holders = [owner for stock in stocks for owner in stock.about.owners]
        for sign, term in zip(equation.signs, equation.operands, strict=False):
            if sign < 0 and is_event(term) and any(among(holders, t) for t in _goals(term.about)):
                raise _left_out(term)


def _goals(event: Description) -> list[Thing]:
    """Where an event takes its things."""
    enters = event.act.way == "in" and not event.act.is_a("debit")
    goals = [*event.tagged("to"), *(event.tagged("place") if enters else ())]
    return [goal for goal in goals if goal in _ends(event)]


def _left_out(fact: Quantity) -> Blocked:
    return underdetermined("may_be_included", "this may change what is held", fact)
