"""Checks that every word which could bear on an amount has found its place in the frame."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from aura.knowledge.frame.gaps import Gap, inside, untold
from aura.knowledge.frame.grammar.base import is_inert
from aura.knowledge.frame.grammar.sentences import Sentence
from aura.knowledge.frame.grammar.syntax import Clause
from aura.knowledge.frame.meaning.holes import holes
from aura.knowledge.frame.meaning.lost import lost_amounts
from aura.knowledge.frame.meaning.narrowing import (
    asks_a_peak,
    asks_overlap,
    between_stages,
    cut_short,
    lost_from_question,
    narrows_question,
    points_at_one,
    scaled_answer,
    strangers,
    unequal_shares,
)
from aura.knowledge.frame.meaning.recorder import Recorder
from aura.knowledge.frame.meaning.untold import Story, hides_an_amount, untold_amounts
from aura.knowledge.frame.model import UNSTATED, ProblemFrame
from aura.knowledge.frame.words import NOTHING, Word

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
_SCALING = ("double", "triple", "treble", "quadruple", "halve", "multiply")
_AUDITED = frozenset(
    {"number", "unknown", "is:tariff", "extreme", "interval", "adverb", "unit", "vague"}
)
_PURSES = ("wallet", "purse", "account", "piggy bank")
_MOVING = ("credit", "debit", "put", "arrive", "depart", "split")


def unaccounted(parsed: list[tuple[list[Word], Sentence]], reader: Recorder) -> Iterator[Gap]:
    """A gap for each run of words, and each number, that the frame says nothing about."""
    counted = [q for q in reader.frame.quantities if not q.about.has("vague", "single")]
    story = Story(
        starts=min((q.span[0] for q in counted), default=0),
        nouns={thing.head for q in counted for thing in (q.about.kind, *q.about.per)},
        verbs={q.about.act.name for q in counted if q.role == "fact" and not q.about.per},
        travels=any(q.about.act.is_a("move") and q.about.kind.measured for q in counted),
        plurals=reader.discourse.plurals,
    )
    story.nouns.update(_PURSES if "money" in story.nouns else ())
    for gap, run in reader.passed_over:
        equates = any(word.text == "as" or word.has("same") for word in run)
        ranks = any(word.text == "than" for word in run) and any(w.has("name") for w in run)
        if equates or ranks or _bears(run, story.nouns, told=False):
            yield gap
    for aside in reader.asides:
        if hides_an_amount(aside, reader.frame, story):
            yield untold(aside.span).gap
    if reader.frame.target and parsed:
        every_word = [word for words, _ in parsed for word in words]
        yield from lost_from_question(parsed[-1][0], reader.frame)
        yield from scaled_answer(parsed[-1][0])
        yield from asks_a_peak(parsed[-1][0])
        yield from cut_short(parsed[-1][0])
        yield from strangers(every_word, reader.frame)
        yield from asks_overlap(parsed[-1][0], reader.frame.target)
        yield from points_at_one(parsed[-1][0], reader.frame)
        yield from between_stages(parsed[-1][0], reader.frame)
        yield from unequal_shares(every_word, reader.frame.target)
        yield from lost_amounts(every_word, reader.frame)
        yield from untold_amounts(every_word, reader.frame, story.starts)
    for words, sentence in parsed:
        yield from _Audit(words, sentence, story, reader, words is parsed[-1][0]).gaps()
        yield from holes(sentence, story, reader.frame)


class _Audit:
    """One sentence. Before the first amount, more may go unread than after it."""

    def __init__(
        self, words: list[Word], sentence: Sentence, story: Story, reader: Recorder, is_last: bool
    ) -> None:
        self.words, self.sentence, self.story, self.reader = words, sentence, story, reader
        self.numbered = any(word.has("number") and word.text != "one" for word in words)
        self.asks = is_last or any("question" in clause.marks for clause in sentence.clauses)
        self.told = words[-1].span[1] > story.starts
        self.main_verbs = [clause.verb for clause in sentence.clauses]
        self.predicates = [
            word for c in sentence.clauses for word in (*c.states, *(tail.verb for tail in c.tails))
        ]
        self.occupations = [
            tail.verb
            for clause in sentence.clauses
            for tail in clause.tails
            if tail.link == "while" and not tail.objects
        ]
        self.asides = [
            clause.span
            for clause in reader.asides
            if not clause.quantified and not _says_nothing(clause)
        ]

    def gaps(self) -> Iterator[Gap]:
        yield from self._conditions()
        for run in self.sentence.unread:
            attached = self.numbered and (
                run[0] is not self.words[0] or run[0].span[0] > self.story.starts
            )
            matters = attached or self.asks or _bears(run, self.story.nouns, self.told)
            is_subject = self.numbered and all(word.has("name", "nominative") for word in run)
            if is_subject or (matters and not self._is_preamble(run)):
                yield _unread(run)
        unread = {word for run in self.sentence.unread for word in run}
        doubted = (word for word in self.words if _may_need_a_place(word) and word not in unread)
        yield from filter(None, map(self._word_gap, doubted))
        for span in self.asides if self.told else ():
            run = [word for word in self.words if inside(word.span, span)]
            if run and self._may_matter(run):
                yield _unread(run)

    def _conditions(self) -> Iterator[Gap]:
        """A clause beside the question is there for a reason, as is an amount's condition."""
        asks = any("question" in clause.marks for clause in self.sentence.clauses)
        whole = (self.words[0].span[0], self.words[-1].span[1])
        stated = [q.about for q in self.reader.frame.quantities if inside(q.span, whole)]
        rated = any(about.per for about in stated)
        for clause in self.reader.asides:
            at_times = rated and clause.link in ("when", "until") and "past" not in clause.marks
            narrows = at_times or (bool(stated) and clause.link == "if")
            if (asks or narrows) and inside(clause.span, whole) and not _is_idle_condition(clause):
                problem = "this condition may change the amount"
                yield Gap("missing_construction", "condition", problem, clause.span)

    def _is_preamble(self, run: list[Word]) -> bool:
        """Whether unread words only lead up to the clause that gives the story's first amount."""
        later = [clause for clause in self.sentence.clauses if clause.span[0] >= run[-1].span[1]]
        leads = bool(later) and run[-1].span[1] <= self.story.starts and not self.asks
        return (
            leads
            and all(is_inert(word) or word.text == "," for word in run)
            and not any(word.has("noun") and word.lemma in self.story.nouns for word in run)
        )

    def _word_gap(self, word: Word) -> Gap | None:
        in_play = self.numbered or self.told
        if word.has("number"):
            placed = word in self.reader.consumed or _is_pronoun(word, self.words)
            problem = "this number has no place"
            return (
                None
                if placed
                else Gap("missing_construction", "unplaced_number", problem, word.span)
            )
        if _is_bare_others(word, self.words) and self.told:
            return untold(word.span).gap
        if word in self.reader.consumed:
            return None
        if word.has("unknown") and word.has("verb", "adverb") and self.numbered:
            harmless = word in self.main_verbs or any(inside(word.span, s) for s in self.asides)
            harmless |= word in self.occupations
            return None if harmless else _missing(word)
        is_noun = word not in self.main_verbs and word not in self.predicates
        is_noun &= not _labels_an_amount(word, self.words)
        if (word.has("is:tariff") and in_play and is_noun) or (
            word.has("extreme") and (self.numbered or self.asks)
        ):
            key = "extreme" if word.has("extreme") else word.lemma
            return Gap("missing_relation", key, "no relation is known for this", word.span)
        if word.text == "none" and self.told and self._is_timed_denial(word):
            return Gap("missing_construction", "negation", "a denied amount", word.span)
        if word.has("interval") or word.verb in _SCALING:
            return Gap("missing_relation", "interval", "no relation is known for this", word.span)
        frame = self.reader.frame
        if inside(word.span, frame.question_span) and narrows_question(
            word, self.words, frame.target
        ):
            return Gap("missing_construction", "manner", "this narrows the amount", word.span)
        if _is_all_of_a_unit(word, self.words):
            return Gap("underdetermined", "unknown_amount", "a number is missing here", word.span)
        hides = word.has("vague") and _hides_amount(word, self.words, self.story.nouns, in_play)
        hides = hides and not any(inside(word.span, span) for span in self.reader.harmless)
        hides = hides and not _announces_target(word, self.words, self.reader.frame)
        if hides and not _is_placed(word, self.words, self.reader.frame):
            return Gap(
                "underdetermined", "unknown_amount", "the text does not say how much", word.span
            )
        return None

    def _is_timed_denial(self, none: Word) -> bool:
        """ "6 an hour in the morning and none after that" cuts a rate short."""
        rated = any(q.about.per and q.span < none.span for q in self.reader.frame.quantities)
        return rated and self.numbered and not any(word.has("left") for word in self.words)

    def _may_matter(self, aside: list[Word]) -> bool:
        """Whether a clause with no amount could still add one, or take one back."""
        story, start = self.story, aside[0].span[0]
        if any(map(_quantifies, aside)) or _handles(aside, story.nouns):
            return True
        if start > story.starts and _names_a_measure(aside, story.nouns):
            return True
        verbs = {word.verb for word in aside if not word.has("noun", "ing")} - {"have", "go"}
        if start > story.starts and verbs & story.verbs:
            return True
        return (start >= story.starts or self.numbered) and any(map(self._goes_on, aside))

    def _goes_on(self, word: Word) -> bool:
        if word.has("negated") or (word.has("sequel") and "money" in self.story.nouns):
            return True
        if word in self.main_verbs and word.has("do") and self.numbered:  # "and so did Bo"
            return True
        trades = word.has("give", "buy", "consume", "lose") and not word.has("noun")
        return word in self.main_verbs and (trades or (word.has("move") and self.story.travels))


