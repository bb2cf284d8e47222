"""Which details of a question narrow it, and which only recall the story."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.lexicon import opposites
from aura.knowledge.frame.model import HAVE, Description, Quantity, Tag, Thing
from aura.knowledge.frame.paraphrases import are_namesakes, same_deed
from aura.knowledge.solve.matching import (
    ORDERING,
    Fit,
    among,
    covers,
    details,
    is_planned,
    owner_fit,
    same_party,
    tag_fit,
    thing_fit,
)
from aura.knowledge.solve.work import Work, underdetermined

_PRONOUNS = ("male", "female", "you")
_EMPTY_VERBS = frozenset({"finish", "complete", "do", "make", "get", "use", "live", "buy"})


def without_idle_details(work: Work, about: Description, found: list[Description]) -> Description:
    """Drop what a question says only to recall the story, and which tells no two facts apart."""
    found = [view for view in found if thing_fit(about.kind, view.kind)]
    is_standard = about.has("standard")
    idle = {tag for tag in about.tags if _is_idle(work, tag, about, found)}
    if is_standard:
        return replace(about, tags=about.tags - (idle - _contrasts(work, about)))
    about = replace(about, tags=about.tags - idle)
    if _owners_are_idle(work, about, found):
        about = replace(about, owners=frozenset())
    if _sort_is_idle(work, about.kind, found):
        about = replace(about, kind=replace(about.kind, modifiers=frozenset(), stuff=None))
    return about


def _contrasts(work: Work, standard: Description) -> set[Tag]:
    """The circumstances that tell a standard from what it is compared with."""
    rivals = [
        relation.roles["compared"].about
        for relation in work.frame.relations
        if "standard" in relation.roles and relation.roles["standard"].about == standard
    ]
    return {
        tag
        for tag in standard.tags
        if tag.slot == "when" or any(tag not in r.tags and r.tagged(tag.slot) for r in rivals)
    }


def _owners_are_idle(work: Work, about: Description, found: list[Description]) -> bool:
    if not about.owners:
        return False
    if any(_holds_the_owners(count, about, found) for count in work.facts):
        return True
    if _are_ownerless_products(about, found):
        return True
    told = all(is_told(work, owner) or owner.is_a("group") for owner in about.owners)
    if told and found and not any(view.owners for view in found):
        joint = any(view.has("plural", "total") for view in found)
        if all(owner_fit(about, view) == Fit.MAYBE for view in found):
            return about.has("plural") or not joint
    return _names_the_people(work, about, found, told)


def _holds_the_owners(count: Quantity, about: Description, found: list[Description]) -> bool:
    """ "The book" stands for its 2 chapters, when each of them has its pages."""
    owners = {view.owners for view in found}
    members = all(group and all(o.head == count.about.kind.head for o in group) for group in owners)
    enumerated = count.about.act == HAVE and count.value == len(owners) and members
    return enumerated and owner_fit(about, count.about) == Fit.YES


def _are_ownerless_products(about: Description, found: list[Description]) -> bool:
    """Whoever asks may pay for "3 balls at $2", but the chairs' legs are not the tables' too."""
    counted = [among(about.owners, thing) for view in found for thing in view.tagged("for")]
    ownerless = all(view.has("product") and not view.owners for view in found)
    return bool(found) and ownerless and (all(counted) or not any(counted))


def _names_the_people(work: Work, about: Description, found: list[Description], told: bool) -> bool:
    """Whether a plural such as "the boys" means the people whom the story has named."""
    if len(about.owners) != 1 or not about.has("plural"):
        return False
    (group,) = about.owners
    if told:
        things = (
            t for f in work.facts for t in (f.about.kind, *f.about.per, *f.about.tagged("to"))
        )
        is_collective = not any(same_party(group, thing) for thing in things)
    else:
        is_collective = (
            group.is_a("child") or group.head in ("friend", "person") or bool(about.count)
        )
    members = all(_may_belong(owner, group) for view in found for owner in view.owners)
    return is_collective and members and all(owner_fit(about, view) != Fit.YES for view in found)


def _sort_is_idle(work: Work, kind: Thing, found: list[Description]) -> bool:
    """ "Cups of flour" are the story's plain "cups", if it mentions flour and no other sort."""
    if not details(kind) or any(covers(kind, view.kind) for view in found):
        return False
    if any(is_one_of_several(work, Thing(name)) for name in details(kind)):
        return False
    sorted_out = any(details(f.about.kind) for f in work.facts if f.about.kind.head == kind.head)
    partitioned = any(view.has("part", "total") for view in found)
    return is_told(work, kind.stuff or kind) and not sorted_out and not partitioned


