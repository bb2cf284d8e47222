"""What `aura doctor` verifies of campaigns."""

from collections.abc import Iterator

from aura.campaign.ledger_store import check_ledger
from aura.campaign.store import load_result, result_faults, result_ids
from aura.faults import Fault
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.store import CAMPAIGNS, ID_PREFIX, PROCESSES


def check_results(project: Project) -> Iterator[Fault]:
    """A fault for each result, table or ledger entry that is damaged, and each lost document."""
    for result_id in result_ids(project):
        yield from list(result_faults(project, result_id)) or _lost_documents(project, result_id)
    yield from check_ledger(project)


def _lost_documents(project: Project, result_id: str) -> Iterator[Fault]:
    result = load_result(project, result_id)
    strategies = sorted({cell.strategy_id for cell in result.cells})
    for store, ids in (
        (CAMPAIGNS, [result.campaign_id]),
        (PROCESSES, [result.process_id]),
        (BLUEPRINTS, strategies),
    ):
        for lost in (one for one in ids if not store.has(project, one)):
            problem = f"its {store.noun} {ID_PREFIX}{lost} is not in this project"
            yield Fault("not_found", problem, f"runs/results/{result_id}.json")
