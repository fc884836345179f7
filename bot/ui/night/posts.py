"""What a night's job posts beside the night's own message: the reminder, word of a change, and the morning after."""

from collections import defaultdict

from bot.ui.controls import button, menu
from bot.ui.night import wording
from bot.ui.night.message import log_button, table_options
from bot.ui.reply import MOST_BUTTONS, Reply
from bot.ui.text import bold_title, fit, title
from friendless.club.night_state import Night, NightTable
from friendless.club.pool import CUPBOARD
from friendless.wording import and_list, gettext, ngettext, number

_ANSWERS = 3  # buttons under a table that nobody has logged


def _mentions(night: Night) -> str:
    return " ".join(f"<@{member_id}>" for member_id in night.to_remind)


def _table_line(night: Night, each: NightTable) -> str:
    return f"{bold_title(each.title)} · {wording.company(night, each.table.people, each.table.guests)}"


def reminder_message(night: Night) -> Reply:
    heading = gettext("Club night is at {time}") if night.scheduled_for else gettext("Games night is at {time}")
    heading = heading.format(time=wording.clock(night.times.starts_at))
    reply = Reply(heading, mentions=night.to_remind, marker=wording.marker_of(night, "reminder"))
    reply.item("\n".join([wording.when_and_where(night), wording.link_to(night)]))
    room = 3_400 - len(_mentions(night))
    reply.item(fit([_table_line(night, each) for each in night.unlogged], room * 3 // 5))

    brings = defaultdict(list)
    for each in night.unlogged:
        brings[each.table.bringer].append(title(each.title))
    lines = [
        (gettext("From the cupboard: {games}.") if owner == CUPBOARD else gettext("{name} brings {games}.")).format(
            name=wording.name_in(night, owner), games=and_list(games)
        )
        for owner, games in brings.items()
    ]
    if night.unlogged:  # by now the night's own message may be far up the channel
        reply.controls.append(button(gettext("Log my table"), "log_my_table", night.night_id))
    return reply.section(gettext("Who brings what"), fit(lines, room * 2 // 5)).item(_mentions(night))


def outdated_reminder(night: Night) -> Reply:
    """Only a cancelled night's keeps its marker, and so can be found again, since that night may come back."""
    if night.cancelled:
        text, marker = (
            gettext("This reminder was for a night that has been cancelled."),
            wording.marker_of(night, "reminder"),
        )
    else:
        text, marker = gettext("This reminder was for a night that has been moved."), None
    return Reply(None, marker=marker).item("\n".join([text, wording.link_to(night)]))


def change_message(night: Night) -> Reply:
    if night.cancelled:
        lines = [f"**{wording.night_name(night)}**", gettext("This night has been cancelled.")]
    else:
        name = wording.night_name(night, night.scheduled_for)  # the day that people know it by
        lines = [f"**{name}**", gettext("This night has changed. It is on:")]
        lines += [wording.when_and_where(night), wording.link_to(night)]
    return Reply(None, mentions=night.to_remind).item("\n".join(filter(None, lines))).item(_mentions(night))


def morning_message(night: Night) -> Reply:
    heading = " · ".join([wording.night_name(night), gettext("What was played")])
    reply, night_id = Reply(heading, marker=wording.marker_of(night, "morning")), night.night_id
    played = [f"✅ {bold_title(play.title)} · {wording.players_of(night, play)}" for play in night.plays]
    reply.item(fit(played, 1_800))
    if waiting := {member_id for play in night.plays for member_id in play.waiting}:
        text = ngettext(
            "{count} player has yet to count their play as their own.",
            "{count} players have yet to count their plays as their own.",
            len(waiting),
        )
        reply.item(text.format(count=number(len(waiting))), button(gettext("That's me"), "night_plays", night_id))
    if skipped := [title(each.title) for each in night.tables if each.not_played and not each.play]:
        reply.footer(gettext("Not played: {games}.").format(games=and_list(skipped)))
    if not night.unlogged:
        return reply if played else reply.item(gettext("No game was logged."))

    question = ngettext(
        "**Nobody has logged this table.** Did you play?",
        "**Nobody has logged these tables.** Did you play?",
        len(night.unlogged),
    )
    reply.item(question)
    if reply.buttons_in_view + _ANSWERS * len(night.unlogged) > MOST_BUTTONS:
        reply.item(fit([_table_line(night, each) for each in night.unlogged], 2_500))
        return reply.row(
            [menu(gettext("Pick your table…"), table_options(night, night.unlogged), "log_chosen", night_id)]
        )
    for each in night.unlogged:
        answers = [
            log_button(gettext("We played this"), night, each),
            button(gettext("Something else"), "other_game", night_id, each.table_id),
            button(gettext("We didn't play"), "not_played", night_id, each.table_id),
        ]
        reply.item(_table_line(night, each)).row(answers)
    return reply


def event_description(night: Night) -> str:
    return gettext("Sign up and pick a table here: {address}").format(address=wording.address_of(night))
