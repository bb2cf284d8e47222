"""An answer that rests on one number is right only if the question asks for just that number.

Few problems are set so. Far more often the rest of the story has been misread.
"""

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import may_overlap

_STAGES = ("total", "left", "initial", "final", "extra", "plural", "still")


def check_not_an_echo(found: Derivation) -> None:
    """Refuse an answer that only repeats a number, unless the question plainly looks it up."""
    sources = [number for number in found.numbers if number in found.used]
    if len(sources) != 1:
        return
    (fact,) = sources
    others = [number for number in found.numbers if number is not fact]
    if not (_is_scaled(found, fact, others) or _is_look_up(found, fact, others)):
        problem = "the answer would only repeat a number of the text"
        raise Blocked("missing_relation", "unused_number", problem, fact.span)


def _is_scaled(found: Derivation, fact: Quantity, others: list[Quantity]) -> bool:
    """Whether a factor that the text only implies, such as the days of a week, makes it new."""
    told, implied = fact.about, [q for q in found.used if q.source or q.about.has("single")]
    if (
        implied
        and all(q.source == "distributive_cue:each" for q in implied)
        and any(
            other.about.kind in told.per or other.about.kind == told.exemplar for other in others
        )
    ):
        return False
    if any(not q.source.startswith("unit:") for q in implied):
        return bool(told.per) or all(other.source for other in others)
    # Coins make cents, and pairs make socks.
    regrouped = not told.kind.measured and told.kind.head != found.work.target.about.kind.head
    return bool(implied) and regrouped and not others


def _is_look_up(found: Derivation, fact: Quantity, others: list[Quantity]) -> bool:
    target = found.work.target
    asked, told = target.about, fact.about
    # A number in the question itself sets a condition: "when the gear has turned 27 times".
    conditional = any(other.sentence == target.sentence != fact.sentence for other in others)
    if conditional or not (found.is_short and _is_worded_alike(asked, told)):
        return False
    alone = all(q is fact or q.value is None for q in found.work.frame.quantities)
    if alone and told.kind.measured:
        return True
    same = asked.owners == told.owners and asked.act == told.act and asked.tags <= told.tags
    if not (same and found.is_plain):
        return False
    rivals = [other.about for other in others if may_overlap(other.about.kind, told.kind)]
    parallel = all(_runs_beside(rival, told) for rival in rivals)
    untold = any(q.about.has("vague") and q.about.act != told.act for q in found.unused)
    dated = set(told.tagged("when")) <= set(asked.tagged("when"))
    deed = told.act != HAVE and told.kind.head != "time"
    return alone or (deed and parallel and dated and not untold)


def _is_worded_alike(asked: Description, told: Description) -> bool:
    if asked.per != told.per or any(asked.has(mark) != told.has(mark) for mark in _STAGES):
        return False
    later = asked.has("future") and told.act == HAVE
    narrower = bool(told.exemplar and asked.tags and not asked.exemplar)
    only = told.has("elliptical") and told.has("subject")  # "like only tea" may be fewer
    return not (later or narrower or only)


def _runs_beside(rival: Description, told: Description) -> bool:
    """Whether another number tells of a like deed, and so is no stage of the same sum."""
    same_verb = rival.act.name.partition(" ")[0] == told.act.name.partition(" ")[0]
    return same_verb or (rival.act != HAVE and told.has("gapped", "further"))
