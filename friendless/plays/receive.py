"""Taking in what a source says now. A source changes only its own evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from operator import attrgetter

from friendless.days import DAY
from friendless.plays.evidence import (
    FILES_OF_PLAYS,
    GRACE,
    SHELF_SOURCES,
    Evidence,
    PlayReport,
    ReportKind,
    Source,
    SourceState,
    combined,
)
from friendless.plays.files import PlayFile
from friendless.plays.ledger import Log, tally
from friendless.plays.merge import by_game, merge
from friendless.shelf.edits import edited, loses_much, unrelated
from friendless.shelf.games import Marks, Shelf, is_placeholder

# More new plays than this between two imports is a question: a long evening's worth, and two for each day.
_PLAYS_AT_ONCE, _PLAYS_A_DAY = 10, 2
_DATED_FILES = FILES_OF_PLAYS | {Source.LOG}


@dataclass(frozen=True)
class Snapshot:
    """A whole shelf as one source has it now."""

    shelf: Shelf
    source: Source
    today: date  # on the member's clock
    account: int | None = None
    since: date | None = None  # the plays are only those from this day on


def receive(evidence: Evidence, marks: Marks, snapshot: Snapshot) -> Evidence:
    """The evidence, with the snapshot in place of what its source said before."""
    if is_someone_elses(evidence, marks, snapshot):
        evidence = without_shelf_sources(evidence)
    state = evidence.sources.get(snapshot.source) or _new_source(evidence, snapshot.today, snapshot.account)
    shelf, revision = snapshot.shelf, evidence.revision + 1
    own = [report for report in evidence.reports if report.source == snapshot.source]
    others = [report for report in evidence.reports if report.source != snapshot.source]

    if snapshot.source == Source.COUNTS:
        restated = _counts(evidence, marks, snapshot, state, own)
    else:
        restated = _log(evidence, marks, snapshot, state, own)
    if snapshot.source == Source.LOG:  # a sync has nobody to ask
        restated = _questioning_too_many(evidence, restated, snapshot.today)
    has_plays = snapshot.source == Source.COUNTS or shelf.plays is not None
    # A file that only takes plays away is an old one, and says nothing about the time since.
    is_old_file = snapshot.source != Source.BGG and _standing(restated) < _standing(own)
    if has_plays and not (is_old_file and all(report.revision < revision for report in restated)):
        state = state._replace(last_read=snapshot.today)
    games = edited(shelf.games, evidence.games, marks) if shelf.counts_known else evidence.games
    return Evidence(games, others + restated, {**evidence.sources, snapshot.source: state}, snapshot.source, revision)


def receive_file(evidence: Evidence, file: PlayFile, today: date) -> Evidence:
    """A file of plays only adds, so the same file twice changes nothing."""
    source, revision = Source(file.kind.value), evidence.revision + 1
    state = evidence.sources.get(source) or _new_source(evidence, today)
    earns_from = today - GRACE if state.last_read else max(today - GRACE, state.history_until + DAY)
    stated: Counter[tuple[int, date | None, int]] = Counter()
    for play in file.plays:
        stated[play.game_id, play.day, play.id if file.kind.has_play_ids else 0] += play.quantity

    reports, stated_ids = [], {play_id for _, _, play_id in stated if play_id}
    held: Counter[tuple[int, date | None, int]] = Counter()
    moved = {}
    for report in evidence.reports:
        is_dated = report.kind == ReportKind.DATED and not is_placeholder(report.day)  # version 0.1 stored those
        key = (report.game_id, report.day if is_dated else None, report.play_id)
        if report.source == source and report.play_id in stated_ids and key not in stated:
            moved[report.play_id] = report  # its date or its game has been corrected
            continue
        reports.append(report)
        if report.source == source:
            held[key] += report.quantity + report.withdrawn  # what the member has deleted stays deleted
    for (game_id, day, play_id), quantity in (stated - held).items():
        earns_points = moved[play_id].earns_points if play_id in moved else bool(day and day >= earns_from)
        kind = ReportKind.DATED if day else ReportKind.UNDATED
        reports.append(
            PlayReport(source, game_id, day or today, quantity, earns_points, revision, kind, play_id=play_id)
        )
    sources = {**evidence.sources, source: state._replace(last_read=today)}
    return replace(
        evidence, reports=_questioning_too_many(evidence, reports, today), sources=sources, revision=revision
    )


def _questioning_too_many(evidence: Evidence, reports: list[PlayReport], today: date) -> list[PlayReport]:
    """New plays with dates are a jump if, with what other files hold, they are more than a person plays in those days.

    A game on a day counts as one, since it scores once.
    """
    revision = evidence.revision + 1
    new = {(each.game_id, each.day) for each in reports if each.revision == revision and each.earns_points}
    new -= {(each.game_id, each.day) for each in evidence.reports if each.quantity and each.kind == ReportKind.DATED}
    if not new:
        return reports
    first = min(today, *(day for _, day in new))
    filed = {
        (each.game_id, each.day)
        for each in evidence.reports
        if each.day >= first and each.earns_points and each.quantity and each.source in _DATED_FILES
    }
    if len(new | filed) <= _likely(first, today):
        return reports
    return [
        each._replace(earns_points=False, unlikely=True)
        if each.revision == revision and each.earns_points and (each.game_id, each.day) in new
        else each
        for each in reports
    ]


def _likely(since: date, today: date) -> int:
    return _PLAYS_AT_ONCE + _PLAYS_A_DAY * (today - since).days


def answer_jump(evidence: Evidence, revision: int, new: bool) -> Evidence:
    """The member's word on an unlikely rise: new plays, or old ones filled in."""

    def answered(report: PlayReport) -> PlayReport:
        if not report.is_jump or report.revision != revision:
            return report
        if report.unlikely:
            return report._replace(unlikely=False, earns_points=new)
        return report._replace(kind=ReportKind.RISE if new else ReportKind.UNDATED, earns_points=new)

    return replace(evidence, reports=combined(map(answered, evidence.reports)))


