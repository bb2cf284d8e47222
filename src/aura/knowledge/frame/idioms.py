"""Turns of phrase that say what plainer words say: "is equal to" is "is"."""

from collections.abc import Callable
from dataclasses import replace

from aura.knowledge.frame.words import NOTHING, Word, as_verb, common_word

# How many words an idiom covers, and the words that stand for them.
Plain = tuple[int, list[Word]] | None
_SUBJECTS = {"his": "he", "her": "she", "their": "they", "my": "i", "our": "we", "your": "you"}
_PADDING = [NOTHING] * 8


def plainly_put(words: list[Word]) -> list[Word]:
    """A sentence with each idiom replaced by its plain equivalent, at the idiom's span."""
    padded, plain, at = [*words, *_PADDING], list[Word](), 0
    while at < len(words):
        word = words[at]
        rule = _BY_WORD.get(word.text) or _BY_VERB.get(word.verb)
        found = rule and rule(plain[-1] if plain else NOTHING, padded[at:])
        length, replacement = found or (1, [word])
        plain += replacement
        at += length
    return plain or words


def _said(ahead: list[Word], length: int, *texts: str) -> Plain:
    span = (ahead[0].span[0], ahead[length - 1].span[1])
    return length, [common_word(text, span) for text in texts]


def _inflected(ahead: list[Word], length: int, verb: str) -> Plain:
    """Another verb, in the form of the one that opens the idiom."""
    word = common_word(verb, (ahead[0].span[0], ahead[length - 1].span[1]))
    forms = ahead[0].classes & {"base", "third", "past", "participle", "ing"}
    return length, [replace(word, classes=frozenset({"verb", *word.verb_classes, *forms}))]


def _texts(ahead: list[Word], *texts: str) -> bool:
    return all(word.text == text for word, text in zip(ahead, texts, strict=False))


def _comma(before: Word, ahead: list[Word]) -> Plain:
    """The commas around ", in dollars," and ", however," part no clauses."""
    _, first, second, third, *_ = ahead
    if first.text == "in" and second.unit and second.has("plural") and third.text in (",", ""):
        return 3 + bool(third.text), [first, second]
    if first.has("total", "neutral", "average") and second.text == "," and not before.has("number"):
        return 3, [first]
    return None


def _be(before: Word, ahead: list[Word]) -> Plain:
    """ "Is equal to" is "is", "is made up of" is "holds", and "is to pay" is "must pay"."""
    verb, first, second, third, *_ = ahead
    if first.text in ("equal", "equivalent") and second.text == "to":
        return 3, [verb]
    if _texts(ahead[1:], "made", "up", "of"):
        return _inflected(ahead, 4, "hold")
    if _texts(ahead[1:], "made", "of") and third.has("number"):
        return _inflected(ahead, 3, "hold")
    if first.text in ("filled", "packed", "loaded") and second.text == "with":
        return _inflected(ahead, 3, "hold") if third.has("number") else None
    if first.text == "capable" and second.text == "of" and third.has("ing"):
        return 4, [common_word("can", verb.span), _infinitive(third)]
    if first.text == "supposed" and second.text == "to":
        return _said(ahead, 3, "must")
    if verb.text in ("is", "are") and first.text == "to" and second.has("base"):
        planned = before.has("nominative", "name") or second.has("hold")
        return _said(ahead, 2, "will") if planned else None
    return None


def _amounts_to(before: Word, ahead: list[Word]) -> Plain:
    """ "Amounts to $9", "adds up to $9" and "equals $9"."""
    length = 1
    if ahead[0].verb != "equal":
        length += 1 + (ahead[1].text == "up")
        if ahead[length - 1].text != "to" or (length == 2 and ahead[0].verb != "amount"):
            return None
    if not ahead[length].has("number") or not ahead[0].has("third", "past"):
        return None
    return _said(ahead, length, "was" if ahead[0].has("past") else "is")


def _make(before: Word, ahead: list[Word]) -> Plain:
    """ "Make sure" introduces a clause that comes true."""
    if ahead[1].text != "sure":
        return None
    return _inflected(ahead, 2, "ensure")


def _found_out(before: Word, ahead: list[Word]) -> Plain:
    if ahead[1].text == "out" and (ahead[2].text == "that" or ahead[2].has("nominative")):
        return _inflected(ahead, 2, "discover")
    return None


def _tell(before: Word, ahead: list[Word]) -> Plain:
    """ "Told him that ..." says what "said that ..." does."""
    hearer, following = ahead[1], ahead[2]
    opens_clause = following.text in ("that", "it") or following.has("nominative")
    if hearer.has("pronoun", "name") and opens_clause:
        return _inflected(ahead, 2, "say")
    return None


