"""What the weekly post tells beside the boards and the tables: badges earned, and copies still unplayed."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from friendless.club.week import badge_server
from friendless.days import DAY
from storage.database import Connection, among, stream
from storage.guilds import JOINED, ON_BOARDS, on_boards
from storage.played import COUNTS
from storage.schema import (
    badge_places,
    badges,
    games,
    guilds,
    logged_plays,
    members,
    memberships,
    players,
)
from storage.shelf import awaits_first_play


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


async def unplayed_copies(db: Connection, guild_id: int, game_ids: Collection[int]) -> list[tuple[int, int]]:
    """Each of these games that a member of the boards could bring and would not mind hearing of, with that member."""
    query = (
        on_boards(guild_id, *games.c["game_id", "member_id"])
        .join(games, games.c.member_id == members.c.member_id)
        .where(among(games.c.game_id, game_ids), awaits_first_play())
    )
    return await stream(db, query.order_by(games.c.game_id, games.c.member_id), lambda *row: row)
