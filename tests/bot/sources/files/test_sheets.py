"""Sheets as clubs keep them."""

import json
import pickle
from datetime import UTC, datetime

import pytest

from bot.sources.files.held import HeldFile, HeldFiles
from bot.sources.files.reading import Choices, NoTitles, SheetChoice, UnclearSheet
from bot.sources.files.upload import AmbiguousDates, read_file
from friendless.plays.files import PlayFile
from tests.support import case
from tests.workbooks import xlsx


def read(source, columns=None, **choice):
    data = source if isinstance(source, bytes) else case(f"sheets/{source}")
    return read_file(data, Choices({0: SheetChoice(columns or {}, **choice)} if columns or choice else {}))


def boxes(upload):
    return [(game.min_players, game.max_players, game.minutes) for game in upload.found.games]


def log(upload):
    names = {title.id: title.name for title in upload.found.titles}
    return [(names[play.game_id], play.day and str(play.day)) for play in upload.found.plays]


def seats(upload):
    """A star marks a winner."""

    def written(seat):
        return seat.name + "*" * seat.won + ("" if seat.score is None else f" {seat.score:g}")

    return [", ".join(map(written, table.seats)) for table in upload.tables]


def used(upload):
    return [plan.name for plan in upload.sheets if plan.used]


@pytest.mark.parametrize(
    ("name", "columns", "expected"),
    [
        ("shelf-german-headings.csv", None, [(2, 4, 45), (3, 4, 90), (2, 2, 20)]),
        ("shelf-french-headings.csv", None, [(2, 4, 45), (3, 4, 120), (2, 2, 20)]),
        ("shelf-number-player.csv", None, [(2, 4, 30), (2, 2, 20)]),
        ("shelf-gameshelf-export.csv", None, [(2, 4, 45)]),
        ("shelf-same-title-two-years.csv", None, [(2, 6, None), (3, 4, None)]),
        ("shelf-hours-unlabelled.csv", {3: "hours"}, [(2, 4, 30), (3, 4, 120), (3, 6, 360)]),
        ("shelf-japanese-headings.csv", {0: "title", 1: "players", 2: "minutes"}, [(2, 4, 45), (3, 4, 90), (2, 2, 20)]),
        ("shelf-no-header.csv", {0: "title"}, [(None, None, None)] * 3),
    ],
)
def test_players_and_minutes(name, columns, expected):
    upload = read(name, columns)
    assert (boxes(upload), list(upload.doubts)) == (expected, [])


def test_spanish_headings_and_a_unit_in_one():
    upload = read("Juego;Nº de jugadores;Duración (horas);Partidas\nEl faro;de 2 a 5;1,5;7\n".encode())
    assert (boxes(upload), upload.found.games[0].plays) == ([(2, 5, 90)], 7)


@pytest.mark.parametrize(
    ("source", "ids"),
    [
        ("shelf-german-headings.csv", [900001, 900002, 900003]),
        ("shelf-id-in-link.csv", [900001, 900002]),
        ("shelf-gameshelf-export.csv", [900001]),
        ("log-nemestats-columns.csv", [900001, 900002]),
        (b'Game ID,Game\n188.0,Go\n"2,136",Ludo\n', [188, 2136]),
        (b"Game,BGG ID\nGo,https://boardgamegeek.com/boardgame/188/go\n", [188]),
        (b"Game ID,Game,Page\n77,Go,https://www.boardgamegeek.com/boardgame/188/go\n", [188]),
    ],
)
def test_ids_come_from_a_column_that_says_bgg_or_a_link(source, ids):
    found = read(source).found
    assert [game.id for game in (found.titles if isinstance(found, PlayFile) else found.games)] == ids


@pytest.mark.parametrize(
    ("source", "meaning"),
    [
        ("shelf-hours-unlabelled.csv", "minutes"),
        (b"Game,Minutes\nGo,1\nLudo,2\nChess,6\n", "minutes"),
        (b"Game ID,Game\n1,Go\n2,Ludo\n3,Chess\n", "bgg id"),
        (b"Game ID,Game\nA-1,Go\nA-2,Ludo\n", "bgg id"),
    ],
)
def test_values_that_cannot_be_right_are_doubted_and_not_read(source, meaning):
    upload = read(source)
    assert [doubt.meaning for doubt in upload.doubts] == [meaning]
    assert all(game.id < 0 and not game.minutes for game in upload.found.games)


@pytest.mark.parametrize(
    "text", ["Game,Time\nGo,5\nLudo,30\nChess,60\n", "Game,Time (min)\nGo,5\n", "Game,Time\nGo,2h\n"]
)
def test_a_short_game_among_others_or_with_its_unit_is_not_doubted(text):
    assert not read(text.encode()).doubts


