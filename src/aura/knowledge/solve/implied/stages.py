"""The stage or the day that a story means, and does not name."""

from msgspec.structs import replace

from aura.knowledge.frame.model import HAVE, ProblemFrame, Quantity, Tag, Thing

_PARTS_OF_DAY = ("morning", "afternoon", "evening", "noon", "meal")


def _asked(frame: ProblemFrame) -> list[Quantity]:
    """The target, and the amounts that it compares."""
    assert frame.target
    return [q for q in frame.quantities if q.order == frame.target.order and q.role != "fact"]


def hours_are_of_today(frame: ProblemFrame) -> None:
    """In "9 this morning and 4 in the afternoon", both are of the "today" that is asked about."""
    todays = {tag for q in _asked(frame) for tag in q.about.tags if tag.thing.head == "today"}
    facts = [quantity for quantity in frame.quantities if quantity.role == "fact"]
    dated = {f.sentence for f in facts if any(map(_is_of_today, f.about.tagged("when")))}
    for fact in facts if todays else ():
        times = fact.about.tagged("when")
        in_the_day = all(t.is_a(*_PARTS_OF_DAY) and t.modifiers <= {"this"} for t in times)
        if times and in_the_day and fact.sentence in dated:
            fact.about = replace(fact.about, tags=fact.about.tags | todays)


def _is_of_today(time: Thing) -> bool:
    return time.head == "today" or (time.is_a(*_PARTS_OF_DAY) and "this" in time.modifiers)


def those_who_stay_are_left(frame: ProblemFrame) -> None:
    """After some have gone, those who "stayed" are those who are left."""
    acts = [quantity.about.act for quantity in frame.quantities if quantity.role == "fact"]
    went = all(act == HAVE or act.is_a("depart") for act in acts) and len(set(acts)) > 1
    for asked in _asked(frame) if went else ():
        about = asked.about
        if about.act.name == "stay" and about.has("subject") and not (about.act.way or about.tags):
            asked.about = replace(about, act=HAVE).marked("left")


def the_remaining_were_left(frame: ProblemFrame) -> None:
    """Whoever serves half, and then "freezes the remaining 6", had 6 left."""
    assert frame.target
    shares = [relation for relation in frame.relations if relation.kind == "portion"]
    facts = [quantity for quantity in frame.quantities if quantity.role == "fact"]
    last = max(facts, key=lambda fact: fact.order, default=None)
    if last and shares and frame.target.about.has("initial"):
        about = last.about
        if about.has("left") and about.has("known") and not about.per:
            last.about = replace(about, act=HAVE, tags=frozenset[Tag]()).unmarked("known")
