"""What is kept with each game's poll."""

from sqlalchemy import Column, Double

from storage.schema import Instant, polls

polls.append_column(Column("weight", Double))
polls.append_column(Column("fetched_at", Instant))  # empty in format 0001
