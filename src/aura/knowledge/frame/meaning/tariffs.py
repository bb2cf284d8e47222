"""Discounts, taxes and tips: amounts that change a price, wherever in a clause they stand."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.grammar.verbs import MOODS
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.sides import Sides
from aura.knowledge.frame.model import MONEY, Act, Description, Quantity, Thing

SHARE = Thing("share")
_NAMES = ("discount", "tax", "tip")
_STAGES = {"before": "initial", "after": "final"}
_APPLYING = ("hold", "get", "give", "offer", "leave", "pay", "add", "charge", "apply", "use")


class Tariffs(Sides):
    """Records each as an amount of money, or as a share of a price that the organs must find."""

    def states_tariff(self, clause: Clause) -> bool:
        """Whether a clause is all about one: "he gets a 20% discount", "the tax is 8%"."""
        subject = clause.subject
        on_sale = [
            a.phrase
            for a in clause.adjuncts
            if a.preposition in ("for", "at") and _amount_of(a.phrase)
        ]
        if on_sale and not clause.objects and clause.verb and clause.verb.has("be"):
            clause = replace(
                clause,
                objects=on_sale,
                adjuncts=[
                    a for a in clause.adjuncts if a.phrase.quantified and a.phrase not in on_sale
                ],
            )
        clause = _without_reason_or_receiver(clause)
        if len(clause.objects) != 1 or clause.tails or clause.marks & MOODS - {"future"}:
            return False
        (said,) = clause.objects
        if subject and _is_tariff(subject) and clause.verb and clause.verb.has("be"):
            adjuncts = [*subject.adjuncts, *clause.adjuncts]
            self._record(subject, said, replace(clause, subject=None, adjuncts=adjuncts))
            return True
        amount = _amount_of(said)
        if amount is None or not act_of(clause).is_a(*_APPLYING) or act_of(clause).is_a("sell"):
            return False
        self._record(said, amount, clause)
        return True

    def without_tariffs(self, clause: Clause) -> Clause:
        """Record the "with a 10% discount" of a clause, and give the rest of it."""
        adjuncts = []
        for adjunct in clause.adjuncts:
            amount = _amount_of(adjunct.phrase)
            if amount and adjunct.preposition in ("with", "at"):
                bare = Clause(clause.span, subject=None, marks=clause.marks & {"past", "present"})
                tariff = self._record(adjunct.phrase, amount, bare)
                tariff.about = tariff.about.marked("attached")
            else:
                adjuncts.append(adjunct)
        return clause if adjuncts == clause.adjuncts else replace(clause, adjuncts=adjuncts)

    def after_tariff(self, clause: Clause) -> None:
        """A price "after the discount" is the final one, and "before tax" the first."""
        told = [q.about.act.name for q in self.frame.quantities if q.about.act.is_a("tariff")]
        for adjunct in list(clause.adjuncts):
            named = adjunct.phrase.head
            stage = _STAGES.get(adjunct.preposition)
            if stage and named and told == [named.lemma] and not _amount_of(adjunct.phrase):
                clause.adjuncts.remove(adjunct)
                clause.marks.add(stage)
                self.consumed.add(named)

    def asked_tariff(self, clause: Clause, asked: Phrase) -> Quantity | None:
        """The target of "how much is the discount?" and "how much tax does he pay?"."""
        named = asked if asked.head else clause.subject
        for adjunct in clause.adjuncts:  # "how much does she make in profit?"
            head = adjunct.phrase.head
            bare = not asked.head or asked.head.has("is:money")
            if bare and adjunct.preposition == "in" and head and head.lemma == "profit":
                named, clause = (
                    adjunct.phrase,
                    replace(clause, adjuncts=[a for a in clause.adjuncts if a is not adjunct]),
                )
        outcome = named and named.head and named.head.lemma in ("profit", "loss")
        if (
            named is None
            or not (outcome or _is_tariff(named))
            or named.of
            or named.clause
            or asked.direction
        ):
            return None
        subject = None if named is clause.subject else clause.subject
        return self.add(
            self._described_as(named, MONEY, replace(clause, subject=subject)), asked.span, "target"
        )

    def _record(self, named: Phrase, amount: Phrase, clause: Clause) -> Quantity:
        number = amount.factor or amount.number
        is_share = number and number.has("percent")
        is_money = number and number.unit and number.unit.dimension == "money"
        if (
            not (number and (is_share or is_money))
            or amount.comparative
            or (amount is not named and amount.of)
        ):
            raise unsupported("tariff", "it is unclear how much this is", amount.span)
        kind = SHARE if is_share else self.discourse.kind(amount)
        return self.stated(number, self._described_as(named, kind, clause), amount)

    def _described_as(self, named: Phrase, kind: Thing, clause: Clause) -> Description:
        assert named.head
        scene = self.scenes.scene(replace(clause, objects=[], particles=[]), None)
        narrowed = {word.text for word in named.modifiers} - {"sales"}
        if scene.amounts or scene.tails or narrowed or named.marks & {"extra", "other", "each"}:
            raise unsupported("tariff", "it is unclear what this applies to", named.span)
        self.consumed.add(named.head)
        owners = self.discourse.entities(named.possessor) if named.possessor else scene.about.owners
        about = replace(scene.about, owners=owners).marked(*named.marks & {"total"})
        return replace(about, kind=kind, act=Act(named.head.lemma, frozenset({"tariff"})))


def _without_reason_or_receiver(clause: Clause) -> Clause:
    """Neither "gives the waiter" a tip nor a discount "for buying early" changes what it is on."""
    receivers, last = clause.objects[:-1], clause.objects[-1] if clause.objects else None
    if not (last and _amount_of(last)) or any(phrase.quantified for phrase in receivers):
        return clause
    tails = [tail for tail in clause.tails if tail.link != "for" or tail.quantified or tail.objects]
    is_tip = bool(last.head and last.head.lemma == "tip")
    return replace(clause, objects=[last] if is_tip else clause.objects, tails=tails)


def _is_tariff(phrase: Phrase) -> bool:
    return bool(phrase.head and phrase.head.lemma in _NAMES)


def _amount_of(phrase: Phrase) -> Phrase | None:
    """The part that says how much, of "a 20% discount", "a $5 tip" or "a tax of 8%"."""
    if not _is_tariff(phrase):
        return None
    amount = phrase if phrase.factor else phrase.size or phrase.of
    return amount if amount and (amount.factor or amount.number) else None
