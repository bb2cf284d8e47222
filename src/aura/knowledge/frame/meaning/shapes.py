"""What a story about a figure says of its shape, its sides, its boundary and its surface."""

from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.comparisons import SCALAR
from aura.knowledge.frame.meaning.premises import Schema, asked_in, lemma_of, with_inner_clauses
from aura.knowledge.frame.meaning.themes import is_frequency
from aura.knowledge.frame.model import Description, Mention, Thing, attribute, measure_of
from aura.knowledge.frame.words import common_word

_SHAPES = ("rectangle", "square", "circle", "rectangular", "triangular", "circular", "round")
_TOPICS = frozenset(
    {"area", "perimeter", "volume", "radius", "diameter", "circumference", "wide", "width", "side"}
)
_ENCLOSING = ("enclose", "surround", "fence", "border", "frame")
_EDGINGS = ("fence", "fencing", "ribbon", "trim", "border", "wire", "rope", "tape", "lace")
_COVERING = ("cover", "carpet", "tile", "pave")
_GAPS = ("side", "edge", "gate", "door", "window", "opening")
_FLOORS = ("floor", "ground", "surface")
_STAGED = frozenset({"negated", "hedged", "left", "initial", "still", "each", "apiece"})


class Shapes(Schema):
    """Turns each of these into a measure of the figure. All other clauses are ordinary."""

    @staticmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        powers = any(lemma.startswith(("square ", "cubic ")) for lemma in lemmas)
        sized = powers and any(size.breadth or size.scale for c in clauses for size in c.objects)
        return sized or not _TOPICS.isdisjoint(lemmas)

    def statement(self, clause: Clause) -> bool:
        self._plain_standards(clause)
        readers = (self._shape, self._pi, self._side, self._boundary, self._laps)
        if not clause.marks & _STAGED and any(read(clause) for read in readers):
            return True
        girth = any(word.text == "around" for word in self.words_of(clause))
        sized = any(_measures(size, "length") and not size.scale for size in clause.objects)
        if girth and sized and clause.verb and clause.verb.has("be"):
            raise unsupported("shape", "this may be the distance around it", clause.span)
        return False

    def _shape(self, clause: Clause) -> bool:
        """ "The mat is a square", "is round" and "is in the shape of a triangle"."""
        verb, subject = clause.verb, clause.subject
        if not (subject and verb and verb.verb in ("be", "shape")) or clause.quantified:
            return False
        said = [*clause.objects, *(adjunct.phrase for adjunct in clause.adjuncts)]
        said = [p.of if p.of and lemma_of(p) == "shape" else p for p in said]
        words = [*clause.states, *(w for p in said for w in (*p.modifiers, p.head) if w)]
        named = any(word.lemma in _SHAPES or word.has("is:figure") for word in words)
        if not named or len(said) + len(clause.states) != 1 or clause.tails:
            return False
        names = {word.lemma for word in words}
        discourse = self.reader.discourse
        discourse.note_subject(things := discourse.entities(subject))
        shaped = (replace(thing, modifiers=thing.modifiers | names) for thing in things)
        self.frame.objects += [Mention(thing, clause.span) for thing in shaped]
        return True

    def _pi(self, clause: Clause) -> bool:
        value = clause.objects[0] if len(clause.objects) == 1 else None
        if not (lemma_of(clause.subject) == "pi" and value and value.number):
            return False
        self.reader.stated(value.number, Description(Thing("factor"), attribute("pi")), value)
        return True

    def _side(self, clause: Clause) -> bool:
        """Each of a list of sides: "its sides are 3 cm, 4 cm and 5 cm"."""
        subject, length = clause.subject, clause.objects[-1] if clause.objects else None
        if not (subject and length and length.number and _measures(length, "length")):
            return False
        if length.scale not in ("", "length") or length.comparative or clause.adjuncts:
            return False
        last = self.frame.quantities[-1].about if self.frame.quantities else None
        if "gapped" in clause.marks and last and last.act.is_a("side"):
            about = last
        elif lemma_of(subject) == "side" and subject.plural and not subject.modifiers:
            about = self._measure("side", subject.of or subject.possessor)
        else:
            return False
        self.reader.stated(length.number, replace(about, kind=self._kind(length)), length)
        return True

    def _boundary(self, clause: Clause) -> bool:
        """The fence that is used "to enclose the garden" is as long as its perimeter."""
        length, figure = clause.objects[0] if clause.objects else None, _enclosed(clause)
        if not (figure and length and length.number and _measures(length, "length")):
            return False
        spans = _is_impersonal(clause) or act_of(clause).is_a("use", "need", "take")
        if not spans or _amounts(clause) != [length]:
            return False
        about = replace(self._measure("perimeter", figure), kind=self._kind(length))
        self.reader.stated(length.number, about, length)
        return True

    def _laps(self, clause: Clause) -> bool:
        """Who runs "around the field 3 times" runs 3 times its perimeter."""
        figure, amounts = _enclosed(clause), _amounts(clause)
        count = amounts[0] if len(amounts) == 1 else None
        if not (figure and count and count.number and act_of(clause).is_a("move")):
            return False
        if not (is_frequency(count) or lemma_of(count) == "lap") or len(clause.adjuncts) > 1:
            return False
        reader = self.reader
        reader.order += 2
        about = reader.scenes.scene(replace(clause, objects=[], adjuncts=[]), None).about
        reader.relate(
            "comparison",
            clause.span,
            compared=reader.add(replace(about, kind=measure_of("length")), clause.span),
            standard=reader.add(self._measure("perimeter", figure), figure.span, "reference"),
            factor=reader.stated(count.number, SCALAR, count, "scalar"),
        )
        return True

    def _plain_standards(self, clause: Clause) -> None:
        """ "As long as it is wide" compares with its width, and "is the area of" equates."""
        for at, phrase in enumerate(clause.objects):
            standard = phrase.standard
            if standard and standard.subject and len(standard.states) == 1:
                if scale := standard.states[0].feature("scale"):
                    noun = common_word(scale, standard.span)
                    named = Phrase(standard.span, head=noun, possessor=standard.subject)
                    phrase.standard = Clause(standard.span, "standard", named)
            elif _names_a_measure(phrase) and _names_a_measure(clause.subject):
                standard = Clause(phrase.span, "standard", phrase)
                clause.objects[at] = Phrase(phrase.span, marks={"degree"}, standard=standard)

    def question(self, clause: Clause) -> bool:
        asked = asked_in(clause)
        if asked is None or asked.comparative or clause.marks & _STAGED or clause.sides:
            return False
        subject, others = clause.subject, [p for p in _amounts(clause) if p is not asked]
        if subject and lemma_of(subject) in ("side", "edge") and asked.scale == "length":
            if subject.modifiers or others not in ([], [subject]) or subject.plural:
                return False
            self.reader.consumed.update(filter(None, [subject.number]))
            about = self._measure("side", subject.of or subject.possessor)
        elif others or asked.modifiers or "equation" in clause.marks:
            return False
        elif (figure := _enclosed(clause)) and _asks_for_length(clause, asked):
            about = self._measure("perimeter", figure)
        elif _is_cubic(asked) and (figure := _filled(clause)):
            about = self._measure("volume", figure)
        elif _measures(asked, "area") and (figure := _covered(clause)):
            about = self._measure("area", None if lemma_of(figure) in _FLOORS else figure)
        else:
            return False
        if about.act.is_a("perimeter", "area") and self._may_leave_a_gap():
            raise unsupported("condition", "not all of this may be needed", clause.span)
        named_unit = asked.head and asked.head.unit
        self.ask(replace(about, kind=self._kind(asked)) if named_unit else about, clause, asked)
        return True

    def _may_leave_a_gap(self) -> bool:
        """A side against a wall needs no fence, nor does a stretch for which there is "some"."""
        nouns = {
            word.lemma
            for before, word in pairwise(self.words)
            if not word.has("is:attribute") and before.text != "each" and not word.has("plural")
        }
        in_hand = any(
            q.about.has("some") and q.about.act.is_a("hold") for q in self.frame.quantities
        )
        return in_hand or not nouns.isdisjoint(_GAPS)

    def _measure(self, name: str, figure: Phrase | None) -> Description:
        owners = self.reader.discourse.entities(figure) if figure else frozenset()
        return Description(self.reader.scale_kind(name), attribute(name), owners)

    def _kind(self, amount: Phrase) -> Thing:
        return self.reader.discourse.kind(replace(amount, of=None))

    def relate(self) -> None:
        """The formulas of a figure hold unsaid."""


