"""Floating-point values of a formula, for searching and drawing. No proof relies on them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from uat.formula.expr import Binary, Const, E, Expr, Pi, Pow, Unary, Var

Floats: TypeAlias = NDArray[np.float64]


def _sqrt(x: Floats) -> Floats:
    # Rounding can push an argument that is really zero, such as `1 - x^2` at 1, below zero.
    return np.sqrt(np.maximum(x, 0))


def _sigmoid(x: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-x)))


OPERATIONS: dict[str, Callable[..., Floats]] = {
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
    """The value at each entry of `x`, for a formula that is defined there."""
    points = np.asarray(x, dtype=np.float64)
    with np.errstate(all="ignore"):
        return _value(expr, points) + np.zeros_like(points)


def _value(expr: Expr, x: Floats) -> Floats:
    match expr:
        case Var():
            return x
        case Pi():
            return np.asarray(np.pi)
        case E():
            return np.asarray(np.e)
        case Const(value):
            return np.asarray(float(value))
        case Pow(base, exponent):
            return _value(base, x) ** exponent
        case Unary(op, arg):
            return OPERATIONS[op](_value(arg, x))
        case Binary(op, left, right):
            return OPERATIONS[op](_value(left, x), _value(right, x))
