"""Lengths and weights that a story adds to or draws on, as it would on any holding."""

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, HAVE, Description, ProblemFrame, Thing
from aura.knowledge.solve.matching import thing_fit

_SIZES = ("weight", "length", "height")
_RESIZING = ("lose", "gain", "grow", "cut off", "saw off", "trim off", "snip off", "chop off")


def sizes_as_holdings(frame: ProblemFrame) -> None:
    """A weight or a length that is gained, lost or cut is kept in the ledger, like any holding."""
    sizes = [q for q in frame.quantities if q.about.act.is_a(*_SIZES) and not q.about.per]
    dimensions = {size.about.kind.head for size in sizes if size.role == "fact"} - {"time"}
    others = [q for q in frame.quantities if q.about.kind.head in dimensions and q not in sizes]
    others = [q for q in others if q.role == "fact" or (q is frame.target and q.about.act != ANY)]
    changes = [q for q in others if not (q is frame.target and q.about.act.is_a("grow"))]
    bearers = {owner for size in sizes for owner in size.about.owners}
    plain = all(q.about.act.name in _RESIZING and not q.about.has("compared") for q in changes)
    whose = {change: _bearers_of(change.about, bearers) for change in changes}
    if not (changes and plain and all(len(found) == 1 for found in whose.values())):
        return
    for size in sizes:
        size.about = replace(size.about, act=HAVE, exemplar=None)
    for change, found in whose.items() if len(bearers) > 1 else ():
        change.about = replace(change.about, owners=frozenset(found))


def _bearers_of(change: Description, bearers: set[Thing]) -> set[Thing]:
    """Which of the measured things a change can befall: the doer, or a thing of the doer's."""
    named = [*change.owners, *change.tagged("from")]
    possessors = {f"{owner.head}'s" for owner in change.owners}
    found = {b for b in bearers if b in named} or {b for b in bearers if b.modifiers & possessors}
    by_hand = all(owner.is_a("person") for owner in change.owners)
    return bearers if len(bearers) == 1 and by_hand else found


def a_size_is_a_supply(frame: ProblemFrame) -> None:
    """A roll of ribbon that is 20 meters long is 20 meters of ribbon to use."""
    assert frame.target
    asked = frame.target.about
    alike = [q for q in frame.quantities if q.about.kind.head == asked.kind.head]
    sizes = [q for q in alike if q.about.act.is_a("length", "weight") and q.role == "fact"]
    if len(sizes) != 1 or asked.act != HAVE or not asked.has("left") or sizes[0].about.per:
        return
    (size,), others = sizes, [q for q in alike if q not in sizes]
    bearers = [b for b in size.about.owners if b.stuff or b.is_a("material")]
    if len(bearers) != 1 or not all(_draws_on(q.about, bearers[0]) for q in others):
        return
    for quantity in alike:
        about = quantity.about
        owners = about.owners - size.about.owners - {Thing(bearers[0].head)}
        quantity.about = replace(about, kind=replace(about.kind, stuff=None), owners=owners)
    size.about = replace(size.about, act=HAVE, exemplar=None)


def _draws_on(about: Description, supply: Thing) -> bool:
    stuff = about.kind.stuff
    of_it = not stuff or any(thing_fit(stuff, one) for one in (supply, supply.stuff or supply))
    taken = about.act.is_a("consume", "remove") and not about.tagged("from")
    return of_it and (taken or (about.act == HAVE and about.has("left")))
