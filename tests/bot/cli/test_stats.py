import asyncio
import json
import os
import subprocess
import sys

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app, main
from bot.demo.fake_bgg import TOKEN, FakeBgg
from tests.support import case, csv_file, games


def own_process(*arguments, cwd, **environment):
    command = [sys.executable, "-c", "from bot.cli import main; main()", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=os.environ | environment, check=False)


@pytest.fixture
def friendless(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def export(tmp_path):
    (tmp_path / "shelf.csv").write_bytes(csv_file(games(12, 10, 3, 1, 0, 0) + games(0, first_id=7, expansion=True))[1])
    return tmp_path / "shelf.csv"


def test_json_and_chart(friendless, export, tmp_path):
    report = json.loads(friendless("stats", export, "--json", "--chart", "out.png").stdout)
    expected = {"games": 6, "expansions": 1, "plays": 26, "unplayed": 2, "tens": 2, "friendless": 1, "h_index": 3}
    expected |= {"cfm": 2.0699, "utilisation": 0.4626, "mean_plays": 26 / 6, "lambda": 0.3}
    assert {key: report[key] for key in expected} == pytest.approx(expected, abs=5e-5)
    assert report["plan"] == [{"id": 4, "name": "Game 4", "plays": 1}]
    assert [game["plays"] for game in report["most_played"]] == [12, 10, 3, 1]
    with Image.open(tmp_path / "out.png") as picture:
        assert picture.size == (800, 500)


def test_options_and_the_text_report(friendless, export):
    assert "2.39 (plain mean 4.33; λ 0.2303 (extstats))" in friendless("stats", export, "--lambda", "extstats").stdout
    report = json.loads(friendless("stats", export, "--json", "--expansions").stdout)
    assert (report["games"], report["base_games"], report["friendless"]) == (7, 6, -1)


def test_xml_that_cannot_tell_expansions_apart_says_so(friendless, tmp_path):
    (tmp_path / "c.xml").write_bytes(case("duplicates.xml"))
    assert "does not tell expansions from games" in friendless("stats", "c.xml").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.csv"], "missing.csv"),
        ([], "either a file or --user"),
        (["--user", "ann"], "BGG_TOKEN"),
        (["shelf.csv", "--lambda", "nan"], "must be a number"),
        (["shelf.csv", "--chart", "shelf.csv"], "another name"),
    ],
)
def test_an_error_is_one_line(export, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(export.parent)
    monkeypatch.setattr(sys, "argv", ["friendless", "stats", *arguments])
    with pytest.raises(SystemExit) as stop:
        main()
    assert cause in stop.value.code
    assert ("\n" in stop.value.code, *capsys.readouterr()) == (False, "", "")


def test_an_error_goes_to_standard_error_and_fails_the_command(tmp_path):
    result = own_process("stats", "missing.csv", cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "missing.csv" in result.stderr


async def test_fetching_a_user(tmp_path):
    async with FakeBgg().running() as site:
        site.add("ann b", games(173, 0, 0)).queued = 1
        settings = {"BGG_TOKEN": TOKEN, "FRIENDLESS_BGG_URL": site.url, "FRIENDLESS_BGG_INTERVAL_SECONDS": "0"}
        result = await asyncio.to_thread(own_process, "stats", "--user", "ann b", "--json", cwd=tmp_path, **settings)
    assert json.loads(result.stdout)["friendless"] == -1
    assert "queued" in result.stderr
