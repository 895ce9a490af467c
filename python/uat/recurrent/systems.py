"""Ready systems: those that `uat check` tracks, and that the benchmarks and figures use."""

from collections.abc import Callable

import numpy as np

from uat.recurrent.activations import Array
from uat.recurrent.system import System

_SQUARE = ((-1.0, 1.0), (-1.0, 1.0))


def pendulum(damping: float = 0.2, dt: float = 0.1) -> System:
    """The driven pendulum `θ″ = -sin θ - damping θ′ + x`, observed in `(θ, θ′)`."""
    return _oscillator(lambda q, v: -np.sin(q) - damping * v, dt)


def van_der_pol(mu: float = 1.0, dt: float = 0.1) -> System:
    """The forced Van der Pol oscillator `q″ = mu (1 - q²) q′ - q + x`, observed in `(q, q′)`."""
    return _oscillator(lambda q, v: mu * (1 - q * q) * v - q, dt)


def contraction(rate: float = 0.5) -> System:
    """The system `s ↦ rate sin(s) + x`, which is `rate`-Lipschitz in its state."""
    return System(lambda s, x: rate * np.sin(s) + x, None, (-1, 1), (-0.5, 0.5), vectorized=True)


def logistic_map() -> System:
    """The chaotic map `s ↦ 4 s (1 - s)` of the unit interval, which has no input."""
    return System(lambda s, _: 4 * s * (1 - s), None, (0, 1), vectorized=True)


def _oscillator(force: Callable[[Array, Array], Array], dt: float) -> System:
    """One classical Runge-Kutta step of `q″ = force(q, q′) + x`, the input held over the step."""

    def step(s: Array, x: Array) -> Array:
        def flow(s: Array) -> Array:
            return np.column_stack([s[:, 1], force(s[:, 0], s[:, 1]) + x[:, 0]])

        k1 = flow(s)
        k2 = flow(s + dt / 2 * k1)
        k3 = flow(s + dt / 2 * k2)
        k4 = flow(s + dt * k3)
        moved: Array = s + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
        return moved

    return System(step, None, _SQUARE, (-0.5, 0.5), vectorized=True)
