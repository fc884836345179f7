"""Totals over the members on a server's boards, and the trials by which effects are measured."""

from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import Select, case, func, select, union

from friendless.effects import Pair, PickTrial
from friendless.personalise.elements import NOTHING
from storage.database import Connection, stream
from storage.guilds import board_members, on_boards
from storage.history import parse_figures
from storage.schema import (
    games,
    members,
    memberships,
    nudges,
    opinions,
    plays,
    shelf_figures,
    showings,
)
from storage.shelf import marked


def _of_club(guild_id: int, table: Any, *columns: Any) -> Select[*tuple[Any, ...]]:
    return select(*columns).select_from(table).where(table.c.member_id.in_(board_members(guild_id)))


async def plays_since(db: Connection, guild_id: int, first: date) -> list[tuple[int, int, date]]:
    """Each member, game and day, as the outcomes of trials."""
    query = _of_club(guild_id, plays, *plays.c["member_id", "game_id", "day"]).where(plays.c.day >= first)
    return await stream(db, query, lambda *row: row)


class People(NamedTuple):
    members: int
    newcomers: int
    nudged: int


async def people(db: Connection, guild_id: int, new_since: datetime) -> People:
    conditions = (memberships.c.joined_at >= new_since, (members.c.nudge_weeks > 0) & ~members.c.nudges_paused)
    query = on_boards(guild_id, func.count(), *(func.count(case((each, 1))) for each in conditions))
    return People._make((await db.execute(query)).one())


async def unplayed(db: Connection, guild_id: int) -> int:
    query = _of_club(guild_id, games, func.count()).where(
        games.c.plays == 0, ~games.c.expansion, ~marked(games, "not_counted", "played_before")
    )
    return int(await db.scalar(query) or 0)


async def pile_change(db: Connection, guild_id: int, since: date) -> int | None:
    """In the unplayed games of the shelves whose figures go back to that day. None if there are no such shelves."""

    async def piles(day: date) -> dict[int, int]:
        other = shelf_figures.alias()
        last = select(func.max(other.c.day)).where(other.c.member_id == shelf_figures.c.member_id, other.c.day <= day)
        query = _of_club(guild_id, shelf_figures, *shelf_figures.c["member_id", "counts"])
        query = query.where(shelf_figures.c.day == last.scalar_subquery())
        return dict(await stream(db, query, lambda member_id, counts: (member_id, parse_figures(counts)[0])))

    before, now = await piles(since), await piles(date.max)
    return sum(now[member_id] - pile for member_id, pile in before.items()) if before else None


async def nudge_pairs(db: Connection, guild_id: int) -> list[Pair]:
    timezone = select(members.c.timezone).where(members.c.member_id == nudges.c.member_id).scalar_subquery()
    query = _of_club(guild_id, nudges, *nudges.c["member_id", "made_at"], timezone, *nudges.c["game_id", "control_id"])
    delivered = ~nudges.c.by_dm | nudges.c.message_id.is_not(None)
    return await stream(db, query.where(nudges.c.control_id.is_not(None), delivered), Pair)


async def offers(db: Connection, guild_id: int) -> list[PickTrial]:
    """Seen or not: whether a DM was opened is no matter of chance."""
    query = _of_club(guild_id, showings, *showings.c["member_id", "shown_at", "element", "chance"])
    models_own = showings.c.chance > 0.5
    return await stream(
        db,
        query.where(showings.c.chance < 1, models_own | (showings.c.element == NOTHING)),
        lambda member_id, shown_at, element, chance: PickTrial(member_id, shown_at.date(), element != NOTHING, chance),
    )


async def private_words(db: Connection, guild_id: int) -> dict[tuple[str, int], bool]:
    """Each member's last word, by element and member."""
    query = _of_club(guild_id, opinions, *opinions.c["element", "member_id", "liked"])
    rows = await stream(db, query.order_by(opinions.c.asked.desc()), lambda *row: row)
    return {(element, member_id): liked for element, member_id, liked in rows}


async def responders(db: Connection, guild_id: int) -> list[tuple[str, int]]:
    """Each element, with each member who has reacted to it or given their word on it."""
    reacted = _of_club(guild_id, showings, *showings.c["element", "member_id"]).where(showings.c.response != 0)
    said = _of_club(guild_id, opinions, *opinions.c["element", "member_id"])
    return await stream(db, union(reacted, said), lambda *row: row)
