import pytest

from friendless.errors import FriendlessError
from friendless.wording import speaking
from friendless.zones import parse_zone, zone_choices, zone_label


@pytest.mark.parametrize(
    ("spellings", "zone"),
    [
        ("Köln|Koeln|koln|Cologne|München|MUENCHEN|Tübingen|Deutschland|Allemagne|Germany", "Europe/Berlin"),
        ("Wien|Österreich|Oesterreich|Viena", "Europe/Vienna"),
        ("Zürich|Genève|Genf|St. Gallen|Sankt Gallen|Suisse", "Europe/Zurich"),
        ("Lyon|saint etienne|Francia", "Europe/Paris"),
        ("Bruxelles|Liège", "Europe/Brussels"),
        ("Montréal|Québec|London, Canada", "America/Toronto"),
        ("Sevilla|España|espana|Valencia, España|Córdoba, Spain", "Europe/Madrid"),
        ("Las Palmas", "Atlantic/Canary"),
        ("Londres|UK", "Europe/London"),
        ("Nueva York|Boston", "America/New_York"),
    ],
)
def test_cities_and_countries_in_any_language(spellings, zone):
    assert {typed: parse_zone(typed) for typed in spellings.split("|")} == dict.fromkeys(spellings.split("|"), zone)


@pytest.mark.parametrize(
    ("typed", "one", "other"),
    [("Córdoba", "Argentina", "Spain"), ("Valencia", "Venezuela", "Spain"), ("USA", "New York", "Chicago")],
)
def test_a_name_in_several_zones_is_asked_about(typed, one, other):
    with pytest.raises(FriendlessError, match=f"Do you mean .*{one}.*{other}"):
        parse_zone(typed)


@pytest.mark.parametrize("typed", ["", ",", "|", "(", "Atlantis", "Köln, España"])
def test_what_is_no_place(typed):
    with pytest.raises(FriendlessError, match="don't know that time zone"):
        parse_zone(typed)


def test_choices_and_names_are_in_the_readers_language():
    with speaking("de"):
        assert zone_choices("mün", 25)[0] == ("München, Deutschland", "Europe/Berlin")
        assert zone_choices("cet", 25)[0] == ("CET", "CET")
        assert zone_label("Europe/Vienna") == "Wien, Österreich"
        assert zone_label("UTC") == "UTC"
    with speaking("es"):
        assert zone_label("America/New_York") == "Nueva York, Estados Unidos"


@pytest.mark.parametrize("typed", ["val", "port", "verein", "halle"])
def test_a_choice_may_be_sent_by_its_label(typed):
    """As Discord does once the option has been edited."""
    with speaking("de"):
        choices = zone_choices(typed, 8)
        assert choices and [parse_zone(label) for label, _ in choices] == [zone for _, zone in choices]
