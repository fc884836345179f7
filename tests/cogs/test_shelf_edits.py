import asyncio
import csv
import io
import re

import pytest
from typer.testing import CliRunner

from bot.cli import app as command_line
from friendless.shelf.games import Game
from friendless.shelf.titles import typed_id
from storage import schema
from tests.support import (
    HOSTILE,
    agree,
    bgstats_file,
    case,
    csv_file,
    fill_in,
    games,
    joined,
    labels,
    linked,
    log_of,
    menu_ids,
    points_of,
    press,
    refresh,
    rows_of,
    say,
    set_up,
    text_of,
    upload,
)

HARBOUR = Game(11, "Harbour Lights", 0, min_players=2, max_players=4, minutes=45)
RANKS = (
    "id,name,yearpublished,rank,usersrated,is_expansion\n13,Isle "
    "Traders,1995,1,900,0\n5,Uprising,1975,2,8,0\n6,Uprising,2012,3,70,0\n"
)


async def shelf_of(stage, member):
    return {row.name: row.plays for row in await rows_of(stage, schema.games, member_id=member.id)}


async def listed(stage, member, **options):
    return re.findall(r"^\*\*(.+?)\*\*", text_of(await say(stage, member, "shelf list", **options)), re.MULTILINE)


async def offered(stage, member, typed):
    return [choice["name"] for choice in await member.autocomplete(stage.channel, "played", "game", typed)]


async def load_catalogue(stage, tmp_path):
    (tmp_path / "ranks.csv").write_text(RANKS)
    settings = {"FRIENDLESS_DATABASE_URL": stage.app.config.database_url}
    result = await asyncio.to_thread(
        CliRunner().invoke, command_line, ["catalogue", str(tmp_path / "ranks.csv")], env=settings
    )
    assert "Loaded 3 titles" in result.output


async def test_edits_outlive_syncs_and_imports(stage):
    ann, account = await linked(stage, "ann", games(0, 0))
    await say(stage, ann, "shelf add", game="Granny's quiz")
    assert "on your shelf already" in text_of(await say(stage, ann, "shelf add", game="GRANNYS QUIZ"))
    account.play(2, stage.today)
    await refresh(stage, ann)
    removed = await say(stage, ann, "shelf remove", game="Game 2")
    await refresh(stage, ann)
    await upload(stage, ann, csv_file(account.shelf()))
    assert (await shelf_of(stage, ann), await points_of(stage, ann)) == ({"Game 1": 0, "Granny's quiz": 0}, 25.9)
    await press(ann, removed, "Put it back")
    assert (await shelf_of(stage, ann))["Game 2"] == 1


async def test_a_pasted_list_or_a_file_of_titles_adds_and_can_be_undone(stage):
    await linked(stage, "bo", [HARBOUR])
    ann = await joined(stage, "ann", games(3))
    reply = await fill_in(ann, await ann.slash(stage.channel, "shelf add"), case("shelves/titles.txt").decode())
    assert "Added 5 games" in text_of(reply)
    assert "as you typed them: **Orléans**, **Isle Traders**, **1830** and **Dice, Dice & Dumplings**" in text_of(reply)
    assert await listed(stage, ann, players=5) == [
        "1830",
        "Dice, Dice & Dumplings",
        "Game 1",
        "Isle Traders",
        "Orléans",
    ]
    assert "5 games were on your shelf already" in text_of(
        await say(stage, ann, "import", file=("t.txt", case("shelves/titles.txt")))
    )
    await press(ann, reply, "Undo")
    assert await shelf_of(stage, ann) == {"Game 1": 3}


async def test_a_close_title_is_asked_about_when_it_is_added(stage):
    await joined(stage, "bo", [HARBOUR, Game(1830, "1830", 0)])
    ann = stage.member("ann")
    await ann.click(await say(stage, ann, "shelf add", game="Harbour Light"), label="Harbour Lights")
    await press(ann, await say(stage, ann, "shelf add", game="1831"), "No, “1831”")
    assert await shelf_of(stage, ann) == {"Harbour Lights": 0, "1831": 0}


async def test_the_list_sorts_filters_and_pages(stage):
    long, solo = Game(50, "Long", 9, minutes=180, for_trade=True), Game(51, "Solo", 0, max_players=1, minutes=20)
    ann, _ = await linked(stage, "ann", [HARBOUR, long, solo, *games(*[1] * 14, first_id=20, minutes=60)])
    assert await listed(stage, ann, unplayed=True) == ["Harbour Lights", "Solo"]
    assert await listed(stage, ann, players=2, minutes=45) == ["Harbour Lights"]
    assert await listed(stage, ann, mark="for_trade") == ["Long"]
    first = await say(stage, ann, "shelf list", sort="shortest")
    assert "**Long** · 9 plays · 180 min · for trade" in text_of(await press(ann, first, "Next"))
    resorted = await ann.select(first, ["most_played"], custom_id=menu_ids(first)[-1])
    assert "17 games\n**Long**" in text_of(resorted)
    assert "Show all" in labels(await say(stage, ann, "shelf list", mark="preordered"))


