"""The syntax tree of a formula in one variable.

Every node means the real function of that name, with no junk values: a quotient is undefined
where its denominator is zero, `sqrt` below zero, and `log` at zero and below.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

UnaryOp: TypeAlias = Literal["neg", "abs", "sqrt", "exp", "log", "sin", "cos", "tanh", "sigmoid"]
BinaryOp: TypeAlias = Literal["add", "sub", "mul", "div", "min", "max"]


@dataclass(frozen=True)
class Var:
    """The variable `x`."""


@dataclass(frozen=True)
class Const:
    """An exact rational number, of either sign."""

    value: Fraction


@dataclass(frozen=True)
class Pi:
    """The constant π."""


@dataclass(frozen=True)
class E:
    """The base of the natural logarithm."""


@dataclass(frozen=True)
class Unary:
    """A function of one argument, or negation."""

    op: UnaryOp
    arg: Expr


@dataclass(frozen=True)
class Binary:
    """An arithmetic operation, a minimum or a maximum."""

    op: BinaryOp
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Pow:
    """A power with a natural exponent. The parser writes `u^-n` as `1 / u^n`, and `u^0` is 1."""

    base: Expr
    exponent: int


Expr: TypeAlias = Var | Const | Pi | E | Unary | Binary | Pow


def children(expr: Expr) -> tuple[Expr, ...]:
    """The direct subexpressions, from left to right."""
    match expr:
        case Unary(_, arg) | Pow(arg, _):
            return (arg,)
        case Binary(_, left, right):
            return (left, right)
    return ()


def is_constant(expr: Expr) -> bool:
    """Whether `x` does not occur in the formula."""
    return not isinstance(expr, Var) and all(map(is_constant, children(expr)))


def size(expr: Expr) -> int:
    """How many numbers, names and operations the formula has."""
    return 1 + sum(map(size, children(expr)))
