"""Looking through all the games that a club has: the cupboard's, and those of the members of its boards."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from bot.app import App
from bot.services.reasons import Refused
from friendless.paging import Page, page_of
from friendless.shelf.games import NO_MARKS, Game
from friendless.shelf.listing import Listing
from storage import club_games, club_tables, cupboard, games, guilds, wishes
from storage import shelf as shelves

ROWS = 12
_SHARED_MARKS = ("any", "want_to_play", "expansion")
BY_PLAYS = ("most_played", "least_played", "last_played")


class ClubShelfReason(Enum):
    NO_GAMES = auto()
    PRIVATE_MARK = auto()


@dataclass(frozen=True)
class ClubRow:
    game: Game  # its plays are those that the server has seen
    in_cupboard: bool
    owners: Sequence[str]
    has_unplayed_copy: bool
    last_played: date | None


@dataclass(frozen=True)
class ClubList:
    page: Page[ClubRow]
    listing: Listing
    matching: int
    games: int


async def is_all_there_is(app: App, member_id: int, guild_id: int) -> bool:
    """Whether the club has games, and the member has none."""
    async with app.db.read() as db:
        if await shelves.has_games(db, member_id):
            return False
        held = await cupboard.holdings(db, guild_id)
        return any(not each.removed_on for each in held) or await games.anyone_owns(db, guild_id)


async def list_games(app: App, guild_id: int, listing: Listing, number: int) -> ClubList:
    if listing.mark not in _SHARED_MARKS:
        raise Refused(ClubShelfReason.PRIVATE_MARK)
    async with app.db.read() as db:
        club = await club_games.load(db, guild_id)
        held, copies = await cupboard.part(db, guild_id, club), await games.owners(db, guild_id, None)
        names = await guilds.names(db, guild_id)
        wished = await wishes.fans(db, guilds.board_members(guild_id), club) if listing.mark == "want_to_play" else {}
        tables = await club_tables.logged_here(db, guild_id, club, club.all_ids) if listing.sort in BY_PLAYS else []

    def work_out() -> ClubList:
        cupboard_plays = {game.id: game.plays for game in held.games}
        owners: dict[int, set[int]] = defaultdict(set)
        unplayed = {game_id for game_id, plays in cupboard_plays.items() if not plays}
        for copy in copies:
            owners[club.id_of(copy.game_id)].add(copy.member_id)
            if not copy.plays and not copy.played_before:
                unplayed.add(club.id_of(copy.game_id))
        plays: Counter[int] = Counter()
        last_played: dict[int, date] = {}
        for table in tables:
            if table.day and (table.posted or table.game_id in cupboard_plays):
                plays[table.game_id] += table.times
                last_played[table.game_id] = table.day
        on_offer = [
            club.game(game_id)._replace(
                plays=cupboard_plays.get(game_id, plays[game_id]), want_to_play=game_id in wished
            )
            for game_id in sorted({*cupboard_plays, *owners})
            if not club.is_hidden(game_id) and club.game(game_id).expansion == (listing.mark == "expansion")
        ]
        if not cupboard_plays and not owners:
            raise Refused(ClubShelfReason.NO_GAMES)
        waiting = [game for game in on_offer if game.id in unplayed] if listing.unplayed else on_offer
        found = listing._replace(unplayed=0).of(waiting, NO_MARKS, last_played)
        found.sort(key=listing.is_in_doubt)
        rows = [
            ClubRow(
                game,
                in_cupboard=game.id in cupboard_plays,
                owners=sorted((names[each] for each in owners[game.id]), key=str.casefold),
                has_unplayed_copy=game.id in unplayed,
                last_played=last_played.get(game.id),
            )
            for game in found
        ]
        return ClubList(page_of(rows, number, ROWS), listing, len(rows), len(on_offer))

    return await asyncio.to_thread(work_out)
