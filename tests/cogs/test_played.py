"""Logging in Discord. The stage starts on Thursday 1 January 2026."""

import asyncio
import math
from datetime import timedelta

import pytest

from bot.services import played
from friendless.shelf.games import Game, Title
from storage import schema
from tests.nights import we_played
from tests.support import (
    HOSTILE,
    button_ids,
    csv_file,
    dms,
    fill_in,
    games,
    joined,
    labels,
    linked,
    log_of,
    points_of,
    posts,
    press,
    ranking,
    refresh,
    rows_of,
    say,
    set_up,
    text_of,
    upload,
)

HARBOUR = Game(11, "Harbour Lights", 0)


async def board(stage, member, name):
    return {
        name: score for _, name, score in ranking(await say(stage, member, "leaderboard", board=name, period="year"))
    }


async def test_someone_with_nothing_logs_a_play_earns_a_badge_and_is_invited_once(stage):
    ann = stage.member("ann")
    result = await ann.slash(stage.channel, "played", game="Granny's quiz", guests=2)
    assert result.response.ephemeral
    assert "ann played **Granny's quiz** on Thu 1 Jan. 2 guests played too." in text_of(result)
    assert "\nA new game! ✨ 🏅 Pull Up a Chair" in text_of(result)
    await press(ann, result.followups[0], "Join the leaderboards")
    assert not (await ann.slash(stage.channel, "played", game="Patience")).followups
    assert await board(stage, ann, "games_played") == await board(stage, ann, "new_to_me") == {"ann": 2}
    assert "1 of 20 earned" in text_of(await say(stage, ann, "badges"))


async def test_no_command_is_a_dead_end_for_someone_with_nothing(stage):
    ann = stage.member("ann")
    asked = {"friendless": {}, "nudge": {}, "export": {}, "shelf list": {}, "tonight": {"minutes": 60}}
    asked |= {command: {"game": "Go"} for command in ("whatif", "shelf remove")}
    for command, options in asked.items():
        assert "Add my games" in labels(await say(stage, ann, command, **options)), command
    assert "/played" in text_of(await say(stage, ann, "plays"))
    assert "Turn on personal picks" in labels(await say(stage, ann, "tastes"))


@pytest.mark.both_databases
async def test_naming_someone_is_not_their_consent(stage):
    ann, bo = await joined(stage, "ann", [HARBOUR]), await joined(stage, "bo")
    careful, outsider, silent = await joined(stage, "careful"), stage.member("outsider"), stage.member("silent")
    await say(stage, careful, "settings", ask_first=True)
    post = await say(
        stage, ann, "played", game="harbour lights", player2=bo, player3=careful, player4=outsider, winner=silent
    )
    assert not post.ephemeral
    assert "**ann**: Off the unplayed pile at last! 🎉 **+25.9** shelf points. 🏅 " in text_of(post)
    assert "Shrink Ripper" in text_of(post)
    assert "careful, outsider and silent: press **That's me**" in text_of(post)

    async def counted():
        return [member.name for member in (ann, bo, careful, outsider, silent) if await log_of(stage, member)]

    assert await counted() == ["ann", "bo"]
    assert "does not name you" in text_of(await press(stage.member("stranger"), post, "That's me"))
    await press(outsider, post, "That's me")
    await press(careful, await say(stage, careful, "plays"), "That's me")
    assert "bo," not in text_of(await press(bo, post, "Not me"))
    assert await counted() == ["ann", "careful", "outsider"]
    assert "0 of 20 earned" in text_of(await say(stage, bo, "badges"))

    listing = await say(stage, silent, "plays")
    await stage.wait(days=15)
    assert "more than 14 days" in text_of(await press(silent, listing, "That's me"))
    stored = repr([await rows_of(stage, table) for table in schema.metadata.sorted_tables])
    assert "silent" not in stored
    assert str(silent.id) not in stored


