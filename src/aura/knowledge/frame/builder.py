"""The one way from prose to structure."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from aura.faults import Refusal
from aura.knowledge.frame.accounting import check_dimensions, unaccounted
from aura.knowledge.frame.gaps import Blocked, Gap, Span
from aura.knowledge.frame.limits import CHARACTERS
from aura.knowledge.frame.model import ProblemFrame
from aura.knowledge.frame.questions import QuestionReader
from aura.knowledge.frame.sentences import Sentence, parse_sentence
from aura.knowledge.frame.syntax import Clause
from aura.knowledge.frame.words import Word, read_sentences


def build_problem_frame(text: str) -> ProblemFrame:
    """The actors, objects, quantities, relations, target and gaps of a text. Does no arithmetic."""
    return next(readings(text))


def readings(text: str) -> Iterator[ProblemFrame]:
    """A frame for each way to resolve the text's pronouns, the likeliest first."""
    for earliest in (False, True):
        reader = QuestionReader(earliest)
        frame = reader.frame
        try:
            _read(text, reader)
        except Blocked as blocked:
            frame.gaps.append(blocked.gap)
        except Refusal as refused:
            frame.gaps += [Gap("limit", fault.code, fault.problem) for fault in refused.faults]
        frame.gaps = [with_words(gap, text) for gap in dict.fromkeys(frame.gaps)]
        for mention in reader.discourse.mentions:
            (frame.actors if mention.thing.is_a("person") else frame.objects).append(mention)
        yield frame
        if not reader.discourse.hesitated:
            return


def quoter(text: str) -> Callable[[Span], str]:
    """A function that gives the words at a span, on one line."""
    return lambda span: " ".join(text[span[0] : span[1]].split())


def with_words(gap: Gap, text: str) -> Gap:
    """A gap that quotes the text at its span."""
    return replace(gap, words=quoter(text)(gap.span))


def _read(text: str, reader: QuestionReader) -> None:
    if fault := CHARACTERS.fault(len(text)):
        raise Blocked("limit", CHARACTERS.what, fault.problem)
    frame = reader.frame
    parsed: list[tuple[list[Word], Sentence]] = []
    for reader.sentence, words in enumerate(read_sentences(text)):
        sentence = parse_sentence(words)
        parsed.append((words, sentence))
        frame.verbs += [(word.verb, word.span[0]) for word in words if word.verb]
        for clause in _conditions_first(_joined(sentence.clauses)):
            try:
                (reader.question if "question" in clause.marks else reader.statement)(clause)
            except Blocked as blocked:
                if blocked.gap.label == "limit":
                    raise
                if clause.quantified or any(
                    not q.about.has("vague", "single") for q in frame.quantities
                ):
                    frame.gaps.append(blocked.gap)
                    reader.consumed.update(
                        w for w in words if clause.span[0] <= w.span[0] < clause.span[1]
                    )
        asked = [clause for clause in sentence.clauses if "question" in clause.marks]
        for clause in reader.asides if asked else ():
            if clause.span[0] >= words[0].span[0]:
                problem = "this condition may change the amount"
                frame.gaps.append(Gap("missing_construction", "condition", problem, clause.span))
    frame.gaps += unaccounted(parsed, reader)
    frame.gaps += check_dimensions(frame)
    if frame.target is None and not frame.gaps:
        frame.gaps.append(Gap("underdetermined", "no_question", "the text asks for no amount"))


def _joined(clauses: list[Clause]) -> list[Clause]:
    """Give each afterthought back to the clause that it follows."""
    joined: list[Clause] = []
    for clause in clauses:
        if clause.link == "afterthought":
            joined[-1].adjuncts += clause.adjuncts
            joined[-1].tails += clause.tails
            joined[-1].marks |= clause.marks
            joined[-1].span = (joined[-1].span[0], clause.span[1])
        else:
            joined.append(clause)
    return joined


def _counts_afresh(clause: Clause) -> bool:
    return any(phrase.quantified and "definite" not in phrase.marks for phrase in clause.phrases())


def _conditions_first(clauses: list[Clause]) -> list[Clause]:
    """ "How many are left if he ate 2?" tells the eating first; so does "... after he ate 2"."""
    ordered: list[Clause] = []
    for clause in clauses:
        if clause.link == "after" and ordered and "question" not in ordered[-1].marks:
            ordered[-1].marks.add("sequel")
            ordered.insert(len(ordered) - 1, clause)
        else:
            ordered.append(clause)
        if len(ordered) > 1 and ordered[-2].link == "after" and ordered[-1] is clause:
            clause.marks.add("sequel")
    for at, clause in enumerate(ordered):
        if "question" in clause.marks:
            for later in ordered[at + 1 :]:
                if later.link in ("before", "after", "when") and not _counts_afresh(later):
                    later.marks.add("echo")
                    clause.tails.append(later)
    return sorted(
        (c for c in ordered if "echo" not in c.marks), key=lambda c: "question" in c.marks
    )
