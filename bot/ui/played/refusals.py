"""Why a play could not be logged or changed."""

from bot.services.played import PlayedReason
from bot.ui.refusals import add_words
from friendless.played.changes import Objection
from friendless.wording import N_

add_words(
    {
        PlayedReason.TOO_MANY_TODAY: N_("That would pass the limit of {limit} plays a day, so it was not logged."),
        PlayedReason.NAMED_BY_DM: N_(
            "People can be named only in a server, where they can see the play. Log it there, or count them as guests."
        ),
        Objection.NOT_AT_THAT_PLAY: N_(
            "That play does not name you, or has waited more than 14 days. `/played` logs one of your own."
        ),
        Objection.COUNTS_ALREADY: N_("That play already counts as yours."),
        Objection.STRUCK: N_("An organiser has struck that play out, so it cannot be changed."),
        Objection.NO_SAY: N_("Only whoever logged a play, those whom they named, and organisers can change it."),
        Objection.TOO_LATE: N_(
            "That play was logged more than 14 days ago, so it is settled. In `/plays` you can still delete your own."
        ),
        Objection.NOT_THE_LOGGER: N_(
            "Only whoever logged a play can undo it. **Not me** takes it out of your own plays."
        ),
        Objection.LOGGED_IT_THEMSELVES: N_(
            "{name} logged this play, so only they can take themselves off it. Nothing was changed."
        ),
        Objection.NOBODY_LEFT: N_("That would leave nobody at the table, so nothing was changed."),
        Objection.NOBODY_THERE: N_("Nobody is left at that play. **That's me** brings it back."),
        Objection.TABLE_FULL: N_("That play has {most} people already. `/played` logs one of your own."),
        Objection.AFTER_IT_WAS_LOGGED: N_(
            "That is after the play was logged. Delete it, and log the new one with `/played`."
        ),
        Objection.DID_NOT_PLAY: N_(
            "A winner or a score must belong to someone who played. Add them to the play first. Nothing was changed."
        ),
        Objection.CHANGED_MEANWHILE: N_(
            "Someone changed this play just before you, so I kept theirs. Press **Change** to see it now."
        ),
        Objection.OTHER_SERVER: N_("That can be done only in the server where the play was logged."),
        Objection.QUESTION_GONE: N_("That question has been answered, or has lapsed. This press changed nothing."),
    }
)
