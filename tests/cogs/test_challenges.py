"""Challenges. The stage starts on Thursday 1 January 2026."""

import pytest

from bot.services import housekeeping
from friendless.shelf.games import Game
from storage import schema
from tests.support import (
    bgstats_file,
    csv_file,
    dms,
    games,
    joined,
    labels,
    menu_ids,
    posts,
    press,
    rows_of,
    say,
    set_up,
    text_of,
    upload,
)


async def play_these(stage, member, game_ids, **options):
    choosing = await say(stage, member, "challenge", start="play_these", **options)
    return (await member.select(choosing, list(map(str, game_ids)), custom_id=menu_ids(choosing)[0])).response


async def has_badge(stage, member):
    return any(row.earned_at for row in await rows_of(stage, schema.badges, member_id=member.id, badge="finisher"))


async def test_a_ten_by_ten_counts_this_years_ten_most_played_games_up_to_ten_plays_each(stage):
    await stage.wait(days=40)
    ann = await joined(stage, "ann")
    log = [(1, "2026-01-05")] * 14 + [(game, "2026-01-09") for game in range(2, 14)] + [(2, "2025-12-31")] * 5
    await upload(stage, ann, bgstats_file(games(*[0] * 13), log))
    reply = await say(stage, ann, "challenge", start="ten_by_ten")
    assert "Your 10×10 for 2026**\n▰▱▱▱▱▱▱▱▱▱ 19 of 100 plays" in text_of(reply)
    assert (await reply.attachments[0].read()).startswith(b"\x89PNG")
    await say(stage, ann, "challenge", start="ten_by_ten")
    assert labels(await say(stage, ann, "challenge")).count("Show") == 1
    gone = await press(ann, await press(ann, reply, "Give up"), "Give it up")
    assert "No challenge is running" in text_of(gone)


@pytest.mark.both_databases
async def test_playing_the_chosen_games_in_time_earns_a_badge_which_undo_takes_back(stage):
    ann = await joined(stage, "ann", games(0, 0, 0, 4))
    assert "by 31 Mar 2026" in text_of(await play_these(stage, ann, [1], by="31 march"))
    assert "0 of 2 plays" in text_of(await play_these(stage, ann, [2], by="31/3"))
    await say(stage, ann, "played", game="Game 1")
    last = await say(stage, ann, "played", game="Game 2")
    assert "🏅 Finisher" in text_of(last)
    assert "Finished!" in text_of(await say(stage, ann, "challenge"))
    await press(ann, last, "Undo")
    assert not await has_badge(stage, ann)
    assert "1 of 2 plays · next: **Game 2**" in text_of(await say(stage, ann, "challenge"))


async def test_a_play_after_the_last_day_is_too_late(stage):
    ann = await joined(stage, "ann", games(0))
    await play_these(stage, ann, [1], by="3 Jan")
    await stage.wait(days=5)
    await say(stage, ann, "played", game="Game 1")
    assert not await has_badge(stage, ann)


async def test_slips_when_starting_one(stage):
    ann = await joined(stage, "ann", games(0))
    for by in ("soon", "03/04", "2020-01-01", "2040-01-01"):
        assert "within the next two years" in text_of(await say(stage, ann, "challenge", by=by))
    assert "for organisers" in text_of(await say(stage, ann, "challenge", start="ten_by_ten", whose="club"))
    assert "Start: 10×10" in labels(await say(stage, stage.member("bo"), "challenge", start="play_these"))
    for day in range(10, 15):
        await play_these(stage, ann, [1], by=f"{day} May")
    assert "5 challenges are running" in text_of(await say(stage, ann, "challenge", start="ten_by_ten"))


async def test_a_nudge_shows_the_progress(stage):
    ann = await joined(stage, "ann", games(0, 0))
    await play_these(stage, ann, [1, 2])
    await say(stage, ann, "settings", nudges=1)
    await stage.wait(days=1)
    assert "0 of 2 plays" in text_of(dms(ann)[0])


