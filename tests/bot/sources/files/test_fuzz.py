"""Any bytes give a result that can be stored, or a refusal in words. FUZZ_ROUNDS sets a longer run."""

import io
import json
import os
import re
import zipfile
from contextlib import suppress
from random import Random

import pytest

from benchmarks.workbooks import workbook
from bot.decks.reader import read_sheet, sample_deck
from bot.sources.files.catalogue import read_catalogue
from bot.sources.files.export import shelf_csv
from bot.sources.files.headings import meanings_for
from bot.sources.files.reading import Choices, SheetChoice, SheetKind
from bot.sources.files.upload import read_file
from friendless.errors import BadFile
from friendless.shelf.games import MAX_COUNT, MAX_ID, MAX_TITLE, NO_MARKS, Game, Shelf
from tests.support import case

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "100"))
SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\n\r\t \"',;|<>&{}[]-.:/\\0\xff"),
    *b"-1 1e999 NaN null true [] {} 4294967296 &#0; &#xD800; \\ud800 31/02/99 9999-12-31 Feb XFD9 <error/> <a>".split(),
    *(text.encode() for text in ("²", "٣", "ﷺ", "\u202e", "9" * 30, "9" * 5000)),
]
CELLS = (
    '<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>Date</t></is></c></row>'
    '<row r="2"><c r="A2"><v>1830</v></c><c r="B2" t="d"><v>2026-01-03</v></c></row>'
)
BACKUP = {
    "games": [{"id": 1, "name": "Go", "bggId": 2, "own": 1, "myRating": 8, "yearPublished": 1999, "maxPlayers": 2}],
    "plays": [{"id": 1, "length": 9, "gameId": 1, "playDate": "2026-01-03", "quantity": 3, "expansionBggIds": "2"}],
    "players": [{"id": 1, "name": "Ann", "me": 1}],
    "playersPlays": [{"playId": 1, "playerId": 1, "score": 3, "winner": 1}],
}
CASES = "duplicates.xml plays-page2.xml bgstats-expansion-plays.json shelves/cupboard.csv shelves/titles.txt"
LOGS = "with-ids.csv month-names.csv month-first.txt"
SHEETS = (
    "log-column-per-player.csv log-row-per-player.csv log-german-months.csv log-nemestats-columns.csv "
    "log-and-shelf-workbook.xlsx shelf-id-in-link.csv shelf-hours-unlabelled.csv shelf-same-title-two-years.csv"
)
PLAYERS_XML = (
    '<plays username="ann" userid="7" total="9"><play id="1" date="2026-01-03" length="5">'
    '<item name="Go" objectid="2"/>'
    '<players><player userid="7" score="1" win="1"/><player name="Bo" score="-2.5"/></players></play></plays>'
)
SHARED_PLAY = {
    "userInfo": {"meRefId": 1},
    "players": [{"id": 1, "name": "Ann", "isAnonymous": 0}],
    "games": [{"id": 1, "name": "Go", "cooperative": 1}],
    "plays": [{"uuid": "A", "gameRefId": 1, "durationMin": 5, "playerScores": [{"playerRefId": 1, "score": "1+2"}]}],
}


def read_upload(data, choices=None):
    upload = read_file(data, choices or Choices())
    check_storable(upload.found)
    check_tables(upload)
    return upload


SAMPLES = {
    **{name: (read_upload, case(f"sheets/{name}")) for name in SHEETS.split()},
    "players in XML": (read_upload, PLAYERS_XML.encode()),
    "shared play": (read_upload, json.dumps(SHARED_PLAY).encode()),
    **{name: (read_upload, case(name)) for name in CASES.split()},
    **{name: (read_upload, case(f"logs/{name}")) for name in LOGS.split()},
    "export": (read_upload, shelf_csv([Game(1, "Go", 2, False, 7.5, 7, 2, 4, 30, best_players=(2, 3))], NO_MARKS)),
    "backup": (read_upload, json.dumps(BACKUP).encode()),
    "workbook": (read_upload, workbook(CELLS, "<sst><si><t>Game</t></si></sst>")),
    "deck": (read_sheet, b"".join(sample_deck().splitlines(keepends=True)[:4])),
    "ranks": (read_catalogue, b"id,name,yearpublished,usersrated,is_expansion\n1,Go,1999,5,0\n"),
}


def damaged(data, random):
    if data.startswith(b"PK") and random.random() < 0.7:
        archive, out = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
        chosen = random.choice(archive.namelist())
        with zipfile.ZipFile(out, "w") as packed:
            for name in archive.namelist():
                packed.writestr(name, damaged(archive.read(name), random) if name == chosen else archive.read(name))
        return out.getvalue()
    pieces = re.split(rb"(\w+)", data)
    for _ in range(random.randint(1, 3)):
        choices = [random.choice(SPLINTERS), random.choice(SPLINTERS), random.choice(pieces), random.randbytes(2), b""]
        pieces[random.randrange(len(pieces))] = random.choice(choices)
    return b"".join(pieces)[: random.randrange(10 * len(data))]


def check_storable(found):
    games = found.games if isinstance(found, Shelf) else found.owned
    for game in (*games, *found.titles):
        assert 0 < len(game.name.encode().decode()) <= MAX_TITLE and game.name.isprintable()
        assert -(2**63) < game.id <= MAX_ID and game.id
    for game in games:
        numbers = (game.plays, game.min_players, game.max_players, game.minutes, game.year, game.rating)
        assert all(0 <= (number or 0) <= MAX_COUNT for number in numbers)
    for play in found.plays or ():
        assert 0 <= play.id < 2**63 and 0 <= play.quantity <= MAX_COUNT
        assert play.game_id in {game.id for game in (*games, *found.titles)}
        assert 0 <= (play.minutes or 0) <= MAX_COUNT and abs(play.score or 0) < 10**9


def check_tables(upload):
    played = {play.game_id for play in upload.found.plays or ()}
    for table in upload.tables:
        assert table.game_id in played and table.size >= 0
        for seat in table.seats:
            assert 0 < len(seat.name.encode().decode()) <= 60 and seat.name.isprintable()
            assert abs(seat.score or 0) < 10**9


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(name):
    (read, sample), random = SAMPLES[name], Random(name)
    assert read(sample)
    for _ in range(ROUNDS):
        try:
            read(damaged(sample, random))
        except BadFile as refusal:
            lines = str(refusal).split("\n") if read is read_sheet else [str(refusal)]  # a deck lists every problem
            assert all(10 < len(line) < 400 and line.isprintable() for line in lines)


@pytest.mark.parametrize("name", SHEETS.split())
def test_any_choice_of_columns(name):
    random, meanings = Random(name), ["", *(meaning for kind in SheetKind for meaning in meanings_for(kind))]
    readable = 0
    for _ in range(ROUNDS):
        choice = SheetChoice(
            has_header=random.choice([None, True, False]),
            used=random.choice([None, True]),
            kind=random.choice([None, *SheetKind]),
        )
        for _ in range(random.randint(1, 4)):
            choice = choice.with_column(random.randrange(6), random.choice(meanings))
        with suppress(BadFile):
            readable += bool(read_upload(case(f"sheets/{name}"), Choices({0: choice}, copies=True)))
    assert readable