def _may_need_a_place(word: Word) -> bool:
    """Most words are plain nouns, verbs or links, and are spared the audit."""
    named = word.text in ("others", "none", "same", "once", "alone", "times")
    return named or word.verb in _SCALING or not _AUDITED.isdisjoint(word.classes)


def _says_nothing(clause: Clause) -> bool:
    """ "She also noticed that ..." and "he goes on at this rate"."""
    reports = clause.verb and clause.verb.has("report") and not (clause.objects or clause.tails)
    return bool(reports or "steady" in clause.marks) and _is_idle_condition(clause)


def _is_idle_condition(clause: Clause) -> bool:
    """ "If he goes on at this rate" and "if he wants to read them all" are taken for granted."""
    verb = clause.verb
    if verb is None or clause.marks & {"negated", "hedged"}:
        return False
    if clause.subject and "none" in clause.subject.marks and "left" in clause.marks:
        return clause.link == "and" and not clause.adjuncts  # a stock that is shared is all used
    if verb.has("report") and not clause.objects:
        return True
    aims = clause.marks & {"wish", "goal"} or verb.has("wish")
    if aims and clause.marks & {"evenly", "no_remainder"} and not clause.quantified:
        return True
    if clause.adjuncts or any(tail.objects or tail.adjuncts for tail in clause.tails):
        return False
    if "steady" in clause.marks:
        return not clause.objects
    everything = any("all" in phrase.marks for phrase in clause.objects)
    return (
        everything and len(clause.objects) == 1 and "wish" in clause.marks and verb.has("activity")
    )


