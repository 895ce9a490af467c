"""Fitting a recurrent network to a dynamical system."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np

from uat.errors import InputError, UATError
from uat.recurrent.activations import Activation, Array, activation_named
from uat.recurrent.arguments import as_count
from uat.recurrent.network import RecurrentNetwork, stack
from uat.recurrent.sampling import box_points, cover, draw_runs, explore
from uat.recurrent.shallow import Shallow, Trainer, half_range, widths
from uat.recurrent.system import InvalidSystemError, System

MAX_HORIZON = 1_000_000
MAX_WIDTH = 2048

_MARGIN = 4  # the search aims this far below eps, because other runs can be worse than those tried
_RUNS = 1000
_SHORT_RUN = 50


@dataclass(frozen=True, eq=False)
class RecurrentFit:
    """A recurrent network, the two networks that it stacks, and its measured error.

    Attributes:
        network: The recurrent network.
        state_network: `G`, which approximates `g - σ(0)`.
        output_network: `H`, which approximates `O ∘ g`.
        errors: `errors[t - 1]` is the largest error of any output at step `t`, for the exported
            float32 file in onnxruntime, over runs that the weights were not fitted to. It is a
            measurement, not a proved bound.
        eps: The error that was asked for.
    """

    network: RecurrentNetwork
    state_network: Shallow
    output_network: Shallow
    errors: Array
    eps: float

    @property
    def error(self) -> float:
        """The largest measured error at any step."""
        return float(self.errors.max())

    @property
    def steps_within_eps(self) -> int:
        """For how many steps from the start the measured error stays below `eps`."""
        return int(np.logical_and.accumulate(self.errors < self.eps).sum())

    def __repr__(self) -> str:
        return (
            f"<RecurrentFit: {self.network.width} {self.network.activation.name} units, "
            f"measured error {self.error:.3g} over {len(self.errors)} steps>"
        )


class ToleranceError(UATError):
    """No network reached `eps`. `best` is the one that stayed within it longest."""

    def __init__(self, best: RecurrentFit) -> None:
        super().__init__(best)
        self.best = best

    def __str__(self) -> str:
        best = self.best
        return (
            f"could not reach eps = {best.eps:g}: the best network, of {best.network.width} units, "
            f"reached {best.error:.3g} in float32, and stays within eps for "
            f"{best.steps_within_eps} of {len(best.errors)} steps"
        )


def fit(
    system: System,
    horizon: int,
    eps: float,
    *,
    activation: str = "tanh",
    max_width: int = 256,
    seed: int = 0,
) -> RecurrentFit:
    """Find a recurrent network whose outputs stay within `eps` of the system's for `horizon` steps.

    Args:
        system: The system, with its boxes of first states and inputs.
        horizon: The number of steps.
        eps: The error allowed in each output at each step.
        activation: `"tanh"`, `"sigmoid"` or `"relu"`.
        max_width: The most units in each of the two shallow networks.
        seed: The seed of all random choices.

    Raises:
        ToleranceError: No network reached `eps`. The error carries the best one.
        InvalidSystemError: The system failed, returned NaN or the wrong shape, or is unbounded.
        InputError: Another argument is not acceptable.
    """
    if not isinstance(system, System):
        raise InputError("the first argument must be a System(g, O, first_states, inputs)")
    if isinstance(eps, bool) or not (isinstance(eps, Real) and 0 < eps < math.inf):
        raise InputError(f"eps must be a positive number, not {eps!r}")
    eps = float(eps)
    horizon = as_count("horizon", horizon, 1, MAX_HORIZON)
    max_width = as_count("max_width", max_width, 1, MAX_WIDTH)
    sigma = activation_named(activation)
    rng = np.random.default_rng(as_count("seed", seed, 0, 2**64 - 1))

    first, inputs = draw_runs(system, 1, 7, rng)
    system.require_independent_rows(first, inputs[0])
    trials = [(*runs, system.run(*runs)) for runs in _ensemble(system, horizon, rng)]
    state, output = _trainers(system, horizon, sigma, rng)

    fits: list[RecurrentFit] = []
    misfits: list[tuple[float, float]] = []
    for attempt, width in enumerate(widths(max_width), start=1):
        state.widen(width)
        output_goal = eps / (_MARGIN * 2**attempt)  # H's error is not fed back, so H can be narrow
        if output.error > output_goal:
            output.widen(min(width, 2 * output.network.width + 6), output_goal)
        network = stack(state.network, output.network)
        errors = _measure(network, trials, horizon)
        fits.append(RecurrentFit(network, state.network, output.network, errors, eps))
        misfits.append((state.error, output.error))
        if fits[-1].error < eps / _MARGIN or _good_enough(fits) or _stalled(misfits):
            break
    best = min(fits, key=lambda found: (-found.steps_within_eps, found.error))
    if best.error >= eps:
        raise ToleranceError(best)
    return best


def _ensemble(system: System, horizon: int, rng: np.random.Generator) -> list[tuple[Array, Array]]:
    """Many short runs to cover the first states, and fewer that last and seek out rare states."""
    lasting = min(_RUNS, max(4, 2 * _RUNS * _SHORT_RUN // horizon))
    return [
        draw_runs(system, min(horizon, _SHORT_RUN), _RUNS, rng),
        explore(system, horizon, lasting, rng),
    ]


def _trainers(
    system: System, horizon: int, sigma: Activation, rng: np.random.Generator
) -> tuple[Trainer, Trainer]:
    """The problems of fitting `g - σ(0)` and `O ∘ g` around the states that the system reaches."""
    n, box = len(system.state_box), system.input_box
    runs = _ensemble(system, horizon, rng)
    reached = np.vstack([system.states(*batch)[:-1].reshape(-1, n) for batch in runs])
    count = min(1000 * (n + len(box)), 8000)
    states, inputs = cover(reached, count, rng), box_points(box, (count,), rng)
    moved = system.advance(states, inputs)
    observed = system.observe(moved)
    # These points are near the system's runs, not on them, so it may be undefined at some.
    defined = np.isfinite(np.hstack([moved, observed])).all(axis=1)
    if 2 * defined.sum() < count:
        raise InvalidSystemError("g or O is NaN or infinite right beside the states that it visits")
    points = np.hstack([states, inputs])[defined]
    moved = moved - sigma.apply(np.zeros(n))
    return (
        Trainer(points, moved[defined], sigma, rng, scale=half_range(moved[defined])),
        Trainer(points, observed[defined], sigma, rng),
    )


def _measure(
    network: RecurrentNetwork, trials: list[tuple[Array, Array, Array]], horizon: int
) -> Array:
    """The largest error of the exported file at each step. An overflow counts as infinite."""
    errors = np.zeros(horizon)
    for first, inputs, expected in trials:
        gaps = np.abs(network.run(first, inputs) - expected).max(axis=(1, 2))
        errors[: len(gaps)] = np.maximum(errors[: len(gaps)], gaps)
    return np.where(np.isnan(errors), np.inf, errors)


def _good_enough(fits: list[RecurrentFit]) -> bool:
    """Whether an earlier network met `eps`, and the two after it did not halve its error."""
    earlier = min((found.error for found in fits[:-2]), default=math.inf)
    return earlier < min(fits[-1].eps, *(2 * found.error for found in fits[-2:]))


def _stalled(misfits: list[tuple[float, float]]) -> bool:
    """Whether the last three widenings have left both one-step errors much as they were."""
    return len(misfits) > 5 and all(
        new >= 0.7 * old for new, old in zip(misfits[-1], misfits[-4], strict=True)
    )
