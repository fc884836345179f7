"""What `friendless init` asks, and how an answer, an option and a saved value are weighed."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import typer

from bot import checkup
from bot.runtime.config import LONGEST_CONTACT, tokens_from
from bot.runtime.logo import load_logo
from friendless.errors import FriendlessError, Unavailable


@dataclass(frozen=True)
class Question:
    key: str  # in the files
    name: str
    advice: str
    check: Callable[[str], str]  # returns the value to save, or raises with what is wrong
    secret: bool = False
    required: bool = False


@dataclass(frozen=True)
class Interview:
    asking: bool  # someone is at a terminal
    replace: bool

    def new_value(self, question: Question, given: str | None, saved: str | None) -> str | None:
        """None leaves things as they are."""
        if given and given.strip():
            value = question.check(given.strip())
            is_new = value != saved and (not saved or self.may_replace(f"the saved {question.name}"))
            return value if is_new else None
        if not self.asking or (saved and _keeps(question, saved)):
            return None
        return ask(question)

    def may_replace(self, what: str) -> bool:
        if self.replace:
            return True
        if self.asking:
            return typer.confirm(f"Replace {what}?", default=False)
        raise FriendlessError(f"This would replace {what}. Add --replace to allow that. Nothing was changed.")


def _keeps(question: Question, saved: str) -> bool:
    shown = "" if question.secret else f" ({saved})"
    return typer.confirm(f"\nKeep the saved {question.name}{shown}?", default=True)


def ask(question: Question) -> str | None:
    typer.echo(f"\n{question.advice}")
    hints = []
    if question.secret:
        hints.append("it stays hidden as you paste")
    if not question.required:
        hints.append("Enter skips this")
    prompt = f"The {question.name} ({'; '.join(hints)})"
    default = None if question.required else ""
    while True:
        typed = typer.prompt(prompt, default=default, show_default=False, hide_input=question.secret).strip()
        if not typed and not question.required:
            return None
        try:
            return question.check(typed)
        except FriendlessError as error:
            typer.echo(str(error))


def _discord_token(typed: str) -> str:
    with suppress(Unavailable):  # the token may be right, and the checks at the end will say what is wrong
        asyncio.run(checkup.invite_for(tokens_from(discord_token=typed)))
    return typed


def _bgg_token(typed: str) -> str:
    tokens_from(bgg_token=typed)
    return typed


def _contact(typed: str) -> str:
    if len(typed) > LONGEST_CONTACT or not typed.isprintable():
        raise FriendlessError(f"The contact must be one line, of up to {LONGEST_CONTACT} characters.")
    return typed


def _logo(typed: str) -> str:
    file = Path(typed.strip("'\"")).expanduser().absolute()  # a file that is dragged into a terminal comes in quotes
    load_logo(file)
    return str(file)


DISCORD_TOKEN = Question(
    "DISCORD_TOKEN",
    "Discord token",
    "At https://discord.com/developers/applications, choose New Application.\n"
    "Under Bot, press Reset Token, and copy the token.",
    _discord_token,
    secret=True,
    required=True,
)
CONTACT = Question(
    "contact",
    "contact",
    "Where should members report a problem? Give a name, an e-mail address or a link.\n/help and /privacy show it.",
    _contact,
)
BGG_TOKEN = Question(
    "BGG_TOKEN",
    "BGG token",
    "Optional: with a BoardGameGeek token, members can /link their accounts.\n"
    "Everything else works without one, and you can add it later.\n"
    "Apply at https://boardgamegeek.com/applications; approval can take over a week.",
    _bgg_token,
    secret=True,
)
BGG_LOGO = Question(
    "bgg_logo",
    "path of BGG's logo",
    'BoardGameGeek requires its "Powered by BGG" logo of those who hold a token.\n'
    "Download a PNG or JPEG from https://boardgamegeek.com/using_the_xml_api",
    _logo,
)
