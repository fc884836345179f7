"""Whether the advice can be trusted, over generated decks.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.deck_advice [bidders|verdicts] [FIRST_SEED COUNT]`.
Tune on seeds from 1,000 up, and keep 100 to 199 for measuring.
"""

import sys
from dataclasses import replace

import numpy as np

from benchmarks.deck_generator import fair_deck, plant_fault
from friendless.deck.balance import balance
from friendless.deck.game import DeckArrays, WayToPlay
from friendless.deck.playing import Effort, StudyStage, finish, learn, play_games
from friendless.deck.results import PlayedDeck
from friendless.deck.scoring import score
from friendless.deck.taking import auction, shuffled
from friendless.deck.verdicts import SURE

SCALES = (0.7, 0.85, 0.97, 1.03, 1.15, 1.3)
LEVEL_GAMES, SCALED_GAMES = 1_000, 250
MOST_GAIN = 0.05


def bidders(seed: int) -> dict[str, bool]:
    """Every deck is played at auction. One seat then multiplies all its bids by each of the scales."""
    deck = fair_deck(seed)
    setup = replace(deck.setup, play=WayToPlay.AUCTION)
    lessons = finish(learn(deck.sheet, setup, Effort(), StudyStage.PLAYING))
    game, random = DeckArrays(deck.sheet, setup), np.random.default_rng(seed)
    scales = np.ones((LEVEL_GAMES + SCALED_GAMES * len(SCALES), setup.players))
    scales[LEVEL_GAMES:, 0] = np.repeat(SCALES, SCALED_GAMES)
    hands, paid, _ = auction(game, shuffled(game, len(scales), random), random, lessons, scales)
    scores = score(game, hands)
    worth = (game.points[hands] + scores.bonus + scores.set_points + scores.majority).sum(axis=2)
    final = worth - paid.sum(axis=2)
    level, hand = final[:LEVEL_GAMES].mean(axis=1), worth[:LEVEL_GAMES].mean()
    error = level.std() / LEVEL_GAMES**0.5
    gains = (final[LEVEL_GAMES:, 0].reshape(len(SCALES), -1).mean(axis=1) - level.mean()) / hand
    held = (hands[:LEVEL_GAMES] != game.blank).sum(axis=2)
    largest = held.max(axis=1).sum() / held.sum()
    print(
        f"{seed} {deck.kind}, {setup.players} players: score {level.mean():z.2f} ± {error:.2f} of {hand:.0f}; "
        f"best gain {gains.max():z.1%} at ×{SCALES[gains.argmax()]}; largest hand {largest:.0%}"
    )
    return {
        "mean score not below 0 (target: all)": level.mean() + SURE * error >= -1e-6,
        "scaling all bids gains under 5% (target: 90%)": gains.max() < MOST_GAIN,
    }


def verdicts(seed: int) -> dict[str, bool]:
    """The balanced sheet is judged as a designer would judge it: afresh, with another seed and its own tolerance."""
    deck = fair_deck(seed)
    sheet, fault = plant_fault(deck, seed)
    fair, planted = (finish(play_games(each, deck.setup, Effort())) for each in (deck.sheet, sheet))
    balanced = finish(balance(planted, Effort()))
    again = finish(play_games(balanced.after.sheet, deck.setup, Effort(seed=1)))
    print(
        f"{seed} {deck.kind}, {deck.setup.players} players, {deck.setup.play}: fair {_named(fair)}; "
        f"planted {fault}, named {_named(planted)}; after {len(balanced.changes)} changes {_named(again)}"
    )
    return {
        "the planted fault is named (target: 95%)": getattr(fault, "name", fault) in _named(planted),
        "and nothing else is": _named(planted) == [getattr(fault, "name", fault)],
        "a fair deck gets a verdict (target: at most 5%)": bool(fair.faults),
        "balancing leaves nothing out (target: 90%)": not again.faults,
        "balancing leaves more out (target: none)": again.faults > planted.faults,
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
