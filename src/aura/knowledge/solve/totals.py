"""The organ of totals: adds up the facts that a description names, each once."""

from dataclasses import replace
from itertools import combinations

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import HAVE, Description, Quantity, Tag, Thing
from aura.knowledge.solve.matching import (
    ORDERING,
    Fit,
    act_fits,
    among,
    covers,
    describes,
    details,
    distinct,
    is_planned,
    mirrored,
    owner_fit,
    same_party,
    tag_fit,
    thing_fit,
)
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_EMPTY_VERBS = frozenset({"finish", "complete", "do", "make", "get", "use"})


def total(work: Work, about: Description, facts: list[Quantity]) -> Quantity:
    """The sum of the events, or attributes, that `about` describes."""
    views = {}
    for fact in facts:
        for view in filter(None, (fact.about, mirrored(fact.about))):
            if act_fits(about, view) and view.has("negated") == about.has("negated"):
                views[fact] = view
                break
    same_mood = {f: v for f, v in views.items() if is_planned(v) == is_planned(about)}
    if len(same_mood) < len(views) and not is_planned(about) and about.has("future", "able"):
        same_mood = views
    chosen = select(work, about, same_mood or views)
    work.set_aside.update(f for f in facts if f not in views and _is_other_event(about, f.about))
    if about.act.is_a("attribute") and (
        changes := [
            f for f in facts if f.about.act.is_a("credit", "debit") and about.kind.head != "money"
        ]
    ):
        raise underdetermined("stage", "this may change the amount", changes[0])
    return added(work, "total", about, chosen)


def _is_other_event(wanted: Description, found: Description) -> bool:
    """Whether the acts are known to differ, as buying and eating do, or having and selling."""
    if found.act == HAVE or wanted.act.is_a("attribute") or found.act.is_a("attribute"):
        return not found.has("left", "total", "final") or wanted.act.is_a("debit", "credit")
    if wanted.kind.measured and not wanted.kind.stuff:
        return False
    directed = [
        act.is_a("credit") for act in (wanted.act, found.act) if act.is_a("credit", "debit")
    ]
    return (
        len(set(directed)) == 2
        or wanted.act.is_a("eat", "sell", "lose")
        and found.act.is_a("debit")
    )


def select(work: Work, about: Description, views: dict[Quantity, Description]) -> list[Quantity]:
    """The facts that fit. One that only may fit is a refusal, unless the others are its parts."""
    about = without_idle_details(work, about, list(views.values()))
    fits = {fact: describes(about, view) for fact, view in views.items()}
    chosen = [fact for fact, fit in fits.items() if fit == Fit.YES]
    if not chosen:
        raise NothingStated(about)
    for fact, fit in fits.items():
        if fit == Fit.NO:
            work.put_aside(fact, about)
        elif fit == Fit.MAYBE and not any(is_whole_of(fact, part) for part in chosen):
            if not fact.about.has("total") and (
                not fact.about.has("part") or fact.about.kind.head != about.kind.head
            ):
                raise underdetermined("may_be_included", "this may or may not be included", fact)
    check_all_present(about, [views[fact] for fact in chosen], chosen[0])
    return chosen


def check_all_present(about: Description, found: list[Description], near: Quantity) -> None:
    """Every owner, kind and time that a description lists must have a fact of its own."""
    kind = about.kind
    wanted = [replace(about, owners=frozenset({owner})) for owner in about.owners]
    wanted += [replace(about, kind=member) for member in kind.members]
    if kind.stuff:
        wanted += [replace(about, kind=replace(kind, stuff=m)) for m in kind.stuff.members]
    for tag in about.tags:
        others = {t for t in about.tags if t.slot != tag.slot}
        wanted.append(replace(about, tags=frozenset({tag, *others})))
    if len(about.owners) > 1 and not any(view.owners for view in found):
        return
    for one in wanted:
        if not any(
            describes(one, view) == Fit.YES
            or describes(view, one) == Fit.YES
            and (len(view.owners) > 1 or view.kind.members)
            for view in found
        ):
            raise underdetermined("missing_part", f"the text does not give: {one}", near)


