"""Hazards: the named ways in which a reading can be wrong. A consumer resolves one, or refuses."""

from functools import cache

from aura.faults import Fault, Refusal
from aura.knowledge.kernel.vocabulary import KERNEL_PACKS
from aura.knowledge.packs.loader import load_pack, pack_names

UNRESOLVED = "unresolved_ambiguity_refusal"


class HazardError(Refusal):
    """A refusal whose code is the name of a hazard."""

    def __init__(self, hazard: str, problem: str) -> None:
        super().__init__(Fault(hazard, problem))
        self.hazard = hazard
        self.problem = problem

    def __reduce__(self) -> tuple[type["HazardError"], tuple[str, str]]:
        return HazardError, (self.hazard, self.problem)


def lookup_hazards(surface: str) -> tuple[str, ...]:
    """The hazards of an ambiguous word or phrase, such as "quarter". Others have none."""
    senses = load_pack("en_ambiguity_v1").lookup_surface(surface)
    return next((sense.entry.hazards for sense in senses if sense.entry.kind == "ambiguous"), ())


@cache
def hazard_gloss(name: str) -> str:
    """What a hazard means, from the first pack that declares it. The kernel's own come first."""
    packs = (*KERNEL_PACKS, "en_arithmetic_v1", "provenance_v1", *pack_names())
    glosses = (load_pack(pack).lookup_gloss(f"hazard:{name}") for pack in packs)
    return next(filter(None, glosses), "")
