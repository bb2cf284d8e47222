"""Discovery candidates: evidence that the corpus lacks something, and never a change to it.

Extraction is pure. It reads no clock, draws nothing at random, and writes only to the sink that it
is handed.
"""

import math
from collections.abc import Mapping
from typing import Literal, Protocol

import msgspec

from aura.canonical import digest, encode_sorted_ascii
from aura.faults import refusal

GAMMA = 0.35

Trigger = Literal[
    "would_have_grounded",
    "high_surprise",
    # Reserved: these parse, and nothing emits them.
    "successful_comparison",
    "hedge_acknowledged",
    "oov_resolved_via_decomp",
]
Domain = Literal["cognition", "math", "research"]
Polarity = Literal["affirms", "falsifies", "undetermined"]
ClaimDomain = Literal["factual", "relational", "evaluative"]
ProposedChain = dict[str, str | float | None]

_CONTEMPLATION = (
    "polarity",
    "claim_domain",
    "evidence",
    "sub_questions",
    "contemplation_depth",
    "recursion_overflow",
)


class EvidencePointer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where something that bears on a claim is kept, and which way it bears."""

    source: Literal["corpus", "pack", "vault_coherent"]
    ref: str
    polarity: Literal["affirms", "falsifies"]
    epistemic_status: str


class SubQuestion(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One step of a contemplation."""

    sub_id: str
    proposed_subject: str
    proposed_intent: str
    outcome: Literal["grounded", "gap_recorded", "depth_failsafe"]
    evidence: tuple[EvidencePointer, ...] = ()


class DiscoveryCandidate(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A chain that might be worth having, and what brought it up."""

    candidate_id: str
    proposed_chain: ProposedChain
    trigger: Trigger
    source_turn_trace: str
    pack_consistent: bool
    boundary_clean: bool
    review_state: Literal["unreviewed"] = "unreviewed"
    domain: Domain = "cognition"
    polarity: Polarity = "undetermined"
    claim_domain: ClaimDomain = "factual"
    evidence: tuple[EvidencePointer, ...] = ()
    sub_questions: tuple[SubQuestion, ...] = ()
    contemplation_depth: int = 0
    recursion_overflow: bool = False

    @property
    def subject(self) -> str:
        return str(self.proposed_chain.get("subject"))

    @property
    def intent(self) -> str:
        return str(self.proposed_chain.get("intent"))

    def as_dict(self) -> dict[str, object]:
        """The fields of the line. Those of contemplation come all together or not at all."""
        fields: dict[str, object] = msgspec.to_builtins(self)
        defaults = {field.name: field.default for field in msgspec.structs.fields(self)}
        for group in (("domain",), _CONTEMPLATION):
            if all(getattr(self, name) == defaults[name] for name in group):
                fields = {name: value for name, value in fields.items() if name not in group}
        return fields

    def line(self) -> str:
        """Sorted keys, tight separators and ASCII escapes."""
        return encode_sorted_ascii(self.as_dict()).decode()


class Sink(Protocol):
    """Where candidates go."""

    def emit(self, line: str) -> None: ...


def candidate_id(proposed_chain: ProposedChain, trigger: str, source_turn_trace: str) -> str:
    named = {
        "proposed_chain": proposed_chain,
        "trigger": trigger,
        "source_turn_trace": source_turn_trace,
    }
    return digest(encode_sorted_ascii(named))


def parse_candidate(line: str | bytes) -> DiscoveryCandidate:
    """The candidate in a line."""
    try:
        return msgspec.json.decode(line, type=DiscoveryCandidate)
    except (ValueError, RecursionError) as error:
        raise refusal("bad_candidate", f"not a discovery candidate ({error})") from None


def candidates_of_turn(
    *,
    subject: str | None,
    intent: str | None,
    grounded: bool,
    subject_in_pack: bool,
    has_chain: bool,
    boundary_clean: bool = True,
    source_turn_trace: str = "",
    sink: Sink | None = None,
) -> tuple[DiscoveryCandidate, ...]:
    """`would_have_grounded`, where one reviewed chain is all that a turn lacked."""
    subject = (subject or "").strip().lower()
    askable = intent in ("cause", "verification") and subject and subject_in_pack
    if grounded or has_chain or not askable:
        return ()
    chain: ProposedChain = {"subject": subject, "intent": intent}
    chain |= {"connective": None, "object": None}
    trigger: Trigger = "would_have_grounded"
    return (_emitted(chain, trigger, source_turn_trace, boundary_clean, "cognition", sink),)


def candidate_of_surprise(
    audit: Mapping[str, object],
    *,
    source_turn_trace: str = "",
    discovery_gamma: float | None = None,
    domain: Domain = "math",
    sink: Sink | None = None,
) -> DiscoveryCandidate | None:
    """`high_surprise`, from the audit record of the dual Procrustes-surprise operator."""
    surprise = _finite(audit.get("surprise_norm"))
    gammas = (_finite(discovery_gamma), _finite(audit.get("discovery_gamma")), GAMMA)
    gamma = next(value for value in gammas if value is not None)
    if surprise is None:
        return None
    eligible = audit.get("discovery_eligible")
    if eligible is None:
        excuses = ("productive", "transfer_accepted", "surprise_refused")
        eligible = surprise > gamma and not any(audit.get(excuse) for excuse in excuses)
    if not eligible:
        return None
    chain: ProposedChain = {
        "subject": "geometric_frontier",
        "intent": "discovery",
        "connective": None,
        "object": None,
        "kind": "high_surprise",
        "surprise_norm": surprise,
        "discovery_gamma": gamma,
    }
    if (residual := _finite(audit.get("procrustes_residual"))) is not None:
        chain["procrustes_residual"] = residual
    if (analog := audit.get("selected_analog_id")) not in (None, ""):
        chain["selected_analog_id"] = str(analog)
    return _emitted(chain, "high_surprise", source_turn_trace, True, domain, sink)


def _emitted(
    chain: ProposedChain,
    trigger: Trigger,
    trace: str,
    boundary_clean: bool,
    domain: Domain,
    sink: Sink | None,
) -> DiscoveryCandidate:
    candidate = DiscoveryCandidate(
        candidate_id=candidate_id(chain, trigger, trace),
        proposed_chain=chain,
        trigger=trigger,
        source_turn_trace=trace,
        pack_consistent=True,
        boundary_clean=boundary_clean,
        domain=domain,
    )
    if sink is not None:
        sink.emit(candidate.line())
    return candidate


def _finite(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if math.isfinite(value) else None
