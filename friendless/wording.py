"""Words in the reader's language: whole sentences through gettext, and lists, numbers and days through Babel.

    gettext("{game} is in the cupboard.").format(game=name)
    ngettext("It has {count} copy.", "It has {count} copies.", copies).format(count=number(copies))

Call these when a message is made, never at import: mark a constant with `N_`, and pass it to `gettext` later.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TypeVar

from babel import Locale, dates, lists, numbers

from friendless.pseudo import PSEUDO, PseudoTranslations

Result = TypeVar("Result")

ENGLISH = "en"
CATALOGUES = Path(__file__).parent / "locales"  # a LANGUAGE.po for each translation
LANGUAGES = (ENGLISH, *sorted(file.stem for file in CATALOGUES.glob("*.po")))

_language: ContextVar[str] = ContextVar("language", default=ENGLISH)


def spoken() -> str:
    return _language.get()


def speak(language: str) -> None:
    """For the rest of this task alone, so that replies in two languages can be under way at once."""
    _language.set(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def in_language(language: str, work: Callable[[], Result]) -> Result:
    """For work that is handed to another process, which knows nothing of this one's language."""
    with speaking(language):
        return work()


def known_language(tag: str | None) -> str | None:
    """Ours for a tag such as Discord's `es-419`, if we have one."""
    language = (tag or "").partition("-")[0]
    return language if language in (*LANGUAGES, PSEUDO) else None


def language_name(language: str) -> str:
    """In that language, so that whoever reads it can find it."""
    return (Locale.parse(_without_pseudo(language)).language_name or language).capitalize()


def _without_pseudo(language: str) -> str:
    return ENGLISH if language == PSEUDO else language


def locale() -> Locale:
    return _locale(spoken())


@cache
def _locale(language: str) -> Locale:
    """The source's English is British: the day comes before the month."""
    return Locale.parse("en_GB" if _without_pseudo(language) == ENGLISH else language)


@cache
def _translations(folder: Path, language: str) -> NullTranslations:
    """Compiled on first use, so that a mended .po file needs no build step."""
    file = folder / f"{language}.po"
    if not file.exists():
        return PseudoTranslations() if language == PSEUDO else NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with file.open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def load_languages() -> None:
    """Reading a catalogue is too slow for the event loop, so the bot does it as it starts."""
    for language in LANGUAGES:
        _translations(CATALOGUES, language)


def gettext(sentence: str) -> str:
    return _translations(CATALOGUES, spoken()).gettext(sentence) if sentence else ""  # "" names the file's header


def pgettext(context: str, sentence: str) -> str:
    """For a short text that English spells alike in two senses, such as the verb and the noun "play"."""
    return _translations(CATALOGUES, spoken()).pgettext(context, sentence)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(CATALOGUES, spoken()).ngettext(singular, plural, count)


def N_(sentence: str) -> str:
    """Marks a sentence for the catalogues, and leaves its translation for later."""
    return sentence


class Deferred:
    """A sentence that is worded each time it is read: for an error that several readers share, or that a thread raises.

    Mark the sentence with `N_`. Whole numbers among the values are written in the reader's way too.
    """

    def __init__(self, sentence: str, **values: object) -> None:
        self._sentence, self._values = sentence, values

    def __str__(self) -> str:
        values = {name: number(value) if isinstance(value, int) else value for name, value in self._values.items()}
        return gettext(self._sentence).format(**values)


def number(value: float, decimals: int = 0) -> str:
    """With a real minus sign, which is harder to miss than a hyphen."""
    pattern = "#,##0." + "0" * decimals if decimals else "#,##0"
    rounded = round(float(value), decimals) + 0  # which turns -0.0 into 0.0
    return numbers.format_decimal(rounded, pattern, locale=locale()).replace("-", "−")


def short_number(value: float, decimals: int = 2) -> str:
    """Without trailing zeros: `7`, `7.5`."""
    return numbers.format_decimal(float(value), "#,##0." + "#" * decimals, locale=locale()).replace("-", "−")


def decimal_mark() -> str:
    return numbers.get_decimal_symbol(locale())


def percent(share: float) -> str:
    """`71%`, of 0.71."""
    return numbers.format_percent(round(100 * share) / 100, locale=locale())


def and_list(items: Sequence[str], more: int = 0) -> str:
    """`a, b and c`, or `a, b and 3 more`."""
    # Translators: the last item of a list, as in "Ann, Bo and 3 more"
    rest = [ngettext("{count} more", "{count} more", more).format(count=number(more))] if more else []
    return lists.format_list([*items, *rest], locale=locale())


def first_few(items: Sequence[str], most: int) -> str:
    return and_list(items[:most], len(items[most:]))


def or_list(items: Sequence[str]) -> str:
    return lists.format_list(list(items), "or", locale=locale())


def day_name(day: date, with_year: bool = False) -> str:
    """`Thu 1 Jan`."""
    return dates.format_skeleton("yMMMEd" if with_year else "MMMEd", day, locale=locale())


def date_name(day: date, with_year: bool = True) -> str:
    """`1 Jan 2026`."""
    return dates.format_skeleton("yMMMd" if with_year else "MMMd", day, locale=locale())


def days_name(first: date, last: date) -> str:
    """`23–29 Mar 2026`."""
    if first == last:
        return date_name(first)
    return dates.format_interval(first, last, "yMMMd", locale=locale()).replace("\u2009", "")


def month_name(month: int, short: bool = False) -> str:
    return str(dates.get_month_names("abbreviated" if short else "wide", "stand-alone", locale())[month])


def month_and_year(day: date, short: bool = False) -> str:
    """`March 2026`."""
    return dates.format_skeleton("yMMM" if short else "yMMMM", day, locale=locale())


def weekday_name(weekday: int, short: bool = False) -> str:
    """Monday is 0."""
    return str(dates.get_day_names("abbreviated" if short else "wide", "stand-alone", locale())[weekday])
