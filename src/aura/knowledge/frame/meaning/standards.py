"""What a comparison is made against, when the words after "than" leave most of it unsaid."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.references import References, is_somebody
from aura.knowledge.frame.meaning.scenes import Scene
from aura.knowledge.frame.model import ANY, HAVE, UNSTATED, Description, Quantity, Tag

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
    "compared",
    "plural",
)


class Standards(References):
    """Completes "than Bo", "than pears" and "than on Monday" from the compared amount."""

    def contrast(self, about: Description, standard: Clause) -> Quantity:
        """The amount after "than": the compared amount, with what the standard names swapped in."""
        scene = self.scenes.scene(replace(standard, subject=None), None)
        if not about.act.is_a("age"):
            self.date(scene)
        if scene.amounts or scene.tails:
            raise unsupported("comparison", "a counted standard", standard.span)
        base = about.unmarked(*_NOT_INHERITED).marked("standard")
        agents = [adjunct.phrase for adjunct in standard.adjuncts if adjunct.preposition == "by"]
        if about.has("passive") and agents and not (standard.subject or standard.verb):
            tags = frozenset(tag for tag in scene.about.tags if tag.slot != "with")
            scene.about, base = (
                replace(scene.about, tags=tags),
                replace(base, owners=self.discourse.entities(agents[0])),
            )
        base = self._with_verb_of(standard, _with_circumstances(base, scene.about), scene.about)
        receivers = [o for o in standard.objects if is_somebody(o)]
        if about.act.is_a("give") and about.tagged("to") and len(receivers) == 1:
            people = self.discourse.entities(receivers[0])
            kept = {tag for tag in base.tags if tag.slot != "to" and tag.thing not in people}
            base = replace(base, tags=frozenset(kept | {Tag("to", person) for person in people}))
        if standard.states:
            states = frozenset(word.lemma for word in standard.states)
            base = replace(base, kind=replace(base.kind, modifiers=states))
        if self._may_look_back(about, standard):
            raise unsupported("comparison", "this may be at first, or in the end", standard.span)
        subject = standard.subject
        if subject and self._may_be_all_or_each(about, subject):
            raise unsupported("comparison", "this may be all of them, or each", subject.span)
        if subject and subject.pronoun and _differs_only_in_subject(standard):
            other = replace(
                subject.pronoun, classes=subject.pronoun.classes - {"nominative"} | {"objective"}
            )
            subject = replace(subject, pronoun=other)
        elif subject and subject.pronoun and self.discourse.entities(subject) == base.owners:
            subject = None  # "than they met on Monday"
        if not (subject and subject.members):
            return self.add(self._swap(base, subject), standard.span, "reference")
        if any("none" in member.marks for member in subject.members):
            raise unsupported("negation", "a denied amount", subject.span)
        total = self.add(base, standard.span, "scalar")
        parts = [self.add(self._swap(base, m), standard.span, "reference") for m in subject.members]
        self.relate("sum", standard.span, total=total).parts = tuple(parts)
        return total

    def _may_look_back(self, about: Description, standard: Clause) -> bool:
        """Ida "has" twice what Rob "had", who has since lost some."""
        had = bool(standard.verb and standard.verb.text == "had") and not standard.adjuncts
        staged = standard.marks & {"initial", "left", "final"}
        changed = any(q.about.act.is_a("credit", "debit") for q in self.frame.quantities)
        return had and not staged and changed and about.act == HAVE and about.has("present")

    def _may_be_all_or_each(self, about: Description, standard: Phrase) -> bool:
        """One coat that costs "twice as much as the hats", where there are 3 hats."""
        counted = self.discourse.counted_nouns
        several = standard.head is not None and standard.plural and standard.head.lemma in counted
        ones = [*about.per, *filter(None, [about.exemplar])]
        single = bool(ones) and not any(thing.head in counted for thing in ones)
        return several and single and about.act.is_a("cost", "weight")

    def _with_verb_of(self, standard: Clause, base: Description, own: Description) -> Description:
        """ "Than he ate" changes the act and "than he is now" the time; "than he did" neither."""
        verb, act = standard.verb, act_of(standard)
        if verb and not base.act.is_a("attribute") and act != base.act:
            perfect = verb.has("have") and base.has("past") and "left" not in standard.marks
            stands_in = verb.has("do", "be", "modal") or perfect
            if "left" in standard.marks and act == HAVE:  # "were eaten than are left"
                owners = base.owners if verb.has("have") else frozenset()
                base = replace(base, act=HAVE, owners=owners, tags=own.tags).marked("left")
                base = base.unmarked("passive", "past")
            elif not stands_in:
                base = self.with_act(replace(base, act=act, tags=own.tags)).unmarked("left")
        same_tense = standard.marks & {"past", "future"} & base.marks
        if "final" in standard.marks or (verb and not same_tense):
            return replace(base, shift=None)
        return base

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
            if any(name.endswith("'s") for owner in base.owners for name in owner.modifiers):
                holders = self.discourse.counterpart(phrase.possessor)
            return replace(base, owners=holders)
        if base.act.is_a("attribute") or is_somebody(phrase) or not self._is_kind(phrase, base):
            return self._swap_holder(base, phrase)
        kind = self.discourse.kind(phrase)
        goods = [tag for tag in base.tags if tag.slot in ("place", "for")]
        if base.kind.measured and not base.kind.stuff and not kind.measured and len(goods) == 1:
            return replace(base, tags=base.tags - {goods[0]} | {goods[0]._replace(thing=kind)})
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
        if "each" in phrase.marks or (base.per and not base.owners and base.per[0].head != "time"):
            if phrase.head is None or phrase.head.has("name") or not base.per:
                raise unsupported("comparison", "a rate against an amount", phrase.span)
            return replace(base, per=(self.scenes.group(phrase), *base.per[1:]))
        things = self.discourse.entities(phrase)
        rivals = self.discourse.doubtful.get(phrase.pronoun, set()) if phrase.pronoun else set()
        if len(things) != 1 or len(rivals - base.owners) > 1:
            raise unsupported("comparison", "it is unclear who this is", phrase.span)
        (thing,) = things
        for tag in base.tags:
            same_sort = tag.thing.head == thing.head or (
                tag.slot == "when" and thing.is_a("period")
            )
            if same_sort:
                return replace(base, tags=base.tags - {tag} | {tag._replace(thing=thing)})
        places = [tag for tag in base.tags if tag.slot in ("place", "to", "from")]
        if not base.owners and len(places) == 1 and not thing.is_a("person"):  # "than the roof"
            return replace(base, tags=base.tags - {places[0]} | {places[0]._replace(thing=thing)})
        if things == base.owners:
            return base
        single = phrase.head and not phrase.plural and not thing.is_a("name") and base.exemplar
        exemplar = self.discourse.kind(phrase) if single else None
        # In "Al has 3 more than Bo in his tank", Bo's are not in Al's tank.
        own = {f"{owner.head}'s" for owner in base.owners if base.act == HAVE}
        tags = frozenset(tag for tag in base.tags if not tag.thing.modifiers & own)
        return replace(base, owners=things, tags=tags, exemplar=exemplar)

    def _named_standard(self, base: Description, phrase: Phrase) -> Description:
        """ "The number of pens that Bo has" takes what it leaves out from the compared amount."""
        earlier = phrase.clause if phrase.clause and "past" in phrase.clause.marks else None
        if (
            earlier
            and base.has("present")
            and base.owners == self.discourse.entities(earlier.subject or phrase)
        ):
            raise unsupported("comparison", "a comparison across time", phrase.span)
        self.discourse.note_kind(base.kind)
        scene = Scene(Description(base.kind, ANY))
        named = self.describe(phrase, scene)
        if scene.amounts or scene.tails:
            raise unsupported("comparison", "a counted standard", phrase.span)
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
            raise unsupported("comparison", "a rate against an amount", phrase.span)
        if base.shift and not named.has("final"):
            named = replace(named, shift=base.shift)
        periods = tuple(thing for thing in base.per if thing.head == "time")
        return replace(
            named,
            owners=named.owners or (frozenset() if named.per else base.owners),
            per=named.per or periods,
        )


def _with_circumstances(base: Description, own: Description) -> Description:
    """Each circumstance that the standard names replaces the one in the same slot."""
    held_by_people = bool(base.owners) and all(owner.is_a("person") for owner in base.owners)
    if own.owners and (base.tagged("place") or held_by_people):
        places = {Tag("place", place) for place in own.owners}
        own = replace(own, owners=frozenset(), tags=own.tags | places)
    slots = {tag.slot for tag in own.tags}
    slots |= {"before", "after"} if slots & {"before", "after"} else set()
    tags = own.tags | {tag for tag in base.tags if tag.slot not in slots}
    base = replace(base, owners=own.owners or base.owners, tags=tags)
    base = base.marked(*own.marks & {"left", "initial", "final", "negated", "usual"})
    return base.unmarked("final", "left") if own.has("initial") else base


def _differs_only_in_subject(standard: Clause) -> bool:
    """The "he" of "Bo ate 3 more than he did" must be somebody other than Bo."""
    said = (
        standard.objects
        or standard.adjuncts
        or standard.tails
        or standard.marks - {"past", "present"}
    )
    return not said and bool(standard.verb and standard.verb.has("do"))
