"""Amounts that are given by others: comparisons, shares and remainders."""

from dataclasses import replace

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.references import References, is_somebody
from aura.knowledge.frame.meaning.scenes import Scene, act_of
from aura.knowledge.frame.model import ANY, HAVE, UNSTATED, Description, Quantity, Tag, Thing

_NOT_INHERITED = (
    "total",
    "extra",
    "sequel",
    "part",
    "rest",
    "other",
    "gapped",
    "average",
    "evenly",
)
SCALAR = Description(Thing("factor"), ANY)


class Comparisons(References):
    """Reads "3 more than", "twice as many", "half of" and "the rest"."""

    def compares(self, phrase: Phrase) -> bool:
        """ "3 more apples" adds to a stock, unless it has a standard, a scale or a factor."""
        return bool(phrase.standard or phrase.scale or phrase.factor or phrase.direction < 0)

    def with_period_of_last(self, about: Description) -> Description:
        """After "Ann reads 4 pages a day", "Bo reads twice as many" is also for each day."""
        facts = [
            q.about for q in self.frame.quantities if q.role == "fact" and not q.about.has("vague")
        ]
        if facts and not about.per and not about.tagged("when"):
            last = facts[-1]
            if (
                last.act == about.act
                and last.kind.head == about.kind.head
                and all(t.head == "time" for t in last.per)
            ):
                return replace(about, per=last.per)
        return about

    def ratio(self, clause: Clause, subject: Phrase) -> None:
        """ "The ratio of boys to girls is 3:4"."""
        second = [adjunct.phrase for adjunct in subject.adjuncts if adjunct.preposition == "to"]
        terms = clause.objects[0] if len(clause.objects) == 1 else None
        if (
            not (subject.of and len(second) == 1 and terms and terms.number and terms.against)
            or terms.head
            or subject.of.members
        ):
            raise Blocked(
                "missing_construction", "ratio", "the terms of this ratio are unclear", clause.span
            )
        first, other = (
            self.describe(side, Scene(Description(UNSTATED, ANY))) for side in (subject.of, *second)
        )
        self.relate(
            "ratio",
            clause.span,
            first=self.add(first, subject.of.span, "reference"),
            second=self.add(other, second[0].span, "reference"),
            first_term=self.stated(terms.number, SCALAR, terms, "scalar"),
            second_term=self.stated(terms.against, SCALAR, terms, "scalar"),
        )
        self.discourse.note_kind(first.kind)

    def related(self, phrase: Phrase, about: Description) -> Quantity:
        """A fact whose amount follows from another."""
        if phrase.comparative or "same" in phrase.marks or not self._is_share(phrase):
            if (
                "same" in phrase.marks
                and not phrase.standard
                and (
                    about.per
                    or about.tagged("to")
                    or ("indefinite" in phrase.marks and about.has("evenly"))
                )
            ):
                return self.add(about.marked("vague", "evenly"), phrase.span)
            fact = self.add(about.marked("compared"), phrase.span)
            self._define(fact, phrase, fact)
            return fact
        whole = self._whole(phrase, about)
        part = self.add(about.marked("part"), phrase.span)
        if phrase.factor:
            share = self.stated(phrase.factor, SCALAR, phrase, "scalar")
            self.relate("portion", phrase.span, part=part, whole=whole, share=share)
        else:
            part.about = part.about.marked("rest").unmarked("left")
            self.relate("remainder", phrase.span, rest=part, whole=whole)
        return part

    @staticmethod
    def _is_share(phrase: Phrase) -> bool:
        if phrase.factor is None:
            return True
        if phrase.head:
            problem = "no relation is known for a share of this kind"
            raise Blocked("missing_relation", f"share:{phrase.head.lemma}", problem, phrase.span)
        base = phrase.of
        if phrase.factor.value is None or phrase.factor.value >= 1:
            return False
        if base is None or base.pronoun:
            return True
        named = base.head and base.head.has("is:attribute")
        inner = base.clause
        in_clause = (
            inner
            and "left" not in inner.marks
            and ("free" in base.marks or (inner.subject and not inner.subject.pronoun))
        )
        return not (named or in_clause or is_somebody(base))

    def _whole(self, phrase: Phrase, part: Description) -> Quantity:
        base = phrase.of
        kind = self.whole_kind or part.kind
        about, self.whole_kind = Description(kind, ANY), None
        if base and base.number:
            whole = self.stated(
                base.number, replace(about, act=HAVE, owners=part.owners).marked("known"), base
            )
            whole.order -= 1
        elif base and base.factor:
            raise Blocked("missing_construction", "nested_amount", "a share of a share", base.span)
        elif base and not base.pronoun:
            if base.clause and base.clause.marks & {"negated"}:
                raise Blocked(
                    "missing_construction", "negation", "a share of what is denied", base.span
                )
            if base.head or base.clause or base.members:
                about = self.describe(base, Scene(about))
            if base.marks & {"rest", "left"}:
                about = about.marked("left")
        if base is None or base.pronoun or not base.head:
            about = about.marked("pronoun")
        return self.add(about.marked("standard"), base.span if base else phrase.span, "reference")

    def _define(self, amount: Quantity, phrase: Phrase, origin: Quantity) -> None:
        """Relate `amount` to the standard of a comparative phrase, which may itself be one."""
        if (phrase.scale == "speed" and origin.about.kind.head == "time") or (
            phrase.scale in ("speed", "size") and not origin.about.act.is_a("attribute", "move")
        ):
            raise Blocked(
                "hazard",
                "reverse_comparative_inversion_error",
                "it is unclear what this makes larger",
                phrase.span,
            )
        roles = {"compared": amount, "standard": self._standard(phrase, origin)}
        if phrase.factor:
            roles["factor"] = self.stated(phrase.factor, SCALAR, phrase, "scalar")
            times = not phrase.factor.has("percent", "fraction")
            if phrase.direction and (
                times or (phrase.factor.has("fraction") and "times" in phrase.marks)
            ):
                problem = "so many times more, or less, has no agreed meaning"
                raise Blocked("hazard", "reverse_comparative_inversion_error", problem, phrase.span)
            if phrase.direction:
                roles["share"] = roles.pop("factor")
        elif phrase.number and phrase.direction:
            if phrase.addend:
                raise Blocked("missing_construction", "comparison", "a mixed measure", phrase.span)
            named = phrase.number.unit or (phrase.head and phrase.head.unit)
            kind = self.discourse.kind(phrase) if named else origin.about.kind
            roles["offset"] = self.stated(phrase.number, Description(kind, ANY), phrase, "scalar")
        elif phrase.direction or phrase.number:
            raise Blocked(
                "underdetermined", "comparison", "this does not say by how much", phrase.span
            )
        self.relate("comparison", phrase.span, **roles).sign = phrase.direction or 1

    def _standard(self, phrase: Phrase, origin: Quantity) -> Quantity:
        clause = phrase.standard
        if (
            clause is None
            and phrase.of
            and (not phrase.head or phrase.head.has("is:attribute"))
            and not phrase.comparative
            and "same" not in phrase.marks
        ):
            clause = Clause(phrase.of.span, subject=phrase.of)
            if phrase.of.standard or "same" in phrase.of.marks:
                raise Blocked(
                    "missing_construction", "comparison", "a doubled standard", phrase.span
                )
        if clause is None:
            return self._previous(origin, phrase)
        inner = clause.subject
        if inner and (inner.factor or inner.comparative) and not clause.verb:
            step = self.add(origin.about, inner.span, "scalar")
            self._define(step, inner, origin)
            return step
        if (
            inner
            and inner.number
            and not (inner.of or inner.clause or clause.verb or inner.marks or inner.modifiers)
        ):
            named = inner.head or inner.number.unit
            kind = self.discourse.kind(inner) if named else origin.about.kind
            if kind.head == origin.about.kind.head and not inner.possessor:
                return self.stated(inner.number, Description(kind, ANY), inner, "scalar")
        if inner and inner.quantified:
            raise Blocked("missing_construction", "comparison", "a counted standard", inner.span)
        if (
            inner
            and "demonstrative" in inner.marks
            and (not inner.of or inner.head)
            and (not inner.head or inner.head.has("is:attribute") or "anaphor" in inner.marks)
        ):
            return self._previous(origin, phrase)
        return self.contrast(origin.about, clause)

    def _previous(self, origin: Quantity, phrase: Phrase) -> Quantity:
        """With no "than", the standard is the amount just before, if it is alike and has no rival."""
        earlier = [
            q
            for q in self.frame.quantities
            if q.role == "fact" and q is not origin and not q.about.has("vague", "group", "single")
        ]
        alike = [q for q in earlier if _comparable(origin.about, q.about)]
        if alike and alike[-1] is earlier[-1]:
            last = alike[-1]
            alone = sum(q.sentence == last.sentence for q in alike) == 1
            pointed_at = phrase.of is not None or phrase.standard is not None
            same_act = last.about.act == origin.about.act
            if (
                alone
                and (same_act or pointed_at)
                and (pointed_at or not last.about.has("compared"))
            ):
                return last
        problem = "it is unclear what this is compared with"
        raise Blocked("hazard", "unbound_base_quantity", problem, phrase.span)

    def contrast(self, about: Description, standard: Clause) -> Quantity:
        """The amount after "than": the compared amount, with what the standard names swapped in."""
        base = about.unmarked(*_NOT_INHERITED, "compared", "plural").marked("standard")
        scene = self.scenes.scene(replace(standard, subject=None), None)
        if scene.amounts or scene.tails:
            raise Blocked("missing_construction", "comparison", "a counted standard", standard.span)
        own = scene.about
        if own.owners and (
            base.tagged("place")
            or (all(owner.is_a("person") for owner in base.owners) and base.owners)
        ):
            own = replace(
                own,
                owners=frozenset(),
                tags=own.tags | {Tag("place", place) for place in own.owners},
            )
        slots = {tag.slot for tag in own.tags}
        base = replace(base, tags=own.tags | {tag for tag in base.tags if tag.slot not in slots})
        if own.owners:
            base = replace(base, owners=own.owners)
        if (
            (
                standard.verb
                and not standard.verb.has("do", "be", "modal")
                and not base.act.is_a("attribute")
            )
            and act_of(standard) != base.act
            and not (standard.verb.has("have") and base.has("past") and base.act != HAVE)
        ):
            base = self.with_act(replace(base, act=act_of(standard), tags=own.tags))
        if base.shift and (
            "final" in standard.marks
            or (standard.verb and not standard.marks & {"past", "future"} & base.marks)
        ):
            base = replace(base, shift=None)
        base = base.marked(*own.marks & {"left", "initial", "final", "negated", "usual"})
        if own.has("initial"):
            base = base.unmarked("final", "left")
        if standard.states:
            base = replace(
                base, kind=replace(base.kind, modifiers=frozenset(w.lemma for w in standard.states))
            )
        subject = standard.subject
        members = subject.members if subject and subject.members else [subject]
        if len(members) == 1:
            return self.add(self._swap(base, subject), standard.span, "reference")
        total = self.add(base, standard.span, "scalar")
        parts = [
            self.add(self._swap(base, member), standard.span, "reference") for member in members
        ]
        self.relate("sum", standard.span, total=total).parts = tuple(parts)
        return total

    def _swap(self, base: Description, phrase: Phrase | None) -> Description:
        if phrase is None:
            return base
        if phrase.head is None and "demonstrative" in phrase.marks and phrase.of:
            phrase = phrase.of
        head = phrase.head
        if (
            "free" in phrase.marks
            or (head and head.has("is:attribute", "is:money"))
            or phrase.clause
        ):
            return self._named_standard(base, phrase)
        if head is None and phrase.possessor and not phrase.modifiers:
            holders = self.discourse.entities(phrase.possessor)
            if base.exemplar and len(holders) == 1:
                modifiers = frozenset(f"{holder.head}'s" for holder in holders)
                return replace(
                    base, owners=frozenset({replace(base.exemplar, modifiers=modifiers)})
                )
            return replace(base, owners=holders)
        if base.act.is_a("attribute") or is_somebody(phrase) or not self._is_kind(phrase, base):
            return self._swap_holder(base, phrase)
        kind = self.discourse.kind(phrase)
        if base.kind.stuff and kind.head != base.kind.head:
            kind = replace(base.kind, stuff=kind)
        elif head and not phrase.plural and base.kind.modifiers and kind.head != base.kind.head:
            kind = replace(base.kind, modifiers=kind.modifiers | {kind.head})
        if phrase.possessor:
            base = replace(base, owners=self.discourse.entities(phrase.possessor))
        return replace(base, kind=kind)

    def _is_kind(self, phrase: Phrase, base: Description) -> bool:
        if phrase.head is None:
            return (
                bool(phrase.modifiers)
                and not any(w.has("ordinal", "sequence") for w in phrase.modifiers)
                and bool(base.kind.modifiers)
            )
        holders = [*base.owners, *base.per, *(tag.thing for tag in base.tags)]
        if any(holder.head == phrase.head.lemma for holder in holders):
            return False
        if phrase.head.lemma == base.kind.head:
            return True
        if phrase.marks & {"definite", "indefinite", "each"} or phrase.possessor:
            people = base.kind.is_a("person") and phrase.head.has("is:person")
            return phrase.plural and (
                people
                or (
                    not base.kind.measured
                    and all(o.is_a("person") for o in base.owners)
                    and not phrase.head.has("is:person")
                )
            )
        plural_owner = any(not owner.is_a("name") for owner in base.owners) and base.act != HAVE
        return not (
            plural_owner
            and phrase.head.has("is:person", "is:animal")
            and not base.kind.is_a("person", "animal")
        )

    def _swap_holder(self, base: Description, phrase: Phrase) -> Description:
        phrase = (
            replace(phrase, number=None)
            if phrase.number and phrase.number.text == "one"
            else phrase
        )
        if "each" in phrase.marks or (base.per and not base.owners and base.per[0].head != "time"):
            if phrase.head is None or phrase.head.has("name") or not base.per:
                raise Blocked(
                    "missing_construction", "comparison", "a rate against an amount", phrase.span
                )
            return replace(base, per=(self.scenes.group(phrase), *base.per[1:]))
        things = self.discourse.entities(phrase)
        if len(things) != 1:
            raise Blocked(
                "missing_construction", "comparison", "it is unclear who this is", phrase.span
            )
        (thing,) = things
        for tag in base.tags:
            same_sort = tag.thing.head == thing.head or (
                tag.slot == "when" and thing.is_a("period")
            )
            if same_sort:
                return replace(base, tags=base.tags - {tag} | {tag._replace(thing=thing)})
        if things == base.owners:
            return base
        if base.tagged("to") and thing.is_a("person") and "object" in phrase.marks:
            raise Blocked(
                "hazard", "comparison", "this may be the giver or the receiver", phrase.span
            )
        single = phrase.head and not phrase.plural and not thing.is_a("name") and base.exemplar
        exemplar = self.discourse.kind(phrase) if single else None
        return replace(base, owners=things, exemplar=exemplar)

    def _named_standard(self, base: Description, phrase: Phrase) -> Description:
        """ "The number of pens that Bo has" takes what it leaves out from the compared amount."""
        earlier = phrase.clause if phrase.clause and "past" in phrase.clause.marks else None
        if (
            earlier
            and base.has("present")
            and base.owners == self.discourse.entities(earlier.subject or phrase)
        ):
            raise Blocked(
                "missing_construction", "comparison", "a comparison across time", phrase.span
            )
        self.discourse.note_kind(base.kind)
        scene = Scene(Description(base.kind, ANY))
        named = self.describe(phrase, scene)
        if scene.amounts or scene.tails:
            raise Blocked("missing_construction", "comparison", "a counted standard", phrase.span)
        inner = phrase.of
        if named.act == ANY and inner and is_somebody(inner):
            return self._swap(base, inner)
        verb = (phrase.clause and phrase.clause.verb) or (
            inner and inner.clause and inner.clause.verb
        )
        if named.act == ANY or (
            verb and (verb.has("do") or (verb.has("have") and base.has("progressive")))
        ):
            slots = {tag.slot for tag in named.tags}
            tags = named.tags | {tag for tag in base.tags if tag.slot not in slots}
            named = replace(named, act=base.act, tags=tags, per=named.per or base.per)
        if named.kind == UNSTATED or (named.kind.measured and named.kind.head == base.kind.head):
            named = replace(named, kind=base.kind)
        elif base.kind.stuff and not named.kind.measured and named.kind.head != base.kind.head:
            named = replace(named, kind=replace(base.kind, stuff=named.kind))
        if any(tag.thing.head == group.head for tag in named.tags for group in base.per):
            raise Blocked(
                "missing_construction", "comparison", "a rate against an amount", phrase.span
            )
        if base.shift and not named.has("final"):
            named = replace(named, shift=base.shift)
        periods = tuple(thing for thing in base.per if thing.head == "time")
        return replace(
            named,
            owners=named.owners or (frozenset() if named.per else base.owners),
            per=named.per or periods,
        )


def _comparable(one: Description, other: Description) -> bool:
    """Whether both are counts, or measures of one dimension, and both or neither are rates."""
    dimensions = {about.kind.head if about.kind.measured else "" for about in (one, other)}
    return (len(dimensions) == 1 or one.kind == UNSTATED) and bool(one.per) == bool(other.per)
