"""Idioms that open with a verb, in any of its forms."""

from msgspec.structs import replace

from aura.knowledge.frame.idioms.base import (
    SUBJECTS,
    Idiom,
    Plain,
    infinitive,
    inflected,
    opens_with,
    said,
)
from aura.knowledge.frame.words import Word, common_word


def _be(before: Word, ahead: list[Word]) -> Plain:
    """ "Is equal to" is "is", "is made up of" is "holds", and "is to pay" is "must pay"."""
    verb, first, second, third, *_ = ahead
    if first.text in ("equal", "equivalent") and second.text == "to":
        return 3, [verb]
    if opens_with(ahead[1:], "made", "up", "of"):
        return inflected(ahead, 4, "hold")
    if opens_with(ahead[1:], "made", "of") and third.has("number"):
        return inflected(ahead, 3, "hold")
    if first.text in ("filled", "packed", "loaded") and second.text == "with":
        return inflected(ahead, 3, "hold") if third.has("number") else None
    if first.text == "capable" and second.text == "of" and third.has("ing"):
        return 4, [common_word("can", verb.span), infinitive(third)]
    if first.has("feeling") and second.text == "that":
        return inflected(ahead, 2, "know")
    if first.has("feeling") and second.text == "to" and third.has("report"):
        return inflected(ahead, 4 + (ahead[4].text == "out"), "discover")
    young = before.has("is:animal", "more") or before.lemma == "baby"
    if first.text == "born" and (young or second.text in ("", ",", "and")):
        return inflected(ahead, 2, "arrive")
    if first.text == "supposed" and second.text == "to":
        return said(ahead, 3, "must")
    if verb.text in ("is", "are") and first.text == "to" and second.has("base"):
        planned = before.has("nominative", "name") or second.has("hold")
        return said(ahead, 2, "will") if planned else None
    return None


def _amounts_to(before: Word, ahead: list[Word]) -> Plain:
    """ "Amounts to $9", "adds up to $9" and "equals $9"."""
    length = 1
    if ahead[1].text == "up to" and ahead[0].verb in ("add", "sum") and not ahead[0].has("ing"):
        is_sum = before.has("plural") or ahead[0].has("third")
        return said(ahead, 2, "is", "a total of") if is_sum else None
    if ahead[0].verb != "equal":
        length += 1 + (ahead[1].text == "up")
        if ahead[length - 1].text != "to" or (length == 2 and ahead[0].verb != "amount"):
            return None
    if not ahead[length].has("number") or not ahead[0].has("third", "past"):
        return None
    return said(ahead, length, "was" if ahead[0].has("past") else "is")


def _make(before: Word, ahead: list[Word]) -> Plain:
    """ "Make sure" introduces a clause that comes true."""
    if ahead[1].text != "sure":
        return None
    return inflected(ahead, 2, "ensure")


def _take_part(before: Word, ahead: list[Word]) -> Plain:
    joins = ahead[1].text == "part" and ahead[2].text in ("in", "")
    return inflected(ahead, 2, "participate") if joins else None


def _have_room(before: Word, ahead: list[Word]) -> Plain:
    """What "has room for 9" can hold 9."""
    room = ahead[1].text in ("room", "space") and ahead[2].text == "for"
    counted = ahead[3].has("cardinal") and not ahead[5].has("more") and not ahead[4].has("more")
    return said(ahead, 3, "can", "hold") if room and counted and ahead[0].has("third") else None


def _pay(before: Word, ahead: list[Word]) -> Plain:
    """ "His weekly pay" is his wage."""
    owned = before.has("frequency", "clitic") or before.text in ("his", "total")
    is_noun = ahead[0].text == "pay" and ahead[1].text in ("", "is", "was", "for")
    return said(ahead, 1, "wage") if owned and is_noun else None


def _found_out(before: Word, ahead: list[Word]) -> Plain:
    if ahead[1].text == "out" and (ahead[2].text == "that" or ahead[2].has("nominative")):
        return inflected(ahead, 2, "discover")
    return None


def _tell(before: Word, ahead: list[Word]) -> Plain:
    """ "Told him that ..." says what "said that ..." does."""
    hearer, following = ahead[1], ahead[2]
    opens_clause = following.text in ("that", "it") or following.has("nominative")
    if hearer.has("pronoun", "name") and opens_clause:
        return inflected(ahead, 2, "say")
    return None


