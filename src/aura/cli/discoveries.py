"""`aura discoveries`."""

from typing import Annotated

import typer

from aura.cli.output import JsonFlag, new_app, print_json, print_lines, print_table
from aura.knowledge.teaching.candidates import DiscoveryCandidate, EvidencePointer
from aura.knowledge.teaching.chains import SHORT_ID
from aura.project import Project, require_project

app = new_app("See what the corpus lacks. Nothing here changes it.", "aura discoveries list")

CandidateId = Annotated[
    str, typer.Argument(metavar="ID", help="A candidate's id, or the start of one.")
]


@app.command("list", epilog="Example: aura discoveries list")
def list_(
    json: Annotated[bool, typer.Option("--json", help="Print the candidates' lines.")] = False,
    groups: Annotated[
        bool, typer.Option("--groups", help="With --json, print the table's rows instead.")
    ] = False,
) -> None:
    """List the gaps, with repeats grouped and the most frequent first."""
    from aura.findings.discoveries import list_discoveries

    found = list_discoveries(require_project())
    if json and groups:
        print_json(found.groups)
    elif json:
        print_lines(candidate.line().encode() for candidate in found.candidates)
    elif not found.groups:
        print("No candidates yet. They come from aura ask, and from campaigns that pass.")
    else:
        rows = [
            (
                g.count,
                g.candidate_ids[0][:SHORT_ID] if g.candidate_ids else None,
                g.kind,
                g.gap,
                g.state,
            )
            for g in found.groups
        ]
        print_table(("seen", "candidate", "kind", "gap", "state"), rows)


@app.command(epilog="Example: aura discoveries show 653a")
def show(candidate_id: CandidateId, json: JsonFlag = False) -> None:
    """Show one candidate, and where it came from."""
    from aura.knowledge.teaching.journal import find_candidate

    project = require_project()
    _print(project, find_candidate(project, candidate_id), json)


@app.command(epilog="Example: aura discoveries contemplate 653a")
def contemplate(candidate_id: CandidateId, json: JsonFlag = False) -> None:
    """Split a candidate into sub-questions, and gather what is known of each."""
    from aura.findings.discoveries import contemplate_candidate

    project = require_project()
    found = contemplate_candidate(project, candidate_id)
    _print(project, found, json)
    if json:
        return
    print(f"polarity: {found.polarity}\nclaim_domain: {found.claim_domain}")
    print(f"evidence: {_pointers(found.evidence) or 'none on the claim itself'}")
    print(f"depth: {found.contemplation_depth}{' (cut short)' * found.recursion_overflow}\n")
    rows = [
        (
            f"{step.proposed_intent} of {step.proposed_subject}",
            step.outcome,
            _pointers(step.evidence),
        )
        for step in found.sub_questions
    ]
    print_table(("sub-question", "outcome", "evidence"), rows)


def _print(project: Project, candidate: DiscoveryCandidate, json: bool) -> None:
    if json:
        print_lines([candidate.line().encode()])
        return
    from aura.findings.discoveries import describe_gap, question_of
    from aura.findings.reviewing import current_vault

    facts = {
        "candidate": candidate.candidate_id,
        "gap": describe_gap(candidate, current_vault(project)),
        "trigger": candidate.trigger,
        "domain": candidate.domain,
        **candidate.proposed_chain,
        "question": question_of(project, candidate),
        "trace": candidate.source_turn_trace,
        "boundary": "clean" if candidate.boundary_clean else "not clean: a refusal or a hedge",
    }
    for name, value in facts.items():
        if value is not None:
            print(f"{name}: {value}")


def _pointers(evidence: tuple[EvidencePointer, ...]) -> str:
    return ", ".join(
        f"{p.source} {p.ref if p.source == 'pack' else p.ref[:SHORT_ID]} ({p.polarity})"
        for p in evidence
    )
