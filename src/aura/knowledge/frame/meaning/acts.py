"""What a clause's verb does with an amount, and at which stage of the story."""

from msgspec.structs import replace

from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import EARN, HAVE, Act, Description, Tag, attribute

_OPENING_VERBS = frozenset({"start", "begin"})
_AWAY = frozenset({"out", "off", "away", "aside"})
_TOWARDS = frozenset({"in", "back", "over", "along"})
_WAYS = {
    **dict.fromkeys(("in", "into", "inside", "on", "onto"), "in"),
    **dict.fromkeys(("out", "out of", "outside", "off", "off of", "away"), "out"),
    **{word: word for word in ("up", "down", "home", "around", "over", "back")},
}


def act_of(clause: Clause) -> Act:
    """The act of a clause. A particle or preposition can change it: "gave away", "got off"."""
    verb = clause.verb
    if verb is None or verb.has("be") or ("existential" in clause.marks and verb.has("auxiliary")):
        return HAVE
    name, classes = verb.verb, verb.verb_classes
    paths = [a for a in clause.adjuncts if not (a.fronted or _is_a_time(a.phrase))]
    prepositions = [path.preposition.removesuffix(" of") for path in paths]
    if (
        clause.objects
        and not verb.has("be", "arrive", "start")
        and name not in ("start", "begin", "end", "come", "call")
    ):
        prepositions = []
    completions = _completions(clause.particles, prepositions[:1])
    for words in completions if clause.particles or prepositions else ():
        phrasal = meaning_of(f"{name} {words}")
        if phrasal.verb and not (phrasal.verb_classes & {"arrive", "depart"} and clause.objects):
            name, classes = phrasal.verb, phrasal.verb_classes
            break
    ways = [*clause.particles, *(state.text for state in clause.states)]
    if "arrive" in classes and name == verb.verb and set(ways) - _TOWARDS:
        return Act(f"{name} {ways[0]}", frozenset({"unknown"}))  # "came down", "came loose"
    turned = set(clause.particles) & (_AWAY if "credit" in classes else {"in", "into"})
    if "consume" in classes and not clause.objects and prepositions[:1] == ["in"]:
        turned |= {"in"} if paths[0].phrase.quantified else set()
    if turned and name == verb.verb and not classes.isdisjoint({"credit", "lose", "consume"}):
        return Act(f"{name} {min(turned)}", frozenset({"unknown"}))  # "picked out", "dropped in"
    if name == "get" and not clause.objects and prepositions[:1] in (["into"], ["through"]):
        return Act(f"get {prepositions[0]}", frozenset({"unknown"}))
    if (name in ("get", "find", "make") and _tells_a_state(clause)) or (
        name == "save" and _is_not_spent(clause)
    ):
        return Act(name, frozenset({"activity"}))
    if name in ("feed", "serve", "hatch") and _is_done_to_them(clause):
        return Act(name, frozenset({"activity"}))
    if "move" in classes and not clause.objects and {"away", "out", "off"} & set(clause.particles):
        name, classes = f"{name} away", frozenset({"depart"})
    if name == "fit" and _is_person(clause.subject) and not clause.marks & {"able", "future"}:
        return Act(name, frozenset({"activity"}))  # "Bo fitted 9 tiles"
    if "hold" in classes:
        return HAVE
    if scale := verb.feature("scale"):
        return attribute(scale)
    if verb.has("cost", "worth"):
        return attribute("cost")
    return Act(name, classes, _way(clause, "move" in classes))


def _is_a_time(phrase: Phrase) -> bool:
    """Nobody "comes in" by coming in the morning."""
    return bool(phrase.head and phrase.head.has("is:period") and not phrase.head.has("is:place"))