@pytest.mark.parametrize(("ticked", "unplayed"), [(None, ["Game 3"]), (["2"], ["Game 1", "Game 3"])])
async def test_rated_games_can_be_marked_as_played(stage, ticked, unplayed):
    ann = await joined(stage, "ann")
    sheet = b"objectname,objectid,numplays,own,rating\nGame 1,1,0,1,8\nGame 2,2,0,1,6\nGame 3,3,0,1,0\nGame 4,4,2,1,9\n"
    reply = await say(stage, ann, "import", file=("c.csv", sheet))
    if ticked:
        ticking = await press(ann, reply, "Let me tick them")
        await ann.select(ticking, ticked, custom_id=menu_ids(ticking)[0])
    else:
        await press(ann, reply, "Yes, all 2")
    assert (await listed(stage, ann, unplayed=True), await points_of(stage, ann)) == (unplayed, 0)


@pytest.mark.both_databases
async def test_search_offers_own_games_then_the_clubs_then_the_catalogue(stage, tmp_path):
    ann, bo = (
        await joined(stage, "ann", [Game(3, "Isle of Mist", 0)]),
        await joined(stage, "bo", [Game(4, "Isle Hoppers", 0)]),
    )
    await say(stage, stage.member("shy"), "shelf add", game="Isle Secret")
    await load_catalogue(stage, tmp_path)
    assert await offered(stage, ann, "isle") == ["Isle of Mist", "Isle Hoppers", "Isle Traders"]
    assert await offered(stage, ann, "uprisng") == ["Uprising (2012)", "Uprising (1975)"]
    assert labels(await say(stage, ann, "played", game="uprising"))[:2] == ["Uprising (2012)", "Uprising (1975)"]

    await say(stage, bo, "played", game="Our House Rules")
    other = stage.env.create_guild("Other")
    channel, there = other.create_text_channel("games"), other.add_member(ann.user)
    await stage.env.settle()
    assert await offered(stage, ann, "our house") == ["Our House Rules"]
    assert await there.autocomplete(channel, "played", "game", "our house") == []


@pytest.mark.parametrize("matched_by", ["an import", "a link", "the catalogue", "hand"])
async def test_a_typed_game_keeps_its_plays_and_points_when_it_is_matched(stage, tmp_path, matched_by):
    ann, real = await joined(stage, "ann"), Game(13, "Isle Traders", 1)
    typed = "Aisle Traitors" if matched_by == "hand" else "isle traders"
    await say(stage, ann, "shelf add", game=typed)
    await say(stage, ann, "played", game=typed)
    await stage.wait(days=20)
    if matched_by == "an import":
        await say(stage, ann, "import", file=csv_file([real]))
    elif matched_by == "a link":
        stage.bgg.add("ann", [real._replace(plays=0)]).play(13, stage.today.replace(day=1))
        await say(stage, ann, "link", username="ann")
    else:
        await load_catalogue(stage, tmp_path)
    if matched_by == "hand":
        await press(ann, await say(stage, ann, "shelf match", game=typed, really="Isle Traders"), "Yes, the same game")
    await say(stage, ann, "played", game="Isle Traders")
    own_id = typed_id(typed) if matched_by == "the catalogue" else 13  # only the member's own word rewrites their shelf
    assert [(row.game_id, row.plays) for row in await rows_of(stage, schema.games)] == [(own_id, 2)]
    assert await points_of(stage, ann) == 45.1


async def test_a_file_of_plays_adds_once_and_leaves_the_shelf(stage):
    ann = await joined(stage, "ann", [HARBOUR])
    await stage.wait(days=33)
    sheet = ("plays.csv", case("logs/semicolons.csv"))
    reply = await press(ann, await say(stage, ann, "import", file=sheet), "I played them all")
    assert "Added 5 plays" in text_of(reply)
    assert "as you typed it: **Orléans**" in text_of(reply)
    again = await press(ann, await say(stage, ann, "import", file=sheet), "I played them all")
    assert "No new plays" in text_of(again)
    assert await shelf_of(stage, ann) == {"Harbour Lights": 3}
    assert [row.day.day for row in await rows_of(stage, schema.credits) if row.prior] == [2]  # of the last 14 days

    newest = (
        await ann.click(
            await say(stage, ann, "plays"),
            custom_id=f"friendless|play_entry|11|{stage.today.replace(month=1, day=17).toordinal()}",
        )
    ).response
    await press(ann, newest, "Delete from files")
    await say(stage, ann, "import", file=sheet)
    assert await shelf_of(stage, ann) == {"Harbour Lights": 2}


