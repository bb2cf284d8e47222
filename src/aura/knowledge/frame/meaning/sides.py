"""Ratios and differences: relations between two amounts that the text only names."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Span, unsupported
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase
from aura.knowledge.frame.grammar.verbs import MOODS
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.attachments import Attachments
from aura.knowledge.frame.meaning.comparisons import SCALAR
from aura.knowledge.frame.meaning.references import is_somebody
from aura.knowledge.frame.meaning.scenes import Scene
from aura.knowledge.frame.model import ANY, GET, HAVE, UNSTATED, Description, Quantity
from aura.knowledge.frame.words import common_word

_STAGES = ("initial", "final", "left")
_LENGTHS = {"height", "length"}


class Sides(Attachments):
    """Reads the two sides of a ratio or a difference."""

    def named_amount(self, clause: Clause, named: Phrase) -> Scene:
        """The amount that a clause with no verb names: "the number of pens sold on Monday"."""
        tails, relative = list(clause.tails), None
        if tails and not tails[0].link and not (named.head and named.head.has("is:scale_noun")):
            relative = tails.pop(0)
        bare = replace(clause, subject=None, objects=[], tails=tails, verb=None)
        scene = self.scenes.scene(bare, None)
        scene.about = replace(scene.about, act=ANY)
        scene.about = self.describe(named, scene)
        if scene.about.act.is_a("age"):
            self._in_time(scene, clause)
        if relative:
            scene.about = self._within(relative, scene.about, scene)
        return scene

    def _side(self, side: Clause) -> Description:
        assert side.subject
        named = side.subject
        if named.head and named.head.lemma == "money" and named.of and is_somebody(named.of):
            has = Clause(named.span, "relative", named.of, common_word("has", named.span))
            named = replace(named, of=None, clause=has)
        scene = self.named_amount(side, named)
        if scene.amounts or scene.tails or side.subject.quantified:
            raise unsupported("comparison", "a counted standard", side.span)
        if named.of and scene.about.kind.head == "time" and len(list(scene.about.things())) == 1:
            raise unsupported("comparison", "it is unclear what is compared", side.span)
        return _as_stage(scene.about)

    def ratio(self, clause: Clause) -> None:
        """ "The ratio of boys to girls is 3:4"."""
        terms = clause.objects[0] if len(clause.objects) == 1 else None
        if len(clause.sides) != 2 or terms is None or clause.tails:
            raise unsupported("ratio", "the terms of this ratio are unclear", clause.span)
        first, second = map(self._side, clause.sides)
        if first.has("left") or second.has("left"):
            raise unsupported("ratio", "a ratio between two stages", clause.span)
        if first.act == ANY and first.kind != second.kind:  # "red apples to green apples sold"
            first = replace(second, kind=first.kind) if "passive" in second.marks else first
        self.proportion(terms, (first, clause.sides[0].span), (second, clause.sides[1].span))

    def states_ratio(self, clause: Clause) -> bool:
        """Whether a clause is one of the two that give a ratio without the form "the ratio of"."""
        for adjunct in clause.adjuncts:
            phrase = adjunct.phrase
            if adjunct.preposition == "per" and phrase.number:
                return self._for_every(clause, adjunct)
            if adjunct.preposition == "in" and phrase.head and phrase.head.has("is:ratio_noun"):
                return self._shared_in_ratio(clause, adjunct)
        return False

    def _for_every(self, clause: Clause, per: Adjunct) -> bool:
        """ "For every 3 shells that Al found, Bo found 5"."""
        other = per.phrase
        terms = clause.objects[0] if len(clause.objects) == 1 else None
        if not (terms and terms.number) or terms.comparative or clause.tails:
            return False
        if not other.clause:
            return self._sort_for_sort(clause, terms, per)
        if not other.clause.subject or len(clause.adjuncts) > 1 or other.clause.quantified:
            return False
        second = self.describe(replace(other, number=None), Scene(Description(UNSTATED, ANY)))
        self.discourse.note_kind(second.kind)
        first = self.setting(replace(clause, adjuncts=[]), terms).about
        if first.kind != second.kind or first.act != second.act:
            return False
        both = Phrase(clause.span, number=terms.number, against=other.number)
        self.proportion(both, (first, terms.span), (second, other.span))
        return True

    def _sort_for_sort(self, clause: Clause, terms: Phrase, per: Adjunct) -> bool:
        """ "There are 3 red balls for every 2 blue balls"."""
        other = per.phrase
        alike = terms.head and other.head and terms.head.lemma == other.head.lemma
        rest = [adjunct for adjunct in clause.adjuncts if adjunct is not per]
        if not (alike and terms.modifiers and other.modifiers) or any(
            a.phrase.quantified for a in rest
        ):
            return False
        first = Description(self.discourse.kind(terms), ANY)
        second = replace(first, kind=self.discourse.kind(other))
        if act_of(clause) != HAVE or first.kind == second.kind:
            return False
        both = Phrase(clause.span, number=terms.number, against=other.number)
        self.proportion(both, (first, terms.span), (second, other.span))
        return True

    def _shared_in_ratio(self, clause: Clause, ratio: Adjunct) -> bool:
        """ "Al and Bo share 35 plums in the ratio 2:5" says what each of them gets."""
        passive = "passive" in clause.marks
        among = [a.phrase for a in clause.adjuncts if a.preposition in ("between", "among")]
        sharers = among[0] if among else None if passive else clause.subject
        things = clause.subject if passive else next(iter(clause.objects), None)
        terms = ratio.phrase.of
        if not (act_of(clause).is_a("split") and sharers and things and terms and terms.against):
            return False
        if len(sharers.members) != 2 or sharers.quantified or len(clause.adjuncts) > 1 + len(among):
            return False
        if things.factor or things.comparative or things.of or clause.tails or clause.marks & MOODS:
            return False
        got = Description(self.discourse.kind(things), GET, marks=frozenset({"past"}))
        shares = [
            (replace(got, owners=self.discourse.entities(m)), m.span) for m in sharers.members
        ]
        self.discourse.note_subject(self.discourse.entities(sharers))
        self.harmless.append(things.span)
        if things.number:
            everyone = self.discourse.entities(sharers)
            self.stated(
                things.number, replace(got, owners=everyone).marked("total", "plural"), things
            )
        self.proportion(terms, *shares)
        return True

    def proportion(self, terms: Phrase, *sides: tuple[Description, Span]) -> None:
        """Relate two amounts as the two numbers of `terms` are related."""
        if not (terms.number and terms.against) or terms.head:
            raise unsupported("ratio", "the terms of this ratio are unclear", terms.span)
        first, second = (self.add(about, span, "reference") for about, span in sides)
        self.relate(
            "ratio",
            (first.span[0], max(terms.span[1], second.span[1])),
            first=first,
            second=second,
            first_term=self.stated(terms.number, SCALAR, terms, "scalar"),
            second_term=self.stated(terms.against, SCALAR, terms, "scalar"),
        )
        self.discourse.note_kind(replace(second.about.kind, modifiers=frozenset()))
        self.discourse.note_kind(second.about.kind)
        self.discourse.note_kind(first.about.kind)

    def difference(self, clause: Clause, named: Phrase) -> Quantity:
        """The target of "what is the difference between ...?"."""
        if clause.tails or any(adjunct.phrase.quantified for adjunct in clause.adjuncts):
            raise unsupported("difference", "it is unclear what is compared", named.span)
        first, second = self._compared(clause) if clause.sides else self._the_two(clause, named)
        target = self.add(Description(first.about.kind, ANY), named.span, "target")
        self.relate("difference", named.span, first=first, second=second, gap=target)
        return target

    def margin(self, clause: Clause, asked: Phrase) -> Quantity:
        """By how much one side won, in a story that gives just the two scores."""
        scores = [q for q in self.frame.quantities if not q.about.has("vague", "single")]
        sides = {score.about.owners for score in scores if score.value and not score.about.per}
        kinds = {score.about.kind for score in scores}
        named = self.discourse.kind(asked) if "counted" in asked.marks and asked.head else None
        is_pair = len(scores) == len(sides) == 2 and len(kinds) == 1 and named in (None, *kinds)
        if not is_pair or not all(s.about.act.is_a("score", "make", "get", "hold") for s in scores):
            raise unsupported("difference", "it is unclear what is compared", clause.span)
        winner, loser = (
            score.about.owners for score in sorted(scores, key=lambda q: -(q.value or 0))
        )
        order = (loser, winner) if act_of(clause).is_a("lose") else (winner, loser)
        teams = [clause.subject, *(phrase for phrase in clause.objects if phrase is not asked)]
        for team, owners in zip(teams, order, strict=False):
            if team and team.head and team is not asked and self.discourse.entities(team) != owners:
                raise unsupported("difference", "it is unclear what is compared", team.span)
        first, second = (self.add(score.about, asked.span, "reference") for score in scores)
        target = self.add(Description(first.about.kind, ANY), asked.span, "target")
        self.relate("difference", asked.span, first=first, second=second, gap=target)
        return target

    def _compared(self, clause: Clause) -> tuple[Quantity, Quantity]:
        one, other = clause.sides
        for side in clause.sides:
            side.adjuncts += clause.adjuncts
        about = self._side(one)
        first = self.add(about, one.span, "reference")
        named = other.subject
        in_full = other.link != "standard" and named and named.head
        if in_full and named and named.head and named.head.has("is:attribute", "is:money"):
            return first, self.add(self._side(other), other.span, "reference")
        if other.verb or other.tails or other.marks.intersection(_STAGES):
            stages = {tag for tag in about.tags if tag.slot in ("before", "after")}
            about = replace(about, tags=about.tags - stages).unmarked(*_STAGES)
            if not other.verb:
                about = replace(about, act=ANY).unmarked("past")
        second = self.contrast(about, other)
        second.about = _as_stage(second.about)
        return first, second

    def _the_two(self, clause: Clause, named: Phrase) -> tuple[Quantity, Quantity]:
        """ "The height difference", in a story that gives just two heights."""
        facts = [q for q in self.frame.quantities if not q.about.has("vague", "single")]
        phrases = [p for p in clause.phrases() if p is not named and "asked" not in p.marks]
        words = [*named.modifiers, *(p.head for p in phrases if p.head)]
        scales = {word.lemma for word in words if word.has("is:scale_noun")}
        acts = {fact.about.act.name for fact in facts}
        told = {mention.thing.head for mention in self.discourse.mentions}
        familiar = all(w.has("is:attribute") or w.lemma in {*told, "kind", "type"} for w in words)
        alike = len({(f.about.kind.head, f.about.per, f.role) for f in facts}) == 1
        same_scale = len(acts | scales) == 1 or acts | scales == _LENGTHS
        counts = [phrase.number or phrase.tally for phrase in phrases]
        narrowed = any(p.clause or p.modifiers or p.factor for p in phrases)
        two = all(count.value == 2 for count in counts if count)
        if not (len(facts) == 2 and alike and same_scale and familiar and two) or narrowed:
            raise unsupported("difference", "it is unclear what is compared", named.span)
        self.consumed.update(filter(None, counts))
        first, second = (self.add(fact.about, named.span, "reference") for fact in facts)
        return first, second


def _as_stage(about: Description) -> Description:
    """A number of things "before selling" or "now" is the number that is held."""
    staged = about.has(*_STAGES) or about.tagged("before", "after")
    return replace(about, act=HAVE) if staged and about.act == ANY else about
