"""What each preposition says of its phrase, and the phrases that are more than a circumstance."""

from aura.knowledge.frame.gaps import unsupported, untold
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase

SLOTS = {
    "to": "to",
    "toward": "to",
    "towards": "to",
    "into": "place",
    "onto": "place",
    "among": "to",
    "amongst": "to",
    "between": "to",
    "from": "from",
    "out of": "from",
    "off of": "from",
    "off": "from",
    "for": "for",
    "with": "with",
    "by": "with",
    "about": "with",
    "like": "with",
    "against": "against",
    "before": "before",
    "after": "after",
    "until": "before",
}
# "Under the desk" is a place of its own, and not the desk.
POSITIONS = {
    **dict.fromkeys(("under", "beneath", "underneath", "below"), "under"),
    **dict.fromkeys(("over", "above"), "over"),
    **dict.fromkeys(("near", "beside", "next to"), "near"),
    **dict.fromkeys(("outside", "outside of"), "outside"),
    "behind": "behind",
    "past": "past",
}
DIRECTIONS = frozenset(
    {"on", "in", "into", "onto", "to", "from", "off", "off of", "out of", "object"}
)


def check_no_hidden_amount(adjunct: Adjunct) -> None:
    """A unit with no number is an amount all the same: "for a week", "for several days"."""
    phrase = adjunct.phrase
    if not (phrase.head and phrase.head.unit) or phrase.number:
        return
    dates = adjunct.preposition == "on" and bool(phrase.modifiers or phrase.clause)
    dates = dates or (adjunct.preposition == "in" and phrase.head.lemma in ("yard", "cup"))
    if "indefinite" in phrase.marks and adjunct.preposition not in ("per", "after") and not dates:
        raise unsupported("amount_in_adjunct", "an amount in this place", phrase.span)
    uncounted = phrase.marks & {"vague", "all"} and not phrase.marks & {"definite", "both"}
    if uncounted and adjunct.preposition != "per" and not phrase.quantified:
        raise untold(phrase.span)


def may_measure(theme: Phrase, clause: Clause) -> bool:
    """The 6 gallons of "poured some gas into a can with 6 gallons" are not what is poured."""
    return any(
        a.phrase is theme and a.preposition not in ("for", "at", "in") for a in clause.adjuncts
    )


def takes_in_all(adjunct: Adjunct, asks: bool) -> bool:
    """ "Between them they have 9" and "how much for everyone?" are totals."""
    phrase = adjunct.phrase
    if adjunct.preposition == "between":
        return adjunct.fronted and phrase.pronoun is not None
    return asks and adjunct.preposition == "for" and "everyone" in phrase.marks


def is_one_container(phrase: Phrase) -> bool:
    one = phrase.number and phrase.number.value == 1 and not (phrase.marks or phrase.of)
    return bool(one and phrase.head and phrase.head.has("is:container"))


def only_points_back(adjunct: Adjunct) -> bool:
    """ "On these things" and "in it" narrow nothing."""
    preposition, phrase = adjunct.preposition, adjunct.phrase
    if "demonstrative" in phrase.marks and phrase.plural and preposition in ("on", "for", "object"):
        return True
    plain = phrase.pronoun and phrase.pronoun.text in ("it", "them")
    return bool(plain) and preposition not in ("to", "from")
