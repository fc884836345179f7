"""What keeps a game off the cull list."""

from datetime import date

from sqlalchemy import delete, select

from storage.database import Connection, put
from storage.schema import challenge_games, challenges, game_aliases, kept_games


async def keep(db: Connection, member_id: int, game_id: int, today: date) -> None:
    await put(db, kept_games, [{"member_id": member_id, "game_id": game_id, "day": today}])


async def unkeep(db: Connection, member_id: int, game_id: int) -> None:
    await db.execute(delete(kept_games).filter_by(member_id=member_id, game_id=game_id))


async def kept_since(db: Connection, member_id: int, day: date) -> set[int]:
    query = select(kept_games.c.game_id).filter_by(member_id=member_id).where(kept_games.c.day > day)
    return set(await db.scalars(query))


async def in_challenges(db: Connection, member_id: int, today: date) -> set[int]:
    """The games of the member's running challenges, with whatever game a typed one has turned out to be."""
    running = select(challenges.c.challenge_id).filter_by(member_id=member_id, finished_at=None)
    chosen = select(challenge_games.c.game_id).where(
        challenge_games.c.challenge_id.in_(running.where(challenges.c.last >= today))
    )
    aliases = select(game_aliases.c.game_id).filter_by(member_id=member_id).where(game_aliases.c.typed_id.in_(chosen))
    return set(await db.scalars(chosen.union(aliases)))
