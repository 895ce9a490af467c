"""Recurrent networks that track dynamical systems, built as in the proof that they exist."""

from uat.recurrent import systems
from uat.recurrent.fitting import RecurrentFit, ToleranceError, fit
from uat.recurrent.network import RecurrentNetwork, stack
from uat.recurrent.shallow import Shallow
from uat.recurrent.system import InvalidSystemError, System

__all__ = [
    "InvalidSystemError",
    "RecurrentFit",
    "RecurrentNetwork",
    "Shallow",
    "System",
    "ToleranceError",
    "fit",
    "stack",
    "systems",
]
