"""Reviewed chains, and the corpora that hold them."""

import tomllib
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, NamedTuple, get_args

import msgspec

from aura.canonical import content_id
from aura.knowledge.teaching.candidates import EvidencePointer

Intent = Literal["cause", "verification", "definition", "comparison"]
Status = Literal["SPECULATIVE", "COHERENT", "CONTESTED", "FALSIFIED"]

INTENTS: tuple[Intent, ...] = get_args(Intent)

SHORT_ID = 12
STARTER = "starter"
PROJECT = "project"

# The connective and object of a finding about a campaign's result.
HAS, EDGE = "has", "an edge"


class Stored(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of what the memory writes."""


class Scope(Stored, frozen=True):
    """The bars that a claim is about. `period` names them in words, such as "in 2024H1"."""

    instrument: str
    from_ms: int
    to_ms: int
    period: str

    def shared(self, from_ms: int, to_ms: int) -> float:
        """The time in common with another span, as a share of the longer of the two."""
        common = min(self.to_ms, to_ms) - max(self.from_ms, from_ms)
        return max(common, 0) / max(self.to_ms - self.from_ms, to_ms - from_ms, 1)

    def same_bars(self, other: "Scope") -> bool:
        """Whether two claims are about the same thing: one instrument, and mostly one time."""
        overlap = self.shared(other.from_ms, other.to_ms)
        return self.instrument == other.instrument and overlap >= 0.5


class Chain(Stored, frozen=True):
    """A claim. With `affirms` false, it says that the connective does not hold.

    A claim that a campaign made has a `scope`, and its strategy's identity as `strategy`.
    """

    subject: str
    intent: Intent
    connective: str
    object: str
    affirms: bool = True
    scope: Scope | None = None
    strategy: str = ""

    def __str__(self) -> str:
        said = f"{self.connective} {self.object}" if self.affirms else self._denial()
        where = f" on {self.scope.instrument} {self.scope.period}" if self.scope else ""
        return f"{self.subject} {said}{where}"

    @property
    def says_edge(self) -> bool:
        """Whether it says that its subject has an edge, or has none."""
        return self.connective == HAS and self.object.removeprefix("an ").split()[0] == "edge"

    def _denial(self) -> str:
        verb, *rest = self.connective.split()
        if self.says_edge:
            return f"has no {self.object.removeprefix('an ')}"
        opening = ["is", "not"] if verb == "is" else ["does", "not", base_form(verb)]
        return " ".join([*opening, *rest, self.object])


class Finding(Stored, frozen=True):
    """A chain in a corpus, with all that stands behind it.

    `source` is the reviewer's stated source, and `note` explains the claim.
    """

    id: str
    chain: Chain
    corpus: str = PROJECT
    note: str = ""
    source: str = ""
    evidence: tuple[EvidencePointer, ...] = ()
    reviewer: str = ""

    @property
    def short_id(self) -> str:
        return self.id[:SHORT_ID]

    @property
    def citation(self) -> str:
        parts = [f"{self.corpus} finding {self.short_id}"]
        if self.reviewer:
            parts.append(f"reviewed by {self.reviewer}")
        parts += [f"result {ref[:SHORT_ID]}" for ref in self.vault_refs]
        if self.source:
            parts.append(f"source: {self.source}")
        return f"[{'; '.join(parts)}]"

    @property
    def vault_refs(self) -> list[str]:
        """The campaign results' cells that it cites."""
        return [pointer.ref for pointer in self.evidence if pointer.source == "vault_coherent"]


class Corpus:
    """The findings in force, from every registered corpus."""

    def __init__(self, findings: Iterable[Finding] = ()) -> None:
        self.findings = tuple(findings)

    @cached_property
    def digest(self) -> str:
        return content_id(self.findings)

    def plus(self, finding: Finding) -> "Corpus":
        return Corpus((*self.findings, finding))


class VaultClaim(NamedTuple):
    """What one cell of a campaign's result claims, and how far it can be trusted."""

    ref: str
    chain: Chain
    status: Status


class _StarterChain(Chain, frozen=True):
    note: str = ""


class _StarterFile(Stored, frozen=True):
    authorship: str
    chains: tuple[_StarterChain, ...]


@cache
def starter_findings() -> tuple[Finding, ...]:
    """The corpus that ships with Aura."""
    text = Path(__file__).with_name("starter_corpus.toml").read_text(encoding="utf-8")
    file = msgspec.convert(tomllib.loads(text), _StarterFile)
    findings = []
    for written in file.chains:
        chain = Chain(*msgspec.structs.astuple(written)[:-1])
        findings.append(Finding(content_id(chain), chain, STARTER, written.note, file.authorship))
    return tuple(findings)


def base_form(verb: str) -> str:
    """The verb as it stands after "does": "hurts" gives "hurt"."""
    if verb == "has":
        return "have"
    if verb.endswith("ies") and len(verb) > len("dies"):
        return f"{verb.removesuffix('ies')}y"
    if verb.endswith(("sses", "shes", "ches", "xes", "oes")):
        return verb.removesuffix("es")
    return verb if verb.endswith("ss") else verb.removesuffix("s")
