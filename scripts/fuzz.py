"""Feed one of Aura's readers with damaged input: it must give a result or a clear refusal.

    python -m scripts.fuzz importer --seconds 600
    python -m scripts.fuzz importer --case 4711      # one case again, with its traceback

A case follows from its number alone, so a failure can be replayed anywhere.
"""

import argparse
import json
import logging
import re
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from fractions import Fraction
from functools import cached_property
from itertools import count
from pathlib import Path
from random import Random

import msgspec

from aura.api import samples
from aura.api.graphs import GRAPH
from aura.api.scaffold import scaffold
from aura.blueprints.source import source_of
from aura.campaign.authoring import CAMPAIGN
from aura.canonical import content_id, encode
from aura.faults import Refusal
from aura.findings.asking import ask
from aura.knowledge.kernel.grounding import facts_json, ground
from aura.knowledge.solve.solver import solve
from aura.market.bars import Bars
from aura.market.importing import read_files
from aura.market.reading.choices import Choices
from aura.nodes.strategies import STANDARD
from aura.registry.families import PROCESS
from scripts import fuzz_inputs as inputs
from scripts.mutations import mutate_bytes, mutate_json, mutate_pieces

TARGETS = ("documents", "importer", "ground", "solve", "ask")
SLOW_SECONDS = 2.0  # of CPU, for one case

_INTERNALS = re.compile(r"Traceback|object at 0x|<class '|\bHOLE\b")


class Fuzzer:
    """Each target is a method that tries one case, and tells whether it gave a result."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.given: object = None

    def attempt(self, target: str, case: int) -> str:
        """The case's outcome, "result" or "refusal". Anything else is raised."""
        try:
            return "result" if getattr(self, target)(Random(f"{target} {case}")) else "refusal"
        except Refusal as refused:
            assert refused.faults and all(fault.problem for fault in refused.faults)
            assert not _INTERNALS.search(str(refused)), refused
            return "refusal"

    def documents(self, random: Random) -> bool:
        family, plain = random.choice(random.choice(self._documents))
        if random.random() < 0.75:
            self.given = json.dumps(mutate_json(plain, random)).encode()
        else:
            self.given = mutate_bytes(json.dumps(plain, indent=1).encode(), random)
        verdict = family.validate(self._project, self.given)
        encode(verdict)
        if not verdict.valid:
            raise Refusal(*verdict.faults)
        stored = encode(family.read(self._project, self.given))
        assert content_id(family.read(self._project, stored)) == verdict.content_id
        return True

    def importer(self, random: Random) -> bool:
        lines, others = inputs.table_lines(random), inputs.table_lines(random)
        if random.random() < 0.3:
            text = "\n".join(mutate_pieces(lines, others, random))
        else:
            cells, strangers = (re.split(r"([,;\t\n])", "\n".join(x)) for x in (lines, others))
            text = "".join(mutate_pieces(cells, strangers, random))
        suffix, data = ".csv", text.encode(random.choice(("utf-8",) * 6 + ("utf-8-sig", "utf-16")))
        if random.random() < 0.2:
            suffix, data = inputs.packed(data, random)
        if suffix != ".csv" or random.random() < 0.2:
            data = mutate_bytes(data, random)
        path = self._folder / f"bars{suffix}"
        path.write_bytes(data)
        choices = Choices(
            tz=random.choice(("UTC", "UTC", "Europe/Berlin", None)),
            stamp=random.choice(("open", "open", "close", None)),
            bar="1h" if "bid" in lines[0] else None,
        )
        self.given = suffix, choices, data
        bars = read_files([path], choices).bars
        Bars.from_arrays(
            bars.time_ms, bars.open, bars.high, bars.low, bars.close, bars.volume, bars.bar_ms
        )
        return True

    def ground(self, random: Random) -> bool:
        text = self._text(inputs.QUANTITIES + inputs.PROBLEMS, random)
        facts = ground(text)
        assert all(text[slice(*fact.span)] == fact.surface for fact in facts)
        encode(facts_json(facts))
        return True

    def solve(self, random: Random) -> bool:
        solution = solve(self._text(inputs.PROBLEMS, random))
        encode(solution)
        if solution.status == "refused":
            assert solution.reason and not _INTERNALS.search(solution.reason)
            return False
        assert solution.steps and Fraction(solution.answer) is not None
        return True

    def ask(self, random: Random) -> bool:
        text = self._text(inputs.QUESTIONS, random)
        asked = ask(self._project if random.random() < 0.1 else None, text)
        assert asked.answer and not _INTERNALS.search(asked.answer)
        encode(asked)
        return asked.refusal is None

    def _text(self, texts: tuple[str, ...], random: Random) -> str:
        text = random.choice(texts)
        if random.random() < 0.15:
            self.given = mutate_bytes(text.encode(), random).decode(errors="replace")
        else:
            others = random.choice(texts + inputs.QUANTITIES).split()
            self.given = " ".join(mutate_pieces(text.split(), others, random))
        return self.given

    @cached_property
    def _project(self):
        return scaffold(self._folder / "project").project

    @cached_property
    def _documents(self):
        kinds = (
            [(PROCESS, samples.PROCESS)],
            [(CAMPAIGN, samples.CAMPAIGN)],
            [(GRAPH, source_of(strategy)) for strategy in STANDARD.values()],
        )
        return [[(f, msgspec.json.decode(encode(doc))) for f, doc in kind] for kind in kinds]


def fuzz(fuzzer: Fuzzer, target: str, first: int, seconds: float) -> Counter[str]:
    """Try cases for a time, and print the first of each kind that fails."""
    outcomes, seen, end = Counter[str](), set(), time.monotonic() + seconds
    for case in count(first):
        if time.monotonic() > end:
            break
        started, failure = time.process_time(), ""
        try:
            outcome = fuzzer.attempt(target, case)
        except KeyboardInterrupt:
            break
        except BaseException as error:  # a panic in Polars is not an Exception
            frames = traceback.extract_tb(error.__traceback__)
            last = [frame for frame in frames if "site-packages" not in frame.filename][-1]
            outcome, failure = "failure", f"{type(error).__name__} at {last.filename}:{last.lineno}"
        if not failure and time.process_time() - started > SLOW_SECONDS:
            outcome, failure = "failure", "slow"
        outcomes[outcome] += 1
        if failure and failure not in seen:
            seen.add(failure)
            print(f"case {case}: {failure}\n  {fuzzer.given!r:.600}", flush=True)
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--case", type=int, help="try this case alone")
    options = parser.parse_args()
    logging.disable()
    warnings.simplefilter("error")  # one of NumPy's would reach the user
    with tempfile.TemporaryDirectory() as folder:
        fuzzer = Fuzzer(Path(folder))
        if options.case is not None:
            print(fuzzer.attempt(options.target, options.case), repr(fuzzer.given))
            return 0
        outcomes = fuzz(fuzzer, options.target, options.first, options.seconds)
    print(f"{options.target}: {dict(outcomes)} in {time.process_time():.0f} s of CPU")
    return 1 if outcomes["failure"] else 0


if __name__ == "__main__":
    sys.exit(main())
