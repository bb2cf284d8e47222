"""The few primitives that kernels are made of, beside plain Python."""

from collections.abc import Sequence
from math import inf, nan
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

DOUBLE, INT = ir.DoubleType(), ir.IntType(64)
FLOATS = types.CPointer(types.float64)


def _pointer_to(element: Any) -> Any:
    @intrinsic
    def pointer(_: Any, address: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

        return types.CPointer(element)(types.int64), generate

    return pointer


@intrinsic(prefer_literal=True)
def _stack(_: Any, count: Any) -> Any:
    """So many zeros, on the stack."""

    def generate(_: Any, builder: Any, *__: Any) -> Any:
        with builder.goto_entry_block():
            numbers = builder.alloca(ir.ArrayType(DOUBLE, max(count.literal_value, 1)))
            numbers.align = 64
            cgutils.memset(builder, numbers, INT(8 * count.literal_value), 0)
        return builder.gep(numbers, [INT(0), INT(0)])

    return FLOATS(count), generate


@intrinsic
def _at(_: Any, pointer: Any, index: Any) -> Any:
    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.gep(arguments[0], [arguments[1]], inbounds=True)

    return FLOATS(FLOATS, types.int64), generate


@intrinsic
def _copy(_: Any, to: Any, source: Any, count: Any) -> Any:
    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, 8, align=8)

    return types.none(FLOATS, FLOATS, types.int64), generate


@intrinsic(prefer_literal=True)
def _copy_if(
    _: Any, when: Any, to: Any, to_stride: Any, source: Any, source_stride: Any, count: Any
) -> Any:
    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        for at in range(count.literal_value):
            target = builder.gep(arguments[1], [INT(at * to_stride.literal_value)], inbounds=True)
            origin = builder.gep(
                arguments[3], [INT(at * source_stride.literal_value)], inbounds=True
            )
            builder.store(
                builder.select(arguments[0], builder.load(origin), builder.load(target)), target
            )

    return types.none(types.boolean, to, to_stride, source, source_stride, count), generate


@intrinsic(prefer_literal=True)
def _finite(_: Any, pointer: Any, count: Any) -> Any:
    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        numbers = _vector(builder, arguments[0], count.literal_value)
        cold = builder.fcmp_unordered("uno", builder.fsub(numbers, numbers), numbers)
        return cgutils.is_null(builder, builder.bitcast(cold, ir.IntType(count.literal_value)))

    return types.boolean(pointer, count), generate


def unchanging(builder: Any, pointer: Any, index: Any) -> Any:
    """`pointer[index]`, which does not change during the call, so it can be read where needed."""
    value = builder.load(builder.gep(pointer, [index], inbounds=True))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


@intrinsic
def _constant(_: Any, pointer: Any, index: Any) -> Any:
    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return unchanging(builder, *arguments)

    return pointer.dtype(pointer, types.int64), generate


@intrinsic
def _multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, rounded once or twice as suits the processor. No result may depend on it."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(DOUBLE, [DOUBLE] * 3)
        return builder.call(
            builder.module.declare_intrinsic("llvm.fmuladd", [DOUBLE], kind), arguments
        )

    return types.float64(*[types.float64] * 3), generate


def _vector(builder: Any, value: Any, count: int) -> Any:
    """So many numbers from a pointer, or one number so many times."""
    kind = ir.VectorType(DOUBLE, count)
    if value.type != DOUBLE:
        return builder.load(builder.bitcast(value, kind.as_pointer()), align=8)
    return _lanes(builder, builder.insert_element(kind(ir.Undefined), value, INT(0)), [0] * count)


def _lanes(builder: Any, vector: Any, lanes: Sequence[int]) -> Any:
    chosen = ir.VectorType(ir.IntType(32), len(lanes))(list(lanes))
    return builder.shuffle_vector(vector, vector, chosen)


def _comparison(operator: str) -> Any:
    """An intrinsic `(a, b, count)` that gives a bit for each lane where `a operator b`."""

    @intrinsic(prefer_literal=True)
    def compare(_: Any, a: Any, b: Any, count: Any) -> Any:
        def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
            sides = [_vector(builder, side, count.literal_value) for side in arguments[:2]]
            bits = builder.bitcast(
                builder.fcmp_ordered(operator, *sides), ir.IntType(count.literal_value)
            )
            return builder.zext(bits, INT)

        return types.int64(a, b, count), generate

    return compare


def _extreme(operator: str, start: float) -> Any:
    """An intrinsic `(pointer, count)`: the extreme of 1 or 4n numbers, of which NaN is none."""

    @intrinsic(prefer_literal=True)
    def extreme(_: Any, pointer: Any, count: Any) -> Any:
        def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
            def nearer(a: Any, b: Any) -> Any:
                return builder.select(builder.fcmp_ordered(operator, a, b), a, b)

            size = min(count.literal_value, 4)
            best = _vector(builder, DOUBLE(start), size)
            for at in range(0, count.literal_value, size):
                best = nearer(_vector(builder, builder.gep(arguments[0], [INT(at)]), size), best)
            while size := size // 2:
                best = nearer(*(_lanes(builder, best, range(at, at + size)) for at in (0, size)))
            return builder.extract_element(best, INT(0))

        return types.float64(pointer, count), generate

    return extreme


