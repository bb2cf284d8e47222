"""`aura solve`: answer an arithmetic word problem exactly, or refuse."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from aura.canonical import encode
from aura.cli.output import JsonFlag, new_app, print_json, print_lines
from aura.faults import refusal
from aura.knowledge.kernel.batch import read_batch
from aura.knowledge.solve.result import Solution
from aura.knowledge.solve.scoring import ProblemId, Score, published_value, score
from aura.knowledge.solve.solver import solve

app = new_app()


class Problem(msgspec.Struct):
    """One line of a file of problems."""

    question: str
    id: ProblemId = None


class _KnownProblem(msgspec.Struct):
    question: str
    answer: str | int | float | None
    id: ProblemId = None


@app.command(
    epilog='Example: aura solve "Ann has 3 boxes of 12 eggs. How many eggs does she have?"'
)
def solve_problem(
    text: Annotated[str | None, typer.Argument(help="The problem, in quotes.")] = None,
    batch: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help='JSON Lines with "id" and "question". Prints one result a line.'
        ),
    ] = None,
    scored: Annotated[
        Path | None,
        typer.Option(
            "--score", metavar="FILE", help='The same with "answer". Counts right and wrong.'
        ),
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Answer an arithmetic word problem with its derivation, or refuse and say why."""
    if sum(given is not None for given in (text, batch, scored)) != 1:
        raise typer.BadParameter("give one of TEXT, --batch FILE and --score FILE")
    if batch is not None:
        problems = (problem for _, problem in read_batch(batch, Problem))
        print_lines(encode(_record(p.id, solve(p.question))) for p in problems)
    elif scored is not None:
        result = score(_attempts(scored))
        print_json(result) if json else _print_score(result)
    elif text is not None:
        solution = solve(text)
        print_json(_record(None, solution)) if json else _print_solution(solution)


def _record(problem_id: ProblemId, solution: Solution) -> dict[str, object]:
    return {"id": problem_id, **msgspec.structs.asdict(solution)}


def _attempts(path: Path) -> Iterator[tuple[ProblemId, Solution, str | None]]:
    for where, problem in read_batch(path, _KnownProblem):
        published = None if problem.answer is None else str(problem.answer)
        try:
            published_value(published or "0")
        except ValueError:
            fix = 'Write it like "12", "0.4" or "2/5", or null if there is no answer.'
            raise refusal("answer", "the answer is no number", where=where, fix=fix) from None
        yield where if problem.id is None else problem.id, solve(problem.question), published


def _print_score(result: Score) -> None:
    print(f"right {result.right} / refused {result.refused} / wrong {result.wrong}", end=" ")
    print(f"of {result.problems} problems")
    if result.error_bound is not None:
        print(f"With {result.confidence:.0%} confidence,", end=" ")
        print(f"at most {result.error_bound:.2%} of its answers to such problems are wrong.")
    if result.wrong_ids:
        print("Wrong:", *result.wrong_ids)


def _print_solution(solution: Solution) -> None:
    if solution.answer is None:
        print(f"Refused: {solution.reason}")
        for gap in solution.gaps:
            print(f"  {gap.label} ({gap.key}) at {gap.span[0]}-{gap.span[1]}: {gap}")
        return
    value = Fraction(solution.answer)
    decimal = "" if value.denominator == 1 else f" ({_decimal(value)})"
    print(f"Answer: {solution.answer}{decimal}, unit: {solution.unit}")
    for number, step in enumerate(solution.steps, start=1):
        print(f"Step {number}, {step.organ}: {step}")
        for operand in step.operands:
            source = f'"{operand.source}"' if operand.span else operand.source
            print(f"  {operand.value} from {source} ({operand.provenance})")


def _decimal(value: Fraction) -> str:
    from decimal import Context

    shown = Context(prec=12).divide(value.numerator, value.denominator)
    return f"{shown:f}" if shown == value else f"about {shown:f}"
