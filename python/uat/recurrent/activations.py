"""The activations that the package can fit and that ONNX's `RNN` operator can run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from uat.errors import InputError

Array = NDArray[Any]


@dataclass(frozen=True)
class Activation:
    """An activation, with its derivative written as a function of its value."""

    name: str
    apply: Callable[[Array], Array]
    slope: Callable[[Array], Array]
    reach: float = 1.0
    """The scale of the arguments over which it bends."""

    def __reduce__(self) -> tuple[Callable[[str], "Activation"], tuple[str]]:
        return activation_named, (self.name,)


TANH = Activation("tanh", np.tanh, lambda h: 1 - h * h)
SIGMOID = Activation("sigmoid", lambda z: 0.5 + 0.5 * np.tanh(z / 2), lambda h: h * (1 - h), 2.0)
RELU = Activation("relu", lambda z: np.maximum(z, 0), np.sign)
ACTIVATIONS = {known.name: known for known in (TANH, SIGMOID, RELU)}


def activation_named(name: str) -> Activation:
    """Look an activation up, in any letter case."""
    try:
        return ACTIVATIONS[str(name).lower()]
    except KeyError:
        raise InputError(
            f"unknown activation {name!r}: choose one of {', '.join(ACTIVATIONS)}"
        ) from None
