"""Clauses that say two things, or leave something to the clause before, said in full."""

from collections.abc import Iterator

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase
from aura.knowledge.frame.grammar.verbs import MOODS
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.holdings import (
    with_contents_first,
    with_lack_as_gain,
    with_means_first,
    with_stage_as_holding,
)
from aura.knowledge.frame.meaning.references import is_somebody
from aura.knowledge.frame.meaning.subordinates import about_antecedent
from aura.knowledge.frame.meaning.themes import is_measure, theme_of
from aura.knowledge.frame.model import HAVE
from aura.knowledge.frame.words import common_word

_TENSES = frozenset({"past", "present", "future"})
_TALLIES = ("count", "total", "number", "crowd")
_THAT = {"definite", "demonstrative"}
_SHIFTS = (
    "go",
    "grow",
    "rise",
    "climb",
    "increase",
    "drop",
    "fall",
    "decrease",
    "shrink",
    "change",
)


def restated(clause: Clause, previous: Clause | None) -> list[Clause] | None:
    """The plain clauses that `clause` stands for, in order; None if it is plain already."""
    if previous and (full := with_predicate_of(clause, previous) or _as_rest_of(clause, previous)):
        return [full]
    if shared := _with_sum_as_subject(clause):
        return [shared]
    if apart := _with_standard_apart(clause) or _as_equal_holdings(clause):
        return apart
    for rule in _RULES if clause.adjuncts else _RULES[:2]:
        if plain := list(rule(clause)):
            return plain
    return _as_outcome(clause) or _as_number_of(clause) or _as_members(clause)


def with_predicate_of(clause: Clause, previous: Clause) -> Clause | None:
    """ "9 liked the soup and 4 did not" is "... and 4 did not like the soup"."""
    verb, subject, said = clause.verb, clause.subject, previous.verb
    if not (verb and said and subject and subject.quantified and verb.has("do", "be", "modal")):
        return None
    if clause.objects or clause.states or clause.tails or clause.adjuncts or clause.particles:
        return None
    if clause.marks & {"left", "shared", "total"} or any(p.quantified for p in previous.objects):
        return None
    is_denial = ("negated" in clause.marks) != ("negated" in previous.marks)
    if not is_denial or said.has("do") or not (previous.states or previous.objects or said != verb):
        return None
    marks = previous.marks - {"negated", "contrast", "sequel"} | clause.marks
    adjuncts = [adjunct for adjunct in previous.adjuncts if not adjunct.phrase.quantified]
    return replace(previous, span=clause.span, subject=subject, marks=marks, adjuncts=adjuncts)


def _as_rest_of(clause: Clause, previous: Clause) -> Clause | None:
    """After "9 of the pens are red", "the rest" are the rest of the pens."""
    rest, part = clause.subject, previous.subject
    if not (rest and "rest" in rest.marks and part and part.quantified) or rest.of or rest.number:
        return None
    whole = part.of if part.of and not part.head else replace(part, modifiers=[])
    if whole.head is None or whole.head.unit or "gapped" in clause.marks:
        return None
    named = Phrase(rest.span, head=whole.head, modifiers=whole.modifiers, marks={"definite"})
    return replace(clause, subject=replace(rest, of=named))


def _with_sum_as_subject(clause: Clause) -> Clause | None:
    """ "A prize of $90 was shared" is "$90 was shared", and so for "a 60-inch rope"."""
    lot = clause.subject
    if not (lot and lot.head and "passive" in clause.marks) or lot.quantified or lot.plural:
        return None
    if "each" in lot.marks or not act_of(clause).is_a("split"):
        return None
    if lot.size and lot.size.head:
        return replace(
            clause, subject=replace(lot.size, of=lot.of or Phrase(lot.span, head=lot.head))
        )
    held = lot.of
    named = held and held.number and (held.head or held.number.unit)
    return replace(clause, subject=held) if named else None


def _with_standard_apart(clause: Clause) -> list[Clause] | None:
    """ "... longer than the first, which is 9 feet" also says how long the first is."""
    standard = clause.objects[-1].standard if clause.objects else None
    named = standard.subject if standard else None
    inner = named.clause if named and not named.quantified else None
    if not (named and inner and any(phrase.number for phrase in inner.objects)) or inner.subject:
        return None
    if named.of or any(phrase.comparative for phrase in inner.objects):
        return None
    named.clause = None
    return [clause, about_antecedent(inner, named)]


