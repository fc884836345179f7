"""Challenges."""

from sqlalchemy import BigInteger, Column, Date, ForeignKey, Table, Text

from storage.schema import Instant, _key, _required, _serial, metadata

# Each is a member's or a server's.
challenges = Table(
    "challenges",
    metadata,
    _serial("challenge_id"),
    _required("kind", Text),
    _required("whose", Text),
    Column("member_id", BigInteger, ForeignKey("members.member_id", ondelete="CASCADE"), index=True),
    Column("guild_id", BigInteger, ForeignKey("guilds.guild_id", ondelete="CASCADE"), index=True),
    _required("first", Date),
    _required("last", Date),
    Column("finished_at", Instant),
    sqlite_autoincrement=True,
)

challenge_games = Table(
    "challenge_games",
    metadata,
    Column("challenge_id", BigInteger, ForeignKey("challenges.challenge_id", ondelete="CASCADE"), primary_key=True),
    _key("game_id", BigInteger),
    _required("name", Text),
)