@pytest.mark.parametrize("whose", ["club", "cupboard"])
async def test_a_servers_challenge_counts_a_table_once_and_honours_those_who_played(stage, whose):
    organiser = await set_up(stage)
    ann, bo, idle = await joined(stage, "ann", games(0, 0)), await joined(stage, "bo"), await joined(stage, "idle")
    for game in ("Game 1", "Game 2"):
        await say(stage, organiser, "cupboard add", game=game)
    await say(stage, organiser, "challenge", start="ten_by_ten", whose=whose)
    await play_these(stage, organiser, [1, 2], whose=whose)
    await say(stage, ann, "played", game="Game 1", player2=bo)
    assert "Give up" not in labels(
        (await bo.click(await say(stage, bo, "challenge"), custom_id="friendless|challenge_show|1")).response
    )
    await stage.next_post()
    assert "1 of 100 plays" in text_of(posts(stage, "This week")[0])
    assert "1 of 2 plays · next: **Game 2**" in text_of(posts(stage, "This week")[0])
    await say(stage, ann, "played", game="Game 2", player2=bo)
    for finished in (True, False):
        before = len(posts(stage))
        await stage.next_post()
        assert ("Finished!" in text_of(posts(stage)[before])) == finished
    assert [await has_badge(stage, each) for each in (ann, bo, idle)] == [True, True, False]


async def test_a_game_can_be_taken_out_and_a_challenge_that_is_over_says_so(stage):
    ann = await joined(stage, "ann", games(0, 0, 0))
    challenge = await play_these(stage, ann, [1, 2, 3], by="tomorrow")
    assert "by 2 Jan 2026" in text_of(challenge)
    fewer = await ann.select(challenge, ["3"], custom_id=menu_ids(challenge)[0])
    assert "0 of 2 plays" in text_of(fewer)
    await stage.wait(days=3)
    over = await press(ann, await say(stage, ann, "challenge"), "Show")
    assert "Its time is up" in text_of(over) and "next:" not in text_of(over)
    assert "Add games" not in labels(over)


@pytest.mark.parametrize("typed", ["March", "end of March", "by the end of mar", "31 March", "March 2026"])
async def test_a_month_alone_is_its_last_day(stage, typed):
    ann = await joined(stage, "ann", games(0))
    assert "by 31 Mar 2026" in text_of(await say(stage, ann, "challenge", by=typed))


async def test_nudges_offer_the_challenges_games_first(stage):
    ann = await joined(stage, "ann", games(*[0] * 40))
    await play_these(stage, ann, [30, 31])
    offered = {text_of(await say(stage, ann, "nudge")).splitlines()[0] for _ in range(2)}
    assert offered == {"### How about Game 30?", "### How about Game 31?"}


async def test_an_organisers_buttons_start_the_clubs_and_it_counts_tables_as_the_statistics_do(stage):
    organiser = stage.member("organiser", organiser=True)
    for name in "abc":
        await say(stage, await joined(stage, name), "played", game="Go", guests=1)
    started = await press(organiser, await say(stage, organiser, "challenge", whose="club"), "Start: 10×10")
    assert "The club's 10×10" in text_of(started) and "3 of 100" in text_of(started)


@pytest.mark.both_databases
async def test_the_cupboards_badge_goes_to_its_players_even_with_no_weekly_post(stage):
    await housekeeping.start(stage.app)
    organiser = stage.member("organiser", organiser=True)
    await say(stage, organiser, "cupboard add", game="Kites")
    [held] = await rows_of(stage, schema.cupboard_games)
    await play_these(stage, organiser, [held.game_id], whose="cupboard")
    here, at_home = await joined(stage, "here"), await joined(stage, "at home")
    await upload(stage, at_home, bgstats_file([Game(7, "Kites", 0)], [(7, stage.today)]))
    await say(stage, here, "played", game="Kites")
    await stage.wait(days=1)
    assert (await has_badge(stage, here), await has_badge(stage, at_home)) == (True, False)


@pytest.mark.both_databases
async def test_the_clubs_typed_game_still_counts_once_it_is_matched_to_bgg(stage):
    organiser, ann = stage.member("organiser", organiser=True), await joined(stage, "ann")
    await say(stage, ann, "shelf add", game="Kites")
    [typed] = await rows_of(stage, schema.games)
    await play_these(stage, organiser, [typed.game_id], whose="club")
    await say(stage, ann, "nudge")
    await stage.wait(days=2)
    await upload(stage, ann, csv_file([Game(7, "Kites", 0)]))
    await say(stage, ann, "played", game="Kites", player2=organiser)
    assert "Finished!" in text_of(await say(stage, organiser, "challenge"))
    [nudge], [arrival] = await rows_of(stage, schema.nudges), await rows_of(stage, schema.shelf_arrivals)
    assert nudge.worked_at and (arrival.game_id, arrival.day.day) == (7, 1)
