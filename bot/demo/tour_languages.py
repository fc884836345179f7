"""The tour's chapter on choosing a language."""

from typing import Any

from simcord import ResponseMessage

from bot.demo.tour_steps import Tour
from bot.demo.transcript import components
from bot.ui.languages import AS_IN_DISCORD
from friendless.wording import known_language, language_name


def is_language_menu(control: dict[str, Any]) -> bool:
    return any(option["value"] == AS_IN_DISCORD for option in control.get("options", []))


async def chapter(tour: Tour) -> None:
    """Another language, for one member and then for the server's posts"""
    you, other = tour.you, "de" if known_language(tour.stage.language) == "fr" else "fr"
    name = language_name(other)

    panel, *_ = await tour.type(you, "settings")
    await _choose(tour, panel, other, f"🌐 {name}")
    await _choose(tour, panel, AS_IN_DISCORD, "goes back to Discord's language")

    panel, *_ = await tour.type(you, "setup")
    await _choose(tour, panel, other, f"🌐 {name}")
    tour.transcript.step(f"{you.name} shares a leaderboard, which the channel reads in 🌐 {name}")
    await tour.note(you, await you.slash(tour.stage.channel, "leaderboard", share=True))
    await _choose(tour, panel, AS_IN_DISCORD, "goes back to Discord's language")


async def _choose(tour: Tour, panel: ResponseMessage, language: str, told_as: str) -> None:
    """The menu is found by its options, since its wording is about to change."""
    await tour.choose_in(tour.you, panel, next(filter(is_language_menu, components(panel))), [language], told_as)
