"""Bare arithmetic, and puzzles about unknown numbers. Every word must be read."""

from collections.abc import Iterator
from dataclasses import replace

from aura.knowledge.frame.arithmetic.sheet import require
from aura.knowledge.frame.arithmetic.terms import (
    NO_TERM,
    Term,
    Terms,
    amounts_in,
    any_sense,
    any_word,
    sentences_of,
)
from aura.knowledge.frame.arithmetic.unknowns import Unknowns
from aura.knowledge.frame.lexicon import name_features
from aura.knowledge.frame.limits import QUANTITIES
from aura.knowledge.frame.model import ProblemFrame, Quantity

_OPERATORS = {"add": "plus", "subtract": "minus", "multiply": "times", "divide": "over"}
_LINKS = {
    "add": ("to", "and"),
    "subtract": ("from", "away from"),
    "multiply": ("by", "and"),
    "divide": ("by",),
}
_SCALINGS = {
    "double": ("times", "count:two"),
    "triple": ("times", "count:three"),
    "halve": ("over", "count:two"),
}
_WHAT_RESULT = ("what is the result", "what is the answer")
_SUBJECTS = ("i", "you", "we", "he", "she")
_GETS = (
    *(f"the {name} is" for name in ("sum", "product", "total")),
    "get",
    "gets",
    "to get",
    "to give",
    *(f"{whose} answer {verb}" for whose in ("my", "his", "her") for verb in ("is", "was")),
    *(f"{who} {verb}" for who in _SUBJECTS for verb in ("get", "gets", "got", "will get")),
)


def read_puzzle(terms: Terms) -> Iterator[ProblemFrame]:
    """Of two numbers, "the first" may be the greater or the lesser: each is a reading."""
    require(len(terms) <= 2 * QUANTITIES.most)
    for greater_first in (False, True):
        puzzle = _Puzzle(terms, greater_first)
        yield puzzle.read()
        if len(puzzle.numbers) != 2 or puzzle.consecutive:
            return


