"""A night in words: its `message`, the private `panels`, what its jobs post, and its part of `/setup`."""

from bot.ui.controls import Button, button
from friendless.wording import gettext


def offer_it(game_id: int) -> Button:
    """For any reply about one game, in a server or a DM."""
    return button(gettext("Offer it at club night"), "offer_game", game_id)
