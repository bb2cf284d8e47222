"""Idioms that open with one particular word."""

from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.idioms.base import (
    SUBJECTS,
    Idiom,
    Plain,
    opens_with,
    said,
)
from aura.knowledge.frame.words import Word, common_word


def _comma(before: Word, ahead: list[Word]) -> Plain:
    """The commas around ", in dollars," and ", however," part no clauses."""
    _, first, second, third, *_ = ahead
    if first.text == "in" and second.unit and second.has("plural") and third.text in (",", ""):
        return 3 + bool(third.text), [first, second]
    if first.has("total", "neutral", "average") and second.text == "," and not before.has("number"):
        return 3, [first]
    return None


def _one_of(before: Word, ahead: list[Word]) -> Plain:
    """ "Is one of the best players" counts nobody."""
    among = opens_with(ahead[1:], "of") and (ahead[2].text == "the" or ahead[2].has("possessive"))
    best = ahead[3].has("superlative") or ahead[3].text in ("best", "most", "favorite")
    return (2, []) if among and best and (before.has("be") or before.text == ",") else None


def _goal(before: Word, ahead: list[Word]) -> Plain:
    """ "His goal is to run 9 miles" is "he wants to run 9 miles"."""
    owner, noun, verb, following = ahead[:4]
    if noun.text not in ("goal", "plan", "aim", "target") or not verb.has("be"):
        return None
    if following.text != "to" and not following.has("cardinal"):
        return None
    if noun.text == "target" and following.unit:
        return None
    subject = [] if owner.has("clitic") else [common_word(SUBJECTS[owner.text], owner.span)]
    return 3, [
        *subject,
        common_word("wanted" if following.text == "to" else "needed", (noun.span[0], verb.span[1])),
    ]


def _so_many_days(before: Word, ahead: list[Word]) -> Plain:
    """ "In a 30-day month" is "in 30 days"."""
    _, number, unit, period = ahead[:4]
    timed = (
        number.has("cardinal") and unit.has("is:period") and unit.unit and period.has("is:period")
    )
    if timed and before.text in ("in", "for", "during", "over") and unit.unit != period.unit:
        return 4, [number, replace(unit, classes=unit.classes - {"singular"} | {"plural"})]
    return None


def _of_which(before: Word, ahead: list[Word]) -> Plain:
    """ "Of which 5 are red" and "5 of which are red" are "5 of them are red"."""
    of, which, following = ahead[:3]
    if which.text not in ("which", "whom"):
        return None
    them = common_word("them", which.span)
    if before.text == "," and following.has("number") and ahead[3].has("verb", "auxiliary"):
        return 3, [following, replace(of, span=following.span), replace(them, span=following.span)]
    return (2, [of, them]) if before.has("number") else None


def _the(before: Word, ahead: list[Word]) -> Plain:
    """ "The following:" adds nothing, nor the article of "than the three times of Bo's age"."""
    _, first, second, third = ahead[:4]
    if first.text == "following" and (second.text == ":" or third.text == ":"):
        return 3 + (third.text == ":"), []
    if earlier := _the_day_before(before, ahead):
        return earlier
    ends = second.text in ("", ",", "how") or second.has("conjunction", "locative")
    if first.text == "same" and ends and before.has("verb", "worth") and not before.has("be"):
        return (
            (2, [*ahead[:2], common_word("amount", first.span)]) if before.verb != "look" else None
        )
    if before.text == "than" and first.has("number") and second.text == "times":
        return 3 + (third.text == "of"), [first, second]
    return None


def _times_of(before: Word, ahead: list[Word]) -> Plain:
    based = ahead[2].has("definite", "possessive", "name")
    return (2, ahead[:1]) if before.has("number") and ahead[1].text == "of" and based else None


def _capacity(before: Word, ahead: list[Word]) -> Plain:
    """What a thing "can hold at most" is what it can hold."""
    length = 3 if opens_with(ahead, "a", "maximum", "of") else int(ahead[0].has("bound"))
    holds = before.has("base") and before.verb in ("hold", "carry", "seat", "fit", "accommodate")
    if not (length and holds and ahead[length].has("cardinal")):
        return None
    return length, [Word("at most", ahead[0].span, frozenset({"opener", "capped"}))]


def _article(before: Word, ahead: list[Word]) -> Plain:
    return _so_many_days(before, ahead) or _capacity(before, ahead)