class _Puzzle(Unknowns):
    """Reads the clauses: equations, operations on the last result, and the question."""

    wanted: Quantity | None = None
    settled = False  # after "I get 16", "it" may be the 16 or the first number

    def read(self) -> ProblemFrame:
        whole = any(term.text.startswith(("whole", "integer")) for term in self.terms)
        for sentence in sentences_of(self.terms):
            self.terms, self.at = sentence, 0
            while self.peek() is not NO_TERM:
                while self.take(",", ":", "and", "if", "when", "then", "finally", "next"):
                    pass
                self._clause()
        if self.wanted is None and any_word(self.terms, "what"):
            self.wanted = self._only()
        require(self.wanted and (self.sheet.frame.relations or any_sense(self.terms, "ask")))
        assert self.wanted
        for number in self.numbers if whole else ():
            zero, one = map(self.sheet.constant, ("count:zero", "count:one"))
            self.sheet.relate("modulo", zero, number, one)
        return self.sheet.ask(self.wanted)

    def _clause(self) -> None:
        if self._method() or self._question() or self._thought() or self._instruction():
            return
        if (
            self.peek().text == "the result is"
            and self.peek(1).sense("times", "over", "plus", "minus")
            and self.result
            and "than" not in self.peek(1).text
        ):
            self.next()
            self.result = self.combine(
                self.take_sense("times", "over", "plus", "minus"), self.result, self.product()
            )
            return None
        if self.take_sense("outcome") or (self.result and self.take(*_GETS)):
            self.take("the result as")
            require(self.result)
            self.settled = True
            return self._equate(self.result, self.expression())
        if self._ratio() or self._further_operation():
            return
        if self.take("in"):  # "in a two-digit number, ..."
            require(self.named() and self.digits)
            return None
        if self.take("the digits are reversed", "its digits are reversed"):
            return self.reverse_digits()
        left = self.expression()
        if self.peek().text == "," and self.peek(1).sense("equals"):
            self.next()
        if self.take("should be", "must be"):
            self.result = self._done_to(left)
            return
        if self.peek().text in ("is", "was") and self.peek(1).sense("scale"):
            self.next()
            self.result = self._scale(self.next(), left)
            return
        if (
            self.peek().text == "is"
            and self.peek(2).has("percent")
            and self.peek(1).sense("plus", "minus")
        ):
            self.next()
            self.result = self._done_to(left)
            return
        if self.peek() is NO_TERM and not self.numbers and not self.wanted:
            return self._want(left)
        if self.peek().text == "is" and (operator := self._passive()):
            ends = self.peek().text in (",", "and", "") and operator in ("plus", "taken_from")
            other = self.result if ends else self.expression()
            require(other)
            assert other
            self.result = self.combine(operator, left, other)
            return
        if self.take("exceeds"):
            other = self.product()
            require(self.take("by"))
            return self._equate(left, self.combine("plus", other, self.product()))
        require(self.take_sense("equals") or self.take("="))
        if self.take("what percent of", "what percentage of"):
            return self._want(self.sheet.percentage(left, self.operand()))
        if self.peek() is NO_TERM or self.take("what number", "what", "how much"):
            return self._want(left)
        self._equate(left, self.expression())

    def _further_operation(self) -> bool:
        """The "increased by 5" of "a number is doubled and increased by 5"."""
        verb = self.peek()
        if not (self.result and verb.text.endswith(" by") and verb.sense("arithmetic")):
            return False
        self.result = self._done_to(self.result)
        return True

    def _done_to(self, number: Quantity) -> Quantity:
        operator = self.take_sense("plus", "minus", "taken_from", "times", "over")
        require(operator and not self.peek(-1).text.endswith("than"))
        return self.joined(operator, number)

    def _method(self) -> bool:
        """ "Write an equation and ..." says how to work."""
        rest = self.terms[self.at :]
        advice = rest[: next((at for at, t in enumerate(rest) if t.sense("ask")), len(rest))]
        if not self.peek().sense("method") or not any_word(advice, "equation", "equations"):
            return False
        require(not amounts_in(advice) and not any_sense(advice, "arithmetic"))
        self.at += len(advice)
        return True

    def _passive(self) -> str:
        """ "5 is added to ..." is an operation, and "5 is 2 more than ..." an equation."""
        following = self.peek(1)
        if following.text in ("added", "subtracted"):
            self.at += 2
            return "plus" if following.text == "added" else "taken_from"
        if "than" in following.text or not following.sense("arithmetic"):
            return ""
        self.next()
        operator = self.take_sense("plus", "minus", "taken_from", "times", "over")
        self.at -= not operator
        return operator

    def _equate(self, left: Quantity | None, right: Quantity) -> None:
        assert left
        require(self.numbers)
        self.sheet.relate("sum", left, right)

    def _want(self, found: Quantity) -> None:
        require(self.wanted is None)
        self.wanted = found

    def _question(self) -> bool:
        if self.take("what is it") or self._asks_for_start():
            self._want(self._only())
        elif self.result and self.take("what do you get", "what do i get", *_WHAT_RESULT):
            self._want(self.result)
        elif self.take("by how much does", "how much more is", "how much greater is"):
            greater = self.operand()
            require(self.take("exceed", "than"))
            lesser = self.operand()
            self.sheet.relate("order", greater, lesser)
            self._want(self.combine("minus", greater, lesser))
        elif self.take("solve for"):
            self._want(self.operand())
        elif self.take("what percent of", "what percentage of"):
            whole = self.operand()
            require(self.take("is") and not whole.about.kind.unit)
            self._want(self.sheet.percentage(self.operand(), whole))
        elif self.take("what number is", "which number is", "what does") or self.take_sense("ask"):
            self._want(self.expression())
            self.take("such that", "equal", "=", "in my mind")
        else:
            return False
        return True

    def _asks_for_start(self) -> bool:
        """ "What number did he pick?", "what number am I thinking of?"."""
        start = self.at
        opened = self.take("what number") and self.take("did", "am", "is", "was")
        if opened and self._doer() and self.take_sense("imagine"):
            return True
        self.at = start
        return False

    def _doer(self) -> bool:
        """Step over whoever does the sums: a pronoun or a name."""
        named = name_features(self.peek().text) is not None and not self.peek().senses
        found = self.peek().text in _SUBJECTS or named
        self.at += found
        return found

    def _thought(self) -> bool:
        """ "I think of a number" and "start with 28" only bring the number in."""
        start = self.at
        self._doer()
        self.take("am", "is")
        if self.take_sense("imagine") and not self.result:
            self.result = self.operand()
            return True
        if self.take("has a number in mind", "have a number in mind"):
            self.result = self._only()
            return True
        self.at = start
        return False

    def _scale(self, verb: Term, number: Quantity) -> Quantity:
        """A number, as "doubled" or "halves" leaves it."""
        operator, factor = _SCALINGS[verb.means("scale") or verb.text]
        return self.combine(operator, number, self.sheet.constant(factor))

    def _scales(self) -> bool:
        return bool(self.peek().sense("scale")) or self.peek().text in _SCALINGS

    def _instruction(self) -> bool:
        """ "Add 4 to it", "I multiply the number by 3", "she doubles it"."""
        start = self.at
        self._doer()
        self.take("then")
        if self._scales() and (self.peek(1).text == "it" or self.at > start):
            scaling, number = self.next(), self.operand()
            require(self.result in (None, number) and not self.settled)
            self.result = self._scale(scaling, number)
            return True
        verb = self.peek().means("operate")
        if verb == "take":  # to "take a third of it" is not to take it away
            verb = "subtract" if any_word(self.terms[self.at :], "away", "from") else ""
        opens = start == 0 and not self.result
        if not verb:
            self.at = start
            return False
        self.next()
        self.take("away", "up")
        first: Quantity | None = self.result if self.take("by") else None
        if first:
            second = self.product()
        else:
            first = self.product()
            following = self.peek(1)
            goes_on = self.peek().text == "and" and not following.has("cardinal", "fraction")
            if not goes_on and self.take(*_LINKS[verb]):
                second = self.product()
            else:
                require(self.result and verb in ("add", "subtract"))
                assert self.result
                second = self.result
            if verb == "subtract":
                first, second = second, first
        # After one operation, "the number" may be the first number or the result.
        require(self.result in (None, first, second, *self.numbers))
        require(not (self.settled and self.result in (first, second)))
        self.result = self.combine(_OPERATORS[verb], first, second)
        if not self.numbers and self.peek() is NO_TERM and opens:
            self._want(self.result)
        return True

    def _ratio(self) -> bool:
        """ "Two numbers are in the ratio 2:3", or "differ by 6"."""
        start = self.at
        opened = self.take("the ratio of", "the ratio between")
        pair = self.members()
        if pair and len(pair) == 2 and not opened and self.take("differ by"):
            self._equate(self.of_all("difference", pair), self.product())
            return True
        if pair and not opened and self.take("add up to", "have a sum of", "have a total of"):
            self._equate(self.of_all("sum", pair), self.product())
            if self.take("and a difference of"):
                self._equate(self.of_all("difference", pair), self.product())
            return True
        if not pair or not self.take("is" if opened else "are in the ratio"):
            self.at = start
            return False
        require(len(pair) == 2)
        self.take("of")
        top = self.sheet.stated(self._term_of_ratio())
        require(self.take(":", "to"))
        bottom = self.sheet.stated(self._term_of_ratio())
        first, second = self._in_order()
        self._equate(self.combine("times", first, bottom), self.combine("times", second, top))
        return True

    def _term_of_ratio(self) -> Term:
        number = self.next()
        return replace(number, classes=number.classes - {"doubtful"})
