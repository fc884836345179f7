"""From the log of showings to what the model learns from."""

import math
from collections.abc import Mapping
from datetime import date

import numpy as np

from friendless.days import DaySet
from friendless.personalise import Floats, Ints, Showings

PLAY_BONUS = 0.4  # beside +1 for a like


def features(uses_files: bool, nudged: bool, visible: bool, board_views: int, badge_views: int) -> Floats:
    """How a member uses the bot, each on a scale of about −1 to 1. Nothing from their shelf."""
    habits = [2.0 * flag - 1 for flag in (uses_files, nudged, visible)]
    leaning = (board_views - badge_views) / (board_views + badge_views + 2)
    return np.array([*habits, 2 * leaning, min(math.log1p(board_views + badge_views), 4) / 2 - 1])


def utilities(
    members: Ints, elements: Ints, responses: Ints, days: Ints, play_days: Mapping[int, DaySet], today: date
) -> Showings:
    """A response, plus a bonus for a play in the week after. `days` are ordinals.

    The bonus is measured from the member's own usual rate: someone who plays every week does not thereby
    like everything.
    """
    # One element shown again and again on one day is one showing, and any response beats silence.
    order = np.lexsort((-np.abs(responses), days, elements, members))
    members, elements, responses, days = members[order], elements[order], responses[order], days[order]
    first = np.ones(len(order), dtype=bool)
    first[1:] = (np.diff(members) != 0) | (np.diff(elements) != 0) | (np.diff(days) != 0)
    members, elements, responses, days = members[first], elements[first], responses[first], days[first]

    pairs = zip(members.tolist(), days.tolist(), strict=True)
    played = np.array([play_days[member].any_in_week(date.fromordinal(day + 1)) for member, day in pairs], dtype=bool)
    known = played | (days + 7 < today.toordinal())
    _, rows = np.unique(members, return_inverse=True)
    usual = np.bincount(rows, played) / (np.bincount(rows, known) + 1)
    return Showings(members, elements, responses + PLAY_BONUS * known * (played - usual[rows]), days / 7)
