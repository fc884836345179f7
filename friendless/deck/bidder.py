"""What a card is worth to a player: the gain in expected final score, given their hand and the cards to come.

Each unseen card of a group is taken to reach the player by chance, at the rate of an even share. But at
auction a player can go after a bonus, and then wins most of its cards and pays rivals most of what they earn.
"""

import numpy as np

from friendless.deck.game import DeckArrays, WayToPlay
from friendless.deck.odds import Counts, Floats

# Both were chosen by playing the sample deck, against simpler bidders and at a table of four like this one.
PURSUED_SHARE = 0.75  # of a group's coming cards, won by a bidder who goes after its bonus
KEPT_SHARE = 0.2  # of the bonus of a card that has yet to be bid for
LOGISTIC_SCALE = 1.702  # makes the logistic curve follow the normal one


class Bidders:
    """Every player of many games. All that has been taken is public."""

    def __init__(self, game: DeckArrays, games: int) -> None:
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

    def see(self, cards: Counts) -> None:
        """These cards, a few for each game, are no longer to come."""
        np.subtract.at(self._unseen, self.game.member[:, cards] + self._of_game[..., 0], 1)

    def worth(self, cards: Counts, to_come: float, unseen: int) -> Floats:
        """Of `cards` (game, player, choice) to a player who expects `to_come` more of the `unseen` other cards."""
        game, held = self.game, self.held(cards)
        others = np.maximum(self._unseen[game.member[:, cards] + self._of_game] - 1, 0)
        rate = to_come / max(unseen, 1)
        most = min(int(game.group_sizes.max(initial=0)), game.setup.draws)
        chances = _binomial(int(others.max()), rate, most)
        pursuing, kept = chances, 1.0
        if game.setup.play == WayToPlay.AUCTION and game.setup.players > 1:
            pursuing = _binomial(int(others.max()), rate * game.setup.players * PURSUED_SHARE, most)
            kept = KEPT_SHARE
        worth: Floats = game.points[cards] + self._bonus_gain(cards, held, others, pursuing, kept)
        sets = np.broadcast_to(game.set_of[cards], worth.shape)
        for number in range(game.first_set, game.no_group):
            if (where := np.nonzero(sets == number))[0].size:
                icons = np.broadcast_to(game.icons[cards], worth.shape)[where]
                left = np.broadcast_to(others[-1], worth.shape)[where]
                worth[where] += self._set_gain(number, held[-1][where], icons, left, chances)
                worth[where] += self._majority_gain(number, where[0], where[1], icons, left, rate)
        return worth

    def _bonus_gain(self, cards: Counts, held: Counts, others: Counts, chances: Floats, kept: float) -> Floats:
        """The card's own bonus, and what its partners gain when theirs is a set only with this card."""
        game = self.game
        at_least = 1 - chances.cumsum(axis=1) + chances
        bonus, complete, decisive = [], [], []
        for grouping, size in enumerate(game.setup.set_sizes):
            lacking = size - 1 - held[grouping]
            cells = others[grouping] * chances.shape[1] + np.clip(lacking, 0, chances.shape[1] - 1)
            bonus.append(game.bonus[grouping][cards])
            complete.append(at_least.ravel()[cells])
            decisive.append(chances.ravel()[cells] * (lacking >= 0))
        gain = np.zeros(held.shape[1:])
        for grouping, size in enumerate(game.setup.set_sizes):
            own, elsewhere = bonus[grouping] * complete[grouping], np.zeros(gain.shape)
            for other in range(len(bonus)):
                if other != grouping:
                    preferred = bonus[other] >= bonus[grouping] if other > grouping else bonus[other] > bonus[grouping]
                    own *= 1 - complete[other] * preferred
                    elsewhere = np.maximum(elsewhere, bonus[other] * complete[other])
            partners = held[grouping] + kept * (size - 1 - held[grouping])
            gain += own + decisive[grouping] * partners * np.maximum(bonus[grouping] - elsewhere, 0)
        return gain

    def _set_gain(self, number: int, held: Counts, icons: Counts, left: Counts, chances: Floats) -> Floats:
        totals = self._totals[number - self.game.first_set]
        coming = np.rint(np.arange(chances.shape[1]) * self._mean_icons[number]).astype(np.int64)
        outcomes = totals.take(coming[:, None] + np.arange((held + icons).max() + 1), mode="clip")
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
        drift = np.sqrt(2 * left * rate) * self._mean_icons[number] + 1e-9
        places = np.zeros((len(prizes), *mine.shape))
        places[0] = 1
        for step in range(1, seats):
            behind = (1 + np.tanh(LOGISTIC_SCALE / 2 * (table[games, (players + step) % seats] - mine) / drift)) / 2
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
