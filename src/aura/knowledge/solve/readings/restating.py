"""Puts a question into the words of its story, when its own words match no fact.

A restated question is answered only from every number of the kinds that it involves. So nothing
here may choose between facts: each step needs the story to offer just one candidate.
"""

from msgspec.structs import replace

from aura.knowledge.frame.model import HAVE, Act, Description, Tag, Thing
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.context import is_one_of_several, is_told
from aura.knowledge.solve.matching import (
    ORDERING,
    Fit,
    act_fits,
    among,
    is_planned,
    picked_by,
    tag_fit,
    thing_fit,
)
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.readings.leftout import check_whole_event
from aura.knowledge.solve.readings.renaming import SEXES, counted_facts, rename
from aura.knowledge.solve.work import Work

_STAGES = ("left", "initial", "extra", "fewer", "negated", "still", "change")
_OUTLAYS = ({"spend", "cost"}, {"spend", "give"})


def restate(work: Work) -> bool:
    """Reword the target, and any facts that name its things in other words. False if none."""
    quantities = work.frame.quantities
    before = [quantity.about for quantity in quantities]
    if not work.facts:
        return False
    check_whole_event(work, work.target.about)
    rename(work)
    asked = [q for q in quantities if q.role != "fact" and q.order == work.target.order]
    for quantity in asked:
        if quantity.role == "reference" or not work.asks_relation():
            quantity.about = _restated(work, quantity.about)
    work.forget_trials()
    return before != [quantity.about for quantity in quantities]


def _restated(work: Work, about: Description) -> Description:
    about = _as_dwelling(work, _without_told_sorts(work, about))
    moves = [
        fact.about
        for fact in work.facts
        if fact.about.act.is_a("move") and fact.about.kind.head == "length"
    ]
    if about.act.is_a("speed") and about.per and len(moves) == 1:
        own = all(among(moves[0].owners, o) or not o.is_a("person") for o in about.owners)
        return (
            replace(about, act=moves[0].act, owners=moves[0].owners).unmarked("average")
            if own
            else about
        )
    if any(relation.kind == "ratio" for relation in work.frame.relations):
        about = about.unmarked("goal")
    trial = work.trial()
    found = [f.about for f in amounts_of(trial, about.kind) if not f.about.has("single")]
    found = [view for view in found if thing_fit(about.kind, view.kind)]
    if about.per:
        found += [
            f.about for f in work.facts if f.about.per and thing_fit(about.kind, f.about.kind)
        ]
    told = found or [fact.about for fact in work.facts if not fact.about.has("single", "vague")]
    about = replace(about, tags=frozenset(t for t in about.tags if not _is_idle(work, t, told)))
    if _is_the_customer(work, about, found):
        return replace(about, act=found[0].act, owners=found[0].owners)
    if _owners_are_idle(work, about, told):
        about = replace(about, owners=frozenset())
    if _takes_back_the_rest(about, found):
        return replace(about, act=HAVE, owners=frozenset()).unmarked("goal").marked("left")
    if act := _act_under_heading(work, about, found) or _act_of_story(
        about, found, work.asks_relation()
    ):
        if (act.is_a("move") and about.act.is_a("distance")) or any(
            v.has("negated") for v in found
        ):
            about = replace(about, owners=frozenset(), tags=frozenset())
        about = replace(about, act=act).unmarked("goal", "final")
    kept = about.act.is_a("keep") and any(view.act.is_a("debit") for view in found)
    if _asks_for_surplus(about, found) or (kept and not any(v.act == about.act for v in found)):
        about = replace(about, act=HAVE).unmarked("extra").marked("left")
    return about


def _as_dwelling(work: Work, about: Description) -> Description:
    """Those who "live in" a town, or "work for" a firm, are those whom it has."""
    deeds = [about.act.name, *(thing.head for thing in about.tagged("doing"))]
    deed = next((name for name in deeds if is_listed(name, "dwelling")), None)
    told = [fact.about for fact in counted_facts(work) if thing_fit(about.kind, fact.about.kind)]
    if not (deed and about.has("subject")) or any(v.act != HAVE or v.tagged("doing") for v in told):
        return about
    if deed == "work" and not all(view.kind.is_a("worker", "employee") for view in told):
        return about
    places = frozenset(t.thing for t in about.tags if t.thing.head != deed and t.slot != "when")
    tags = frozenset(tag for tag in about.tags if tag.slot == "when")
    return replace(about, act=HAVE, owners=about.owners | places, tags=tags)


