"""A rate and an amount that fit by their units, and that the story does not tie together."""

from aura.knowledge.frame.model import HAVE, Description
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.implied.base import differ
from aura.knowledge.solve.work import underdetermined

_OUTCOMES = {
    "winning",
    "losing",
    "profitable",
    "successful",
    "failed",
    "correct",
    "incorrect",
    "wrong",
}
_SUCCESSORS = {"new", "old", "other", "spare"}


def check_story_joins_them(found: Derivation) -> None:
    """Refuse a product or a quotient of two facts that are about different things."""
    for rate, count in found.applied:
        doubts = _COUNTS if count in found.told else (_all_go_one_way,)
        if any(apart(found, rate.about, count.about) for apart in doubts):
            raise underdetermined("which_count", "the rate may not hold for these", count)
    if (found.divides or found.rates) and not found.subtracts:
        wholes = (f for f in found.told if not f.about.exemplar or f.about.act.is_a("width"))
        for whole in (fact for fact in wholes if not fact.about.per):
            if any(apart(found, whole.about) for apart in _WHOLES):
                raise underdetermined("which_count", "the rate may not hold for this", whole)


def _is_of_every_outcome(found: Derivation, rate: Description, count: Description) -> bool:
    """What a winning trade makes is not made on every trade."""
    outcomes = _OUTCOMES & {name for each in rate.per for name in each.modifiers}
    return (
        bool(outcomes)
        and count.act.name in ("make", "take", "have", "place")
        and not count.kind.modifiers
    )


def _leaves_out_the_sample(found: Derivation, rate: Description, count: Description) -> bool:
    """After what "a class" has, "5 other classes" are not all the classes."""
    samples = [fact.about for fact in found.told if fact.about.exemplar == count.kind]
    told_once = any(not sample.per for sample in samples)
    return count.has("other") and told_once and not (found.sums or found.question.has("other"))


def _is_opening_time(found: Derivation, rate: Description, count: Description) -> bool:
    """Nobody need run for all the hours that a park is open."""
    opened = any(state.head == "open" for state in count.tagged("doing"))
    return opened and rate.act.is_a("move")


def _is_not_bought(found: Derivation, rate: Description, count: Description) -> bool:
    """Hats that are only tried on are not paid for, nor are hats sold at the cost of making."""
    made = any(deed.head in ("make", "produce", "build") for deed in rate.tagged("doing"))
    if not rate.act.is_a("cost"):
        return False
    return (
        made and found.question.act.is_a("earn") and not found.subtracts
    ) or count.act.name == "try"


def _is_done_already(found: Derivation, whole: Description) -> bool:
    """The pages that she "has read" do not tell how long it will take to finish."""
    finishing = any(deed.head == "complete" for deed in found.question.tagged("doing"))
    paces = [rate.act for rate in found.rates]
    done = whole.has("past") and whole.act in paces and whole.act != HAVE
    return finishing and found.question.has("future") and done


def _is_not_yet_done(found: Derivation, whole: Description) -> bool:
    """The pages of a book do not tell for how many days she "has read" it so far."""
    asked = found.question
    so_far = asked.has("past") and asked.has("present") and asked.kind.head == "time"
    return so_far and whole.act == HAVE and not whole.owners & asked.owners and whole.has("present")


def _is_of_unlike_things(found: Derivation, whole: Description) -> bool:
    """Boxes "of different sizes" do not hold equal shares."""
    return differ(whole.kind) and not found.question.has("average")


def _is_not_spent(found: Derivation, whole: Description) -> bool:
    """Money that was earned need not have gone on her hats, and none that was lost can."""
    asked = found.question
    priced = any(fact.about.act.is_a("cost") for fact in found.told)
    gone = whole.act.is_a("lose", "donate", "lend", "owe", "waste") and whole.kind.head == "money"
    return priced and (
        (whole.act.is_a("earn") and asked.act == HAVE) or (gone and asked.act.is_a("buy"))
    )


def _is_for_longer(found: Derivation, whole: Description) -> bool:
    """What each one spends "in a night" is no share of what 2 nights cost."""
    asked = [one for one in found.question.tagged("when") if "indefinite" in one.classes]
    timed = whole.kind.head == "time" and any(rate.per[0].head == "time" for rate in found.rates)
    return bool(asked) and timed and found.divides and found.question.kind.head != "time"


def _is_eaten(found: Derivation, whole: Description) -> bool:
    """The peanuts that were eaten cannot be put into groups."""
    gone = whole.act.is_a("eat", "lose") and whole.has("past") and found.divides
    return gone and found.question.has("future") and found.question.act.is_a("create", "fill")


def _is_time_of_a_part(found: Derivation, whole: Description) -> bool:
    """The days that "the first chapter" took are not those of the whole book."""
    parts = [t for t in whole.tagged("doing") if t.modifiers & {"first", "last"}]
    named = {
        thing for fact in found.told if fact.about is not whole for thing in fact.about.things()
    }
    return whole.kind.head == "time" and any(part not in named for part in parts)


def _is_the_way_back(found: Derivation, whole: Description) -> bool:
    """The miles of one way are not divided by the hours there and back."""
    back = any(deed.head.endswith(" back") for deed in whole.tagged("doing"))
    ways = sum(fact.about.kind.head == "length" for fact in found.told)
    return whole.kind.head == "time" and back and ways == 1 and found.divides and bool(found.sums)