def without_idle_details(work: Work, about: Description, found: list[Description]) -> Description:
    """Drop what a question says only to recall the story, and which tells no two facts apart."""
    found = [view for view in found if thing_fit(about.kind, view.kind)]
    if about.has("standard"):
        return replace(
            about,
            tags=frozenset(
                t for t in about.tags if t.slot == "when" or not _is_idle(work, t, about, found)
            ),
        )
    tags = {tag for tag in about.tags if not _is_idle(work, tag, about, found)}
    about = replace(about, tags=frozenset(tags))
    if found and all(not view.owners and view.has("product") for view in found):
        about = replace(about, owners=frozenset())
    if about.owners and all(is_told(work, owner) or owner.is_a("group") for owner in about.owners):
        fits = {owner_fit(about, view) for view in found}
        collective = len(about.owners) == 1 and about.has("plural") and Fit.YES not in fits
        if collective and all(_may_belong(o, about) for view in found for o in view.owners):
            about = replace(about, owners=frozenset())
        elif fits == {Fit.MAYBE} and not any(
            view.owners or view.has("plural", "total") for view in found
        ):
            about = replace(about, owners=frozenset())
    elif (
        about.has("plural")
        and len(about.owners) == 1
        and all(o.is_a("person") for o in about.owners)
    ):
        if all(
            owner_fit(about, v) != Fit.YES and all(_may_belong(o, about) for o in v.owners)
            for v in found
        ):
            about = replace(about, owners=frozenset())
    kind = about.kind
    if details(kind) and not any(thing_fit(kind, view.kind) == Fit.YES for view in found):
        stuff = [kind.stuff] if kind.stuff else []
        told = all(is_told(work, thing) for thing in stuff or [kind])
        if (
            told
            and not any(view.has("part", "total") for view in found)
            and not any(details(v.kind) for v in found)
        ):
            about = replace(about, kind=replace(kind, modifiers=frozenset(), stuff=None))
    return about


def _may_belong(member: Thing, about: Description) -> bool:
    (group,) = about.owners
    clash = any(
        group.is_a(a) and member.is_a(b) for a, b in (("male", "female"), ("female", "male"))
    )
    return member.is_a("name") and group.is_a("person") and not clash


def _is_idle(work: Work, tag: Tag, about: Description, found: list[Description]) -> bool:
    if tag.slot in ORDERING:
        return True
    if tag.thing.is_a("person") and tag.slot == "for" and about.kind.head == "time":
        return len({view.owners for view in found}) == 1
    fits = [tag_fit(tag, view) for view in found]
    if Fit.YES in fits:
        scene_setter = fits[0] == Fit.YES and Fit.NO not in fits and tag.slot != "when"
        rest_follow = all(
            v.has("extra", "sequel", "gapped", "compared") or about.has("total")
            for v, fit in zip(found, fits, strict=True)
            if fit != Fit.YES
        )
        return scene_setter and rest_follow
    if tag.slot == "when":
        return _spans(tag.thing, found) or (Fit.NO not in fits and is_told(work, tag.thing))
    if Fit.NO in fits:
        return about.has("total") and is_told(work, tag.thing, early=True)
    return is_told(work, tag.thing) or tag.thing.head in _EMPTY_VERBS


def _spans(period: Thing, found: list[Description]) -> bool:
    """ "That week" holds the days that were named, and "that day" its morning and evening."""
    if period.modifiers - {"that", "this", "those", "these"} or (
        period.is_a("date") and period.head != "today"
    ):
        return False
    times = [thing for view in found for thing in view.tagged("when")]
    if any(thing.head == period.head or thing.head in ("yesterday", "tomorrow") for thing in times):
        return all(thing.head == period.head and not period.modifiers for thing in times)
    if period.head in ("day", "today"):
        return all(not t.unit and not t.is_a("date") and not t.modifiers - {"this"} for t in times)
    return period.head == "week" and bool(times) and all(t.is_a("weekday") for t in times)


def is_told(work: Work, thing: Thing, early: bool = False) -> bool:
    """Whether the story mentions a thing before the question does."""
    frame = work.frame
    limit = frame.question_span[0]
    if early:
        limit = min(fact.span[0] for fact in work.facts if not fact.about.has("vague", "single"))
    mentions = [m.thing for m in (*frame.actors, *frame.objects) if m.span[0] < limit]
    if thing.is_a("verb"):
        return any(verb == thing.head and start < limit for verb, start in frame.verbs)
    return any(same_party(thing, other) or covers(thing, other) for other in mentions)


