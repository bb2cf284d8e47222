"""Which details of a question narrow it, and which only recall the story."""

from dataclasses import replace

from aura.knowledge.frame.lexicon import opposites
from aura.knowledge.frame.model import HAVE, Description, Tag, Thing
from aura.knowledge.solve.matching import (
    ORDERING,
    Fit,
    among,
    covers,
    details,
    owner_fit,
    same_party,
    tag_fit,
    thing_fit,
)
from aura.knowledge.solve.work import Work, underdetermined

_EMPTY_VERBS = frozenset({"finish", "complete", "do", "make", "get", "use", "live"})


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
    for count in work.facts:
        holds_them = (
            count.about.act == HAVE
            and count.value == len({view.owners for view in found})
            and all(
                v.owners and all(o.head == count.about.kind.head for o in v.owners) for v in found
            )
        )
        if holds_them and about.owners and owner_fit(about, count.about) == Fit.YES:
            about = replace(about, owners=frozenset())
    counted = [thing for view in found for thing in view.tagged("for")]
    if (
        found
        and all(not view.owners and view.has("product") for view in found)
        and not any(
            among(about.owners, t) and not all(among(about.owners, c) for c in counted)
            for t in counted
        )
    ):
        about = replace(about, owners=frozenset())
    if about.owners and all(is_told(work, owner) or owner.is_a("group") for owner in about.owners):
        fits = {owner_fit(about, view) for view in found}
        in_story = any(
            among(about.owners, t)
            for f in work.facts
            for t in (f.about.kind, *f.about.per, *f.about.tagged("to"))
        )
        collective = (
            len(about.owners) == 1 and about.has("plural") and Fit.YES not in fits and not in_story
        )
        if (collective and all(_may_belong(o, about) for view in found for o in view.owners)) or (
            fits == {Fit.MAYBE}
            and not any(
                view.owners or (view.has("plural", "total") and not about.has("plural"))
                for view in found
            )
        ):
            about = replace(about, owners=frozenset())
    elif (
        about.has("plural")
        and len(about.owners) == 1
        and all(
            o.is_a("child") or o.head in ("friend", "person") or about.count for o in about.owners
        )
    ) and all(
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
            and not any(details(f.about.kind) for f in work.facts if f.about.kind.head == kind.head)
        ):
            about = replace(about, kind=replace(kind, modifiers=frozenset(), stuff=None))
    return about


def check_question_is_told(work: Work) -> None:
    """A question may not bring in a person, a sort, a place or a time that the story lacks."""
    about = work.target.about
    named = any(
        thing.is_a("name")
        for thing, span in work.frame.actors
        if span[0] < work.frame.question_span[0]
    )
    owners = [
        o
        for o in about.owners
        if o.head not in ("male", "female", "you") and (named or not o.is_a("name"))
    ]
    circumstances = [
        tag.thing for tag in about.tags if not tag.thing.is_a("verb") and tag.slot != "doing"
    ]
    for thing in (*owners, *circumstances):
        if not is_told(
            work,
            replace(thing, modifiers=frozenset(m for m in thing.modifiers if not m.endswith("'s"))),
        ) and not (
            thing.is_a("anything", "money")
            or (thing in owners and (about.has("plural") or about.exemplar))
        ):
            raise underdetermined(
                "not_in_story", f"the story does not mention: {thing}", work.target
            )
    told = {
        name
        for thing, span in work.frame.objects + work.frame.actors
        if span[0] < work.frame.question_span[0]
        for name in details(thing) | {thing.head}
    }
    told |= {name for quantity in work.facts for name in quantity.about.kind.modifiers}
    for name in about.kind.modifiers - told:
        sides = {*opposites().get(name, ()), name.removeprefix("not "), f"not {name}"}
        if name[0].isalpha() and not sides & told:
            raise underdetermined(
                "not_in_story", f"the story does not mention: {name}", work.target
            )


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
        return spans(tag.thing, found) or (Fit.NO not in fits and is_told(work, tag.thing))
    if Fit.NO in fits:
        return about.has("total") and is_told(work, tag.thing, early=True)
    return is_told(work, tag.thing) or tag.thing.head in _EMPTY_VERBS


def spans(period: Thing, found: list[Description]) -> bool:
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
        limit = min(
            (fact.span[0] for fact in work.facts if not fact.about.has("vague", "single")),
            default=0,
        )
    mentions = [m.thing for m in (*frame.actors, *frame.objects) if m.span[0] < limit]
    if thing.is_a("verb"):
        return any(verb == thing.head and start < limit for verb, start in frame.verbs)
    return any(same_party(thing, other) or covers(thing, other) for other in mentions)
