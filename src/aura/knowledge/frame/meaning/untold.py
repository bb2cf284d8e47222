"""Amounts that a story speaks of and does not give: "a row of stalls", "dozens", "a pack"."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from aura.knowledge.frame.gaps import Gap, untold
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.kinds import noun_thing
from aura.knowledge.frame.model import HAVE, ProblemFrame, Quantity, Thing
from aura.knowledge.frame.words import Word

_LOTS = ("container", "portion", "group", "shipment", "delivery", "supply", "refill", "donation")
_ROUND_NUMBERS = ("dozens", "hundreds", "thousands", "millions")
_SHIFTING = ("grow", "fall", "drop", "climb", "swell", "dwindle", "soar", "jump")
_OUTLAYS = ("taxi", "cab", "bus", "train", "breakfast", "lunch", "dinner", "meal")
_ROUTES = ("road", "route", "path", "trail", "way", "detour", "shortcut")
_RANKS = ("weekday", "date", "month")


class Story(NamedTuple):
    """Where the first amount is, and the nouns and verbs that the amounts involve."""

    starts: int
    nouns: set[str]
    verbs: set[str]
    travels: bool
    plurals: list[Word]


def untold_amounts(words: list[Word], frame: ProblemFrame, starts: int) -> Iterator[Gap]:
    """A gap for each lot of the counted things whose size the text never gives."""
    assert frame.target
    told = [q.about for q in frame.quantities if not q.about.has("single")]
    sized = {
        thing.head for about in told for thing in (about.kind, *about.per, about.exemplar) if thing
    }
    sized |= {
        thing.head for about in told for thing in (*about.owners, *about.tagged("place", "from"))
    }
    counted = {
        frame.target.about.kind.head,
        *(a.exemplar.head for a in told if a.exemplar and a.per),
    }
    for at, word in enumerate(words):
        if word.span[0] < starts or word.span[0] >= frame.question_span[0]:
            continue
        is_round = word.text in _ROUND_NUMBERS and words[at + 1 :] and words[at + 1].has("verb")
        if is_round or (word.lemma not in sized and _is_lot_of(words, at, counted)):
            yield untold(word.span).gap
    for fact in frame.quantities:
        if fact.about.has("single") and fact.span[0] > starts and fact.about.kind.head not in sized:
            yield from [untold(fact.span).gap] if _adds_to_target(fact, frame) else []
        if _lacks_a_size(fact, frame) or _lacks_a_price(fact, frame):
            yield untold(fact.span).gap


def _is_lot_of(words: list[Word], at: int, counted: set[str]) -> bool:
    """Whether the word is the "row" of "a row of game stalls", in a story that counts stalls."""
    if [word.text for word in words[at + 1 : at + 2]] != ["of"] or words[at].has(
        "plural", "unit", "is:amount"
    ):
        return False
    opened = any(word.has("indefinite") for word in words[max(at - 2, 0) : at])
    things = takewhile(lambda word: word.has("noun", "adjective"), words[at + 2 :])
    return opened and any(word.has("plural") and word.lemma in counted for word in things)


def _adds_to_target(single: Quantity, frame: ProblemFrame) -> bool:
    """ "Bought a pack" adds to the cards that are held, and "took a detour" to the miles."""
    assert frame.target
    about, asked = single.about, frame.target.about
    if about.act.is_a("take") and asked.act.is_a("move"):
        return any(name in _ROUTES for name in (about.kind.head, *about.kind.modifiers))
    if about.act.is_a("arrive", "depart") and _asks_who_is_there(frame):
        return about.kind.is_a("group") or not about.kind.is_a("person", "animal")
    is_lot = about.kind.is_a(*_LOTS) and not (about.kind.stuff or about.tagged("doing", "for"))
    return is_lot and about.act.is_a("gain") and asked.act == HAVE and not asked.kind.measured


def _lacks_a_size(single: Quantity, frame: ProblemFrame) -> bool:
    """The chain of "a rope of 20 feet and a chain" is among the feet in all."""
    assert frame.target
    about, asked = single.about, frame.target.about
    if not (about.has("single") and asked.has("total")) or asked.kind.stuff:
        return False
    sizes = [q.about for q in frame.quantities if q.about.kind.measured and q.role == "fact"]
    sized = {
        thing.head
        for size in sizes
        if size.kind.head == asked.kind.head or asked.act.is_a("attribute")
        for thing in size.per
    }
    beside = any(
        q.about.has("single") and q.about.act == about.act and q.about.kind.head in sized
        for q in frame.quantities
    )
    return beside and not _is_named_again(single, frame)


def _lacks_a_price(fact: Quantity, frame: ProblemFrame) -> bool:
    """A taxi that is taken and a lunch that is had come out of the money that is left."""
    assert frame.target
    about, asked = fact.about, frame.target.about
    spends = about.kind.head in _OUTLAYS and about.act.name in ("take", "have", "eat")
    counts = asked.kind.head == "money" and asked.has("left", "final")
    return spends and counts and not _is_named_again(fact, frame)


def _is_named_again(fact: Quantity, frame: ProblemFrame) -> bool:
    others = (q.about for q in frame.quantities if q is not fact)
    named = (t for about in others for t in (*about.things(), about.exemplar) if t)
    return any(fact.about.kind.head in (thing.head, *thing.modifiers) for thing in named)


def hides_an_amount(aside: Clause, frame: ProblemFrame, story: Story) -> bool:
    """Whether a clause with no number changes, adds to or multiplies an amount of the story."""
    tests = (
        _tells_a_change,
        _comes_or_goes,
        _adds_a_member,
        _adds_a_day,
        _adds_a_leg,
        _hides_a_count,
        _names_the_counted,
        _comes_first,
        _is_said_of_both,
    )
    return any(test(aside, frame, story) for test in tests)


def _tells_a_change(aside: Clause, frame: ProblemFrame, story: Story) -> bool:
    """ "The herd grew" and "the tank leaked" change an amount, and do not say by how much."""
    verb, subject = aside.verb, aside.subject
    if verb is None or aside.span[0] < story.starts or act_of(aside) == HAVE:
        return False
    paces = [q.about for q in frame.quantities if q.about.per and q.role == "fact"]
    if len(paces) == 1 and subject and subject.head and subject.head.has("name", "is:person"):
        is_another = all(owner.head != subject.head.lemma for owner in paces[0].owners)
        if is_another and verb.verb in ("join", paces[0].act.name):
            return True
    if aside.objects:  # a helper changes the pace of the work
        return verb.verb == "help" and len(paces) == 1
    if subject and subject.head and subject.head.has("is:attribute"):
        return True
    if verb.has("split") and "share" in story.nouns:
        return True
    if aside.tails or verb.has("report") or "able" in aside.marks:
        return False
    shifts = verb.verb in ("go", "come") and not {"up", "down"}.isdisjoint(aside.particles)
    if shifts or verb.has("change", "put", "unknown") or verb.verb in _SHIFTING:
        return True
    held = [q.about for q in frame.quantities if q.about.act == HAVE and not q.about.per]
    stores = {thing.head for about in held for thing in about.things() if not thing.is_a("person")}
    word = subject and (subject.head or subject.pronoun)
    idle = verb.has("move", "aspect") or verb.verb == "stop"
    return bool(word and word.lemma in {*stores, "it"}) and not idle


def _comes_or_goes(aside: Clause, frame: ProblemFrame, story: Story) -> bool:
    """A flock or a bus that arrives may change how many birds, or people, are there."""
    later = aside.span[0] > story.starts and bool(aside.subject and aside.subject.head)
    return later and act_of(aside).is_a("arrive", "depart") and _asks_who_is_there(frame)


def _asks_who_is_there(frame: ProblemFrame) -> bool:
    asked = frame.target and frame.target.about
    return bool(asked and asked.act == HAVE and asked.kind.is_a("person", "animal"))


def _adds_a_member(aside: Clause, frame: ProblemFrame, story: Story) -> bool:
    """The report of "types a report and then a letter of 200 words" has words too."""
    act = act_of(aside)
    deeds = [q for q in frame.quantities if q.role == "fact" and q.about.act == act != HAVE]
    if not deeds:
        return False
    later = [deed.about for deed in deeds if deed.span[0] >= aside.span[1]]
    listed = "gapped" in aside.marks or (bool(later) and later[0].has("gapped"))
    told_with = aside.span[0] > story.starts or any(deed.about.has("single") for deed in deeds)
    named = {thing.head for quantity in frame.quantities for thing in quantity.about.things()}
    return any(
        listed or (told_with and "indefinite" in phrase.marks)
        for phrase in aside.objects
        if phrase.head and not phrase.head.has("name") and phrase.head.lemma not in named
    )


def _adds_a_day(aside: Clause, frame: ProblemFrame, story: Story) -> bool:
    """ "He worked on Monday" is among the hours of a story that gives them for other days."""
    act = act_of(aside)
    deeds = [q.about for q in frame.quantities if q.role == "fact" and q.about.act == act != HAVE]
    counted = {time for deed in deeds for time in deed.tagged("when")}
    narrowed = frame.target and frame.target.about.tagged("when")
    nothing = "negated" in aside.marks or any("none" in phrase.marks for phrase in aside.objects)
    beside = any(_is_beside(phrase, counted) for phrase in aside.phrases())
    return beside and not (narrowed or nothing)


def _is_beside(time: Phrase, counted: set[Thing]) -> bool:
    """Whether a time is one more of the days or the months that have amounts."""
    if time.head is None or not time.head.has("is:period"):
        return False
    own = noun_thing(time.head)
    order = {word.lemma for word in time.modifiers}
    if alike := [other for other in counted if other.head == time.head.lemma]:
        return not time.plural and all(other.modifiers - {"this"} != order for other in alike)
    return any(own.is_a(rank) and other.is_a(rank) for other in counted for rank in _RANKS)


def _adds_a_leg(aside: Clause, frame: ProblemFrame, story: Story) -> bool:
    """ "She walked to school" is one more walk, beside those to the park and to the store."""
    act = act_of(aside)
    slot = "for" if act.is_a("pay") else "to"
    deeds = [q.about for q in frame.quantities if q.role == "fact" and q.about.act.name == act.name]
    deeds += [q.about for q in frame.quantities if slot == "for" and q.about.act.is_a("pay")]
    ends = {end.head for deed in deeds for end in deed.tagged(slot)}
    goals = [a.phrase for a in aside.adjuncts if a.preposition == slot]
    goals += aside.objects if slot == "for" else []
    named = {thing.head for quantity in frame.quantities for thing in quantity.about.things()}
    new = any(goal.head and not goal.plural and goal.head.lemma not in named for goal in goals)
    narrowed = frame.target and frame.target.about.tagged(slot)
    return len(ends) > 1 and new and not narrowed and "past" in aside.marks


def _hides_a_count(aside: Clause, frame: ProblemFrame, story: Story) -> bool:
    """After what "a tray" holds, "fills his trays" does not say how many trays."""
    samples = {q.about.exemplar.head for q in frame.quantities if q.about.exemplar and q.value}
    uncounted = samples - story.nouns
    objects = [phrase.of if phrase.of and not phrase.head else phrase for phrase in aside.objects]
    several = {phrase.head.lemma for phrase in objects if phrase.head and phrase.plural}
    return aside.span[0] > story.starts and not uncounted.isdisjoint(several)


def _names_the_counted(aside: Clause, frame: ProblemFrame, story: Story) -> bool:
    """Among the numbers of crayons, "crayons are red" and "she kept crayons" lack theirs."""
    later = [q.about for q in frame.quantities if q.span[0] >= aside.span[1]]
    listed = "gapped" in aside.marks or any(about.has("gapped") for about in later[:1])
    counted = {q.about.kind.head for q in frame.quantities if q.value}
    bare = any(
        phrase.head and phrase.plural and not (phrase.marks - {"vague"} or phrase.possessor)
        for phrase in (aside.subject, *aside.objects)
        if phrase and phrase.head and phrase.head.lemma in counted
    )
    scenic = aside.marks & {"progressive", "wish", "goal", "negated"} or act_of(aside).is_a("like")
    return bare and not scenic and (listed or aside.span[0] > story.starts)


def _comes_first(aside: Clause, frame: ProblemFrame, story: Story) -> bool:
    """In "she ran a marathon, and then she ran 3 miles", the marathon is one of the runs."""
    first = next((q for q in frame.quantities if q.span[0] == story.starts), None)
    if first is None or aside.span[0] > story.starts or "progressive" in aside.marks:
        return False
    spans = any("all" in phrase.marks and phrase.head for phrase in aside.phrases())
    return first.about.act == act_of(aside) != HAVE and (first.about.has("sequel") or spans)


def _is_said_of_both(aside: Clause, frame: ProblemFrame, story: Story) -> bool:
    """If two people "both" take the rides, each price is paid twice."""
    both = "both" in aside.marks or bool(aside.subject and "both" in aside.subject.marks)
    return both and any(quantity.about.act.is_a("cost") for quantity in frame.quantities)
