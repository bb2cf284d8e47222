"""The organ of proportions: each side of a ratio is its term times one unit."""

from itertools import pairwise

from aura.knowledge.frame.lexicon import opposites
from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.matching import covers, details, is_planned
from aura.knowledge.solve.work import Equation, NothingStated, Work, underdetermined

_ORGAN = "ratio"
_SUPPLYING = ("use", "need", "put", "buy", "get", "create", "spend", "mix", "see")
_SCALES = ("age", "height", "length", "width", "weight", "cost", "area", "perimeter", "speed")
_STAGES = ("final", "rest", "average", "change", "vague")


def is_one_proportion(work: Work) -> bool:
    """Whether a story gives a ratio and one more number, and nothing happens in it."""
    kinds = [relation.kind for relation in work.frame.relations]
    numbers = [q for q in work.frame.quantities if q.value and not q.about.has("single")]
    plain = set(kinds) <= {"proportion", "ratio", "comparison", "difference"}
    timeless = not any(q.about.shift for q in work.frame.quantities)
    return plain and timeless and kinds.count("proportion") == 1 and len(numbers) == 3


def in_proportion(work: Work) -> None:
    """Every amount of the story is one side, or both; and each relation is between them."""
    relations = work.frame.relations
    (terms,) = (relation.parts for relation in relations if relation.kind == "proportion")
    named = {q for r in relations if r.kind == "ratio" for q in r.roles.values()}
    gaps = {r.roles.get("offset") or r.roles.get("gap") for r in relations}
    amounts = [q for q in work.frame.quantities if q.role != "scalar" and q not in named | gaps]
    amounts = [q for q in amounts if not q.about.has("vague", "single") or q.order > terms[0].order]
    sides = _Sides(terms)
    shares = {amount: sides.of(amount.about) for amount in amounts}
    sides.check(work, shares)
    stated = next(q for q in (*amounts, *gaps) if q and q.value)
    unit = work.derived(Description(Thing("factor", unit=stated.about.kind.unit), ANY), stated)
    if work.asked_unit not in (None, stated.about.kind.unit) and stated.about.kind.measured:
        raise NothingStated(work.target.about)
    work.adopt_unit(stated)
    for amount, own in shares.items():
        signed = [(1, term) for term in own]
        if amount.about.has("extra", "fewer"):  # "how much more does Bo's weigh?"
            sign = -1 if amount.about.has("fewer") else 1
            signed = [(sign if term in own else -sign, term) for term in terms]
        parts = work.sum(_ORGAN, unit.about, signed)
        work.equations.append(Equation(_ORGAN, amount, "product", (parts, unit)))
    for relation in relations:
        roles = relation.roles
        if relation.kind == "difference":
            pair = (roles["first"], roles["second"])
            work.equations.append(Equation(_ORGAN, roles["gap"], "distance", pair))
        elif relation.kind == "comparison":
            if "offset" not in roles or len(roles) > 3:
                raise NothingStated(work.target.about)
            pair, sign = (roles["compared"], roles["standard"]), relation.sign
            work.equations.append(Equation(_ORGAN, roles["offset"], "sum", pair, (sign, -sign)))


