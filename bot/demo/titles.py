"""Invented games for the sample club."""

from random import Random

from friendless.shelf.games import Game

_FIRST = "Amber Brass Clockwork Copper Crimson Distant Frozen Gilded Hidden Iron Lantern Midnight Paper Salt Wild"
_SECOND = "Archipelago Bazaar Canals Caravan Dynasty Foundry Gardens Harbour Observatory Orchard Railways Vineyard"
_AWKWARD = ["1861½", "Dice & Dumplings", "Ca$h Cow$", "星の港 (Star Harbour)", "*Asterisk*"]
FIRST_ID = 90_000_001  # far past BGG's own, so that no link leads to a real game under a false name


def catalogue(random: Random) -> list[Game]:
    names = _AWKWARD + [f"{first} {second}" for first in _FIRST.split() for second in _SECOND.split()]
    games = []
    for game_id, name in enumerate(names, FIRST_ID):
        fewest = random.choice([1, 2, 2, 2, 3])
        most = random.choice([4, 4, 5, 6, 8]) if fewest > 2 else random.choice([2, 4, 4, 5, 6])
        best = random.randint(max(fewest, 2), most)
        game = Game(
            game_id,
            name,
            plays=0,
            bgg_rating=round(random.uniform(6.2, 8.5), 2),
            min_players=fewest,
            max_players=most,
            minutes=random.choice([15, 20, 30, 30, 45, 45, 60, 60, 90, 120, 180]),
            recommended_players=tuple(range(max(fewest, best - 1), min(most, best + 1) + 1)),
            best_players=(best,),
        )
        games.append(game)
    return games


def expansion_of(game: Game) -> Game:
    return game._replace(id=game.id + 1_000, name=f"{game.name}: New Horizons", expansion=True)
