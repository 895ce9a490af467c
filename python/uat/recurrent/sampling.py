"""Random runs that reach the edges of what a system can do, and points that cover them evenly."""

import numpy as np

from uat.recurrent.activations import Array
from uat.recurrent.shallow import half_range
from uat.recurrent.system import System


def box_points(box: Array, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """Points of a box, with a fifth of the coordinates at their ends, where fits are worst."""
    return _place(box, rng.uniform(-1.25, 1.25, (*shape, len(box))))


def draw_runs(
    system: System, steps: int, count: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """First states and inputs for `count` runs.

    White noise averages out and never takes a system far. So each run holds its input for random
    times, from one step to the whole run, and half of the runs use only the corners of the box.
    """
    box = system.input_box
    levels = rng.uniform(-1, 1, (steps, count, len(box)))
    levels[:, ::2] = np.sign(levels[:, ::2])
    switches = rng.random((steps, count)) < (3.0 * steps) ** rng.uniform(-1, 0.2, count)
    last_switch = np.maximum.accumulate(np.arange(steps)[:, None] * switches)
    held = levels[last_switch, np.arange(count)]
    return box_points(system.state_box, (count,), rng), _place(box, held)


def explore(
    system: System, steps: int, count: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Runs bred to reach rare states, such as those that only a resonant input leads to.

    At intervals, runs in crowded places are dropped, and those in lonely places are branched.
    """
    first, inputs = draw_runs(system, steps, count, rng)
    states = first
    stage = max(2, steps // 16)
    for end in range(stage, steps, stage):
        states = system.states(states, inputs[end - stage : end], start=end - stage)[-1]
        parents = np.resize(_spread(states, count, rng)[: count // 4 + 1], count)
        first, states, inputs[:end] = first[parents], states[parents], inputs[:end, parents]
    return first, inputs


def cover(states: Array, count: int, rng: np.random.Generator) -> Array:
    """`count` points spread evenly around `states`, so that rare states weigh as much as any.

    The network's state strays from the true one, so the points are shaken to fill a neighbourhood.
    They stay within the range of each coordinate, beyond which the system may be undefined.
    """
    chosen = states[np.resize(_spread(states, count, rng), count)]
    shaken = chosen + 0.03 * half_range(states) * rng.normal(size=chosen.shape)
    clipped: Array = np.clip(shaken, states.min(axis=0), states.max(axis=0))
    return clipped


def _spread(states: Array, count: int, rng: np.random.Generator) -> Array:
    """Indices of all states: one from each cell of a grid fit for `count`, then a second, …"""
    side = max(3.0, count ** (1 / states.shape[1]) / 2)
    cells = np.floor((states - states.min(axis=0)) / half_range(states) * side / 2)
    luck = rng.random(len(states))
    order = np.lexsort([luck, *cells.T])
    starts = np.r_[True, np.diff(cells[order], axis=0).any(axis=1)]
    position = np.arange(len(states))
    rank_in_cell = position - np.maximum.accumulate(position * starts)
    return order[np.argsort(rank_in_cell + rng.random(len(states)))]


def _place(box: Array, unit: Array) -> Array:
    """Map `[-1, 1]` to each side of the box, and what lies beyond to its ends."""
    low, high = box.T
    placed: Array = np.clip(low + (high - low) * (unit + 1) / 2, low, high)
    return placed
