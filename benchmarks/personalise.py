"""Measure the personalisation model: ``OPENBLAS_NUM_THREADS=1 python -m benchmarks.personalise``.

Needs the ``bench`` dependency group. The survey is read from ``../shared`` when it is there.
"""

import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import surprise

from friendless.personalise import Floats, Ints, Showings, fit_factors, train

SURVEY = Path(__file__).resolve().parents[2] / "shared/judge/data/young_people_hobbies.csv"
SURVEY_FEATURE_COLUMNS = 6
OBSERVED_SHARE = 0.3
TUNING_SPLIT, REPORTED_SPLITS = 100, range(5)
USERS, ELEMENTS, SHOWINGS, RANK, PASSES, WEEKS = 100_000, 30, 1_000_000, 4, 10, 52

Predictor = Callable[[Ints, Ints, Floats, tuple[int, int]], Floats]


def trainset(users: Ints, elements: Ints, ratings: Floats) -> surprise.Trainset:
    frame = pd.DataFrame({"user": users, "element": elements, "rating": ratings})
    return surprise.Dataset.load_from_df(frame, surprise.Reader()).build_full_trainset()


def ours(users: Ints, elements: Ints, ratings: Floats, shape: tuple[int, int], *, rank: int, ridge: float) -> Floats:
    return fit_factors(users, elements, ratings, shape, rank=rank, ridge=ridge, biases=True).predict()


def theirs(users: Ints, elements: Ints, ratings: Floats, shape: tuple[int, int], **settings: float) -> Floats:
    svd = surprise.SVD(random_state=0, **settings).fit(trainset(users, elements, ratings))
    return np.array([[svd.predict(user, element).est for element in range(shape[1])] for user in range(shape[0])])


def held_out_rmse(matrix: Floats, predictor: Predictor, split: int) -> float:
    seen = np.random.default_rng(split).random(matrix.shape) < OBSERVED_SHARE
    users, elements = np.nonzero(seen)
    errors = predictor(users, elements, matrix[seen], matrix.shape).clip(1, 5) - matrix
    return float(np.sqrt(np.mean(errors[~seen] ** 2)))


def survey_accuracy() -> None:
    if not SURVEY.exists():
        print(f"Survey RMSE: skipped, because {SURVEY} is missing")
        return
    matrix = np.loadtxt(SURVEY, delimiter=",", skiprows=1)[:, SURVEY_FEATURE_COLUMNS:]
    candidates = {
        "fit_factors": [partial(ours, rank=rank, ridge=ridge) for rank in (4, 8, 16) for ridge in (5, 10, 15, 20)],
        "surprise SVD": [
            partial(theirs, n_factors=factors, reg_all=ridge, n_epochs=epochs)
            for factors in (30, 100, 300)
            for ridge in (0.1, 0.15)
            for epochs in (100, 200)
        ],
    }
    print("Survey, held-out RMSE (mean of five splits, settings chosen on a sixth)")
    for name, predictors in candidates.items():
        best = min(predictors, key=lambda predictor: held_out_rmse(matrix, predictor, TUNING_SPLIT))
        error = np.mean([held_out_rmse(matrix, best, split) for split in REPORTED_SPLITS])
        print(f"  {name:<14}{error:.3f}  {best.keywords}")


def low_rank_tastes(rng: np.random.Generator) -> Floats:
    return rng.normal(size=(USERS, RANK)) @ rng.normal(0, 0.4, (RANK, ELEMENTS))


def fit_speed() -> None:
    rng = np.random.default_rng(0)
    users, elements = np.divmod(rng.choice(USERS * ELEMENTS, SHOWINGS, replace=False), ELEMENTS)
    ratings = (3 + low_rank_tastes(rng)[users, elements] + rng.normal(0, 0.5, SHOWINGS)).clip(1, 5)
    prepared = trainset(users, elements, ratings)  # not timed, which favours surprise
    fits = (
        lambda: fit_factors(
            users, elements, ratings, (USERS, ELEMENTS), rank=RANK, ridge=5, biases=True, sweeps=PASSES
        ),
        lambda: surprise.SVD(n_factors=RANK, n_epochs=PASSES).fit(prepared),
    )
    our_time, their_time = (np.median(timeit.repeat(fit, timer=time.process_time, repeat=3, number=1)) for fit in fits)
    print(f"Fitting {SHOWINGS:,} observations of {USERS:,} users (rank {RANK}, {PASSES} passes, median of three)")
    print(f"  fit_factors {our_time:.2f} s, surprise SVD {their_time:.2f} s: {their_time / our_time:.1f}× as fast")


def retraining(n_users: int, n_showings: int) -> None:
    rng = np.random.default_rng(0)
    users, elements = rng.integers(n_users, size=n_showings), rng.integers(ELEMENTS, size=n_showings)
    liking = low_rank_tastes(rng)[users, elements] + rng.normal(size=n_showings)
    reactions = np.where(abs(liking) > 1.5, np.sign(liking), 0.0)
    log = Showings(users, elements, reactions, rng.uniform(0, WEEKS, n_showings))
    names = [f"element {number}" for number in range(ELEMENTS)]
    features = rng.normal(size=(n_users, 5))
    retrain = partial(train, names, log, np.arange(n_users), features, now=WEEKS, seed=0)

    start = time.process_time()
    model = retrain()
    tastes = dict(model.tastes())
    seconds = time.process_time() - start
    tracemalloc.start()  # on a run of its own, since tracing slows it
    dict(retrain().tastes())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    print(f"Retraining the bot's model: {n_users:,} users, {n_showings:,} showings, {ELEMENTS} elements")
    print(f"  {seconds:.1f} s, peak {peak / 1e6:.0f} MB allocated")
    print(f"  population model {len(model.population.to_bytes()):,} bytes, taste {len(tastes[0])} bytes")
    for who, taste in (("member", tastes[0]), ("newcomer", None)):
        estimate = partial(model.population.estimate, names, taste, features[0])
        total = timeit.timeit(estimate, timer=time.process_time, number=1000)
        print(f"  estimate for a {who}: {total * 1000:.0f} µs")


def main() -> None:
    print("Times are CPU time.")
    survey_accuracy()
    fit_speed()
    retraining(25, 1000)
    retraining(USERS, SHOWINGS)


if __name__ == "__main__":
    main()
