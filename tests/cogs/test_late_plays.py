"""Plays that are logged late, or changed. The stage starts on Thursday 1 January 2026; plays earn 25.9, 19.2, 14.2."""

import pytest

from bot.demo.transcript import components
from friendless.shelf.games import Game
from storage import cupboard
from tests.support import joined, labels, log_of, points_of, posts, press, say, set_up, text_of
from tests.tables import exported, pick, send_form, type_in

GO = Game(11, "Go", 0)
DETAILS = "Game, times or guests"


async def with_cupboard(stage):
    await say(stage, stage.member("organiser", organiser=True), "cupboard add", game="Go")
    await stage.wait(days=2)
    return [await joined(stage, name) for name in ("ann", "bo", "di")]


async def change(member, message, label, *texts):
    return await type_in(member, await press(member, message, "Change"), label, *texts)


@pytest.mark.parametrize(("day", "earns"), [("yesterday", 19.2), ("2025-05-05", 0)])
async def test_a_late_entry_is_the_cupboards_next_play_and_takes_nothing_from_anyone(stage, day, earns):
    ann, bo, di = await with_cupboard(stage)
    await say(stage, ann, "played", game="Go", player2=bo)
    await say(stage, di, "played", game="Go", day=day, times=20)
    assert [await points_of(stage, each) for each in (ann, bo, di)] == [25.9, 25.9, earns]
    async with stage.app.db.read() as db:
        assert [table.day for table in (await cupboard.load(db, stage.guild.id)).first_plays()] == [stage.today]


@pytest.mark.parametrize(
    ("game", "day", "altered", "earned"),
    [
        ("Go", "yesterday", (DETAILS, "Go", "20", "0"), 19.2),
        ("Chess", "yesterday", (DETAILS, "Go", "20", "0"), 25.9),
        ("Go", "today", ("Change the day", "yesterday"), 25.9),
    ],
)
async def test_changing_an_older_entry_takes_nothing_from_the_cupboards_later_players(
    stage, game, day, altered, earned
):
    ann, bo, di = await with_cupboard(stage)
    older = await say(stage, di, "played", game=game, day=day)
    await say(stage, ann, "played", game="Go", player2=bo)
    assert await points_of(stage, ann) == earned
    await change(di, older, *altered)
    assert await log_of(stage, di) == {("Go", 2): 20 if DETAILS in altered else 1}
    assert await points_of(stage, ann) == earned


@pytest.mark.both_databases
async def test_one_person_cannot_be_paid_the_cupboards_first_play_twice(stage):
    ann, *_ = await with_cupboard(stage)
    card = await press(ann, await say(stage, ann, "played", game="Go", day="yesterday"), "Change")
    deleted = await press(ann, card, "Delete")
    await say(stage, ann, "played", game="Go")
    await press(ann, deleted, "Put it back")
    assert await points_of(stage, ann) == 45.1


async def test_a_solo_entry_keeps_its_place_when_its_whole_table_is_logged_late(stage):
    ann, bo, di = await with_cupboard(stage)
    await say(stage, ann, "played", game="Go", day="yesterday")
    await say(stage, di, "played", game="Go")
    await say(stage, bo, "played", game="Go", day="yesterday", guests=1)
    assert [await points_of(stage, each) for each in (ann, bo, di)] == [25.9, 25.9, 19.2]


async def test_a_late_entry_says_what_it_costs_its_logger_and_waits_for_anyone_else_whom_it_would_cost(stage):
    ann, bo, cy = await joined(stage, "ann", [GO]), await joined(stage, "bo", [GO]), await joined(stage, "cy")
    await stage.wait(days=2)
    for day in ("yesterday", "today"):
        await say(stage, ann, "played", game="Go", player2=bo, day=day)
    late = await say(stage, ann, "played", game="Go", player2=bo, player3=cy, day="Thursday", times=4)
    assert [await points_of(stage, each) for each in (ann, bo)] == [39.5, 45.1]  # 25.9 + 7.8 + 5.8
    assert "now earn less: **−5.6** shelf points in all" in text_of(late)
    assert "bo: press **That's me**" in text_of(late) and await log_of(stage, cy) == {("Go", 1): 4}
    assert "**−9.1** shelf points in all" in text_of(await change(ann, late, DETAILS, "Go", "5", "0"))


@pytest.mark.parametrize(
    ("label", "slip", "mended"),
    [(DETAILS, ("Go", "9", "0"), ("Go", "1", "0")), ("Change the day", ("2025-01-01",), ("today",))],
)
async def test_a_slip_that_is_put_right_costs_nobody_their_play(stage, label, slip, mended):
    ann, bo = await joined(stage, "ann", [GO]), await joined(stage, "bo")
    agreed, silent = stage.member("agreed"), stage.member("silent")
    post = await say(stage, ann, "played", game="Go", player2=bo, player3=agreed, player4=silent)
    await press(agreed, post, "That's me")
    await change(bo, post, label, *slip)
    assert await log_of(stage, ann) == {}
    await change(bo, post, label, *mended)
    assert [await log_of(stage, each) for each in (ann, agreed, silent)] == [{("Go", 1): 1}, {("Go", 1): 1}, {}]
    assert await points_of(stage, ann) == 25.9


