"""Splits contractions and possessives off their words, and spells out signs."""

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.kernel.tokens import Token, peek

_CLITICS = {"'re": "are", "'ve": "have", "'m": "am", "'ll": "will", "'d": "would"}

_NEGATED_STEMS = {"ca": "can", "wo": "will"}

_SIGNS = {"/": "per", "&": "and"}

_SILENT = frozenset('"“”')


def split_clitics(tokens: list[Token]) -> list[Token]:
    """ "Tom's" is "Tom" and "'s", and "didn't" is "did" and "not"."""
    split: list[Token] = []
    for at, token in enumerate(tokens):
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
            clitic = _CLITICS.get(f"'{ending}", "'s")
            if clitic == "'s" and meaning_of(stem.lower()).classes & {
                "pronoun",
                "wh",
                "existential",
                "demonstrative",
            }:
                clitic = "is"
            split.append(Token(stem, stem.lower(), token.start, middle, "word", token.joined))
            split.append(
                Token(clitic, clitic, middle, token.end, "clitic" if clitic == "'s" else "word")
            )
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