@pytest.mark.parametrize("name", ["log-polish-headings.csv", "shelf-japanese-headings.csv", "shelf-no-header.csv"])
def test_titles_that_cannot_be_found_are_asked_about(name):
    with pytest.raises(NoTitles) as raised:
        read(name)
    [plan] = pickle.loads(pickle.dumps(raised.value)).sheets
    assert plan.header == (name != "shelf-no-header.csv")


def test_a_column_of_dates_under_an_unknown_heading_makes_a_log():
    expected = [("Światła portu", "2025-03-14"), ("Kupcy z wysp", "2025-03-21")]
    assert log(read("log-polish-headings.csv", {1: "title"})) == expected


def test_a_first_row_of_words_may_be_a_game():
    data = b"Go,Ann\nLudo,Bo\n"
    assert [game.name for game in read(data, {0: "title"}, has_header=False).found.games] == ["Go", "Ludo"]


def test_a_row_for_each_detail_is_refused():
    with pytest.raises(UnclearSheet, match="one row for each game"):
        read("shelf-field-per-row.csv")


def test_another_code_page_shows_in_the_titles():
    reading = read("shelf-polish-cp1250.csv").reading
    assert (len(reading.first_titles), reading.may_be_garbled) == (2, True)
    assert not read("shelf-number-player.csv").reading.may_be_garbled


@pytest.mark.parametrize(
    "cell",
    ["14. März 2025", "Fr, 14. Mrz. 25", "mar. 14 mars 2025", "14 de marzo de 2025", "14-MARZ-2025", "2025 Mar 14"],
)
def test_months_in_four_languages(cell):
    assert log(read(f"Datum;Spiel\n{cell};Go\n1er août 2025;Go\n".encode())) == [
        ("Go", "2025-03-14"),
        ("Go", "2025-08-01"),
    ]


def test_german_months_and_a_placeholder():
    assert [day for _, day in log(read("log-german-months.csv"))] == ["2025-03-14", "2025-05-02", "2025-04-03"]
    assert log(read(b"Date,Game\n1970-01-01,Go\n")) == [("Go", None)]
    backup = {"games": [{"id": 1, "name": "Go"}], "plays": [{"gameId": 1, "playDate": "1970-01-01 00:00:00"}]}
    assert log(read(json.dumps({**backup, "playersPlays": []}).encode())) == [("Go", None)]


def test_a_summary_is_no_shelf():
    upload = read("log-behind-summary-sheet.xlsx")
    assert (len(upload.found.plays), len(upload.found.titles), upload.found.owned) == (3, 2, ())


def test_a_log_and_a_shelf_in_one_workbook():
    upload = read("log-and-shelf-workbook.xlsx")
    assert log(upload) == [("Harbour Lights", "2025-03-14")]
    assert [(game.name, game.plays) for game in upload.found.owned] == [("Harbour Lights", 1), ("Isle Traders", 0)]


def test_each_year_has_a_sheet_and_a_copy_adds_nothing():
    old, new = "Date,Game\n2024-05-01,Go\n2024-05-01,Go", "Date,Game\n2025-05-01,Go"
    upload = read(xlsx(Old=old, New=new, Sorted=old, Games="Game,BGG ID,Plays\nGo,188,5\nLudo,2136,0"))
    assert [(play.game_id, play.day and play.day.year, play.quantity) for play in upload.found.plays] == [
        *[(188, 2024, 1)] * 2,
        (188, 2025, 1),
        (188, None, 2),
    ]


def test_a_wishlist_is_read_only_if_it_is_chosen():
    data = xlsx(Wishlist="Game,Players\nLudo,4", Mine="Game,Players\nGo,2")
    assert used(read(data)) == ["Mine"]
    both = read_file(data, Choices({0: SheetChoice(used=True), 1: SheetChoice(used=True)}))
    assert [game.name for game in both.found.games] == ["Ludo", "Go"]


def test_a_shelf_may_go_on_over_several_sheets():
    sheets = {name: f"Game,Players\n{game},2" for name, game in [("Party", "Go"), ("Long", "Ludo"), ("To buy", "Uno")]}
    upload = read(xlsx(**sheets, Expansions="Title\nGo: More stones"))
    assert [(game.name, game.expansion) for game in upload.found.games] == [
        ("Go", False),
        ("Ludo", False),
        ("Go: More stones", True),
    ]
    assert not read(xlsx(**{"Games and expansions": "Game,Players\nGo,2"})).found.games[0].expansion


