"""How the cards reach the players: at random, by picking and passing, or by bidding."""

from typing import NamedTuple

import numpy as np

from friendless.deck.bidder import Bidders, Lessons
from friendless.deck.game import DeckArrays, WayToPlay
from friendless.deck.odds import Counts, Floats

MOST_HELD = 8  # bids are noted for players who hold up to this much of a group
WATCHED_DEALS = 100  # nobody bids in a deal, so only a few are gone through to ask what they would
TIE = 1e-9
BID_UP = 0.99  # of what a card's sets are worth to whoever wants it most


class Taken(NamedTuple):
    hands: Counts  # game, player, place
    paid: Floats
    bids: Floats  # by group and amount held: [0] how many cards were valued, [1] their worth beyond their points


def shuffled(game: DeckArrays, games: int, random: np.random.Generator) -> Counts:
    return random.permuted(np.tile(game.pile, (games, 1)), axis=1)[:, : game.setup.draws]


def take(game: DeckArrays, drawn: Counts, random: np.random.Generator, lessons: Lessons | None) -> Taken:
    if game.setup.play == WayToPlay.AUCTION:
        return auction(game, drawn, random, lessons)
    players, share = game.setup.players, game.setup.share
    packs = drawn[:, : players * share].reshape(len(drawn), players, share)
    return _draft(game, packs) if game.setup.play == WayToPlay.DRAFT else _deal(game, packs)


def auction(
    game: DeckArrays, drawn: Counts, random: np.random.Generator, lessons: Lessons | None, scales: Floats | float = 1.0
) -> Taken:
    """Each card goes to the highest bidder, at the second bid or its cost. If no bid meets its cost, it is unsold.

    Hands are open, so nobody lets a rival have a card cheaply: all bid it up to nearly what it is worth to them.
    `scales` multiplies the bids of each game and seat, to try a bidder who departs from the rest.
    """
    (games, draws), players = drawn.shape, game.setup.players
    bidders, bids, every = Bidders(game, games, lessons), _no_bids(game), np.arange(games)
    hands, paid = np.full((games, players, draws), game.blank), np.zeros((games, players, draws))
    sizes = np.zeros((games, players), dtype=np.int64)
    for turn, card in enumerate(drawn.T):
        offered = card[:, None, None]
        worth = bidders.worth(offered, (draws - turn - 1) / players, len(game.pile) - turn - 1)
        _note(bids, bidders, offered, worth)
        keenest = worth.max(axis=1)
        bid_up = keenest - (1 - BID_UP) * np.abs(keenest - game.points[card, None])
        offers = np.maximum(worth[..., 0], bid_up) * scales
        # Of equal bids, the one whose bidder holds the most of the card's groups.
        collected = (bidders.held(offered) * (game.member[:, offered] != game.no_group)).sum(axis=0)[..., 0]
        winner = (offers + TIE * (collected + random.random(offers.shape))).argmax(axis=1)
        sold = offers[every, winner] >= game.cost[card] - TIE
        offers[every, winner] = -np.inf
        place = every, winner, sizes[every, winner]
        hands[place] = np.where(sold, card, game.blank)
        paid[place] = np.maximum(offers.max(axis=1), game.cost[card]) * sold
        sizes[every, winner] += sold
        bidders.take(np.where(winner[:, None] == np.arange(players), hands[place][:, None], game.blank))
        bidders.see(card[:, None])
    return Taken(hands[..., : sizes.max()], paid[..., : sizes.max()], bids)


def _deal(game: DeckArrays, hands: Counts) -> Taken:
    watched = hands[:WATCHED_DEALS]
    bidders, bids = Bidders(game, len(watched)), _no_bids(game)
    for turn in range(game.setup.share):
        cards = watched[..., [turn]]
        _note(bids, bidders, cards, _worth_in_round(bidders, cards, turn))
        bidders.take(cards[..., 0])
        bidders.see(cards[..., 0])
    return Taken(hands, game.cost[hands], bids)


def _draft(game: DeckArrays, packs: Counts) -> Taken:
    """Everyone keeps the card that is worth most beyond its cost, and passes the rest on."""
    bidders, bids = Bidders(game, len(packs)), _no_bids(game)
    hands, packs = np.empty_like(packs), packs.copy()
    for turn in range(game.setup.share):
        worth = _worth_in_round(bidders, packs, turn)
        _note(bids, bidders, packs, worth)
        pick = np.round(worth - game.cost[packs], 9).argmax(axis=2, keepdims=True)
        hands[..., turn] = np.take_along_axis(packs, pick, axis=2)[..., 0]
        bidders.take(hands[..., turn])
        bidders.see(hands[..., turn])
        np.put_along_axis(packs, pick, packs[..., -1:], axis=2)
        packs = np.roll(packs[..., :-1], 1, axis=1)
    return Taken(hands, game.cost[hands], bids)


def _worth_in_round(bidders: Bidders, cards: Counts, turn: int) -> Floats:
    setup = bidders.game.setup
    return bidders.worth(cards, setup.share - turn - 1, len(bidders.game.pile) - turn * setup.players - 1)


def _no_bids(game: DeckArrays) -> Floats:
    return np.zeros((2, game.no_group + 1, MOST_HELD + 2))


def _note(bids: Floats, bidders: Bidders, cards: Counts, worth: Floats) -> None:
    game = bidders.game
    cells = game.member[:, cards] * bids.shape[2] + np.minimum(bidders.held(cards), MOST_HELD + 1)
    beyond_points = np.broadcast_to(worth - game.points[cards], cells.shape)
    bids[0] += np.bincount(cells.ravel(), minlength=bids[0].size).reshape(bids[0].shape)
    bids[1] += np.bincount(cells.ravel(), beyond_points.ravel(), bids[0].size).reshape(bids[0].shape)
