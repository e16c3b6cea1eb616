"""What compiled code needs, and Numba lacks or does slowly."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.containers import BaseTuple, UniTuple
from numba.extending import intrinsic, lower_builtin, overload, type_callable
from numpy.typing import NDArray


def scratch(shape: int | tuple[int, ...], element: type[np.integer]) -> NDArray[Any]:
    """Do as ``np.empty``, but in compiled code put the array on the caller's stack.

    The shape must be a constant, and the function that makes the array must not return it.
    """
    return np.empty(shape, element)


def _axes(shape: Any) -> list[Any]:
    return list(shape) if isinstance(shape, BaseTuple) else [shape]


@type_callable(scratch)  # type: ignore[untyped-decorator]
def _scratch_type(_context: Any) -> Any:
    def resolve(shape: Any, element: Any) -> Any:
        constant = all(isinstance(axis, types.IntegerLiteral) for axis in _axes(shape))
        return types.Array(element.dtype, len(_axes(shape)), "C") if constant else None

    return resolve


@lower_builtin(scratch, types.Any, types.NumberClass)  # type: ignore[untyped-decorator]
def _emit_scratch(context: Any, builder: Any, signature: Any, _values: Any) -> Any:
    shape = [axis.literal_value for axis in _axes(signature.args[0])]
    model = np.empty(shape, signature.return_type.dtype.name)
    element = context.get_data_type(signature.return_type.dtype)
    array = context.make_array(signature.return_type)(context, builder)
    context.populate_array(
        array,
        data=cgutils.alloca_once(builder, element, size=model.size),
        shape=[cgutils.intp_t(length) for length in model.shape],
        strides=[cgutils.intp_t(stride) for stride in model.strides],
        itemsize=model.itemsize,
        meminfo=None,
    )
    return array._getvalue()


@intrinsic  # type: ignore[untyped-decorator]
def overwrite(_typing: Any, target: Any, source: Any) -> Any:
    """Copy one record over another of its type. Numba's own way goes byte by byte."""

    def emit(context: Any, builder: Any, _signature: Any, pointers: Any) -> None:
        cgutils.raw_memcpy(builder, *pointers, context.get_constant(types.intp, target.size), 1)

    return types.void(target, source), emit


@intrinsic  # type: ignore[untyped-decorator]
def count_ones(_typing: Any, _word: Any) -> Any:
    """Count the bits set in a word, with the processor's own instruction."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@intrinsic  # type: ignore[untyped-decorator]
def affine(_typing: Any, out: Any, start: Any, inputs: Any, weights: Any) -> Any:
    """Set ``out = start + inputs @ weights``, with 16-bit factors and 32-bit sums.

    Numba has no product of integer matrices. ``weights[k, unit]`` holds those of inputs 2k and
    2k + 1, since processors multiply such pairs and add them in one instruction. ``out`` and
    ``weights`` must be fields of a record, so that their lengths are known.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        out, start, inputs, weights = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, values, strict=True)
        )
        width, word = signature.args[0].shape[0], ir.IntType(32)
        row, pairs = ir.VectorType(word, width), ir.VectorType(ir.IntType(16), 2 * width)

        def place(array: Any, kind: Any, index: int = 0) -> Any:
            return builder.gep(builder.bitcast(array.data, kind.as_pointer()), [word(index)])

        totals = [row(None)] * 4  # several, so that no sum waits for the one before
        for k in range(signature.args[3].shape[0]):
            pair = builder.insert_element(
                row(None), builder.load(place(inputs, word, k), align=2), word(0)
            )
            factors = (
                builder.bitcast(builder.shuffle_vector(pair, pair, row(None)), pairs),
                builder.load(place(weights, pairs, k), align=2),
            )
            terms = builder.mul(*(builder.sext(f, ir.VectorType(word, 2 * width)) for f in factors))
            halves = (row(list(range(first, 2 * width, 2))) for first in range(2))
            sums = builder.add(*(builder.shuffle_vector(terms, terms, half) for half in halves))
            totals[k % len(totals)] = builder.add(totals[k % len(totals)], sums)
        total = reduce(builder.add, [*totals, builder.load(place(start, row), align=4)])
        builder.store(total, place(out, row), align=4)

    return types.void(out, start, inputs, weights), emit


@intrinsic  # type: ignore[untyped-decorator]
def write(_typing: Any, row: Any, start: Any, features: Any) -> Any:
    """Put a tuple of features in a row of 16-bit integers, and return the next free place.

    A loop over a tuple would compile to a jump for each feature.
    """

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        data, place = context.make_array(row)(context, builder, values[0]).data, values[1]
        for feature in cgutils.unpack_tuple(builder, values[2]):
            builder.store(builder.trunc(feature, ir.IntType(16)), builder.gep(data, [place]))
            place = builder.add(place, place.type(1))
        return place

    return types.intp(row, types.intp, UniTuple(types.int64, len(features))), emit


def compile_operator(kind: type, method: Callable[..., Any], *operations: Any) -> None:
    """Let compiled code use a method of a named tuple for some binary operations."""

    def resolve(self: Any, other: Any) -> Any:
        return method if getattr(self, "instance_class", None) is kind else None

    for operation in operations:
        overload(operation, strict=False)(resolve)