def is_someone_elses(evidence: Evidence, marks: Marks, snapshot: Snapshot) -> bool:
    """Whether the shelf that we hold and the snapshot cannot both be this member's."""
    if snapshot.account and Source.BGG in evidence.sources:
        return is_another_account(evidence, snapshot.account)
    return unrelated(evidence.games, snapshot.shelf.games, marks)


def is_another_account(evidence: Evidence, account: int | None) -> bool:
    linked_before = evidence.sources.get(Source.BGG)
    return bool(account and linked_before and linked_before.account != account)


def without_shelf_sources(evidence: Evidence) -> Evidence:
    """Leaves what was logged in Discord, and files of plays."""
    return replace(
        evidence,
        reports=[report for report in evidence.reports if report.source not in SHELF_SOURCES],
        sources={source: state for source, state in evidence.sources.items() if source not in SHELF_SOURCES},
        shelf_source=None,
    )


def _new_source(evidence: Evidence, today: date, account: int | None = None) -> SourceState:
    """A first source is all history. A later one takes over where the others left off."""
    reads = [state.last_read or state.first_seen for name, state in evidence.sources.items() if name in SHELF_SOURCES]
    starts = [state.first_seen for state in evidence.sources.values()]
    starts += [report.day for report in evidence.reports if report.source == Source.DISCORD and report.earns_points]
    if reads:
        history_until = max(reads) - GRACE - DAY
    elif starts:
        history_until = max(min(starts), today - GRACE) - DAY
    else:
        history_until = today
    return SourceState(history_until, today, account=account)


def _standing(reports: Iterable[PlayReport]) -> int:
    return sum(report.quantity for report in reports)


def _restate(reports: Iterable[PlayReport], quantity: int, new: PlayReport) -> list[PlayReport]:
    """Make the reports add up to `quantity`: withdraw the latest, restore the earliest, or add `new` for the rest."""
    restated = []
    for report in sorted(reports, key=attrgetter("revision", "day")):
        most = report.quantity + report.withdrawn
        standing = min(most, quantity)
        quantity -= standing
        restated.append(
            report if standing == report.quantity else report._replace(quantity=standing, withdrawn=most - standing)
        )
    return [*restated, new._replace(quantity=quantity)] if quantity else restated


def _counts(
    evidence: Evidence, marks: Marks, snapshot: Snapshot, state: SourceState, own: list[PlayReport]
) -> list[PlayReport]:
    """A rise in a game that we knew is a new play. Any other count is history."""
    revision, today = evidence.revision + 1, snapshot.today
    held, everything = by_game(own), by_game(evidence.reports)
    known = {game.id for game in evidence.games} - marks.added if evidence.shelf_source else set()
    further = 0
    for game in snapshot.shelf.games:
        history = PlayReport(Source.COUNTS, game.id, today, 0, False, revision, ReportKind.UNDATED)
        rise = history._replace(earns_points=True, kind=ReportKind.RISE, since=state.last_read)
        reports = held.get(game.id, [])
        if not reports and game.id not in known:
            # The shelf does not show that this source has listed a game edited by hand, so an empty report does.
            by_hand = game.id in marks.added or game.id in marks.removed
            held[game.id] = [history._replace(quantity=game.plays)] if game.plays or by_hand else []
        elif game.plays != _standing(reports):
            before = _total(everything[game.id])
            if not reports and evidence.shelf_source != Source.COUNTS:  # it repeats what another source has said
                reports = _restate([], min(game.plays, before), history)
            elsewhere = [report for report in everything[game.id] if report.source != Source.COUNTS]
            held[game.id] = _recount(reports, game.plays, rise, elsewhere)
            if held[game.id] and held[game.id][-1].revision == revision:
                further += min(max(_total(elsewhere + held[game.id]) - before, 0), held[game.id][-1].quantity)

    restated = [report for reports in held.values() for report in reports]
    last_read = state.last_read or min(state.history_until + GRACE + DAY, today)
    if further <= _likely(last_read, today) and not loses_much(evidence.games, snapshot.shelf.games, marks):
        return restated
    return [
        report._replace(kind=ReportKind.JUMP, earns_points=False)
        if (report.kind, report.revision) == (ReportKind.RISE, revision)
        else report
        for report in restated
    ]


