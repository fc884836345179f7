"""Whether the advice can be trusted, over generated decks.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.deck_advice [bidders|verdicts] [FIRST_SEED COUNT]`.
Tune on seeds from 1,000 up, and keep 100 to 199 for measuring.

Every deck is auctioned to test the bidders. For verdicts, a third each are dealt, drafted and auctioned, first as
generated and then with one fault. The balanced sheet is judged with another seed, by its own tolerances.
"""

import sys
from dataclasses import replace
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.deck_generator import fair_deck, plant_fault
from friendless.deck.balance import balance
from friendless.deck.game import DeckArrays, GameSetup, WayToPlay
from friendless.deck.playing import Effort, StudyStage, finish, learn, play_games
from friendless.deck.results import PlayedDeck
from friendless.deck.scoring import score
from friendless.deck.sheet import Sheet
from friendless.deck.taking import auction, shuffled
from friendless.deck.verdicts import SURE

SCALES = (0.7, 0.85, 0.97, 1.03, 1.15, 1.3)
MOST_GAIN = 0.05


class Trial(NamedTuple):
    """The score and the gain are shares of what a hand is worth."""

    score: float
    error: float
    gain: float  # the most that one seat gains by multiplying all its bids
    largest_hand: float  # its share of the cards sold


def try_bidders(sheet: Sheet, setup: GameSetup, learned: bool = True, games: int = 250) -> Trial:
    """All seats bid alike, and then the first tries each of the scales for so many games."""
    lessons = finish(learn(sheet, setup, Effort(), StudyStage.PLAYING)) if learned else None
    game, random, alike = DeckArrays(sheet, setup), np.random.default_rng(1), 2 * games
    scales = np.ones((alike + games * len(SCALES), setup.players))
    scales[alike:, 0] = np.repeat(SCALES, games)
    hands, paid, _ = auction(game, shuffled(game, len(scales), random), random, lessons, scales)
    worth = (game.points[hands] + score(game, hands).from_sets).sum(axis=2)
    final = (worth - paid.sum(axis=2)) / worth[:alike].mean()
    level, scaled = final[:alike].mean(axis=1), final[alike:, 0].reshape(len(SCALES), -1).mean(axis=1)
    held = (hands[:alike] != game.blank).sum(axis=2)
    return Trial(
        level.mean(), level.std() / alike**0.5, scaled.max() - level.mean(), held.max(axis=1).sum() / held.sum()
    )


def bidders(seed: int) -> dict[str, bool]:
    """Every deck is played at auction. The two controls show what the learning and the bidding up each do."""
    deck = fair_deck(seed)
    table = deck.sheet, replace(deck.setup, play=WayToPlay.AUCTION)
    trials = {"as they play": try_bidders(*table), "before learning": try_bidders(*table, learned=False)}
    with patch("friendless.deck.taking.BID_UP", 0):
        trials["without bidding up"] = try_bidders(*table)
    outcomes = {}
    for who, trial in trials.items():
        print(
            f"{seed} {deck.kind}, {deck.setup.players} players, {who}: score {trial.score:z.1%} ± {trial.error:.1%}; "
            f"best gain {trial.gain:z.1%}; largest hand {trial.largest_hand:.0%}"
        )
        outcomes[f"{who}, mean score not below 0 (target: all)"] = trial.score + SURE * trial.error >= -1e-6
        outcomes[f"{who}, scaling all bids gains under 5% (target: 90%)"] = trial.gain < MOST_GAIN
    return outcomes


def verdicts(seed: int) -> dict[str, bool]:
    deck = fair_deck(seed)
    sheet, fault = plant_fault(deck, seed)
    fair, planted = (finish(play_games(each, deck.setup, Effort())) for each in (deck.sheet, sheet))
    print(f"{seed} {deck.kind}, {deck.setup}: fair {_named(fair)}; planted {fault}, named {_named(planted)}")
    return {
        "the planted fault is named (target: 95%)": getattr(fault, "name", fault) in _named(planted),
        "and nothing else is": _named(planted) == [getattr(fault, "name", fault)],
        "a fair deck gets a verdict (target: at most 5%)": bool(fair.faults),
        **_balancing(planted),
    }


def _balancing(before: PlayedDeck) -> dict[str, bool]:
    """The balanced sheet is judged as a designer would judge it: afresh, with another seed and its own tolerance."""
    balanced = finish(balance(before, Effort()))
    again = finish(play_games(balanced.after.sheet, before.setup, Effort(seed=1)))
    print(f"  {_named(before)}, and after {len(balanced.changes)} changes {_named(again)}")
    return {
        "balancing leaves nothing out (target: 90%)": not again.faults,
        "balancing leaves more out (target: none)": again.faults > before.faults,
    }


def _named(results: PlayedDeck) -> list[str]:
    groups = [results.groups[number].name for number in results.unbalanced]
    return groups + [results.cards[row].row.title for row in results.broken]


if __name__ == "__main__":
    first, count = map(int, sys.argv[2:] or (100, 100))
    for trial in (bidders, verdicts):
        if sys.argv[1:2] in ([], [trial.__name__]):
            outcomes = [trial(seed) for seed in range(first, first + count)]
            for measure in outcomes[0]:
                print(f"{measure}: {sum(outcome[measure] for outcome in outcomes)} of {count}")
