"""From the top of each sheet to a plan: which row is the header, what each column means, and which sheets to read."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from bot.sources.files import headings, seats
from bot.sources.files.dates import is_date
from bot.sources.files.game_columns import BGG_LINK, BLANKS
from bot.sources.files.reading import DATE_DOWN, LEFT_OUT, Choices, Column, SheetChoice, SheetKind, SheetPlan
from bot.sources.files.sheets import Sheet
from bot.sources.files.table import HEADER_SEARCH_ROWS, MAX_CELL_CHARACTERS, MAX_COLUMNS, cell_text
from friendless.shelf.games import clean_title
from friendless.wording import N_, gettext

SAMPLE_ROWS = 150
_DECK = N_("This looks like a deck of cards, not a shelf: it has the column “{column}”.")
# Columns that give away a table of something else, though it has titles.
_OTHER_TABLES = {
    **dict.fromkeys(("auction price", "era bonus", "genre bonus", "set points", "suit bonus"), _DECK),
    "abstracts rank": N_(
        "This looks like BoardGameGeek's list of all games, not a shelf: it has the column “{column}”."
    ),
    "isbn": N_("This looks like a list of books, not a shelf: it has the column “{column}”."),
}
_CONTACTS = {"email", "emailaddress", "phone", "phonenumber"}
_DETAILS_OF_A_SHELF = {"own", "owners", "copies", "bgg id", "link", "players", "max players", "minutes", "hours"}
_NUMBER = re.compile(r"[-\d.,:/ ]+")

Texts = Sequence[str]


def survey(book: Sequence[Sheet], choices: Choices) -> list[SheetPlan]:
    """A plan for each sheet that has anything in it."""
    tops = ((place, sheet.name, top_of(sheet)) for place, sheet in enumerate(book))
    plans = [_plan(place, name, top, choices) for place, name, top in tops if any(map(any, top))]
    useful = _useful([plan for plan in plans if plan.choice.used is not False])
    return [replace(plan, used=bool(plan.choice.used) or plan.place in useful) for plan in plans]


def top_of(sheet: Sheet) -> list[Texts]:
    def text(cell: object) -> str:
        return "" if cell == "" else cell_text(cell)[:MAX_CELL_CHARACTERS]

    return [[text(cell) for cell in row[:MAX_COLUMNS]] for row in islice(sheet.rows(), SAMPLE_ROWS)]


def _useful(plans: Sequence[SheetPlan]) -> set[int]:
    """Every log, and the likeliest shelf. Beside a log, a bare list of games may be only a summary or a menu."""
    plans = [plan for plan in plans if not headings.has_word(plan.name, "loans")]
    readable = [plan for plan in plans if "title" in plan.meanings and not plan.fault]
    logs = [plan for plan in readable if plan.kind == SheetKind.LOG]
    logs = [plan for plan in logs if "date" in plan.meanings] or logs
    shelves = [plan for plan in readable if plan.kind == SheetKind.SHELF]
    sure_shelves = list(filter(_is_surely_a_shelf, shelves))
    if any(plan.choice.used for plan in shelves):
        return {plan.place for plan in logs}
    if shelves and not logs and not sure_shelves:  # so a log whose titles are unknown is asked about
        logs = [plan for plan in plans if "date" in plan.meanings and len(plan.columns) > 1][:1]
    return {plan.place for plan in [*logs, *_likeliest_shelf(sure_shelves if logs else shelves)]}


def _signs_of_a_shelf(plan: SheetPlan) -> tuple[bool, ...]:
    """The weightiest first."""
    return (
        not headings.has_word(plan.name, "not a shelf"),
        "own" in plan.meanings or headings.has_word(plan.name, "shelf"),
        not plan.meanings.isdisjoint(_DETAILS_OF_A_SHELF),
        len(plan.meanings) > 1,
    )


def _is_surely_a_shelf(plan: SheetPlan) -> bool:
    well_named, says_owned, has_details, _ = _signs_of_a_shelf(plan)
    return well_named and (says_owned or has_details)


def _likeliest_shelf(plans: Sequence[SheetPlan]) -> list[SheetPlan]:
    """With the sheets that continue it: equally likely ones, by headings or player counts, and its expansions."""
    if not plans:
        return []
    best = max(plans, key=_signs_of_a_shelf)

    def continues(plan: SheetPlan) -> bool:
        alike = plan.signature == best.signature or "players" in plan.meanings & best.meanings
        alike &= _signs_of_a_shelf(plan) == _signs_of_a_shelf(best)
        return alike or headings.has_word(plan.name, "expansions")

    return [
        plan for plan in plans if plan is best or (continues(plan) and not headings.has_word(plan.name, "not a shelf"))
    ]


def _plan(place: int, name: str, top: Sequence[Texts], choices: Choices) -> SheetPlan:
    known_header = _known_header(top)
    first_row = known_header or _first_row(top)
    signature = _signature(top[first_row - 1])
    choice = choices.sheets.get(place) or _remembered(choices, signature, place)
    has_header = choice.has_header
    if has_header is None:
        has_header = bool(known_header) or not any(map(_is_value, top[first_row - 1]))
    header = first_row if has_header else 0

    body = top[header:] if header else top[first_row - 1 :]
    width = max(map(len, top))
    written = [*(top[header - 1] if header else ()), *[""] * width][:width]
    cells = {
        column: [row[column] for row in body if column < len(row) and row[column] and row[column] not in BLANKS]
        for column in range(width)
    }
    chosen = {column: "date" if meaning == DATE_DOWN else meaning for column, meaning in choice.columns.items()}
    if not known_header and "date" not in chosen.values():
        dated = [column for column in cells if column not in chosen and _mostly(is_date, cells[column])]
        chosen |= dict.fromkeys(dated[:1], "date")
    kind = choice.kind or _kind(written, chosen)
    meanings = headings.match(written, kind, chosen)
    if not choices.copies:
        meanings = {column: meaning for column, meaning in meanings.items() if meaning != "copies"}
    meanings = _by_cells(meanings, written, cells, body, kind, chosen)
    columns = {
        column: Column(_shown(written[column]), _shown(next(iter(found), "")), meanings.get(column, LEFT_OUT))
        for column, found in cells.items()
        if found or written[column]
    }
    plan = SheetPlan(place, _shown(name), header, first_row, columns, kind, choice, signature)
    return replace(plan, fault=_fault(plan, cells))


def _remembered(choices: Choices, signature: str, place: int) -> SheetChoice:
    return choices.remembered.get(f"{signature} {place}") or choices.remembered.get(signature) or SheetChoice()


def _shown(text: str) -> str:
    return text and clean_title(text)


def _signature(header: Texts) -> str:
    keys = "\n".join(map(headings.key_of, header)).rstrip()
    return hashlib.sha256(keys.encode(errors="replace")).hexdigest()[:32]


def _filled(row: Texts) -> int:
    return sum(map(bool, row))


def _is_value(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) or is_date(cell)


def _first_row(top: Sequence[Texts]) -> int:
    """Past any caption: the first row that is more than half as full as the usual one."""
    [(usual, _)] = Counter(filter(None, map(_filled, top))).most_common(1)
    return next(number for number, row in enumerate(top, start=1) if _filled(row) > usual / 2)


def _known_header(top: Sequence[Texts]) -> int:
    """The first row with a heading for titles and another that we know. A lone `Games` may be a caption."""
    lone = 0
    for number, row in enumerate(top[:HEADER_SEARCH_ROWS], start=1):
        if any(map(headings.is_title_heading, filter(None, row))):
            if sum(headings.key_of(cell) in headings.KNOWN for cell in row if cell) > 1:
                return number
            if not lone or _filled(top[lone - 1]) == 1 < _filled(row):
                lone = number
    return lone


def _kind(written: Texts, chosen: Mapping[int, str]) -> SheetKind:
    """A date beside “Owned” is that of a purchase. With no dates, only winners give a log away."""
    as_log, as_shelf = (
        set(headings.match(written, kind, chosen).values()) for kind in (SheetKind.LOG, SheetKind.SHELF)
    )
    if "date" in as_log:
        is_log = "own" not in as_shelf or "date" in chosen.values()
    else:
        is_log = "winners" in as_log and as_shelf <= {"title", "players", "minutes", "bgg id"}
    return SheetKind.LOG if is_log else SheetKind.SHELF


def _mostly(test: Callable[[str], object], cells: Texts) -> bool:
    return sum(bool(test(cell)) for cell in cells) > len(cells) / 2


def _by_cells(
    by_heading: Mapping[int, str],
    written: Texts,
    cells: Mapping[int, Texts],
    body: Sequence[Texts],
    kind: SheetKind,
    chosen: Mapping[int, str],
) -> dict[int, str]:
    """With the columns that their cells give away: links to BGG, one for each person, and one with a row for each."""
    meanings = dict(by_heading)
    free = [column for column in cells if column not in meanings and column not in chosen]
    ids = [column for column, meaning in meanings.items() if meaning == "bgg id" and column not in chosen]
    links = [column for column in [*ids, *free] if _mostly(BGG_LINK.match, cells[column])]
    if links and "link" not in meanings.values():
        for column in ids:
            if headings.is_vague(written[column], "bgg id"):
                del meanings[column]
        meanings[links[0]] = "link"
    if kind == SheetKind.LOG and {"names", "player"}.isdisjoint(meanings.values()):
        people = {column: cells[column] for column in free if seats.may_be_a_name(written[column])}
        meanings |= seats.columns_of_people(people, body)
    lists = [column for column, meaning in meanings.items() if meaning == "names"]
    if len(lists) == 1 and lists[0] not in chosen and "player" not in meanings.values():
        has_results = not {"score", "place", "result"}.isdisjoint(meanings.values())
        is_vague = headings.key_of(written[lists[0]]) in headings.WORDS["one or many"]
        if has_results and is_vague and all(map(seats.is_one_name, cells[lists[0]])):
            meanings[lists[0]] = "player"
    return meanings


def _fault(plan: SheetPlan, cells: Mapping[int, Texts]) -> str:
    place = plan.place_of("title")
    if place is None or place in plan.choice.columns or plan.kind == SheetKind.LOG:
        return ""
    keys = {headings.key_of(column.heading) for column in plan.columns.values()}
    heading = plan.columns[place].heading
    for column, fault in _OTHER_TABLES.items():
        if headings.key_of(column) in keys:
            return gettext(fault).format(column=column)
    if headings.key_of(heading) == "name" and keys & _CONTACTS:
        return gettext("This looks like a list of people. If it lists games, head their column “Game”.")
    if plan.meanings == {"title"} and len(plan.columns) > 1 and heading in cells[place]:
        return gettext(
            "This sheet seems to give each game several rows, one for each detail. I need one row for each game."
        )
    return ""