def _without_told_sorts(work: Work, about: Description) -> Description:
    """The "winter clothing" of a story about winter clothes is all of its clothing."""
    if any(fact.about.kind.modifiers for fact in counted_facts(work)):
        return about
    kind = about.kind.stuff or about.kind
    if not _sets_scene(work, set(kind.modifiers)):
        return about
    plain = replace(kind, modifiers=frozenset())
    return replace(about, kind=replace(about.kind, stuff=plain) if about.kind.stuff else plain)


def _is_the_customer(work: Work, about: Description, found: list[Description]) -> bool:
    """What a firm charges for somebody's things is what that person pays."""
    sellers = {o for fact in work.facts if fact.about.has("sale") for o in fact.about.owners}
    buyers = {o for fact in work.facts if not fact.about.has("sale") for o in fact.about.owners}
    charged = len(found) == 1 and found[0].has("product") and found[0].owners == sellers
    charged &= not any(fact.about.has("sale") and fact.about.has("gapped") for fact in work.facts)
    apart = bool(sellers) and about.owners == buyers and not buyers & sellers
    return about.act.is_a("pay") and charged and apart and bool(buyers)


def _asks_for_surplus(about: Description, found: list[Description]) -> bool:
    """The "extra" flowers of one who picked some and used only a part are those left."""
    used = [view for view in found if view.act.is_a("consume") and view.has("part")]
    got = [view for view in found if view not in used]
    if not about.has("extra") or is_planned(about) or len(used) != 1 or not got:
        return False
    return all(view.act.is_a("credit") and about.act in (HAVE, view.act) for view in got)


def _is_idle(work: Work, tag: Tag, found: list[Description]) -> bool:
    """Whether a circumstance sets the whole scene: no fact has it, and none has its rival."""
    if tag.slot == "unfilled" or tag.slot in ORDERING:
        return False
    thing = tag.thing
    if is_one_of_several(work, thing) or any(tag_fit(tag, view) == Fit.YES for view in found):
        return False
    named = [t for view in found for t in (*view.owners, *(other.thing for other in view.tags))]
    if any(other.head == thing.head for other in named):
        return False
    picks = {picked_by([thing], view) for view in found if not view.per}
    if len(picks) > 1 and work.target.about.kind.head not in {view.kind.head for view in found}:
        return False
    if thing.is_a("verb"):
        return thing.head in ("get", "complete", "put", "hold") or is_told(work, thing)
    rivalled = any(tag_fit(tag, _without_count(view)) == Fit.NO for view in found)
    if rivalled:
        proper = thing.is_a("name") and _sets_scene(work, {thing.head, *thing.modifiers})
        scenery = is_told(work, thing, early=True) and not thing.is_a("person", "period")
        return scenery or (proper and tag.slot == "place")
    plain = replace(thing, modifiers=frozenset(), stuff=None)
    told = is_told(work, plain) and not thing.is_a("period")
    return _is_their_own(work, thing) or told or _sets_scene(work, {thing.head, *thing.modifiers})


def _sets_scene(work: Work, names: set[str]) -> bool:
    """Whether all these words come before the story's first number."""
    start = min((fact.span[0] for fact in counted_facts(work)), default=0)
    alone = not any(is_one_of_several(work, Thing(name)) for name in names)
    return alone and names <= {noun for noun, at in work.frame.nouns if at < start}


def _without_count(view: Description) -> Description:
    """A product is tagged with what was counted, which is no rival of a place."""
    counted = view.tagged("each")
    return replace(view, tags=frozenset(tag for tag in view.tags if tag.thing not in counted))


def _owners_are_idle(work: Work, about: Description, found: list[Description]) -> bool:
    """Whether the story's amounts belong to nobody but whoever the question names."""
    owners = {owner for view in found for owner in view.owners}
    if not about.owners or any(among(about.owners, owner) for owner in owners):
        return False
    if (
        not owners
        and about.has("plural", "passive")
        and all(_sets_scene(work, {o.head}) for o in about.owners)
    ):
        return any(view.has("plural") for view in found)  # "they" are the rangers
    bought = {
        f.about.kind.head
        for f in work.facts
        if f.about.act.is_a("buy") and f.about.owners == about.owners
    }
    if (
        about.act.is_a("pay")
        and about.has("total")
        and owners
        and {o.head for o in owners} <= bought
    ):
        return all(view.act.is_a("cost") for view in found)
    people = {thing for thing, _ in work.frame.actors if thing.is_a("name", "male", "female")}
    if all(owner.is_a("name", *SEXES) and not owner.is_a("kin") for owner in about.owners):
        held_by_things = not any(owner.is_a("person", "animal", "group") for owner in owners)
        return (
            held_by_things
            and len(people) <= len(about.owners)
            and about.act == HAVE
            and about.has("total")
        )
    is_place = all(owner.is_a("place", "container", "group") for owner in about.owners)
    owned = all(_is_their_own(work, owner) for owner in about.owners)
    placed = any(view.tagged("place") for view in found)
    return is_place and owned and not placed and len(owners) <= 1 and about.act == HAVE


