"""What the statistics of a member's plays are computed from."""

from sqlalchemy import ColumnElement, select

from friendless.plays.ledger import Log
from storage.database import Connection, stream
from storage.plays import log_entry, plays_of_its_own
from storage.schema import catalogue, games, plays


def base_game() -> ColumnElement[bool]:
    """A play is of an expansion if the player's own shelf says so, or the host's catalogue."""
    owned = select(games).where(
        games.c.member_id == plays.c.member_id, games.c.game_id == plays.c.game_id, games.c.expansion
    )
    listed = select(catalogue).where(catalogue.c.game_id == plays.c.game_id, catalogue.c.expansion)
    return ~owned.exists() & ~listed.exists()


async def member_log(db: Connection, member_id: int) -> Log:
    query = select(*plays.c["game_id", "day"], plays_of_its_own()).where(plays.c.member_id == member_id, base_game())
    return {key: times for key, times in await stream(db, query, log_entry) if times > 0}
