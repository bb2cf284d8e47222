"""The compiled forms of `engine.memory`.

Each is a pointer with a stride, so that once a node is inlined only loads and stores remain.
"""

import operator
from math import nan
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
)
from numba.extending import intrinsic, lower_builtin, models, register_model

from aura.engine.kernel_source import Shape
from aura.engine.primitives import DOUBLE, FLOATS, INT, unchanging


class _View(types.Type):
    """Numbers at `start[i * stride]`. The other members depend on the kind of view."""

    def __init__(self, shape: Shape = ()) -> None:
        self.shape = shape
        super().__init__(f"{type(self).__name__.removesuffix('View')}{[n for n, _ in shape] or ''}")

    @property
    def key(self) -> Shape:
        return self.shape


class StateView(_View):
    members = ("regions", "lane", "width")


class HistoryView(_View):
    members = ("lookback",)


class BufferView(_View):
    members = ("size",)


class TableView(_View):
    members = ()


class _ViewModel(models.StructModel):
    def __init__(self, manager: Any, view: Any) -> None:
        numbers = [(name, types.int64) for name in ("stride", *view.members)]
        super().__init__(manager, view, [("start", FLOATS), *numbers])


for _kind in (StateView, HistoryView, BufferView, TableView):
    register_model(_kind)(_ViewModel)


def _make(context: Any, builder: Any, view: Any, **members: Any) -> Any:
    made = cgutils.create_struct_proxy(view)(context, builder)
    for name, value in members.items():
        setattr(made, name, value)
    return made._getvalue()


def _open(context: Any, builder: Any, view: Any, value: Any) -> Any:
    return cgutils.create_struct_proxy(view)(context, builder, value=value)


def _element(builder: Any, view: Any, index: Any) -> Any:
    return builder.gep(view.start, [builder.mul(index, view.stride)], inbounds=True)


def _view_maker(view: Any) -> Any:
    """An intrinsic `(pointer, offset, stride, *members)` that makes a view."""

    @intrinsic
    def make(_: Any, pointer: Any, offset: Any, stride: Any, a: Any, b: Any, c: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            start = builder.gep(arguments[0], [arguments[1]], inbounds=True)
            members = dict(zip(("stride", *view.members), arguments[2:], strict=False))
            return _make(context, builder, view, start=start, **members)

        return view(FLOATS, *[types.int64] * 5), generate

    return make


def state_maker(shape: Shape) -> Any:
    """The kernel's function for a view of a state with these fields."""
    return _view_maker(StateView(shape))


history_maker = _view_maker(HistoryView())


def _field_type(form: str | tuple[str, ...]) -> Any:
    if isinstance(form, tuple):
        return TableView(tuple((name, "number") for name in form))
    return BufferView() if form == "buffer" else types.float64


@infer_getattr
class _StateFields(AttributeTemplate):
    key = StateView

    def generic_resolve(self, view: Any, name: str) -> Any:
        form = dict(view.shape).get(name)
        return form and _field_type(form)


def _field_cell(builder: Any, view: Any, state: Any, name: str) -> Any:
    return _element(builder, state, INT(list(dict(view.shape)).index(name)))


@lower_getattr_generic(StateView)
def _get_field(context: Any, builder: Any, view: Any, value: Any, name: str) -> Any:
    state, form = _open(context, builder, view, value), dict(view.shape)[name]
    cell = builder.load(_field_cell(builder, view, state, name))
    if form == "number":
        return cell
    slot = [n for n, other in view.shape if other != "number"].index(name)
    slots = builder.inttoptr(state.regions, INT.as_pointer())
    region = builder.inttoptr(unchanging(builder, slots, INT(slot)), DOUBLE.as_pointer())
    members = {"start": builder.gep(region, [state.lane]), "stride": state.width}
    if form == "buffer":  # its cell holds its size
        members["size"] = builder.fptosi(cell, INT)
    return _make(context, builder, _field_type(form), **members)


@lower_setattr_generic(StateView)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    view, given = signature.args
    cell = _field_cell(builder, view, _open(context, builder, view, arguments[0]), name)
    builder.store(context.cast(builder, arguments[1], given, types.float64), cell)


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        view, index = arguments
        if isinstance(view, _View) and isinstance(index, types.Integer):
            if isinstance(view, TableView):
                return StateView(view.shape)(view, types.int64)
            return None if isinstance(view, StateView) else types.float64(view, types.int64)
        return None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        view, index, _ = arguments
        if isinstance(view, BufferView) and isinstance(index, types.Integer):
            return types.none(view, types.int64, types.float64)
        return None


@lower_builtin(operator.getitem, HistoryView, types.Integer)
def _history_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    past, ago = _open(context, builder, signature.args[0], arguments[0]), arguments[1]
    inside = builder.icmp_unsigned("<=", ago, past.lookback)
    element = _element(builder, past, builder.select(inside, ago, INT(0)))
    return builder.select(inside, builder.load(element), DOUBLE(nan))


def _buffer_element(context: Any, builder: Any, arguments: Any) -> tuple[Any, Any]:
    """Whether the index is inside, and its element, or else the spare one past the end."""
    buffer = _open(context, builder, BufferView(), arguments[0])
    inside = builder.icmp_unsigned("<", arguments[1], buffer.size)
    return inside, _element(builder, buffer, builder.select(inside, arguments[1], buffer.size))


@lower_builtin(operator.getitem, BufferView, types.Integer)
def _buffer_item(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
    inside, element = _buffer_element(context, builder, arguments)
    return builder.select(inside, builder.load(element), DOUBLE(nan))


@lower_builtin(operator.setitem, BufferView, types.Integer, types.Float)
def _set_buffer_item(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
    builder.store(arguments[2], _buffer_element(context, builder, arguments)[1])
    return context.get_dummy_value()


@lower_builtin(operator.getitem, TableView, types.Integer)
def _table_row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    view = signature.args[0]
    table = _open(context, builder, view, arguments[0])
    start = _element(builder, table, builder.mul(arguments[1], INT(len(view.shape))))
    return _make(context, builder, signature.return_type, start=start, stride=table.stride)
