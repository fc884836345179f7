import numpy as np
import pytest

from friendless.personalise import LONGEST_RUN, Estimate, Policy, PopulationModel, Showings, pick, train
from friendless.personalise.checksum import verified_payload, with_checksum
from friendless.personalise.observations import Observations
from friendless.personalise.parameters import Parameters
from friendless.personalise.posterior import Posterior

NAMES = ["points", "streak", "dust", "dimes"]
# Lovers of boards, lovers of badges, and people who want neither.
KINDS = np.array([[0.6, 0.6, -0.4, -0.4], [-0.4, -0.4, 0.6, 0.6], [-0.5, -0.5, -0.5, -0.5]])
KIND = np.repeat([0, 1, 2], [10, 10, 5])
USERS = 2**62 - np.arange(25)
FEATURES = np.eye(3)[KIND] * 2
EMPTY = Showings(np.zeros(0, int), np.zeros(0, int), np.zeros(0), np.zeros(0))


def reactions(utilities, rng):
    return np.sign(utilities) * (rng.random(len(utilities)) < abs(utilities))


def club_log(swap_week=np.inf):
    rng = np.random.default_rng(0)
    rows, weeks = np.divmod(np.arange(25 * 60), 60)
    elements = rng.integers(4, size=len(rows))
    felt = np.where(weeks >= swap_week, 3 - elements, elements)
    return Showings(USERS[rows], elements, reactions(KINDS[KIND[rows], felt], rng), weeks.astype(float))


def picks(model):
    return [pick(model.population.estimate(NAMES, taste, np.zeros(3)), NAMES, []) for _, taste in model.tastes()]


@pytest.fixture(scope="module")
def model():
    return train(NAMES, club_log(), USERS, FEATURES, now=60, seed=0)


def test_each_group_sees_its_own_kind_and_refusers_see_nothing(model):
    chosen = picks(model)
    assert [user for user, _ in model.tastes()] == USERS.tolist()
    assert set(chosen[:10]) <= {"points", "streak"}
    assert set(chosen[10:20]) <= {"dust", "dimes"}
    assert chosen[20:] == [None] * 5


def test_a_recent_change_of_taste_outweighs_a_long_history():
    chosen = picks(train(NAMES, club_log(swap_week=46), USERS, np.zeros((25, 3)), now=60, seed=0))
    assert sum(name in {"dust", "dimes"} for name in chosen[:10]) >= 9


def test_a_newcomer_is_judged_by_features(model):
    assert pick(model.population.estimate(NAMES, None, FEATURES[0]), NAMES, []) in {"points", "streak"}
    assert pick(model.population.estimate(NAMES, None, FEATURES[10]), NAMES, []) in {"dust", "dimes"}


def test_a_new_element_joins_without_disturbing_the_rest(model):
    taste = next(model.tastes())[1]
    before, after = (model.population.estimate(names, taste, FEATURES[0]) for names in (NAMES, ["new", *NAMES]))
    assert before.mean.items() <= after.mean.items()
    assert after.mean["dust"] < after.mean["new"] < after.mean["points"]
    assert after.ucb["new"] > after.mean["new"]


