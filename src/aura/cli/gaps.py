"""`aura gaps`: what keeps the solver from answering a file of problems."""

from pathlib import Path
from typing import Annotated

import typer

from aura.cli.output import JsonFlag, new_app, print_json, print_table
from aura.cli.solve import Problem
from aura.knowledge.kernel.batch import read_batch
from aura.knowledge.solve.scoring import rank_gaps
from aura.knowledge.solve.solver import solve

app = new_app()


@app.command(epilog="Example: aura gaps problems.jsonl --top 10")
def report_gaps(
    file: Annotated[Path, typer.Argument(help='JSON Lines with "id" and "question".')],
    top: Annotated[int, typer.Option(min=1, help="How many gaps the table shows.")] = 25,
    json: JsonFlag = False,
) -> None:
    """Label each refusal, and rank the gaps by the problems that they alone block."""
    results = [
        (where if problem.id is None else problem.id, solve(problem.question))
        for where, problem in read_batch(file, Problem)
    ]
    refused = [(problem_id, solution) for problem_id, solution in results if solution.gaps]
    ranked = rank_gaps(refused)
    if json:
        refusals = [{"id": problem_id, "gaps": solution.gaps} for problem_id, solution in refused]
        print_json(
            {
                "problems": len(results),
                "refused": len(refused),
                "gaps": ranked,
                "refusals": refusals,
            }
        )
        return
    print(f"Refused {len(refused)} of {len(results)} problems.")
    if ranked:
        print_table(
            ["label", "gap", "blocks alone", "appears in", "examples"],
            [
                (g.label, g.key, g.blocks_alone, g.appears_in, " ".join(map(str, g.examples)))
                for g in ranked[:top]
            ],
        )