def _as_equal_holdings(clause: Clause) -> list[Clause] | None:
    """ "Al and Bo have the same number of pens" is "Al has some pens, and Bo as many as Al"."""
    people = clause.subject.members if clause.subject else []
    same = clause.objects[0] if len(clause.objects) == 1 else None
    if len(people) != 2 or not (same and same.of and "same" in same.marks) or same.standard:
        return None
    plain = not (clause.adjuncts or clause.marks & (MOODS - {"initial"}) or same.of.quantified)
    if not (plain and act_of(clause) == HAVE and all(map(is_somebody, people))):
        return None
    first, second = people
    as_many = replace(same.of, marks={"degree"}, standard=Clause(same.span, subject=first))
    return [
        replace(clause, subject=first, objects=[replace(same.of, marks={"vague"}, span=same.span)]),
        replace(clause, subject=second, objects=[as_many]),
    ]


def _with_contents(clause: Clause) -> Iterator[Clause]:
    """ "6 rows with 9 seats to a row" and "6 vans with 9 seats apiece" say what is in each."""
    held = next((a for a in clause.adjuncts if a.preposition == "with" and a.phrase.number), None)
    groups = theme_of(clause)
    if not (held and groups and groups.head and groups.plural) or groups is held.phrase:
        return
    later = clause.adjuncts[clause.adjuncts.index(held) + 1 :]
    each = [a for a in later[:1] if _is_one_of(a, groups) or _is_lot(a)]
    if not (each or "apiece" in held.phrase.marks) or is_measure(groups):
        return
    yield replace(clause, adjuncts=[a for a in clause.adjuncts if a not in (held, *each)])
    lots = each[0].phrase if each and _is_lot(each[0]) else groups
    yield _in_each(replace(held.phrase, marks=held.phrase.marks - {"apiece"}), lots)


def _is_lot(adjunct: Adjunct) -> bool:
    head = adjunct.phrase.head
    counted = head and not (head.has("unit", "is:period") or head.lemma == "time")
    return adjunct.preposition == "per" and bool(counted) and not adjunct.phrase.quantified


def _is_one_of(adjunct: Adjunct, groups: Phrase) -> bool:
    one = adjunct.phrase
    if not (one.head and groups.head) or one.quantified:
        return False
    if adjunct.preposition == "per" or "each" in one.marks:
        return one.head.lemma in (groups.head.lemma, "time")
    return one.head.lemma == groups.head.lemma and "indefinite" in one.marks


def _in_each(contents: Phrase, group: Phrase) -> Clause:
    each = Phrase(group.span, head=group.head, modifiers=group.modifiers, marks={"each"})
    return Clause(
        contents.span,
        verb=common_word("is", contents.span),
        objects=[contents],
        adjuncts=[Adjunct("per", each)],
        marks={"existential", "contents"},
    )


def _so_many_to_each(clause: Clause) -> Iterator[Clause]:
    """ "Packed them 6 to a box" is "packed them, with 6 in each box"."""
    count, first = clause.objects[-1] if clause.objects else None, clause.adjuncts[0]
    one = first.phrase
    if not (count and count.number and one.head and "indefinite" in one.marks) or one.quantified:
        return
    besides = len(clause.objects) == 2 or bool(clause.marks & {"gapped", "passive"})
    besides |= act_of(clause).is_a("move", "arrive", "sit", "stand")
    if count.head or count.of or not besides or first.fronted or one.head.has("is:person", "unit"):
        return
    if first.preposition == "to" or (first.preposition == "in" and one.head.lemma == "row"):
        if (
            len(clause.objects) == 2
            or ("passive" in clause.marks and not act_of(clause).is_a("sell"))
            or (clause.subject and clause.subject.number)
        ):
            yield replace(clause, objects=clause.objects[:-1], adjuncts=clause.adjuncts[1:])
        yield _in_each(count, one)


def _so_many_for_each(clause: Clause) -> Iterator[Clause]:
    """ "Every 6 pears go in a box" is "6 pears go in each box"."""
    lot = clause.subject
    if not (lot and lot.number and "each" in lot.marks) or theme_of(clause) is not lot:
        return
    ones = [a for a in clause.adjuncts if a.phrase.marks == {"indefinite"}]
    if len(ones) != 1:
        raise unsupported("each", "it is unclear what this is for", lot.span)
    each = replace(ones[0], phrase=replace(ones[0].phrase, marks={"each"}))
    adjuncts = [each if adjunct is ones[0] else adjunct for adjunct in clause.adjuncts]
    yield replace(clause, subject=replace(lot, marks=lot.marks - {"each"}), adjuncts=adjuncts)


def _from_and_to(clause: Clause) -> Iterator[Clause]:
    """ "The herd grew from 40 cows to 55" gives what it was at first, and what it is now."""
    ends = [a for a in clause.adjuncts if a.phrase.number and not a.phrase.comparative]
    verb, subject = clause.verb, clause.subject
    if [a.preposition for a in ends] != ["from", "to"] or clause.objects or clause.marks & MOODS:
        return
    if not (verb and verb.verb in _SHIFTS and subject and subject.head) or subject.quantified:
        return
    named = subject.head.has("is:attribute") or any(_is_size(end.phrase) for end in ends)
    if subject.head.has("name", "is:person") or len(clause.adjuncts) > 2:
        return
    for end, stage in zip(ends, ("initial", "final"), strict=True):
        holds = common_word("is" if named else "has", verb.span)
        yield Clause(clause.span, "", subject, holds, objects=[end.phrase], marks={stage})


