"""The languages of members and servers, the longer weekly post, and who has had points explained. It only adds."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table, switch in (("members", "points_explained"), ("guilds", "long_post")):
        op.add_column(table, sa.Column("language", sa.Text()))
        op.add_column(table, sa.Column("seen_language", sa.Text()))
        op.add_column(table, sa.Column(switch, sa.Boolean(), nullable=False, server_default=sa.literal(False)))
