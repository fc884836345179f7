import re
from datetime import UTC, date, datetime, timedelta

import pytest

from friendless.shelf.games import Game
from storage import nudges, schema
from tests.support import dms, games, labels, linked, press, refresh, rows_of, say, text_of


async def nudged(stage, weeks=1):
    """Fridays at 18:00 in New York, which is 23:00 UTC in winter."""
    ann, account = await linked(stage, "ann", games(*[0] * 6), join=False)
    await say(stage, ann, "settings", nudges=weeks, nudge_day=4, timezone="new york")
    return ann, account


def game_in(message):
    return int(re.search(r"boardgame/(\d+)", text_of(message))[1])


async def days_pass(stage, days):
    for _ in range(days):
        await stage.wait(days=1)


async def test_a_nudge_says_why_and_its_buttons_outlive_a_restart(stage):
    wanted = Game(1, "Alder", 0, rating=9.5, minutes=30, want_to_play=True)
    ann, _ = await linked(stage, "ann", [wanted, Game(2, "Birch", 0, rating=1)], join=False)
    nudge = await say(stage, ann, "nudge")
    for reason in ("How about Alder?", "want to play", "rated it 9.5", "only 30 minutes", "from −2 to −1", "25.9"):
        assert reason in text_of(nudge)
    assert "(https://boardgamegeek.com/boardgame/1)" in text_of(nudge)
    assert labels(nudge) == ["We played this", "I'm in", "Another", "Never this one", "Offer it at club night"]
    await stage.restart()
    second = await press(ann, nudge, "Another")
    assert game_in(second) == 2
    assert "won't suggest **Birch**" in text_of(await press(ann, second, "Never this one"))
    for _ in range(2):
        only = await say(stage, ann, "nudge")
        assert game_in(only) == 1
    assert "no other game to suggest" in text_of(await press(ann, only, "Another"))
    await stage.wait(days=30)
    assert dms(ann) == []


async def test_a_dusty_game_when_none_is_unplayed(stage):
    ann, _ = await linked(stage, "ann", games(0, 0), history=[(1, date(2023, 4, 1)), (2, date(2025, 12, 1))])
    assert "last played it in April 2023" in text_of(await say(stage, ann, "nudge"))


async def test_dms_keep_the_chosen_rhythm_on_the_members_clock(stage):
    await stage.go_to(datetime(2026, 2, 25, tzinfo=UTC))
    ann, _ = await nudged(stage, weeks=2)
    for sent, moment in enumerate([datetime(2026, 2, 27, 23, tzinfo=UTC), datetime(2026, 3, 13, 22, tzinfo=UTC)]):
        await stage.go_to(moment - timedelta(minutes=1))
        assert len(dms(ann)) == sent
        await stage.go_to(moment)
        assert len(dms(ann)) == sent + 1
    assert game_in(dms(ann)[0]) != game_in(dms(ann)[1])


async def test_three_ignored_in_a_row_pause_them_and_an_answer_starts_the_count_again(stage):
    ann, _ = await nudged(stage)
    await stage.wait(days=2)
    await stage.wait(days=7)
    await ann.user.click(dms(ann)[-1], label="I'm in")
    for _ in range(6):
        await stage.wait(days=7)
    assert len(dms(ann)) == 5
    assert "paused my suggestions" in text_of((await ann.slash(stage.channel, "help")).followups[0])
    assert not (await ann.slash(stage.channel, "help")).followups
    await say(stage, ann, "settings", nudges=1)
    await stage.wait(days=7)
    assert len(dms(ann)) == 6


async def test_snooze_and_stop(stage):
    ann, _ = await nudged(stage)
    await stage.wait(days=2)
    assert "30 days" in text_of(await press(ann.user, dms(ann)[0], "Snooze"))
    await stage.wait(days=29)
    assert len(dms(ann)) == 1
    await stage.wait(days=7)
    await press(ann.user, dms(ann)[1], "Stop nudges")
    await stage.wait(days=60)
    assert len(dms(ann)) == 2


@pytest.mark.both_databases
async def test_playing_the_game_is_cheered_once_and_recorded(stage):
    ann, account = await nudged(stage)
    await stage.wait(days=2)
    game = game_in(dms(ann)[0])
    for _ in range(2):
        account.play(game, stage.today)
        await stage.wait(days=1)
    assert [text_of(message) for message in dms(ann)[1:]] == [f"Well done: you got Game {game} to the table! 🎉"]
    assert [bool(row.worked_at) for row in await rows_of(stage, schema.nudges)] == [True]


async def test_without_dms_the_cheer_waits_for_the_next_command(stage):
    ann, account = await linked(stage, "ann", games(0))
    await say(stage, ann, "nudge")
    account.play(1, stage.today)
    await refresh(stage, ann)
    assert "Well done" in text_of((await ann.slash(stage.channel, "help")).followups[0])
    assert dms(ann) == []


@pytest.mark.parametrize(("status", "code", "stays_on"), [(403, 50007, False), (403, 50278, False), (400, 40003, True)])
async def test_closed_dms_turn_nudges_off_but_haste_does_not(stage, status, code, stays_on):
    ann, _ = await nudged(stage)
    stage.env.inject_error("POST", f"/channels/{ann.user.dm_channel.id}/messages", status=status, code=code)
    await days_pass(stage, 3)
    result = await ann.slash(stage.channel, "settings")
    assert len(dms(ann)) == len(await rows_of(stage, schema.nudges)) == stays_on
    assert ("by DM: **off**" in text_of(result)) != stays_on
    assert ["could not DM you" in text_of(each) for each in result.followups] == ([] if stays_on else [True])


@pytest.mark.logs_errors
async def test_downtime_and_a_crash_after_sending_give_one_nudge(stage, monkeypatch):
    ann, _ = await nudged(stage)
    with monkeypatch.context() as patch:
        patch.setattr(nudges, "change", None)
        await stage.restart(downtime=timedelta(days=27))
    assert len(dms(ann)) == 1
    await stage.restart(downtime=timedelta(hours=5))
    await days_pass(stage, 3)
    assert [row.message_id for row in await rows_of(stage, schema.nudges)] == [message.id for message in dms(ann)]
    assert len(dms(ann)) == 1
