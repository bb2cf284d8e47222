"""Reads the question: which amount is asked for, and how it relates to others."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import hazard, unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning import forms
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.comparisons import SCALAR
from aura.knowledge.frame.meaning.provisos import check_question_suits
from aura.knowledge.frame.meaning.references import HOLDINGS
from aura.knowledge.frame.meaning.restatements import with_predicate_of
from aura.knowledge.frame.meaning.scenes import Scene
from aura.knowledge.frame.meaning.tallies import Tallies
from aura.knowledge.frame.meaning.themes import is_bill, is_measure
from aura.knowledge.frame.model import (
    ANY,
    GET,
    HAVE,
    MONEY,
    PERSON,
    SPEND,
    UNSTATED,
    Description,
    Quantity,
    Thing,
)
from aura.knowledge.frame.words import common_word

EXTREMES = {
    **dict.fromkeys(("greatest", "largest", "biggest", "highest", "maximum", "most"), "greatest"),
    **dict.fromkeys(("longest", "widest"), "greatest"),
    **dict.fromkeys(("least", "smallest", "lowest", "shortest", "fewest", "minimum"), "least"),
}
_FULL = ("full", "whole", "complete")


class QuestionReader(Tallies):
    """Reads a whole story, its question included."""

    def question(self, clause: Clause) -> None:
        """Record the target."""
        self.order += 1
        self.discourse.current_subject = frozenset()
        if self.frame.target:
            raise unsupported("two_questions", "there is more than one question", clause.span)
        self.frame.question_span = clause.span
        if self.last_statement:
            clause = with_predicate_of(clause, self.last_statement) or clause
        phrases = [clause.subject, *clause.objects]
        asked = next(phrase for phrase in phrases if phrase and "asked" in phrase.marks)
        forms.drop_idle_hedge(clause, self.words)
        self._change_from(clause, asked)
        self._unit_request(clause)
        self._range_of_days(clause)
        self.after_tariff(clause)
        self.harmless += [
            tail.span for tail in clause.tails if "echo" in tail.marks and self._retells(tail)
        ]
        if tariff := self.asked_tariff(clause, asked):
            target = tariff
        elif "equation" in clause.marks and clause.subject:
            target = self._named_question(clause, clause.subject)
        elif "margin" in clause.marks:
            target = self.margin(clause, asked)
        elif clause.sides:
            target = self._two_deeds_question(clause, asked)
        elif asked.direction > 0 and (level := _level_to_reach(clause)):
            target = self._catch_up_question(clause, asked, level)
        elif asked.head and asked.head.has("is:share"):
            target = self._share_question(clause, asked)
        elif {"degree", "times"} <= asked.marks:
            target = self._factor_question(clause, asked)
        elif asked.direction and asked.standard:
            target = self._difference_question(clause, asked)
        else:
            target = self._amount_question(clause, asked)
        rated = any(q.about.per or q.about.has("group") for q in self.frame.quantities)
        scaled = any(set(r.roles) & {"first", "share", "factor"} for r in self.frame.relations)
        if "approximate" in clause.marks and (rated or scaled):  # a sum has no rougher answer
            raise hazard("inexact_amount", "this asks for an estimate", clause.span)
        if self.wanted_unit:
            target.about = replace(
                target.about, kind=self.refine(target.about.kind, self.wanted_unit)
            )
        check_question_suits(self.frame, target)
        self.frame.target = target

    def _retells(self, stage: Clause) -> bool:
        """Whether "before some were taken" speaks of an event that the story has counted."""
        act = act_of(stage)
        return any(q.about.act == act and q.role == "fact" for q in self.frame.quantities)

    wanted_unit: Thing | None = None

    def _change_from(self, clause: Clause, asked: Phrase) -> None:
        """The $20 of "how much change from $20?" is what was handed over."""
        for adjunct in list(clause.adjuncts) if asked.head and asked.head.lemma == "change" else ():
            money = adjunct.phrase.size or adjunct.phrase
            if adjunct.preposition == "from" and money.number and is_measure(money):
                clause.adjuncts.remove(adjunct)
                self.tendered(money, clause.subject)

    def _unit_request(self, clause: Clause) -> None:
        """ "In dollars" names the unit of the answer."""
        for adjunct in list(clause.adjuncts):
            phrase = adjunct.phrase
            bare = not phrase.quantified and not phrase.marks and phrase.plural
            bare &= not (phrase.of and phrase.of.marks - {"definite"})
            if adjunct.preposition == "in" and phrase.head and phrase.head.unit and bare:
                self.wanted_unit = self.discourse.kind(phrase)
                clause.adjuncts.remove(adjunct)

    def _amount_question(self, clause: Clause, asked: Phrase) -> Quantity:
        clause = _as_time_taken(clause, asked)
        scene = self.setting(clause, asked)
        about = scene.about.unmarked("both")
        in_change = any(a.phrase.head and a.phrase.head.lemma == "change" for a in clause.adjuncts)
        gets_back = (
            "back" in clause.particles and about.kind.head == "money" and about.act.is_a("get")
        )
        if in_change or gets_back or (asked.head and asked.head.lemma == "change"):
            about = about.marked("change")
        if "fully" in clause.marks or any(
            w.lemma in _FULL for w in (*asked.modifiers, *clause.states)
        ):
            about = about.marked("full")
        if "summary" in clause.marks:
            if any(q.about.act.is_a("debit", "depart") for q in self.frame.quantities):
                raise hazard("unbound_whole_reference", "it is unclear what this sums", clause.span)
            about = replace(about, act=ANY)
        if sharers := self._sharers_meant(about):
            self.count_named(sharers, asked)
            about = replace(about, owners=frozenset(), per=(PERSON,)).unmarked("severally")
        about = self._before_the_supposed(about)
        if about.has("severally"):
            raise unsupported("two_questions", "this asks for several amounts", clause.span)
        if asked.direction:
            about = about.marked("extra" if asked.direction > 0 else "fewer")
        target = self.amount(
            replace(asked, direction=0, scale=""), self._scoped(about, scene, clause)
        )
        self._attach(scene, target, asked)
        return target

    def _sharers_meant(self, about: Description) -> frozenset[Thing]:
        """The named people with equal shares, if the question is about each or any one of them."""
        facts = [q.about for q in self.frame.quantities if q.role == "fact"]
        dealt = [fact for fact in facts if fact.has("evenly")]
        if len(dealt) != 1 or any(fact.kind == PERSON for fact in facts):
            return frozenset()
        receivers = frozenset(dealt[0].tagged("to"))
        people = receivers or frozenset(() if dealt[0].tags else dealt[0].owners)
        if len(people) < 2 or not all(person.is_a("name") for person in people):
            return frozenset()
        if receivers and not dealt[0].has("dealt_out"):
            return frozenset()  # whoever shares "with Al and Bo" keeps a share
        each = about.per == (PERSON,) or (about.has("severally") and about.owners == people)
        any_one = len(about.owners) == 1 and about.owners < people and about.act.is_a("get")
        return people if each or (any_one and not about.per) else frozenset()

    def _before_the_supposed(self, about: Description) -> Description:
        """What somebody has "now" comes before what they "will have" if they get more."""
        foreseen = any(quantity.about.has("foreseen") for quantity in self.frame.quantities)
        if foreseen and about.act == HAVE and not about.has("future", "left"):
            return about.unmarked("final").marked("initial")
        return about

    def _two_deeds_question(self, clause: Clause, asked: Phrase) -> Quantity:
        """ "Sent and received" asks for a sum, and "lost or sold" for all that went."""
        (other,) = clause.sides
        first = replace(clause, sides=[], marks=clause.marks | other.marks & {"total"})
        if clause.tails:
            second = replace(
                first, tails=[*clause.tails[:-1], replace(other, link=clause.tails[-1].link)]
            )
        else:
            adjuncts = other.adjuncts or clause.adjuncts
            second = replace(first, verb=other.verb, particles=other.particles, adjuncts=adjuncts)
            first.adjuncts = clause.adjuncts or other.adjuncts
        scenes = [self.setting(deed, asked) for deed in (first, second)]
        one, two = (scene.about for scene in scenes)
        facts = [q.about for q in self.frame.quantities if q.role == "fact"]
        counted = any(scene.amounts or scene.tails for scene in scenes)
        plain = not (asked.direction or other.marks - {"total"} or counted)
        all_gone = other.link == "or" and one.act.is_a("debit") and two.act.is_a("debit")
        if plain and all_gone and not any(fact.act.is_a("debit") for fact in facts):
            return self.amount(asked, one)
        if not (plain and _are_apart(one, two)) or any(fact.has("part") for fact in facts):
            raise unsupported("two_questions", "this asks for several amounts", clause.span)
        parts = tuple(
            self.add(about.marked("total"), clause.span, "reference") for about in (one, two)
        )
        target = self.add(Description(one.kind, ANY), asked.span, "target")
        self.relate("sum", clause.span, total=target).parts = parts
        return target

    def _catch_up_question(self, clause: Clause, asked: Phrase, level: Clause) -> Quantity:
        """ "How many more does Bo need to have as many as Al?" is how many fewer Bo has."""
        has = common_word("has", clause.span)
        fewer = replace(asked, direction=-1, standard=level)
        plain = replace(clause, verb=has, objects=[fewer], tails=[], marks={"question", "present"})
        return self._difference_question(plain, fewer)

    def _difference_question(self, clause: Clause, asked: Phrase) -> Quantity:
        scene = self.setting(clause, asked)
        unfinished = scene.about.has("goal") and scene.about.has("still", "final", "left")
        if asked.standard is None or scene.tails or scene.about.has("severally") or unfinished:
            raise unsupported("comparison", "it is unclear what is compared", asked.span)
        about = scene.about
        compared = self.add(about, clause.span, "reference")
        standard = self.contrast(about, asked.standard)
        if standard.about.act != about.act and not about.tagged("when"):
            # The Monday of "buy than sell on Monday" holds for both.
            times = {tag for tag in standard.about.tags if tag.slot == "when"}
            compared.about = replace(about, tags=about.tags | times)
        if standard.about.has("initial") and standard.about.owners != about.owners:
            compared.about = compared.about.marked("initial")  # "than Lena at first"
        target = self.add(Description(about.kind, ANY), asked.span, "target")
        relation = self.relate(
            "comparison", clause.span, compared=compared, standard=standard, offset=target
        )
        scope = Quantity(replace(about, owners=frozenset()), asked.span, "target", order=self.order)
        self._attach(scene, scope, asked)
        quicker = asked.scale == "speed" and about.kind.head == "time"
        relation.sign = -asked.direction if quicker else asked.direction
        return target

    def _share_question(self, clause: Clause, asked: Phrase) -> Quantity:
        assert asked.head
        if asked.of is None or asked.of.quantified or "indefinite" in asked.of.marks:
            raise hazard("unbound_whole_reference", "this does not say of what", asked.span)
        whole = self.add(
            self.describe(asked.of, Scene(Description(UNSTATED, ANY))), asked.of.span, "reference"
        )
        theme = replace(asked, head=None)
        subject = theme if clause.subject is asked else clause.subject
        objects = [theme if phrase is asked else phrase for phrase in clause.objects]
        scene = self.setting(replace(clause, subject=subject, objects=objects), theme)
        if scene.amounts or scene.tails:
            raise unsupported("amount_in_adjunct", "an amount in a question of shares", clause.span)
        part = self.add(scene.about, clause.span, "reference")
        target = self.add(Description(Thing(asked.head.lemma), ANY), asked.span, "target")
        self.relate("portion", clause.span, part=part, whole=whole, share=target)
        return target

    def _check_is_whole_outlay(self, named: Phrase) -> None:
        """A "fee" or "bill" that the story speaks of may be just one of its payments."""
        head = named.head
        if not (head and (head.has("is:expense") or is_bill(named))) or head.lemma == "expense":
            return
        told = any(noun == head.lemma and at < named.span[0] for noun, at in self.frame.nouns)
        paid = [q.about for q in self.frame.quantities if q.about.kind.head == "money"]
        if told and len(paid) > 1 and not any(a.has("named") and a.tagged("for") for a in paid):
            raise hazard("unbound_whole_reference", "it is unclear what this takes in", named.span)

    def _value_question(self, clause: Clause, named: Phrase) -> Quantity | None:
        """After "the toll was $4", "what is the toll?" asks for an amount of the same sort."""
        if named.head is None or named.head.has("is:attribute", "is:money") or named.quantified:
            return None
        facts = [q.about for q in self.frame.quantities if q.role == "fact"]
        told = [f for f in facts if f.has("valued") and f.owners_are(named.head.lemma)]
        if len({(about.act, about.kind.head) for about in told}) != 1:
            return None
        scene = self.scenes.scene(replace(clause, objects=[]), None)
        scene.about = replace(scene.about, kind=told[0].kind, act=told[0].act)
        target = self.add(scene.about, named.span, "target")
        self._attach(scene, target, named)
        return target

    def _portion_question(self, clause: Clause, named: Phrase) -> Quantity | None:
        """ "What is each pirate's share?" is "how much does each pirate get?"."""
        sharer = named.possessor
        if not (named.head and named.head.lemma in ("share", "portion") and sharer):
            return None
        if "each" not in sharer.marks or named.modifiers or named.clause:
            return None
        asked = Phrase(named.span, marks={"asked", "counted"}, of=named.of)
        gets = common_word("get", named.span)
        marks = clause.marks - {"equation"} | {"future"}
        plain = replace(clause, subject=sharer, verb=gets, objects=[asked], marks=marks)
        return self._amount_question(plain, asked)

    def _till_question(self, clause: Clause, named: Phrase) -> Quantity | None:
        """ "Her change" is what she gets back, and "her total" what she pays for her goods."""
        lemma, payer = named.head and named.head.lemma, named.possessor
        money = [q.about for q in self.frame.quantities if q.about.kind.head == "money"]
        if not (payer and money) or named.of or named.modifiers or named.clause or clause.adjuncts:
            return None
        owners = self.discourse.entities(payer)
        if lemma == "change":
            return self.add(Description(MONEY, GET, owners).marked("change"), named.span, "target")
        if lemma == "total" and all(fact.act.is_a("pay", "cost") for fact in money):
            return self.add(Description(MONEY, SPEND, owners).marked("total"), named.span, "target")
        return None

    def _factor_question(self, clause: Clause, asked: Phrase) -> Quantity:
        """ "How many times as many pens does Al have as Bo?"."""
        scene = self.setting(clause, asked)
        if scene.amounts or scene.tails:
            raise unsupported("comparison", "it is unclear what is compared", asked.span)
        compared = self.add(scene.about, clause.span, "reference")
        if asked.standard:
            standard = self.contrast(scene.about, asked.standard)
        else:
            standard = self.add(self._only_rival(scene.about, asked), asked.span, "reference")
        target = self.add(SCALAR, asked.span, "target")
        self.relate("comparison", clause.span, compared=compared, standard=standard, factor=target)
        return target

    def _only_rival(self, about: Description, asked: Phrase) -> Description:
        """With no "as", the comparison is with the other of just two owners."""
        facts = [q.about for q in self.frame.quantities if q.role == "fact"]
        others = [fact for fact in facts if fact.owners != about.owners]
        if len(facts) != 2 or len(others) != 1:
            raise hazard("unbound_base_quantity", "this does not say as what", asked.span)
        return replace(about, owners=others[0].owners).marked("standard")

    def _named_question(self, clause: Clause, named: Phrase) -> Quantity:
        """ "What is the total cost of ...?" """
        if named.head and named.head.has("difference"):
            return self.difference(clause, named)
        if named.head and named.head.lemma in ("lead", "margin") and not named.of:
            return self.margin(clause, named)
        if target := self._till_question(clause, named):
            return target
        if target := self._value_question(clause, named) or self._portion_question(clause, named):
            return target
        head = named.head
        is_amount = head and (
            head.has("is:attribute", "is:money") or head.lemma in HOLDINGS or is_bill(named)
        )
        if not is_amount or named.quantified:
            raise unsupported("question", "this does not ask for an amount", named.span)
        self._check_is_whole_outlay(named)
        if any(word.text in EXTREMES for word in named.modifiers):
            raise unsupported("extreme", "it is unclear what sets this limit", named.span)
        scene = self.named_amount(clause, named)
        target = self.add(self._scoped(scene.about, scene, clause), named.span, "target")
        self._attach(scene, target, named)
        return target


def _as_time_taken(clause: Clause, asked: Phrase) -> Clause:
    """ "In how many weeks can she buy it?" is "how many weeks will she take to buy it?"."""
    ahead = "within" in clause.marks and clause.marks & {"future", "able"}
    if not ahead or clause.tails or act_of(clause) == HAVE or "passive" in clause.marks:
        return clause
    things = [phrase for phrase in clause.objects if phrase is not asked]
    aim = replace(clause, link="to", subject=None, objects=things, marks=set())
    takes = common_word("take", clause.span)
    marks = {"question", "future"}
    return Clause(clause.span, "", clause.subject, takes, objects=[asked], tails=[aim], marks=marks)


def _level_to_reach(clause: Clause) -> Clause | None:
    """Whom a question wants its subject to equal: the Al of "need to have as many as Al"."""
    if len(clause.tails) != 1 or not act_of(clause).is_a("need", "gain") or clause.adjuncts:
        return None
    (tail,) = clause.tails
    if act_of(tail) != HAVE or len(tail.objects) != 1 or tail.adjuncts:
        return None
    (level,) = tail.objects
    equal = level.marks & {"degree", "same"} and not (level.factor or level.number or level.scale)
    return level.standard if equal else None


def _are_apart(one: Description, other: Description) -> bool:
    """Whether two deeds are done to different things. The same cups may be washed and dried."""
    exchanged = one.act.is_a("give") and other.act.is_a("get")
    acts = (one.act, other.act)
    gone_apart = all(a.is_a("debit") for a in acts) and any(a.is_a("lose") for a in acts)
    measured = one.kind.head in ("time", "length")
    return gone_apart or (not one.has("subject") and (exchanged or measured))
