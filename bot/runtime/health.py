"""The running bot's state, left in a file for `friendless health` to read."""

import json
import os
import time
from pathlib import Path

from friendless.errors import FriendlessError

SILENT_SECONDS = 180


def require_writable(file: Path) -> None:
    paths = [file.parent, file] if file.exists() else [file.parent]
    if file.is_dir() or not file.parent.is_dir() or not all(os.access(path, os.W_OK) for path in paths):
        raise FriendlessError(
            f"Cannot write to {file}. Set health_file to a file in a folder that this user can write."
        )


def record(file: Path, problems: list[str]) -> None:
    partial = file.with_name(f"{file.name}.{os.getpid()}.partial")  # two bots may have kept the default name
    partial.write_text(json.dumps({"at": time.time(), "pid": os.getpid(), "problems": problems}))
    partial.replace(file)


def problems(file: Path) -> list[str]:
    try:
        state = json.loads(file.read_text())
    except (OSError, ValueError):
        return [f"the bot is not running: there is no report at {file}"]
    if "pid" in state and _has_ended(state["pid"]):
        return ["the bot is not running: it ended without stopping cleanly"]
    if (silence := time.time() - state["at"]) > SILENT_SECONDS:
        return [f"the bot has not reported for {silence:.0f} seconds"]
    return list(state["problems"])


def _has_ended(pid: int) -> bool:
    if os.name == "posix":  # on Windows, signal 0 is Ctrl-C
        try:
            os.kill(pid, 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
    return False