def is_whole_of(whole: Quantity, part: Quantity) -> bool:
    """Whether the text presents one fact as containing another."""
    outer, inner = whole.about, part.about
    if whole is part or outer.per != inner.per or outer.has("part") and not inner.has("part"):
        return False
    if inner.has("part") and thing_fit(outer.kind, inner.kind) == Fit.YES:
        if not outer.has("part") or outer.kind != inner.kind:
            return outer.act in (HAVE, inner.act) or inner.act == HAVE
    if (
        not act_fits(outer, inner)
        or describes(
            replace(outer, tags=frozenset())
            if outer.has("total") and not any(tag_fit(t, inner) == Fit.NO for t in outer.tags)
            else outer,
            inner,
        )
        != Fit.YES
    ):
        return False
    narrower = describes(inner, outer) != Fit.YES
    if outer.has("total") and not inner.has("total"):
        return narrower or outer.act != HAVE
    joint = len(outer.owners) > 1 and len(inner.owners) == 1
    return joint or (narrower and outer.act == HAVE and not distinct(outer, inner))


def added(work: Work, organ: str, about: Description, facts: list[Quantity]) -> Quantity:
    """The sum of facts that are certainly separate. A whole stands for its parts."""
    facts = outermost(work, facts)
    for one, other in combinations(facts, 2):
        if not distinct(one.about, other.about) and not _from_separate_facts(work, one, other):
            problem = "this may repeat or contain an earlier amount"
            raise Blocked("hazard", "double_count_transfer", problem, other.span)
    check_count(about, facts)
    _check_no_cross_product(work, facts)
    return work.sum(organ, about, [(1, fact) for fact in facts])


def outermost(work: Work, facts: list[Quantity]) -> list[Quantity]:
    return [part for part in facts if not any(is_whole_of(whole, part) for whole in facts)] or facts


def _check_no_cross_product(work: Work, facts: list[Quantity]) -> None:
    """One count may not be multiplied by two rates of the same thing, unless the text lists both."""
    for one, other in combinations(facts, 2):
        for count in work.roots(one) & work.roots(other):
            rates = [
                [r for r in work.roots(a) - work.roots(b) if r.about.per or r.about.exemplar]
                for a, b in ((one, other), (other, one))
            ]
            if (
                not count.about.per
                and rates[0]
                and rates[1]
                and count.about.kind.head == "time"
                and not count.about.has("scope")
            ):
                raise underdetermined(
                    "several_rates", "more than one rate could apply to this", count
                )
    scoped = [
        f
        for f in facts
        if any(r.about.has("scope") and r.about.kind.head == "time" for r in work.roots(f))
    ]
    if scoped and len(scoped) < len(facts) and any(fact.about.tagged("when") for fact in facts):
        raise Blocked("hazard", "vague_temporal_spans", "this may or may not recur", facts[0].span)
    samples = [fact for fact in facts if any(root.about.has("sample") for root in work.roots(fact))]
    if samples and len(facts) > 1:
        raise underdetermined("several_rates", "more than one rate could apply", samples[-1])


def _from_separate_facts(work: Work, one: Quantity, other: Quantity) -> bool:
    """Two products are separate if they come from things that are."""
    mine, theirs = work.roots(one) - work.roots(other), work.roots(other) - work.roots(one)
    pairs = [
        (a, b)
        for a in mine - {one}
        for b in theirs - {other}
        if bool(a.about.per) == bool(b.about.per)
    ]
    return any(distinct(a.about, b.about) or a.about.per != b.about.per for a, b in pairs)


def check_count(about: Description, facts: list[Quantity]) -> None:
    """ "The three boys" must be three."""
    if about.count is not None:
        owners = {owner for fact in facts for owner in fact.about.owners}
        if about.count not in (len(facts), len(owners)):
            raise underdetermined("missing_part", "not all of these have an amount", facts[0])


def holders_of(facts: list[Quantity]) -> list[Thing]:
    holders: list[Thing] = []
    for owner in (owner for fact in facts for owner in sorted(fact.about.owners, key=str)):
        if not among(holders, owner):
            holders.append(owner)
    return holders
