"""Buttons and menus. Each carries its action and arguments in its id, so it still works after a restart.

Those ids stay on old messages for years: an action's name and arguments must never change.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from friendless.paging import Page
from friendless.wording import gettext

PATTERN = r"friendless\|(?P<action>[a-z_]+)(?P<arguments>(\|[^|]*)*)"
Style = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: Style = "secondary"
    disabled: bool = False


class Option(NamedTuple):
    label: str
    value: str
    chosen: bool = False
    hint: str = ""  # a second, smaller line


@dataclass(frozen=True)
class Menu:
    placeholder: str
    id: str
    options: Sequence[Option]
    many: bool


@dataclass(frozen=True)
class PeopleMenu:
    """Up to 25 of the server's people. Its action gets those who are ticked, as Discord's users."""

    placeholder: str
    id: str
    ticked: Sequence[int] = ()
    fewest: int = 0
    most: int = 25


Control = Button | Menu | PeopleMenu


@dataclass(frozen=True)
class Field:
    """A box to type in."""

    label: str
    example: str
    value: str = ""  # what it starts with
    required: bool = True
    longest: int = 60  # characters; above 200, the box has several lines


@dataclass(frozen=True)
class Form:
    """A pop-up with up to five fields. Its id is routed as a button's is, with their texts as the last arguments."""

    title: str
    id: str
    fields: Sequence[Field]


def control_id(action: str, *arguments: int | str) -> str:
    return "|".join(["friendless", action, *map(str, arguments)])


def button(label: str, action: str, *arguments: int | str, style: Style = "secondary") -> Button:
    return Button(label, control_id(action, *arguments), style)


def menu(placeholder: str, options: Sequence[Option], action: str, *arguments: int | str, many: bool = False) -> Menu:
    return Menu(placeholder, control_id(action, *arguments), options[:25], many)


def as_menu(placeholder: str, buttons: Sequence[Button]) -> Menu:
    """For buttons that would crowd a reply: choosing one presses it."""
    first_action = buttons[0].id.split("|")[1] if buttons else ""  # no two menus of a message may share an id
    return menu(placeholder, [Option(each.label, each.id) for each in buttons], "press", first_action)


def pager(page: Page[Any], action: str, *arguments: int | str) -> list[Control]:
    """Previous and Next, if there is more than one page. The page's number is the action's last argument."""
    if page.pages == 1:
        return []
    return [
        # Translators: the previous page
        replace(button(gettext("Previous"), action, *arguments, page.number - 1), disabled=page.number == 1),
        # Translators: the next page or step
        replace(button(gettext("Next"), action, *arguments, page.number + 1), disabled=page.number == page.pages),
    ]


def feedback(showing_id: int | None) -> list[Control]:
    if not showing_id:
        return []
    return [
        # Translators: a button under a leaderboard, badge or challenge: "show me more things like this"
        button(gettext("More like this"), "respond", showing_id, 1),
        button(gettext("Less like this"), "respond", showing_id, -1),
    ]
