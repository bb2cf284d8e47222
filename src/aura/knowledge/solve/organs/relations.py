"""Turns the frame's relations into equations: comparisons, shares, remainders and stated totals."""

from contextlib import suppress

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, hazard
from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity, Relation
from aura.knowledge.solve.matching import ORDERING, Fit, covers, describes
from aura.knowledge.solve.measures import facts_for, measure, measure_among, stated_rate
from aura.knowledge.solve.organs.parts import exhaust
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.samples import rates
from aura.knowledge.solve.organs.selection import check_all_present, is_whole_of, outermost
from aura.knowledge.solve.organs.stages import is_closing, is_event, is_state
from aura.knowledge.solve.organs.totals import added
from aura.knowledge.solve.organs.wholes import rest_of, whole_for
from aura.knowledge.solve.work import Equation, NothingStated, Work, underdetermined


def write_relations(work: Work) -> None:
    """An equation for each relation that the text states."""
    work.prepare(_write_relations)


def _write_relations(work: Work) -> None:
    relations = work.frame.relations
    shifted = [fact for fact in work.facts if fact.about.shift]
    work.facts = [fact for fact in work.facts if fact not in shifted]
    for fact in shifted:
        work.equate("calendar", fact, [(1, at_another_time(work, fact.about))])
    for fact in work.facts:
        _settle_all(work, fact)
    for relation in relations:
        if relation.kind == "comparison":
            _merge_restated(work, relation.roles["compared"])
    for relation in relations:
        _introduce_standards(work, relation)
    for relation in relations:
        if organ := _ORGANS.get(relation.kind):
            organ(work, relation)
    rates(work)


def _settle_all(work: Work, fact: Quantity) -> None:
    """Whoever gives "all of her pens" gives as many as she has."""
    about = fact.about
    alone = sum(other.sentence == fact.sentence for other in work.facts) == 1
    if (
        alone
        and about.has("all")
        and about.has("vague")
        and about.act.is_a("give")
        and about.tagged("to")
    ):
        with suppress(Blocked):
            held = Description(about.kind, HAVE, about.owners)
            work.equate("transfer ledger", fact, [(1, measure(work, held, until=fact.order))])


def at_another_time(work: Work, about: Description) -> Quantity:
    """An age some years away is the age now, plus or minus those years."""
    assert about.shift
    sign, years = about.shift
    now = replace(about, shift=None)
    try:
        age = measure(work, now)
    except NothingStated:
        if len(now.owners) != 1:
            raise
        age = Quantity(now, years.span, order=years.order, sentence=years.sentence)
        work.add_fact(age)
    people = len(work.origins.get(age, [age]))
    return work.sum("calendar", now, [(1, age), *[(sign, years)] * people])


def _merge_restated(work: Work, compared: Quantity) -> None:
    """ "Ann has 8. She has 3 more than Bo" speaks twice of one amount."""
    about = compared.about
    if compared not in work.facts or (about.has("sequel", "extra") and about.act != HAVE):
        return
    facts = [fact for fact in work.facts if fact is not compared]
    for fact in facts:
        sized = about.act.is_a("size") and fact.about.act.is_a("height", "length")
        same = (sized or fact.about.act == about.act) and fact.about.per == about.per
        if same and describes(about, fact.about) == Fit.YES and _says_no_more(fact, about, facts):
            if is_state(fact) and is_closing(work, fact, facts) != is_closing(
                work, compared, facts
            ):
                continue
            between = [f for f in facts if fact.order < f.order < compared.order and is_event(f)]
            if is_state(fact) and any(event.about.owners == about.owners for event in between):
                continue
            if any(r.roles.get("standard") is fact for r in work.frame.relations):
                continue
            work.facts.remove(compared)
            work.expansions.clear()
            work.rates = None
            work.equate("comparison", compared, [(1, fact)])
            return


