"""Played decks: speed against a plain Python loop, and the bidder against simpler ones.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.deck_play`.
"""

import time
from collections import Counter
from math import comb

import numpy as np

from bot.decks.reader import read_sheet, sample_deck
from friendless.deck import FormulaRules, OddsMethod, values_by_draws
from friendless.deck.bidder import KEPT_SHARE, PURSUED_SHARE
from friendless.deck.game import DeckArrays, GameSetup, WayToPlay
from friendless.deck.scoring import score
from friendless.deck.sheet import CardRow
from friendless.deck.taking import auction, shuffled
from friendless.deck.tally import play_batch

SHEET = read_sheet(sample_deck())
PLAYERS, DRAWS, SIZES = 4, 90, (5, 4)
GAMES, PLAIN_GAMES = 1_000, 15
MARK_UPS = (0.25, 0.5, 1.0)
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


def plain_worth(card: CardRow, held: Held, unseen: Held, rate: float, kept: float = 1) -> float:
    complete, decisive = [], []
    for key in enumerate(card.groups):
        lacking, others = SIZES[key[0]] - 1 - held[key], unseen[key] - 1
        odds = [comb(others, k) * rate**k * (1 - rate) ** max(others - k, 0) for k in range(lacking + 1)]
        complete.append(1 - sum(odds[:-1]))
        decisive.append(odds[-1] if odds else 0)
    worth, larger = card.points, int(card.bonuses[1] >= card.bonuses[0])
    for this, other in ((0, 1), (1, 0)):
        worth += card.bonuses[this] * complete[this] * (1 if this == larger else 1 - complete[other])
        own = held[this, card.groups[this]]
        partners = own + kept * (SIZES[this] - 1 - own)
        worth += decisive[this] * partners * max(card.bonuses[this] - card.bonuses[other] * complete[other], 0)
    return worth


def plain_game(play: WayToPlay, drawn: list[CardRow]) -> float:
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
        rate = (DRAWS - turn - 1) * PURSUED_SHARE / (SHEET.size - turn - 1)
        bids = [(plain_worth(card, own, unseen, rate, KEPT_SHARE), seat) for seat, own in enumerate(held)]
        *_, second, (bid, winner) = sorted(bids)
        if bid >= card.cost:
            hands[winner].append(card)
            held[winner].update(enumerate(card.groups))
            paid += max(second[0], card.cost)
        unseen.subtract(enumerate(card.groups))
    if play != WayToPlay.AUCTION:
        paid = sum(card.cost for hand in hands for card in hand)
    return (sum(plain_bonus(hand) + sum(card.points for card in hand) for hand in hands) - paid) / PLAYERS


def speed(play: WayToPlay) -> None:
    setup = GameSetup(play, PLAYERS, DRAWS, SIZES)
    start = time.process_time()
    play_batch(SHEET, setup, GAMES, (1,))
    ours = (time.process_time() - start) / GAMES
    draws = shuffled(DeckArrays(SHEET, setup), PLAIN_GAMES, np.random.default_rng((1,)))
    start = time.process_time()
    plain = np.mean([plain_game(play, [SHEET.rows[row] for row in drawn]) for drawn in draws])
    theirs = (time.process_time() - start) / PLAIN_GAMES
    same_games = float(play_batch(SHEET, setup, PLAIN_GAMES, (1,)).score.mean)
    print(f"{play}: {ours * 1000:.2f} ms a game; plain Python {theirs * 1000:.1f} ms, {theirs / ours:.0f}× as long")
    print(f"  mean score from the same shuffles: {same_games:.2f} and {plain:.2f}")


def contest(ours: int) -> None:
    """Our bidders, one that adds a fixed share to the cost, and one that bids the post's formula."""
    game = DeckArrays(SHEET, GameSetup(WayToPlay.AUCTION, ours + 2, DRAWS, SIZES))
    margins = values_by_draws(SHEET.cards(), FormulaRules(DRAWS, OddsMethod.PUBLISHED), [DRAWS]).ravel()
    print(f"{ours} of ours at a table of {ours + 2}:")
    for mark_up in MARK_UPS:
        random = np.random.default_rng(2)
        price_lists = {0: game.cost * (1 + mark_up), 1: game.cost[:-1] + margins}
        hands, paid, _ = auction(game, shuffled(game, GAMES, random), random, price_lists)
        final = (game.points[hands] + score(game, hands).bonus - paid).sum(axis=2)
        seats = {"ours": final[:, 2:].mean(axis=1), f"{mark_up:.0%} mark-up": final[:, 0], "formula": final[:, 1]}
        scores = [f"{name} {each.mean():.1f} ± {each.std() / GAMES**0.5:.1f}" for name, each in seats.items()]
        print("  " + ", ".join(scores))


if __name__ == "__main__":
    for way in WayToPlay:
        speed(way)
    contest(1)
    contest(2)
