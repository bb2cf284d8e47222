"""Counts and ranges in a question that only span the story: "the 3 boys", "Monday to Friday"."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import hazard
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.lexicon import is_month
from aura.knowledge.frame.meaning.reader import Reader
from aura.knowledge.frame.meaning.scenes import Scene
from aura.knowledge.frame.model import Description, Thing

_RANGE = ("from", "to", "through", "until", "between")


class Tallies(Reader):
    """Tells a count that recalls the story from one that a rate is to be applied to."""

    def _range_of_days(self, clause: Clause) -> None:
        """ "From Monday to Friday" takes in the days between, so it must span the whole story."""
        dates = [a for a in clause.adjuncts if a.preposition in _RANGE and _is_date(a.phrase)]
        if not any(a.preposition in ("from", "between", "through") for a in dates) or (
            len(dates) == 1 and dates[0].preposition == "from"
        ):
            return
        ends = [
            thing
            for a in dates
            for m in a.phrase.members or [a.phrase]
            for thing in self.discourse.entities(m)
        ]
        told = [
            t for q in self.frame.quantities if q.role == "fact" for t in q.about.tagged("when")
        ]
        if not told or ends != [told[0], told[-1]] or len(dates) == 1:
            raise hazard("vague_temporal_spans", "it is unclear which days are meant", clause.span)
        clause.adjuncts = [adjunct for adjunct in clause.adjuncts if adjunct not in dates]
        clause.marks.add("total")

    def _scoped(self, about: Description, scene: Scene, clause: Clause) -> Description:
        """ "In a week" is a count of one; "the three boys" only counts those already met."""
        for adjunct in list(scene.amounts):
            phrase = adjunct.phrase
            known = phrase.marks & {"definite", "all"} or (phrase.of and phrase.of.pronoun)
            spanned = (
                phrase.head
                and phrase.head.has("is:period")
                and adjunct.preposition in ("in", "over")
                and self._is_dated_in(phrase.head.lemma)
                and phrase.number
                and (phrase.number.value or 0) <= len(self.frame.quantities)
            )
            if (
                (known or spanned)
                and phrase.number
                and not phrase.modifiers
                and not self._is_rated(phrase)
                and self.frame.quantities
            ):
                scene.amounts.remove(adjunct)
                self.consumed.add(phrase.number)
                about = replace(about, count=phrase.number.value).marked("total")
        return about

    def _is_dated_in(self, period: str) -> bool:
        """Whether "in 2 days" can count times that the story names, such as Monday and Friday."""
        things = [thing for q in self.frame.quantities for thing in q.about.things()]
        times = [thing for thing in things if thing.is_a("period") and not thing.is_a("meal")]
        return not things or any(_is_one(period, time) for time in times)

    def _is_rated(self, phrase: Phrase) -> bool:
        if not (phrase.head or self.discourse.last_kind):
            return False
        kind = self.discourse.kind(phrase)
        if not phrase.head:  # "5 of them"
            return any(q.about.per or q.about.has("group") for q in self.frame.quantities)
        paired = [q for r in self.frame.relations if r.kind == "pairing" for q in r.roles.values()]
        things = [
            thing for q in self.frame.quantities for thing in (*q.about.per, q.about.exemplar)
        ]
        paired += [q for q in self.frame.quantities if q.about.per or q.about.exemplar]
        things += [q.about.kind for q in (paired if kind.measured else self.frame.quantities)]
        singled_out = {
            thing for thing in things if thing and thing.head == kind.head and thing.modifiers
        }
        if (
            phrase.number
            and phrase.number.value == len(singled_out) > 1
            and not any(q.about.per for q in paired)
        ):
            return False
        return any(thing and thing.head == kind.head for thing in things)


def _is_date(phrase: Phrase) -> bool:
    return all(
        m.head and m.head.has("is:period") and not m.quantified for m in phrase.members or [phrase]
    )


def _is_one(period: str, time: Thing) -> bool:
    """Monday is a day and May a month, while a morning is neither, and no week."""
    if time.is_a("date"):
        return period == ("month" if is_month(time.head) else "day")
    return time.head == period
