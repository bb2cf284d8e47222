"""Turns clauses into quantities and relations."""

from dataclasses import replace

from aura.knowledge.frame.gaps import Blocked, hazard, unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.grammar.verbs import MOODS
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.tariffs import Tariffs
from aura.knowledge.frame.meaning.themes import (
    is_headcount,
    is_measure,
    names_things,
    tells_event,
    theme_of,
    with_attribute_as_verb,
    with_sale_as_verb,
)
from aura.knowledge.frame.model import HAVE, PERSON, Act, Description, Quantity, attribute
from aura.knowledge.frame.words import common_word
from aura.knowledge.kernel.units import factor_between


class Reader(Tariffs):
    """Reads the statements of a story."""

    def statement(self, clause: Clause) -> None:
        """Record what one clause asserts."""
        self.order += 2
        self.whole_kind = None
        self.discourse.current_subject = frozenset()
        subject = clause.subject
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
            if all(member.quantified for member in subject.members) or not clause.objects:
                return self._distribute(clause, subject)
            raise unsupported("mixed_list", "a list of names and counts", subject.span)
        for tail in [t for t in clause.tails if t.link == "after" and tells_event(t)]:
            clause.tails.remove(tail)
            self.statement(replace(tail, subject=subject, marks=tail.marks | {"past"}))
            clause.marks.add("sequel")
            self.order += 2
        if subject and subject.head and subject.head.has("is:ratio_noun"):
            return self.ratio(clause)
        if self.states_ratio(clause) or self.states_tariff(clause):
            return None
        clause = self.without_tariffs(clause)
        clause = with_sale_as_verb(with_attribute_as_verb(clause))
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
        """ "That is 9 more than Bo has" compares the one amount of the sentence before."""
        subject = clause.subject
        points = (
            subject
            and "demonstrative" in subject.marks
            and not (subject.head or subject.quantified)
        )
        told = [q for q in self.frame.quantities if q.sentence == self.sentence - 1]
        if not (points and clause.verb and clause.verb.has("be") and theme.standard):
            return False
        if len(told) != 1 or told[0].value is None or clause.marks & MOODS:
            return False
        if clause.adjuncts or clause.tails:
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
        things = [phrase for phrase in clause.objects if names_things(phrase)]
        if (
            not things
            and clause.subject
            and "passive" in clause.marks
            and not act_of(clause).is_a("order")
            and (
                clause.quantified or act_of(clause).is_a("split") or "vague" in clause.subject.marks
            )
        ):
            things = [clause.subject]
        if not things and clause.subject and clause.subject.plural and _is_in_groups(clause):
            things = [clause.subject]
        act = act_of(clause)
        handed = [a.phrase.size or a.phrase for a in clause.adjuncts if a.preposition == "with"]
        if (
            act.is_a("pay")
            and handed
            and handed[0].number
            and is_measure(handed[0])
            and not clause.objects
        ):
            owners = self.discourse.entities(clause.subject) if clause.subject else frozenset()
            tender = Description(
                self.discourse.kind(handed[0]), Act("tender"), owners, marks=frozenset({"tendered"})
            )
            self.stated(handed[0].number, tender, handed[0])
            return None
        if self._packaging(clause):
            return None
        paid_for = [a for a in clause.adjuncts if a.preposition == "for" and names_things(a.phrase)]
        if act.is_a("pay") and paid_for and not clause.objects:
            adjuncts = [adjunct for adjunct in clause.adjuncts if adjunct is not paid_for[0]]
            bought = common_word("bought", clause.span)
            return self._without_amount(
                replace(clause, verb=bought, objects=[paid_for[0].phrase], adjuncts=adjuncts)
            )
        moves = act.is_a("credit", "debit", "put", "hold", "need", "split")
        if clause.quantified and not things and clause.tails:
            tail = clause.tails[-1]
            if tail.quantified and not any(a.phrase.quantified for a in clause.adjuncts):
                owner = (
                    clause.objects[0] if clause.objects and not act.is_a("move") else clause.subject
                )
                if act.is_a("order") and "passive" in clause.marks:
                    return self.statement(replace(tail, subject=owner, marks=tail.marks | {"goal"}))
                if act.is_a("move", "arrive", "stop") and tail.link == "to":
                    return self.statement(
                        replace(tail, subject=owner, marks=tail.marks | clause.marks)
                    )
        moves |= "listed" in clause.marks and any(map(_is_uncounted, things))
        if things and "vague" in things[-1].marks and things[-1].head:
            moves |= things[-1].head.lemma in self.discourse.counted_nouns and act.is_a(
                "activity", "see", "move"
            )  # "played several games"
        if things and (moves or clause.quantified):
            for member in things[-1].members or [things[-1]]:
                objects = [member if phrase is things[-1] else phrase for phrase in clause.objects]
                subject = member if things[-1] is clause.subject else clause.subject
                self.assert_amount(replace(clause, objects=objects, subject=subject), member)
        elif (
            clause.subject
            and act.is_a("arrive", "depart")
            and ((clause.subject.plural and clause.subject.head) or "vague" in clause.subject.marks)
        ) or (self._are_somewhere(clause) and clause.subject):
            self.assert_amount(clause, clause.subject)
        else:
            self.aside(clause)

    def _are_somewhere(self, clause: Clause) -> bool:
        """ "Some red tiles are in a box", in a story that counts tiles."""
        subject, verb = clause.subject, clause.verb
        if not (subject and subject.head and "vague" in subject.marks and verb and verb.has("be")):
            return False
        placed = clause.adjuncts and not (clause.objects or clause.states)
        return bool(placed) and subject.head.lemma in self.discourse.counted_nouns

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
        if not (offered and subject and subject.head and not subject.marks and len(packs) == 1):
            return False
        content = packs[0].of
        if not (content and content.number and packs[0].head) or packs[0].quantified:
            return False
        things = self.discourse.kind(content if content.head else subject)
        pack = replace(self.discourse.kind(packs[0]), stuff=None)
        self.stated(content.number, Description(things, per=(pack,)), content)
        self.discourse.note_kind(things)
        return True

    def assert_amount(self, clause: Clause, theme: Phrase) -> Quantity:
        """The fact that a clause states about `theme`, with all that hangs on it."""
        scene = self.setting(clause, theme)
        about = scene.about
        self._check_plain(about, clause, theme)
        self.single_out(about)
        if clause.subject and clause.subject is not theme and clause.subject.quantified:
            self.discourse.set_apart(clause.subject, about.kind)
        if clause.link == "and" and about.act != HAVE:
            about = about.marked("further")
        if about.has("severally"):
            for owner in sorted(about.owners, key=str):
                fact = self.amount(
                    theme, replace(about, owners=frozenset({owner})).unmarked("severally")
                )
            self._attach(scene, fact, theme)
            return fact
        if (about.has("both") and "same" not in theme.marks) or (
            about.has("several_receivers") and not about.has("total")
        ):
            raise hazard("each_or_together", "this may hold for each or for both", clause.span)
        fact = self.amount(theme, about)
        if (
            fact.about.has("anaphoric") or "definite" in theme.marks
        ):  # "packs them into some boxes" hides no amount of them
            self.harmless += [phrase.span for phrase in scene.containers]
        self._attach(scene, fact, theme)
        return fact

    def _check_plain(self, about: Description, clause: Clause, theme: Phrase) -> None:
        """Refuse the statements that look simple and are not."""
        if (
            about.has("gapped")
            and about.act.is_a("pay")
            and not about.kind.measured
            and not theme.quantified
        ):
            raise unsupported("mixed_list", "this is paid for, and is no payment", theme.span)
        listed = [
            q.about
            for q in self.frame.quantities
            if q.sentence == self.sentence and q.role == "fact"
        ]
        in_apposition = (
            "gapped" in clause.marks and not clause.link and theme.standard and not theme.head
        )
        if in_apposition and not about.tags and len({other.kind for other in listed}) > 1:
            raise hazard("unbound_base_quantity", "this may be said of one or of all", theme.span)
        if about.shift and about.has("total"):
            raise unsupported("age", "a total of ages at another time", clause.span)
        if about.has("average") and not about.per:
            raise Blocked(
                "missing_relation", "mean", "it is unclear what this is the mean of", clause.span
            )
        if (
            about.act.is_a("attribute")
            and not about.act.is_a("width", "area")
            and not (about.has("gapped") and about.act.is_a("length"))
            and about.has("plural")
            and not about.has("total", "bare", "severally")
            and not (about.per and "apiece" in theme.marks | clause.marks)
        ):
            owned = (
                clause.subject
                and clause.subject.possessor
                and about.act.is_a("weight")
                and not any(o.is_a("person", "animal") for o in about.owners)
            )
            if not (owned or about.act.is_a("cost")) or (
                clause.subject and (clause.subject.members or "all" in clause.subject.marks)
            ):
                raise hazard("each_or_together", "this may hold for each or for all", clause.span)
        if theme.direction > 0 and not self.compares(theme):
            before = [
                q.about
                for q in self.frame.quantities
                if q.role == "fact" and not q.about.has("vague", "single")
            ]
            last = before[-1] if before else about
            other_owner = last.owners and about.owners and last.owners != about.owners
            rivals = last.act == about.act and (
                (other_owner and not about.act.is_a("give"))
                or (about.act == HAVE and last.kind != about.kind)
            )
            if about.per or rivals or (about.act == HAVE and clause.link == "if"):
                raise hazard("unbound_base_quantity", "this may add or compare", theme.span)


def _is_in_groups(clause: Clause) -> bool:
    """ "They march in rows of 6"."""
    groups = [a.phrase for a in clause.adjuncts if a.preposition in ("in", "into")]
    sized = any(g.plural and g.of and g.of.number and not g.quantified for g in groups)
    return sized and act_of(clause).is_a("move", "activity", "split")


def _is_uncounted(phrase: Phrase) -> bool:
    """Whether a member of a list of amounts could have had a number: "pens", "a flat fee"."""
    return (
        phrase.plural
        or "vague" in phrase.marks
        or bool(phrase.head and phrase.head.has("is:money"))
    )
