"""Cities and countries by the names that people type, each with its time zone.

CLDR names the countries, and the city of each zone, in every language. large_cities.py has some other cities.
"""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from friendless.folding import fold, typed_forms
from friendless.large_cities import LARGE_CITIES, MAIN_ZONES
from friendless.wording import LANGUAGES, locale

_PUNCTUATION = str.maketrans("-_.'|", "     ")
# Everyday names that Babel's CLDR leaves out.
_SHORT_NAMES = {"US": ("USA", "EEUU"), "GB": ("UK", "England", "Angleterre", "Inglaterra", "Großbritannien")}


class Place(NamedTuple):
    zone: str
    country: str  # its code
    keys: str  # its names as they may be typed, each between two |
    names: tuple[str, ...] = ()  # a country, and a zone's own city, have none: CLDR has the reader's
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
    """Whole names first."""
    name, _, country = typed.partition(",")
    key = _key(name)
    places = [*_with_key(f"|{key}|", country), *_with_key(f"|{key}", country)] if key else []
    found = {_label(place, name): place.zone for place in places}
    as_typed = name.strip().casefold()
    labels = sorted(found, key=lambda label: not label.casefold().startswith(as_typed))
    return [Match(label, found[label]) for label in labels[:most]]


def places_called(typed: str) -> list[Match]:
    """One for each zone that may be meant. It takes a label too, such as `Valencia, Spain`."""
    name, _, country = typed.partition(",")
    labelled = _with_key(f"|{_key(name.partition('(')[0])}", "") if name and (country or "(" in name) else []
    found = [place for place in labelled if fold(_label(place, name)) == fold(typed)]
    found = found or _named(name, country) or _named(typed, "") or _named(name.partition("(")[0], country)
    by_zone: dict[str, Match] = {}
    for place in found:
        by_zone.setdefault(place.zone, Match(_label(place, name), place.zone))
    return list(by_zone.values())


def places_half_named(typed: str) -> list[Match]:
    """Guesses at `London, Canada` or `Austin, TX`: the country, and then the cities of that name anywhere."""
    name, _, region = typed.partition(",")
    countries = [place for place in _named(region, "") if place.is_country]
    found = [*countries, *_named(name, "")] if _key(region) else []
    return list(dict.fromkeys(Match(_label(place, name), place.zone) for place in found))


def load_places() -> None:
    """Too slow for the event loop, so the bot does it as it starts."""
    _places()


def _named(name: str, country: str) -> list[Place]:
    return _with_key(f"|{_key(name)}|", country)


def _with_key(wanted: str, country: str) -> list[Place]:
    return [place for place in _places() if wanted in place.keys and _is_in(place, country)]


def _is_in(place: Place, typed_country: str) -> bool:
    key = _key(typed_country.partition("(")[0])
    return not key or f"|{key}" in _country_keys(place.country) or key == place.country.lower()


def _label(place: Place, typed: str) -> str:
    """With the zone's city, where the country has several main zones."""
    country, city = _country_name(place.country, locale()), _zone_city(place.zone, locale())
    name = _spelling(place.names, typed) if place.names else city
    label = country if place.is_country else f"{name}, {country}"
    is_plain = len(_main_zones(place.country)) == 1 or (fold(name) == fold(city) and not place.is_country)
    return label if is_plain else f"{label} ({city})"


def _spelling(names: tuple[str, ...], typed: str) -> str:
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


@cache
def _zone_countries() -> dict[str, str]:
    lines = files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {zone: country for country, _, zone, *_ in rows}


@cache
def _main_zones(country: str) -> list[str]:
    zones = [zone for zone, its_country in _zone_countries().items() if its_country == country]
    return [zone for zone in MAIN_ZONES.split() if zone in zones] or zones


@cache
def _places() -> list[Place]:
    """The likeliest first, so that Berlin is offered before Bermuda."""
    countries = _zone_countries()
    own = {
        zone: Place(zone, country, _keys(_zone_city(zone, each) for each in _locales()))
        for zone, country in countries.items()
    }
    places = [own.pop(zone) for zone in LARGE_CITIES]
    for zone, cities in LARGE_CITIES.items():
        spellings = (tuple(city.strip().split("|")) for city in cities.split(","))
        places += [Place(zone, countries[zone], _keys(names), names) for names in spellings]
    places += own.values()
    for country in dict.fromkeys(countries.values()):
        places += [Place(zone, country, _country_keys(country), is_country=True) for zone in _main_zones(country)]
    return places
