"""`aura review`."""

from typing import TYPE_CHECKING, Annotated

import typer

from aura.cli.output import JsonFlag, new_app, print_json, print_table
from aura.faults import refusal
from aura.project import require_project

if TYPE_CHECKING:
    from aura.findings.vault import Entry
    from aura.knowledge.teaching.review_log import Action, Proposal

app = new_app("Propose findings, and decide on them.", "aura review list")

ProposalId = Annotated[
    str, typer.Argument(metavar="ID", help="A proposal's or finding's id, or the start of one.")
]
Reviewer = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", envvar="AURA_REVIEWER", help="Who you are. By default, your login name."
    ),
]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why, for the log.")]


@app.command(
    epilog='Example: aura review propose 653a --connective "is caused by" --object "thin liquidity"'
    ' --source "our fills of March"'
)
def propose(
    target: Annotated[
        str | None,
        typer.Argument(
            metavar="[ID]",
            help="A candidate, or a campaign's result as RESULT or RESULT:CELL. With neither, give"
            " --subject and --intent.",
        ),
    ] = None,
    connective: Annotated[
        str,
        typer.Option(
            metavar="TEXT", help='Such as "is caused by". By default, that of the question.'
        ),
    ] = "",
    object_: Annotated[
        str, typer.Option("--object", metavar="TEXT", help="The chain's other end.")
    ] = "",
    negative: Annotated[bool, typer.Option("--negative", help="Deny the chain.")] = False,
    source: Annotated[str, typer.Option(metavar="TEXT", help="How you know.")] = "",
    evidence: Annotated[
        list[str] | None,
        typer.Option(metavar="RESULT[:CELL]", help="A result that shows it. May be repeated."),
    ] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="An explanation, for answers.")] = "",
    subject: Annotated[
        str, typer.Option(metavar="TEXT", help="A pack's word, a strategy or an instrument.")
    ] = "",
    intent: Annotated[
        str, typer.Option(metavar="TEXT", help="cause, verification, definition or comparison.")
    ] = "",
    reviewer: Reviewer = None,
    json: JsonFlag = False,
) -> None:
    """Complete a candidate's chain, or put a result forward as a finding, negative or not."""
    from aura.findings import reviewing
    from aura.knowledge.teaching.review import Wording

    proposal = reviewing.propose(
        require_project(),
        target,
        Wording(subject, intent, connective, object_, negative),
        reviewer=_name(reviewer),
        evidence=evidence or (),
        source=source,
        note=note,
    )
    _tell(proposal, json)
    if not json:
        if proposal.finding.note:
            print(f"  {proposal.finding.note}")
        print(f"To add it to the corpus: aura review accept {proposal.finding.short_id}")


@app.command("list", epilog="Example: aura review list --all")
def list_(
    everything: Annotated[bool, typer.Option("--all", help="With the starter corpus.")] = False,
    json: JsonFlag = False,
) -> None:
    """List the proposals, and what became of each."""
    from aura.knowledge.teaching.review_log import read_reviews

    proposals = read_reviews(require_project()).proposals.values()
    shown = [proposal for proposal in proposals if everything or proposal.history]
    if json:
        print_json(shown)
    elif shown:
        rows = [(p.finding.short_id, p.state, p.claim, _last_hand(p)) for p in shown]
        print_table(("id", "state", "claim", "by"), rows)
    else:
        print("Nothing has been proposed. See what could be with: aura discoveries list")


@app.command(epilog="Example: aura review show 9c1e")
def show(proposal_id: ProposalId, json: JsonFlag = False) -> None:
    """Show a proposal or a finding, with its evidence and its history."""
    from aura.knowledge.teaching.review_log import read_reviews

    proposal = read_reviews(require_project()).find(proposal_id)
    if json:
        print_json(proposal)
        return
    finding = proposal.finding
    facts = [
        ("id", proposal.id),
        ("state", proposal.state),
        ("claim", proposal.claim),
        ("intent", finding.chain.intent),
        ("note", finding.note),
        ("source", finding.source),
        *(("evidence", f"result {ref}") for ref in finding.vault_refs),
        ("candidate", proposal.candidate_id),
        *((e.action, f"{e.at} by {e.reviewer}. {e.reason}".rstrip()) for e in proposal.history),
    ]
    for name, value in facts:
        if value:
            print(f"{name}: {value}")


