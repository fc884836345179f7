"""The sample club's night, a step at a time. Its members act through the services, which is quicker than pressing."""

from contextlib import suppress

from bot.demo.club import SampleClub
from bot.services import night as nights
from bot.services import night_logging, night_organising, night_tables
from bot.services.night import Presser
from bot.services.reasons import Refused
from friendless.club.night_state import Night
from friendless.days import DAY
from friendless.shelf.games import Title

PLACE = "The Old Mill (sample)"
_COMING = 10


def usual_night(club: SampleClub) -> str:
    """Two days from now, so that sign-up is open."""
    return f"{club.stage.today + 2 * DAY:%A} 19:00"


async def next_step(club: SampleClub) -> None:
    """Go on to sign-up, to the reminder, to the night itself, or to the morning after."""
    stage, now = club.stage, club.stage.env.now()
    night = await _coming_night(club)
    if not night.posted.message_id or (not night.has_begun(now) and len(night.seats) < _COMING / 2):
        await stage.go_to(night.times.opens_at)
        await _sign_up(club, night.night_id)
    elif now < night.times.seats_at:
        await stage.go_to(night.times.seats_at)
    elif now < night.times.starts_at:
        await stage.go_to(night.times.starts_at)
    else:
        await _log_all_but_one(club, night)
        await stage.go_to(night.times.morning_at)
    await nights.ask_for_redraw(stage.app, night.guild_id, night.night_id)
    await stage.work()


async def _coming_night(club: SampleClub) -> Night:
    app, guild_id = club.stage.app, club.stage.guild.id
    calendar = await night_organising.calendar_of(app, guild_id)
    if not calendar or calendar.schedule.paused:
        schedule = await night_organising.read_setup(
            app, guild_id, None, night=usual_night(club), place=PLACE, minutes=None
        )
        await night_organising.set_schedule(app, guild_id, schedule)
        return await _coming_night(club)
    day = next(each.scheduled_for for each in calendar.coming if not each.cancelled)
    return await night_organising.night_on(app, guild_id, day)


def _pressers(club: SampleClub) -> dict[int, Presser]:
    return {each.actor.id: Presser(club.stage.guild.id, each.actor.id, each.actor.name) for each in club.samples}


async def _sign_up(club: SampleClub, night_id: int) -> None:
    app, (host, friend, *others) = club.stage.app, _pressers(club).values()
    offers = await night_tables.games_to_offer(app, host, night_id)
    game = max(offers, key=lambda each: (each.game.max_players == 4, each.plays.get(host.member_id, 0))).game
    with suppress(Refused):  # the visitor may have filled the night, or offered that game
        table_id = await night_tables.offer_table(app, host, night_id, Title(game.id, game.name))
        await night_tables.set_teaching(app, host, night_id, table_id, teaches=True)
        await night_tables.sit_at(app, friend, night_id, table_id)
        for presser in others[: _COMING - 2]:
            await nights.join(app, presser, night_id)
        for presser in others[-2:]:
            await nights.leave(app, presser, night_id, maybe=True)


async def _log_all_but_one(club: SampleClub, night: Night) -> None:
    """The visitor's table is left for them, or else the last."""
    app, pressers = club.stage.app, _pressers(club)
    for table in sorted(night.unlogged, key=lambda each: club.you.id in each.table.people)[:-1]:
        if logger := next((pressers[each] for each in table.table.people if each in pressers), None):
            ticks = await night_logging.ticks_of(app, logger, night.night_id, table.table_id)
            await night_logging.log_table(app, logger, night.night_id, table.table_id, ticks.fingerprint, None)
