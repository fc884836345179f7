"""Who played and how it ended, from a sheet: lists of names, a column for each person, or a row for each."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from bot.sources.files import headings
from bot.sources.files.numerals import readings
from bot.sources.files.table import Table
from friendless.plays.files import MAX_SEATS, NamedSeat, name_key, person_name, usable_score

COLUMNS = frozenset({"names", "winners", "player", "person's place", "person's score"})
_SEPARATOR = re.compile(r"\([^()]*\)|([,;/|&+\n]| (?:and|und|et|y|vs\.?) )")
_WITH_SCORE = re.compile(r"(.*?)\s*(?:\(([^()]*)\)|[:=]\s*([-−\d.,]+))")
_PLACE = re.compile(r"[=t#]?(\d{1,2})(?:\.|st|nd|rd|th|er|e|º|=)?", re.IGNORECASE)
_PRESENT = frozenset("xX✓✔✅")
_MARKS = "*!? "  # beside a score; a star is the winner's
_LAST_PLACE = 12  # a higher number is a score


class Outcome(NamedTuple):
    """One row's, or one table's."""

    seats: tuple[NamedSeat, ...] = ()
    size: int = 0
    won_together: bool | None = None


def may_be_a_name(heading: str) -> bool:
    key = headings.key_of(heading)
    known = key in headings.KNOWN or headings.has_word(heading, "not a person")
    return not known and any(map(str.isalpha, key))


def columns_of_people(candidates: Mapping[int, Sequence[str]], body: Sequence[Sequence[str]]) -> dict[int, str]:
    """Those that hold only results, if two or more do. They are places if nearly every row has a first."""
    people = [
        column
        for column, cells in candidates.items()
        if sum(map(_is_result, cells)) >= len(cells) / 2  # an empty one may be someone who joined later
    ]
    if sum(bool(candidates[column]) for column in people) < 2:
        return {}
    rows = [[_place(row[column]) for column in people if column < len(row)] for row in body]
    ranks = [found for row in rows if (found := [place for place in row if place is not None])]
    numbers = [score(cell.strip(_MARKS)) for column in people for cell in candidates[column]]
    small = all(number in range(1, _LAST_PLACE + 1) for number in numbers if number is not None)
    firsts = sum(min(row) == 1 for row in ranks)
    are_places = small and firsts >= 0.6 * len(ranks) and any(max(row) > 1 for row in ranks)
    return dict.fromkeys(people, "person's place" if are_places else "person's score")


def _is_result(cell: str) -> bool:
    has_number = score(cell.strip(_MARKS)) is not None or _place(cell) is not None
    return has_number or cell in _PRESENT or _verdict(cell) is not None or _is_absent(cell)


def _is_absent(cell: str) -> bool:
    return headings.key_of(cell) in headings.WORDS["absent"]


@lru_cache(maxsize=4096)
def score(cell: str) -> float | None:
    """`1,250` is a whole number: nobody scores to three decimals."""
    found = readings(cell).values() if 0 < len(cell) < 20 else ()
    return usable_score(max(found, key=abs)) if found else None


def _place(cell: str) -> int | None:
    """Or any other small count."""
    if found := _PLACE.fullmatch(cell):
        return int(found[1])
    number = score(cell)
    return int(number) if number is not None and number in range(100) else None


def _verdict(cell: str) -> bool | None:
    key = headings.key_of(cell)
    if key in headings.WORDS["won"]:
        return True
    return False if key in headings.WORDS["lost"] else None


def _flag(cell: str) -> bool | None:
    if cell in _PRESENT or score(cell) in (0, 1):
        return score(cell) != 0
    return _verdict(cell)


@lru_cache(maxsize=4096)
def _listed(cell: str) -> tuple[NamedSeat, ...]:
    """`Ann (41), Bo & Cy`."""
    seats = []
    for part in _SEPARATOR.sub(lambda found: "\0" if found[1] else found[0], cell).split("\0")[:MAX_SEATS]:
        scored = _WITH_SCORE.fullmatch(part.strip())
        name = person_name(scored[1] if scored else part)
        if any(map(str.isalpha, name)) and headings.key_of(name) not in headings.WORDS["no name"]:
            seats.append(NamedSeat(name, score=score(scored[2] or scored[3] or "") if scored else None))
    return tuple(seats)


def is_one_name(cell: str) -> bool:
    return len(_listed(cell)) == 1


def _persons_seat(name: str, cell: str, is_place: bool) -> NamedSeat | None:
    if not cell or (is_place and _place(cell) == 0) or _is_absent(cell):
        return None
    if is_place:
        return NamedSeat(name, won=_place(cell) == 1 or cell.lower() in ("w", "won", "win"))
    starred = "*" in (cell[0], cell[-1])
    return NamedSeat(name, starred or cell.lower() in ("w", "won", "win", "1st"), score(cell.strip(_MARKS)))


def _stray_winners(texts: Mapping[str, Sequence[str]], meanings: Mapping[str, str]) -> set[str]:
    """Where winners are mostly in their row's list of players, one who is in no list is a remark or a team."""

    def keys(meaning: str) -> list[set[str]]:
        columns = [texts[column] for column in meanings if meanings[column] == meaning]
        rows = zip(*columns, strict=True)
        return [{name_key(seat.name) for cell in row if cell for seat in _listed(cell)} for row in rows]

    if not {"names", "winners"} <= set(meanings.values()):
        return set()
    players = keys("names")
    both = [(won, listed) for won, listed in zip(keys("winners"), players, strict=True) if won and listed]
    if sum(won <= listed for won, listed in both) < len(both) / 2:
        return set()
    return {key for won, _ in both for key in won}.difference(*players)