def _let(before: Word, ahead: list[Word]) -> Plain:
    """ "Let 3 of them go" is "released 3 of them", and "let her have 3" is "gave her 3"."""
    if ahead[1].has("pronoun", "name") and ahead[2].text == "have":
        return 3, [common_word("gave", ahead[0].span), ahead[1]]
    for at, word in enumerate(ahead[2:7], start=2):
        ends = ahead[at + 1].text in ("", ",") or ahead[at + 1].has("conjunction", "locative")
        if word.text == "go" and ends and ahead[1].has("number", "vague"):
            return at + 1, [common_word("set free", ahead[0].span), *ahead[1:at]]
    return None


def _stand(before: Word, ahead: list[Word]) -> Plain:
    """ "Stands at 6 feet" is "is 6 feet tall"."""
    at = 1 + (ahead[1].text == "at")
    number, unit, following = ahead[at : at + 3]
    if not (number.has("number") and unit.unit and unit.unit.dimension == "length"):
        return None
    verb = common_word("was" if ahead[0].has("past") else "is", ahead[0].span)
    if following.feature("scale") == "height":
        return at, [verb]
    if following.text in ("", ",", "and"):
        return at + 2, [verb, number, unit, common_word("tall", unit.span)]
    return None


def _plan_on(before: Word, ahead: list[Word]) -> Plain:
    """ "Plans on buying" is "plans to buy"."""
    verb, on, doing = ahead[:3]
    if on.text == "on" and doing.has("ing") and doing.has("verb"):
        return 3, [verb, common_word("to", on.span), infinitive(doing)]
    return None


def _outcome(before: Word, ahead: list[Word]) -> Plain:
    """ "..., leaving him with 9" and "..., bringing his total to 9" are "and he now has 9"."""
    verb, who = ahead[:2]
    texts = [word.text for word in ahead[2:4]]
    if before.text != "," or not verb.has("ing"):
        return None
    if verb.verb == "leave" and who.has("pronoun", "name") and texts[0] == "with":
        length = 3
    elif verb.verb == "bring" and who.has("possessive") and texts == ["total", "to"]:
        length = 4
    else:
        return None
    holder = {**SUBJECTS, "him": "he", "them": "they"}.get(who.text)
    subject = common_word(holder, who.span) if holder else who
    subject = replace(subject, classes=subject.classes | {"anybody"})  # not just the subject
    now, has = (common_word(text, ahead[length - 1].span) for text in ("now", "had"))
    return length, [subject, now, has]


def _come(before: Word, ahead: list[Word]) -> Plain:
    """ "Come 12 to a pack" is "come in packs of 12"."""
    at = 1 + (ahead[1].text in ("packed", "packaged"))
    number, link, article, pack = ahead[at : at + 4]
    if number.has("cardinal") and link.text in ("to", "in") and article.has("indefinite"):
        packs = replace(pack, classes=pack.classes - {"singular"} | {"plural"}, span=number.span)
        inside, of = (common_word(text, number.span) for text in ("in", "of"))
        return (at + 4, [ahead[0], inside, packs, of, number]) if pack.has("is:container") else None
    return None


def _do(before: Word, ahead: list[Word]) -> Plain:
    """ "How many do you think he has?" asks how many he has."""
    muses = ahead[1].text == "you" and ahead[2].text in ("think", "suppose")
    return (3, []) if muses and before.text else None


def _think(before: Word, ahead: list[Word]) -> Plain:
    """ "Is thinking of buying" is "is planning to buy"."""
    if (
        ahead[0].has("ing")
        and ahead[1].text in ("of", "about")
        and ahead[2].has("ing")
        and ahead[2].has("verb")
    ):
        _, plans = inflected(ahead, 1, "plan") or (0, [])
        return 3, [*plans, common_word("to", ahead[1].span), infinitive(ahead[2])]
    return None


def _fitted(before: Word, ahead: list[Word]) -> Plain:
    """Whoever "fitted 9 pieces" put them in, and does not hold them as a box "fits" 9."""
    if ahead[0].text != "fitted":
        return None
    kinds = frozenset({"common_verb"})
    classes = kinds | {"verb", "past", "participle"}
    return 1, [replace(ahead[0], classes=classes, verb="fitted", verb_classes=kinds)]


BY_VERB: dict[str, Idiom] = {
    "be": _be,
    "do": _do,
    "make": _make,
    "take": _take_part,
    "have": _have_room,
    "pay": _pay,
    "fit": _fitted,
    "think": _think,
    "find": _found_out,
    "figure": _found_out,
    "tell": _tell,
    "let": _let,
    "come": _come,
    "leave": _outcome,
    "bring": _outcome,
    "plan": _plan_on,
    "stand": _stand,
    **dict.fromkeys(("amount", "add", "sum", "equal"), _amounts_to),
}
