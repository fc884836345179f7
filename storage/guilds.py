"""Servers, and who has joined their boards."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, TypedDict, Unpack

from sqlalchemy import Select, bindparam, delete, func, select, update

from friendless.schedule import Weekly
from storage.database import Connection, batches, insert, put
from storage.schema import approvals, guilds, members, memberships, organisers, posts, standings


@dataclass(frozen=True)
class Guild:
    guild_id: int
    channel_id: int | None = None
    weekday: int = 0
    hour: int = 18
    timezone: str = "UTC"
    paused: bool = False
    require_proof: bool = False
    goal: int | None = None
    year_review: bool = False  # with the first post of a year
    long_post: bool = False  # every part that the week has, and not just the first message and one more
    language: str | None = None  # the organiser's choice, over Discord's
    seen_language: str | None = None
    posts_since: datetime | None = None  # no post is owed for a moment before this
    prepared_at: datetime | None = None
    posted_through: date | None = None
    trouble: str | None = None
    removed_at: datetime | None = None
    games_revision: int = 0

    @property
    def weekly(self) -> Weekly:
        return Weekly(self.weekday, self.hour, self.timezone)

    @property
    def posting(self) -> bool:
        return bool(self.channel_id) and not self.paused and not self.removed_at


class Changes(TypedDict, total=False):
    """The fields of `Guild` that can be changed."""

    channel_id: int | None
    weekday: int
    hour: int
    timezone: str
    paused: bool
    require_proof: bool
    goal: int | None
    year_review: bool
    long_post: bool
    language: str | None
    seen_language: str | None
    posts_since: datetime | None
    prepared_at: datetime | None
    posted_through: date | None
    trouble: str | None
    removed_at: datetime | None


_approved = select(approvals).where(
    approvals.c.guild_id == memberships.c.guild_id,
    approvals.c.member_id == members.c.member_id,
    approvals.c.bgg_id == func.coalesce(members.c.bgg_id, 0),
)
# Everyone who has joined a server's boards, and the condition for actually appearing on them.
JOINED = memberships.join(members).join(guilds)
_PROVEN = members.c.verified | _approved.exists()
ON_BOARDS = ~guilds.c.require_proof | _PROVEN


def on_boards(guild_id: int, *columns: Any) -> Select[Any]:
    return select(*columns).select_from(JOINED).where(guilds.c.guild_id == guild_id, ON_BOARDS)


def board_members(guild_id: int) -> Select[Any]:
    """The ids of those who appear on the server's boards, for use within any other query."""
    return on_boards(guild_id, members.c.member_id).correlate(None)


async def get(db: Connection, guild_id: int, lock: bool = False) -> Guild:
    """A server that we hold nothing on has the default settings."""
    query = select(guilds).filter_by(guild_id=guild_id)
    row = (await db.execute(query.with_for_update(key_share=True) if lock else query)).mappings().first()
    return Guild(**row) if row else Guild(guild_id)


async def ensure(db: Connection, guild_id: int) -> None:
    await db.execute(insert(db, guilds).values(guild_id=guild_id).on_conflict_do_nothing())


async def locked(db: Connection, guild_id: int) -> Guild:
    """The server, created if new, once no other writer has it."""
    await ensure(db, guild_id)
    return await get(db, guild_id, lock=True)


async def change(db: Connection, guild_id: int, **values: Unpack[Changes]) -> None:
    if values:
        await db.execute(update(guilds).filter_by(guild_id=guild_id).values(values))


async def note_games_changed(db: Connection, guild_id: int) -> None:
    await db.execute(update(guilds).filter_by(guild_id=guild_id).values(games_revision=guilds.c.games_revision + 1))


async def removal_states(db: Connection, only: int | None = None) -> dict[int, bool]:
    """The servers that we hold, and whether the bot has been removed from each."""
    query = select(guilds.c.guild_id, guilds.c.removed_at)
    rows = await db.execute(query.filter_by(guild_id=only) if only else query)
    return {guild_id: bool(removed_at) for guild_id, removed_at in rows}


async def forget(db: Connection, guild_id: int) -> None:
    await db.execute(delete(guilds).filter_by(guild_id=guild_id))


async def set_organiser(db: Connection, guild_id: int, member_id: int) -> None:
    await put(db, organisers, [{"guild_id": guild_id, "member_id": member_id}])


async def organiser(db: Connection, guild_id: int) -> int | None:
    member_id: int | None = await db.scalar(select(organisers.c.member_id).filter_by(guild_id=guild_id))
    return member_id


