"""One level, such as a price or a wage, that rises and falls by shares of itself."""

from typing import NamedTuple

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.comparisons import SCALAR
from aura.knowledge.frame.meaning.premises import Schema, asked_in, lemma_of
from aura.knowledge.frame.model import UNSTATED, Act, Description, Thing

_RISES = ("rise", "increase", "grow", "climb", "jump", "gain", "raise", "up", "appreciate")
_FALLS = ("fall", "drop", "decrease", "decline", "shrink", "lose", "reduce", "lower", "cut", "down")
_WAYS = {
    **dict.fromkeys((*_RISES, "profit", "growth", "return", "markup", "change"), "rise"),
    **dict.fromkeys((*_FALLS, "loss", "discount", "reduction", "depreciate"), "fall"),
}
# The nouns for a level, by the verbs that can state it.
_WAGES = frozenset({"salary", "wage", "pay", "income", "earn", "make", "raise"})
_PRICES = frozenset({"cost", "worth", "charge", "buy", "sell", "sale", "spend"})
_SIZES = frozenset({"have", "population", "balance", "number"})
_FAMILIES = (_WAGES, _PRICES, _SIZES, frozenset({"weight"}))
_NOW = ("now", "today", "current", "currently")
_UNSURE = frozenset(
    {"negated", "hedged", "wish", "goal", "able", "each", "apiece", "left", "total"}
)


class _Step(NamedTuple):
    """A "level" that is stated, or a "rise" or a "fall", which may have no amount."""

    kind: str
    amount: Phrase | None


class Changes(Schema):
    """Suits a story only if, after its opening, each clause states the level, moves it, or asks."""

    @staticmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        if not (any(map(_way_of, clauses)) or not lemmas.isdisjoint(_WAYS)):
            return False
        told = clauses[next((at for at, c in enumerate(clauses) if c.quantified), 0) :]
        questions = [clause for clause in told if "question" in clause.marks]
        stories = [_steps(clause) for clause in told if clause not in questions]
        if len(questions) != 1 or not (stories and all(stories) and _asked(questions[0])):
            return False
        moves = [step for steps in stories for step in steps if step.kind != "level"]
        if len(moves) > 1 and (_way_of(questions[0]) or _names(questions[0]) & _WAYS.keys()):
            return False  # "the increase" may be one move, or all of them together
        shares = any(step.amount and step.amount.factor for steps in stories for step in steps)
        return (shares or _asked(questions[0])[1] == "percentage") and _is_one_level(told)

    def statement(self, clause: Clause) -> bool:
        steps = _steps(clause)
        for kind, amount in steps:
            number = amount and (amount.number or amount.factor)
            about = Description(SCALAR.kind, Act(kind)).marked(*_stages(clause, steps))
            if amount and amount.number:
                about = replace(
                    about, kind=self.reader.discourse.kind(amount), per=self._per(clause)
                )
            self.reader.order += 1
            if amount and number:
                self.reader.stated(number, about, amount)
            else:
                self.reader.add(about, clause.span)
        if steps:
            self.account_for(clause)
        return bool(steps)

    def _per(self, clause: Clause) -> tuple[Thing, ...]:
        rates = (adjunct.phrase for adjunct in clause.adjuncts if adjunct.preposition == "per")
        periods = (p for p in clause.objects if "indefinite" in p.marks and p.head and p.head.unit)
        return tuple(map(self.reader.scenes.group, (*rates, *periods)))

    def question(self, clause: Clause) -> bool:
        asked, (what, measure) = asked_in(clause), _asked(clause)
        assert asked
        self._check_time(clause, what)
        kind = self.reader.discourse.kind(asked) if asked.head and asked.head.unit else UNSTATED
        about = Description(Thing(measure) if measure else kind, Act(what), per=self._per(clause))
        self.ask(about, clause, asked)
        self.reader.consumed.update(self.words_of(clause))
        return True

    def _check_time(self, question: Clause, what: str) -> None:
        """The time that is asked about must be the start of the story, its end, or all of it."""
        own = self.words_of(question)
        story = [word for word in self.words if word not in own]
        told, asked = ([w.lemma for w in words if w.has("is:date")] for words in (story, own))
        meant = {"start": told[:1], "end": told[-1:]}.get(what, told)
        to_come = any(word.has("future") for word in story) and what == "end"
        if (asked and set(asked) != set(meant)) or (to_come and any(w.text in _NOW for w in own)):
            raise unsupported("stage", "this may be another time", question.span)

    def relate(self) -> None:
        target = self.frame.target
        assert target
        steps = (q for q in self.frame.quantities if q.about.act.name in ("level", "rise", "fall"))
        parts = tuple(step for step in steps if step is not target and not step.about.has("vague"))
        self.reader.relate("change", target.span, asked=target).parts = parts


def _way_of(clause: Clause) -> str:
    """ "Rise" or "fall", by the verb or by its particle; "" for any other clause."""
    verb = clause.verb.verb if clause.verb else ""
    if verb in ("go", "mark", "be", "move"):
        verb = clause.particles[0] if len(clause.particles) == 1 else ""
    return _WAYS[verb] if verb in (*_RISES, *_FALLS, "depreciate") else ""