async def test_only_the_logger_undoes_and_it_takes_everything_back(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo", [HARBOUR])
    post = await say(stage, ann, "played", game="Harbour Lights", player2=bo)
    assert "Only whoever logged" in text_of(await press(bo, post, "Undo"))
    assert await points_of(stage, bo) == 25.9
    assert "counts for nobody" in text_of(await press(ann, post, "Undo"))
    assert (await points_of(stage, bo), await rows_of(stage, schema.logged_plays)) == (0, [])
    assert "Shrink Ripper" in text_of(await say(stage, bo, "played", game="Harbour Lights"))


async def test_a_close_title_is_a_private_question_and_then_a_public_play(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo", [HARBOUR])
    result = await ann.slash(stage.channel, "played", game="Harbor Lights", player2=bo)
    [question] = result.followups
    assert (question.ephemeral, posts(stage), await log_of(stage, bo)) == (True, [], {})
    await press(ann, question, "Harbour Lights")
    assert "ann and bo played **Harbour Lights**" in text_of(posts(stage)[0])
    await press(ann, await say(stage, ann, "played", game="Harbour Nights"), "No, “Harbour Nights”")
    assert await log_of(stage, ann) == {("Harbour Lights", 1): 1, ("Harbour Nights", 1): 1}


async def test_one_table_that_several_people_log_counts_once_unless_they_say_otherwise(stage):
    ann, bo, cy = [await joined(stage, name) for name in ("ann", "bo", "cy")]
    await say(stage, cy, "played", game="Go")
    await say(stage, ann, "played", game="Go", player2=bo)
    again = await say(stage, bo, "played", game="go", player2=ann)
    assert "logged already" in text_of(again)
    await press(cy, await say(stage, cy, "played", game="Go", player2=ann, player3=bo), "The same play")
    assert [await log_of(stage, each) for each in (ann, bo, cy)] == [{("Go", 1): 1}] * 3
    await press(bo, again, "It was another play")
    assert [(await log_of(stage, each))["Go", 1] for each in (ann, bo, cy)] == [2, 2, 1]


@pytest.mark.both_databases
async def test_six_people_logging_one_table_at_once_and_a_retry(stage):
    people = {(await joined(stage, f"m{number}")).id: f"m{number}" for number in range(6)}
    plays = [
        played.NewPlay(f"command:{each}", stage.guild.id, each, people, Title(7, "Go"), stage.today, stage.today)
        for each in people
    ]
    await asyncio.gather(*(played.log_play(stage.app, play) for play in plays * 2))
    assert [row.quantity for row in await rows_of(stage, schema.plays)] == [1] * 6


async def test_a_play_that_bgg_also_has_counts_once_on_discords_day(stage):
    await stage.wait(days=5)
    ann, account = await linked(stage, "ann", [HARBOUR])
    await stage.wait(days=3)
    account.play(11, stage.today - timedelta(days=1))
    await refresh(stage, ann)
    reply = await say(stage, ann, "played", game="Harbour Lights")
    assert "This play was known already" in text_of(reply)
    assert (await log_of(stage, ann), await points_of(stage, ann)) == ({("Harbour Lights", 9): 1}, 25.9)
    await press(ann, reply, "It was another play")
    await refresh(stage, ann)
    assert (await log_of(stage, ann), await points_of(stage, ann)) == (
        {("Harbour Lights", 8): 1, ("Harbour Lights", 9): 1},
        45.1,
    )


async def test_a_play_on_the_evening_of_an_import_is_new_and_the_next_import_absorbs_it(stage):
    ann = await joined(stage, "ann", games(1))
    assert "**+19.2**" in text_of(await say(stage, ann, "played", game="Game 1"))
    await upload(stage, ann, csv_file(games(2)))
    assert await log_of(stage, ann) == {("Game 1", 0): 1, ("Game 1", 1): 1}


async def test_days_go_by_the_members_clock_and_old_ones_score_nothing(stage):
    ann = await joined(stage, "ann", games(0, 0))
    await say(stage, ann, "settings", timezone="UTC-5")
    assert "still to come" in text_of(await say(stage, ann, "played", game="Game 1", day="1 Jan 2026"))
    assert "Wed, 31 Dec 2025" in text_of(await say(stage, ann, "played", game="Game 1"))
    assert "earns no points" in text_of(await say(stage, ann, "played", game="Game 2", day="16 Dec", times=3))
    assert "can't read" in text_of(await say(stage, ann, "played", game="Game 2", day="sometime"))
    assert await log_of(stage, ann) == {("Game 1", 31): 1, ("Game 2", 16): 3}
    assert [row.game_id for row in await rows_of(stage, schema.credits)] == [1]


async def test_the_limit_on_plays_a_day(stage):
    ann = stage.member("ann")
    for game in ("Alpha", "Bravo", "Charlie", "Delta"):
        await say(stage, ann, "played", game=game, times=50)
    assert "limit of 200 plays a day" in text_of(await say(stage, ann, "played", game="Echo"))
    assert sum((await log_of(stage, ann)).values()) == 200


async def test_we_played_this_logs_once_from_a_nudge_a_report_and_a_table(stage):
    ann, bo = await joined(stage, "ann", games(0, 0, 0)), await joined(stage, "bo")
    await say(stage, ann, "settings", nudges=1)
    await stage.wait(days=1)
    [nudge] = dms(ann)
    assert "**+25.9**" in text_of(await press(ann.user, nudge, "We played this"))
    assert len(dms(ann)) == 1  # the reply was the cheer
    assert "**+25.9**" in text_of(await press(ann, await say(stage, ann, "friendless"), "We played this"))

    table = await say(stage, ann, "tonight", minutes=60, player2=bo)
    assert "Press **Join**" in text_of(await we_played(stage.member("cy"), table))
    ticks = [await we_played(member, table) for member in (bo, ann)]
    assert "bo and ann played" in text_of(await press(bo, ticks[0], "Log it"))
    assert "bo and ann played" in text_of(await press(ann, ticks[1], "Log it"))
    assert sorted((await log_of(stage, ann)).values()) == [1, 1, 1]


async def test_plays_lists_sources_and_corrects_ones_own(stage):
    ann, bo = await joined(stage, "ann", [HARBOUR._replace(plays=2)]), await joined(stage, "bo")
    await stage.wait(days=9)
    await say(stage, ann, "played", game="Harbour Lights", player2=bo)
    listing = await say(stage, ann, "plays")
    assert (
        "Sat, 10 Jan 2026 · logged here\n-# ann and bo\n**Harbour Lights** ×2\n-# No date · from a collection file"
        in text_of(listing)
    )
    entry = await press(ann, listing, "Change")
    form = await ann.click(entry, label="Change the day")
    await fill_in(ann, form, "Sunday")
    assert await log_of(stage, bo) == {("Harbour Lights", 4): 1}
    await stage.wait(days=5)
    entry = await press(bo, await say(stage, bo, "plays"), "Change")
    await bo.submit_modal(await bo.click(entry, label="Change the day"), {"text": "today"})
    assert await log_of(stage, bo) == {("Harbour Lights", 4): 1}  # it cannot be carried into a later week
    listing = await press(bo, await press(bo, entry, "Delete"), "Put it back")
    await press(bo, await press(bo, listing, "Change"), "Delete")
    assert (await log_of(stage, bo), sum((await log_of(stage, ann)).values())) == ({}, 3)


async def test_an_organiser_strikes_a_table_of_their_server_for_everyone_at_it(stage):
    organiser, ann, bo = await set_up(stage), await joined(stage, "ann", games(0, 0)), await joined(stage, "bo")
    other = stage.env.create_guild("Other")
    channel, there = other.create_text_channel("games"), other.add_member(ann.user)
    await stage.env.settle()
    await there.slash(channel, "played", game="Game 2")
    post = await say(stage, ann, "played", game="Game 1", player2=bo)
    assert "Only an organiser" in text_of(await say(stage, bo, "plays", member=ann))
    listing = await say(stage, organiser, "plays", member=ann)
    assert "**Game 2** on Thu 1 Jan, from elsewhere" in text_of(listing)
    struck = (await organiser.click(listing, custom_id=button_ids(listing, "Strike")[0])).response
    assert "has struck" in text_of(post)
    assert (await points_of(stage, ann), await log_of(stage, bo)) == (25.9, {})
    await press(organiser, struck, "Restore")
    assert await points_of(stage, ann) == 51.8


async def test_where_proof_is_required_an_unproven_word_counts_for_nobody_else(stage):
    organiser = await set_up(stage, require_proof=True)
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo")
    await say(stage, organiser, "approve", member=bo)
    await say(stage, ann, "played", game="Go", player2=bo)
    assert await board(stage, organiser, "games_played") == {}
    await say(stage, bo, "played", game="Chess", player2=ann)
    assert await board(stage, organiser, "games_played") == {"bo": 1}


async def test_table_mate_goes_by_who_was_at_the_table(stage):
    ann, bo, cy = await joined(stage, "ann", [HARBOUR]), await joined(stage, "bo"), await joined(stage, "cy")
    await say(stage, ann, "played", game="Harbour Lights", player2=bo)
    await say(stage, cy, "played", game="Harbour Lights", guests=3)
    assert await board(stage, ann, "table_mate") == {"bo": 1}


async def test_hostile_titles_and_names_stay_text(stage):
    ann, bo = await joined(stage, "@everyone"), await joined(stage, "*b*")
    for reply in [await say(stage, ann, "played", game=HOSTILE, player2=bo), await say(stage, bo, "plays")]:
        assert r"@everyone \*\*$x$\*\* \[a\](http://a.b)" in text_of(reply)
        assert "@everyone" not in str(reply.components)


async def test_a_second_logger_who_was_not_named_is_asked_and_adds_the_winner(stage):
    ann, bo, cy = [await joined(stage, name) for name in ("ann", "bo", "cy")]
    await say(stage, ann, "played", game="Go", player2=bo)
    await press(cy, await say(stage, cy, "played", game="Go", player2=ann, winner=cy), "The same play")
    assert [await log_of(stage, each) for each in (ann, bo, cy)] == [{("Go", 1): 1}] * 3
    assert "cy won" in text_of(posts(stage)[-1])


@pytest.mark.parametrize("taken_back_by", ["Not me", "Undo"])
async def test_being_named_by_mistake_cannot_cost_anyone_their_own_play(stage, taken_back_by):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo", [HARBOUR])
    await say(stage, bo, "played", game="Harbour Lights", guests=3)
    post = await say(stage, ann, "played", game="Harbour Lights", player2=bo, times=2)
    assert await log_of(stage, bo) == {("Harbour Lights", 1): 2}
    await press(bo if taken_back_by == "Not me" else ann, post, taken_back_by)
    assert (await log_of(stage, bo), await points_of(stage, bo)) == ({("Harbour Lights", 1): 1}, 25.9)


async def test_undo_leaves_the_play_of_someone_who_logged_it_too(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo")
    post = await say(stage, ann, "played", game="Go", player2=bo)
    await say(stage, bo, "played", game="Go", player2=ann)
    await press(ann, post, "Undo")
    assert (await log_of(stage, ann), await log_of(stage, bo)) == ({}, {("Go", 1): 1})


async def test_a_play_logged_after_a_later_one_tells_what_it_really_added(stage):
    ann = await joined(stage, "ann", [HARBOUR])
    await stage.wait(days=5)
    await say(stage, ann, "played", game="Harbour Lights")
    late = text_of(await say(stage, ann, "played", game="Harbour Lights", day="Saturday"))
    assert late.endswith("3 Jan.\n**+19.2** shelf points.")


async def test_the_manuals_worked_example(stage):
    def shelf(lights, traders):
        return csv_file([Game(1, "Harbour Lights", lights), Game(2, "Isle Traders", traders)])

    await stage.wait(days=4)  # Monday
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo")
    await say(stage, ann, "import", file=shelf(0, 2))
    await stage.wait(days=1)
    await say(stage, bo, "played", game="Harbour Lights", player2=ann, times=2)
    await stage.wait(days=2)
    await say(stage, ann, "played", game="Isle Traders")
    await stage.wait(days=1)
    await say(stage, bo, "played", game="Harbour Lights", player2=ann)
    await stage.wait(days=2)
    await say(stage, ann, "import", file=shelf(3, 3))
    assert await points_of(stage, ann) == round(100 * (1 - math.exp(-0.3)) * (1 + 2 * math.exp(-0.6)), 1) == 54.4
    for board, score in (("games_played", 2), ("new_to_me", 1), ("table_mate", 1)):
        rows = ranking(await say(stage, bo, "leaderboard", board=board, period="month"))
        assert [each[2] for each in rows if each[1] == "bo"] == [score]
