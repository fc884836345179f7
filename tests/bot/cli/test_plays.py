import json
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app

CASES = Path(__file__).parents[2] / "fixtures" / "cases"
KEYS = ["plays", "games_played", "new_games", "days", "h_index", "ten_by_ten", "first", "last", "undated"]


@pytest.fixture
def plays(monkeypatch):
    monkeypatch.chdir(CASES)
    return lambda arguments: CliRunner().invoke(app, ["plays", *arguments.split()])


@pytest.mark.parametrize(
    ("arguments", "figures"),
    [
        ("logs/semicolons.csv logs/semicolons.csv", [5, 2, 2, 4, 2, 5, "2026-01-03", "2026-02-02", 0]),
        ("logs/with-ids.csv --year 2026", [4, 2, 1, 1, 1, 4, "2026-02-07", "2026-02-07", 0]),
        ("logs/month-names.csv", [4, 2, 2, 3, 2, 4, "2025-01-10", "2025-09-14", 1]),
        ("logs/ambiguous-dates.csv --dates day-first", [2, 2, 2, 2, 1, 2, "2025-03-02", "2025-06-01", 0]),
        ("bgstats-expansion-plays.json", [4, 3, 3, 1, 1, 4, "2024-03-01", "2024-03-01", 0]),
    ],
)
def test_json(plays, arguments, figures):
    report = json.loads(plays(f"{arguments} --json").stdout)
    assert [report[key] for key in KEYS] == figures


def test_the_report_notes_unreadable_dates(plays):
    report = plays("logs/month-names.csv").stdout
    assert "4 (1 undated)" in report
    assert "1830 (2) and Harbour Lights (2)" in report
    assert "month-names.csv: 1 date could not be read" in report


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("logs/ambiguous-dates.csv", "--dates day-first"),
        ("shelves/cupboard.csv", "lists games, not plays"),
        ("web-page.html", "web page"),
    ],
)
def test_a_refusal_names_its_file(plays, name, cause):
    refusal = str(plays(f"logs/semicolons.csv {name}").exception)
    assert refusal.startswith(str(Path(name))) and cause in refusal


def test_the_games_behind_the_figures(plays, tmp_path):
    rows = ["2024-03-01,Alder,2", "2025-03-01,Birch,5", "2025-03-02,Cedar,1"]
    (tmp_path / "log.csv").write_text("\n".join(["Date,Game,Quantity", *rows]))
    report = json.loads(plays(f"{tmp_path}/log.csv --year 2025 --json").stdout)

    def named(games):
        return [(game["name"], game["plays"]) for game in games]

    assert named(report["most_played"]) == [("Birch", 5), ("Cedar", 1)]
    assert named(report["next_h"]) == [("Cedar", 1)]
    assert named(report["five_and_dime"]["nickel"]) == [("Birch", 5)]
    assert named(report["dropped"]) == [("Alder", 2)]


def test_charts(plays, tmp_path):
    log, out = tmp_path / "log.csv", tmp_path / "out.png"
    log.write_text("Date,Game\n2025-03-01,Alder\n")
    for options, tall in (("", False), ("--year 2025", True)):
        assert plays(f"{log} --chart {out} {options}").exit_code == 0
        with Image.open(out) as picture:
            assert (picture.height > picture.width) == tall
    assert "no dated plays in 2020" in str(plays(f"{log} --chart {out} --year 2020").exception)
    assert "another name" in str(plays(f"{log} --chart {log}").exception)
    assert log.read_text().startswith("Date")


def test_the_terminal_is_told_how_to_name_a_column(plays):
    refusal = str(plays("sheets/log-polish-headings.csv").exception)
    assert "--column title=NAME" in refusal and "“Data”, “Gra” and “Zwycięzca”" in refusal
    report = json.loads(plays("sheets/log-polish-headings.csv --column title=gra --json").stdout)
    assert (report["plays"], report["last"]) == (2, "2025-03-21")
    assert "title from “Gra”. Left out: “Zwycięzca”" in report["notes"][0]
    assert json.loads(plays("sheets/log-polish-headings.csv --column title=2 --json").stdout)["plays"] == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--sheet Summary", "lists games, not plays"),
        ("--sheet Log", "no sheet “log”. It has “Summary” and “Games”"),
        ("--column title=Spiel", "no column “Spiel”"),
        ("--column colour=Game", "Before the = comes one of: title"),
        ("--sheet Games --column date=", "lists games, not plays"),
    ],
)
def test_slips_in_sheet_and_column(plays, options, cause):
    assert cause in str(plays(f"sheets/log-behind-summary-sheet.xlsx {options}").exception)


def test_a_shelf_with_no_header(monkeypatch):
    monkeypatch.chdir(CASES)
    arguments = ["stats", "sheets/shelf-no-header.csv", "--column", "title=1", "--column", "plays=2", "--json"]
    report = json.loads(CliRunner().invoke(app, arguments).stdout)
    assert (report["games"], report["plays"]) == (3, 51)


def test_one_page_of_many_says_so_and_logged_minutes_count(plays):
    report = json.loads(plays("sheets/plays-one-page-of-many.xml --json").stdout)
    assert (report["plays"], report["minutes"]) == (2, 90)
    assert "2 of the 250 plays" in report["notes"][0]
    assert not json.loads(plays("plays-page1.xml plays-page2.xml plays-page3.xml --json").stdout)["notes"]
