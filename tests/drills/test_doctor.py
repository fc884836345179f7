"""`friendless doctor`, as a real process."""

import os
import re
import socket
import subprocess
import sys

import pytest
from PIL import Image

from bot import checkup
from bot.runtime.config import Config
from friendless.errors import FriendlessError
from storage.database import Database
from storage.upgrade import upgrade
from tests.drills import payloads
from tests.drills.fake_discord import FakeDiscord
from tests.drills.processes import ROOT, connected, open_host


async def examine(host, **changes):
    """The exit code, and each check's verdict and text."""
    doctor = await host.run("doctor", **changes)
    lines = [re.fullmatch(r"(ok|FIX|skip) +([\w ]+): (.*)", line) for line in doctor.output.splitlines()]
    assert all(lines), doctor.output
    return doctor.exit_code, {line[2]: f"{line[1]} {line[3]}" for line in lines}


async def test_all_is_well_before_the_first_start_and_beside_a_running_bot(host):
    Image.new("RGB", (4, 4)).save(host.folder / "logo.png")
    code, checks = await examine(host, bgg_logo="logo.png")
    assert code == 0
    assert ", ".join(checks) == "Settings, Fonts, DISCORD_TOKEN, Installation, BGG_TOKEN, BGG logo, Database, Backups"
    assert "kept for 7 days" in checks["Backups"]
    assert all(text.startswith("ok") for text in checks.values())
    assert "oauth2/authorize" in checks["DISCORD_TOKEN"]
    assert not host.database_file.exists()

    await connected(host)
    code, checks = await examine(host, BGG_TOKEN="")
    assert code == 0
    assert checks["Database"].startswith("ok format")
    assert "/import" in checks["BGG_TOKEN"]
    assert re.match("ok .*set bgg_logo", checks["BGG logo"])


async def test_each_fault_is_named_with_its_fix(host):
    host.database_file.write_bytes(b"not a database" * 100)
    wrong = {"DISCORD_TOKEN": "wrong-token", "BGG_TOKEN": "wrong-token", "health_file": "missing/health.json"}
    code, checks = await examine(host, **wrong)
    assert code == 1
    assert re.match("FIX .*health_file", checks["Settings"])
    assert re.match("FIX Discord rejected .*Reset Token", checks["DISCORD_TOKEN"])
    assert re.match("FIX BoardGameGeek rejected .*boardgamegeek.com/applications", checks["BGG_TOKEN"])
    assert re.match("FIX .*set bgg_logo", checks["BGG logo"])
    assert re.match("FIX .*damaged.*restore a backup", checks["Database"])
    assert "wrong-token" not in str(checks)


async def test_servers_that_do_not_answer(host):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        code, checks = await examine(
            host,
            discord_url=f"http://{address}",
            bgg_url=f"http://{address}/",
            database_url=f"postgresql://bot:hunter2@{address}/bot",
        )
    assert code == 1
    assert re.match("FIX Discord cannot be reached.*network", checks["DISCORD_TOKEN"])
    assert re.match("FIX BoardGameGeek .*bgg_url", checks["BGG_TOKEN"])
    assert re.match(r"FIX .*(database_url|\[postgres\])", checks["Database"])
    assert "hunter2" not in str(checks)


async def test_a_mistyped_setting_is_reported_once(host):
    (host.folder / "config.toml").write_text('lerning = "off"')
    code, checks = await examine(host, DISCORD_TOKEN="")
    assert code == 1
    assert re.match("FIX .*Did you mean learning", checks["Settings"])
    assert checks["DISCORD_TOKEN"].startswith("FIX Set DISCORD_TOKEN")
    assert checks["Database"] == checks["BGG_TOKEN"] == "skip see above"


async def test_a_database_from_a_newer_release(host):
    async with Database(f"sqlite:///{host.database_file}") as database:
        await upgrade(database)
        async with database.write() as db:
            await db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    code, checks = await examine(host)
    assert code == 1
    assert re.match("FIX .*newer release.*Upgrade Friendless", checks["Database"])


@pytest.mark.long
def test_a_missing_font(tmp_path):
    """In a new interpreter, as the launcher has loaded the fonts already. With no tokens it makes no requests."""
    (tmp_path / "noto_cjk_sans_jp_regular.py").write_text("FONT_PATH = 'gone.otf'")
    command = [sys.executable, "-c", "from bot.cli import main; main()", "doctor"]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    doctor = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (doctor.returncode, doctor.stderr) == (1, "")
    assert "FIX   Fonts: A font is missing. Reinstall" in doctor.stdout
    assert "ok    Database" in doctor.stdout


def installing(*scopes):
    return {"integration_types_config": {"0": {"oauth2_install_params": {"scopes": scopes, "permissions": "0"}}}}


@pytest.mark.parametrize(
    ("portal", "verdict"),
    [
        (installing("applications.commands"), "FIX .*without the bot.*/installation"),
        (installing("applications.commands", "bot"), "ok Public Bot is on"),
        ({"bot_public": False}, "ok Public Bot is off"),
        ({"bot_require_code_grant": True}, "FIX .*Code Grant"),
    ],
)
async def test_the_portals_install_settings(launch, tmp_path, monkeypatch, portal, verdict):
    application = payloads.application() | portal
    monkeypatch.setattr(payloads, "application", lambda: application)
    async with open_host(launch, tmp_path, FakeDiscord()) as host:
        _, checks = await examine(host, BGG_TOKEN="")
    assert re.match(verdict, checks["Installation"])


async def test_an_old_sqlite(tmp_path, monkeypatch):
    config = Config(database_url=f"sqlite:///{tmp_path}/club.db")
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 35, 0))
    assert "will be made" in await checkup.check_database(config)
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(FriendlessError, match=r"needs 3\.35"):
        await checkup.check_database(config)
