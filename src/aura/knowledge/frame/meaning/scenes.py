"""The setting of a clause: its act, its owners and its circumstances, without any amount."""

from dataclasses import dataclass, field
from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.gaps import hazard, unsupported, untold
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase
from aura.knowledge.frame.meaning import prepositions
from aura.knowledge.frame.meaning.acts import act_of, in_phase
from aura.knowledge.frame.meaning.discourse import Discourse
from aura.knowledge.frame.meaning.kinds import noun_thing
from aura.knowledge.frame.meaning.subordinates import about_antecedent
from aura.knowledge.frame.meaning.themes import is_headcount, is_measure
from aura.knowledge.frame.model import HAVE, UNSTATED, Description, Mention, Tag, Thing
from aura.knowledge.frame.words import common_word

_MARKS = frozenset(
    {"total", "left", "initial", "final", "sequel", "evenly", "average", "already", "still"}
    | {"negated", "goal", "wish", "able", "future", "past", "present", "progressive", "passive"}
    | {"usual", "gapped", "existential", "list_end", "pluperfect", "part", "unrealised"}
)


@dataclass(slots=True)
class Scene:
    """A description that lacks only its kind, and the phrases with amounts that it set aside."""

    about: Description
    amounts: list[Adjunct] = field(default_factory=list)
    tails: list[Clause] = field(default_factory=list)
    containers: list[Phrase] = field(default_factory=list)
    asks: bool = False


