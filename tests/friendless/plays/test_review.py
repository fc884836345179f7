from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendless.plays.review import review
from friendless.plays.span import ALL_TIME, Span, parse_span
from friendless.shelf.timeline import history
from friendless.wording import speaking
from tests.support import games

TODAY = date(2026, 2, 10)


@pytest.mark.parametrize(
    ("typed", "span"),
    [
        ("This  Month", Span(2026, 2)),
        ("last month", Span(2026, 1)),
        ("year", Span(2026)),
        ("all-time", ALL_TIME),
        ("all", ALL_TIME),
        (" 2019 ", Span(2019)),
        ("march", Span(2025, 3)),
        ("Feb", Span(2026, 2)),
        ("Sept 2024", Span(2024, 9)),
        ("2024-03", Span(2024, 3)),
        ("3/2024", Span(2024, 3)),
        *((typed, Span(2026)) for typed in ("dieses Jahr", "cette année", "cette annee", "este año", "este ano")),
        *((typed, Span(2025)) for typed in ("letztes Jahr", "l'année dernière", "el año pasado", "ano pasado")),
        *((typed, Span(2026, 1)) for typed in ("letzten Monat", "letzter Monat", "le mois dernier", "el mes pasado")),
        *((typed, Span(2026, 2)) for typed in ("diesen Monat", "ce mois-ci", "este mes", "février", "fevrier")),
        *((typed, Span(2025, 3)) for typed in ("März 2025", "Marz 2025", "Maerz 2025", "mars 2025", "marzo de 2025")),
        *((typed, None) for typed in ("jui", "de", "nächstes Jahr", "ma 2025", "this month 3")),
        *((typed, None) for typed in ("", "3", "0000", "2024-13", "2023 2024", "2024-03-05", "ma", "²", "last week")),
    ],
)
def test_periods_as_typed(typed, span):
    assert parse_span(typed, TODAY) == span
    assert not span or parse_span(span.key, TODAY) == span
    for language in ("en", "de", "fr", "es") if span else ():
        with speaking(language):
            assert parse_span(str(span), TODAY) == span


@given(st.lists(st.integers(1, 8), max_size=8))
def test_the_named_plays_raise_the_h_index_and_are_as_few_as_the_formula_says(counts):
    found = review({(game, TODAY): plays for game, plays in enumerate(counts)}, ALL_TIME, TODAY)
    h, ordered = found.h_index, [*sorted(counts, reverse=True), 0]
    assert sum(plays for _, plays in found.next_h) == 2 * h + 1 - sum(plays > h for plays in counts) - ordered[h]
    after = Counter(dict(enumerate(counts))) + Counter(dict(found.next_h))
    assert sum(plays > h for plays in after.values()) >= h + 1


def test_a_month_with_its_years_coins_and_dropped_games():
    log = {(1, date(2025, 1, 31)): 7, (1, date(2025, 2, 1)): 3, (2, date(2025, 2, 28)): 4, (2, None): 9}
    log |= {(3, date(2025, 2, 9)): 1, (4, date(2024, 12, 31)): 2, (5, date(2024, 1, 1)): 1, (6, date(2023, 5, 5)): 5}
    found = review(log, Span(2025, 2), TODAY)
    assert (found.ranked, found.new, found.undated) == ([(2, 4), (1, 3), (3, 1)], [(3, 1)], 0)
    assert found.coins == {"dime": [(1, 10)], "nearly": [(2, 4)]}
    assert found.dropped == [(4, 2)]
    assert found.minutes({1: 30, 3: 45}) == 135


def test_you_should_play_weighs_the_rating_four_times():
    ago = {1: 100, 2: 400, 3: 420, 4: 5000, 5: -3}
    found = review({(game, TODAY - timedelta(days)): 1 for game, days in ago.items()}, ALL_TIME, TODAY)
    # 10⁴ × 100 lies between 7⁴ × 400 and 7⁴ × 420.
    assert found.should_play({1: 10, 2: 7, 3: 7, 4: 6.9, 5: 9, 6: 9}, TODAY) == [3, 1, 2]


def test_a_trial_before_the_first_real_import_is_not_history():
    trial, imported = date(2026, 1, 1), date(2026, 1, 20)
    arrivals = {1: trial} | dict.fromkeys(range(2, 13), imported)
    figures = {trial: Counter({0: 1}), imported: Counter({0: 11, 1: 1})}
    moments = history(games(0, 1, *[0] * 10), {(2, date(2025, 6, 1)): 1}, figures, arrivals, 0.3, TODAY)
    assert {moment.games for moment in moments} == {12}
    assert [moment.day for moment in moments if moment.recorded] == [imported, TODAY]