def _way(clause: Clause, moves: bool) -> str:
    """The one direction of "carried in" or "walked up the hill"; "in the park" is only a place."""
    if not (clause.adjuncts or clause.particles):
        return ""
    paths = {adjunct.preposition for adjunct in clause.adjuncts}
    paths = paths - {"in", "on"} if moves else paths & {"into", "onto", "out of"}
    ways = {_WAYS[word] for word in (*clause.particles, *paths) if word in _WAYS}
    return ways.pop() if len(ways) == 1 else ""


def _is_person(subject: Phrase | None) -> bool:
    word = subject and not subject.quantified and (subject.head or subject.pronoun)
    return bool(word and (word.has("name", "is:person") or word.text in ("he", "she", "i")))


def _tells_a_state(clause: Clause) -> bool:
    """ "Got 5 wet", "found 5 cards torn" and "made 5 into tags" bring nobody any more of them."""
    things = clause.objects[-1] if clause.objects else None
    bare = things and things.number and things.modifiers and not things.head
    changed = any(adjunct.preposition == "into" for adjunct in clause.adjuncts)
    done_to = any(
        "passive" in tail.marks and not (tail.adjuncts or tail.link) for tail in clause.tails
    )
    return bool(things) and bool(
        (bare and "listed" not in clause.marks) or clause.states or changed or done_to
    )


def _is_not_spent(clause: Clause) -> bool:
    """What is saved "on a hat" or "by walking" was only not spent."""
    heads = [adjunct.phrase.head for adjunct in clause.adjuncts if adjunct.preposition == "on"]
    on_goods = any(head and not head.has("is:period") for head in heads)
    return on_goods or any(tail.link == "by" for tail in clause.tails)


def _is_done_to_them(clause: Clause) -> bool:
    """Fish that are fed are not given away, and eggs that hatch do not arrive."""
    if clause.verb and clause.verb.verb == "hatch":
        return bool(clause.subject and clause.subject.head and clause.subject.head.lemma == "egg")
    fed = clause.objects[0].head if len(clause.objects) == 1 else None
    given = any(adjunct.preposition == "to" for adjunct in clause.adjuncts)
    return bool(fed and fed.has("is:animal", "is:person")) and not given


def _completions(particles: list[str], preposition: list[str]) -> list[str]:
    return [" ".join([*particles, *preposition]), *particles, *preposition]


def in_phase(about: Description, clause: Clause) -> Description:
    """Whether the verb itself says that an amount is the first or the last."""
    verb = clause.verb
    if verb and about.act == HAVE and verb.verb.partition(" ")[0] in _OPENING_VERBS:
        about = about.marked("initial")
    elif verb and verb.verb.partition(" ")[0] == "end" and about.act == HAVE:
        about = about.marked("final")
    elif verb and (verb.verb.partition(" ")[0] == "remain" or _stays(clause)):
        about = replace(about, act=HAVE).marked("left")
    elif (
        verb
        and verb.has("pay")
        and about.has("passive")
        and any(o.is_a("person") for o in about.owners)
        and not any(a.preposition == "by" for a in clause.adjuncts)
    ):
        about = replace(about, act=EARN).unmarked("passive")
    elif verb and verb.has("need"):
        about = about.marked("goal")
    elif verb and verb.has("wish") and verb.verb == "want":
        about = about.marked("wish")
    return located(about)


def located(about: Description) -> Description:
    """Things that merely are somewhere are held by that place."""
    keepers = [thing for thing in about.tagged("with", "to") if thing.is_a("person")]
    if about.act == HAVE and about.has("left") and not about.owners and len(keepers) == 1:
        tags = frozenset(tag for tag in about.tags if tag.thing != keepers[0])
        return replace(about, owners=frozenset(keepers), tags=tags)  # "are left with Bo"
    places = about.tagged("place")
    if about.act == HAVE and not about.owners and len(places) == 1:
        tags = about.tags - {Tag("place", places[0])}
        return replace(about, owners=frozenset(places), tags=tags)
    return about


def _stays(clause: Clause) -> bool:
    """Those who "stayed behind" are those who are left."""
    return bool(clause.verb and clause.verb.has("remain")) and "behind" in clause.particles
