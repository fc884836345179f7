"""An organiser's view of nights: in `/setup`, `/status` and `/insights`, and one night's controls."""

from collections.abc import Sequence
from datetime import datetime
from statistics import mean

from bot.services.night import PLACE_LENGTH
from bot.services.night_organising import Calendar
from bot.ui.controls import Control, Field, Form, Option, PeopleMenu, button, control_id, menu
from bot.ui.night import wording
from bot.ui.night.message import table_options
from bot.ui.reply import Reply
from bot.ui.text import escape, when
from friendless.club.night_state import Night
from friendless.club.night_times import read_schedule
from friendless.days import WEEK
from friendless.wording import day_name, gettext, number, percent, weekday_name
from friendless.zones import zone_label
from storage.night_schedule import NightRecord


def schedule_choices(typed: str, now: datetime, timezone: str) -> dict[str, str]:
    """Each choice's name, by its value."""
    try:
        found = read_schedule(typed, now, timezone)
    except ValueError:
        return {}
    at, weekday = f"{found.time_of_day:%H:%M}", weekday_name(found.first_day.weekday())
    weekly = {
        f"{found.first_day} {at}": gettext("Every {weekday} at {time}, from {day}").format(
            weekday=weekday, time=at, day=day_name(found.first_day)
        )
    }
    name = gettext("Every second {weekday} at {time}, from {day}")
    fortnightly = {
        f"every second {day} {at}": name.format(weekday=weekday, time=at, day=day_name(day))
        for day in (found.first_day, found.first_day + WEEK)
    }
    return weekly | fortnightly if found.weeks == 1 else fortnightly | weekly


def schedule_text(calendar: Calendar | None) -> str:
    if not calendar:
        sentence = gettext("None is set. With `/setup night:{weekday} 19:00`, I run sign-up, tables and a reminder.")
        return sentence.format(weekday=weekday_name(3))
    schedule = calendar.schedule
    every = gettext("Every {weekday} at {time} ({zone})")
    if schedule.weeks > 1:
        every = gettext("Every second {weekday} at {time} ({zone})")
    every = every.format(
        weekday=weekday_name(schedule.first_day.weekday()),
        time=f"{schedule.time_of_day:%H:%M}",
        zone=escape(zone_label(calendar.timezone)),
    )
    lines = [" · ".join(filter(None, [every, schedule.place and escape(schedule.place)]))]
    upcoming = next((each for each in calendar.coming if not each.cancelled), None)
    if schedule.paused:
        lines.append(gettext("**Paused**, since nobody signed up for two nights running."))
    elif upcoming and not upcoming.is_posted and upcoming.times.opens_at > calendar.now:
        text = gettext("Next: {night}. Sign-up opens on {opening}.")
        lines.append(text.format(night=when(upcoming.times.starts_at), opening=when(upcoming.times.opens_at)))
    elif upcoming:
        lines.append(gettext("Next: {night}. Sign-up is open.").format(night=when(upcoming.times.starts_at)))
    return "\n".join(lines)


def schedule_controls(calendar: Calendar | None) -> list[Control]:
    if not calendar:
        return []
    if calendar.schedule.paused:
        return [button(gettext("Resume the nights"), "resume_nights", style="primary")]
    options = [
        Option(
            (gettext("{day} (cancelled)") if each.cancelled else "{day}").format(day=day_name(each.times.day)),
            str(each.scheduled_for.toordinal()),
        )
        for each in calendar.coming
    ]
    return [menu(gettext("Change or skip a night…"), options, "scheduled_night")]


def no_events_advice() -> str:
    return gettext("I lack Create Events, so nights are not listed among the server's events. All else works.")


