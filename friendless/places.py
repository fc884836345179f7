"""Cities and countries by the names that people type, each with its time zone.

CLDR names the countries, and the city of each zone, in every language. cities.tsv has the other cities.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from friendless.folding import fold, typed_forms
from friendless.wording import LANGUAGES, locale

_OUTWEIGHS = 10  # a place with this many times the people of its namesakes is the one that is meant
_PUNCTUATION = str.maketrans("-_.'|", "     ")
# Everyday names that Babel's CLDR leaves out.
_SHORT_NAMES = {"US": ("USA", "EEUU"), "GB": ("UK", "England", "Angleterre", "Inglaterra", "Großbritannien")}


class Place(NamedTuple):
    zone: str
    country: str  # its code
    thousands: int  # of people
    names: str  # with | between them. A country, and a zone's own city, have none: CLDR has the reader's
    keys: str  # its proper names as they may be typed, each between two |
    other_keys: str = ""  # the same, of what other languages call it
    is_country: bool = False


class Match(NamedTuple):
    label: str
    zone: str


def zone_place_name(zone: str) -> str | None:
    """`Wien, Österreich`. None for a zone that is no country's."""
    countries = _zone_countries()
    listed = zone if zone in countries else _cldr_zone(zone)  # an old name may stand for another zone
    if listed not in countries:
        return None
    return f"{_zone_city(listed, locale())}, {_country_name(countries[listed], locale())}"


def places_starting(typed: str, most: int) -> list[Match]:
    name, _, country = typed.partition(",")
    found: dict[str, str] = {}
    for place in _starting(_key(name)):
        if _is_in(place, country):
            found.setdefault(_label(place, name), place.zone)
        if len(found) == most:
            break
    as_typed = name.strip().casefold()
    return sorted(map(Match._make, found.items()), key=lambda match: not match.label.casefold().startswith(as_typed))


def _starting(key: str) -> Iterator[Place]:
    """Whole names first, proper ones before others, and then the largest places."""
    for wanted in (f"|{key}|", f"|{key}") if key else ():
        yield from (place for place in _places() if wanted in place.keys)
        yield from (place for place in _places() if wanted in place.other_keys)


def places_called(typed: str) -> list[Match]:
    """One for each zone that may well be meant. It takes a label too, such as `Valencia, Spain`."""
    name, _, country = typed.partition(",")
    found = _named(name, country) or _named(typed, "") or _named(name.partition("(")[0], country)
    found = [place for place in found if fold(_label(place, name)) == fold(typed)] or found
    proper = [place for place in found if f"|{_key(name)}|" in place.keys]
    likely: dict[str, Match] = {}
    for place in found:
        if place.thousands * _OUTWEIGHS >= found[0].thousands or place in proper[:1]:
            likely.setdefault(place.zone, Match(_label(place, name), place.zone))
    return list(likely.values())


def load_places() -> None:
    """Too slow for the event loop, so the bot does it as it starts."""
    _places()


def _named(name: str, country: str) -> list[Place]:
    wanted = f"|{_key(name)}|"
    return [each for each in _places() if (wanted in each.keys or wanted in each.other_keys) and _is_in(each, country)]


def _is_in(place: Place, typed_country: str) -> bool:
    key = _key(typed_country.partition("(")[0])
    return not key or f"|{key}" in _country_keys(place.country) or key == place.country.lower()


def _label(place: Place, typed: str) -> str:
    """With the zone's city, where the country has several zones."""
    country, city = _country_name(place.country, locale()), _zone_city(place.zone, locale())
    name = _spelling(place.names.split("|"), typed) if place.names else city
    label = country if place.is_country else f"{name}, {country}"
    is_plain = _zones_per_country()[place.country] == 1 or (fold(name) == fold(city) and not place.is_country)
    return label if is_plain else f"{label} ({city})"


def _spelling(names: list[str], typed: str) -> str:
    """The one that is being typed."""
    fitting = [name for name in names if f"|{_key(typed)}" in _keys([name])] or names
    return next((name for name in fitting if name.casefold().startswith(typed.strip().casefold())), fitting[0])


def _key(name: str) -> str:
    return " ".join(fold(name).translate(_PUNCTUATION).split()).replace("saint ", "st ").replace("sankt ", "st ")


def _keys(names: Iterable[str]) -> str:
    keys = sorted({_key(form) for name in names for form in typed_forms(name)})
    return f"|{'|'.join(keys)}|" if keys else ""


def _cldr_zone(zone: str) -> str:
    return str(get_global("zone_aliases").get(zone, zone))


def _zone_city(zone: str, language: Locale) -> str:
    city = language.time_zones.get(_cldr_zone(zone), {}).get("city")
    return str(city or zone.rpartition("/")[2].replace("_", " "))


def _country_name(country: str, language: Locale) -> str:
    return str(language.territories.get(country, country))


@cache
def _locales() -> list[Locale]:
    return [Locale.parse(language) for language in LANGUAGES]


@cache
def _country_keys(country: str) -> str:
    return _keys([*(_country_name(country, each) for each in _locales()), *_SHORT_NAMES.get(country, ())])


def _rows(package: str, *path: str) -> Iterator[list[str]]:
    lines = files(package).joinpath("/".join(path)).read_text(encoding="utf-8").splitlines()
    return (line.split("\t") for line in lines if not line.startswith("#"))


@cache
def _zone_countries() -> dict[str, str]:
    return {zone: country for country, _, zone, *_ in _rows("tzdata", "zoneinfo", "zone.tab")}


@cache
def _zones_per_country() -> Counter[str]:
    """Those with a city of some size: Germany has a second zone, for one village."""
    return Counter(place.country for place in _places() if place.is_country)


@cache
def _places() -> list[Place]:
    """The largest first."""
    cities = []
    in_zone: Counter[tuple[str, str]] = Counter()
    largest: Counter[str] = Counter()
    for country, zone, thousands, names in _rows("friendless", "cities.tsv"):
        own, *others = names.split("|")
        cities.append(Place(sys.intern(zone), sys.intern(country), int(thousands), names, _keys([own]), _keys(others)))
        in_zone[country, zone] += int(thousands)
        largest[zone] = max(largest[zone], int(thousands))
    with_cities = {country for country, _ in in_zone}
    in_zone.update({(country, zone): 0 for zone, country in _zone_countries().items() if country not in with_cities})
    countries = [
        Place(zone, country, thousands, "", _country_keys(country), is_country=True)
        for (country, zone), thousands in in_zone.items()
    ]
    zone_cities = [
        Place(zone, country, largest[zone], "", _keys(_zone_city(zone, each) for each in _locales()))
        for zone, country in _zone_countries().items()
    ]
    return sorted([*zone_cities, *cities, *countries], key=lambda place: -place.thousands)
