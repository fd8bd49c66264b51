"""Small neural networks, run one position at a time from compiled code.

A network is one flat array, layer after layer. A layer is stored in blocks of 64 outputs: their biases, then a row
of weights for each input. Most inputs and activations are zero, and their rows are skipped. Reading the rows takes
longer than the arithmetic, so the weights are bfloat16, as in training, with two of them in each item of the array.
"""

from collections.abc import Sequence
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils

from deste.bots.compiled import Emitter, Floats, compiled, instruction

BLOCK = 64
ROW = BLOCK // 2  # items of the array, each with the weights of outputs n and n + 32
Layer = tuple[Floats, Floats]  # weights (outputs by inputs) and biases


def aligned(size: int) -> Floats:
    """Zeros that start on a cache line."""
    spare = np.zeros(size + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + size]


def pack(layers: Sequence[Layer]) -> Floats:
    """Lay a network out for `dense`, padding each layer's outputs to whole blocks."""
    blocks = []
    for weights, biases in layers:
        rows = np.zeros((1 + weights.shape[1], len(biases) + -len(biases) % BLOCK), np.float32)
        rows[0, : len(biases)] = biases
        rows[1:, : len(biases)] = weights.T
        halves = ((rows.view(np.uint32) + 0x8000) >> 16).reshape(len(rows), -1, 2, ROW)
        blocks.append((halves[:, :, 0] << 16 | halves[:, :, 1]).transpose(1, 0, 2).ravel().view(np.float32))
    return np.concatenate(blocks, out=aligned(sum(map(len, blocks))))


@instruction
def _block(
    _context: Any, network: Any, at: Any, inputs: Any, outputs: Any, start: Any, floor: Any
) -> tuple[Any, Emitter]:
    """`outputs[start:start + 64] = maximum(biases + inputs @ rows, floor)` for the block at `network[at]`.

    Written in LLVM's portable vectors, because Numba's own loops do not keep the 64 sums in registers.
    """
    word, lane, vector = ir.IntType(64), ir.IntType(32), ir.VectorType(ir.FloatType(), BLOCK)
    pairs = ir.VectorType(lane, ROW)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights, source, target = (context.make_array(signature.args[i])(context, builder, args[i]) for i in (0, 2, 3))

        def vector_at(array: Any, index: Any) -> Any:
            return builder.bitcast(builder.gep(array.data, [index]), vector.as_pointer())

        def spread(value: Any) -> Any:
            first = builder.insert_element(vector(None), value, lane(0))
            return builder.shuffle_vector(first, first, ir.VectorType(lane, BLOCK)(None))

        def row_at(index: Any) -> Any:
            items = builder.load(builder.bitcast(builder.gep(weights.data, [index]), pairs.as_pointer()), align=4)
            high, low = builder.and_(items, pairs([-1 << 16] * ROW)), builder.shl(items, pairs([16] * ROW))
            in_order = ir.VectorType(lane, BLOCK)(list(range(BLOCK)))
            return builder.bitcast(builder.shuffle_vector(high, low, in_order), vector)

        sums = cgutils.alloca_once_value(builder, row_at(args[1]))
        pending = cgutils.alloca_once(builder, word)
        with cgutils.for_range_slice(builder, word(0), source.nitems, word(BLOCK)) as (offset, _):
            active = builder.fcmp_ordered("!=", builder.load(vector_at(source, offset), align=4), vector(None))
            builder.store(builder.bitcast(active, word), pending)
            with cgutils.for_range(builder, builder.ctpop(builder.load(pending))):
                mask = builder.load(pending)
                builder.store(builder.and_(mask, builder.sub(mask, word(1))), pending)
                index = builder.add(offset, builder.cttz(mask, ir.IntType(1)(1)))
                row = builder.add(args[1], builder.mul(builder.add(index, word(1)), word(ROW)))
                value = spread(builder.load(builder.gep(source.data, [index])))
                term = builder.fmul(value, row_at(row), flags=["contract"])
                builder.store(builder.fadd(builder.load(sums), term, flags=["contract"]), sums)
        total, least = builder.load(sums), spread(args[5])
        result = builder.select(builder.fcmp_ordered(">", total, least), total, least)
        builder.store(result, vector_at(target, args[4]), align=4)
        return context.get_dummy_value()

    return numba.void(network, numba.int64, inputs, outputs, numba.int64, numba.float32), emit


@compiled
def dense(network: Floats, at: int, inputs: Floats, outputs: Floats, rectify: bool) -> int:
    """Run the layer that starts at `network[at]`, and return where the next one starts."""
    for start in range(0, len(outputs), BLOCK):
        _block(network, at, inputs, outputs, start, 0.0 if rectify else -np.inf)
        at += (1 + len(inputs)) * ROW
    return at
