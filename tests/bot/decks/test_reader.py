import csv
import io
from collections import Counter

import openpyxl
import pytest

from bot.decks.reader import read_sheet, sample_deck
from friendless.deck import Card
from friendless.deck.export import as_csv, csv_bytes
from friendless.deck.playing import finish
from friendless.deck.study import StudyRequest, study
from friendless.errors import BadFile

HEADER = "title,auction price,store price,era,genre,era bonus,genre bonus\n"


def test_a_designers_own_spreadsheet():
    text = """\
Prototype 3;;;;;;;;
GENRE;Title;Author;Era;Store Price;Auction Price;Genre Bonus;Era Bonus;Copies
sci fi ;Flatland;Abbott;1880;4,50 €;2 €;5;3;2
;;;;;;;;
Sci-Fi;The Time Machine;;1880;6 €;3,25 €;5;3;
Sci-Fi;Erewhon;Butler;1870;6 €;3 €;5;3;1
Sci-Fi;Cut for now;;;;;;;0
"""
    assert read_sheet(text.encode()).cards() == (
        Card("Flatland", "Abbott", 2, 4.5, "1880", "Sci-Fi", 3, 5, 2),
        Card("The Time Machine", "", 3.25, 6, "1880", "Sci-Fi", 3, 5, 1),
        Card("Erewhon", "Butler", 3, 6, "1870", "Sci-Fi", 3, 5, 1),
    )


def test_genres_that_differ_in_a_symbol_stay_apart():
    genres = ["♠", "♥", "A", "A-", "A+"]
    cards = read_sheet((HEADER + "".join(f"Emma,1,2,Old,{genre},1,1\n" for genre in genres)).encode()).cards()
    assert [card.genre for card in cards] == genres


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER, "no cards"),
        (HEADER.replace("era,genre", "era"), "lacks the column “genre”"),
        ("name,plays\nAzul,3\n", "nothing in it scores"),
        (HEADER + "\nEmma,1,2,Old,,1,1\n", "Row 3, column “genre”: The cell is empty"),
        (HEADER + "Emma,1,TBD,Old,Novel,1,1\n", "Row 2, column “store price”: “TBD” is not a number"),
        (HEADER + "Emma,1,2,Old,Novel,-1,1\n", "Row 2, column “era bonus”"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(BadFile, match=cause):
        read_sheet(text.encode())


@pytest.mark.parametrize("title", ["=SUM(A1)", "+1", "-1", "@home", "a;=1+1"])
def test_the_exported_table_holds_no_formula_and_reads_back(title):
    cards = (Card(title, title, 1.125, 2, title, title, 0, 0),)
    table = as_csv(finish(study(read_sheet(csv_bytes(Card._fields, cards)), StudyRequest())))
    [row] = csv.DictReader(table.decode("utf-8-sig").splitlines())
    guarded = "a;'=1+1" if ";" in title else f"'{title}"
    assert [row[name] for name in ("title", "author", "era", "genre")] == [guarded] * 4
    assert float(row["spm"]) == 0.875
    assert read_sheet(table).cards() == cards


def test_the_sample_deck():
    cards = read_sheet(sample_deck()).cards()
    assert len({card.title for card in cards}) == 135
    assert list(Counter(card.era for card in cards).values()) == [45, 45, 45]
    assert b"invented prices" in sample_deck()


def test_every_problem_is_listed_in_row_order():
    text = "Name,Copies,Points,Set points\nA,2,#REF!,\nB,two,2 per Berry,\nC,1,1,0;x\nTotal,5,#REF!,\n"
    with pytest.raises(BadFile) as refusal:
        read_sheet(text.encode())
    causes = ["5 problems", "Row 2, column “Points”: #REF! is a", "Row 3, column “Copies”", "cannot express", "Row 4"]
    lines = str(refusal.value).splitlines()
    assert all(cause in line for cause, line in zip([*causes, "Row 5 looks like a row of totals"], lines, strict=True))


def test_a_broken_formula_in_a_workbook_is_not_read_as_a_blank():
    book = io.BytesIO()
    workbook = openpyxl.Workbook()
    workbook.active.append(["name", "points"])
    workbook.active.append(["Gem", "#REF!"])
    workbook.save(book)
    with pytest.raises(BadFile, match="Row 2, column “points”: #REF!"):
        read_sheet(book.getvalue())


@pytest.mark.parametrize("steps", ["1 3 6", '"1, 3, 6"', '"1,3,6"', "1/3/6", "1 | 3 | 6"])
def test_set_points_as_people_write_them(steps):
    sheet = read_sheet(f"card,set points,effect\nBerry,{steps},Draw two\n".encode())
    assert (sheet.sets[0].totals, sheet.unused_columns) == ((1, 3, 6), ("effect",))


@pytest.mark.parametrize(
    ("header", "meant"),
    [
        ("Name,Points,Suit,Suit bonsu", "“Suit bonus”"),
        ("Name,Points,Siut,Suit bonus", "“Siut bonus”"),
        ("Name,Points,Color,Colour bonus", "“Color bonus”"),
        ("Name,Points,Suit,Bonus", "“Suit bonus”"),
        ("Name,Pionts,Suit,Suit bonus", "“points”"),
        ("Name,Set points,Repeets,Notes", "“repeats”"),
        ("Name,Points,Notes,Copeis", "“copies”"),
    ],
)
def test_a_misspelt_heading_is_refused(header, meant):
    with pytest.raises(BadFile, match=f"Did you mean {meant}"):
        read_sheet(f"{header}\nGem,2,Red,3\n".encode())


@pytest.mark.parametrize("header", ["Name,Points,Colour", "Name,Set points,Colour"])
def test_a_designers_own_figures_are_only_left_out(header):
    own = "Hit points,Base points,Actions,Action,Faction,Quality,Maturity,Coast,Story,Prints,Coins,Quantity 2,Max bonus"
    sheet = read_sheet(f"{header},{own}\nGem,2,Red{',4' * 13}\n".encode())
    assert sheet.unused_columns == ("Colour", *own.split(","))


@pytest.mark.parametrize(("header", "points"), [("VP,Notes", 2), ("Victory points,Notes", 2), ("VP,Points", 3)])
def test_victory_points_are_points_unless_there_are_others(header, points):
    assert read_sheet(f"Name,{header}\nGem,2,3\n".encode()).rows[0].points == points


def test_a_column_of_words_is_no_misspelt_column_of_numbers():
    assert read_sheet(b"Name,Points,Icon,Bonus\nGem,2,ruby.png,Draw a card\n").unused_columns == ("Icon", "Bonus")
