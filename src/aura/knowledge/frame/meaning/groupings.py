"""Tests on the form of a clause, for what it says of like groups and of equal totals."""

from msgspec.structs import replace

from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.premises import lemma_of
from aura.knowledge.frame.meaning.questions import EXTREMES
from aura.knowledge.frame.model import Thing
from aura.knowledge.frame.words import Word

SORTS = ("kind", "type", "sort", "color", "colour", "flavor", "variety", "item")


def supposed_extreme(clause: Clause) -> Phrase | None:
    """The phrase of "makes the greatest number of kits", or of like ones "as long as possible"."""
    if "question" in clause.marks:
        return None
    if (clause.link == "if" or "wish" in clause.marks) and named_extreme(clause) in clause.objects:
        return named_extreme(clause)
    phrases = list(clause.phrases())
    utmost = [
        phrase
        for phrase in phrases
        if "degree" in phrase.marks and phrase.standard and _is_possible(phrase.standard)
    ]
    alike = utmost and ("same" in utmost[0].marks or utmost[0].scale in ("length", "width"))
    return utmost[0] if alike and any("same" in phrase.marks for phrase in phrases) else None


def _is_possible(standard: Clause) -> bool:
    return bool(standard.subject and [w.text for w in standard.subject.modifiers] == ["possible"])


def descriptions_in(clause: Clause) -> list[Clause]:
    """What a relative clause says, of "a number that is divisible by ...", as a statement."""
    described = [phrase for phrase in clause.phrases() if phrase.clause and not phrase.number]
    counted = sum(bool(phrase.number) for phrase in clause.phrases())
    return [
        replace(phrase.clause, subject=replace(phrase, clause=None))
        for phrase in described
        if phrase.clause
        and not phrase.clause.subject
        and counted == sum(bool(inner.number) for inner in phrase.clause.phrases())
    ]


def named_extreme(clause: Clause) -> Phrase | None:
    """The phrase of "the greatest number of kits"."""
    phrases = filter(None, (clause.subject, *clause.objects))
    return next((p for p in phrases if any(w.text in EXTREMES for w in p.modifiers)), None)


def end_of(named: Phrase) -> str:
    ends = (EXTREMES[word.text] for word in named.modifiers if word.text in EXTREMES)
    return next(ends, "greatest")


def is_extent(scale: Word) -> bool:
    return scale.lemma in ("length", "width", "side")


def supplies_of(clause: Clause) -> Phrase | None:
    """The counted things of "makes kits using 9 pens" and "makes kits out of 9 pens"."""
    if not act_of(clause).is_a("create") or any(made.quantified for made in clause.objects):
        return None
    used = [p for tail in clause.tails if act_of(tail).is_a("use") for p in tail.objects]
    used += [a.phrase for a in clause.adjuncts if a.preposition in ("out of", "from", "with")]
    return used[0] if len(used) == 1 and used[0].number and "contents" not in clause.marks else None


def size_of(lot: Phrase) -> Phrase | None:
    """The 6 of "packs of 6", and of "6-liter cans"."""
    size = lot.size or lot.of
    uncounted = lot.head and lot.plural and not lot.quantified
    return size if uncounted and size and size.number and not size.comparative else None


def is_idle_number(number: Word, clause: Clause) -> bool:
    """The "one" of "no one", "only one color" and "one cup for every plate" is no stock."""
    counted = (phrase for phrase in clause.phrases() if phrase.number is number)
    idle = any("none" in phrase.marks or is_one_sort(phrase) for phrase in counted)
    return number.value == 1 and (idle or pairs_off(clause))


def pairs_off(clause: Clause) -> bool:
    """ "She wants one cup for every plate"."""
    ones = [p for p in clause.objects if p.number and p.number.value == 1]
    each = [a.phrase for a in clause.adjuncts if a.preposition == "per" and not a.phrase.quantified]
    return len(ones) == len(each) == 1 and act_of(clause).is_a("wish", "need", "hold")


