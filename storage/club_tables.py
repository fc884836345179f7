"""The one reader of what a club has played."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, func, select

from friendless.club.games import ClubGames
from friendless.club.tables import ClubTables, PlayedTable, Seat, each_once, played_elsewhere
from friendless.played.table import Answer, Ending
from storage import club_games
from storage.database import Connection, among, stream
from storage.guilds import board_members
from storage.played import COUNTS, IN_HISTORY
from storage.plays import day_of_log, plays_of_its_own
from storage.schema import logged_plays, members, players, plays
from storage.shelf import marked
from storage.struck import is_struck


async def read(
    db: Connection,
    guild_id: int,
    first: date = date.min,
    last: date = date.max,
    viewer_id: int | None = None,
    with_games: Collection[int] = (),
) -> ClubTables:
    """The tables that were logged in the server, and all else that the members of its boards played.

    `viewer_id` is for a private reply. `with_games` are resolved too, whether or not they were played.
    """
    here = await _logged(
        db,
        guild_id,
        players.c.day.between(first, last),
        with_seats=True,
        history=logged_plays.c.day.between(first, last),
    )
    query = select(*plays.c["member_id", "game_id", "day"], plays_of_its_own(), marked(plays, "not_counted"))
    query = query.where(~is_struck(guild_id, plays))
    ledgers = await stream(
        db,
        query.where(plays.c.member_id.in_(board_members(guild_id)), plays.c.day.between(first, last)),
        lambda member_id, game_id, day, times, not_counted: Seat(
            member_id, game_id, day_of_log(day), times, on_boards=True, not_counted=not_counted
        ),
    )
    played = {*(table.game_id for table in here), *(seat.game_id for seat in ledgers)}
    games = await club_games.load(db, guild_id, {*played, *with_games})
    open_logs = {*await db.scalars(board_members(guild_id).where(members.c.visible)), *filter(None, [viewer_id])}

    def put_together() -> ClubTables:
        logged = each_once(here, games)
        seats = [seat for seat in ledgers if seat.times > 0]
        return ClubTables(games, logged + played_elsewhere(seats, logged, games), open_logs)

    return await asyncio.to_thread(put_together)


async def logged_here(
    db: Connection, guild_id: int, games: ClubGames, game_ids: Collection[int], with_seats: bool = False
) -> list[PlayedTable]:
    """Every table of these games that was logged in the server, oldest first."""
    found = await _logged(db, guild_id, among(logged_plays.c.game_id, games.ids_of(*game_ids)), with_seats)
    return await asyncio.to_thread(each_once, found, games)


async def _logged(
    db: Connection,
    guild_id: int,
    which: ColumnElement[bool],
    with_seats: bool,
    history: ColumnElement[bool] | None = None,
) -> list[PlayedTable]:
    """`history` stands in for `which` at the tables of the club's history, where nobody need be seated."""

    def here(*columns: Any) -> Any:
        return select(*columns).join_from(logged_plays, players).where(logged_plays.c.guild_id == guild_id, which)

    seats: dict[int, list[Seat]] = defaultdict(list)
    waiting_winners: Counter[int] = Counter()
    declined_wins: set[int] = set()

    def note(counts: bool, answer: str, play_id: int, *seat: Any) -> None:
        if counts:
            seats[play_id].append(Seat(*seat))
        elif answer == Answer.NO:
            declined_wins.add(play_id)
        else:
            waiting_winners[play_id] += 1

    if with_seats:
        on_boards = players.c.member_id.in_(board_members(guild_id))
        own = players.c["counts", "answer", "play_id", "member_id", "game_id", "day", "times"]
        query = here(*own, on_boards, marked(players, "not_counted"), *players.c["won", "score"])
        unconfirmed_winner = players.c.won & (players.c.answer != Answer.YES.value)
        await stream(db, query.where(COUNTS | unconfirmed_winner).order_by(players.c.member_id), note)

    def table(play_id: int, game_id: int, size: int, guests: int, ending: str | None, *rest: Any) -> PlayedTable:
        guest_won, kept_place, day, times, member_id, further, seated = rest
        other_winners = guest_won + waiting_winners[play_id]
        if play_id in declined_wins and not other_winners and not any(seat.won for seat in seats[play_id]):
            ending = None
        return PlayedTable(
            day,
            play_id,
            game_id,
            times,
            size,
            posted=size - guests > 1,
            only_player=member_id if size == 1 and not further else None,
            seats=seats[play_id],
            ending=Ending(ending) if ending else None,
            members=0 if further else seated,
            other_winners=other_winners,
            kept_place=kept_place,
        )

    query = here(
        *logged_plays.c["play_id", "game_id", "size", "guests", "ending", "guest_won", "kept_place"],
        func.max(players.c.day),  # each player may correct their own
        func.max(players.c.times),
        func.min(players.c.member_id),
        func.count().filter(players.c.another),
        func.count(),
    )
    query = query.where(COUNTS, logged_plays.c.batch.is_(None))
    by_hand = await stream(db, query.group_by(logged_plays.c.play_id), table)

    def past(ending: str | None, guest_won: bool, day: date, play_id: int, *facts: int) -> PlayedTable:
        game_id, times, size, guests = facts
        found = PlayedTable(day, play_id, game_id, times, size, posted=True, seats=seats[play_id], from_history=True)
        return found._replace(ending=Ending(ending) if ending else None, other_winners=guest_won, guests=guests)

    query = select(*logged_plays.c["ending", "guest_won", "day", "play_id", "game_id", "times", "size", "guests"])
    query = query.filter_by(guild_id=guild_id).where(IN_HISTORY, which if history is None else history)
    return by_hand + await stream(db, query, past)
