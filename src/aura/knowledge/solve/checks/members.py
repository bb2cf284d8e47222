"""Checks that a sum has the members that its question means: none left out, and none too many."""

from itertools import permutations

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, hazard
from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.implied.base import ones_in
from aura.knowledge.solve.matching import covers
from aura.knowledge.solve.work import Work, underdetermined


def check_no_single_untold(found: Derivation) -> None:
    """A comic that is read beside "a book of 90 pages" has pages, and a pool's leak has a size."""
    singles = [
        fact for fact in found.work.facts if fact.about.has("single") and fact.role == "fact"
    ]
    counted = {
        q.sentence for q in found.work.frame.quantities if q.value is not None and q not in singles
    }
    sized = [count.about for _, count in found.work.products if count in found.used]
    named = {thing.head for q in found.used for thing in q.about.things()}
    measured = {q for relation in found.work.frame.relations for q in relation.roles.values()}
    for fact in singles:
        about = fact.about
        if fact in found.used or fact in measured or about.kind.head in named:
            continue
        beside = any(
            (about.act, about.owners) == (other.act, other.owners)
            and (about.act.is_a("activity", "create") or _holds_more(about.kind))
            for other in sized
        )
        beside &= not about.has("progressive")  # "was knitting a scarf" only sets the scene
        befalls = about.act == HAVE and not any(owner.is_a("person") for owner in about.owners)
        befalls &= fact.sentence > min(counted, default=0) and fact.sentence not in counted
        if (beside and found.work.target.about.kind.head != "money") or befalls:
            raise underdetermined("unknown_amount", "the text does not say how much", fact)


def _holds_more(kind: Thing) -> bool:
    return kind.is_a("container", "group", "animal") or kind.stuff is not None


def check_no_side_may_count(found: Derivation) -> None:
    """Ginger snaps, in a ratio to sugar cookies, may be among "the cookies" too."""
    asked = found.work.target.about.kind
    for sides in found.work.pairs("ratio", "first", "second"):
        for side, other in permutations(each.about.kind for each in sides):
            if side.head == asked.head != other.head and side.modifiers > asked.modifiers:
                raise underdetermined("may_be_included", "this may or may not be meant", sides[0])


def check_no_member_uncounted(found: Derivation) -> None:
    """Hens that only "run around the yard" are among the animals too."""
    kind = found.work.target.about.kind
    if (
        kind.head not in categories()
        or kind.is_a("anything", "person")
        or found.work.asks_relation()
    ):
        return
    if any(q.role == "fact" and q.value and q.about.kind.head == kind.head for q in found.used):
        return
    told = {thing.head for q in found.work.frame.quantities for thing in q.about.things()}
    for thing, span in found.work.frame.objects:
        if covers(kind, thing) and thing.head not in told and thing.head not in categories():
            raise Blocked("underdetermined", "missing_part", "this has no amount", span)


def check_no_member_unasked(found: Derivation) -> None:
    """A question that names the comic, and not the novel, does not ask for their sum."""
    (start, end), about = found.work.frame.question_span, found.work.target.about
    asked = {noun for noun, at in found.work.frame.nouns if start <= at < end} - {about.kind.head}
    asked |= {verb.head for verb in about.tagged("that")}
    if (
        found.work.asks_relation()
        or about.per
        or any(q.about.has("total") and q.value for q in found.used)
    ):
        return  # the text itself calls for a sum
    for equation in found.work.totals_among(found.used):
        words = {term: _words_for(found.work, term) for term in equation.operands}
        shared = set.intersection(*words.values())
        own = {term: names - shared for term, names in words.items() if names - shared}
        possessors = {name for names in own.values() for name in names if name.endswith("'s")}
        named = asked | ({f"{noun}'s" for noun in asked} if len(possessors) > 1 else set())
        unasked = [term for term, names in own.items() if names.isdisjoint(named)]
        if 0 < len(unasked) < len(own):
            raise underdetermined("may_be_included", "this may or may not be meant", unasked[0])


def _words_for(work: Work, term: Quantity) -> set[str]:
    """What could tell a term from the others. "In all" spans any places and purposes."""
    roots = [root.about for root in work.roots(term)]
    if any(root.has("scope") and root.kind.head == "time" for root in roots):
        roots = [root for root in roots if not root.has("scope")]  # every term has the "3 days"
    if work.target.about.has("total"):
        roots = [replace(root, tags=frozenset()) for root in roots]
    things = [thing for root in roots for thing in root.things()]
    things = [thing for thing in things if not thing.is_a("name", "period", "meal")]
    names = {name for thing in things for name in (thing.head, *thing.modifiers)}
    return names | ({term.about.act.name} if work.target.about.tagged("that") else set())


def check_no_number_twice(found: Derivation) -> None:
    """Two terms of a sum may not be made of just the same numbers, unless for two owners."""
    for equation in found.work.totals_among(found.used):
        sources = [
            frozenset(
                (q.span, q.about.owners, q.about.tags)
                for q in found.work.roots(term)
                if q not in found.work.origins
            )
            for term in equation.operands
        ]
        for at, numbers in enumerate(sources):
            if numbers in sources[:at] and equation.operands[at] in found.work.origins:
                problem = "this may repeat or contain an earlier amount"
                raise hazard("double_count_transfer", problem, equation.operands[at].span)


def check_one_is_not_all(found: Derivation) -> None:
    """What was got "for a cake" is not what was got for all 5 cakes."""
    ones = [one for asked in found.asked for one in ones_in(asked) if "indefinite" in one.classes]
    for (_, count), product in found.work.products.items() if ones and not found.divides else ():
        several = count.value not in (None, 1) and not count.about.has("scope")
        if product in found.used and several and any(covers(one, count.about.kind) for one in ones):
            raise underdetermined("which_count", "this may be asked of one or of all", count)


def check_no_unbought_price(found: Derivation) -> None:
    """On a price list, "a pen costs $2" adds nothing to the bill of one who buys only hats."""
    if not found.work.target.about.act.is_a("pay", "earn"):
        return
    nouns = [noun for noun, _ in found.work.frame.nouns]
    for equation in found.work.totals_among(found.used):
        counted = any(term.about.has("product") for term in equation.operands)
        for price in equation.operands if counted else ():
            about, goods = price.about, price.about.exemplar
            offered = (about.act.is_a("cost") and _is_any_one(about)) or about.has("sale")
            listed = offered and about.has("present") and not about.has("product")
            if listed and goods and nouns.count(goods.head) == 1:
                raise underdetermined("may_be_included", "this may not have been bought", price)


def _is_any_one(about: Description) -> bool:
    things = (*about.owners, *filter(None, [about.exemplar]))
    return any("indefinite" in thing.classes or "first" in thing.modifiers for thing in things)
