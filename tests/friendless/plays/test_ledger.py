from datetime import date

import pytest

from friendless.days import DaySet
from friendless.plays.evidence import Evidence, PlayReport, ReportKind, Source
from friendless.plays.ledger import Credit, points, rebuild, tally
from friendless.shelf.games import NO_MARKS, Marks, Play
from friendless.shelf.timeline import timeline, waiting
from tests.support import games


def march(day):
    return date(2026, 3, day)


def test_points_are_the_published_series():
    assert [round(points(prior), 1) for prior in range(5)] == [25.9, 19.2, 14.2, 10.5, 7.8]


def test_a_quantity_of_zero_is_no_play():
    plays = [Play(1, 7, march(1), 0), Play(2, 8, march(1), 2), Play(3, 8, march(1)), Play(4, 8, None)]
    assert tally(plays) == {(8, march(1)): 3, (8, None): 1}


def test_a_streak_ends_at_the_first_empty_week():
    days = DaySet.from_bytes(DaySet.of([march(1), march(9), march(22), march(23)]).to_bytes())
    assert [days.streak(march(monday)) for monday in (2, 9, 16, 23, 30)] == [0, 1, 2, 3, 0]


def test_the_timeline_takes_dated_plays_back():
    moments = timeline(games(3, 1), {(1, None): 2, (1, march(2)): 1, (2, march(4)): 1}, 0.3, march(5))
    assert [(m.day.day, m.friendless, m.unplayed) for m in moments] == [
        (1, -1, 1),
        (2, -1, 1),
        (3, -1, 1),
        (4, 1, 0),
        (5, 1, 0),
    ]
    assert moments[0].cfm == pytest.approx(0.8522, abs=1e-4)  # −ln((e^−0.6 + 1) / 2) / 0.3


def test_a_game_is_dusty_from_a_year_on_and_never_without_a_date():
    last = {1: date(2025, 3, 1), 2: date(2025, 3, 2)}
    assert [each.game.id for each in waiting(games(1, 1, 1, 0), last, march(1))] == [4, 1]


def report(source, day, quantity=1, revision=1, game=1, earns_points=True, **fields):
    return PlayReport(source, game, march(day), quantity, earns_points, revision, **fields)


def ledger_of(*reports, shelf=None, marks=NO_MARKS, earlier=(), today=28):
    return rebuild(Evidence(games(0) if shelf is None else shelf, reports), marks, earlier, march(today))


def days_of(*reports):
    return {day and day.day: quantity for (_, day), quantity in ledger_of(*reports).log.items()}


def test_a_game_scores_once_a_day_with_all_earlier_plays_counted():
    found = ledger_of(
        report("bgg", 1, 2, kind=ReportKind.UNDATED, earns_points=False), report("bgg", 2, 3), report("bgg", 3)
    )
    assert found.credits == [Credit(1, march(2), 2, True), Credit(1, march(3), 5, True)]
    assert found.games[0].plays == 6


def test_a_day_has_the_most_that_any_source_reports():
    assert days_of(report("bgg", 2, 2), report("sheet", 2, 3), report("discord", 2), report("log", 9)) == {2: 3, 9: 1}


def test_reports_a_day_apart_are_one_play_on_the_day_given_in_discord():
    assert days_of(report("bgg", 3), report("discord", 2, revision=2)) == {2: 1}
    assert days_of(report("bgg", 3), report("bgg", 4), report("discord", 2), report("discord", 3)) == {2: 1, 3: 1}
    assert days_of(report("bgg", 1), report("bgg", 2), report("discord", 2)) == {1: 1, 2: 1}
    assert days_of(report("bgg", 4), report("discord", 2)) == {2: 1, 4: 1}


@pytest.mark.parametrize(("logged_on", "days"), [(6, {6: 1}), (5, {5: 1, 25: 1}), (26, {25: 1, 26: 1})])
def test_a_rise_absorbs_plays_from_a_fortnight_before_the_previous_import(logged_on, days):
    rise = report(Source.COUNTS, 25, revision=2, kind=ReportKind.RISE, since=march(20))
    assert days_of(report(Source.DISCORD, logged_on), rise) == days


def test_another_play_is_added_to_earlier_reports_but_not_to_later_ones():
    earlier, another = report("bgg", 2), report("discord", 2, revision=2, another=True)
    assert days_of(earlier, another) == {2: 2}
    assert days_of(earlier, another, report("bgg", 2, revision=3)) == {2: 2}


def test_only_counted_base_games_are_owned():
    shelf = games(0, 0) + games(0, first_id=3, expansion=True)
    marks = Marks(not_counted=frozenset({2}), played_before=frozenset({1}))
    found = ledger_of(*(report("bgg", 20, game=game) for game in (1, 2, 3, 4)), shelf=shelf, marks=marks)
    assert [(each.prior, each.owned) for each in sorted(found.credits)] == [
        (1, True),
        (0, False),
        (0, False),
        (0, False),
    ]


def test_selling_keeps_a_credit_and_deleting_the_play_withdraws_it():
    credit = Credit(1, march(20), 0, True)
    assert ledger_of(report("bgg", 20), shelf=[], earlier=[credit]).credits == [credit]
    assert ledger_of(report("bgg", 20, 0, withdrawn=1), earlier=[credit]).credits == []


def test_a_late_report_of_an_earlier_play_is_not_paid_as_a_second_first_play():
    found = ledger_of(report("bgg", 5), report("bgg", 2, revision=2), earlier=[Credit(1, march(5), 0, True)])
    assert sorted(found.credits) == [Credit(1, march(2), 1, True), Credit(1, march(5), 0, True)]