@app.command(epilog="Example: aura review accept 9c1e --reviewer ada")
def accept(
    proposal_id: ProposalId, reviewer: Reviewer = None, reason: Reason = "", json: JsonFlag = False
) -> None:
    """Add a proposal to the corpus, if its results reproduce and no grounded answer is lost."""
    from aura.findings import reviewing

    project = require_project()
    _tell(reviewing.accept(project, proposal_id, reviewer=_name(reviewer), reason=reason), json)


@app.command(epilog='Example: aura review reject 9c1e --reason "one month of data"')
def reject(
    proposal_id: ProposalId, reviewer: Reviewer = None, reason: Reason = "", json: JsonFlag = False
) -> None:
    """Turn a proposal down."""
    _set_aside("reject", proposal_id, reviewer, reason, json)


@app.command(epilog="Example: aura review withdraw 9c1e")
def withdraw(
    proposal_id: ProposalId, reviewer: Reviewer = None, reason: Reason = "", json: JsonFlag = False
) -> None:
    """Take a proposal back, undecided."""
    _set_aside("withdraw", proposal_id, reviewer, reason, json)


@app.command(epilog='Example: aura review retire 9c1e --reason "the spread was wrong"')
def retire(
    proposal_id: ProposalId, reviewer: Reviewer = None, reason: Reason = "", json: JsonFlag = False
) -> None:
    """Take a finding out of the corpus. The log keeps it."""
    _set_aside("retire", proposal_id, reviewer, reason, json)


@app.command(epilog="Example: aura review corpus --json")
def corpus(json: JsonFlag = False) -> None:
    """Rebuild the corpus from the review log, and print it with its digest."""
    from aura.knowledge.teaching.review_log import read_reviews

    built = read_reviews(require_project()).corpus
    if json:
        print_json({"digest": built.digest, "findings": built.findings})
        return
    rows = [(f.short_id, f.corpus, f.chain.intent, str(f.chain)) for f in built.findings]
    print_table(("id", "corpus", "intent", "claim"), rows)
    print(f"\ndigest {built.digest}")


@app.command(epilog="Example: aura review vault")
def vault(json: JsonFlag = False) -> None:
    """List the campaigns' cells, oldest first, with how far each can be trusted."""
    from aura.findings.reviewing import current_vault

    _print_entries(list(current_vault(require_project()).entries.values()), json)


@app.command(epilog='Example: aura review falsify 7d20:1 --reason "bad ticks in March"')
def falsify(
    result: Annotated[str, typer.Argument(metavar="RESULT[:CELL]", help="From: review vault.")],
    reviewer: Reviewer = None,
    reason: Reason = "",
    json: JsonFlag = False,
) -> None:
    """Rule that a result is no evidence, for or against. This cannot be undone."""
    from aura.findings import reviewing

    entry = reviewing.falsify(require_project(), result, reviewer=_name(reviewer), reason=reason)
    _print_entries([entry], json)


def _print_entries(entries: "list[Entry]", json: bool) -> None:
    from aura.findings.vault import subject_of

    columns = ("ref", "status", "verdict", "cell")
    rows = [
        (e.ref if json else e.short_ref, e.status, e.cell.verdict, subject_of(e.cell))
        for e in entries
    ]
    if json:
        print_json([dict(zip(columns, row, strict=True)) for row in rows])
    else:
        print_table(columns, rows)


def _set_aside(
    action: "Action", proposal_id: str, reviewer: str | None, reason: str, json: bool
) -> None:
    from aura.knowledge.teaching.review import set_aside

    project = require_project()
    _tell(set_aside(project, action, proposal_id, reviewer=_name(reviewer), reason=reason), json)


def _tell(proposal: "Proposal", json: bool) -> None:
    if json:
        print_json(proposal)
    else:
        print(f"{proposal.finding.short_id} is {proposal.state}: {proposal.claim}")


def _last_hand(proposal: "Proposal") -> str:
    return proposal.history[-1].reviewer if proposal.history else proposal.finding.source


def _name(reviewer: str | None) -> str:
    import getpass

    try:
        return getpass.getuser() if reviewer is None else reviewer
    except (KeyError, OSError):
        raise refusal(
            "no_reviewer", "you have no login name; give one", where="--reviewer"
        ) from None
