"""`/help`: the four things that a member does, and a menu for the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.controls import Control, Menu, Option, menu
from bot.ui.next_steps import add_my_games_button, send_a_file_button
from bot.ui.reply import Reply
from friendless.wording import N_, gettext

START, PLAYS, _ORGANISING, _REST = "start", "plays", "organising", "rest"
_TOPICS = {
    # Translators: this and the next five are topics in the menu of /help
    START: N_("Getting started"),
    PLAYS: N_("Plays, badges and challenges"),
    "games": N_("Your own games"),
    "club": N_("Playing with the club"),
    _ORGANISING: N_("Running the club"),
    _REST: N_("Settings, privacy and the rest"),
}
_COMMANDS = {
    PLAYS: {"played", "plays", "badges", "challenge"},
    "games": {"shelf", "import", "link", "friendless", "nudge", "whatif", "game"},
    "club": {"tonight", "leaderboard", "cupboard"},
}


class Listed(NamedTuple):
    """A command that the reader can use here."""

    name: str  # with its group's
    description: str  # in English
    for_organisers: bool

    @property
    def topic(self) -> str:
        if self.for_organisers:
            return _ORGANISING
        return next((topic for topic, names in _COMMANDS.items() if self.name.split()[0] in names), _REST)


def contact_line(contact: str) -> str:
    if contact:
        return gettext("Problems or questions? Tell {contact}.").format(contact=contact)
    return gettext("Problems or questions? Tell whoever hosts this bot; an organiser will know who.")


def help_message(commands: Sequence[Listed], contact: str) -> Reply:
    usable = {each.name for each in commands}
    add_games = gettext("📦 **Have games?** Type their names, or send a list or a file with `/import`.")
    if "link" in usable:
        add_games += " " + gettext("`/link` fetches them from BoardGameGeek.")
    what_next = gettext("🤔 **What next?** `/nudge` suggests a game to play.")
    if "tonight" in usable:
        what_next += " " + gettext("`/tonight` finds one for the whole table.")
    lines = [
        gettext("🎲 **Played something?** Tell me with `/played`. You need no account, and no games."),
        add_games,
        what_next,
        gettext("📈 **How is it going?** `/friendless` shows your shelf, and `/plays` your plays."),
    ]
    controls: list[Control] = [add_my_games_button(), send_a_file_button(), _topic_menu(commands, None)]
    reply = Reply.of(gettext("I help you play the games you own"), "\n".join(lines), controls)
    if "setup" in usable:
        reply.footer(gettext("Running the club? `/setup` starts club nights and a weekly post."))
    return reply.footer(gettext("`/privacy` says what I keep.") + " " + contact_line(contact))


def topic_message(commands: Sequence[Listed], topic: str) -> Reply:
    lines = [f"`/{each.name}` {gettext(each.description)}" for each in sorted(commands) if each.topic == topic]
    return Reply.of(gettext(_TOPICS[topic]), "\n".join(lines), [_topic_menu(commands, topic)])


def _topic_menu(commands: Sequence[Listed], shown: str | None) -> Menu:
    offered = {each.topic for each in commands} | ({START} if shown else set())
    options = [Option(gettext(name), topic, topic == shown) for topic, name in _TOPICS.items() if topic in offered]
    return menu(gettext("More commands…"), options, "help_topic")
