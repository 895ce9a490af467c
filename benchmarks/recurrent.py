"""Fitting and running recurrent networks. The peer for fitting needs scikit-learn."""

import time
import warnings
from importlib.util import find_spec

import numpy as np

from uat import recurrent
from uat.recurrent import sampling, systems
from uat.recurrent.activations import TANH

HORIZON, EPS = 50, 1e-2


def timed(function, *args):
    start = time.perf_counter()
    return function(*args), time.perf_counter() - start


def best_fit(system):
    try:
        return recurrent.fit(system, HORIZON, EPS)
    except recurrent.ToleranceError as error:
        return error.best


def peer_fit(system):
    """The same construction, with each shallow network from scikit-learn's `MLPRegressor`."""
    from sklearn.neural_network import MLPRegressor

    rng = np.random.default_rng(0)
    reached = system.states(*sampling.explore(system, HORIZON, 1000, rng))
    states = sampling.cover(reached.reshape(-1, reached.shape[2]), 3000, rng)
    inputs = sampling.box_points(system.input_box, (3000,), rng)
    model = MLPRegressor(
        hidden_layer_sizes=(32,),
        activation="tanh",
        solver="lbfgs",
        alpha=0,
        tol=0,
        max_iter=3000,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore"):
        model.fit(np.hstack([states, inputs]), system.advance(states, inputs))
    (weight, output), (bias, offset) = model.coefs_, model.intercepts_
    shallow = recurrent.Shallow(  # a saturated unit stands in for the output bias
        np.vstack([weight.T, np.zeros(len(weight))]),
        np.append(bias, 20.0),
        np.column_stack([output.T, offset]),
        TANH,
    )
    return recurrent.stack(shallow, shallow)  # these systems are observed in full, so H = G


def fitting():
    print(f"| System, {HORIZON} steps, ε = {EPS} | Method | Seconds | Units | Error, unseen runs |")
    print("|---|---|---|---|---|")
    best_fit(systems.contraction())  # leaves imports out of the timings
    for name, system in {
        "Driven pendulum": systems.pendulum(),
        "Van der Pol": systems.van_der_pol(),
        "Contraction": systems.contraction(),
        "Logistic map (chaotic: refused)": systems.logistic_map(),
    }.items():
        runs = sampling.draw_runs(system, HORIZON, 2000, np.random.default_rng(1))
        methods = {"uat": lambda system: best_fit(system).network}
        if find_spec("sklearn"):
            methods["scikit-learn, L-BFGS"] = peer_fit
        for method, function in methods.items():
            network, seconds = timed(function, system)
            error = np.abs(network.run(*runs) - system.run(*runs)).max()
            print(f"| {name} | {method} | {seconds:.2f} | {network.width} | {error:.1e} |")


def running():
    network = best_fit(systems.pendulum()).network
    print(
        f"\n| Runs of {network.width} units | Steps | Seconds | ns a step | NumPy loop, ns a step |"
    )
    print("|---|---|---|---|---|")
    for batch, lengths in [(1, (1_000, 10_000, 100_000)), (1000, (10, 100, 1_000))]:
        for steps in lengths:
            runs = sampling.draw_runs(systems.pendulum(), steps, batch, np.random.default_rng(1))
            ours, loop = (
                min(timed(run, *runs)[1] for _ in range(3)) for run in (network.run, network.unroll)
            )
            each = 1e9 / (batch * steps)
            print(f"| {batch:,} | {steps:,} | {ours:.4f} | {ours * each:.0f} | {loop * each:.0f} |")


if __name__ == "__main__":
    fitting()
    running()