def _so_none_over(before: Word, ahead: list[Word]) -> Plain:
    """ "So that she has no extra" is "evenly"."""
    words = [word for word in ahead if word.text]
    denied = sum(word.has("negated", "none") for word in words) == 1
    bare = all(
        w.has("pronoun", "auxiliary", "negated", "none", "vague", "existential")
        for w in words[1:-1]
    )
    if denied and bare and words[-1].has("extra", "left"):
        return said(ahead, len(words), "evenly")
    return None


def _if_shared(before: Word, ahead: list[Word]) -> Plain:
    """ "If shared equally" is "equally"."""
    bare = ahead[1].has("split") and ahead[1].has("participle") and not ahead[3].text
    return (3, [ahead[2]]) if bare and ahead[2].has("evenly") else None


def _once(before: Word, ahead: list[Word]) -> Plain:
    """Before a clause "once" is "after", and before a verb "used to". "Once a week" counts."""
    if ahead[1].has("indefinite", "each", "per") and ahead[2].has("is:period"):
        return 1, [
            replace(ahead[0], classes=frozenset({"number", "multiplier"}), value=Fraction(1))
        ]
    if before.has("name", "nominative") and ahead[1].has("past"):
        return said(ahead, 1, "used to")
    return (
        said(ahead, 1, "after")
        if ahead[1].has("nominative", "given_name")
        or (not before.text and ahead[1].has("definite", "all", "possessive"))
        else None
    )


def _one(before: Word, ahead: list[Word]) -> Plain:
    """ "One Monday" is "on Monday"."""
    when = ahead[1]
    opens = before.text in ("", ",") and when.has("is:period") and when.has("singular")
    if opens and not when.unit and not ahead[2].has("verb", "auxiliary"):
        return said(ahead, 1, "on") if when.has("is:weekday") else said(ahead, 1, "in", "the")
    if before.has("do") and ahead[1].verb in ("cost", "weigh") and not ahead[2].text:
        return said(ahead, 1, "each")  # "how much did one cost?"
    return _one_of(before, ahead)


def _population(before: Word, ahead: list[Word]) -> Plain:
    """ "The population of" a place is "the number of people in" it."""
    placed = ahead[2].has("name") or ahead[3].has("is:place")
    if before.text in ("the", "total") and ahead[1].text == "of" and placed:
        return said(ahead, 2, "number", "of", "people", "in")
    return None


def _of_length(before: Word, ahead: list[Word]) -> Plain:
    """ "A rope of length 9 m" is "a rope 9 m long"."""
    _, scale, number, unit = ahead[:4]
    described = before.has("noun") and not before.has("is:figure") and number.has("number")
    if scale.text == "length" and described and unit.unit and ahead[4].has("verb", "auxiliary"):
        return 4, [number, unit, common_word("long", unit.span)]
    return None


def _of_a_body(before: Word, ahead: list[Word]) -> Plain:
    """ "Half of a class of 30 pupils" is "half of the 30 pupils"."""
    _, article, body, of, number = ahead[:5]
    counted = article.has("indefinite") and body.has("is:group") and of.text == "of"
    if before.has("fraction", "percent") and counted and number.has("cardinal"):
        return said(ahead, 4, "of", "the")
    return None


def _of(before: Word, ahead: list[Word]) -> Plain:
    return _of_length(before, ahead) or _of_a_body(before, ahead) or _of_which(before, ahead)


def _out_of(before: Word, ahead: list[Word]) -> Plain:
    """ "7 out of 10 questions" are "7 of the 10 questions"."""
    if (
        before.has("cardinal")
        and not before.unit
        and ahead[1].has("cardinal")
        and ahead[2].has("noun", "adjective")
    ):
        return said(ahead, 1, "of", "the")
    return None


def _plus(before: Word, ahead: list[Word]) -> Plain:
    """Between two counts of things, "plus" is "and". Beside a rate it may not be."""
    counts = ahead[1].has("cardinal") and not ahead[1].unit and ahead[2].has("noun", "adjective")
    rated = any(word.has("per", "each", "indefinite", "frequency", "unit") for word in ahead)
    after_things = before.text == "," or (before.has("plural") and not before.unit)
    after_things |= before.has("noun") and not (before.unit or before.has("name", "is:attribute"))
    return said(ahead, 1, "and") if counts and after_things and not rated else None


