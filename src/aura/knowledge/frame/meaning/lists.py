"""Gives each further item of a list to the clause that it continues."""

from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.subordinates import about_antecedent
from aura.knowledge.frame.meaning.themes import is_frequency, is_measure, is_price
from aura.knowledge.frame.model import HAVE


def regrouped(clauses: list[Clause]) -> list[Clause]:
    """The clauses of a sentence. An item after "and" need not go with the verb nearest to it."""
    told: list[Clause] = []
    if not clauses:
        return told
    _mark_suppositions(clauses)
    for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
        if following and "contents" in following.marks:
            clause.marks.add("dealing")
        if told and _explains(clause, told[-1]):
            clause.link = "after"
        _article_as_each(clause)
        _without_pieces(clause)
        _span_as_time(clause)
        if told and "gapped" in clause.marks:
            _lend_units(told[-1], clause)
            _without_unit_of_price(told[-1], clause)
        if not (told and "gapped" in clause.marks and clause.objects):
            told += _two_periods(clause) or [clause]
        elif _is_how_often(clause, told[-1]):
            own = [adjunct for adjunct in clause.adjuncts if adjunct not in told[-1].adjuncts]
            told[-1].objects.append(clause.objects[-1])
            told[-1].adjuncts += own
        elif holder := _holder_before(clause, told):
            told.append(
                replace(
                    holder,
                    span=clause.span,
                    objects=clause.objects[-1:],
                    marks=holder.marks | {"gapped"},
                )
            )
        elif _continues_tail(clause, told[-1]):
            tail = told[-1].tails[-1]
            own = [adjunct for adjunct in clause.adjuncts if not adjunct.fronted]
            objects = [*tail.objects[:-1], clause.objects[-1]]
            marks = tail.marks | {"gapped"}
            told[-1].tails.append(replace(tail, objects=objects, adjuncts=own, marks=marks))
        else:
            told.append(_as_further_lot(clause, told) or clause)
    return told


def _explains(clause: Clause, holding: Clause) -> bool:
    """In "she has 15 although she lost 4", the loss comes first."""
    concedes = clause.link in ("although", "though", "even though") and "past" in clause.marks
    held = act_of(holding) == HAVE and holding.quantified and "question" not in holding.marks
    return concedes and held and act_of(clause).is_a("credit", "debit")


def _mark_suppositions(clauses: list[Clause]) -> None:
    """In "if she had 4 more, she would have 15", neither amount is what she has."""
    outcomes = [c for c in clauses if "future" in c.marks and act_of(c) == HAVE and c.link != "if"]
    for clause in clauses if outcomes else ():
        if clause.link == "if" and "past" in clause.marks:
            clause.marks.add("supposed")
        if clause.link == "if" and clause.span > outcomes[0].span and outcomes[0].quantified:
            clause.link = "if" if "question" in outcomes[0].marks else "after"


def _article_as_each(clause: Clause) -> None:
    """The "a car" of "washed them for $5 a car" is no further object."""
    for adjunct in clause.adjuncts if clause.quantified and "past" not in clause.marks else ():
        unit = adjunct.phrase
        if adjunct.preposition in ("on", "within") and _is_one_unit(unit) and not adjunct.fronted:
            adjunct.preposition, unit.marks = "per", {"each"}  # "25 miles on a gallon"
    one = clause.objects[-1] if clause.objects else None
    if not (one and one.head and one.marks == {"indefinite"}) or one.quantified or one.of:
        return
    before = [phrase for phrase in clause.phrases() if phrase.span[1] + 1 == one.span[0]]
    if any(phrase.number and is_measure(phrase) for phrase in before):
        clause.adjuncts.append(Adjunct("per", replace(clause.objects.pop(), marks={"each"})))


def _is_one_unit(phrase: Phrase) -> bool:
    bare = phrase.marks == {"indefinite"} and not (phrase.quantified or phrase.modifiers)
    return bare and is_measure(phrase) and phrase.clause is None


def _span_as_time(clause: Clause) -> None:
    """The "all summer" of "took lessons all summer" says when."""
    span = clause.objects[-1] if len(clause.objects) > 1 else None
    if span and span.head and span.head.has("is:period") and span.marks == {"all"}:
        clause.adjuncts.append(Adjunct("", clause.objects.pop()))


def _without_pieces(clause: Clause) -> None:
    """ "7 pieces of $5 bills" are 7 bills."""
    for phrase in clause.objects:
        inner = phrase.of
        if phrase.head and phrase.head.lemma == "piece" and inner and inner.size and inner.plural:
            phrase.head, phrase.size, phrase.of = inner.head, inner.size, None


