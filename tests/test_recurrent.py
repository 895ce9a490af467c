"""The recurrent API: fitting, stacking, export, and its errors."""

import math
import pickle
from fractions import Fraction

import numpy as np
import onnx
import onnxruntime
import pytest
from hypothesis import given
from hypothesis import strategies as st

from uat import InputError
from uat.recurrent import (
    InvalidSystemError,
    Shallow,
    System,
    ToleranceError,
    export,
    fit,
    stack,
    systems,
)
from uat.recurrent.activations import RELU, SIGMOID, TANH, Activation

SQUARE = [(-1, 1), (-1, 1)]


@pytest.fixture(scope="module", params=[systems.pendulum, systems.van_der_pol])
def tracked(request):
    system = request.param()
    return system, fit(system, 50, 1e-2)


@pytest.fixture(scope="module")
def network():
    return fit(systems.contraction(), 20, 1e-3).network


def run_file(path, first, inputs):
    feed = {"first_states": first.astype(np.float32), "inputs": inputs.astype(np.float32)}
    return onnxruntime.InferenceSession(path).run(["outputs"], feed)[0]


@pytest.mark.parametrize("drive", ["noise", "constant", "resonant"])
def test_the_exported_file_tracks_unseen_inputs(tracked, drive, tmp_path):
    system, found = tracked
    rng = np.random.default_rng(2027)
    first = np.clip(rng.uniform(-1.5, 1.5, (500, 2)), -1, 1)
    phase = np.arange(50)[:, None, None] * rng.uniform(0.06, 0.12, (500, 1))
    inputs = {
        "noise": rng.uniform(-0.5, 0.5, (50, 500, 1)),
        "constant": np.tile(rng.uniform(-0.5, 0.5, (500, 1)), (50, 1, 1)),
        "resonant": 0.5 * np.sign(np.sin(phase + rng.uniform(0, 7, (500, 1)))),
    }[drive]
    found.network.save(tmp_path / "net.onnx")
    outputs = run_file(tmp_path / "net.onnx", first, inputs)
    assert found.errors.shape == (50,)
    assert np.abs(outputs - system.run(first, inputs)).max() < min(1e-2, 2 * found.error)
    np.testing.assert_allclose(outputs, found.network.run(first, inputs), atol=1e-4)


def test_the_file_is_valid_and_uses_the_standard_operator(network):
    model = network.to_onnx()
    onnx.checker.check_model(model, full_check=True)
    assert [(n.op_type, n.domain) for n in model.graph.node].count(("RNN", "")) == 1


def test_the_error_is_that_of_float32():
    """In float64 this linear system is tracked far better than float32 can even represent it."""
    system = System(
        lambda s, x: s / 2 + 5e5 + x, None, (1e6 - 1, 1e6 + 1), (-1, 1), vectorized=True
    )
    with pytest.raises(ToleranceError) as caught:
        fit(system, 5, 1e-2, max_width=12)
    best = caught.value.best
    first, inputs = np.full((1, 1), 1e6), np.full((5, 1, 1), 0.3)
    assert np.abs(best.network.unroll(first, inputs) - system.run(first, inputs)).max() < 1e-2
    assert best.error > 1e-2


@pytest.mark.parametrize("activation", ["tanh", "Sigmoid", "relu"])
def test_each_activation_with_plain_functions(activation):
    def g(s, x):
        return [0.5 * s[1] + x[0], 0.4 * math.sin(s[0])]

    system = System(g, lambda s: s[0] + s[1], SQUARE, (-0.5, 0.5))
    found = fit(system, 5, 5e-2, activation=activation)
    inputs = [0.5, -0.2, 0.1, 0.0, 0.4]
    outputs = found.network.run([0.3, -0.9], inputs)
    assert outputs.shape == (5, 1)
    np.testing.assert_allclose(outputs, system.run([0.3, -0.9], inputs), atol=5e-2)


def test_a_system_without_input_and_with_one_first_state(tmp_path):
    found = fit(System(lambda s, _: s + 1, None, (0, 0), vectorized=True), 30, 1e-2)
    onnx.checker.check_model(found.network.to_onnx(), full_check=True)
    found.network.save(str(tmp_path / "counter.onnx"))
    outputs = run_file(tmp_path / "counter.onnx", np.zeros((1, 1)), np.zeros((30, 1, 0)))
    np.testing.assert_allclose(outputs.ravel(), np.arange(1, 31), atol=1e-2)


def test_a_system_that_is_undefined_outside_its_box():
    system = System(lambda s, x: math.sqrt(s[0] - 1 + 0.1) + 1, None, (1, 2))
    assert fit(system, 3, 1e-2).error < 1e-2


def test_a_smooth_activation_resolves_a_kink():
    system = System(lambda s, x: np.abs(s) / 2 + x, np.square, (-1, 1), (-1, 1), vectorized=True)
    assert fit(system, 10, 3e-2).error < 3e-2


def test_functions_that_reuse_or_overwrite_arrays():
    buffer = np.zeros(1)

    def g(s, x):
        s *= 0.5
        buffer[:] = s + x
        return buffer

    outputs = System(g, None, (0, 1), (0, 1)).run([[1.0], [2.0]], np.ones((2, 2, 1)))
    assert outputs[:, :, 0].tolist() == [[1.5, 2.0], [1.75, 2.0]]


