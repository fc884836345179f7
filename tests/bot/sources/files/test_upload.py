import io
import json
import pickle
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from bot.sources.files.collection import read_collection
from bot.sources.files.upload import AmbiguousDates, read_titles, read_upload
from friendless.errors import BadFile
from friendless.plays.files import FileKind
from friendless.shelf.games import Game, Title
from friendless.shelf.titles import typed_id
from tests.support import case

ART = "https://cf.geekdo-images.com/a__thumb/img/b-c=/fit-in/200x150/filters:strip_icc()/pic1.jpg"


def xlsx(*rows):
    workbook, out = Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(out)
    return out.getvalue()


def log(data, dates=None):
    file = read_upload(data, dates)
    names = {title.id: title.name for title in file.titles}
    return [(names[play.game_id], play.day and str(play.day), play.quantity) for play in file.plays]


def test_a_sheet_of_plays_with_ids_and_quantities():
    file = read_upload(case("logs/with-ids.csv"))
    assert (file.kind, file.unreadable_dates) == (FileKind.SHEET, 0)
    assert [(play.game_id, play.quantity) for play in file.plays] == [(11, 3), (926, 1), (13, 1), (11, 1)]
    assert [(title.id, title.expansion) for title in file.titles] == [(11, False), (926, True), (13, False)]


def test_equal_rows_are_separate_plays_of_one_typed_game():
    file = read_upload(case("logs/semicolons.csv"))
    assert file.titles == tuple(Title(typed_id(name), name) for name in ("Harbour Lights", "Orléans"))
    assert [play.day for play in file.plays[:3]] == [date(2026, 1, 3), date(2026, 1, 3), date(2026, 1, 17)]
    assert "Ann" not in repr(file)


def test_a_name_beside_a_game_is_a_person():
    assert log(b"Name,Game,Day,Date\nAnn,Go,Sat,2026-01-03\n") == [("Go", "2026-01-03", 1)]


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-01-23", "2026-01-23T23:30:00-05:00", "2026/1/23 7:30 PM", "20260123", "2026年1月23日", "46045"),
        *("23/01/2026", "1/23/26", "23. 1. 2026", "Fri 23-01-2026 19:30", "23-Jan.-2026", "23-Jan-26", "23rd Jan 2026"),
        *("Monday, January 23, 2026", "Jan 23, 2026 at 7:30 PM", "Fri Jan 23 19:30:00 2026"),
    ],
)
def test_dates_as_people_write_them(cell):
    assert log(f'Date,Game\n"{cell}",Go\n'.encode()) == [("Go", "2026-01-23", 1)]


@pytest.mark.parametrize("cell", ["June", "June 2025", "23 Jan", "Friday", "23/1", "2025", "31/02/2026", "0000-00-00"])
def test_part_of_a_date_is_never_filled_in(cell):
    file = read_upload(f"Date,Game\n{cell},Go\n,Go\n-,Go\n".encode())
    assert ([play.day for play in file.plays], file.unreadable_dates) == ([None] * 3, 1)


def test_the_column_settles_the_month_or_else_the_member_does():
    assert log(case("logs/month-first.txt"), "day-first")[0] == ("Harbour Lights", "2025-01-06", 1)
    assert log(b"Date,Game\n02/02/2025,Go\n") == [("Go", "2025-02-02", 1)]
    unsettled = case("logs/ambiguous-dates.csv")
    assert [log(unsettled, order)[0][1] for order in ("day-first", "month-first")] == ["2025-06-01", "2025-01-06"]
    for data in (unsettled, unsettled + b"13/01/2025,Go\n01/13/2025,Go\n"):
        with pytest.raises(AmbiguousDates) as raised:
            read_upload(data)
        sent = pickle.loads(pickle.dumps(raised.value))
        assert (sent.example, str(sent)) == ("01/06/2025", str(raised.value))


def test_workbooks():
    evening = datetime.fromisoformat("2026-01-03 19:30")
    plays = xlsx(["Games"], ["Date", "Game", "Qty"], [evening, 1830, 2], [date(2026, 2, 1), "Go", None])
    assert log(plays) == [("1830", "2026-01-03", 2), ("Go", "2026-02-01", 1)]
    assert [game.name for game in read_upload(xlsx(["Go"], [], [1830])).games] == ["Go", "1830"]
    [game] = read_upload(xlsx(["Game", "Players"], ["Go", date(2026, 4, 2)])).games
    assert (game.min_players, game.max_players) == (2, 4)


