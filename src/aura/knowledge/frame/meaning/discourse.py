"""Turns noun phrases into things, resolving pronouns and missing nouns from what came before."""

from dataclasses import replace
from functools import cache

from aura.knowledge.frame.gaps import Blocked, Span, hazard, unsupported
from aura.knowledge.frame.grammar.syntax import Phrase
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import MONEY, PERSON, TIME, Mention, Thing, measure_of
from aura.knowledge.frame.words import Word, common_word

SPEAKER = Thing("you", classes=frozenset({"person"}))
_NOT_DISTINCTIVE = frozenset(
    {"different", "whole", "entire", "single", "separate", "own", "full", "individual"}
)
_GENDERS = ("male", "female")


@cache
def _classes(classes: frozenset[str], gender: str) -> frozenset[str]:
    found = {name.removeprefix("is:") for name in classes if name.startswith("is:")}
    found |= classes & {"name", "unit", "unknown", "tariff"}
    if "name" in classes and "noun" in classes and not found - {"name", "unknown"}:
        found.add("person")
    return frozenset(found | ({gender} if gender else set()))


def _is_adjective(modifier: str) -> bool:
    return "adjective" in meaning_of(modifier).classes


def _may_be_a_role(thing: Thing) -> bool:
    """Whether "he" could mean this, if the story has no known person: a potter, or a squirrel."""
    return thing.is_a("unknown", "common_noun", "animal") and not thing.is_a("place", "period")


def _either_person(pronoun: Word) -> Blocked:
    problem = "this may mean either of two people"
    return hazard("unresolved_ambiguity_refusal", problem, pronoun.span)


def _size_name(size: Phrase) -> str:
    unit = size.head.lemma if size.head else ""
    return f"{size.number and size.number.value} {unit}".strip()


def noun_thing(word: Word) -> Thing:
    """The thing that one noun names."""
    if word.unit and not word.has("coin"):
        return measure_of(word.unit.dimension, word.unit)
    return Thing(word.lemma, unit=word.unit, classes=_classes(word.classes, word.feature("gender")))


