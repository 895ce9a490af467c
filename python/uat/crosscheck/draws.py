"""Rationals, grids and networks for the instances."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate
from math import prod

import numpy as np
from numpy.random import Generator

from uat.crosscheck.reference import Net
from uat.recurrent.activations import Array


def exact(values: Iterable[float | Fraction]) -> list[Fraction]:
    """The exact values of some numbers."""
    return [Fraction(value) for value in values]


def rationals(rng: Generator, count: int, low: int = -99) -> list[Fraction]:
    """Small fractions with numerators from `low` on."""
    return [Fraction(*pair) for pair in rng.integers((low, 1), (100, 13), (count, 2)).tolist()]


def rational_array(rng: Generator, *shape: int) -> Array:
    """An array of small fractions."""
    return np.array(rationals(rng, prod(shape)), dtype=object).reshape(shape)


def increasing(rng: Generator, count: int) -> list[Fraction]:
    """Unevenly spaced increasing points, starting on either side of zero."""
    return list(accumulate(rationals(rng, count - 1, low=1), initial=rationals(rng, 1)[0]))


def evenly(low: Fraction | int, high: Fraction | int, cells: int) -> list[Fraction]:
    """The uniform grid with this many cells."""
    return [low + Fraction((high - low) * j, cells) for j in range(cells + 1)]


def between(rng: Generator, low: Fraction, high: Fraction, count: int) -> list[Fraction]:
    """Points of a closed interval."""
    return [low + (high - low) * j / 997 for j in rng.integers(0, 998, count).tolist()]


def network(rng: Generator, width: int) -> Net:
    """A network with units that face either way, and now and then a constant one."""
    bias, *rest = rationals(rng, 3 * width + 1, low=-30)
    return Net(bias, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True)))
