"""Cuts a sentence into clauses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from aura.knowledge.frame.grammar.base import is_inert
from aura.knowledge.frame.grammar.ellipsis import (
    share_backwards,
    share_circumstances,
    share_fronted,
)
from aura.knowledge.frame.grammar.leads import LeadGrammar
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Cursor, Phrase
from aura.knowledge.frame.words import Word

Rule = Callable[[Clause, Clause | None], bool]
_LONGEST_LEAD = 10


@dataclass(slots=True)
class Sentence:
    """The clauses of a sentence, and the runs of words that no rule could read."""

    words: list[Word]
    clauses: list[Clause] = field(default_factory=list)
    unread: list[list[Word]] = field(default_factory=list)


def read_clauses(words: list[Word]) -> Sentence:
    """Every clause that the grammar finds. After a failure it goes on at the next boundary."""
    return _SentenceGrammar(Cursor(words)).sentence()


class _SentenceGrammar(LeadGrammar):
    main: Clause | None = None  # the last clause that does not only say what is in each

    def sentence(self) -> Sentence:
        c, sentence = self.c, Sentence(self.c.words)
        while c.peek().text:
            start = c.at
            previous = sentence.clauses[-1] if sentence.clauses else None
            clause = self._clause(previous)
            if clause:
                clause.span = c.span_from(start)
                sentence.clauses.append(clause)
                self.main = self.main if "contents" in clause.marks else clause
            elif c.peek().text:
                c.at = start + 1
                while not (c.peek().text in ("", ",", "how") or "conjunction" in c.peek().classes):
                    c.next()
                sentence.unread.append(c.words[start : c.at])
        share_backwards(sentence.clauses)
        return sentence

    def _clause(self, previous: Clause | None) -> Clause | None:
        """The first kind of clause that reads cleanly up to a boundary."""
        c = self.c
        start, tried = c.at, -1
        for takes_adjuncts in (True, False):
            c.at, lead = start, Clause()
            self._lead(lead, takes_adjuncts)
            body = c.at
            if not c.peek().text and c.peek(-1).text == "and":
                break
            if not c.peek().text and previous and not takes_adjuncts:
                previous.marks |= lead.marks
                return None
            if body == tried:
                break
            tried = body
            for rule in (
                self._contents,
                self._question,
                self._ratio,
                self._statement,
                self._shared_subject,
                self._gapped,
                self._verbless,
            ):
                c.at = body
                clause = _copy(lead)
                if rule(clause, previous) and self._at_boundary(clause):
                    return clause
        c.at = start
        return self._afterthought(previous) or self._with_loose_ends(previous)

    def _with_loose_ends(self, previous: Clause | None) -> Clause | None:
        """A clause with an amount, and words around it that no rule reads but that are inert."""
        c = self.c
        if not any("number" in word.classes for word in c.words[c.at :]):
            return None
        start, lead = c.at, Clause()
        self._lead(lead, takes_adjuncts=False)
        opened = c.at
        may_skip = c.peek().has("preposition", "ing") or c.peek(-1).text in ("while", "when")
        for at in range(
            opened, min(opened + _LONGEST_LEAD, len(c.words)) if may_skip else opened + 1
        ):
            word = c.words[at] if at < len(c.words) else c.peek()
            if at == opened or word.has("nominative", "given_name") or word.text == "there":
                c.at, clause = at, Clause(link=lead.link, marks=set(lead.marks))
                _circumstances(clause, c.words[opened:at], fronted=True)
                rules = (self._statement, self._shared_subject, self._gapped)
                if self._first_of(rules if at == opened else rules[:1], clause, previous):
                    clause.marks.add("loose")
                    return clause
            if (
                not is_inert(word) and not word.has("vague", "particle")
            ) or "auxiliary" in word.classes:
                break
        c.at = start
        return None

    def _first_of(self, rules: Sequence[Rule], clause: Clause, previous: Clause | None) -> bool:
        c = self.c
        start = c.at
        for rule in rules:
            c.at, trial = start, _copy(clause)
            if rule(trial, previous) and any(phrase.number for phrase in trial.objects):
                read = c.at
                is_bare = "number" in c.peek(-1).classes and not c.peek(-1).unit
                if c.peek().has("verb" if is_bare else "past", "name"):
                    continue  # this may be the number's noun, or begin a second clause
                while not self._at_boundary(trial) and is_inert(c.peek()):
                    c.next()
                if self._at_boundary(trial):
                    _circumstances(trial, c.words[read : c.at], fronted=False)
                    for name in Clause.__struct_fields__:
                        setattr(clause, name, getattr(trial, name))
                    return True
        return False

    def _afterthought(self, previous: Clause | None) -> Clause | None:
        """Complements that a comma parts from their clause: "..., in dollars, ..."."""
        c = self.c
        start, extra = c.at, Clause(link="afterthought")
        if previous and c.take(",", "and"):
            extra.verb, extra.subject = previous.verb, previous.subject
            self.complements(extra)
            said = bool(extra.adjuncts or extra.tails or extra.marks)
            told = {adjunct.preposition for adjunct in previous.adjuncts}
            rivals = told & {a.preposition for a in extra.adjuncts}
            counts = any(phrase.number for phrase in previous.objects) and told and extra.adjuncts
            if c.words[start].text == "and" and (rivals or (counts and not extra.quantified)):
                said &= "question" in previous.marks  # "9 in May and in June" lacks a number
            said &= not extra.states  # the "blue" of "as red and blue together" is no remark
            if said and not extra.objects and self._at_boundary(extra):
                return extra
        c.at = start
        return None

    def _at_boundary(self, clause: Clause) -> bool:
        word = self.c.peek()
        if word.text in ("", ",", ";", ":", "how", "what") or word.has("conjunction", "sequel"):
            return True
        if self.contents_follow():
            return True
        verb = clause.tails[-1].verb if clause.tails else None
        if verb and verb.verb == "ensure" and not clause.tails[-1].objects:
            return word.text == "that" or self.clause_follows(0)
        if clause.verb and "report" in clause.verb.classes and not clause.quantified:
            return word.text == "that" or self.clause_follows(0)
        opens = word.text == "as" and self.clause_follows(1)
        return opens or (clause.link not in ("", "and") and self.clause_follows(0))

    def _contents(self, clause: Clause, previous: Clause | None) -> bool:
        opened = self.c.take("with") or self.c.peek(-1).text == "," or self.contents_follow()
        return previous is not None and opened and self.contents(clause)

    def _question(self, clause: Clause, previous: Clause | None) -> bool:
        if not (self.c.peek().has("wh", "command") or self.c.peek(1).text == "how"):
            return False
        clause.marks.add("question")
        self.asking = True
        found = self.question(clause)
        self.asking = False
        return found

    def _ratio(self, clause: Clause, previous: Clause | None) -> bool:
        return self.ratio(clause)

    def _statement(self, clause: Clause, previous: Clause | None) -> bool:
        if not self.statement(clause):
            return False
        if previous and "question" not in previous.marks:
            share_fronted(previous, clause)
        subject = clause.subject
        if previous is None or not previous.objects or clause.states:
            return True
        standard = subject and subject.standard and subject.standard.subject
        if standard and not clause.objects and _is_somebody(standard):
            return False  # in "..., 6 more than Bo has", the verb is Bo's
        return not (_is_further_object(clause, previous) or _is_left_over(clause, previous))

    def _shared_subject(self, clause: Clause, previous: Clause | None) -> bool:
        if previous and "contents" in previous.marks and previous.subject is None:
            previous = self.main
        if previous is None or previous.subject is None:
            return False
        c = self.c
        start = c.at
        counted = {phrase.head.lemma for phrase in previous.objects if phrase.head}
        is_priced = {"plural", "third"} <= c.peek().classes and c.peek(1).text == "for"
        if is_priced and "past" in previous.marks:
            return False
        if (
            "plural" in c.peek().classes and c.peek().lemma in counted
        ):  # "6 books, and books about cats"
            return False
        if (
            c.peek().text == "like" and "preposition" in c.peek(1).classes
        ):  # ", just like on Monday"
            return False
        if _is_out_of_tense(c.peek(), previous) and c.peek(1).lemma in counted:
            return False  # "bought 2 jazz albums and pop albums"
        if c.peek().text == "having" and "participle" in c.peek(1).classes:
            clause.link = "after"
        if not self.predicate(clause):
            c.at = start
            if not c.peek().has("base", "participle", "ing"):
                return False
            clause.verb = c.next()
            self.complements(clause)
        if _is_no_further_deed(clause, previous) or _shares_the_purpose(clause, previous):
            return False
        if clause.verb and "base" in clause.verb.classes and "past" not in clause.verb.classes:
            clause.marks |= previous.marks & {"goal", "wish", "future", "able"}
        clause.subject = previous.subject
        clause.marks.add("shared")
        share_fronted(previous, clause)
        return True

    def _gapped(self, clause: Clause, previous: Clause | None) -> bool:
        """A further object for the verb before: "... and 3 pears", "... and Bo 5"."""
        if previous and _is_complete_contents(previous):
            previous = self.main
        if previous is None or not (previous.objects or previous.quantified):
            return False
        if "before_subject" in self.c.peek(-1).classes:
            return False
        clause.verb, clause.subject = previous.verb, previous.subject
        spells_out = self.c.peek(-1).text == ":"
        self.complements(clause)
        if spells_out and clause.objects and previous.quantified:
            previous.marks.add("total")  # "has 9 pets: 4 cats and 5 dogs"
        told_before = {
            a.preposition for a in previous.adjuncts if a.phrase.quantified and not a.fronted
        }
        echoes = any(a.phrase.quantified and a.preposition in told_before for a in clause.adjuncts)
        if "question" in previous.marks or not (
            clause.objects or (echoes and not previous.objects)
        ):
            return False
        if clause.objects and (
            _extends_group(previous, clause) or _extends_relative(previous, clause)
        ):
            return False
        if clause.objects and not previous.objects:
            if len(told_before) != 1 or len(clause.objects) != 1:
                return False
            clause.adjuncts.append(Adjunct(told_before.pop(), clause.objects.pop()))
        clause.particles = clause.particles or previous.particles
        clause.helper = previous.helper
        if len(clause.objects) > len(previous.objects):
            clause.subject = clause.objects.pop(0)
            if clause.subject.head and clause.subject.head.lemma == "time":
                return False  # "and this time 14 popped"
            if clause.subject.quantified and not clause.objects[0].quantified:
                return False
        elif len(clause.objects) < len(previous.objects):
            clause.objects.insert(0, previous.objects[0])
        clause.marks |= previous.marks - {
            "apiece",
            "total",
            "sequel",
            "contents",
            "contrast",
            "loose",
        } | {
            "gapped",
            "shared",
        }
        share_fronted(previous, clause)
        return True

    def _verbless(self, clause: Clause, previous: Clause | None) -> bool:
        """A further subject for the verb before: "7 left at noon and 11 at night"."""
        if not (previous and previous.subject and previous.verb) or "question" in previous.marks:
            return False
        if not (clause.link or any(word.text == "and" for word in self.c.words[self.c.at :])):
            return False  # the 12 of "40 fell on the lawn, 12 in the mud" may be among the 40
        clause.subject, clause.verb = self.phrase("subject"), previous.verb
        if not clause.subject or clause.subject.quantified != previous.subject.quantified:
            return False
        self.complements(clause)
        if clause.objects or clause.tails or any(p.quantified for p in previous.objects):
            return False
        clause.objects, clause.helper = list(previous.objects), previous.helper
        clause.particles = clause.particles or previous.particles
        clause.marks |= previous.marks - {"total", "sequel", "contrast", "shared", "loose"}
        return clause.quantified and share_circumstances(previous, clause)


def _is_out_of_tense(verb: Word, previous: Clause) -> bool:
    return "past" in previous.marks and not (verb.has("past", "ing") or previous.helper)


def _is_somebody(phrase: Phrase) -> bool:
    word = phrase.pronoun or phrase.head
    return bool(word and word.has("name", "nominative", "is:kin")) and not phrase.plural


def _is_further_object(clause: Clause, previous: Clause) -> bool:
    """After "has 2 tulips", "and 3 wilted roses" and "and 4 rows of bean plants" hold no verb."""
    subject, verb, listed = clause.subject, clause.verb, previous.objects[-1]
    if not (subject and subject.number and verb):
        return False
    if subject.modifiers and not subject.head:
        return "prop" not in subject.marks
    if not listed.number or clause.particles or clause.helper or subject.number.value == 1:
        return False
    if not clause.objects:
        if listed.of and subject.of and listed.of.head and listed.of.head.text == verb.text:
            return True  # "2 strings of white lights and 3 strings of colored lights"
        last = (subject.of or subject).head
        compound = bool(last and "plural" not in last.classes) or bool(
            last and "compounding" in last.classes
        )
        return (
            compound
            and "noun" in verb.classes
            and not verb.has("past", "arrive", "depart", "remain")
        )
    can_act = bool(listed.head and listed.head.has("is:person", "is:animal", "is:group"))
    things = clause.objects[0]
    bare = things.head and not (things.quantified or things.marks or things.possessor)
    alike = bool(things.head and listed.head and things.head.lemma == listed.head.lemma)
    describes = "participle" in verb.classes and not (
        subject.head or subject.of or "auxiliary" in verb.classes
    )
    can_act |= verb.has("need", "hold", "cost", "create", "lose")
    return bool(describes and bare) and (alike or not can_act or "depart" in verb.classes)


def _is_left_over(clause: Clause, previous: Clause) -> bool:
    """The pears of "he has 2 plums and 3 pears left" go nowhere."""
    head = clause.subject and clause.subject.head
    is_thing = bool(head and not head.has("is:person", "is:animal", "name"))
    holds = bool(previous.verb and previous.verb.has("hold", "be"))
    return is_thing and holds and bool(clause.verb and "left" in clause.verb.classes)


def _is_no_further_deed(clause: Clause, previous: Clause) -> bool:
    """ "Won 5 at darts and at the hoop shoot" and "7 chose tea, chose milk" lack a number."""
    verb, subject = clause.verb, previous.subject
    if not (verb and subject and previous.verb) or clause.quantified:
        return False
    is_noun = "noun" in verb.classes and any(adjunct.fronted for adjunct in clause.adjuncts)
    return (is_noun and not clause.objects) or (
        subject.quantified and verb.verb == previous.verb.verb
    )


def _shares_the_purpose(clause: Clause, previous: Clause) -> bool:
    """The playing of "how long does it take to prepare and play 6 games?" is asked about too."""
    asks = "question" in previous.marks and any(tail.link == "to" for tail in previous.tails)
    return asks and bool(clause.verb and "base" in clause.verb.classes)


def _is_complete_contents(clause: Clause) -> bool:
    """After "bags with 5 figs in each", "and 3 plums" are not in the bags."""
    said = any(phrase.marks & {"each", "apiece"} for phrase in clause.phrases())
    return said and "contents" in clause.marks and clause.subject is None


def _extends_group(previous: Clause, clause: Clause) -> bool:
    """The friends of "between herself and her 3 friends" are no second object."""
    head, pronoun = clause.objects[0].head, clause.objects[0].pronoun
    if pronoun and pronoun.text.endswith("self"):
        return True
    last = max(previous.adjuncts, key=lambda adjunct: adjunct.phrase.span, default=None)
    group = last.phrase.of if last and "each" in last.phrase.marks else None
    if group and group.number and group.head and head and not clause.adjuncts:
        return any(head.has(kind) and group.head.has(kind) for kind in ("is:animal", "is:person"))
    sharing = any(
        adjunct.preposition in ("between", "among", "with") for adjunct in previous.adjuncts
    )
    return (
        sharing
        and len(clause.objects) == 1
        and bool(head and "is:person" in head.classes)
        and not clause.adjuncts
    )


def _extends_relative(previous: Clause, clause: Clause) -> bool:
    """The 20 of "bought buns from a man who iced 50 today and 20 before" were not bought."""
    item = clause.objects[-1]
    last = max(previous.phrases(), key=lambda phrase: phrase.span[0])
    inner = [p.clause for p in previous.phrases() if p.clause and last in p.clause.phrases()]
    bare = item.number and not (item.head or item.of or item.number.unit or item.modifiers)
    return bool(bare) and any(p.number and not p.number.unit for c in inner for p in c.objects)


def _copy(lead: Clause) -> Clause:
    copy = Clause(lead.span, lead.link, marks=set(lead.marks), whole=lead.whole)
    copy.adjuncts, copy.tails = list(lead.adjuncts), list(lead.tails)
    return copy


def _circumstances(clause: Clause, words: list[Word], fronted: bool) -> None:
    nouns = [word for word in words if "noun" in word.classes and "name" not in word.classes]
    clause.adjuncts += [Adjunct("about", Phrase(noun.span, head=noun), fronted) for noun in nouns]
