"""What the compiled bots stand on: the Numba decorators, bit tricks and a random stream."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from deste.bots.compile_cache import source_stamp

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Stream = NDArray[np.uint64]
Function = TypeVar("Function", bound=Callable[..., Any])
Emitter = Callable[[Any, Any, Any, Any], Any]


def compiled(function: Function) -> Function:
    """Compile a function that allocates nothing, which lets Numba drop its reference counting."""
    options: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        dispatcher: Any = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # Neither the package's folder nor the user's cache folder can be written.
        return cast(Function, numba.njit(**options)(function))
    # Numba stamps a cached function with its own file alone, and would go on using old code from the others.
    if dispatcher is not function:
        dispatcher._cache._cache_file._source_stamp = source_stamp(Path(function.__code__.co_filename))
    return cast(Function, dispatcher)


def instruction(typer: Callable[..., tuple[Any, Emitter]]) -> Callable[..., Any]:
    """Make machine code that Python has no words for callable from compiled functions."""
    return cast(Callable[..., Any], intrinsic(typer))


@instruction
def count(_context: Any, mask: Any) -> tuple[Any, Emitter]:
    """The number of set bits."""
    return numba.int64(numba.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@instruction
def lowest(_context: Any, mask: Any) -> tuple[Any, Emitter]:
    """The index of the lowest set bit, or 64 if there is none."""
    return numba.int64(numba.int64), lambda _c, builder, _s, args: builder.cttz(args[0], ir.IntType(1)(0))


@instruction
def highest(_context: Any, mask: Any) -> tuple[Any, Emitter]:
    """The index of the highest set bit, or -1 if there is none."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.sub(ir.IntType(64)(63), builder.ctlz(args[0], ir.IntType(1)(0)))

    return numba.int64(numba.int64), emit


@instruction
def _nth_member(_context: Any, mask: Any, place: Any) -> tuple[Any, Emitter]:
    """The index of the set bit that has `place` others below it."""
    word = ir.IntType(64)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if "+bmi2" in context.codegen().magic_tuple()[2].split(","):
            # One instruction in place of a loop whose length the processor cannot predict.
            kind = ir.FunctionType(word, [word, word])
            deposit = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.bmi.pdep.64")
            return builder.cttz(builder.call(deposit, [builder.shl(word(1), args[1]), args[0]]), ir.IntType(1)(0))
        rest = cgutils.alloca_once_value(builder, args[0])
        with cgutils.for_range(builder, args[1]):
            bits = builder.load(rest)
            builder.store(builder.and_(bits, builder.sub(bits, word(1))), rest)
        return builder.cttz(builder.load(rest), ir.IntType(1)(0))

    return numba.int64(numba.int64, numba.int64), emit


def new_stream(seed: int) -> Stream:
    """A random stream of its own, so that a result depends on nothing but its seed."""
    return np.array([seed % 2**64], np.uint64)


@compiled
def random_bits(stream: Stream) -> int:
    """32 random bits (SplitMix64)."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = stream[0]
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(mixed >> np.uint64(32))  # type: ignore[return-value]  # int() would stay unsigned in Numba


@compiled
def random_below(stream: Stream, limit: int) -> int:
    return (random_bits(stream) * limit) >> 32


@compiled
def random_fraction(stream: Stream) -> float:
    return random_bits(stream) / 2.0**32


@compiled
def random_member(stream: Stream, mask: int) -> int:
    """The index of one of the set bits, each as likely as the next."""
    index: int = _nth_member(mask, random_below(stream, count(mask)))
    return index
