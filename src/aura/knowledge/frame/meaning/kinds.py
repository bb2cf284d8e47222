"""What a noun phrase counts or measures, with a missing noun taken from what came before."""

from collections import Counter
from functools import cache
from itertools import filterfalse, pairwise

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Span, unsupported
from aura.knowledge.frame.grammar.syntax import Phrase
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.meaning import survey
from aura.knowledge.frame.model import MONEY, PERSON, TIME, Mention, Thing, measure_of
from aura.knowledge.frame.words import Word, common_word

_NOT_DISTINCTIVE = frozenset(
    {"different", "whole", "entire", "single", "separate", "own", "full", "individual"}
)


@cache
def _classes(classes: frozenset[str], gender: str) -> frozenset[str]:
    found = {name.removeprefix("is:") for name in classes if name.startswith("is:")}
    found |= classes & {"name", "unit", "unknown", "tariff"}
    if "name" in classes and "noun" in classes and not found - {"name", "unknown"}:
        found.add("person")
    return frozenset(found | ({gender} if gender else set()))


def _is_adjective(modifier: str) -> bool:
    return "adjective" in meaning_of(modifier).classes


def is_ordinal(modifier: str) -> bool:
    """Whether a modifier gives a place in a series."""
    return modifier in ("first", "last") or modifier.startswith("#")


def _is_manifold(modifier: str) -> bool:
    return "manifold" in meaning_of(modifier).classes


def _size_name(size: Phrase) -> str:
    unit = size.head.lemma if size.head else ""
    return f"{size.number and size.number.value} {unit}".strip()


def noun_thing(word: Word) -> Thing:
    """The thing that one noun names."""
    if word.unit and not word.has("coin"):
        return measure_of(word.unit.dimension, word.unit)
    return Thing(word.lemma, unit=word.unit, classes=_classes(word.classes, word.feature("gender")))