class Discourse:
    """What has been mentioned so far.

    A pronoun that could mean two people takes the latest subject, or with `earliest` the first.
    `hesitated` tells the caller that the other reading is worth making, and `strained` that this
    one passed over a person who was named just before. `counted_nouns` follow a number somewhere in
    the text.
    """

    def __init__(self, earliest: bool) -> None:
        self.earliest = earliest
        self.hesitated = False
        self.strained = False
        self.mentions: list[Mention] = []
        self.groups: list[Thing] = []
        self.sentence_subjects: set[Thing] = set()
        self.last_sentence_subjects: set[Thing] = set()
        self.current_subject: frozenset[Thing] = frozenset()
        self.counted_nouns: set[str] = set()
        self.topic: Thing | None = None
        self._subjects: list[frozenset[Thing]] = []
        self._kinds: list[Thing] = []
        self._list: list[Thing] = []
        self._parts: set[Thing] = set()
        self._individuals: set[Thing] = set()
        self._set_apart: dict[Span, Thing] = {}
        self._genders: dict[Thing, str] = {}
        self._aliases: dict[Thing, Thing] = {}
        self._resolved: dict[Phrase, frozenset[Thing]] = {}

    @property
    def last_kind(self) -> Thing | None:
        return self._kinds[-1] if self._kinds else None

    def note_kind(self, kind: Thing, listed: bool = False, part: bool = False) -> None:
        if part and kind not in self._kinds:
            self._parts.add(kind)
        self._list = [*self._list, kind] if listed else [kind]
        self._kinds.append(kind)
        self.groups.append(kind)

    def note_subject(self, things: frozenset[Thing]) -> None:
        if things:
            self._subjects.append(things)
            self.sentence_subjects |= things if len(things) == 1 else set()

    def end_sentence(self, words: list[Word]) -> None:
        """Someone who opens a sentence can be referred to, even if it went unread."""
        first = words[0]
        if first.has("name") and not any(m.span[0] == first.span[0] for m in self.mentions):
            self.note_subject(self.entities(Phrase(first.span, head=first)))
        self.last_sentence_subjects, self.sentence_subjects = self.sentence_subjects, set()

    def entities(self, phrase: Phrase) -> frozenset[Thing]:
        """Who or what a phrase names. It is empty for "they" where that means everyone."""
        if phrase not in self._resolved:
            self._resolved[phrase] = self._entities(phrase)
        return self._resolved[phrase]

    def is_one_body(self, phrase: Phrase) -> bool:
        """Whether "they" stands for a single shop or team."""
        things = self.entities(phrase)
        bodies = [t for t in things if t in self._individuals and t.is_a("place", "group")]
        return phrase.pronoun is not None and len(things) == len(bodies) == 1

    def _entities(self, phrase: Phrase) -> frozenset[Thing]:
        if phrase.members:
            return frozenset().union(*map(self.entities, phrase.members))
        if phrase.pronoun:
            return self._antecedent(phrase.pronoun, "possessing" in phrase.marks)
        if not phrase.head and phrase.of:
            return self.entities(phrase.of)
        if not (phrase.head or phrase.modifiers or phrase.number) and phrase.possessor:
            return self.counterpart(phrase.possessor)
        if not phrase.head and not phrase.modifiers and not phrase.marks & {"other", "another"}:
            return frozenset()
        thing = self._named(phrase)
        self.mentions.append(Mention(thing, phrase.span))
        if not phrase.plural:
            self._individuals.add(thing)
        return frozenset({thing})

    def counterpart(self, possessor: Phrase) -> frozenset[Thing]:
        """After "Al's plant", "Bo's" is Bo's plant. Empty if nothing was owned before."""
        owners = {f"{owner.head}'s" for owner in self.entities(possessor)}
        for thing, span in reversed(self.mentions):
            if owned := {name for name in thing.modifiers if name.endswith("'s")}:
                other = replace(thing, modifiers=thing.modifiers - owned | owners)
                self.mentions.append(Mention(other, span))
                return frozenset({other})
        return frozenset()

    def _named(self, phrase: Phrase) -> Thing:
        modifiers = self._modifiers(phrase)
        if phrase.head is None:
            return self._sibling(phrase, modifiers)
        thing = noun_thing(phrase.head)
        if thing.measured:
            thing = Thing(phrase.head.lemma, unit=thing.unit, classes=frozenset({"period"}))
            thing = replace(
                thing, classes=thing.classes if phrase.head.has("is:period") else frozenset()
            )
        if phrase.head.has("name") and not phrase.head.has("label"):
            kin = [noun_thing(word) for word in phrase.modifiers if word.has("is:person")]
            thing = replace(
                thing,
                modifiers=frozenset(
                    w.text for w in phrase.modifiers if w.has("name", "title", "label")
                ),
            )
            self._aliases.update(dict.fromkeys(kin, thing))
            return self._known(thing, by_name=True)
        if phrase.possessor and not thing.is_a("person"):
            modifiers |= {f"{owner.head}'s" for owner in self.entities(phrase.possessor)}
        elif phrase.possessor:
            self.entities(phrase.possessor)
        if thing.is_a("period") and "this" in phrase.marks:
            modifiers |= {"this"}
        if phrase.marks & {"other", "another"}:
            modifiers |= {"other" if "other" in phrase.marks else f"another {phrase.span[0]}"}
        elif phrase.number and phrase.number.value == 1 and not modifiers:
            modifiers = frozenset({"first"})
        stuff = self._stuff(phrase)
        thing = replace(thing, modifiers=modifiers, stuff=stuff)
        return self._aliases.get(thing) or self._known(thing, "each" not in phrase.marks)

    def _known(self, thing: Thing, by_name: bool) -> Thing:
        """ "The store" is the "pet store" of before, if there was only one."""
        earlier = {m.thing for m in self.mentions if m.thing.head == thing.head}
        if thing.is_a("name") and not thing.modifiers and not earlier:
            earlier = {
                m.thing
                for m in self.mentions
                if thing.head in m.thing.modifiers and m.thing.is_a("name")
            }
            return earlier.pop() if len(earlier) == 1 else thing
        if by_name and len(earlier) == 1 and not thing.is_a("period"):
            (only,) = earlier
            if thing.modifiers < only.modifiers and not only.modifiers & {"first", "other"}:
                return only
        return thing

    def _sibling(self, phrase: Phrase, modifiers: frozenset[str]) -> Thing:
        """ "The second" and "the blue one" take the noun of the last such phrase."""
        for thing, _ in reversed(self.mentions):
            if thing.modifiers and not thing.is_a("name"):
                owners = {name for name in thing.modifiers if name.endswith("'s")}
                return replace(thing, modifiers=(modifiers or frozenset({"other"})) | owners)
        if modifiers == {"first"} and self.groups and not self.groups[-1].measured:
            return replace(self.groups[-1], modifiers=modifiers)
        raise unsupported("ellipsis", "the noun is left out", phrase.span)

    @staticmethod
    def _modifiers(phrase: Phrase) -> frozenset[str]:
        names = {word.lemma for word in phrase.modifiers} - _NOT_DISTINCTIVE
        if size := phrase.size:
            names.add(_size_name(size))
        return frozenset(names)

    def _stuff(self, phrase: Phrase) -> Thing | None:
        inner = phrase.of
        if (
            inner is None
            or (
                "all" in inner.marks and inner.head and inner.head.lemma in ("kind", "type", "sort")
            )
            or (inner.quantified and not inner.members)
            or not (inner.head or inner.members)
        ):
            return None
        return self.kind(inner)

    def _antecedent(self, pronoun: Word, possessing: bool) -> frozenset[Thing]:
        gender = pronoun.feature("gender")
        if gender == "speaker":
            return frozenset({SPEAKER})
        if gender == "plural":
            last = self._subjects[-1] if self._subjects else frozenset()
            several = len({thing for group in self._subjects for thing in group}) > 1
            single_person = len(last) == 1 and all(thing.is_a("name") for thing in last)
            return frozenset() if single_person or (several and len(last) == 1) else last
        subjects = [next(iter(group)) for group in self._subjects if len(group) == 1]
        others = [mention.thing for mention in self.mentions]
        if gender == "thing":
            found = [t for t in [*others, *subjects] if not t.is_a("person", "period")]
            return frozenset(found[-1:])
        if pronoun.has("anybody") and len({t for t in others if self._may_be(t, gender)}) > 1:
            raise _either_person(pronoun)
        if pronoun.has("objective") and not possessing:
            subjects, others = (
                [t for t in ts if t not in self.current_subject] for ts in (subjects, others)
            )
        fits = [t for t in subjects if self._may_be(t, gender)]
        fits = [t for t in fits if t in self._individuals or t.is_a("name", *_GENDERS)]
        fits = fits or [
            t for t in reversed(others) if self._may_be(t, gender) and t not in self._kinds
        ]
        fits = fits or [t for t in subjects if _may_be_a_role(t) and t in self._individuals][:1]
        if not fits:
            self.mentions.append(
                Mention(Thing(gender, classes=frozenset({"person", gender})), pronoun.span)
            )
            return frozenset({self.mentions[-1].thing})
        rivals = {
            t for t in self.last_sentence_subjects if self._may_be(t, gender) and t.is_a("name")
        }
        if len(rivals) > 1 and not self.sentence_subjects and pronoun.has("nominative"):
            raise _either_person(pronoun)
        first = next((t for t in others if t.is_a("name") and self._may_be(t, gender)), fits[0])
        self.hesitated |= first != fits[-1]
        self.strained |= (
            self.earliest
            and first != fits[-1]
            and (fits[-1].is_a("name") or not first.is_a("name"))
            and fits[-1] in subjects[-1:]
            and pronoun.has("nominative")
        )
        chosen = first if self.earliest else fits[-1]
        self._genders[chosen] = gender
        return frozenset({chosen})

    def _may_be(self, thing: Thing, gender: str) -> bool:
        known = self._genders.get(thing) or next((g for g in _GENDERS if thing.is_a(g)), gender)
        return thing.is_a("person") and known == gender and thing != SPEAKER

    def kind(self, phrase: Phrase) -> Thing:
        """What a phrase counts or measures."""
        amount = phrase.number
        if phrase.members:
            return Thing("", members=tuple(map(self.kind, self._with_shared_head(phrase))))
        if amount and amount.unit:
            return measure_of(amount.unit.dimension, amount.unit)
        if "occasions" in phrase.marks or (phrase.head and phrase.head.lemma == "time"):
            occasions = "occasions" in phrase.marks or phrase.plural or phrase.number
            return Thing("occasion") if occasions else TIME
        if phrase.head is None:
            return self._elided(phrase)
        if phrase.head.has("is:money"):
            return MONEY
        if phrase.head.lemma == "population" and "indefinite" not in phrase.marks:
            return replace(PERSON, modifiers=self._modifiers(phrase))
        thing = noun_thing(phrase.head)
        if thing.head == "night" and phrase.quantified and "day" not in self.counted_nouns:
            return noun_thing(common_word("day", phrase.span, as_unit=True))
        stuff = self._stuff(phrase)
        if stuff and thing.head in ("group", "collection") and "indefinite" in phrase.marks:
            return stuff
        modifiers = self._modifiers(phrase)
        if thing.head == "time" and any(
            word.has("noun") and not word.has("adjective") for word in phrase.modifiers
        ):
            raise hazard("vague_temporal_spans", "this is no plain stretch of time", phrase.span)
        if thing.measured:
            return replace(thing, stuff=stuff)
        thing = replace(thing, modifiers=modifiers, stuff=stuff)
        self.mentions.append(Mention(thing, phrase.span))
        if "either" in phrase.marks and phrase.marks & {"asked", "described"}:
            sorts = (replace(thing, modifiers=frozenset({name})) for name in sorted(modifiers))
            return Thing("", members=tuple(sorts))
        return thing

    @staticmethod
    def _with_shared_head(phrase: Phrase) -> list[Phrase]:
        last = phrase.members[-1]
        if not last.modifiers or not last.plural:
            return phrase.members
        return [
            member
            if member.plural and member.head
            else replace(
                member, head=last.head, modifiers=[*member.modifiers, *filter(None, [member.head])]
            )
            for member in phrase.members
        ]

    def set_apart(self, subject: Phrase, theme: Thing) -> None:
        """In "half of them have 4 legs", the subject's missing noun is not that of the object."""
        kinds = [k for k in self._kinds if k.head != theme.head and not k.measured]
        if kinds and not (subject.head or subject.members or (subject.of and subject.of.head)):
            wholes = [kind for kind in kinds if kind not in self._parts] or kinds
            self._set_apart[subject.span] = wholes[-1]

    def _elided(self, phrase: Phrase) -> Thing:
        if phrase.of and (phrase.of.head or phrase.of.members or phrase.of.of or phrase.of.number):
            base = self.kind(phrase.of)
        elif (last := self._set_apart.get(phrase.span) or self._recent_kind(phrase)) is not None:
            base = last
        else:
            raise unsupported("ellipsis", "the noun is left out", phrase.span)
        modifiers = self._modifiers(phrase)
        if all(map(_is_adjective, modifiers)):
            modifiers |= {name for name in base.modifiers if not _is_adjective(name)}
        return replace(base, modifiers=modifiers) if phrase.modifiers else base

    def _recent_kind(self, phrase: Phrase) -> Thing | None:
        """The last kind. After a list of several, a bare amount is of them all."""
        if not self._kinds:
            return None
        last = self._kinds[-1]
        if last in self._parts and (
            wholes := [kind for kind in self._kinds if kind not in self._parts]
        ):
            last = wholes[-1]
        if phrase.modifiers or phrase.direction or len(self._kinds) == 1:
            return last
        if len({kind.head for kind in self._list}) > 1:
            return Thing("", members=tuple(dict.fromkeys(self._list)))
        rivals = {kind for kind in self._kinds if kind.head == last.head}
        if len(rivals) > 1 and (not last.measured or len(self._list) > 1):
            common = frozenset.intersection(*(kind.modifiers for kind in rivals))
            stuffs = {kind.stuff for kind in rivals}
            return replace(last, modifiers=common, stuff=last.stuff if len(stuffs) == 1 else None)
        return last

    def recent_group(self, phrase: Phrase) -> Thing:
        """What a bare "each" or "each one" ranges over: the last thing that was counted."""
        for kind in reversed(self.groups):
            if not kind.measured and kind != self.topic:
                return kind
        raise unsupported("each", "it is unclear what this ranges over", phrase.span)

    def expect_sharing(self) -> None:
        """In "how many will each get?", people are the ones who get, and things what is got."""
        people = [kind for kind in self.groups if kind.is_a("person")]
        things = [kind for kind in self._kinds if not kind.is_a("person")]
        if people and len({kind.head for kind in things}) == 1:
            self.note_kind(things[-1])
            self.groups.append(people[-1])

    def in_context(self, kind: Thing, mass: bool) -> Thing:
        """ "Cards" after "baseball cards" are the same cards, while no other sort is in play."""
        earlier = {k for k in self._kinds if k.head == kind.head}
        portions = {k for k in self._kinds if k.stuff == kind and (k.measured or k.head == "piece")}
        if mass and not earlier and len(portions) == 1:
            return portions.pop()
        if not earlier and kind.is_a("portion") and not kind.stuff:
            masses = {k.stuff or k for k in self._kinds if not k.measured}
            return (
                replace(kind, stuff=masses.pop())
                if len(masses) == 1 and kind.head == "piece"
                else kind
            )
        if len(earlier) != 1 or earlier <= self._parts:
            return kind
        (only,) = earlier
        if kind.modifiers <= only.modifiers and kind.stuff in (None, only.stuff):
            return replace(kind, modifiers=only.modifiers, stuff=only.stuff)
        return kind
