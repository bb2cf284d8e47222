"""Which whole a share, or "the rest", is taken from."""

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity
from aura.knowledge.solve.matching import Fit, covers, thing_fit
from aura.knowledge.solve.organs.ledger import balance
from aura.knowledge.solve.organs.parts import remainder, unbound
from aura.knowledge.solve.organs.selection import is_whole_of, select
from aura.knowledge.solve.organs.stages import is_closing, is_event, is_state
from aura.knowledge.solve.organs.totals import added
from aura.knowledge.solve.work import NothingStated, Work


def whole_for(work: Work, reference: Quantity, part: Quantity, facts: list[Quantity]) -> Quantity:
    """What a share is a share of."""
    about = reference.about
    facts = [fact for fact in facts if part not in work.roots(fact)]
    earlier = [fact for fact in facts if fact.order < part.order]
    if about.has("left"):
        return _left_of(work, about, _about_kind(about, earlier, part))
    if shared := _whole_of_last_share(work, about, part, earlier):
        return shared
    beside = [fact for fact in earlier if fact.sentence == part.sentence]
    if about.has("pronoun") and len(beside) == 1 and _is_antecedent(beside[0], earlier):
        return beside[0]
    known = [fact for fact in earlier if fact.about.has("known") and fact.order == part.order - 1]
    candidates = known or [f for f in earlier if not f.about.has("vague") or f.about.has("some")]
    try:
        chosen = _wholes(work, about, candidates)
    except NothingStated:
        openings = [fact for fact in facts if is_state(fact) and not is_closing(work, fact, facts)]
        openings = [fact for fact in openings if not fact.about.has("left", "final", "still")]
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


def _is_antecedent(count: Quantity, earlier: list[Quantity]) -> bool:
    """In "Bo has 20 pens and half of them are red", "them" is none of Al's pens."""
    others = [fact.about for fact in earlier if fact is not count]
    apart = all(other.has("part") or other.owners != count.about.owners for other in others)
    plain = not count.about.has("part", "extra", "compared", "gapped", "further")
    return count.value is not None and is_state(count) and plain and apart


def _whole_of_last_share(
    work: Work, about: Description, part: Quantity, earlier: list[Quantity]
) -> Quantity | None:
    """Shares in one breath are of one whole: "a third on food, and a fifth of it on rent"."""
    last = max(earlier, key=lambda fact: fact.order, default=None)
    if last is None or last.sentence != part.sentence or not about.has("pronoun"):
        return None
    whole = _whole_of(work, last)
    alike = last.about.act == part.about.act and last.about.owners == part.about.owners
    listed = part.about.has("gapped") and part.about.tags != last.about.tags
    return whole if alike and listed and not part.about.has("sequel", "extra") else None


def _whole_of(work: Work, share: Quantity) -> Quantity | None:
    wholes = (
        e.operands[0] for e in work.equations if e.result is share and e.operator == "product"
    )
    return next(wholes, None) if share in work.wholes else None


def _left_of(
    work: Work, about: Description, facts: list[Quantity], rest: Description | None = None
) -> Quantity:
    """After one "rest" has been set aside, what remains is what remains of that."""
    rests = [fact for fact in facts if fact.about.has("rest")]
    if not rests:
        return remainder(work, about, facts, rest)
    kept = rests[-1]
    later = [fact for fact in facts if fact.order > kept.order]
    all_taken = all(fact.about.has("part") or fact.about.act.is_a("debit") for fact in later)
    if kept.about.act.is_a("debit", "hold") or not all_taken:
        raise unbound(kept)
    return _less(work, about, kept, later)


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
    places = {t.head for view in views for t in view.tagged("place")}
    foreign |= len(views) > 1 and any(t.head in places for t in part.about.tagged("place"))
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
    about = reference.about
    others = [fact for fact in facts if rest not in work.roots(fact)]
    if about.has("pronoun") and (left := _rest_of_shares(work, about, rest, others)):
        return left
    # "The rest are blue. She has 5 blue ones" tells the rest again, and no other part.
    others = [f for f in others if f.order < rest.order or not _is_the_rest(f, rest, about)]
    named = [f for f in others if f.order < rest.order or _may_be_a_whole(f)]
    if len(named) < len(others) and any(fact.about.has("compared") for fact in named):
        raise unbound(rest)  # what a part is compared with may be another part
    return _left_of(work, about, _about_kind(about, named, rest), rest.about)


def _rest_of_shares(
    work: Work, about: Description, rest: Quantity, others: list[Quantity]
) -> Quantity | None:
    """In "a third of the girls swim, and the rest run", it is the rest of the girls."""
    beside = [f for f in others if f.sentence == rest.sentence and f.order < rest.order]
    wholes = {_whole_of(work, fact) for fact in beside}
    whole = wholes.pop() if len(wholes) == 1 else None
    if whole is None or [f for f in others if _whole_of(work, f) is whole] != beside:
        return None
    if not whole.about.has("part", "left") and len(others) > len(beside) + 1:
        return None
    return _less(work, about, whole, beside)


def _less(work: Work, about: Description, whole: Quantity, parts: list[Quantity]) -> Quantity:
    terms = [(1, whole), *((-1, part) for part in parts)]
    return work.sum("part and whole", about.marked("left"), terms)


def _is_the_rest(fact: Quantity, rest: Quantity, whole: Description) -> bool:
    return covers(rest.about.kind, fact.about.kind) and not covers(rest.about.kind, whole.kind)


def _may_be_a_whole(fact: Quantity) -> bool:
    return is_state(fact) and not fact.about.has("part", "left", "final")
