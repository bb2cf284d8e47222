"""Grounding beside Recognizers-Text: accuracy, time a case, and the start of `aura ground`."""

from aura.knowledge.kernel.grounding import ground
from benchmarks.harness import AURA, SHARED, best_seconds, process, table
from benchmarks.quantity_cases import (
    FILES,
    Case,
    count_right,
    grounded_values,
    load_cases,
    numbers,
)


def peer_models() -> dict:
    """The peer's model for each kind, built once, so that only its parsing is timed."""
    from recognizers_date_time import DateTimeRecognizer
    from recognizers_number import NumberRecognizer
    from recognizers_number_with_unit import NumberWithUnitRecognizer

    plain, with_unit = NumberRecognizer("en-us"), NumberWithUnitRecognizer("en-us")
    return {
        "number": plain.get_number_model(),
        "ordinal": plain.get_ordinal_model(),
        "percentage": plain.get_percentage_model(),
        "currency": with_unit.get_currency_model(),
        "dimension": with_unit.get_dimension_model(),
        "duration": DateTimeRecognizer("en-us").get_datetime_model(),
    }


def peer_values(model, case: Case) -> list[float]:
    resolutions = [result.resolution or {} for result in model.parse(case.text) if result]
    readings = [one for each in resolutions for one in each.get("values", [each])]
    return numbers(reading.get("value") for reading in readings)


def row(name: str, cases: list[Case], models: dict) -> list[str]:
    total = sum(len(case.values) for case in cases)
    ours = sum(count_right(case.values, grounded_values(case)) for case in cases)
    theirs = sum(count_right(case.values, peer_values(models[case.kind], case)) for case in cases)
    our_time = best_seconds(lambda: [ground(case.text) for case in cases], repeats=7)
    their_time = best_seconds(lambda: [models[c.kind].parse(c.text) for c in cases], repeats=7)
    return [
        name,
        *(f"{right}/{total} ({right / total:.0%})" for right in (ours, theirs)),
        *(f"{1000 * seconds / len(cases):.3f}" for seconds in (our_time, their_time)),
        f"{their_time / our_time:.1f}x",
    ]


def main() -> None:
    cases, models = load_cases(SHARED / "quantities"), peer_models()
    groups = {kind: [case for case in cases if case.kind == kind] for kind in FILES}
    print("Aura looks for every kind at once; the peer runs only its model for the case's kind.")
    table(
        [
            "Cases",
            "Aura right",
            "Recognizers-Text right",
            "Aura ms",
            "Recognizers-Text ms",
            "Speed",
        ],
        (row(name, group, models) for name, group in {**groups, "all": cases}.items()),
    )
    commands = (("ground", "half an hour"), ("ground", "half an hour", "--json"))
    table(
        ["Whole process", "Seconds"],
        (
            [f"`aura {' '.join(words)}`", f"{process(AURA, *words, repeats=5).seconds:.3f}"]
            for words in commands
        ),
    )


if __name__ == "__main__":
    main()
