"""An appraisal for other programs: JSON, and a table for spreadsheets."""

import csv
import io
import re
from dataclasses import asdict
from typing import Any

from friendless.deck.appraisal import Appraisal, CardValue
from friendless.deck.revision import Revision
from friendless.deck.wording import warnings

# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_START = "[=+@-]"


def as_json(appraisal: Appraisal, revision: Revision | None = None) -> dict[str, Any]:
    document = {
        **asdict(appraisal.rules),
        "size": appraisal.size,
        "mean": appraisal.mean,
        "std": appraisal.std,
        "warnings": warnings(appraisal),
        "cards": list(map(_record, appraisal.cards)),
        "eras": list(map(asdict, appraisal.eras)),
        "genres": list(map(asdict, appraisal.genres)),
    }
    if revision:
        document["revision"] = {
            name: [change._asdict() for change in value] if isinstance(value, tuple) else value
            for name, value in vars(revision).items()
        }
    return document


def as_csv(appraisal: Appraisal) -> bytes:
    """Every card, best first. The table can be read again as a deck."""
    records = list(map(_record, appraisal.cards))
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(name.replace("_", " ") for name in records[0])
    writer.writerows(map(_cell, record.values()) for record in records)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a local code page


def _record(value: CardValue) -> dict[str, Any]:
    results = value._asdict()
    return {**results.pop("card")._asdict(), **results}


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        # Also after a semicolon, where a spreadsheet set to split on those would start a new cell.
        return re.sub(rf"(^|;)(?={FORMULA_START})", r"\1'", value)
    # Never three decimals, which could be read as a thousands group.
    return f"{value:z.6f}".removesuffix(".000000")
