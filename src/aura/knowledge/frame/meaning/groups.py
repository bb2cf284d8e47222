"""Stocks that are dealt into like groups, and lots of several sizes that come to one total."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.premises import Schema, asked_in, lemma_of, with_inner_clauses
from aura.knowledge.frame.meaning.references import is_somebody
from aura.knowledge.frame.model import ANY, HAVE, UNSTATED, Description, Thing
from aura.knowledge.frame.words import Word, common_word

_EXTREMES = {
    **dict.fromkeys(("greatest", "largest", "biggest", "highest", "maximum", "most"), "greatest"),
    **dict.fromkeys(("longest", "widest"), "greatest"),
    **dict.fromkeys(("least", "smallest", "lowest", "shortest", "fewest", "minimum"), "least"),
}
_SORTS = ("kind", "type", "sort", "color", "colour", "flavor", "variety", "item")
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
    supposed = ""  # the end that "if she makes the greatest number of kits" picks

    @staticmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        return any(_extreme(clause) for clause in clauses if _asks_or_supposes(clause))

    def statement(self, clause: Clause) -> bool:
        if self._lots(clause):
            return True
        numbers = [word for word in self.words_of(clause) if word.has("number")]
        lots = {group.head for fact in self.counted() for group in fact.about.per}
        if not numbers and any(
            a.preposition == "in" and lemma_of(a.phrase) in lots and not a.phrase.marks
            for a in clause.adjuncts
        ):
            raise unsupported("condition", "the size of these lots is not given", clause.span)
        if not all(_is_idle_number(number, clause) for number in numbers):
            return self._stocks(clause)
        said = self._premises_of(clause)
        if clause.link == "if" and (named := _extreme(clause)):
            self.supposed = _end_of(named)
        elif not (said or clause.marks & {"wish", "goal"}):
            return False
        self._check_plain(clause)
        self.frame.marks |= said
        self.premises += (clause,)
        self.account_for(clause)
        return True

    def _stocks(self, clause: Clause) -> bool:
        """The counts are ordinary, but "has 9 pens to share equally" holds premises too."""
        self.frame.marks |= self._premises_of(clause)
        deals = any(_is_dealing(inner) for inner in with_inner_clauses(clause))
        self.frame.marks |= {"no_remainder"} if deals else set()
        if supplies := _supplies(clause):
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
        lots = [phrase for phrase in (*clause.objects, *placed) if _size_of(phrase)]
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
            size = _size_of(lot)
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
            or any(_equates(phrase) and not _is_of_size(phrase) for phrase in phrases)
            or _pairs_off(clause),
            "equal_sizes": any(map(_is_of_size, phrases)),
            "no_remainder": any(map(_leaves_nothing, clauses)),
            "unmixed": any(map(_is_one_sort, phrases))
            or any(word.text in _UNMIXED for word in self.words_of(clause)),
        }
        return {premise for premise, holds in found.items() if holds}

    def _check_plain(self, clause: Clause) -> None:
        """A premise may not also compare, deny, or hold something back."""
        compares = any(p.direction or p.factor for p in clause.phrases())
        words = self.words_of(clause)
        uneven = any(word.text in _UNEVEN and word.text != "even" for word in words)
        uneven |= any(word.text == "even" for p in clause.phrases() for word in p.modifiers)
        unsure = self._hedges(clause)
        clauses = list(with_inner_clauses(clause))
        denies = any("negated" in c.marks and not _leaves_nothing(c) for c in clauses)
        withholds = any(act_of(c).is_a(*_WITHHOLDING) and not _is_dealt(c) for c in clauses)
        leaves = any("left" in c.marks and not _leaves_nothing(c) for c in clauses)
        if compares or uneven or unsure or denies or withholds or leaves:
            raise unsupported("condition", "this may change the groups", clause.span)

    def _hedges(self, clause: Clause) -> bool:
        return any(word.has("hedged") and not word.has("proviso") for word in self.words_of(clause))

    def question(self, clause: Clause) -> bool:
        asked, named = asked_in(clause), _extreme(clause)
        if asked is None or not (named or self.supposed):
            return False
        words = self.words_of(clause)
        if not all(_is_idle_number(word, clause) for word in words if word.has("number")):
            return False
        self._check_plain(clause)
        self.frame.marks |= self._premises_of(clause)
        self.asking = (clause,)
        about = self._wanted(named or asked, clause)
        end = _end_of(named) if named else self.supposed
        self.ask(about.marked(end, *["supposed"] * (not named)), clause, named or asked)
        self.reader.consumed.update(words)
        return True

    def _wanted(self, named: Phrase, clause: Clause) -> Description:
        """What is counted, whose it is, and whether it is counted for each of something."""
        discourse = self.reader.discourse
        clauses, phrases = list(with_inner_clauses(clause)), list(clause.phrases())
        adjuncts = [adjunct for inner in clauses for adjunct in inner.adjuncts]
        groups = [a.phrase for a in adjuncts if _is_each_group(a.preposition, a.phrase)]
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
        if named.head and named.head.has("is:scale_noun"):
            return self.reader.scale_kind("width") if _is_extent(named.head) else Thing("measure")
        things = named.of if named.head and named.head.has("is:amount") else named
        while things and lemma_of(things) in _SORTS and (things.of or "each" in things.marks):
            things = things.of
        if things and things.number and things.number.unit:
            return self.reader.discourse.kind(things)
        if things is None or not (things.head or things.members):
            return UNSTATED
        narrowing = [w for w in things.modifiers if w.text not in (*_EXTREMES, *_IDLE)]
        sorted_out = things.of and lemma_of(things.of) in _SORTS
        bare = replace(things, modifiers=narrowing, of=None if sorted_out else things.of)
        kind = self.reader.discourse.kind(bare)
        if kind.measured and lemma_of(bare) == "cup" and not bare.of:  # they come in packs
            return Thing("cup", frozenset(word.lemma for word in narrowing))
        return kind

    def relate(self) -> None:
        target, counts = self.frame.target, self.counted()
        assert target
        if not target.about.has("greatest", "least"):
            raise unsupported(
                "question", "this does not ask for the most or the least", target.span
            )
        kinds = [count.about.kind for count in counts]
        kinds = (
            [] if any(kind.measured for kind in kinds) and target.about.has("greatest") else kinds
        )
        for premise in self.premises:
            if _singles_out(premise, kinds):
                raise unsupported("condition", "this holds for only some of them", premise.span)
        least = target.about.has("least")
        lots = {group.head for count in counts for group in count.about.per}
        if any(_equates_totals(clause, lots) for clause in (*self.premises, *self.asking)):
            self.frame.marks.add("equal_totals")
        hosts = (p.pronoun for clause in self.premises for p in clause.phrases() if p.pronoun)
        if any(host.text.endswith("self") for host in hosts) and target.about.kind.is_a("person"):
            raise unsupported("condition", "whoever shares may be one of these", target.span)
        relation = self.reader.relate(
            "common multiple" if least else "common divisor", target.span, extreme=target
        )
        relation.parts = tuple(counts)


def _asks_or_supposes(clause: Clause) -> bool:
    return "equation" in clause.marks or clause.link == "if"


def _extreme(clause: Clause) -> Phrase | None:
    """The phrase of "the greatest number of kits"."""
    phrases = filter(None, (clause.subject, *clause.objects))
    return next((p for p in phrases if any(w.text in _EXTREMES for w in p.modifiers)), None)


def _end_of(named: Phrase) -> str:
    return next(_EXTREMES[word.text] for word in named.modifiers if word.text in _EXTREMES)


def _is_extent(scale: Word) -> bool:
    return scale.lemma in ("length", "width", "side")


def _supplies(clause: Clause) -> Phrase | None:
    """The counted things of "makes kits using 9 pens" and "makes kits out of 9 pens"."""
    if not act_of(clause).is_a("create") or any(made.quantified for made in clause.objects):
        return None
    used = [p for tail in clause.tails if act_of(tail).is_a("use") for p in tail.objects]
    used += [a.phrase for a in clause.adjuncts if a.preposition in ("out of", "from", "with")]
    return used[0] if len(used) == 1 and used[0].number and "contents" not in clause.marks else None


def _size_of(lot: Phrase) -> Phrase | None:
    """The 6 of "packs of 6", and of "6-liter cans"."""
    size = lot.size or lot.of
    uncounted = lot.head and lot.plural and not lot.quantified
    return size if uncounted and size and size.number and not size.comparative else None


def _is_idle_number(number: Word, clause: Clause) -> bool:
    """The "one" of "no one", "only one color" and "one cup for every plate" is no stock."""
    counted = (phrase for phrase in clause.phrases() if phrase.number is number)
    idle = any("none" in phrase.marks or _is_one_sort(phrase) for phrase in counted)
    return number.value == 1 and (idle or _pairs_off(clause))


def _pairs_off(clause: Clause) -> bool:
    """ "She wants one cup for every plate"."""
    ones = [p for p in clause.objects if p.number and p.number.value == 1]
    each = [a.phrase for a in clause.adjuncts if a.preposition == "per" and not a.phrase.quantified]
    return len(ones) == len(each) == 1 and act_of(clause).is_a("wish", "need")


def _is_one_sort(phrase: Phrase) -> bool:
    sort = lemma_of(phrase) in (*_SORTS, "grade", "species", "size") and lemma_of(phrase) != "item"
    return sort and bool(phrase.number and phrase.number.value == 1)


def _equates(phrase: Phrase) -> bool:
    """ "The same number", "identical kits" and "as many cups as plates", but not "the same day"."""
    if "degree" in phrase.marks:
        return not phrase.factor and bool(phrase.standard and phrase.standard.subject)
    head = phrase.head
    elsewhere = head and (head.has("is:period", "is:person") or head.lemma in ("time", "place"))
    return "same" in phrase.marks and not elsewhere


def _is_of_size(phrase: Phrase) -> bool:
    """Groups "of the same size" need not have the same things in them."""
    return "same" in phrase.marks and lemma_of(phrase) in ("size", "length", "width")


def _equates_totals(clause: Clause, lots: set[str]) -> bool:
    """ "The same number of forks as spoons", but not of packs, and not the same price."""
    for phrase in filter(_equates, clause.phrases()):
        counts = "degree" in phrase.marks or bool(phrase.head and phrase.head.has("is:amount"))
        if counts and lots.isdisjoint(map(lemma_of, phrase.walk())):
            return not act_of(clause).is_a("pay", "cost")
    return _pairs_off(clause)


def _leaves_nothing(clause: Clause) -> bool:
    """ "No pens are left", "does not want any left over", "uses all of them"."""
    phrases = list(filter(None, (clause.subject, *clause.objects)))
    denied = ("negated" in clause.marks) != any("none" in phrase.marks for phrase in phrases)
    over = "left" in clause.marks or any(p.marks & {"rest", "left", "extra"} for p in phrases)
    if "no_remainder" in clause.marks or (denied and (over or act_of(clause).is_a("waste"))):
        return True
    dealt = [clause.subject] if "passive" in clause.marks else clause.objects
    whole = any(p and (p.marks & {"all", "each"} or _is_dealing(clause)) for p in dealt)
    return (
        whole
        and "negated" not in clause.marks
        and act_of(clause).is_a("use", "put", "split", "cut")
    )


def _is_dealing(clause: Clause) -> bool:
    """Whoever divides, cuts up or has to ship some things does so with all of them."""
    some = any(
        "vague" in phrase.marks or (phrase.of and not phrase.head) for phrase in clause.objects
    )
    act = act_of(clause)
    bound_for = act.is_a("give", "put") and (clause.link == "to" or "goal" in clause.marks)
    return not some and (bound_for or (act.is_a("split", "cut") and "able" not in clause.marks))


def _is_dealt(clause: Clause) -> bool:
    """ "Each guest eats the same number"."""
    return any("same" in phrase.marks for phrase in clause.objects)


def _is_each_group(preposition: str, phrase: Phrase) -> bool:
    """ "In each box", "per row" and "in a row"."""
    if preposition == "per":
        return True
    one = "each" in phrase.marks or (preposition in ("in", "on") and "indefinite" in phrase.marks)
    return one and bool(phrase.head)


def _singles_out(premise: Clause, kinds: list[Thing]) -> bool:
    """Whether a premise names one stock and not another, or takes only "some" of them."""
    phrases = list(premise.phrases())
    words = {w.lemma for p in phrases for w in (p.head, *p.modifiers) if w}
    names = [
        {kind.head, *kind.modifiers, *([kind.stuff.head] if kind.stuff else [])} for kind in kinds
    ]
    shared = set.intersection(*names) if names else set()
    named = {bool(words & (own - shared)) for own in names if own - shared}
    heads = {kind.head for kind in kinds}
    few = [phrase for phrase in phrases if phrase.marks & {"vague", "indefinite"}]
    some = any(not phrase.head or lemma_of(phrase) in heads for phrase in few)
    return len(named) > 1 or (some and not _leaves_nothing(premise))
