"""The tour's chapter on choosing a language."""

from typing import Any

from bot.ui.languages import AS_IN_DISCORD


def is_language_menu(control: dict[str, Any]) -> bool:
    return any(option["value"] == AS_IN_DISCORD for option in control.get("options", []))