def _missing(word: Word) -> Gap:
    return Gap("missing_word", word.text, "the packs lack this word", word.span)


def _is_placed(vague: Word, words: list[Word], frame: ProblemFrame) -> bool:
    """Whether a word such as "several" became an unknown, or is the "many" of "how many"."""
    before = words[words.index(vague) - 1]
    unknowns = (q for q in frame.quantities if q.about.has("vague"))
    return before.text in ("how", "as", "that", "this") or any(
        inside(vague.span, q.span) for q in unknowns
    )


def _is_bare_others(word: Word, words: list[Word]) -> bool:
    """ "The others" are all the rest, and "others" may be any number of them."""
    before = [NOTHING, *words][words.index(word)] if word.text == "others" else None
    return before is not None and before.text in ("", ",", "and", "but", "while")


def _labels_an_amount(word: Word, words: list[Word]) -> bool:
    """ "$40 in tips" is a plain amount, and no share of another."""
    if word.lemma not in ("tip", "tax", "overtime"):
        return False
    numbers = [other for other in words if other.has("percent") or (other.unit and other.value)]
    alone = len(numbers) < 2 and not any(number.has("percent") for number in numbers)
    return alone and words[words.index(word) - 1].text == "in"


def _announces_target(vague: Word, words: list[Word], frame: ProblemFrame) -> bool:
    """The "some" of "put them in some vases" is just what "how many vases?" asks for."""
    after = words[words.index(vague) + 1 :]
    nouns = {w.lemma for w in takewhile(lambda w: w.has("noun", "adjective"), after)}
    asked = frame.target and frame.target.about.kind.head
    rated = any(thing.head == asked for q in frame.quantities for thing in q.about.per)
    told = any(q.about.kind.head == asked for q in frame.quantities if q.role == "fact")
    return asked in nouns and rated and not told and vague.text == "some"


