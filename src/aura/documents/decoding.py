"""The one way from a user's JSON to a Struct, with every fault and its path.

msgspec's own decoder stops at the first fault, so this walks the same types and goes on. What
it returns is normalised: `aura.canonical.encode` of it gives the canonical bytes.
"""

import json
import math
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import inspect as types

from aura.documents import limits
from aura.documents.parsing import RepeatedKeys, parse
from aura.faults import Fault, Refusal, unknown

T = TypeVar("T")

HOLE: Any = msgspec.UNSET
"""Stands in a draft for a value that is missing or at fault."""

KINDS: dict[type[types.Type], tuple[str, tuple[type, ...]]] = {
    types.NoneType: ("null", (type(None),)),
    types.BoolType: ("true or false", (bool,)),
    types.IntType: ("a whole number", (int, float)),
    types.FloatType: ("a number", (int, float)),
    types.StrType: ("text", (str,)),
    types.LiteralType: ("text", (str, int, float)),
    types.ListType: ("a list", (list, tuple)),
    types.VarTupleType: ("a list", (list, tuple)),
    types.TupleType: ("a list", (list, tuple)),
    types.DictType: ("an object", (Mapping,)),
    types.StructType: ("an object", (Mapping,)),
}

_type_info = cache(types.type_info)
_EXACT_INTEGERS = 2**53
_SURROGATE = re.compile("[\ud800-\udfff]")


class Slot(NamedTuple):
    """A place in a document: the types it takes, and what `aura.documents.slots` said of it."""

    options: tuple[types.Type, ...]
    notes: Mapping[str, Any]

    @classmethod
    def of(cls, info: types.Type) -> "Slot":
        if isinstance(info, types.Metadata):
            inner = cls.of(info.type)
            notes = {**inner.notes, **(info.extra_json_schema or {}), **(info.extra or {})}
            return cls(inner.options, notes)
        if isinstance(info, types.UnionType):
            members = [cls.of(member) for member in info.types]
            notes = {key: note for member in members for key, note in member.notes.items()}
            return cls(tuple(option for member in members for option in member.options), notes)
        return cls((info,), {})

    @property
    def values(self) -> tuple[Any, ...]:
        """The closed set of values, or nothing where it is open."""
        literals = (o.values for o in self.options if isinstance(o, types.LiteralType))
        return tuple(self.notes.get("enum") or next(literals, ()))

    @property
    def variants(self) -> dict[Any, types.StructType]:
        """The members of a tagged union, by tag."""
        return {o.tag: o for o in self.options if isinstance(o, types.StructType) and o.tag_field}

    @property
    def expected(self) -> str:
        """What goes here, in words."""
        if self.values:
            return "one of: " + ", ".join(map(str, self.values))
        if "exactly_one" in self.notes:
            return "one of: " + ", ".join(self.notes["exactly_one"])
        if "item" in self.notes:
            return f"a list of at least one {self.notes['item']}"
        kinds = dict.fromkeys(KINDS[type(option)][0] for option in self.options)
        if "a number" in kinds:
            kinds.pop("a whole number", None)
        return ", or ".join(kinds)


class Draft(NamedTuple, Generic[T]):
    """As much of a document as could be read, with `HOLE` for the rest.

    `open_slots` maps the path of each slot that is still to be filled to what goes there.
    """

    value: T
    faults: list[Fault]
    open_slots: dict[str, str]


def decode(source: object, model: type[T]) -> T:
    """Read a `Path`, JSON text or bytes, or plain values as `model`, or refuse with all faults."""
    draft = read_draft(source, model)
    refuse_any(draft.faults)
    return draft.value


def read_draft(source: object, model: type[T], where: str = "") -> Draft[T]:
    """As `decode`, but return the faults. Only what is not JSON at all is refused."""
    value = msgspec.to_builtins(source) if isinstance(source, msgspec.Struct) else parse(source)
    reader = _Reader()
    try:
        result = reader.read(value, slot_of(model), where)
    except RecursionError:  # plain values skip the parser's check, and may even be cyclic
        limits.NESTING.check(math.inf, where)
        raise
    return Draft(result, reader.faults, reader.open_slots)


