"""A designer's spreadsheet of cards."""

import re
from collections import Counter
from dataclasses import replace
from enum import StrEnum
from importlib.resources import files
from itertools import groupby

from bot.decks.header import HEADINGS, MOST, DeckTable, find_deck_table
from bot.sources.files.numerals import readings
from bot.sources.files.table import Problem, Table, at_cell, cell_text, heading_key
from friendless.deck import name_key
from friendless.deck.export import FORMULA_START, RESULT_COLUMNS
from friendless.deck.sheet import CardRow, ScoredSet, Sheet
from friendless.errors import BadFile
from friendless.shelf.games import clean_title
from friendless.text import count, shorten
from friendless.wording import gettext

MAX_PROBLEMS = 12  # that are listed
LONG_HEADING = 6  # letters
MAX_STEPS = 30  # in set points or a majority
_SPREADSHEET_ERROR = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!|SPILL!|ERROR!)|Err:\d+", re.IGNORECASE)
_TOTALS = re.compile(r"(grand |sub ?)?(totals?|sum|average|mean)( cards)?:?", re.IGNORECASE)
_RULE = re.compile(r"\b(per|each|if|for|every|times|double|triple|next)\b|[x×*]\s*\d|\d\s*[x×*]", re.IGNORECASE)
_REMARKS = {"note", "notes", "comment", "comments", "id", "art", "image", *map(heading_key, RESULT_COLUMNS)}


class SampleDeck(StrEnum):
    BOOKS = "books"
    TIDEPOOL = "tidepool"


def sample_deck(sample: SampleDeck = SampleDeck.BOOKS) -> bytes:
    """As CSV: public-domain books with invented prices, or an invented drafting game."""
    return files("bot.decks").joinpath("samples", f"{sample}.csv").read_bytes()


def read_sheet(data: bytes) -> Sheet:
    return sheet_of(find_deck_table(data))[0]


def sheet_of(found: DeckTable) -> tuple[Sheet, list[int]]:
    """The sheet, and the number of each of its rows in the file."""
    problems: list[Problem] = []
    table = replace(found.table, problems=problems)
    unused = _unused_columns(found)
    used = [cells for name, cells in table.columns.items() if not name.startswith("other")]
    table = table.where([any(map(cell_text, cells)) for cells in zip(*used, strict=True)])
    table = table.where([copies != 0 for copies in table.numbers("copies", blank=1)])
    if not table.row_numbers:
        raise BadFile("The deck has a header but no cards.")

    titles = [_name(title or "") for title in table.texts("title", required=True)]
    groups = [_one_spelling(table.texts(f"group {n}")) for n in range(len(found.groupings))]
    bonuses = [table.numbers(f"bonus {n}", blank=0.0) for n in range(len(found.groupings))]
    for n, (names, amounts) in enumerate(zip(groups, bonuses, strict=True)):
        for number, name, bonus in zip(table.row_numbers, names, amounts, strict=True):
            if bonus and not name:
                problems.append(Problem(number, f"group {n}", "", "The cell is empty, but the card has a bonus."))
    set_names, icons, sets = _sets(table, titles, problems)
    copies = replace(table, problems=[]).numbers("copies", blank=1)
    points, costs = table.numbers("points", blank=0.0), table.numbers("cost", blank=0.0)
    authors = [author and _name(author) for author in table.texts("author")]
    if lines := _described(table, problems):
        listing = lines[:MAX_PROBLEMS] + [f"…and {len(lines) - MAX_PROBLEMS:,} more."] * (len(lines) > MAX_PROBLEMS)
        raise BadFile("\n".join([f"The sheet has {count(len(lines), 'problem')}:", *listing] if lines[1:] else lines))

    rows = tuple(
        CardRow(
            title=title,
            copies=int(copies[n]),
            points=points[n],
            cost=costs[n],
            groups=tuple(names[n] for names in groups),
            bonuses=tuple(amounts[n] for amounts in bonuses),
            set=set_names[n],
            icons=int(icons[n]),
            author=authors[n],
        )
        for n, title in enumerate(titles)
    )
    if not (sets or groups or "points" in table.columns):
        raise BadFile(
            "This does not look like a deck: nothing in it scores. Add a column of “points”, “set points” or "
            "“majority”, or a pair such as “suit” and “suit bonus”."
        )
    points_heading = "store price" if "store" in heading_key(table.headings.get("points", "")) else "points"
    cost_heading = "auction price" if "auction" in heading_key(table.headings.get("cost", "")) else "cost"
    return Sheet(rows, found.groupings, sets, points_heading, cost_heading, unused), list(table.row_numbers)


