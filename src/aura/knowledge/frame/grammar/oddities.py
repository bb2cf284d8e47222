"""Signs that a clause was read to its end, but most likely wrongly."""

from aura.knowledge.frame.grammar.syntax import Clause, Phrase

_ALIVE = ("name", "is:person", "is:animal", "is:group", "is:place")


def is_odd(clause: Clause) -> bool:
    """Whether another reading, with none of these signs, would be the better one."""
    return (
        "loose" in clause.marks
        or _has_no_main_verb(clause)
        or any(_has_stray_object(part) for part in (clause, *clause.tails))
    )


def _has_no_main_verb(clause: Clause) -> bool:
    """The "did" of "how many did she tag?" is no deed, and "she" and "tag" are not its objects."""
    asked = clause.subject is not None and "asked" in clause.subject.marks
    return asked and bool(clause.objects and clause.verb and clause.verb.has("do", "modal"))


def _has_stray_object(clause: Clause) -> bool:
    """Of two objects, the first is somebody: "a flat screen" is not given a "TV"."""
    if len(clause.objects) != 2 or "gapped" in clause.marks:
        return False
    first, second = sorted(clause.objects, key=lambda phrase: phrase.span)
    if "asked" in first.marks or _is_somebody(first):
        return False
    return _is_bare_noun(second) or (is_count(first) and is_count(second))


def has_word_missing(clause: Clause) -> bool:
    """ "Drew 5 more owls Al" and "prints 20 pages minute" have lost a word."""
    if len(clause.objects) != 2 or clause.marks & {"gapped", "question"}:
        return False
    first, second = clause.objects
    if is_count(first) and is_count(second):
        return clause.verb is None or clause.verb.has("be", "hold", "gain")
    receives = bool(clause.verb and clause.verb.has("give", "take", "cost")) and _is_somebody(first)
    word = second.head or second.pronoun
    is_stray = bool(word and word.has("name", "pronoun", "is:person", "is:period"))
    return bool(first.number) and is_stray and not (receives or second.quantified or second.marks)


def _is_somebody(phrase: Phrase) -> bool:
    if phrase.pronoun or phrase.members or "each" in phrase.marks:
        return True
    return bool(phrase.head and phrase.head.has(*_ALIVE))


def _is_bare_noun(phrase: Phrase) -> bool:
    return bool(phrase.head) and not (phrase.marks or phrase.quantified or phrase.possessor)


def is_count(phrase: Phrase) -> bool:
    """ "3 pens" and "2 dimes", but not "3 miles" or "4 times"."""
    head = phrase.head
    counted = head and ("coin" in head.classes or not head.has("unit", "is:occasion"))
    return bool(phrase.number and counted)
