"""Plays that were logged in Discord, and who was at each."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple, TypedDict, Unpack

from sqlalchemy import ColumnElement, delete, func, select, update

from friendless.shelf.titles import typed_id
from storage.database import Connection, insert, put
from storage.schema import logged_plays, players


class State(StrEnum):
    """These are stored, so none may change."""

    COUNTED = "counted"
    ASKED = "asked"  # waits for That's me
    DECLINED = "declined"  # Not me
    STRUCK = "struck"  # by an organiser
    RESTING = "resting"  # their own entry, while a table that names them counts in its place
    DRAFT = "draft"  # whoever logs it has a question to answer first


COUNTS = players.c.state == State.COUNTED.value
_EMPTY = ~select(players).where(players.c.play_id == logged_plays.c.play_id).exists()


class Player(NamedTuple):
    member_id: int
    name: str
    state: str
    logger: bool  # they logged it themselves
    won: bool
    game_id: int
    day: date
    times: int
    earns_points: bool
    revision: int = 0
    another: bool = False


@dataclass(frozen=True)
class LoggedPlay:
    play_id: int
    origin: str
    guild_id: int | None
    game_id: int
    title: str
    guests: int
    made_at: datetime
    players: Sequence[Player]  # whoever logged it first

    def player(self, member_id: int) -> Player | None:
        return next((player for player in self.players if player.member_id == member_id), None)

    def in_state(self, *states: State) -> list[Player]:
        return [player for player in self.players if player.state in states]


_PLAY_COLUMNS = ("play_id", "origin", "guild_id", "game_id", "title", "guests", "made_at")


async def add(
    db: Connection, origin: str, guild_id: int | None, game: tuple[int, str], guests: int, now: datetime
) -> int | None:
    """None if this command or button has logged its play already."""
    row = insert(db, logged_plays).values(
        origin=origin, guild_id=guild_id, game_id=game[0], title=game[1], guests=guests, size=guests, made_at=now
    )
    play_id: int | None = await db.scalar(row.on_conflict_do_nothing().returning(logged_plays.c.play_id))
    return play_id


async def seat(db: Connection, play_id: int, people: Sequence[Player]) -> None:
    await put(db, players, ({"play_id": play_id, **player._asdict()} for player in people))


class Changes(TypedDict, total=False):
    state: str
    logger: bool
    won: bool
    game_id: int
    day: date
    times: int
    earns_points: bool
    revision: int
    another: bool


async def change(db: Connection, play_id: int, member_id: int, **values: Unpack[Changes]) -> None:
    await db.execute(update(players).filter_by(play_id=play_id, member_id=member_id).values(values))


async def grow(db: Connection, play_id: int, people: int) -> None:
    await db.execute(update(logged_plays).filter_by(play_id=play_id).values(size=logged_plays.c.size + people))


async def set_game(db: Connection, play_id: int, game_id: int, title: str) -> None:
    await db.execute(
        update(logged_plays).filter_by(play_id=play_id).values(game_id=game_id, title=title, title_id=typed_id(title))
    )
    await db.execute(update(players).filter_by(play_id=play_id).values(game_id=game_id))


async def set_own_games(db: Connection, member_id: int, games: Mapping[int, int]) -> None:
    """Which of the member's games each of these plays counts for."""
    for play_id, game_id in games.items():
        await db.execute(update(players).filter_by(play_id=play_id, member_id=member_id).values(game_id=game_id))


async def unseat(db: Connection, play_id: int, member_ids: Collection[int]) -> None:
    """A play goes with its last player."""
    await db.execute(delete(players).filter_by(play_id=play_id).where(players.c.member_id.in_(member_ids)))
    await db.execute(delete(logged_plays).filter_by(play_id=play_id).where(_EMPTY))


async def lock(db: Connection, play_id: int) -> None:
    await db.execute(select(logged_plays.c.play_id).filter_by(play_id=play_id).with_for_update(key_share=True))


async def get(db: Connection, play_id: int) -> LoggedPlay | None:
    return next(iter(await _where(db, logged_plays.c.play_id == play_id)), None)


