"""What `friendless init` asks, and how an answer, an option and a saved value are weighed."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import typer

from bot import checkup
from bot.runtime.config import LONGEST_CONTACT, load_config, tokens_from
from bot.runtime.logo import load_logo
from friendless.errors import FriendlessError, Unavailable

_QUOTES = "'\""
REMOVE = ""  # as a new value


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

    def new_value(self, question: Question, given: str | None, known: Mapping[str, str]) -> str | None:
        """None leaves things as they are. `known` is what is saved, with the earlier answers."""
        saved = known.get(question.key)
        if given and given.strip():
            value = _checked(question, given.strip(), known)
            is_new = value != saved and (not saved or self.may_replace(f"the saved {question.name}"))
            return value if is_new else None
        if given is not None and saved and not question.required:
            return REMOVE if self.may_replace(f"the saved {question.name} with nothing") else None
        if not self.asking or (saved and _keeps(question, saved)):
            return None
        return _ask(question, known) or (REMOVE if saved else None)

    def may_replace(self, what: str) -> bool:
        if self.replace:
            return True
        if self.asking:
            return typer.confirm(f"Replace {what}?", default=False)
        raise FriendlessError(f"This would replace {what}. Add --replace to allow that. Nothing was changed.")


def _keeps(question: Question, saved: str) -> bool:
    shown = "" if question.secret else f" ({saved})"
    return typer.confirm(f"\nKeep the saved {question.name}{shown}?", default=True)


def _ask(question: Question, known: Mapping[str, str]) -> str | None:
    typer.echo(f"\n{question.advice}")
    hints = []
    if question.secret:
        hints.append("it stays hidden as you paste")
    if not question.required:
        hints.append("Enter removes the saved one" if known.get(question.key) else "Enter skips this")
    prompt = f"The {question.name} ({'; '.join(hints)})"
    while True:
        typed = typer.prompt(prompt, default="", show_default=False, hide_input=question.secret).strip()
        if not typed and not question.required:
            return None
        if not typed:
            continue
        try:
            value = _checked(question, typed, known)
        except FriendlessError as error:
            typer.echo(str(error))
        else:
            if question.secret:
                typer.echo("Got it.")
            return value


def _checked(question: Question, typed: str, known: Mapping[str, str]) -> str:
    """A token that was pasted unseen is easily pasted again, and would then be shown to members or sent to BGG."""
    for other in (DISCORD_TOKEN, BGG_TOKEN):
        if other is not question and (token := known.get(other.key)) and token in typed:
            raise FriendlessError(f"That is your {other.name}, which must stay secret. Give the {question.name} here.")
    return question.check(typed)


def _discord_token(typed: str) -> str:
    token = typed.strip(_QUOTES)
    with suppress(Unavailable):  # the token may be right, and the checks at the end will say what is wrong
        asyncio.run(checkup.invite_for(tokens_from(discord_token=token)))
    return token


def _bgg_token(typed: str) -> str:
    token = typed.strip(_QUOTES)
    config, tokens = load_config(), tokens_from(bgg_token=token)
    try:
        with suppress(Unavailable):
            asyncio.run(checkup.check_bgg(config, tokens))
    except FriendlessError:
        raise FriendlessError("BoardGameGeek did not accept that token. Copy it again, or leave it out.") from None
    return token


def _contact(typed: str) -> str:
    if len(typed) > LONGEST_CONTACT or not typed.isprintable():
        raise FriendlessError(f"The contact must be one line, of up to {LONGEST_CONTACT} characters.")
    return typed


def _logo(typed: str) -> str:
    # A file that is dragged into a terminal comes in quotes, or with its spaces escaped.
    file = Path(typed.strip(_QUOTES).replace("\\ ", " ")).expanduser().absolute()
    load_logo(file)
    return str(file)


DISCORD_TOKEN = Question(
    "DISCORD_TOKEN",
    "Discord token",
    "At https://discord.com/developers/applications, choose New Application.\n"
    "So that strangers cannot add your bot, set Install Link (under Installation) to None, and turn Public Bot off.\n"
    "Under Bot, press Reset Token, and copy the token. (The Public Key and Client Secret are other things.)",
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
