"""Events that recur at fixed intervals, and the question of when they next fall together."""

from fractions import Fraction
from itertools import pairwise, takewhile

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.kinds import noun_thing
from aura.knowledge.frame.meaning.premises import Schema, asked_in, lemma_of, with_inner_clauses
from aura.knowledge.frame.model import ANY, Act, Description, Thing
from aura.knowledge.frame.words import Word

_RECUR = Act("recur")
_LAPS = ("round", "lap", "circuit", "orbit", "revolution", "loop")
_PASSING = ("have", "take", "wait")
_SOONEST = ("least", "smallest", "minimum", "fewest", "possible")
_ANY_EVENT = (
    *("be", "do", "happen", "occur", "coincide", "meet", "share", "start", "begin", "turn"),
    *("come", "go", "leave", "pass", "take", "wait", "get", "win", "have", "see"),
)
_SHORT = ("second", "minute", "hour")
_AGAIN = ("again", "next", "first")
_NOT_NOW = ("yesterday", "tomorrow", "last", "next", "previous", "following")
_QUALIFYING = ("more", "less", "comparative", "vague", "negated", "none", "excepting")


class Recurrences(Schema):
    """Each clause gives an interval, or says that the events once fell together, or asks.

    The frame is marked "in_step" if they did. What is counted, like "every 5th caller", is in step
    from the start. `dated` says that they did so at a named time, which need not be now.
    """

    dated = False
    meeting: Clause | None = None
    intervals: tuple[Clause, ...] = ()
    joint: tuple[Clause, ...] = ()

    @staticmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        if lemmas.isdisjoint(("every", *_LAPS)):
            return False
        _spell_out_lists(clauses)
        intervals = [clause for clause in clauses if _interval(clause)]
        return len(intervals) > 1 and any(map(_is_joint, clauses))

    def statement(self, clause: Clause) -> bool:
        if interval := _interval(clause):
            self._record(interval, clause)
            self.intervals += (clause,)
        elif not (_is_joint(clause) or _are_all_named(clause)) or not self._is_plain(clause):
            if self.counted() and not clause.quantified:
                raise unsupported("condition", "this may change when they meet", clause.span)
            return False
        elif clause.link in ("until", "before"):
            self.meeting = clause
            self.joint += (clause,)
        else:
            self._fall_together(clause)
            self.joint += (clause,)
        self.account_for(clause)
        return True

    def _record(self, interval: Phrase, clause: Clause) -> None:
        assert interval.head
        place = next((word for word in interval.modifiers if word.has("ordinal")), None)
        number = interval.number or (place and replace(place, value=_number_of(place)))
        assert number
        dates = [
            phrase for phrase in clause.phrases() if phrase is not interval and _is_time(phrase)
        ]
        if dates or "hedged" in clause.marks or not self._is_plain(clause, number):
            raise unsupported("recurrence", "it is unclear how often this happens", clause.span)
        about = Description(noun_thing(interval.head), _RECUR)
        from_start = place and not interval.head.has("is:period")
        self.reader.order += 2
        self.reader.stated(number, about.marked(*["in_step"] * bool(from_start)), interval)

    def _is_plain(self, clause: Clause, number: Word | None = None) -> bool:
        """Whether a clause has no word that could set one event off against another."""
        words = [word for word in self.words_of(clause) if word.text not in ("many", "much")]
        doers = clause.subject and clause.subject.number
        prizes = [phrase.size.number for phrase in clause.phrases() if phrase.size]  # "a $5 bill"
        numbers = [
            w for w in words if w.has("number") and w not in {*self.reader.consumed, *prizes}
        ]
        counted = any(w.text not in ("once", "one") for w in numbers if w not in (number, doers))
        unsure = any(word.has("hedged") and word.text != "again" for word in words)
        varies = any(word.text in ("different", "opposite") for word in words)
        crowd = doers and doers.value not in (1, 2, 3)
        varies |= "left" in clause.marks
        return not (counted or unsure or varies or crowd or any(w.has(*_QUALIFYING) for w in words))

    def _fall_together(self, clause: Clause) -> None:
        """ "Both rang at noon". After "yesterday", it is open from when the question counts."""
        words = self.words_of(clause)
        elsewhen = any(word.text in _NOT_NOW or word.has("ago", "hence") for word in words)
        if elsewhen or "future" in clause.marks:
            raise unsupported("recurrence", "it is unclear from when this is counted", clause.span)
        times = [phrase for phrase in clause.phrases() if _is_time(phrase)]
        now = any(word.text in ("just", "now", "today", "this") for word in words)
        self.dated |= not now and any("same" not in time.marks for time in times)
        if _is_simultaneous(clause) or times or now:
            self.frame.marks.add("in_step")

    def question(self, clause: Clause) -> bool:
        """ "In how many days will they meet again?", and "how many of the 90 get both?"."""
        asked = asked_in(clause)
        if asked is None or asked.comparative or all(f.about.act != _RECUR for f in self.counted()):
            return False
        if "equation" in clause.marks:  # "what is the least number of hours before ...?"
            named = clause.subject
            soonest = named and {word.text for word in named.modifiers} <= set(_SOONEST)
            if not (named and soonest and named.of and lemma_of(named) == "number"):
                return False
            asked = named.of
        whole = self._whole(clause)
        others = [p for p in clause.phrases() if p is not asked and "same" not in p.marks]
        if any(map(_is_time, others)) or not self._is_plain(
            clause, whole.number if whole else None
        ):
            return False
        if not (self.meeting or _is_joint(clause) or self._meets_again(clause)):
            return False
        from_now = "hence" in clause.marks or any(w.text in ("today", "now") for w in self.words)
        if (self.dated and from_now) or self._counts_a_deed(clause, asked):
            return False
        if self._may_meet_on_the_way(clause):
            return False
        if whole and whole.number:
            self.reader.stated(whole.number, Description(self.reader.discourse.kind(whole)), whole)
        kind = self._asked_kind(asked)
        joint = bool(self.meeting) or self._meets_again(clause) or kind.measured
        texts = {word.text for word in self.words_of(clause)}
        to_come = "future" in clause.marks and ("together" in texts or "total" not in clause.marks)
        joint &= bool(self.meeting or to_come or texts.intersection(_AGAIN) or clause.tails)
        if not (joint or "both" in texts) or any(
            w.lemma.startswith("#") for w in self.words_of(clause)
        ):
            return False
        self.joint += (clause, *(tail for tail in clause.tails if "echo" in tail.marks))
        self.ask(Description(kind, ANY).marked("next" if joint else "both"), clause, asked)
        self.reader.consumed.update(self.words_of(clause))
        return True

    def _counts_a_deed(self, clause: Clause, asked: Phrase) -> bool:
        """The days that "Ann will swim" before they meet are not all the days that pass."""
        waits = self.meeting or any("echo" in tail.marks for tail in clause.tails)
        passes = clause.subject is asked or act_of(clause).is_a(*_PASSING)
        return bool(waits) and not passes

    def _may_meet_on_the_way(self, question: Clause) -> bool:
        """Those who go round a track can meet anywhere on it, and not only at its start."""
        laps = any(lemma_of(p) in _LAPS for told in self.intervals for p in told.objects)
        return laps and not any(
            w.text.startswith(("start", "begin")) for w in self.words_of(question)
        )

    @staticmethod
    def _whole(clause: Clause) -> Phrase | None:
        return next((p for p in clause.phrases() if p.number and p.head and p.plural), None)

    def _meets_again(self, clause: Clause) -> bool:
        """Whether the question, by "again" or "next", is about the first time that is to come."""
        shared = _is_joint(clause) or bool(clause.subject and _stands_for_all(clause.subject))
        return shared and any(word.text in _AGAIN for word in self.words_of(clause))

    def _asked_kind(self, asked: Phrase) -> Thing:
        counts = next(fact.about.kind for fact in self.counted() if fact.about.act == _RECUR)
        if asked.head:
            return self.reader.discourse.kind(asked)
        return replace(counts, unit=None) if counts.measured else counts

    def _is_of_the_events(self, clause: Clause, unit: Thing | None) -> bool:
        """Whether a joint clause has all the doers, their deed, and a time as fine as the unit."""
        deeds = {
            inner.verb.verb
            for told in self.intervals
            for inner in with_inner_clauses(told)
            if inner.verb
        }
        told = {word.text for interval in self.intervals for word in self.words_of(interval)}
        foreign = (
            ("name", "is:place")
            if act_of(clause).is_a("meet") and "past" in clause.marks
            else ("name",)
        )
        if any(word.has(*foreign) and word.text not in told for word in self.words_of(clause)):
            return False
        counted = clause.subject and clause.subject.number
        if counted and counted.value not in (1, len(self.intervals)):
            return False
        verb, doers = clause.verb, clause.subject.members if clause.subject else []
        asks_time = clause.subject is asked_in(clause)
        same_deed = not verb or asks_time or verb.has("be") or verb.verb in {*deeds, *_ANY_EVENT}
        return same_deed and len(doers) in (0, len(self.intervals)) and self._is_fine(clause, unit)

    def _is_fine(self, clause: Clause, interval: Thing | None) -> bool:
        """Buses that "both left today" need not have left in the same minute."""
        words, unit = self.words_of(clause), interval and interval.unit
        spans = {b.unit for a, b in pairwise(words) if a.text == "this" and b.unit}
        days = {word for word in words if word.text == "today" or word.has("is:weekday")}
        months = any(word.has("is:date") and word not in days for word in words)
        name = unit.name if unit and not _is_simultaneous(clause) else ""
        coarse = (days and name in _SHORT) or (months and name in (*_SHORT, "day", "week"))
        return spans <= {unit} and not coarse

    def relate(self) -> None:
        target = self.frame.target
        assert target
        intervals = tuple(fact for fact in self.counted() if fact.about.act == _RECUR)
        for clause in self.joint:
            if not self._is_of_the_events(clause, intervals[0].about.kind if intervals else None):
                raise unsupported("recurrence", "this may not be about those events", clause.span)
        self.reader.relate("recurrence", target.span, meeting=target).parts = intervals


