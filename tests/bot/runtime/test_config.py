import tomllib
from pathlib import Path

import pytest

from bot.runtime.config import Config, load_config, load_tokens
from friendless.errors import FriendlessError

EXAMPLE = Path(__file__).parents[3] / "config.example.toml"


def test_the_example_shows_every_key_with_its_default():
    assert load_config(EXAMPLE) == Config()
    assert {*tomllib.loads(EXAMPLE.read_text()), "health_file"} == set(Config.model_fields)


def test_the_environment_wins(tmp_path, monkeypatch):
    (tmp_path / "c.toml").write_text('workers = 2\nlearning = "Server"\n', encoding="utf-8-sig")
    monkeypatch.setenv("FRIENDLESS_WORKERS", "3")
    config = load_config(tmp_path / "c.toml")
    assert (config.workers, config.learning) == (3, "server")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('databse_url = "hunter2"', "Did you mean database_url?"),
        ('discord_token = "hunter2"', "set DISCORD_TOKEN in the environment"),
        ('workers = "hunter2"', "Fix the setting workers"),
        ("contact = hunter2", "need quotes"),
        (None, "Copy config.example.toml"),
    ],
)
def test_a_mistake_gets_one_line_that_quotes_no_value(tmp_path, text, advice):
    if text:
        (tmp_path / "c.toml").write_text(text)
    with pytest.raises(FriendlessError) as raised:
        load_config(tmp_path / "c.toml")
    message = str(raised.value)
    assert advice in message
    assert "hunter2" not in message
    assert "\n" not in message


def test_tokens_come_from_the_environment_and_then_from_a_file_beside_the_settings(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("DISCORD_TOKEN='a${b}'\r\nBGG_TOKEN=saved\nPOSTGRES_PASSWORD=x", "utf-8-sig")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("BGG_TOKEN", "set")
    tokens = load_tokens(tmp_path / "config.toml")
    assert (tokens.discord_token.get_secret_value(), tokens.bgg_token.get_secret_value()) == ("a${b}", "set")


def test_a_token_is_trimmed_or_refused_unquoted(monkeypatch):
    monkeypatch.setenv("BGG_TOKEN", " hunter2\n")
    assert load_tokens().bgg_token.get_secret_value() == "hunter2"
    monkeypatch.setenv("BGG_TOKEN", "Bearer hunter2")
    with pytest.raises(FriendlessError, match=r"^Fix BGG_TOKEN(?!.*hunter2)"):
        load_tokens()
