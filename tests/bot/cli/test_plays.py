import json
from pathlib import Path

import pytest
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
        ("bgstats-expansion-plays.json", [5, 3, 3, 1, 2, 5, "2024-03-01", "2024-03-01", 0]),
    ],
)
def test_json(plays, arguments, figures):
    report = json.loads(plays(f"{arguments} --json").stdout)
    assert [report[key] for key in KEYS] == figures


def test_the_report_notes_unreadable_dates(plays):
    report = plays("logs/month-names.csv").stdout
    assert "4 (1 undated)" in report
    assert "Harbour Lights (2) and 1830 (2)" in report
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
