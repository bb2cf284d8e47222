"""Fills in what coordination leaves unsaid, and puts clauses in the order of their meaning."""

import itertools

from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase


def share_fronted(previous: Clause, clause: Clause) -> None:
    """ "On Monday he ran 2 miles and swam 1" puts both on Monday."""
    if "shared" in clause.marks and not clause.tails:
        clause.tails += [
            tail for tail in previous.tails if "fronted" in tail.marks and tail.link == "to"
        ]
    if not any(adjunct.fronted for adjunct in clause.adjuncts) and "question" not in clause.marks:
        clause.adjuncts += [a for a in previous.adjuncts if a.fronted and not _rivalled(a, clause)]


def share_circumstances(previous: Clause, clause: Clause) -> bool:
    """Keep those that a clause with no verb does not replace. False if it replaces none."""
    own = {_sort_of(adjunct) for adjunct in clause.adjuncts}
    kept = [adjunct for adjunct in previous.adjuncts if _sort_of(adjunct) not in own]
    if not own or not own <= set(map(_sort_of, previous.adjuncts)) or previous.tails:
        return False
    clause.adjuncts += kept
    clause.states = clause.states or previous.states
    return not any(phrase.number for adjunct in kept for phrase in adjunct.phrase.walk())


def _sort_of(adjunct: Adjunct) -> str:
    head = adjunct.phrase.head
    if adjunct.preposition in ("before", "after") or (head and head.has("is:period", "is:meal")):
        return "time"
    return "place" if adjunct.preposition in ("in", "on", "at") else adjunct.preposition


def _rivalled(fronted: Adjunct, clause: Clause) -> bool:
    """Whether a clause has its own time, source or place. "In the barn" may yet be "at a farm"."""
    sort, head = _sort_of(fronted), fronted.phrase.head
    rivals = [a for a in clause.adjuncts if _sort_of(a) == sort != "per"]
    if sort == "time":
        return bool(rivals)
    heads = [a.phrase.head for a in rivals if a.preposition == fronted.preposition]
    if sort != "place" or head is None:
        return any(rival and not rival.unit for rival in heads)
    kinds = head.classes & {"is:place", "is:container", "is:furniture"}
    return any(rival and (rival.lemma == head.lemma or rival.has(*kinds)) for rival in heads)


def share_backwards(clauses: list[Clause]) -> None:
    """In "3 red and 4 blue marbles in a jar", the head and the place belong to both."""
    for at, (clause, later) in reversed(list(enumerate(itertools.pairwise(clauses)))):
        if _may_share_period(clause, later):
            clause.marks.add("hedged")
        if "gapped" not in later.marks or not (clause.objects and later.objects):
            continue
        if _is_broken_down(clause, later):
            clause.marks.add("total")
            for part in itertools.takewhile(lambda c: "gapped" in c.marks, clauses[at + 1 :]):
                part.marks.add("part")
            continue
        spared = bool(clause.objects[-1].marks & {"rest", "all"}) or _is_a_bare_number(later)
        excepts = "contrast" in later.marks and spared
        if excepts or _are_named_after_count(clause, later):
            later.marks.add("hedged")
        ends = not any("gapped" in c.marks for c in clauses[at + 2 : at + 3])
        if ends and not later.link and "gapped" not in clause.marks:
            later.marks.add("apposed")
        first, last = clause.objects[-1], later.objects[-1]
        if first.quantified or last.quantified or "listed" in later.marks:
            clause.marks.add("listed")
            later.marks.add("listed")
        if first.head and _lacks_noun(first, last):
            first.modifiers, first.head = [*first.modifiers, first.head], None
        if first.head and first.of and last.number and not last.head and _is_one_thing(last.of):
            last.head = first.head  # "20 photos of her dog and 12 of her cat"
        if first.modifiers and not first.head:
            first.head, first.of = last.head, last.of
        if first.comparative and last.comparative and not first.standard:
            first.standard = last.standard
        own = [adjunct for adjunct in clause.adjuncts if not adjunct.fronted]
        if not own and all("fronted" in tail.marks for tail in clause.tails):
            clause.adjuncts += [
                adjunct
                for adjunct in later.adjuncts
                if not adjunct.fronted
                and (not adjunct.phrase.quantified or _is_group(adjunct.phrase))
            ]
            clause.tails += [tail for tail in later.tails if not tail.quantified]
            clause.marks |= later.marks & {"left", "initial", "final"}
            if any(adjunct.phrase.quantified for adjunct in later.adjuncts):
                later.marks.add("list_end")
        elif rates := _trailing_rates(clause, later):
            clause.marks |= set() if _is_routine(clause, rates[0]) else {"hedged"}
            clause.adjuncts += rates
        elif not [a for a in later.adjuncts if not a.fronted] and not later.tails:
            is_state = "existential" in clause.marks
            later.adjuncts += [
                a for a in own if a.preposition == "per" or (is_state and not a.phrase.quantified)
            ]