@pytest.mark.parametrize(("answer", "days"), [("Day first", {1, 2}), ("Month first", {6, 3})])
async def test_dates_that_could_go_either_way_are_a_question(stage, answer, days):
    ann = await joined(stage, "ann")
    question = await say(stage, ann, "import", file=("plays.csv", case("logs/ambiguous-dates.csv")))
    assert await log_of(stage, ann) == {}
    await press(ann, question, answer)
    assert {day for _, day in await log_of(stage, ann)} == days


@pytest.mark.parametrize("order", [1, -1])
async def test_an_export_gives_the_same_numbers_elsewhere(stage, order):
    ann = await joined(
        stage, "ann", [Game(1, "=1+1", 12), Game(2, HOSTILE, 0), Game(3, "Game 3", 0), Game(4, "Gone", 0)]
    )
    await say(stage, ann, "played", game="=1+1")
    await say(stage, ann, "played", game="A friend's game", day="yesterday", times=2)
    await say(stage, ann, "shelf add", game="Granny's quiz")
    await say(stage, ann, "game", game="Game 3", played_before=True)
    await say(stage, ann, "game", game="Gone", not_counted=True)
    files = [(each.filename, await each.read()) for each in (await say(stage, ann, "export")).attachments]
    assert [name for name, _ in files] == ["shelf.csv", "plays.csv"]
    cells = [cell for _, data in files for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]

    twin = await joined(stage, "twin")
    for file in files[::order]:
        await agree(twin, await say(stage, twin, "import", file=file))
    assert await log_of(stage, twin) == await log_of(stage, ann)
    figures = {(row.shelf_size, row.cfm, row.friendless) for row in await rows_of(stage, schema.members)}
    assert len(figures) == 1


async def test_new_ids_in_file_after_file_meet_the_limit(stage, monkeypatch):
    monkeypatch.setattr("bot.services.shelf_state.MAX_PLAYS", 5)
    ann = await joined(stage, "ann", games(1, 1, 1))
    await upload(stage, ann, csv_file(games(1, 1, 1, first_id=2)))
    await upload(stage, ann, csv_file(games(1, 1, 1, first_id=3)))
    assert "limit of 5 plays" in text_of(await upload(stage, ann, csv_file(games(1, 1, 1, first_id=4))))
    assert "limit of 5 plays" in text_of(
        await upload(stage, ann, bgstats_file(games(0, 0, 0, first_id=3), [(3, f"2020-01-0{n}") for n in (1, 3, 5)]))
    )


WISHING = {
    "c.csv": "objectname,objectid,numplays,own,wanttoplay,weight,avgweight\n"
    "Go,1,0,1,0,0,3.9\nChess,2,0,0,1,0,3.6\nSold,3,0,0,0,0,1\n",
    "c.xml": '<items><item objectid="1" subtype="boardgame"><name>Go</name><status own="1"/><numplays>0</numplays>'
    '<stats><rating><averageweight value="3.9"/></rating></stats></item>'
    '<item objectid="2" subtype="boardgame"><name>Chess</name><status own="0" wanttoplay="1"/></item></items>',
}


@pytest.mark.parametrize("name", WISHING)
async def test_weights_and_wishes_for_games_not_owned_are_kept_and_follow_undo(stage, name):
    ann = await joined(stage, "ann")
    await upload(stage, ann, (name, WISHING[name].encode()))
    await press(ann, await upload(stage, ann, csv_file(games(4, first_id=7))), "Undo")
    assert [row.weight for row in await rows_of(stage, schema.games)] == [3.9]
    assert [(row.game_id, row.name) for row in await rows_of(stage, schema.wishes)] == [(2, "Chess")]


async def test_the_record_from_privacy_is_not_taken_for_an_export(stage):
    ann = await joined(stage, "ann", games(1))
    [record] = (await press(ann, await say(stage, ann, "privacy"), "Export my data")).attachments
    refusal = await say(stage, ann, "import", file=(record.filename, await record.read()))
    assert "/export gives" in text_of(refusal)
    assert labels(refusal) == ["Send a list or a file"]


@pytest.mark.parametrize("which", ["shelf", "unplayed", "a clubmate's unplayed", "cupboard"])
async def test_a_game_in_a_list_can_be_opened_and_logged(stage, which):
    shelf = [Game(1, HOSTILE * 4, 0), Game(2, "Second", 0), Game(3, "Played", 3)]
    ann, organiser = await joined(stage, "ann", shelf), await set_up(stage)
    await say(stage, ann, "settings", others_may_look=True)
    await say(stage, organiser, "cupboard import", file=csv_file(shelf))
    reader = ann if which in ("shelf", "unplayed") else await joined(stage, "bo")
    if which in ("shelf", "cupboard"):
        listing = await say(stage, reader, f"{which} list")
    else:
        listing = await press(reader, await say(stage, reader, "friendless", member=ann), "Unplayed")
    page = (await reader.select(listing, ["2"], custom_id=menu_ids(listing)[0])).response
    assert page.ephemeral and page.id != listing.id
    assert "played **Second**" in text_of(await press(reader, page, "We played this"))
