"""Logging a table in Discord, and putting it right. Nothing here posts: see `bot/played.py`."""

from bot.services.played.changes import card_of, change, join_tables, look, move, note_post, open_card, tell_later
from bot.services.played.following import PlayedReason
from bot.services.played.new import (
    NewPlay,
    add_to_earlier,
    cancel_draft,
    choose_game,
    day_of,
    is_newcomer,
    log_as_another,
    log_play,
)
from bot.services.played.outcomes import Card, Logged, Outcome, SameTable, WhichGame

__all__ = [
    "Card",
    "Logged",
    "NewPlay",
    "Outcome",
    "PlayedReason",
    "SameTable",
    "WhichGame",
    "add_to_earlier",
    "cancel_draft",
    "card_of",
    "change",
    "choose_game",
    "day_of",
    "is_newcomer",
    "join_tables",
    "log_as_another",
    "log_play",
    "look",
    "move",
    "note_post",
    "open_card",
    "tell_later",
]