def check_question_is_told(work: Work, sorts_are_read: bool = False) -> None:
    """A question may not bring in a person, a sort, a place or a time that the story lacks."""
    about, earlier = work.target.about, _mentioned_before(work, work.frame.question_span[0])
    names_anybody = any(t.is_a("name", "person") and t.head not in _PRONOUNS for t in earlier)
    owners = [] if about.has("plural") or about.exemplar else list(about.owners)
    owners = [
        o for o in owners if o.head not in _PRONOUNS and (names_anybody or not o.is_a("name"))
    ]
    assigned = any(f.about.tagged("for") and f.about.act == HAVE for f in work.facts)
    unassigned = about.kind.head == "money" or not assigned
    purposes = ("doing", "for") if about.has("left") and unassigned else ("doing",)
    circumstances = [
        t.thing for t in about.tags if t.slot not in purposes and not t.thing.is_a("verb")
    ]
    for thing in (*owners, *circumstances):
        unowned = frozenset(name for name in thing.modifiers if not name.endswith("'s"))
        if (
            is_planned(about)
            and f"#{sum(t.head == thing.head for t in set(earlier)) + 1}" in unowned
        ):
            continue  # the third team, after the first and the second
        if not thing.is_a("anything", "money") and not is_told(
            work, replace(thing, modifiers=unowned)
        ):
            raise not_in_story(work, thing)
    if about.act.is_a("eat") and about.kind.is_a(
        "thing", "toy", "clothing", "furniture", "vehicle"
    ):
        raise not_in_story(work, f"eating {about.kind}")
    if sorts_are_read:
        return
    sorts = {name for thing in earlier for name in details(thing) | {thing.head}}
    told = [q.about for q in work.frame.quantities if q.role == "fact"]
    sorts |= {name for fact in told for name in fact.kind.modifiers}
    _check_deed_is_told(work, told)
    for name in about.kind.modifiers - sorts:
        other_sides = {*opposites().get(name, ()), name.removeprefix("not "), f"not {name}"}
        if (
            name[0].isalpha()
            and not (name.startswith("un") and about.has("left"))
            and not other_sides & sorts
        ):
            raise not_in_story(work, name)


def _check_deed_is_told(work: Work, facts: list[Description]) -> None:
    """Only a holding that has changed lets a question bring in a loss or a gain of its own."""
    about = work.target.about
    act = about.act
    verbs = {verb for verb, start in work.frame.verbs if start < work.frame.question_span[0]}
    named = act.name.partition(" ")[0] in verbs or any(f.act == act or f.has("sale") for f in facts)
    opposed = verbs & set(opposites().get(act.name, ()))
    changed = any(fact.act == HAVE for fact in facts[1:])
    only_rates = any(fact.per for fact in facts) and not any(f.has("left", "final") for f in facts)
    parts = any(fact.has("part") for fact in facts if fact.act == HAVE)
    is_transfer = act.is_a("lose", "sell", "borrow", "steal", "break", "win", "find")
    if is_transfer and not (named or opposed) and (only_rates or parts or not changed):
        raise not_in_story(work, act.name)


def not_in_story(work: Work, what: Thing | str) -> Blocked:
    return underdetermined("not_in_story", f"the story does not mention: {what}", work.target)


def _mentioned_before(work: Work, position: int) -> list[Thing]:
    mentions = (*work.frame.actors, *work.frame.objects)
    return [thing for thing, span in mentions if span[0] < position]


def _may_belong(member: Thing, group: Thing) -> bool:
    clash = {"male", "female"} <= member.classes | group.classes
    return member.is_a("name") and group.is_a("person") and not clash


