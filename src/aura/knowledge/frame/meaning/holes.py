"""Places where English calls for a number and the text has none: "she walked miles to school".

The grammar can read most such sentences, and would take them for scenery.
"""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from aura.knowledge.frame.gaps import Gap, Span, inside
from aura.knowledge.frame.grammar.base import is_finite
from aura.knowledge.frame.grammar.sentences import Sentence
from aura.knowledge.frame.grammar.syntax import Clause
from aura.knowledge.frame.meaning.untold import Story
from aura.knowledge.frame.model import ProblemFrame
from aura.knowledge.frame.words import NOTHING, Word

_SCALE_WORDS = ("dozen", "hundred", "thousand", "million")
_TAKE_AN_AMOUNT = ("cost", "weigh", "spend", "earn", "save", "donate", "charge", "make", "need")
_SUSPECTS = frozenset({"unit", "preposition", "opener", "standard_marker", "vague"})


def holes(sentence: Sentence, story: Story, frame: ProblemFrame) -> Iterator[Gap]:
    """A gap for each number that one sentence lacks."""
    words = [NOTHING, NOTHING, *sentence.words, NOTHING]
    spans = [
        word.span
        for at, word in enumerate(sentence.words, start=2)
        if (word.text in (",", "times", *_SCALE_WORDS) or not _SUSPECTS.isdisjoint(word.classes))
        and (_is_bare_unit(words, at, story) or _is_cut(words, at) or _is_bare_member(words, at))
    ]
    spans += _bare_verbs(sentence.clauses, story)
    if inside(frame.question_span, (words[2].span[0], words[-2].span[1])):
        spans += _uncounted_in_question(words, story.plurals, frame)
    for span in spans:
        yield Gap("underdetermined", "unknown_amount", "a number is missing here", span)


def _opens_a_phrase(before: Word) -> bool:
    """Whether whatever comes after this word has no determiner or number of its own."""
    is_verb = before.has("verb", "auxiliary", "particle") and not before.has("adjective", "total")
    is_verb |= before.has("past") and before.has("credit", "debit") and not before.has("total")
    return is_verb or before.text in ("", ",", "and", "but", "by", "for", "to", "with", "then")


def _is_bare_unit(words: list[Word], at: int, story: Story) -> bool:
    """ "Saved dollars", "every ml" and the inches of "5 feet inches tall"."""
    earlier, before, word, following = words[at - 2 : at + 2]
    if word.text in _SCALE_WORDS:
        return _opens_a_phrase(before)
    if not word.unit or word.has("number", "coin", "frequency"):
        return False
    several = word.has("plural") and not word.has("symbol")
    measures = before.text == "of" and earlier.has("is:scale_noun")
    if measures or before.has("each", "opener", "per"):
        return several
    if word.unit.dimension not in story.nouns or word.has("is:container", "is:place"):
        return False
    mixed = bool(before.unit and before.unit.dimension == word.unit.dimension) and several
    mixed &= not before.has("number")
    mixed |= several and before.has("plural") and following.has("ago", "hence")
    names_a_thing = following.has("noun") and not (several or word.has("symbol"))
    names_a_thing |= before.has("ing") and not several  # "a measuring cup"
    in_a_list = earlier.unit is not None and before.text in ("and", "to")
    timed = before.text == "in" and several and words[2].span[0] <= word.span[0]
    timed &= not any(other.has("wh", "command") for other in words)
    return mixed or timed or (_opens_a_phrase(before) and not (names_a_thing or in_a_list))


def _is_cut(words: list[Word], at: int) -> bool:
    """ "Times as many", "a total of.", "1, , 3" and "of them flew off" have lost a number."""
    before, word, following = words[at - 1 : at + 2]
    if word.text == "times":
        scales = following.text in ("as", "that") or following.has("more", "less", "comparative")
        return scales and not (before.has("number", "more", "less") or before.text == "many")
    if word.text == ",":
        return before.text in (",", ":")
    if word.has("opener"):
        return following.text in ("", ",")
    if word.text != "of" or not _opens_a_phrase(before) or before.has("noun", "number"):
        return False
    whole = list(takewhile(lambda w: w.text not in ("", ",") and not w.has("number"), words[at:]))
    if before.has("verb", "auxiliary", "particle"):
        return following.has("indefinite") and any(other.unit for other in whole[:3])
    said = any(is_finite(other) and not other.has("noun") for other in whole)
    has_a_subject = any(other.has("nominative") for other in whole)
    return following.has("indefinite") or (said and not has_a_subject)


