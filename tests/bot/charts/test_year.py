import io
from datetime import date

import numpy as np
import pytest
from PIL import Image

from bot.charts.calendar import Calendar, draw_calendar
from bot.charts.year import draw_year
from bot.charts.year_card import year_card
from friendless.plays.review import review
from friendless.plays.span import ALL_TIME, Span
from friendless.wording import speaking
from tests.support import HOSTILE


def margins_are_clear(png):
    picture = np.array(Image.open(io.BytesIO(png)))
    return (picture[:, [5, 15, -15, -5]] == picture[:, [0]]).all()


@pytest.mark.parametrize("name", [HOSTILE + r" $\frac$", "W" * 200, "囲" * 200])
@pytest.mark.parametrize("language", ["en", "pseudo"])
def test_no_text_runs_off_a_year(name, language):
    log = {(game, date(2024, 2, 29 - game)): 10 ** (6 - game) for game in range(7)}
    with speaking(language):
        card = year_card(name, review(log, Span(2024), date(2025, 1, 1)), dict.fromkeys(range(7), name), 10**8, True)
        assert margins_are_clear(draw_year(card))
        assert len(card.alt) <= 256


def test_each_play_is_in_its_cell():
    days = {date(2024, 2, 29): 2, date(2024, 2, 1): 1, date(1970, 1, 1): 5}

    def filled(span):
        grid = Calendar.of(span, days)
        assert margins_are_clear(draw_calendar("Plays", grid))
        return [(grid.rows[cell.row], grid.columns[cell.column], cell.plays) for cell in grid.cells if cell.plays]

    assert filled(Span(2024, 2)) == [("", "Thu", 1), ("", "Thu", 2)]
    assert filled(Span(2024)) == [("Feb", "1", 1), ("Feb", "", 2)]
    assert filled(ALL_TIME) == [("1970", "Jan", 5), ("2024", "Feb", 3)]
