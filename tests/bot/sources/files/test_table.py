import io
import zipfile
from dataclasses import replace

import pytest
from openpyxl import Workbook

from bot.sources.files.table import Layout, Number, read_table
from friendless.errors import BadFile

STOCK = Layout(
    name="a stock list",
    required=("name", "unit price"),
    optional=("count", "sold"),
    numbers={"unit price": Number(-100, 10**8), "count": Number(0, 10**6, whole=True)},
    max_rows=5,
    max_megabytes=1,
)


def names_and_prices(data):
    table = read_table(data, STOCK)
    return list(zip(table.texts("name"), table.numbers("unit price"), strict=True))


def column(*cells):
    return ("name\tunit price\n" + "".join(f"Dice\t{cell}\n" for cell in cells)).encode()


def xlsx(*sheets, cells=None):
    workbook, out = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    for place, value in (cells or {}).items():
        sheet[place] = value
    workbook.save(out)
    return out.getvalue()


def archive(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'name,unit price\n"Dés, rouges",2.5\n1830,40',
        "Unit_Price (€);NAME\r\n2,50 €;Dés, rouges\r\n40 €;1830\r\n",
        "Stock, 12\" boxes\n\nname\tnotes\tUnitPrice\nDés, rouges\tit's new\t£2.50\n\t\t\n1830\t\t£40\n\n",
        'sep=;\rname;unit price\r"Dés, rouges";2,5\rname;unit price\r1830;40\r',
        'name, unit price, notes\n"Dés, rouges", 2.5, "two\nlines"\n1830, 40\n',
    ],
)
def test_one_table_in_many_spellings(text, encoding):
    assert names_and_prices(text.encode(encoding)) == [("Dés, rouges", 2.5), ("1830", 40)]


def test_utf_8_that_is_thick_with_symbols():
    assert names_and_prices("name,unit price\n★→★,€1\n源氏,€2\n".encode()) == [("★→★", 1), ("源氏", 2)]


def test_a_workbook_is_searched_for_its_table():
    data = xlsx([["Notes"]], [["Stock"], [], [None, "Name", "Unit price", "Sold"], [None, 1830, 1.125, True]])
    assert names_and_prices(data) == [("1830", 1.125)]
    assert read_table(data, STOCK).flags("sold") == [True]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("$1,234.50", 1234.5),
        ("1.234,50 €", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("CHF 1'234.50", 1234.5),
        ("1,234,567", 1234567),
        ("₹12,34,567", 1234567),
        ("0,125", 0.125),
        ("−$3", -3),
        ("($3.00)", -3),
        ("1.5E+03", 1500),
        ("１２円", 12),
    ],
)
def test_numbers(cell, value):
    assert names_and_prices(column(cell)) == [("Dice", value)]


@pytest.mark.parametrize("cell", ["cheap", "nan", "inf", "1e999", "9" * 400, "1,2,3", "3-4", "5k", "10%", "-101", ""])
def test_a_bad_cell_is_named_by_its_row_in_the_sheet(cell):
    with pytest.raises(BadFile, match="Row 4, column “unit price”"):
        names_and_prices(b"Stock\n" + column("1", cell))


def test_other_cells_settle_an_ambiguous_number():
    assert names_and_prices(column("1,250", "2,5"))[0] == ("Dice", 1.25)
    assert names_and_prices(column("1,250", "2.5"))[0] == ("Dice", 1250)
    assert read_table(b"name;unit price;count\nDice;1;1.250\n", STOCK).numbers("count") == [1250]


@pytest.mark.parametrize("others", [["3"], ["2,5", "2.5"]])
def test_an_ambiguous_number_is_not_guessed(others):
    with pytest.raises(BadFile, match=r"Row 2.*“1,250” could mean"):
        names_and_prices(column("1,250", *others))


REFUSALS = {
    "empty": b" \n",
    "a PDF": b"%PDF-1.7\n",
    "a picture": b"\x89PNG\r\n",
    "neither a spreadsheet nor text": bytes(range(256)) * 4,
    "not look like a stock list": b"Dear diary,\ntoday I played.\n",
    "row 1 lacks the column “unit price”": b"name,count\nDice,1\n",
    "More than one column means “name”": b"name,unit price,Name\nDice,1,Cubes\n",
    "Row 2 has more cells": b"name,unit price\nDice, red,1\nCubes,2\n",
    "Row 3 has a quotation mark": b'name,unit price\nDice,1\n"Cub',
    "cut off in row 3": b"name,unit price,count\nDice,1,1\nCubes,2",
    "more rows than the limit of 5": column(*"123456"),
    "limit of 1 MB": column("1" * 2**20),
    "not an xlsx": archive("word/document.xml", ""),
    "unpacks to more than": archive("xl/workbook.xml", " " * 6 * 2**20),
    "damaged": xlsx([["name", "unit price"]])[:-100],
    "spans more cells": xlsx([["name", "unit price"]], cells={"XFD1048576": 1}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusals_name_the_cause(cause):
    with pytest.raises(BadFile, match=cause):
        read_table(REFUSALS[cause], STOCK)


def test_the_row_limit_itself_is_allowed():
    assert read_table(column("1", "2"), replace(STOCK, max_rows=2)).numbers("unit price") == [1, 2]
