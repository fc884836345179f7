"""Pieces that a night's messages share."""

import zlib
from collections.abc import Iterable, Sequence
from datetime import date, datetime

from bot.ui.played.words import guests_count
from bot.ui.text import bold_title, box_facts, escape, length, when
from friendless.club.night import GameOption, advised_against, weight_class
from friendless.club.night_state import Night, NightTable, TablePlay
from friendless.club.pool import CUPBOARD
from friendless.wording import and_list, day_name, gettext, ngettext, pgettext

_NAMES_ROOM = 1_000  # characters, for everyone's names once
_LONGEST_NAME = 64  # once it is escaped


def name_in(night: Night, member_id: int) -> str:
    if member_id == CUPBOARD:
        # Translators: the club's own games, in place of an owner's name
        return gettext("the cupboard")
    seat = night.seat_of(member_id)
    # Translators: in place of a name
    return _short(night, seat.name) if seat else gettext("A former member")


def within(text: str, room: int) -> str:
    """Escaping can double a text's length."""
    return next(shown for width in range(room, 0, -1) if length(shown := escape(text, width)) <= room)


def _short(night: Night, name: str) -> str:
    return within(name, max(min(_NAMES_ROOM // max(len(night.everyone), 1), _LONGEST_NAME), 12))


def marker_of(night: Night, message: str) -> int:
    """A scheduled night that is made again after a restore has a new id, but the same day."""
    which = f"{night.guild_id} {night.scheduled_for or night.night_id} {message}"
    return 2**29 + zlib.crc32(which.encode()) % 2**28


def _with_guests(names: Iterable[str], guests: int) -> str:
    """It stands alone or after a colon: inside a sentence, "2 guests" might need another case."""
    return and_list([*names, guests_count(guests)] if guests else list(names))


def company(night: Night, people: Iterable[int], guests: int = 0) -> str:
    return _with_guests((name_in(night, person) for person in people), guests)


def players_of(night: Night, play: TablePlay) -> str:
    return _with_guests((_short(night, name) for name in play.names.values()), play.guests)


def listing(lead: str, everyone: str) -> str:
    return f"{lead} {everyone}."


def some(night: Night, people: Sequence[int], most: int = 3) -> str:
    return and_list([name_in(night, person) for person in people[:most]], len(people[most:]))


def night_name(night: Night, day: date | None = None) -> str:
    name = gettext("Club night, {day}") if night.scheduled_for else gettext("Games night, {day}")
    return name.format(day=day_name(day or night.plan.day))


def when_and_where(night: Night) -> str:
    """Empty for a night that has only a day."""
    plan = night.plan
    start = when(night.times.starts_at) if plan.time_of_day is not None else None
    return " · ".join(filter(None, [start, plan.place and escape(plan.place)]))


def clock(moment: datetime) -> str:
    return f"<t:{moment.timestamp():.0f}:t>"


def address_of(night: Night) -> str | None:
    posted = night.posted
    if not posted.message_id:
        return None
    return f"https://discord.com/channels/{night.guild_id}/{posted.channel_id}/{posted.message_id}"


def link_to(night: Night) -> str:
    if address := address_of(night):
        return gettext("[Go to the night's message]({address})").format(address=address)
    if not night.scheduled_for:
        return ""
    return gettext("Its message goes out on {moment}.").format(moment=when(night.times.opens_at))


def title_at(table: NightTable) -> str:
    return table.play.title if table.play else table.title


def brought_by(night: Night, bringer: int, option: GameOption | None) -> str:
    if bringer != CUPBOARD:
        return gettext("Brought by **{name}**.").format(name=name_in(night, bringer))
    if option and CUPBOARD in option.first_play_for:
        return gettext("From **the cupboard**, and never played.")
    return gettext("From **the cupboard**.")


def brought_and_taught(night: Night, table: NightTable, option: GameOption | None) -> list[str]:
    bringer, teachers = table.table.bringer, [seat.member_id for seat in night.seats_at(table) if seat.teaches]
    if teachers == [bringer]:
        return [gettext("**{name}** brings it and will teach it.").format(name=name_in(night, bringer))]
    text = ngettext("{names} will teach it.", "{names} will teach it.", len(teachers))
    taught = [text.format(names=some(night, teachers))] if teachers else []
    return [brought_by(night, bringer, option), *taught]


def reasons(night: Night, option: GameOption) -> list[str]:
    found = []
    if expansion := option.expansion:
        needs = gettext("Needs {expansion}, from {name}.")
        if expansion.owner == CUPBOARD:
            needs = gettext("Needs {expansion}, from the cupboard.")
        found.append(needs.format(expansion=bold_title(expansion.game.name), name=name_in(night, expansion.owner)))
    if owners := [owner for owner in option.first_play_for if owner != CUPBOARD]:
        found.append(gettext("A first play for {names}.").format(names=some(night, owners)))
    if option.wanted_by:
        found.append(gettext("Wished for by {names}.").format(names=some(night, option.wanted_by)))
    return found


def weight_name(weight: float) -> str:
    names = {
        "light": pgettext("how complex a game is", "light"),
        "medium": pgettext("how complex a game is", "medium"),
        "heavy": pgettext("how complex a game is", "heavy"),
    }
    return names[weight_class(weight)]


def facts(option: GameOption, players: int | None) -> str:
    """`players` is None while a table is still filling."""
    game, found = option.game, box_facts(option.game)
    if game.weight:
        found.append(weight_name(game.weight))
    if players is None:
        return " · ".join(found)
    if players in game.best_players:
        # Translators: in this and the next two, {players} is a number of players, and the voters are BGG's users
        found.append(gettext("voted best with {players}").format(players=players))
    elif advised_against(game, players):
        found.append(gettext("voters advise against it with {players}").format(players=players))
    elif game.recommended_players:
        found.append(gettext("voters recommend it with {players}").format(players=players))
    if not option.certain:
        found.append(gettext("check the box: I don't know if it fits"))
    return " · ".join(found)
