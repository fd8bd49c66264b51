"""Small neural networks, run one position at a time from compiled code.

A network is one flat array, layer after layer. A layer is stored in blocks of 64 outputs: their biases, then a row
of weights for each input. Most inputs and activations are zero, and their rows are skipped.
"""

from collections.abc import Sequence
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils

from deste.bots.compiled import Emitter, Floats, compiled, instruction

BLOCK = 64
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
        blocks += [rows[:, start : start + BLOCK].ravel() for start in range(0, rows.shape[1], BLOCK)]
    return np.concatenate(blocks, out=aligned(sum(map(len, blocks))))


@instruction
def _block(
    _context: Any, network: Any, at: Any, inputs: Any, outputs: Any, start: Any, floor: Any
) -> tuple[Any, Emitter]:
    """`outputs[start:start + 64] = maximum(biases + inputs @ rows, floor)` for the block at `network[at]`.

    Written in LLVM's portable vectors, because Numba's own loops do not keep the 64 sums in registers.
    """
    word, lane, vector = ir.IntType(64), ir.IntType(32), ir.VectorType(ir.FloatType(), BLOCK)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights, source, target = (context.make_array(signature.args[i])(context, builder, args[i]) for i in (0, 2, 3))

        def vector_at(array: Any, index: Any) -> Any:
            return builder.bitcast(builder.gep(array.data, [index]), vector.as_pointer())

        def spread(value: Any) -> Any:
            first = builder.insert_element(vector(None), value, lane(0))
            return builder.shuffle_vector(first, first, ir.VectorType(lane, BLOCK)(None))

        sums = cgutils.alloca_once_value(builder, builder.load(vector_at(weights, args[1]), align=4))
        pending = cgutils.alloca_once(builder, word)
        with cgutils.for_range_slice(builder, word(0), source.nitems, word(BLOCK)) as (offset, _):
            active = builder.fcmp_ordered("!=", builder.load(vector_at(source, offset), align=4), vector(None))
            builder.store(builder.bitcast(active, word), pending)
            with cgutils.for_range(builder, builder.ctpop(builder.load(pending))):
                mask = builder.load(pending)
                builder.store(builder.and_(mask, builder.sub(mask, word(1))), pending)
                index = builder.add(offset, builder.cttz(mask, ir.IntType(1)(1)))
                row = builder.add(args[1], builder.mul(builder.add(index, word(1)), word(BLOCK)))
                value = spread(builder.load(builder.gep(source.data, [index])))
                term = builder.fmul(value, builder.load(vector_at(weights, row), align=4), flags=["contract"])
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
        at += (1 + len(inputs)) * BLOCK
    return at
