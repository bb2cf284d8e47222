"""Phrases that point at an amount: "the price of a pen", "what Bo has", "the rest"."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, hazard, unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.recorder import Recorder
from aura.knowledge.frame.meaning.scenes import Scene
from aura.knowledge.frame.meaning.themes import is_bill
from aura.knowledge.frame.model import (
    ANY,
    EARN,
    HAVE,
    MONEY,
    PERSON,
    SPEND,
    TIME,
    UNSTATED,
    Act,
    Description,
    Tag,
    Thing,
    attribute,
    measure_of,
)

_FIGURE_LINES = ("side", "base", "radius", "diameter", "circumference")
_DIMENSIONS = {
    "age": "time",
    "weight": "mass",
    "cost": "money",
    "area": "area",
    "volume": "volume",
} | dict.fromkeys(
    ("height", "width", "depth", "thickness", "distance", "perimeter", *_FIGURE_LINES), "length"
)
HOLDINGS = {"balance": MONEY, "population": PERSON}
_FIGURES = ("number", "result", "value", "amount", "datum")
_PRICE_STAGES = {
    **dict.fromkeys(("sale", "discounted", "reduced", "new"), "final"),
    **dict.fromkeys(("regular", "normal", "list", "marked", "full", "usual"), "initial"),
}
_PHASES = frozenset({"total", "left", "initial", "final", "average"})


class References(Recorder):
    """Describes the amounts that phrases refer to."""

    @staticmethod
    def scale_kind(scale: str) -> Thing:
        """What a scale is measured in. A "length" may be a time, so it stays open."""
        return measure_of(_DIMENSIONS[scale]) if scale in _DIMENSIONS else UNSTATED

    def kind_of(self, phrase: Phrase, about: Description) -> Thing:
        """What a phrase counts, even when it is "twice the number of pens" or "how much"."""
        if self._names_kind(phrase):
            kind = self.discourse.kind(phrase)
            if self.frame.question_span[1] and kind.head != "piece" and not phrase.quantified:
                return kind
            if "asked" in phrase.marks and kind.head != "piece":
                return kind
            mass = not phrase.plural and not phrase.marks & {"indefinite", "another"}
            return self.discourse.in_context(
                kind, mass and (not phrase.number or bool(phrase.direction))
            )
        if phrase.head and phrase.head.has("is:scale_noun"):
            if phrase.number:
                raise unsupported("attribute", "a counted attribute", phrase.span)
            return self.scale_kind(phrase.head.lemma)
        if phrase.scale:
            return self._scaled_kind(phrase, about)
        standard = phrase.standard and phrase.standard.subject
        if phrase.of and not phrase.of.pronoun and not is_somebody(phrase.of):
            kind = self.kind_of(phrase.of, about)
            return replace(kind, modifiers=kind.modifiers | {w.lemma for w in phrase.modifiers})
        if "series" in phrase.marks and about.act.is_a("score"):
            return Thing("point")
        if standard and standard.quantified:
            return self.kind_of(standard, about)
        if about.act.is_a("attribute"):
            alike = [q.about.kind for q in self.frame.quantities if q.about.act == about.act]
            last = alike[-1] if alike else self.discourse.last_kind
            in_kind = (
                last and about.act.name == "cost" and last.head in ("ticket", "token", "point")
            )
            return last if last and in_kind and phrase.number else self.scale_kind(about.act.name)
        is_mass = "mass" in phrase.marks or not (phrase.number or "counted" in phrase.marks)
        paid = about.act.is_a("pay", "earn", "charge", "save", "make", "donate")
        if is_mass and not phrase.pronoun and self._is_about_money(paid, "mass" in phrase.marks):
            return MONEY
        kind = self.discourse.kind(replace(phrase, head=None, of=None))
        if (is_mass and not phrase.pronoun) or phrase.modifiers:
            return kind
        if not (about.owners_are("person") and about.act.is_a("hold", "buy")):
            kind = self._too_many_for(kind, phrase) or kind
        if about.act == HAVE:
            return kind
        if not about.owners and not phrase.of and self._may_be_of_the_lots(phrase):
            raise unsupported("ellipsis", "the noun is left out", phrase.span)
        return self._kind_for_deed(phrase, about, kind)

    def _is_about_money(self, paid: bool, how_much: bool) -> bool:
        """ "How much?" asks for money with a verb of payment, or if nothing else is measured."""
        kinds = [q.about.kind for q in self.frame.quantities if q.value is not None]
        only_measure = all(kind == MONEY for kind in kinds if kind.measured)
        stuff = self.discourse.last_kind and self.discourse.last_kind.stuff
        priced = any(quantity.about.act.is_a("cost") for quantity in self.frame.quantities)
        return MONEY in kinds and (paid or (how_much and only_measure and (priced or not stuff)))

    def _too_many_for(self, lots: Thing, phrase: Phrase) -> Thing | None:
        """After "5 crates of 24 pears", a bare "13" cannot be of the crates."""
        rates = [r.roles for r in self.frame.relations[-1:] if r.kind == "rate"]
        if not (rates and phrase.number and phrase.number.value) or phrase.direction:
            return None
        rate, count = rates[0]["rate"], rates[0]["count"]
        is_last = count.about.kind == lots and rate.about.act == HAVE
        exceeds = is_last and count.value and phrase.number.value > count.value
        return rate.about.kind if exceeds and rate is self.frame.quantities[-1] else None

    def _may_be_of_the_lots(self, phrase: Phrase) -> bool:
        """After "4 strings of 15 beads", the "one" that broke may be a string."""
        rates = [r.roles for r in self.frame.relations[-1:] if r.kind == "rate"]
        if not (rates and phrase.number and phrase.number.value):
            return False
        rate, lots = rates[0]["rate"], rates[0]["count"].value
        is_last = rate in self.frame.quantities[-2:] and rate.about.act == HAVE
        return is_last and lots is not None and phrase.number.value < lots

    def _own_kind(self, phrase: Phrase, about: Description, last: Thing) -> Thing | None:
        """One gives or loses some of one's own things, whoever's things were told last."""
        if not (phrase.number and about.owners and about.act.is_a("give", "lose")) or phrase.of:
            return None
        facts = [q.about for q in self.frame.quantities if q.role == "fact" and not q.about.per]
        held = [f for f in facts if f.act.is_a("hold", "credit") and not f.has("single", "group")]
        own = {fact.kind.head: fact.kind for fact in held if fact.owners == about.owners}
        if last == MONEY and len(own) > 1 and not about.act.is_a("pay"):
            raise unsupported("ellipsis", "the noun is left out", phrase.span)
        others = [f for f in held if f.kind.head == last.head and f.owners_are("name")]
        return own.popitem()[1] if len(own) == 1 and last.head not in own and others else None

    def _suited(self, act: Act, last: Thing) -> Thing | None:
        """Nobody eats plates or gives away brothers, in a story of just one other kind."""
        told = [q.about.kind for q in self.frame.quantities if q.role == "fact"]
        if act.is_a("eat") and not last.is_a("food", "portion", "unknown", "common_noun"):
            fitting = [kind for kind in told if kind.is_a("food")]
        elif act.is_a("give", "buy", "use") and last.is_a("person"):
            fitting = [kind for kind in told if not kind.is_a("person") and not kind.measured]
        else:
            return None
        return fitting[-1] if len(set(fitting)) == 1 and not (last.stuff or last.members) else None

    def _kind_for_deed(self, phrase: Phrase, about: Description, last: Thing) -> Thing:
        """A bare count is of what its verb goes with, which need not be the `last` thing told."""
        facts = [q.about for q in self.frame.quantities if q.role == "fact"]
        act = about.act
        prices = [f for f in facts if f.act.is_a("cost") and f.kind.head == last.head]
        goods = {thing for price in prices for thing in (price.per[:1] or [price.exemplar])}
        affords = act.is_a("buy", "afford") or (act.is_a("get") and "asked" in phrase.marks)
        just_priced = last == MONEY and facts[-1:] == prices[-1:] and phrase.number is not None
        affords |= just_priced and not act.is_a("pay", "earn", "save", "charge", "give", "get")
        affords |= just_priced and act.is_a("send")
        if affords and goods:
            if len(goods) > 1 or not (priced := goods.pop()):
                raise unsupported("ellipsis", "the noun is left out", phrase.span)
            return priced
        told = [f.kind for f in facts if f.act == act and not f.has("group", "single", "vague")]
        told = told or [f.kind for f in facts if f.act == act and f.has("some") and last.measured]
        told = [kind for kind in told if kind.head != "time"]
        contents = any(f.kind.head == last.head and f.per for f in facts)
        free = last.head == "time" or ((last.measured or "asked" in phrase.marks) and not contents)
        if free and len({kind.head for kind in told}) == 1 and told[-1].head != last.head:
            return last if last.members else told[-1]  # "found 9 eggs, ran a mile and found 4"
        if suited := self._suited(act, last) or self._own_kind(phrase, about, last):
            return suited
        if not last.measured:
            return last
        deed = Thing(act.name)
        done = [f for f in facts if f.act == act or deed in f.tagged("doing")]
        objects = {t for f in done for t in f.tagged("doing") if not t.is_a("verb")}
        if len(objects) == 1 and "asked" in phrase.marks:
            return objects.pop()  # "wrapped gifts for an hour; how many did he wrap?"
        if last == MONEY and act.is_a("sell", "buy", "eat", "activity"):
            return self.discourse.recent_group(phrase)  # "charges $9 a cake, and sold 4"
        return last

    @staticmethod
    def _names_kind(phrase: Phrase) -> bool:
        if phrase.members or (phrase.number and phrase.number.unit) or "occasions" in phrase.marks:
            return True
        head = phrase.head
        if "counted" in phrase.marks and head and head.has("is:scale_noun") and phrase.plural:
            raise unsupported("attribute", "a counted attribute", phrase.span)  # "how many lengths"
        return bool(phrase.head and not phrase.head.has("is:attribute", "is:share"))

    def _scaled_kind(self, phrase: Phrase, about: Description) -> Thing:
        if phrase.scale != "length" or about.act == HAVE:
            return self.scale_kind(phrase.scale)
        last = self.discourse.last_kind
        return UNSTATED if about.act.is_a("move") and phrase.direction and last != TIME else TIME

    @staticmethod
    def refine(kind: Thing, stated: Thing) -> Thing:
        """The kind of a subject, made exact by the unit of what it is said to be."""
        if stated.measured and not kind.measured and kind != UNSTATED:
            return replace(stated, stuff=kind)
        if stated.measured:
            return replace(stated, stuff=stated.stuff or kind.stuff)
        return kind if kind.head == stated.head else stated

    @staticmethod
    def with_act(about: Description) -> Description:
        """With money, many verbs mean one of two things: it comes in, or it goes out."""
        if about.kind.head != "money":
            return about
        if about.act.is_a("charge") and about.has("passive"):
            return replace(about, act=SPEND).unmarked("passive")
        if about.act.is_a("earn", "make", "charge", "raise", "take in", "bring in"):
            return replace(about, act=EARN).marked(*({"sale"} if about.act.is_a("charge") else ()))
        if about.act.is_a("sell"):
            is_price = about.per or (
                about.owners and not any(o.is_a("person", "place", "group") for o in about.owners)
            )
            return (
                replace(about, act=attribute("cost")).marked("sale")
                if is_price
                else replace(about, act=EARN)
            )
        spends = replace(SPEND, way=about.act.way)
        return replace(about, act=spends) if about.act.is_a("pay", "buy") else about

    def date(self, scene: Scene) -> None:
        """ "Five years ago" names a time, as "last year" does."""
        for adjunct in [a for a in scene.amounts if a.preposition == "ago"]:
            number, unit = adjunct.phrase.number, adjunct.phrase.head
            assert number and unit
            scene.amounts.remove(adjunct)
            self.consumed.add(number)
            modifiers = frozenset({"last", str(number.value)})
            time = Thing(unit.lemma, modifiers, classes=frozenset({"period", "counted"}))
            scene.about = replace(scene.about, tags=scene.about.tags | {Tag("when", time)})

    def describe(self, phrase: Phrase, scene: Scene) -> Description:
        """The amount that a noun phrase names, within a scene that may add circumstances."""
        for adjunct in phrase.adjuncts:
            self.scenes.adjunct(scene, adjunct)
        about = scene.about.marked(*phrase.marks & _PHASES)
        head = phrase.head
        if head and head.has("difference"):
            raise unsupported("nested_amount", "an amount of a difference", phrase.span)
        if head and head.lemma == "cost" and "discount" in self.discourse.lemmas:
            stages = [word for word in phrase.modifiers if word.text in _PRICE_STAGES]
            about = about.marked(*(_PRICE_STAGES[word.text] for word in stages))
            phrase = replace(phrase, modifiers=[w for w in phrase.modifiers if w not in stages])
        if head and head.lemma in HOLDINGS:
            stores = {q.about.tags for q in self.frame.quantities if q.about.act == HAVE}
            if len(stores) > 1:
                raise hazard("unbound_whole_reference", "this does not say of what", head.span)
            about = replace(about, kind=HOLDINGS[head.lemma], act=HAVE)
        elif is_bill(phrase):
            about = replace(about, kind=MONEY, act=SPEND).marked("total")
        elif head and head.has("is:scale_noun") and head.lemma != "score":
            about = self._attribute(phrase, about, scene)
        elif head and head.has("is:amount"):
            about = about.marked("total") if head.lemma in ("total", "sum") else about
            about = self._counted(phrase, about, scene)
        elif head and (head.has("is:money") or head.lemma == "score"):
            act = EARN if head.has("is:income") else SPEND if head.has("is:expense") else HAVE
            kind = MONEY if head.has("is:money") else Thing("point")
            about = replace(about, kind=kind, act=ANY if head.lemma in ("score", "money") else act)
            if (
                head.has("is:expense") and head.lemma != "expense"
            ):  # the rent is not all that is paid
                about = replace(about, tags=about.tags | {Tag("for", Thing(head.lemma))})
            about = about.marked(*["initial"] * (head.lemma in ("budget", "allowance")))
            if head.lemma == "change":
                raise Blocked(
                    "missing_relation", head.lemma, "no relation is known for this", head.span
                )
        else:
            about = replace(about, kind=self.kind_of(phrase, about), act=ANY)
        for word in phrase.modifiers if head and head.has("is:attribute", "is:money") else ():
            if word.has("frequency") and about.has("initial") and self._is_the_start():
                continue  # a "weekly allowance" is all that there was to spend
            if word.has("frequency"):
                about = replace(about, per=(self.scenes.group(Phrase(word.span, head=word)),))
            elif head and head.lemma == "score" and not word.has("adjective"):  # "her quiz score"
                about = replace(about, tags=about.tags | {Tag("place", Thing(word.lemma))})
            elif not (about.exemplar and head and head.has("is:scale_noun")):
                raise unsupported("modified_attribute", "this narrows the amount", word.span)
        if phrase.possessor and not about.owners and not about.per:
            owners = self.discourse.entities(phrase.possessor)
            about = replace(about, owners=owners).marked(*() if owners else ("plural",))
        if phrase.clause:
            about = self._within(phrase.clause, about, scene)
        return about

    def _is_the_start(self) -> bool:
        """Whether the story spends from a sum that it began with, and tells of no period."""
        told = [quantity.about for quantity in self.frame.quantities]
        timed = any(thing.head == "time" for about in told for thing in (about.kind, *about.per))
        return any(about.has("initial") for about in told) and not timed

    def _attribute(self, phrase: Phrase, about: Description, scene: Scene) -> Description:
        assert phrase.head
        scale = phrase.head.lemma
        about = replace(about, kind=self.scale_kind(scale), act=attribute(scale))
        bearer = phrase.of or phrase.possessor
        if bearer is None:
            nouns = [
                word for word in phrase.modifiers if word.has("noun") and not word.has("adjective")
            ]
            if not nouns:
                return about
            bearer = Phrase(phrase.span, head=nouns[-1], modifiers=nouns[:-1])
        if "left" in bearer.marks and not bearer.quantified:
            raise unsupported("modified_attribute", "this narrows the amount", bearer.span)
        if bearer.quantified:
            scene.amounts += self.scenes.listed(bearer)
            return about
        if (
            bearer.head
            and (bearer.head.has("is:anything") or bearer.head.has("buy"))
            and bearer.plural
            and scale == "cost"
        ):
            return about
        if "each" in bearer.marks:
            return replace(about, per=(*about.per, self.scenes.group(bearer)))
        single = bearer.head and not (bearer.plural or bearer.head.has("name") or bearer.possessor)
        exemplar = self.discourse.kind(bearer) if single else None
        if bearer.clause:
            self.scenes.tail(Scene(about), bearer.clause, "that")
        return replace(about, owners=self.discourse.entities(bearer), exemplar=exemplar)

    def _counted(self, phrase: Phrase, about: Description, scene: Scene) -> Description:
        inner = phrase.of
        if (
            inner
            and inner.head
            and inner.head.lemma in _FIGURES
            and not inner.of
            and about.has("average")
        ):
            return replace(about, kind=self.discourse.last_kind or UNSTATED, act=ANY)
        if inner is None:
            done = replace(about, act=act_of(phrase.clause)) if phrase.clause else about
            kind = self.kind_of(replace(phrase, head=None, modifiers=[]), done)
            return replace(about, kind=kind, act=ANY)
        if inner.quantified:
            raise unsupported("nested_amount", "an amount of an amount", inner.span)
        scene.about = about
        return self.describe(inner, scene)

    def _within(self, clause: Clause, about: Description, scene: Scene) -> Description:
        """Narrow a description by a relative clause: "that Bo has", "sold on Monday"."""
        inner = self.scenes.scene(clause, None)
        scene.amounts += inner.amounts
        scene.tails += inner.tails
        found = inner.about
        act: Act = (
            found.act
            if about.act == ANY or (found.act != HAVE and not about.act.is_a("attribute"))
            else about.act
        )
        kind = about.kind
        if about.act.is_a("distance") and found.act.is_a("move"):
            act = found.act
        if states := {word.lemma for word in clause.states}:
            kind = replace(kind, modifiers=kind.modifiers | states)
        merged = replace(
            about,
            kind=kind,
            act=act,
            owners=found.owners or about.owners,
            tags=about.tags | found.tags,
            per=about.per + found.per,
            marks=about.marks | found.marks,
        )
        return self.with_act(merged)


def is_somebody(phrase: Phrase) -> bool:
    """Whether a phrase names a holder of things rather than things."""
    if phrase.members:
        return all(map(is_somebody, phrase.members))
    if phrase.pronoun:
        return phrase.pronoun.feature("gender") != "thing"
    if phrase.head is None:
        return phrase.possessor is not None and not (phrase.modifiers or phrase.number)
    return phrase.head.has("name") or (phrase.head.has("is:person") and not phrase.plural)