def test_pages_of_xml_in_one_file():
    pages = [case(f"plays-page{number}.xml") for number in (1, 2, 2, 3)]
    file = read_upload(b"\n".join(pages))
    assert (file.kind, len(file.plays), sum(play.quantity for play in file.plays)) == (FileKind.BGG_XML, 102, 105)
    assert {title.id for title in file.titles} == {101, 102}


def test_xml_names_the_games_played():
    item = '<item name="A &amp;amp; B" objectid="7"><subtypes><subtype value="boardgameexpansion"/></subtypes></item>'
    file = read_upload(f'<plays><play id="1" date="0000-00-00">{item}</play></plays>'.encode())
    assert file.titles == (Title(7, "A & B", expansion=True),)


def test_a_bg_stats_export_names_borrowed_games():
    assert read_upload(case("bgstats-expansion-plays.json")).titles == (Title(105, "Borrowed"),)


def test_a_shared_play_has_one_id_in_every_file():
    def shared(local_id, *uuids):
        games = [{"id": local_id, "name": "Go", "bggId": 188}, {"id": 99, "name": "Ours", "bggId": 0}]
        plays = [{"uuid": uuid, "gameRefId": local_id, "expansionPlays": [{"gameRefId": 99}]} for uuid in uuids]
        return read_upload(json.dumps({"games": games, "plays": plays, "players": [{"name": "Ann"}]}).encode())

    one, two = shared(1, "A"), shared(2, "B", "a")
    assert (one.kind, one.plays) == (FileKind.BGSPLAY, two.plays[2:])
    assert [play.game_id for play in one.plays] == [188, typed_id("Ours")]
    assert len({play.id for play in two.plays if 0 < play.id < 2**63}) == 4


def test_a_bg_catalog_backup():
    games = [
        {"id": 1, "name": "Go", "bggId": 188, "own": 1, "copies": 1, "myRating": 8, "urlThumb": ART},
        {"id": 2, "name": "Go: More", "bggId": 189, "own": 0, "expansion": 1},
    ]
    plays = [
        {"gameId": 1, "playDate": "2026-01-03 10:00:00", "quantity": 3, "expansionBggIds": ",189"},
        {"gameId": 1, "playDate": "2026-01-04 10:00:00", "quantity": 1, "noInStats": 1},
    ]
    data = json.dumps({"games": games, "plays": plays, "playersPlays": []}).encode()
    assert log(data) == [("Go", "2026-01-03", 3), ("Go: More", "2026-01-03", 3)]
    assert read_upload(data).owned == read_collection(data).games == (Game(188, "Go", 3, rating=8, image=ART),)


def test_a_cupboard():
    shelf = read_upload(case("shelves/cupboard.csv"))
    assert not shelf.counts_known
    assert [(game.id, game.min_players, game.max_players, game.minutes) for game in shelf.games] == [
        (11, 2, 4, 45),
        (13, 3, 4, 120),
        (typed_id("Granny's quiz"), 4, None, 30),
        (typed_id("Patience"), 1, 1, 60),
    ]


@pytest.mark.parametrize(
    ("heading", "cell", "minutes"),
    [
        *(
            ("Time", cell, 90)
            for cell in ("1h30", "1.5 hours", "1:30", "45 to 90 mins", "90+", "1 hr 30 min", "1-1,5h")
        ),
        *(("Time", cell, 1200) for cell in ("1,200", "1.200", "1 200 min")),
        ("Time", "1.250 h", None),
        ("Time (hours)", "1.250", None),
        ("Time (hours)", "1.5", 90),
        ("Time", "all night", None),
    ],
)
def test_playing_times(heading, cell, minutes):
    assert read_upload(f'Game,{heading}\nGo,"{cell}"\n'.encode()).games[0].minutes == minutes


