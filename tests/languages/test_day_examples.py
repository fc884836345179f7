"""A hint must not suggest words that are then refused."""

import re
from datetime import UTC, datetime

import pytest

from friendless.club.night_times import read_schedule, time_alone
from friendless.day_words import means_off
from friendless.typed_day import Direction, read_day
from friendless.wording import LANGUAGES, gettext, speaking
from tests.languages.marked import marked

NOW = datetime(2026, 6, 4, 9, tzinfo=UTC)
READERS = {
    "as a day. ": lambda typed: read_day(typed, NOW.date(), Direction.PAST),
    "as a day in the next": lambda typed: read_day(typed, NOW.date(), Direction.COMING),
    "as a time. ": lambda typed: time_alone(typed, NOW.date()),
    "as a weekday and a time": lambda typed: means_off(typed) or read_schedule(typed, NOW, "UTC"),
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("hint", READERS)
def test_each_example_in_a_hint_is_read(hint, language):
    sentences = [each.text for each in marked() if hint in each.text]
    with speaking(language):
        quoted = [found for each in sentences for found in re.findall(r"[“„«]([^“”„«»]+)[”“»]", gettext(each))]
        examples = [example.strip() for example in quoted if "{" not in example]
        assert examples and all(map(READERS[hint], examples))
