"""The words for each refusal, and the way out of it."""

from bot.services.reasons import Reason, Refused
from bot.ui.controls import Control
from bot.ui.reply import Reply
from bot.ui.text import escape
from friendless.errors import FriendlessError

WORDS = {
    Reason.OUR_BUG: ("Sorry, something went wrong on my side. It has been logged; `/help` says where to report it."),
    Reason.FOR_ORGANISERS: "That is for organisers: it needs the Manage Server permission.",
    Reason.BAD_CHOICE: "I can't use that choice here. Please pick one from the list.",
    Reason.ONLY_IN_A_SERVER: "That works only in a server.",
    Reason.DOWNLOAD_FAILED: "I could not fetch that file from Discord. Please send it again.",
    Reason.NO_SHELF: ("I don't have your shelf yet. Use `/link` with your BoardGameGeek name, or `/import` a file."),
    Reason.NOT_OPEN_TO_OTHERS: (
        "That member's numbers are not open to others here. They would have to join this server's boards, and let "
        "clubmates look in `/settings`."
    ),
    Reason.SHARE_ONLY_YOUR_OWN: "You can share only your own numbers.",
    Reason.NO_DATED_PLAYS: "There are no dated plays for this shelf yet, so it has no history to draw.",
    Reason.NO_SUCH_GAME: ("No game on your shelf matches “{typed}”. Start typing, and pick one from the list."),
    Reason.SEVERAL_GAMES: ("{number} games on your shelf match “{typed}”. Start typing, and pick one from the list."),
    Reason.NOT_COUNTED: "{game} is marked as not counted (see `/game`), so it changes nothing.",
    Reason.IS_EXPANSION: "{game} is an expansion (see `/settings`), so it changes nothing.",
    Reason.NOT_LINKED: "Only a linked BGG account can be refreshed. `/import` takes a newer file.",
    Reason.NOTHING_TO_SUGGEST: "I have no other unplayed or dusty game to suggest from your shelf. Well played!",
    Reason.NUDGE_GONE: "I no longer have that nudge. `/nudge` gives a new one.",
    Reason.SHOWING_GONE: "That message is from before your tastes were reset, so it no longer counts.",
    Reason.PICKS_TURNED_OFF: "This bot's host has turned personal picks off, so nothing is learned about you.",
    Reason.NOTHING_HELD: "I hold nothing about you, so there is nothing to export.",
    Reason.BOARDS_NEED_A_SERVER: "Boards belong to a server, so join or leave them there.",
    Reason.TABLE_FULL: "This table is full at {seats}. Start another with `/tonight`.",
    Reason.EVENING_OVER: "That evening is over. Start a new table with `/tonight`.",
    Reason.WEEK_TOO_OLD: ("That week is too long ago for details. `/leaderboard` has the month and the year."),
    Reason.NOT_A_TEXT_CHANNEL: "Choose a text channel for the post, with the channel option.",
    Reason.MISSING_PERMISSIONS: ("I can't post in #{channel} yet. Give me {missing} there, then use `/setup` again."),
}
_WAYS_OUT: dict[Reason, list[Control]] = {}


def refusal_message(error: FriendlessError) -> Reply:
    """Errors from files, BGG and the database bring their own sentence, which a terminal shows too."""
    if not isinstance(error, Refused):
        return Reply.plain(str(error))
    facts = {name: f"{fact:,}" if isinstance(fact, int) else escape(fact, 100) for name, fact in error.facts.items()}
    return Reply.of(None, WORDS[error.reason].format(**facts), _WAYS_OUT.get(error.reason, ()))
