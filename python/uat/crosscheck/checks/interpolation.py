"""One input, ReLU: the interpolant, the trapezoid and the modulus of continuity."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
from numpy.random import Generator

from uat.crosscheck import draws, reference
from uat.crosscheck.harness import Asking, Script, check, expect, expect_at_most, expect_equal
from uat.crosscheck.runner import request

TRAPEZOID = draws.exact([1, 2, 4, 6])
_SCALES = {1: (150, -150), 4: (-150, 150), 7: (-40, -300)}  # powers of ten, for 3 grids in 10


def _table(rng: Generator, case: int) -> tuple[list[Fraction], list[Fraction], list[Fraction]]:
    """A grid of 1 to 7 cells, values on it, and points of it; every third grid is negative."""
    x, y = draws.increasing(rng, case % 7 + 2), draws.rationals(rng, case % 7 + 2)
    if case % 3 == 0:
        x = [point - x[-1] - 1 for point in x]
    x_scale, y_scale = _SCALES.get(case % 10, (0, 0))
    x = [point * Fraction(10) ** x_scale for point in x]
    y = [value * Fraction(10) ** y_scale for value in y]
    return x, y, [x[0], x[len(x) // 2], x[-1], *draws.between(rng, x[0], x[-1], 3)]


@check(
    "Statements.relu_interpolation",
    "eval_interpolant",
    kind="exact",
    cases=range(1000),
    summary="weights and values equal Fraction's on uneven, one-cell, negative, huge, tiny grids",
)
def interpolant_against_fractions(rng: Generator, case: int) -> Script:
    x, y, points = _table(rng, case)
    [(weights, values)] = yield [request("interpolant", x, y, points)]
    expect_equal(weights, reference.interpolant(x, y).row, "the weights")
    expect_equal(values, [reference.chord(x, y, t) for t in points], "the values")
    return None


@check(
    "eval_interpolant",
    kind="sampled",
    cases=range(210),
    summary="values are within {high:.1f} roundings of numpy.interp's",
)
def interpolant_against_numpy(rng: Generator, case: int) -> Script:
    x, y, points = (np.array(row, dtype=float) for row in _table(rng, case))
    [(_, values)] = yield [request("interpolant", x, y, points)]
    gap = reference.distance(values, draws.exact(np.interp(points, x, y)))
    roundings = gap / Fraction(math.ulp(np.abs(y).max()))
    expect_at_most(float(roundings), 8, "roundings away from numpy.interp")
    return roundings


@check(
    "eval_extendedInterpolant",
    "relu_sub_relu_neg",
    kind="exact",
    cases=range(105),
    summary="one more unit continues the first chord to the left",
)
def linear_term_as_two_units(rng: Generator, case: int) -> Script:
    x, y, points = _table(rng, case)
    points += draws.between(rng, 2 * x[0] - x[-1], x[0], 3)
    [(weights, values)] = yield [request("extendedInterpolant", x, y, points)]
    expect(len(weights) // 3 == len(x), "there is one unit more than there are cells")
    expect_equal(values, [reference.chord(x, y, t) for t in points], "the values")
    return None


@check(
    "eval_trapezoid",
    kind="exact",
    cases=range(100),
    summary="four hinges equal the trapezoid, or the triangle, on all five pieces",
)
def trapezoid(rng: Generator, case: int) -> Script:
    corners = draws.increasing(rng, 4) if case else TRAPEZOID
    if case % 10 == 1:
        corners[2] = corners[1]
    ends = [corners[0] - 50, *corners, corners[-1] + 50]
    points = ends + [t for cell in pairwise(ends) for t in draws.between(rng, *cell, 2)]
    [(weights, values)] = yield [request("trapezoid", corners, points)]
    expect_equal(weights, reference.trapezoid_hinges(corners).row, "the weights")
    expect_equal(values, [reference.trapezoid(corners, t) for t in points], "the values")
    return None


@dataclass(frozen=True)
class _Target:
    """A real function on an interval, with its modulus of continuity there."""

    f: Callable[[float], float]
    low: int
    high: int
    modulus: Callable[[float], float]

    def error(self, x: list[Fraction], points: list[Fraction]) -> Asking[Fraction]:
        """Lean's interpolant on the grid `x`, against the function."""
        [(_, values)] = yield [request("interpolant", x, [self.f(float(t)) for t in x], points)]
        return reference.distance(values, draws.exact(self.f(float(t)) for t in points))