def _is_idle(work: Work, tag: Tag, about: Description, found: list[Description]) -> bool:
    if tag.slot in ORDERING:
        return True
    if tag.thing.is_a("person") and tag.slot == "for" and about.kind.head == "time":
        return len({view.owners for view in found}) == 1
    fits = [tag_fit(tag, view) for view in found]
    if Fit.YES in fits:
        others = [view for view, fit in zip(found, fits, strict=True) if fit != Fit.YES]
        days = [day for day in about.tags if day.slot == "when" and day != tag]
        others = [view for view in others if all(tag_fit(day, view) for day in days)]
        if fits[-1] == Fit.YES and found[-1].has("further") and _shares_ending(tag, found):
            return True
        sets_scene = fits[0] == Fit.YES and Fit.NO not in fits and tag.slot != "when"
        return sets_scene and all(_stays_in_scene(view, about) for view in others)
    if is_one_of_several(work, tag.thing):
        return False
    if tag.slot == "when":
        return spans(tag.thing, found) or (Fit.NO not in fits and is_told(work, tag.thing))
    if Fit.NO in fits:
        return about.has("total") and is_told(work, tag.thing, early=True)
    return is_told(work, tag.thing) or tag.thing.head in _EMPTY_VERBS


def _shares_ending(tag: Tag, found: list[Description]) -> bool:
    """In "Al brought 2 and Bo brought 4 to the park", both brought them to the park."""
    if len(found) != 2 or found[0].act != found[1].act or found[1].has("sequel"):
        return False
    if tag.slot == "when":
        return (
            tag.thing.is_a("date")
            and bool(found[0].tags)
            and all(t.thing.is_a("meal") for view in found for t in view.tags if t != tag)
        )
    return not found[0].tags and found[0].owners != found[1].owners and found[0].act != HAVE


def _stays_in_scene(view: Description, about: Description) -> bool:
    """ "Then he found 3 more" is at the same place, if it names no place or purpose of its own."""
    follows = view.has("extra", "sequel", "gapped", "compared") or about.has("total")
    return follows and all(
        thing.is_a("verb") for thing in view.tagged("place", "for", "doing", "to")
    )


def is_one_of_several(work: Work, thing: Thing) -> bool:
    """After "the zoo and the farm", a question about the zoo is not about the whole story."""
    about, listed = work.target.about, {name for pair in work.frame.listed for name in pair}
    things = (about.kind, *about.owners, *(tag.thing for tag in about.tags))
    asked = {name for each in things for name in (each.head, *details(each))}
    return bool(listed & {thing.head, *details(thing)}) and len(listed & asked) < 2


def spans(period: Thing, found: list[Description]) -> bool:
    """ "That week" holds the days that were named, and "that day" its morning and evening."""
    if period.modifiers - {"that", "this", "those", "these"} or (
        period.is_a("date") and period.head != "today"
    ):
        return False
    times = [thing for view in found for thing in view.tagged("when")]
    if period.modifiers == {"that"} and len(set(times)) == 1 and times[0].head == period.head:
        return all(view.tagged("when") for view in found)
    if any(thing.head == period.head or thing.head in ("yesterday", "tomorrow") for thing in times):
        return all(thing.head == period.head and not period.modifiers for thing in times)
    if period.head in ("day", "today"):
        return all(not t.unit and not t.is_a("date") and not t.modifiers - {"this"} for t in times)
    heads = {time.head for time in times}
    if period.head == "weekend":
        return heads == {"saturday", "sunday"}
    return period.head == "week" and bool(times) and all(t.is_a("weekday") for t in times)


def is_told(work: Work, thing: Thing, early: bool = False) -> bool:
    """Whether the story mentions a thing before the question, or `early`: before any amount."""
    limit = work.frame.question_span[0]
    if early:
        limit = min(
            (f.span[0] for f in work.facts if not f.about.has("vague", "single")), default=0
        )
    deeds = (verb for verb, start in work.frame.verbs if start < limit)
    if thing.is_a("verb"):
        return any(same_deed(verb, thing.head) for verb in deeds)
    named = any(thing.head == deed or are_namesakes(thing.head, deed) for deed in deeds)
    if not details(thing) and not thing.is_a("name") and named:
        return True  # "the trade", after "he traded"
    return any(
        same_party(thing, other) or covers(thing, other) for other in _mentioned_before(work, limit)
    )