def _says_no_more(fact: Quantity, compared: Description, facts: list[Quantity]) -> bool:
    """ "She ran 2 more than Bo" may leave out the place of her only run."""
    alike = [f for f in facts if describes(compared, f.about) and f.about.act == compared.act]
    if describes(fact.about, compared) == Fit.YES:
        return compared.act == HAVE or all(f is fact or f.value is None for f in alike)
    bare = not compared.tags and bool(compared.owners) and not compared.has("further", "total")
    placeless = replace(fact.about, tags=frozenset())
    return bare and alike == [fact] and describes(placeless, compared) == Fit.YES


def _compared_in(work: Work, relation: Relation) -> Quantity:
    """The fact that a relation helps to define, through any steps between."""
    amount = relation.roles.get("compared") or relation.roles["total"]
    for outer in work.frame.relations:
        if amount.role == "scalar" and outer.roles.get("standard") is amount:
            return _compared_in(work, outer)
    return amount


def _introduce_standards(work: Work, relation: Relation) -> None:
    """A standard that no fact is about is an unknown of its own, for other relations to settle."""
    if relation.kind == "ratio":
        for side in (relation.roles["first"], relation.roles["second"]):
            _introduce_term(work, side)
    if relation.kind not in ("comparison", "sum"):
        return
    for reference in filter(None, (relation.roles.get("standard"), *relation.parts)):
        compared = _compared_in(work, relation)
        if reference.role == "reference" and compared.role in ("fact", "reference"):
            _introduce(work, reference, compared)
    if relation.kind == "comparison" and relation.roles["compared"].role == "reference":
        _introduce(work, relation.roles["compared"], relation.roles["standard"])


def _introduce_term(work: Work, term: Quantity) -> None:
    """A term of a ratio that has no fact shares the act and the owner of the story's one fact."""
    try:
        measure(work.trial(), term.about)
    except NothingStated:
        stated = [
            fact.about
            for fact in work.facts
            if fact.value is not None and not fact.about.has("single")
        ]
        if len(stated) != 1:
            raise
        (model,) = stated
        about = term.about
        if about.act == ANY:
            kind = replace(model.kind, stuff=about.kind) if model.kind.measured else about.kind
            about = replace(
                about,
                kind=kind,
                act=model.act,
                owners=about.owners or model.owners,
                tags=model.tags,
            )
        term.about = about
        work.add_fact(term)


def _ratio(work: Work, relation: Relation) -> None:
    roles = relation.roles
    first, second = (
        side if side in work.facts else measure(work, side.about)
        for side in (roles["first"], roles["second"])
    )
    if first is second:
        raise underdetermined("circular", "this is compared with itself", first)
    staged = any(relation.roles[role].about.has("initial") for role in ("first", "second"))
    fewer, more = sorted((work.roots(s).intersection(work.facts) for s in (first, second)), key=len)
    if not staged and fewer and fewer < more:
        raise underdetermined("circular", "one of these amounts contains the other", first)
    factor = work.quotient(
        "comparison", roles["first_term"].about, roles["first_term"], roles["second_term"]
    )
    second = work.in_unit(second, first.about.kind.unit)
    work.equations.append(Equation("comparison", first, "product", (second, factor)))


def _introduce(work: Work, reference: Quantity, compared: Quantity) -> None:
    try:
        _resolve(work.trial(), reference, compared)
    except NothingStated:
        if compared.role == "reference" and not any(is_whole_of(f, reference) for f in work.facts):
            raise
        work.add_fact(reference)


def _resolve(work: Work, reference: Quantity, compared: Quantity) -> Quantity:
    if reference.role != "reference" or reference in work.facts:
        return reference
    if reference.about.shift:
        return at_another_time(work, reference.about)
    is_question = compared.role == "reference"
    until = None if is_question else compared.order
    apart = frozenset({compared})
    found = None if is_question else _for_one(work, reference.about, apart)
    found = found or measure(work, reference.about, apart, until)
    if not is_question and any(root.about.has("scope") for root in work.roots(found)):
        raise underdetermined("which_standard", "this may be for one or for all", reference)
    summed = any(e.result is found and e.organ == "total" for e in work.equations)
    dated = reference.about.tagged("when") and not found.about.tagged("when")
    summed |= bool(dated) and found.about.has("total")
    if not is_question and (
        (summed and not reference.about.has("total") and not reference.about.kind.members)
        or (found.about.has("product") and compared.about.act.is_a("attribute"))
    ):
        raise underdetermined(
            "which_standard", "it is unclear what this is compared with", reference
        )
    return found


