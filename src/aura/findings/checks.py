"""Verifying every hash and reference of a project's memory."""

from collections.abc import Iterator

from aura.campaign.store import result_ids
from aura.faults import Fault, Refusal
from aura.findings.vault import VAULT
from aura.knowledge.teaching.journal import CANDIDATES, TURNS, check_journal, matches_its_id
from aura.knowledge.teaching.review_log import REVIEWS, read_reviews
from aura.project import Project


def check_memory(project: Project) -> Iterator[Fault]:
    """A fault for each damaged line, each log that has lost lines, and each lost result."""
    faults = list(_check_lines(project))
    yield from faults
    for log in (REVIEWS, TURNS, CANDIDATES, VAULT):
        loss = log.loss(project)
        if loss and not any(fault.where.startswith(loss.where) for fault in faults):
            yield loss


def _check_lines(project: Project) -> Iterator[Fault]:
    stored, count = set(result_ids(project)), None
    try:
        reviews = read_reviews(project)
        count = len(reviews.events)
        for finding in reviews.corpus.findings:
            for ref in finding.vault_refs:
                if ref.partition(":")[0] not in stored:
                    where = f"finding {finding.short_id}"
                    yield Fault("damaged", f"it cites the result {ref}, which is missing", where)
    except Refusal as refused:
        yield from refused.faults
    yield from check_journal(project, count)
    for number, event in VAULT.scan(project):
        if isinstance(event, Fault):
            yield event
        elif event.candidate and not matches_its_id(event.candidate):
            yield Fault("damaged", "the candidate does not match its id", VAULT.where(number))
        elif event.result not in stored:
            yield Fault("damaged", f"the result {event.result} is missing", VAULT.where(number))
