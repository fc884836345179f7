import re

from hypothesis import given
from hypothesis import strategies as st

from bot.ui.text import escape, fit

awkward = st.lists(st.sampled_from([*"\\*_~`|<>#[]()@:/ a囲", "everyone", "https://", "<@1>"]), max_size=20).map(
    "".join
)


@given(awkward)
def test_escaped_text_reads_the_same_and_holds_no_live_markup(text):
    escaped = escape(text)
    assert re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "") == text
    assert not re.search(r"[*_~`|<>#\[\]]|://|@(?!\u200b)", re.sub(r"\\.", "", escaped))


def test_a_list_keeps_whole_lines_and_counts_the_rest():
    assert fit(["x" * 30] * 5, limit=100) == f"{'x' * 30}\n{'x' * 30}\n…and 3 more"
    assert fit(["a", "b"]) == "a\nb"
