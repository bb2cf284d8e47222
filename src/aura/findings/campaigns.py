"""What the memory has to say beside a campaign's verdicts. None of it enters the result."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from aura.campaign.results import CampaignResult
from aura.faults import Refusal
from aura.findings.known_edges import edge_and_known
from aura.findings.surprise import Audit, measure_surprise
from aura.findings.vault import Entry, Vault
from aura.knowledge.teaching.candidates import GAMMA, candidate_of_surprise
from aura.knowledge.teaching.chains import SHORT_ID, Chain, Corpus, Finding, Status
from aura.knowledge.teaching.matching import same_edge
from aura.knowledge.teaching.review_log import read_reviews
from aura.project import Project
from aura.storage import notices


class Recognition(msgspec.Struct, frozen=True):
    """A cell set against the reviewed findings. Only a passed cell has a `novelty`.

    `resembles` is a finding's id or "buy_and_hold". `repeats` and `contradicts` are findings' ids.
    `ref` names the cell to `aura review propose`.
    """

    ref: str
    status: Status | None = None
    novelty: Literal["new", "resembles", "refused"] | None = None
    resembles: str | None = None
    surprise_norm: float | None = None
    procrustes_residual: float | None = None
    candidate_id: str | None = None
    repeats: tuple[str, ...] = ()
    contradicts: tuple[str, ...] = ()
    sentences: tuple[str, ...] = ()


def remember(project: Project, result: CampaignResult) -> tuple[Recognition, ...]:
    """Enter a stored result in the vault, and emit a candidate for each new edge, once."""
    return _recognitions(project, result, emits=True)


def recognise(project: Project, result: CampaignResult) -> tuple[Recognition, ...]:
    """As `remember`, but emitting no candidate."""
    return _recognitions(project, result, emits=False)


def _recognitions(project: Project, result: CampaignResult, emits: bool) -> tuple[Recognition, ...]:
    refs = [f"{result.id}:{number}" for number in range(1, len(result.cells) + 1)]
    try:
        reviews = read_reviews(project)
        vault = Vault(project, reviews.falsified)
    except Refusal as refused:  # the verdicts stand without the memory
        notices.warning("the verdicts are not set against the findings: %s", refused)
        return tuple(map(Recognition, refs))
    return tuple(_recognition(vault.entries[ref], reviews.corpus, vault, emits) for ref in refs)


def _recognition(entry: Entry, corpus: Corpus, vault: Vault, emits: bool) -> Recognition:
    seen = Recognition(entry.ref, entry.status)
    if entry.claim is None:
        return seen
    if entry.claim.affirms:
        seen = _with_novelty(seen, entry, corpus, vault, emits)
    for finding in corpus.findings:
        agrees = finding.chain.affirms == entry.claim.affirms
        if same_edge(finding.chain, entry.claim):
            ids = (*(seen.repeats if agrees else seen.contradicts), finding.id)
            seen = replace(seen, repeats=ids) if agrees else replace(seen, contradicts=ids)
            sentence = f"This {'repeats' if agrees else 'contradicts'} {_named(finding)}."
        elif difference := _difference(finding.chain, entry.claim):
            verb = "agrees" if agrees else "disagrees"
            sentence = f"{difference}, {_named(finding)} {verb} with this verdict."
        else:
            continue
        seen = replace(seen, sentences=(*seen.sentences, sentence))
    return seen


def _difference(known: Chain, claim: Chain) -> str:
    """What keeps a related finding from being the same claim; "" if it is not related."""
    if not (known.scope and claim.scope and known.scope.instrument == claim.scope.instrument):
        return ""
    if known.strategy == claim.strategy:
        return "On mostly other bars"
    return "For another strategy of this name" if known.subject == claim.subject else ""


def _named(finding: Finding) -> str:
    return f'finding {finding.short_id} ("{finding.chain}")'


def _with_novelty(
    seen: Recognition, entry: Entry, corpus: Corpus, vault: Vault, emits: bool
) -> Recognition:
    try:
        audit = measure_surprise(*edge_and_known(entry.cell, corpus, vault))
    except Refusal as refused:
        audit = Audit(GAMMA, surprise_refused=refused.faults[0].problem)
    if audit.surprise_refused:
        sentence = f"Whether this edge is known cannot be told: {audit.surprise_refused}."
        return replace(seen, novelty="refused", sentences=(sentence,))
    seen = replace(
        seen, surprise_norm=audit.surprise_norm, procrustes_residual=audit.procrustes_residual
    )
    found = candidate_of_surprise(
        audit._asdict(), source_turn_trace=entry.result, domain="research"
    )
    if found is None:
        sentences = (_resemblance(audit, corpus),)
        analog = audit.selected_analog_id
        return replace(seen, novelty="resembles", resembles=analog, sentences=sentences)
    sentence = (
        f"This edge is new: buy-and-hold and the reviewed findings leave a surprise of"
        f" {audit.surprise_norm:.2f}, above {audit.discovery_gamma:g}."
    )
    emitted = vault.emit_once(entry, found) if emits else vault.candidate_of(entry)
    if emitted is None:
        return replace(seen, novelty="new", sentences=(sentence,))
    sentence += f" To keep it: aura review propose {emitted.candidate_id[:SHORT_ID]}"
    return replace(seen, novelty="new", candidate_id=emitted.candidate_id, sentences=(sentence,))


def _resemblance(audit: Audit, corpus: Corpus) -> str:
    finding = next((f for f in corpus.findings if f.id == audit.selected_analog_id), None)
    analog = _named(finding) if finding else "buy-and-hold"
    if not audit.transfer_accepted:
        analog = f"a mix of known ones, most of all {analog}"
    elif (audit.correlation or 0) < 0:
        analog = f"the mirror image of {analog}"
    return (
        f"This edge resembles {analog}: surprise {audit.surprise_norm:.2f},"
        f" Procrustes residual {audit.procrustes_residual:.2f}."
    )
