"""The question that follows a shelf, a list or a cupboard with no plays."""

import re

import pytest

from friendless.shelf.games import Game
from storage import schema
from tests.support import (
    csv_file,
    fill_in,
    games,
    joined,
    labels,
    menu_ids,
    points_of,
    press,
    rows_of,
    say,
    set_up,
    text_of,
    title_of,
)

ANSWERS = ["Let me tick them", "None of them", "All of them"]


async def unplayed(stage, member, command="shelf list"):
    return re.findall(r"^\*\*(.+?)\*\* · unplayed", text_of(await say(stage, member, command, unplayed=True)), re.M)


async def tick(member, message, *game_ids):
    return (await member.select(message, list(map(str, game_ids)), custom_id=menu_ids(message)[0])).response


@pytest.mark.parametrize(("answer", "left"), [("None of them", []), ("All of them", ["Game 1", "Game 2"])])
async def test_a_shelf_with_no_plays_is_a_question(stage, answer, left):
    ann = await joined(stage, "ann")
    reply = await say(stage, ann, "import", file=csv_file([*games(0, 0), Game(9, "More cards", 0, expansion=True)]))
    assert (title_of(reply), labels(reply)) == ("2 games on your shelf", ["Undo", "Change columns", *ANSWERS])
    answered = await press(ann, reply, answer)
    assert (await unplayed(stage, ann), await points_of(stage, ann)) == ([*left, "More cards"], 0)
    await press(ann, reply, "Undo")
    assert "has lapsed" in text_of(await press(ann, answered, "Change my answer"))


async def test_a_shelf_with_a_play_is_believed_and_a_later_list_is_asked_about_alone(stage):
    ann = await joined(stage, "ann")
    assert "None of them" not in labels(await say(stage, ann, "import", file=csv_file(games(0, 3))))
    await stage.wait(minutes=1)
    reply = await fill_in(ann, await ann.slash(stage.channel, "shelf add"), "Azul\nKites\nGame 1")
    assert "which of these 2 games" in text_of(reply)
    answered = await press(ann, reply, "None of them")
    assert await unplayed(stage, ann) == ["Game 1"]
    await press(ann, await press(ann, answered, "Change my answer"), "All of these")
    assert await unplayed(stage, ann) == ["Azul", "Game 1", "Kites"]


@pytest.mark.both_databases
async def test_a_long_shelf_is_ticked_page_by_page_and_only_what_was_seen_is_answered(stage):
    ann = await joined(stage, "ann")
    reply = await say(stage, ann, "import", file=csv_file([Game(n, f"Game {n:02}", 0) for n in range(1, 54)]))
    second = await tick(ann, await press(ann, reply, "Let me tick them"), 2, 25)
    await say(stage, ann, "played", game="Game 30")
    again = await tick(ann, second, 26)
    assert "saved nothing" in text_of(again)
    assert len(await rows_of(stage, schema.marks, member_id=ann.id)) == 23
    done = await press(ann, await tick(ann, again, 51), "All of these")
    assert "**5 games are waiting for a first play.**\n47 games count as played once" in text_of(done)
    assert await unplayed(stage, ann) == ["Game 02", "Game 25", "Game 51", "Game 52", "Game 53"]
    assert title_of(await press(ann, done, "Suggest a game"))[15:17] in ("02", "25", "51", "52", "53")


async def test_a_link_with_no_plays_is_a_question(stage):
    ann = stage.member("ann")
    stage.bgg.add("ann", games(0))
    await press(ann, await say(stage, ann, "link", username="ann"), "No")
    await stage.work()
    assert await unplayed(stage, ann) == []


@pytest.mark.both_databases
async def test_a_cupboards_answer_outlasts_its_next_import(stage):
    organiser, file = await set_up(stage), csv_file(games(0, 0, 0))
    reply = await say(stage, organiser, "cupboard import", file=file)
    await tick(organiser, await press(organiser, reply, "Let me tick them"), 2)
    assert await unplayed(stage, organiser, "cupboard list") == ["Game 2"]
    assert labels(await say(stage, organiser, "cupboard import", file=file)) == ["Change columns", "See the cupboard"]
    assert await unplayed(stage, organiser, "cupboard list") == ["Game 2"]
    await stage.wait(days=1)
    counted = await say(stage, organiser, "cupboard import", file=csv_file(games(0, 0, 0, 5, 0)))
    assert "None of them" not in labels(counted)
