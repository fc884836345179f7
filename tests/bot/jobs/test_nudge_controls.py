import re

import pytest

from storage import schema
from tests.support import choose, dms, games, joined, press, rows_of, say, text_of


async def test_each_nudge_keeps_the_game_that_the_coin_passed_over(stage):
    ann = await joined(stage, "ann", games(0, 0, 0, 0, 5))
    await press(ann, await say(stage, ann, "nudge"), "Another")
    drawn = [game for row in await rows_of(stage, schema.nudges) for game in (row.game_id, row.control_id)]
    assert sorted(drawn) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("answer", "days", "worked"), [("I'm in", 26, True), ("I'm in", 29, False), ("Never this one", 1, False)]
)
async def test_a_nudge_is_credited_only_within_28_days_and_not_after_never(stage, answer, days, worked):
    ann = await joined(stage, "ann", games(0))
    await press(ann, await say(stage, ann, "nudge"), answer)
    await stage.wait(days=days)
    await say(stage, ann, "played", game="Game 1")
    assert [bool(row.worked_at) for row in await rows_of(stage, schema.nudges)] == [worked]


async def test_the_last_unplayed_game_is_still_suggested_and_the_next_date_is_never_past(stage):
    ann = await joined(stage, "ann", games(0))
    await say(stage, ann, "settings", nudges=1, nudge_day=4)
    for days in (2, 7):
        await stage.wait(days=days)
    assert ["How about Game 1?" in text_of(message) for message in dms(ann)] == [True, True]
    await choose(ann.user, dms(ann)[-1], "Never this one")
    for _ in range(2):
        await stage.wait(days=7)
    promised = int(re.search(r"<t:(\d+):F>", text_of(await say(stage, ann, "settings")))[1])
    assert 0 < promised - stage.app.now().timestamp() <= 7 * 86400
    assert len(dms(ann)) == 2
