"""Commands' descriptions and choices in each language. The names of commands and options stay in English."""

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Place

from friendless.wording import gettext, known_language, speaking

_NAMES = (Place.command_name, Place.group_name, Place.parameter_name)


class Translator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        language = known_language(locale.value)
        if not language or context.location in _NAMES:
            return None
        with speaking(language):
            translated = gettext(string.message)
        return translated if translated != string.message else None
