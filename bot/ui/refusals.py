"""The words for each refusal, and the way out of it."""

from collections.abc import Callable, Mapping
from enum import Enum

from bot.services.reasons import Address, ChannelId, Reason, Refused
from bot.ui.controls import Control
from bot.ui.next_steps import add_my_games_button, my_plays_button, my_statistics_button, send_a_file_button
from bot.ui.reply import Reply
from bot.ui.text import escape
from friendless.errors import FriendlessError
from friendless.wording import N_, gettext, number

WayOut = Callable[[], Control]  # made when it is shown, in the reader's language

WORDS: dict[Enum, str] = {
    Reason.OUR_BUG: N_("Sorry, something went wrong on my side. It has been logged; `/help` says where to report it."),
    Reason.STOPPING: N_("I was stopped before I could finish that. Please try it again in a few minutes."),
    Reason.REPLY_DELETED: N_(
        "That message was deleted before I could finish it. What you asked for may be done, so check before you repeat"
        " it."
    ),
    Reason.DISCORD_FAILED: N_(
        "Discord had a fault while I was answering. What you asked for may be done, so check before you repeat it."
    ),
    Reason.MAY_NOT_POST: N_("You can't write in this channel, so I won't post here for you. Try one where you can."),
    Reason.FOR_ORGANISERS: N_("That is for organisers: it needs the Manage Server permission."),
    Reason.BAD_CHOICE: N_("I can't use that choice here. Please pick one from the list."),
    Reason.ONLY_IN_A_SERVER: N_("That works only in a server."),
    Reason.DOWNLOAD_FAILED: N_("I could not fetch that file from Discord. Please send it again."),
    Reason.NO_SHELF: N_(
        "**Welcome! You don't need to own any games.**\n"
        "Played something? Tell me with `/played`.\n"
        "Have games of your own? Type their names, or send a list or a file with `/import`."
    ),
    Reason.PLAYS_BUT_NO_SHELF: N_(
        "**Your plays all count, and you don't need to own any games.**\n"
        "This is about games that you own. If you have some, type their names, or send a list or a file with "
        "`/import`."
    ),
    Reason.THEY_HAVE_NO_SHELF: N_("That member has not added any games, so there is no shelf to show."),
    Reason.NOT_OPEN_TO_OTHERS: N_(
        "That member's numbers are not open to others here. They would have to join this server's leaderboards, and "
        "let clubmates look in `/settings`."
    ),
    Reason.SHARE_ONLY_YOUR_OWN: N_("You can share only your own numbers."),
    Reason.NO_DATED_PLAYS: N_(
        "There are no dated plays for this shelf yet, so it has no history. Its owner can log one with `/played`."
    ),
    Reason.NO_SUCH_GAME: N_("No game on your shelf matches “{typed}”. Start typing, and pick one from the list."),
    Reason.NOT_COUNTED: N_("{game} is marked as not counted (see `/game`), so it changes nothing."),
    Reason.IS_EXPANSION: N_("{game} is an expansion (see `/settings`), so it changes nothing."),
    Reason.NOT_LINKED: N_("Only a linked BGG account can be refreshed. `/import` takes a newer file."),
    Reason.NOTHING_TO_SUGGEST: N_(
        "I have no other game to suggest that is unplayed, or has not been played for a long time."
    ),
    Reason.NUDGE_GONE: N_("I no longer have that suggestion. `/nudge` gives a new one."),
    Reason.SHOWING_GONE: N_("That message is from before your tastes were reset, so it no longer counts."),
    Reason.PICKS_TURNED_OFF: N_("This bot's host has turned personal picks off, so nothing is learned about you."),
    Reason.NOTHING_HELD: N_("I hold nothing about you, so there is nothing to export."),
    Reason.BOARDS_NEED_A_SERVER: N_("Leaderboards belong to a server, so join or leave them there."),
    Reason.WEEK_TOO_OLD: N_("That week is too long ago for details. `/leaderboard` has the month and the year."),
    Reason.NOT_A_TEXT_CHANNEL: N_(
        "Choose a text channel, or a public thread that is not locked, with the `channel` option."
    ),
    # Translators: {missing} is a list of Discord's permissions
    Reason.MISSING_PERMISSIONS: N_("I can't post in {channel} yet. Give me {missing} there, then use `/setup` again."),
    Reason.OVERTAKEN: N_("I dropped this, because you have since sent something newer or deleted your data."),
    Reason.QUESTION_GONE: N_("That question has been answered, or has lapsed. This press changed nothing."),
    Reason.NOTHING_TO_UNDO: N_(
        "That can no longer be undone: it is not the latest change, or is over 30 days old. This press changed nothing."
    ),
    Reason.TOO_MANY_PLAYS: N_(
        "With this, I would hold more than the limit of {limit} plays for you. Nothing was changed."
    ),
    Reason.TOO_MANY_ADDED: N_("That would pass the limit of {limit} games added by hand. Nothing was changed."),
    Reason.TOO_MANY_GAMES: N_("Your shelf would pass the limit of {limit} games. Nothing was changed."),
    Reason.NO_BGG_TOKEN: N_(
        "This bot is not connected to BoardGameGeek. To add games, type their names, or send a list or a file with "
        "`/import`."
    ),
    Reason.EMPTY_ACCOUNT: N_("“{account}” has no games marked as owned on BoardGameGeek. Nothing was changed."),
    Reason.ONLY_EXPANSIONS: N_(
        "That holds only expansions, which are left out unless you count them in `/settings`. Your shelf is as it was."
    ),
    Reason.NOT_JOINED: N_("They have not joined this server's leaderboards. Ask them to join in `/settings`."),
    Reason.NOT_JOINED_OR_NAMED: N_(
        "They have not joined this server's leaderboards. Ask them to join in `/settings`, or name their BGG account."
    ),
    Reason.ACCOUNT_HELD: N_(
        "Someone else has linked “{account}”. If it is yours, put {code} into a field of the BGG profile (such as the "
        "Steam or Battle.net account), save it, and use `/link` again. The code can be removed afterwards."
    ),
    Reason.ACCOUNT_OUT_OF_REACH: N_(
        "That account is held by someone who has proved it, or who may belong to another club. To take it back, its "
        "owner must put {code} into a field of the BGG profile (such as the Steam or Battle.net account), save it, "
        "and use `/link` again. The code can be removed afterwards."
    ),
    Reason.GAME_GONE: N_("I no longer know that game. Start typing its title, and pick it from the list."),
    Reason.NO_TITLE: N_("Type the game's title, or pick one from the list."),
    # Translators: {games} is up to three titles
    Reason.WHICH_GAME: N_("Which game is “{typed}”? I know {games}. Start typing, and pick one from the list."),
    Reason.BOT_NOT_IN_SERVER: N_(
        "I have only my commands in this server, so I cannot post or keep its leaderboards. Someone with Manage Server"
        " can [add me properly]({link})."
    ),
    Reason.FUTURE_DAY: N_(
        "That day is still to come. If it is already that day where you are, set your time zone in `/settings`."
    ),
    # Translators: the example must be one that a member could type in your language
    Reason.AMBIGUOUS_DAY: N_("“{typed}” could be two days. Name the month, as in “3 April”."),
    # Translators: the examples must be ones that a member could type in your language
    Reason.UNREADABLE_DAY: N_("I can't read “{typed}” as a day. Try “yesterday”, “Tuesday” or “3 April”."),
    Reason.PLAY_GONE: N_("That play is no longer there. `/plays` lists yours."),
    # Translators: Join is the label of a table's button
    Reason.NOT_AT_THE_TABLE: N_("Press **Join** first: only someone at the table can log its play."),
    Reason.ONLY_YOUR_OWN_PLAYS: N_(
        "Only an organiser can look at someone else's plays, and only at those logged in this server."
    ),
    Reason.NOT_A_TYPED_GAME: N_(
        "{game} is not one of your games that I know only by its typed title, so there is nothing to match."
    ),
    Reason.NO_BOTS: N_("Bots don't play. Name the people who were at the table."),
    Reason.UNKNOWN_GAME: N_("I know no game called “{typed}”. Start typing, and pick one from the list."),
}
_WAYS_OUT: dict[Enum, list[WayOut]] = {
    Reason.NO_BGG_TOKEN: [add_my_games_button, send_a_file_button],
    Reason.NO_SHELF: [add_my_games_button, send_a_file_button, my_plays_button],
    Reason.PLAYS_BUT_NO_SHELF: [my_statistics_button, my_plays_button, add_my_games_button],
    Reason.NO_SUCH_GAME: [add_my_games_button],
    Reason.PLAY_GONE: [my_plays_button],
}


def add_words(words: Mapping[Enum, str], ways_out: Mapping[Enum, list[WayOut]] | None = None) -> None:
    """For a feature's own reasons, from its module here."""
    WORDS.update(words)
    _WAYS_OUT.update(ways_out or {})


def refusal_message(error: FriendlessError) -> Reply:
    """Errors from files, BGG and the database bring their own sentence, which a terminal shows too."""
    if not isinstance(error, Refused):
        return Reply.plain(str(error))
    facts = {name: _shown(fact) for name, fact in error.facts.items()}
    ways_out = [way_out() for way_out in _WAYS_OUT.get(error.reason, ())]
    return Reply.of(None, gettext(WORDS[error.reason]).format(**facts), ways_out)


def _shown(fact: str | int) -> str:
    if isinstance(fact, ChannelId):
        return f"<#{fact}>"
    if isinstance(fact, Address):
        return fact
    return number(fact) if isinstance(fact, int) else escape(fact, 200)
