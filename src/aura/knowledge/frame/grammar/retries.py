"""Second readings of a sentence that the first attempt left partly unread, or read oddly.

Each rests on an assumption, or on two: a comma that the writer left out, a slip of the pen, an
aside that can be passed over, or another part of speech for one word. It is kept only if every
word then reads.
"""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.grammar.base import is_finite
from aura.knowledge.frame.grammar.oddities import is_odd
from aura.knowledge.frame.grammar.sentences import Sentence, read_clauses
from aura.knowledge.frame.grammar.slips import meant_at, without_asides
from aura.knowledge.frame.words import NOTHING, Word, as_adjective, as_noun, as_verb, common_word

_MOST_RETRIES = 10
_MOST_RETRIES_WITH_NO_AMOUNT = 3
_SUBJECT_OPENERS = ("nominative", "name", "title", "definite", "indefinite", "possessive", "number")
_OBJECT_OPENERS = ("number", "definite", "indefinite", "possessive", "vague", "pronoun", "all")
_CLOSED = ("auxiliary", "preposition", "conjunction", "pronoun", "number", "unit", "particle")


def parse_sentence(words: list[Word]) -> Sentence:
    """The clauses of a sentence, by its first reading unless a later one is without fault."""
    first = best = read_clauses(words)
    if not (fewest := _faults(first)):
        return first
    matters = any(word.has("number", "wh") for word in words)
    variants, better = _variants(first), None
    for _ in range(_MOST_RETRIES if matters else _MOST_RETRIES_WITH_NO_AMOUNT):
        variant = next(variants, None)
        if variant is None and better:  # go on from the assumption that helped most
            variants, better = _variants(better), None
            variant = next(variants, None)
        if variant is None:
            break
        second = read_clauses(variant)
        if not (faults := _faults(second)):
            return second
        if faults < fewest:
            fewest, better = faults, second
            best = best if second.unread or not best.unread else second
    return best


def _faults(sentence: Sentence) -> int:
    return sum(1 + len(run) for run in sentence.unread) + sum(map(is_odd, sentence.clauses))


def _variants(sentence: Sentence) -> Iterator[list[Word]]:
    words = sentence.words
    spans = [(run[0].span[0], run[-1].span[1]) for run in sentence.unread]
    spans += [clause.span for clause in sentence.clauses if is_odd(clause)]
    doubted = [at for at, w in enumerate(words) if any(a <= w.span[0] < b for a, b in spans)]
    padded = [*words, NOTHING, NOTHING]
    yield from without_asides(words)
    for at in doubted[1:]:
        comma = common_word(",", (words[at].span[0],) * 2)
        if _may_go_on_with_list(padded, at):
            yield [*words[:at], comma, *words[at:]]
        elif _may_open_clause(words, doubted[0], at):
            yield [*words[:at], replace(comma, classes=frozenset({"before_subject"})), *words[at:]]
    for at in doubted:
        if (meant := meant_at(words, at)) is not None:
            yield [*words[:at], *meant, *words[at + 1 :]]
    for at in doubted:
        for sense in _other_senses(padded[at - 1], words[at], padded[at + 1]):
            yield [*words[:at], sense, *words[at + 1 :]]
    for at in doubted:
        if _may_be_coined_verb(words, at):
            yield [*words[:at], as_verb(words[at]), *words[at + 1 :]]


