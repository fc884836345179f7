"""Buttons and menus. Each carries its action and arguments in its id, so it still works after a restart.

Those ids stay on old messages for years: an action's name and arguments must never change.
"""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ButtonStyle

from friendless.paging import Page

Control = discord.ui.Item[Any]
PATTERN = r"friendless\|(?P<action>[a-z_]+)(?P<arguments>(\|[^|]*)*)"


def control_id(action: str, *arguments: int | str) -> str:
    return "|".join(["friendless", action, *map(str, arguments)])


def button(
    label: str, action: str, *arguments: int | str, style: ButtonStyle = ButtonStyle.secondary, row: int | None = None
) -> discord.ui.Button[Any]:
    return discord.ui.Button(label=label, custom_id=control_id(action, *arguments), style=style, row=row)


def menu(
    placeholder: str, options: Sequence[tuple[str, str, bool]], action: str, *arguments: int | str, many: bool = False
) -> Control:
    """Each option is its label, its value, and whether it is chosen now."""
    choices = [discord.SelectOption(label=label, value=value, default=chosen) for label, value, chosen in options[:25]]
    return discord.ui.Select(
        custom_id=control_id(action, *arguments),
        placeholder=placeholder,
        options=choices,
        min_values=0 if many else 1,
        max_values=len(choices) if many else 1,
    )


def pager(page: Page[Any], action: str, *arguments: int | str) -> list[Control]:
    """The page's number is the action's last argument."""
    back, on = (
        button("Previous", action, *arguments, page.number - 1),
        button("Next", action, *arguments, page.number + 1),
    )
    back.disabled, on.disabled = page.number == 1, page.number == page.pages
    return [back, on] if page.pages > 1 else []


def feedback(showing_id: int | None, row: int | None = None) -> list[Control]:
    if not showing_id:
        return []
    return [
        button("More like this", "respond", showing_id, 1, row=row),
        button("Less like this", "respond", showing_id, -1, row=row),
    ]
