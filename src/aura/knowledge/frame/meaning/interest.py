"""A principal that bears interest at a rate for some time."""

from fractions import Fraction

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.comparisons import SCALAR
from aura.knowledge.frame.meaning.kinds import noun_thing
from aura.knowledge.frame.meaning.premises import Schema, asked_in, lemma_of, with_inner_clauses
from aura.knowledge.frame.model import HAVE, MONEY, Act, Description
from aura.knowledge.frame.words import Word, common_word

_LENDING = ("invest", "deposit", "put", "borrow", "lend", "have")
_YEARLY = {"annual": "year"}
_SPANS = ("for", "in", "after", "over")
_OWED = ("have", "owe", "repay", "pay back", "cost")
_UNSURE = frozenset({"negated", "hedged", "left", "initial", "each", "apiece"})


class Interest(Schema):
    """Each amount must be the principal, the rate or the term.

    The frame is marked "simple" or "compound" as the text calls the interest. A rate is for a year
    unless its clause names another period.
    """

    borrowed = False

    @staticmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        return "interest" in lemmas and any(p.factor for c in clauses for p in c.phrases())

    def statement(self, clause: Clause) -> bool:
        if not (clause.quantified or self.counted()):
            return False
        if not self._amounts(clause):
            raise unsupported("interest", "this may change what bears interest", clause.span)
        return True

    def _amounts(self, clause: Clause) -> int:
        """Record the amounts of a clause, and say how many it has."""
        clauses, words = list(with_inner_clauses(clause)), self.words_of(clause)
        adjuncts = [adjunct for inner in clauses for adjunct in inner.adjuncts]
        phrases = [phrase for phrase in clause.phrases() if "asked" not in phrase.marks]
        terms = [a.phrase for a in adjuncts if a.preposition in _SPANS and _is_term(a.phrase)]
        rates = [phrase for phrase in phrases if phrase.factor and phrase.factor.has("percent")]
        sums = [phrase for phrase in phrases if phrase.number and phrase.number.unit]
        periods = _periods(words, [a.phrase for a in adjuncts if a.preposition == "per"])
        unread = [p for p in phrases if p.quantified and p not in (*terms, *rates, *sums)]
        vague = any(phrase.comparative or phrase.marks & {"vague", "extra"} for phrase in phrases)
        # In "pays in $50 each year at 5%", the period is not the rate's.
        early = [w for w in periods if not rates or (sums and w.span < rates[0].span)]
        recurs = any(word.text not in _YEARLY for word in early)
        names = {word.feature("period") or _YEARLY.get(word.text, word.lemma) for word in periods}
        lent = not sums or "question" in clause.marks or act_of(clause).is_a(*_LENDING)
        kept_in = {lemma_of(a.phrase) for a in clause.adjuncts if a.preposition == "in"}
        if sums and act_of(clause) == HAVE and "question" not in clause.marks:
            lent = bool(kept_in & {"account", "bank", "savings"}) and not terms
        self.borrowed |= act_of(clause).is_a("borrow")
        compounds = any(word.text.startswith("compound") for word in words)
        recurs |= compounds and not names <= {"year"}  # the rate may still be for a year
        unsure = any(inner.marks & _UNSURE for inner in clauses)
        timed = [*periods, *(term.head for term in terms)]
        unsure |= bool(rates) and any(_is_time(word) and word not in timed for word in words)
        if unread or vague or recurs or len(names) > 1 or unsure or not lent:
            raise unsupported("interest", "it is unclear what bears interest", clause.span)
        self._record(sums, rates, terms, next(iter(names), "year"))
        self.frame.marks |= {"simple"} & {word.text for word in words}
        if compounds:
            self.frame.marks.add("compound" if rates else "unclear")
        self.account_for(clause)
        return len(sums) + len(rates) + len(terms)

    def _record(
        self, sums: list[Phrase], rates: list[Phrase], terms: list[Phrase], period: str
    ) -> None:
        reader = self.reader
        for amount in (*sums, *terms):
            about = Description(
                reader.discourse.kind(amount), Act("principal" if amount in sums else "term")
            )
            if amount.number:
                reader.stated(amount.number, about, amount)
            else:
                reader.add(about, amount.span, value=Fraction(1))
        for rate in rates:
            assert rate.factor
            per = noun_thing(common_word(period, rate.span, as_unit=True))
            reader.stated(rate.factor, Description(SCALAR.kind, Act("rate"), per=(per,)), rate)

    def question(self, clause: Clause) -> bool:
        asked = asked_in(clause)
        if asked is None or asked.comparative or asked.scale:
            return False
        named = asked if asked.head else clause.subject if "equation" in clause.marks else None
        if lemma_of(named) == "interest":
            wanted = "interest"
        elif lemma_of(named) in ("", "money", "dollar", "balance", "amount", "cost"):
            wanted = "balance" if act_of(clause).is_a(*_OWED) else ""
        else:
            wanted = ""
        times = [p for p in clause.phrases() if p.head and p.head.has("is:period")]
        partial = any(word.has("ordinal", "sequence") for time in times for word in time.modifiers)
        at_the_end = times or "future" in clause.marks or act_of(clause) != HAVE
        held = wanted == "balance" and act_of(clause) == HAVE
        if not wanted or partial or (held and (self.borrowed or not at_the_end)):
            return False
        self._amounts(clause)
        self.ask(Description(MONEY, Act(wanted)), clause, asked)
        return True

    def relate(self) -> None:
        target = self.frame.target
        assert target
        self.reader.relate("interest", target.span, asked=target).parts = tuple(self.counted())


def _periods(words: list[Word], rated: list[Phrase]) -> list[Word]:
    """The "annual", "monthly" or "(per) year" of a clause."""
    heads = [phrase.head for phrase in rated if phrase.head and phrase.head.unit]
    heads += [
        word
        for rate, article, word in zip(words, words[1:], words[2:], strict=False)
        if rate.has("percent") and article.has("indefinite") and _is_time(word)
    ]
    return [
        word for word in words if word.has("frequency") or word.text in _YEARLY or word in heads
    ]


def _is_time(word: Word) -> bool:
    return word.unit is not None and word.unit.dimension == "time"


def _is_term(phrase: Phrase) -> bool:
    unit = phrase.head and phrase.head.unit
    counted = phrase.number or "indefinite" in phrase.marks
    return bool(unit and unit.dimension == "time" and counted)
