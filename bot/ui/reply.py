"""A message as plain data. All text is markdown: anything that a person wrote must have been escaped."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from bot.ui.controls import Button, Control, as_menu
from bot.ui.text import escape
from friendless.paging import Page
from friendless.shelf.titles import is_bgg
from friendless.wording import gettext, number, spoken

MOST_BUTTONS = 6  # in view in one reply


@dataclass(frozen=True)
class Item:
    """A few lines about one thing, such as a game, with its picture and its own button."""

    text: str
    button: Button | None = None
    image: str | None = None  # an address


@dataclass(frozen=True)
class Picture:
    name: str
    data: bytes
    alt: str


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True)
class ControlRow:
    """Controls that belong to the text above them."""

    controls: Sequence[Control]


Block = Item | Picture | File | ControlRow


@dataclass
class Reply:
    title: str | None
    blocks: list[Block] = field(default_factory=list)
    controls: list[Control] = field(default_factory=list)  # for the whole reply
    small_print: list[str] = field(default_factory=list)
    shows_bgg_data: bool = False
    marker: int | None = None  # an unseen number by which its message is found again, however often it is edited
    mentions: Sequence[int] = ()  # the only people whom it may notify, and only if it is sent as a new message
    language: str = field(default_factory=spoken)  # for what rendering adds

    @classmethod
    def of(cls, title: str | None, text: str, controls: Sequence[Control] = ()) -> Self:
        return cls(title, controls=list(controls)).item(text)

    @classmethod
    def plain(cls, text: str) -> Self:
        """`text` is not markdown."""
        return cls.of(None, escape(text))

    @property
    def buttons_in_view(self) -> int:
        beside = [block.button for block in self.blocks if isinstance(block, Item)]
        in_rows = [each for block in self.blocks if isinstance(block, ControlRow) for each in block.controls]
        return sum(isinstance(each, Button) for each in (*beside, *in_rows, *self.controls))

    def item(self, text: str, button: Button | None = None, image: str | None = None) -> Self:
        if text:
            self.blocks.append(Item(text, button, image))
        return self

    def section(self, heading: str, text: str) -> Self:
        return self.item(text and f"**{heading}**\n{text}")

    def row(self, controls: Sequence[Control]) -> Self:
        if controls:
            self.blocks.append(ControlRow(controls))
        return self

    def picture(self, name: str, png: bytes, alt: str) -> Self:
        self.blocks.append(Picture(name, png, alt))
        return self

    def attach(self, name: str, data: bytes) -> Self:
        self.blocks.append(File(name, data))
        return self

    def footer(self, text: str) -> Self:
        self.small_print.append(text)
        return self

    def page_footer(self, page: Page[Any]) -> Self:
        if page.pages > 1:
            self.footer(gettext("Page {page} of {pages}").format(page=number(page.number), pages=number(page.pages)))
        return self

    def fold_buttons(self) -> Self:
        """If too many are in view, move the last of `controls` into a menu: two at least, to be worth opening."""
        if (excess := self.buttons_in_view - MOST_BUTTONS) > 0:
            folded = [each for each in self.controls if isinstance(each, Button)][-max(excess, 2) :]
            kept = [each for each in self.controls if each not in folded]
            self.controls = [*kept, as_menu(gettext("More…"), folded)]
        return self

    def credit_bgg(self) -> Self:
        """BGG's terms ask for its linked logo wherever its data is shown."""
        self.shows_bgg_data = True
        return self

    def credit_bgg_for(self, game_ids: Iterable[int]) -> Self:
        """A game that we know only by its typed title owes BGG nothing."""
        return self.credit_bgg() if any(map(is_bgg, game_ids)) else self
