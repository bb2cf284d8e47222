"""The other words by which a question may recall its story."""

from functools import lru_cache

from aura.knowledge.packs.loader import mount
from aura.knowledge.packs.model import Entry


@lru_cache(maxsize=20_000)
def _classes(lemma: str, tag: str = "") -> frozenset[str]:
    entries = (sense.entry for sense in mount("en_paraphrases_v1").lookup_surface(lemma))
    return frozenset(entry.kind for entry in entries if not tag or tag in entry.tags)


def is_listed(lemma: str, kind: str) -> bool:
    """Whether a word is in one class of the pack."""
    return kind in _classes(lemma)


@lru_cache(maxsize=20_000)
def same_deed(one: str, other: str) -> bool:
    """Whether two verbs can tell of one deed. To knit is to make, and yet it is not to bake."""
    if one == other or _is_phrasal_of(one, other) or _is_phrasal_of(other, one):
        return True
    shared = _classes(one, "deed") & _classes(other, "deed")
    entries = (sense.entry for sense in mount("en_paraphrases_v1").lookup_surface(one))
    generals = [entry.attr("general").split() for entry in entries if entry.kind in shared]
    pair = {verb.replace(" ", "_") for verb in (one, other)}
    return any(not general or pair.intersection(general) for general in generals)


def _is_phrasal_of(phrasal: str, verb: str) -> bool:
    """ "Send out" is "send", but "get out" is not "get"."""
    base, _, particle = phrasal.partition(" ")
    return base == verb and particle in ("out", "off", "up") and not is_listed(verb, "light")


def make_a_whole(one: str, other: str) -> bool:
    """Whether two times are all that there is of a longer one."""
    return is_listed(f"{one}/{other}", "halves") or is_listed(f"{other}/{one}", "halves")


def are_namesakes(one: str, other: str) -> bool:
    """Whether two nouns may name one thing, as "picture" and "painting" do."""
    return is_listed(f"{one}/{other}", "namesake") or is_listed(f"{other}/{one}", "namesake")


def wheels_of(noun: str) -> Entry | None:
    """The entry that says how many wheels a vehicle has."""
    entries = (sense.entry for sense in mount("en_paraphrases_v1").lookup_surface(noun))
    return next((entry for entry in entries if entry.attr("wheels")), None)
