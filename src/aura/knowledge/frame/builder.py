"""The one way from prose to structure."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from aura.faults import Refusal
from aura.knowledge.frame.arithmetic.readings import arithmetic_readings
from aura.knowledge.frame.gaps import Blocked, Gap, Span, inside
from aura.knowledge.frame.grammar.ellipsis import conditions_first, unnested, with_afterthoughts
from aura.knowledge.frame.grammar.retries import parse_sentence
from aura.knowledge.frame.grammar.rewrites import rewritten, without_wonderings
from aura.knowledge.frame.grammar.sentences import Sentence
from aura.knowledge.frame.grammar.syntax import Clause
from aura.knowledge.frame.limits import CHARACTERS
from aura.knowledge.frame.meaning import survey
from aura.knowledge.frame.meaning.accounting import check_dimensions, unaccounted
from aura.knowledge.frame.meaning.lists import regrouped
from aura.knowledge.frame.meaning.ordinals import settle_places
from aura.knowledge.frame.meaning.schemas import SchemaReader
from aura.knowledge.frame.meaning.themes import is_manner
from aura.knowledge.frame.model import ProblemFrame
from aura.knowledge.frame.tagging import read_sentences
from aura.knowledge.frame.words import Word
from aura.knowledge.kernel.tokens import Token, tokenize


def build_problem_frame(text: str) -> ProblemFrame:
    """The actors, objects, quantities, relations, target and gaps of a text. Does no arithmetic."""
    return next(readings(text))


def readings(text: str) -> Iterator[ProblemFrame]:
    """A frame for each way to resolve the text's pronouns, the likeliest first."""
    tokens = [] if CHARACTERS.fault(len(text)) else tokenize(text)
    yield from arithmetic_readings(tokens)
    for earliest in (False, True):
        reader = SchemaReader(earliest)
        frame = reader.frame
        try:
            _read(text, tokens, reader)
        except Blocked as blocked:
            frame.gaps.append(blocked.gap)
        except Refusal as refused:
            frame.gaps += [Gap("limit", fault.code, fault.problem) for fault in refused.faults]
        frame.gaps = [with_words(gap, text) for gap in dict.fromkeys(frame.gaps)]
        for mention in reader.discourse.mentions:
            (frame.actors if mention.thing.is_a("person") else frame.objects).append(mention)
        frame.strained = reader.discourse.strained
        yield frame
        if not reader.discourse.doubtful:
            return


def quoter(text: str) -> Callable[[Span], str]:
    """A function that gives the words at a span, on one line."""
    return lambda span: " ".join(text[span[0] : span[1]].split())


def with_words(gap: Gap, text: str) -> Gap:
    """A gap that quotes the text at its span."""
    return replace(gap, words=quoter(text)(gap.span))


def _read(text: str, tokens: list[Token], reader: SchemaReader) -> None:
    if fault := CHARACTERS.fault(len(text)):
        raise Blocked("limit", CHARACTERS.what, fault.problem)
    frame = reader.frame
    parsed: list[tuple[list[Word], Sentence]] = []
    sentences = survey.with_plain_cups(read_sentences(tokens))
    reader.discourse.look_over(sentences)
    parses = [parse_sentence(tagged) for tagged in sentences]
    reader.asks_manner = any(is_manner(word) for words in sentences[-1:] for word in words)
    reader.foresee(parses)
    for reader.sentence, sentence in enumerate(parses):
        words = reader.words = sentence.words
        parsed.append((words, sentence))
        frame.nouns += [(w.lemma, w.span[0]) for w in words if w.has("noun", "adjective")]
        frame.listed += survey.listed_pairs(words)
        frame.verbs += [(word.verb, word.span[0]) for word in words if word.verb]
        clauses = conditions_first(
            regrouped(rewritten(unnested(with_afterthoughts(sentence.clauses))))
        )
        if sentence is not parses[-1]:
            clauses = without_wonderings(clauses, words)
        if clauses:
            reader.discourse.begin_sentence(sentence.clauses[0], clauses[0])
        for clause in clauses:
            _read_clause(clause, words, reader)
        reader.discourse.end_sentence(words)
    settle_places(frame, reader.discourse.mentions)
    frame.gaps += unaccounted(parsed, reader)
    frame.gaps += check_dimensions(frame)
    if frame.target is None and not frame.gaps:
        frame.gaps.append(Gap("underdetermined", "no_question", "the text asks for no amount"))


def _read_clause(clause: Clause, words: list[Word], reader: SchemaReader) -> None:
    frame = reader.frame
    quantities, relations = len(frame.quantities), len(frame.relations)
    sets_scene = all(quantity.about.has("vague", "single") for quantity in frame.quantities)
    if clause.subject and "asked" in clause.subject.marks:
        clause.marks.add("question")
    try:
        (reader.question if "question" in clause.marks else reader.statement)(clause)
        reader.sizes(clause)
    except Blocked as blocked:
        if blocked.gap.label == "limit":
            raise
        run = [word for word in words if inside(word.span, clause.span)]
        if not sets_scene or (clause.quantified and any(w.has("number", "wh") for w in words)):
            frame.gaps.append(blocked.gap)
            reader.consumed.update(run)
        elif clause.quantified:
            del frame.quantities[quantities:], frame.relations[relations:]
            reader.passed_over.append((blocked.gap, run))
    frame.marks |= clause.marks & {"evenly", "no_remainder"}
    if any("same" in phrase.marks and phrase.plural for phrase in clause.phrases()):
        frame.marks.add("evenly")
    reader.consumed.update(phrase.tally for phrase in clause.phrases() if phrase.tally)
