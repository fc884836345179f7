from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from friendless.club.badges import BADGES, History, Progress, assess, badge_name, badge_purpose
from friendless.plays.ledger import Credit
from friendless.wording import speaking
from tests.support import games

NOW = datetime(2026, 3, 2, tzinfo=UTC)
MONDAY = date(2025, 1, 6)


def shelf(*plays):
    return History(games(*plays))


def firsts(number):
    return History(credits=[Credit(game, MONDAY, 0, True) for game in range(number)] + [Credit(-1, MONDAY, 0, False)])


def played_on(*days):
    return History(games(9), {(1, MONDAY + timedelta(days=day)): 1 for day in days})


def honoured(**times):
    return History(honours=Counter(times))


# For each badge: a history that just earns it, and one that just fails to.
EDGES = {
    "dime": (shelf(10), shelf(9, 9)),
    "quarter": (shelf(25), shelf(24)),
    "dollar": (shelf(100), shelf(99)),
    "ten_by_ten": (shelf(*[10] * 10, 0), shelf(*[50] * 9, 9, 9)),
    "above_water": (shelf(10, *[1] * 8, 0), shelf(9, *[1] * 300, 0)),
    "clean_shelf": (shelf(*[1] * 10), shelf(*[1] * 9)),
    "shrink_ripper": (firsts(1), firsts(0)),
    "dust_buster": (firsts(5), firsts(4)),
    "trailblazer": (firsts(25), firsts(24)),
    "pull_up_a_chair": (firsts(0), History(credits=[Credit(1, MONDAY, 1, False)])),
    "open_mind": (firsts(9), firsts(8)),
    "finisher": (honoured(challenge=1), honoured(won=1)),
    "old_flame": (played_on(0, 365), played_on(0, 364, 400)),
    "good_company": (honoured(table_mate=1), honoured(won=1)),
    "welcome_party": (honoured(table_mate=10), honoured(table_mate=9)),
    "team_player": (honoured(goal=1), honoured()),
    "on_a_roll": (played_on(6, 7, 14, 21), played_on(0, 1, 7, 14, 28)),
    "season_ticket": (played_on(*range(0, 91, 7)), played_on(*range(0, 84, 7))),
    "week_winner": (honoured(won=1), honoured(podium=3)),
    "podium_regular": (honoured(podium=5), honoured(podium=4)),
}


@pytest.mark.parametrize("key", BADGES)
def test_each_badge_is_earned_exactly_at_its_edge(key):
    earns, falls_short = EDGES[key]
    assert assess(earns, {}, NOW, quiet=False)[key].earned_at == NOW
    assert assess(falls_short, {}, NOW, quiet=False)[key].earned_at is None


def test_a_badge_is_kept_when_its_reason_goes():
    assert "dime" not in assess(shelf(0), {"dime": Progress(10, NOW)}, NOW + timedelta(days=1), quiet=False)


def test_only_progress_that_we_watched_is_announced():
    assert not assess(shelf(10), {"dime": Progress(9)}, NOW, quiet=False)["dime"].quiet
    assert assess(shelf(10), {"dime": Progress(9)}, NOW, quiet=True)["dime"].quiet
    assert assess(shelf(10), {}, NOW, quiet=False)["dime"].quiet


def test_a_badge_is_named_and_explained_in_the_readers_language():
    english = {key: (badge_name(key), badge_purpose(key)) for key in BADGES}
    assert english["pull_up_a_chair"] == ("Pull Up a Chair", "Play a game that is new to you, whoever owns it.")
    with speaking("pseudo"):
        assert not [key for key in BADGES if {badge_name(key), badge_purpose(key)} & set(english[key])]


def test_the_badges_that_speak_of_ten_games_need_ten():
    for key in ("above_water", "clean_shelf"):
        assert " ten " in badge_purpose(key)
        assert BADGES[key].rule(shelf(*[10] * 9)) < 100 == BADGES[key].rule(shelf(*[10] * 10))
