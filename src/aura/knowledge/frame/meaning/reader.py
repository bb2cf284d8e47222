"""Turns clauses into quantities and relations."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import hazard, unsupported, untold
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.grammar.verbs import MOODS
from aura.knowledge.frame.meaning import forms
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.assertions import Assertions
from aura.knowledge.frame.meaning.references import is_somebody
from aura.knowledge.frame.meaning.restatements import restated
from aura.knowledge.frame.meaning.subordinates import as_statement, recalled
from aura.knowledge.frame.meaning.themes import (
    is_headcount,
    is_measure,
    tells_event,
    theme_of,
    with_attribute_as_verb,
    with_payment_as_purchase,
    with_sale_as_verb,
)
from aura.knowledge.frame.model import HAVE, PERSON, Act, Description, attribute
from aura.knowledge.frame.words import common_word
from aura.knowledge.kernel.units import factor_between


class Reader(Assertions):
    """Reads the statements of a story."""

    def statement(self, clause: Clause) -> None:
        """Record what one clause asserts."""
        previous, self.last_statement = self.last_statement, None
        if plain := restated(clause, previous):
            for part in plain:
                self.statement(part)
        else:
            self._plain_statement(clause)
        self.last_statement = clause

    def _plain_statement(self, clause: Clause) -> None:
        self.order += 2
        self.whole_kind = None
        self.discourse.current_subject = frozenset()
        subject = clause.subject
        if subject and subject.number and "shared" in clause.marks and "gapped" not in clause.marks:
            return self._further_deed(clause, subject)
        if subject and is_headcount(subject):
            self.headcount(subject, Description(PERSON, marks=frozenset({"group"})))
            people = common_word("people", subject.span)
            clause = replace(clause, subject=Phrase(subject.span, head=people, marks={"definite"}))
            subject = clause.subject
        if (
            subject
            and subject.members
            and not subject.number
            and any(member.quantified for member in subject.members)
        ):
            named = any(is_somebody(member) for member in subject.members if not member.quantified)
            if all(member.quantified for member in subject.members) or not (
                clause.objects or named
            ):
                return self._distribute(clause, subject)
            raise unsupported("mixed_list", "a list of names and counts", subject.span)
        for tail in [t for t in clause.tails if t.link == "after" and tells_event(t)]:
            clause.tails.remove(tail)
            doer = subject and recalled(subject)
            self.statement(replace(tail, subject=doer, marks=tail.marks | {"past"}))
            clause.marks.add("sequel")
            self.order += 2
        if subject and subject.head and subject.head.has("is:ratio_noun"):
            return self.ratio(clause)
        if self.states_ratio(clause) or self.states_tariff(clause):
            return None
        if (paid := self._without_tender(clause)) is None:
            return None
        clause = self.without_tariffs(paid)
        clause = with_sale_as_verb(with_attribute_as_verb(clause))
        forms.drop_idle_hedge(clause, self.words)
        if subject and "vague" in subject.marks:
            subject.of = subject.of or clause.whole
        theme = theme_of(clause)
        if theme is None:
            return self._without_amount(clause)
        if theme.members and not theme.number:
            raise unsupported("mixed_list", "a list of amounts in this place", theme.span)
        if theme is subject and "shared" in clause.marks and "gapped" not in clause.marks:
            raise hazard("double_count_transfer", "one amount does two things", clause.span)
        if clause.whole:
            partitive = subject if subject and subject.quantified else theme
            partitive.of = partitive.of or clause.whole
        if self._restates_unit(clause, theme) or self._compares_last(clause, theme):
            return None
        counts = [
            q for q in self.frame.quantities if q.sentence == self.sentence and not q.about.per
        ]
        fact = self.assert_amount(clause, theme)
        if theme.breadth and fact.about.act.is_a("length"):
            self.amount(
                theme.breadth,
                replace(
                    fact.about, kind=self.discourse.kind(theme.breadth), act=attribute("width")
                ),
            )
        if "contents" in clause.marks and len(fact.about.per) == 1 and not fact.about.has("vague"):
            counts = [q for q in counts if q.about.kind.head == fact.about.per[0].head]
            if counts and not counts[-1].about.has("vague"):
                self.relate("rate", clause.span, rate=fact, count=counts[-1])

    def _restates_unit(self, clause: Clause, theme: Phrase) -> bool:
        """ "There are 12 inches in a foot" adds nothing to what the kernel knows."""
        others = [
            p
            for p in (clause.subject, *(a.phrase for a in clause.adjuncts))
            if p and p is not theme
        ]
        if (
            len(others) != 1
            or act_of(clause) != HAVE
            or not (theme.number and theme.head and theme.head.unit)
        ):
            return False
        (larger,) = others
        count = larger.number.value if larger.number else 1
        if not (larger.head and larger.head.unit) or count != 1 or larger.of or theme.comparative:
            return False
        if factor_between(larger.head.unit, theme.head.unit) != theme.number.value:
            return False
        self.consumed.update(filter(None, (theme.number, larger.number)))
        return True

    def _compares_last(self, clause: Clause, theme: Phrase) -> bool:
        """ "That is 9 more than Bo has" and "..., 9 more than Bo" compare the amount just told."""
        subject, verb = clause.subject, clause.verb
        points = bool(subject and "demonstrative" in subject.marks and verb and verb.has("be"))
        points &= not (subject and (subject.head or subject.quantified))
        apposed = "gapped" in clause.marks and not (clause.link or theme.head)
        compares = theme.standard or (points and theme.factor and theme.of and not theme.head)
        if not ((points or apposed) and compares) or clause.marks & MOODS or clause.tails:
            return False
        told = [q for q in self.frame.quantities if q.sentence == self.sentence]
        told = told or [q for q in self.frame.quantities if q.sentence == self.sentence - 1]
        if len(told) != 1 or told[0].value is None or any(not a.fronted for a in clause.adjuncts):
            return False
        self._define(told[0], theme, told[0])
        return True

    def _distribute(self, clause: Clause, subject: Phrase) -> None:
        last = subject.members[-1]
        if (
            any(phrase.quantified and "apiece" not in phrase.marks for phrase in clause.objects)
            or "apiece" in clause.marks
        ):
            raise unsupported(
                "mixed_list", "several counted subjects share one amount", clause.span
            )
        for member in subject.members:
            if member.modifiers and not member.head:
                member.head = last.head
            member.adjuncts = subject.adjuncts
            listed = set() if member is subject.members[0] else {"gapped"}
            self.statement(replace(clause, subject=member, marks=clause.marks | listed))

    def _without_amount(self, clause: Clause) -> None:
        """A clause with no number can still move things, or put a price on them."""
        if forms.says_what_one_is(clause):
            return self.aside(clause)
        if "gapped" in clause.marks and any(
            p.head and p.head.has("is:period") for p in clause.objects
        ):
            raise unsupported(
                "each", "this may repeat the amount", clause.span
            )  # "... and evening"
        if self._packaging(clause):
            return None
        clause = with_payment_as_purchase(clause)
        things = forms.things_of(clause)
        tails = [tail for tail in clause.tails if tail.quantified and not forms.is_a_rest(tail)]
        if tails and not (things or any(a.phrase.quantified for a in clause.adjuncts)):
            return self._tell_tails(clause, tails)
        if things and (clause.quantified or self._may_be_counted(things, clause)):
            for member in things.members or [things]:
                self.assert_amount(forms.about_member(clause, things, member), member)
        elif clause.subject and self._is_unknown_subject(clause.subject, clause):
            self.assert_amount(clause, clause.subject)
        elif clause.subject and self._may_be_of_the_counted(clause.subject, clause):
            raise untold(clause.subject.span)
        elif clause.subject and self._is_one_of_the_counted(clause.subject, clause):
            if not clause.subject.marks & {"indefinite", "another"}:
                raise unsupported("member", "this may change the amount", clause.span)
            self.assert_amount(clause, clause.subject)
        else:
            self.aside(clause)

    def _tell_tails(self, clause: Clause, tails: list[Clause]) -> None:
        """All the amounts of "she went to buy 3 pens" are in a subordinate clause."""
        for tail in tails:
            told = as_statement(tail, clause, None)
            self.statement(replace(told, marks=told.marks - {"shared"} | clause.marks - {"past"}))

    def _may_be_counted(self, things: Phrase, clause: Clause) -> bool:
        """Whether things that have no number are an unknown amount, rather than scenery."""
        act = act_of(clause)
        if act.is_a("credit", "debit", "put", "hold", "need", "split"):
            return True
        if "listed" in clause.marks and forms.is_uncounted(things):
            return True
        if "dealing" in clause.marks and (things.pronoun or "definite" in things.marks):
            return things.plural  # "lined them up, with 8 in each line"
        return self._is_untold(things, clause)

    def _is_untold(self, phrase: Phrase, clause: Clause) -> bool:
        """ "Several games", in a story that counts games or that speaks again of playing."""
        if "vague" not in phrase.marks:
            return False
        if phrase.head is None:
            return bool(phrase.of or self.discourse.last_kind) and "definite" not in phrase.marks
        recurs = (
            bool(clause.verb) and self.discourse.verbs[act_of(clause).name.partition(" ")[0]] > 1
        )
        begun = self.discourse.last_kind or act_of(clause).is_a("activity", "see", "move", "hold")
        return recurs or bool(begun and phrase.head.lemma in self.discourse.counted_nouns)

    def _is_unknown_subject(self, subject: Phrase, clause: Clause) -> bool:
        """ "Birds flew away" and "some red tiles are in a box"."""
        if act_of(clause).is_a("arrive", "depart"):
            return bool(subject.plural and subject.head) or "vague" in subject.marks
        return self._is_untold(subject, clause)

    def _may_be_of_the_counted(self, subject: Phrase, clause: Clause) -> bool:
        """After "20 crows", "they flew off" and "another came" change how many there are."""
        if subject.head or subject.members or not act_of(clause).is_a("arrive", "depart"):
            return False
        if subject.pronoun and not subject.plural:
            return False
        counted = [q.about for q in self.frame.quantities if q.value and not q.about.per]
        return any(a.kind.is_a("person", "animal") and not a.owners_are("person") for a in counted)

    def _is_one_of_the_counted(self, subject: Phrase, clause: Clause) -> bool:
        """ "A woman gets on" and "Bo joins them" change the number of people in a place."""
        act = act_of(clause)
        befalls = act.is_a("debit") or (act.is_a("credit") and "passive" in clause.marks)
        is_there_too = act.is_a("hold", "live") and "sequel" in clause.marks and not clause.objects
        if is_there_too:
            return "indefinite" in subject.marks and not clause.states
        if not (act.is_a("arrive", "depart") or (befalls and not clause.objects)):
            return False
        if befalls and subject.pronoun and "passive" in clause.marks:
            return subject.plural
        heads = [member.head for member in subject.members or [subject] if member.head]
        is_person = any(head.has("is:person", "is:group", "name") for head in heads)
        for about in (q.about for q in self.frame.quantities if q.value is not None):
            in_a_place = about.kind.is_a("person") and not any(
                o.is_a("person") for o in about.owners
            )
            named = any(about.kind.is_a(head.lemma) for head in heads)
            if not about.per and (named or (is_person and in_a_place and not befalls)):
                return True
        return False

    def _without_tender(self, clause: Clause) -> Clause | None:
        """Record the "with a $10 bill" of a payment, and give the rest of it, if that says more."""
        act = act_of(clause)
        for adjunct in clause.adjuncts if act.is_a("pay", "buy") else ():
            handed = adjunct.phrase
            money = handed.size if handed.size and not handed.quantified else handed
            alone = not clause.objects and not any(
                other.phrase.quantified for other in clause.adjuncts if other is not adjunct
            )
            is_bill = money is not handed and handed.head and handed.head.lemma in ("bill", "note")
            is_money = money.number and is_measure(money) and not money.comparative
            if (
                adjunct.preposition == "with"
                and is_money
                and (is_bill or (alone and act.is_a("pay")))
            ):
                if money.number not in self.consumed:
                    self.tendered(money, clause.subject)
                others = [other for other in clause.adjuncts if other is not adjunct]
                return None if alone else replace(clause, adjuncts=others)
        return clause

    def tendered(self, money: Phrase, payer: Phrase | None) -> None:
        """Record what is handed over, of which change may be due."""
        assert money.number
        owners = self.discourse.entities(payer) if payer else frozenset()
        tender = Description(self.discourse.kind(money), Act("tender"), owners)
        self.stated(money.number, tender.marked("tendered"), money)

    def _packaging(self, clause: Clause) -> bool:
        """ "Eggs come in boxes of 6"."""
        subject, packs = (
            clause.subject,
            [a.phrase for a in clause.adjuncts if a.preposition == "in"],
        )
        offered = clause.verb and (
            clause.verb.verb == "come"
            or ("passive" in clause.marks and clause.verb.has("sell", "split"))
        )
        if not (offered and subject and len(packs) == 1) or subject.quantified:
            return False
        content = packs[0].of
        general = not subject.marks or (clause.verb and clause.verb.verb == "come")
        general = general or ("present" in clause.marks and act_of(clause).is_a("sell"))
        if not (general and content and content.number and packs[0].head) or packs[0].quantified:
            return False
        things = self.discourse.kind(content if content.head else subject)
        pack = replace(self.discourse.kind(packs[0]), stuff=None)
        self.stated(content.number, Description(things, per=(pack,)), content)
        self.discourse.note_kind(things)
        return True
