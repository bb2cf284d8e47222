"""Expected failures, as typed values."""

from collections.abc import Iterable

import msgspec


class Fault(msgspec.Struct, frozen=True, omit_defaults=True):
    """One reason to refuse.

    `code` is stable and for programs. `where` names the element: a JSON path, a file and line,
    or a flag. `problem` says what is wrong with it, and `fix` what would mend it.
    """

    code: str
    problem: str
    where: str = ""
    accepted: tuple[str, ...] = ()
    nearest: str = ""
    fix: str = ""

    def __str__(self) -> str:
        text = f"{self.where}: {self.problem}" if self.where else self.problem
        if self.nearest:
            text += f"; did you mean '{self.nearest}'?"
        if self.accepted:
            text += f" (accepted: {', '.join(self.accepted)})"
        return f"{text}\n  {self.fix}" if self.fix else text


class Refusal(Exception):
    """Aura declines to go on, for every one of these reasons."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def refusal(code: str, problem: str, *, where: str = "", fix: str = "") -> Refusal:
    """A refusal with a single fault, ready to raise."""
    return Refusal(Fault(code, problem, where, fix=fix))


def unknown(what: str, name: str, known: Iterable[str], *, where: str = "", fix: str = "") -> Fault:
    """The fault for a name outside a closed set, with the set or its nearest member."""
    import difflib

    names = tuple(known)
    by_lower = {known_name.lower(): known_name for known_name in names}
    close = difflib.get_close_matches(name[:200].lower(), by_lower, n=1)
    return Fault(
        code=f"unknown_{what.replace(' ', '_')}",
        problem=f"unknown {what} '{name[:200]}'",
        where=where,
        accepted=names if len(names) <= 30 else (),
        nearest=by_lower[close[0]] if close else "",
        fix=fix,
    )