def _unused_columns(found: DeckTable) -> tuple[str, ...]:
    """Filled columns that may hold a rule, or be a misspelt heading."""
    table = found.table
    others = {heading_key(text): name for name, text in table.headings.items() if name.startswith("other")}
    for word in ("era", "genre"):
        if f"{word}bonus" in others and word not in found.groupings:
            raise BadFile(f"The header has “{word} bonus” but lacks the column “{word}”.")
    unused = [
        name
        for key, name in others.items()
        if key not in _REMARKS and not key.endswith("odds") and any(table.columns[name])
    ]
    for name in unused:
        if meant := _meant(found, name, [other for other in unused if other != name]):
            sentence = gettext(
                "I do not know the column “{heading}”, and advice without it could be wrong. "
                "Did you mean “{meant}”? If it does not score, remove it or call it “notes”."
            )
            raise BadFile(sentence.format(heading=shorten(table.headings[name], 40), meant=shorten(meant, 46)))
    return tuple(table.headings[name] for name in unused)


def _meant(found: DeckTable, column: str, others: list[str]) -> str | None:
    """What a heading was meant to be, if it is a slip for one that would score here and its cells would suit that."""
    table = found.table
    key, cells = heading_key(table.headings[column]), list(filter(None, table.texts(column)))
    idle = {"author", "set"} | (set() if {"set points", "majority"} & table.columns.keys() else {"icons", "repeats"})
    lacking = [name for name in HEADINGS if name not in table.columns and name not in idle]
    scoring = [text for name in lacking for rank in HEADINGS[name] for text in rank]
    scoring += [f"{table.headings[other]} bonus" for other in others]
    meant = [text for text in scoring if _is_slip(key, heading_key(text))]
    if key == "bonus" and not found.groupings:
        meant += [f"{table.headings[each]} bonus" for each in others if found.places[each] + 1 == found.places[column]]
    numeric = 2 * sum(bool(_steps(cell)) for cell in cells) > len(cells)
    return next((text for text in meant if numeric or text == "repeats"), None)


def _is_slip(written: str, heading: str) -> bool:
    """Two letters swapped, or one letter out.

    Not in a short heading or its first letters, where that makes another word: Coast, Story, Action, Prints.
    """
    same = max(n for n in range(len(heading) + 1) if written[:n] == heading[:n])
    typed, due = written[same:], heading[same:]
    one_out = (typed[1:] in (due, due[1:]) or typed == due[1:]) and not typed[:1].isdigit()
    return typed == due[1::-1] + due[2:] or (one_out and same >= 2 and len(heading) >= LONG_HEADING)