class _Sides:
    """`labels` are the words that only one side has, and `named` all that the ratio has."""

    def __init__(self, terms: tuple[Quantity, ...]) -> None:
        first, second = (term.about.kind.modifiers for term in terms)
        self.terms, self.named = terms, first | second
        self.labels = dict(zip(terms, (first - second, second - first), strict=True))

    def of(self, about: Description) -> list[Quantity]:
        """The side whose labels an amount has; both, if it lists them or has neither's.

        A side with no label, as in "red beads to all the beads", is itself the whole.
        """
        names = _names(about)
        named = [term for term in self.terms if names & self.labels[term]]
        listed = about.kind.members or len(about.owners) > 1 or about.has("joint")
        if len(named) > 1 and not listed:
            raise NothingStated(about)
        return named or [term for term in self.terms if not self.labels[term]] or list(self.terms)

    def check(self, work: Work, shares: dict[Quantity, list[Quantity]]) -> None:
        """The amounts may differ from one another only as the sides do."""
        views = [amount.about for amount in shares]
        whole = [amount for amount, own in shares.items() if len(own) > 1]
        parts = [amount.about for amount in shares if amount not in whole]
        echo = len({tuple(own) for own in shares.values()}) == 1
        asked = work.target.about
        staged = [view for view in views if view.has("extra", "fewer", "initial")]
        compares = (
            asked.has("extra", "fewer") and not is_planned(asked) and work.target not in whole
        )
        before = asked.has("initial") and work.target in whole and self.named & {"keep", "left"}
        if staged != [asked] * bool(compares or before):
            raise NothingStated(asked)
        if (echo and not compares) or any(v.per or v.has(*_STAGES) for v in views):
            raise NothingStated(work.target.about)
        if "aimed" in work.frame.marks and not (is_planned(asked) or asked.has("future")):
            raise underdetermined("ratio", "the ratio may not hold yet", work.target)
        settings = sorted(map(self._foreign, views), key=len)
        apart = any(not fewer <= more for fewer, more in pairwise(settings))
        narrowed = any(details(view.kind) - self.named - _scene(work) for view in views)
        units = {
            v.kind.head for v in parts if v.kind.head not in self.named and not v.kind.measured
        }
        for sort in ("period", "place"):
            own = {m.thing.head for m in work.frame.objects if m.thing.is_a(sort)} & self.named
            told = {t.head for view in views for t in _settings(view) if t.is_a(sort)}
            if own and told - self.named:
                raise underdetermined("ratio", "the ratio may not hold here", work.target)
        if apart or narrowed or len(units) > 1 or not self._is_one_deed(parts):
            raise underdetermined("ratio", "this may not be what the ratio is of", work.target)
        if units and any(part.kind.head in self.named or self._lacks_noun(part) for part in parts):
            raise underdetermined("ratio", "the ratio is not of these units", work.target)
        for amount in whole:
            self._check_whole(work, amount, parts)

    def _lacks_noun(self, part: Description) -> bool:
        """A ratio of red pens to blue pens says nothing of red cups."""
        nouns = {noun.head for term in self.terms if (noun := term.about.kind.stuff)}
        return len(nouns) == 1 and bool(part.kind.modifiers) and nouns.isdisjoint(_names(part))

    def _foreign(self, about: Description) -> set[str]:
        """The people and times of an amount that the ratio does not speak of."""
        things = _settings(about)
        return {t.head for t in things if t.is_a("name", "period", "place")} - self.named

    def _is_one_deed(self, parts: list[Description]) -> bool:
        """A ratio of boys to girls says nothing of those who leave, nor of their ages."""
        labels = frozenset().union(*self.labels.values())
        acts = [about.act for about in parts if about.act != ANY and about.act.name not in labels]
        if not all(about.marks & {"left", "negated"} <= self.named for about in parts):
            return False
        if scales := self.named.intersection(_SCALES) - labels:
            return all(act.is_a(*scales) or (act.is_a("pay") and "cost" in scales) for act in acts)
        return (
            all(any(same_deed(act.name, word) for word in self.named) for act in acts)
            or all(act.is_a(*_SUPPLYING) for act in acts)
            or all(act == HAVE for act in acts)
        )

    def _check_whole(self, work: Work, amount: Quantity, parts: list[Description]) -> None:
        """The two sides must be all that there is of a whole."""
        about, kind = amount.about, amount.about.kind
        things = [term.about.kind.stuff for term in self.terms]
        alike = (
            kind.members
            or kind.head in self.named
            or any(kind.head == part.kind.head for part in parts)
        )
        is_class = all(own and _takes_in(kind, own) for own in things)
        named = bool(_names(about) & self.labels[self.terms[0]])
        summed = (
            amount.role == "fact" or about.has("total", "initial") or named or self._are_opposed()
        )
        labels = frozenset().union(*self.labels.values())
        third = any(labels & set(pair) and set(pair) - self.named for pair in work.frame.listed)
        changed = about.act.is_a("debit", "arrive", "depart") and not self._is_one_deed([about])
        if not ((alike or is_class) and summed) or third or changed or about.has("left", "part"):
            raise underdetermined("ratio", "the two sides may not be all of this", amount)

    def _are_opposed(self) -> bool:
        first, second = self.labels.values()
        return any(other in second for label in first for other in opposites().get(label, ()))


def _settings(about: Description) -> list[Thing]:
    return [*about.owners, *about.tagged("when", "place")]


def _takes_in(whole: Thing, side: Thing) -> bool:
    """Boys and girls make up "students", but men and women may not make up "people"."""
    if side.head in ("boy", "girl"):
        return whole.is_a("child", "student") or (
            (is_listed(whole.head, "role") or whole.head in ("camper", "scout"))
            and not whole.is_a("adult", "teacher")
        )
    return covers(whole, side) and (whole.head != "person" or side.head in ("adult", "child"))


def _names(about: Description) -> set[str]:
    things = [thing for thing in about.things() if not thing.measured]
    sorts = {name for thing in things if not thing.is_a("place") for name in thing.modifiers}
    names = {name.removesuffix("'s") for name in sorts} | {thing.head for thing in things}
    return names | {about.act.name} | about.marks & {"left", "negated"}


def _scene(work: Work) -> set[str]:
    """The words that narrow every counted thing, like the "homework" of all the problems."""
    kinds = [q.about.kind for q in work.frame.quantities if q.role in ("fact", "target")]
    return set.intersection(*(set(details(kind)) for kind in kinds))
