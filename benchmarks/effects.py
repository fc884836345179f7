"""Check the measures of effect on a simulated club of 30 over a year, in which the truth is known.

``OPENBLAS_NUM_THREADS=1 python -m benchmarks.effects [nudges | picks] [runs] [seed]``

For nudges, each member has 40 unplayed games, each with about a 5% chance of a play in four weeks. For picks, each
gets one a week, and the elements that raise the chance of a play are drawn with no regard to who likes them.
"""

import sys
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.small_club import ELEMENTS, make_club, mean_and_error
from friendless import nudges
from friendless.days import DAY, WEEK
from friendless.effects import Effect, Pair, PickTrial, nudge_effect, pick_effect
from friendless.personalise import Policy
from friendless.shelf.games import NO_MARKS, Game

MEMBERS, WEEKS, PILE = 30, 52, 40
START = datetime(2026, 1, 5, 18, tzinfo=UTC)
USUAL_CHANCE = 0.05  # that a waiting game is played in four weeks


def nudged_year(seed: int, factor: float, nudged: int, every: int) -> list[Effect | None]:
    """What `/insights` would say every four weeks, if a nudge multiplies its game's chance by `factor`."""
    random = Random(seed)
    pairs, plays = [], []
    for member in range(nudged):
        keenness = random.uniform(0.4, 1.6)
        pile = {n: Game(n, str(n), 0, rating=random.uniform(6, 9)) for n in range(1, PILE + 1)}
        history: list[tuple[int, int, int | None]] = []  # the week, the game and its control, newest first
        for week in range(WEEKS):
            now = START + week * WEEK
            recent, controls = ([each[place] for each in history[:10]] for place in (1, 2))
            due = week % every == 0
            if due and (
                drawn := nudges.choose(list(pile.values()), NO_MARKS, {}, recent, now.date(), random, controls=controls)
            ):
                history.insert(0, (week, drawn.sent.game.id, drawn.control))
                if drawn.control:
                    pairs.append(Pair(member, now, "UTC", drawn.sent.game.id, drawn.control))
            urged = {game for sent, game, _ in history if week - sent < 4}
            for game in list(pile):
                chance = USUAL_CHANCE * keenness * (factor if game in urged else 1)
                if random.random() < 1 - (1 - chance) ** 0.25:
                    plays.append((member, game, now.date() + random.randrange(7) * DAY))
                    del pile[game]
    return [nudge_effect(pairs, plays, START + week * WEEK) for week in range(4, WEEKS + 1, 4)]


def check_nudges(runs: int = 100, first_seed: int = 0) -> None:
    for nudged, every in ((MEMBERS, 1), (MEMBERS // 2, 2)):
        print(f"{nudged} of {MEMBERS} members take a nudge every {every} week(s); {runs} runs")
        for factor in (1, 3):
            years = [nudged_year(first_seed + run, factor, nudged, every) for run in range(runs)]
            claims = np.array([[bool(look and look.is_clear) for look in year] for year in years])
            found = mean_and_error([year[-1].difference for year in years if year[-1]])
            print(
                f"  true effect {USUAL_CHANCE * (factor - 1):.2f}, estimated {found}: "
                f"claimed by {claims[:, -1].mean():.0%} after a year, and {claims.any(axis=1).mean():.0%} at any look",
                flush=True,
            )


class Year(NamedTuple):
    plays: float  # expected weeks with a play, over all members
    liking: float  # the expected reaction to a showing
    effect: Effect | None


def picked_year(seed: int, lift: float, told_of_plays: bool) -> Year:
    """Three elements, drawn with no regard to who likes them, add `lift` to the chance of a play that week."""
    rng = np.random.default_rng(seed)
    club = make_club(MEMBERS, rng)
    chance = np.tile(rng.uniform(0.15, 0.55, (MEMBERS, 1)), ELEMENTS + 1)
    chance[:, 1 + rng.choice(ELEMENTS, 3, replace=False)] += lift
    policy = Policy(ELEMENTS + 1, seed)
    plays, liking, offers, play_days = 0.0, [], [], set()
    for week in range(WEEKS):
        today, members = START.date() + week * WEEK, club.attending(rng)
        shown = policy.choose(members, club.features[members])
        everyone = np.zeros(MEMBERS, np.int64)
        everyone[members] = shown
        this_week = chance[np.arange(MEMBERS), everyone]
        played = np.flatnonzero(rng.random(MEMBERS) < this_week)
        plays += this_week.sum()
        liking.append((club.like - club.dislike)[members, shown].mean())
        play_days |= {(member, today + DAY) for member in played.tolist()}
        for member, element, odds in zip(members.tolist(), shown.tolist(), policy.chances.tolist(), strict=True):
            if odds < 1 and (odds > 0.5 or not element):
                offers.append(PickTrial(member, today, bool(element), odds))
        policy.observe(members, shown, club.react(members, shown, rng), played if told_of_plays else None)
    return Year(plays, float(np.mean(liking)), pick_effect(offers, play_days, START.date() + WEEKS * WEEK))


def check_picks(runs: int = 10, first_seed: int = 0) -> None:
    for lift in (0.2, 0.0):
        seeds = range(first_seed, first_seed + runs)
        likes, both = ([picked_year(seed, lift, told) for seed in seeds] for told in (False, True))
        gains = [100 * (one.plays / other.plays - 1) for one, other in zip(both, likes, strict=True)]
        claims = sum(bool(year.effect and year.effect.is_clear) for year in both)
        print(f"Three elements add {lift} to the chance of a play; {runs} runs")
        print(f"  plays gained over learning from likes alone: {mean_and_error(gains)}%")
        for label, years in (("likes alone", likes), ("likes and plays", both)):
            liking = mean_and_error([year.liking for year in years])
            print(f"  {label}: {np.mean([year.plays for year in years]):.0f} plays, reaction {liking}")
        print(f"  an effect of picks is claimed in {claims} runs", flush=True)


if __name__ == "__main__":
    checks = {"nudges": check_nudges, "picks": check_picks}
    for name in sys.argv[1:2] or checks:
        checks[name](*map(int, sys.argv[2:]))