def share_time_of_deeds(clause: Clause) -> None:
    """ "How many more did she save than lose on Monday?" is about Monday alone."""
    for phrase in clause.objects if "question" in clause.marks else ():
        other = phrase.standard
        if other and other.verb and not other.subject and not other.verb.has("be", "ing"):
            times = [adjunct for adjunct in other.adjuncts if _sort_of(adjunct) == "time"]
            clause.adjuncts += [] if "time" in map(_sort_of, clause.adjuncts) else times


def _may_share_period(clause: Clause, later: Clause) -> bool:
    """In "grows 4 leaves and drops 1 every week", the growing may be weekly too."""
    if "shared" not in later.marks or "gapped" in later.marks or later.link != "and":
        return False
    rates = [a.phrase.head for a in later.adjuncts if a.preposition == "per" and not a.fronted]
    is_periodic = any(head and head.has("is:period", "frequency") for head in rates)
    is_deed = bool(clause.verb and clause.verb.has("credit", "debit", "create"))
    is_bare = not (clause.adjuncts or clause.tails) and any(p.number for p in clause.objects)
    one_tense = ("past" in clause.marks) == ("past" in later.marks)
    return is_periodic and is_deed and is_bare and one_tense


def _is_a_bare_number(clause: Clause) -> bool:
    """The "one" of "on every side but one"."""
    amount = clause.objects[-1]
    said = amount.head or amount.modifiers or amount.of or clause.adjuncts or clause.states
    return bool(amount.number and not amount.number.unit and not said and not amount.comparative)


def _is_one_thing(phrase: Phrase | None) -> bool:
    return bool(phrase and phrase.head and not phrase.plural and (phrase.marks or phrase.possessor))


def _lacks_noun(first: Phrase, last: Phrase) -> bool:
    """ "3 ham and 4 egg rolls" are all rolls, but "3 perch and 4 big crabs" are not all crabs."""
    head, several = first.head, first.number and first.number.value != 1
    if not (head and several and last.modifiers) or head.has("plural", "unit") or first.of:
        return False
    both_alive = "is:animal" in head.classes and last.head and "is:animal" in last.head.classes
    return not both_alive or "is:animal" in last.modifiers[-1].classes


def _trailing_rates(clause: Clause, later: Clause) -> list[Adjunct]:
    """The last words of "9 minutes to start and 5 to print per page" may be said of both."""
    first, last = (
        [*c.adjuncts, *(a for t in c.tails for a in t.adjuncts)] for c in (clause, later)
    )
    rates = [adjunct for adjunct in last if adjunct.preposition == "per" and not adjunct.fronted]
    if len(rates) != 1 or any(a.preposition == "per" or _is_group(a.phrase) for a in first):
        return []
    spans = [a.phrase.span for a in later.adjuncts if not a.fronted] + [t.span for t in later.tails]
    is_counted = any(adjunct.phrase.quantified for adjunct in (*first, *last))
    return rates if min(spans) < rates[0].phrase.span and not is_counted else []