async def join(db: Connection, guild_id: int, member_id: int, name: str, now: datetime) -> None:
    await ensure(db, guild_id)
    row = insert(db, memberships).values(guild_id=guild_id, member_id=member_id, name=name, joined_at=now)
    await db.execute(row.on_conflict_do_update(index_elements=["guild_id", "member_id"], set_={"name": name}))


async def leave(db: Connection, guild_id: int, member_ids: Collection[int]) -> None:
    for batch in batches(member_ids):
        await db.execute(delete(memberships).filter_by(guild_id=guild_id).where(memberships.c.member_id.in_(batch)))


async def rename(db: Connection, guild_id: int, names: Mapping[int, str]) -> None:
    statement = update(memberships).filter_by(guild_id=guild_id, member_id=bindparam("who"))
    for batch in batches(names.items()):
        await db.execute(statement, [{"who": member_id, "name": name} for member_id, name in batch])


async def names(db: Connection, guild_id: int) -> dict[int, str]:
    query = select(memberships.c.member_id, memberships.c.name).filter_by(guild_id=guild_id)
    return {member_id: name for member_id, name in await db.execute(query)}  # noqa: C416


async def joined_by(db: Connection, member_id: int) -> dict[int, bool]:
    """The servers whose boards the member has joined; False where they still lack proof."""
    query = select(memberships.c.guild_id, ON_BOARDS).select_from(JOINED).where(members.c.member_id == member_id)
    return {guild_id: bool(shown) for guild_id, shown in await db.execute(query)}


async def home_of(db: Connection, member_id: int) -> int | None:
    """The server whose boards the member joined first."""
    query = select(memberships.c.guild_id).filter_by(member_id=member_id)
    guild_id: int | None = await db.scalar(query.order_by(memberships.c.joined_at, memberships.c.guild_id).limit(1))
    return guild_id


async def with_members(db: Connection) -> list[int]:
    """The servers that the bot is in, and whose boards anyone has joined."""
    joined = select(memberships).where(memberships.c.guild_id == guilds.c.guild_id).exists()
    return sorted(await db.scalars(select(guilds.c.guild_id).where(guilds.c.removed_at.is_(None), joined)))


async def on_boards_among(db: Connection, guild_id: int, member_ids: Collection[int]) -> set[int]:
    return set(await db.scalars(board_members(guild_id).where(members.c.member_id.in_(member_ids))))


async def counting_at_once(db: Connection, guild_id: int, member_ids: Collection[int]) -> set[int]:
    """Those who have joined the server's boards, and do not ask to be asked before a play counts as theirs."""
    query = select(members.c.member_id).join_from(memberships, members).where(memberships.c.guild_id == guild_id)
    return set(await db.scalars(query.where(members.c.member_id.in_(member_ids), ~members.c.ask_first)))


async def unproven(db: Connection, guild_id: int) -> list[int]:
    """Those who have joined, but do not appear while the server asks for proof."""
    query = select(memberships.c.member_id).select_from(JOINED).where(guilds.c.guild_id == guild_id)
    return list(await db.scalars(query.where(~_PROVEN)))


async def approve(db: Connection, guild_id: int, member_id: int, bgg_id: int | None) -> None:
    await ensure(db, guild_id)
    await put(db, approvals, [{"guild_id": guild_id, "member_id": member_id, "bgg_id": bgg_id or 0}])


async def withdraw_approval(db: Connection, guild_id: int, member_id: int) -> bool:
    return bool((await db.execute(delete(approvals).filter_by(guild_id=guild_id, member_id=member_id))).rowcount)


async def prune_history(db: Connection, standings_before: date, posts_before: datetime) -> None:
    """For every server: one that has stopped posting closes no week."""
    await db.execute(delete(standings).where(standings.c.week_end < standings_before))
    await db.execute(delete(posts).where(posts.c.made_at < posts_before))


async def offset_zones(db: Connection) -> list[tuple[int, str, bool]]:
    """Who has set a zone named Etc/GMT…, which one, and whether it was for a server."""
    own = select(members.c.member_id, members.c.timezone).where(members.c.timezone.startswith("Etc/GMT"))
    clubs = select(organisers.c.member_id, guilds.c.timezone).join_from(organisers, guilds)
    queries = {False: own, True: clubs.where(guilds.c.timezone.startswith("Etc/GMT"))}
    return [(who, zone, is_clubs) for is_clubs in queries for who, zone in await db.execute(queries[is_clubs])]