def _spell_out_lists(clauses: list[Clause]) -> None:
    """ "Every 4, 6 and 10 minutes" is three intervals, each in minutes."""
    for at, clause in enumerate(clauses):
        rest = takewhile(lambda later: "gapped" in later.marks, clauses[at + 1 :])
        listed = [each.objects[-1] for each in (clause, *rest) if each.objects]
        if (
            listed
            and "each" in listed[0].marks
            and all(p.number for p in listed)
            and not any(p.head for p in listed[:-1])
        ):
            for phrase in listed:
                phrase.head, phrase.marks = listed[-1].head, {"each"}


def _number_of(ordinal: Word) -> Fraction:
    return Fraction(ordinal.lemma.removeprefix("#"))


def _interval(clause: Clause) -> Phrase | None:
    """The "every 6 days", "every 5th caller" or "(a lap) in 4 minutes" of a statement."""
    laps = any(lemma_of(p) in _LAPS and _is_one(p) for p in clause.objects)
    for phrase in clause.phrases() if "question" not in clause.marks else ():
        if not phrase.head or phrase.comparative:
            continue
        placed = any(word.lemma.startswith("#") for word in phrase.modifiers)
        rated = any(a.phrase is phrase and a.preposition == "per" for a in clause.adjuncts)
        if ("each" in phrase.marks and (placed or phrase.number)) or (rated and placed):
            return phrase
        if laps and phrase.number and _is_time(phrase):
            return phrase
    return None


