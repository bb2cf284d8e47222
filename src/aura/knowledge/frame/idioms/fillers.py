"""Idioms with words that stress, or give a reason, and that can go without changing any amount."""

from itertools import takewhile

from aura.knowledge.frame.idioms.base import Idiom, Plain, opens_with, said
from aura.knowledge.frame.words import Word, common_word


def _a_while_later(before: Word, ahead: list[Word]) -> Plain:
    """ "A few minutes later" only says that something came next."""
    if ahead[1].has("is:period") and ahead[2].text == "later" and before.text in ("", ","):
        return said(ahead, 3, "later")
    return None


def _later(before: Word, ahead: list[Word]) -> Plain:
    """ "Later that day" is "later"."""
    at = 1 + (ahead[1].text in ("in", "on"))
    at += 1 + (ahead[at + 1].text == "same")
    if ahead[at].text == "day" and ahead[at - 1].text in ("that", "the", "same"):
        return said(ahead, at + 1, "later")
    return None


def _itself(before: Word, ahead: list[Word]) -> Plain:
    """The "itself" of "the trip itself cost" only stresses."""
    return (1, []) if before.has("noun") and ahead[1].has("past", "third", "auxiliary") else None


def _degree(before: Word, ahead: list[Word]) -> Plain:
    """ "Too small" is "very small", and "so big that ..." is "very big, so ..."."""
    word, quality, following = ahead[:3]
    if not (before.has("be") and quality.has("adjective")) or quality.has("comparative"):
        return None
    very = common_word("very", word.span)
    if word.text == "so" and following.text == "that":
        return 3, [very, quality, common_word("so", following.span)]
    return 1, [very]


def _in_case(before: Word, ahead: list[Word]) -> Plain:
    """ "In case it rains" gives a reason, and tells of nothing that happens."""
    words = list(takewhile(lambda word: word.text not in ("", ","), ahead))
    opens = ahead[2].has("nominative", "existential", "vague", "definite") or ahead[2].text in (
        "it",
        "anyone",
        "someone",
    )
    reason = opens and ahead[1].text == "case" and not ahead[len(words)].text
    return (len(words), []) if reason and not any(w.has("number", "wh") for w in words) else None


def _to_find_out(before: Word, ahead: list[Word]) -> Plain:
    return (
        said(ahead, 1, "know")
        if before.text == "to" and ahead[1].has("wh", "subordinator")
        else None
    )


def _what_to(before: Word, ahead: list[Word]) -> Plain:
    """To decide "what to buy" is to decide to buy."""
    chooses = before.has("verb") and ahead[1].text == "to" and ahead[2].has("base")
    return (1, []) if chooses else None


def _not_only(before: Word, ahead: list[Word]) -> Plain:
    """ "Not only A but also B" denies neither."""
    paired = ahead[1].text == "only" and any(word.text == "but" for word in ahead)
    return (2, []) if paired else None


def _much(before: Word, ahead: list[Word]) -> Plain:
    """ "Much taller" says by how much no more than "taller" does."""
    stressed = ahead[1].has("more", "less", "comparative") and before.has("verb", "be")
    return (1, []) if stressed else None


def _left_undone(before: Word, ahead: list[Word]) -> Plain:
    """What is "left unsold" is left."""
    undone = ahead[1].text.startswith("un") and ahead[1].has("participle") and before.has("noun")
    return (2, ahead[:1]) if undone and ahead[2].text in ("", ",") else None


def _equally_priced(before: Word, ahead: list[Word]) -> Plain:
    """ "3 equally priced tickets" are 3 tickets, and "each" says the rest."""
    described = ahead[1].text in ("priced", "sized") and ahead[2].has("noun")
    return (2, []) if described and before.has("cardinal") else None


def _to_make_equal(before: Word, ahead: list[Word]) -> Plain:
    """What is needed "to make sure each bag has the same amount" is needed to share evenly."""
    words = [word for word in ahead if word.text]
    texts = {word.text for word in words}
    aims = before.verb == "need" and opens_with(ahead, "to", "make", "sure")
    plain = {"each", "same"} <= texts and not any(w.has("number", "negated") for w in words)
    return said(ahead, len(words), "evenly") if aims and plain else None


def _kind_enough(before: Word, ahead: list[Word]) -> Plain:
    """Whoever "was kind enough to give" managed to give."""
    kind = ahead[1].text in ("kind", "nice", "generous", "lucky")
    return said(ahead, 3, "managed") if kind and opens_with(ahead[2:], "enough", "to") else None


def _earlier(before: Word, ahead: list[Word]) -> Plain:
    """With no amount of time before it and no "than" after it, "earlier" is "previously"."""
    opens = not before.text and (ahead[1].has("nominative", "given_name") or ahead[1].text == ",")
    ends = not ahead[1].text and (before.has("have") or before.text == "there")
    return said(ahead, 1, "previously") if opens or ends else None


BY_WORD: dict[str, Idiom] = {
    **dict.fromkeys(("a few", "several", "some"), _a_while_later),
    "later": _later,
    **dict.fromkeys(("itself", "himself", "herself"), _itself),
    **dict.fromkeys(("too", "so"), _degree),
    "in": _in_case,
    **dict.fromkeys(("figure out", "find out", "work out"), _to_find_out),
    **dict.fromkeys(("what", "how", "where"), _what_to),
    "not": _not_only,
    "much": _much,
    "to": _to_make_equal,
    "equally": _equally_priced,
    "left": _left_undone,
    "earlier": _earlier,
    **dict.fromkeys(("was", "were"), _kind_enough),
}
