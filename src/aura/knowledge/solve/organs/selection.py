"""Which facts a description picks out, and which of them contain others."""

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Description, Quantity, Tag
from aura.knowledge.solve.context import spans, without_idle_details
from aura.knowledge.solve.matching import (
    Fit,
    act_fits,
    all_named,
    covers,
    describes,
    distinct,
    owner_fit,
    tag_fit,
    thing_fit,
)
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_PURPOSES = ("place", "for", "doing", "to")


def put_aside(work: Work, wanted: Description, fact: Quantity, found: Description) -> None:
    """Note how a fact differs. One of an altogether other kind must be shown apart later."""
    if not thing_fit(wanted.kind, found.kind):
        if wanted.kind.head == found.kind.head:
            work.put_aside(fact, "kind")
    elif not owner_fit(wanted, found):
        work.put_aside(fact, "owner")
    else:
        timed = any(tag.slot == "when" and not tag_fit(tag, found) for tag in wanted.tags)
        work.put_aside(fact, "time" if timed else "circumstance")


def select(work: Work, about: Description, views: dict[Quantity, Description]) -> list[Quantity]:
    """The facts that fit. One that only may fit is a refusal, unless the others are its parts."""
    tags, about = about.tags, without_idle_details(work, about, list(views.values()))
    fits = {fact: describes(about, view) for fact, view in views.items()}
    chosen = [fact for fact, fit in fits.items() if fit == Fit.YES]
    if not chosen:
        raise NothingStated(about)
    for fact, fit in fits.items():
        if fit == Fit.NO:
            put_aside(work, about, fact, views[fact])
        elif fit == Fit.MAYBE and _is_another_item(about, fact, chosen):
            work.put_aside(fact, "circumstance")
        elif fit == Fit.MAYBE and not any(is_whole_of(fact, part) for part in chosen):
            is_rest = all(part.about.has("rest") for part in chosen)
            is_sibling = fact.about.has("part") and (
                is_rest or fact.about.kind.head == about.kind.head
            )
            if not is_sibling and not fact.about.has("total"):
                raise underdetermined("may_be_included", "this may or may not be included", fact)
    _check_plural_has_members(about, views, chosen)
    for tag in sorted(tags, key=str):
        _check_one_role(tag, {fact: views[fact] for fact in chosen})
    check_all_present(about, [views[fact] for fact in chosen], chosen[0])
    return chosen


def _is_another_item(about: Description, fact: Quantity, chosen: list[Quantity]) -> bool:
    """In "9 minutes on spelling and 5 on piano", the piano has an amount of its own."""
    wanted, told = (one.tagged(*_PURPOSES) for one in (about, fact.about))
    listed = all((q.sentence, q.about.act) == (fact.sentence, fact.about.act) for q in chosen)
    named = len(about.tags) == len(wanted) == 1 and wanted[0].head not in categories()
    alone = all(q.about.tagged(*_PURPOSES) == wanted for q in chosen)
    only_by_these = describes(replace(about, tags=frozenset()), fact.about) == Fit.YES
    return listed and named and alone and bool(told) and only_by_these


def _check_plural_has_members(
    about: Description, views: dict[Quantity, Description], chosen: list[Quantity]
) -> None:
    """ "The brothers" are not just "his brother": whoever he is the brother of is one too."""
    people = all(owner.is_a("person") and not owner.is_a("name") for owner in about.owners)
    if not (about.has("plural") and len(about.owners) == 1 and people):
        return
    mine = [views[fact] for fact in chosen]
    one = len({view.owners for view in mine}) == 1 and not any(
        v.has("plural", "product", "subject") for v in mine
    )
    named = [fact for fact, view in views.items() if fact not in chosen and all_named(view.owners)]
    if one and named:
        raise underdetermined("may_be_included", "this may be one of them", named[0])
    if one and about.owners_are("parent") and mine[0].owners_are("mother", "father"):
        raise underdetermined("missing_part", "not all of these have an amount", chosen[0])


def _check_one_role(tag: Tag, views: dict[Quantity, Description]) -> None:
    """In a story that has both, what is thrown "at Ida" is not thrown "to Ida"."""
    if any(tag in view.tags for view in views.values()):
        for fact, view in views.items():
            if tag not in view.tags and any(other.thing == tag.thing for other in view.tags):
                raise underdetermined("may_be_included", "this may or may not be included", fact)


def check_all_present(about: Description, found: list[Description], near: Quantity) -> None:
    """Every owner, kind and time that a description lists must have a fact of its own."""
    kind = about.kind
    wanted = [replace(about, owners=frozenset({owner})) for owner in sorted(about.owners, key=str)]
    wanted += [replace(about, kind=member) for member in kind.members]
    if kind.stuff:
        wanted += [replace(about, kind=replace(kind, stuff=m)) for m in kind.stuff.members]
    for tag in sorted(about.tags, key=str):
        others = {t for t in about.tags if t.slot != tag.slot}
        wanted.append(replace(about, tags=frozenset({tag, *others})))
    if len(about.owners) > 1 and not any(view.owners for view in found):
        return
    if all(view.owners == about.owners for view in found):
        wanted = [one for one in wanted if one.owners == about.owners]
    for one in wanted:
        if not any(
            describes(one, view) == Fit.YES
            or (describes(view, one) == Fit.YES and (len(view.owners) > 1 or view.kind.members))
            for view in found
        ):
            raise underdetermined("missing_part", f"the text does not give: {one}", near)


def is_whole_of(whole: Quantity, part: Quantity) -> bool:
    """Whether the text presents one fact as containing another."""
    outer, inner = whole.about, part.about
    if whole is part or outer.per != inner.per or (outer.has("part") and not inner.has("part")):
        return False
    if inner.has("part") and covers(outer.kind, inner.kind) and not _are_peers(whole, part):
        return HAVE in (outer.act, inner.act) or act_fits(inner, outer)
    elsewhere = any(not tag_fit(tag, inner) and not spans(tag.thing, [inner]) for tag in outer.tags)
    scope = replace(outer, tags=frozenset()) if outer.has("total") and not elsewhere else outer
    if not act_fits(outer, inner) or describes(scope, inner) != Fit.YES:
        return False
    narrower = describes(inner, outer) != Fit.YES
    if outer.has("total") and not inner.has("total"):
        return narrower or outer.act != HAVE
    joint = len(outer.owners) > 1 and len(inner.owners) == 1
    return joint or (narrower and outer.act == HAVE and not distinct(outer, inner))


def _are_peers(one: Quantity, part: Quantity) -> bool:
    """Whether a fact stands beside "5 of them", rather than being what they are 5 of."""
    outer, inner = one.about, part.about
    if outer.has("part") and outer.kind == inner.kind:
        return True
    if outer.act.is_a("debit") and not outer.has("total"):
        return True
    if outer.act != inner.act:
        return False
    if outer.act == HAVE:
        return not owner_fit(outer, inner) and all(owner.is_a("person") for owner in inner.owners)
    return not owner_fit(outer, inner) or (one.order > part.order and not outer.has("total"))


def outermost(work: Work, facts: list[Quantity]) -> list[Quantity]:
    return [part for part in facts if not any(is_whole_of(whole, part) for whole in facts)] or facts
