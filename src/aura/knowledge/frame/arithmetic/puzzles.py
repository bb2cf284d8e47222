"""Bare arithmetic, and puzzles about unknown numbers. Every word must be read."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from aura.knowledge.frame.arithmetic.expressions import Expressions
from aura.knowledge.frame.arithmetic.sheet import Sheet, Unread, require
from aura.knowledge.frame.arithmetic.terms import (
    NO_TERM,
    Term,
    Terms,
    amounts_in,
    any_sense,
    any_word,
    sentences_of,
    span_of,
)
from aura.knowledge.frame.limits import QUANTITIES
from aura.knowledge.frame.model import ProblemFrame, Quantity

_MOST_NUMBERS = 9
_OPERATORS = {"add": "plus", "subtract": "minus", "multiply": "times", "divide": "over"}
_LINKS = {"add": ("to", "and"), "subtract": ("from",), "multiply": ("by", "and"), "divide": ("by",)}
_OPENERS = ("a", "an", "the", "that", "this", "my", "some", "one", "another", "what")
_SUBJECTS = ("i", "you", "we", "he", "she")
_GETS = (
    *(f"the {name} is" for name in ("sum", "product", "total")),
    "get",
    "gets",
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


class _Puzzle(Expressions):
    """`numbers` are the unknowns, from the least up. `result` is what the last operation gave."""

    def __init__(self, terms: Terms, greater_first: bool) -> None:
        super().__init__(terms, Sheet("arithmetic", span_of(terms)))
        self.greater_first = greater_first
        self.numbers: list[Quantity] = []
        self.consecutive = False
        self.letter = ""
        self.introduced: Terms = ()
        self.result: Quantity | None = None
        self.wanted: Quantity | None = None

    def read(self) -> ProblemFrame:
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
            return self._equate(self.result, self.expression())
        if self._ratio():
            return
        left = self.expression()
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
        if self.take("what number am i thinking of", "what number did i think of", "what is it"):
            self._want(self._only())
        elif self.take("what do you get", "what do i get") and self.result:
            self._want(self.result)
        elif self.take("solve for"):
            self._want(self.operand())
        elif self.take("what percent of", "what percentage of"):
            whole = self.operand()
            require(self.take("is") and not whole.about.kind.unit)
            self._want(self.sheet.percentage(self.operand(), whole))
        elif self.take("what number is", "which number is", "what does") or self.take_sense("ask"):
            self._want(self.expression())
            self.take("equal", "=", "in my mind")
        else:
            return False
        return True

    def _thought(self) -> bool:
        """ "I think of a number" only brings the number in."""
        if self.peek().text not in _SUBJECTS and not self.peek().is_noun:
            return False
        self.at += 1
        if self.take("think of", "thinks of", "thought of", "am thinking of", "is thinking of"):
            self.result = self.operand()
            return True
        if self.take("has a number in mind", "have a number in mind"):
            self.result = self._only()
            return True
        self.at -= 1
        return False

    def _instruction(self) -> bool:
        """ "Add 4 to it", "I multiply the number by 3", "double it"."""
        start = self.at
        self.take(*_SUBJECTS)
        if self.peek().has("multiplier") and self.peek(1).text == "it":
            factor = self.sheet.stated(self.next())
            self.result = self.combine("times", factor, self.operand())
            return True
        verb = self.peek().means("operate")
        if not verb:
            self.at = start
            return False
        self.next()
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
        self.result = self.combine(_OPERATORS[verb], first, second)
        if not self.numbers and self.peek() is NO_TERM and start == 0:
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

    def _only(self) -> Quantity:
        if not self.numbers:
            self.numbers = [self.sheet.unknown()]
        require(len(self.numbers) == 1)
        return self.numbers[0]

    def _pair(self) -> None:
        if not self.numbers:
            self.numbers = [self.sheet.unknown(), self.sheet.unknown()]
            self.sheet.relate("order", *self.numbers[::-1])
            self.sheet.relate("order", self.numbers[0], self.sheet.constant("count:zero"))

    def _partner(self) -> Quantity:
        """ "Another number", after "a number": either may be the greater."""
        (first,), self.numbers = self.numbers, []
        self._pair()
        self.sheet.relate("sum", first, self._in_order()[0])
        return self._in_order()[1]

    def _in_order(self) -> list[Quantity]:
        return self.numbers[::-1] if self.greater_first else self.numbers

    def named(self) -> Quantity | None:
        start, first = self.at, self.peek()
        if self.take("it", "the result") and self.result:
            return self.result
        self.at = start
        if self.take("itself"):
            return self._only()
        if self.peek().text == "its" and self.peek(1).has("multiplier", "fraction"):
            self.at += 2
            return self.combine("times", self.sheet.stated(self.peek(-1)), self._only())
        if len(first.text) == 1 and first.text in "xynm" and self.letter in ("", first.text):
            self.letter = self.next().text
            return self._only()
        if self.take("their") and len(self.numbers) > 1:
            name = self.next()
            return self.of_all(name.means("operation") or name.means("mean"), self.numbers[::-1])
        self.at = start
        with suppress(Unread):
            return self._described()
        self.at = start
        return None

    def _described(self) -> Quantity:
        """ "A certain number", "the other", "the smallest of the three numbers"."""
        opener = self.next().text
        require(opener in _OPENERS)
        if opener in ("one", "another"):
            require(self._number_noun() or self._of_them() or opener == "another")
            if len(self.numbers) == 1 and opener == "another":
                return self._partner()
            self._pair()
            require(len(self.numbers) == 2 and not self.consecutive)
            return self._in_order()[opener == "another"]
        word = self.peek()
        picks = word.sense("greater", "lesser", "greatest", "least") or word.has("ordinal")
        if not picks and word.text not in ("other", "middle"):
            while self.take_sense("indefinite_number"):
                pass
            # A second "a number" in another sentence may be another number.
            again = opener in ("a", "an") and self.numbers and self.introduced is not self.terms
            require(self._number_noun() and not again)
            self.introduced = self.introduced or self.terms
            return self._only()
        self.next()
        if not (self._number_noun() or self.take("one")) or self.peek().text == "of":
            self._of_them()
        require(len(self.numbers) > 1)
        if word.text == "middle":
            require(len(self.numbers) % 2)
            return self.numbers[len(self.numbers) // 2]
        if word.value or word.text == "other":
            place = int(word.value or 2)
            require(place <= len(self.numbers) and (word.value or not self.consecutive))
            return self._in_order()[place - 1]
        return self.numbers[-1 if word.sense("greater", "greatest") else 0]

    def _number_noun(self) -> bool:
        return not self.peek().text.endswith("s") and bool(self.take_sense("unknown_number"))

    def _of_them(self) -> bool:
        return self.take("of") and bool(
            self.members() or self.take("the two", "these", "the three")
        )

    def members(self) -> list[Quantity] | None:
        """The numbers of "two numbers" or "three consecutive odd numbers", the greatest first."""
        start = self.at
        if self.numbers and self.take("them"):
            return self.numbers[::-1]
        known = self.take("the", "these", "those")
        count = self.next().value if self.peek().has("cardinal") else None
        consecutive = self.take("consecutive")
        parity = self.next().text if consecutive and self.peek().text in ("odd", "even") else ""
        if not self.peek().text.endswith("s") or not self.take_sense("unknown_number"):
            self.at = start
            return None
        if self.numbers:
            require(known and count in (None, len(self.numbers)))
        elif consecutive:
            require(count in range(2, _MOST_NUMBERS + 1))
            self._run(int(count or 0), parity)
        else:
            require(count == 2)
            self._pair()
        return self.numbers[::-1]

    def _run(self, count: int, parity: str) -> None:
        sheet, self.consecutive = self.sheet, True
        step = sheet.constant("count:two" if parity else "count:one")
        self.numbers = [sheet.unknown()]
        for _ in range(count - 1):
            self.numbers.append(sheet.apply("sum", self.numbers[-1], step))
        remainder = sheet.constant("count:one" if parity == "odd" else "count:zero")
        sheet.relate("modulo", remainder, self.numbers[0], step)
