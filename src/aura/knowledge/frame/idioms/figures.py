"""Idioms that give the measures of a figure."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Span
from aura.knowledge.frame.idioms.base import Idiom, Plain, opens_with, said
from aura.knowledge.frame.words import Word, common_word

_LINES = ("side", "sides", "edge", "edges", "base")
_MEASURES = (
    *("length", "width", "breadth", "height", "depth", "area", "perimeter", "volume"),
    *("radius", "diameter", "circumference"),
)


def _scale(noun: Word, span: Span) -> Word:
    """A side or a base as a measure, which it is only where a length is given or asked for."""
    if noun.text not in _LINES:
        return noun
    name = "base" if noun.text == "base" else "side"
    return replace(common_word("length", span), text=name, lemma=name)


def _words(span: Span, *texts: str) -> list[Word]:
    return [common_word(text, span) for text in texts]


def _is_measure(ahead: list[Word], at: int) -> bool:
    unit = ahead[at + 1].unit
    return ahead[at].has("number") and bool(unit and unit.dimension in ("length", "area", "volume"))


def _value_at(ahead: list[Word]) -> int:
    """Where the number is in "base 5 cm", "sides of 5 cm" or "sides that are each 5 cm"; or 0."""
    at = 1 + (ahead[1].text == "length")
    if opens_with(ahead[at:], "of", "length") or (
        ahead[at].has("relative") and ahead[at + 1].has("be", "measure")
    ):
        at += 2
    else:
        at += ahead[at].text in ("of", "measuring")
    at += ahead[at].text == "each"
    return at if _is_measure(ahead, at) else 0


def _with_value(ahead: list[Word], at: int, article: bool) -> Plain:
    """A measure and its value, as "a side of 5 cm"."""
    noun, length = ahead[0], at + 2
    length += ahead[length].text in ("long", "each") and noun.text in _LINES
    opening = _words(noun.span, "a") if article else []
    return length, [
        *opening,
        _scale(noun, noun.span),
        *_words(noun.span, "of"),
        *ahead[at : at + 2],
    ]


def _measure(before: Word, ahead: list[Word]) -> Plain:
    """ "Has height 6 m", "sides that measure 5 cm", "side length" and "its base is 9 feet"."""
    noun, at = ahead[0], _value_at(ahead)
    bare = before.has("have") or before.text in ("with", "and", ",")
    if at and (bare or (before.has("indefinite") and noun.text in _LINES)):
        return _with_value(ahead, at, article=bare)
    if noun.text not in _LINES:
        return _length_of_side(ahead) if noun.text == "length" else None
    if ahead[1].text == "length":
        return 2, [_scale(noun, (noun.span[0], ahead[1].span[1]))]
    verb = next((at for at in range(1, 7) if ahead[at].has("be")), 0)
    told = verb and _is_measure(ahead, verb + 1) and (verb == 1 or ahead[1].text == "of")
    owned = before.text == "the" or before.has("possessive", "clitic")
    return (1, [_scale(noun, noun.span)]) if told and owned and not noun.has("plural") else None


def _length_of_side(ahead: list[Word]) -> Plain:
    """ "The length of each side" and "the measure of its base"."""
    _, of, determiner, noun = ahead[:4]
    determined = determiner.has("definite", "indefinite", "each", "possessive")
    single = noun.text in _LINES and not noun.has("plural")
    if of.text == "of" and (determined or determiner.text == "one") and single:
        return 4, [_scale(noun, (ahead[0].span[0], noun.span[1]))]
    return None


def _of(before: Word, ahead: list[Word]) -> Plain:
    """ "A square of side 9 cm" is one "with a side of 9 cm"."""
    named = ahead[1].text in _LINES + _MEASURES and _is_measure(ahead, 2)
    return said(ahead, 1, "with") if named and before.has("noun") else None


def _whose(before: Word, ahead: list[Word]) -> Plain:
    """ "Whose area is 9" is "with an area of 9"."""
    whose, noun, verb, number = ahead[:4]
    if not (verb.has("be", "measure") and number.has("number")):
        return None
    if noun.text in _LINES and _is_measure(ahead, 3):
        length, words = _with_value(ahead[1:], 2, article=True) or (0, [])
        return length + 1, [*_words(whose.span, "with"), *words]
    if noun.has("is:scale_noun"):
        return 3, [*_words(whose.span, "with", "a"), noun, *_words(verb.span, "of")]
    return None


def _distance(before: Word, ahead: list[Word]) -> Plain:
    """ "The distance around" a thing is its perimeter."""
    return said(ahead, 2, "perimeter", "of") if ahead[1].text == "around" else None


def _pi(before: Word, ahead: list[Word]) -> Plain:
    """ "Use 3.14 for pi" and "take pi as 22/7" say what pi is."""
    start = int(ahead[0].text == "(")
    at = start + (ahead[start].text in ("use", "take", "using", "assume", "let"))
    one, link, other = ahead[at : at + 3]
    number, name = (one, other) if one.has("number") else (other, one)
    if name.text not in ("pi", "π") or link.text not in ("for", "as", "=", "is", "be"):
        return None
    if not number.has("number"):
        return None
    pi = Word("pi", name.span, frozenset({"noun", "singular"}), "pi")
    value = replace(number, classes=frozenset({"number", "cardinal"}))
    words = [
        *_words(ahead[0].span, *[","] * bool(before.text)),
        pi,
        *_words(link.span, "is"),
        value,
    ]
    return at + 3 + (ahead[at + 3].text == ")"), words


def _along(name: str, span: Span) -> Word:
    """An adjective that is to a measure what "wide" is to a width."""
    return Word(name, span, frozenset({"adjective"}), name, features=(("scale", name),))


def of_a_number(before: Word, ahead: list[Word]) -> Plain:
    """ "5 cm in width", "5 cm on each side", "2 by 3 by 4 cm" and "a 2 foot by 3 foot rug"."""
    if not _is_measure(ahead, 0):
        return _by(before, ahead) if ahead[1].text == "by" else None
    link, first, second = ahead[2:5]
    if link.text == "in" and first.text in _MEASURES and not second.has("noun"):
        return 4, [*ahead[:2], _along(first.lemma, first.span)]
    if link.text == "on" and first.text in ("each", "a") and second.text in ("side", "edge"):
        return 5, [*ahead[:2], _along("side", second.span)]
    return _by(before, ahead) if link.text == "by" else None


def _by(before: Word, ahead: list[Word]) -> Plain:
    sizes: list[tuple[Word, Word | None]] = []
    at = 0
    while ahead[at].has("number") and len(sizes) < 3:
        sizes.append((ahead[at], ahead[at + 1] if ahead[at + 1].unit else None))
        at += 1 + bool(ahead[at + 1].unit)
        if ahead[at].text != "by" or not ahead[at + 1].has("number"):
            break
        at += 1
    unit = sizes[-1][1]
    if not (unit and unit.unit and unit.unit.dimension == "length") or len(sizes) < 2:
        return None
    end = at
    while before.has("indefinite") and ahead[end].has("noun", "adjective"):
        end += 1
        if ahead[end].has("past", "third") and not ahead[end + 1].has("verb", "auxiliary"):
            break
    words = ahead[at:end]
    for index, (number, own) in enumerate(sizes):
        scale = ("length", "width", "height")[index]
        link = ["with" if end > at else "", *[","] * (len(sizes) - 2), "and"][index]
        words += _words(number.span, *filter(None, [link]))
        if end > at:
            words += [*_words(number.span, "a", scale, "of"), number, own or unit]
        else:
            words += [number, own or unit, _along(scale, number.span)]
    return (end, words) if end > at or len(sizes) > 2 else None


BY_WORD: dict[str, Idiom] = {
    **dict.fromkeys(_LINES + _MEASURES, _measure),
    "measure": lambda _, ahead: _length_of_side(ahead),
    "of": _of,
    "whose": _whose,
    "distance": _distance,
    **dict.fromkeys(("(", "use", "take", "using", "assume", "let", "pi", "π"), _pi),
}
