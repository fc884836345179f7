"""What the weekly post tells beside the boards: the games played, badges earned, and copies still unplayed."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import case, func, select

from friendless.club.week import Activity, activity_of, badge_server
from friendless.days import DAY
from storage.database import Connection, among, stream
from storage.guilds import JOINED, ON_BOARDS, board_members, on_boards
from storage.played import COUNTS
from storage.schema import (
    badge_places,
    badges,
    credits,
    games,
    guilds,
    logged_plays,
    members,
    memberships,
    players,
    titles,
)
from storage.shelf import marked, suggestible


async def activity(db: Connection, guild_id: int, first: date, last: date) -> Activity:
    """Any play by a member of the boards, and any logged in the server.

    Other people's plays, and games marked as not counted, only add to the totals.
    """
    shown = players.c.member_id.in_(board_members(guild_id)) & ~marked(players, "not_counted")
    logged = select(
        *players.c["member_id", "game_id", "day"], logged_plays.c.game_id, case((shown, logged_plays.c.title))
    )
    logged = logged.join_from(players, logged_plays).where(logged_plays.c.guild_id == guild_id, COUNTS)
    here = await stream(db, logged.where(players.c.day.between(first, last)), lambda *row: row)
    name = case((~marked(credits, "not_counted"), func.coalesce(games.c.name, titles.c.name)))
    credited = (
        on_boards(guild_id, *credits.c["member_id", "game_id", "day"], name)
        .join(credits, credits.c.member_id == members.c.member_id)
        .outerjoin(games, (games.c.member_id == credits.c.member_id) & (games.c.game_id == credits.c.game_id))
        .outerjoin(titles, (titles.c.member_id == credits.c.member_id) & (titles.c.game_id == credits.c.game_id))
    )
    anywhere = await stream(db, credited.where(credits.c.day.between(first, last)), lambda *row: row)

    def add_up() -> Activity:
        # A play that was logged here goes by the table's id for the game, whatever each player's own is.
        counted = {(member_id, own_id, day) for member_id, own_id, day, _, _ in here}
        seats = [(member_id, game_id, title) for member_id, _, _, game_id, title in here]
        seats += [
            (member_id, game_id, title)
            for member_id, game_id, day, title in anywhere
            if (member_id, game_id, day) not in counted
        ]
        return activity_of(seats)

    return await asyncio.to_thread(add_up)


class Award(NamedTuple):
    earned_at: datetime
    badge: str
    name: str
    member_id: int
    guild_id: int | None  # if a server's week earned it


async def awards(db: Connection, guild_id: int, after: datetime, until: datetime) -> list[Award]:
    """The badges that are this server's to announce, oldest first."""
    placed = (badge_places.c.member_id == badges.c.member_id) & (badge_places.c.badge == badges.c.badge)
    query = (
        on_boards(
            guild_id, *badges.c["earned_at", "badge"], memberships.c.name, badges.c.member_id, badge_places.c.guild_id
        )
        .join(badges, badges.c.member_id == members.c.member_id)
        .outerjoin(badge_places, placed)
        .where(~badges.c.quiet, badges.c.earned_at >= memberships.c.joined_at)
        .where(badges.c.earned_at > after, badges.c.earned_at <= until)
    )
    found = await stream(db, query.order_by(badges.c.earned_at, memberships.c.name), Award)
    holders = {award.member_id for award in found}

    logged: dict[int, list[tuple[datetime, int]]] = defaultdict(list)
    plays = select(players.c.member_id, *logged_plays.c["made_at", "guild_id"]).join_from(players, logged_plays)
    plays = plays.where(COUNTS, among(players.c.member_id, holders), logged_plays.c.made_at > after - DAY)
    await stream(db, plays, lambda member_id, made_at, server: logged[member_id].append((made_at, server)))

    joined: dict[int, dict[int, datetime]] = defaultdict(dict)
    posting = guilds.c.channel_id.is_not(None) & ~guilds.c.paused & guilds.c.removed_at.is_(None)
    servers = select(*memberships.c["member_id", "guild_id", "joined_at"]).select_from(JOINED)
    servers = servers.where(
        ON_BOARDS, among(memberships.c.member_id, holders), posting | (guilds.c.guild_id == guild_id)
    )
    await stream(db, servers, lambda member_id, server, since: joined[member_id].setdefault(server, since))

    def place(award: Award) -> int | None:
        theirs = [server for server, since in joined[award.member_id].items() if since <= award.earned_at]
        return award.guild_id or badge_server(award.earned_at, logged[award.member_id], theirs)

    return [award for award in found if place(award) == guild_id]


class UnplayedCopy(NamedTuple):
    game_id: int
    title: str
    image: str | None
    owner_id: int | None = None  # None, like `owner`, for the cupboard's
    owner: str | None = None


async def unplayed_copies(db: Connection, guild_id: int, game_ids: Collection[int]) -> list[UnplayedCopy]:
    """Those of these games that a member of the boards could bring, and would not mind being reminded of."""
    query = (
        on_boards(guild_id, *games.c["game_id", "name", "image", "member_id"], memberships.c.name)
        .join(games, games.c.member_id == members.c.member_id)
        .where(
            among(games.c.game_id, game_ids),
            games.c.plays == 0,
            ~marked(games, "played_before"),
        )
        .where(suggestible())
    )
    return await stream(db, query.order_by(games.c.game_id, games.c.member_id), UnplayedCopy)
