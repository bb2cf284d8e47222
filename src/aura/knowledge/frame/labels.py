"""Numbers that name a thing and count nothing: "week two", "Route 4", "6 o'clock", "MP3"."""

from collections import defaultdict
from functools import cached_property

from aura.knowledge.frame.gaps import Span, hazard
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.names import NameTagger
from aura.knowledge.frame.words import Word, common_word, guessed
from aura.knowledge.kernel.digits import Numeral
from aura.knowledge.kernel.numerals import match_numeral
from aura.knowledge.kernel.tokens import peek
from aura.knowledge.kernel.units import lookup_units

_LABELLED = frozenset({"is:place", "is:group", "is:container", "is:thing"})
_IN_A_SERIES = frozenset({"is:period", "is:place", "is:group", "is:container", "is:route"})
_ROUNDS = ("round", "game", "match", "test", "quiz", "stage", "period", "inning", "session")
_OPENERS = frozenset({"preposition", "conjunction", "standard_marker", "auxiliary"})
_HOURS = (["o'clock"], ["o’clock"], ["am"], ["pm"], ["a", ".", "m"], ["p", ".", "m"])
_TIMING = frozenset({"is:period", "frequency"})
_DURATIONS = frozenset({"hour", "hours", "minute", "minutes", "long", "longer", "time", "per"})


class LabelTagger(NameTagger):
    """Tags the numbers that are names."""

    def code(self) -> list[Word]:
        """ "MP3" is one word, though "USD3" is an amount."""
        before, token = peek(self.tokens, self.at - 1), self.tokens[self.at]
        if not (token.joined and token.text.isdecimal() and before.text.isalpha() and self.words):
            return []
        initials = 1 < len(before.text) < 4 and self.last.has("unknown")
        if not (before.text.isupper() or initials) or lookup_units(before.text):
            return []
        letters = self.words.pop()
        span = (letters.span[0], self.take(self.at + 1)[1])
        return [guessed(common_word(letters.text + token.text, span))]

    def clock_time(self) -> list[Word]:
        """ "3:30 p.m." is a time like "noon", unless the story could need the hours between two."""
        stop = self._end_of_clock_time(self.at)
        if not stop or self._may_count_hours:
            return []
        if self._runs_backwards:
            raise hazard("stage", "the times are told out of order", self.take(stop))
        name = "".join(self.lowers[self.at : stop]).replace(".", "")
        goes_on = peek(self.tokens, stop).text == "." and self.lowers[stop - 1] == "m"
        stop += goes_on and not peek(self.tokens, stop + 1).text[:1].isupper()
        classes = frozenset({"noun", "singular", "is:period", "is:date"})
        return [Word(name, self.take(stop), classes, name)]

    @cached_property
    def _may_count_hours(self) -> bool:
        stops = {at: self._end_of_clock_time(at) for at in range(len(self.lowers))}
        hours = {"".join(self.lowers[at:stop]) for at, stop in stops.items() if stop}
        times = hours | {"noon", "midnight"}.intersection(self.lowers)
        return len(times) > 1 and not _DURATIONS.isdisjoint(self.lowers)

    @cached_property
    def _runs_backwards(self) -> bool:
        """Events are taken in the order of the text, so their times must first come in it too."""
        times = []
        for at, hour in enumerate(self.lowers):
            if stop := self._end_of_clock_time(at):
                minutes = self.lowers[at + 2] if self.lowers[at + 1] == ":" else "00"
                times.append(
                    (not {"p", "pm"}.isdisjoint(self.lowers[at:stop]), int(hour) % 12, minutes)
                )
        return list(dict.fromkeys(times)) != sorted(set(times))

    def _end_of_clock_time(self, at: int) -> int:
        hour = self.lowers[at]
        if not (hour.isdecimal() and len(hour) < 3) or peek(self.tokens, at - 1).text == ":":
            return 0
        at += 3 if peek(self.tokens, at + 1).text == ":" else 1
        return next((at + len(h) for h in _HOURS if self.lowers[at : at + len(h)] == h), 0)

    def idle_interval(self) -> list[Word]:
        """ "Two days later" is only "later", in a story that has no other time to count."""
        ahead = self.lowers[self.at : self.at + 3]
        if ahead[2:] != ["later"] or not match_numeral(self.tokens, self.at):
            return []
        times = [word for word in self.lowers if meaning_of(word).classes & _TIMING]
        if times != [ahead[1]] or not _DURATIONS.isdisjoint(set(self.lowers) - {ahead[1]}):
            return []
        return (
            []
            if {"old", "age"} & set(self.lowers)
            else [common_word("later", self.take(self.at + 3))]
        )

    def label(self, numeral: Numeral, text: str, span: Span) -> Word | None:
        """The number just read, if it says which one of its kind the noun before it is."""
        noun = self.lowers[numeral.start - 1] if self.last.has("noun") else ""
        classes = frozenset({"noun", "label", "singular"})
        if noun and self._names_one(numeral.start) and len(self._series[noun]) > 1:
            place = "first" if numeral.value == 1 else f"#{numeral.value}"
            return Word(text, span, classes, place)
        named = self.last.has("name") and self.last.has(*_LABELLED)
        named &= not (self.words[1:] and self.words[-2].has("name"))  # "on Elm Street 73 on ..."
        return Word(text, span, classes, text) if named and not self._counts(self.at) else None

    @cached_property
    def _series(self) -> dict[str, set[str]]:
        """For each noun, the numbers that may name its members."""
        series = defaultdict(set)
        for at in range(1, len(self.tokens)):
            if self._names_one(at):
                series[self.lowers[at - 1]].add(self.lowers[at])
        return series

    def _names_one(self, at: int) -> bool:
        """Whether a number follows a noun with no article, as in "in week two", and counts none."""
        noun = self.tokens[at - 1]
        classes = meaning_of(noun.lower).classes
        if "singular" not in classes or not (classes & _IN_A_SERIES or noun.lower in _ROUNDS):
            return False
        opener = peek(self.tokens, at - 2)
        governed = opener.kind != "word" or bool(meaning_of(opener.lower).classes & _OPENERS)
        is_verb = opener.lower == "to" and "verb" in classes
        opened = governed and opener.lower != "per" and not is_verb
        if not (opened or noun.text[0].isupper()) or classes & {"is:date", "adverb"}:
            return False
        numeral = match_numeral(self.tokens, at)
        small = numeral and numeral.form == "cardinal" and numeral.value in range(1, 13)
        return bool(small) and (noun.text[0].isupper() or not self._counts(at + 1))

    def _counts(self, at: int) -> bool:
        """Whether the word here is one that a number would count."""
        classes = meaning_of(peek(self.tokens, at).lower).classes
        return "plural" in classes or "more" in classes or peek(self.tokens, at).lower == "of"
