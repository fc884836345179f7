import pytest

from tests.support import joined, posts, say, set_up, text_of


@pytest.mark.parametrize("agreed", [True, False])
async def test_the_clubs_year_comes_with_the_first_post_of_the_next_if_the_organiser_agrees(stage, agreed):
    await set_up(stage, year_review=agreed)
    ann = await joined(stage, "ann")
    await say(stage, ann, "settings", others_may_look=True)  # or a club of one would have no statistics
    await say(stage, ann, "played", game="Go", day="30 Dec", times=3)
    for _ in range(2):
        await stage.next_post()
    first, second = posts(stage, "This week")
    assert ("Sample Club: 2025 in games**\n3 plays · 1 game" in text_of(first)) == agreed
    assert [each.filename for each in first.attachments] == ["year.png"] * agreed
    assert not second.attachments
