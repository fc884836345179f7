"""`/friendless`, its buttons, and `/whatif`."""

from bot.ui.shelf.history import history_message
from bot.ui.shelf.numbers import comparison_message, how_message, numbers_message, own_report_message
from bot.ui.shelf.report import refreshing_message, report_message
from bot.ui.shelf.waiting import waiting_message
from bot.ui.shelf.what_if import what_if_message

__all__ = [
    "comparison_message",
    "history_message",
    "how_message",
    "numbers_message",
    "own_report_message",
    "refreshing_message",
    "report_message",
    "waiting_message",
    "what_if_message",
]