def _let(before: Word, ahead: list[Word]) -> Plain:
    """ "Let 3 of them go" is "released 3 of them"."""
    for at, word in enumerate(ahead[2:7], start=2):
        ends = ahead[at + 1].text in ("", ",") or ahead[at + 1].has("conjunction")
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


def _a_while_later(before: Word, ahead: list[Word]) -> Plain:
    """ "A few minutes later" only says that something came next."""
    if ahead[1].has("is:period") and ahead[2].text == "later" and not before.text:
        return _said(ahead, 3, "later")
    return None


def _later(before: Word, ahead: list[Word]) -> Plain:
    """ "Later that day" is "later"."""
    at = 1 + (ahead[1].text in ("in", "on"))
    at += 1 + (ahead[at + 1].text == "same")
    if ahead[at].text == "day" and ahead[at - 1].text in ("that", "the", "same"):
        return _said(ahead, at + 1, "later")
    return None


def _a_total(before: Word, ahead: list[Word]) -> Plain:
    """ "A total 40 eggs" and "total of 40 eggs" each lack a word."""
    if ahead[1].text == "of" and ahead[2].has("number") and before.has("verb"):
        return _said(ahead, 2, "a total of")
    return None


def _pieces_of_money(before: Word, ahead: list[Word]) -> Plain:
    """ "9 pieces of $10 bills" are nine $10 bills."""
    if before.has("number") and ahead[1].text == "of" and ahead[2].has("number"):
        return (2, []) if ahead[2].unit and ahead[3].has("plural", "unit") else None
    return None


def _one_of(before: Word, ahead: list[Word]) -> Plain:
    """ "Is one of the best players" counts nobody."""
    among = _texts(ahead[1:], "of") and (ahead[2].text == "the" or ahead[2].has("possessive"))
    best = ahead[3].has("superlative") or ahead[3].text in ("best", "most", "favorite")
    return (2, []) if among and best and (before.has("be") or before.text == ",") else None


def _goal(before: Word, ahead: list[Word]) -> Plain:
    """ "His goal is to run 9 miles" is "he wants to run 9 miles"."""
    owner, noun, verb, following = ahead[:4]
    if noun.text not in ("goal", "plan", "aim", "target") or not verb.has("be"):
        return None
    if following.text != "to" and not following.has("cardinal"):
        return None
    subject = [] if owner.has("clitic") else [common_word(_SUBJECTS[owner.text], owner.span)]
    return 3, [
        *subject,
        common_word("wanted" if following.text == "to" else "needed", (noun.span[0], verb.span[1])),
    ]


def _plan_on(before: Word, ahead: list[Word]) -> Plain:
    """ "Plans on buying" is "plans to buy"."""
    verb, on, doing = ahead[:3]
    if on.text == "on" and doing.has("ing") and doing.has("verb"):
        return 3, [verb, common_word("to", on.span), _infinitive(doing)]
    return None


def _infinitive(doing: Word) -> Word:
    return replace(as_verb(doing), classes=frozenset({"verb", "base", *doing.verb_classes}))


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
    """ "Rex the Dog" is Rex, and "the three times of Bo's age" is "three times Bo's age"."""
    _, first, second, third = ahead[:4]
    if before.has("given_name") and first.has("name") and second.has("past", "third"):
        return 2, []
    if before.text == "than" and first.has("number") and second.text == "times":
        return 3 + (third.text == "of"), [first, second]
    return None


def _times_of(before: Word, ahead: list[Word]) -> Plain:
    based = ahead[2].has("definite", "possessive", "name")
    return (2, ahead[:1]) if before.has("number") and ahead[1].text == "of" and based else None


def _capacity(before: Word, ahead: list[Word]) -> Plain:
    """What a thing "can hold at most" is what it can hold."""
    length = 3 if _texts(ahead, "a", "maximum", "of") else int(ahead[0].has("bound"))
    holds = before.has("base") and before.verb in ("hold", "carry", "seat", "fit", "accommodate")
    return (length, []) if length and holds and ahead[length].has("cardinal") else None


def _article(before: Word, ahead: list[Word]) -> Plain:
    return _so_many_days(before, ahead) or _capacity(before, ahead)


def _how(before: Word, ahead: list[Word]) -> Plain:
    """Before a plural, a word that is one letter short of "many" is that word."""
    slip = ahead[1]
    if slip.text in ("may", "any", "man", "mny") and ahead[2].has("plural"):
        return 2, [ahead[0], common_word("many", slip.span)]
    return None


