"""Cuts a sentence into clauses, and fills in what coordination leaves unsaid."""

from dataclasses import dataclass, field, replace

from aura.knowledge.frame.clauses import ClauseGrammar
from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.syntax import Clause, Cursor, Phrase
from aura.knowledge.frame.words import Word


@dataclass(slots=True)
class Sentence:
    """The clauses of a sentence, and the runs of words that no rule could read."""

    clauses: list[Clause] = field(default_factory=list)
    unread: list[list[Word]] = field(default_factory=list)


def parse_sentence(words: list[Word]) -> Sentence:
    """Every clause that the grammar finds. After a failure it goes on at the next boundary."""
    return _SentenceGrammar(Cursor(words)).sentence()


class _SentenceGrammar(ClauseGrammar):
    def sentence(self) -> Sentence:
        c, sentence = self.c, Sentence()
        while c.peek().text:
            start = c.at
            previous = sentence.clauses[-1] if sentence.clauses else None
            clause = self._clause(previous)
            if clause:
                clause.span = c.span_from(start)
                sentence.clauses.append(clause)
            elif c.peek().text:
                c.at = start + 1
                while not (c.peek().text in ("", ",", "how") or c.peek().has("conjunction")):
                    c.next()
                sentence.unread.append(c.words[start : c.at])
        _share_backwards(sentence.clauses)
        return sentence

    def _clause(self, previous: Clause | None) -> Clause | None:
        """The first kind of clause that reads cleanly up to a boundary."""
        c = self.c
        start = c.at
        for takes_adjuncts in (True, False):
            c.at, lead = start, Clause()
            self._lead(lead, takes_adjuncts)
            body = c.at
            if not c.peek().text and previous and not takes_adjuncts:
                previous.marks |= lead.marks
                return None
            for rule in (
                self._contents,
                self._question,
                self._statement,
                self._shared_subject,
                self._gapped,
            ):
                c.at = body
                clause = replace(
                    lead,
                    marks=set(lead.marks),
                    adjuncts=list(lead.adjuncts),
                    tails=list(lead.tails),
                    objects=[],
                    states=[],
                    particles=[],
                )
                if rule(clause, previous) and self._at_boundary(clause):
                    return clause
        c.at = start
        return self._afterthought(previous)

    def _afterthought(self, previous: Clause | None) -> Clause | None:
        """Complements that a comma parts from their clause: "..., in dollars, ..."."""
        c = self.c
        start, extra = c.at, Clause(link="afterthought")
        if previous and c.take(",", "and"):
            extra.verb, extra.subject = previous.verb, previous.subject
            self.complements(extra)
            said = extra.adjuncts or extra.tails or extra.marks
            if said and not extra.objects and self._at_boundary(extra):
                return extra
        c.at = start
        return None

    def _lead(self, clause: Clause, takes_adjuncts: bool) -> None:
        """Conjunctions, adverbs and phrases that come before the subject."""
        c = self.c
        while True:
            word = c.peek()
            if word.text in (",", ";", ":"):
                c.next()
            elif word.text in ("while", "when") and takes_adjuncts and self._fronted_tail(clause):
                pass
            elif word.text == "about" and c.peek(1).text == "how":
                raise Blocked("hazard", "inexact_amount", "this asks for an estimate", word.span)
            elif word.has("conjunction") and (
                not word.has("preposition") or self.clause_follows(1)
            ):
                clause.link = word.text if word.has("subordinator", "temporal") else clause.link
                clause.link = clause.link or "and"
                c.next()
            elif word.text == "as" and self.clause_follows(1) or word.text == "that" and c.at:
                c.next()
            elif takes_adjuncts and word.text in ("of", "out of") and c.next():
                if not self._fronted_whole(clause):
                    return
            elif not (takes_adjuncts and self._fronted_phrase(clause)):
                if word.has("attributive", "particle") or not self._adverb(clause):
                    return

    def _fronted_whole(self, clause: Clause) -> bool:
        clause.whole = self.phrase("object")
        return clause.whole is not None

    def _fronted_phrase(self, clause: Clause) -> bool:
        word = self.c.peek()
        if word.has("name") or word.has("each") and not self.c.peek(1).has("is:period"):
            return False
        if word.has("ing") and not word.has("adverb") and self.c.at and self.c.peek(-1).text != ",":
            return False
        if word.has("each") and self.c.peek(2).has("auxiliary", "third"):
            return False
        if self._rate(clause) or self._adjunct(clause):
            if clause.adjuncts:
                clause.adjuncts[-1].fronted = True
            return not clause.particles or self._fronted_tail(clause)
        return self._fronted_tail(clause)

    def _fronted_tail(self, clause: Clause) -> bool:
        c = self.c
        c.at -= len(clause.particles)
        clause.particles.clear()
        if not self._tail(clause):
            return False
        clause.tails[-1].marks.add("fronted")
        return True

    def _at_boundary(self, clause: Clause) -> bool:
        word = self.c.peek()
        if word.text in ("", ",", ";", "how", "what") or word.has("conjunction", "sequel"):
            return True
        if self.contents_follow():
            return True
        if clause.verb and clause.verb.has("report") and not clause.quantified:
            return word.text == "that" or self.clause_follows(0)
        opens = word.text == "as" and self.clause_follows(1)
        return opens or clause.link not in ("", "and") and self.clause_follows(0)

    def _contents(self, clause: Clause, previous: Clause | None) -> bool:
        self.c.take("with")
        return (
            previous is not None and self.c.peek(-1).text in ("with", ",") and self.contents(clause)
        )

    def _question(self, clause: Clause, previous: Clause | None) -> bool:
        clause.marks.add("question")
        return self.question(clause)

    def _statement(self, clause: Clause, previous: Clause | None) -> bool:
        if not self.statement(clause):
            return False
        if previous and "question" not in previous.marks:
            _share_fronted(previous, clause)
        subject = clause.subject
        mistaken = subject and subject.number and not subject.head and subject.modifiers
        return not (mistaken and previous and previous.objects and not clause.states)

    def _shared_subject(self, clause: Clause, previous: Clause | None) -> bool:
        if previous is None or previous.subject is None:
            return False
        c = self.c
        start = c.at
        if not self.predicate(clause):
            c.at = start
            if not c.peek().has("base", "participle", "ing"):
                return False
            clause.verb = c.next()
            self.complements(clause)
        if clause.verb and clause.verb.has("base") and not clause.verb.has("past"):
            clause.marks |= previous.marks & {"goal", "wish", "future", "able"}
        clause.subject = previous.subject
        clause.marks.add("shared")
        _share_fronted(previous, clause)
        return True

    def _gapped(self, clause: Clause, previous: Clause | None) -> bool:
        """A further object for the verb before: "... and 3 pears", "... and Bo 5"."""
        if previous is None or not (previous.objects or "existential" in previous.marks):
            return False
        clause.verb, clause.subject = previous.verb, previous.subject
        self.complements(clause)
        if not clause.objects or "question" in previous.marks:
            return False
        clause.particles = clause.particles or previous.particles
        clause.helper = previous.helper
        if len(clause.objects) > len(previous.objects):
            clause.subject = clause.objects.pop(0)
        elif len(clause.objects) < len(previous.objects):
            clause.objects.insert(0, previous.objects[0])
        clause.marks |= previous.marks - {"apiece", "total", "sequel", "contents"} | {
            "gapped",
            "shared",
        }
        _share_fronted(previous, clause)
        return True


