"""`/import` and `/cupboard import` say what they read, and ask where they cannot tell."""

import json
from datetime import date

import pytest

from bot.services import accounts, shelf_updates, statistics
from bot.services.shelf_updates import Request
from friendless.plays.files import FileKind, PlayFile
from friendless.plays.updates import Update
from friendless.shelf.games import Play, Title
from storage import catalogue, schema
from tests.support import HOSTILE, case, games, joined, labels, log_of, menu_ids, press, rows_of, say, text_of
from tests.workbooks import xlsx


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


async def test_peoples_columns_change_from_places_to_scores_together(stage):
    ann = await joined(stage, "ann")
    question = await say(stage, ann, "import", file=("log.csv", b"Date,Game,Ann,Bo,Cy\n07.03.,Go,3,2,1"))
    assert "1 play has no date with a day, a month and a year" in text_of(question)
    editor = await set_column(ann, await press(ann, question, "Change columns"), 2, "person's score")
    assert text_of(editor).count("**Each person's score or tick**") == 3


async def test_changing_columns_takes_back_the_wrong_reading(stage):
    ann = await joined(stage, "ann")
    file = ("games.csv", f'Name,Box\nAnn,Go\nBo,"{HOSTILE}"\n'.encode())
    reply = await say(stage, ann, "import", file=file)
    editor = await set_column(ann, await press(ann, reply, "Change columns"), 1, "title")
    assert set(await boxes_of(stage, schema.games, member_id=ann.id)) == {"Ann", "Bo"}
    assert "Titles: “Box” · Left out: “Name”" in text_of(await press(ann, editor, "Read it this way"))
    assert set(await boxes_of(stage, schema.games, member_id=ann.id)) == {"Go", HOSTILE}


@pytest.mark.parametrize("presses", [["Undo"], ["Undo", "Take that back"]])
async def test_changing_columns_after_undo(stage, presses):
    ann = await joined(stage, "ann")
    reply = await say(stage, ann, "import", file=("log.csv", b"Date,Name,Box\n2025-03-14,Ann,Go\n"))
    editor = await set_column(ann, await press(ann, reply, "Change columns"), 2, "title")
    for label in presses:
        reply = await press(ann, reply, label)
    assert "still in" not in text_of(await press(ann, editor, "Read it this way"))
    assert await log_of(stage, ann) == {("Go", 14): 1}


async def test_a_wrong_reading_that_can_no_longer_be_undone_is_told_of(stage):
    ann = await joined(stage, "ann")
    reply = await say(stage, ann, "import", file=("log.csv", b"Date,Name,Box\n2025-03-14,Ann,Go\n"))
    editor = await set_column(ann, await press(ann, reply, "Change columns"), 2, "title")
    stage.bgg.add("ann", games(1))
    await accounts.link(stage.app, ann.id, "ann")
    await stage.work()
    assert "is still in" in text_of(await press(ann, editor, "Read it this way"))


async def test_dates_of_purchase_do_not_make_a_log_for_good(stage):
    ann = await joined(stage, "ann")
    reply = await say(stage, ann, "import", file=("games.csv", b"Game,Date\nGo,2025-03-14\n"))
    editor = await press(ann, await press(ann, reply, "Change columns"), "These are games, not plays")
    assert "I read this as games" in text_of(await press(ann, editor, "Read it this way"))
    await say(stage, ann, "import", file=("games.csv", b"Game,Date\nLudo,2025-03-15\n"))
    assert set(await boxes_of(stage, schema.games, member_id=ann.id)) == {"Go", "Ludo"}
    assert not await log_of(stage, ann)


async def test_a_date_that_is_written_once_is_a_question(stage):
    ann = await joined(stage, "ann")
    file = ("log.csv", b"Date,Game\n2025-03-14,Go\n,Ludo\n2025-03-21,Go\n")
    question = await say(stage, ann, "import", file=file)
    assert "**Ludo** has none, and comes after 2025-03-14" in text_of(question)
    await press(ann, question, "Yes, the same day")
    assert await log_of(stage, ann) == {("Go", 14): 1, ("Ludo", 14): 1, ("Go", 21): 1}


async def test_a_wide_workbook_fits_in_its_messages(stage):
    ann, people = (
        await joined(stage, "ann"),
        [f"{HOSTILE} {'_' * 30} {letter}" for letter in "abcdefghijklmnopqrstuvwxyz"],
    )
    sheets = {
        f"{'_' * 25}{n}": ",".join(["Date,Game", *people[n:]]) + f"\n2025-03-{14 + n},Go" + ",1,2" * 6 for n in range(9)
    }
    reply = await say(stage, ann, "import", file=("log.xlsx", xlsx(**sheets)))
    assert "Undo" in labels(reply) and "Its titles include **Go**" in text_of(reply)
    assert "Read it this way" in labels(await press(ann, reply, "Change columns"))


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


@pytest.mark.both_databases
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


async def test_a_shared_play_whose_day_is_corrected_keeps_its_minutes_once(stage):
    ann = await joined(stage, "ann")
    for day in ("2025-03-14", "2025-03-15"):
        play = {"uuid": "A", "gameRefId": 1, "playDate": day, "durationMin": 50}
        shared = {"games": [{"id": 1, "name": "Go"}], "plays": [play]}
        await say(stage, ann, "import", file=("play.bgsplay", json.dumps(shared).encode()))
    details = await rows_of(stage, schema.play_details, member_id=ann.id)
    assert [(row.day.day, row.minutes) for row in details] == [(15, 50)]


async def test_plays_that_were_stored_on_a_placeholder_day_are_not_added_again(stage):
    ann = await joined(stage, "ann")
    file = PlayFile(FileKind.SHEET, (Play(1, 188, date(1970, 1, 1)),), (Title(188, "Go"),))
    ticket = await shelf_updates.take_ticket(stage.app, ann.id)
    await shelf_updates.submit(stage.app, ann.id, ticket, Request(Update(stage.app.now().date(), file=file)))
    again = await say(stage, ann, "import", file=("log.csv", b"Date,Game,BGG ID\n1970-01-01,Go,188\n"))
    assert "No new plays" in text_of(again)


async def test_a_question_about_dates_whose_readings_were_stored_can_be_answered(stage):
    ann = await joined(stage, "ann")
    question = await say(stage, ann, "import", file=("log.csv", b"Date,Game\n01/06/2025,Go\n"))
    ticket = stage.app.held_files.latest(ann.id).ticket
    stage.app.held_files.drop(ann.id)
    files = [
        PlayFile(FileKind.SHEET, (Play(1, 188, date(2025, *day)),), (Title(188, "Go"),)) for day in [(6, 1), (1, 6)]
    ]
    readings = [Request(Update(stage.app.now().date(), file=file)) for file in files]
    await shelf_updates.offer(stage.app, ann.id, ticket, readings)
    await press(ann, question, "Month first")
    assert await log_of(stage, ann) == {("Go", 6): 1}


@pytest.mark.both_databases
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


async def test_a_cupboards_sheet_with_dates_of_purchase_is_no_dead_end(stage):
    organiser = stage.member("organiser", organiser=True)
    refusal = await say(stage, organiser, "cupboard import", file=("a.csv", b"Game,Date,Qty\nGo,2025-03-14,2\n"))
    editor = await press(organiser, await press(organiser, refusal, "Change columns"), "These are games, not plays")
    await press(organiser, editor, "Read it this way")
    assert [(row.name, row.copies) for row in await rows_of(stage, schema.cupboard_games)] == [("Go", 2)]