def test_a_summary_is_not_read_in_place_of_a_log_with_unknown_headings():
    data = xlsx(Arkusz="Game,Plays\nGo,2", Partie="Data,Gra\n2025-03-14,Go\n2025-03-15,Go")
    with pytest.raises(NoTitles):
        read(data)
    upload = read_file(data, Choices({1: SheetChoice({1: "title"})}))
    assert (used(upload), len(upload.found.plays)) == (["Partie"], 2)


def test_a_log_with_winners_and_no_dates_is_no_shelf():
    winners = "Game,Winner\nGo,Ann\nGo,Bo"
    upload = read(winners.encode())
    assert (log(upload), upload.undated) == ([("Go", None)] * 2, 2)
    assert used(read(xlsx(Champions=winners, Log="Date,Game\n2025-03-14,Go"))) == ["Log"]


def test_sheets_past_the_limit_are_counted():
    upload = read(xlsx(**{str(year): f"Date,Game\n{year}-03-14,Go" for year in range(2000, 2023)}))
    assert (len(upload.found.plays), upload.unopened_sheets) == (20, 3)


@pytest.mark.parametrize(
    ("dates", "is_doubted"),
    [("2025-03-14,,2025-03-21", True), ("2025-03-14,2025-03-14,,2025-03-21", False), ("2025-03-14,,", False)],
)
def test_a_date_may_be_written_once_for_an_evening(dates, is_doubted):
    upload = read(("Date,Game\n" + "".join(f"{day},Go\n" for day in dates.split(","))).encode())
    assert [doubt.meaning for doubt in upload.doubts] == ["date"] * is_doubted
    assert upload.undated == dates.split(",").count("")


@pytest.mark.parametrize(("held", "total", "says_so"), [(50, 51, False), (100, 101, True), (269, 270, False)])
def test_a_total_that_is_a_little_too_high_is_no_missing_page(held, total, says_so):
    plays = "".join(f'<play id="{n + 1}"><item name="Go" objectid="188"/></play>' for n in range(held))
    assert bool(read(f'<plays total="{total}">{plays}</plays>'.encode()).reading.pages) == says_so


def test_minutes_and_seconds_are_not_hours_and_minutes():
    assert [minutes for *_, minutes in boxes(read(b"Game,Time\nGo,45:00\nLudo,1:30\n"))] == [45, 90]


def test_a_large_file_does_not_push_small_ones_out_of_memory():
    files = HeldFiles(lambda: datetime(2026, 1, 1, tzinfo=UTC))
    for member_id, size in enumerate([100, 20 * 2**20, 100, 20 * 2**20, 40 * 2**20]):
        files.hold(HeldFile(1, member_id, None, bytes(size), Choices()))
    assert [member_id for member_id in range(5) if files.latest(member_id)] == [0, 2, 3]


def test_one_page_of_many():
    upload = read("plays-one-page-of-many.xml")
    assert (upload.pages, [play.minutes for play in upload.found.plays]) == ((2, 250), [50, 40])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("log-column-per-player.csv", ["Ann*, Bo", "Bo, Cy*", "Bo*, Cy"]),
        ("log-row-per-player.csv", ["Ann 61, Bo 55, Cy 40", "Ann 10, Bo 7"]),
        ("log-nemestats-columns.csv", ["Ann*", "Bo*"]),
        ("Ann,Bo,Cy,Round\nD,61,-3.5,,1\nD,,1,0,2", ["Ann 61, Bo -3.5", "Bo 1, Cy 0"]),
        ("Ann,Bo,Cy,Winner\nD,x,x,,bo\nD,,x,x,Cy", ["Ann, Bo*", "Bo, Cy*"]),
        ("Ann,Bo,Date added\nD,2.0,1.0,45730", ["Ann, Bo*"]),
        ("Ann,Bo\nD,W,L", ["Ann*, Bo"]),
        ("Players,Winner\nD,Ann (41) & Bo (-4),ann\nD,Ann and Bo,Tie", ["Ann* 41, Bo -4", "Ann, Bo"]),
        ("1st place,Score,2nd place,Score\nD,Ann/Cy,9,Bo,7", ["Ann* 9, Cy* 9, Bo 7"]),
        ("Player 1,Player 2,Score 1,Score 2,Winner\nD,Ann,Bo,3,8,Bo", ["Ann 3, Bo* 8"]),
        ("Player,Rank\nD,Ann,2\nD,Bo,1\nD,Ann,1\nD,Cy,2", ["Ann, Bo*", "Ann*, Cy"]),
        ("Player,Rank\nD,Ann,2\nD,Ann,1\nD,Bo,1\nD,Bo,2", ["Ann, Bo*", "Ann*, Bo"]),
        ("Player,Winner\nD,Ann,no\n,,Bo,yes", ["Ann, Bo*"]),
        ("Play ID,Player,Won\nD,1,Ann,1\nD,2,Bo,1\nD,1,Cy,0", ["Ann*, Cy", "Bo*"]),
        ("Rating,Cost,Location\nD,7,20,Home", []),
    ],
)
def test_who_played_and_how_it_ended(source, expected):
    if not source.endswith(".csv"):
        source = ("Date,Game," + source.replace("\nD,", "\n2025-03-14,Go,")).encode()
    upload = read(source)
    assert seats(upload) == expected
    assert len(upload.found.plays) == (len(upload.tables) or 1)
    assert "Ann" not in repr(upload.found)


