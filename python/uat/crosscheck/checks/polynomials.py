"""A polynomial activation: vanishing differences, and the floor that they put under the error."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
from numpy.random import Generator

from uat.crosscheck import draws, reference
from uat.crosscheck.harness import Script, check, expect, expect_at_most, expect_equal
from uat.crosscheck.minimax import TOLERANCE, minimax, span_minimax
from uat.crosscheck.runner import request
from uat.recurrent.activations import Array

CUBIC = draws.exact([0, 1, 1, 1])
"""The activation `t + t² + t³`."""
WIDTHS = (1, 2, 3, 4, 6, 8, 16, 32, 64, 128, 256)
GRID = np.linspace(-1, 1, 241)


def runge(t: Array) -> Array:
    """Runge's function, the target that the cubic activation cannot reach."""
    values: Array = 1 / (1 + 25 * t * t)
    return values


def floor(values: reference.Numbers) -> Fraction:
    """`|Δⁿ⁺¹ f| / 2ⁿ⁺¹`, from the `n + 2` values."""
    return abs(reference.difference(values)) / Fraction(2) ** (len(values) - 1)


def floor_points(f: Callable[[Array], Array], degree: int) -> Array:
    """The `degree + 2` evenly spaced indices of `GRID` that give the highest floor."""
    values = f(GRID)

    def best(step: int) -> tuple[float, int, int]:
        differences = values
        for _ in range(degree + 1):
            differences = differences[step:] - differences[:-step]
        return np.abs(differences).max(), int(np.abs(differences).argmax()), step

    _, start, step = max(best(step) for step in range(1, (len(GRID) - 1) // (degree + 1) + 1))
    return start + step * np.arange(degree + 2)


def best_cubic_network(width: int) -> tuple[reference.Net, float]:
    """The first `width` of some fixed units, with the output weights that are best for `runge`."""
    w, b = np.random.default_rng(0).uniform(-1, 1, (max(WIDTHS), 2))[:width].T
    hidden = np.polynomial.polynomial.polyval(np.outer(GRID, w) + b, np.array(CUBIC, float))
    (c, *a), error = span_minimax(np.column_stack([np.ones(len(GRID)), hidden]), runge(GRID))
    units = zip(draws.exact(a), draws.exact(w), draws.exact(b), strict=True)
    return reference.Net(Fraction(c), list(units)), error


def _exact_points(indices: Array) -> list[Fraction]:
    return [Fraction(2 * i, len(GRID) - 1) - 1 for i in indices.tolist()]


@check(
    "iterDiff_eval_polyEval",
    kind="exact",
    cases=list(product(range(6), (0, 1, 2, 5, 20))),
    summary="for degrees 0 to 5, networks have equal values on both sides, and Δⁿ⁺¹ = 0",
)
def vanishing_differences(rng: Generator, case: tuple[int, int]) -> Script:
    degree, width = case
    p, network = draws.rationals(rng, degree + 1), draws.network(rng, width)
    low, high = draws.increasing(rng, 2)
    points = draws.evenly(low, high, degree + 1)
    [(values, [difference])] = yield [request("polynomialNet", p, network.row, points)]
    expect_equal(values, [network(t, reference.polynomial(p)) for t in points], "the values")
    expect(difference == 0 == reference.difference(values), "the difference vanishes")
    return None


@check(
    "abs_iterDiff_div_le",
    "polynomial_floor",
    kind="sampled",
    cases=list(product((np.exp, np.abs, runge, lambda t: np.sin(4 * t)), range(5))),
    summary="the floor is the minimax error on its own points, and from {low:.2f} to {high:.2f} of "
    "that on the interval",
)
def floor_against_minimax(_: Generator, case: tuple[Callable[[Array], Array], int]) -> Script:
    f, degree = case
    indices, basis = floor_points(f, degree), np.polynomial.chebyshev.chebvander(GRID, degree)
    values = draws.exact(f(GRID)[indices])
    [[[difference]]] = yield [request("iterDiff", _exact_points(indices), values)]
    expect_equal([abs(difference) / 2 ** (degree + 1)], [floor(values)], "the floors")
    proved = float(floor(values))
    on_points, on_interval = (minimax(basis[i], f(GRID)[i])[1] for i in (indices, slice(None)))
    expect_at_most(abs(proved - on_points), TOLERANCE, "the gap to the minimax on the points")
    expect_at_most(proved, on_interval + TOLERANCE, "the floor against the minimax error")
    return proved / on_interval


@check(
    "Statements.polynomial_not_universal",
    "polynomial_floor",
    kind="exact",
    cases=WIDTHS,
    summary="with a cubic activation, minimax networks of widths 1 to 256 miss Runge's function by "
    "at least {low:.2f} times the floor",
)
def floor_at_any_width(_: Generator, width: int) -> Script:
    points = _exact_points(floor_points(runge, len(CUBIC) - 1))
    target = list(runge(np.array(points)))
    network = best_cubic_network(width)[0]
    [(values, [difference])] = yield [request("polynomialNet", CUBIC, network.row, points)]
    expect(difference == 0, "the fourth difference of the network vanishes")
    error = reference.distance(values, target)
    expect(floor(target) > 0, "the floor is positive")
    expect_at_most(floor(target), error, "the floor against the error")
    return error / floor(target)


@check(
    "networks_le_polynomialsLE",
    "IsPolynomial.finiteDimensional_networks",
    kind="sampled",
    cases=list(product((1, 2, 3), (1, 2, 3))),
    summary="200 units of degree n in d variables span just the (n + d choose d) monomials",
)
def finite_dimension(rng: Generator, case: tuple[int, int]) -> None:
    d, degree = case
    points, weights = rng.uniform(-1, 1, (100, d)), rng.normal(size=(d, 200))
    rank = np.linalg.matrix_rank((points @ weights + rng.normal(size=200)) ** degree)
    expect(rank == comb(degree + d, d), f"the rank, {rank}, is the number of monomials")