def _share_fronted(previous: Clause, clause: Clause) -> None:
    """ "On Monday he ran 2 miles and swam 1" puts both on Monday."""
    if not any(adjunct.fronted for adjunct in clause.adjuncts) and "question" not in clause.marks:
        clause.adjuncts += [
            a for a in previous.adjuncts if a.fronted and not _rivalled(a.phrase, clause)
        ]


def _rivalled(fronted: Phrase, clause: Clause) -> bool:
    is_time = bool(fronted.head and fronted.head.has("is:period"))
    heads = [adjunct.phrase.head for adjunct in clause.adjuncts]
    return is_time and any(head and head.has("is:period") for head in heads)


def _share_backwards(clauses: list[Clause]) -> None:
    """In "3 red and 4 blue marbles in a jar", the head and the place belong to both."""
    for clause, later in reversed(list(zip(clauses, clauses[1:], strict=False))):
        if "gapped" not in later.marks:
            continue
        first, last = clause.objects[-1], later.objects[-1]
        singular = first.head and not first.head.has("plural", "unit") and not first.of
        if singular and first.head and first.number and first.number.value != 1 and last.modifiers:
            first.modifiers, first.head = [*first.modifiers, first.head], None
        if first.modifiers and not first.head:
            first.head, first.of = last.head, last.of
        if first.comparative and last.comparative and not first.standard:
            first.standard = last.standard
        own = [adjunct for adjunct in clause.adjuncts if not adjunct.fronted]
        if not own and not clause.tails:
            clause.adjuncts += [
                adjunct
                for adjunct in later.adjuncts
                if not adjunct.fronted
                and (not adjunct.phrase.quantified or _is_group(adjunct.phrase))
            ]
            clause.tails += [tail for tail in later.tails if not tail.quantified]
            clause.marks |= later.marks & {"left", "initial", "final"}
            if any(adjunct.phrase.quantified for adjunct in later.adjuncts):
                later.marks.add("list_end")
        elif not [a for a in later.adjuncts if not a.fronted] and not later.tails:
            later.adjuncts += [a for a in own if a.preposition == "per"]


def _is_group(phrase: Phrase) -> bool:
    return "each" in phrase.marks