def _may_open_clause(words: list[Word], start: int, at: int) -> bool:
    """Whether a subject may begin here, after a fronted phrase or a whole clause."""
    before, word = words[at - 1], words[at]
    if not before.has("noun", "ing", "number", "adjective", "adverb") or "title" in before.classes:
        return False
    if before.has("is:occasion", "is:attribute"):  # "in the time her brother reads 2"
        return False
    if not any(is_finite(later) for later in words[at + 1 :]):
        return False
    opens = word.has(*_SUBJECT_OPENERS, "each") or word.text == "there"
    if opens and not ("name" in word.classes and "given_name" in before.classes):
        told = [w for w in words[start:at] if w.has("wh", "command")]
        parts = (words[start:at], words[at:])
        if not told and all(any(w.has("number", "rest") for w in part) for part in parts):
            return "number" not in before.classes or word.has("nominative", "given_name")
    opener = next(
        (w for w in words[start:at] if "conjunction" not in w.classes and w.text != ","), word
    )
    fronted = opener.has("preposition", "ing", "each") or words[start].text in ("while", "when")
    return opens and (fronted or "temporal" in words[start].classes)


def _may_go_on_with_list(words: list[Word], at: int) -> bool:
    """The nickels of "found 2 dimes 3 nickels and 6 pennies"."""
    listed = any(a.text == "and" and "number" in b.classes for a, b in pairwise(words[at:]))
    return listed and "cardinal" in words[at].classes and "noun" in words[at - 1].classes


def _other_senses(before: Word, word: Word, following: Word) -> Iterator[Word]:
    if word.has(*_CLOSED, "same") or not word.has("noun", "verb", "adjective"):
        return
    in_phrase = before.has(
        "noun", "adjective", "number", "preposition", "definite", "each", "vague"
    )
    in_phrase |= before.has("possessive", "indefinite", "clitic", "ordinal", "more", "less")
    in_phrase |= before.text in ("of", "than", "another")
    in_phrase |= "third" in word.classes and (
        "verb" in before.classes or before.text in ("", "and", ",")
    )
    in_phrase |= before.text == "and" and "ing" in word.classes
    describes = following.has("noun", "adjective") and not following.has("unit", "given_name")
    if "name" in word.classes:
        if describes or (in_phrase and "given_name" not in word.classes):
            yield as_adjective(word) if describes else _as_common(word)
        return
    if "verb" in word.classes and in_phrase and word.has("noun", "base", "third", "ing"):
        yield as_noun(word)
    if "verb" in word.classes and word.has("noun", "adjective") and before.has("noun", "pronoun"):
        yield as_verb(word)
    if (
        "adjective" in word.classes
        and not word.has("noun", "verb", "comparative")
        and "noun" in before.classes
        and describes
    ):
        yield as_noun(word)  # "an adult blue whale"
    may_describe = (
        word.has("participle", "ing", "noun", "adjective") or "adjective" in before.classes
    )
    holds = word.has("is:container", "is:portion")
    if (
        "plural" in word.classes
        and (holds or "plural" in following.classes)
        and not word.has("is:common_noun", "unknown")
    ):
        return  # "4 trays buns" lacks its "of"
    if in_phrase and describes and may_describe and not word.has("comparative", "attributive"):
        yield as_adjective(word)


def _may_be_coined_verb(words: list[Word], at: int) -> bool:
    """Any noun can serve as a verb: "a machine caps 9 jars", "how many did she box?"."""
    before, word, following = ([NOTHING, *words, NOTHING])[at : at + 3]
    if word.has("verb", "name", *_CLOSED) or not word.has("noun", "adjective"):
        return False
    is_counted = at > 1 and "cardinal" in words[at - 2].classes and words[at - 2].value != 1
    if "plural" in word.classes and (is_counted or not word.text.endswith("s")):
        return False
    if before.text == "to":
        return "plural" not in word.classes and following.has(*_OBJECT_OPENERS)
    if not before.has("noun", "nominative", "modal", "negated") and before.text not in (
        "it",
        "and",
        "one",
        "more",
    ):
        return False
    awaited = "plural" not in word.classes and any(w.has("do", "modal") for w in words[:at])
    return awaited or following.has(*_OBJECT_OPENERS, "particle")


def _as_common(name: Word) -> Word:
    """A capital need not make a name: "the Sweet Shop"."""
    word = common_word(name.text, name.span)
    return as_noun(word) if "noun" in word.classes else as_noun(as_adjective(name))
