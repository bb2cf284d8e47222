"""The quantity that one noun phrase stands for."""

from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Span, hazard, unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.settings import Settings
from aura.knowledge.frame.meaning.themes import CURRENCY, is_rest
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


class Mentions(Settings):
    """Records stated, unknown and related amounts."""

    def amount(self, phrase: Phrase, about: Description) -> Quantity:
        """The quantity of a phrase: stated, compared, a share, a remainder or unknown."""
        if about.act.is_a("attribute"):
            self.last_scale = about.act.name
        if (
            phrase.of
            and "each" in phrase.of.marks
            and "same" in phrase.marks
            and not phrase.standard
        ):
            return self._alike_of_each(phrase, about)
        if phrase.of and "each" in phrase.of.marks:
            raise unsupported("each", "an amount of each of several kinds", phrase.span)
        if about.has("negated") and about.act == HAVE and not about.tags and not about.owners:
            raise unsupported("negation", "a denied amount", phrase.span)
        if about.has("negated") and phrase.comparative and "asked" not in phrase.marks:
            raise unsupported("negation", "a denied comparison", phrase.span)
        if phrase.direction > 0 and phrase.scale and _is_growth(phrase, about):
            phrase = replace(phrase, direction=0, scale="")
        if phrase.direction and not self.compares(phrase):
            about = about.marked("extra")
            phrase = replace(phrase, direction=0)
        if (
            about.has("part")
            and about.act == HAVE
            and not about.owners
            and "asked" not in phrase.marks
        ):
            wholes = [
                q.about
                for q in self.frame.quantities
                if q.role == "fact" and not q.about.has("vague", "single", "group")
            ]
            if wholes and wholes[-1].act == HAVE and not about.tags:
                about = replace(about, owners=wholes[-1].owners, tags=wholes[-1].tags)
        if "rest" in phrase.marks and (phrase.number or "vague" in phrase.marks):  # "12 others"
            phrase = replace(phrase, marks=phrase.marks - {"rest"})
            about = about.unmarked("rest").marked("other")
        if "asked" in phrase.marks:
            fact = self.add(about, phrase.span, "target")
        elif phrase.number and "same" in phrase.marks:
            fact = self._plain(phrase, about.marked("evenly"))
        elif (
            phrase.comparative
            or phrase.factor
            or phrase.marks & {"rest", "same"}
            or is_rest(phrase)
        ):
            fact = self.related(phrase, about)
        else:
            fact = self._plain(phrase, about)
        if (
            not fact.about.has("vague")
            or not self.discourse.last_kind
            or (fact.about.kind != MONEY and self.discourse.is_counted(fact.about.kind))
            or (phrase.head and (fact.about.act.is_a("split") or "same" in phrase.marks))
        ):
            self.discourse.note_kind(
                fact.about.kind, about.has("gapped") and not about.has("part"), about.has("part")
            )
        else:
            self.discourse.groups.append(fact.about.kind)
        if fact.about.kind == MONEY and not self.discourse.groups[:-1]:
            self.discourse.groups[:0] = fact.about.per
        self._contents(phrase, fact)
        return fact

    def _alike_of_each(self, phrase: Phrase, about: Description) -> Quantity:
        """ "The same number of each color" is an unknown amount of every kind counted so far."""
        kinds = dict.fromkeys(
            q.about.kind for q in self.frame.quantities if q.value not in (None, 1)
        )
        if len(kinds) < 2 or any(kind.head == "money" for kind in kinds):
            raise unsupported("each", "an amount of each of several kinds", phrase.span)
        union = Thing("", members=tuple(kinds))
        return self.add(
            replace(about, kind=union).marked("vague", "evenly", "of_each"), phrase.span
        )

    def _plain(self, phrase: Phrase, about: Description) -> Quantity:
        number = phrase.number
        if (phrase.of and not phrase.head) or phrase.pronoun:
            about = about.marked("part" if number else "anaphoric")
            if number and about.act == HAVE and about.has("subject"):
                about = about.unmarked("extra")  # "another 5 of them are red" adds none
            if phrase.of and "demonstrative" in phrase.of.marks and not phrase.of.head:
                about = about.marked("thereof")
            about = self._taken_from_holder(about, phrase.of and phrase.of.possessor)
            about = self._taken_from_place(about) if number else about
        elif phrase.possessor and about.act.is_a("debit") and about.owners:
            about = self._taken_from_holder(about, phrase.possessor)
        elif not (phrase.head or phrase.members or phrase.modifiers or (number and number.unit)):
            about = about.marked("elliptical", *["part"] * self._places_some(about))
        if number is None:
            if phrase.of and phrase.of.number and not phrase.head:
                if "vague" not in phrase.marks:
                    return self._plain(phrase.of, about.marked("known"))
                self._state_whole(phrase.of, about)
            one = "another" in phrase.marks or (phrase.head and "indefinite" in phrase.marks)
            single = one and not phrase.plural
            is_collection = phrase.of and phrase.of.head and phrase.of.head.lemma == about.kind.head
            if single and phrase.head and phrase.head.has("is:amount", "is:share"):
                return self.add(about.marked("vague", "some"), phrase.span)
            if single and not is_collection and about.kind != MONEY:
                return self.add(about.marked("single"), phrase.span, value=Fraction(1))
            if phrase.marks & {"definite", "all"} or phrase.possessor:
                about = about.marked("anaphoric")
            elif about.has("gapped") and phrase.plural and self._follows_a_number():
                about = about.marked("some")  # "2 red cups, 3 blue cups and green cups"
            return self.add(
                about.marked(
                    "vague", *phrase.marks & {"all"}, *(["some"] if "vague" in phrase.marks else [])
                ),
                phrase.span,
            )
        if (phrase.marks & {"definite", "all"} or phrase.possessor) and "other" not in phrase.marks:
            about = about.marked("known")
        if phrase.addend:
            return self.mixed_measure(phrase, about)
        fact = self.stated(number, about, phrase)
        if phrase.of and phrase.of.number and not phrase.head:
            self._state_whole(phrase.of, about)
        return fact

    def _state_whole(self, whole: Phrase, part: Description) -> None:
        """ "3 of her 20 pens" and "some of her 20 pens" say that there were 20."""
        assert whole.number
        holders = self.holders_of(whole, part)
        kind = self.discourse.kind(whole)
        held = Description(kind, HAVE, holders, per=part.per, marks=frozenset({"known"}))
        if whole.clause and whole.clause.verb and whole.clause.verb.has("credit", "debit"):
            held = held.marked("moved")
        self.stated(whole.number, held, whole).order -= 1
        self.discourse.note_kind(kind)

    def holders_of(self, whole: Phrase, part: Description) -> frozenset[Thing]:
        """Whose a whole is. One gives from what is one's own, and takes from what is not."""
        if whole.possessor:
            return self.discourse.entities(whole.possessor)
        if not part.act.is_a("gain") or part.act.is_a("win"):
            return part.owners
        return frozenset() if whole.number else self.discourse.entities(whole)

    def _taken_from_holder(self, about: Description, holder: Phrase | None) -> Description:
        """Whoever eats "5 of Bo's figs" or breaks "Bo's 5 pens" takes them from Bo."""
        if holder is None or (holders := self.discourse.entities(holder)) == about.owners:
            return about
        return replace(about, tags=about.tags | {Tag("from", thing) for thing in holders})

    def _taken_from_place(self, about: Description) -> Description:
        """Whoever loses "5 of the pens in the box" takes them from the box."""
        held = [q.about for q in self.frame.quantities if q.about.act == HAVE]
        stores = {place for holding in held for place in holding.tagged("place")}
        if not about.act.is_a("debit") or len(stores) < 2:
            return about
        sources = {Tag("from", place) for place in about.tagged("place") if place in stores}
        return replace(about, tags=about.tags | sources)

    def _places_some(self, about: Description) -> bool:
        """The 5 of "he has 30 pens, and 5 are in his bag" are among the 30."""
        last = next((q.about for q in reversed(self.frame.quantities) if q.role == "fact"), None)
        if last is None or not about.has("subject") or about.has("extra"):
            return False
        if any(word.text == "rest" for word in self.words):  # "9 chose tea and the rest milk"
            return True
        if about.act != HAVE:
            return False
        held = last.act == HAVE and all(owner.is_a("person") for owner in last.owners)
        return held and bool(last.owners) and not (last.tags or about.has("left", "final"))

    def _follows_a_number(self) -> bool:
        return any(
            q.sentence == self.sentence and q.value is not None and not q.about.has("single")
            for q in self.frame.quantities
        )

    def headcount(self, phrase: Phrase, about: Description) -> Quantity:
        """ "Bo and his 3 friends" are as many people as there are names and friends."""
        return self.count_heads(phrase.members, phrase.span, about)

    def count_named(self, people: frozenset[Thing], phrase: Phrase) -> Quantity:
        """As many people as there are names, each at the place where the text first gives it."""
        spans = dict(reversed(self.discourse.mentions))
        names = [Phrase(span) for span in sorted(spans[person] for person in people)]
        return self.count_heads(names, phrase.span, Description(PERSON, marks=frozenset({"group"})))

    def count_heads(self, members: list[Phrase], span: Span, about: Description) -> Quantity:
        one, parts = Description(PERSON), []
        for member in members:
            if member.number:
                parts.append(self.stated(member.number, one, member, "scalar"))
            else:
                self.discourse.note_subject(self.discourse.entities(member))
                parts.append(self.add(one, member.span, "scalar", Fraction(1)))
        people = self.add(about, span)
        self.relate("sum", span, total=people).parts = tuple(parts)
        self.discourse.groups.append(PERSON)
        return people

    def _contents(self, phrase: Phrase, fact: Quantity) -> None:
        """ "Boxes of 12 eggs" and "6-ounce cans" say how much is in each."""
        inner = phrase.of if phrase.head and phrase.of and phrase.of.number else None
        if inner and (inner.marks & {"definite"} or inner.possessor or fact.about.kind.measured):
            return
        for content in filter(None, (inner, phrase.size)):
            if content.number is None or content.number in self.consumed:
                continue
            named = content.head or content.number.unit
            people = fact.about.kind.head in ("family", "population", "class", "troop", "crew")
            kind = (
                self.discourse.kind(content)
                if named
                else PERSON
                if people
                else self._kind_before(fact)
            )
            if kind is None or kind.head == fact.about.kind.head:
                continue

            is_price = kind.head == "money" and fact.about.kind.head not in CURRENCY
            act = attribute("cost") if is_price else HAVE
            each = Description(kind, act, per=(fact.about.kind,))
            rate = self.stated(
                content.number, each.marked(*() if named else ("elliptical",)), content
            )
            if (
                content is inner
                and fact.value != 1
                and "apiece" not in phrase.marks | inner.marks
                and inner.head
                and inner.head.unit
                and not fact.about.kind.is_a("container", "portion")
            ):
                raise hazard("each_or_together", "this may hold for each or for all", phrase.span)
            if not fact.about.has("vague") and fact.role == "fact":
                self.relate("rate", phrase.span, rate=rate, count=fact)
            if fact.about.has("single") and content is inner:
                self.discourse.note_kind(kind)

    def _kind_before(self, fact: Quantity) -> Thing | None:
        """What "groups of 5" are groups of."""
        dealt = [q.about for q in self.frame.quantities if q.order == self.order]
        if dealt[0].kind.members:
            return dealt[0].kind
        kinds = [kind for kind in self.discourse.groups if kind.head != fact.about.kind.head]
        doers = [kind for kind in kinds if kind in self.discourse.current_subject]
        if doers and (dealt[0] is fact.about or dealt[0].kind in doers):
            return doers[0]  # "the boys form teams of 4"
        last = self.discourse.last_kind
        return last if last and last.head != fact.about.kind.head else next(reversed(kinds), None)

    def sizes(self, clause: Clause) -> None:
        """ "A $20 album" gives a price, and "a 200-page book" a content, wherever they stand."""
        for phrase in clause.phrases():
            size = phrase.size
            if (
                size
                and size.number
                and size.number not in self.consumed
                and phrase.head
                and not (phrase.plural and (phrase.quantified or phrase.marks))
            ):
                kind = self.discourse.kind(size)
                scale = {
                    "money": "cost",
                    "mass": "weight",
                    "length": "length",
                    "time": "length",
                }.get(kind.head)
                about = Description(
                    kind,
                    attribute(scale) if scale else HAVE,
                    self.discourse.entities(phrase),
                    exemplar=self.discourse.kind(phrase),
                )
                if phrase.plural:  # "cut into 4-inch pieces"
                    about = Description(
                        kind,
                        HAVE
                        if kind.head != "money" or phrase.head.lemma in CURRENCY
                        else about.act,
                        per=(self.discourse.kind(phrase),),
                    )
                self.stated(size.number, about, size)


def _is_growth(phrase: Phrase, about: Description) -> bool:
    """To grow "3 inches taller" is to grow 3 inches."""
    return about.act.is_a("grow", "climb") and bool(phrase.number) and not phrase.standard