def _recount(reports: list[PlayReport], count: int, rise: PlayReport, elsewhere: list[PlayReport]) -> list[PlayReport]:
    """A count that comes back after a fall restores the plays that it had, unless the fall was a correction."""
    restored = _without_slips(_restate(reports, count, rise))
    if count < _standing(reports) or not any(report.withdrawn for report in reports):
        return restored
    afresh = _restate([report._replace(withdrawn=0) for report in reports if report.quantity], count, rise)
    # The newer file after an old one has a count that we have seen. 11, 1 and, days later, 2 is a mistyped 11.
    unseen_count = rise.since != rise.day and any(report.quantity and report.withdrawn for report in restored)
    return afresh if unseen_count or _total(elsewhere + afresh) < _total(elsewhere + restored) else restored


def _total(reports: Sequence[PlayReport]) -> int:
    return sum(plays.quantity for plays in merge(reports))


def _without_slips(reports: list[PlayReport]) -> list[PlayReport]:
    """Forget a withdrawn jump, and the withdrawn part of the latest rise, such as 11 typed for 1.

    Remembered, they would swallow the next real plays.
    """
    kept = []
    for report in reports:
        corrected = report is reports[-1] and report.kind == ReportKind.RISE and report.quantity
        kept.append(report._replace(withdrawn=0) if corrected or report.kind == ReportKind.JUMP else report)
    return [report for report in kept if report.quantity or report.withdrawn]


def _log(
    evidence: Evidence, marks: Marks, snapshot: Snapshot, state: SourceState, own: list[PlayReport]
) -> list[PlayReport]:
    """For a source with dates. Whatever it counts beyond its dated plays is undated."""
    shelf, source, revision = snapshot.shelf, snapshot.source, evidence.revision + 1
    dated: dict[tuple[int, date], list[PlayReport]] = defaultdict(list)
    undated: dict[int, list[PlayReport]] = defaultdict(list)
    held: Counter[int] = Counter()
    for report in own:
        (dated[report.game_id, report.day] if report.kind == ReportKind.DATED else undated[report.game_id]).append(
            report
        )
        held[report.game_id] += report.quantity
    counts = {game.id: game.plays for game in shelf.games} if shelf.counts_known else held
    log = _stated_log(snapshot, {key: _standing(reports) for key, reports in dated.items()}, counts, held)

    with_dates: Counter[int] = Counter()
    for (game_id, day), quantity in log.items():
        with_dates[game_id] += quantity if day else 0
    whole = shelf.plays is not None and not snapshot.since
    restated, given_dates = [], set()
    for game_id in counts.keys() | undated.keys() | with_dates.keys():
        before = _standing(undated[game_id])
        count = counts.get(game_id, 0 if whole else before + with_dates[game_id])
        quantity = max(count - with_dates[game_id], log.get((game_id, None), 0), 0)
        since = state.last_read if game_id in held else None
        new = PlayReport(source, game_id, snapshot.today, 0, False, revision, ReportKind.UNDATED, since)
        restated += _restate(undated[game_id], quantity, new)
        if quantity < before:
            given_dates.add(game_id)

    earns_from = state.last_read - GRACE if state.last_read else state.history_until + DAY
    last_day = date.max if state.last_read else snapshot.today + DAY
    stranger = source == Source.LOG and loses_much(evidence.games, shelf.games, marks)
    for game_id, day in dated.keys() | {(game_id, day) for game_id, day in log if day}:
        # Dates that arrive late for plays which the count already held do not make those plays new.
        late_date = day <= state.history_until and (game_id in given_dates or (given_dates and game_id not in counts))
        earns_points = earns_from <= day <= last_day and not late_date and not stranger
        new = PlayReport(source, game_id, day, 0, earns_points, revision)
        restated += _restate(dated.get((game_id, day), ()), log.get((game_id, day), 0), new)
    return restated


def _stated_log(
    snapshot: Snapshot, old: dict[tuple[int, date], int], counts: dict[int, int], held: Counter[int]
) -> Log:
    """The source's whole log, of which the snapshot may hold only the recent part."""
    since, plays = snapshot.since or date.min, snapshot.shelf.plays
    log: dict[tuple[int, date | None], int] = {key: quantity for key, quantity in old.items()}  # noqa: C416
    if plays is None:
        return log
    stated = {key: quantity for key, quantity in tally(plays).items() if (key[1] or date.min) >= since}
    replaced = [key for key in old if key[1] >= since]
    if not stated and snapshot.source == Source.BGG:
        # An empty reply may be a hiccup, so a play goes only if the collection's count has fallen too.
        fallen = {game_id for game_id, count in counts.items() if count < held[game_id]}
        replaced = [key for key in replaced if key[0] in fallen]
    for key in replaced:
        del log[key]
    return log | stated
