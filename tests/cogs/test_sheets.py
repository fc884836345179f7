"""`/import` and `/cupboard import` say what they read, and ask where they cannot tell."""

import json

import pytest

from bot.services import statistics
from friendless.shelf.games import Title
from storage import catalogue, schema
from tests.support import HOSTILE, case, joined, labels, log_of, menu_ids, press, rows_of, say, text_of


def sheet(name):
    return name, case(f"sheets/{name}")


async def choose(member, message, value, menu=-1):
    return (await member.select(message, [str(value)], custom_id=menu_ids(message)[menu])).response


async def set_column(member, message, place, meaning):
    return await choose(member, await choose(member, message, place), meaning)


async def boxes_of(stage, table, **owner):
    rows = await rows_of(stage, table, **owner)
    return {row.name: (row.min_players, row.max_players, row.minutes) for row in rows}


async def test_an_import_says_what_it_read_and_what_it_left_out(stage):
    ann = await joined(stage, "ann")
    text = text_of(await say(stage, ann, "import", file=sheet("log-and-shelf-workbook.xlsx")))
    assert "Added 1 play" in text and "Added 2 games" in text
    assert "I read the sheet “Play Log” as plays" in text and "I read the sheet “Games” as games" in text
    assert "Length in minutes: “Play Time”" in text and "left out 1 game that is not marked as owned" in text
    text = text_of(await say(stage, ann, "import", file=sheet("shelf-number-player.csv")))
    assert "Left out: “ID”" in text and "**Harbour Lights** and **Two Towers**" in text


