"""Played decks: speed against a plain Python loop.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.deck_play`.

The loop bids in the same way, and finds the best assignment by dynamic programming rather than branch and bound. Only
our time includes the bidders' learning.
"""

import time
from collections import Counter
from math import comb
from random import Random

import numpy as np

from bot.decks.reader import read_sheet, sample_deck
from friendless.deck.bidder import EVEN_START, Lessons
from friendless.deck.game import DeckArrays, GameSetup, WayToPlay
from friendless.deck.playing import Effort, StudyStage, finish, learn, play_games
from friendless.deck.sheet import CardRow
from friendless.deck.taking import BID_UP, shuffled
from friendless.deck.tally import play_batch

SHEET = read_sheet(sample_deck())
PLAYERS, DRAWS, SIZES = 4, 90, (5, 4)
GAMES, PLAIN_GAMES = 4_000, 30
TIES = Random(0)
Held = Counter[tuple[int, str]]


def plain_bonus(hand: list[CardRow]) -> float:
    """Card by card, the best total for each way of filling the sets. A set is forgotten after its last card."""
    left = Counter(key for card in hand for key in enumerate(card.groups))
    places = {key: place for place, key in enumerate(key for key in left if left[key] >= SIZES[key[0]])}
    best = {(0,) * len(places): 0.0}
    for card in sorted(hand, key=lambda card: card.groups[::-1]):
        options = [(places[key], key) for key in enumerate(card.groups) if key in places]
        after = dict(best)
        for filled, total in best.items():
            for place, (grouping, _) in options:
                state = (*filled[:place], min(filled[place] + 1, SIZES[grouping]), *filled[place + 1 :])
                after[state] = max(after.get(state, 0), total + card.bonuses[grouping])
        for place, key in options:
            left[key] -= 1
            kept: dict[tuple[int, ...], float] = {}
            for filled, total in after.items():
                if filled[place] == 0 or filled[place] + left[key] >= SIZES[key[0]]:
                    state = filled if left[key] else (*filled[:place], 0, *filled[place + 1 :])
                    kept[state] = max(kept.get(state, 0), total)
            after = kept
        best = after
    return max(best.values())


def plain_worth(card: CardRow, held: Held, unseen: Held, rate: float, trust: list[float] | None = None) -> float:
    complete, decisive = [], []
    for key in enumerate(card.groups):
        lacking, others = SIZES[key[0]] - 1 - held[key], unseen[key] - 1
        odds = [comb(others, k) * rate**k * (1 - rate) ** max(others - k, 0) for k in range(lacking + 1)]
        complete.append(1 - sum(odds[:-1]))
        decisive.append(odds[-1] if odds else 0)
    worth, larger = card.points, int(card.bonuses[1] >= card.bonuses[0])
    for this, other in ((0, 1), (1, 0)):
        gain = card.bonuses[this] * complete[this] * (1 if this == larger else 1 - complete[other])
        partners = held[this, card.groups[this]] if trust else SIZES[this] - 1
        gain += decisive[this] * partners * max(card.bonuses[this] - card.bonuses[other] * complete[other], 0)
        worth += gain * (trust[this] if trust else 1)
    return worth


def plain_game(
    play: WayToPlay, drawn: list[CardRow], lessons: Lessons | None, trusts: dict[tuple[int, str], float]
) -> float:
    """A player's mean score."""
    share, paid = DRAWS // PLAYERS, 0.0
    hands: list[list[CardRow]] = [[] for _ in range(PLAYERS)]
    held: list[Held] = [Counter() for _ in range(PLAYERS)]
    unseen = Counter(key for card in SHEET.rows for key in enumerate(card.groups))
    packs = [drawn[seat * share : (seat + 1) * share] for seat in range(PLAYERS)]
    if play == WayToPlay.DEAL:
        hands = packs
    for turn in range(share if play == WayToPlay.DRAFT else 0):
        rate = (share - turn - 1) / (SHEET.size - turn * PLAYERS - 1)
        for hand, own, pack in zip(hands, held, packs, strict=True):
            gains = [plain_worth(card, own, unseen, rate) - card.cost for card in pack]
            hand.append(pack.pop(gains.index(max(gains))))
        for hand, own in zip(hands, held, strict=True):
            own.update(enumerate(hand[-1].groups))
            unseen.subtract(enumerate(hand[-1].groups))
        packs.insert(0, packs.pop())
    for turn, card in enumerate(drawn if play == WayToPlay.AUCTION else []):
        rate, most = (DRAWS - turn - 1) / (SHEET.size - turn - 1), max(map(len, hands))
        sold = sum(map(len, hands))
        squeeze = 1 + lessons.squeeze * max(2 * most - sold, 0) / (sold + EVEN_START)
        trust = [trusts[key] * squeeze for key in enumerate(card.groups)]
        bids = [
            (
                round(plain_worth(card, own, unseen, rate, trust), 9),
                sum(own[key] for key in enumerate(card.groups)) + TIES.random(),
                seat,
            )
            for seat, own in enumerate(held)
        ]
        *_, (second, _, _), (bid, _, winner) = sorted(bids)
        if bid >= card.cost:
            hands[winner].append(card)
            held[winner].update(enumerate(card.groups))
            paid += max(second, card.points + BID_UP * (bid - card.points), card.cost)
        unseen.subtract(enumerate(card.groups))
    if play != WayToPlay.AUCTION:
        paid = sum(card.cost for hand in hands for card in hand)
    return (sum(plain_bonus(hand) + sum(card.points for card in hand) for hand in hands) - paid) / PLAYERS


def speed(play: WayToPlay) -> None:
    setup = GameSetup(play, PLAYERS, DRAWS, SIZES)
    start = time.process_time()
    finish(play_games(SHEET, setup, Effort(GAMES)))  # with the bidders' learning, which the plain loop is spared
    ours = (time.process_time() - start) / GAMES
    game, lessons = DeckArrays(SHEET, setup), finish(learn(SHEET, setup, Effort(), StudyStage.PLAYING))
    keys = [(SHEET.groupings.index(grouping), name) for grouping, name in game.names]
    trusts = dict(zip(keys, lessons.trust.tolist(), strict=False)) if lessons else {}
    draws = shuffled(game, PLAIN_GAMES, np.random.default_rng((1,)))
    start = time.process_time()
    plain = np.mean([plain_game(play, [SHEET.rows[row] for row in drawn], lessons, trusts) for drawn in draws])
    theirs = (time.process_time() - start) / PLAIN_GAMES
    same_games = float(play_batch(SHEET, setup, PLAIN_GAMES, (1,), lessons).score.mean)
    print(f"{play}: {ours * 1000:.2f} ms a game; plain Python {theirs * 1000:.1f} ms, {theirs / ours:.0f}× as long")
    print(f"  mean score from the same shuffles: {same_games:.2f} and {plain:.2f}")


if __name__ == "__main__":
    for way in WayToPlay:
        speed(way)
