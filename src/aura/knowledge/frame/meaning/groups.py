"""Stocks that are dealt into like groups, and lots of several sizes that come to one total."""

from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.groupings import (
    SORTS,
    descriptions_in,
    end_of,
    equates,
    equates_totals,
    is_dealing,
    is_dealt,
    is_each_group,
    is_extent,
    is_idle_number,
    is_of_size,
    is_one_sort,
    leaves_nothing,
    named_extreme,
    pairs_off,
    singles_out,
    size_of,
    supplies_of,
    supposed_extreme,
)
from aura.knowledge.frame.meaning.premises import Schema, asked_in, lemma_of, with_inner_clauses
from aura.knowledge.frame.meaning.questions import EXTREMES
from aura.knowledge.frame.meaning.references import is_somebody
from aura.knowledge.frame.model import ANY, HAVE, UNSTATED, Description, Thing
from aura.knowledge.frame.words import common_word

_UNMIXED = ("unmixed", "separate", "separately")
_IDLE = ("possible", "total")
_UNEVEN = ("different", "odd", "even", "prime", "free", "half")
_WITHHOLDING = ("keep", "save", "lose", "eat", "remove", "earmark")


class Groups(Schema):
    """Reads the premises of a question for the greatest or the least number.

    They mark the frame: groups are made "evenly" or have "equal_sizes", leave "no_remainder" and
    may be "unmixed"; lots come to "equal_totals".
    A premise that names some of the stocks must name them all.
    """

    premises: tuple[Clause, ...] = ()
    asking: tuple[Clause, ...] = ()
    supplied = False
    supposed: Phrase | None = None  # the kits of "she makes as many like kits as possible"

    @staticmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        if lemmas.isdisjoint((*EXTREMES, "possible")):
            return False
        return any(
            named_extreme(c) if "equation" in c.marks else supposed_extreme(c) for c in clauses
        )

    def statement(self, clause: Clause) -> bool:
        if self._lots(clause) or any(map(self._lots, descriptions_in(clause))):
            return True
        numbers = [word for word in self.words_of(clause) if word.has("number")]
        lots = {group.head for fact in self.counted() for group in fact.about.per}
        bare = [a.phrase for a in clause.adjuncts if a.preposition == "in" and not a.phrase.marks]
        if not numbers and lots.intersection(map(lemma_of, bare)):
            raise unsupported("condition", "the size of these lots is not given", clause.span)
        if not all(is_idle_number(number, clause) for number in numbers):
            return self._stocks(clause)
        said, supposed = self._premises_of(clause), supposed_extreme(clause)
        if not (said or supposed or clause.marks & {"wish", "goal"}):
            self._check_stocks_untouched(clause)
            return False
        made = {lemma_of(p) for told in self.premises for p in told.objects if "same" in p.marks}
        if is_dealing(clause) and made.intersection(map(lemma_of, clause.objects)) - {""}:
            raise unsupported("condition", "the groups are grouped again", clause.span)
        self._check_plain(clause)
        self.supposed = supposed or self.supposed
        self.frame.marks |= said
        self.premises += (clause,)
        self.account_for(clause)
        return True

    def _check_stocks_untouched(self, clause: Clause) -> None:
        """ "She keeps a pen" and "a pen is broken" leave fewer pens to deal out."""
        stocks = {count.about.kind.head for count in self.counted()}
        if any(lemma_of(phrase) in stocks and not phrase.plural for phrase in clause.phrases()):
            raise unsupported("condition", "this may change what is shared", clause.span)

    def _stocks(self, clause: Clause) -> bool:
        """The counts are ordinary, but "has 9 pens to share equally" holds premises too."""
        self.frame.marks |= self._premises_of(clause)
        for dealing in filter(is_dealing, with_inner_clauses(clause)):
            self.frame.marks.add("no_remainder")
            self.reader.harmless += [adjunct.phrase.span for adjunct in dealing.adjuncts]
        if supplies := supplies_of(clause):
            self.supplied = True
        elif self.supplied and "gapped" in clause.marks:
            supplies = clause.objects[-1]
        else:
            return False
        uses = common_word("uses", clause.span)
        marks = clause.marks & {"gapped", "negated", "hedged"}
        self.reader.assert_amount(
            Clause(clause.span, subject=clause.subject, verb=uses, objects=[supplies], marks=marks),
            supplies,
        )
        self.frame.marks.add("no_remainder")
        return True

    def _lots(self, clause: Clause) -> bool:
        """ "Stacks plates in piles of 12" and "carries loads of 18 crates" size each lot."""
        placed = [a.phrase for a in clause.adjuncts if a.preposition in ("in", "into")]
        lots = [phrase for phrase in (*clause.objects, *placed) if size_of(phrase)]
        numbers = [word for word in self.words_of(clause) if word.has("number")]
        if (
            not lots
            or len(lots) != len(numbers)
            or "negated" in clause.marks
            or self._hedges(clause)
        ):
            return False
        self.frame.marks |= self._premises_of(clause)
        reader = self.reader
        things = next((p for p in reversed(clause.objects) if p not in lots), None)
        doer = clause.subject if things or lots[0] in clause.objects else None
        owners = reader.discourse.entities(doer) if doer else frozenset()
        reader.discourse.note_subject(owners)
        for lot in lots:
            size = size_of(lot)
            assert size and size.number and lot.head
            named = size if size.head or size.number.unit else things or clause.subject
            if named is None or named.members:
                return False
            kind = self._wanted_kind(named, [])
            if kind.measured and (stuff := things or (None if doer else clause.subject)):
                kind = replace(kind, stuff=self._wanted_kind(stuff, []))
            reader.order += 2
            about = Description(kind, HAVE, owners, per=(Thing(lot.head.lemma),))
            reader.stated(size.number, about, size)
            reader.discourse.note_kind(kind)
        return True

    def _premises_of(self, clause: Clause) -> set[str]:
        clauses, phrases = list(with_inner_clauses(clause)), list(clause.phrases())
        found = {
            "evenly": any("evenly" in c.marks for c in clauses)
            or any(equates(phrase) and not is_of_size(phrase) for phrase in phrases)
            or pairs_off(clause),
            "equal_sizes": any(map(is_of_size, phrases)),
            "no_remainder": any(map(leaves_nothing, clauses)),
            "unmixed": any(map(is_one_sort, phrases))
            or any(word.text in _UNMIXED for word in self.words_of(clause)),
        }
        return {premise for premise, holds in found.items() if holds}

    def _check_plain(self, clause: Clause) -> None:
        """A premise may not also compare, deny, or hold something back."""
        compares = any(p.direction or p.factor for p in clause.phrases())
        words = self.words_of(clause)
        uneven = any(word.text in _UNEVEN and word.text != "even" for word in words)
        uneven |= any(word.text == "even" for p in clause.phrases() for word in p.modifiers)
        uneven |= any(a.text == "as" and b.has("less") for a, b in pairwise(words))
        unsure = self._hedges(clause)
        clauses = list(with_inner_clauses(clause))
        denies = any("negated" in c.marks and not leaves_nothing(c) for c in clauses)
        withholds = any(act_of(c).is_a(*_WITHHOLDING) and not is_dealt(c) for c in clauses)
        leaves = any("left" in c.marks and not leaves_nothing(c) for c in clauses)
        if compares or uneven or unsure or denies or withholds or leaves:
            raise unsupported("condition", "this may change the groups", clause.span)

    def _hedges(self, clause: Clause) -> bool:
        return any(word.has("hedged") and not word.has("proviso") for word in self.words_of(clause))

    def question(self, clause: Clause) -> bool:
        asked, named = asked_in(clause), named_extreme(clause)
        if asked is None or not (named or self.supposed):
            return False
        words = self.words_of(clause)
        if not all(is_idle_number(word, clause) for word in words if word.has("number")):
            return False
        if named and any(word.has("ordinal") or word.text == "next" for word in named.modifiers):
            raise unsupported("extreme", "this is not the most or the least", named.span)
        self._check_plain(clause)
        self.frame.marks |= self._premises_of(clause)
        about = self._wanted(named or asked, clause)
        picked = named or self.supposed
        assert picked
        if not named and not (asked.scale and picked.scale == asked.scale):
            groups = lemma_of(picked.of if lemma_of(picked) == "number" else picked)
            if [group.head for group in about.per] == [groups]:
                about = about.marked("supposed")
            elif about.kind.head != groups or about.per or about.act.is_a("sell"):
                return False
        if about.kind.measured and end_of(picked) == "greatest" and not self._is_of_pieces(clause):
            return False
        self.asking = (clause,)
        self.ask(about.marked(end_of(picked)), clause, named or asked)
        self.reader.consumed.update(words)
        return True

    def _is_of_pieces(self, question: Clause) -> bool:
        """Whether a length is asked of what the premises make, and not of what they cut up."""
        made = {
            lemma_of(phrase)
            for premise in self.premises
            for phrase in premise.phrases()
            if phrase not in (premise.subject, *premise.objects)
        }
        heads = [phrase.head for phrase in question.phrases() if phrase.head]
        return all(h.lemma in made or h.has("is:attribute", "unit", "name") for h in heads)

    def _wanted(self, named: Phrase, clause: Clause) -> Description:
        """What is counted, whose it is, and whether it is counted for each of something."""
        discourse = self.reader.discourse
        clauses, phrases = list(with_inner_clauses(clause)), list(clause.phrases())
        adjuncts = [adjunct for inner in clauses for adjunct in inner.adjuncts]
        groups = [a.phrase for a in adjuncts if is_each_group(a.preposition, a.phrase)]
        deeds = [inner for inner in clauses if inner.verb]
        doers = [inner.subject for inner in deeds if inner.subject and inner.subject is not named]
        people = [doer for doer in doers if is_somebody(doer) and "each" not in doer.marks]
        marks = {"able"} if any("able" in inner.marks for inner in clauses) else set()
        spread = [*(c.marks for c in clauses), *(p.marks for p in phrases if p not in groups)]
        if any("each" in found for found in spread):
            marks.add("of_each")
        return Description(
            self._wanted_kind(named, [a.phrase for a in adjuncts if a.preposition == "in"]),
            act_of(deeds[0]) if deeds else ANY,
            frozenset().union(*map(discourse.entities, people)),
            per=tuple(Thing(lemma_of(group)) for group in groups),
            marks=frozenset(marks),
        )

    def _wanted_kind(self, named: Phrase, within: list[Phrase]) -> Thing:
        units = [phrase for phrase in within if phrase.head and phrase.head.unit and phrase.plural]
        if units:
            return self.reader.discourse.kind(units[0])
        if named.scale in ("length", "width"):
            return self.reader.scale_kind("width")
        if named.head and named.head.has("is:scale_noun"):
            return self.reader.scale_kind("width") if is_extent(named.head) else Thing("measure")
        things = named.of if named.head and named.head.has("is:amount") else named
        while things and lemma_of(things) in SORTS and (things.of or "each" in things.marks):
            things = things.of
        if things and things.number and things.number.unit:
            return self.reader.discourse.kind(things)
        if things is None or not (things.head or things.members):
            return UNSTATED
        narrowing = [w for w in things.modifiers if w.text not in (*EXTREMES, *_IDLE)]
        sorted_out = things.of and lemma_of(things.of) in SORTS
        bare = replace(things, modifiers=narrowing, of=None if sorted_out else things.of)
        kind = self.reader.discourse.kind(bare)
        if kind.measured and lemma_of(bare) == "cup" and not bare.of:  # they come in packs
            return Thing("cup", frozenset(word.lemma for word in narrowing))
        return kind

    def relate(self) -> None:
        target, counts = self.frame.target, self.counted()
        assert target
        if not self.asking:
            raise unsupported(
                "question", "this does not ask for the most or the least", target.span
            )
        kinds = [count.about.kind for count in counts]
        kinds = (
            [] if any(kind.measured for kind in kinds) and target.about.has("greatest") else kinds
        )
        for premise in self.premises:
            if singles_out(premise, kinds):
                raise unsupported("condition", "this holds for only some of them", premise.span)
        least = target.about.has("least")
        lots = {group.head for count in counts for group in count.about.per}
        if any(equates_totals(clause, lots) for clause in (*self.premises, *self.asking)):
            self.frame.marks.add("equal_totals")
        hosts = (p.pronoun for clause in self.premises for p in clause.phrases() if p.pronoun)
        if any(host.text.endswith("self") for host in hosts) and target.about.kind.is_a("person"):
            raise unsupported("condition", "whoever shares may be one of these", target.span)
        relation = self.reader.relate(
            "common multiple" if least else "common divisor", target.span, extreme=target
        )
        relation.parts = tuple(counts)
