"""Turns clauses into quantities and relations."""

from dataclasses import replace
from fractions import Fraction

from aura.knowledge.frame.comparisons import Comparisons
from aura.knowledge.frame.gaps import Blocked, Span
from aura.knowledge.frame.model import (
    ANY,
    EARN,
    HAVE,
    MONEY,
    SPEND,
    TIME,
    UNSTATED,
    Description,
    Quantity,
    Tag,
    Thing,
    attribute,
)
from aura.knowledge.frame.scenes import Scene, act_of
from aura.knowledge.frame.syntax import Adjunct, Clause, Phrase

_GROUP_PREPOSITIONS = frozenset(
    {"to", "among", "amongst", "between", "into", "in", "on", "onto", "for", "with", "from", "at"}
    | {"object", "across", "inside", "over"}
)
_CARRIED = frozenset({"total", "left", "initial", "final", "extra", "average", "other", "rest"})


def unsupported(key: str, problem: str, span: Span) -> Blocked:
    """The refusal for a construction that the grammar lacks."""
    return Blocked("missing_construction", key, problem, span)


class Reader(Comparisons):
    """Reads the statements of a story."""

    def statement(self, clause: Clause) -> None:
        """Record what one clause asserts."""
        self.order += 2
        self.whole_kind = None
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
        for tail in [t for t in clause.tails if t.link == "after" and _tells_event(t)]:
            clause.tails.remove(tail)
            self.statement(replace(tail, subject=subject, marks=tail.marks | {"past"}))
            clause.marks.add("sequel")
            self.order += 2
        theme = self.theme(clause)
        if theme is None:
            return self._without_amount(clause)
        if clause.whole:
            partitive = subject if subject and subject.quantified else theme
            partitive.of = partitive.of or clause.whole
        counts = [
            q for q in self.frame.quantities if q.sentence == self.sentence and not q.about.per
        ]
        fact = self.assert_amount(clause, theme)
        if "contents" in clause.marks and len(fact.about.per) == 1 and not fact.about.has("vague"):
            counts = [q for q in counts if q.about.kind.head == fact.about.per[0].head]
            if counts and not counts[-1].about.has("vague"):
                self.relate("rate", clause.span, rate=fact, count=counts[-1])

    def _distribute(self, clause: Clause, subject: Phrase) -> None:
        last = subject.members[-1]
        if any(phrase.quantified and "apiece" not in phrase.marks for phrase in clause.objects):
            raise unsupported(
                "mixed_list", "several counted subjects share one amount", clause.span
            )
        for member in subject.members:
            if member.modifiers and not member.head:
                member.head = last.head
            member.adjuncts = subject.adjuncts
            listed = set() if member is subject.members[0] else {"gapped"}
            self.statement(replace(clause, subject=member, marks=clause.marks | listed))

    def theme(self, clause: Clause) -> Phrase | None:
        """The phrase whose amount the clause is about."""
        objects = [phrase for phrase in clause.objects if _has_amount(phrase)]
        if objects:
            return objects[0] if len(objects) > 1 and _is_frequency(objects[1]) else objects[-1]
        if clause.subject and _has_amount(clause.subject):
            return clause.subject
        for adjunct in clause.adjuncts:
            if _has_amount(adjunct.phrase) and adjunct.preposition != "per":
                if not any(_names_things(p) for p in clause.objects) or not _is_price(adjunct):
                    if clause.objects and not _is_measure(adjunct.phrase):
                        break
                    return adjunct.phrase
        return None

    def _without_amount(self, clause: Clause) -> None:
        """A clause with no number can still move things, or put a price on them."""
        things = [phrase for phrase in clause.objects if _names_things(phrase)]
        if not things and clause.subject and "passive" in clause.marks and clause.quantified:
            things = [clause.subject]
        act = act_of(clause)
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
        if things and (moves or clause.quantified):
            for member in things[-1].members or [things[-1]]:
                objects = [member if phrase is things[-1] else phrase for phrase in clause.objects]
                subject = member if things[-1] is clause.subject else clause.subject
                self.assert_amount(replace(clause, objects=objects, subject=subject), member)
        elif (
            clause.subject
            and act.is_a("arrive", "depart")
            and clause.subject.plural
            and clause.subject.head
        ):
            self.assert_amount(clause, clause.subject)
        else:
            self.aside(clause)

    def assert_amount(self, clause: Clause, theme: Phrase) -> Quantity:
        """The fact that a clause states about `theme`, with all that hangs on it."""
        scene = self.setting(clause, theme)
        about = scene.about
        self._check_plain(about, clause, theme)
        if about.has("severally"):
            for owner in sorted(about.owners, key=str):
                fact = self.amount(
                    theme, replace(about, owners=frozenset({owner})).unmarked("severally")
                )
            self._attach(scene, fact, theme)
            return fact
        if about.has("both") or about.has("several_receivers") and not about.has("total"):
            raise Blocked(
                "hazard", "each_or_together", "this may hold for each or for both", clause.span
            )
        fact = self.amount(theme, about)
        self._attach(scene, fact, theme)
        return fact

    def _check_plain(self, about: Description, clause: Clause, theme: Phrase) -> None:
        """Refuse the statements that look simple and are not."""
        if about.has("average") and not about.per:
            raise Blocked(
                "missing_relation", "mean", "it is unclear what this is the mean of", clause.span
            )
        if (
            about.act.is_a("attribute")
            and about.has("plural")
            and not about.has("total", "bare", "severally")
        ):
            if not about.act.is_a("cost") or (
                clause.subject and (clause.subject.members or "all" in clause.subject.marks)
            ):
                raise Blocked(
                    "hazard", "each_or_together", "this may hold for each or for all", clause.span
                )
        if theme.direction > 0 and not self.compares(theme):
            before = [
                q.about
                for q in self.frame.quantities
                if q.role == "fact" and not q.about.has("vague", "single")
            ]
            last = before[-1] if before else about
            other_owner = last.owners and about.owners and last.owners != about.owners
            rivals = last.act == about.act and (
                other_owner
                and not about.act.is_a("give")
                or (about.act == HAVE and last.kind != about.kind)
            )
            if about.per or rivals:
                raise Blocked(
                    "hazard", "unbound_base_quantity", "this may add or compare", theme.span
                )

    def _in_time(self, scene: Scene, clause: Clause) -> None:
        """An age may be told as it was, or will be, some years away."""
        about = scene.about
        for adjunct in list(scene.amounts):
            phrase = adjunct.phrase
            if (
                adjunct.preposition in ("in", "after", "ago", "hence")
                and phrase.number
                and phrase.head
                and phrase.head.unit
            ):
                scene.amounts.remove(adjunct)
                years = self.stated(
                    phrase.number, Description(self.discourse.kind(phrase), ANY), phrase, "scalar"
                )
                about = replace(about, shift=(-1 if adjunct.preposition == "ago" else 1, years))
        present = {
            tag for tag in about.tags if tag.thing.head == "today" or "this" in tag.thing.modifiers
        }
        about = replace(about, tags=about.tags - present, exemplar=None).unmarked("final")
        timeless = about.shift or present or not about.has("future", "past")
        if (
            about.tags
            or not timeless
            or clause.link == "when"
            or (about.shift and about.has("present") and not about.has("future"))
        ):
            raise unsupported("age", "it is unclear at what time this age holds", clause.span)
        scene.about = about

    def setting(self, clause: Clause, theme: Phrase) -> Scene:
        """The full description of the theme's amount."""
        subject = clause.subject
        is_copula = clause.verb is None or clause.verb.has("be")
        is_copula = is_copula or bool(
            clause.verb and clause.verb.verb == "turn" and theme.scale == "age"
        )
        if (
            is_copula
            and subject
            and theme is not subject
            and theme in clause.objects
            and "left" not in clause.marks
        ):
            scene = self._equation(clause, subject, theme)
        elif is_copula and subject is theme and clause.objects:
            scene = self._classification(clause, theme)
        else:
            self.discourse.topic = self._stated_kind(theme)
            scene = self.scenes.scene(clause, theme)
            scene.about = self._with_kind(scene.about, theme, clause)
        about = scene.about.marked(*_CARRIED & theme.marks)
        if "apiece" in theme.marks or about.has("apiece"):
            about = self._apiece(about, scene, clause, theme)
        for adjunct in theme.adjuncts if theme is not subject else ():
            self.scenes.adjunct(scene, adjunct)
        scene.about = about
        if about.act.is_a("age"):
            self._in_time(scene, clause)
        if theme.clause and not (theme.head and theme.head.has("is:attribute")):
            if theme.clause.quantified:
                scene.amounts.append(Adjunct("that", theme))
            else:
                self.scenes.tail(scene, theme.clause, "that")
        return scene

    def _stated_kind(self, theme: Phrase) -> Thing | None:
        return (
            self.discourse.kind(theme)
            if theme.head and not theme.head.has("is:attribute")
            else None
        )

    def _with_kind(self, about: Description, theme: Phrase, clause: Clause) -> Description:
        if theme.head and theme.head.has("is:attribute") and theme.of and theme.of.number:
            raise unsupported("attribute", "an attribute with its value", theme.span)
        kind = self.kind_of(theme, about)
        self.whole_kind = self.kind_of(replace(theme, modifiers=[]), about)
        if theme is clause.subject:
            about = about.marked("subject")
            if (
                about.has("progressive")
                and not about.act.is_a("arrive", "depart")
                or about.act.is_a("live", "sit", "stand")
            ):
                doing = Tag("doing", Thing(about.act.name, classes=frozenset({"verb"})))
                about = self.scenes.located(replace(about, act=HAVE, tags=about.tags | {doing}))
        states = {word.lemma for word in clause.states}
        if states and about.has("negated") and about.act == HAVE:
            states, about = {f"not {state}" for state in states}, about.unmarked("negated")
        if states and not kind.measured:
            kind = replace(kind, modifiers=kind.modifiers | states)
            about = about.marked("part") if theme is clause.subject else about
        elif states and clause.verb and clause.verb.has("be"):
            about = replace(
                about, tags=about.tags | {Tag("doing", Thing(state)) for state in states}
            )
        if (
            theme.possessor
            and not theme.comparative
            and theme.head
            and not about.owners
            and about.act == HAVE
        ):
            about = replace(about, owners=self.discourse.entities(theme.possessor))
        return self.with_act(replace(about, kind=kind))

    def _equation(self, clause: Clause, subject: Phrase, theme: Phrase) -> Scene:
        """ "The price is $5", "Ann is 9 years old", "his score was twice Bo's"."""
        if (
            subject.head
            and subject.head.has("is:attribute", "is:money")
            and not subject.head.has("name")
        ):
            scene = self.scenes.scene(replace(clause, subject=None), theme)
            named = self.describe(subject, scene)
            stated = theme.head or (theme.number and theme.number.unit)
            if stated and not (theme.head and theme.head.has("is:attribute")):
                named = replace(named, kind=self.refine(named.kind, self.discourse.kind(theme)))
            scene.about = named
            return scene
        scene = self.scenes.scene(clause, theme)
        about = scene.about
        kind = (
            self.kind_of(theme, about)
            if theme.head or theme.scale or (theme.number and theme.number.unit)
            else None
        )
        scale = theme.scale or self._implied_scale(kind, theme, about)
        if not scale and kind and kind.is_a("portion") and about.per:
            scene.about = replace(about, kind=kind)
            return scene
        if not scale or (scale == "size" and not theme.comparative):
            raise unsupported("copula", "it is unclear which amount this gives", clause.span)
        kind = kind or self.scale_kind(scale)
        exemplar = about.exemplar
        if subject.head and not (
            subject.plural or subject.head.has("name") or about.per or subject.possessor
        ):
            exemplar = self.discourse.kind(subject)
        scene.about = replace(about, kind=kind, act=attribute(scale), exemplar=exemplar)
        return scene

    def _implied_scale(self, kind: Thing | None, theme: Phrase, about: Description) -> str:
        inner = theme
        while not inner.scale and (
            deeper := inner.of or (inner.standard and inner.standard.subject)
        ):
            inner = deeper
            if inner.head and inner.head.has("is:scale_noun"):
                return inner.head.lemma
        if inner.scale:
            return inner.scale
        people = bool(about.owners) and all(owner.is_a("person") for owner in about.owners)
        if kind is None:
            aged = people and theme.number and not theme.of
            return (
                "age"
                if aged and not theme.comparative
                else self.last_scale
                if theme.comparative
                else ""
            )
        if kind.head == "time" and people:
            return "age" if kind.unit and kind.unit.name == "year" else ""
        return {
            "money": "" if people else "cost",
            "mass": "weight",
            "time": "length",
            "length": "length",
        }.get(kind.head, "")

    def _classification(self, clause: Clause, theme: Phrase) -> Scene:
        """ "5 of them are oaks": a part, with a kind of its own."""
        (sort,) = clause.objects[:1]
        if not sort.head or len(clause.objects) > 1 or "negated" in clause.marks and sort.modifiers:
            raise unsupported("copula", "it is unclear which amount this gives", clause.span)
        scene = self.scenes.scene(replace(clause, objects=[]), theme)
        whole, kind = self.kind_of(theme, scene.about), self.discourse.kind(sort)
        self.whole_kind = whole
        if "negated" in clause.marks:
            kind = replace(whole, modifiers=whole.modifiers | {f"not {kind.head}"})
        elif kind.head != whole.head:
            kind = replace(kind, classes=kind.classes | whole.classes | {whole.head})
        scene.about = replace(scene.about, kind=kind).marked("part", "subject").unmarked("negated")
        return scene

    def _apiece(
        self, about: Description, scene: Scene, clause: Clause, theme: Phrase
    ) -> Description:
        """A floating "each" ranges over the counted group of the clause, or else over its subject."""
        about = about.unmarked("apiece")
        if about.per and "apiece" in clause.marks:
            return about
        if any(not _is_measure(a.phrase) for a in scene.amounts):
            return about.marked("distributed")
        receivers = [p for p in clause.objects if p is not theme] + [
            a.phrase for a in clause.adjuncts if a.preposition == "to"
        ]
        group = next(
            (p for p in [*receivers, clause.subject] if p and p.plural and p is not theme), None
        )
        if group and group.members and group is clause.subject:
            return about.marked("severally")
        if group is None and about.exemplar:
            return replace(
                about, per=(*about.per, about.exemplar), owners=frozenset(), exemplar=None
            )
        if group is None or group.members:
            raise unsupported("each", "it is unclear what this ranges over", theme.span)
        kind = self.scenes.group(group)
        owners = frozenset() if group is clause.subject else about.owners
        tags = frozenset(tag for tag in about.tags if tag.thing.head != kind.head)
        return replace(about, per=(*about.per, kind), owners=owners, tags=tags, exemplar=None)

    def amount(self, phrase: Phrase, about: Description) -> Quantity:
        """The quantity of a phrase: stated, compared, a share, a remainder or unknown."""
        if about.act.is_a("attribute"):
            self.last_scale = about.act.name
        if phrase.of and "each" in phrase.of.marks:
            raise unsupported("each", "an amount of each of several kinds", phrase.span)
        if about.has("negated") and about.act == HAVE and not about.tags and not about.owners:
            raise unsupported("negation", "a denied amount", phrase.span)
        if phrase.direction and not self.compares(phrase):
            if phrase.direction < 0:
                raise unsupported("comparison", "this does not say less than what", phrase.span)
            about = about.marked("extra")
            phrase = replace(phrase, direction=0)
        if "asked" in phrase.marks:
            fact = self.add(about, phrase.span, "target")
        elif (
            phrase.comparative
            or phrase.factor
            or phrase.marks & {"rest", "same"}
            or _is_rest(phrase)
        ):
            fact = self.related(phrase, about)
        else:
            fact = self._plain(phrase, about)
        self._contents(phrase, fact)
        if fact.value is not None or not fact.about.has("vague") or not self.discourse.last_kind:
            self.discourse.note_kind(
                fact.about.kind, about.has("gapped") and not about.has("part"), about.has("part")
            )
        else:
            self.discourse.groups.append(fact.about.kind)
        return fact

    def _plain(self, phrase: Phrase, about: Description) -> Quantity:
        number = phrase.number
        if phrase.of and not phrase.head or phrase.pronoun:
            about = about.marked("part" if number else "anaphoric")
            source = phrase.of and phrase.of.possessor
            if source and (holders := self.discourse.entities(source)) != about.owners:
                about = replace(
                    about, tags=about.tags | {Tag("from", holder) for holder in holders}
                )
        elif not phrase.head and not (number and number.unit) and not phrase.modifiers:
            about = about.marked("elliptical")
        if number is None:
            if phrase.of and phrase.of.number and not phrase.head:
                return self._plain(phrase.of, about.marked("known"))
            single = phrase.head and not phrase.plural and phrase.marks & {"indefinite", "another"}
            single = single and not (
                phrase.of and about.kind.head == phrase.of.head.lemma
                if phrase.of and phrase.of.head
                else False
            )
            if single:
                return self.add(about.marked("single"), phrase.span, value=Fraction(1))
            if phrase.marks & {"definite", "all"} or phrase.possessor:
                about = about.marked("anaphoric")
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
            whole = replace(
                about,
                kind=self.discourse.kind(phrase.of),
                act=HAVE,
                tags=frozenset(),
                marks=frozenset({"known"}),
            )
            self.stated(phrase.of.number, whole, phrase.of).order -= 1
        return fact

    def _contents(self, phrase: Phrase, fact: Quantity) -> None:
        """ "Boxes of 12 eggs" and "6-ounce cans" say how much is in each."""
        inner = phrase.of if phrase.head and phrase.of and phrase.of.number else None
        if inner and (inner.marks & {"definite"} or inner.possessor or fact.about.kind.measured):
            return
        for content in filter(None, (inner, phrase.size)):
            if content.number is None or content.number in self.consumed:
                continue
            named = content.head or content.number.unit
            kind = self.discourse.kind(content) if named else self.discourse.last_kind
            if kind is None or kind.head == fact.about.kind.head:
                continue
            act = attribute("cost") if kind.head == "money" else HAVE
            rate = self.stated(
                content.number, Description(kind, act, per=(fact.about.kind,)), content
            )
            if not fact.about.has("vague") and fact.role == "fact":
                self.relate("rate", phrase.span, rate=rate, count=fact)

    def _attach(self, scene: Scene, fact: Quantity, theme: Phrase) -> None:
        """The other amounts of a clause: prices, durations, groups and frequencies."""
        anchor = fact
        for adjunct in scene.amounts:
            anchor = self._attach_one(adjunct, fact, anchor, theme)
        for tail in scene.tails:
            self._attach_tail(tail, fact, anchor)

    def _attach_one(
        self, adjunct: Adjunct, fact: Quantity, anchor: Quantity, theme: Phrase
    ) -> Quantity:
        preposition, phrase = adjunct.preposition, adjunct.phrase
        if preposition == "that" and phrase.clause:
            self._described(phrase.clause, fact)
        elif preposition == "by" and theme.comparative:
            pass
        elif preposition == "per":
            self._ratio_rate(phrase, fact)
        elif _is_frequency(phrase):
            self._frequency(phrase, fact)
        elif _is_price(adjunct) and fact.about.kind != MONEY:
            self._price(phrase, fact)
        elif phrase.comparative or (phrase.factor and preposition != "subject"):
            raise unsupported("amount_in_adjunct", "a relative amount in this place", phrase.span)
        elif preposition in _GROUP_PREPOSITIONS | {"subject", "after", "during", "within"}:
            return self._group(adjunct, fact)
        else:
            raise unsupported("amount_in_adjunct", f"an amount after '{preposition}'", phrase.span)
        return anchor

    def _described(self, clause: Clause, count: Quantity) -> None:
        """ "3 pens that cost $2 each"."""
        theme = self.theme(clause)
        if clause.subject or theme is None:
            raise unsupported("relative_clause", "an amount in a relative clause", clause.span)
        apiece = (
            "apiece" in theme.marks | clause.marks or "each" in clause.marks or count.value == 1
        )
        theme.marks.discard("apiece")
        scene = self.scenes.scene(replace(clause, marks=clause.marks - {"apiece"}), theme)
        about = self._with_kind(scene.about, theme, clause)
        if clause.verb and clause.verb.has("be"):
            about = replace(
                about, act=attribute(theme.scale or self._implied_scale(about.kind, theme, about))
            )
        if not (apiece or about.per) or scene.amounts or scene.tails or not about.act.name:
            raise Blocked(
                "hazard", "each_or_together", "this may hold for each or for all", clause.span
            )
        per = (count.about.kind, *about.per) if apiece else about.per
        self.relate(
            "rate", clause.span, rate=self.amount(theme, replace(about, per=per)), count=count
        )

    def _price(self, phrase: Phrase, goods: Quantity) -> None:
        about = goods.about
        unit_rates = [
            thing
            for thing in about.per
            if thing.head == about.kind.head or goods.value is None and thing.head != "time"
        ]
        sells = about.act.is_a("sell")
        if "apiece" in phrase.marks or unit_rates or about.has("distributed"):
            goods.about = replace(
                about, per=tuple(t for t in about.per if t not in unit_rates)
            ).unmarked("distributed")
            per = unit_rates[0] if unit_rates and goods.value is None else about.kind
            if unit_rates and unit_rates[0].measured:
                per = replace(
                    unit_rates[0], stuff=about.kind.stuff if about.kind.measured else about.kind
                )
            price = Description(
                self.discourse.kind(phrase),
                attribute("cost"),
                per=(per,),
                marks=frozenset({"sale"} if sells else ()),
            )
            rate = self.amount(phrase, price)
            if not goods.about.has("vague"):
                self.relate("rate", phrase.span, rate=rate, count=goods)
            elif not about.has("past") or about.has("passive"):
                self.frame.quantities.remove(goods)
            return
        if not about.act.is_a("sell", "buy", "gain", "hold"):
            raise unsupported("price", "it is unclear who pays this", phrase.span)
        tags = about.tags | {Tag("for", about.kind)}
        exemplar = about.kind if about.has("single") else None
        paid = replace(
            about,
            kind=self.discourse.kind(phrase),
            act=EARN if sells else SPEND,
            tags=tags,
            exemplar=exemplar,
        )
        if about.act == HAVE:
            paid = replace(paid, act=attribute("cost"))
        money = self.amount(
            phrase,
            paid.unmarked("single", "vague", "anaphoric", "part", "known", "some").marked(
                *phrase.marks & {"total"}
            ),
        )
        self.relate("pairing", phrase.span, first=goods, second=money)
        self.discourse.note_kind(about.kind)

    def _frequency(self, phrase: Phrase, fact: Quantity) -> None:
        """ "3 miles twice a week" is 3 miles an occasion, and 2 occasions a week."""
        about, occasion = fact.about, Thing("occasion")
        periods = tuple(thing for thing in about.per if thing.head == "time")
        count = self.amount(phrase, replace(about, kind=occasion, per=periods))
        fact.about = replace(about, per=(*(t for t in about.per if t not in periods), occasion))
        self.relate("rate", phrase.span, rate=fact, count=count)

    def _ratio_rate(self, phrase: Phrase, fact: Quantity) -> None:
        """ "2 eggs for every 3 cups" holds at any size, and is no amount of either."""
        if phrase.number is None:
            raise unsupported("rate", "a rate with no plain count", phrase.span)
        kind = self.discourse.kind(phrase)
        count = self.stated(
            phrase.number, Description(kind, fact.about.act, marks=frozenset({"notional"})), phrase
        )
        fact.about = fact.about.marked("notional")
        self.relate("pairing", phrase.span, first=fact, second=count)

    def _group(self, adjunct: Adjunct, fact: Quantity) -> Quantity:
        """A second counted thing, which the theme is spread over, paired with or multiplied by."""
        phrase, about = adjunct.phrase, fact.about
        distributed = "each" in phrase.marks or about.has("distributed")
        if "each" in phrase.marks and phrase.of and not phrase.head:
            phrase = phrase.of
        kind = self.discourse.kind(phrase)
        is_subject = adjunct.preposition == "subject"
        if kind.head == about.kind.head and not (kind.head == "time" and about.per):
            raise unsupported(
                "amount_in_adjunct", "two amounts of one kind in a clause", phrase.span
            )
        if is_subject and phrase.number and phrase.number.value == 1 and not kind.measured:
            return self._one_subject(phrase, fact, kind)
        marks = about.marks & {"past", "present", "goal", "wish", "asked"} | {"group"}
        counted = Description(kind, HAVE, marks=marks)
        if kind.measured or not (is_subject or about.act.is_a("give", "put", "split", "hold")):
            counted = replace(about, kind=kind, per=(), exemplar=None, marks=marks)
        if kind.head == "time" and about.per and kind.unit:
            larger = tuple(
                t for t in about.per[1:] if t.head == "time" and about.per[0].head == "time"
            )
            counted = replace(counted, per=larger)
            about = replace(about, per=tuple(t for t in about.per if t not in larger))
        count = self._already_counted(phrase, kind) or self.amount(phrase, counted)
        if (
            count.value == 1
            and count.about.has("group")
            and not kind.measured
            and fact.role == "fact"
        ):
            count.about = count.about.marked("single")
            about = replace(
                about,
                tags=about.tags
                | {Tag("place", replace(kind, modifiers=kind.modifiers | {"first"}))},
            )
        if fact.role == "target" and count.role == "fact" and count.order == self.order:
            count.about = count.about.marked("scope")
        if distributed and not kind.measured:
            about = replace(about, per=(kind, *about.per)).unmarked("distributed")
        fact.about = about
        if any(thing.head == kind.head for thing in about.per):
            if fact.role == "fact":
                self.relate("rate", phrase.span, rate=fact, count=count)
        elif fact.role == "fact":
            if is_subject and not kind.measured:
                fact.about = replace(about, owners=frozenset({kind}))
                self.discourse.note_subject(fact.about.owners)
            self.relate("pairing", phrase.span, first=fact, second=count)
        if not fact.about.has("vague") and fact.role == "fact":
            self.discourse.note_kind(fact.about.kind)
        return count

    def _already_counted(self, phrase: Phrase, kind: Thing) -> Quantity | None:
        """ "The 3 albums" are those that the story has counted before."""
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
        generic = phrase.head is not None
        fact.about = replace(
            fact.about, owners=frozenset({owner}), exemplar=kind if generic else None
        )
        return fact

    def _attach_tail(self, tail: Clause, fact: Quantity, anchor: Quantity) -> None:
        """ "... to wash 4 windows", "... holding 6 eggs each"."""
        theme = self.theme(tail)
        act = act_of(tail)
        if theme is None:
            raise unsupported("amount_in_tail", "an amount in a subordinate clause", tail.span)
        if (
            tail.link in ("", "relative")
            and ("apiece" in theme.marks | tail.marks)
            and act.is_a("hold", "attribute")
        ):
            return self._described(tail, anchor)
        takes = fact.about.act.is_a("take", "need", "use", "pay", "cost") or fact.role == "target"
        if tail.link not in ("to", "", "for", "from", "by", "after") or tail.subject or not takes:
            raise unsupported("amount_in_tail", "an amount in a subordinate clause", tail.span)
        scene = self.setting(tail, theme)
        marks = fact.about.marks & {"goal", "wish"} | (
            {"scope"} if fact.role == "target" else set()
        )
        if theme.number and theme.number.value == 1 and fact.role == "fact" and not scene.amounts:
            self.consumed.add(theme.number)
            fact.about = replace(fact.about, exemplar=scene.about.kind)
            return None
        other = self.amount(theme, replace(scene.about, owners=fact.about.owners).marked(*marks))
        self._attach(scene, other, theme)
        if fact.role == "fact":
            self.relate("pairing", tail.span, first=fact, second=other)
        return None


