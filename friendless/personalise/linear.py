"""Solve thousands of tiny linear systems at once.

The batch is the last axis, so each step is one long vector operation. For systems this
small that is several times faster than ``numpy.linalg``, which calls LAPACK once for each.
"""

import numpy as np

from friendless.personalise.showings import Floats


def grams(design: Floats, weights: Floats, ridge: float) -> Floats:
    """Compute ``design · diag(w) · designᵀ + ridge · I`` for each row ``w`` of ``weights``."""
    size, length = design.shape
    products = (design[:, None] * design).reshape(size * size, length)
    flat = products @ weights.T
    flat[:: size + 1] += ridge  # the diagonal
    return flat.reshape(size, size, len(weights))


def cholesky(matrices: Floats) -> Floats:
    """Compute the lower-triangular roots of positive-definite matrices."""
    root = np.zeros_like(matrices)
    for j in range(len(matrices)):
        column = matrices[j:, j] - np.einsum("ikn,kn->in", root[j:, :j], root[j, :j])
        root[j:, j] = column / np.sqrt(column[0])
    return root


def solve_lower(root: Floats, right: Floats) -> Floats:
    """Solve ``root · x = right``. Further right-hand sides go on the middle axes of ``right``."""
    solved = np.empty((*right.shape[:-1], root.shape[-1]))
    for i in range(len(root)):
        known = np.einsum("kn,k...n->...n", root[i, :i], solved[:i])
        solved[i] = (right[i] - known) / root[i, i]
    return solved


def solve_upper(root: Floats, right: Floats) -> Floats:
    """Solve ``rootᵀ · x = right``."""
    # With its rows and columns reversed, an upper triangle is a lower one.
    reversed_transpose = root[::-1, ::-1].swapaxes(0, 1)
    return solve_lower(reversed_transpose, right[::-1])[::-1]