def _is_bare_member(words: list[Word], at: int) -> bool:
    """The coat of "$30 on a hat, on a coat and $9 on socks"."""
    before, link = words[at - 1 : at + 1]
    if before.text not in (",", "and") or link.text not in ("on", "to", "in", "for", "from"):
        return False
    member = list(takewhile(lambda word: word.text not in ("", ",", "and"), words[at + 1 :]))
    if any(word.has("number", "wh", "nominative", "auxiliary", "unit") for word in member):
        return False
    verbs = (word for word in member if word.has("past") and not word.has("noun"))
    after = words[at + len(member) + 2 :]
    opens_clause = any(verbs) or any(word.has("nominative", "name") for word in after[:1])
    opens_clause |= before.text == "," and any(word.has("wh") for word in after[:1])
    return not opens_clause and any(
        word.text == link.text and (previous.has("number") or previous.unit)
        for previous, word in pairwise(words[:at])
    )


def _bare_verbs(clauses: list[Clause], story: Story) -> Iterator[Span]:
    """ "Spent on a game", "a ring that cost" and "Bo is" do not say how much."""
    shares_its_object = {one for one, other in pairwise(clauses) if _is_twin(one, other)}
    for main in clauses if "money" in story.nouns or "time" in story.nouns else ():
        described = (p.clause for p in main.phrases() if p.clause and not p.clause.subject)
        for clause in (main, *described):
            verb = clause.verb
            plain = clause.marks <= {"past", "present", "shared", "sequel", "contrast", "total"}
            plain &= clause not in shares_its_object
            if verb is None or not plain or clause.tails or clause.states or clause.quantified:
                continue
            gift = verb.verb == "give" and all(p.pronoun or not p.marks for p in clause.objects)
            gift &= len(clause.objects) == 1 and [a.preposition for a in clause.adjuncts] == ["for"]
            empty = verb.has("be") and not (clause.adjuncts or clause.particles) and clause.subject
            if gift or (not clause.objects and (verb.verb in _TAKE_AN_AMOUNT or empty)):
                yield clause.span


def _is_twin(clause: Clause, following: Clause) -> bool:
    """The "makes" of "makes and sells rings"."""
    return "shared" in following.marks and not (clause.adjuncts or following.quantified)


def _uncounted_in_question(
    words: list[Word], plurals: list[Word], frame: ProblemFrame
) -> Iterator[Span]:
    """After what one tray holds, "how many buns are on trays?" does not say how many trays."""
    told = [quantity.about for quantity in frame.quantities if not quantity.about.has("vague")]
    rated = {thing.head for about in told for thing in (*about.per, about.exemplar) if thing}
    kinds = [about.kind for about in told if not about.has("single")]
    counted = {name for kind in kinds for name in (kind.head, *kind.classes)}
    samples = {about.exemplar.head for about in told if about.exemplar}
    several = {word.lemma for word in plurals if word.span[0] < frame.question_span[0]}
    several |= {one for one in samples if len({a.owners for a in told if a.exemplar}) > 1}
    only_one = samples - several
    for at in range(2, len(words) - 1):
        earlier, before, word, following = words[at - 2 : at + 2]
        bare = before.has("preposition", "vague") or _opens_a_phrase(before)
        bare |= before.has("noun") and earlier.has("preposition") and not before.has("plural")
        bare |= word.lemma in only_one and before.has("definite", "possessive", "clitic")
        heads = word.has("plural") and not (word.unit or following.has("noun"))
        heads &= following.text != "of"
        asked = word.span[0] >= frame.question_span[0] and before.text != "many"
        if bare and heads and asked and word.lemma in rated - counted:
            yield word.span
