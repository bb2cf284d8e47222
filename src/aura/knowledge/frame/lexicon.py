"""What the packs say about one word, gathered for the grammar."""

from functools import cache, lru_cache
from typing import NamedTuple

from aura.knowledge.kernel.calendar import lookup_month, lookup_weekday
from aura.knowledge.packs.loader import mount
from aura.knowledge.packs.model import Entry, Lexicon

PACKS = (
    "en_function_words_v1",
    "en_transfer_v1",
    "en_comparatives_v1",
    "en_part_whole_v1",
    "en_route_v1",
    "en_process_v1",
    "en_ontology_v1",
    "en_names_v1",
    "en_vocabulary_v1",
)
_NOUN_FORMS = {"base": "singular", "plural": "plural"}
_VERB_FORMS = {"gerund": "ing"}


class Meaning(NamedTuple):
    """Every class of every sense of a word. A noun's classes begin with "is:"."""

    classes: frozenset[str]
    lemma: str
    verb: str
    verb_classes: frozenset[str]
    features: tuple[tuple[str, str], ...]


def lexicon() -> Lexicon:
    """The packs that the grammar reads."""
    return mount(*PACKS)


@lru_cache(maxsize=20_000)
def meaning_of(surface: str) -> Meaning:
    """The senses of a surface as a common word. It has no classes if the packs lack it."""
    classes: set[str] = set()
    verb_classes: set[str] = set()
    lemmas: dict[str, str] = {}
    features: list[tuple[str, str]] = []
    for entry, forms in lexicon().lookup_surface(surface):
        if "name" in entry.tags:
            continue
        features += entry.attrs
        lemmas.setdefault(entry.pos, entry.lemma)
        if entry.pos == "noun":
            classes |= {"noun", *entry.tags} | (
                set() if entry.attr("legs") else {f"is:{entry.kind}"}
            )
            classes.update(_NOUN_FORMS[form] for form in forms)
        elif entry.pos == "verb":
            verb_classes |= {entry.kind, *entry.tags}
            classes.update(_VERB_FORMS.get(form, form) for form in forms)
        elif entry.pos == "adjective":
            classes |= {"adjective", *entry.tags, *set(forms) - {"base"}}
        else:
            classes |= {entry.kind, *entry.tags}
    if classes & {"past", "participle"} and surface.endswith(("ed", "got")):
        classes |= {"past", "participle"}  # "spoiled" serves beside "spoilt"
    if verb_classes:
        classes |= {"verb", *verb_classes}
    if lookup_weekday(surface.removesuffix("s")) and surface.removesuffix("s").endswith("day"):
        classes = {"noun", "is:period", "is:date", "is:weekday"}
        classes.add("plural" if surface.endswith("s") else "singular")
    comparing = "comparative" in classes or "superlative" in classes
    lemma = lemmas.get("noun") or (not comparing and lemmas.get("adjective")) or surface
    return Meaning(
        frozenset(classes), lemma, lemmas.get("verb", ""), frozenset(verb_classes), tuple(features)
    )


@lru_cache(maxsize=20_000)
def name_features(surface: str) -> tuple[tuple[str, str], ...] | None:
    """The features of a given name, or None for a word that is not listed as one."""
    names = [entry for entry, _ in lexicon().lookup_surface(surface) if "name" in entry.tags]
    return names[0].attrs if names else None


def is_month(surface: str) -> bool:
    """Whether a word is the full name of a month."""
    return lookup_month(surface) is not None and (len(surface) > 3 or surface == "may")


def legs_of(noun: str) -> Entry | None:
    """The entry that says how many legs an animal has."""
    return next((entry for entry, _ in lexicon().lookup_surface(noun) if entry.attr("legs")), None)


@cache
def opposites() -> dict[str, tuple[str, ...]]:
    """For each word, those that make up a whole together with it."""
    found: dict[str, tuple[str, ...]] = {}
    for entry in lexicon().lookup_kind("opposite"):
        one, other = entry.lemma.split("/")
        found[one] = (*found.get(one, ()), other)
        found[other] = (*found.get(other, ()), one)
    return found


@cache
def categories() -> frozenset[str]:
    """The nouns that name a class of other nouns, such as "fruit"."""
    nouns = [entry for entry in lexicon().entries if entry.pos == "noun"]
    tags = {tag.removeprefix("is:") for entry in nouns for tag in entry.tags}
    return frozenset(tags | {entry.kind for entry in nouns})
