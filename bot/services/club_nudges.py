"""What a club adds to a nudge: games that a member could borrow, and who would play one."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from friendless.club.games import ClubGames
from friendless.shelf.games import Game
from storage import club_games, cupboard, guilds, nudges, wishes
from storage import shelf as shelves
from storage.database import Connection
from storage.week import unplayed_copies

# A draw looks at this many, so that a large club costs no more than a small one.
_LENDERS_TRIED, _GAMES_TRIED = 12, 40


@dataclass(frozen=True)
class Lenders:
    """Whose copy of a game is waiting."""

    cupboard: bool
    names: Sequence[str]


@dataclass(frozen=True)
class Borrowable:
    """Each game has the id that a play of it would have in the member's ledger."""

    guild_id: int
    club: ClubGames
    games: Sequence[Game]
    in_cupboard: Collection[int]
    wished: Collection[int]  # by the member


async def clubs_of(db: Connection, member_id: int, guild_id: int | None) -> list[int]:
    """This server or, in a DM, those whose boards the member has joined."""
    if guild_id:
        return [guild_id]
    home = await guilds.home_of(db, member_id)
    return sorted(await guilds.joined_by(db, member_id), key=lambda each: (each != home, each))


async def borrowable(db: Connection, guild_id: int, member_id: int, random: Random) -> Borrowable:
    """The cupboard's games, and some of clubmates' unplayed ones. None is one that the member owns."""
    held = await cupboard.games(db, guild_id)
    owners = [each for each in await nudges.with_unplayed_games(db, guild_id) if each != member_id]
    unplayed = await nudges.unplayed_games(db, _some(owners, _LENDERS_TRIED, random))
    lent = _some(unplayed, _GAMES_TRIED, random)
    club = await club_games.load(db, guild_id, [*lent, *(game.id for game in held)], also=[member_id])
    fans, aliases = await wishes.fans(db, guilds.board_members(guild_id), club), await shelves.aliases(db, member_id)
    owned = {club.id_of(title.id) for title in await shelves.owned_titles(db, member_id)}

    def own_id(game_id: int) -> int:
        return aliases.get(game_id) or club.own_copy(member_id, game_id)

    def work_out() -> Borrowable:
        plays = {club.id_of(game.id): game.plays for game in held}
        on_shelves = dict.fromkeys(map(club.id_of, lent), 0)
        in_cupboard = {own_id(game_id) for game_id, count in plays.items() if not count or game_id not in on_shelves}
        games = [
            club.game(game_id)._replace(id=own_id(game_id), plays=count, want_to_play=game_id in fans)
            for game_id, count in (plays | on_shelves).items()
            if game_id not in owned and not club.is_hidden(game_id)
        ]
        wished = {own_id(game_id) for game_id, people in fans.items() if member_id in people}
        return Borrowable(guild_id, club, games, in_cupboard, wished)

    return await asyncio.to_thread(work_out)


def _some(ids: Sequence[int], most: int, random: Random) -> list[int]:
    return random.sample(ids, min(len(ids), most))


async def lenders_of(db: Connection, found: Borrowable, game_id: int) -> Lenders:
    owners = {member_id for _, member_id in await unplayed_copies(db, found.guild_id, found.club.ids_of(game_id))}
    return Lenders(game_id in found.in_cupboard, await _names(db, found.guild_id, owners))


async def would_play(db: Connection, guild_id: int, member_id: int, game_id: int) -> list[str]:
    """The names of the member's clubmates who have said so."""
    club = await club_games.load(db, guild_id, [game_id], also=[member_id])
    fans = (await wishes.fans(db, guilds.board_members(guild_id), club)).get(club.id_of(game_id), set())
    return await _names(db, guild_id, fans - {member_id})


async def _names(db: Connection, guild_id: int, member_ids: Collection[int]) -> list[str]:
    names = await guilds.names(db, guild_id) if member_ids else {}
    return sorted((names[each] for each in member_ids), key=str.casefold)


async def club_that_knows(db: Connection, member_id: int, guild_id: int | None, game_id: int) -> tuple[int, str] | None:
    """The server that a nudge's game came from, and what the game is called there."""
    for each in await clubs_of(db, member_id, guild_id):
        club = await club_games.load(db, each, [game_id], also=[member_id])
        if any(mention.is_public for mention in club.mentions(game_id)):
            return each, club.name(game_id)
    return None