def count(table: Table, meanings: Mapping[str, str]) -> int:
    """Roughly how many seats are named, without the cost of reading them."""
    seats = 0
    for column, meaning in meanings.items():
        if meaning in COLUMNS:
            cells = table.columns[column]
            seats += len(cells) - cells.count("")
            if meaning in ("names", "winners"):
                seats += sum(len(_SEPARATOR.findall(cell)) for cell in cells if isinstance(cell, str))
    return seats


def outcomes(table: Table, meanings: Mapping[str, str]) -> list[Outcome]:
    """For each row. `meanings` gives that of each of the table's columns, from left to right."""
    lists = [column for column, meaning in meanings.items() if meaning in ("names", "winners", "player")]
    people = [column for column, meaning in meanings.items() if meaning.startswith("person's")]
    scores = _score_columns(meanings, lists)
    texts = {column: table.texts(column) for column in [*lists, *people, *scores.values(), "size", "place", "result"]}
    names = {column: person_name(table.headings[column]) for column in people}
    by_rows = "player" in meanings
    only_winners = not people and all(meanings[column] == "winners" for column in lists)
    strays = _stray_winners(texts, meanings)
    known: dict[NamedSeat, NamedSeat] = {}  # equal seats are one object

    def outcome(row: int) -> Outcome:
        seats, size = [], _place(texts["size"][row]) or 0
        verdict = _flag(texts["result"][row]) if texts["result"][row] else None
        for column in people:
            if (cell := texts[column][row]) and (
                seat := _persons_seat(names[column], cell, meanings[column] == "person's place")
            ):
                seats.append(seat)
        for column in lists:
            cell, won = texts[column][row], meanings[column] == "winners"
            if won and cell and _flag(cell) is not None:
                verdict = _flag(cell)
            elif score(cell) is not None and not won:
                size = size or _place(cell) or 0
            elif cell:
                found = (NamedSeat(person_name(cell)),) if column == "player" else _listed(cell)
                if won and strays:
                    found = tuple(each for each in found if name_key(each.name) not in strays)
                points = score(texts[scores[column]][row]) if column in scores and (won or len(found) == 1) else None
                seats += [NamedSeat(each.name, won, points if each.score is None else each.score) for each in found]
        if by_rows and texts["player"][row] and (verdict or _place(texts["place"][row]) == 1):
            seats.append(NamedSeat(person_name(texts["player"][row]), won=True))
        merged = tuple(known.setdefault(seat, seat) for seat in _merged(seats))
        if only_winners and merged:
            size = size or len(merged) + 1  # they beat someone
        return Outcome(merged, size, None if by_rows or any(seat.won for seat in merged) else verdict)

    return [outcome(row) for row in range(len(table.row_numbers))]


def _score_columns(meanings: Mapping[str, str], lists: Sequence[str]) -> dict[str, str]:
    """For a column of names, the one with its scores: in the same order, or else the next on its right."""
    scores = [column for column, meaning in meanings.items() if meaning == "score"]
    if "player" in meanings:
        return dict(zip(["player"], scores, strict=False))
    numbered = [column for column in lists if meanings[column] == "names"]
    if len(scores) == len(numbered) > 1:
        return dict(zip(numbered, scores, strict=True))
    paired: dict[str, str] = {}
    last = lists[0] if lists else ""
    for column in meanings:
        if column in lists:
            last = column
        elif column in scores:
            paired.setdefault(last, column)
    return paired


def _merged(seats: Iterable[NamedSeat]) -> list[NamedSeat]:
    """A winner may be in the list of players too."""
    found: dict[str, NamedSeat] = {}
    for seat in seats:
        first = found.setdefault(name_key(seat.name), seat)
        if first is not seat:
            points = seat.score if first.score is None else first.score
            found[name_key(seat.name)] = NamedSeat(first.name, first.won or seat.won, points)
    return list(found.values())[:MAX_SEATS]


def rows_by_table(plays: Sequence[Hashable], people: Sequence[str]) -> list[list[int]]:
    """Where each person has a row: the rows of each table. Nobody sits twice at one, so a repeat starts the next."""
    tables: list[list[int]] = []
    of_play: dict[Hashable, list[list[int]]] = defaultdict(list)
    next_table: dict[tuple[Hashable, str], int] = {}
    current = 0
    keys = list(map(name_key, people))
    sorted_by_person = sum(1 for _ in groupby(keys)) == len(set(keys))
    for row, (play, person) in enumerate(zip(plays, keys, strict=True)):
        follows_on = not sorted_by_person and row > 0 and plays[row - 1] == play
        current = max(current if follows_on else 0, next_table.get((play, person), 0))
        if current == len(of_play[play]):
            of_play[play].append([])
            tables.append(of_play[play][current])
        of_play[play][current].append(row)
        next_table[play, person] = current + 1
    return tables


def together(rows: Sequence[Outcome]) -> Outcome:
    if len(rows) == 1:
        return rows[0]
    return Outcome(tuple(_merged(seat for row in rows for seat in row.seats)), max(row.size for row in rows))