def _without(before: Word, ahead: list[Word]) -> Plain:
    """ "Without stopping" takes nothing out."""
    return (
        (2, []) if ahead[1].verb in ("stop", "miss", "rest", "fall") and not ahead[2].text else None
    )


def _so_none_over(before: Word, ahead: list[Word]) -> Plain:
    """ "So that she has no extra" is "evenly"."""
    words = [word for word in ahead if word.text]
    denied = sum(word.has("negated", "none") for word in words) == 1
    bare = all(
        w.has("pronoun", "auxiliary", "negated", "none", "vague", "existential")
        for w in words[1:-1]
    )
    if denied and bare and words[-1].has("extra", "left"):
        return _said(ahead, len(words), "evenly")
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
    holder = {**_SUBJECTS, "him": "he", "them": "they"}.get(who.text)
    subject = common_word(holder, who.span) if holder else who
    subject = replace(subject, classes=subject.classes | {"anybody"})  # not just the subject
    now, has = (common_word(text, ahead[length - 1].span) for text in ("now", "had"))
    return length, [subject, now, has]


def _if_shared(before: Word, ahead: list[Word]) -> Plain:
    """ "If shared equally" is "equally"."""
    bare = ahead[1].has("split") and ahead[1].has("participle") and not ahead[3].text
    return (3, [ahead[2]]) if bare and ahead[2].has("evenly") else None


def _itself(before: Word, ahead: list[Word]) -> Plain:
    """The "itself" of "the trip itself cost" only stresses."""
    return (1, []) if before.has("noun") and ahead[1].has("past", "third", "auxiliary") else None


def _one(before: Word, ahead: list[Word]) -> Plain:
    """ "One Monday" is "on Monday"."""
    when = ahead[1]
    opens = before.text in ("", ",") and when.has("is:period") and when.has("singular")
    if opens and not when.unit and not ahead[2].has("verb", "auxiliary"):
        return _said(ahead, 1, "on") if when.has("is:weekday") else _said(ahead, 1, "in", "the")
    return _one_of(before, ahead)


def _population(before: Word, ahead: list[Word]) -> Plain:
    """ "The population of" a place is "the number of people in" it."""
    placed = ahead[2].has("name") or ahead[3].has("is:place")
    if before.text in ("the", "total") and ahead[1].text == "of" and placed:
        return _said(ahead, 2, "number", "of", "people", "in")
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
        return _said(ahead, 4, "of", "the")
    return None


def _of(before: Word, ahead: list[Word]) -> Plain:
    return _of_length(before, ahead) or _of_a_body(before, ahead) or _of_which(before, ahead)


def _come(before: Word, ahead: list[Word]) -> Plain:
    """ "Come 12 to a pack" is "come in packs of 12"."""
    at = 1 + (ahead[1].text in ("packed", "packaged"))
    number, link, article, pack = ahead[at : at + 4]
    if number.has("cardinal") and link.text in ("to", "in") and article.has("indefinite"):
        packs = replace(pack, classes=pack.classes - {"singular"} | {"plural"}, span=number.span)
        inside, of = (common_word(text, number.span) for text in ("in", "of"))
        return (at + 4, [ahead[0], inside, packs, of, number]) if pack.has("is:container") else None
    return None


def _plus(before: Word, ahead: list[Word]) -> Plain:
    """Between two counts of things, "plus" is "and". Beside a rate it may not be."""
    counts = ahead[1].has("cardinal") and not ahead[1].unit and ahead[2].has("noun", "adjective")
    rated = any(word.has("per", "each", "indefinite", "frequency", "unit") for word in ahead)
    after_things = before.text == "," or (before.has("plural") and not before.unit)
    return _said(ahead, 1, "and") if counts and after_things and not rated else None


Rule = Callable[[Word, list[Word]], Plain]
_BY_WORD: dict[str, Rule] = {
    ",": _comma,
    "are": _be,
    "a few": _a_while_later,
    "several": _a_while_later,
    "some": _a_while_later,
    "later": _later,
    "one": _one,
    "population": _population,
    **dict.fromkeys(("itself", "himself", "herself"), _itself),
    "a": _article,
    "at most": _capacity,
    "up to": _capacity,
    "how": _how,
    "if": _if_shared,
    "without": _without,
    "so": _so_none_over,
    "so that": _so_none_over,
    "an": _so_many_days,
    "of": _of,
    "plus": _plus,
    "the": _the,
    "times": _times_of,
    **dict.fromkeys((*_SUBJECTS, "'s"), _goal),
    "total": _a_total,
    "pieces": _pieces_of_money,
}
_BY_VERB: dict[str, Rule] = {
    "be": _be,
    "make": _make,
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