def _steps(clause: Clause) -> list[_Step]:
    """What a statement says of the level; nothing, if it has any amount with no such part."""
    amounts = [phrase for phrase in clause.phrases() if phrase.quantified]
    slots = {a.preposition: a.phrase for a in clause.adjuncts if a.phrase.quantified}
    slots.update(("by", phrase) for phrase in clause.objects if phrase.quantified)
    plain = all(not (p.comparative or p.of or p.clause or "apiece" in p.marks) for p in amounts)
    plain &= not any("vague" in phrase.marks and phrase.of for phrase in clause.phrases())
    if not plain or len(slots) != len(amounts) or clause.marks & _UNSURE or clause.tails:
        return []
    share = slots["by"] if "by" in slots and slots["by"].factor else None
    way = _way_of(clause) or (_WAYS.get(lemma_of(share), "") if act_of(clause).is_a("get") else "")
    if way or slots.keys() == {"from", "to"}:
        repeats = any(a.preposition == "per" for a in clause.adjuncts) and slots.keys() == {"by"}
        is_share = share is None or bool(share.factor and share.factor.has("percent"))
        if repeats or not is_share or slots.keys() - {"from", "by", "to"}:
            return []
        start, end = (
            [_Step("level", slots[end])] if end in slots else [] for end in ("from", "to")
        )
        return [*start, *([_Step(way, slots.get("by"))] if way else []), *end]
    stating = act_of(clause).is_a("hold", "attribute", "earn", "make", "buy", "sell", "pay")
    level = len(amounts) == 1 and amounts[0].number and slots.keys() <= {"by", "for", "at"}
    return [_Step("level", amounts[0])] if stating and level else []


def _stages(clause: Clause, steps: list[_Step]) -> set[str]:
    """The marks by which the organ can tell that a level is the earlier or the later."""
    marks = set(clause.marks).union(*(_stage_of(phrase) for phrase in clause.phrases()))
    act = act_of(clause)
    marks |= {"final"} if act.is_a("sell", "pay") else set()
    marks |= {"past"} if _way_of(clause) and clause.verb and clause.verb.has("be") else set()
    marks |= {"initial"} if act.is_a("buy") or "usual" in marks else set()
    return marks & {"initial", "final", "past"} if len(steps) == 1 else {"in_order"}


def _stage_of(phrase: Phrase) -> set[str]:
    renewed = any(word.text == "new" for word in phrase.modifiers) and _family(lemma_of(phrase))
    return phrase.marks & {"initial", "final"} | ({"final"} if renewed else set())


def _asked(clause: Clause) -> tuple[str, ...]:
    """What is wanted: a "start", an "end", a "rise" or a "fall"; and "percentage", if in that."""
    phrases, asked = list(clause.phrases()), asked_in(clause)
    counted = any(p.number or p.factor or p.comparative for p in phrases)
    if asked is None or counted or clause.marks & _UNSURE or clause.tails or clause.sides:
        return ()
    times = {
        a.phrase: a.preposition
        for a in clause.adjuncts
        if a.phrase.head and a.phrase.head.text in _WAYS
    }
    if set(times.values()) in ({"before"}, {"after"}):  # "the price before the fall"
        marks = clause.marks | {"initial" if "before" in times.values() else "final"}
        adjuncts = [adjunct for adjunct in clause.adjuncts if adjunct.phrase not in times]
        return _asked(replace(clause, adjuncts=adjuncts, marks=marks))
    names = [word.lemma for p in phrases for word in (p.head, *p.modifiers) if word]
    ways = {_WAYS[name] for name in names if name in _WAYS} | {_way_of(clause)} - {""}
    if len(ways) == 1 and not (asked.of or any(map(_stage_of, phrases))):
        return ways.pop(), "percentage" if "percentage" in names else ""
    stages = clause.marks.union(*map(_stage_of, phrases)) & {"initial", "final"}
    if ways or len(stages) != 1 or "percentage" in names:
        return ()
    return "start" if "initial" in stages else "end", ""


def _family(name: str) -> frozenset[str]:
    return next((family for family in _FAMILIES if name in family), frozenset())


def _is_one_level(clauses: list[Clause]) -> bool:
    """Whether no clause brings in a thing, a person or a measure that the first does not have."""
    first, *later = (_names(clause) for clause in clauses)
    families = {_family(name) for names in (first, *later) for name in names} - {frozenset()}
    known = first.union(*families, _WAYS, ("percentage", "money", "person"))
    return len(families) <= 1 and all(names <= known for names in later)


def _names(clause: Clause) -> set[str]:
    """Its nouns and its verb. Whoever only "raises the price" is no matter."""
    transitive = _way_of(clause) and any(not phrase.quantified for phrase in clause.objects)
    phrases = replace(clause, subject=None if transitive else clause.subject).phrases()
    words = [word for p in phrases for word in (p.head, *p.modifiers) if word]
    nouns = [w for w in words if w.has("noun") and not w.has("unit", "is:period")]
    names = {w.text if w.text == "sales" else w.lemma for w in nouns}  # "sales" are no price
    act = act_of(clause).name
    is_copula = clause.verb is None or clause.verb.has("be")
    return names | ({act} if _family(act) and not (is_copula or _way_of(clause)) else set())
