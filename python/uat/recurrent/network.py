"""The recurrent network, and the stacking of two shallow networks into one."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from uat.errors import InputError
from uat.files import write_atomic
from uat.recurrent.activations import Activation, Array
from uat.recurrent.arguments import as_runs
from uat.recurrent.shallow import Shallow

if TYPE_CHECKING:
    import onnx


@dataclass(frozen=True, eq=False)
class RecurrentNetwork:
    """The network `h₀ = E s₀`, `hₜ = σ(U hₜ₋₁ + W xₜ + b)`, `zₜ = V hₜ`."""

    U: Array
    W: Array
    b: Array
    V: Array
    E: Array
    activation: Activation

    @property
    def width(self) -> int:
        """The number of hidden units."""
        return len(self.b)

    def run(self, first_states: ArrayLike, inputs: ArrayLike) -> Array:
        """The outputs `z₁, …, z_T` of the exported file, computed by onnxruntime in float32.

        First states `(batch, n)` and inputs `(steps, batch, k)` give outputs `(steps, batch, l)`.
        For a single run, leave the batch axis out of both.
        """
        from uat.recurrent.export import run_model

        first, driven, single = as_runs(first_states, inputs, self.E.shape[1], self.W.shape[1])
        outputs = run_model(self._serialized, first, driven, self.width)
        return outputs[:, 0] if single else outputs

    def unroll(self, first_states: Array, inputs: Array) -> Array:
        """The outputs for a batch, in the arithmetic of the arrays: exact for `Fraction`s."""
        hidden, outputs = first_states @ self.E.T, []
        for x in inputs:
            hidden = self.activation.apply(hidden @ self.U.T + x @ self.W.T + self.b)
            outputs.append(hidden @ self.V.T)
        return np.array(outputs)

    def to_onnx(self) -> "onnx.ModelProto":
        """The network as a float32 ONNX model around the standard `RNN` operator."""
        from uat.recurrent.export import build_model

        return build_model(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the ONNX file. If that fails, a file already at `path` is left as it was."""
        write_atomic(Path(path), self._serialized)

    @property
    def _serialized(self) -> bytes:
        return bytes(self.to_onnx().SerializeToString())


def stack(state: Shallow, output: Shallow) -> RecurrentNetwork:
    """Stack `G(s, x) = C₀ σ(A s + B x + b)` and `H(s, x) = D σ(A′ s + B′ x + b′)`.

    The result outputs exactly `H(sₜ₋₁, xₜ)`, where `sₜ = G(sₜ₋₁, xₜ) + σ(0)`. Its hidden units are
    those of `G`, then `n` constant ones, then those of `H`. The state is read from the first two
    groups by `C = [C₀ I]`, so the constant units can carry the first state; from then on they add
    `σ(0)`.
    """
    n = len(state.output)
    fan_in = state.weight.shape[1]
    if state.activation != output.activation or not n <= fan_in == output.weight.shape[1]:
        raise InputError("the two networks must share their activation and take (state, input)")

    def zeros(*shape: int) -> Array:
        return np.zeros(shape, dtype=state.weight.dtype)

    identity = np.eye(n, dtype=state.weight.dtype)
    weight = np.vstack([state.weight, zeros(n, fan_in), output.weight])
    readout = np.hstack([state.output, identity, zeros(n, output.width)])
    return RecurrentNetwork(
        U=weight[:, :n] @ readout,
        W=weight[:, n:],
        b=np.concatenate([state.bias, zeros(n), output.bias]),
        V=np.hstack([zeros(len(output.output), state.width + n), output.output]),
        E=np.vstack([zeros(state.width, n), identity, zeros(output.width, n)]),
        activation=state.activation,
    )