async def from_origins(db: Connection, origins: Collection[str]) -> list[LoggedPlay]:
    return await _where(db, logged_plays.c.origin.in_(origins))


async def of_game_on(
    db: Connection, member_ids: Collection[int], game_id: int, day: date, resting: bool = False
) -> list[LoggedPlay]:
    """Those that any of these people are at, or have been asked about."""
    states = [State.COUNTED, State.ASKED, State.RESTING] if resting else [State.COUNTED, State.ASKED]
    seats = select(players.c.play_id).filter_by(game_id=game_id, day=day).where(players.c.member_id.in_(member_ids))
    return await _where(
        db, logged_plays.c.play_id.in_(seats.where(players.c.state.in_([state.value for state in states])))
    )


async def asking(db: Connection, member_id: int, since: datetime, most: int) -> list[LoggedPlay]:
    seats = select(players.c.play_id).filter_by(member_id=member_id, state=State.ASKED.value)
    return await _where(db, logged_plays.c.play_id.in_(seats) & (logged_plays.c.made_at > since), most)


async def in_guild(db: Connection, guild_id: int, member_id: int, most: int) -> list[LoggedPlay]:
    """What an organiser may strike, or has struck."""
    seats = (
        select(players.c.play_id).filter_by(member_id=member_id).where(COUNTS | (players.c.state == State.STRUCK.value))
    )
    return await _where(db, logged_plays.c.play_id.in_(seats) & (logged_plays.c.guild_id == guild_id), most)


async def _where(db: Connection, condition: ColumnElement[bool], most: int | None = None) -> list[LoggedPlay]:
    """Newest first."""
    found = (
        (
            await db.execute(
                select(*logged_plays.c[_PLAY_COLUMNS])
                .where(condition)
                .order_by(logged_plays.c.play_id.desc())
                .limit(most)
            )
        )
        .mappings()
        .all()
    )
    if not found:
        return []
    query = select(*players.c["play_id", *Player._fields]).where(
        players.c.play_id.in_([row["play_id"] for row in found])
    )
    people = defaultdict(list)
    for play_id, *player in await db.execute(query.order_by(players.c.logger.desc(), players.c.name)):
        people[play_id].append(Player(*player))
    return [LoggedPlay(**row, players=people[row["play_id"]]) for row in found]


async def times_on(db: Connection, member_id: int, day: date) -> int:
    return int(
        await db.scalar(select(func.sum(players.c.times)).filter_by(member_id=member_id, day=day).where(COUNTS)) or 0
    )


async def logged_since(db: Connection, member_id: int, since: datetime) -> int:
    """How many plays the member has logged, whatever their dates."""
    recent = select(logged_plays.c.play_id).where(logged_plays.c.made_at > since)
    query = select(func.count()).where(
        players.c.play_id.in_(recent), players.c.member_id == member_id, players.c.logger
    )
    return int(await db.scalar(query) or 0)


async def forget_unanswered(db: Connection, before: datetime) -> None:
    old = select(logged_plays.c.play_id).where(logged_plays.c.made_at <= before)
    passing = [State.ASKED.value, State.DECLINED.value, State.DRAFT.value]
    await db.execute(delete(players).where(players.c.play_id.in_(old), players.c.state.in_(passing)))
    await forget_empty(db)


async def forget_empty(db: Connection) -> None:
    await db.execute(delete(logged_plays).where(_EMPTY))


async def counted_for(db: Connection, member_id: int, most: int) -> int:
    return len(
        (await db.execute(select(players.c.play_id).filter_by(member_id=member_id).where(COUNTS).limit(most))).all()
    )


async def retitle(db: Connection, member_id: int, misspelt_id: int, game_id: int, title: str) -> None:
    """The plays that this member logged under a misspelt title, so that the club's search stops offering it."""
    own = select(players.c.play_id).filter_by(member_id=member_id, logger=True)
    misspelt = update(logged_plays).filter_by(game_id=misspelt_id).where(logged_plays.c.play_id.in_(own))
    await db.execute(misspelt.values(game_id=game_id, title=title, title_id=typed_id(title)))
