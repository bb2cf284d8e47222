"""What an editor needs to know of a document type, derived from the type itself."""

from typing import Any

import msgspec
from msgspec import UNSET, UnsetType
from msgspec import inspect as types

from aura.documents.decoding import Slot, slot_of

_KINDS: dict[type[types.Type], str] = {
    types.BoolType: "boolean",
    types.IntType: "integer",
    types.FloatType: "number",
    types.StrType: "text",
    types.ListType: "list",
    types.VarTupleType: "list",
    types.DictType: "map",
    types.StructType: "object",
}


class SlotInfo(msgspec.Struct, frozen=True, omit_defaults=True):
    """One slot of a block.

    `kind` is boolean, integer, number, scalar (any of those), text, choice (one of `values`),
    block (one of the blocks in `values`), list or map (of `items`), or object (with `slots`).
    `min` and `max` bound a number, or the length of anything else.
    """

    name: str
    kind: str
    required: bool
    description: str = ""
    values: tuple[Any, ...] = ()
    default: Any | UnsetType = UNSET
    min: float | None = None
    max: float | None = None
    pattern: str | None = None
    distinct: bool = False
    exactly_one: tuple[str, ...] = ()
    items: "SlotInfo | None" = None
    slots: "tuple[SlotInfo, ...]" = ()


class BlockInfo(msgspec.Struct, frozen=True, omit_defaults=True):
    """A block or section. `path` is where it goes in a document; `[]` is an item of a list."""

    id: str
    summary: str
    path: str = ""
    slots: tuple[SlotInfo, ...] = ()


def describe_struct(block_id: str, path: str, model: type) -> BlockInfo:
    """A Struct as a block, summarised by the first line of its docstring."""
    summary = (model.__doc__ or "").partition("\n")[0]
    return BlockInfo(block_id, summary, path, _describe("", slot_of(model)).slots)


def describe_variants(path: str, union: Any) -> tuple[BlockInfo, ...]:
    """Each member of a tagged union as a block, whose first slot is its tag."""
    return tuple(
        BlockInfo(
            tag,
            (variant.cls.__doc__ or "").partition("\n")[0],
            path,
            (SlotInfo(str(variant.tag_field), "choice", True, values=(tag,)), *_fields(variant)),
        )
        for tag, variant in slot_of(union).variants.items()
    )


def json_schema(model: type) -> dict[str, Any]:
    """JSON Schema, for editors. It holds the rules of single slots, not those between them."""
    schema = msgspec.json.schema(model)
    root = schema["$defs"].pop(schema.pop("$ref").rpartition("/")[2])
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, **schema}


def _fields(struct: types.StructType) -> tuple[SlotInfo, ...]:
    return tuple(
        _describe(
            field.encode_name,
            Slot.of(field.type),
            field.required,
            UNSET if field.default in (msgspec.NODEFAULT, None) else field.default,
        )
        for field in struct.fields
    )


def _describe(name: str, slot: Slot, required: bool = True, default: Any = UNSET) -> SlotInfo:
    options = [option for option in slot.options if not isinstance(option, types.NoneType)]
    option = options[0]
    details: dict[str, Any]
    if slot.values:
        details = {"kind": "choice", "values": slot.values}
    elif slot.variants:
        details = {"kind": "block", "values": tuple(slot.variants)}
    elif len(options) > 1:
        details = {"kind": "scalar"}
    else:
        details = {
            "kind": _KINDS[type(option)],
            "min": getattr(option, "ge", getattr(option, "min_length", None)),
            "max": getattr(option, "le", getattr(option, "max_length", None)),
            "pattern": getattr(option, "pattern", None),
            "distinct": "distinct" in slot.notes,
            "exactly_one": slot.notes.get("exactly_one", ()),
        }
        if isinstance(option, types.CollectionType):
            details["items"] = _describe("[]", Slot.of(option.item_type))
        elif isinstance(option, types.DictType):
            details["items"] = _describe(".NAME", Slot.of(option.value_type))
        elif isinstance(option, types.StructType):
            details["slots"] = _fields(option)
    description = slot.notes.get("description", "")
    return SlotInfo(name, required=required, description=description, default=default, **details)
