import io
import pickle

import pytest
from PIL import Image

from bot.decks.formula_charts import deck_pictures
from friendless.deck import Card, FormulaRules, appraise


@pytest.mark.parametrize(
    "genres",
    [["Epic"], [f"Genre {n}" for n in range(60)], ["吾輩は猫である" * 20, "W" * 200, r"$\frac$"]],
    ids=["one", "sixty", "awkward names"],
)
def test_three_described_pictures_that_fit_a_phone(genres):
    cards = [Card(genre, "", 0, rank, "Old", genre, 0, 0, copies=4) for rank, genre in enumerate(genres)]
    pictures = deck_pictures(pickle.loads(pickle.dumps(appraise(cards, FormulaRules(4)))))
    assert len({picture.filename for picture in pictures}) == 3
    for picture in pictures:
        image = Image.open(io.BytesIO(picture.png))
        assert image.height <= 1.2 * image.width
        for edge in (0, image.width - 1):
            assert len(image.crop((edge, 0, edge + 1, image.height)).getcolors()) == 1, "a label runs off the side"
        assert f"{len(genres) - 1}.00" in picture.alt
        assert len(picture.alt) <= 1024
