import csv
import io
from datetime import date

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.sources.files.export import plays_csv, shelf_csv
from bot.sources.files.upload import read_upload
from friendless.plays.ledger import tally
from friendless.shelf.games import NO_MARKS, Game, Marks, clean_title
from friendless.shelf.titles import typed_id
from tests.support import HOSTILE

AWKWARD = [
    HOSTILE,
    "=2+2",
    "+1",
    "@A1",
    "-",
    "'=x",
    "a;=b",
    'c;"=b',
    '"',
    "a|b|c|d|e|f",
    "1830",
    "game",
    "Total",
    "N/A",
    "---",
    "```",
    "—",
]
titles = st.sampled_from(AWKWARD) | st.text("ab1 ,;|\"'=+-@\\~é囲", max_size=12).map(clean_title)


def test_every_field_and_mark_comes_back():
    art = "https://cf.geekdo-images.com/pic1.jpg"
    games = (
        Game(1, "Igo", 1200, False, 7.125, 6.93412, 2, 5, 45, True, False, True, (2, 3, 4), (3, 4), 1999, "=Go", art),
        Game(2, "Igo: More", 0, expansion=True, for_trade=True),
        Game(typed_id("Ours"), "Ours", 3),
    )
    marks = Marks(frozenset([1]), frozenset([2, typed_id("Ours")]), frozenset([2]))
    shelf = read_upload(shelf_csv(games, marks))
    assert (shelf.games, shelf.marks, shelf.counts_known, shelf.expansions_known) == (games, marks, True, True)


def test_the_file_of_plays():
    data = plays_csv({(5, date(2026, 1, 2)): 2, (-7, None): 1}, {5: "Go", -7: "=Ours"})
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["date", "game", "bgg id", "plays", "number of players", "result", "score"],
        ["", "'=Ours", "", "1", "", "", ""],
        ["2026-01-02", "Go", "5", "2", "", "", ""],
    ]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(titles, min_size=1, max_size=6, unique_by=typed_id), st.booleans())
@example(AWKWARD, True)
@example(AWKWARD, False)
def test_any_title_comes_back_and_is_never_a_formula(names, typed):
    games = tuple(Game(typed_id(name) if typed else number, name, number) for number, name in enumerate(names, 1))
    log = {(game.id, day): game.plays for game in games for day in (None, date(2026, 2, 1))}
    by_id = {game.id: game.name for game in games}
    shelf, plays = shelf_csv(games, NO_MARKS), plays_csv(log, by_id)
    assert read_upload(shelf).games == games
    file = read_upload(plays)
    assert (tally(file.plays), {title.id: title.name for title in file.titles}) == (log, by_id)
    for delimiter in ",;":
        rows = csv.reader(io.StringIO((shelf + plays).decode()), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]