def _for_one(work: Work, about: Description, apart: frozenset[Quantity]) -> Quantity | None:
    """ "Twice as much as a pen" is twice the price of one, however many are bought."""
    if about.exemplar and about.act.is_a("attribute", "hold") and not about.per:
        with suppress(NothingStated):
            each = replace(about, per=(about.exemplar,), owners=frozenset(), exemplar=None)
            return stated_rate(work, each, apart)
    return None


def _comparison(work: Work, relation: Relation) -> None:
    roles = relation.roles
    origin = _compared_in(work, relation)
    compared = _resolve(
        work, roles["compared"], roles["standard"] if origin.role == "reference" else origin
    )
    standard = _resolve(work, roles["standard"], origin)
    if work.coincide(compared, standard):
        raise underdetermined("circular", "this is compared with itself", compared)
    contained = standard in work.roots(compared) or compared in work.roots(standard)
    # What is left is made from what went, and yet the two are apart.
    staged = any(roles[role].about.has("left") for role in ("compared", "standard"))
    staged &= roles["compared"].about.act != roles["standard"].about.act
    staged |= roles["standard"].about.has("initial")
    if contained and origin.role == "reference" and not staged:
        raise underdetermined("circular", "one of these amounts contains the other", compared)
    if "factor" in roles:
        standard = work.apply("comparison", "product", standard.about, standard, roles["factor"])
    terms = [(1, standard)]
    if "share" in roles:
        if standard.about.act == HAVE and origin.about.act.is_a("credit", "put", "debit"):
            # "Puts in 20% more" may be a fifth of the holding, or six fifths.
            raise hazard("unbound_base_quantity", "this may be the change, or the sum", origin.span)
        change = work.apply("percentage", "product", standard.about, standard, roles["share"])
        terms.append((relation.sign, change))
    if offset := roles.get("offset"):
        if offset is work.target:
            work.adopt_unit(compared, standard)
            work.equate(
                "comparison", offset, [(relation.sign, compared), (-relation.sign, standard)]
            )
            return
        terms.append((relation.sign, offset))
    work.equate("comparison", compared, terms)


def _sum(work: Work, relation: Relation) -> None:
    origin = _compared_in(work, relation)
    terms = [(1, _resolve(work, part, origin)) for part in relation.parts]
    work.equate("total", relation.roles["total"], terms)


def _difference(work: Work, relation: Relation) -> None:
    first, second = (measure(work, relation.roles[role].about) for role in ("first", "second"))
    if first is second:
        raise underdetermined("circular", "this is compared with itself", first)
    work.adopt_unit(first, second)
    sides = tuple(work.in_unit(side, work.target.about.kind.unit) for side in (first, second))
    work.equations.append(Equation("comparison", relation.roles["gap"], "distance", sides))


def _portion(work: Work, relation: Relation) -> None:
    part, reference, share = (relation.roles[role] for role in ("part", "whole", "share"))
    facts = amounts_of(work, reference.about.kind)
    if share is work.target:
        return _asked_share(work, part, reference, facts)
    if part.about.has("negated") and not part.about.has("subject"):
        raise hazard("unbound_base_quantity", "a share of what is denied", part.span)
    whole = _whole_for_each(work, part, reference) or whole_for(work, reference, part, facts)
    whole = work.in_unit(whole, part.about.kind.unit)
    work.wholes[part] = work.roots(whole)
    sources = [root.about for root in work.wholes[part] if root.value and root in work.facts]
    if (
        (part.about.has("left") or (part.about.act == HAVE and part.about.has("still", "final")))
        and sources
        and all(s.act.is_a("debit", "take") or s.kind.is_a("person") for s in sources)
    ):
        raise hazard("unbound_base_quantity", "what is left is no share of what went", part.span)
    work.equations.append(Equation("part and whole", part, "product", (whole, share)))