def refuse_any(faults: Iterable[Fault]) -> None:
    """Refuse with all of these faults, if there is one."""
    if found := tuple(dict.fromkeys(faults)):
        raise Refusal(*found)


def slot_of(model: Any) -> Slot:
    """The slot that takes a type."""
    return Slot.of(_type_info(model))


def child(path: str, key: str) -> str:
    """The path of a member of an object."""
    if re.fullmatch(r"[\w.:-]{1,200}", key):
        return f"{path}.{key}" if path else key
    return f"{path}[{shown(key)}]"


def shown(value: object) -> str:
    """A value as a fault quotes it: short, and on one line."""
    if isinstance(value, Mapping | list | tuple):
        return "an object" if isinstance(value, Mapping) else "a list"
    if isinstance(value, int) and abs(value) > 10**60:
        return "a number that large"
    if not isinstance(value, str | int | float | None):
        return f"a Python {type(value).__name__}"
    text = json.dumps(value, ensure_ascii=isinstance(value, str) and not value.isprintable())
    return text if len(text) <= 80 else f"{text[:77]}..."


def _printable(name: str) -> str:
    return name if name.isprintable() else json.dumps(name)[1:-1]


class _Reader:
    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.open_slots: dict[str, str] = {}

    def read(self, value: Any, slot: Slot, path: str, required: bool = True) -> Any:
        option = _option_for(value, slot)
        if option is None:
            unfilled = value is None and required and path
            return self.absent(slot, path) if unfilled else self.misfit(value, slot, path)
        if value is None:
            return None
        if isinstance(value, Mapping) and not self.sound_keys(value, path):
            return HOLE
        if isinstance(option, types.StructType):
            return self.variant(value, slot, option, path)
        if isinstance(option, types.DictType):
            return self.mapping(value, slot, option, path)
        if isinstance(option, types.CollectionType | types.TupleType):
            return self.sequence(value, slot, option, path)
        if slot.values:
            noun, hints = slot.notes.get("title", "value"), slot.notes.get("refused", {})
            return self.member(value, slot.values, noun, path, hints)
        if isinstance(option, types.IntType | types.FloatType):
            return self.number(value, slot, option, path)
        return self.text(value, slot, option, path) if isinstance(option, types.StrType) else value

    def report(self, fault: Fault) -> Any:
        if len(self.faults) >= limits.FAULTS.most:
            raise Refusal(*self.faults, Fault("limit", "more faults follow; mend these first"))
        self.faults.append(fault)
        return HOLE

    def fail(self, code: str, problem: str, path: str) -> Any:
        return self.report(Fault(code, problem, path))

    def missing(self, expected: str, path: str) -> Any:
        self.open_slots[path] = expected
        return self.fail("missing_field", f"missing (required, {expected})", path)

    def misfit(self, value: object, slot: Slot, path: str) -> Any:
        if not path:
            problem = f"the document must be {slot.expected}; got {shown(value)}"
            return self.fail("wrong_type", problem, path)
        expected, code = slot.expected, "wrong_type"
        if "exactly_one" in slot.notes:
            expected, code = f"an object with {expected}", f"malformed_{slot.notes['title']}"
        return self.fail(code, f"expected {expected}; got {shown(value)}", path)

    def past_limit(self, amount: float, slot: Slot, path: str) -> bool:
        fault = slot.notes["limit"].fault(amount, path) if "limit" in slot.notes else None
        if fault:
            self.report(fault)
        return fault is not None

    def sound_keys(self, value: Mapping[Any, Any], path: str) -> bool:
        for key in value.repeated if isinstance(value, RepeatedKeys) else ():
            self.fail("duplicate_key", f"duplicate key '{_printable(key)}'", child(path, key))
        if all(isinstance(key, str) and not _SURROGATE.search(key) for key in value):
            return True
        self.fail("wrong_type", "every key must be valid text", path)
        return False

    def member(
        self, value: Any, values: tuple[Any, ...], noun: str, path: str, hints: Mapping[str, str]
    ) -> Any:
        if value in values and not isinstance(value, bool):
            return values[values.index(value)]
        if isinstance(value, str) != isinstance(values[0], str):
            listed = ", ".join(map(shown, values))
            return self.fail("wrong_type", f"expected one of: {listed}; got {shown(value)}", path)
        name = _printable(value) if isinstance(value, str) else shown(value)
        fault = unknown(noun, name, map(str, values), where=path, fix=hints.get(name, ""))
        return self.report(msgspec.structs.replace(fault, nearest="") if fault.fix else fault)

    def number(
        self, value: float, slot: Slot, option: types.IntType | types.FloatType, path: str
    ) -> Any:
        if not abs(value) <= 1.7976931348623157e308:
            return self.fail("not_finite", f"{shown(value)} is not a finite number", path)
        if isinstance(option, types.IntType) and value != int(value):
            return self.fail("wrong_type", f"expected a whole number; got {shown(value)}", path)
        if self.past_limit(value, slot, path):
            return HOLE
        for bound, words, holds in (
            (option.ge, "at least", option.ge is None or value >= option.ge),
            (option.gt, "above", option.gt is None or value > option.gt),
            (option.le, "at most", option.le is None or value <= option.le),
            (option.lt, "below", option.lt is None or value < option.lt),
        ):
            if not holds:
                problem = f"must be {words} {bound:,}, not {shown(value)}"
                return self.fail("out_of_range", problem, path)
        # Adding zero turns -0.0 into 0.0, so that one number has one spelling.
        return int(value) if isinstance(option, types.IntType) else float(value) + 0.0

    def text(self, value: str, slot: Slot, option: types.StrType, path: str) -> Any:
        if _SURROGATE.search(value):
            return self.fail("wrong_type", "holds half of a Unicode surrogate pair", path)
        if self.past_limit(len(value), slot, path):
            return HOLE
        if option.pattern and not re.fullmatch(option.pattern, value):
            noun = slot.notes.get("title", "text")
            shape = slot.notes.get("shape", f"a match for {option.pattern}")
            if not value:
                self.open_slots[path] = shape
            problem = f"malformed {noun} {shown(value)}: expected {shape}"
            return self.fail(f"malformed_{noun.replace(' ', '_')}", problem, path)
        if len(value) < (option.min_length or 0):
            return self.fail("empty", f"too short: {shown(value)}", path)
        return str(value)

    def sequence(
        self, value: Any, slot: Slot, option: types.CollectionType | types.TupleType, path: str
    ) -> Any:
        if self.past_limit(len(value), slot, path):
            return HOLE
        if isinstance(option, types.TupleType):
            slots = [Slot.of(item) for item in option.item_types]
            if len(slots) != len(value):
                problem = f"expected a list of {len(slots)} items; got {len(value)}"
                return self.fail("wrong_type", problem, path)
        else:
            slots = [Slot.of(option.item_type)] * len(value)
            if option.min_length and not value:
                self.open_slots[path] = slot.expected
                noun = slot.notes.get("item", "item")
                return self.fail("empty", f"is empty; it needs at least one {noun}", path)
        items = [self.read(item, slots[at], f"{path}[{at}]") for at, item in enumerate(value)]
        if "distinct" in slot.notes:
            self.check_distinct(items, slot.notes["distinct"], path)
        return items if isinstance(option, types.ListType) else tuple(items)

    def check_distinct(self, items: list[Any], noun: str, path: str) -> None:
        first: dict[object, int] = {}
        for at, item in enumerate(items):
            parts = msgspec.structs.astuple(item) if isinstance(item, msgspec.Struct) else (item,)
            if HOLE not in parts and first.setdefault((type(item), item), at) != at:
                what = noun if isinstance(item, msgspec.Struct) else f"{noun} {shown(item)}"
                problem = f"repeated {what} (also at {path}[{first[type(item), item]}])"
                self.fail("repeated", problem, f"{path}[{at}]")

    def mapping(self, value: Any, slot: Slot, option: types.DictType, path: str) -> Any:
        if self.past_limit(len(value), slot, path):
            return HOLE
        keys, items = Slot.of(option.key_type), Slot.of(option.value_type)
        return {
            key: self.read(item, items, child(path, key))
            for key, item in sorted(value.items())
            if self.read(key, keys, child(path, key)) is not HOLE
        }

    def variant(self, value: Any, slot: Slot, option: types.StructType, path: str) -> Any:
        if not option.tag_field:
            return self.struct(value, slot, option, path)
        variants, where = slot.variants, child(path, option.tag_field)
        tag = value.get(option.tag_field)
        if tag is None:
            return self.missing("one of: " + ", ".join(variants), where)
        if isinstance(tag, str) and tag in slot.notes.get("refused", ()):
            return self.fail("misplaced", slot.notes["refused"][tag], where)
        tag = self.member(tag, tuple(variants), option.tag_field, where, {})
        return HOLE if tag is HOLE else self.struct(value, slot, variants[tag], path)

    def struct(self, value: Any, slot: Slot, option: types.StructType, path: str) -> Any:
        fields = {field.encode_name: field for field in option.fields}
        if not self.right_header(value, fields, path):
            return HOLE
        strangers = [key for key in value if key not in fields and key != option.tag_field]
        if refused := [key for key in strangers if key in slot.notes.get("refused", ())]:
            return self.fail("misplaced", slot.notes["refused"][refused[0]], path)
        for key in strangers:
            self.report(unknown("field", _printable(key), fields, where=child(path, key)))
        choices = slot.notes.get("exactly_one", ())
        given = [key for key in choices if value.get(key) is not None]
        if choices and len(given) != 1:
            if not given:
                self.open_slots[path] = slot.expected
            noun, holds = slot.notes["title"], "both" if given else "neither"
            problem = f"a {noun} holds exactly one of {' and '.join(choices)}; this has {holds}"
            return self.fail(f"malformed_{noun}", problem, path)
        arguments = {}
        for key, field in fields.items():
            inner, where = Slot.of(field.type), child(path, key)
            if field.required:
                item = (
                    self.read(value[key], inner, where)
                    if key in value
                    else self.absent(inner, where)
                )
                arguments[field.name] = item
            elif key in value:
                item = self.read(value[key], inner, where, required=False)
                # msgspec omits a default by identity, so an equal value must become the default.
                if not (type(item) is type(field.default) and item == field.default):
                    arguments[field.name] = item
        return option.cls(**arguments)

    def absent(self, slot: Slot, path: str) -> Any:
        """A missing object is reported by the slots inside it, which are what one must write."""
        option = slot.options[0]
        plain = isinstance(option, types.StructType) and not option.tag_field
        if plain and any(field.required for field in getattr(option, "fields", ())):
            return self.read({}, slot, path)
        return self.missing(slot.expected, path)

    def right_header(self, value: Any, fields: Mapping[str, types.Field], path: str) -> bool:
        """Whether to read on: of another kind or a newer version, all else would be at fault."""
        if "format_version" not in fields:
            return True
        version, kind = value.get("format_version"), value.get("kind")
        versions = Slot.of(fields["format_version"].type).values or (1,)
        kinds = Slot.of(fields["kind"].type).values if "kind" in fields else ()
        faults = []
        if type(version) in (int, float) and version > max(versions):
            problem = f"format_version is {shown(version)}, and this Aura reads {max(versions)}"
            fix = "Upgrade Aura to read this document."
            faults.append(Fault("newer_format", problem, child(path, "format_version"), fix=fix))
        if kinds and kind in ("process", "campaign", "blueprint") and kind not in kinds:
            problem = f"wrong kind: this is a {kind} document, where a {kinds[0]} is expected"
            faults.append(Fault("wrong_kind", problem, child(path, "kind")))
        for fault in faults:
            self.report(fault)
        return not faults


def _option_for(value: object, slot: Slot) -> types.Type | None:
    """The type to read a value as. Where both kinds of number fit, 2.0 is the whole number 2."""
    fitting = [
        option
        for option in slot.options
        if isinstance(option, types.AnyType)
        or (
            isinstance(value, KINDS[type(option)][1])
            and isinstance(value, bool) == isinstance(option, types.BoolType)
        )
    ]
    if len(fitting) > 1 and isinstance(value, int | float):
        whole = abs(value) <= _EXACT_INTEGERS and value == int(value)
        wanted = types.IntType if whole else types.FloatType
        fitting.sort(key=lambda option: not isinstance(option, wanted))
    return fitting[0] if fitting else None
