"""A study for other programs: JSON, and a table for spreadsheets."""

import csv
import io
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from friendless.deck.cards import Card
from friendless.deck.results import PlayedCard, PlayedDeck
from friendless.deck.sheet import CardRow, ScoredSet, Sheet
from friendless.deck.study import Study

# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_START = "[=+@-]"
RESULT_COLUMNS = ("spm", "played verdict", *PlayedCard._fields[1:])


def as_json(study: Study, warnings: Sequence[str]) -> dict[str, Any]:
    appraisal, results = study.appraisal, study.results
    whole = appraisal or results
    document = {
        **asdict(study.rules),
        "set_sizes": dict(zip(study.sheet.groupings, study.set_sizes, strict=True)),
        "size": study.sheet.size,
        "mean": whole and whole.mean,
        "std": whole and whole.std,
        "warnings": list(warnings),
        "broken_cards": [value.card.title for value in appraisal.broken] if appraisal else [],
        "cards": [_as_first_released(study.sheet, record) for record in _records(study)],
        "eras": list(map(asdict, appraisal.eras if appraisal else ())),
        "genres": list(map(asdict, appraisal.genres if appraisal else ())),
    }
    if results:
        document |= {"play": results.setup.play, "seed": study.request.effort.seed, **_played(results)}
    if study.balanced:
        changes = [
            {
                "grouping": lever.group.grouping,
                "name": lever.group.name,
                "part": lever.part,
                "by": int(amount) if amount.is_integer() else amount,
                "card": None if lever.row is None else study.sheet.rows[lever.row].title,
            }
            for lever, amount in study.balanced.changes.items()
        ]
        document["balance"] = {"changes": changes, **_played(study.balanced.after)}
    if study.revision:
        document["revision"] = {
            name: [change._asdict() for change in value] if isinstance(value, tuple) else value
            for name, value in vars(study.revision).items()
            if name != "played"
        }
    return document


def as_csv(study: Study) -> bytes:
    """Every card, best first. The table can be read again as a deck."""
    sheet, records = study.sheet, _records(study)
    if study.appraisal:
        words = dict(zip(("era", "genre"), sheet.groupings, strict=True))
        headings = [" ".join(words.get(word, word) for word in name.split("_")) for name in records[0]]
        return csv_bytes(headings, [record.values() for record in records])
    headings, lines = [], []
    for record in records:
        groups, bonuses = record.pop("groups"), record.pop("bonuses")
        cells = [(name.replace("_", " "), value) for name, value in record.items()]
        for word in reversed(sheet.groupings):
            cells[4:4] = [(word, groups[word]), (f"{word} bonus", bonuses[word])]
        headings = [name for name, _ in cells]
        lines.append([value for _, value in cells])
    return csv_bytes(headings, lines)


def csv_bytes(headings: Sequence[str], lines: Iterable[Iterable[Any]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(map(_cell, line) for line in (headings, *lines))
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a local code page


def _as_first_released(sheet: Sheet, record: dict[str, Any]) -> dict[str, Any]:
    """A sheet of eras and genres keeps their keys, even if it has a further rule that the formula cannot value."""
    if "groups" not in record or not {"era", "genre"} <= set(sheet.groupings):
        return record
    keys = {"auction_price": record["cost"], "store_price": record["points"]}
    for word in ("era", "genre"):
        keys |= {word: record["groups"][word], f"{word}_bonus": record["bonuses"][word], f"{word}_odds": None}
    author = next(row.author for row in sheet.rows if row.title == record["title"])
    return record | keys | {"author": author, "spm": None}


def _played(results: PlayedDeck) -> dict[str, Any]:
    return {
        "games": results.games,
        "mean_score": results.mean_score,
        "mean_score_error": results.mean_score_error,
        "mean_margin": results.mean,
        "groups": [group._asdict() for group in results.groups],
        "broken_cards": [results.cards[row].row.title for row in results.broken],
    }


def _records(study: Study) -> list[dict[str, Any]]:
    if not study.appraisal:
        sets = {scored.name: scored for scored in study.sheet.sets}
        ranked = study.results.best_first if study.results else []
        return [_written(study.sheet, card.row, sets.get(card.row.set)) | _figures(card, "verdict") for card in ranked]
    played = study.results.cards if study.results else ()
    waiting: defaultdict[Card, deque[PlayedCard]] = defaultdict(deque)
    for card, figures in zip(study.sheet.cards(), played, strict=False):
        waiting[card].append(figures)
    records = []
    for value in study.appraisal.cards:
        figures_by_formula = value._asdict()
        record = {**figures_by_formula.pop("card")._asdict(), **figures_by_formula}
        records.append(record | _figures(waiting[value.card].popleft(), "played_verdict") if played else record)
    return records


def _written(sheet: Sheet, row: CardRow, scored: ScoredSet | None) -> dict[str, Any]:
    record = {
        "title": row.title,
        "copies": row.copies,
        "points": row.points,
        "cost": row.cost,
        "groups": dict(zip(sheet.groupings, row.groups, strict=True)),
        "bonuses": dict(zip(sheet.groupings, row.bonuses, strict=True)),
    }
    if not sheet.sets:
        return record
    name, totals, repeats, majority = scored or ScoredSet("")
    return record | {"set": name, "set_points": totals, "repeats": repeats, "majority": majority, "icons": row.icons}


def _figures(card: PlayedCard, verdict_key: str) -> dict[str, Any]:
    return {verdict_key if name == "verdict" else name: v for name, v in card._asdict().items() if name != "row"}


def _cell(value: str | float | tuple[float, ...] | None) -> str:
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, tuple):
        return _cell(" ".join(map(_cell, value)))
    return guarded(value) if isinstance(value, str) else number_text(value)


def guarded(text: str) -> str:
    # Also after a semicolon, where a spreadsheet set to split on those would start a new cell.
    return re.sub(rf"(^|;)(?={FORMULA_START})", r"\1'", text)


def number_text(value: float) -> str:
    """Never with three decimals, which could be read as a thousands group."""
    text = f"{value:z.6f}".rstrip("0").removesuffix(".")
    return text + "0" if re.search(r"\.\d{3}$", text) else text
