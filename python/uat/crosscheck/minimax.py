"""Best uniform approximation by linear programming: what the proved floors are held against."""

import numpy as np
from scipy.optimize import linprog

from uat.crosscheck.harness import expect
from uat.recurrent.activations import Array

TOLERANCE = 1e-7
"""How far the solver may be from the optimum."""


def minimax(features: Array, target: Array) -> tuple[Array, float]:
    """The combination of columns that is nearest to `target` at its worst row, and its error."""
    slack = -np.ones((len(target), 1))
    solution = linprog(
        np.eye(features.shape[1] + 1)[-1],
        A_ub=np.block([[features, slack], [-features, slack]]),
        b_ub=np.concatenate([target, -target]),
        bounds=(None, None),
    )
    expect(solution.success, f"the linear program was solved ({solution.message})")
    weights = solution.x[:-1]
    return weights, float(np.abs(features @ weights - target).max())


def span_minimax(features: Array, target: Array) -> tuple[Array, float]:
    """`minimax` for columns that may be dependent, through an orthonormal basis of their span."""
    basis, sizes, rotation = np.linalg.svd(features, full_matrices=False)
    rank = int(np.sum(sizes > 1e-10 * sizes[0]))
    weights, error = minimax(basis[:, :rank], target)
    return rotation[:rank].T @ (weights / sizes[:rank]), error
