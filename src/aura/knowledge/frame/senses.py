"""Narrows a word to the sense that its neighbours call for."""

from msgspec.structs import replace

from aura.knowledge.frame.words import NOTHING, Word, as_adjective, as_noun

_UNSETTLED = frozenset({"comparative", "compass", "modal", "base", "third", "unknown"})
_ARTICLES = ("indefinite", "possessive", "clitic")


def settled(words: list[Word]) -> list[Word]:
    """The words of a sentence, each in the sense that the words on either side leave it."""
    done: list[Word] = []
    compares = any(word.text == "than" for word in words)
    for word, following in zip(words, [*words[1:], NOTHING], strict=True):
        if word.classes.isdisjoint(_UNSETTLED) and following.text != "'s":
            done.append(word)
            continue
        before = done[-1] if done else NOTHING
        if not compares and _only_describes(before, word, following):
            word = as_adjective(word)
        for rule in _RULES:
            word = rule(before, word, following) or word
        done.append(as_noun(word) if _is_counted_object(done, word) else word)
    return done


def _is_counted_object(before: list[Word], word: Word) -> bool:
    """The last word of "caught 5 perch" is a noun, whatever the packs say."""
    if len(before) < 2 or "cardinal" not in before[-1].classes or before[-1].unit:
        return False
    verb = before[-2]
    takes_object = verb.has("credit", "debit", "put", "activity") and not verb.has("noun", "report")
    only_verb = "base" in word.classes and not word.has("noun", "adjective", "adverb", "auxiliary")
    causes = verb.verb in ("let", "make", "help", "watch")
    return (
        takes_object and only_verb and not (causes or word.has("past", "preposition", "sequence"))
    )


def _is_article(word: Word) -> bool:
    """Whether only a noun phrase can follow. "Her" and "that" may stand alone."""
    return word.text == "the" or (word.has(*_ARTICLES) and "pronoun" not in word.classes)


def _comparative(before: Word, word: Word, following: Word) -> Word | None:
    """ "Her older sister" compares nothing: it only says which sister."""
    if "comparative" not in word.classes:
        return None
    described = following.has("noun", "adjective", "prop") or following.text == "one"
    determined = _is_article(before) or before.has("possessive", "each")
    if determined and described and "is:attribute" not in following.classes:
        return as_adjective(word)
    if "noun" in word.classes and following.text != "than" and (determined or before.text == "one"):
        return as_noun(word)
    compounded = before.has("singular", "adjective") and not before.has(
        "unit", "name", "is:portion"
    )
    if (
        "noun" in word.classes
        and compounded
        and not word.feature("scale")
        and following.text != "than"
    ):
        return as_noun(word)  # "a vacuum cleaner"
    return as_adjective(word) if before.text == "the" and "be" in following.classes else None


def _possessor(before: Word, word: Word, following: Word) -> Word | None:
    """Only a noun can own: "the giant's boots", "today's menu"."""
    if (
        "clitic" not in following.classes
        or not word.has("adjective", "is:period")
        or "noun" in word.classes
    ):
        return None
    if "is:period" in word.classes and before.text == "of":
        return None  # "5 of today's guests" would be read as 5 of all the guests
    kinds = {name for name in word.classes if name.startswith("is:")}
    return Word(word.text, word.span, frozenset({"noun", "singular", *kinds}), word.lemma)


def _only_describes(before: Word, word: Word, following: Word) -> bool:
    """With no "than", "into smaller pieces" and "3 larger pans" compare no amounts."""
    if not (
        "comparative" in word.classes
        and "plural" in following.classes
        and "noun" in following.classes
    ):
        return False
    measured = before.unit or "unit" in before.classes or before.text in ("times", "much")
    return not (measured or following.has("unit", "is:attribute", "is:period"))


def _compass(before: Word, word: Word, following: Word) -> Word | None:
    """ "The north side" is a place, and no way to go."""
    placed = _is_article(before) or "possessive" in before.classes
    return (
        as_adjective(word)
        if "compass" in word.classes and placed and "noun" in following.classes
        else None
    )


def _modal(before: Word, word: Word, following: Word) -> Word | None:
    """The "can" of "each can holds", and of "a can of soup"."""
    if not ("modal" in word.classes and "noun" in word.classes):
        return None
    counted = before.has("each", "number", "ordinal") and not following.has(
        "base", "adverb", "nominative", "given_name"
    )
    contained = before.has("per", "unit") and "plural" not in before.classes
    contained &= not following.has("nominative", "name", "definite", "indefinite", "title", "be")
    if _is_article(before) or counted or contained or following.text == "of":
        return replace(word, classes=word.classes - {"modal", "auxiliary", "able"})
    return None


def _verb_in_phrase(before: Word, word: Word, following: Word) -> Word | None:
    """Any verb can serve as a noun: "a swim", "the school's bake sale"."""
    if (
        word.has(
            "noun", "adjective", "auxiliary", "adverb", "preposition", "unknown", "attributive"
        )
        or "sequence" in word.classes
    ):
        return None
    several = before.text == "many" or (
        "cardinal" in before.classes and before.value != 1 and not before.unit
    )
    governed = before.has("preposition", "attributive") and not before.has(
        "particle", "conjunction", "adverb"
    )
    governed = (governed and before.text not in ("to", "other")) or before.text == "of"
    determined = _is_article(before) or (
        before.text in ("another", "every") and "verb" in following.classes
    )
    if word.has("base", "third") and (determined or (governed and "past" not in word.classes)):
        return as_noun(word)
    if "third" in word.classes and word.has("common_verb", "activity", "move") and several:
        return as_noun(word)
    return None


def _sequence(before: Word, word: Word, following: Word) -> Word | None:
    """The "last" of "and 9 last week" is no verb."""
    dates = following.has("is:period") and not following.has("plural")
    if not (word.has("sequence") and word.has("verb") and dates):
        return None
    return Word(word.text, word.span, word.classes & {"sequence", "adjective"}, word.lemma)


def _unknown_modifier(before: Word, word: Word, following: Word) -> Word | None:
    """A strange word between an article and a noun can only describe that noun."""
    if not ("unknown" in word.classes and word.has("verb", "adverb")):
        return None
    opened = _is_article(before) or before.has("cardinal", "possessive") or before.text == "of"
    if opened and "noun" in following.classes and not following.has("adverb", "preposition"):
        return as_adjective(word)
    return (
        as_noun(word)
        if "ing" in word.classes and (_is_article(before) or before.text == "of")
        else None
    )


_RULES = (_comparative, _possessor, _compass, _modal, _verb_in_phrase, _sequence, _unknown_modifier)