def _is_all_of_a_unit(word: Word, words: list[Word]) -> bool:
    """ "3 hours on Monday and all day on Tuesday" does not say how long the day was."""
    if not (word.unit and word.has("singular") and any(w.has("number") for w in words)):
        return False
    at = words.index(word)
    return at > 1 and [w.text for w in words[at - 2 : at]] == ["and", "all"]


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


def _names_a_measure(run: list[Word], nouns: set[str]) -> bool:
    """ "Rests for an hour" and "matches her savings" bear on a story of times, or of money."""
    for before, word in pairwise(run):
        names_a_date = word.has("is:period") and word.lemma not in ("hour", "minute")
        measures = word.unit and word.unit.dimension in nouns and not before.has("number")
        if measures and (before.has("indefinite") or not names_a_date):
            return True
        if word.has("is:money") and word.has("plural") and "money" in nouns:
            return True
    return False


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
    returns = any(word.has("put", "give", "take") for word in run) and run[-1].text == "back"
    divides = any((one.text, other.text) == ("each", "into") for one, other in pairwise(run))
    return (names_things and unclear) or returns or divides


def _quantifies(word: Word) -> bool:
    """Whether a word in a clause with no amount could still set or change one."""
    if word.has(
        "comparative", "same", "rest", "hedged", "compass", "frequency", "is:weekday"
    ) or word.text in ("every", "free"):
        return not word.has("is:weekday") or word.has("plural")
    return word.has(*_QUANTIFYING, "fail") and not word.has("noun", "adjective")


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
    counted = any(word.lemma in nouns or word.text == "them" for word in run)
    names_things = counted or any(word.text == "it" or word.has("vague") for word in run)
    if any(word.has(*_QUANTIFYING, "each") for word in run):
        compares = any(word.text in ("than", "as", "same") for word in run)
        return told or counted or (names_things and compares)
    names_things |= run[0].has("be") or any(word.has("particle") for word in run)
    return told and (names_things or any(word.has(*_MOVING, "do", "sequel") for word in run))


def _unread(run: list[Word]) -> Gap:
    span = (run[0].span[0], run[-1].span[1])
    for word in run:
        if word.has("unknown"):
            return _missing(word)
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
