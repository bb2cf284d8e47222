"""Review in a project, where the evidence is a campaign's result that must reproduce."""

from collections.abc import Iterable, Sequence
from functools import partial

from aura.campaign.store import load_result
from aura.documents.layout import counted
from aura.faults import Fault, Refusal, refusal
from aura.findings.asking import project_knowledge
from aura.findings.discoveries import asked_in
from aura.findings.vault import Entry, Vault, note_reproduced, subject_of
from aura.knowledge.teaching import review
from aura.knowledge.teaching.answers import answer
from aura.knowledge.teaching.candidates import DiscoveryCandidate, EvidencePointer
from aura.knowledge.teaching.chains import SHORT_ID, Chain, Corpus, Finding
from aura.knowledge.teaching.contemplation import from_vault
from aura.knowledge.teaching.journal import CANDIDATES, find_candidate
from aura.knowledge.teaching.logs import ids_starting, only_id
from aura.knowledge.teaching.review import Wording
from aura.knowledge.teaching.review_log import Proposal, Reviews, read_reviews
from aura.knowledge.teaching.turns import Knowledge
from aura.project import Project
from aura.storage import notices

_NO_WORDING = Wording()


def propose(
    project: Project,
    argument: str | None,
    wording: Wording = _NO_WORDING,
    *,
    reviewer: str,
    evidence: Sequence[str] = (),
    source: str = "",
    note: str = "",
) -> Proposal:
    """Propose a candidate's chain, a result's verdict, or with no argument a chain of one's own.

    A result that is cited, and is still SPECULATIVE, is reproduced first.
    """
    reviews = read_reviews(project)
    knowledge, vault = project_knowledge(project, reviews.corpus), Vault(project, reviews.falsified)
    candidate, entry = _target(project, argument, vault) if argument else (None, None)
    cited = [vault.find(ref) for ref in evidence]
    if candidate:
        review.require_clean_boundary(candidate)
    if entry:
        chain, cited = _claim(entry, wording), [entry, *cited]
        note = f"{_figures(project, entry)} {note}"
    else:
        if candidate:
            wording = _filled_in(project, candidate, wording, knowledge)
        chain = review.complete_chain(wording, knowledge.glossary)
    proposal = review.propose(
        project,
        chain,
        knowledge.glossary,
        reviewer=reviewer,
        evidence=_evidence(project, cited, chain),
        source=source,
        note=note,
        candidate_id=candidate.candidate_id if candidate else "",
    )
    if candidate and not entry:
        _warn_if_beside_the_point(project, candidate, proposal.finding)
    return proposal


def accept(project: Project, argument: str, *, reviewer: str, reason: str = "") -> Proposal:
    """Reproduce what a proposal cites, replay the logged turns, and add it to the corpus."""
    proposal = review.movable(read_reviews(project), argument, "accept")
    _reproduce(project, (ref.partition(":")[0] for ref in proposal.finding.vault_refs))

    def check_evidence(finding: Finding, reviews: Reviews) -> None:
        vault = Vault(project, reviews.falsified)
        _require_coherent(vault.find(ref) for ref in finding.vault_refs)

    knowledge_with = partial(project_knowledge, project)
    return review.accept(
        project, proposal.id, knowledge_with, check_evidence, reviewer=reviewer, reason=reason
    )


def falsify(project: Project, argument: str, *, reviewer: str, reason: str = "") -> Entry:
    """Rule that a cell of a result is no evidence, for or against."""
    ref = current_vault(project).find(argument).ref
    review.falsify(project, ref, reviewer=reviewer, reason=reason)
    return current_vault(project).entries[ref]


def current_vault(project: Project) -> Vault:
    return Vault(project, read_reviews(project).falsified)


def _target(
    project: Project, argument: str, vault: Vault
) -> tuple[DiscoveryCandidate | None, Entry | None]:
    results = vault.results_starting(argument)
    candidates = ids_starting(argument, (found.candidate_id for found in CANDIDATES.read(project)))
    listings = "aura discoveries list, or aura review vault"
    if only_id(argument, results + candidates, "candidate or result", listings) in results:
        entry = vault.find(argument)
        return vault.candidate_of(entry), entry
    candidate = find_candidate(project, argument)
    return candidate, vault.entry_of(candidate) if candidate.trigger == "high_surprise" else None


