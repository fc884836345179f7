"""The columns that name a game, which sheets of games and sheets of plays share."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from bot.sources.files import spans
from bot.sources.files.limits import too_many_games
from bot.sources.files.table import Number, Table
from friendless.errors import BadFile
from friendless.shelf.games import MAX_COUNT, MAX_ID, Game, Title, clean_title
from friendless.shelf.titles import typed_id
from friendless.wording import gettext, number

MAX_MEGABYTES = 25
MAX_TYPED_CHARACTERS = 4_000_000
BGG_LINK = re.compile(r"(?:https?://)?(?:www\.)?boardgamegeek\.com/boardgame(?:expansion)?/([0-9]{1,9})(?![0-9])")
NUMBERS = {"bgg id": Number(0, MAX_ID, whole=True), "plays": Number(0, MAX_COUNT, whole=True)}
BLANKS = frozenset(["-", "–", "—", "n/a", "N/A", "#N/A"])
DITTO = frozenset(['"', "”", "“", "„", "〃", "ditto", "dito", "idem"])

# A spreadsheet runs a cell that starts with =, +, @ or -, and one set to split on semicolons starts a cell after each.
_FORMULA = r"""(?=['" ]*[=+@-])"""
# What is in a title's place in an empty row, a sum, or the rules and fences of a table pasted from Markdown.
_NO_TITLE = re.compile(
    r"|[-–—]|#?n/a|(?:grand |gesamt)?(?:totals?|summe)(?::?|(?: \w+)?: ?\d+)|:?-{3,}:?|```\w*", re.IGNORECASE
)
_EXPANSION = re.compile("expansi[oó]n|erweiterung|extension", re.IGNORECASE)
_OTHER_GAME_AFTER = 5  # years between two games of one title


def _reads_as_no_title(text: str) -> bool:
    """But as an empty cell, a sum or a ditto mark, once its apostrophes are gone."""
    bare = text.lstrip("'")
    return bare in DITTO or bool(_NO_TITLE.fullmatch(bare))


def guarded(title: str) -> str:
    """With the apostrophes that keep it text in a spreadsheet."""
    if _reads_as_no_title(title):
        return f"'{title}"
    return re.sub(rf"(^|;){_FORMULA}", r"\1'", title)


def unguarded(cell: str) -> str:
    if "'" not in cell:
        return cell
    if _reads_as_no_title(cell):
        return cell[1:]
    return re.sub(rf"(^|;)'{_FORMULA}", r"\1", cell)


def game_rows(table: Table) -> Table:
    """Without the rows that name no game, such as a sum at the foot."""
    rows = zip(table.texts("title"), table.texts("bgg id"), strict=True)
    return table.where([bgg_id[:1].isdigit() or not _NO_TITLE.fullmatch(title) for title, bgg_id in rows])


def names(table: Table) -> list[str]:
    return table.parsed("title", lambda cell: clean_title(unguarded(cell)))


def ids(table: Table, titles: list[str], most: int) -> list[int]:
    """BGG's id, or else the one that the title gives."""
    known = list(map(int, table.numbers("bgg id", blank=0)))
    if "link" in table.columns:
        links = table.parsed("link", BGG_LINK.match)
        known = [bgg_id or (int(link[1]) if link else 0) for bgg_id, link in zip(known, links, strict=True)]
    games = {bgg_id or title for bgg_id, title in zip(known, titles, strict=True)}
    if len(games) > most:
        raise too_many_games(most)
    typed = typed_ids(title for title in games if isinstance(title, str))
    return [bgg_id or typed[title] for bgg_id, title in zip(known, titles, strict=True)]


def told_apart(titles: Sequence[str], game_ids: Sequence[int], years: Sequence[int | None]) -> list[str]:
    """A game with no BGG id that came out long after another of its title has its year added."""
    first: dict[int, int] = {}
    for game_id, year in zip(game_ids, years, strict=True):
        if year and game_id < 0:
            first[game_id] = min(year, first.get(game_id, year))
    return [
        clean_title(f"{title} ({year})") if year and year >= first.get(game_id, year) + _OTHER_GAME_AFTER else title
        for title, game_id, year in zip(titles, game_ids, years, strict=True)
    ]


def title_of(game: Game) -> Title:
    return Title(game.id, game.name, game.year, game.original_name, game.expansion)


def typed_ids(titles: Iterable[str]) -> dict[str, int]:
    """The id of each title. It is worked out letter by letter, and one character can stand for 18."""
    different, length = dict.fromkeys(titles), 0
    for title in different:
        length += len(unicodedata.normalize("NFKD", title))
        if length > MAX_TYPED_CHARACTERS:
            sentence = gettext("Together, the titles have more characters than the limit of {limit}.")
            raise BadFile(sentence.format(limit=number(MAX_TYPED_CHARACTERS)))
    return {title: typed_id(title) for title in different}


def play_counts(table: Table, blank: int) -> list[int]:
    return list(map(int, table.without("plays", "xX× ").numbers("plays", blank=blank)))


def minutes(table: Table) -> list[int | None]:
    if "hours" in table.columns:
        return table.parsed("hours", lambda cell: spans.minutes(cell, in_hours=True))
    return table.parsed("minutes", spans.minutes)


def expansions(table: Table) -> list[bool]:
    kinds = table.parsed("itemtype", _EXPANSION.search)
    return [flag or bool(kind) for flag, kind in zip(table.flags("expansion", lenient=True), kinds, strict=True)]