def test_a_game_that_was_won_or_lost_together():
    upload = read(
        b"Date,Game,Players,Result\n2025-03-14,Go,Ann/Bo,Lost\n2025-03-14,Go,Ann/Bo,won\n2025-03-14,Go,Ann,\n"
    )
    assert [table.won_together for table in upload.tables] == [False, True, None]


def test_the_number_of_players_counts_those_who_are_not_named():
    assert [table.size for table in read("log-nemestats-columns.csv").tables] == [3, 2]


@pytest.mark.parametrize("limit", ["plays_table.MAX_TABLES", "plays_table.MAX_ALL_SEATS", "upload.MAX_ALL_SEATS"])
def test_past_the_limit_the_plays_are_read_without_their_players(monkeypatch, limit):
    monkeypatch.setattr(f"bot.sources.files.{limit}", 2)
    upload = read("log-column-per-player.csv")
    assert (len(upload.found.plays), upload.tables, upload.too_many_tables) == (3, (), True)


def test_players_in_bggs_xml():
    players = (
        '<player userid="7" name="" score="12" win="0"/><player name="Bo" score="1,300" win="1"/><player name=""/>'
    )
    play = f'<play id="1" date="2025-03-14"><item name="Go" objectid="188"/><players>{players}</players></play>'
    upload = read(f'<plays username="ann" userid="7">{play}</plays>'.encode())
    assert (seats(upload), upload.tables[0].size, upload.own_name) == (["ann 12, Bo* 1300"], 3, "ann")
    assert [(play.won, play.score) for play in upload.found.plays] == [(False, 12)]


def test_players_in_bg_stats():
    def play(game, *scores):
        return {"gameRefId": game, "playerScores": [{"playerRefId": n, **score} for n, score in enumerate(scores, 1)]}

    document = {
        "userInfo": {"meRefId": 1},
        "players": [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}, {"id": 3, "name": "X", "isAnonymous": True}],
        "games": [{"id": 1, "name": "Go"}, {"id": 2, "name": "Storm", "cooperative": True}],
        "plays": [play(1, {"score": "10+5-1", "winner": True}, {"score": 9}, {}), play(2, {}, {}), play(1, {}, {})],
    }
    upload = read(json.dumps(document).encode())
    assert seats(upload) == ["Ann* 14, Bo 9", "Ann, Bo", "Ann, Bo"]
    assert [(table.size, table.won_together) for table in upload.tables] == [(3, None), (2, False), (2, None)]
    assert [(play.won, play.score) for play in upload.found.plays] == [(True, 14), (False, None), (None, None)]


def test_players_in_bg_catalog():
    document = {
        "games": [{"id": 1, "name": "Go"}],
        "plays": [{"id": 5, "gameId": 1, "length": 35}],
        "players": [{"id": 1, "name": "Bo", "me": 0}, {"id": 2, "name": "Ann", "me": 1}],
        "playersPlays": [{"playId": 5, "playerId": 1, "score": 3}, {"playId": 5, "playerId": 2, "winner": 1}],
    }
    upload = read(json.dumps(document).encode())
    assert (seats(upload), upload.own_name) == (["Bo 3, Ann*"], "Ann")
    assert [(play.won, play.minutes) for play in upload.found.plays] == [(True, 35)]


