import io

import numpy as np
import pytest
from PIL import Image

from bot.charts.taste_map import draw_map
from friendless.personalise.elements import TITLES
from friendless.pseudo import PSEUDO
from friendless.wording import speaking


@pytest.mark.parametrize("side", [-1, 1])
def test_a_long_label_that_members_push_aside_stays_in_the_picture(side):
    places = {TITLES["board:cfm"]: (0.01 * side, 0.0), TITLES["challenges"]: (side, 1.0)}
    wall = [(-0.45 * side, height) for height in np.linspace(-1, 1, 30)]
    places |= {TITLES["board:points"]: (-0.4 * side, 1.0), TITLES["board:streak"]: (-0.4 * side, -1.0)}
    with speaking(PSEUDO):
        pixels = np.array(Image.open(io.BytesIO(draw_map(places, wall))))
    assert (pixels[:, [0, 1, 2, -3, -2, -1]] == pixels[0, 0]).all()
