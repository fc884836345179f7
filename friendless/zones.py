"""Time zones as people type and read them."""

import re
from datetime import timedelta, tzinfo
from datetime import timezone as fixed_offset
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from friendless.errors import FriendlessError
from friendless.places import Match, load_places, places_called, places_half_named, places_starting, zone_place_name
from friendless.wording import ENGLISH, gettext, locale, or_list

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2}?)(?:[:.h]?(00|30|45))?")
_POSIX_OFFSET = re.compile(r"etc/gmt([+-])([1-9]\d?)")  # the zone database's own, whose sign is the other way round
_PART_HOURS = (-9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5, 12.75, 13.75)
_OFFSETS_IN_USE = [round(hours * 60) for hours in sorted([*range(-12, 15), *_PART_HOURS], key=abs)]
_MOST_NAMED = 4  # places of one name
# Names that people take for their own, summer time included.
_NO_CLOCK_CHANGES = ("GMT", "Etc/GMT", "Etc/GMT+0", "Etc/GMT-0", "EST", "MST")


def load_zones() -> None:
    """Too slow for the event loop, so the bot does it as it starts."""
    _zones()
    load_places()


def zone_choices(typed: str, most: int) -> list[Match]:
    """Places in the reader's language, and then the offsets and zones' own names that fit."""
    places = places_starting(typed, most) or places_half_named(typed)
    offered = {place.zone for place in places}
    others = [zone for zone in zones_matching(typed) if zone not in offered]
    exact = [Match(zone, zone) for zone in others if zone == typed.strip().upper()]  # EST comes before Estonia
    choices = dict([*exact, *places])
    for zone in others[:most]:
        choices.setdefault(zone_label(zone), zone)
    return [Match(*each) for each in choices.items()][:most]


def zones_matching(typed: str) -> list[str]:
    """The offsets and zones' own names that fit what has been typed so far. `parse_zone` takes each."""
    if start := re.match(r"(?:utc|gmt)?([+-])0?(.*)", _compact(typed)):
        begun = f"UTC{start[1]}{start[2]}".rstrip(":")
        names = {minutes: _offset_name(minutes) for minutes in _OFFSETS_IN_USE}
        exact = _minutes_east(typed)
        return [name for minutes, name in names.items() if minutes == exact or name.startswith(begun)]
    return [name for plain, name in _zones().items() if _plain(typed) in plain]


def parse_zone(typed: str) -> str:
    """A zone's name, a city, a country, or an offset such as GMT+2, which becomes UTC+2."""
    if (minutes := _minutes_east(typed)) is not None:
        if minutes not in _OFFSETS_IN_USE:
            raise FriendlessError(
                gettext("No place has that offset. Type one such as UTC+5:30, or a large city near you.")
            )
        return _offset_name(minutes)
    return _zones().get(_plain(typed)) or _zone_of_place(typed) or _zone_ending(typed)


def _zone_of_place(typed: str) -> str | None:
    places = places_called(typed)
    if len(places) > 1:
        # Translators: {places} is such as “Valencia, Spain” or “Valencia, Venezuela”
        sentence = gettext("Do you mean {places}? Their time zones differ. Type it again and pick from the list.")
        raise FriendlessError(sentence.format(places=_any_of(places)))
    if not places and (guesses := places_half_named(typed)):  # never assumed: Paris, Texas is not in France
        # Translators: {places} is such as “Austin, United States (Chicago)”, or several of them with "or"
        sentence = gettext(
            "I don't know that exact place. If you mean {places}, type that. "
            "If not, type a large city in your time zone."
        )
        raise FriendlessError(sentence.format(places=_any_of(guesses)))
    return places[0].zone if places else None


def _any_of(places: list[Match]) -> str:
    return or_list([gettext("“{text}”").format(text=place.label) for place in places[:_MOST_NAMED]])


def _zone_ending(typed: str) -> str:
    """The last part of a zone's name that is no place of today, such as Eastern or Saigon."""
    for plain, name in _zones().items():
        if plain.endswith("/" + _plain(typed)):
            return name
    raise FriendlessError(gettext("I don't know that place's time zone. Type your country or a large city nearby."))


def zone_label(zone: str) -> str:
    """A stored zone as people write it: Etc/GMT+2 is UTC-2. A zone's own name is English, so others get its city."""
    if (minutes := _minutes_east(zone)) is not None:
        return _offset_name(minutes)
    return zone if locale().language == ENGLISH else zone_place_name(zone) or zone


def is_fixed_offset(zone: str) -> bool:
    """Whether a city would serve better, for the clock changes. Plain UTC, the default, is taken as meant."""
    return _minutes_east(zone) is not None or zone in _NO_CLOCK_CHANGES


def is_reversed_offset(zone: str) -> bool:
    """Release 0.1 stored a typed GMT+2 as Etc/GMT+2, which is two hours behind UTC. No such name is stored now."""
    return bool(_POSIX_OFFSET.fullmatch(zone.lower()))


@cache
def zone_clock(zone: str) -> tzinfo:
    minutes = _minutes_east(zone)
    return ZoneInfo(zone) if minutes is None else fixed_offset(timedelta(minutes=minutes))


def _minutes_east(text: str) -> int | None:
    """None if the text is not an offset."""
    text = _compact(text)
    if posix := _POSIX_OFFSET.fullmatch(text):
        return -60 * int(posix[1] + posix[2])
    if offset := _OFFSET.fullmatch(re.sub(r"[.,]50?$", ":30", text)):
        minutes = 60 * int(offset[2]) + int(offset[3] or 0)
        return -minutes if offset[1] == "-" else minutes
    return None


def _offset_name(minutes_east: int) -> str:
    hours, minutes = divmod(abs(minutes_east), 60)
    return f"UTC{'-' if minutes_east < 0 else '+'}{hours}" + (f":{minutes}" if minutes else "")


@cache
def _zones() -> dict[str, str]:
    names = available_timezones() - {"localtime", "Factory"}
    return {_plain(name): name for name in sorted(names) if not re.search(r"GMT[+-]", name)}


def _plain(name: str) -> str:
    return name.strip().lower().replace(" ", "_")


def _compact(offset: str) -> str:
    return re.sub(r"[\s()]", "", offset).lower().replace("−", "-").replace("–", "-")
