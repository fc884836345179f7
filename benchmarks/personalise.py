"""Time the training that the bot runs: ``OPENBLAS_NUM_THREADS=1 python -m benchmarks.personalise``."""

import time
import timeit
from datetime import date
from functools import partial

import numpy as np

from friendless.personalise import Floats, PopulationModel
from friendless.personalise.fitting import Lesson, Seen, Trainee, fit

USERS, ELEMENTS, SHOWINGS, RANK, WEEKS = 100_000, 30, 1_000_000, 4, 52


def low_rank_tastes(rng: np.random.Generator) -> Floats:
    return rng.normal(size=(USERS, RANK)) @ rng.normal(0, 0.4, (RANK, ELEMENTS))


def retraining(n_users: int, n_showings: int) -> None:
    rng = np.random.default_rng(0)
    users, elements = rng.integers(n_users, size=n_showings), rng.integers(ELEMENTS, size=n_showings)
    liking = low_rank_tastes(rng)[users, elements] + rng.normal(size=n_showings)
    reactions = np.where(abs(liking) > 1.5, np.sign(liking), 0.0)
    today = date(2026, 3, 2)
    days = today.toordinal() - rng.integers(7 * WEEKS, size=n_showings)
    names = [f"element {number}" for number in range(ELEMENTS)]
    features = rng.normal(size=(n_users, 5))
    trainees = [Trainee(user, rng.bytes(100), row, 0) for user, row in enumerate(features)]
    log = Seen(*(column.tolist() for column in (users, elements, reactions, days)))
    lesson = Lesson(names, trainees, log, Seen([], [], [], []), today)

    print(f"Retraining: {n_users:,} members, {n_showings:,} showings, {ELEMENTS} elements")
    checkpoint = b""
    for label in ("from scratch", "carrying on"):
        start = time.process_time()
        fitted = fit(lesson, checkpoint)
        print(f"  {label}: {time.process_time() - start:.2f} s")
        checkpoint = fitted.checkpoint
    population, first_taste = PopulationModel.from_bytes(fitted.population), fitted.members[0][1]
    print(f"  bytes: population {len(fitted.population):,}, checkpoint {len(checkpoint):,}, taste {len(first_taste)}")
    for who, taste in (("member", first_taste), ("newcomer", None)):
        estimate = partial(population.estimate, names, taste, features[0])
        total = timeit.timeit(estimate, timer=time.process_time, number=1000)
        print(f"  estimate for a {who}: {total * 1000:.0f} µs")


def main() -> None:
    print("Times are CPU time.")
    retraining(25, 1000)
    retraining(USERS, SHOWINGS)


if __name__ == "__main__":
    main()
