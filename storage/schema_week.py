"""What the weekly post remembers from one week to the next."""

from sqlalchemy import BigInteger, Column, Date, Double, ForeignKeyConstraint, Index, Table, Text

from storage.schema import _guild, _key, _member, _required, metadata

month_winners = Table(
    "month_winners",
    metadata,
    _key("guild_id", BigInteger),
    _key("month", Date),
    _key("member_id", BigInteger),
    _required("score", Double),
    Column("week_end", Date),  # of the post that names them
    ForeignKeyConstraint(
        ["guild_id", "member_id"], ["memberships.guild_id", "memberships.member_id"], ondelete="CASCADE"
    ),
    Index(None, "member_id", "guild_id"),
)

# The server whose week earned a member a badge.
badge_places = Table("badge_places", metadata, _member(primary_key=True), _key("badge", Text), _guild(index=True))
