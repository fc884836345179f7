"""Choosing a language, in `/settings` and in `/setup`."""

from discord.app_commands import Choice

from bot.ui.controls import Option
from friendless.wording import LANGUAGES, N_, gettext, language_name

AS_IN_DISCORD = "discord"  # stored as no choice
AS_MEMBERS_DISCORD = N_("The same language as Discord")
# Translators: a server has a language of its own in Discord's settings, which need not be the reader's
AS_SERVERS_DISCORD = N_("The server's language in Discord")


def language_choices(as_in_discord: str) -> list[Choice[str]]:
    return [
        Choice(name=as_in_discord, value=AS_IN_DISCORD),
        *(Choice(name=language_name(language), value=language) for language in LANGUAGES),
    ]


def language_options(as_in_discord: str, chosen: str | None) -> list[Option]:
    """The globe helps someone who cannot read the present language to find the menu."""
    named = {AS_IN_DISCORD: gettext(as_in_discord), **{language: language_name(language) for language in LANGUAGES}}
    return [Option(f"🌐 {name}", value, value == (chosen or AS_IN_DISCORD)) for value, name in named.items()]