def _two_periods(clause: Clause) -> list[Clause]:
    """ "8 hours a day 5 days a week" is a list that lacks its comma."""
    rates = [adjunct for adjunct in clause.adjuncts if adjunct.preposition == "per"]
    if not (len(clause.objects) == len(rates) == 2 and all(p.number for p in clause.objects)):
        return []
    (first, second), others = clause.objects, [a for a in clause.adjuncts if a not in rates]
    if not rates[0].phrase.span < second.span or is_frequency(second):
        return []
    listed = clause.marks | {"gapped", "shared"}
    return [
        replace(clause, objects=[first], adjuncts=[*others, rates[0]]),
        replace(clause, link="", objects=[second], adjuncts=[rates[1]], marks=listed),
    ]


def _is_how_often(clause: Clause, before: Clause) -> bool:
    """ "Eats 2 eggs, 3 times a day" is "eats 2 eggs 3 times a day"."""
    if clause.link or len(before.objects) != 1 or not before.objects[0].number:
        return False
    rates = [adjunct for adjunct in before.adjuncts if adjunct not in clause.adjuncts]
    return is_frequency(clause.objects[-1]) and not (is_frequency(before.objects[0]) or rates)


def _continues_tail(clause: Clause, main: Clause) -> bool:
    """The 4 of "had 9 left after giving 3 to Al and 4 to Bo" are given, and not had."""
    tail = main.tails[-1] if main.tails else None
    if not (tail and any(phrase.number for phrase in tail.objects)) or "fronted" in tail.marks:
        return False
    is_bound = act_of(main).is_a("take", "need", "use", "pay", "cost")
    if (is_bound and tail.link not in ("after", "before")) or clause.tails or not main.objects:
        return False
    item = _noun(clause.objects[-1])
    return item != _noun(main.objects[-1]) or item in ("", _noun(tail.objects[-1]))


def _holder_before(clause: Clause, told: list[Clause]) -> Clause | None:
    """The 9 of "took 2 from a pond that had 5 frogs and 9 newts" are the pond's."""
    main = next((c for c in reversed(told) if c.verb is clause.verb), None)
    place = (
        max((a.phrase for a in main.adjuncts), key=lambda p: p.span, default=None) if main else None
    )
    if place is None or clause.tails or any(not a.fronted for a in clause.adjuncts):
        return None
    if place.clause and place.clause.quantified and not place.clause.subject:
        inner = about_antecedent(place.clause, place)
    elif told[-1].subject and told[-1].subject.span == place.span:
        inner = told[-1]
    else:
        return None
    return inner if act_of(inner) == HAVE else None


def _without_unit_of_price(before: Clause, clause: Clause) -> None:
    """In "4 yards at $3 a yard and 6 buttons", the "a yard" is not said of the buttons."""
    if not any(map(is_price, clause.adjuncts)):
        units = [per for price, per in pairwise(before.adjuncts) if is_price(price)]
        clause.adjuncts = [a for a in clause.adjuncts if a.preposition != "per" or a not in units]


def _lend_units(before: Clause, clause: Clause) -> None:
    """ "Played tag for 15 minutes and chess for 25" is "... for 25 minutes"."""
    units = {a.preposition: a.phrase.head for a in before.adjuncts if is_measure(a.phrase)}
    if clause.objects and not before.objects and set(clause.particles[-1:]) & units.keys():
        clause.adjuncts.append(Adjunct(clause.particles[-1], clause.objects.pop()))
        clause.particles = clause.particles[:-1]
    for adjunct in clause.adjuncts:
        bare = adjunct.phrase
        if bare.number and not (bare.head or bare.of or bare.number.unit):
            bare.head = units.get(adjunct.preposition)


def _noun(phrase: Phrase) -> str:
    if phrase.number and phrase.number.unit:
        return phrase.number.unit.name
    return phrase.head.lemma if phrase.head else ""


def _as_further_lot(clause: Clause, told: list[Clause]) -> Clause | None:
    """In "baked 4 trays with 9 in each and 3 trays with ...", the 3 trays are baked too."""
    main = next((c for c in reversed(told) if c.verb and "contents" not in c.marks), None)
    lot = clause.objects[-1]
    if not (main and main.objects and "contents" in told[-1].marks and lot.head) or is_measure(lot):
        return None
    is_another = lot.head.has("is:container") and "indefinite" in lot.marks
    is_another |= "dealing" in clause.marks or any(a.preposition == "with" for a in clause.adjuncts)
    if lot.head.lemma != _noun(main.objects[-1]) and not is_another:
        return None
    own = [adjunct for adjunct in clause.adjuncts if "each" not in adjunct.phrase.marks]
    listed = main.marks - {"dealing"} | {"gapped", "shared"}
    return replace(
        main, span=clause.span, objects=[lot], adjuncts=own or main.adjuncts, marks=listed
    )