_SINE = _Target(math.sin, -4, 4, lambda h: 2 * math.sin(min(h, math.pi) / 2))
_TARGETS = [
    _SINE,
    _Target(math.sqrt, 0, 1, math.sqrt),
    _Target(math.exp, -3, 2, lambda h: math.exp(2) - math.exp(2 - h)),
    _Target(abs, -1, 2, lambda h: min(h, 2)),
]


def _grid(rng: Generator, target: _Target, cells: int, uniform: bool) -> list[Fraction]:
    x = draws.evenly(0, 1, cells) if uniform else draws.increasing(rng, cells + 1)
    return [target.low + (target.high - target.low) * (t - x[0]) / (x[-1] - x[0]) for t in x]


def _inside_cells(x: list[Fraction]) -> list[Fraction]:
    return [t for low, high in pairwise(x) for t in draws.evenly(low, high, 4)[1:-1]]


@check(
    "Statements.relu_error_le_modulus",
    "abs_sub_interpolant_le_modulus",
    kind="sampled",
    cases=list(product(_TARGETS, (1, 2, 7, 25), (True, False))),
    summary="for sin, sqrt, exp and abs, on even and uneven grids, the error is at most "
    "{high:.2f} ω(h)",
)
def modulus_bound(rng: Generator, case: tuple[_Target, int, bool]) -> Script:
    target, cells, uniform = case
    x = _grid(rng, target, cells, uniform)
    error = yield from target.error(x, _inside_cells(x))
    bound = target.modulus(float(max(high - low for low, high in pairwise(x))))
    expect_at_most(error, bound, "the error against the modulus")
    return error / bound


@check(
    "Statements.relu_universal_on_interval",
    "tendstoUniformlyOn_interpolant",
    kind="sampled",
    cases=list(product(_TARGETS, (0.3, 0.1))),
    summary="the first width with ω(h) < ε has an error of at most {high:.2f} ε",
)
def width_for_a_tolerance(rng: Generator, case: tuple[_Target, float]) -> Script:
    target, eps = case
    cells = next(m for m in range(1, 1000) if target.modulus((target.high - target.low) / m) < eps)
    x = _grid(rng, target, cells, uniform=True)
    error = yield from target.error(x, _inside_cells(x[:2]) + draws.between(rng, x[0], x[-1], 20))
    expect_at_most(error, eps, "the error against ε")
    return error / eps


@check(
    "abs_sub_interpolant_le_of_lipschitzOnWith",
    kind="exact",
    cases=range(1, 21),
    summary="a cusp in the middle of a cell attains L h / 2",
)
def lipschitz_rate(rng: Generator, cells: int) -> Script:
    x = draws.increasing(rng, cells + 1)
    low, high = max(pairwise(x), key=lambda cell: cell[1] - cell[0])
    cusp, points = (low + high) / 2, _inside_cells(x)
    [(_, values)] = yield [request("interpolant", x, [3 * abs(t - cusp) for t in x], points)]
    error = reference.distance(values, (3 * abs(t - cusp) for t in points))
    expect_equal([error], [3 * (high - low) / 2], "the error and L h / 2")
    return None


@check(
    "abs_sub_interpolant_le_of_abs_deriv2_le",
    kind="sampled",
    cases=list(product((3, 10, 30), (True, False))),
    summary="for sin, the error is from {low:.2f} to {high:.3f} of M h² / 8",
)
def smooth_rate(rng: Generator, case: tuple[int, bool]) -> Script:
    x = _grid(rng, _SINE, *case)
    error = yield from _SINE.error(x, _inside_cells(x))
    bound = max(high - low for low, high in pairwise(x)) ** 2 / 8
    expect_at_most(error, bound, "the error against M h² / 8")
    return error / bound
