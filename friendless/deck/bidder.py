"""What a card is worth to a player: the gain in expected final score, given their hand and the cards to come.

In a deal or a draft, each unseen card reaches the player by chance. At auction, a player can buy any card that comes
up, but must pay the going price for it. What bidders make of this reckoning is learned: see `learning`.
"""

from typing import NamedTuple

import numpy as np

from friendless.deck.game import DeckArrays, WayToPlay
from friendless.deck.odds import Counts, Floats

LOGISTIC_SCALE = 1.702  # makes the logistic curve follow the normal one
EVEN_START = 2  # cards: a lead among the first few sales means little


class Lessons(NamedTuple):
    """What bidders have learned of a deck. Arrays are by group."""

    trust: Floats  # how much of a reckoned gain is worth paying
    going_price: Floats  # of one more card of a set, beyond its points
    squeeze: float  # how much prices rise when one player is buying everything

    @classmethod
    def none(cls, game: DeckArrays) -> "Lessons":
        return cls(np.ones(game.no_group + 1), np.zeros(game.no_group + 1), 0.0)


class Bidders:
    """Every player of many games. All that has been taken is public."""

    def __init__(self, game: DeckArrays, games: int, lessons: Lessons | None = None) -> None:
        self._lessons = lessons or Lessons.none(game)
        self._bidding = game.setup.play == WayToPlay.AUCTION and game.setup.players > 1
        self._hand_sizes = np.zeros((games, game.setup.players), dtype=np.int64)
        self.game, players, width = game, game.setup.players, game.no_group + 1
        self._held = np.zeros(games * players * width, dtype=np.int64)
        self._unseen = np.tile(np.append(game.group_sizes, 0), games)
        self._of_player = width * np.arange(games * players).reshape(games, players, 1)
        self._of_game = width * np.arange(games).reshape(games, 1, 1)
        icons = game.contains @ (game.copies * game.icons[:-1])
        self._mean_icons = icons / game.group_sizes
        self._totals = [
            np.array([scored.total(n) for n in range(2 * self._most_icons(number) + 2)])
            for number, scored in enumerate(game.sheet.sets, start=game.first_set)
        ]

    def held(self, cards: Counts) -> Counts:
        """For each line of `game.member`, how much of each card's group its player holds."""
        return np.asarray(self._held[self.game.member[:, cards] + self._of_player])

    def take(self, cards: Counts) -> None:
        """One card, or the blank, for each game and player."""
        self._held[self.game.member[:, cards] + self._of_player[..., 0]] += self.game.weight[:, cards]
        self._hand_sizes += cards != self.game.blank

    def see(self, cards: Counts) -> None:
        """These cards, a few for each game, are no longer to come."""
        np.subtract.at(self._unseen, self.game.member[:, cards] + self._of_game[..., 0], 1)

    def worth(self, cards: Counts, to_come: float, unseen: int) -> Floats:
        """Of `cards` (game, player, choice) to a player who expects `to_come` more of the `unseen` other cards."""
        game, held = self.game, self.held(cards)
        others = np.maximum(self._unseen[game.member[:, cards] + self._of_game] - 1, 0)
        rate = to_come / max(unseen, 1)
        most = min(int(game.group_sizes.max(initial=0)), game.setup.draws)
        chances = _binomial(int(others.max()), rate * game.setup.players if self._bidding else rate, most)
        gains = np.zeros(held.shape)
        gains[:-1] = self._bonus_gains(cards, held, others, chances)
        sets = np.broadcast_to(game.set_of[cards], held.shape[1:])
        for number in range(game.first_set, game.no_group):
            if (where := np.nonzero(sets == number))[0].size:
                icons = np.broadcast_to(game.icons[cards], sets.shape)[where]
                left = np.broadcast_to(others[-1], sets.shape)[where]
                gains[-1][where] = self._set_gain(number, held[-1][where], icons, left, chances)
                gains[-1][where] += self._majority_gain(number, where[0], where[1], icons, left, rate)
        if self._bidding:
            trust = self._lessons.trust[game.member[:, cards]] * (1 + self._lessons.squeeze * self._runaway())
            gains = np.where(gains > 0, gains * trust, gains)
        worth: Floats = game.points[cards] + gains.sum(axis=0)
        return worth

    def _runaway(self) -> Floats:
        """From 0 to 1: how far one player of each game has outbought all the others together."""
        most, sold = self._hand_sizes.max(axis=1), self._hand_sizes.sum(axis=1)
        return np.asarray(np.maximum(2 * most - sold, 0) / (sold + EVEN_START))[:, None, None]

    def _bonus_gains(self, cards: Counts, held: Counts, others: Counts, chances: Floats) -> Floats:
        """By grouping: the card's own bonus, and what its partners gain when theirs is a set only with this card."""
        game = self.game
        at_least = 1 - chances.cumsum(axis=1) + chances
        bonus, complete, decisive = [], [], []
        for grouping, size in enumerate(game.setup.set_sizes):
            lacking = size - 1 - held[grouping]
            cells = others[grouping] * chances.shape[1] + np.clip(lacking, 0, chances.shape[1] - 1)
            bonus.append(game.bonus[grouping][cards])
            complete.append(at_least.ravel()[cells])
            decisive.append(chances.ravel()[cells] * (lacking >= 0))
        gains = np.zeros(held[:-1].shape)
        for grouping, size in enumerate(game.setup.set_sizes):
            own, elsewhere = bonus[grouping] * complete[grouping], np.zeros(held.shape[1:])
            for other in range(len(bonus)):
                if other != grouping:
                    preferred = bonus[other] >= bonus[grouping] if other > grouping else bonus[other] > bonus[grouping]
                    own *= 1 - complete[other] * preferred
                    elsewhere = np.maximum(elsewhere, bonus[other] * complete[other])
            # Partners that have yet to be bought will cost what they earn.
            partners = held[grouping] if self._bidding else size - 1
            gains[grouping] = own + decisive[grouping] * partners * np.maximum(bonus[grouping] - elsewhere, 0)
        return gains

    def _set_gain(self, number: int, held: Counts, icons: Counts, left: Counts, chances: Floats) -> Floats:
        totals = self._totals[number - self.game.first_set]
        coming = np.rint(np.arange(chances.shape[1]) * self._mean_icons[number]).astype(np.int64)
        outcomes = totals.take(coming[:, None] + np.arange((held + icons).max() + 1), mode="clip")
        if self.game.setup.play == WayToPlay.AUCTION:  # a bidder buys only as many more as pay
            spent = self._lessons.going_price[number] * np.arange(len(coming))[:, None]
            outcomes = np.maximum.accumulate(outcomes - spent, axis=0)
        fewest = left.min()
        expected = chances[fewest : left.max() + 1] @ outcomes
        gain: Floats = expected[left - fewest, held + icons] - expected[left - fewest, held]
        return gain

    def _majority_gain(
        self, number: int, games: Counts, players: Counts, icons: Counts, left: Counts, rate: float
    ) -> Floats:
        """The lead over each rival is taken to drift by a normal amount, independently."""
        seats = self.game.setup.players
        prizes = self.game.sheet.sets[number - self.game.first_set].majority[:seats]
        if not prizes:
            return np.zeros(len(games))
        table = self._held[number :: self.game.no_group + 1].reshape(-1, seats)
        mine = table[games, players] + np.stack([icons, 0 * icons])  # with the card, and without
        theirs = np.stack([0 * icons, icons]) / (seats - 1) if self._bidding else 0  # a card let go is a rival's
        drift = np.sqrt(2 * left * rate) * self._mean_icons[number] + 1e-9
        places = np.zeros((len(prizes), *mine.shape))
        places[0] = 1
        for step in range(1, seats):
            lead = table[games, (players + step) % seats] + theirs - mine
            behind = (1 + np.tanh(LOGISTIC_SCALE / 2 * lead / drift)) / 2
            dropped = places * behind
            places -= dropped
            places[1:] += dropped[:-1]
        expected = np.tensordot(prizes, places, 1) * np.where(mine > 0, 1, 1 - (1 - rate) ** left)
        gain: Floats = expected[0] - expected[1]
        return gain

    def _most_icons(self, number: int) -> int:
        cards = min(int(self.game.group_sizes[number]), self.game.setup.draws)
        return cards * int(self.game.icons[self.game.set_of == number].max())


def _binomial(most_tries: int, rate: float, most_hits: int) -> Floats:
    """Row n, column k: the chance of k hits in n tries. The last column is one past `most_hits`."""
    rate = min(max(rate, 1e-12), 1 - 1e-12)
    tries, hits = np.arange(most_tries + 1)[:, None], np.arange(most_hits + 2)
    log_factorial = np.append(0, np.log(np.arange(1, most_tries + most_hits + 2)).cumsum())
    misses = np.maximum(tries - hits, 0)
    ways = log_factorial[tries] - log_factorial[hits] - log_factorial[misses]
    chances: Floats = np.exp(np.where(hits <= tries, ways + hits * np.log(rate) + misses * np.log1p(-rate), -np.inf))
    return chances