def _measures(phrase: Phrase, dimension: str) -> bool:
    unit = phrase.head and phrase.head.unit
    return bool(unit and unit.dimension == dimension)


def _amounts(clause: Clause) -> list[Phrase]:
    return [phrase for phrase in clause.phrases() if phrase.quantified]


def _names_a_measure(phrase: Phrase | None) -> bool:
    if phrase is None or any(inner.quantified or "same" in inner.marks for inner in phrase.walk()):
        return False
    return bool(
        phrase.head and phrase.head.has("is:scale_noun") and (phrase.of or phrase.possessor)
    )


def _enclosed(clause: Clause) -> Phrase | None:
    """What a clause goes "around", or encloses."""
    found = []
    for inner in with_inner_clauses(clause):
        found += [a.phrase for a in inner.adjuncts if a.preposition == "around"]
        if inner.verb and inner.verb.verb in _ENCLOSING:
            found += [phrase for phrase in inner.objects if not phrase.quantified]
    whole = [p.of if p.of and lemma_of(p) in ("edge", "outside", "perimeter") else p for p in found]
    return whole[0] if len(whole) == 1 and not whole[0].plural else None


def _is_impersonal(clause: Clause) -> bool:
    """ "It is 40 meters around the yard"."""
    subject = clause.subject
    return bool(clause.verb and clause.verb.has("be") and subject and subject.pronoun)