def app_file(app, dates, id_of=int, yes=True):
    """Ann keeps the log, and beat Bo in each play."""
    players = [{"id": 1, "name": "Ann", "me": yes}, {"id": id_of(2), "name": "Bo", "me": "false"}]
    results = [{"winner": yes, "score": 9}, {"winner": "false"}]
    document = {"games": [{"id": 1, "name": "Go"}], "players": players}
    if app == "BG Stats":
        scores = [{"playerRefId": id_of(who), **each} for who, each in enumerate(results, start=1)]
        plays = [{"gameRefId": 1, "playDate": day, "durationMin": id_of(45), "playerScores": scores} for day in dates]
        return json.dumps({**document, "plays": plays, "userInfo": {"meRefId": id_of(1)}}).encode()
    plays = [{"id": play, "gameId": 1, "playDate": day, "length": id_of(45)} for play, day in enumerate(dates)]
    scores = [
        {"playId": id_of(play), "playerId": id_of(who), **each}
        for play in range(len(dates))
        for who, each in enumerate(results, start=1)
    ]
    return json.dumps({**document, "plays": plays, "playersPlays": scores}).encode()


@pytest.mark.parametrize("app", ["BG Stats", "BG Catalog"])
@pytest.mark.parametrize(("id_of", "yes"), [(int, True), (float, 1), (str, "True")])
def test_an_apps_ids_and_flags_may_have_changed_their_type(app, id_of, yes):
    upload = read(app_file(app, ["2025-03-14"], id_of, yes))
    assert (seats(upload), upload.own_name) == (["Ann* 9, Bo"], "Ann")
    assert [(play.won, play.minutes) for play in upload.found.plays] == [(True, 45)]


@pytest.mark.parametrize("app", ["BG Stats", "BG Catalog"])
def test_an_apps_dates_are_read_in_any_form_or_counted_or_asked_about(app):
    upload = read(app_file(app, ["14/03/2025 20:00", "2025/03/15", "March 16, 2025", 20250317, "one day", None]))
    assert [day for _, day in log(upload)] == ["2025-03-14", "2025-03-15", "2025-03-16", "2025-03-17", None, None]
    assert upload.reading.undated == 2
    unclear = app_file(app, ["03/04/2025"])
    with pytest.raises(AmbiguousDates):
        read(unclear)
    assert log(read_file(unclear, Choices(dates="month-first"))) == [("Go", "2025-03-04")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Datum;Spiel;Spieler;Punkte;Platz|2025-03-07;Go;Ann;10;1|2025-03-07;Go;Bo;8;2", ["Ann* 10, Bo 8"]),
        ("Datum;Spiel;Spieler;Punkte;Platz|2025-03-07;Go;Ann;10;1|;;Bo;8;2", ["Ann* 10, Bo 8"]),
        ("Datum;Spiel;Spieler;Punkte|2025-03-07;Go;Ann, Bo;|2025-03-07;Go;Cy;8", ["Ann, Bo", "Cy 8"]),
        ("Date,Game,Ann,Bo,Cy|2025-03-07,Go,2nd,DNP,1st|2025-03-08,Go,1st,2nd,abwesend", ["Ann, Cy*", "Ann*, Bo"]),
        ("Date,Game,Ann,Bo|2025-03-07,Go,51*,43|2025-03-08,Go,20?,30", ["Ann* 51, Bo 43", "Ann 20, Bo 30"]),
        (
            "Date,Game,Players,Winner|2025-03-07,Go,Ann vs Bo,Ann|2025-03-08,Go,Ann & Bo,abandoned",
            ["Ann*, Bo", "Ann, Bo"],
        ),
        ("Date,Game,Winner,Losers|2025-03-07,Go,Ann,Bo", ["Ann*, Bo"]),
    ],
)
def test_results_as_people_write_them(text, expected):
    assert seats(read(text.replace("|", "\n").encode())) == expected


def test_a_ditto_mark_repeats_the_cell_above():
    assert log(read("Date,Game\n2025-03-07,Go\n〃,”".encode())) == [("Go", "2025-03-07")] * 2


def test_captions_sums_and_games_with_no_copies_are_no_games():
    data = b"Game,Players,Copies\nFAMILY GAMES,,\nGo,2,1\nUNO,,\nWAR GAMES,2,\nKites,2-6,0\nTotal games: 4,,"
    upload = read_file(data, Choices(copies=True))
    assert ([game.name for game in upload.found.games], upload.not_owned) == (["Go", "UNO", "WAR GAMES"], 1)


def test_a_librarys_loans_are_no_plays_and_each_tab_of_games_is_read():
    tabs = {
        "Familienspiele": "Spiel,Spieler,Dauer\nGo,2,60",
        "Kinderspiele": "Spiel,Spieler,Alter\nKites,2-6,6",
        "Ausleihe": "Datum,Spiel,Name,Zurück\n2025-03-07,Go,Ann,ja",
    }
    assert [(game.name, game.plays) for game in read(xlsx(**tabs)).found.games] == [("Go", 0), ("Kites", 0)]
