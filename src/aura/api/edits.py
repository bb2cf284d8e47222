"""A campaign names its documents by hash, so it does not follow an edit of their files."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from aura.api.graphs import GRAPH
from aura.campaign.results import CampaignResult
from aura.canonical import content_id
from aura.faults import Refusal
from aura.project import Project
from aura.registry.families import PROCESS, Family
from aura.storage import notices


def warn_of_edits(project: Project, result: CampaignResult) -> None:
    """Name each file at the top of the project that has outgrown a document of this result."""
    _warn(project, PROCESS, "--process", {result.process_id})
    _warn(project, GRAPH, "--strategy", {cell.strategy_id for cell in result.cells})


def _warn(project: Project, family: Family[Any], flag: str, judged: Collection[str]) -> None:
    store = family.store
    names = {store.get(project, one).name for one in judged}
    for file in sorted(filter(Path.is_file, project.root.glob(f"*.{family.noun}.json"))):
        with suppress(Refusal):  # a draft is no concern of this campaign's
            document = family.read(project, file)
            if document.name in names and content_id(document) not in judged:
                notices.warning(
                    "%s differs from the %s '%s' that this campaign names, and was not judged."
                    " To judge it, give that file to: aura campaign new %s",
                    file.name,
                    store.noun,
                    document.name,
                    flag,
                )
