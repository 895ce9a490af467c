"""Reading the arguments of the recurrent API, with errors that name the cause."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from uat.errors import InputError
from uat.recurrent.activations import Array


def as_floats(name: str, value: ArrayLike) -> Array:
    """An array of numbers that are finite in float32."""
    try:
        array = np.asarray(value).astype(float, casting="same_kind", copy=False)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be a rectangular array of real numbers") from None
    if not np.abs(array).max(initial=0.0) <= float(np.finfo(np.float32).max):
        raise InputError(f"{name} must hold only numbers that are finite in float32")
    return array


def as_box(name: str, value: ArrayLike) -> Array:
    """A box, as one `(low, high)` row a coordinate. A lone pair is an interval."""
    box = as_floats(name, value)
    if box.shape in ((0,), (2,)):
        box = box.reshape(-1, 2)
    if box.ndim != 2 or box.shape[1] != 2:
        raise InputError(f"{name} must have one (low, high) pair a coordinate, not {box.shape}")
    for low, high in box:
        if low > high:
            raise InputError(f"{name} is empty: in the pair ({low:g}, {high:g}), low is above high")
    return box


def as_count(name: str, value: float, low: int, high: int) -> int:
    """A whole number within limits."""
    if isinstance(value, bool) or not (
        isinstance(value, Real) and low <= value <= high and value == int(value)
    ):
        raise InputError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}")
    return int(value)


def as_runs(
    first_states: ArrayLike, inputs: ArrayLike, n: int, k: int
) -> tuple[Array, Array, bool]:
    """First states `(batch, n)`, inputs `(steps, batch, k)`, and whether one run was given."""
    first, driven = as_floats("first_states", first_states), as_floats("inputs", inputs)
    given = f"{first.shape} and {driven.shape}"
    single = first.ndim <= 1
    if single and driven.ndim:
        first, driven = first.reshape(1, -1), driven[:, None]
    if k == 1 and driven.ndim == 2:
        driven = driven[:, :, None]
    if first.shape[1:] != (n,) or driven.shape[1:] != (len(first), k):
        raise InputError(
            f"first_states and inputs must have shapes (batch, {n}) and (steps, batch, {k}), "
            f"or ({n},) and (steps, {k}) for one run, not {given}"
        )
    if not len(first) or not len(driven):
        raise InputError(f"there must be at least one run and one step; the shapes are {given}")
    return first, driven, single
