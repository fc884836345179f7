"""A plain list of titles, one to a line, as it is typed or pasted."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from bot.sources.files.game_columns import typed_ids, unguarded
from bot.sources.files.headings import is_title_heading
from bot.sources.files.sheets import DELIMITERS, lines
from bot.sources.files.table import MAX_SHEET_ROWS
from friendless.errors import BadFile
from friendless.shelf.games import MAX_GAMES, MAX_TITLE, Game, clean_title, merge_copies
from friendless.text import shorten
from friendless.wording import gettext, number

# A number is a bullet only with its dot or bracket and a space: 7 Wonders and 1830 are titles.
_BULLET = re.compile(r"^(?:[-*+–—>] +|[•·◦▪●☐☑✓✔] *|\(?\d{1,3}[.)] +|\d{1,3}\t)?(?:\[[ xX]?\] +)?")
_CAPTION = re.compile(r"#+ .*|.*\w:|[-=_*~]{3,}|```\w*|[-*•]")
_CODE = re.compile(r"""[{}]|"\w+": |://|</|\w ?= ?\S|\w@\w+\.\w|^(?:import|def|from) [a-z_.]+\b""")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d\d")
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 20_000


def read_titles(text: str) -> tuple[Game, ...]:
    return games_of(lines(text))


def games_of(rows: Iterable[str]) -> tuple[Game, ...]:
    """Each title once, in its first spelling."""
    entries = list(islice(filter(None, map(str.strip, islice(rows, MAX_SHEET_ROWS))), MAX_GAMES + 1))
    if len(entries) > MAX_GAMES:
        raise BadFile(gettext("The list has more lines than the limit of {limit}.").format(limit=number(MAX_GAMES)))
    if long := [entry for entry in entries if len(entry) > MAX_TITLE]:
        raise _not_titles(gettext("“{text}” is too long for a title.").format(text=shorten(clean_title(long[0]), 40)))
    entries = [_BULLET.sub("", entry).strip(DELIMITERS + " ") for entry in entries]
    for place, entry in enumerate(entries[:3]):
        if is_title_heading(entry):
            entries = entries[place + 1 :]
            break
    entries = [entry for entry in entries if entry and not _CAPTION.fullmatch(entry)]
    if not entries:
        raise _not_titles(gettext("There are no titles here."))
    _check_are_titles(entries[:_SAMPLE_LINES])
    ids = typed_ids(clean_title(unguarded(_unquoted(entry))) for entry in entries)
    return merge_copies(Game(game_id, title, 0) for title, game_id in ids.items())


def _not_titles(cause: str) -> BadFile:
    # Translators: headings are understood in your language too, so translate “Game”, “Title” and “Date”
    return BadFile(cause + " " + gettext("Give one title on each line, or a sheet with a column headed “Game”."))


def _unquoted(entry: str) -> str:
    """A spreadsheet saves a title that holds a comma in quotation marks."""
    quoted = re.fullmatch(r'"((?:[^"]|"")+)"', entry)
    return quoted[1].replace('""', '"') if quoted else entry


def _check_are_titles(entries: list[str]) -> None:
    if any(re.search(r"[\x00-\x08\x0e-\x1f]", entry) for entry in entries):
        raise _not_titles(gettext("This is not plain text."))
    if sum(_is_sentence(entry) or bool(_CODE.search(entry)) for entry in entries) > len(entries) / 3:
        raise _not_titles(gettext("This reads as prose or code, not as titles."))
    if sum(bool(_DATE.search(entry)) for entry in entries) > len(entries) / 2:
        raise BadFile(
            gettext("This looks like a list of plays. It needs a column headed “Date” and one headed “Game”.")
        )
    if is_table("\n".join(entries)):
        raise _not_titles(gettext("This looks like a table, but no column is headed “Game” or “Title”."))


def is_table(text: str) -> bool:
    """Whether most of the first lines have the same number of separators, with something on both sides."""
    rows = [row for row in re.sub('"[^"]*"', "x", text[:_SAMPLE_CHARACTERS]).splitlines() if row.strip()]
    for delimiter in DELIMITERS if rows else ():
        [(separators, alike)] = Counter(row.count(delimiter) for row in rows).most_common(1)
        several = sum(delimiter in row.strip(DELIMITERS + " ") for row in rows)
        if separators and alike >= 0.6 * len(rows) and several >= max(2, len(rows) / 4):
            return not (delimiter == "\t" and separators == 1 and all(_BULLET.sub("", row) != row for row in rows))
    return False


def _is_sentence(entry: str) -> bool:
    words = entry.split()
    lower_case = sum(word.islower() for word in words)
    ends = entry.endswith(".") and not entry.endswith("..") and words[-1].islower()
    return (ends and len(words) >= 3) or (lower_case >= 8 and lower_case > 0.6 * len(words))
