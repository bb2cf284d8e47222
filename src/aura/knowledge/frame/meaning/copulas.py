"""Clauses with "is": the value that a thing is said to have, or the sort that it is of."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import hazard, unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import located
from aura.knowledge.frame.meaning.comparisons import Comparisons
from aura.knowledge.frame.meaning.scenes import Scene
from aura.knowledge.frame.model import (
    ANY,
    HAVE,
    UNSTATED,
    Description,
    Thing,
    attribute,
)


class Copulas(Comparisons):
    """Describes the amount that "is" or "are" gives."""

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
            if named.act == ANY and "asked" not in theme.marks:
                named = self._like_last(named)
            scene.about = named.marked("named")
            return scene
        scene = self.scenes.scene(clause, theme)
        about = scene.about
        kind = (
            self.kind_of(theme, about)
            if theme.head or theme.scale or (theme.number and theme.number.unit)
            else None
        )
        scale = theme.scale or self._implied_scale(kind, theme, about)
        if scale == "size" and about.per and "asked" in theme.marks:
            scene.about = replace(about, kind=self.discourse.kind(theme))
            return scene
        if (
            not scale
            and kind
            and (
                (kind.is_a("portion", "volume") and (about.per or "apiece" in theme.marks))
                or (kind.is_a("unit") and not kind.measured)
            )
        ):
            scene.about = replace(about, kind=kind)
            return scene
        vessel = subject.head and not subject.head.has("is:person", "is:animal", "name", "unit")
        counted = theme.number and theme.plural and not (scale or clause.states or subject.plural)
        if vessel and counted and kind and not kind.measured:  # "a serving is 12 nuts"
            scene.about = replace(about, kind=kind)
            return scene
        if kind and kind.head == "degree" and theme.number and not theme.comparative:
            scene.about = replace(about, kind=kind, act=attribute("temperature"))
            return scene
        is_unit = subject.head and subject.head.unit and not subject.head.has("is:period")
        if is_unit and not ("definite" in subject.marks or subject.possessor):
            raise hazard(
                "incompatible_conversions", "the kernel has another factor for this", clause.span
            )
        if "series" in theme.marks and not scale:
            scene.about = replace(about, kind=self.kind_of(theme, about))
            return scene
        circles = any(adjunct.preposition == "around" for adjunct in clause.adjuncts)
        narrowed = (circles or (clause.states and "asked" in theme.marks)) and not theme.scale
        if not scale or narrowed or (scale == "size" and not theme.comparative):
            raise unsupported("copula", "it is unclear which amount this gives", clause.span)
        sizes = [q.about.kind for q in self.frame.quantities if q.about.has("valued")]
        if kind in (None, UNSTATED) and scale == "length" and sizes and sizes[-1].is_a("portion"):
            kind = sizes[-1]  # a chapter that is "twice as long" has twice as many pages
        kind = kind or self.scale_kind(scale)
        if kind.is_a("portion") and scale == "length":
            scene.about = replace(about, kind=kind)
            return scene
        exemplar = about.exemplar
        if subject.head and not (
            subject.plural or subject.head.has("name") or about.per or subject.possessor
        ):
            exemplar = self.discourse.kind(subject)
        scene.about = replace(about, kind=kind, act=attribute(scale), exemplar=exemplar)
        return scene

    def _like_last(self, about: Description) -> Description:
        """ "The number of ducks is 5" says of ducks what was last said of something else."""
        facts = [q.about for q in self.frame.quantities if q.role == "fact"]
        last = next((fact for fact in reversed(facts) if not fact.has("vague", "single")), None)
        if last is None:
            return about if about.kind.measured else replace(about, act=HAVE)
        if last.act != HAVE:
            return about
        if about.tags or about.owners or about.has("total", "plural"):
            return located(replace(about, act=HAVE))
        return replace(about, act=HAVE, owners=last.owners)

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
            if theme.comparative:
                return self.last_scale
            priced = any(quantity.about.kind.head == "money" for quantity in self.frame.quantities)
            if "asked" in theme.marks and "mass" in theme.marks and priced and not people:
                return "cost"
            aged = people or self.last_scale == "age"
            return "age" if aged and theme.number and not theme.of else ""
        if kind.head == "time" and people:
            unit = kind.unit.name if kind.unit else ""
            return "age" if unit == "year" else "length" if "asked" in theme.marks else ""
        return {
            "money": "" if people else "cost",
            "mass": "weight",
            "time": "length",
            "length": "length",
            "area": "area",
            "volume": "volume",
        }.get(kind.head, "")

    def _classification(self, clause: Clause, theme: Phrase) -> Scene:
        """ "5 of them are oaks": a part, with a kind of its own."""
        (sort,) = clause.objects[:1]
        if (
            not sort.head
            or len(clause.objects) > 1
            or ("negated" in clause.marks and len(sort.modifiers) > 1)
        ):
            raise unsupported("copula", "it is unclear which amount this gives", clause.span)
        scene = self.scenes.scene(replace(clause, objects=[]), theme)
        whole, kind = self.kind_of(theme, scene.about), self.discourse.kind(sort)
        self.whole_kind = whole
        if "negated" in clause.marks:
            own = kind.modifiers - whole.modifiers if kind.head == whole.head else {kind.head}
            kind = replace(whole, modifiers=whole.modifiers | {f"not {name}" for name in own})
        elif kind.head != whole.head:
            kind = replace(kind, classes=kind.classes | whole.classes | {whole.head})
        scene.about = replace(scene.about, kind=kind).marked("part", "subject").unmarked("negated")
        return scene
