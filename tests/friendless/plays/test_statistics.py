from datetime import date

from friendless.plays.files import FileKind, PlayFile
from friendless.plays.review import review
from friendless.plays.span import Span
from friendless.plays.statistics import PlayStatistics, base_game_log, headline
from friendless.shelf.games import Play, Title
from friendless.shelf.titles import typed_id

OLD, NEW = date(2025, 12, 31), date(2026, 1, 1)


def statistics(log, year=None):
    return headline(review(log, Span(year), NEW))


def test_all_time_and_one_year():
    log = {(1, None): 12, (1, NEW): 1, (2, OLD): 2, (2, NEW): 2, (3, NEW): 3}
    assert statistics(log) == PlayStatistics(20, 3, 3, 2, 3, 17, OLD, NEW, 12)
    assert statistics(log, 2026) == PlayStatistics(6, 3, 1, 1, 2, 6, NEW, NEW, 0)
    assert statistics(log, 2020) == PlayStatistics(0, 0, 0, 0, 0, 0, None, None, 0)


def test_ten_by_ten_counts_ten_games():
    assert statistics({(game, NEW): 11 for game in range(12)}).ten_by_ten == 100


def file(kind, title, *plays):
    return PlayFile(kind, tuple(Play(play_id, title.id, day) for play_id, day in plays), (title,))


def test_pages_add_up_by_id_and_other_files_give_their_most():
    go, typed = Title(1, "Go"), Title(typed_id("go"), "go")
    pages = [file(FileKind.BGG_XML, go, (1, NEW), (2, NEW)), file(FileKind.BGG_XML, go, (2, NEW), (3, NEW))]
    sheet = file(FileKind.SHEET, typed, (1, NEW), (2, OLD), (3, OLD))
    shared = file(FileKind.BGSPLAY, go, (9, NEW))
    expansion = file(FileKind.SHEET, Title(2, "Go: More", expansion=True), (1, NEW))
    assert base_game_log([*pages, sheet, sheet, shared, expansion])[0] == {(1, NEW): 3, (1, OLD): 2}


def test_a_title_that_two_games_share_joins_neither():
    titles = [Title(1, "Uprising"), Title(2, "Uprising"), Title(typed_id("Uprising"), "Uprising")]
    log, _ = base_game_log([file(FileKind.SHEET, title, (1, NEW)) for title in titles])
    assert log == {(title.id, NEW): 1 for title in titles}
