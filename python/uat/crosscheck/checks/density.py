"""Density: networks that reach a tolerance, and the limit at the heart of Cybenko's proof."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import pairwise, product

import numpy as np
from numpy.random import Generator

from uat.crosscheck import draws, reference
from uat.crosscheck.harness import Script, check, expect, expect_at_most
from uat.crosscheck.runner import request
from uat.recurrent.activations import RELU, SIGMOID, TANH, Activation, Array
from uat.recurrent.sampling import box_points
from uat.recurrent.shallow import Shallow, Trainer, widths

_TARGETS: dict[int, Callable[[Array], Array]] = {
    1: lambda x: np.sin(3 * x[0]) + np.abs(x[0]) ** 1.5,
    2: lambda x: np.sin(2 * x[0]) * np.cos(x[1]),
    3: lambda x: x[0] * x[1] / 2 + np.exp(-(x[1] ** 2) - x[2] ** 2) / 2,
}


def _approximate(rng: Generator, sigma: Activation, d: int, eps: float) -> tuple[Shallow, Array]:
    """A network on `[-1, 1]ᵈ`, and points that had no part in choosing it, where it meets `eps`."""
    box = np.tile([-1.0, 1.0], (d, 1))
    seen, held_out = box_points(box, (1000 * d,), rng), box_points(box, (10_000,), rng)
    trainer = Trainer(seen, _TARGETS[d](seen.T)[:, None], sigma, rng)
    for width in widths(200):
        trainer.widen(width, goal=eps / 3)
        if _error(trainer.network, held_out) <= eps / 2:
            break
    return trainer.network, rng.uniform(-1, 1, (10_000, d))


def _error(network: Shallow, points: Array) -> float:
    return float(np.abs(network(points)[:, 0] - _TARGETS[points.shape[1]](points.T)).max())


def _unseen_error(network: Shallow, unseen: Array, eps: float) -> float:
    error = _error(network, unseen)
    expect_at_most(error, eps, f"the error on unseen points in {unseen.shape[1]} dimensions")
    return error / eps


def _smooth_networks(sigma: Activation, rng: Generator, case: tuple[int, float]) -> float:
    return _unseen_error(*_approximate(rng, sigma, *case), case[1])


_SMOOTH = partial(
    check,
    kind="sampled",
    cases=list(product(_TARGETS, (1e-1, 1e-2))),
    summary="in 1, 2 and 3 dimensions, for ε = 0.1 and 0.01, the error on 10,000 unseen points is "
    "at most {high:.2f} ε",
)


@_SMOOTH("Statements.cybenko", "isUniversal_sigmoid")
def sigmoid_networks(rng: Generator, case: tuple[int, float]) -> float:
    return _smooth_networks(SIGMOID, rng, case)


@_SMOOTH("Statements.leshno", "isUniversal_tanh")
def tanh_networks(rng: Generator, case: tuple[int, float]) -> float:
    return _smooth_networks(TANH, rng, case)


@check(
    "isUniversal_relu",
    "Statements.leshno",
    "Net.eval",
    kind="sampled",
    cases=list(product(_TARGETS, (1e-1, 3e-2))),
    summary="in 1, 2 and 3 dimensions, for ε = 0.1 and 0.03, the error on 10,000 unseen points is "
    "at most {high:.2f} ε",
)
def relu_networks(rng: Generator, case: tuple[int, float]) -> Script:
    network, unseen = _approximate(rng, RELU, *case)
    weights = network.output[0], network.weight.ravel(), network.bias
    [[values]] = yield [request("net relu", [0], *weights, unseen[:10].ravel())]
    gap = reference.distance(values, draws.exact(network(unseen[:10])[:, 0]))
    expect_at_most(float(gap), 1e-9, "the gap between Lean's network and NumPy's")
    return _unseen_error(network, unseen, case[1])


ATOMS = np.array(list(product(range(-4, 5), repeat=2)))
"""A signed measure on the square `[-1, 1]²` has its atoms at these points, divided by 4."""
MASSES = (ATOMS[:, 0] * ATOMS[:, 1] + 2 * ATOMS[:, 0] - ATOMS[:, 1] ** 2 + 3) / 128
HYPERPLANES = [((1, 1), -1), ((1, 2), -1), ((1, 0), 2), ((1, -1), 0), ((3, 5), 40)]
PHASES = (-2.0, 0.0, 1.0)


def half_space_limit(w: tuple[int, int], b: int, phase: float) -> float:
    """`μ(H⁺) + σ(φ) μ(H⁰)`, with the masses summed exactly."""
    side = ATOMS @ w + b
    return float(MASSES[side > 0].sum() + MASSES[side == 0].sum() / (1 + np.exp(-phase)))


def sharpened_integral(w: tuple[int, int], b: int, phase: float, steepness: float) -> float:
    """`∫ σ(λ (w·x + b / 4) + φ) dμ`."""
    return float(MASSES @ SIGMOID.apply(steepness * (ATOMS @ w + b) / 4 + phase))


@check(
    "IsSigmoidal.tendsto_integral",
    "Statements.sigmoidal_discriminatory",
    kind="sampled",
    cases=list(product(HYPERPLANES, PHASES)),
    summary="for 81 signed atoms, some on the hyperplane, the integral tends to μ(H⁺) + σ(φ) μ(H⁰)",
)
def half_space(_: Generator, case: tuple[tuple[tuple[int, int], int], float]) -> None:
    (w, b), phase = case
    limit = half_space_limit(w, b, phase)
    for steepness in (1, 4, 16, 64, 256):
        gap = abs(sharpened_integral(w, b, phase, steepness) - limit)
        tail = np.abs(MASSES).sum() * np.exp(abs(phase) - steepness / 4)
        expect_at_most(gap, tail + 1e-14, f"the distance from the limit at λ = {steepness}")
    expect(abs(limit) > 1e-3, "this unit tells the measure from zero")


@check(
    "Statements.leshno_of_ae_continuous",
    "isUniversal_heaviside",
    "Net.eval",
    kind="exact",
    cases=list(product((1, 2), (2, 4, 16, 64))),
    summary="staircases for x² and for x y have errors from {high:.2g} down to {low:.2g}, "
    "in proportion to 1 / width",
)
def step_networks(rng: Generator, case: tuple[int, int]) -> Script:
    """On the unit square, `x y = u² - v²` with `u = (x + y) / 2` and `v = (x - y) / 2`."""
    d, steps = case
    half = Fraction(1, 2)
    ridges = [(1, [Fraction(1)])] if d == 1 else [(1, [half, half]), (-1, [half, -half])]
    constant, a, w, b = Fraction(0), [], [], []
    for sign, direction in ridges:
        start = min(Fraction(0), *direction)
        cuts = draws.evenly(start, start + 1, steps)
        levels = [sign * (low**2 + high**2) / 2 for low, high in pairwise(cuts)]
        constant += levels[0]
        a += [after - before for before, after in pairwise(levels)]
        w += direction * (steps - 1)
        b += [-cut for cut in cuts[1:-1]]
    sides = [[*draws.between(rng, Fraction(0), Fraction(1), 30), Fraction(1)] for _ in range(d)]
    points = list(zip(*sides, strict=True))
    [[values]] = yield [request("net step", [constant], a, w, b, [t for p in points for t in p])]
    error = reference.distance(values, (p[0] * p[-1] for p in points))
    expect_at_most(error, Fraction(len(ridges) + 1, 2 * steps), "the error of the staircase")
    return error


@check(
    "Statements.hornik_lp",
    kind="sampled",
    cases=[1e-1, 3e-2],
    summary="under the Cauchy law on the whole line, the L² error for the discontinuous "
    "sign(x) cos(arctan x) is at most {high:.2f} ε",
)
def mean_square_on_the_line(rng: Generator, eps: float) -> float:
    """One sigmoid rises between each two neighbouring quantiles, by as much as the target does."""

    def target(x: Array) -> Array:
        values: Array = np.sign(x) / np.hypot(1, x)
        return values

    count = 2 * round(1 / eps)
    knots = np.tan(np.pi * ((np.arange(count) + 0.5) / count - 0.5))
    middles, rises = (knots[1:] + knots[:-1]) / 2, np.diff(target(knots))
    x = rng.standard_cauchy(5000)
    values = target(knots[0]) + SIGMOID.apply((x[:, None] - middles) / eps**3) @ rises
    error = float(np.sqrt(np.mean((values - target(x)) ** 2)))
    expect_at_most(error, eps, "the L² error")
    return error / eps
