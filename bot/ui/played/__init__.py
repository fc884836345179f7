"""A logged play: its post, the questions that may come before it, and the card on which it is put right."""

from bot.ui.played import refusals  # noqa: F401  # which adds its words
from bot.ui.played.post import change_button, mention_message, played_message, undone_message, we_played_this
from bot.ui.played.questions import outcome_message
from bot.ui.played.words import result_lines, summary

__all__ = [
    "change_button",
    "mention_message",
    "outcome_message",
    "played_message",
    "result_lines",
    "summary",
    "undone_message",
    "we_played_this",
]
