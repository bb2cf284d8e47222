"""Signs that a derivation rests on words that were misread, whichever rule misread them."""

from itertools import combinations

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.kernel.units import lookup_units
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import covers, is_planned, thing_fit
from aura.knowledge.solve.work import Equation


def check_no_oddity(found: Derivation) -> None:
    """Refuse a fact that nobody would state so, and an answer of another form than its question."""
    for fact in found.told:
        if (
            _is_a_guessed_union(found, fact.about)
            or _is_a_stray_one(found, fact)
            or _is_an_odd_rate(fact.about)
            or _is_ones_sum(fact.about)
            or _is_one_for_both(found, fact.about)
            or _is_a_size_as_count(fact.about)
            or _is_its_own_divisor(found, fact.about)
            or _is_a_part_of_each(found, fact)
            or _is_within_each(found, fact)
            or _counts_the_one_container(found, fact)
        ):
            raise _odd("it is unclear what this counts", fact)
        if _may_go_either_way(found, fact.about):
            raise _odd("it is unclear which way this goes", fact)
    for (rate, count), product in found.work.products.items():
        if product in found.used and _goes_in_a_circle(found, rate, count):
            raise _odd("this would be turned into its own kind", count)
        if product in found.used and _skips_a_sibling(found, rate, count):
            raise _odd("the rate may hold for more than this", count)
    for fact in found.unused:
        if fact.about.act.name == "repeat":
            raise _odd("it is unclear what is repeated", fact)
    for equation in found.work.equations:
        if (
            equation.operator == "sum"
            and equation.result in found.used
            and _is_an_odd_sum(equation)
        ):
            raise _odd("it is unclear which way this goes", equation.operands[-1])
    if _lacks_its_period(found):
        raise _odd("this asks about another period than the facts give", found.work.target)


def _is_a_stray_one(found: Derivation, fact: Quantity) -> bool:
    """The "one" of "one after the other" is no minute."""
    about = fact.about
    bare = fact.value == 1 and about.has("elliptical") and not about.per
    return bare and (
        bool(found.partners(fact) or about.count)
        or (about.kind.measured and not about.has("gapped"))
    )


def _may_go_either_way(found: Derivation, about: Description) -> bool:
    """Pictures that are taken are added, and so are the books that a borrower takes out."""
    asked = found.work.target.about
    if asked.act != HAVE or about.tagged("from"):
        return False
    if about.act.name == "take out":
        return any(fact.about.act.name in ("return", "borrow") for fact in found.told)
    return (
        about.act.name == "take" and about.kind.head == "picture" and about.owners != asked.owners
    )


def _skips_a_sibling(found: Derivation, rate: Quantity, count: Quantity) -> bool:
    """A stamp for each of "4 cards in May and twice as many in June" is for May's cards too."""
    about, work = count.about, found.work
    if not (about.has("compared") and about.has("gapped") and work.target.about.has("left")):
        return False
    deed = (about.act, about.kind, about.owners)
    siblings = [q for q in found.told if (q.about.act, q.about.kind, q.about.owners) == deed]
    return any(work.products.get((rate, sibling)) not in found.used for sibling in siblings)


def _is_an_odd_rate(about: Description) -> bool:
    """No points are lost "for each point", and "every third house" is not every house."""
    kind = about.kind
    if about.per and about.has("total") and about.act.is_a("cost"):
        return True  # "3 in a can, for $27 in all"
    for thing in about.per:
        own = thing.head == kind.head and not (
            thing.measured
            or (kind.modifiers and (thing.modifiers or about.act == HAVE))
            or about.has("notional")
        )
        if own or (
            any(name.startswith("#") for name in thing.modifiers) and not thing.is_a("person")
        ):
            return True
    return False


def _is_a_guessed_union(found: Derivation, about: Description) -> bool:
    """The 18 of "sold some figs and now has 18" may be figs, and not figs and plums."""
    members, asked = about.kind.members, found.work.target.about.kind
    return about.has("elliptical") and any(member.head == asked.head for member in members)