def _sets(
    table: Table, titles: list[str], problems: list[Problem]
) -> tuple[list[str], list[float], tuple[ScoredSet, ...]]:
    """Each card's set and icons, and the sets that score. A set's rule need stand on only one of its rows."""
    if not any(table.texts("set points") + table.texts("majority")):
        return [""] * len(titles), [1] * len(titles), ()
    names = _one_spelling([name or title for name, title in zip(table.texts("set"), titles, strict=True)])
    rules: dict[str, dict[str, tuple[float, ...]]] = {"set points": {}, "majority": {}, "repeats": {}}
    flags = table.flags("repeats")
    for column, of_set in rules.items():
        for number, name, text, flag in zip(table.row_numbers, names, table.texts(column), flags, strict=True):
            if not text or (column == "repeats" and flag is None):
                continue
            values = (float(flag),) if column == "repeats" else _steps(text)
            if not values:
                written = shorten(clean_title(text), 40)
                fault = f"“{written}” is not a list of up to {MAX_STEPS} numbers with spaces, like “1 3 6”."
                problems.append(Problem(number, column, text, fault))
            elif of_set.setdefault(name, values) != values:
                fault = f"An earlier row gives the set {shorten(name, 40)} a different rule."
                problems.append(Problem(number, column, "", fault))
    totals, majorities, repeats = rules.values()
    sets = {
        name: ScoredSet(name, totals.get(name, ()), any(repeats.get(name, ())), majorities.get(name, ()))
        for name in names
        if name in totals or name in majorities
    }
    failed = {problem.row for problem in problems if problem.column in rules}
    broken = {name for number, name in zip(table.row_numbers, names, strict=True) if number in failed}
    for number, name, written in zip(table.row_numbers, names, table.texts("set"), strict=True):
        if written and name not in sets and name not in broken:
            fault = f"No row gives the set {shorten(name, 40)} set points or a majority. Is it misspelt?"
            problems.append(Problem(number, "set", "", fault))
    return [name if name in sets else "" for name in names], table.numbers("icons", blank=1), tuple(sets.values())


def _steps(text: str) -> tuple[float, ...]:
    """Empty if it is not a list of numbers, or could be read in two ways, as `0,5` can."""
    text = unguarded(text)
    if re.fullmatch(r"\d+,\d+", text):
        return ()
    words = re.split(r"\s*[;/|]\s*|,?\s+" if re.search(r"[\s;/|]", text) else ",", text)
    found = [set(readings(word).values()) for word in words]
    if len(found) > MAX_STEPS or any(len(values) != 1 or abs(min(values)) > MOST for values in found):
        return ()
    return tuple(values.pop() for values in found)


def _described(table: Table, problems: list[Problem]) -> list[str]:
    """A sentence for each problem, in row order."""
    for column, cells in table.columns.items():
        if column in ("title", "set") or column.startswith("group"):
            numbered = zip(table.row_numbers, map(cell_text, cells), strict=True)
            problems += [Problem(n, column, text, "") for n, text in numbered if _SPREADSHEET_ERROR.fullmatch(text)]
    totals = _totals_rows(table)
    problems += [Problem(number, "title", "", "") for number in totals]
    order = list(table.columns)
    problems.sort(key=lambda problem: (problem.row, order.index(problem.column)))
    lines = []
    for number, of_row in groupby(problems, lambda problem: problem.row):
        if number in totals:
            lines.append(f"Row {number:,} looks like a row of totals, not a card. Remove it.")
            continue
        for _, column, cell, fault in of_row:
            if _SPREADSHEET_ERROR.fullmatch(cell):
                fault = f"{cell} is a spreadsheet's mark for a broken formula. Mend the formula, or type the value."
            elif _RULE.search(cell):
                rule = shorten(clean_title(cell), 40)
                fault = f"“{rule}” is a rule that this sheet cannot express. Give its average."
            lines.append(at_cell(number, shorten(table.headings[column], 40), fault))
    return lines


def _totals_rows(table: Table) -> set[int]:
    """Rows in no group that say “Total”, and a last row that has only numbers."""
    labels = [table.texts(name) for name in table.columns if name.startswith("group") or name == "set points"]
    names = zip(table.row_numbers, table.texts("title"), table.texts("author"), *labels, strict=True)
    found = set()
    for number, *texts in names:
        words = [text for text in texts if text]
        if all(map(_TOTALS.fullmatch, words)) and (words or (labels and number == table.row_numbers[-1])):
            found.add(number)
    return found


def unguarded(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it as a formula."""
    return re.sub(rf"(^|;)'(?={FORMULA_START})", r"\1", text)


def _name(text: str) -> str:
    return clean_title(unguarded(text))


def _one_spelling(labels: list[str]) -> list[str]:
    """Each label in the commonest of its spellings."""
    names = [label and _name(label) for label in labels]
    spellings: dict[str, str] = {}
    for name, _ in Counter(filter(None, names)).most_common():
        spellings.setdefault(name_key(name), name)
    return [name and spellings[name_key(name)] for name in names]
