from datetime import UTC, date, datetime
from types import SimpleNamespace

import discord
import pytest

from bot.jobs.old_posts import is_unmarked_copy
from friendless.wording import speaking
from storage.posts import Post


@pytest.mark.parametrize(
    ("element", "title", "is_same"),
    [
        ("board:variety", "Variety, 2–8 Mar 2026", True),
        ("board:cfm", "CFM table, 2–8 Mar 2026", True),
        ("badges:company", "Company badges, 8 Mar 2026", True),
        (None, "A quiet week, 2–8 Mar 2026", True),
        ("board:variety", "Variety, 23 Feb–1 Mar 2026", False),
        ("board:streak", "Variety, 2–8 Mar 2026", False),
    ],
)
def test_the_first_releases_titles_are_recognised_in_any_language(element, title, is_same):
    post = Post(
        1, 1, 1, element, date(2026, 3, 2), date(2026, 3, 8), datetime(2026, 3, 9, tzinfo=UTC), None, None, 0, 0
    )
    with speaking("de"):
        assert is_unmarked_copy(post, SimpleNamespace(embeds=[discord.Embed(title=title)])) == is_same