def test_a_caption_a_sum_and_a_date_do_not_mislead():
    shelf = read_upload(b"Games,,,\nGame,Owned,Plays,Date\nGo,yes,2,2020-01-01\nSold,,1,\nTotal,yes,3,\n")
    assert (shelf.games, shelf.counts_known) == ((Game(typed_id("Go"), "Go", 2),), True)


def test_a_table_pasted_from_markdown():
    text = "```\n| Game | Plays |\n|---|---|\n| Go | 2 |\n| Ludo | 0 |\n```\n"
    assert [(game.name, game.plays) for game in read_upload(text.encode()).games] == [("Go", 2), ("Ludo", 0)]


def test_years_and_original_titles():
    assert [game.original_name for game in read_upload(case("shelves/local-titles.csv")).games] == ["Wingspan", None]
    assert [game.year for game in read_upload(case("shelves/same-title.csv")).games] == [1975, 2012]


@pytest.mark.parametrize(
    ("address", "image"),
    [
        (f" {ART}\n", ART),
        (ART.replace("https", "http"), None),
        ("https://cf.geekdo-images.com.example.org/a.jpg", None),
        ("https://cf.geekdo-images.com@example.org/a.jpg", None),
        ("https://example.org/https://cf.geekdo-images.com/a.jpg", None),
    ],
)
def test_box_art_comes_only_from_bgg(address, image):
    xml = (
        '<items><item subtype="boardgame" objectid="1"><name>Igo</name><originalname>Go</originalname><status own="1"/>'
        f"<yearpublished>1999</yearpublished><thumbnail>{address}</thumbnail><numplays>0</numplays></item></items>"
    )
    game = {"id": 1, "bggId": 1, "name": "Igo", "bggName": "Go", "bggYear": 1999, "urlThumb": address}
    export = json.dumps({"games": [game | {"copies": [{"statusOwned": 1}]}], "plays": []})
    sheet = f'Game,BGG ID,Original title,Year,Image\nIgo,1,Go,1999,"{address}"\n'
    for text in (xml, export, sheet):
        assert read_upload(text.encode()).games == (Game(1, "Igo", 0, year=1999, original_name="Go", image=image),)


def test_a_list_of_titles():
    names = ["Harbour Lights", "Orléans", "Isle Traders", "1830", "Dice, Dice & Dumplings"]
    expected = tuple(Game(typed_id(name), name, 0) for name in names)
    text = case("shelves/titles.txt").decode()
    saved = "Game,,\r\n" + "".join(f'"{name}",,\r\n' for name in names)
    for each in (text, f"My games:\n{text}", f"Title\n{text}", saved):
        shelf = read_upload(each.encode("utf-16"))
        assert (shelf.games, shelf.counts_known, read_titles(each)) == (expected, False, expected)


@pytest.mark.parametrize("title", ["7 Wonders", "3.14", "E.T.", "Ca$h 'n Guns", '"Tiger" Leader', "[redacted]"])
def test_a_title_is_not_a_bullet_or_prose(title):
    assert [game.name for game in read_upload(f"{title}\n- [x] {title}".encode()).games] == [title]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Dear diary,\ntoday I played a long game.\nIt was a lot of fun.\n", "prose"),
        (b"DISCORD_TOKEN=abc\nBGG_TOKEN=def\n", "prose or code"),
        (b'// mine\n"id": 1,\n"name": "Go"\n', "prose or code"),
        (b"Go,2,1\nChess,3,1\n", "which column holds"),
        (b"2026-01-03 Go\n2026-01-04 Chess\n", "headed “Date”"),
        (b"Name,Email\nAnn,ann@example.org\n", "list of people"),
        (b"title,era,auction price\nEmma,1815,3\n", "deck of cards"),
        (b"Card,Suit,Suit bonus,Title\n1,Red,3,Emma\n", "deck of cards"),
        (b"id,name,rank,abstracts_rank\n1,Go,1,1\n", "list of all games"),
        (b"Date,Game\n", "no plays"),
        (b"Spring\nPlayers,Time\n2-4,45\n", "which column holds"),
        (b"Date,Game,Quantity\n2026-01-03,Go,lots\n", "Row 2, column “Quantity”"),
        (b"Game\n", "no titles"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_wrong_file(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_upload(data)
