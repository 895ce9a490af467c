"""Recurrent networks: the stacking, the growth of errors, and fitted networks at work."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, product

import numpy as np
from numpy.random import Generator

from uat.crosscheck import draws, reference
from uat.crosscheck.harness import Script, check, expect, expect_at_most, expect_equal
from uat.crosscheck.runner import request
from uat.recurrent import RecurrentFit, Shallow, System, fit, stack, systems
from uat.recurrent.activations import RELU, SIGMOID, Activation, Array
from uat.recurrent.sampling import draw_runs

HORIZON, EPS = 50, 1e-2

_RAMP = Activation("ramp", lambda z: np.clip(z + Fraction(1, 2), 0, 1), np.sign)
"""A sigmoidal activation that keeps rationals rational, and has `σ(0) ≠ 0`."""

_STEPS = 5


def _random_stack(
    rng: Generator, sigma: Activation, n: int, k: int
) -> tuple[Shallow, Shallow, Array, Array, str]:
    """Networks `G` and `H`, one first state and its inputs, and the request that stacks them."""

    def shallow(outputs: int, width: int) -> Shallow:
        shapes = (width, n + k), (width,), (outputs, width)
        weight, bias, output = (draws.rational_array(rng, *shape) / 32 for shape in shapes)
        return Shallow(weight, bias, output, sigma)

    outputs, width, output_width = rng.integers(1, 4, 3).tolist()
    state, output = shallow(n, width), shallow(outputs, output_width)
    first, inputs = draws.rational_array(rng, 1, n) / 32, draws.rational_array(rng, _STEPS, 1, k)
    rows = [
        part.flat
        for net in (state, output)
        for part in (net.weight[:, :n], net.weight[:, n:], net.bias, net.output)
    ]
    line = request(f"ofShallow {sigma.name}", [k, _STEPS], first.flat, inputs.flat, *rows)
    return state, output, first, inputs, line


@check(
    "RNN.output_ofShallow",
    kind="exact",
    cases=list(product((RELU, _RAMP), (1, 2, 3), (0, 1, 2))) * 2,
    summary="Python's U, W, b, V, E equal Lean's, and both output what iterating G and H gives",
)
def stacking(rng: Generator, case: tuple[Activation, int, int]) -> Script:
    state, output, s, inputs, line = _random_stack(rng, *case)
    network = stack(state, output)
    [(*weights, outputs, unstored)] = yield [line]
    for name, row in zip("UWbVE", weights, strict=True):
        expect_equal(row, getattr(network, name).ravel(), f"the entries of {name}")
    expect(unstored == outputs[: len(unstored)], "storing each hidden state changes nothing")
    expect_equal(outputs, list(network.unroll(s, inputs).flat), "the outputs")
    iterated = []
    for x in inputs:
        iterated += list(output(np.hstack([s, x])).flat)
        s = state(np.hstack([s, x])) + state.activation.apply(0 * s)
    expect_equal(outputs, iterated, "the outputs of the stack and of G and H")
    return None


@check(
    "RNN.output_ofShallow",
    kind="exact",
    cases=range(10),
    summary="without the term W xₜ, the outputs are off by {low:.2g} or more",
)
def input_term_is_needed(rng: Generator, _: int) -> Script:
    state, output, first, inputs, line = _random_stack(rng, RELU, 2, 2)
    network = stack(state, output)
    [(*_weights, outputs, _unstored)] = yield [line]
    expect_equal(outputs, list(network.unroll(first, inputs).flat), "the outputs")
    gap = reference.distance(outputs, replace(network, W=0 * network.W).unroll(first, inputs).flat)
    expect(gap > 0, "dropping the input term changes the outputs")
    return gap


@check(
    "orbit_linear_sub",
    "errorBound_eq_geom_sum",
    "le_errorBound",
    kind="exact",
    cases=draws.exact([0, Fraction(1, 2), Fraction(99, 100), 1, Fraction(3, 2), 4]) * 3,
    summary="for L from 0 to 4, a linear system drifts by exactly δ (1 + L + … + Lᵗ⁻¹)",
)
def error_recursion(rng: Generator, lipschitz: Fraction) -> Script:
    (delta,), (first, *inputs) = draws.rationals(rng, 1, low=1), draws.rationals(rng, 31)
    [[bounds]] = yield [request("errorBound", [delta, lipschitz, len(inputs)])]
    true = accumulate(inputs, lambda s, x: lipschitz * s + x, initial=first)
    drifting = accumulate(inputs, lambda s, x: lipschitz * s + x + delta, initial=first)
    expect_equal(bounds, [a - b for a, b in zip(drifting, true, strict=True)], "the drifts")
    sums = [reference.error_bound(delta, lipschitz, t) for t in range(len(bounds))]
    expect_equal(bounds, sums, "the geometric sums")
    return None


def tracking(system: System, rng: Generator) -> tuple[Array, Array]:
    """The outputs of a system, and of the exported network fitted to it, on 1,000 unseen runs."""
    runs = draw_runs(system, HORIZON, 1000, rng)
    return system.run(*runs), fit(system, HORIZON, EPS).network.run(*runs)


def _tracks(rng: Generator, system: System) -> float:
    true, tracked = tracking(system, rng)
    error = float(np.abs(true - tracked).max())
    expect_at_most(error, EPS, "the error of the float32 file")
    return error


_TRACKED = "on 1,000 unseen runs of 50 steps, the float32 file errs by {high:.1e}, within 0.01"


@check("Statements.rnn_universal", kind="sampled", cases=[systems.pendulum()], summary=_TRACKED)
def driven_pendulum(rng: Generator, system: System) -> float:
    return _tracks(rng, system)


@check("Statements.rnn_universal", kind="sampled", cases=[systems.van_der_pol()], summary=_TRACKED)
def forced_van_der_pol(rng: Generator, system: System) -> float:
    return _tracks(rng, system)


def _one_step_error(found: RecurrentFit, system: System) -> float:
    """`δ` for a tanh network: its error on a fine grid of the boxes, plus float32's rounding."""
    boxes = np.vstack([system.state_box, system.input_box])
    axes = [np.linspace(low, high, round(40_000 ** (1 / len(boxes)))) for low, high in boxes]
    points = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, len(boxes))
    true = system.advance(points[:, :1], points[:, 1:])
    return max(
        float(np.abs(net(points) - true).max() + 2.0**-21 * np.abs(net.output).sum())
        for net in (found.state_network, found.output_network)
    )


