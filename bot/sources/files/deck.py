"""A designer's spreadsheet of cards."""

import re
from collections import Counter
from importlib.resources import files

from bot.sources.files.table import Layout, Number, read_table
from friendless.deck import MAX_CARDS, Card, name_key
from friendless.deck.export import FORMULA_START
from friendless.errors import BadFile
from friendless.shelf.games import clean_title

_MONEY = Number(0, 1_000_000_000)
_AMOUNTS = ("auction price", "store price", "era bonus", "genre bonus")
DECK = Layout(
    name="a deck",
    required=("title", "era", "genre", *_AMOUNTS),
    optional=("author", "copies"),
    numbers={**dict.fromkeys(_AMOUNTS, _MONEY), "copies": Number(0, MAX_CARDS, whole=True)},
    max_rows=MAX_CARDS,
    max_megabytes=5,
    aliases={"auction": "auction price", "store": "store price", "quantity": "copies", "qty": "copies"},
)


def read_deck(data: bytes) -> tuple[Card, ...]:
    table = read_table(data, DECK)
    table = table.where([copies > 0 for copies in table.numbers("copies", blank=1)])
    cards = tuple(
        map(
            Card,
            map(_name, table.texts("title", required=True)),
            [author and _name(author) for author in table.texts("author")],
            table.numbers("auction price"),
            table.numbers("store price"),
            _one_spelling(table.texts("era", required=True)),
            _one_spelling(table.texts("genre", required=True)),
            table.numbers("era bonus"),
            table.numbers("genre bonus"),
            map(int, table.numbers("copies", blank=1)),
        )
    )
    if not cards:
        raise BadFile("The deck has a header but no cards.")
    return cards


def sample_deck() -> bytes:
    """135 public-domain books with invented prices, as CSV."""
    return files("bot").joinpath("samples", "deck.csv").read_bytes()


def _name(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it as a formula."""
    return clean_title(re.sub(rf"(^|;)'(?={FORMULA_START})", r"\1", text))


def _one_spelling(labels: list[str]) -> list[str]:
    """Each label in the commonest of its spellings."""
    names = list(map(_name, labels))
    spellings: dict[str, str] = {}
    for name, _ in Counter(names).most_common():
        spellings.setdefault(name_key(name), name)
    return [spellings[name_key(name)] for name in names]