def _is_an_odd_sum(equation: Equation) -> bool:
    """One deed of one doer has one sign, and what is left is not added to what there was."""
    terms = list(zip(equation.signs, (q.about for q in equation.operands), strict=True))
    for (sign, one), (other_sign, other) in combinations(terms, 2):
        alike = (one.act, one.act.way, one.owners) == (other.act, other.act.way, other.owners)
        again = (
            alike and one.act != HAVE and other.has("extra", "gapped") and not other.tags - one.tags
        )
        if (
            again
            and sign != other_sign
            and is_planned(one) == is_planned(other)
            and equation.organ == "transfer ledger"
        ):
            return True
        by_them = one.has("plural") and other.has("plural") and not other.owners
        if (
            by_them
            and one.act == other.act != HAVE
            and sign != other_sign
            and not other.tagged("to", "from")
        ):
            return True
        held = one.act == other.act == HAVE and sign == other_sign and one.kind == other.kind
        people = all(
            about.owners and all(o.is_a("person") for o in about.owners) for about in (one, other)
        )
        if (
            held
            and other.has("left")
            and not one.has("left")
            and not people
            and not other.tagged("from", "when")
        ):
            return True
    return False


def _is_its_own_divisor(found: Derivation, about: Description) -> bool:
    """ "Put the rest, some in each box" does not put all of the rest in each."""
    return about.has("rest") and any(each.head == found.question.kind.head for each in about.per)


def _is_a_part_of_each(found: Derivation, fact: Quantity) -> bool:
    """In "each pack has 9 cards, 2 of which are rare", the 2 are in each pack too."""
    about = fact.about
    before = [q.about for q in found.told_before(fact)]
    rated = bool(before) and bool(before[-1].per) and before[-1].kind.head == about.kind.head
    return rated and bool(fact.value) and about.has("part") and about.act == HAVE and not about.per


def _is_within_each(found: Derivation, count: Quantity) -> bool:
    """The 6 rows of "each section seats 60 in 6 rows" are in one section, and not in all."""
    multiplied = {rate for rate, _ in found.applied}
    own = found.multiplies_a_rate(count)
    holds = any(q in multiplied and q.about.act == HAVE for q in found.told_before(count)[-1:])
    return holds and found.divides and count.about.has("group") and not own


def _counts_the_one_container(found: Derivation, fact: Quantity) -> bool:
    """After "her bag of 104 beads", a bare 34 is no number of bags."""
    head = fact.about.kind.head
    if not (fact.about.has("elliptical") and found.multiplies_a_rate(fact)):
        return False
    facts = (q.about for q in found.work.frame.quantities if q.role == "fact")
    named = [a for a in facts if a.kind.head == head and not a.has("elliptical", "rest")]
    return bool(named) and all(about.has("anaphoric") for about in named)


def _is_a_size_as_count(about: Description) -> bool:
    """ "250 ml glasses" are not 250 glasses."""
    units = (unit for name in about.kind.modifiers for unit in lookup_units(name))
    return about.kind.is_a("container") and any(u.dimension in ("volume", "mass") for u in units)


def _is_one_for_both(found: Derivation, about: Description) -> bool:
    """ "Together they cost $22" is not said of just one of two things."""
    joint = about.has("total") and about.has("plural") and len(about.owners) == 1
    singly = (q.about for q in found.work.frame.quantities if q.about.exemplar)
    return joint and any(one.owners == about.owners and one.act == about.act for one in singly)


def _is_ones_sum(about: Description) -> bool:
    """A sum of ages is of several people."""
    one_owner = len(about.owners) == 1 and not about.has("plural")
    return about.act.is_a("age") and about.has("total") and one_owner


def _goes_in_a_circle(found: Derivation, rate: Quantity, count: Quantity) -> bool:
    """Feet are not multiplied by feet, and "items" not found from what the hats cost."""
    gives, takes, asked = rate.about.kind, count.about.kind, found.work.target.about.kind
    if gives.unit and (gives.unit, gives.stuff) == (takes.unit, takes.stuff):
        return not rate.about.has("sample")
    if asked.head == "time" or thing_fit(asked, gives) or found.work.asks_relation():
        return False
    paired = {q for q in found.told if found.partners(q)}
    stated = [q for q in found.work.roots(count) if q in found.told and q not in paired]
    return any(
        covers(asked, q.about.kind) and q.value and not q.about.per and not q.about.exemplar
        for q in stated
    )


def _lacks_its_period(found: Derivation) -> bool:
    """What is done in a week is not what is done in a day, unless something relates the two."""
    asked = {t.unit for t in found.work.target.about.per if t.head == "time"}
    told = {t.unit for fact in found.told for t in fact.about.per if t.head == "time"}
    counts = [count for (_, count), q in found.work.products.items() if q in found.used]
    related = any(count.about.kind.head == "time" for count in counts) or found.divides
    return bool(asked and told) and asked.isdisjoint(told) and not related


def _odd(problem: str, quantity: Quantity) -> Blocked:
    return Blocked("hazard", "misread", problem, quantity.span)