class Scenes:
    """Reads the settings of clauses."""

    def __init__(self, discourse: Discourse) -> None:
        self.discourse = discourse

    def scene(self, clause: Clause, theme: Phrase | None) -> Scene:
        """Everything that a clause says around `theme`, the phrase whose amount it is about."""
        if "hedged" in clause.marks:
            raise hazard("uncertain_clause", "this may or may not happen", clause.span)
        scene = Scene(Description(UNSTATED, act_of(clause), marks=_MARKS & clause.marks))
        scene.asks = "question" in clause.marks
        returns = "back" in clause.particles and scene.about.act.is_a("move") and clause.quantified
        if returns or "compass" in clause.marks:
            if "question" in clause.marks or scene.about.act.is_a("hold", "attribute"):
                problem = "this may add to the route or undo it"
                raise hazard("unbound_route_segments", problem, clause.span)
            scene.about = scene.about.marked("heading")
        elsewhere = not {"out", "off", "away"}.isdisjoint(clause.particles)
        if scene.asks and elsewhere and scene.about.act == HAVE and theme is clause.subject:
            raise unsupported("particle", "this narrows the amount", clause.span)  # "are still out"
        if "home" in clause.particles and "gapped" in clause.marks:  # "to school, and home"
            home = Tag("to", noun_thing(common_word("home", clause.span)))
            scene.about = replace(scene.about, tags=frozenset({home}))
        subject = clause.subject
        for adjunct in clause.adjuncts:
            owner = adjunct.phrase.possessor
            if adjunct.fronted and owner and owner.head:
                self.discourse.entities(owner)
        if subject and subject is not theme:
            self._subject(scene, subject, clause)
        for phrase in clause.objects:
            if phrase is not theme:
                self._object(scene, phrase, clause, theme)
        for adjunct in [*(subject.adjuncts if subject else []), *clause.adjuncts]:
            if adjunct.phrase is not theme:
                self.adjunct(scene, adjunct)
        for tail in clause.tails:
            if not any(phrase is theme for phrase in tail.objects):
                self.tail(scene, tail)
        scene.about = in_phase(scene.about, clause)
        return scene

    def _subject(self, scene: Scene, subject: Phrase, clause: Clause) -> None:
        about = scene.about
        distributed = "each" in subject.marks or bool(clause.marks & {"each", "apiece"})
        if subject.tally:
            about = scene.about = replace(about, count=subject.tally.value)
        if (
            subject.number
            and subject.number.value == 1
            and subject.head
            and "question" in clause.marks
        ):
            subject.tally, subject.number, distributed = subject.number, None, True
        if subject.quantified or "left" in subject.marks or (subject.of and subject.of.quantified):
            listed = "question" in clause.marks and all(m.number for m in subject.members)
            parts = subject.members if listed and subject.members else [subject]
            scene.amounts += [Adjunct("subject", part) for part in parts]
            several = subject.number and subject.number.value != 1
            if ("each" in clause.marks and several) or (
                "each" in subject.marks and not subject.number
            ):
                scene.about = about.marked("distributed")
            return
        impersonal = about.act.is_a("take") or (
            about.act.is_a("cost") and (clause.tails or "question" in clause.marks)
        )
        if impersonal and subject.pronoun and subject.pronoun.text == "it":
            return
        owners = self.discourse.entities(subject)
        in_passing = "each" in subject.marks and about.act.is_a("attribute")  # "each costs $4"
        if ("shared" not in clause.marks or "gapped" in clause.marks) and not in_passing:
            self.discourse.note_subject(owners)
        if subject.clause and not subject.clause.quantified:
            self.tail(scene, subject.clause, "that")
            about = scene.about
        self.discourse.current_subject = owners
        if distributed and any(member.plural for member in subject.members):
            raise untold(subject.span)  # "she and her friends each ..."
        counted = self.discourse.last_kind
        if (
            distributed
            and subject.pronoun
            and len(owners) > 1
            and counted
            and counted.is_a("person", "animal")
        ):
            raise unsupported("each", "it is unclear what this ranges over", subject.span)
        if (
            distributed and (subject.members or (len(owners) > 1 and not subject.head))
        ) or "both" in subject.marks | clause.marks:
            scene.about = replace(about, owners=owners).marked(
                "severally" if distributed else "both"
            )
        elif distributed:
            acts = about.act.is_a("pay", "earn", "buy", "sell", "give", "eat", "drink", "read")
            scene.about = replace(
                about,
                per=(self.group(subject, acts and (subject.plural or "each" in subject.marks)),),
            )
        else:
            plural = subject.plural and not self.discourse.is_one_body(subject)
            scene.about = replace(about, owners=owners).marked(*["plural"] * plural)
            if len(owners) == 1 and not subject.plural and not subject.pronoun:
                (owner,) = owners
                if not (owner.is_a("name") or subject.possessor) and (
                    about.act.is_a("attribute")
                    or (about.act.is_a("sell") and not clause.objects)
                    or "indefinite" in subject.marks
                ):
                    one = self.discourse.kind(subject) if subject.head else owner
                    scene.about = replace(scene.about, exemplar=one)
            elif subject.head and not subject.marks and about.act.is_a("cost"):
                scene.about = replace(scene.about, exemplar=self.discourse.kind(subject)).marked(
                    "bare"
                )

    def group(self, phrase: Phrase, alive: bool = False) -> Thing:
        """The kind that "each" ranges over. Whatever pays or eats is likely `alive`."""
        if phrase.head is None and phrase.of:
            return self.group(phrase.of, alive)
        if phrase.possessor and phrase.head and phrase.head.has("is:attribute"):
            raise unsupported("each", "it is unclear what this ranges over", phrase.span)
        if phrase.head is None and not phrase.modifiers:
            return self.discourse.recent_group(phrase, alive)
        if phrase.head and phrase.head.text == "time":
            return Thing("occasion")
        if phrase.head and phrase.head.feature("period"):
            period = phrase.head.feature("period")
            return noun_thing(common_word(period, phrase.span, as_unit=True))
        kind = self.discourse.kind(phrase)
        is_rest = phrase.marks & {"left", "other", "rest", "extra"} and not phrase.number
        return replace(kind, modifiers=kind.modifiers | {"other"}) if is_rest else kind

    def _object(self, scene: Scene, phrase: Phrase, clause: Clause, theme: Phrase | None) -> None:
        first = phrase is clause.objects[0]
        receives = first and not scene.about.act.is_a("take", "cost", "move")
        if first and theme in clause.objects and scene.about.act.is_a("take", "cost"):
            if not phrase.quantified and scene.about.act.is_a("take"):
                scene.about = replace(scene.about, owners=self.discourse.entities(phrase))
            if not phrase.quantified:
                return
        is_person = bool(
            phrase.pronoun
            or phrase.members
            or (phrase.head and phrase.head.has("name", "is:person"))
        )
        if (
            "vague" in phrase.marks
            and theme
            and is_measure(theme)
            and prepositions.may_measure(theme, clause)
        ):
            raise untold(phrase.span)
        slot = (
            "to"
            if receives and (is_person or scene.about.act.is_a("give")) and theme in clause.objects
            else "object"
        )
        self.adjunct(scene, Adjunct(slot, phrase))

    def adjunct(self, scene: Scene, adjunct: Adjunct) -> None:
        """Add one prepositional phrase to a scene."""
        preposition, phrase = adjunct.preposition, adjunct.phrase
        prepositions.check_no_hidden_amount(adjunct)
        if scene.asks and preposition in ("in", "on") and prepositions.is_one_container(phrase):
            phrase.tally, phrase.number, phrase.marks = phrase.number, None, {"each"}
        if phrase.members and phrase.quantified and not (phrase.number or is_headcount(phrase)):
            if not all(member.number or "indefinite" in member.marks for member in phrase.members):
                raise unsupported("mixed_list", "a list of names and counts", phrase.span)
            scene.amounts += [Adjunct(preposition, member) for member in phrase.members]
        elif phrase.quantified or (phrase.of and phrase.of.quantified):
            scene.amounts.append(adjunct)
        elif prepositions.takes_in_all(adjunct, scene.asks):
            scene.about = scene.about.marked("total")
        elif preposition == "per" or phrase.marks & {"each", "apiece"}:
            about = scene.about = replace(scene.about, per=(*scene.about.per, self.group(phrase)))
            if phrase.clause and phrase.clause.verb:
                scene.about = replace(about, tags=about.tags | {_occasion(phrase.clause)})
        elif not prepositions.only_points_back(adjunct) and not self._qualifies(scene, phrase):
            self._circumstance(scene, adjunct)

    def _qualifies(self, scene: Scene, phrase: Phrase) -> bool:
        """Whether a phrase says how the amount is taken, rather than where, when or with what."""
        about, inner = scene.about, phrase.clause
        if inner and "negated" in inner.marks and [word.lemma for word in inner.states] == ["full"]:
            unfilled = Tag("unfilled", replace(self.discourse.kind(phrase), modifiers=frozenset()))
            scene.about = replace(about, tags=about.tags | {unfilled})
        elif "both" in phrase.marks and (phrase.members or (phrase.head and phrase.head.unit)):
            if not scene.asks:
                raise hazard("each_or_together", "this may hold for each or for both", phrase.span)
            if phrase.members:
                return False
            scene.about = replace(about, count=Fraction(2)).marked("total")
        elif "same" in phrase.marks:
            scene.about = about.marked("evenly")
        else:
            return False
        return True

    def _circumstance(self, scene: Scene, adjunct: Adjunct) -> None:
        preposition, phrase, about = adjunct.preposition, adjunct.phrase, scene.about
        if "vague" in phrase.marks and scene.asks and phrase.plural:
            raise untold(phrase.span)
        placed = about.act.is_a("split", "put") and preposition != "with"
        if "vague" in phrase.marks and placed and phrase.plural:
            scene.containers.append(phrase)
        timed = any(p.head and p.head.has("is:period") for p in (phrase, phrase.of) if p)
        spans = preposition in ("by", "from", "through", "until") and timed
        spans &= not (preposition == "by" and phrase.head and phrase.head.text in ("day", "night"))
        if spans and about.act != HAVE and not about.has("goal", "wish"):
            about = about.marked("running")
        things = self.discourse.entities(phrase)
        if preposition == "by" and about.has("passive"):
            scene.about = replace(about, owners=things)
            return
        if phrase.plural and phrase.head and not phrase.marks and not phrase.possessor:
            self.discourse.groups.append(self.discourse.kind(phrase))
        if (
            not adjunct.fronted
            and preposition in prepositions.DIRECTIONS
            and not any(t.is_a("period", "person") for t in things)
        ):
            about = about.marked("directed")
        if len(things) > 1:
            about = about.marked("joint")
        if preposition == "between" and phrase.plural and not (phrase.marks or phrase.members):
            about = about.marked("in_gaps")
        if len(things) > 1 and preposition in ("between", "among"):
            about = about.marked("dealt_out")
        if len(things) > 1 and preposition == "to" and about.act.is_a("give"):
            about = about.marked("several_receivers")
        if preposition == "with" and about.act.is_a("share"):
            preposition = "to"
        if preposition in prepositions.POSITIONS and not timed:
            things = frozenset(
                replace(t, head=f"{prepositions.POSITIONS[preposition]} {t.head}") for t in things
            )
            self.discourse.mentions += [Mention(thing, phrase.span) for thing in things]
        tags = {Tag(self._slot(preposition, thing), thing) for thing in things}
        if about.act.is_a("pay") and preposition == "on" and not scene.asks:
            tags |= {Tag("for", thing) for thing in things if thing.is_a("meal")}
        if scene.asks and "extra" in phrase.marks:
            raise unsupported("modified_attribute", "this narrows the amount", phrase.span)
        scene.about = replace(about, tags=about.tags | tags)
        single = "indefinite" in phrase.marks and len(things) == 1
        if single and not about.exemplar and preposition in ("in", "on", "for", "object"):
            scene.about = replace(scene.about, exemplar=self.discourse.kind(phrase))
        inner = phrase.clause.objects if phrase.clause else []
        if phrase.clause and any(p.number and not p.comparative for p in inner):
            scene.tails.append(about_antecedent(phrase.clause, phrase))
        elif phrase.clause:
            self.tail(scene, phrase.clause, "that")

    @staticmethod
    def _slot(preposition: str, thing: Thing) -> str:
        if preposition == "object":
            return "doing"
        if thing.is_a("period", "meal") and preposition not in ("before", "after", "until"):
            return "when"
        return prepositions.SLOTS.get(preposition, "place")

    def tail(self, scene: Scene, tail: Clause, slot: str = "") -> None:
        """Add an infinitive, a participle or a relative clause to a scene."""
        if tail.verb and tail.verb.verb == "ensure" and not tail.objects:
            return None
        if "echo" in tail.marks:
            return self._stage(scene, tail)
        if tail.quantified:
            scene.tails.append(tail)
            return
        bare = tail.verb and not (tail.subject or tail.objects or tail.verb.has("be", "have"))
        if slot == "that" and bare and tail.marks & {"negated", "hedged"} == {"negated"}:
            denied = Thing(f"not {act_of(tail).name}", classes=frozenset({"verb"}))
            scene.about = replace(scene.about, tags=scene.about.tags | {Tag(slot, denied)})
            return
        if tail.marks & {"negated", "hedged"}:
            raise unsupported("negation", "a denial inside a clause", tail.span)
        if tail.verb and tail.verb.verb == "make" and (tail.states or len(tail.objects) > 1):
            raise unsupported("condition", "this may change the amount", tail.span)
        handled = any(p.pronoun or "vague" in p.marks or p.of for p in tail.objects)
        if slot == "that" and handled and not tail.subject and act_of(tail).is_a("credit", "debit"):
            raise unsupported("relative_clause", "this may change the amount", tail.span)
        slot = slot or (tail.link if tail.link in ("before", "after") else "doing")
        act = act_of(tail)
        doing = {Tag(slot, Thing(act.name, classes=frozenset({"verb"})))} if act != HAVE else set()
        marks = tail.marks & {"total", "left", "evenly", "final", "initial", "average"}
        if act.is_a("split"):
            marks = marks | {"evenly"}
        if slot == "that":
            marks = set()
        inner = Scene(replace(scene.about, tags=frozenset()))
        for adjunct in [*(Adjunct("object", phrase) for phrase in tail.objects), *tail.adjuncts]:
            self.adjunct(inner, adjunct)
        for nested in tail.tails:
            self.tail(inner, nested)
        tags = frozenset(
            Tag("doing", t.thing) if t.slot in ("to", "from") else t for t in inner.about.tags
        )
        if slot in ("before", "after"):
            tags = frozenset()
        elif slot == "that":
            inner.about = scene.about
        scene.about = replace(inner.about, tags=scene.about.tags | tags | doing).marked(*marks)
        if "apiece" in tail.marks:
            scene.about = scene.about.marked("apiece")
        scene.amounts += inner.amounts

    @staticmethod
    def _stage(scene: Scene, clause: Clause) -> None:
        """ "After he ate them" names a stage of the story by its verb."""
        act = act_of(clause)
        if act == HAVE or clause.marks & {"negated", "hedged"}:
            raise unsupported("condition", "this may change the amount", clause.span)
        slot = "before" if clause.link == "before" else "after"
        stage = Tag(slot, Thing(act.name, classes=frozenset({"verb"})))
        scene.about = replace(scene.about, tags=scene.about.tags | {stage})

    @staticmethod
    def listed(phrase: Phrase) -> list[Adjunct]:
        """The counted things of "the cost of 3 pens and 2 pads"."""
        return [Adjunct("for", member) for member in phrase.members or [phrase]]


def _occasion(clause: Clause) -> Tag:
    """The deed that "each time" counts, with the places that it names."""
    nouns = (p.head for p in (*clause.objects, *(adjunct.phrase for adjunct in clause.adjuncts)))
    places = frozenset(noun.lemma for noun in nouns if noun and noun.has("is:place"))
    return Tag("counted", Thing(act_of(clause).name, modifiers=places))