def _has_amount(phrase: Phrase) -> bool:
    inner = phrase.of
    if phrase.head and phrase.head.has("is:attribute") and not phrase.quantified:
        return "same" in phrase.marks
    wraps = bool(inner and inner.quantified and not phrase.head and "each" not in phrase.marks)
    return phrase.quantified or wraps or _is_rest(phrase)


def _is_rest(phrase: Phrase) -> bool:
    return "left" in phrase.marks and "definite" in phrase.marks and not phrase.number


def _names_things(phrase: Phrase) -> bool:
    if phrase.members:
        return all(map(_names_things, phrase.members))
    if phrase.pronoun:
        return phrase.pronoun.text in ("them", "it")
    if phrase.head is None:
        return bool(phrase.marks & {"vague", "all", "demonstrative"})
    return not phrase.head.has("name") or bool(phrase.marks)


def _tells_event(tail: Clause) -> bool:
    moves = act_of(tail).is_a("credit", "debit")
    vague = any("vague" in phrase.marks for phrase in tail.objects)
    return "fronted" in tail.marks and (tail.quantified or (moves and vague))


def _is_frequency(phrase: Phrase) -> bool:
    return "occasions" in phrase.marks or bool(
        phrase.number and phrase.head and phrase.head.text == "times"
    )


def _is_measure(phrase: Phrase) -> bool:
    return bool((phrase.number and phrase.number.unit) or (phrase.head and phrase.head.unit))


def _is_price(adjunct: Adjunct) -> bool:
    phrase = adjunct.phrase
    unit = (phrase.number and phrase.number.unit) or (phrase.head and phrase.head.unit)
    return adjunct.preposition in ("for", "at") and bool(unit and unit.dimension == "money")
