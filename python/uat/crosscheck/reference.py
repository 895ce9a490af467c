"""The Python side of the exact comparisons, written from the mathematics and not from the Lean.

Where there is a choice it takes another road: the chord instead of the hinges, the binomial
formula instead of repeated differences, a closed form instead of a recursion.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import comb

Numbers = Sequence[Fraction]


def relu(t: Fraction) -> Fraction:
    """The positive part."""
    return (t + abs(t)) / 2


@dataclass(frozen=True)
class Net:
    """A network with one input. Each unit is a coefficient, a weight and a bias."""

    bias: Fraction
    units: Sequence[tuple[Fraction, Fraction, Fraction]]

    @classmethod
    def of_hinges(cls, bias: Fraction, coefficients: Numbers, kinks: Numbers) -> "Net":
        """The network `bias + ∑ a (t - k)₊`."""
        return cls(bias, [(a, Fraction(1), -k) for a, k in zip(coefficients, kinks, strict=True)])

    @property
    def row(self) -> list[Fraction]:
        """All the weights, as the runner reads and writes them."""
        return [self.bias, *(number for unit in self.units for number in unit)]

    def __call__(self, t: Fraction, sigma: Callable[[Fraction], Fraction] = relu) -> Fraction:
        """The output at `t`."""
        return self.bias + sum(a * sigma(w * t + b) for a, w, b in self.units)


def descend(net: Net, samples: Sequence[tuple[Fraction, Fraction]], rate: Fraction) -> Net:
    """One step of gradient descent on the squared loss of a ReLU network, by backpropagation."""
    pulls = [(x, 2 * rate * (net(x) - y)) for x, y in samples]
    units = []
    for a, w, b in net.units:
        active = [(x, pull) for x, pull in pulls if w * x + b > 0]
        along, total = sum(x * pull for x, pull in active), sum(pull for _, pull in active)
        units.append((a - w * along - b * total, w - a * along, b - a * total))
    return Net(net.bias - sum(pull for _, pull in pulls), units)


def slopes(x: Numbers, y: Numbers) -> list[Fraction]:
    """The slope over each cell of a grid."""
    return [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairwise(zip(x, y, strict=True))]


def interpolant(x: Numbers, y: Numbers) -> Net:
    """The hinges whose coefficients are the increments of the slope, the last one first."""
    increments = [after - before for before, after in pairwise([Fraction(0), *slopes(x, y)])]
    return Net.of_hinges(y[0], increments[::-1], x[-2::-1])


def chord(x: Numbers, y: Numbers, t: Fraction) -> Fraction:
    """The piecewise-linear function through the points, its end pieces continued."""
    i = min(max(bisect_right(x, t), 1), len(x) - 1)
    share = (t - x[i - 1]) / (x[i] - x[i - 1])
    return (1 - share) * y[i - 1] + share * y[i]


def trapezoid(corners: Numbers, t: Fraction) -> Fraction:
    """The lower of the two ramps, kept between 0 and 1."""
    a, b, c, d = corners
    return relu(min((t - a) / (b - a), Fraction(1), (d - t) / (d - c)))


def trapezoid_hinges(corners: Numbers) -> Net:
    """The four hinges of the trapezoid."""
    a, b, c, d = corners
    rise, fall = 1 / (b - a), 1 / (d - c)
    return Net.of_hinges(Fraction(0), [rise, -rise, -fall, fall], corners)


def sawtooth(k: int, t: Fraction) -> Fraction:
    """The `k`-fold tent map on `[0, 1]`: the distance from `2ᵏ t` to the nearest even number."""
    return 1 - abs(Fraction(2) ** k * t % 2 - 1)


def polynomial(coefficients: Numbers) -> Callable[[Fraction], Fraction]:
    """The polynomial with these coefficients, constant term first."""
    return lambda t: sum((c * t**i for i, c in enumerate(coefficients)), Fraction(0))


def difference(values: Numbers) -> Fraction:
    """The difference of order `n` of `n + 1` values at even steps."""
    n = len(values) - 1
    return sum(((-1) ** (n - i) * comb(n, i) * v for i, v in enumerate(values)), Fraction(0))


def error_bound(delta: Fraction, lipschitz: Fraction, t: int) -> Fraction:
    """The geometric sum `δ (1 + L + … + Lᵗ⁻¹)`."""
    return delta * t if lipschitz == 1 else delta * (lipschitz**t - 1) / (lipschitz - 1)


def distance(values: Iterable[Fraction], others: Iterable[Fraction]) -> Fraction:
    """The largest difference between corresponding values."""
    return max(abs(value - other) for value, other in zip(values, others, strict=True))
