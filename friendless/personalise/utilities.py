"""From the log of showings to what the model learns from."""

import math
from collections.abc import Mapping
from datetime import date

import numpy as np

from friendless.days import DaySet
from friendless.personalise import Floats, Ints, Showings

PLAY_BONUS = 0.4  # beside +1 for a like


def features(uses_files: bool, nudged: bool, visible: bool, board_views: int, badge_views: int) -> Floats:
    """Describe how a member uses the bot, on scales of about −1 to 1. Nothing comes from their shelf."""
    habits = [1.0 if flag else -1.0 for flag in (uses_files, nudged, visible)]
    views = board_views + badge_views
    leaning = 2 * (board_views - badge_views) / (views + 2)
    activity = min(math.log1p(views), 4) / 2 - 1
    return np.array([*habits, leaning, activity])


def utilities(
    members: Ints, elements: Ints, responses: Ints, days: Ints, play_days: Mapping[int, DaySet], today: date
) -> Showings:
    """Score each showing: its response, plus a bonus for a play in the week after. `days` are ordinals.

    The bonus is measured from the member's own usual rate: someone who plays every week does not thereby
    like everything.
    """
    kept = _one_a_day(members, elements, responses, days)
    members, elements, responses, days = members[kept], elements[kept], responses[kept], days[kept]

    pairs = zip(members.tolist(), days.tolist(), strict=True)
    played = np.array([play_days[member].any_in_week(date.fromordinal(day + 1)) for member, day in pairs], dtype=bool)
    week_is_over = days + 7 < today.toordinal()
    known = played | week_is_over
    _, rows = np.unique(members, return_inverse=True)
    usual_rate = np.bincount(rows, played) / (np.bincount(rows, known) + 1)
    bonus: Floats = np.where(known, PLAY_BONUS * (played - usual_rate[rows]), 0.0)
    return Showings(members, elements, responses.astype(np.float64) + bonus, weeks=days / 7)


def _one_a_day(members: Ints, elements: Ints, responses: Ints, days: Ints) -> Ints:
    """Find the places of one showing for each member, element and day. Any response beats silence."""
    order = np.lexsort((-np.abs(responses), days, elements, members))
    new_member = np.diff(members[order]) != 0
    new_element = np.diff(elements[order]) != 0
    new_day = np.diff(days[order]) != 0
    is_first = np.ones(len(order), dtype=bool)
    is_first[1:] = new_member | new_element | new_day
    return order[is_first]
