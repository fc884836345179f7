"""A file that names players: the questions to its sender, and what the club and each member are told of it."""

from bot.services.club_history.files import HistoryReason
from bot.ui import refusals
from friendless.wording import N_

refusals.add_words(
    {
        HistoryReason.GONE: N_("That file of past plays is no longer here. It was undone, replaced or never added."),
        HistoryReason.BUSY: N_("I am still working on a file of this club's past plays. Please try again in a minute."),
        HistoryReason.ADDED_ALREADY: N_("That file is part of the club's history already."),
        HistoryReason.NOT_NAMED: N_(
            "No name in that file is matched to you, or the 14 days for answering have passed. If you are in it, ask "
            "whoever sent it to send it again and match your name. Nothing will count twice."
        ),
        HistoryReason.NOT_YOURS_TO_UNDO: N_(
            "Only an organiser can undo that file, or whoever sent it, for 30 days. **Not me** takes you out of it."
        ),
        HistoryReason.TOO_MANY_TABLES: N_("A club's history holds up to {limit} plays, so nothing was added."),
        HistoryReason.TOO_MANY_FILES: N_(
            "A club's history holds up to {limit} files, so nothing was added. An organiser can undo one."
        ),
        HistoryReason.NOT_AT_THE_TABLE: N_(
            "Match one of the names to yourself first. Only an organiser can log a play for others."
        ),
    }
)
