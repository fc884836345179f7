"""The words for what a night refuses."""

from enum import Enum

from bot.services.night import NightReason
from bot.ui import refusals
from friendless.wording import N_

_WORDS: dict[Enum, str] = {
    NightReason.GONE: N_("That night is over. Start a new one with `/tonight`."),
    NightReason.OVER: N_("That night is over, though its tables can still be logged."),
    NightReason.CANCELLED: N_("This night has been cancelled."),
    NightReason.NO_NIGHT: N_(
        "No night is planned yet. In your server, anyone can open one with `/tonight`, and an organiser can set a "
        "regular one with `/setup`."
    ),
    NightReason.NOT_A_COMING_DAY: N_(
        "I can't read “{typed}” as a day in the next two weeks. Try “tomorrow” or “Friday 19:00”."
    ),
    NightReason.NOT_A_TIME: N_("I can't read “{typed}” as a time. Try “19:00” or “7pm”."),
    NightReason.NOT_A_SCHEDULE: N_(
        "I can't read “{typed}” as a weekday and a time, so nothing was changed. Try “Thursday 19:00”, "
        "“every second Thursday 7pm” or “off”."
    ),
    NightReason.PLACE_NEEDS_A_NIGHT: N_(
        "There is no club night yet, so nothing was changed. Give its day and time too, in `night`, such as "
        "“Thursday 19:00”."
    ),
    NightReason.LEAST_IS_TOO_LONG: N_("No game takes at least {least} minutes and fits into {minutes}."),
    NightReason.TOO_MANY_PEOPLE: N_("A night is full at {seats} people, guests included."),
    NightReason.NOT_YET: N_("That night has not come yet. Press this again once you have played."),
    NightReason.JOIN_FIRST: N_("Press **Join** first: that is for those who are coming."),
    NightReason.TABLES_CHANGED: N_("The tables have just changed. Look at the night's message again."),
    NightReason.TABLE_IS_FULL: N_("That table has too few free seats. Pick another, or offer one of your own."),
    NightReason.CHAIRS_ARE_TAKEN: N_("{taken} of its seats are taken by now, so it cannot have fewer."),
    NightReason.NO_ROOM_FOR_GUESTS: N_(
        "Your table has too few free seats for them. Pick another table first, or press **Seat me anywhere**."
    ),
    NightReason.NOT_YOUR_TABLE: N_(
        "You are not at that table. If you played there, one of its players or an organiser can tick you."
    ),
    NightReason.NOT_YOUR_OFFER: N_("Only whoever offered that table, or an organiser, can change it."),
    NightReason.ON_A_TABLE_ALREADY: N_("{game} is on a table already. You can sit there, from the night's message."),
    NightReason.ONE_TABLE: N_("Everyone plays one game at this night, so there are no other tables."),
    NightReason.THEIR_GAME: N_("That table is settled, so only its players or an organiser can change its game."),
    NightReason.TABLES_ARE_KEPT: N_(
        "People have their tables, so only an organiser can seat everyone again. To change your own table's game, "
        "press **More…**"
    ),
    NightReason.LOG_IT_FIRST: N_(
        "Your table goes when its game does. Log the play first or, if you have not played it, turn it "
        "down under **More…** Then you can leave."
    ),
    NightReason.GAME_IS_LENT: N_(
        "Another table has your game, and goes when you do. Leave once they have logged it or, if you are taking it "
        "home, turn it down under **More…** first."
    ),
    NightReason.LOGGED_ALREADY: N_("That table has been logged already. To put it right, find it in `/plays`."),
    NightReason.NOBODY_TICKED: N_("Nobody is ticked. Tick those who played, or press **We didn't play**."),
    NightReason.NOT_TICKED: N_("Your ticks are saved. One of those who played, or an organiser, can now log it."),
    NightReason.NO_PLAY_OF_YOURS: N_("None of that night's plays names you. `/played` logs one."),
}


def add_words() -> None:
    refusals.add_words(_WORDS)
