"""Choosing a language, in `/settings` and in `/setup`."""

from discord.app_commands import Choice

from bot.ui.controls import Option
from friendless.wording import LANGUAGES, N_, gettext, language_name

AS_IN_DISCORD = "discord"  # stored as no choice
_AS_IN_DISCORD = N_("The same language as Discord")

LANGUAGE_CHOICES = [
    Choice(name=_AS_IN_DISCORD, value=AS_IN_DISCORD),
    *(Choice(name=language_name(language), value=language) for language in LANGUAGES),
]


def language_options(chosen: str | None) -> list[Option]:
    """The globe helps someone who cannot read the present language to find the menu."""
    named = {AS_IN_DISCORD: gettext(_AS_IN_DISCORD), **{language: language_name(language) for language in LANGUAGES}}
    return [Option(f"🌐 {name}", value, value == (chosen or AS_IN_DISCORD)) for value, name in named.items()]