@check(
    "Statements.rnn_universal_of_contracting",
    "errorBound_le",
    kind="sampled",
    cases=[100_000],
    summary="for 100,000 steps the error of the float32 file is at most {high:.2f} δ / (1 - L)",
)
def contraction_for_all_time(rng: Generator, steps: int) -> Script:
    rate, eps = 0.5, 1e-3
    system = systems.contraction(rate)
    found = fit(system, 20, eps)
    delta = _one_step_error(found, system)
    first, inputs = draw_runs(system, steps, 4, rng)
    inputs[:, 0] = rng.uniform(-0.5, 0.5, (steps, 1))
    step: Callable[[Array, Array], Array] = system.step  # type: ignore[assignment]
    true = np.array(list(accumulate(inputs, step, initial=first))[1:])
    error = float(np.abs(found.network.run(first, inputs) - true).max())
    [[bounds]] = yield [request("errorBound", [delta, rate, 60])]
    limit = Fraction(delta) / (1 - Fraction(rate))
    expect(limit / 2 < max(bounds) <= limit, "the recursion stays just under δ / (1 - L)")
    expect_at_most(error, min(float(limit), eps), "the error against its bound")
    return error / limit


@check(
    "dist_orbit_le",
    "le_errorBound",
    kind="sampled",
    cases=[40],
    summary="the error passes 0.5 by step {high:g}, and never outruns δ (1 + L + … + Lᵗ⁻¹)",
)
def logistic_map_diverges(rng: Generator, steps: int) -> Script:
    """The map is 4.4-Lipschitz between `[0, 1]` and `[-0.1, 1.1]`, where the network is fitted."""
    system = replace(systems.logistic_map(), first_states=(-0.1, 1.1))
    found = fit(system, 1, 1e-4)
    runs = draw_runs(systems.logistic_map(), steps, 1000, rng)
    tracked = found.network.run(*runs)[:, :, 0]
    errors = np.abs(tracked - system.run(*runs)[:, :, 0])
    inside = np.logical_and.accumulate(np.abs(tracked - 0.5) < 0.59)
    [[bounds]] = yield [request("errorBound", [_one_step_error(found, system), 4.4, steps])]
    for t, (error, bound) in enumerate(zip(errors * inside, bounds[1:], strict=True), start=1):
        expect_at_most(error.max(), float(bound), f"the error against its bound at step {t}")
    expect(inside[:5].all(), "the recursion applies to every run at first")
    diverged = (errors * inside).max(axis=1) > 0.5
    expect(diverged.any(), "the network loses the chaotic orbit")
    return int(diverged.argmax()) + 1


@check(
    "exists_rnn_meanLoss_near",
    kind="sampled",
    cases=[(1e-1, 1e-2, 1e-3, 1e-4)],
    summary="as ε falls from 0.1 to 0.0001 the mean squared loss tends to the system's, to within "
    "{high:.1e}",
)
def mean_loss_converges(rng: Generator, tolerances: tuple[float, ...]) -> Script:
    system, steps = systems.pendulum(), 10
    first, inputs = rng.uniform(-1, 1, 2), rng.uniform(-0.5, 0.5, steps)
    true = system.run(first, inputs)[:, 0]
    labels = true + rng.uniform(-0.5, 0.5, steps)
    outputs = [fit(system, steps, eps).network.run(first, inputs)[:, 0] for eps in tolerances]
    losses = [draws.exact((z - labels) ** 2) for z in (true, *outputs)]
    answers = yield [request("meanLoss", loss) for loss in losses]
    limit, *means = (mean for [[mean]] in answers)
    expect_equal([limit, *means], [sum(loss) / steps for loss in losses], "the mean losses")
    for eps, mean in zip(tolerances, means, strict=True):
        expect_at_most(float(abs(mean - limit)), eps * (1 + eps), f"the gap at ε = {eps}")
    return abs(means[-1] - limit)


@check(
    "Statements.rnn_horizon_needed",
    kind="sampled",
    cases=[30],
    summary="a sigmoid network that counts 30 steps to within 0.01 is {low:.0f} off by step 10,000",
)
def counting_needs_a_horizon(_: Generator, horizon: int) -> float:
    counter = System(lambda s, _: s + 1, None, (0, 0), vectorized=True)
    network = fit(counter, horizon, EPS, activation=SIGMOID.name).network
    steps = np.arange(1, 10_001)
    counts = network.run([0], np.zeros((len(steps), 0)))[:, 0]
    expect_at_most(np.abs(counts - steps)[:horizon].max(), EPS, "the error within the horizon")
    expect_at_most(np.abs(counts).max(), np.abs(network.V).sum(), "the output against ∑ |vⱼ|")
    expect_at_most(1000, abs(counts[-1] - steps[-1]), "1,000 against the last error")
    return float(abs(counts[-1] - steps[-1]))