def test_the_map_puts_members_towards_what_they_like(model):
    elements, users = model.map()
    assert ((users[:20] @ elements.T).argmax(axis=1) // 2 == KIND[:20]).all()


def test_a_stored_population_answers_the_same(model):
    stored = PopulationModel.from_bytes(model.population.to_bytes())
    for taste in (None, next(model.tastes())[1]):
        assert stored.estimate(NAMES, taste, FEATURES[0]) == model.population.estimate(NAMES, taste, FEATURES[0])


def test_damaged_and_foreign_bytes_are_refused(model):
    stored, taste = model.population.to_bytes(), next(model.tastes())[1]
    foreign = with_checksum(verified_payload(stored, b"friendless crowd 1"), b"friendless crowd 2")
    for bad in (b"", stored[:-1], stored[:-1] + bytes([stored[-1] ^ 1]), foreign):
        with pytest.raises(ValueError, match="damaged"):
            PopulationModel.from_bytes(bad)
    other = next(train(NAMES, EMPTY, USERS, FEATURES, now=0, seed=0).tastes())[1]
    for bad in (b"", taste[:-1], other):
        with pytest.raises(ValueError, match="damaged"):
            model.population.estimate(NAMES, bad, FEATURES[0])


def test_a_warm_start_and_small_batches_agree_with_a_cold_start(model, monkeypatch):
    warm = train(NAMES, club_log(), USERS, FEATURES, now=60, seed=1, start=model.last_draws)
    assert abs(warm.mean - model.mean)[:, :4].mean() < 0.04
    monkeypatch.setattr("friendless.personalise.model.BATCH", 20)
    batched = train(NAMES, club_log(), USERS, FEATURES, now=60, seed=1)
    assert abs(batched.mean - model.mean)[:, :4].mean() < 0.06


@pytest.mark.parametrize(("n_users", "n_features"), [(0, 5), (1, 5), (3, 0)])
def test_an_empty_log_still_has_something_to_try(n_users, n_features):
    model = train(NAMES, EMPTY, USERS[:n_users], np.zeros((n_users, n_features)), now=0, seed=0)
    assert pick(model.population.estimate(NAMES, None, np.zeros(n_features)), NAMES, []) in NAMES
    assert [part.shape for part in model.map()] == [(4, 2), (n_users, 2)]


@pytest.mark.parametrize(
    ("names", "users", "features", "message"),
    [
        (NAMES[:3], USERS, FEATURES, "index"),
        (NAMES, USERS[1:], FEATURES[1:], "everyone"),
        (NAMES, USERS, FEATURES[1:], "one row"),
        (NAMES, USERS, FEATURES * np.nan, "finite"),
    ],
)
def test_inconsistent_input_is_refused(names, users, features, message):
    with pytest.raises(ValueError, match=message):
        train(names, club_log(), users, features, now=60, seed=0)


def test_the_posterior_matches_dense_gaussian_conditioning():
    rng = np.random.default_rng(0)
    shared = Parameters.from_prior(5, 2, np.full((5, 1), 0.2), rng)
    counts, totals, features = rng.uniform(1, 9, (5, 1)), rng.normal(size=(5, 1)), rng.normal(size=(2, 1))
    prior = shared.loadings @ shared.loadings.T + shared.quirk_variance * np.eye(5)
    inverse = np.linalg.inv(prior + np.diag(0.2 / counts[:, 0]))
    centres = shared.popularity[:, None] + shared.slopes @ features + shared.profiles
    gaps = totals / counts - centres
    odds = np.exp(-0.5 * ((gaps * (inverse @ gaps)).sum(axis=0) + ((shared.centres.T - features) ** 2).sum(axis=0)))
    odds /= odds.sum()
    means = centres + prior @ inverse @ gaps
    mean, variance = Posterior(shared, Observations(counts, totals, features)).utilities()
    np.testing.assert_allclose(mean[:, 0], means @ odds)
    within = np.diag(prior - prior @ inverse @ prior)
    np.testing.assert_allclose(variance[:, 0], within + means**2 @ odds - (means @ odds) ** 2)


@pytest.mark.parametrize(
    ("second", "allowed", "recent", "expected"),
    [
        (0.95, "ab", "aa", "a"),
        (0.95, "ab", "aaa", "b"),
        (0.95, "ab", "baaa", "a"),
        (0.1, "ab", "a" * (LONGEST_RUN - 1), "a"),
        (0.1, "ab", "a" * LONGEST_RUN, "b"),
        (-0.1, "ab", "a" * LONGEST_RUN, "a"),
        (0.1, "b", "", "b"),
        (-0.1, "b", "", None),
        (0.1, "", "", None),
    ],
)
def test_pick_varies_only_among_what_is_allowed_and_worth_showing(second, allowed, recent, expected):
    ucb = {"a": 1.0, "b": second}
    assert pick(Estimate(ucb, ucb), set(allowed), list(recent)) == expected


def test_the_policy_learns_from_its_own_choices():
    rng, policy = np.random.default_rng(0), Policy(5, seed=0)
    truth = np.column_stack([np.zeros(25), KINDS[KIND]])
    earned = []
    for _ in range(20):
        chosen = policy.choose(USERS, np.zeros((25, 2)))
        utilities = truth[np.arange(25), chosen]
        policy.observe(USERS, chosen, reactions(utilities, rng))
        earned.append(utilities.mean())
    assert np.mean(earned[-8:]) > 0.7 * truth.max(axis=1).mean()