def _whole_for_each(work: Work, part: Quantity, reference: Quantity) -> Quantity | None:
    """A share of each tree's figs is of what each tree has. Each niece's share is of them all."""
    about = part.about
    if not about.per:
        return None
    alike = [f for f in work.facts if f.order < part.order and covers(about.kind, f.about.kind)]
    each = [fact for fact in alike if fact.about.per == about.per]
    one_list = len({f.about.act for f in each}) == 1 and not any(f.about.has("part") for f in each)
    if one_list and each == alike and not reference.about.has("left"):
        return added(work, "total", each[0].about, each)
    holders = all(thing.is_a("person", "container") for thing in about.per)
    receive = holders and about.act.is_a("give", "get", "hold")
    if each or not receive or reference.about.has("pronoun"):
        raise hazard("unbound_base_quantity", "a share for each of something", part.span)
    return None


def _asked_share(work: Work, part: Quantity, reference: Quantity, facts: list[Quantity]) -> None:
    if any(fact.about.act.is_a("debit") for fact in facts) and len(outermost(work, facts)) > 2:
        raise hazard("unbound_whole_reference", "the whole changes", reference.span)
    whole = whole_for(
        work, reference, work.target, [f for f in facts if not f.about.act.is_a("debit")]
    )
    amount = work.in_unit(measure(work, part.about), whole.about.kind.unit)
    if whole.value is not None and whole.value < 1:
        raise hazard("unbound_whole_reference", "this may be of one or of the part", reference.span)
    if work.coincide(amount, whole):
        raise underdetermined("circular", "this is a share of itself", part)
    share = work.quotient("percentage", replace(work.target.about, act=ANY), amount, whole)
    if work.target.about.kind.head == "percentage":
        share = work.quotient("percentage", share.about, share, work.one_percent())
    work.equate("percentage", work.target, [(1, share)])


def _remainder(work: Work, relation: Relation) -> None:
    rest, reference = relation.roles["rest"], relation.roles["whole"]
    left = rest_of(work, reference, rest, amounts_of(work, reference.about.kind))
    work.wholes[rest] = frozenset(root for root in work.roots(left) if not root.about.has("part"))
    work.equate("part and whole", rest, [(1, left)])


_ORGANS = {
    "comparison": _comparison,
    "ratio": _ratio,
    "sum": _sum,
    "difference": _difference,
    "portion": _portion,
    "remainder": _remainder,
}


def write_balances(work: Work) -> None:
    """Each holding that is told after some events must follow from what went before."""
    for state in [fact for fact in work.facts if is_state(fact) and not fact.about.per]:
        facts = amounts_of(work, state.about.kind)
        if is_closing(work, state, facts):
            earlier = [
                f
                for f in facts
                if state not in work.roots(f)
                and (
                    f.order <= state.order
                    or (not is_state(f) and f is work.target)
                    or (is_state(f) and not is_closing(work, f, facts))
                )
            ]
            try:
                timeless = frozenset(tag for tag in state.about.tags if tag.slot not in ORDERING)
                found = measure_among(work, replace(state.about, tags=timeless), earlier, None)
            except Blocked:
                continue
            work.equate("transfer ledger", state, [(1, found)])


def write_totals(work: Work) -> None:
    """Each stated whole is the sum of its parts, if the text says that those are all of them."""
    for whole in [fact for fact in work.facts if not fact.about.per]:
        facts = facts_for(work, whole.about, frozenset({whole}))
        parts = outermost(work, [part for part in facts if is_whole_of(whole, part)])
        sorts = {member.head: member.modifiers for member in whole.about.kind.members}
        kinds = [part.about.kind for part in parts]
        if any(kind.modifiers - sorts.get(kind.head, kind.modifiers) for kind in kinds):
            continue  # the red pens are not all the pens of "40 pens and pencils"
        if parts and exhaust(whole, parts) and (len(parts) > 1 or parts[0] in work.origins):
            try:
                found = added(work, "total", whole.about, parts)
                check_all_present(
                    replace(whole.about, tags=frozenset()), [p.about for p in parts], whole
                )
            except Blocked:
                continue
            work.equate("part and whole", whole, [(1, found)])
