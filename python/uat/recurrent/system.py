"""A dynamical system given by Python functions, and its trajectories."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from uat.errors import InputError
from uat.recurrent.activations import Array
from uat.recurrent.arguments import as_box, as_runs

MAX_DIMENSION = 64
"""The most coordinates that the state and the input may have together."""

MAX_GROWTH = 1e9
"""A state or output this many times larger than the boxes (or than 1) counts as unbounded."""


class InvalidSystemError(InputError):
    """The system raised an exception, returned NaN or the wrong shape, or left every bound."""


@dataclass(frozen=True, eq=False)
class System:
    """The system `sₜ = g(sₜ₋₁, xₜ)`, `yₜ = O(sₜ)`.

    Attributes:
        step: `g`, from a state and an input to the next state.
        output: `O`, from a state to what is observed. `None` observes the whole state.
        first_states: The box of first states, one `(low, high)` pair a coordinate.
        inputs: The box of inputs. `None` if there is no input: `g` then gets an empty vector.
        vectorized: Whether `g` and `O` take a batch, one vector a row, which is faster. By default
            they are called on one vector at a time.
    """

    step: Callable[[Array, Array], ArrayLike]
    output: Callable[[Array], ArrayLike] | None
    first_states: ArrayLike
    inputs: ArrayLike | None = None
    _: KW_ONLY
    vectorized: bool = False

    def __post_init__(self) -> None:
        if not callable(self.step) or not (self.output is None or callable(self.output)):
            raise InputError("the step g and the output O must be functions")
        if not len(self.state_box):
            raise InputError("first_states needs at least one (low, high) pair")
        dimension = len(self.state_box) + len(self.input_box)
        if dimension > MAX_DIMENSION:
            raise InputError(
                f"the state and the input have {dimension} coordinates together; "
                f"the limit is {MAX_DIMENSION}"
            )

    @property
    def state_box(self) -> Array:
        """The box of first states, with shape `(n, 2)`."""
        return as_box("first_states", self.first_states)

    @property
    def input_box(self) -> Array:
        """The box of inputs, with shape `(k, 2)`."""
        return as_box("inputs", () if self.inputs is None else self.inputs)

    def advance(self, states: Array, inputs: Array) -> Array:
        """`g` on each row."""
        moved = self._call("g", self.step, states, inputs)
        if moved.shape != states.shape:
            raise InvalidSystemError(
                f"g returned the wrong shape: {moved.shape[1]} coordinates "
                f"for a state of {states.shape[1]}"
            )
        return moved

    def observe(self, states: Array) -> Array:
        """`O` on each row."""
        return states if self.output is None else self._call("O", self.output, states)

    def states(self, first_states: Array, inputs: Array, start: int = 0) -> Array:
        """The states `s₀, …, s_T` of a batch of runs, with shape `(T + 1, batch, n)`.

        `start` is the number of steps already taken, for error messages.
        """
        bound = self._bound
        states = np.empty((len(inputs) + 1, *first_states.shape))
        states[0] = first_states
        for t, x in enumerate(inputs, start=1):
            states[t] = self.advance(states[t - 1], x)
            _require_bounded(
                f"g, at step {start + t},", states[t], bound, state=states[t - 1], input=x
            )
        return states

    def run(self, first_states: ArrayLike, inputs: ArrayLike) -> Array:
        """The outputs `y₁, …, y_T`, with the shapes of `RecurrentNetwork.run`."""
        first, driven, single = as_runs(
            first_states, inputs, len(self.state_box), len(self.input_box)
        )
        states = self.states(first, driven)[1:].reshape(-1, first.shape[1])
        outputs = self.observe(states)
        _require_bounded("O", outputs, MAX_GROWTH * self._bound, state=states)
        outputs = outputs.reshape(len(driven), len(first), -1)
        return outputs[:, 0] if single else outputs

    def require_independent_rows(self, states: Array, inputs: Array) -> None:
        """Refuse functions that are random, or that mix up the rows of a batch."""

        def both(rows: slice) -> Array:
            s = states[rows]
            return np.hstack([self.advance(s, inputs[rows]), self.observe(s)])

        together = both(slice(None))
        apart = np.vstack([both(slice(i, i + 1)) for i in range(len(states))])
        if not np.allclose(together, apart, rtol=1e-4, atol=1e-6, equal_nan=True):
            raise InvalidSystemError(
                "g or O gave two different results for the same arguments: they must be "
                "deterministic" + (", and treat each row on its own" if self.vectorized else "")
            )

    @property
    def _bound(self) -> float:
        boxes = np.vstack([self.state_box, self.input_box])
        return MAX_GROWTH * float(np.abs(boxes).max(initial=1.0))

    def _call(self, name: str, function: Callable[..., ArrayLike], *batches: Array) -> Array:
        """Apply a user's function to copies of the rows, and return one row of floats for each."""
        count = len(batches[0])
        copies = [batch.copy() for batch in batches]
        try:
            with np.errstate(all="ignore"):
                if self.vectorized:
                    returned: ArrayLike = function(*copies)
                else:  # each result is copied at once, in case the function reuses its buffer
                    returned = [np.array(function(*row)) for row in zip(*copies, strict=True)]
        except Exception as error:
            shapes = " and ".join(str(b.shape if self.vectorized else b.shape[1:]) for b in batches)
            raise InvalidSystemError(
                f"{name} raised {type(error).__name__} on arguments of shape {shapes} "
                f"(vectorized={self.vectorized}): {error}"
            ) from error
        try:
            values = np.asarray(returned)
        except ValueError:
            raise InvalidSystemError(f"{name} returned the wrong shape: it varies") from None
        if values.size and values.dtype.kind not in "biuf":
            raise InvalidSystemError(
                f"{name} must return real numbers, and returned {values.flat[0]}"
            )
        if values.ndim not in (1, 2) or len(values) != count or not values.size:
            got = values.shape if self.vectorized else values.shape[1:]
            wanted = f"one row for each of {count} states" if self.vectorized else "a vector"
            raise InvalidSystemError(f"{name} returned the wrong shape: {got}, not {wanted}")
        return values.reshape(count, -1).astype(float)


def _require_bounded(what: str, values: Array, bound: float, **arguments: Array) -> None:
    if np.abs(values).max() <= bound:
        return
    row = np.argmin((np.abs(values) <= bound).all(axis=1))
    where = " and ".join(f"{name} {a[row].tolist()}" for name, a in arguments.items() if a.size)
    if np.isnan(values[row]).any():
        raise InvalidSystemError(f"{what} returned NaN for {where}")
    raise InvalidSystemError(
        f"the system leaves every bound: {what} returned {values[row].tolist()} for {where}"
    )
