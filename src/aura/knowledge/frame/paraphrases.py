"""The other words by which a question may recall its story."""

from functools import lru_cache

from aura.knowledge.packs.loader import mount


@lru_cache(maxsize=20_000)
def _classes(lemma: str, tag: str = "") -> frozenset[str]:
    entries = (sense.entry for sense in mount("en_paraphrases_v1").lookup_surface(lemma))
    return frozenset(entry.kind for entry in entries if not tag or tag in entry.tags)


def is_listed(lemma: str, kind: str) -> bool:
    """Whether a word is in one class of the pack."""
    return kind in _classes(lemma)


def same_deed(one: str, other: str) -> bool:
    """Whether two verbs can tell of one deed."""
    return one == other or bool(_classes(one, "deed") & _classes(other, "deed"))


def make_a_whole(one: str, other: str) -> bool:
    """Whether two times are all that there is of a longer one."""
    return is_listed(f"{one}/{other}", "halves") or is_listed(f"{other}/{one}", "halves")
