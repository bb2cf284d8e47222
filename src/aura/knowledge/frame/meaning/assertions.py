"""The fact that one clause states about its theme, and the statements that only look so simple."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, hazard, unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.grammar.verbs import MOODS
from aura.knowledge.frame.meaning import forms
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.scenes import Scene
from aura.knowledge.frame.meaning.subordinates import as_statement, recalled
from aura.knowledge.frame.meaning.tariffs import Tariffs
from aura.knowledge.frame.model import HAVE, PERSON, Description, Quantity

_TRANSFERS = ("credit", "debit", "arrive", "depart")


class Assertions(Tariffs, ABC):
    """Records the amount of a clause, with all that hangs on it."""

    @abstractmethod
    def statement(self, clause: Clause) -> None:
        """Record what one clause asserts."""

    def assert_amount(self, clause: Clause, theme: Phrase) -> Quantity:
        """The fact that a clause states about `theme`, with all that hangs on it."""
        scene = self.setting(clause, theme)
        about = scene.about
        self._check_plain(about, clause, theme)
        about = about if about.per else about.unmarked("average")
        self.single_out(about)
        if clause.subject and clause.subject is not theme and clause.subject.quantified:
            self.discourse.set_apart(clause.subject, about.kind)
        if "back" in clause.particles and theme.pronoun and about.act.is_a("credit"):
            about = about.marked("some")  # "got them back" is a gain, and no heading
        if clause.link == "and" and about.act != HAVE:
            about = about.marked("further")
        if self._is_foreseen(about):
            about = about.marked("final", "foreseen")
        if theme.direction > 0 and not self.compares(theme) and self._may_compare(about, clause):
            return self._bare_comparison(scene, about, theme)
        if theme.number and theme.of and "each" in theme.of.marks and not theme.head:
            return self._of_each_priced(scene, replace(about, act=act_of(clause)), theme)
        if about.has("to_each"):
            return self._to_each(scene, about, theme)
        if about.has("severally"):
            for owner in sorted(about.owners, key=str):
                fact = self.amount(
                    theme, replace(about, owners=frozenset({owner})).unmarked("severally")
                )
            self._attach(scene, fact, theme)
            return fact
        if (about.has("both") and "same" not in theme.marks) or (
            about.has("several_receivers") and not about.has("total", "evenly")
        ):
            raise hazard("each_or_together", "this may hold for each or for both", clause.span)
        fact = self.amount(theme, about)
        if (
            fact.about.has("anaphoric") or "definite" in theme.marks
        ):  # "packs them into some boxes" hides no amount of them
            self.harmless += [phrase.span for phrase in scene.containers]
        for loose in self._attach_most(scene, fact, theme):
            self.statement(as_statement(loose, clause, theme))
        return fact

    def _is_foreseen(self, about: Description) -> bool:
        """Whether a holding is what somebody "will have", once the event just told has happened."""
        events = [q.about for q in self.frame.quantities if q.sentence == self.sentence]
        follows = any(event.act.is_a(*_TRANSFERS) for event in events)
        return follows and about.act == HAVE and about.has("future") and not about.per

    def _bare_comparison(self, scene: Scene, about: Description, theme: Phrase) -> Quantity:
        """ "Bo has 4 more" is taken to compare, which only a question about Bo will bear out."""
        held = about.act.is_a("hold", "attribute")
        if not held or about.per or scene.amounts or scene.tails or about.has("sequel"):
            raise hazard("unbound_base_quantity", "this may add or compare", theme.span)
        fact = self.related(theme, about.marked(*["or_extra"] * (about.act == HAVE)))
        self.discourse.note_kind(fact.about.kind)
        return fact

    def _of_each_priced(self, scene: Scene, about: Description, theme: Phrase) -> Quantity:
        """After the prices of a pen and a pad, "2 of each" are 2 pens and 2 pads."""
        assert theme.number and theme.of
        told = [q.about for q in self.frame.quantities if q.role == "fact"]
        prices = [fact for fact in told if fact.act.is_a("cost")]
        goods = [thing for price in prices for thing in (price.per or [price.exemplar]) if thing]
        plain = about.act.is_a("buy") and not (theme.of.head or scene.amounts or scene.tails)
        if not plain or not 1 < len(set(goods)) == len(prices) or any(g.measured for g in goods):
            raise unsupported("each", "an amount of each of several kinds", theme.span)
        facts = [self.stated(theme.number, replace(about, kind=kind), theme) for kind in goods]
        return facts[-1]

    def _to_each(self, scene: Scene, about: Description, theme: Phrase) -> Quantity:
        """ "Gave 3 each to Al and Bo" is 3 for each of two people."""
        people = frozenset(about.tagged("to"))
        tags = frozenset(tag for tag in about.tags if tag.slot != "to")
        each = replace(about, per=(PERSON,), tags=tags).unmarked("to_each", "joint")
        fact = self.amount(theme, each.unmarked("several_receivers"))
        self.relate("rate", theme.span, rate=fact, count=self.count_named(people, theme))
        self._attach(scene, fact, theme)
        return fact

    def _check_plain(self, about: Description, clause: Clause, theme: Phrase) -> None:
        """Refuse the statements that look simple and are not."""
        if forms.is_level_or_margin(about, clause, theme):
            raise unsupported("amount_in_adjunct", "this is not the amount that moves", theme.span)
        if forms.is_raw_material(about, clause, theme):
            raise unsupported("amount_in_adjunct", "this is used, and not made", theme.span)
        if forms.is_a_bare_price(about, clause, theme):
            raise hazard("each_or_together", "this may hold for each or for all", theme.span)
        if forms.is_label(clause, theme):
            raise unsupported(
                "amount_in_adjunct", "this may name a thing, not count it", theme.span
            )
        if forms.has_lost_a_standard(theme, self.words):
            raise unsupported("comparison", "it is unclear what is compared", theme.span)
        if forms.is_undone(about, theme):
            raise unsupported("relative_clause", "this may change the amount", theme.span)
        if about.has("gapped"):
            self._check_list_member(about, clause, theme)
        if about.shift and about.has("total"):
            raise unsupported("age", "a total of ages at another time", clause.span)
        if about.has("average") and not about.per and not forms.is_typical(about, clause, theme):
            problem = "it is unclear what this is the mean of"
            raise Blocked("missing_relation", "mean", problem, clause.span)
        said_of_each = about.per and "apiece" in theme.marks | clause.marks
        of_each = forms.may_be_of_each(about, clause) and not said_of_each
        if of_each or forms.may_be_each_ones(about, clause, theme):
            raise hazard("each_or_together", "this may hold for each or for all", clause.span)

    def _check_list_member(self, about: Description, clause: Clause, theme: Phrase) -> None:
        """ "$9 on 2 pens and a pad", and "2 red hats and 3 blue hats, 1 more than Bo"."""
        if about.act.is_a("pay") and not (about.kind.measured or theme.quantified):
            raise unsupported("mixed_list", "this is paid for, and is no payment", theme.span)
        told = [q for q in self.frame.quantities if q.sentence == self.sentence]
        if (
            told
            and told[-1].about.has("initial")
            and not about.has("initial")
            and "definite" in theme.marks
        ):
            raise unsupported("mixed_list", "this may go with the whole or the part", theme.span)
        kinds = {quantity.about.kind for quantity in told if quantity.role == "fact"}
        if "apposed" in clause.marks and about.act.is_a("pay") and about.kind in kinds:
            # With no "and", the $12 of "$50 at the market, $12 on milk" may be part of the $50.
            raise hazard("double_count_transfer", "this may be part of the last amount", theme.span)
        in_apposition = theme.standard and not (clause.link or theme.head or about.tags)
        if in_apposition and len(kinds) > 1:
            raise hazard("unbound_base_quantity", "this may be said of one or of all", theme.span)

    def _may_compare(self, about: Description, clause: Clause) -> bool:
        """Whether "3 more", with no "than", could be 3 more than the amount before."""
        facts = [q.about for q in self.frame.quantities if q.role == "fact"]
        last = next((fact for fact in reversed(facts) if not fact.has("vague", "single")), about)
        other_owner = last.owners and about.owners and last.owners != about.owners
        if any(f.owners == about.owners and f.act == about.act != HAVE for f in facts):
            other_owner = False  # they go on with what they began
        rivals = last.act == about.act and (
            (other_owner and not about.act.is_a("give"))
            or (about.has("gapped") and last.tagged("to") != about.tagged("to"))
            or (about.has("gapped") and about.act.is_a("pay") and last.tags != about.tags)
            or (about.act == HAVE and last.kind != about.kind)
        )
        return bool(about.per or rivals or (about.act == HAVE and clause.link == "if"))

    def _further_deed(self, clause: Clause, counted: Phrase) -> None:
        """The 5 of "5 friends earned $40 and shared it" are counted once, whatever else they do."""
        if "each" in clause.marks or any(
            p.quantified for p in clause.phrases() if p is not counted
        ):
            raise hazard("double_count_transfer", "one amount does two things", clause.span)
        first = next((q for q in self.frame.quantities if q.span[0] == counted.span[0]), None)
        act = act_of(clause)
        if clause.objects or first is None or not first.about.has("subject"):
            return self.statement(replace(clause, subject=recalled(counted)))
        moved = first.about.act.is_a("arrive", "depart") or (
            first.about.act.is_a(*_TRANSFERS) and first.about.has("passive")
        )
        if moved or not act.is_a(*_TRANSFERS) or clause.marks & MOODS - {"goal"}:
            raise hazard("double_count_transfer", "one amount does two things", clause.span)
        went = self.scenes.scene(replace(clause, subject=None), None).about
        marks = first.about.marks | went.marks - {"goal"}
        first.about = replace(first.about, act=act, owners=frozenset(), tags=went.tags, marks=marks)
        return None