async def test_unknown_headings_are_asked_about_once_for_each_sender(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo")
    question = await say(stage, ann, "import", file=sheet("shelf-japanese-headings.csv"))
    assert "Which column holds the games' titles?" in text_of(question)
    assert "Read it this way" not in labels(question)
    editor = await set_column(ann, await choose(ann, question, 0), 1, "players")
    await press(ann, await set_column(ann, editor, 2, "minutes"), "Read it this way")
    expected = {"みなとの灯": (2, 4, 45), "島の商人": (3, 4, 90), "ふたつの灯台": (2, 2, 20)}
    assert await boxes_of(stage, schema.games, member_id=ann.id) == expected

    later = ("more.csv", "私のゲーム\nタイトル;人数;時間\n囲碁;2;60\n将棋;2;30\n".encode())
    assert "Added 2 games" in text_of(await say(stage, ann, "import", file=later))
    assert "Which column" in text_of(await say(stage, bo, "import", file=later))


async def test_changing_columns_takes_back_the_wrong_reading(stage):
    ann = await joined(stage, "ann")
    file = ("games.csv", f'Name,Box\nAnn,Go\nBo,"{HOSTILE}"\n'.encode())
    reply = await say(stage, ann, "import", file=file)
    editor = await set_column(ann, await press(ann, reply, "Change columns"), 1, "title")
    assert set(await boxes_of(stage, schema.games, member_id=ann.id)) == {"Ann", "Bo"}
    assert "Titles: “Box” · Left out: “Name”" in text_of(await press(ann, editor, "Read it this way"))
    assert set(await boxes_of(stage, schema.games, member_id=ann.id)) == {"Go", HOSTILE}


async def test_a_first_row_that_is_a_game(stage):
    ann = await joined(stage, "ann")
    editor = await choose(ann, await say(stage, ann, "import", file=("games.csv", b"Go,red\nLudo,blue\n")), 0)
    await press(ann, await press(ann, editor, "It has no headings"), "Read it this way")
    assert set(await boxes_of(stage, schema.games, member_id=ann.id)) == {"Go", "Ludo"}


async def test_another_sheet_can_be_read(stage):
    ann = await joined(stage, "ann")
    reply = await say(stage, ann, "import", file=sheet("log-and-shelf-workbook.xlsx"))
    editor = await choose(ann, await press(ann, reply, "Change columns"), 1, menu=0)
    reply = await press(ann, await press(ann, editor, "Leave it out"), "Read it this way")
    assert "I left out the sheet “Games”" in text_of(reply)
    assert (await rows_of(stage, schema.games), await log_of(stage, ann)) == ([], {("Harbour Lights", 14): 1})


@pytest.mark.parametrize(("answer", "minutes"), [("Hours", 360), ("Minutes", 6), ("Leave it out", None)])
async def test_six_minutes_is_a_question(stage, answer, minutes):
    ann = await joined(stage, "ann")
    question = await say(stage, ann, "import", file=sheet("shelf-hours-unlabelled.csv"))
    assert "**Long Empire** a length of 6" in text_of(question)
    assert not await rows_of(stage, schema.games)
    await press(ann, question, answer)
    assert (await boxes_of(stage, schema.games, member_id=ann.id))["Long Empire"] == (3, 6, minutes)
    assert "Hours" not in labels(await say(stage, ann, "import", file=sheet("shelf-hours-unlabelled.csv")))


async def test_ids_that_name_other_games_are_a_question(stage):
    await catalogue.load(stage.app.db, [Title(511, "Cloud Train"), Title(900, "Two Towers")])
    ann = await joined(stage, "ann")
    assert "Added 1 game" in text_of(
        await say(stage, ann, "import", file=("a.csv", b"Game ID,Game\n511,Cloud Train\n"))
    )
    question = await say(stage, ann, "import", file=("b.csv", b"Game ID,Game\n511,Two Towers\n"))
    assert "**Two Towers** the id 511, which is that of **Cloud Train**" in text_of(question)
    await press(ann, question, "No, go by the titles")
    assert {row.game_id for row in await rows_of(stage, schema.games)} == {511, 900}


async def test_a_bad_cell_can_be_got_round(stage):
    ann = await joined(stage, "ann")
    refusal = await say(stage, ann, "import", file=("games.csv", b"Game,Plays\nGo,lots\n"))
    assert "Row 2, column “Plays”" in text_of(refusal)
    editor = await set_column(ann, await press(ann, refusal, "Change columns"), 1, "-")
    assert "Added 1 game" in text_of(await press(ann, editor, "Read it this way"))


async def test_a_file_is_held_for_half_an_hour_and_only_the_latest(stage):
    ann = await joined(stage, "ann")
    first = await say(stage, ann, "import", file=sheet("shelf-hours-unlabelled.csv"))
    second = await say(stage, ann, "import", file=sheet("shelf-hours-unlabelled.csv"))
    assert "send it again" in text_of(await press(ann, first, "Hours"))
    await stage.wait(minutes=31)
    assert "send it again" in text_of(await press(ann, second, "Hours"))
    assert not await rows_of(stage, schema.games)


async def test_garbled_letters_are_shown_with_the_cure(stage):
    text = text_of(await say(stage, await joined(stage, "ann"), "import", file=sheet("shelf-polish-cp1250.csv")))
    assert "Œwiat³a portu" in text and "CSV (UTF-8)" in text


async def test_one_page_of_many_says_so_and_its_minutes_count(stage):
    ann = await joined(stage, "ann")
    assert "2 of your 250 plays" in text_of(await say(stage, ann, "import", file=sheet("plays-one-page-of-many.xml")))
    found = await statistics.of_member(stage.app, ann.id, None, "all")
    assert (found.minutes, found.timed_plays) == (90, 2)


async def test_a_box_mixed_into_a_play_is_used_but_is_no_second_play(stage):
    ann = await joined(stage, "ann")
    export = json.loads(case("bgstats-expansion-plays.json"))
    await say(stage, ann, "import", file=("export.json", json.dumps(export).encode()))
    assert {row.name: row.plays for row in await rows_of(stage, schema.games)}["Alder: Standalone"] == 2
    assert (await statistics.of_member(stage.app, ann.id, None, "all")).review.plays == 4
    assert (await statistics.of_club(stage.app, stage.guild.id, "all", ann.id)).review.plays == 4


async def test_the_cupboard_asks_and_can_change_its_columns(stage):
    organiser = stage.member("organiser", organiser=True)
    question = await say(
        stage, organiser, "cupboard import", file=("club.csv", b"Name,Box,Time\nAnn,Go,2\nBo,Ludo,1\n")
    )
    reply = await press(organiser, question, "Hours")
    assert "Left out: “Box”" in text_of(reply)
    editor = await set_column(organiser, await press(organiser, reply, "Change columns"), 1, "title")
    await press(organiser, editor, "Read it this way")
    expected = {"Go": (None, None, 120), "Ludo": (None, None, 60)}
    assert await boxes_of(stage, schema.cupboard_games, guild_id=stage.guild.id) == expected
