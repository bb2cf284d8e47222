"""Amounts that are given by others: comparisons, shares and remainders."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, hazard, unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.references import is_somebody
from aura.knowledge.frame.meaning.scenes import Scene
from aura.knowledge.frame.meaning.standards import Standards
from aura.knowledge.frame.model import ANY, HAVE, UNSTATED, Description, Quantity, Tag, Thing

SCALAR = Description(Thing("factor"), ANY)


class Comparisons(Standards):
    """Reads "3 more than", "twice as many", "half of" and "the rest"."""

    def compares(self, phrase: Phrase) -> bool:
        """ "3 more apples" adds to a stock, unless it has a standard, a scale or a factor."""
        return bool(phrase.standard or phrase.scale or phrase.factor or phrase.direction < 0)

    def with_period_of_last(self, about: Description) -> Description:
        """After "Ann reads 4 pages a day", "Bo reads twice as many" is also for each day."""
        facts = [
            q.about for q in self.frame.quantities if q.role == "fact" and not q.about.has("vague")
        ]
        outright = any(f.kind.head == about.kind.head and not f.per for f in facts)
        if self.frame.question_span[1] and (outright or about.has("past")):
            return about
        if facts and not about.per and not about.tagged("when"):
            last = facts[-1]
            if (
                last.act == about.act
                and last.kind.head == about.kind.head
                and all(t.head == "time" for t in last.per)
            ):
                return replace(about, per=last.per)
        return about

    def related(self, phrase: Phrase, about: Description) -> Quantity:
        """A fact whose amount follows from another."""
        if _is_utmost(phrase):
            return self.add(about.marked("vague", "utmost"), phrase.span)
        deals = about.has("evenly") or about.act.is_a("put", "split", "give")
        dealt_out = deals and "indefinite" in phrase.marks
        among = about.has("distributed") or (about.has("plural") and len(about.owners) < 2)
        equal_shares = among or (
            about.per or about.tagged("to") or phrase.plural or dealt_out or about.kind.members
        )
        if "same" in phrase.marks and not phrase.standard and equal_shares:
            return self.add(about.marked("vague", "evenly"), phrase.span)
        amounts = [
            q for q in self.frame.quantities if not (q.about.per or q.about.has("vague", "single"))
        ]
        if "same" in phrase.marks and not (phrase.standard or amounts) and self.frame.quantities:
            return self.add(about.marked("vague", "evenly", "of_each"), phrase.span)
        taken = phrase.factor if phrase.of and not phrase.comparative else None
        spent = about.act.is_a("debit") and "times" not in phrase.marks
        if taken and spent and taken.has("fraction", "percent") and (taken.value or 0) > 1:
            raise Blocked("impossible", "negative", "this is more than its whole", phrase.span)
        if phrase.comparative or "same" in phrase.marks or not self._is_share(phrase):
            fact = self.add(about.marked("compared"), phrase.span)
            self._define(fact, phrase, fact)
            return fact
        if about.act.is_a("share") and not about.has("evenly") and about.tagged("to"):
            raise hazard("unbound_whole_reference", "whoever shares may keep a part", phrase.span)
        whole = self._whole(phrase, about)
        if about.act.is_a("debit") and about.owners and about.owners.isdisjoint(whole.about.owners):
            about = replace(about, tags=about.tags | {Tag("from", o) for o in whole.about.owners})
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
        if base is None or base.pronoun or (base.number and not base.number.unit):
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
            raise unsupported("nested_amount", "a share of a share", base.span)
        elif base and not base.pronoun:
            told = [q.value for q in self.frame.quantities if q.about.kind.head == kind.head]
            if not (base.plural or kind.measured) and any(value and value < 1 for value in told):
                # After "3/4 of a pie", "1/4 of the pie" may be of a whole one.
                raise hazard("unbound_whole_reference", "this may be of a whole one", base.span)
            if base.clause and base.clause.marks & {"negated"}:
                raise unsupported("negation", "a share of what is denied", base.span)
            if base.head or base.clause or base.members:
                about = self.describe(base, Scene(about))
            if part.act.is_a("give") and not about.owners and self._holds(part.owners, kind):
                about = replace(about, owners=part.owners)  # one gives from what is one's own
            if base.marks & {"rest", "left"}:
                about = about.marked("left")
        if base is None or base.pronoun or not base.head:
            about = about.marked("pronoun")
        return self.add(about.marked("standard"), base.span if base else phrase.span, "reference")

    def _holds(self, owners: frozenset[Thing], kind: Thing) -> bool:
        held = [q.about for q in self.frame.quantities if q.role == "fact" and q.about.act == HAVE]
        return any(about.owners == owners and about.kind.head == kind.head for about in held)

    def _define(self, amount: Quantity, phrase: Phrase, origin: Quantity) -> None:
        """Relate `amount` to the standard of a comparative phrase, which may itself be one."""
        if (phrase.scale == "speed" and origin.about.kind.head == "time") or (
            phrase.scale in ("speed", "size")
            and not origin.about.act.is_a("attribute", "move")
            and not (phrase.scale == "size" and origin.about.has("named"))
        ):
            raise hazard(
                "reverse_comparative_inversion_error",
                "it is unclear what this makes larger",
                phrase.span,
            )
        roles = {"compared": amount, "standard": self._standard(phrase, origin)}
        unnamed = not (phrase.head or phrase.of or phrase.standard or phrase.modifiers)
        if unnamed and not amount.about.kind.measured and roles["standard"].role == "fact":
            amount.about = replace(amount.about, kind=roles["standard"].about.kind)
        if phrase.factor:
            roles["factor"] = self.stated(phrase.factor, SCALAR, phrase, "scalar")
            times = not phrase.factor.has("percent", "fraction")
            if "inverse" in phrase.marks or (
                phrase.direction
                and (times or (phrase.factor.has("fraction") and "times" in phrase.marks))
            ):
                problem = "so many times more, or less, has no agreed meaning"
                raise hazard("reverse_comparative_inversion_error", problem, phrase.span)
            if phrase.direction:
                roles["share"] = roles.pop("factor")
        elif phrase.number and phrase.direction:
            if phrase.addend:
                raise unsupported("comparison", "a mixed measure", phrase.span)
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
                raise unsupported("comparison", "a doubled standard", phrase.span)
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
            raise unsupported("comparison", "a counted standard", inner.span)
        if (
            inner
            and "demonstrative" in inner.marks
            and (not inner.of or inner.head)
            and (not inner.head or inner.head.has("is:attribute") or "anaphor" in inner.marks)
        ):
            return self._previous(origin, phrase)
        return self.contrast(origin.about, clause)

    def _previous(self, origin: Quantity, phrase: Phrase) -> Quantity:
        """With no "than", the standard is the amount just before, if alike and unrivalled."""
        earlier = [
            q
            for q in self.frame.quantities
            if q.role == "fact" and q is not origin and not q.about.has("vague", "group", "single")
        ]
        alike = [q for q in earlier if _comparable(origin.about, q.about)]
        unknowns = [q for q in self.frame.quantities[-2:-1] if q.about.has("some")]
        if unknowns and origin.about.has("gapped") and unknowns[0].sentence == self.sentence:
            return unknowns[0]  # "some cats and twice as many dogs"
        rivals = [q for q in earlier if q in alike or q.about.kind.head == origin.about.kind.head]
        if alike and (alike[-1] is earlier[-1] or len(rivals) == 1):
            last = alike[-1]
            alone = sum(q.sentence == last.sentence for q in alike) == 1
            pointed_at = phrase.of is not None or phrase.standard is not None
            acts = (last.about.act, origin.about.act)
            same_act = acts[0] == acts[1] or all(act.is_a("pay", "cost") for act in acts)
            same_act |= len(earlier) == 1 and not acts[1].is_a("credit", "debit")
            if (
                alone
                and (same_act or pointed_at)
                and (pointed_at or not last.about.has("compared"))
            ):
                return last
        problem = "it is unclear what this is compared with"
        raise hazard("unbound_base_quantity", problem, phrase.span)


def _comparable(one: Description, other: Description) -> bool:
    """Whether both are counts, or measures of one dimension, and both or neither are rates."""
    dimensions = {about.kind.head if about.kind.measured else "" for about in (one, other)}
    return (len(dimensions) == 1 or one.kind == UNSTATED) and bool(one.per) == bool(other.per)


def _is_utmost(phrase: Phrase) -> bool:
    """ "As many as he could" and "as many as possible"."""
    limit = phrase.standard
    if limit is None or "degree" not in phrase.marks or phrase.factor or phrase.scale:
        return False
    if limit.verb:
        return limit.verb.has("able") and not (limit.objects or limit.adjuncts)
    return bool(limit.subject and [word.text for word in limit.subject.modifiers] == ["possible"])