def schedule_message(calendar: Calendar | None, channel_id: int | None, *, may_create_events: bool) -> Reply:
    if not calendar:
        text = gettext(
            "No club night is set, so I'll open none. Any that was open for sign-up is cancelled. Setting the night "
            "again brings it back, with its people."
        )
        return Reply.of(gettext("Club night"), text)
    text = gettext(
        "There is nothing more to do. In <#{channel}> I open sign-up five days before, seat everyone and send one "
        "reminder four hours before, and ask next morning about any table that nobody logged. Games take up to "
        "{minutes} minutes."
    )
    reply = Reply.of(gettext("Club night"), schedule_text(calendar), schedule_controls(calendar))
    reply.item(text.format(channel=channel_id, minutes=number(calendar.schedule.minutes)))
    if calendar.timezone == "UTC":
        reply.item(gettext("Is that the wrong time? Set the club's own clock with `/setup timezone:`."))
    if not may_create_events:
        reply.footer(no_events_advice())
    reply.footer(gettext("If nobody signs up for two nights running, I pause them and send you one DM."))
    return reply.footer(
        gettext("/setup night:off stops them. The weekly post goes to the same channel: /setup alone shows it.")
    )


def attendance_text(records: Sequence[NightRecord]) -> str:
    if not records:
        return ""
    text = gettext("At the last night, {signed_up} signed up and {played} were at a logged table.")
    if len(records) > 1:
        text = gettext(
            "Over the last {count} nights, {signed_up} signed up on average, and {played} were at a logged table."
        )
    lines = [
        text.format(
            count=number(len(records)),
            signed_up=number(round(mean(each.signed_up for each in records))),
            played=number(round(mean(each.played for each in records))),
        )
    ]
    if len(records) > 1:
        counts = " · ".join(number(each.signed_up) for each in records)
        lines.append(gettext("Sign-ups, oldest night first: {counts}.").format(counts=counts))
    seated, logged = sum(each.seated_tables for each in records), sum(each.logged_tables for each in records)
    if seated:
        text = gettext("Seated tables that were logged: {logged} of {seated} ({share}).")
        lines.append(text.format(logged=number(logged), seated=number(seated), share=percent(logged / seated)))
    return "\n".join(lines)


def organiser_panel(night: Night, now: datetime, *, is_organiser: bool) -> Reply:
    night_id = night.night_id
    lines = [wording.when_and_where(night)]
    reply = Reply(wording.night_name(night))
    if night.cancelled:
        kept = gettext("**Cancelled.** Sign-ups are kept, in case you change your mind.")
        lines.append(kept if night.everyone else gettext("**Cancelled.**"))
        reply.controls.append(button(gettext("It's on again"), "cancel_night", night_id, 0))
        return reply.item("\n".join(filter(None, lines)))

    everyone = wording.company(night, night.names, night.guests)
    # Translators: names follow
    coming = wording.listing(gettext("Coming:"), everyone) if everyone else gettext("Nobody is coming yet.")
    lines += [coming, wording.link_to(night)]
    reply.item("\n".join(filter(None, lines)))
    if is_organiser and night.has_begun(now):
        reply.row([menu(gettext("Log a table…"), table_options(night, night.unlogged), "log_chosen", night_id)])
    if night.is_over(now):
        return reply
    reply.row([PeopleMenu(gettext("Add people…"), control_id("add_to_night", night_id), fewest=1)])
    if night.everyone:
        reply.row([PeopleMenu(gettext("Remove people…"), control_id("remove_from_night", night_id), fewest=1)])
    reply.controls.append(button(gettext("Change time or place"), "night_form", night_id))
    if any(each.kept for each in night.unlogged) and night.is_seating(now):
        reply.controls.append(button(gettext("Seat everyone again"), "seat_again", night_id, 0))
    if night.posted.message_id:
        reply.controls.append(button(gettext("Post it again"), "repost_night", night_id))
    label = gettext("Cancel this night") if night.posted.message_id else gettext("Skip this night")
    reply.controls.append(button(label, "cancel_night", night_id, 1, style="danger"))
    return reply.footer(gettext("Those who asked to be reminded hear of a change."))


def night_form(night: Night) -> Form:
    plan, start = night.plan, night.plan.time_of_day
    fields = [
        # Translators: these three are labels in a form, each with an example: 45 characters at most
        Field(gettext("Day"), gettext("Friday"), plan.day.isoformat(), required=False),
        # Translators: the time of day
        Field(gettext("Time"), "19:00", "" if start is None else f"{start:%H:%M}", required=bool(night.scheduled_for)),
        # Translators: where the club meets, and then a made-up pub
        Field(gettext("Place"), gettext("The Old Mill"), plan.place or "", required=False, longest=PLACE_LENGTH),
    ]
    return Form(gettext("This night only"), control_id("move_night", night.night_id), fields)