def _is_size(amount: Phrase) -> bool:
    """A thing is 9 feet or $9, and has 9 gallons."""
    unit = (amount.number and amount.number.unit) or (amount.head and amount.head.unit)
    return bool(unit and unit.dimension != "volume")


def _with_total(clause: Clause) -> Iterator[Clause]:
    """ "Iced 9 buns and then some more, for a total of 20" is "... and iced 20 in all"."""
    last = clause.adjuncts[-1]
    total = last.phrase
    things = clause.objects[-1] if clause.objects else None
    if not (things and total.number and "total" in total.marks and last.preposition == "for"):
        return
    if is_measure(total) or (total.head and things.head and total.head.lemma != things.head.lemma):
        return
    if "gapped" in clause.marks and (things.head or not total.head):
        yield replace(clause, adjuncts=clause.adjuncts[:-1])
        marks = clause.marks & _TENSES | {"total"}
        yield replace(clause, link="", objects=[total], adjuncts=[], tails=[], marks=marks)


def _as_outcome(clause: Clause) -> list[Clause] | None:
    """ "That made 40" and "the herd grew to 40" give the new amount."""
    verb, subject = clause.verb, clause.subject
    level = theme_of(clause)
    if not (verb and subject and level and level.number) or level is subject or level.comparative:
        return None
    if clause.marks & MOODS or clause.tails or "passive" in clause.marks or subject.quantified:
        return None
    links = [adjunct.preposition for adjunct in clause.adjuncts if adjunct.phrase is level]
    others = [adjunct for adjunct in clause.adjuncts if adjunct.phrase is not level]
    if any(a.phrase.quantified for a in others) or len(clause.objects) + len(links) > 1:
        return None
    now = replace(
        clause, objects=[level], adjuncts=others, particles=[], marks=clause.marks | {"final"}
    )
    is_tally = bool(subject.head and subject.head.lemma in _TALLIES) or subject.marks == _THAT
    reaches = (verb.verb in _SHIFTS and links == ["to"]) or (verb.verb == "reach" and not links)
    if is_tally and not subject.of and (reaches or (verb.verb == "make" and not subject.head)):
        there = now.marks | {"existential"}
        return [replace(now, subject=None, verb=common_word("is", verb.span), marks=there)]
    if reaches and links and verb.verb != "go" and not (subject.plural or is_somebody(subject)):
        named = bool(subject.head and subject.head.has("is:attribute")) or _is_size(level)
        return [replace(now, verb=common_word("is" if named else "has", verb.span))]
    return None


def _as_number_of(clause: Clause) -> list[Clause] | None:
    """ "The snakes are 5 fewer than the frogs" is "there are 5 fewer snakes than frogs"."""
    subject, verb = clause.subject, clause.verb
    if not (subject and subject.head and subject.plural and verb and verb.has("be")):
        return None
    said = clause.objects[0] if len(clause.objects) == 1 else None
    if not (said and said.standard and said.standard.subject) or subject.quantified:
        return None
    bare = not (said.head or said.scale or is_measure(said) or "apiece" in said.marks)
    other = said.standard.subject
    if not (bare and other.head and other.plural) or subject.possessor or other.quantified:
        return None
    if said.factor or subject.head.has("is:attribute", "is:money") or "degree" in said.marks:
        return None
    standard = replace(said.standard, subject=replace(other, marks=set()))
    counted = replace(said, head=subject.head, modifiers=subject.modifiers, standard=standard)
    marks = clause.marks | {"existential"}
    return [replace(clause, subject=None, objects=[counted], marks=marks)]


def _as_members(clause: Clause) -> list[Clause] | None:
    """ "A family of 4 eats 2 eggs each" is said of the 4."""
    subject = clause.subject
    if not (subject and subject.head and subject.of and subject.of.number) or subject.quantified:
        return None
    apiece = clause.marks & {"each", "apiece"} or any("apiece" in p.marks for p in clause.objects)
    apiece = apiece or ("passive" in clause.marks and act_of(clause).is_a("split"))
    if not (apiece and subject.head.has("is:group")) or subject.plural or "each" in subject.marks:
        return None
    members = subject.of.head or common_word("people", subject.of.span)
    return [replace(clause, subject=replace(subject.of, head=members))]


_RULES = (
    with_lack_as_gain,
    with_means_first,
    with_contents_first,
    with_stage_as_holding,
    _with_contents,
    _so_many_to_each,
    _so_many_for_each,
    _from_and_to,
    _with_total,
)