def _is_routine(clause: Clause, rate: Adjunct) -> bool:
    """ "3 figs at noon and 2 at night each day" and "2 hours on math and 1 on art a day"."""
    amount, period = clause.objects[-1].head, rate.phrase.head
    timed = "time" in map(_sort_of, clause.adjuncts) or bool(
        amount and "is:period" in amount.classes
    )
    dated = any(a.phrase.head and "is:date" in a.phrase.head.classes for a in clause.adjuncts)
    return timed and not dated and bool(period and "is:period" in period.classes)


def _are_named_after_count(clause: Clause, later: Clause) -> bool:
    """In "2 pets, a cat and a dog", the list may name those that were counted."""
    whole, first = clause.objects[-1], (later.objects[-1].members or later.objects)[-1]
    if later.link or not (whole.number and whole.head and first.head) or whole.modifiers:
        return False
    return (
        first.head.has(f"is:{whole.head.lemma}", whole.head.lemma)
        and first.head.lemma != whole.head.lemma
    )


def _is_broken_down(clause: Clause, later: Clause) -> bool:
    """ "7 hats, 3 red and 4 blue" and "$9, $4 on tea and $5 on jam" are wholes and their parts."""
    whole, part = clause.objects[-1], later.objects[-1]
    if (
        later.link
        or "gapped" in clause.marks
        or not (whole.number and part.number)
        or part.comparative
    ):
        return False
    own = [[a for a in c.adjuncts if not a.fronted] or c.tails or c.states for c in (clause, later)]
    same_kind = part.head is None or bool(whole.head and part.head.lemma == whole.head.lemma)
    named = whole.head or whole.number.unit
    narrowed = not whole.modifiers if part.modifiers else own[1] or (part.of and not whole.of)
    return (
        bool(named or part.of)
        and not own[0]
        and same_kind
        and bool(narrowed)
        and len(later.objects) == 1
    )


def _is_group(phrase: Phrase) -> bool:
    return "each" in phrase.marks


def with_afterthoughts(clauses: list[Clause]) -> list[Clause]:
    """Give each afterthought back to the clause that it follows."""
    joined: list[Clause] = []
    for clause in clauses:
        if clause.link == "afterthought":
            joined[-1].adjuncts += clause.adjuncts
            joined[-1].tails += clause.tails
            joined[-1].marks |= clause.marks
            joined[-1].states += clause.states
            joined[-1].span = (joined[-1].span[0], clause.span[1])
        else:
            joined.append(clause)
    return joined


def unnested(clauses: list[Clause]) -> list[Clause]:
    """ "... than Bo, who has 9" holds a second statement, about Bo."""
    flat: list[Clause] = []
    for clause in clauses:
        if "gapped" in clause.marks and _has_sides(clause) and flat and _has_sides(flat[-1]):
            # The "8 feet wide" of "a rug that is 9 feet long and 8 feet wide" is the rug's.
            clause.subject, clause.verb = flat[-1].subject, flat[-1].verb
            clause.objects, clause.particles = clause.objects[-1:], []
        flat.append(clause)
        for phrase in list(clause.phrases()):
            inner = phrase.clause
            if inner is None or not inner.quantified or inner.subject or phrase.quantified:
                continue
            is_person = phrase.head and phrase.head.has("name", "is:person") and not phrase.plural
            is_one = "indefinite" in phrase.marks and not (phrase.of and phrase.of.plural)
            if is_person or (_has_sides(inner) and is_one):
                phrase.clause, inner.subject, inner.link = None, phrase, ""
                flat.insert(len(flat) - (phrase is clause.subject), inner)
            elif _gives_size(inner) and (subject := _as_subject(phrase, inner, clause)):
                phrase.clause, inner.subject, inner.link = None, subject, ""
                flat.insert(len(flat) - (phrase is clause.subject), inner)
    return flat


