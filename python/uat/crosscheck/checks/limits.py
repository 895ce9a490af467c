"""What the theorems do not give: one counterexample for each stated limit."""

import math
from fractions import Fraction
from itertools import chain, pairwise, product

import numpy as np
from numpy.random import Generator

from uat.crosscheck import draws, reference
from uat.crosscheck.harness import Script, check, expect, expect_at_most, expect_equal
from uat.crosscheck.minimax import TOLERANCE, minimax
from uat.crosscheck.runner import request
from uat.recurrent.activations import Array

_SHAPES = list(product((1, 2, 5), (1, 3, 20)))
_SHRINKING = [Fraction(1, 10**k) for k in (1, 2, 3, 6, 12)]


def _bias_free(a: Array, w: Array, x: Array) -> list[Fraction]:
    return list(np.maximum(x @ w.T, 0) @ a)


@check(
    "Statements.bias_free_error",
    "Net.eval_biasFree_zero",
    kind="exact",
    cases=_SHAPES * 5,
    summary="the error for the constant 1 at the origin is exactly 1",
)
def bias_free_error(rng: Generator, shape: tuple[int, int]) -> Script:
    d, m = shape
    a, w = draws.rational_array(rng, m), draws.rational_array(rng, m, d)
    x = np.vstack([np.zeros(d, object), draws.rational_array(rng, 2, d)])
    [[values]] = yield [request("biasFree relu", a, w.flat, x.flat)]
    expect_equal(values, _bias_free(a, w, x), "the values")
    expect(abs(1 - values[0]) == 1, "the error at the origin is 1")
    return None


@check(
    "Statements.bias_free_homogeneous",
    "Net.eval_biasFree_mul",
    kind="exact",
    cases=_SHAPES * 5,
    summary="scaling the input by 0, 10⁻⁵⁰, 1 to 99 or 10⁵⁰ scales the output alike",
)
def bias_free_scaling(rng: Generator, shape: tuple[int, int]) -> Script:
    d, m = shape
    a, w, x = (draws.rational_array(rng, *size) for size in ((m,), (m, d), (1, d)))
    scales = draws.exact([0, Fraction(1, 10**50), *draws.rationals(rng, 2, low=1), 10**50])
    [[values]] = yield [
        request("biasFree relu", a, w.flat, [r * t for r in scales for t in x.flat])
    ]
    expect_equal(values, [r * _bias_free(a, w, x)[0] for r in scales], "the scaled values")
    return None


@check(
    "Statements.additive_error",
    "absVal_mul_sub_additiveFit_le",
    "additive_floor",
    kind="exact",
    cases=range(10),
    summary="x / 2 + y / 2 - 1 / 4 misses x y by exactly 1 / 4, a quarter of the mixed difference",
)
def best_additive_model(rng: Generator, _: int) -> Script:
    t = [Fraction(0), Fraction(1), *draws.between(rng, Fraction(0), Fraction(1), 10)]
    [(g, [mixed])] = yield [request("additive", t)]
    error = reference.distance((x * y for x in t for y in t), (u + v for u in g for v in g))
    expect_equal([error, mixed / 4], [Fraction(1, 4)] * 2, "the error, the floor and 1 / 4")
    return None


@check(
    "Statements.additive_error",
    "additive_floor",
    kind="sampled",
    cases=(2, 3, 8, 21),
    summary="over all additive models on a grid, a linear program finds {low:.6f}",
)
def additive_floor_against_minimax(rng: Generator, size: int) -> Script:
    t = np.r_[0, np.sort(rng.random(size - 2)), 1]
    one_hot = np.hstack([np.repeat(np.eye(size), size, axis=0), np.tile(np.eye(size), (size, 1))])
    _, error = minimax(one_hot, np.outer(t, t).ravel())
    [(_fit, [mixed])] = yield [request("additive", [])]
    expect_at_most(abs(error - mixed / 4), TOLERANCE, "the gap between the optimum and the floor")
    return error


@check(
    "ScalarNet.affineOn_of_no_kink",
    "ScalarNet.length_kinks",
    "Triple.bend",
    kind="exact",
    cases=list(range(13)) * 4,
    summary="networks of widths 0 to 12 do not bend between their kinks, and do bend across them",
)
def affine_between_kinks(rng: Generator, width: int) -> Script:
    network = draws.network(rng, width)
    kinks = [-b / w if w else Fraction(0) for _, w, b in network.units]
    ends = sorted({Fraction(-10_000), *kinks, Fraction(10_000)})
    within = [(low, *draws.between(rng, low, high, 1), high) for low, high in pairwise(ends)]
    across = list(zip(ends, ends[1:], ends[2:], strict=False))
    [(found, bends)] = yield [request("kinks", network.row, chain(*within, *across))]
    expect_equal(found, kinks, "the kinks")
    expect(not any(bends[: len(within)]), "the network is affine between its kinks")
    sags = [
        (reference.chord((p, r), (network(p), network(r)), q) - network(q)) * (r - p)
        for p, q, r in across
    ]
    expect_equal(bends[len(within) :], sags, "the bends")
    return None


