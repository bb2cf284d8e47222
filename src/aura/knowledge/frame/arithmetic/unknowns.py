"""The numbers that a puzzle names and does not give: "a number", "the larger", "its tens digit"."""

from contextlib import suppress

from aura.knowledge.frame.arithmetic.expressions import Expressions
from aura.knowledge.frame.arithmetic.sheet import Sheet, Unread, require
from aura.knowledge.frame.arithmetic.terms import Terms, span_of
from aura.knowledge.frame.model import Quantity

_MOST_NUMBERS = 9
_OPENERS = ("a", "an", "the", "that", "this", "some", "one", "another", "what")
_OPENERS_OF_OWN = ("my", "his", "her", "your")
_PLACES = ("tens digit", "units digit", "ones digit")
_REVERSED = ("new number", "reversed number", "number formed", "number obtained")


class Unknowns(Expressions):
    """`numbers` are the unknowns, from the least up if they are `ranked`.

    `result` is what the last operation gave, and `digits` are those of a number of two.
    """

    def __init__(self, terms: Terms, greater_first: bool) -> None:
        super().__init__(terms, Sheet("arithmetic", span_of(terms)))
        self.greater_first = greater_first
        self.numbers: list[Quantity] = []
        self.digits: list[Quantity] = []
        self.consecutive = False
        self.letter = ""
        self.introduced: Terms = ()
        self.result: Quantity | None = None
        self.mirror: Quantity | None = None

    @property
    def ranked(self) -> bool:
        return self.consecutive or len(self.numbers) == 2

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
        if first.text == "what" and self.peek(1).text in ("must", "should"):
            self.next()
            return self._only()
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
        if found := self._of_digits():
            return found
        self.at = start
        with suppress(Unread):
            return self._described()
        self.at = start
        return None

    def _of_digits(self) -> Quantity | None:
        """ "A two-digit number", "the tens digit", and "the new number" once they are reversed."""
        self.take("a", "the", "its")
        if self.peek().value == 2 and self.peek(1).text == "digit":
            self.at += 2
            require(self._number_noun())
            return self._with_digits()
        if self.mirror and self.take(*_REVERSED):
            self.take("formed", "obtained")
            return self.mirror
        tens = self.peek().text == "tens"
        if not self.take(*_PLACES):
            return None
        self._whose_digits()
        return self.digits[not tens]

    def _whose_digits(self) -> None:
        start = self.at
        if not (self.take("of") and self.named() in self.numbers):
            self.at = start
        require(self.digits)

    def _with_digits(self) -> Quantity:
        require(not self.numbers)
        sheet = self.sheet
        self.digits = [sheet.unknown(), sheet.unknown()]
        self.numbers = [self._written(*self.digits)]
        for digit in self.digits:  # a digit is whole, and is its own remainder by ten
            sheet.relate("modulo", digit, digit, sheet.constant("count:ten"))
            sheet.relate("modulo", sheet.constant("count:zero"), digit, sheet.constant("count:one"))
        sheet.relate("order", self.digits[0], sheet.constant("count:one"))
        return self.numbers[0]

    def _written(self, tens: Quantity, units: Quantity) -> Quantity:
        return self.combine(
            "plus", self.combine("times", tens, self.sheet.constant("count:ten")), units
        )

    def reverse_digits(self) -> None:
        require(self.digits)
        self.mirror = self.result = self._written(*self.digits[::-1])

    def _described(self) -> Quantity:
        """ "A certain number", "the other", "the smallest of the three numbers"."""
        listed = self.peek(-1).text == "and" and self.peek().sense("least", "greatest", "lesser")
        opener = "the" if listed else self.next().text
        require(opener in _OPENERS + _OPENERS_OF_OWN)
        if opener in ("one", "another"):
            alone = opener == "another" or (self.peek().text == "is" and len(self.numbers) == 2)
            require(self._number_noun() or self._of_them() or alone)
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
        require(self.ranked or word.value)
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
        if self.take("the digits", "its digits"):
            self._whose_digits()
            return self.digits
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
        elif count == 2:
            self._pair()
        else:
            require(count in range(2, _MOST_NUMBERS + 1))
            self.numbers = [self.sheet.unknown() for _ in range(int(count or 0))]
        self._whose_total()
        return self.numbers[::-1]

    def _whose_total(self) -> None:
        """ "... whose sum is 36"."""
        if self.take("whose"):
            total = self.of_all(self.next().means("operation"), self.numbers[::-1])
            require(self.take("is"))
            self.sheet.relate("sum", total, self.product())

    def _run(self, count: int, parity: str) -> None:
        sheet, self.consecutive = self.sheet, True
        step = sheet.constant("count:two" if parity else "count:one")
        self.numbers = [sheet.unknown()]
        for _ in range(count - 1):
            self.numbers.append(sheet.apply("sum", self.numbers[-1], step))
        remainder = sheet.constant("count:one" if parity == "odd" else "count:zero")
        sheet.relate("modulo", remainder, self.numbers[0], step)