def _is_across(found: Derivation, whole: Description) -> bool:
    """A park's width is the way only of somebody who crosses it."""
    frame = found.work.frame
    crosses = any(verb == "cross" for verb, _ in frame.verbs)
    moves = any(rate.act.is_a("move") for rate in found.rates)
    return whole.act.is_a("width", "depth", "thickness") and moves and not crosses


def _is_a_gift(found: Derivation, rate: Description, count: Description) -> bool:
    """Hats that somebody is given cost them nothing."""
    given = count.act.name == "get" and any(verb == "give" for verb, _ in found.work.frame.verbs)
    return given and rate.act.is_a("cost") and count.owners == found.question.owners


def _is_a_body(found: Derivation, rate: Description, count: Description) -> bool:
    """What "a flock of ducks each" need is for each duck, and the flock has no number."""
    members = count.kind.stuff if count.has("single") else None
    return members is not None and members.is_a("animal", "person") and rate.act != HAVE


def _is_time_of_another_deed(found: Derivation, whole: Description) -> bool:
    """The hours of vacuuming are not divided by the minutes of mopping."""
    spent = whole.deeds() - {"complete", "do"}
    paces = {rate.act.name for rate in found.rates if rate.act.is_a("activity", "create")}
    timed = whole.kind.head == "time" and whole.act.is_a("take") and bool(spent and paces)
    return timed and not any(same_deed(one, other) for one in spent for other in paces)


def _is_not_used_up(found: Derivation, whole: Description) -> bool:
    """Cakes that are baked each day do not tell how long a stock of them lasts."""
    gains = [r for r in found.rates if r.act.is_a("credit") and not r.act.is_a("take", "get")]
    adds = any(rate.kind.head == whole.kind.head for rate in gains)
    return adds and whole.act == HAVE and found.question.act.is_a("last")


def _is_only_wanted(found: Derivation, rate: Description, count: Description) -> bool:
    """Whoever wants 3 boxes of pens has none of the pens yet."""
    asked = found.question
    held = asked.act == HAVE and bool(asked.owners) and asked.owners == count.owners
    return held and count.act.is_a("wish", "need") and not asked.has("future", "goal", "able")


def _go_on_at_once(found: Derivation, rate: Description, count: Description) -> bool:
    """Five shirts dry in the time that one does, and three buses arrive together."""
    deeds = rate.deeds()
    unattended = any(is_listed(deed, "process") for deed in deeds)
    unattended |= count.kind.is_a("vehicle", "person", "animal") and bool(
        {"go", "travel", "get"} & deeds
    )
    own = not any(owner.is_a("name", "male", "female") for owner in found.question.owners)
    return rate.kind.head == "time" and rate.act.is_a("take") and unattended and own


def _is_for_another_task(found: Derivation, rate: Description, count: Description) -> bool:
    """The minutes that a game takes to play are not those that it takes to prepare."""
    told, asked = rate.deeds(), found.question.deeds()
    own = count.act.name in asked and not any(
        same_deed(one, other) for one in told for other in asked
    )
    general = any(is_listed(deed, "light") or deed == "complete" for deed in (*told, *asked))
    return rate.kind.head == "time" and bool(told) and own and not general


def _all_go_one_way(found: Derivation, rate: Description, count: Description) -> bool:
    """The school is no farther for being walked to by four."""
    return found.question.act.is_a("distance") and count.kind.is_a("person")


def _is_on_sale(found: Derivation, rate: Description, count: Description) -> bool:
    """What is bought "on sale" is not bought at the price that was told before."""
    reduced = [
        any(t.head == "sale" and not t.modifiers for t in about.tagged("place"))
        for about in (rate, count)
    ]
    return (
        rate.act.is_a("cost")
        and bool(rate.owners or rate.has("present"))
        and reduced == [False, True]
    )


def _goes_elsewhere(found: Derivation, rate: Description, count: Description) -> bool:
    """What holds for each car "to the zoo" does not hold for the cars sent to the museum."""
    ours, theirs = ({t.head for t in one.tagged("to") if t.is_a("place")} for one in (rate, count))
    return bool(ours and theirs) and ours.isdisjoint(theirs) and not rate.act.is_a("give", "put")


def _is_on_other_occasions(found: Derivation, rate: Description, count: Description) -> bool:
    """ "Each time she goes to the market" is not each time she goes to the park."""
    ours = {name for deed in rate.tagged("counted") for name in deed.modifiers}
    theirs = {thing.head for thing in count.tagged("to", "place", "doing") if thing.is_a("place")}
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _is_another_model(found: Derivation, rate: Description, count: Description) -> bool:
    """Her "new" machine need not work at the pace of her machine."""
    return any(
        ours.head == theirs.head and (ours.modifiers ^ theirs.modifiers) & _SUCCESSORS
        for ours in rate.owners
        for theirs in count.owners
        if theirs.modifiers & _SUCCESSORS
    )


_COUNTS = (
    _goes_elsewhere,
    _is_on_other_occasions,
    _is_another_model,
    _is_for_another_task,
    _go_on_at_once,
    _all_go_one_way,
    _is_on_sale,
    _is_only_wanted,
    _is_a_body,
    _is_a_gift,
    _is_of_every_outcome,
    _leaves_out_the_sample,
    _is_opening_time,
    _is_not_bought,
)
_WHOLES = (
    _is_the_way_back,
    _is_eaten,
    _is_time_of_a_part,
    _is_for_longer,
    _is_not_used_up,
    _is_time_of_another_deed,
    _is_across,
    _is_done_already,
    _is_not_yet_done,
    _is_of_unlike_things,
    _is_not_spent,
)
