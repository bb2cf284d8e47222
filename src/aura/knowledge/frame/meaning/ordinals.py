"""Gives one thing one place in its series, whatever the text calls it."""

from msgspec.structs import replace

from aura.knowledge.frame.meaning.kinds import is_ordinal
from aura.knowledge.frame.model import Description, Mention, ProblemFrame, Thing


def settle_places(frame: ProblemFrame, mentions: list[Mention]) -> None:
    """ "A hen" before "a second hen" is the first, and "the last" after the second is the third."""
    placed = [m for m in mentions if any(map(is_ordinal, m.thing.modifiers))]
    for head in {thing.head for thing, _ in placed}:
        series = [m for m in mentions if m.thing.head == head]
        if any(name.split()[0] in ("other", "another") for t, _ in series for name in t.modifiers):
            _drop_count_of_one(frame, head)
        if renamed := _first_of(series) or _last_of(series, frame.question_span[0]):
            old, new = renamed
            mentions += [Mention(new, span) for thing, span in series if thing == old]
            for quantity in frame.quantities:
                quantity.about = _renamed(quantity.about, old, new)


def _drop_count_of_one(frame: ProblemFrame, head: str) -> None:
    """Beside "another jar", "one jar" only names a jar, and is no sample of them all."""
    for relation in [r for r in frame.relations if r.kind == "pairing"]:
        one = relation.roles["second"]
        alone = sum(one in other.roles.values() for other in frame.relations) == 1
        if one.about.has("single") and one.about.kind.head == head and alone:
            frame.relations.remove(relation)
            frame.quantities.remove(one)


def _first_of(series: list[Mention]) -> tuple[Thing, Thing] | None:
    opening = series[0].thing
    second = next((span for thing, span in series if thing.modifiers == {"#2"}), None)
    if second is None or opening.modifiers or not opening.is_a("indefinite"):
        return None
    if any(thing == opening and span > second for thing, span in series):
        return None  # "the hens" may come to mean both
    return opening, replace(opening, modifiers=frozenset({"first"}))


def _last_of(series: list[Mention], question: int) -> tuple[Thing, Thing] | None:
    told = {thing.modifiers for thing, span in series if span[0] < question and thing.modifiers}
    if told == {frozenset({"first"}), frozenset({"other"})}:
        second = next((thing for thing, _ in series if thing.modifiers == {"#2"}), None)
        return (second, replace(second, modifiers=frozenset({"other"}))) if second else None
    places = {name for modifiers in told for name in modifiers if is_ordinal(name)}
    counted = {"first", *(f"#{place}" for place in range(2, len(places)))}
    if len(places) < 3 or not counted < places:
        return None
    (final,) = places - counted
    asked = {"last": f"#{len(places)}", f"#{len(places)}": "last"}.get(final)
    old = next((thing for thing, _ in series if thing.modifiers == {asked}), None)
    return (old, replace(old, modifiers=frozenset({final}))) if old else None


def _renamed(about: Description, old: Thing, new: Thing) -> Description:
    return replace(
        about,
        owners=frozenset(new if owner == old else owner for owner in about.owners),
        tags=frozenset(tag._replace(thing=new) if tag.thing == old else tag for tag in about.tags),
        exemplar=new if about.exemplar == old else about.exemplar,
    )