@check(
    "Statements.not_uniform_on_line",
    "interpolant",
    kind="sampled",
    cases=(1, 3, 10),
    summary="networks within 0.02 of the sine for up to 10 periods miss it by {low:.2f} or more in "
    "the next",
)
def sine_on_the_whole_line(_: Generator, periods: int) -> Script:
    x = np.linspace(0, 2 * math.pi * periods, 16 * periods + 1)
    inside, beyond = (x[1:9] + x[:8]) / 2, x[-1] + math.pi * np.array([0.5, 1.5])
    points = np.r_[inside, beyond]
    [(_weights, values)] = yield [request("interpolant", x, np.sin(x), points)]
    errors = np.abs(np.array(values, float) - np.sin(points))
    expect_at_most(errors[: len(inside)].max(), 0.02, "the error on the interval")
    expect_at_most(1, errors[len(inside) :].max(), "1 against the error beyond it")
    return float(errors.max())


@check(
    "hasDerivAt_clip",
    "tendstoUniformly_clip",
    kind="exact",
    cases=_SHRINKING,
    summary="networks within {low:g} of zero still have slope 1 at the origin",
)
def derivatives_stay_apart(rng: Generator, delta: Fraction) -> Script:
    points = [-delta / 2, delta / 2, *draws.rationals(rng, 20)]
    [(_, values)] = yield [request("clip", [delta], points)]
    expect_equal(values, [max(-delta, min(t, delta)) for t in points], "the values")
    expect((values[1] - values[0]) / delta == 1, "the slope at the origin is 1")
    return max(map(abs, values))


@check(
    "map_clip_apply_Ioi",
    "tendstoUniformly_clip",
    kind="exact",
    cases=_SHRINKING,
    summary="networks within {low:g} of zero have an output law at total variation 1 from zero's",
)
def output_laws_stay_apart(_: Generator, delta: Fraction) -> Script:
    """The input is uniform on 200 points of `(0, 1]`. The zero network's law is all at 0."""
    points = draws.evenly(0, 1, 200)[1:]
    [(_weights, values)] = yield [request("clip", [delta], points)]
    variation = 1 - Fraction(values.count(Fraction(0)), len(points))
    expect_at_most(max(map(abs, values)), delta, "the distance from zero")
    expect(variation == 1, "the laws are at total variation 1")
    return max(map(abs, values))


def _spiked(rng: Generator, agree: list[Fraction], centre: Fraction, height: int) -> Script:
    """Two networks that are equal at the points `agree`, and `height` apart at `centre`."""
    network, radius = draws.network(rng, 5), min(abs(t - centre) for t in agree)
    [(_, values)] = yield [
        request("addSpike", network.row, [centre, radius, height], [*agree, centre])
    ]
    expect_equal(values, [*map(network, agree), network(centre) + height], "the values")
    return height


_SPIKE = ("ScalarNet.eval_addSpike_self", "ScalarNet.eval_addSpike_of_le")
_HEIGHTS = [1, 10**3, 10**12] * 5


@check(
    "ScalarNet.exists_eqOn_and_eval_eq_add",
    *_SPIKE,
    kind="exact",
    cases=_HEIGHTS,
    summary="networks that agree on an interval differ by up to {high:g} just outside it",
)
def no_extrapolation(rng: Generator, height: int) -> Script:
    low, high = draws.increasing(rng, 2)
    outside = high + Fraction(1, 1000) if rng.random() < 0.5 else low - Fraction(1, 1000)
    return _spiked(rng, draws.evenly(low, high, 20), outside, height)


@check(
    "ScalarNet.exists_eqOn_finset",
    *_SPIKE,
    kind="exact",
    cases=_HEIGHTS,
    summary="networks that agree on 30 samples differ by up to {high:g} between two of them",
)
def samples_do_not_settle(rng: Generator, height: int) -> Script:
    samples = draws.increasing(rng, 30)
    return _spiked(rng, samples, (samples[14] + samples[15]) / 2, height)


@check(
    "half_le_squaredLoss",
    "exists_squaredLoss_eq_zero",
    kind="exact",
    cases=list(product((1, 2, 8), (Fraction(1, 100), Fraction(1, 4), Fraction(2, 5), Fraction(1)))),
    summary="from dead units, 30 steps of gradient descent never take the loss below {low:g}, "
    "where a live start does and the optimum is 0",
)
def dead_units(rng: Generator, case: tuple[int, Fraction]) -> Script:
    width, rate = case
    zero, one = draws.exact([0, 1])
    draw = zip(draws.rationals(rng, width), *draws.rational_array(rng, 2, width), strict=True)
    path = [reference.Net(zero, [(a, w, -abs(w) - abs(b) - 1) for a, w, b in draw])]
    for _ in range(30):
        path.append(reference.descend(path[-1], [(zero, zero), (one, one)], rate))
    live = reference.Net(one / 2, [(one / 100, one, one / 10)] * width)
    live = reference.descend(live, [(zero, zero), (one, one)], one / 10)
    perfect = reference.Net(zero, [(one / width, one, zero)] * width)
    answers = yield [request("eval", net.row, [0, 1]) for net in (*path, live, perfect)]
    *losses, live_loss, best = (at_0**2 + (at_1 - 1) ** 2 for [(at_0, at_1)] in answers)
    expect(path[-1].units == path[0].units, "dead units do not move")
    expect(best == 0 and live_loss < one / 2, "networks of this width can do better")
    expect_at_most(one / 2, min(losses), "1 / 2 against the least loss")
    return min(losses)
