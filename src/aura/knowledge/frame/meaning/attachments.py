"""The other amounts of a clause, and the relation that each has to its theme."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import hazard, unsupported
from aura.knowledge.frame.grammar.rewrites import deals_out
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of, located
from aura.knowledge.frame.meaning.rates import Rates, is_bartered, is_unit_price
from aura.knowledge.frame.meaning.scenes import Scene
from aura.knowledge.frame.meaning.subordinates import unattached
from aura.knowledge.frame.meaning.themes import (
    has_amount,
    is_frequency,
    is_headcount,
    is_measure,
    is_price,
    theme_of,
    with_size_as_amount,
)
from aura.knowledge.frame.model import (
    HAVE,
    MONEY,
    PERSON,
    Description,
    Quantity,
    Tag,
    Thing,
    attribute,
)

_GROUP_PREPOSITIONS = frozenset(
    {"to", "among", "amongst", "between", "into", "in", "on", "onto", "for", "with", "from", "at"}
    | {"object", "across", "inside", "over", "out of"}
    | {"subject", "after", "during", "within"}
)


class Attachments(Rates):
    """Relates each further amount of a clause to its theme."""

    def _attach(self, scene: Scene, fact: Quantity, theme: Phrase) -> None:
        """Attach every other amount of a clause, or refuse."""
        if loose := self._attach_most(scene, fact, theme):
            raise unattached(loose[0])

    def _attach_most(self, scene: Scene, fact: Quantity, theme: Phrase) -> list[Clause]:
        """Attach prices, durations, groups and frequencies. Gives the clauses that are left."""
        anchor, loose = fact, []
        for adjunct in sorted(scene.amounts, key=lambda a: is_unit_price(a, fact)):
            relative = adjunct.phrase.clause if adjunct.preposition == "that" else None
            if relative:
                loose += [] if self._described(relative, fact) else [relative]
            elif is_unit_price(adjunct, fact) and anchor is not fact:
                self._price(adjunct.phrase, anchor)
            else:
                anchor = self._attach_one(adjunct, fact, anchor, theme)
        return loose + [tail for tail in scene.tails if not self._attach_tail(tail, fact, anchor)]

    def _attach_one(
        self, adjunct: Adjunct, fact: Quantity, anchor: Quantity, theme: Phrase
    ) -> Quantity:
        preposition, phrase = adjunct.preposition, adjunct.phrase
        if preposition == "by" and theme.comparative:
            pass
        elif preposition == "per" or (phrase.number and phrase.head and "each" in phrase.marks):
            self._ratio_rate(phrase, fact)
        elif is_frequency(phrase):
            self._frequency(phrase, fact)
        elif preposition == "at" and phrase.number and not is_price(adjunct) and fact.about.per:
            if is_measure(phrase) or self.discourse.kind(phrase).head == fact.about.kind.head:
                self._speed(phrase, fact)
            else:
                return self._group(adjunct, fact)
        elif preposition in ("from", "out of", "off") and self._taken_from(adjunct, fact):
            pass
        elif is_price(adjunct) and preposition == "at" and fact.about.kind == MONEY:
            self._unit_price(phrase, fact)
        elif (is_price(adjunct) and fact.about.kind != MONEY) or is_bartered(adjunct, fact):
            several = fact.value not in (None, 1) and not fact.about.per
            several |= not (theme.head or theme.pronoun or theme.number or fact.about.per)
            recalled = theme.pronoun or theme.possessor or "definite" in theme.marks
            several |= bool(recalled) and theme.plural and not fact.about.per
            if preposition == "at" and several and not phrase.marks & {"apiece", "total"}:
                raise hazard("each_or_together", "this may hold for each or for all", phrase.span)
            self._price(phrase, fact)
        elif phrase.comparative or (phrase.factor and preposition != "subject"):
            raise unsupported("amount_in_adjunct", "a relative amount in this place", phrase.span)
        elif _names_a_group(preposition, fact.about):
            return self._group(adjunct, fact)
        else:
            raise unsupported("amount_in_adjunct", f"an amount after '{preposition}'", phrase.span)
        return anchor

    def _taken_from(self, adjunct: Adjunct, part: Quantity) -> bool:
        """ "Gave 6 from the 20 she had" and "6 out of a stack of 20" state the whole too."""
        about, source = part.about, adjunct.phrase
        is_whole = (
            source.marks & {"definite"} or source.possessor or adjunct.preposition == "out of"
        )
        if source.head and source.of and not source.quantified:
            source, is_whole = source.of, True
        if not (is_whole and source.number) or part.role != "fact" or about.per:
            return False
        if "each" in source.marks:  # "3 out of every 7" is a share
            return False
        named = source.head or source.number.unit
        kind = self.discourse.kind(source) if named else about.kind
        if kind.head != about.kind.head or "left" in source.marks or source.comparative:
            return False
        inner = source.clause
        if inner and (inner.quantified or "left" in inner.marks or act_of(inner).is_a("debit")):
            return False
        changes_hands = about.act.is_a("gain") and adjunct.phrase.possessor
        if changes_hands or (about.act == HAVE and not about.has("left", "subject")):
            return False
        if not self._already_counted(source, kind):
            holders = self.holders_of(adjunct.phrase, about)
            whole = Description(about.kind, HAVE, holders, marks=frozenset({"initial"}))
            if holders != about.owners:
                about = replace(about, tags=about.tags | {Tag("from", h) for h in holders})
            first = min(q.order for q in self.frame.quantities if q.sentence == self.sentence)
            self.stated(source.number, whole, source).order = first - 1
        part.about = about.marked(*() if about.has("left") else ("part",))
        return True

    def _described(self, clause: Clause, count: Quantity) -> bool:
        """ "3 pens that cost $2 each". False if the clause gives no amount for each of them."""
        theme = theme_of(clause)
        if clause.subject or theme is None:
            return False
        if _compares(clause, theme, count):
            self._define(count, theme, count)
            return True
        apiece = (
            "apiece" in theme.marks | clause.marks or "each" in clause.marks or count.value == 1
        )
        apiece |= count.about.has("vague") and "able" in clause.marks
        theme.marks.discard("apiece")
        scene = self.scenes.scene(replace(clause, marks=clause.marks - {"apiece"}), theme)
        about = self._with_kind(scene.about, theme, clause)
        if clause.verb and clause.verb.has("be"):
            scale = theme.scale or self._implied_scale(about.kind, theme, about)
            about = replace(about, act=attribute(scale) if about.kind.measured else HAVE)
        in_all = "total" in theme.marks | clause.marks or count.about.has("vague")
        if in_all and about.act.is_a("cost") and not (apiece or about.per or scene.amounts):
            if not count.about.act.is_a("buy", "sell"):
                return False
            self._price(theme, count)
            return True
        if not (apiece or about.per) or scene.amounts or scene.tails or not about.act.name:
            raise hazard("each_or_together", "this may hold for each or for all", clause.span)
        per = (count.about.kind, *about.per) if apiece else about.per
        rate = self.amount(theme, replace(about, per=per))
        if not count.about.has("vague"):
            self.relate("rate", clause.span, rate=rate, count=count)
        return True

    def _group(self, adjunct: Adjunct, fact: Quantity, held: bool = False) -> Quantity:
        """A second counted thing, which the theme is spread over, paired with or multiplied by."""
        phrase, about = adjunct.phrase, fact.about
        distributed = "each" in phrase.marks or about.has("distributed")
        if (
            phrase.of
            and not phrase.head
            and any(w.has("ordinal", "sequence") for w in phrase.modifiers)
        ):
            raise unsupported("amount_in_adjunct", "this singles out one of them", phrase.span)
        if "each" in phrase.marks and phrase.of and not phrase.head:
            phrase = phrase.of
        kind = PERSON if is_headcount(phrase) else self.discourse.kind(phrase)
        is_subject = adjunct.preposition == "subject"
        if "rest" in phrase.marks and kind.head == about.kind.head and not phrase.of:
            kind = self.whole_kind = self.discourse.kind_within(
                kind, phrase
            )  # "8 hats with the rest"
        if "apiece" in phrase.marks and adjunct.preposition == "into" and fact.value is not None:
            rate = self.amount(phrase, Description(kind, per=(about.kind,)))  # "into 8 slices each"
            self.relate("rate", phrase.span, rate=rate, count=fact)
            return fact
        if distributed and kind.head == "time" and not about.per:
            about = replace(about, per=(kind,))
        converts = self.frame.quantities == [fact] and fact.role == "target"
        converts |= fact.role == "target" and self._is_longer_period(kind, about.kind)
        if kind.head == about.kind.head and not (converts or (kind.head == "time" and about.per)):
            raise unsupported(
                "amount_in_adjunct", "two amounts of one kind in a clause", phrase.span
            )
        one = phrase.number and phrase.number.value == 1
        if is_subject and one and not kind.measured and fact.role == "fact":
            return self._one_subject(phrase, fact, kind)
        marks = about.marks & {"past", "present", "goal", "wish", "asked"} | {"group"}
        counted = Description(kind, HAVE, marks=marks)
        if kind.measured or not (
            is_subject or held or about.act.is_a("give", "put", "split", "hold")
        ):
            tags = frozenset() if fact.role == "target" else about.tags
            counted = replace(about, kind=kind, per=(), tags=tags, exemplar=None, marks=marks)
        if kind.head == "time" and about.per and kind.unit:
            larger = tuple(
                t for t in about.per[1:] if t.head == "time" and about.per[0].head == "time"
            )
            counted = replace(counted, per=larger)
            about = replace(about, per=tuple(t for t in about.per if t not in larger))
        if is_subject and not phrase.head and not (phrase.number and phrase.number.unit):
            self.whole_kind, counted = kind, counted.marked("part")
        if adjunct.preposition == "with" and kind != PERSON and kind.is_a("person"):
            counted = counted.marked(*["hosted"] * about.act.is_a("split"))
            self.discourse.company.update([] if about.act.is_a("split") else [kind])
        if is_headcount(phrase):
            count = self.headcount(phrase, counted)
        else:
            count = self._already_counted(phrase, kind) or self.amount(phrase, counted)
        if (
            count.value == 1
            and count.about.has("group")
            and not kind.measured
            and fact.role == "fact"
        ):
            count.about = count.about.marked("single")
            first = replace(kind, modifiers=kind.modifiers | {"first"})
            self.discourse.mentions.append(self.mention(first, phrase))
            about = replace(about, tags=about.tags | {Tag("place", first)})
            if about.has("existential") and not about.owners:
                about = located(replace(about, exemplar=kind))
        if fact.role == "target" and count.role == "fact" and count.order == self.order:
            count.about = count.about.marked("scope")
        if distributed and not kind.measured:
            about = replace(about, per=(kind, *about.per)).unmarked("distributed")
        fact.about = about
        if any(thing.head == kind.head for thing in about.per):
            if fact.role == "fact":
                self.relate("rate", phrase.span, rate=fact, count=count)
                self.discourse.note_subject(frozenset({kind} if is_subject else ()))
        elif fact.role == "fact":
            if is_subject and not kind.measured:
                fact.about = replace(about, owners=frozenset({kind}))
                self.discourse.note_subject(fact.about.owners)
            if not (
                count.about.has("single") and about.owners and self._is_one_of_several(kind, fact)
            ):
                self.relate("pairing", phrase.span, first=fact, second=count)
        if fact.role == "fact":
            self.discourse.note_kind(fact.about.kind)
            self.discourse.groups += [kind] if kind.is_a("person") else []
        return count

    def _is_longer_period(self, span: Thing, asked: Thing) -> bool:
        """ "How many hours in 2 weeks?" multiplies, if the story gives time for each period."""
        rates = [q.about for q in self.frame.quantities if q.about.kind.head == "time"]
        periodic = any(thing.head == "time" for about in rates for thing in about.per)
        return span.head == asked.head == "time" and span.unit != asked.unit and periodic

    def _already_counted(self, phrase: Phrase, kind: Thing) -> Quantity | None:
        """ "The 3 albums" are those that the story has counted before."""
        if phrase.number in self.consumed and phrase.number:  # two clauses share the phrase
            return next(
                (q for q in self.frame.quantities if q.span[0] == phrase.number.span[0]), None
            )
        if (
            phrase.number
            and (phrase.marks & {"definite", "all"} or phrase.possessor)
            and "other" not in phrase.marks
        ):
            for earlier in self.frame.quantities:
                same = (
                    earlier.about.kind.head == kind.head
                    and kind.modifiers <= earlier.about.kind.modifiers
                )
                if (
                    same
                    and earlier.value == phrase.number.value
                    and earlier.role == "fact"
                    and not earlier.about.per
                ):
                    self.consumed.add(phrase.number)
                    return earlier
        return None

    def _one_subject(self, phrase: Phrase, fact: Quantity, kind: Thing) -> Quantity:
        """ "One box holds 6" names a box, which may stand for all boxes."""
        assert phrase.number
        self.consumed.add(phrase.number)
        owner = replace(kind, modifiers=kind.modifiers or frozenset({"first"}))
        self.discourse.mentions.append(self.mention(owner, phrase))
        self.discourse.note_subject(frozenset({owner}))
        generic = phrase.head is not None and not self._is_one_of_several(kind, fact)
        fact.about = replace(
            fact.about, owners=frozenset({owner}), exemplar=kind if generic else None
        )
        return fact

    def _is_one_of_several(self, kind: Thing, fact: Quantity) -> bool:
        """After "2 jars", what "one jar" has need not be what the other has."""
        about = fact.about
        counts = [q for q in self.frame.quantities if q.about.kind.head == kind.head]
        several = any(q.value and q.value > 1 and q.order < fact.order for q in counts)
        return (
            several
            and about.act.is_a("have", "length")
            and not about.has("capacity", "able", "existential")
        )

    def _attach_tail(self, tail: Clause, fact: Quantity, anchor: Quantity) -> bool:
        """ "... to wash 4 windows", "... holding 6 eggs each". False if it says something else."""
        act = act_of(tail)
        if deals_out(tail) and (tail.link == "to" or "passive" in tail.marks):
            if fact.role != "fact" or tail.marks & {"negated", "hedged"} or fact.about.per:
                raise unattached(tail)
            fact.about = fact.about.marked(*tail.marks & {"evenly"})
            counted = next(adjunct for adjunct in tail.adjuncts if adjunct.phrase.quantified)
            self._group(counted, fact, held=not act.is_a("split"))
            return True
        splits = act.is_a("split") and not any(map(has_amount, tail.objects))
        if splits and tail.link == "to" and len(tail.adjuncts) == 1 and not tail.tails:
            fact.about = fact.about.marked(*tail.marks & {"evenly"})
            self._group(tail.adjuncts[0], fact)
            return True
        tail = with_size_as_amount(tail) if fact.role == "target" else tail
        theme = None if splits else theme_of(tail)
        if theme is None:
            return False
        if theme.members and not theme.number and theme in tail.objects:
            members = (replace(tail, objects=[member]) for member in theme.members)
            return all(self._attach_tail(member, fact, anchor) for member in members)
        apiece = "apiece" in theme.marks | tail.marks
        if tail.link in ("", "relative") and apiece and act.is_a("hold", "attribute"):
            return self._described(tail, anchor)
        if tail.link == "relative" and not tail.subject and _compares(tail, theme, fact):
            return self._described(tail, fact)
        if not _is_bound_to(fact, tail):
            return False
        if not (tail.link == "after" and self._already_counted(theme, self.discourse.kind(theme))):
            self._pair_with(tail, theme, fact)
        return True

    def _pair_with(self, tail: Clause, theme: Phrase, fact: Quantity) -> None:
        """The windows of "takes 8 minutes to wash 4 windows" go with those minutes."""
        scene = self.setting(tail, theme)
        marks = fact.about.marks & {"goal", "wish"} | (
            {"scope"} if fact.role == "target" else set()
        )
        if theme.number and theme.number.value == 1 and fact.role == "fact" and not scene.amounts:
            self.consumed.add(theme.number)
            fact.about = replace(fact.about, exemplar=scene.about.kind)
            return
        other = self.amount(theme, replace(scene.about, owners=fact.about.owners).marked(*marks))
        self._attach(scene, other, theme)
        if fact.role == "fact":
            self.relate("pairing", tail.span, first=fact, second=other)


def _names_a_group(preposition: str, about: Description) -> bool:
    shared_by = preposition == "by" and about.has("passive") and about.act.is_a("split")
    return shared_by or preposition in _GROUP_PREPOSITIONS


def _is_bound_to(fact: Quantity, tail: Clause) -> bool:
    """Whether the two amounts go together, as what a deed takes or earns does with the deed."""
    if tail.link not in ("to", "", "for", "from", "by", "after") or tail.subject:
        return False
    if fact.role == "target" or fact.about.act.is_a("take", "need", "use", "pay", "cost"):
        return True
    used_up = any(
        is_measure(p) or (p.head and p.head.has("is:food", "is:material")) for p in tail.objects
    )
    means = tail.link in ("for", "from", "by") or (
        not tail.link and act_of(tail).is_a("use") and used_up
    )
    return means and fact.value is not None


def _compares(clause: Clause, theme: Phrase, amount: Quantity) -> bool:
    """ "$75, which is 25% less than the list price"."""
    is_copula = bool(clause.verb and clause.verb.has("be"))
    return is_copula and bool(theme.comparative or theme.factor) and amount.value is not None
