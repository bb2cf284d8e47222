"""Which phrase a clause is about, and what sort of amount each phrase is."""

from msgspec.structs import replace

from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.model import HAVE
from aura.knowledge.frame.words import Word, common_word

CURRENCY = ("bill", "note", "coin")  # a "$5 bill" is $5, and has no price


def theme_of(clause: Clause) -> Phrase | None:
    """The phrase whose amount the clause is about."""
    objects = [p for p in clause.objects if has_amount(p)]
    if objects:
        return objects[0] if len(objects) > 1 and is_frequency(objects[1]) else objects[-1]
    if clause.subject and has_amount(clause.subject):
        return clause.subject
    shared_out = "passive" in clause.marks and act_of(clause).is_a("split", "put", "give")
    if (
        shared_out
        and clause.subject
        and clause.subject.plural
        and not any(is_price(a) for a in clause.adjuncts)
    ):
        return None
    for adjunct in clause.adjuncts:
        prices_object = is_price(adjunct) and any(map(names_things, clause.objects))
        if has_amount(adjunct.phrase) and adjunct.preposition != "per" and not prices_object:
            return adjunct.phrase if is_measure(adjunct.phrase) or not clause.objects else None
    return None


def with_attribute_as_verb(clause: Clause) -> Clause:
    """ "It has a width of 3 feet" says what "it is 3 feet wide" does."""
    named = clause.objects[0] if len(clause.objects) == 1 else None
    if (
        (
            named
            and named.head
            and named.head.has("is:scale_noun")
            and named.of
            and named.of.number
            and act_of(clause) == HAVE
        )
        and not named.modifiers
        and not named.of.comparative
    ):
        amount = replace(named.of, scale="" if named.head.lemma == "capacity" else named.head.lemma)
        verb = common_word("is" if amount.scale else "holds", named.span)
        subject = clause.subject or Phrase(named.span, pronoun=common_word("it", named.span))
        return replace(
            clause,
            subject=subject,
            verb=verb,
            objects=[amount],
            marks=clause.marks - {"existential"} | named.marks & {"total"},
        )
    return clause


def has_amount(phrase: Phrase) -> bool:
    inner = phrase.of
    if phrase.head and phrase.head.has("is:attribute") and not phrase.quantified:
        return "same" in phrase.marks
    wraps = bool(inner and inner.quantified and not phrase.head and "each" not in phrase.marks)
    return phrase.quantified or wraps or is_rest(phrase)


def is_rest(phrase: Phrase) -> bool:
    return "left" in phrase.marks and "definite" in phrase.marks and not phrase.number


def names_things(phrase: Phrase) -> bool:
    if phrase.members:
        return all(map(names_things, phrase.members))
    if phrase.pronoun:
        return phrase.pronoun.text in ("them", "it")
    if phrase.head is None:
        return bool(phrase.marks & {"vague", "all", "demonstrative", "another", "prop"})
    return not phrase.head.has("name") or bool(phrase.marks)


def tells_event(tail: Clause) -> bool:
    moves = act_of(tail).is_a("credit", "debit")
    vague = any("vague" in p.marks for phrase in tail.objects for p in (phrase, *phrase.members))
    buys_one = act_of(tail).is_a("buy") and any(
        "indefinite" in phrase.marks for phrase in tail.objects
    )
    return tail.quantified or ("fronted" in tail.marks and ((moves and vague) or buys_one))


def is_manner(word: Word) -> bool:
    """Whether an adverb says how a deed is done, rather than only stress it or place it in time."""
    unclassed = word.classes <= {"adverb", "unknown"} and word.text.endswith("ly")
    return unclassed or word.has("manner")


def is_frequency(phrase: Phrase) -> bool:
    return "occasions" in phrase.marks or bool(
        phrase.number and phrase.head and phrase.head.text == "times"
    )


def is_measure(phrase: Phrase) -> bool:
    return bool((phrase.number and phrase.number.unit) or (phrase.head and phrase.head.unit))


def is_bill(phrase: Phrase) -> bool:
    """Whether a phrase names all that is to be paid: "her bill", and not "a $5 bill"."""
    named = phrase.head and phrase.head.lemma in ("bill", "tab")
    return bool(named) and not (phrase.plural or phrase.size or phrase.modifiers)


def is_price(adjunct: Adjunct) -> bool:
    return adjunct.preposition in ("for", "at") and is_money(adjunct.phrase)


def is_money(phrase: Phrase) -> bool:
    unit = (phrase.number and phrase.number.unit) or (phrase.head and phrase.head.unit)
    return bool(unit and unit.dimension == "money")


def with_sale_as_verb(clause: Clause) -> Clause:
    """ "There were 9 cakes sold" says what "9 cakes were sold" does."""
    kept_by = clause.subject and clause.subject.head
    in_shop = kept_by and kept_by.has("is:place") and clause.verb and clause.verb.has("have")
    if not ("existential" in clause.marks or in_shop) or len(clause.objects) != 1:
        return clause
    (things,) = clause.objects
    inner = [*clause.tails, *filter(None, [things.clause])]
    if len(inner) != 1 or "passive" not in inner[0].marks or inner[0].quantified:
        return clause
    (sale,) = inner
    if not act_of(sale).is_a("sell", "check out") or "negated" in sale.marks:
        return clause
    marks = clause.marks - {"existential"} | {"passive"}
    return replace(
        sale,
        span=clause.span,
        link=clause.link,
        subject=replace(things, clause=None),
        adjuncts=clause.adjuncts + sale.adjuncts,
        marks=marks,
    )


def is_headcount(phrase: Phrase) -> bool:
    """Whether a list counts people by naming some and numbering the rest: "Bo and 3 friends"."""
    counted = [m for m in phrase.members if m.number and m.head and m.head.has("is:person")]
    others = [member for member in phrase.members if member not in counted]
    plain = not any(m.comparative or m.clause or m.of or m.adjuncts for m in phrase.members)
    return plain and len(counted) == 1 and bool(others) and all(map(is_one_person, others))


def is_one_person(phrase: Phrase) -> bool:
    if phrase.pronoun:
        return phrase.pronoun.feature("gender") in ("male", "female") or phrase.pronoun.text == "i"
    named = bool(phrase.head and phrase.head.has("name", "is:person"))
    return named and not (phrase.plural or phrase.quantified or "each" in phrase.marks)


def with_payment_as_purchase(clause: Clause) -> Clause:
    """ "Paid for 3 meals" says what "bought 3 meals" does."""
    goods = [a for a in clause.adjuncts if a.preposition == "for" and names_things(a.phrase)]
    if not (act_of(clause).is_a("pay") and goods) or clause.objects or "passive" in clause.marks:
        return clause
    adjuncts = [adjunct for adjunct in clause.adjuncts if adjunct is not goods[0]]
    bought = common_word("bought", clause.span)
    return replace(clause, verb=bought, objects=[goods[0].phrase], adjuncts=adjuncts)


def with_size_as_amount(clause: Clause) -> Clause:
    """To read "a 250-page book", or "a book of 250 pages", is to read 250 pages."""
    sized = clause.objects[0] if len(clause.objects) == 1 else None
    if sized is None or sized.quantified or sized.plural:
        return clause
    contents = sized.of if sized.of and sized.of.number and "indefinite" in sized.marks else None
    size = sized.size or contents
    return replace(clause, objects=[size]) if size else clause
