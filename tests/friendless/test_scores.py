import pytest

from friendless.played.scores import read_score, score_text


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