def _is_one(phrase: Phrase) -> bool:
    return "indefinite" in phrase.marks or bool(phrase.number and phrase.number.value == 1)


def _is_time(phrase: Phrase) -> bool:
    return bool(phrase.head and phrase.head.has("is:period"))


def _stands_for_all(subject: Phrase) -> bool:
    """ "They" are all the things that recur, and "that" is their falling together."""
    if subject.pronoun:
        return subject.pronoun.text == "they"
    return "demonstrative" in subject.marks and not subject.head


def _is_simultaneous(clause: Clause) -> bool:
    """ "Together", "at the same time" and "on the same day"."""
    phrases = [p for same in clause.phrases() if "same" in same.marks for p in same.walk()]
    phrases += [
        m for p in clause.phrases() if p.members and "same" in p.members[0].marks for m in p.members
    ]
    at_once = any(_is_time(phrase) or lemma_of(phrase) == "time" for phrase in phrases)
    at_once |= act_of(clause).is_a("meet") and bool(clause.subject and clause.subject.pronoun)
    return at_once or any("total" in inner.marks for inner in with_inner_clauses(clause))


def _are_all_named(clause: Clause) -> bool:
    """ "Two comets" and "Ann and Bo", at one time, are at it together."""
    subject = clause.subject
    several = subject and (subject.members or (subject.number and subject.plural))
    return bool(several) and any(map(_is_time, clause.phrases()))


def _is_joint(clause: Clause) -> bool:
    """Whether a clause is about all the events at once."""
    both = "both" in clause.marks or any(p.marks & {"both", "all"} for p in clause.phrases())
    return both or _is_simultaneous(clause)
