"""Who played what, and how it ended, in words."""

from collections.abc import Sequence
from datetime import date

from bot.services.played.outcomes import LEAST_POINTS
from bot.ui.text import bold_title, person
from friendless.days import DAY
from friendless.played.table import Ending, Seat, Table
from friendless.typed_day import Direction, read_day
from friendless.wording import and_list, date_name, day_name, gettext, ngettext, number, weekday_name
from storage.played import Booking

_NAMED = 12  # people in one sentence


def names(people: Sequence[Seat]) -> str:
    listed = [person(each.name) for each in people[:_NAMED]]
    return and_list(listed, len(people[_NAMED:]))


def guests_count(guests: int) -> str:
    return ngettext("{count} guest", "{count} guests", guests).format(count=number(guests))


def summary(table: Table) -> str:
    """Who played what, and when."""
    people = table.present or table.seats
    if len(people) > 1:
        # Translators: {people} is a list, such as "Ann, Bo and Cy"; {day} is such as "Thu 1 Jan"
        once = gettext("{people} played {game} on {day}.")
        often = ngettext(
            "{people} played {game} {times} time on {day}.",
            "{people} played {game} {times} times on {day}.",
            table.times,
        )
    else:
        once = gettext("{name} played {game} on {day}.")
        often = ngettext(
            "{name} played {game} {times} time on {day}.", "{name} played {game} {times} times on {day}.", table.times
        )
    who = names(people)
    played = (often if table.times > 1 else once).format(
        people=who,
        name=who,
        game=bold_title(table.game.name),
        times=number(table.times),
        day=day_name(table.day, with_year=table.day.year != table.made_at.year),
    )
    guests = ngettext("{count} guest played too.", "{count} guests played too.", table.guests)
    return f"{played} {guests.format(count=number(table.guests))}" if table.guests else played


def score(value: float) -> str:
    decimals = len(f"{value:.3f}".rstrip("0").partition(".")[2])
    return number(value, decimals)


def ending_line(table: Table) -> str | None:
    if table.ending == Ending.WON_TOGETHER:
        return gettext("🏆 Won together.") if table.size > 1 else gettext("🏆 Beat the game.")
    if table.ending == Ending.LOST_TOGETHER:
        return gettext("The game won this time.")
    if not table.ending:
        return None
    winners = [person(seat.name) for seat in table.winners]
    if not winners:  # members who won may have been forgotten
        return gettext("🏆 A guest won.") if table.result.guest_won else None
    sentence = ngettext("🏆 {people} won.", "🏆 {people} won.", len(winners))
    if table.result.guest_won:
        sentence = ngettext("🏆 {people} won, as did a guest.", "🏆 {people} won, as did a guest.", len(winners))
    return sentence.format(people=and_list(winners))


def result_lines(table: Table) -> list[str]:
    """Only for the play itself: elsewhere, nobody's losses or low scores are shown."""
    lines = [ending] if (ending := ending_line(table)) else []
    scores = table.result.scores
    scored = sorted((seat for seat in table.present if seat.member_id in scores), key=lambda s: -scores[s.member_id])
    if scored:
        each = " · ".join(f"{person(seat.name)} {score(scores[seat.member_id])}" for seat in scored)
        lines.append(gettext("Scores: {scores}").format(scores=each))
    return lines


def lost_points(booking: Booking | None) -> list[str]:
    if not booking or booking.points > -LEAST_POINTS:
        return []
    sentence = gettext(
        "It comes before other plays of this game, which now earn less: **{points}** shelf points in all."
    )
    return [sentence.format(points=number(booking.points, 1))]


def described(table: Table) -> str:
    return "\n".join([summary(table), *result_lines(table)])


def day_choices(typed: str, today: date) -> list[tuple[str, date]]:
    """Today, yesterday and the last weekdays, as far as they fit what has been typed, or else the day that it means."""
    days = [today - ago * DAY for ago in range(8)]
    named = [gettext("Today, {day}"), gettext("Yesterday, {day}")]
    choices = [(sentence.format(day=day_name(day)), day) for sentence, day in zip(named, days, strict=False)]
    choices += [(f"{weekday_name(day.weekday())} {date_name(day, with_year=False)}", day) for day in days[len(named) :]]
    start = typed.strip().casefold()
    try:
        meant = [read_day(typed, today, Direction.PAST).day]
    except ValueError:
        meant = []
    fitting = [(name, day) for name, day in choices if name.casefold().startswith(start) or day in meant]
    return fitting or [(day_name(day, with_year=True), day) for day in meant]