def _claim(entry: Entry, wording: Wording) -> Chain:
    if entry.claim is None:
        problem = f"{subject_of(entry.cell)} is {entry.cell.verdict}, which makes no claim"
        raise refusal("no_claim", problem, fix="Only a passed or rejected cell can be a finding.")
    if wording != _NO_WORDING:
        problem = f'the verdict settles this chain: "{entry.claim}"'
        fix = "Leave out the chain's options. Put your own words in --note."
        raise refusal("chain_is_fixed", problem, fix=fix)
    return entry.claim


def _figures(project: Project, entry: Entry) -> str:
    """What a finding rests on, with what would let luck explain a pass."""
    from aura.campaign.ledger import standings
    from aura.campaign.wording import is_corrected, params_text

    cell, featured = entry.cell, entry.cell.featured
    metrics = featured.report.metrics
    told = [
        f"{cell.verdict.capitalize()}{' on synthetic bars' if cell.synthetic else ''} in a search"
        f" of {counted(cell.points, 'point')}; {'selected' if cell.selected else 'closest'}:"
        f" {params_text(featured.choice.params)}"
    ]
    if isinstance(metrics.net_expectancy_r, float):
        told.append(f"{metrics.net_expectancy_r:+.3f}R a trade over {metrics.n_trades} trades")
    if featured.overfit_probability is not None:
        told.append(f"overfit_probability {featured.overfit_probability:g}")
    if cell.verdict != "passed":
        return f"{', '.join(told)}."
    standing = standings(project, load_result(project, entry.result))[entry.number - 1]
    if standing.overfit_probability != featured.overfit_probability:
        told.append(
            f"or {standing.overfit_probability:g} for all {standing.points:,} points tried on"
            " these bars"
        )
    return f"{', '.join(told)}.{'' if is_corrected(cell) else ' No gate tested for luck.'}"


def _filled_in(
    project: Project, candidate: DiscoveryCandidate, wording: Wording, knowledge: Knowledge
) -> Wording:
    """The candidate gives the subject and intent, and its question what the reviewer leaves out."""
    if wording.subject or wording.intent:
        problem = f"the candidate settles these: {candidate.intent} of {candidate.subject}"
        raise refusal("chain_is_fixed", problem, where="--subject, --intent")
    question = asked_in(project, candidate, knowledge.glossary)
    return wording._replace(
        subject=candidate.subject,
        intent=candidate.intent,
        connective=wording.connective or question.connective,
        object=wording.object or (question.other.text if question.other else ""),
    )


def _warn_if_beside_the_point(
    project: Project, candidate: DiscoveryCandidate, finding: Finding
) -> None:
    knowledge = project_knowledge(project, Corpus([finding]))
    question = asked_in(project, candidate, knowledge.glossary)
    if not answer(question, knowledge.corpus, knowledge.glossary, knowledge.doubt).grounded:
        notices.warning("this chain does not answer the question from which the candidate came")


def _evidence(project: Project, cited: Sequence[Entry], chain: Chain) -> list[EvidencePointer]:
    """A result bears on a chain as the reviewer says, unless its own verdict is the opposite."""
    if not cited:
        return []
    _reproduce(project, (entry.result for entry in cited if entry.status == "SPECULATIVE"))
    vault = current_vault(project)
    entries = [vault.entries[ref] for ref in dict.fromkeys(entry.ref for entry in cited)]
    _require_coherent(entries)
    for entry in entries:
        is_on_edge = chain.says_edge and chain.subject == entry.cell.strategy.lower()
        if is_on_edge and (entry.claim is None or entry.claim.affirms != chain.affirms):
            problem = f'{subject_of(entry.cell)} is {entry.cell.verdict}: no evidence for "{chain}"'
            raise refusal("no_evidence", problem, where=entry.short_ref)
    return [from_vault(entry.ref, agrees=True) for entry in entries]


def _require_coherent(entries: Iterable[Entry]) -> None:
    for entry in entries:
        if entry.status != "COHERENT":
            problem = f"result {entry.short_ref} is {entry.status}; only a COHERENT one is evidence"
            rival = entry.contested_by
            fix = f"If the later result is the wrong one: aura review falsify {rival}"
            raise refusal("not_coherent", problem, fix=fix if rival else "")


def _reproduce(project: Project, result_ids: Iterable[str]) -> None:
    for result_id in dict.fromkeys(result_ids):
        from aura.campaign.runner import reproduce_result

        problem = f"result {result_id[:SHORT_ID]} does not reproduce"
        try:
            again = reproduce_result(project, load_result(project, result_id))
        except Refusal as refused:
            raise Refusal(Fault("not_reproduced", problem), *refused.faults) from None
        note_reproduced(project, result_id, again.same)
        if not again.same:
            raise refusal("not_reproduced", f"{problem}: it differs at {again.differences[0]}")
