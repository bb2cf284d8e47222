"""Who or what a noun phrase names, with pronouns resolved from what came before."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, hazard, unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.kinds import Kinds, is_ordinal, noun_thing
from aura.knowledge.frame.model import Mention, Thing
from aura.knowledge.frame.words import Word

SPEAKER = Thing("you", classes=frozenset({"person"}))
_GENDERS = ("male", "female")


def _may_be_a_role(thing: Thing) -> bool:
    """Whether "he" could mean this, if the story has no known person: a potter, or a squirrel."""
    return thing.is_a("unknown", "common_noun", "animal") and not thing.is_a("place", "period")


def _either_person(pronoun: Word) -> Blocked:
    problem = "this may mean either of two people"
    return hazard("unresolved_ambiguity_refusal", problem, pronoun.span)


class Discourse(Kinds):
    """What has been mentioned so far.

    A pronoun that could mean two people takes the latest subject, or with `earliest` the first.
    `doubtful` holds both people, so that the other reading can be made. A `strained`
    one passed over a person who was named just before.
    """

    def __init__(self, earliest: bool) -> None:
        super().__init__()
        self.earliest = earliest
        self.doubtful: dict[Word, set[Thing]] = {}
        self.strained = False
        self.sentence_subjects: set[Thing] = set()
        self.last_sentence_subjects: set[Thing] = set()
        self.current_subject: frozenset[Thing] = frozenset()
        self._subjects: list[frozenset[Thing]] = []
        self._individuals: set[Thing] = set()
        self._receivers: set[Thing] = set()
        self._sentence_start = 0
        self._genders: dict[Thing, str] = {}
        self._aliases: dict[Thing, Thing] = {}
        self._resolved: dict[Phrase, frozenset[Thing]] = {}

    def note_subject(self, things: frozenset[Thing]) -> None:
        if things:
            self._subjects.append(things)
            self.sentence_subjects |= things if len(things) == 1 else set()

    def begin_sentence(self, told_first: Clause, read_first: Clause) -> None:
        """The subject that a sentence opens with can be referred to, whatever is read first."""
        subject = told_first.subject
        if (
            told_first.span[0] < read_first.span[0]
            and subject
            and subject.head
            and subject.head.has("name", "is:person", "is:animal")
            and not (subject.plural or subject.quantified or "each" in subject.marks)
        ):
            self.note_subject(self.entities(subject))
        elif subject and subject.possessor and subject.possessor.head:
            self.entities(subject.possessor)

    def end_sentence(self, words: list[Word]) -> None:
        """Someone who opens a sentence can be referred to, even if it went unread."""
        first = words[0]
        if first.has("name") and not any(m.span[0] == first.span[0] for m in self.mentions):
            self.note_subject(self.entities(Phrase(first.span, head=first)))
        self.last_sentence_subjects, self.sentence_subjects = self.sentence_subjects, set()
        self._sentence_start = len(self.mentions)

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
            things = frozenset().union(*map(self.entities, phrase.members))
            # In "a pen and a pad cost $8", neither stands for its kind.
            return frozenset(replace(t, classes=t.classes - {"indefinite"}) for t in things)
        if phrase.pronoun:
            return self._antecedent(phrase.pronoun, "possessing" in phrase.marks)
        if not phrase.head and phrase.of:
            return self.entities(phrase.of)
        if not (phrase.head or phrase.modifiers or phrase.number) and phrase.possessor:
            return self.counterpart(phrase.possessor)
        if not phrase.head and not phrase.modifiers and not phrase.marks & {"other", "another"}:
            return frozenset()
        thing = self._named(phrase)
        if "indefinite" in phrase.marks:  # "a box" may stand for any box
            thing = replace(thing, classes=thing.classes | {"indefinite"})
        self.mentions.append(Mention(thing, phrase.span))
        if not phrase.plural and "each" not in phrase.marks:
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
            if "definite" in phrase.marks and not (kin or phrase.head.has("given_name")):
                thing = replace(thing, classes=thing.classes - {"person"})  # "the Louvre"
            return self._known(thing, by_name=True)
        ours = phrase.possessor and phrase.possessor.pronoun
        if ours and ours.text == "our" and thing.is_a("group") and not modifiers:
            return SPEAKER  # "our class" is "we"
        if phrase.possessor and not thing.is_a("person"):
            modifiers |= {f"{owner.head}'s" for owner in self.entities(phrase.possessor)}
        elif phrase.possessor:
            owners = self.entities(phrase.possessor)
            if thing.head in self.shared_roles:
                modifiers |= {f"of {owner.head}" for owner in owners}
            several = thing not in self._individuals and any(
                m.thing == thing for m in self.mentions
            )
            if several and not phrase.plural:  # "his twin" is not both of "the twins"
                modifiers |= {"single"}
        if thing.head == "day" and modifiers == {"that"}:
            days = {m.thing for m in self.mentions if m.thing.is_a("date", "day")}
            if (
                len(days) == 1
                and "later" not in self.lemmas
                and all(d.is_a("weekday") for d in days)
            ):
                return days.pop()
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
        placed = [m for m in self.mentions if any(map(is_ordinal, m.thing.modifiers))]
        in_series = any(map(is_ordinal, modifiers))
        for thing, _ in reversed(placed if placed and in_series else self.mentions):
            if thing.modifiers and not thing.is_a("name"):
                owners = {name for name in thing.modifiers if name.endswith("'s")}
                return replace(thing, modifiers=(modifiers or frozenset({"other"})) | owners)
        groups = [kind for kind in self.groups if not kind.measured and kind not in self.topics]
        groups = [kind for kind in groups if kind != self.last_kind] or groups
        if groups and modifiers and (in_series or "prop" in phrase.marks):
            return replace(groups[-1], modifiers=modifiers, stuff=None)
        raise unsupported("ellipsis", "the noun is left out", phrase.span)

    def _antecedent(self, pronoun: Word, possessing: bool) -> frozenset[Thing]:
        gender = pronoun.feature("gender")
        if gender == "speaker":
            return frozenset({SPEAKER})
        if gender == "plural":
            last = self._subjects[-1] if self._subjects else frozenset()
            several = len({thing for group in self._subjects for thing in group}) > 1
            one = next(iter(last)) if len(last) == 1 else None
            is_alive = one in self._individuals and one.is_a("person", "animal") if one else False
            single_person = one and (one.is_a("name") or (is_alive and not one.is_a("group")))
            return frozenset() if single_person or (several and len(last) == 1) else last
        subjects = [next(iter(group)) for group in self._subjects if len(group) == 1]
        others = [mention.thing for mention in self.mentions]
        if gender == "thing":
            found = [t for t in [*others, *subjects] if not t.is_a("person", "period")]
            plural = {word.lemma for word in self.plurals}
            single = [t for t in found if t in self._individuals or t.head not in plural]
            return frozenset((single or found)[-1:])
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
        if not fits and any(thing.is_a("name") and thing.is_a("person") for thing in others):
            # A name's usual pronoun is no law, so this may be no new person.
            raise hazard("unresolved_ambiguity_refusal", "it is unclear who this is", pronoun.span)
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
        if (
            fits[-1].is_a("name")
            and self._named_in_sentence(gender) == {fits[-1]} <= self.sentence_subjects
        ):
            first = fits[-1]  # "if Bo sells 3, how many does he have?"
        certain = [t for t in others if t.is_a("name") and t.is_a(gender)]
        if certain and first == fits[-1] and not (first.is_a(gender) or first in self._genders):
            first = certain[0]
        # After "Ida's mother gave her 5", "she" is more likely Ida.
        is_topic = first in self._receivers and fits[-1] not in self._genders
        self.strained |= not self.earliest and is_topic and fits[-1].is_a("kin")
        receives = pronoun.has("objective") and not possessing
        if receives and first in self._receivers and fits[-1] not in self._receivers:
            fits = [first]  # "Rob gave him 2. Ida gave him 3" has one "him"
        if first != fits[-1]:
            self.doubtful[pronoun] = {first, fits[-1]}
        self.strained |= (
            self.earliest
            and first != fits[-1]
            and (fits[-1].is_a("name") or not first.is_a("name"))
            and fits[-1] in subjects[-1:]
            and pronoun.has("nominative")
        )
        chosen = first if self.earliest else fits[-1]
        self._genders[chosen] = gender
        self._receivers.update([chosen] if receives else [])
        return frozenset({chosen})

    def _named_in_sentence(self, gender: str) -> set[Thing]:
        return {
            m.thing for m in self.mentions[self._sentence_start :] if self._may_be(m.thing, gender)
        }

    def _may_be(self, thing: Thing, gender: str) -> bool:
        known = self._genders.get(thing) or next((g for g in _GENDERS if thing.is_a(g)), gender)
        is_person = thing.is_a("person") or thing in self._genders
        return is_person and known == gender and thing != SPEAKER