async def test_making_two_entries_one_says_first_which_result_will_stand(stage):
    ann, bo = await joined(stage, "ann", [GO]), await joined(stage, "bo")
    await stage.wait(days=1)
    wrong = await say(stage, ann, "played", game="Go", player2=bo, day="yesterday", winner=ann)
    await say(stage, bo, "played", game="Go", player2=ann, winner=bo)
    question = await change(ann, wrong, "Change the day", "today")
    assert text_of(question).endswith("make them one: bo and ann played **Go** on Fri 2 Jan.\n🏆 ann won.")
    await press(ann, question, "The same play")
    await stage.work()
    gone, stays = map(text_of, posts(stage))
    assert "two entries are now one" in gone
    assert "🏆 ann won." in stays and "Off the unplayed pile at last! 🎉 **+25.9**" in stays


async def test_two_people_alter_different_boxes_of_one_form(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo")
    post = await say(stage, ann, "played", game="Go", player2=bo)
    first, second = [await each.click(await press(each, post, "Change"), label=DETAILS) for each in (ann, bo)]
    await send_form(ann, first, "Chess", "1", "0")
    await send_form(bo, second, "Go", "2", "0")
    assert await log_of(stage, ann) == {("Chess", 1): 2}


async def test_a_hidden_title_leaves_its_post_and_what_is_offered_to_its_players(stage):
    organiser, bo, cy = await set_up(stage), await joined(stage, "bo"), await joined(stage, "cy")
    await say(stage, bo, "played", game="Something rude", player2=cy)
    post = await say(stage, bo, "played", game="Go", player2=cy)
    await say(stage, cy, "shelf add", game="Go")
    await joined(stage, "di", [GO])
    card = await press(organiser, await say(stage, organiser, "game", game="Something rude"), "Edit details")
    await press(organiser, card, "Hide the title")
    await stage.work()
    assert "played **A hidden title**" in text_of(next(each for each in posts(stage) if "🎲" in text_of(each)))
    assert [each["name"] for each in await cy.autocomplete(stage.channel, "played", "game", "")] == ["Go"]
    question = await press(cy, post, "Another game, same people")
    [menu] = [part for part in components(question) if "options" in part]
    assert [each["label"] for each in menu["options"]] == ["Go"]
    assert "logged already" in text_of(await pick(cy, question, [menu["options"][0]["value"]]))


async def test_a_winner_who_was_not_among_the_players_is_pointed_out(stage):
    ann, bo, cy = [await joined(stage, name) for name in ("ann", "bo", "cy")]
    result = await ann.slash(stage.channel, "played", game="Go", player2=bo, winner=cy)
    note, _points_explained = result.followups
    assert note.ephemeral and "cy as the winner but not as a player" in text_of(note) and labels(note) == ["Change"]
    assert "no play of that game" in text_of(await say(stage, await joined(stage, "di"), "plays", game="Go"))


async def test_not_me_adds_no_button_and_is_taken_back_by_i_was_there_too(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo")
    post = await press(bo, await say(stage, ann, "played", game="Go", player2=bo), "Not me")
    assert "That's me" not in labels(post)
    await press(bo, post, "I was there too")
    assert await log_of(stage, bo) == {("Go", 1): 1}


@pytest.mark.both_databases
async def test_nobody_has_lost_to_a_winner_who_was_not_there(stage):
    organiser, ann, bo, cy = await set_up(stage), *[await joined(stage, name) for name in ("ann", "bo", "cy")]
    await press(cy, await say(stage, ann, "played", game="Go", player2=bo, player3=cy, winner=cy), "Not me")
    for days in (0, 16):  # by then their seat is forgotten
        await stage.wait(days=days)
        assert [row[7] for row in await exported(stage, organiser, "tables.csv", club=True)] == ["", ""]
        assert [row[5] for row in await exported(stage, ann)] == [""]


async def test_a_post_stops_waiting_after_a_fortnight_and_its_card_says_why_it_is_closed(stage):
    organiser, ann = stage.member("organiser", organiser=True), await joined(stage, "ann")
    await say(stage, ann, "played", game="Go", player2=await joined(stage, "bo"), player3=stage.member("silent"))
    await stage.wait(days=16)
    post = next(each for each in posts(stage) if "🎲" in text_of(each))
    assert "silent" not in text_of(post) and "That's me" not in labels(post)
    assert "can no longer be changed" in text_of(await press(organiser, post, "Change"))


async def test_a_play_that_loses_its_company_and_gains_some_again_keeps_its_one_post(stage):
    ann, bo, cy = [await joined(stage, name) for name in ("ann", "bo", "cy")]
    post = await say(stage, ann, "played", game="Go", player2=bo)
    for people in ([ann], [ann, cy]):
        await pick(ann, await press(ann, post, "Change"), people)
        await stage.work()
    [only] = [text_of(each) for each in posts(stage) if "🎲" in text_of(each)]
    assert "ann and cy played **Go**" in only
