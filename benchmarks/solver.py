"""The solver's time for one problem, on real problems and on the worst texts that it accepts."""

import json
import statistics
import time

from aura.knowledge.frame.limits import CHARACTERS
from aura.knowledge.solve.solver import solve
from benchmarks.harness import AURA, SHARED, best_seconds, process, table

CORE_MS = 12
QUESTION = " How many plums does Ida have?"
HOSTILE = {
    "one long list": "Ida has " + "3 red plums, a cat and " * 400,
    "nested shares": "Ida has " + "half of the number of " * 400,
    "prepositions": "Ida has 3 plums " + "in a box with a lid after lunch " * 400,
    "a chain of comparisons": "".join(
        f"Jar {n} has 2 more plums than jar {n + 1}. " for n in range(39)
    ),
    "rates on rates": "Each box has 2 bags. Each bag has 2 boxes. Each box has 3 plums. " * 25,
    "many transfers": "Ida has 900 plums. " + "Then she eats a tenth of what is left. " * 38,
}


def _milliseconds(text: str) -> float:
    start = time.perf_counter()
    solve(text)
    return (time.perf_counter() - start) * 1000


def main() -> None:
    solve("Ida has 3 plums." + QUESTION)
    rows = []
    for name in ("gsm8k_study", "asdiv_study"):
        lines = (
            (SHARED / "wordproblems" / f"{name}.jsonl")
            .read_text(encoding="utf-8")
            .strip()
            .split("\n")
        )
        times = [_milliseconds(json.loads(line)["question"]) for line in lines]
        core = f"{CORE_MS} ms" if name == "gsm8k_study" else "-"
        rows.append(
            (name, len(times), f"{statistics.median(times):.2f} ms", f"{max(times):.0f} ms", core)
        )
    table(["Problems", "Count", "Median", "Slowest", "CORE's median, as reported"], rows)

    room = CHARACTERS.most - len(QUESTION) - 1
    texts = {name: f"{text[:room]}.{QUESTION}" for name, text in HOSTILE.items()}
    texts["a megabyte"] = "Ida has 3 plums. " * 60_000
    texts["a long equation"] = "x + " * 115 + "x = 5. What is x?"
    table(
        ["Hostile text", "Time"],
        (
            (name, f"{best_seconds(lambda t=text: solve(t)) * 1000:.0f} ms")
            for name, text in texts.items()
        ),
    )
    usage = process(AURA, "solve", "Ida has 3 plums. She eats 1." + QUESTION, repeats=3)
    table(["Command", "Whole process"], [("aura solve TEXT", f"{usage.seconds:.2f} s")])


if __name__ == "__main__":
    main()