def _cast(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.cast(builder, arguments[0], signature.args[0], signature.return_type)


@intrinsic
def _unwrap(_: Any, value: Any) -> Any:
    return (value.type if isinstance(value, types.Optional) else value)(value), _cast


@intrinsic
def _number(_: Any, value: Any) -> Any:
    given = value.type if isinstance(value, types.Optional) else value
    scalar = isinstance(given, types.Integer | types.Float | types.Boolean)
    return (types.float64(value), _cast) if scalar else None


def _output_reader(marking: bool) -> Any:
    """An intrinsic `(result, at)` for an item of what a node gave, or the whole if `at` is -1.

    It gives the number, or else its mark. Either is NaN if the node gave None.
    """

    @intrinsic(prefer_literal=True)
    def read(_: Any, result: Any, at: Any) -> Any:
        whole = result.type if isinstance(result, types.Optional) else result
        index = at.literal_value
        if whole == types.none:
            return types.float64(result, at), lambda *_: DOUBLE(nan)
        if index >= 0 and not (isinstance(whole, types.BaseTuple) and index < len(whole)):
            return None
        part = whole if index < 0 else whole[index]
        if not isinstance(part, types.Integer | types.Float | types.Boolean):
            return None

        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            value, given = arguments[0], cgutils.true_bit
            if isinstance(result, types.Optional):
                optional = context.make_helper(builder, result, value)
                value, given = optional.data, cgutils.as_bool_bit(builder, optional.valid)
            value = value if index < 0 else builder.extract_value(value, index)
            if isinstance(part, types.Boolean):  # quicker than a conversion
                number = builder.select(value, DOUBLE(1), DOUBLE(0))
            else:
                number = context.cast(builder, value, part, types.float64)
            if marking:
                number = (
                    builder.fsub(number, number) if isinstance(part, types.Float) else DOUBLE(0)
                )
            return builder.select(given, number, DOUBLE(nan))

        return types.float64(result, at), generate

    return read


@intrinsic
def _marked(_: Any, value: Any, mark: Any) -> Any:
    """The value under a mark of 0, and otherwise NaN."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.bitcast(builder.or_(*(builder.bitcast(a, INT) for a in arguments)), DOUBLE)

    return types.float64(types.float64, types.float64), generate


@intrinsic
def _call_kernel(_: Any, address: Any, table: Any, rows: Any) -> Any:
    """Call a kernel by numba's own convention, and give its result, or -1 if it raised."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        kind = context.call_conv.get_function_type(types.int64, [types.int64] * 2)
        results = [cgutils.alloca_once(builder, part.pointee) for part in kind.args[:2]]
        kernel = builder.inttoptr(arguments[0], kind.as_pointer())
        status = builder.call(kernel, [*results, *arguments[1:]])
        return builder.select(cgutils.is_null(builder, status), builder.load(results[0]), INT(-1))

    return types.int64(*[types.int64] * 3), generate


PRIMITIVES = {
    "at": _at,
    "at_least": _comparison(">="),
    "at_most": _comparison("<="),
    "call_kernel": _call_kernel,
    "constant": _constant,
    "copy": _copy,
    "copy_if": _copy_if,
    "finite": _finite,
    "floats": _pointer_to(types.float64),
    "highest": _extreme(">", -inf),
    "inf": inf,
    "int32": types.int32,
    "int64": types.int64,
    "integers": _pointer_to(types.int64),
    "flags": _pointer_to(types.uint8),
    "lowest_bit": trailing_zeros,
    "lowest": _extreme("<", inf),
    "marked": _marked,
    "multiply_add": _multiply_add,
    "nan": nan,
    "number": _number,
    "output": _output_reader(False),
    "output_mark": _output_reader(True),
    "stack": _stack,
    "unwrap": _unwrap,
}


def caller_of(bitcode: bytes, symbol: str) -> Any:
    """An intrinsic that links a compiled part in, and calls it with these arguments."""

    @intrinsic
    def call(_: Any, *given: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            kinds = list(signature.args[0])
            context.add_linking_libs(
                [context.codegen().unserialize_library((symbol, "bitcode", bitcode))]
            )
            kind = context.call_conv.get_function_type(types.int64, kinds)
            function = cgutils.get_or_insert_function(builder.module, kind, symbol)
            values = cgutils.unpack_tuple(builder, arguments[0])
            status, _ = context.call_conv.call_function(
                builder, function, types.int64, kinds, values
            )
            with cgutils.if_unlikely(builder, status.is_error):
                context.call_conv.return_status_propagate(builder, status)

        return types.none(
            types.StarArgTuple.from_types([types.unliteral(t) for t in given])
        ), generate

    return call