def is_one_sort(phrase: Phrase) -> bool:
    """ "Only one kind of tree"."""
    noun = phrase.head or next(iter(phrase.modifiers), None)
    sort = noun and noun.lemma in {*SORTS, "grade", "species", "size"} - {"item"}
    return bool(sort and phrase.number and phrase.number.value == 1)


def equates(phrase: Phrase) -> bool:
    """ "The same number", "identical kits" and "as many cups as plates", but not "the same day"."""
    if "degree" in phrase.marks:
        other = phrase.standard and phrase.standard.subject and not _is_possible(phrase.standard)
        return "same" in phrase.marks or bool(other and not phrase.factor)
    head = phrase.head
    elsewhere = head and (head.has("is:period", "is:person") or head.lemma in ("time", "place"))
    return "same" in phrase.marks and not elsewhere


def is_of_size(phrase: Phrase) -> bool:
    """Groups "of the same size" need not have the same things in them."""
    return "same" in phrase.marks and lemma_of(phrase) in ("size", "length", "width")


def equates_totals(clause: Clause, lots: set[str]) -> bool:
    """ "The same number of forks as spoons", but not of packs, and not the same price."""
    for phrase in filter(equates, clause.phrases()):
        counts = "degree" in phrase.marks or bool(phrase.head and phrase.head.has("is:amount"))
        if counts and lots.isdisjoint(map(lemma_of, phrase.walk())):
            return not act_of(clause).is_a("pay", "cost")
    return pairs_off(clause)


def leaves_nothing(clause: Clause) -> bool:
    """ "No pens are left", "does not want any left over", "uses all of them"."""
    phrases = list(filter(None, (clause.subject, *clause.objects)))
    denied = ("negated" in clause.marks) != any("none" in phrase.marks for phrase in phrases)
    over = "left" in clause.marks or any(p.marks & {"rest", "left", "extra"} for p in phrases)
    if "no_remainder" in clause.marks or (denied and (over or act_of(clause).is_a("waste"))):
        return True
    dealt = [clause.subject] if "passive" in clause.marks else clause.objects
    everything = any(phrase and phrase.marks & {"all", "each"} for phrase in dealt)
    if "negated" in clause.marks:
        return False
    if everything and act_of(clause).is_a("use", "put", "give", "split", "cut"):
        return True
    return is_dealing(clause) and any(
        p and _is_known(p)
        for p in (*dealt, clause.subject if act_of(clause).is_a("move") else None)
    )


def _is_known(things: Phrase) -> bool:
    return bool(things.pronoun or things.possessor or things.marks & {"definite", "all"})


def is_dealing(clause: Clause) -> bool:
    """Whoever divides some things, sets them in rows or has to ship them does so with them all."""
    some = any(
        "vague" in p.marks or (p.of and not p.head and "all" not in p.marks) for p in clause.objects
    )
    act = act_of(clause)
    bound_for = act.is_a("give", "put") and (clause.link == "to" or "goal" in clause.marks)
    groups = [a.phrase for a in clause.adjuncts if a.preposition in ("in", "into", "among")]
    grouped = any(
        g.plural and not _is_known(g) and not size_of(g) for g in groups
    ) and not act.is_a("hold", "gain", "keep")
    return not some and (
        bound_for or ((grouped or act.is_a("split", "cut")) and "able" not in clause.marks)
    )


def is_dealt(clause: Clause) -> bool:
    """ "Each guest eats the same number"."""
    return any("same" in phrase.marks for phrase in clause.objects)


def is_each_group(preposition: str, phrase: Phrase) -> bool:
    """ "In each box", "per row" and "in a row"."""
    if preposition == "per":
        return True
    one = "each" in phrase.marks or (preposition in ("in", "on") and "indefinite" in phrase.marks)
    return one and bool(phrase.head)


def singles_out(premise: Clause, kinds: list[Thing]) -> bool:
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
    return len(named) > 1 or (some and not leaves_nothing(premise))