def _is_their_own(work: Work, thing: Thing) -> bool:
    """ "Her collection" needs no introduction, if she is the story's one owner."""
    owners = {f"{owner.head}'s" for fact in work.facts for owner in fact.about.owners}
    possessors = {name for name in thing.modifiers if name.endswith("'s")}
    return bool(possessors) and possessors == owners and not thing.is_a("person")


def _takes_back_the_rest(about: Description, found: list[Description]) -> bool:
    """Whoever brought 10, of which 8 were eaten, "takes back" what is left."""
    returns = about.act.way in ("back", "home") and about.act.name.startswith(
        ("take", "carry", "bring")
    )
    brought = bool(found) and found[0].act.is_a("bring") and found[0].owners == about.owners
    return (
        returns
        and brought
        and all(v.act.is_a("eat", "drink") for v in found[1:])
        and len(found) > 1
    )


def _act_under_heading(work: Work, about: Description, found: list[Description]) -> Act | None:
    """One who "was borrowing books" and "got 6" borrowed them. What is caught is brought home."""
    acts = {view.act for view in found}
    if (
        len(acts) != 1
        or len(found) < 2
        or about.has(*_STAGES)
        or any(v.has("negated", "part") for v in found)
    ):
        return None
    (act,) = acts
    opening = work.frame.quantities[0].about
    headed = opening.has("vague") and opening.has("progressive") and opening.act == about.act
    headed &= act.name == "get" and about.act.is_a("gain", "check out", "rent")
    brought = about.act.is_a("bring") and about.act.way == "home" and act.is_a("gain")
    return act if headed or brought else None


def _act_of_story(about: Description, found: list[Description], compared: bool) -> Act | None:
    """The one thing that is done with these amounts, if the question can be asking about it."""
    found = [
        view for view in found if not view.has("vague") or view.act.is_a("hold", "debit")
    ] or found
    absent = [v.act for v in found if v.has("negated") and same_deed(v.act.name, "attend")]
    if absent and about.act == HAVE and about.has("future") and not about.has(*_STAGES):
        return absent[0]  # those who "will be there" are those who do come
    if not found or any(view.has("negated") for view in found):
        return None
    act, asked = found[0].act, about.act
    if not all(view.act == act for view in found) or any(act_fits(about, v) for v in found):
        return None
    if len({is_planned(view) for view in found}) > 1 or about.has(*_STAGES):
        return None
    scored = act == HAVE and about.kind.head == "point" and asked.is_a("score", "get", "earn")
    if scored or same_deed(asked.name, act.name) or _names_its_product(about, found):
        return act
    if asked == HAVE and not is_planned(about) and not found[0].has("extra", "part"):
        gathered = act.is_a("create", "gain", "bring", "put") or all(
            view.has("subject") and not act.is_a("depart", "debit") for view in found
        )
        summed = len(found) > 1 and (about.has("total") or not about.owners or compared)
        return act if gathered and summed and not about.has("final") else None
    if asked.is_a("weight", "length", "distance") and about.has("total") and not about.exemplar:
        return act if not act.is_a("attribute") and len(found) > 1 else None
    if asked.is_a("distance") and act.is_a("move") and len(found) == 1:
        there = any(among([*about.owners, *about.tagged("to")], t) for t in found[0].tagged("to"))
        return act if there and found[0].has("product") else None
    if asked.is_a("take") and act.is_a("move") and about.kind.head == "step":
        return act
    if about.kind.head == "money" and {asked.name, act.name} in _OUTLAYS:
        return act if about.has("total") else None
    return None


def _names_its_product(about: Description, found: list[Description]) -> bool:
    """Whoever fills 4 bags of 6 has put 24 in them, or gathered 24."""
    if not all(view.has("product") for view in found):
        return False
    act, asked = found[0].act, about.act
    if act.is_a("fill"):
        return any(same_deed(asked.name, deed) for deed in ("put", "collect", "use"))
    if act == HAVE and about.has("able", "future"):
        return asked.is_a("make", "put", "serve", "sit", "carry", "hold")
    return False
