"""Figures over every base game played, owned or not."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from friendless.plays.details import PlayDetail, details_of, without_mixed_in
from friendless.plays.files import PlayFile
from friendless.plays.ledger import Log, tally
from friendless.plays.review import Review
from friendless.shelf.games import Play, Title
from friendless.shelf.namesakes import Namesakes
from friendless.shelf.titles import is_bgg, typed_id


@dataclass(frozen=True)
class PlayStatistics:
    plays: int
    games_played: int
    new_games: int  # first played in the period
    days: int
    h_index: int
    ten_by_ten: int  # out of 100
    first: date | None
    last: date | None
    undated: int


def headline(found: Review) -> PlayStatistics:
    return PlayStatistics(
        plays=found.plays,
        games_played=len(found.ranked),
        new_games=len(found.new),
        days=len(found.by_day),
        h_index=found.h_index,
        ten_by_ten=found.ten_by_ten,
        first=min(found.by_day, default=None),
        last=max(found.by_day, default=None),
        undated=found.undated,
    )


def base_game_log(files: Sequence[PlayFile]) -> tuple[Log, dict[int, str]]:
    log, names, _ = detailed_log(files)
    return log, names


def detailed_log(files: Sequence[PlayFile]) -> tuple[Log, dict[int, str], list[PlayDetail]]:
    """One log of base games from several files, its games' names, and what else they say of its plays.

    Files of one kind that give their plays ids add up by id. Otherwise a game and day has the most that any reports.
    """
    titles = [title for file in files for title in file.titles]
    same = _same_games(titles)
    expansions = {same[title.id] for title in titles if title.expansion}
    sources: dict[str | int, dict[int, Play]] = {}
    for number, file in enumerate(files):
        source = sources.setdefault(file.kind if file.kind.has_play_ids else number, {})
        for place, play in enumerate(file.plays):
            source[play.id if file.kind.has_play_ids else place] = play._replace(game_id=same[play.game_id])
    log: Counter[tuple[int, date | None]] = Counter()
    details = []
    for name, source in sources.items():
        log |= Counter(tally(play for play in source.values() if play.game_id not in expansions))
        details += details_of(str(name), source.values())
    return without_mixed_in(log, details), {same[title.id]: title.name for title in reversed(titles)}, details


def _same_games(titles: Iterable[Title]) -> dict[int, int]:
    """A game without a BGG id is the one BGG game of its title, if the files have just one."""
    different = set(titles)
    on_bgg = Namesakes(title for title in different if is_bgg(title.id))
    same = {title.id: title.id if is_bgg(title.id) else typed_id(title.name) for title in different}
    return {game_id: on_bgg.only(title_id) or title_id for game_id, title_id in same.items()}
