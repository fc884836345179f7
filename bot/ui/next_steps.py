"""Buttons that many replies offer as a next step."""

from bot.ui.controls import Button, button
from friendless.wording import gettext, number


def add_my_games_button() -> Button:
    return button(gettext("Add my games"), "add_games", style="primary")


def send_a_file_button() -> Button:
    return button(gettext("Send a list or a file"), "how_to_export")


def join_button() -> Button:
    return button(gettext("Join the leaderboards"), "invite")


def my_shelf_button() -> Button:
    return button(gettext("My shelf"), "shelf")


def see_cupboard_button() -> Button:
    return button(gettext("See the cupboard"), "cupboard_page", 0, 1)


def my_plays_button() -> Button:
    return button(gettext("My plays"), "plays")


def my_statistics_button() -> Button:
    return button(gettext("Statistics of my plays"), "statistics")


def rated_answers(games: int) -> list[Button]:
    """To "have you played these?", of games with a rating and no plays."""
    everything = gettext("Yes, all {count}").format(count=number(games)) if games > 1 else gettext("Yes")
    return [
        button(everything, "rated_all"),
        button(gettext("Let me tick them"), "rated_page", 1),
        button(gettext("No"), "rated_none"),
    ]
