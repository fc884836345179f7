"""A nudge, and the answers to it."""

from discord import ButtonStyle

from bot.services.nudges import SNOOZE, Nudged
from bot.ui.controls import button
from bot.ui.highlights import with_highlight
from bot.ui.reply import Reply
from bot.ui.text import bold_title, escape, title
from storage.members import Member


def nudge_message(nudged: Nudged) -> Reply:
    suggestion, nudge_id = nudged.suggestion, nudged.nudge.nudge_id
    game = suggestion.game
    opening = "It has been gathering dust." if suggestion.last_played else "It is still waiting for its first play."
    controls = [
        button("I'm in", "nudge", nudge_id, "in", style=ButtonStyle.success),
        button("Another", "nudge", nudge_id, "another"),
        button("Snooze", "nudge", nudge_id, "snooze"),
        button("Never this one", "nudge", nudge_id, "never"),
        button("Stop nudges", "nudge", nudge_id, "stop"),
    ]
    text = "\n".join([opening, *(f"- {reason}" for reason in suggestion.reasons)])
    reply = Reply.of(f"How about {title(game.name)}?", text, list(controls))
    if game.id > 0:
        reply.embed.url = f"https://boardgamegeek.com/boardgame/{game.id}"
    return with_highlight(reply, nudged.highlight).credit_bgg()


def answer_message(reply: str, member: Member, game: str) -> Reply:
    if reply == "in":
        text = f"Enjoy {bold_title(game)}! Log the play as you always do, and I'll notice at your next sync or import."
    elif reply == "never":
        text = f"I won't suggest {bold_title(game)} again. `/game` can undo that."
    elif not member.nudged:
        text = "Nudges by DM are off, so I'll suggest a game only when you ask with `/nudge`."
    elif reply == "snooze":
        text = f"Snoozed: no nudges for {SNOOZE.days} days."
    else:
        text = "Nudges are off. `/settings` turns them on again."
    return Reply.of(None, text)


def cheer_message(text: str, nudge_id: int) -> Reply:
    return Reply.of(None, escape(text), [button("Stop nudges", "nudge", nudge_id, "enough")])
