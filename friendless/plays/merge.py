"""One play counts once: from every source's reports of one game to the plays that they describe."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from operator import attrgetter

from friendless.plays.evidence import GRACE, SHELF_SOURCES, PlayReport, ReportKind, Source

# The days, around its own, on which a report may find its play. Each inner tuple is one pass over the reports.
_SAME_DAY_FIRST = ((0,), (-1, 1))
_EARLIEST_FIRST = ((-1, 0, 1),)
_REVISION = attrgetter("revision")


@dataclass(slots=True)
class MergedPlays:
    """Some plays of one game on one day, and the reports that tell of them."""

    day: date | None
    quantity: int
    reports: tuple[PlayReport, ...]

    @property
    def earns_points(self) -> bool:
        """The first report decides: history stays history, and a paid play stays paid."""
        return min(self.reports, key=_REVISION).earns_points

    def reported_by(self, source: str) -> bool:
        return any(report.source == source for report in self.reports)


def by_game(reports: Iterable[PlayReport]) -> dict[int, list[PlayReport]]:
    grouped: dict[int, list[PlayReport]] = defaultdict(list)
    for report in reports:
        grouped[report.game_id].append(report)
    return grouped


def merge(reports: Iterable[PlayReport]) -> list[MergedPlays]:
    """All the reports must be of one game. One source's reports add up; different sources' overlap where they can."""
    dated: dict[str, list[PlayReport]] = defaultdict(list)
    counts = []
    for report in reports:
        if report.quantity and report.kind == ReportKind.DATED:
            dated[report.source].append(report)
        elif report.quantity:
            counts.append(report)

    plays: list[MergedPlays] = []
    for source in sorted(dated, key=lambda source: (source != Source.DISCORD, source)):  # Discord's dates are kept
        plays = _add_dated(plays, sorted(dated[source]))
    for count in sorted(counts, key=lambda count: (count.revision, count.kind != ReportKind.UNDATED, count.day)):
        _add_count(plays, count)
    return plays


def _add_dated(plays: list[MergedPlays], reports: Sequence[PlayReport]) -> list[MergedPlays]:
    if not plays:
        return [MergedPlays(report.day, report.quantity, (report,)) for report in reports]
    # Monday and Tuesday against Tuesday and Wednesday are two plays, which matching the Tuesdays would make three.
    attempts = [_pair(plays, reports, passes) for passes in (_SAME_DAY_FIRST, _EARLIEST_FIRST)]
    return min(attempts, key=lambda attempt: sum(each.quantity for each in attempt))


def _pair(
    known: Sequence[MergedPlays], reports: Sequence[PlayReport], passes: Sequence[Sequence[int]]
) -> list[MergedPlays]:
    days: dict[int, list[MergedPlays]] = defaultdict(list)
    for each in known:
        days[(each.day or date.min).toordinal()].append(MergedPlays(each.day, each.quantity, each.reports))
    left = [report.quantity for report in reports]
    for offsets in passes:
        for place, report in enumerate(reports):
            for offset in offsets:
                if left[place] and (nearby := days.get(report.day.toordinal() + offset)):
                    free = [each for each in nearby if _may_be_among(each, report)]
                    left[place] = _absorb(nearby, free, report, left[place])
    new = [
        MergedPlays(report.day, quantity, (report,)) for report, quantity in zip(reports, left, strict=True) if quantity
    ]
    return [each for nearby in days.values() for each in nearby] + new


def _add_count(plays: list[MergedPlays], count: PlayReport) -> None:
    """A count first accounts for the plays that are known already. Only the rest are further plays."""
    free = [each for each in plays if _may_be_among(each, count) and _within_count(each, count)]
    # A rise is about the latest plays, and any other count about the earliest.
    free.sort(key=lambda each: each.day or date.min, reverse=count.kind == ReportKind.RISE)
    if left := _absorb(plays, free, count, count.quantity):
        plays.append(MergedPlays(count.day if count.kind == ReportKind.RISE else None, left, (count,)))


def _may_be_among(plays: MergedPlays, report: PlayReport) -> bool:
    denied = any(other.another and other.revision > report.revision for other in plays.reports)
    return not denied and not plays.reported_by(report.source)


def _within_count(plays: MergedPlays, count: PlayReport) -> bool:
    if plays.day is None:
        return True
    if plays.day > count.day:
        return False
    if any(report.source in SHELF_SOURCES for report in plays.reports):
        return True  # a whole history is in a count however old it is, or an old file could invent plays
    if count.since:
        return plays.day >= count.since - GRACE
    if count.kind != ReportKind.UNDATED:
        return True
    # Someone who imports their shelf, plays, and logs that the same evening has made a new play.
    logged_after = all(each.source == Source.DISCORD and each.revision > count.revision for each in plays.reports)
    return not (logged_after and plays.day == count.day)


def _absorb(plays: list[MergedPlays], free: Sequence[MergedPlays], report: PlayReport, quantity: int) -> int:
    """Take up to `quantity` of the free plays as those that the report means. Returns how many it has left."""
    for each in free:
        if not quantity:
            break
        if each.quantity > quantity:
            plays.append(replace(each, quantity=each.quantity - quantity))
            each.quantity = quantity
        each.reports += (report,)
        quantity -= each.quantity
    return quantity
