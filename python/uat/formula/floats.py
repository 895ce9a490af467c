"""Floating-point values of a formula, for searching and drawing. No proof relies on them."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from uat.formula.expr import Binary, Const, E, Expr, Pi, Pow, Unary, Var

Floats: TypeAlias = NDArray[np.float64]
Reals: TypeAlias = NDArray[np.floating[Any]]


def _sqrt(x: Reals) -> Reals:
    # Rounding can push an argument that is really zero, such as `1 - x^2` at 1, below zero.
    return np.sqrt(np.maximum(x, 0))


def _sigmoid(x: Reals) -> Reals:
    return np.asarray(1 / (1 + np.exp(-x)))


OPERATIONS: dict[str, Callable[..., Reals]] = {
    "neg": np.negative,
    "abs": np.abs,
    "sqrt": _sqrt,
    "exp": np.exp,
    "log": np.log,
    "sin": np.sin,
    "cos": np.cos,
    "tanh": np.tanh,
    "sigmoid": _sigmoid,
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "min": np.minimum,
    "max": np.maximum,
}


def evaluate(expr: Expr, x: ArrayLike = 0.0) -> Floats:
    """The value at each entry of `x`, for a formula that is defined there.

    The steps are taken in extended precision where the machine has it, which spares formulas such
    as `(1 - cos x) / x^2` and `log(1 + exp x)` most of their cancellation and overflow.
    """
    points = np.asarray(x, dtype=np.longdouble)
    with np.errstate(all="ignore"):
        return np.broadcast_to(extended(expr, points), points.shape).astype(np.float64)


def extended(expr: Expr, x: Reals) -> Reals:
    """The values in extended precision. Floating-point warnings are the caller's to silence."""
    match expr:
        case Var():
            return x
        case Pi():
            return np.arccos(np.asarray(-1, np.longdouble))
        case E():
            return np.exp(np.asarray(1, np.longdouble))
        case Const(value):
            rest = value - Fraction(float(value))
            return np.asarray(np.longdouble(float(value)) + float(rest))
        case Pow(base, exponent):
            return extended(base, x) ** exponent
        case Unary(op, arg):
            return OPERATIONS[op](extended(arg, x))
        case Binary(op, left, right):
            return OPERATIONS[op](extended(left, x), extended(right, x))
