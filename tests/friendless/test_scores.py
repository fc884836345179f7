import pytest

from friendless.played.scores import read_score, score_text
from friendless.wording import LANGUAGES, speaking


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        (" ", None),
        ("12", 12),
        ("−3", -3),
        ("12,5", 12.5),
        ("12½", 12.5),
        ("1,200", 1200),
        ("1 200", 1200),
        ("１２", 12),
    ],
)
def test_scores_as_people_type_them(typed, score):
    assert read_score(typed) == score == read_score(score_text(score))


@pytest.mark.parametrize("typed", ["12-ish", "nan", "inf", "1e9", "1/2", "-", "9" * 10])
def test_anything_else_is_no_score(typed):
    with pytest.raises(ValueError, match=typed):
        read_score(typed)


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_where_a_comma_is_the_decimal_mark(language):
    meant = {"1.200": 1200, "1\u202f200": 1200, "1,125": 1.125, "-1.200,5": -1200.5, "1.200½": 1200.5, "12.5": 12.5}
    with speaking(language):
        assert {typed: read_score(typed) for typed in meant} == meant
        assert score_text(1200.5) == "1200,5"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_prefilled_score_reads_back_unchanged(language):
    scores = [0, -3, 100, 1200, 1.125, -12.375, 0.125, 999.999, 1200.5, 123456789]
    with speaking(language):
        assert [read_score(score_text(score)) for score in scores] == scores