def test_a_seed_fixes_the_result():
    one, again, other = (fit(systems.contraction(), 5, 1e-2, seed=s) for s in (1, 1, 2))
    assert np.array_equal(one.network.U, again.network.U)
    assert not np.array_equal(one.network.U, other.network.U)


def test_an_unreachable_tolerance_says_what_was_reached():
    with pytest.raises(ToleranceError, match=r"could not reach eps = 0.01.*reached") as caught:
        fit(systems.logistic_map(), 50, 1e-2, max_width=18)
    best = caught.value.best
    assert 5 <= best.steps_within_eps < 25
    assert best.errors[best.steps_within_eps] >= 1e-2 > best.errors[: best.steps_within_eps].max()
    assert f"{best.error:.3g}" in str(pickle.loads(pickle.dumps(caught.value)))


@pytest.mark.parametrize(
    ("g", "output", "vectorized", "message"),
    [
        (lambda s, x: np.sqrt(s), None, False, "g, at step 1, returned NaN for state"),
        (lambda s, x: s, np.log, True, "O returned NaN for state"),
        (lambda s, x: s[:1], None, False, "wrong shape: 1 coordinates for a state of 2"),
        (lambda s, x: np.outer(s, s), None, False, r"wrong shape: \(2, 2\), not a vector"),
        (lambda s, x: s.T, None, True, "wrong shape"),
        (lambda s, x: s, lambda s: s[s > 0], False, "O returned the wrong shape"),
        (lambda s, x: s * s + 2, None, True, "leaves every bound"),
        (lambda s, x: 3 * s, None, True, "leaves every bound"),
        (lambda s, x: s / 0, None, True, "leaves every bound"),
        (lambda s, x: None, None, False, "must return real numbers, and returned None"),
        (lambda s, x: s * 1j, None, True, "must return real numbers"),
        (lambda s, x: s[:, 0], None, False, r"g raised IndexError.*vectorized=False"),
        (lambda s, x: s / np.linalg.norm(s), None, True, "treat each row on its own"),
        (lambda s, x: s + np.random.default_rng().random(2), None, False, "deterministic"),
    ],
)
def test_a_faulty_system(g, output, vectorized, message):
    with pytest.raises(InvalidSystemError, match=message):
        fit(System(g, output, SQUARE, (0, 1), vectorized=vectorized), 50, 1e-2)


@pytest.mark.parametrize(
    ("box", "message"),
    [
        ([(1, 0)], "is empty"),
        ([(0, math.inf)], "finite"),
        ([(0, math.nan)], "finite"),
        ([(0, 1, 2)], "one .low, high. pair"),
        ([(0, 1), (2,)], "rectangular"),
        ("0 1", "real numbers"),
        ([], "at least one"),
        ([(0, 1)] * 65, "the limit is 64"),
    ],
)
def test_a_bad_box(box, message):
    with pytest.raises(InputError, match=message):
        System(lambda s, x: s, None, box)


@pytest.mark.parametrize(
    "bad",
    [
        *({"eps": eps} for eps in (0, -1, math.nan, math.inf, "0.1")),
        *({"horizon": horizon} for horizon in (0, 2.5, 10**7, math.nan, None)),
        {"activation": "gelu"},
        {"max_width": 0},
        {"seed": -1},
    ],
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        fit(systems.contraction(), **{"horizon": 5, "eps": 0.1, **bad})


@pytest.mark.parametrize(
    ("first", "inputs"),
    [([0, 0], [0]), ([[0]], np.zeros((3, 2, 1))), ([0], []), ([0], [math.nan]), ([0], 1.0)],
)
def test_bad_runs(network, first, inputs):
    with pytest.raises(InputError):
        network.run(first, inputs)


def test_a_batch_in_parts_equals_its_runs(network, monkeypatch):
    rng = np.random.default_rng(0)
    first, inputs = rng.uniform(-1, 1, (7, 1)), rng.uniform(-0.5, 0.5, (4, 7, 1))
    monkeypatch.setattr(export, "_HIDDEN_VALUES", 3 * 4 * network.width)
    apart = np.stack([network.run(first[i], inputs[:, i]) for i in range(7)], axis=1)
    np.testing.assert_allclose(network.run(first, inputs), apart, atol=1e-4)


@given(
    sizes=st.tuples(*(st.integers(low, 3) for low in (1, 0, 1, 1, 1))),
    sigma=st.sampled_from([RELU, Activation("shifted", lambda z: abs(z - 1), np.sign)]),
    seed=st.integers(0, 1000),
)
def test_stacking_is_an_exact_identity(sizes, sigma, seed):
    n, k, outputs, m, m_out = sizes
    rng = np.random.default_rng(seed)

    def draw(*shape):
        return rng.integers(-9, 10, shape).astype(object) * Fraction(1, 7)

    state = Shallow(draw(m, n + k), draw(m), draw(n, m), sigma)
    output = Shallow(draw(m_out, n + k), draw(m_out), draw(outputs, m_out), sigma)
    s, inputs = draw(2, n), draw(4, 2, k)
    for x, z in zip(inputs, stack(state, output).unroll(s, inputs), strict=True):
        assert np.array_equal(z, output(np.hstack([s, x])))
        s = state(np.hstack([s, x])) + sigma.apply(0 * s)


def test_stacking_refuses_networks_that_do_not_match():
    one = np.ones((1, 1))
    with pytest.raises(InputError, match="share their activation"):
        stack(Shallow(one, one[0], one, TANH), Shallow(one, one[0], one, SIGMOID))
