"""The full description of a clause's amount: its scene, its kind, and what "each" ranges over."""

from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.gaps import hazard, unsupported
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase
from aura.knowledge.frame.meaning.acts import located
from aura.knowledge.frame.meaning.copulas import Copulas
from aura.knowledge.frame.meaning.scenes import Scene
from aura.knowledge.frame.meaning.themes import is_manner, is_measure, is_one_person
from aura.knowledge.frame.model import (
    ANY,
    HAVE,
    TIME,
    Act,
    Description,
    Tag,
    Thing,
    attribute,
)

_HAVING_ROOM = ("hold", "fit", "seat", "accommodate")
_CARRIED = frozenset(
    {"total", "left", "initial", "final", "extra", "average", "other", "rest", "capped", "series"}
)


class Settings(Copulas):
    """Describes the theme of a clause."""

    def setting(self, clause: Clause, theme: Phrase) -> Scene:
        """The full description of the theme's amount."""
        subject = clause.subject
        self.discourse.focus_on(self._stated_kind(theme), "gapped" in clause.marks)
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
            scene.about = scene.about.marked("valued")
        elif is_copula and subject is theme and clause.objects:
            scene = self._classification(clause, theme)
        else:
            if subject and "each" in subject.marks and "asked" in theme.marks and not theme.head:
                self.discourse.expect_sharing()
            scene = self.scenes.scene(clause, theme)
            scene.about = self._with_kind(scene.about, theme, clause)
        about = self._with_manner(scene.about.marked(*_CARRIED & theme.marks), clause)
        in_hand = about.has("progressive") or about.owners_are("person")
        if about.act == HAVE and clause.verb and clause.verb.verb in _HAVING_ROOM and not in_hand:
            about = about.marked("capacity")
        if theme.plural and theme.of and "same" in theme.of.marks:  # "teams of equal size"
            about = about.marked("evenly")
        to_go = Tag("doing", Thing("go"))
        if about.act == HAVE and to_go in about.tags and len(about.tags) == 1:  # "has 9 to go"
            about = replace(about, tags=frozenset()).marked("left")
        if "asked" in theme.marks and theme.scale == "speed" and not theme.direction:
            about = replace(about, act=attribute("speed"))
        if {"asked", "mass"} <= theme.marks:
            about = about.marked("mass")
        if "apiece" in theme.marks or about.has("apiece"):
            about = self._apiece(about, scene, clause, theme)
        scene.about = about
        for adjunct in theme.adjuncts if theme is not subject else ():
            self.scenes.adjunct(scene, adjunct)
        about = scene.about
        spanned = scene.asks and any(is_measure(adjunct.phrase) for adjunct in scene.amounts)
        rival = "shared" not in clause.marks and about.has("present")  # "... and Bo earns $9"
        echoes = (
            clause.link == "and"
            and theme.number
            and (rival or not (theme.head or is_measure(theme)))
        )
        echoes = echoes and not (
            about.has("gapped", "extra", "sequel", "total", "already") or scene.amounts
        )
        if (theme.comparative or theme.factor or echoes) and not spanned:
            scene.about = about = self.with_period_of_last(about)
        if about.act.is_a("age"):
            self._in_time(scene, clause)
        else:
            self.date(scene)
        narrowing = theme.of.clause if theme.of and "asked" in theme.marks else None
        deeds = {q.about.act for q in self.frame.quantities if q.about.act.is_a("credit")}
        if narrowing and not theme.head and len(deeds) > 1:  # "how many of the pens he found"
            raise unsupported("relative_clause", "this narrows the amount", narrowing.span)
        if theme.clause and not (theme.head and theme.head.has("is:attribute")):
            if theme.clause.quantified:
                scene.amounts.append(Adjunct("that", theme))
            else:
                self.scenes.tail(scene, theme.clause, "that")
        return scene

    def _with_manner(self, about: Description, clause: Clause) -> Description:
        """If the question says "correctly", it matters how each thing was done."""
        if not self.asks_manner:
            return about
        start, end = clause.span
        ways = [word for word in self.words if start <= word.span[0] < end and is_manner(word)]
        self.consumed.update(ways)
        return replace(about, tags=about.tags | {Tag("manner", Thing(way.text)) for way in ways})

    def _stated_kind(self, theme: Phrase) -> Thing | None:
        if theme.head and theme.head.has("is:attribute"):
            return self._stated_kind(theme.of) if theme.of else None
        return self.discourse.kind(theme) if theme.head else None

    def _with_kind(self, about: Description, theme: Phrase, clause: Clause) -> Description:
        if theme.head and theme.head.has("is:attribute") and theme.of and theme.of.number:
            raise unsupported("attribute", "an attribute with its value", theme.span)
        if clause.verb and clause.verb.verb == "seat" and not self._names_kind(theme):
            self.discourse.note_kind(self.discourse.last_person())
        kind = self.kind_of(theme, about)
        if own := [group for group in about.per if group.head == kind.head != "time"]:
            if not (self._names_kind(theme) or theme.of or "each" in theme.marks):
                kind = self.discourse.kind_within(own[0], theme)
            elif "listed" in clause.marks and own == [kind]:  # "9 desks and 2 chairs for each desk"
                about = replace(about, per=tuple(t for t in about.per if t not in own))
        joined = any(a.preposition == "with" and a.phrase is theme for a in clause.adjuncts)
        if joined and kind.is_a("person") and not about.act.is_a("split"):
            self.discourse.company.add(kind)
        self.whole_kind = self.kind_of(replace(theme, modifiers=[]), about)
        about = _priced_by_measure(replace(about, kind=kind))
        if clause.states and theme.head:  # "23 words right and 7 words wrong"
            sorts = (
                kind.modifiers - self.states
                | {word.lemma for word in theme.modifiers} & kind.modifiers
            )
            about = replace(about, kind=replace(about.kind, modifiers=sorts))
        self.states |= {word.lemma for word in clause.states}
        about = _with_states(self._as_holding(about, theme, clause), theme, clause)
        dated = theme.possessor or (theme.of and not theme.head and theme.of.possessor)
        if dated and dated.head and dated.head.has("is:period"):  # "Monday's rolls"
            days = {Tag("when", day) for day in self.discourse.entities(dated)}
            return self.with_act(replace(about, tags=about.tags | days))
        unowned = not (about.owners or theme.comparative)
        unowned &= about.act == HAVE or ("asked" in theme.marks and theme is clause.subject)
        whole = theme.of if "asked" in theme.marks and not theme.head else theme
        if unowned and whole and whole.possessor and whole.head:
            about = replace(about, owners=self.discourse.entities(whole.possessor))
        if not (about.tags or about.per or about.has("total") or theme.comparative):
            about = self._where_compared(about)
        return self.with_act(about)

    def _where_compared(self, about: Description) -> Description:
        """After "there are 9 more cats than dogs in the yard", "there are 4 dogs" is there too."""
        alike = [q for q in self.frame.quantities if q.about.kind == about.kind]
        alike = [q for q in alike if q.about.owners == about.owners or not about.owners]
        if len(alike) != 1 or alike[0].role != "reference" or alike[0].about.act != about.act:
            return about
        compared = alike[0].about
        places = frozenset(owner for owner in compared.owners if not owner.is_a("person"))
        tags = frozenset(
            tag for tag in compared.tags if tag.slot == "place" and compared.act != HAVE
        )
        return replace(about, owners=about.owners or places, tags=tags)

    def _as_holding(self, about: Description, theme: Phrase, clause: Clause) -> Description:
        """ "Went out with $5", "is cut into 8 slices" and "3 are swimming" state what there is."""
        act = about.act
        if theme is clause.subject:
            about = about.marked("subject")
            starts = clause.helper and clause.helper.verb in ("start", "begin")
            if starts and theme.direction > 0 and not clause.objects:  # they join those who do
                return replace(about, act=Act("join", frozenset({"arrive"})))
            lingers = about.has("progressive") and not act.is_a("arrive", "depart")
            if lingers or act.is_a("live", "sit", "stand"):
                doing = Tag("doing", Thing(act.name, classes=frozenset({"verb"})))
                return located(replace(about, act=HAVE, tags=about.tags | {doing}))
            return about
        carried = any(a.preposition == "with" and a.phrase is theme for a in clause.adjuncts)
        if carried and act.is_a("go", "come", "arrive") and about.kind.head == "money":
            return replace(about, act=HAVE, tags=frozenset())
        is_cut = act.is_a("cut", "slice", "divide") and about.has("passive")
        if is_cut and (about.per or about.exemplar):
            return replace(about, act=HAVE).unmarked("passive")
        return about

    def _apiece(
        self, about: Description, scene: Scene, clause: Clause, theme: Phrase
    ) -> Description:
        """A floating "each" ranges over the clause's counted group, or else its subject."""
        about = about.unmarked("apiece")
        if (
            about.per
            and ("apiece" in clause.marks or (clause.subject and "each" in clause.subject.marks))
        ) or (theme.head and theme.of and theme.of.number):
            return about
        if "contents" in clause.marks:
            return replace(about, per=(*about.per, self.discourse.recent_group(theme)))
        if any(not is_measure(a.phrase) or a.preposition == "subject" for a in scene.amounts):
            return about.marked("distributed")
        receivers = [p for p in clause.objects if p is not theme] + [
            a.phrase for a in clause.adjuncts if a.preposition == "to"
        ]
        group = next(
            (p for p in [*receivers, clause.subject] if p and p.plural and p is not theme), None
        )
        if group and group.members and group is clause.subject:
            return about.marked("severally")
        if group and group.members and all(map(is_one_person, group.members)):
            return about.marked("to_each")
        if group is None and about.exemplar:
            return replace(
                about, per=(*about.per, about.exemplar), owners=frozenset(), exemplar=None
            )
        if group is None or group.members:
            raise unsupported("each", "it is unclear what this ranges over", theme.span)
        told = [q.about for q in self.frame.quantities if q.sentence == self.sentence]
        if group is clause.subject and about.has("gapped") and told and not told[-1].per:
            raise hazard("each_or_together", "this may hold for the whole list", theme.span)
        kind = self.scenes.group(group)
        owners = frozenset() if group is clause.subject else about.owners
        tags = frozenset(tag for tag in about.tags if tag.thing.head != kind.head)
        return replace(about, per=(*about.per, kind), owners=owners, tags=tags, exemplar=None)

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
        for tag in about.tags:
            if tag.thing.head == "year" and tag.thing.modifiers in ({"next"}, {"last"}):
                year = self.add(
                    Description(replace(TIME, unit=tag.thing.unit), ANY),
                    clause.span,
                    "scalar",
                    Fraction(1),
                )
                (name,) = tag.thing.modifiers
                year.source = f"sequence:{name}"
                about = replace(
                    about, tags=about.tags - {tag}, shift=(1 if name == "next" else -1, year)
                )
        timeless = about.shift or present or not about.has("future", "past")
        if (
            about.tags
            or not timeless
            or clause.link == "when"
            or (about.shift and about.has("present") and not about.has("future"))
        ):
            raise unsupported("age", "it is unclear at what time this age holds", clause.span)
        scene.about = about


def _priced_by_measure(about: Description) -> Description:
    """ "Cheese costs $6 a pound" is a rate for each pound of cheese."""
    per = about.per[0] if len(about.per) == 1 else None
    goods = about.exemplar
    if per and per.measured and per.head != "time" and goods and about.act.is_a("cost"):
        return replace(about, per=(replace(per, stuff=goods),), owners=frozenset(), exemplar=None)
    return about


def _with_states(about: Description, theme: Phrase, clause: Clause) -> Description:
    """The "red" of "5 are red" narrows the kind; that of "5 wore red" is a circumstance."""
    states, verb = {word.lemma for word in clause.states}, clause.verb
    if not states:
        return about
    if about.has("negated") and about.act == HAVE:
        states, about = {f"not {state}" for state in states}, about.unmarked("negated")
    predicates = verb is None or (verb.has("be", "hold", "get", "activity") and verb.verb != "wear")
    if predicates and not about.kind.measured:
        about = replace(about, kind=replace(about.kind, modifiers=about.kind.modifiers | states))
        return about.marked("part") if theme is clause.subject else about
    return replace(about, tags=about.tags | {Tag("doing", Thing(state)) for state in states})
