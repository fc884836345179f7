import pytest

from friendless.errors import FriendlessError
from friendless.large_cities import LARGE_CITIES, MAIN_ZONES
from friendless.places import zone_place_name
from friendless.wording import speaking
from friendless.zones import parse_zone, zone_choices, zone_label


@pytest.mark.parametrize(
    ("spellings", "zone"),
    [
        ("Köln|Köln, Deutschland|Koeln|koln|Cologne|München|MUENCHEN|Deutschland|Allemagne|Germany", "Europe/Berlin"),
        ("Wien|Österreich|Oesterreich|Viena", "Europe/Vienna"),
        ("Zürich|Genève|Genf|St. Gallen|Sankt Gallen|Suisse", "Europe/Zurich"),
        ("Lyon|saint etienne|Francia", "Europe/Paris"),
        ("Bruxelles|Liège", "Europe/Brussels"),
        ("Montréal|Québec", "America/Toronto"),
        ("Sevilla|España|espana|Valencia, España|Córdoba, Spain", "Europe/Madrid"),
        ("Las Palmas", "Atlantic/Canary"),
        ("Londres|UK", "Europe/London"),
        ("Nueva York|Boston", "America/New_York"),
        ("Argentina|Argentinien", "America/Argentina/Buenos_Aires"),
        ("Chile|Chili", "America/Santiago"),
        ("Cordoba, Argentina|America/Argentina/Cordoba", "America/Argentina/Cordoba"),
        ("Saigon", "Asia/Saigon"),
    ],
)
def test_cities_and_countries_in_any_language(spellings, zone):
    assert {typed: parse_zone(typed) for typed in spellings.split("|")} == dict.fromkeys(spellings.split("|"), zone)


@pytest.mark.parametrize(
    ("typed", "one", "other"),
    [
        ("Córdoba", "Argentina", "Spain"),
        ("cordoba", "Argentina", "Spain"),
        ("Valencia", "Spain", "Venezuela"),
        ("USA", "New York", "Los Angeles"),
        ("Kanada", "Toronto", "Vancouver"),
        ("México", "Mexico City", "Tijuana"),
        ("Brasil", "Paulo", "Manaus"),
        ("Australia", "Sydney", "Perth"),
        ("Russia", "Moscow", "Vladivostok"),
    ],
)
def test_a_name_in_several_zones_is_asked_about(typed, one, other):
    with pytest.raises(FriendlessError, match=f"Do you mean .*{one}.*{other}"):
        parse_zone(typed)


@pytest.mark.parametrize(
    ("typed", "zones"),
    [
        ("Austin, TX", ["America/Chicago"]),
        ("Paris, Texas", ["Europe/Paris"]),
        ("Denver, CO", ["America/Denver"]),  # and not Colombia
        ("Marburg, Deutschland", ["Europe/Berlin"]),
        ("Atlanta, Georgia", ["Asia/Tbilisi", "America/New_York"]),
        ("London, Canada", ["America/Toronto", "America/Vancouver", "America/Edmonton", "America/Winnipeg"]),
    ],
)
def test_a_place_of_which_half_is_known_is_offered_but_never_assumed(typed, zones):
    choices = zone_choices(typed, 4)
    assert [zone for _, zone in choices] == zones == [parse_zone(label) for label, _ in choices]
    with pytest.raises(FriendlessError, match="If you mean") as refusal:
        parse_zone(typed)
    assert all(f"“{label}”" in str(refusal.value) for label, _ in choices)


def test_a_city_is_not_taken_for_the_country_of_its_name():
    with speaking("es"), pytest.raises(FriendlessError, match="Granada, España"):
        parse_zone("Granada")


def test_every_listed_zone_is_a_countrys():
    assert [zone for zone in [*LARGE_CITIES, *MAIN_ZONES.split()] if not zone_place_name(zone)] == []


@pytest.mark.parametrize("typed", ["", ",", "|", "(", "Atlantis", "Tübingen", "Atlantis, TX"])
def test_what_is_no_place(typed):
    with pytest.raises(FriendlessError, match="your country or a large city nearby"):
        parse_zone(typed)


def test_choices_and_names_are_in_the_readers_language():
    with speaking("de"):
        assert zone_choices("mün", 25)[0] == ("München, Deutschland", "Europe/Berlin")
        assert zone_choices("ber", 25)[0] == ("Berlin, Deutschland", "Europe/Berlin")
        assert zone_choices("est", 25)[0] == ("EST", "EST")
        assert zone_label("Europe/Vienna") == "Wien, Österreich"
        assert zone_label("UTC") == "UTC"
    with speaking("es"):
        assert zone_label("America/New_York") == "Nueva York, Estados Unidos"


@pytest.mark.parametrize("typed", ["val", "port", "mexiko", "monti", "verein", "halle"])
def test_a_choice_may_be_sent_by_its_label(typed):
    """As Discord does once the option has been edited."""
    with speaking("de"):
        choices = zone_choices(typed, 8)
        sent = [zone_label(parse_zone(label)) for label, _ in choices]  # by place, as a zone may have an old name too
        assert choices and sent == [zone_label(zone) for _, zone in choices]
