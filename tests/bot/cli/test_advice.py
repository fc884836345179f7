from datetime import date

from typer.testing import CliRunner

from bot.cli import app
from bot.cli.advice import as_typed
from storage import backups


def test_commands_are_given_as_the_host_types_them(monkeypatch):
    monkeypatch.setenv("FRIENDLESS_STARTED_AS", "scripts/run")
    advice = "friendless.db is gone. Run: friendless db restore /srv/friendless db/1.backup"
    assert as_typed(advice) == "friendless.db is gone. Run: scripts/run db restore /srv/friendless db/1.backup"


def test_restore_lists_the_daily_backups_when_given_their_folder(tmp_path, monkeypatch):
    file = tmp_path / "club.db"
    monkeypatch.setenv("FRIENDLESS_DATABASE_URL", f"sqlite:///{file}")
    copy = backups.back_up_daily(file, date(2026, 3, 1), 7)
    assert str(copy) in str(CliRunner().invoke(app, ["db", "restore", str(copy.parent)]).exception)
