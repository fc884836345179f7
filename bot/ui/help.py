"""`/help`."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.controls import button
from bot.ui.next_steps import add_my_games_button, send_a_file_button
from bot.ui.reply import Reply
from friendless.wording import gettext


class Listed(NamedTuple):
    name: str
    description: str
    for_organisers: bool


def contact_line(contact: str) -> str:
    return f"Problems or questions? Tell {contact or 'whoever hosts this bot; an organiser will know who'}."


def help_message(has_bgg: bool, in_server: bool, is_organiser: bool, contact: str) -> Reply:
    link = ", or `/link` your BoardGameGeek account" if has_bgg else ""
    together = " `/tonight` finds one for the whole table." if in_server else ""
    lines = [
        "🎲 **Played something?** Tell me with `/played`. You need no account, and no games.",
        f"📦 **Have games?** Type their names, send an export with `/import`{link}.",
        f"🤔 **What next?** `/nudge` picks a game from your shelf.{together}",
        "📈 **How is it going?** `/friendless` shows your shelf, and `/plays` your plays.",
    ]
    if is_organiser:
        lines.append(gettext("🗓️ **Running the club?** `/setup` starts club nights and a weekly post."))
    controls = [add_my_games_button(), send_a_file_button(), button("All commands", "all_commands")]
    reply = Reply.of("I help you play the games you own", "\n".join(lines), controls)
    return reply.footer(f"`/privacy` says what I keep. {contact_line(contact)}")


def commands_message(commands: Sequence[Listed]) -> Reply:
    reply = Reply("All commands")
    for heading, for_organisers in (("For everyone", False), ("For organisers", True)):
        chosen = sorted(each for each in commands if each.for_organisers == for_organisers)
        reply.section(heading, "\n".join(f"`/{each.name}` {each.description}" for each in chosen))
    return reply
