"""What a finished derivation is made of, for the checks on what it leaves out."""

from functools import cached_property

from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.exact import Solved
from aura.knowledge.solve.work import Work

_FEW_NUMBERS = 4


class Derivation:
    """The quantities that an answer rests on. `question` is the target as the text words it."""

    def __init__(self, work: Work, solved: Solved, question: Description) -> None:
        self.work, self.solved, self.question = work, solved, question
        self.moves = solved.leading_to(work.target)
        self.equations = [equation for move in self.moves for equation in move.equations]
        self.used = {quantity for equation in self.equations for quantity in equation.quantities}

    @cached_property
    def subtracts(self) -> bool:
        """Whether some step takes one amount from another, as finding a term of a sum does."""
        return any(
            e.operator in ("distance", "modulo")
            or (len(e.signs) > 1 and (-1 in e.signs or move.found != (e.result,)))
            for move in self.moves
            for e in move.equations
        )

    @cached_property
    def sums(self) -> list[list[Quantity]]:
        """Each group of amounts that one of its sums adds together, or takes away together."""
        groups = (
            [term for own, term in zip(e.signs, e.operands, strict=True) if own == sign]
            for move in self.moves
            for e in move.equations
            if e.operator == "sum" and e.organ != "comparison" and move.found == (e.result,)
            for sign in (1, -1)
        )
        return [terms for terms in groups if len(terms) > 1]

    @cached_property
    def applied(self) -> list[tuple[Quantity, Quantity]]:
        """Each of its rates, with the count that it multiplies."""
        return [pair for pair, product in self.work.products.items() if product in self.used]

    def sources(self, amount: Quantity) -> list[Quantity]:
        """The facts of the story that one of its amounts is made from."""
        return [fact for fact in self.told if fact in self.work.roots(amount)]

    @cached_property
    def parts(self) -> list[Description]:
        """Its amounts, stated or derived, without the bare factors and constants."""
        return [q.about for q in self.used if q.role != "scalar" and not q.source]

    @cached_property
    def told(self) -> list[Quantity]:
        """The facts of the story that it uses, in their order."""
        return [q for q in self.work.frame.quantities if q.role == "fact" and q in self.used]

    @cached_property
    def numbers(self) -> list[Quantity]:
        """Every number of the text, used or not. The "a" of "a box" is none."""
        stated = (q for q in self.work.frame.quantities if q.value is not None)
        return [quantity for quantity in stated if not quantity.about.has("single")]

    @cached_property
    def unused(self) -> list[Quantity]:
        return [q for q in self.work.facts if q not in self.used]

    @cached_property
    def asked(self) -> list[Description]:
        """The amount that the question names, or the two that it compares."""
        work = self.work
        sides = [
            q.about
            for q in work.frame.quantities
            if q.role == "reference" and q.order == work.target.order
        ]
        return sides if sides and work.asks_relation() else [work.target.about]

    @cached_property
    def amounts(self) -> list[Quantity]:
        """Its stated amounts, with a product in the place of a rate that only says what is held."""
        products = [q for q in self.work.products.values() if q in self.used and not q.about.per]
        held = [q for q in self.told if q.about.act == HAVE and (q.about.per or q.about.exemplar)]
        inner = [rate for rate in held if any(rate in self.work.roots(q) for q in products)]
        whole = [q for q in products if not self.work.roots(q).isdisjoint(inner)]
        return [q for q in self.told if q not in inner] + whole

    @cached_property
    def things(self) -> set[Thing]:
        """What its stated and its asked amounts count or measure, and what its rates are for."""
        named = [
            q.about for q in self.work.frame.quantities if q in self.used and q.role != "scalar"
        ]
        wholes = {thing for part in (*named, *self.rates) for thing in (part.kind, *part.per)}
        return {thing for whole in wholes for thing in whole.members or [whole]}

    @cached_property
    def divides(self) -> bool:
        products = (e for e in self.work.equations if e.operator == "product")
        return any(
            e.operands[0] in self.used and e.result in self.work.origins.get(e.operands[0], ())
            for e in products
        )

    @cached_property
    def parties(self) -> set[Thing]:
        """Who has its amounts, and where, when and for what."""
        named = (
            (*part.owners, *(tag.thing for tag in part.tags), part.exemplar) for part in self.parts
        )
        return {thing for things in named for thing in things if thing}

    @cached_property
    def rates(self) -> list[Description]:
        return [part for part in self.parts if part.per]

    @cached_property
    def is_plain(self) -> bool:
        """Whether the story only states amounts, and relates none to another."""
        work = self.work
        firsts = [
            relation.roles["first"].about if relation.kind == "pairing" else None
            for relation in work.frame.relations
            if work.target not in relation.roles.values()
        ]
        scenery = all(a and a.has("vague") and not a.has("anaphoric", "some") for a in firsts)
        return scenery and not any(fact.about.per for fact in work.facts)

    @cached_property
    def is_short(self) -> bool:
        """The fewer the numbers of a story, the less room it has for a link that went unread."""
        return len(self.numbers) <= _FEW_NUMBERS

    def told_before(self, fact: Quantity) -> list[Quantity]:
        """The facts that it uses which come earlier in the same sentence."""
        return [q for q in self.told if q.sentence == fact.sentence and q.span < fact.span]

    def multiplies_a_rate(self, amount: Quantity) -> bool:
        return any(count is amount for _, count in self.applied)

    def lists(self, fact: Quantity) -> bool:
        """Whether one verb has both this and an amount that is used: "sold 4 pies and 2 rolls"."""
        return any((q.sentence, q.about.act) == (fact.sentence, fact.about.act) for q in self.told)

    def partners(self, quantity: Quantity) -> list[Quantity]:
        """The amounts that one clause pairs with this, as it does "3 pens" with "for $6"."""
        pairs = self.work.pairs("pairing", "first", "second")
        return [b if a is quantity else a for a, b in pairs if quantity in (a, b)]