def _fall(before: Word, ahead: list[Word]) -> Plain:
    """ "In the fall" is "in the autumn"."""
    dated = before.text in ("the", "in", "last", "this", "next") and ahead[1].text != "of"
    return said(ahead, 1, "autumn") if dated else None


def _pieces(before: Word, ahead: list[Word]) -> Plain:
    """ "7 pieces of $5 bills" are "7 $5 bills"."""
    of, value, noun = ahead[1:4]
    noun = ahead[4] if noun.unit else noun
    banknotes = of.text == "of" and value.has("cardinal") and noun.text in ("bills", "coins")
    return (2, []) if banknotes and before.has("cardinal") else None


def _none(before: Word, ahead: list[Word]) -> Plain:
    """Whoever "had none left" had 0."""
    if not (before.text == "had" and ahead[1].text == "left"):
        return None
    return 1, [replace(ahead[0], classes=frozenset({"number", "cardinal"}), value=Fraction(0))]


def _without(before: Word, ahead: list[Word]) -> Plain:
    """Beetles "without spots" are of another sort than those "with spots"."""
    noun, following = ahead[1:3]
    plain = (
        noun.has("plural") and noun.has("noun") and not noun.has("unit", "is:tariff", "is:money")
    )
    ends = not following.has("noun", "adjective", "left") and following.text != "of"
    if not (plain and ends and before.has("plural", "number")) or noun.text == "leftovers":
        return None
    lacking = Word(noun.text, noun.span, frozenset({"noun", "plural"}), f"no {noun.lemma}")
    return 2, [common_word("with", ahead[0].span), lacking]


def _else(before: Word, ahead: list[Word]) -> Plain:
    """ "Everyone else" is "each other person"."""
    opener = {"every": ("each", "other"), "some": ("another",)}
    stem = ahead[0].text.removesuffix("one").removesuffix("body")
    return said(ahead, 2, *opener[stem], "person") if ahead[1].text == "else" else None


def _the_day_before(before: Word, ahead: list[Word]) -> Plain:
    """ "The day before" is "the previous day"."""
    article, period, order, following = ahead[:4]
    alone = following.text in ("", ",") or following.has("coordinator")
    if not (period.has("is:period") and order.text in ("before", "after") and alone):
        return None
    place = common_word("previous" if order.text == "before" else "next", period.span)
    return 3, [article, place, replace(period, span=(period.span[0], order.span[1]))]


def _for_whom(before: Word, ahead: list[Word]) -> Plain:
    """ "6 men's hats" are of a sort, and belong to no men."""
    if not ahead[1].has("clitic") or before.has("definite", "possessive", "adjective"):
        return None
    span = (ahead[0].span[0], ahead[1].span[1])
    return 2, [Word(f"{ahead[0].text}'s", span, frozenset({"adjective"}), f"for {ahead[0].text}")]


def _dozens(before: Word, ahead: list[Word]) -> Plain:
    """ "Dozens flew out" does not say how many."""
    alone = before.text in ("", ",") or before.has("conjunction", "verb")
    return said(ahead, 1, "some") if alone and not ahead[1].has("noun") else None


def _bakers_dozen(before: Word, ahead: list[Word]) -> Plain:
    """A baker's dozen is no dozen that belongs to a baker."""
    if ahead[1].has("clitic") and ahead[2].text.startswith("dozen"):
        raise unsupported("number", "this may not be 12", (ahead[0].span[0], ahead[2].span[1]))
    return None


BY_WORD: dict[str, Idiom] = {
    ",": _comma,
    "one": _one,
    "once": _once,
    "population": _population,
    "a": _article,
    "at most": _capacity,
    "up to": _capacity,
    "out of": _out_of,
    "if": _if_shared,
    "so": _so_none_over,
    **dict.fromkeys(("men", "women"), _for_whom),
    **dict.fromkeys(("everyone", "everybody", "someone", "somebody"), _else),
    "fall": _fall,
    **dict.fromkeys(("dozens", "hundreds", "thousands", "millions", "plenty"), _dozens),
    "pieces": _pieces,
    "baker": _bakers_dozen,
    "none": _none,
    "without": _without,
    "so that": _so_none_over,
    "an": _so_many_days,
    "of": _of,
    "plus": _plus,
    "the": _the,
    "times": _times_of,
    **dict.fromkeys((*SUBJECTS, "'s"), _goal),
}
