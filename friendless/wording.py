"""Words in the reader's language: whole sentences through gettext, and lists, numbers and days through Babel.

    gettext("{game} is in the cupboard.").format(game=name)
    ngettext("It has {count} copy.", "It has {count} copies.", copies).format(count=number(copies))

Call these when a message is made, never at import: mark a constant with `N_`, and pass it to `gettext` later.
"""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import Locale, dates, lists, numbers

ENGLISH = "en_GB"  # the language of the source: the day comes before the month
CATALOGUES = Path(__file__).parent / "locales"  # a LANGUAGE.po for each translation

_language: ContextVar[str] = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For this task alone, so that replies in two languages can be under way at once."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def locale() -> Locale:
    return Locale.parse(_language.get())


@cache
def _translations(file: Path) -> NullTranslations:
    """Compiled on first use, so that a mended .po file needs no build step."""
    if not file.exists():
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with file.open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def _spoken() -> NullTranslations:
    return _translations(CATALOGUES / f"{locale().language}.po")


def gettext(sentence: str) -> str:
    return _spoken().gettext(sentence)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _spoken().ngettext(singular, plural, count)


def N_(sentence: str) -> str:
    """Marks a sentence for the catalogues, and leaves its translation for later."""
    return sentence


def number(value: float, decimals: int = 0) -> str:
    return numbers.format_decimal(value, "#,##0." + "0" * decimals if decimals else "#,##0", locale=locale())


def and_list(items: Sequence[str]) -> str:
    """`a, b and c`."""
    return lists.format_list(list(items), locale=locale())


def day_name(day: date, with_year: bool = False) -> str:
    """`Thu 1 Jan`."""
    return dates.format_skeleton("yMMMEd" if with_year else "MMMEd", day, locale=locale())
