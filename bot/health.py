"""The running bot's state, left in a file for `friendless health` to read."""

import json
import time
from pathlib import Path

SILENT_SECONDS = 180


def record(file: Path, problems: list[str]) -> None:
    partial = file.with_name(file.name + ".partial")
    partial.write_text(json.dumps({"at": time.time(), "problems": problems}))
    partial.replace(file)


def problems(file: Path) -> list[str]:
    try:
        state = json.loads(file.read_text())
    except (OSError, ValueError):
        return [f"the bot is not running: there is no report at {file}"]
    if (silence := time.time() - state["at"]) > SILENT_SECONDS:
        return [f"the bot has not reported for {silence:.0f} seconds"]
    return list(state["problems"])
