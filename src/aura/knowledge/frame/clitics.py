"""Splits contractions and possessives off their words, and spells out signs."""

from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import meaning_of, name_features
from aura.knowledge.kernel.numerals import match_numeral
from aura.knowledge.kernel.tokens import Token, peek

_CLITICS = {"'re": "are", "'ve": "have", "'m": "am", "'ll": "will", "'d": "would"}

_NEGATED_STEMS = {"ca": "can", "wo": "will"}

_SIGNS = {"/": "per", "&": "and"}

_SUBJECTS = frozenset({"pronoun", "wh", "existential", "demonstrative"})

_MAY_SPLIT = frozenset({"s", "cannot"})

_SILENT = frozenset('"“”')


def split_clitics(tokens: list[Token]) -> list[Token]:
    """ "Tom's" is "Tom" and "'s", and "didn't" is "did" and "not"."""
    split: list[Token] = []
    names = {f"{token.text}s" for token in tokens if token.text.istitle()}
    for at, token in enumerate(tokens):
        if token.text.isalpha() and token.text.islower() and token.text not in _MAY_SPLIT:
            split.append(token)
            continue
        text = token.text.replace("’", "'")
        stem, _, ending = text.rpartition("'")
        before, following = peek(tokens, at - 1), peek(tokens, at + 1)
        if text == "'":
            if (before.lower.endswith("s") and token.joined) or following.lower == "s":
                split.append(Token("'s", "'s", token.start, token.end, "clitic"))
        elif token.lower == "s" and before.text in ("'", "’"):
            continue
        elif text.lower() == "cannot" or (ending == "t" and stem.endswith("n")):
            stem = "can" if text.lower() == "cannot" else stem[:-1].lower()
            stem = _NEGATED_STEMS.get(stem, stem)
            split += [Token(w, w, token.start, token.end, "word") for w in (stem, "not")]
        elif stem.strip("'") and (ending == "s" or f"'{ending}" in _CLITICS):
            middle = token.start + len(stem)
            clitic = _spelled_out(stem.lower(), f"'{ending}", tokens[at + 1 :])
            split.append(Token(stem, stem.lower(), token.start, middle, "word", token.joined))
            split.append(
                Token(clitic, clitic, middle, token.end, "clitic" if clitic == "'s" else "word")
            )
        elif _lacks_apostrophe(token, following, names):
            split.append(replace(token, text=text[:-1], lower=token.lower[:-1], end=token.end - 1))
            split.append(Token("'s", "'s", token.end - 1, token.end, "clitic"))
        elif text in ("/", "&"):
            split.append(
                token
                if before.kind == following.kind == "digits" and text == "/"
                else replace(token, lower=_SIGNS[text], text=_SIGNS[text], kind="word")
            )
        elif (text == "(" and following.lower == "in" and peek(tokens, at + 3).text == ")") or (
            text == ")" and peek(tokens, at - 3).text == "(" and peek(tokens, at - 2).lower == "in"
        ):
            continue
        elif text not in _SILENT:
            split.append(token)
    return split


def _lacks_apostrophe(token: Token, following: Token, names: set[str]) -> bool:
    """ "Idas age", in a text about Ida."""
    if token.text not in names or name_features(token.lower[:-1]) is None:
        return False
    is_word = meaning_of(token.lower).classes or name_features(token.lower) is not None
    return not is_word and "noun" in meaning_of(following.lower).classes


def _spelled_out(stem: str, clitic: str, ahead: list[Token]) -> str:
    """The word that a contraction stands for. A possessive stays as it is."""
    if clitic in ("'s", "'d") and _is_perfect(ahead):
        return "has" if clitic == "'s" else "had"
    is_copula = clitic == "'s" and meaning_of(stem).classes & _SUBJECTS
    return "is" if is_copula else _CLITICS.get(clitic, clitic)


def _is_perfect(ahead: list[Token]) -> bool:
    """ "He's sold 5" is "has sold", though "he's given 5" may be "is given"."""
    at = int("adverb" in meaning_of(peek(ahead, 0).lower).classes)
    verb, following = meaning_of(peek(ahead, at).lower).classes, peek(ahead, at + 1)
    if peek(ahead, at).lower in ("got", "been", "had"):
        return True
    opener = meaning_of(following.lower).classes & {"definite", "indefinite", "possessive", "vague"}
    has_object = bool(opener or match_numeral(ahead, at + 1)) or following.text == "$"
    goes_to = any(
        word.lower == "away" or (word.lower == "to" and "base" not in meaning_of(to.lower).classes)
        for word, to in pairwise(ahead[at + 1 : at + 8])
    )
    may_receive = verb & {"give", "charge"} and "sell" not in verb and not goes_to
    return "participle" in verb and "noun" not in verb and has_object and not may_receive
