"""Writing the files that `friendless init` leaves in the bot's folder."""

import getpass
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path

import dotenv
import tomlkit

from bot.runtime.config import DEFAULT_FILE, TOKENS_FILE, read_tokens_file

UNIT_FILE = Path("friendless.service")
_NEW_CONFIG = "# Friendless's settings. config.example.toml, in its source, explains every key.\n"
_NEW_TOKENS = "# Secret: whoever has these tokens can act as your bot.\n"
_UNIT = """\
[Unit]
Description=Friendless, a Discord bot for board-game clubs
Wants=network-online.target
After=network-online.target

[Service]
User={user}
WorkingDirectory={folder}
ExecStart="{python}" -P -m bot.cli run
Restart=always
RestartSec=15
# The bot ends its own workers, once their replies are finished.
KillMode=mixed
NoNewPrivileges=true
UMask=0077

[Install]
WantedBy=multi-user.target
"""


def saved_values() -> dict[str, str]:
    """Tokens by their names in capitals, and settings by their keys."""
    settings = tomllib.loads(DEFAULT_FILE.read_text("utf-8-sig")) if DEFAULT_FILE.exists() else {}
    return {key: str(value) for key, value in settings.items()} | read_tokens_file(TOKENS_FILE)


def save_values(values: Mapping[str, str]) -> None:
    """An empty value removes its line. Other lines and comments stay. Only the files' owner can then read them."""
    for file, heading in ((DEFAULT_FILE, _NEW_CONFIG), (TOKENS_FILE, _NEW_TOKENS)):
        if not file.exists():
            file.touch(mode=0o600)
            file.write_text(heading, "utf-8")
        file.chmod(file.stat().st_mode & 0o700)
    for key, value in values.items():
        if key.isupper() and value:
            dotenv.set_key(TOKENS_FILE.resolve(), key, value)
        elif key.isupper():
            dotenv.unset_key(TOKENS_FILE.resolve(), key)
        else:
            settings = tomlkit.parse(DEFAULT_FILE.read_text("utf-8-sig"))
            if value:
                settings[key] = value
            else:
                del settings[key]
            DEFAULT_FILE.write_bytes(tomlkit.dumps(settings).encode())


def systemd_unit() -> str:
    """It runs this installation, as this user, in this folder."""
    values = {"user": getpass.getuser(), "folder": str(Path.cwd()), "python": sys.executable}
    return _UNIT.format(**{name: value.replace("%", "%%") for name, value in values.items()})
