import numpy as np
import pytest

from friendless.personalise import fit_factors
from friendless.personalise.linear import cholesky, grams, solve_lower, solve_upper


def fit_where(seen, matrix, **options):
    return fit_factors(*np.nonzero(seen), matrix[seen], matrix.shape, **options)


@pytest.mark.parametrize("seed", range(3))
def test_recovers_the_hidden_cells_of_a_low_rank_matrix(seed):
    rng = np.random.default_rng(seed)
    matrix = rng.normal(size=(80, 3)) @ rng.normal(size=(3, 30))
    seen = rng.random(matrix.shape) < 0.5
    predicted = fit_where(seen, matrix, rank=3, sweeps=60).predict()
    np.testing.assert_allclose(predicted[~seen], matrix[~seen], atol=1e-3)


def test_biases_recover_an_additive_matrix_without_factors():
    rng = np.random.default_rng(0)
    matrix = 3 + rng.normal(size=(40, 1)) + rng.normal(size=20)
    seen = rng.random(matrix.shape) < 0.5
    np.testing.assert_allclose(fit_where(seen, matrix, rank=0, biases=True).predict(), matrix, atol=1e-3)


def test_ridge_on_a_full_matrix_subtracts_itself_from_the_singular_values():
    matrix = np.random.default_rng(0).normal(size=(12, 6))
    left, singular, right = np.linalg.svd(matrix)
    expected = left[:, :2] * (singular[:2] - 1.5) @ right[:2]
    fitted = fit_where(np.ones(matrix.shape, bool), matrix, rank=2, ridge=1.5, sweeps=500)
    np.testing.assert_allclose(fitted.predict(), expected, atol=1e-6)


def test_a_repeated_cell_is_averaged_and_an_unseen_one_stays_at_zero():
    fitted = fit_factors(np.array([0, 0]), np.array([0, 0]), np.array([1.0, 2.0]), (2, 2), rank=1)
    np.testing.assert_allclose(fitted.predict(), [[1.5, 0], [0, 0]], atol=1e-3)


@pytest.mark.parametrize("options", [{"rank": -1}, {"rank": 1, "ridge": 0}, {"rank": 1, "sweeps": 0}])
def test_unusable_settings_are_refused(options):
    with pytest.raises(ValueError, match="must be positive"):
        fit_where(np.ones((2, 2), bool), np.ones((2, 2)), **options)


def test_batched_solves_agree_with_lapack():
    rng = np.random.default_rng(0)
    design, weights, right = rng.normal(size=(4, 9)), rng.random((6, 9)), rng.normal(size=(4, 3, 6))
    root = cholesky(grams(design, weights, 0.5))
    solved = solve_upper(root, solve_lower(root, right))
    for index, row in enumerate(weights):
        expected = np.linalg.solve(design @ np.diag(row) @ design.T + 0.5 * np.eye(4), right[..., index])
        np.testing.assert_allclose(solved[..., index], expected)
