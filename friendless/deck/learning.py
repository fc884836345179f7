"""How bidders learn a deck: they play it against each other, and compare what cards earned with what they paid."""

from typing import NamedTuple

import numpy as np

from friendless.deck.bidder import Lessons
from friendless.deck.game import DeckArrays, GameSetup
from friendless.deck.odds import Floats
from friendless.deck.scoring import score
from friendless.deck.sheet import Sheet
from friendless.deck.taking import auction, shuffled
from friendless.deck.tally import Ratio

MOST_TRUST = 2.0
MOST_SQUEEZE = 10.0
RAIDED_SHARE = 4  # one game in this many has a raider: a bidder who raises every bid, to buy up the deck
RAID = 1.2
RAID_COST = 1.08  # what a raider should pay for each point that its sets earn
KEPT = 0.005  # of what sets earn: bidders aim to keep this much
CAUTION = 3  # and this many standard errors besides


class Practice(NamedTuple):
    games: int
    by_group: bool  # the last rounds move all groups alike, which leaves who wins each card as it was


PRACTICE = (*[Practice(100, by_group=True)] * 4, Practice(100, by_group=False), Practice(400, by_group=False))


def practise(
    sheet: Sheet, setup: GameSetup, lessons: Lessons | None, practice: Practice, seed: tuple[int, ...]
) -> tuple[Lessons, int]:
    """Play one round. Returns better lessons, and the work of scoring the hands."""
    game, random = DeckArrays(sheet, setup), np.random.default_rng(seed)
    lessons = lessons or Lessons.none(game)
    raided = practice.games // RAIDED_SHARE if practice.by_group else 0
    scales = np.ones((practice.games, setup.players))
    scales[:raided, 0] = RAID
    hands, prices, _ = auction(game, shuffled(game, practice.games, random), random, lessons, scales)
    scores = score(game, hands)
    # A card's own points are certain, so only what lies beyond them is in question.
    earned, paid = scores.from_sets, prices - game.points[hands]

    def by_group(values: Floats) -> Floats:
        by_row = np.bincount(hands[raided:].ravel(), values[raided:].ravel(), game.blank + 1)[:-1]
        return np.append(game.contains @ by_row, 0)

    earned_by_game, paid_by_game = earned[raided:].sum(axis=(1, 2)), paid[raided:].sum(axis=(1, 2))
    overall = _ratio(earned_by_game.sum(), paid_by_game.sum())
    if not practice.by_group:
        caution = KEPT * overall + CAUTION * float(Ratio.of(paid_by_game, earned_by_game).error)
        return lessons._replace(trust=lessons.trust * max(overall - caution, overall / 2)), scores.work

    # A group's own games are few, so it is drawn toward the whole deck by as much as an average group paid.
    group_earned, group_paid = np.maximum(by_group(earned), 0), np.maximum(by_group(paid), 0)
    prior = group_paid.mean() + 1e-9
    trust = lessons.trust * (group_earned + prior * overall) / (group_paid + prior)
    raid = RAID_COST * _ratio(earned[:raided, 0].sum(), paid[:raided, 0].sum()) / overall
    return Lessons(
        trust=np.minimum(trust, MOST_TRUST),
        going_price=by_group(scores.set_points) / np.maximum(by_group(np.ones(hands.shape)), 1),
        squeeze=float(np.clip((1 + lessons.squeeze) * raid - 1, 0, MOST_SQUEEZE)),
    ), scores.work


def _ratio(earned: float, paid: float) -> float:
    """Bounded, since a round in which next to nothing was paid says little."""
    return float(np.clip(earned / paid, 0.1, 2)) if paid > 1e-9 else 1.0
