"""Arithmetic in signs or in words: "(3 + 4) × 2", "five less than twice a number"."""

from collections.abc import Callable
from fractions import Fraction

from aura.knowledge.frame.arithmetic.sheet import Sheet, Unread, require
from aura.knowledge.frame.arithmetic.terms import NO_TERM, Term, Terms, term_at
from aura.knowledge.frame.limits import NESTING
from aura.knowledge.frame.model import Quantity, RelationKind

_SIGNS = {"+": "plus", "-": "minus", "−": "minus", "–": "minus", "/": "over", "÷": "over"}
_SIGNS |= dict.fromkeys("×*·x", "times")
_OPERATIONS: dict[str, RelationKind] = {
    "sum": "sum",
    "product": "product",
    "mean": "mean",
    "greatest common divisor": "common divisor",
    "least common multiple": "common multiple",
}
_HIGHEST_POWER = 12


class Expressions:
    """A cursor over terms, with a rule for each level of precedence. Each raises Unread."""

    def __init__(self, terms: Terms, sheet: Sheet) -> None:
        self.terms, self.sheet = terms, sheet
        self.at = self.depth = 0

    def peek(self, ahead: int = 0) -> Term:
        return term_at(self.terms, self.at + ahead)

    def next(self) -> Term:
        require(self.peek() is not NO_TERM)
        self.at += 1
        return self.peek(-1)

    def take(self, *phrases: str) -> bool:
        """Step over the first of these runs of words that comes next."""
        for phrase in phrases:
            length, said = 1, self.peek().text
            while said and phrase.startswith(f"{said} "):
                length, said = length + 1, f"{said} {self.peek(length).text}"
            if said == phrase:
                self.at += length
                return True
        return False

    def take_sense(self, *kinds: str) -> str:
        """Step over a word or a sign with one of these senses, and say which it has."""
        entry, sign = self.peek().sense(*kinds), _SIGNS.get(self.peek().text)
        found = entry.kind if entry else sign if sign in kinds else None
        self.at += bool(found)
        return found or ""

    def named(self) -> Quantity | None:
        """A number that the text names and does not give."""
        return None

    def members(self) -> list[Quantity] | None:
        """Several such numbers."""
        return None

    def combine(self, operator: str, left: Quantity, right: Quantity) -> Quantity:
        if operator == "taken_from":
            return self.sheet.undo("sum", right, left)
        require(operator != "over" or not right.about.kind.unit)
        kind: RelationKind = "sum" if operator in ("plus", "minus") else "product"
        if operator in ("minus", "over"):
            return self.sheet.undo(kind, left, right)
        require(kind == "sum" or not (left.about.kind.unit and right.about.kind.unit))
        return self.sheet.apply(kind, left, right)

    def expression(self) -> Quantity:
        left, count = self.product(), 0
        while operator := self._additive():
            count += 1
            left = self.joined(operator, left)
            require(count == 1 or not self.peek(-1).has("percent"))  # of which side?
            # "2 less than 9 plus 4" does not say where its second side ends.
            require(operator != "taken_from" or (count == 1 and not self._operator_follows()))
        return left

    def _additive(self) -> str:
        self.at += self.peek().text == "," and self.peek(1).text in ("plus", "minus")
        return self.take_sense("plus", "minus", "taken_from")

    def joined(self, operator: str, left: Quantity) -> Quantity:
        """What the operator that was just read makes of `left` and the side that follows."""
        worded, sides = self.peek(-1).text, (self.peek(-2), self.peek())
        is_share = self.peek().has("percent") and self.peek(1).text != "of"
        if is_share and operator in ("plus", "minus") and worded.endswith(" by"):
            change = self.sheet.apply("product", left, self.sheet.stated(self.next()))
            return self.combine(operator, left, change)
        # "Increased by a third" may add a third of the number, or a third of one.
        if operator not in ("times", "over") and worded.endswith((" by", " than")):
            require(not any(side.has("fraction") for side in sides) or self.peek(1).text == "of")
        return self.combine(operator, left, self.product())

    def product(self) -> Quantity:
        left = self.power()
        while operator := self.take_sense("times", "over"):
            left = self.combine(operator, left, self.power())
        return left

    def power(self) -> Quantity:
        start = self.peek()
        base = self.nested(self.operand)
        exponent = 2 if self.take("squared", "²") else 3 if self.take("cubed", "³") else 1
        if self.take("^", "to the power of"):
            value = self.next().value
            require(value in range(2, _HIGHEST_POWER + 1) and self.peek().text != "^")
            exponent = int(value or 0)
        require(exponent == 1 or (start.value or 0) >= 0)
        return base if exponent == 1 else self.sheet.apply("product", *[base] * exponent)

    def nested(self, rule: Callable[[], Quantity]) -> Quantity:
        self.depth += 1
        require(self.depth <= NESTING.most)
        found = rule()
        self.depth -= 1
        return found

    def operand(self) -> Quantity:
        if self.take("("):
            inner = self.expression()
            require(self.take(")"))
            return inner
        if found := self.named():
            return found
        if self.peek().has("number"):
            return self._number()
        self.take("the")
        if self.take("value of"):
            return self.expression()
        if self.take("square of"):
            return self.sheet.apply("product", *[self.nested(self.operand)] * 2)
        if self.take("percent", "percentage"):
            return self._change_in_percent()
        name = self.next()
        return self.operation(name.means("operation") or name.means("mean"))

    def _change_in_percent(self) -> Quantity:
        """What follows "the percent" in "the percent increase from 40 to 50"."""
        self.take("of")
        way = self.next().text
        require(way in ("increase", "decrease", "change") and self.take("from"))
        start = self.nested(self.operand)
        require(self.take("to"))
        end = self.nested(self.operand)
        high, low = (start, end) if way == "decrease" else (end, start)
        self.sheet.relate("order", high, low)  # a fall, as a "change", may be wanted with no sign
        return self.sheet.percentage(self.combine("minus", high, low), start)

    def _number(self) -> Quantity:
        number = self.next()
        require(number.unit is None or number.unit.dimension == "money")
        found, following = self.sheet.stated(number), self.peek()
        if number.has("multiplier") or (number.has("fraction", "percent") and self.take("of")):
            self.take("of")
        elif not (number.has("fraction") and following.text in ("a", "the")):
            require(not number.has("percent"))  # "50 + 10%" is 55 to a calculator
            if not (following.span[0] == number.span[1] and self._is_letter(following)):
                return found
        return self.sheet.apply("product", found, self.nested(self.operand))

    def _is_letter(self, term: Term) -> bool:
        """The x of "3x" is an unknown, and that of "3x4" a sign."""
        return len(term.text) == 1 and term.text.isalpha() and not self.peek(1).has("number")

    def _operator_follows(self) -> bool:
        following = self.peek()
        return bool(
            following.sense("plus", "minus", "taken_from", "times", "over")
            or following.text in _SIGNS
        )

    def operation(self, name: str) -> Quantity:
        if name in ("remainder", "quotient") and self.take("when"):
            dividend = self.expression()
            require(name == "remainder" and self.take("is") and self.take_sense("over"))
            return self.sheet.apply("modulo", dividend, self.power())
        require(name and self.take("of", "between"))
        if name == "square root":
            return self.sheet.apply("root", self.nested(self.operand))
        parts = self.members() or self._list()
        require(len(parts) > 1)
        return self.of_all(name, parts)

    def of_all(self, name: str, parts: list[Quantity]) -> Quantity:
        if name == "mean":
            count = self.sheet.constant("relation:mean", Fraction(len(parts)))
            return self.sheet.undo("product", self.sheet.apply("sum", *parts), count)
        if name in _OPERATIONS:
            return self.sheet.apply(_OPERATIONS[name], *parts)
        if len(parts) != 2 or name not in ("difference", "quotient"):
            raise Unread
        if name == "quotient":
            return self.sheet.undo("product", *parts)
        if all(part.value is not None for part in parts):
            return self.sheet.apply("distance", *parts)
        self.sheet.relate("order", *parts)
        return self.sheet.undo("sum", *parts)

    def _list(self) -> list[Quantity]:
        parts = [self.nested(self.product)]
        while self.peek().text == "," and self.peek(1).has("number"):
            self.next()
            parts.append(self.nested(self.product))
        if self.take("and", ", and"):
            start = self.at
            parts.append(self.nested(self.product))
            # In "the sum of 3 and 4 times 2", the product may be of the 4 or of the sum.
            trailing = self.terms[start : self.at]
            named = any(
                term.sense("unknown_number") or term.text in ("itself", "its") for term in trailing
            )
            require(len(trailing) == 1 or (named and not trailing[-1].has("cardinal")))
        require(not self._operator_follows() or self.peek().sense("plus", "minus"))
        return parts