def _has_sides(clause: Clause) -> bool:
    return any(amount.scale in ("length", "width", "height", "depth") for amount in clause.objects)


def _gives_size(relative: Clause) -> bool:
    verb = relative.verb
    states = verb and verb.has("hold", "cost", "worth", "weigh", "measure", "be", "last")
    plain = all(phrase.number and not phrase.comparative for phrase in relative.objects)
    return bool(states) and plain and len(relative.objects) == 1 and not relative.tails


def _is_acquired(phrase: Phrase, clause: Clause) -> bool:
    """Whether the clause itself counts the thing, so that its size goes along with it."""
    verb = clause.verb
    takes = verb is None or verb.has("credit", "debit", "put", "hold", "need", "split", "be")
    return takes and any(phrase in (o, o.of, *o.members) for o in clause.objects)


def _as_subject(phrase: Phrase, relative: Clause, clause: Clause) -> Phrase | None:
    """One thing stays as it is. "Cut into pieces that are 5 cm long" speaks of each piece."""
    if not phrase.head or phrase.head.has("is:attribute", "unit") or phrase.of:
        return None
    if _is_acquired(phrase, clause):
        return None
    if not phrase.plural:
        return phrase if phrase.marks & {"indefinite", "definite"} or phrase.possessor else None
    if phrase.marks or not any(
        a.phrase is phrase and a.preposition in ("into", "in") for a in clause.adjuncts
    ):
        return None
    relative.objects[0].marks.discard("apiece")
    return Phrase(phrase.span, head=phrase.head, modifiers=phrase.modifiers, marks={"each"})


def _counts_afresh(clause: Clause) -> bool:
    return any(phrase.quantified and "definite" not in phrase.marks for phrase in clause.phrases())


def _is_cause_of_holding(clause: Clause, before: Clause) -> bool:
    """In "he has 30 because he bought 8", the buying comes first."""
    holds = before.verb and before.verb.has("hold", "be") and before.quantified
    moves = clause.verb and clause.verb.has("credit", "debit", "arrive", "depart")
    return (
        clause.link in ("because", "since")
        and bool(holds and moves)
        and clause.quantified
        and "question" not in before.marks
    )


def _lend_noun(told_first: Clause, read_first: Clause) -> None:
    """A bare number that is to be read before its noun takes the noun along."""
    if told_first.objects and read_first.objects:
        named, bare = told_first.objects[-1], read_first.objects[-1]
        if bare.number and not (bare.number.unit or bare.head or bare.of or bare.modifiers):
            bare.head, bare.modifiers = named.head, named.modifiers
            bare.of = named.of if named.of and not named.of.quantified else None


def conditions_first(clauses: list[Clause]) -> list[Clause]:
    """ "How many are left if he ate 2?" tells the eating first; so does "... after he ate 2"."""
    ordered: list[Clause] = []
    for clause in clauses:
        if ordered and _is_cause_of_holding(clause, ordered[-1]):
            clause.link = "after"
        if clause.link == "after" and ordered and "question" not in ordered[-1].marks:
            ordered[-1].marks.add("sequel")
            _lend_noun(ordered[-1], clause)
            ordered.insert(len(ordered) - 1, clause)
        else:
            ordered.append(clause)
        if len(ordered) > 1 and ordered[-2].link == "after" and ordered[-1] is clause:
            clause.marks.add("sequel")
    for at, clause in enumerate(ordered):
        if "question" in clause.marks:
            for later in ordered[at + 1 :]:
                if later.link == "before" and _counts_afresh(later):
                    later.marks.add("hedged")
                elif later.link in ("before", "after", "when") and not _counts_afresh(later):
                    later.marks.add("echo")
                    clause.tails.append(later)
    return sorted(
        (c for c in ordered if "echo" not in c.marks), key=lambda c: "question" in c.marks
    )
