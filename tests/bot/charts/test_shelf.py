import io

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PIL import Image

from bot.charts import canvas
from bot.charts.shelf import ShelfChart, draw_shelf
from friendless.shelf.report import report
from tests.support import HOSTILE, games


def pixels(plays, name="Ann"):
    shelf = [game._replace(name=name) for game in games(*plays)]
    return np.array(Image.open(io.BytesIO(draw_shelf(ShelfChart.of(report(shelf, 0.3, False), name)))))


def columns_with(picture, colour):
    bars = picture[135:420]
    return (bars == np.round(255 * np.array(to_rgb(colour)))).all(axis=2).any(axis=0).sum()


@pytest.mark.parametrize("scale", [25, 2500])
def test_each_kind_of_game_takes_its_share_of_the_width(scale):
    picture = pixels([20] * scale + [2] * scale + [0] * 2 * scale)
    widths = [columns_with(picture, colour) for colour in (canvas.GREEN, canvas.BLUE, canvas.ORANGE)]
    assert widths == pytest.approx([174, 174, 348], abs=4)


def test_one_favourite_among_ten_thousand_is_visible():
    assert columns_with(pixels([500] + [0] * 9999), canvas.GREEN) >= 1


@pytest.mark.parametrize("name", [HOSTILE + r" $\frac$", "W" * 200, "囲" * 200])
@pytest.mark.parametrize("plays", [[0], [1_000_000] + [0] * 9999])
def test_no_text_runs_off_the_picture(name, plays):
    picture = pixels(plays, name)
    assert (picture[:, [0, 1, -2, -1]] == picture[0, 0]).all()


def test_the_games_left_out_are_marked_below_the_bars():
    picture = pixels([20] * 25 + [2] * 25 + [0] * 50)
    assert (picture[160:395, 630:770] == picture[0, 0]).all(axis=2).mean() > 0.95  # all but the grid's lines
    pink = (picture[415:435] == np.round(255 * np.array(to_rgb(canvas.PINK)))).all(axis=2)
    assert pink.any(axis=0).sum() == pytest.approx(174, abs=5)
