"""Clauses that say one thing in the form of another, put into the form that the reader knows."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.doubts import check_asserts
from aura.knowledge.frame.grammar.ellipsis import share_time_of_deeds
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.grammar.verbs import MOODS
from aura.knowledge.frame.words import Word, common_word

_DEALING = ("give", "put", "split")


def rewritten(clauses: list[Clause]) -> list[Clause]:
    """The clauses of a sentence, with those that they hold drawn out beside them."""
    _pass_on_moods(clauses)
    _pair_off(clauses)
    _mark_series(clauses)
    _sorts_without_their_noun(clauses)
    drawn_out = list(_with_wholes_first(_without_all_but(clauses)))
    for rule in (
        _with_participle_as_verb,
        _as_order,
        _as_offer,
        _with_owner_first,
        _as_receipt,
        _with_side_as_scale,
    ):
        drawn_out = list(map(rule, drawn_out))
    for clause in drawn_out:
        check_asserts(clause)
        share_time_of_deeds(clause)
        _with_as_of(clause)
        _size_as_amount(clause)
        _quotes_as_unit_prices(clause)
        _states_as_sorts(clause)
        _sorts_as_members(clause)
        _plain_purposes(clause)
        _articles_as_ones(clause)
        _dealing_as_purpose(clause)
    return drawn_out


def without_wonderings(clauses: list[Clause], words: list[Word]) -> list[Clause]:
    """ "She wants to know how many there are" asks nothing, while the real question is to come."""
    reported = {
        word.span[0]
        for verb, word in pairwise(words)
        if "wh" in word.classes and verb.has("verb", "particle")
    }
    counted = [c for c in clauses if any(phrase.number for phrase in c.phrases())]
    wonderings = [c for c in clauses if c.span[0] in reported and c not in counted]
    return [
        clause
        for clause in clauses
        if clause not in wonderings or any(c.link == "if" for c in counted)
    ]


def _pass_on_moods(clauses: list[Clause]) -> None:
    """What somebody wants to make sure of is a wish, and what they do not know is in doubt."""
    for outer, inner in pairwise(clauses):
        if "contrast" in inner.marks and outer.marks & {"wish", "goal"}:
            outer.marks.add("unrealised")  # "wanted to eat 5, but ate 3"
        aim = outer.tails[-1] if outer.tails else outer
        if aim.link == "to" and aim.verb and aim.verb.verb == "ensure":
            inner.marks.add("wish")
        if inner.link == "if" and outer.verb and outer.verb.verb in ("ask", "wonder", "check"):
            inner.marks |= set() if outer.quantified else {"hedged"}
        reports = outer.verb and "report" in outer.verb.classes and not outer.objects
        if reports and outer.verb and not inner.link and "question" not in inner.marks:
            if outer.verb.verb == "ensure" and outer.marks & {"wish", "goal"}:
                inner.marks.add("wish")
            if "opine" in outer.verb.classes or outer.marks & {"negated", "hedged"}:
                inner.marks.add("hedged")


def _pair_off(clauses: list[Clause]) -> None:
    """ "Al and Bo have 3 and 5 pens respectively" gives Al the 3, and Bo the 5."""
    for end, last in enumerate(clauses, start=1):
        if "respectively" not in last.marks:
            continue
        members = last.subject.members if last.subject else []
        listed = clauses[max(end - len(members), 0) : end]
        whole = len(listed) == len(members) > 1 and "gapped" not in listed[0].marks
        parallel = all(len(c.objects) == 1 and c.subject is last.subject for c in listed)
        if not (whole and parallel) or any(member.quantified for member in members):
            raise unsupported("respectively", "it is unclear what goes with what", last.span)
        named = last.objects[0]
        for clause, member in zip(listed, members, strict=True):
            clause.subject, amount = member, clause.objects[0]
            clause.marks -= {"gapped", "shared", "listed", "respectively"}
            if amount.number and not (amount.head or amount.number.unit):
                amount.head, amount.modifiers = named.head, named.modifiers
                amount.of, amount.scale = named.of, named.scale


def _sorts_without_their_noun(clauses: list[Clause]) -> None:
    """ "2 chocolate, 3 vanilla and 4 lemon" are sorts of something that was named before."""
    if len(clauses) < 2 or not all("gapped" in clause.marks for clause in clauses[1:]):
        return
    phrases = [clause.objects[-1] for clause in clauses if clause.objects]
    if len(phrases) == len(clauses) and all(map(_is_flavour, phrases)):
        for phrase in phrases:
            phrase.modifiers, phrase.head = [*phrase.modifiers, *filter(None, [phrase.head])], None


def _mark_series(clauses: list[Clause]) -> None:
    """ "81, 73 and 90" are so many values of one thing, and a unit at the end is that of all."""
    values = [clause.objects[-1] for clause in clauses if clause.objects]
    listed = len(values) == len(clauses) > 2 and all("gapped" in c.marks for c in clauses[1:])
    alike = all(clause.adjuncts == clauses[-1].adjuncts for clause in clauses)
    plain = all(v.number and not (v.comparative or v.modifiers or v.marks) for v in values)
    if listed and alike and plain and not any(value.head or value.of for value in values[:-1]):
        for value in values:
            value.head, value.of, value.marks = values[-1].head, values[-1].of, {"series"}


def _is_flavour(phrase: Phrase) -> bool:
    several = phrase.number and phrase.number.value != 1 and not phrase.of
    head = phrase.head
    return bool(
        several and head and head.has("is:food", "is:material") and "plural" not in head.classes
    )


def _without_all_but(clauses: list[Clause]) -> Iterator[Clause]:
    """ "Sold all but 4" is "sold some, and has 4 left"."""
    for clause in clauses:
        kept = [phrase for phrase in clause.phrases() if "all_but" in phrase.marks]
        if not kept:
            yield clause
            continue
        verb, phrase = clause.verb, kept[0]
        parts = verb and "debit" in verb.classes and clause.subject and not clause.marks & MOODS
        if (
            not (parts and phrase.number and kept == clause.objects[-1:])
            or phrase.comparative
            or (phrase.of and (phrase.of.quantified or phrase.of.modifiers))
        ):
            raise unsupported("except", "the grammar has no rule for this", phrase.span)
        gone = replace(phrase, number=None, marks={"vague"})
        yield replace(clause, objects=[*clause.objects[:-1], gone])
        rest = (
            replace(phrase, of=None, marks=set())
            if not phrase.head
            else replace(phrase, marks=set())
        )
        has = common_word("has", phrase.span)
        yield Clause(
            phrase.span, "and", clause.subject, has, objects=[rest], marks={"left", "shared"}
        )


def _with_participle_as_verb(clause: Clause) -> Clause:
    """ "There are 4 boys making 2 kites each" and "she saw 4 boys make 2 kites each"."""
    verb = clause.verb
    presents = "existential" in clause.marks or bool(verb and "see" in verb.classes)
    if not presents or len(clause.objects) != 1 or len(clause.tails) != 1:
        return clause
    (doers,), (tail,) = clause.objects, clause.tails
    if (
        doers.of
        and not doers.head
        and not tail.link
        and tail.particles
        and "question" not in clause.marks
    ):
        return replace(tail, span=clause.span, subject=doers)  # "sees half of them fly away"
    alive = doers.number and doers.head and doers.head.has("is:person", "is:animal")
    if not alive or tail.link or "passive" in tail.marks or "question" in clause.marks:
        return clause
    if not any(phrase.number for phrase in tail.objects):
        return clause
    marks = tail.marks | clause.marks - {"existential"}
    adjuncts = clause.adjuncts + tail.adjuncts
    return replace(tail, span=clause.span, subject=doers, adjuncts=adjuncts, marks=marks)


def _with_wholes_first(clauses: Iterable[Clause]) -> Iterator[Clause]:
    """ "In a class of 28 pupils, 13 are boys" first says how many the class has."""
    for clause in clauses:
        part = clause.subject
        for adjunct in clause.adjuncts if part and part.quantified else ():
            body, members = adjunct.phrase, adjunct.phrase.of
            if not (adjunct.fronted and adjunct.preposition == "in" and members and members.number):
                continue
            if members.head and "indefinite" in body.marks and part and not part.head:
                clause.adjuncts = [other for other in clause.adjuncts if other is not adjunct]
                if "whole_told" not in body.marks:
                    body.marks.add("whole_told")
                    has = common_word("has", body.span)
                    yield Clause(body.span, "", replace(body, of=None), has, objects=[members])
        yield clause


def _as_order(clause: Clause) -> Clause:
    """ "Al told Bo to swim 9 laps" sets Bo a goal, as do "wants Bo to" and "it says to"."""
    verb, tails = clause.verb, clause.tails
    if not (verb and len(tails) == 1 and tails[0].link == "to") or clause.marks & MOODS:
        return clause
    (tail,) = tails
    states = any(phrase.number or "same" in phrase.marks for phrase in tail.objects)
    if not states or any(phrase.quantified for phrase in clause.objects):
        return clause
    told = replace(tail, span=clause.span, link=clause.link, marks=tail.marks | clause.marks)
    if verb.verb == "say" and not clause.objects:
        return replace(told, subject=clause.subject)
    if len(clause.objects) != 1 or clause.adjuncts or clause.objects[0].plural:
        return clause
    mood = "goal" if "order" in verb.classes else "wish" if "wish" in verb.classes else ""
    return replace(told, subject=clause.objects[0], marks=told.marks | {mood}) if mood else clause


def _as_offer(clause: Clause) -> Clause:
    """ "Pens are sold at 3 for $2" and "it sells pens 3 for $2" say that 3 pens cost $2."""
    prices = [a for a in clause.adjuncts if a.preposition == "for" and a.phrase.number]
    counts = [*clause.objects, *(a.phrase for a in clause.adjuncts if a.preposition == "at")]
    counts = [p for p in counts if p.number and not (p.head or p.of or p.number.unit or p.marks)]
    if not (
        clause.verb and clause.verb.has("sell", "be", "cost") and len(prices) == len(counts) == 1
    ):
        return clause
    others = [phrase for phrase in clause.objects if phrase is not counts[0]]
    sold_by = "sell" in clause.verb.classes and "passive" not in clause.marks
    goods = others[0] if others else None if sold_by else clause.subject
    if (
        not (goods and goods.plural and not goods.members)
        or goods.quantified
        or clause.marks & MOODS
    ):
        return clause
    lot = replace(counts[0], head=goods.head, modifiers=goods.modifiers)
    cost = common_word("cost", clause.span)
    return Clause(
        clause.span, clause.link, lot, cost, objects=[prices[0].phrase], marks={"present"}
    )


def _with_owner_first(clause: Clause) -> Clause:
    """ "12 belong to Bo" is "Bo has 12"."""
    owners = [adjunct for adjunct in clause.adjuncts if adjunct.preposition == "to"]
    if not (clause.verb and clause.verb.verb == "belong" and clause.subject and len(owners) == 1):
        return clause
    adjuncts = [adjunct for adjunct in clause.adjuncts if adjunct is not owners[0]]
    has = common_word("has", clause.verb.span)
    return replace(
        clause, subject=owners[0].phrase, verb=has, objects=[clause.subject], adjuncts=adjuncts
    )


def _as_receipt(clause: Clause) -> Clause:
    """ "Bo was given $5 by Al" is "Bo got $5 from Al"."""
    verb = clause.verb
    given = (
        verb and "give" in verb.classes and "pay" not in verb.classes and "passive" in clause.marks
    )
    receiver = clause.subject and (clause.subject.pronoun or clause.subject.head)
    if (
        not (verb and given and clause.objects and receiver)
        or clause.subject is None
        or clause.subject.quantified
    ):
        return clause
    if not receiver.has("name", "nominative", "is:person", "is:group"):
        return clause
    adjuncts = [
        replace(a, preposition="from") if a.preposition == "by" else a for a in clause.adjuncts
    ]
    got = common_word("bought" if "sell" in verb.classes else "got", clause.span)
    return replace(clause, verb=got, adjuncts=adjuncts, marks=clause.marks - {"passive"})


def _with_side_as_scale(clause: Clause) -> Clause:
    """ "Each side of a square is 5 cm long" gives the square a measure, as "5 cm wide" would."""
    side, verb = clause.subject, clause.verb
    if not (side and side.head and side.head.text in ("side", "edge") and "each" in side.marks):
        return clause
    lengths = [
        phrase for phrase in clause.objects if phrase.scale == "length" or _is_length(phrase)
    ]
    if not (verb and verb.has("be", "measure")) or len(lengths) != 1 or side.modifiers:
        return clause
    lengths[0].scale = "side"
    figure = side.of or Phrase(side.span, pronoun=common_word("it", side.span))
    return replace(clause, subject=figure, verb=common_word("is", verb.span))


def _is_length(phrase: Phrase) -> bool:
    unit = phrase.head and phrase.head.unit
    return bool(unit and unit.dimension == "length") and not phrase.scale


def _with_as_of(clause: Clause) -> None:
    """ "Reads a book with 3 chapters" is "reads a book of 3 chapters"."""
    keeps = clause.verb and (
        clause.verb.has("hold", "buy", "be") or clause.verb.verb in ("read", "get")
    )
    if not (keeps and len(clause.objects) == 1 and clause.adjuncts) or "gapped" in clause.marks:
        return
    (holder,), adjunct = clause.objects, clause.adjuncts[-1]
    content = adjunct.phrase
    counted = (
        content.number
        and content.head
        and content.plural
        and not content.head.has("unit", "is:person")
    )
    can_hold = holder.head and holder.head.has("is:container", "is:book") and not holder.of
    plain = not (content.marks or content.comparative or "listed" in clause.marks)
    single = holder.marks == {"indefinite"}
    if adjunct.preposition == "with" and counted and can_hold and single and plain:
        holder.of = clause.adjuncts.pop().phrase


def _size_as_amount(clause: Clause) -> None:
    """To cut "a 36-inch ribbon" into pieces is to cut 36 inches of ribbon."""
    cuts = clause.verb and ("split" in clause.verb.classes or clause.verb.verb in ("cut", "slice"))
    whole = clause.subject if "passive" in clause.marks else next(iter(clause.objects), None)
    source = next((a.phrase for a in clause.adjuncts if a.preposition == "from"), None)
    whole = source if source and source.size else whole
    if not (cuts and whole and whole.size and whole.size.head and whole.size.head.unit):
        return
    divided = whole is source or any(a.preposition == "into" for a in clause.adjuncts)
    if whole.marks == {"indefinite"} and divided:
        sorts = [word for word in whole.modifiers if word.text != "long"]
        whole.of = Phrase(whole.span, head=whole.head, modifiers=sorts)
        whole.number, whole.head = whole.size.number, whole.size.head
        whole.size, whole.modifiers, whole.marks = None, [], set()


def _states_as_sorts(clause: Clause) -> None:
    """ "52 keys that are white" are 52 white keys."""
    for phrase in clause.objects:
        inner = phrase.clause
        if not (phrase.number and inner and inner.verb and inner.verb.has("be")):
            continue
        said = inner.subject or inner.objects or inner.tails or inner.quantified
        if len(inner.states) == 1 and not said and inner.marks <= {"past", "present"}:
            phrase.modifiers, phrase.clause = [*phrase.modifiers, *inner.states], None
            clause.adjuncts += inner.adjuncts


def _quotes_as_unit_prices(clause: Clause) -> None:
    """Shares are quoted by the piece, so "50 shares at $9" cost $9 each."""
    counted = any(p.number and p.head and p.head.lemma == "share" for p in clause.objects)
    for adjunct in clause.adjuncts if counted else ():
        price = adjunct.phrase
        rated = any(other.preposition == "per" for other in clause.adjuncts)
        if (
            adjunct.preposition == "at"
            and price.number
            and price.number.unit
            and not (price.marks or rated)
        ):
            price.marks.add("apiece")


def _sorts_as_members(clause: Clause) -> None:
    """ "Red and blue balls", with no number, are red balls and blue balls."""
    for phrase in clause.objects:
        if phrase.marks == {"either"} and phrase.plural and not (phrase.quantified or phrase.of):
            sorts = [word for word in phrase.modifiers if "adjective" in word.classes]
            shared = [word for word in phrase.modifiers if word not in sorts]
            phrase.members = [
                Phrase(phrase.span, modifiers=[sort, *shared], head=phrase.head) for sort in sorts
            ]
            phrase.head, phrase.modifiers, phrase.marks = None, [], set()


def _plain_purposes(clause: Clause) -> None:
    """The "more" of "drove there to sell more" is an aim, and compares nothing."""
    if "question" in clause.marks:
        return
    for tail in clause.tails:
        for phrase in tail.objects if tail.link == "to" else ():
            bare = not (phrase.number or phrase.factor or phrase.standard or phrase.scale)
            if phrase.direction > 0 and bare:
                phrase.direction = 0


def _articles_as_ones(clause: Clause) -> None:
    """ "For a week" is for one week, and "to wash a pound of clothes" one pound."""
    adjuncts = [*clause.adjuncts, *(a for tail in clause.tails for a in tail.adjuncts)]
    phrases = [adjunct.phrase for adjunct in adjuncts if adjunct.preposition == "for"]
    phrases += [phrase for tail in clause.tails if tail.link == "to" for phrase in tail.objects]
    durations = [a.phrase for a in clause.adjuncts if a.preposition == "in" and a.phrase.number]
    if any(phrase.head and "is:period" in phrase.head.classes for phrase in durations):
        phrases += clause.objects
    if "question" in clause.marks:
        phrases += [a.phrase for a in adjuncts if a.preposition in ("in", "during", "over")]
    if not clause.quantified and "question" not in clause.marks:
        phrases += [
            *clause.objects[:1],
            *(a.phrase for a in adjuncts if a.preposition in ("by", "at", "with")),
        ]
        phrases = [phrase for phrase in phrases if _only_measures(phrase)]
    for phrase in phrases:
        if _is_one_unit(phrase):
            span = (phrase.span[0], phrase.span[0] + 1)
            phrase.number = Word("a", span, frozenset({"number", "cardinal"}), value=Fraction(1))
            phrase.marks, phrase.modifiers = set(), []


def _only_measures(phrase: Phrase) -> bool:
    """A dollar and an hour are amounts wherever they stand. A cup or a yard may be a thing."""
    head = phrase.head
    return bool(head and head.unit and (phrase.of or not head.has("is:container", "is:place")))


def _is_one_unit(phrase: Phrase) -> bool:
    unit = phrase.head and phrase.head.unit and not phrase.head.has("plural", "coin")
    words = {word.text for word in phrase.modifiers}
    whole = words <= {"whole", "entire", "full"}
    return bool(unit) and whole and phrase.marks == {"indefinite"} and not phrase.quantified


def _dealing_as_purpose(clause: Clause) -> None:
    """ "9 books that she is putting on 3 shelves" are "9 books to put on 3 shelves"."""
    for phrase in clause.objects:
        inner = phrase.clause
        if not (phrase.number and inner and inner.subject and inner.subject.pronoun):
            continue
        if deals_out(inner) and inner.marks & {"wish", "goal", "future", "progressive"}:
            phrase.clause = None
            marks = inner.marks & {"evenly", "negated", "hedged"}
            clause.tails.append(replace(inner, link="to", subject=None, marks=marks))


def deals_out(clause: Clause) -> bool:
    """Whether a clause with no object spreads something over a counted group."""
    counted = [adjunct.phrase for adjunct in clause.adjuncts if adjunct.phrase.quantified]
    if clause.objects or clause.tails or len(counted) != 1 or not counted[0].number:
        return False
    (group,) = counted
    whole = not (group.head and group.head.unit) and not (group.number and group.number.unit)
    return whole and "each" not in group.marks and bool(clause.verb and clause.verb.has(*_DEALING))
