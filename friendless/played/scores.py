"""Scores as people type them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from anyascii import anyascii

from friendless.played.table import Seat, Table
from friendless.wording import decimal_mark

# By their decimal mark. The other mark, or a space, parts the thousands.
_STYLES = {
    mark: re.compile(rf"[-+]?(\d{{1,9}}|[1-9]\d{{0,2}}([{other} ]\d{{3}}){{1,2}})([{mark}]\d{{1,3}})?")
    for mark, other in (".,", ",.")
}


def read_score(typed: str) -> float | None:
    """None for a blank. Raises ValueError for anything but a number: `12`, `-3`, `12.5`, `12,5` or `1 200`.

    The reader's language settles whether `1.200` is more than a thousand.
    """
    if not anyascii(typed).strip():
        return None
    for mark in sorted(_STYLES, key=lambda mark: mark != decimal_mark()):
        text = anyascii(typed.replace("½", f"{mark}5")).strip()
        if _STYLES[mark].fullmatch(text):
            return float(re.sub(rf"[^\d{mark}-]", "", text).replace(",", ".")) + 0.0  # which turns -0 into 0
    raise ValueError(typed)


def score_text(score: float | None) -> str:
    """As `read_score` reads it back."""
    return "" if score is None else f"{score:.3f}".rstrip("0").rstrip(".").replace(".", decimal_mark())


def in_form_order(table: Table) -> list[Seat]:
    return sorted(table.present, key=lambda seat: (seat.name.casefold(), seat.member_id))


@dataclass
class TypedScores:
    """What could be read is kept, whatever else was typed."""

    scores: dict[int, float | None] = field(default_factory=dict)
    unreadable: list[tuple[str, str]] = field(default_factory=list)  # whose, and what was typed
    strangers: list[str] = field(default_factory=list)  # lines that name nobody at the table

    def add(self, seat: Seat, typed: str) -> None:
        try:
            self.scores[seat.member_id] = read_score(typed)
        except ValueError:
            self.unreadable.append((seat.name, typed.strip()))


def from_boxes(table: Table, texts: Iterable[str]) -> TypedScores:
    found = TypedScores()
    for seat, typed in zip(in_form_order(table), texts, strict=False):
        found.add(seat, typed)
    return found


def as_lines(table: Table) -> str:
    scores = table.result.scores
    return "\n".join(f"{seat.name}: {score_text(scores.get(seat.member_id))}" for seat in in_form_order(table))


def from_lines(table: Table, text: str) -> TypedScores:
    """`Ann: 12` or `ann 12`, in any order. People of one name are taken in the order of `as_lines`."""
    found, unread = TypedScores(), in_form_order(table)
    for line in filter(None, map(str.strip, text.splitlines())):
        if seat := _named_in(line, unread):
            unread.remove(seat)
            found.add(seat, line[len(seat.name) :].lstrip(":= \t"))
        else:
            found.strangers.append(line)
    return found


def _named_in(line: str, seats: Sequence[Seat]) -> Seat | None:
    starting = [seat for seat in seats if re.match(rf"{re.escape(seat.name)}([:=\s]|$)", line, re.IGNORECASE)]
    return max(starting, key=lambda seat: len(seat.name), default=None)