class Kinds:
    """The kinds that have been counted so far.

    `groups` are those that "each" could range over, and `topics` those that the current clause
    counts. `lemmas`, `verbs` and `plurals` are those of the whole text, and `counted_nouns` follow
    a number or "how many" in it.
    """

    def __init__(self) -> None:
        self.mentions: list[Mention] = []
        self.groups: list[Thing] = []
        self.counted_nouns: set[str] = set()
        self.lemmas: set[str] = set()
        self.plurals: list[Word] = []
        self.contrasted: set[str] = set()
        self.shared_roles: set[str] = set()
        self.verbs: Counter[str] = Counter()
        self.topics: list[Thing] = []
        self.company: set[Thing] = set()  # "each of them" may or may not take in their host
        self._kinds: list[Thing] = []
        self._list: list[Thing] = []
        self._parts: set[Thing] = set()
        self._ranges: dict[Phrase, Thing] = {}
        self._set_apart: dict[Span, Thing] = {}

    def look_over(self, sentences: list[list[Word]]) -> None:
        """Take note of the words of the whole text."""
        words = [word for sentence in sentences for word in sentence]
        self.lemmas = {word.lemma for word in words}
        self.verbs = Counter(word.verb for word in words)
        self.plurals = [noun for sentence in sentences for noun in survey.plural_nouns(sentence)]
        self.counted_nouns = {noun for each in sentences for noun in survey.counted_nouns(each)}
        self.contrasted = survey.contrasted_words(sentences)
        self.shared_roles = survey.shared_roles(sentences)

    @property
    def last_kind(self) -> Thing | None:
        return self._kinds[-1] if self._kinds else None

    def is_counted(self, kind: Thing) -> bool:
        """Whether the story has had an amount of such things."""
        return any(earlier.head == kind.head for earlier in self._kinds)

    def note_kind(self, kind: Thing, listed: bool = False, part: bool = False) -> None:
        if places := {name for name in kind.modifiers if is_ordinal(name)}:
            self.groups.append(kind)
            kind = replace(kind, modifiers=kind.modifiers - places)  # "the first 5 pages"
        if part and kind not in self._kinds:
            self._parts.add(kind)
        self._list = [*self._list, kind] if listed else [kind]
        self._kinds.append(kind)
        self.groups.append(kind)

    def _modifiers(self, phrase: Phrase) -> frozenset[str]:
        names = {word.lemma for word in phrase.modifiers} - (_NOT_DISTINCTIVE - self.contrasted)
        if size := phrase.size:
            names.add(_size_name(size))
        return frozenset(names)

    def _stuff(self, phrase: Phrase) -> Thing | None:
        inner = phrase.of
        if (
            inner
            and inner.pronoun
            and inner.pronoun.text == "them"
            and "indefinite" in phrase.marks
        ):
            return self.last_kind  # "a bag of them"
        if (
            inner is None
            or (
                "all" in inner.marks and inner.head and inner.head.lemma in ("kind", "type", "sort")
            )
            or (inner.quantified and not inner.members)
            or "same" in inner.marks
            or not (inner.head or inner.members)
        ):
            return None
        return self.kind(inner)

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
        if phrase.head.has("is:money") and not (amount and phrase.plural):
            return MONEY
        if phrase.head.lemma == "population" and "indefinite" not in phrase.marks:
            return replace(PERSON, modifiers=self._modifiers(phrase))
        thing = noun_thing(phrase.head)
        if thing.head == "night" and phrase.quantified and "day" not in self.lemmas:
            return noun_thing(common_word("day", phrase.span, as_unit=True))
        stuff = self._stuff(phrase)
        if stuff and thing.head in ("group", "collection") and "indefinite" in phrase.marks:
            return stuff
        modifiers = self._modifiers(phrase)
        if thing.head == "time" and any(
            word.has("noun") and not word.has("adjective") for word in phrase.modifiers
        ):
            # A "school day" is counted like any other thing, and is no fixed part of a week.
            thing = Thing(phrase.head.lemma, classes=frozenset({"period"}))
        if thing.measured:  # "red cups" and "uphill miles" are not all the cups or miles
            own = frozenset(m for m in modifiers if _is_adjective(m) and not is_ordinal(m))
            plain = (stuff or thing.head == "time") and "asked" not in phrase.marks
            told_apart = modifiers & self.contrasted
            return replace(thing, stuff=stuff, modifiers=told_apart | (set() if plain else own))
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
        elif (named := self._uncounted_kind(phrase)) is not None:
            base = named
        elif phrase.number and not self.lemmas.isdisjoint({"test", "quiz", "exam"}):
            base = Thing("point")
        elif "series" in phrase.marks:
            base = Thing("number")
        else:
            raise unsupported("ellipsis", "the noun is left out", phrase.span)
        modifiers = self._modifiers(phrase)
        if base.head == "point" and modifiers & {"right", "wrong"}:  # these are answers
            raise unsupported("ellipsis", "the noun is left out", phrase.span)
        if all(map(_is_adjective, modifiers)):
            modifiers |= {name for name in base.modifiers if not _is_adjective(name)}
        return replace(base, modifiers=modifiers) if phrase.modifiers else base

    def _uncounted_kind(self, phrase: Phrase) -> Thing | None:
        """Before anything is counted, a bare number is of the one plural that it could be of."""
        if not (phrase.quantified or "vague" in phrase.marks) or "mass" in phrase.marks:
            return None
        if "indefinite" in phrase.marks and phrase.number and not phrase.of:
            return None  # "rolled a 5"
        told = [word for word in self.plurals if word.span[0] < phrase.span[0]]
        counted = [word for word in self.plurals if word.lemma in self.counted_nouns]
        nouns = [word for word in told if word in counted] or (counted if counted else told)
        listed = any(0 < b.span[0] - a.span[1] <= len(", and ") for a, b in pairwise(told))
        if listed or (told and counted and not set(told) & set(nouns)):
            return None
        return noun_thing(nouns[0]) if len({word.lemma for word in nouns}) == 1 else None

    def _recent_kind(self, phrase: Phrase) -> Thing | None:
        """The last kind. After a list of several, a bare amount is of them all."""
        if not self._kinds:
            return None
        last = self._kinds[-1]
        if last in self._parts and (
            wholes := [kind for kind in self._kinds if kind not in self._parts]
        ):
            last = wholes[-1]
        elif last in self._parts:  # "7 cups are clean and 8 are dirty"
            return replace(last, modifiers=frozenset(filterfalse(_is_adjective, last.modifiers)))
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

    def focus_on(self, kind: Thing | None, listed: bool) -> None:
        """Note what a clause counts. No "each" of a list ranges over a member of that list."""
        self.topics = [*(self._list if listed else ()), *filter(None, [kind])]

    def recent_group(self, phrase: Phrase, alive: bool = False) -> Thing:
        """What a bare "each" ranges over. One that several clauses share keeps its meaning."""
        if phrase not in self._ranges:
            self._ranges[phrase] = self._recent_group(phrase, alive)
        return self._ranges[phrase]

    def _recent_group(self, phrase: Phrase, alive: bool) -> Thing:
        """The last thing counted, or the last that could act."""
        groups = [kind for kind in self.groups if not kind.measured and kind not in self.topics]
        if "everyone" in phrase.marks:
            last = self.last_person()
            if last != PERSON and any(
                a.phrase.head and a.phrase.head.lemma == "family" for a in phrase.adjuncts
            ):
                raise unsupported("each", "it is unclear what this ranges over", phrase.span)
            hosted = last.is_a("kin") or last.head == "friend"  # their host is somebody too
            return PERSON if hosted else last
        living = [kind for kind in groups if alive and kind.is_a("person", "animal")]
        listed = {kind.head for kind in self._list if kind.is_a("person", "animal")}
        one_of_a_list = len(listed) > 1 and bool(groups) and (living or groups)[-1].head in listed
        if not groups or (living or groups)[-1] in self.company or one_of_a_list:
            raise unsupported("each", "it is unclear what this ranges over", phrase.span)
        return (living or groups)[-1]

    def last_person(self) -> Thing:
        """The people who were last counted; failing that, any people."""
        return next((kind for kind in reversed(self.groups) if kind.is_a("person")), PERSON)

    def kind_within(self, group: Thing, phrase: Phrase) -> Thing:
        """What a bare number counts in each of a `group`, for it cannot be the group itself."""
        told = [kind for kind in self._kinds if kind.head == group.head]
        others = [k for k in self._kinds if k.head != group.head and k not in self._parts]
        if found := next((k.stuff for k in reversed(told) if k.stuff), None):
            return found
        if len({kind.head for kind in others}) == 1:
            return others[-1]
        named = {w.lemma: w for w in self.plurals if w.span[0] < phrase.span[0]}
        named.pop(group.head, None)
        if len(named) == 1 and not others:
            return noun_thing(named.popitem()[1])
        if "same" in phrase.marks:
            return group  # it says only that the groups are alike
        raise unsupported("ellipsis", "the noun is left out", phrase.span)

    def expect_sharing(self) -> None:
        """In "how many will each get?", people are the ones who get, and things what is got."""
        people = [kind for kind in self.groups if kind.is_a("person")]
        things = [kind for kind in self._kinds if not kind.is_a("person")]
        if len({thing for thing, _ in self.mentions if thing.is_a("name")}) > 1:
            people = people or [PERSON]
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
        sorts = {thing.modifiers for thing, _ in self.mentions if thing.head == kind.head}
        if any(sort and sort.isdisjoint(only.modifiers) for sort in sorts - {kind.modifiers}):
            return kind  # the other sort may be named only in a comparison
        if any(map(_is_manifold, only.modifiers - kind.modifiers)):
            return kind  # a window may be one half of a double window
        if kind.modifiers <= only.modifiers and kind.stuff in (None, only.stuff):
            return replace(kind, modifiers=only.modifiers, stuff=only.stuff)
        return kind