def _asks_for_length(clause: Clause, asked: Phrase) -> bool:
    """ "How much fence is needed" and "how far is it", but not "how far did she run"."""
    if _is_impersonal(clause):
        return _measures(asked, "length") or asked.scale in ("length", "distance")
    wanted = clause.marks & {"goal", "future"} or act_of(clause).is_a("need", "take")
    return bool(wanted and (_measures(asked, "length") or lemma_of(asked) in _EDGINGS))


def _covered(clause: Clause) -> Phrase | None:
    """What a question covers, or is about: "... are needed to cover the floor", "is the room"."""
    clauses = list(with_inner_clauses(clause))
    covering = [inner for inner in clauses if inner.verb and inner.verb.verb in _COVERING]
    found = [p for inner in covering for p in inner.objects if not p.quantified]
    if not found and act_of(clause).is_a("need"):
        found = [a.phrase for a in clause.adjuncts if a.preposition == "for"]
    if not found and len(clauses) == 1 and clause.verb and clause.verb.verb in ("be", *_COVERING):
        found = [p for p in clause.phrases() if not p.quantified and p.marks - {"possessing"}]
    solid = any(phrase.head and phrase.head.has("is:container") for phrase in found)
    return found[0] if len(found) == 1 and not (found[0].plural or solid) else None


def _is_cubic(asked: Phrase) -> bool:
    return _measures(asked, "volume") and lemma_of(asked).startswith("cubic")


def _filled(clause: Clause) -> Phrase | None:
    """The one thing that a question fills, or of which it asks what it can hold."""
    filling = [inner for inner in with_inner_clauses(clause) if act_of(inner).is_a("fill")]
    found = [phrase for inner in filling for phrase in inner.objects if not phrase.quantified]
    if clause.verb and clause.verb.verb == "hold" and clause.subject:
        found.append(clause.subject)
    whole = len(found) == 1 and not (found[0].plural or found[0].quantified or clause.adjuncts)
    return found[0] if whole else None
