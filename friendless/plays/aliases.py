"""A game that was known only by its title keeps its plays when it turns out to be one of BGG's."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields, replace
from datetime import date

from friendless.plays.details import added_up
from friendless.plays.evidence import ReportKind, combined
from friendless.plays.files import PlayFile
from friendless.plays.ledger import Ledger
from friendless.plays.record import Record
from friendless.shelf.games import Game, Marks, Shelf, Title, merge_copies
from friendless.shelf.namesakes import Namesakes
from friendless.shelf.titles import is_typed

Aliases = Mapping[int, int]  # a typed id: what the game turned out to be


def matches(typed: Collection[int], known: Iterable[Game | Title]) -> dict[int, int]:
    """Each typed game whose title is that of exactly one known game. A title that is only close is no match."""
    namesakes = Namesakes(known if typed else ())
    return {game_id: found for game_id in typed if (found := namesakes.only(game_id))}


def without_chains(aliases: Aliases) -> dict[int, int]:
    """A typed game that is another typed game follows that one's match."""
    return {typed: aliases.get(game_id, game_id) for typed, game_id in aliases.items()}


def games_in(record: Record) -> set[int]:
    """Those that are owned, were played, or were taken off the shelf."""
    ids = {game.id for game in record.evidence.games} | {report.game_id for report in record.evidence.reports}
    return ids | record.marks.removed


def typed_games(record: Record) -> set[int]:
    return set(filter(is_typed, games_in(record)))


def rename_shelf(shelf: Shelf, aliases: Aliases) -> Shelf:
    if not aliases:
        return shelf
    plays = shelf.plays and tuple(
        play._replace(game_id=aliases.get(play.game_id, play.game_id)) for play in shelf.plays
    )
    games, titles = rename_games(shelf.games, aliases), _rename_titles(shelf.titles, aliases)
    return replace(
        shelf,
        games=games,
        plays=plays,
        titles=titles,
        wanted=_rename_titles(shelf.wanted, aliases),
        marks=_rename_marks(shelf.marks, aliases),
    )


def rename_file(file: PlayFile, aliases: Aliases) -> PlayFile:
    renamed = rename_shelf(Shelf(file.owned, file.plays, titles=file.titles), aliases)
    return replace(file, owned=renamed.games, plays=renamed.plays or (), titles=renamed.titles)


def rename_record(record: Record, aliases: Aliases) -> Record:
    if not aliases.keys() & (typed_games(record) | {game_id for game_id, _ in record.ledger.log}):
        return record
    # Where one source has counted the game under both names, its count under the real one stands.
    counted = {(each.source, each.game_id) for each in record.evidence.reports if each.kind != ReportKind.DATED}
    reports = [
        each._replace(game_id=aliases.get(each.game_id, each.game_id))
        for each in record.evidence.reports
        if each.kind == ReportKind.DATED or (each.source, aliases.get(each.game_id)) not in counted
    ]
    log: Counter[tuple[int, date | None]] = Counter()
    for (game_id, day), quantity in record.ledger.log.items():
        log[aliases.get(game_id, game_id), day] += quantity
    credits = {}
    for credit in sorted(record.ledger.credits, key=lambda credit: credit.points):  # the better of one day's two
        game_id = aliases.get(credit.game_id, credit.game_id)
        credits[game_id, credit.day] = credit._replace(game_id=game_id)
    games = rename_games(record.evidence.games, aliases)
    details = added_up(
        each._replace(game_id=aliases.get(each.game_id, each.game_id)) for each in record.evidence.details
    )
    return replace(
        record,
        evidence=replace(record.evidence, games=games, reports=combined(reports), details=details),
        marks=_rename_marks(record.marks, aliases),
        ledger=Ledger(games, log, list(credits.values())),
    )


def rename_games(games: Iterable[Game], aliases: Aliases) -> tuple[Game, ...]:
    real_first = sorted(games, key=lambda game: game.id in aliases)  # the first copy's facts are kept
    return merge_copies(game._replace(id=aliases.get(game.id, game.id)) for game in real_first)


def _rename_titles(titles: Iterable[Title], aliases: Aliases) -> tuple[Title, ...]:
    return tuple(title._replace(id=aliases.get(title.id, title.id)) for title in titles)


def _rename_marks(marks: Marks, aliases: Aliases) -> Marks:
    return Marks(*(frozenset(aliases.get(each, each) for each in getattr(marks, kind.name)) for kind in fields(Marks)))
