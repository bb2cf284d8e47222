"""Checks that every word which could bear on an amount has found its place in the frame."""

from collections.abc import Iterator
from itertools import takewhile

from aura.knowledge.frame.gaps import Gap, Span
from aura.knowledge.frame.grammar.sentences import Sentence
from aura.knowledge.frame.meaning.recorder import Recorder
from aura.knowledge.frame.model import UNSTATED, ProblemFrame
from aura.knowledge.frame.words import Word

_QUANTIFYING = (
    "more",
    "less",
    "comparative",
    "rest",
    "same",
    "apiece",
    "per",
    "change",
    "excepting",
)
_MOVING = ("credit", "debit", "put", "arrive", "depart", "split")


def unaccounted(parsed: list[tuple[list[Word], Sentence]], reader: Recorder) -> Iterator[Gap]:
    """A gap for each run of words, and each number, that the frame says nothing about."""
    frame = reader.frame
    counted = [q for q in frame.quantities if not q.about.has("vague", "single")]
    story_starts = min((q.span[0] for q in counted), default=0)
    nouns = {q.about.kind.head for q in counted} | {t.head for q in counted for t in q.about.per}
    acts = {q.about.act.name for q in counted if q.role == "fact" and not q.about.per} - {
        "have",
        "go",
    }
    travels = any(
        quantity.about.act.is_a("move") and quantity.about.kind.measured for quantity in counted
    )
    asides = [clause.span for clause in reader.asides if not clause.quantified]
    for words, sentence in parsed:
        numbered = any(word.has("number") and word.text != "one" for word in words)
        asks = (
            any("question" in clause.marks for clause in sentence.clauses) or words is parsed[-1][0]
        )
        main_verbs = [clause.verb for clause in sentence.clauses]
        told = words[-1].span[1] > story_starts
        for run in sentence.unread:
            attached = (numbered and run[0] is not words[0]) or asks
            if attached or _bears(run, nouns, told):
                yield _unread(run)
        for word in words:
            if any(word in run for run in sentence.unread):
                continue
            is_aside = any(_inside(word.span, span) for span in asides)
            if word.has("number") and word not in reader.consumed and not _is_pronoun(word, words):
                yield Gap(
                    "missing_construction", "unplaced_number", "this number has no place", word.span
                )
            elif (
                word.has("unknown")
                and word.has("verb", "adverb")
                and numbered
                and not is_aside
                and word not in main_verbs
            ):
                yield Gap("missing_word", word.text, "the packs lack this word", word.span)
            elif word.has("tariff", "is:tariff") and (told or numbered):
                yield Gap(
                    "missing_relation", word.lemma, "no relation is known for this", word.span
                )
            elif (
                word.has("vague")
                and _hides_amount(word, words, nouns, numbered or told)
                and not _is_placed(word, words, frame)
            ):
                yield Gap(
                    "underdetermined", "unknown_amount", "the text does not say how much", word.span
                )
            elif word.has("extreme") and (numbered or asks):
                yield Gap("missing_relation", "extreme", "no relation is known for this", word.span)
        for span in asides:
            run = [word for word in words if _inside(word.span, span)]
            repeats = (
                any(word.verb in acts and not word.has("noun", "ing") for word in run)
                and span[0] > story_starts
            )
            moves = span[0] >= story_starts or numbered
            repeats |= moves and any(
                w.has("negated")
                or (w.has("sequel") and "money" in nouns)
                or (w.has("move") and travels and w in main_verbs)
                for w in run
            )
            repeats |= moves and any(
                w.has("pay", "buy", "sell", "consume", "lose")
                and not w.has("noun")
                and w in main_verbs
                for w in run
            )
            if run and told and (repeats or any(map(_quantifies, run)) or _handles(run, nouns)):
                yield _unread(run)


def _is_placed(vague: Word, words: list[Word], frame: ProblemFrame) -> bool:
    """Whether a word such as "several" became an unknown, or is the "many" of "how many"."""
    before = words[words.index(vague) - 1]
    unknowns = (q for q in frame.quantities if q.about.has("vague"))
    return before.text in ("how", "as", "that", "this") or any(
        _inside(vague.span, q.span) for q in unknowns
    )


def _hides_amount(vague: Word, words: list[Word], nouns: set[str], numbered: bool) -> bool:
    """Whether a vague word stands where a number that matters could have stood."""
    after = words[words.index(vague) + 1 :]
    phrase = list(takewhile(lambda word: word.has("noun", "adjective", "participle"), after))
    if any(word.unit or word.text == "times" for word in phrase):
        return True
    named = [word for word in phrase if word.has("noun")]
    in_story = not named or any(
        word.lemma in nouns or word.has("is:container", "is:portion") for word in named
    )
    return numbered and in_story and vague.text != "any"


def _handles(run: list[Word], nouns: set[str]) -> bool:
    """Whether a clause does something of unknown effect to the things that are counted."""
    names_things = any(
        word.lemma in nouns and word.has("noun") and not word.has("is:period") for word in run
    )
    names_things |= any(word.text == "them" for word in run)
    unclear = any(
        w.has("particle", "depart", "common_verb", "unknown")
        and not w.has("noun", "adjective", "preposition")
        for w in run
    )
    return names_things and unclear


def _quantifies(word: Word) -> bool:
    """Whether a word in a clause with no amount could still set or change one."""
    if (
        word.has("comparative", "same", "rest", "hedged", "frequency", "is:weekday")
        or word.text == "every"
    ):
        return not word.has("is:weekday") or word.has("plural")
    return word.has(*_QUANTIFYING, "fail") and not word.has("noun", "adjective")


def _inside(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] < outer[1]


def _is_pronoun(word: Word, words: list[Word]) -> bool:
    at = words.index(word)
    before = words[at - 1]
    described = before.has(
        "adjective", "ordinal", "sequence", "definite", "each", "other", "another"
    )
    return word.text == "one" and at > 0 and described


def _bears(run: list[Word], nouns: set[str], told: bool) -> bool:
    """Whether words that the grammar could not read might state or change an amount."""
    if any(word.has("number") and (told or word.text != "one") for word in run):
        return True
    names_things = any(
        word.lemma in nouns or word.text in ("them", "it") or word.has("vague") for word in run
    )
    if any(word.has(*_QUANTIFYING, "each") for word in run):
        return told or names_things
    return told and (names_things or any(word.has(*_MOVING, "do", "sequel") for word in run))


def _unread(run: list[Word]) -> Gap:
    span = (run[0].span[0], run[-1].span[1])
    for word in run:
        if word.has("unknown"):
            return Gap("missing_word", word.text, "the packs lack this word", word.span)
    for word in run:
        if word.has("excepting"):
            return Gap("missing_construction", word.text, "the grammar has no rule for this", span)
    return Gap("missing_construction", "clause", "the grammar cannot read this", span)


def check_dimensions(frame: ProblemFrame) -> Iterator[Gap]:
    """Both sides of a sum or a comparison must be counts, or measures of one dimension."""
    for relation in frame.relations:
        if relation.kind in ("comparison", "difference", "sum"):
            named = [q for role, q in relation.roles.items() if role not in ("factor", "share")]
            kinds = [q.about.kind for q in (*named, *relation.parts) if q.about.kind != UNSTATED]
            if len({kind.head if kind.measured else "" for kind in kinds}) > 1:
                problem = "these amounts have different dimensions"
                yield Gap("hazard", "dimension_mismatch", problem, relation.span)
