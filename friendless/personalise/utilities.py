"""From the log of showings to what the model learns from."""

import math
from collections.abc import Mapping
from datetime import date

import numpy as np

from friendless.days import DaySet
from friendless.personalise.showings import Floats, Ints, Showings, tally

# The weights of a like and of a play: with no evidence that what is shown changes what is played, and with proof.
LIKE_WEIGHTS = (1.0, 0.1)
PLAY_WEIGHTS = (0.4, 1.0)
ANSWER_SHOWINGS = 2  # saying that something appeals, or does not, counts as so many mild reactions
ANSWER_UTILITY = 0.3


def features(uses_files: bool, nudged: bool, visible: bool, board_views: int, badge_views: int) -> Floats:
    """Describe how a member uses the bot, on scales of about −1 to 1. Nothing comes from their shelf."""
    habits = [1.0 if flag else -1.0 for flag in (uses_files, nudged, visible)]
    views = board_views + badge_views
    leaning = 2 * (board_views - badge_views) / (views + 2)
    activity = min(math.log1p(views), 4) / 2 - 1
    return np.array([*habits, leaning, activity])


def utilities(log: Showings, play_days: Mapping[int, DaySet], today: date) -> Showings:
    """Score each showing by its response, and by whether a play followed within a week.

    A play is measured from the member's own usual rate: someone who plays every week does not thereby like everything.
    """
    log = log.only(_one_a_day(log))
    days = np.rint(log.weeks * 7).astype(np.int64)
    pairs = zip(log.users.tolist(), days.tolist(), strict=True)
    played = np.array([play_days[member].any_in_week(date.fromordinal(day + 1)) for member, day in pairs], dtype=bool)
    known = days + 7 <= today.toordinal()  # counting a play before its week is over would flatter what is new
    _, rows = np.unique(log.users, return_inverse=True)
    usual_rate = np.bincount(rows, played & known) / np.maximum(np.bincount(rows, known), 1)
    surprise: Floats = np.where(known, played - usual_rate[rows], 0.0)

    trust = trust_in_plays(rows, log.elements, days // 7, surprise)
    like_weight, play_weight = (np.interp(trust, (0, 1), weights) for weights in (LIKE_WEIGHTS, PLAY_WEIGHTS))
    return Showings(log.users, log.elements, like_weight * log.utilities + play_weight * surprise, log.weeks)


def trust_in_plays(rows: Ints, elements: Ints, weeks: Ints, surprise: Floats) -> float:
    """Measure, from 0 to 1, how far members agree that some elements are followed by more plays than others.

    Each element has a score statistic, clustered by member. The result is the share of their sum of squares that
    chance does not explain: the positive-part shrinkage of James and Stein, "Estimation with Quadratic Loss" (1961),
    with a standard deviation to spare.
    """
    if not surprise.any():
        return 0.0
    _, week_rows = np.unique(weeks, return_inverse=True)
    of_season = (np.bincount(week_rows, surprise) / np.bincount(week_rows))[week_rows]  # everyone plays at New Year
    by_member = tally(elements, rows, (elements.max() + 1, rows.max() + 1), surprise - of_season)
    variances = (by_member**2).sum(axis=1)
    tried = variances > 1e-9
    statistic = float((by_member.sum(axis=1)[tried] ** 2 / variances[tried]).sum())
    by_chance = int(tried.sum()) + math.sqrt(2 * tried.sum())
    return 1 - by_chance / statistic if statistic > by_chance else 0.0


def answer_utilities(answers: Showings) -> Showings:
    """Turn answers of +1 and −1 into the showings that they count as."""
    repeated = answers.only(np.repeat(np.arange(len(answers.users)), ANSWER_SHOWINGS))
    return Showings(repeated.users, repeated.elements, ANSWER_UTILITY * repeated.utilities, repeated.weeks)


def _one_a_day(log: Showings) -> Ints:
    """Find the places of one showing for each member, element and day: the last with a response, if any has one."""
    order = np.lexsort((-np.arange(len(log.users)), log.utilities == 0, log.weeks, log.elements, log.users))
    new_member = np.diff(log.users[order]) != 0
    new_element = np.diff(log.elements[order]) != 0
    new_day = np.diff(log.weeks[order]) != 0
    is_first = np.ones(len(order), dtype=bool)
    is_first[1:] = new_member | new_element | new_day
    return order[is_first]
