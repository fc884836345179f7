"""What an import or a link does to a record, and how to go back."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from datetime import date, datetime

from friendless.club.badges import Progress
from friendless.plays import aliases as aliasing
from friendless.plays.aliases import Aliases
from friendless.plays.details import PlayDetail, details_of
from friendless.plays.evidence import GRACE, SHELF_SOURCES, Evidence, PlayReport, Source
from friendless.plays.files import PlayFile
from friendless.plays.ledger import Credit, Ledger
from friendless.plays.receive import Snapshot, is_another_account, is_someone_elses, receive, receive_file
from friendless.plays.record import Record, settle
from friendless.shelf import edits
from friendless.shelf.games import Game, Marks, Play, Title
from friendless.shelf.titles import is_typed


@dataclass(frozen=True)
class Update:
    """A whole shelf, a file of plays, or games to add."""

    today: date
    snapshot: Snapshot | None = None
    file: PlayFile | None = None
    added: tuple[Game, ...] = ()

    @property
    def named(self) -> list[Game | Title]:
        """Every game that it names."""
        named: list[Game | Title] = list(self.added)
        if self.snapshot:
            named += [*self.snapshot.shelf.games, *self.snapshot.shelf.titles]
        if self.file:
            named += [*self.file.owned, *self.file.titles]
        return named

    @property
    def typed_games(self) -> dict[int, str]:
        return {game.id: game.name for game in self.named if is_typed(game.id)}

    @property
    def plays(self) -> tuple[Play, ...]:
        source = self.snapshot.shelf if self.snapshot else self.file
        return source.plays or () if source else ()

    def with_plays(self, plays: tuple[Play, ...]) -> "Update":
        """In place of those that it has, if its source has dates."""
        if self.snapshot and self.snapshot.shelf.plays is not None:
            return replace(self, snapshot=replace(self.snapshot, shelf=replace(self.snapshot.shelf, plays=plays)))
        return replace(self, file=replace(self.file, plays=plays)) if self.file else self

    def renamed(self, aliases: Aliases) -> "Update":
        snapshot, file = self.snapshot, self.file
        return Update(
            self.today,
            snapshot and replace(snapshot, shelf=aliasing.rename_shelf(snapshot.shelf, aliases)),
            file and aliasing.rename_file(file, aliases),
            aliasing.rename_games(self.added, aliases),
        )


def apply(record: Record, update: Update, now: datetime) -> Record:
    evidence, marks = record.evidence, record.marks
    if snapshot := update.snapshot:
        if is_someone_elses(evidence, marks, snapshot):
            # Badges are worked out afresh. Honours go too, if that shelf's plays may have won them.
            scored = any(report.earns_points and report.source in SHELF_SOURCES for report in evidence.reports)
            record = replace(record, badges={}, honours=Counter() if scored else record.honours)
        marks = _union(marks, snapshot.shelf.marks)
        evidence = receive(evidence, marks, snapshot)
    if update.file:
        evidence = receive_file(evidence, update.file, update.today)
    games, marks = edits.add(evidence.games, marks, update.file.owned if update.file else update.added)
    details = _details(record, update, evidence)
    return settle(record, replace(evidence, games=games, details=details), marks, now)


def _details(record: Record, update: Update, evidence: Evidence) -> list[PlayDetail]:
    """A snapshot replaces what its source said of the days that it covers, and a file only what it says again."""
    details = [each for each in record.evidence.details if each.source in evidence.sources]
    if (snapshot := update.snapshot) and snapshot.shelf.plays:
        since = snapshot.since or date.min
        details = [each for each in details if each.source != snapshot.source or (each.day or date.min) < since]
        details += [
            each for each in details_of(snapshot.source, snapshot.shelf.plays) if (each.day or date.min) >= since
        ]
    if file := update.file:
        stated = details_of(file.kind.value, file.plays, by_id=file.kind.has_play_ids)
        again = {play.id for play in file.plays} if file.kind.has_play_ids else set()  # perhaps with another day
        details = [each for each in details if each.source != file.kind.value or each.play_id not in again]
        details = list({each.key: each for each in (*details, *stated)}.values())
    return details


def take_back(record: Record, game_ids: Collection[int], now: datetime) -> Record:
    """The record as if these games had not been added by hand. Unlike a removal, it lets an import add them."""
    gone = record.marks.added.intersection(game_ids)
    games = [game for game in record.evidence.games if game.id not in gone]
    credits = [each for each in record.ledger.credits if each.game_id not in gone or each.day < now.date() - GRACE]
    unpaid = replace(record, ledger=replace(record.ledger, credits=credits))
    marks = replace(record.marks, added=record.marks.added - gone)
    return settle(unpaid, replace(record.evidence, games=games), marks, now)


def may_be_wrong(old: Record, new: Record, update: Update) -> bool:
    """Whether the update looks like someone else's shelf."""
    if not update.snapshot:
        return False
    return may_put_right(old, new, update) or jumped(new.evidence) > jumped(old.evidence)


def may_put_right(old: Record, new: Record, update: Update) -> bool:
    """Whether the update disowns the present shelf: it has other games or another account, or lacks most of a jump."""
    if not update.snapshot:
        return False
    return not continues(old.evidence, old.marks, update.snapshot) or jumped(new.evidence) < jumped(old.evidence) / 2


def continues(evidence: Evidence, marks: Marks, snapshot: Snapshot) -> bool:
    other_games = edits.loses_much(evidence.games, snapshot.shelf.games, marks)
    return not other_games and not is_another_account(evidence, snapshot.account)


def jumped(evidence: Evidence, revision: int | None = None) -> int:
    """The plays that wait for the member's word: all of them, or those of one import."""
    return sum(each.quantity for each in evidence.reports if each.is_jump and revision in (None, each.revision))


def logged_games(record: Record) -> dict[int, int]:
    """The game of each play that was logged here, by the play's id."""
    return {each.play_id: each.game_id for each in record.evidence.reports if each.source == Source.DISCORD}


@dataclass(frozen=True)
class Checkpoint:
    """A record as it was before an update. Of the plays logged here, an update changes only which game they are of."""

    evidence: Evidence
    credits: tuple[Credit, ...]
    badges: dict[str, Progress]
    honours: dict[str, int]
    marks_set: Marks  # by the update
    marks_cleared: Marks
    by_hand: frozenset[int] = frozenset()  # the games that had been added so
    aliases: dict[int, tuple[int, int]] = field(default_factory=dict)  # a typed id: what it meant before, and after
    logged: dict[int, tuple[int, int]] = field(default_factory=dict)  # a logged play: its game before, and after
    stood_for: dict[int, int] = field(
        default_factory=dict
    )  # an id that the update brought: the typed game it took over

    @classmethod
    def between(cls, old: Record, new: Record, old_aliases: Aliases, new_aliases: Aliases) -> "Checkpoint":
        imported = [report for report in old.evidence.reports if report.source != Source.DISCORD]
        meant = {
            typed: (old_aliases.get(typed, typed), new_aliases.get(typed, typed))
            for typed, _ in old_aliases.items() ^ new_aliases.items()
        }
        logged, held = logged_games(old), aliasing.games_in(old)
        return cls(
            evidence=replace(old.evidence, reports=imported),
            credits=tuple(old.ledger.credits),
            badges=dict(old.badges),
            honours=dict(old.honours),
            marks_set=_without(new.marks, old.marks),
            marks_cleared=_without(old.marks, new.marks),
            by_hand=old.marks.added,
            aliases=meant,
            logged={play: (logged[play], game) for play, game in logged_games(new).items() - logged.items()},
            stood_for={after: before for before, after in meant.values() if before in held and after not in held},
        )

    def aliases_back(self, aliases: Aliases) -> dict[int, int]:
        """Without the matches that the update made. One that has been changed since then stays."""
        back = {typed: before for typed, (before, after) in self.aliases.items() if aliases.get(typed, typed) == after}
        return {typed: game_id for typed, game_id in {**aliases, **back}.items() if typed != game_id}

    def unmatched(self, logged: PlayReport) -> PlayReport:
        """A play that was logged here, before or since, as a play of the game that it was without the update."""
        before, after = self.logged.get(logged.play_id, (logged.game_id, None))
        if after == logged.game_id:
            return logged._replace(game_id=before)
        return logged._replace(game_id=self.stood_for.get(logged.game_id, logged.game_id))


def restore(record: Record, checkpoint: Checkpoint, aliases: Aliases, now: datetime) -> Record:
    """The record as if the update had not happened. What the member has logged, marked or won since then stays."""
    marks = _union(_without(record.marks, checkpoint.marks_set), checkpoint.marks_cleared)
    logged = [checkpoint.unmatched(report) for report in record.evidence.reports if report.source == Source.DISCORD]
    taken_back = checkpoint.by_hand - marks.added
    games = [game for game in checkpoint.evidence.games if game.id not in taken_back]
    evidence = replace(
        checkpoint.evidence,
        games=edits.edited(games, record.evidence.games, marks),
        reports=[*checkpoint.evidence.reports, *logged],
        revision=record.evidence.revision + 1,
    )
    honours = Counter(checkpoint.honours) | record.honours
    earlier = Record(evidence, marks, Ledger(credits=checkpoint.credits), checkpoint.badges, honours)
    earlier = aliasing.rename_record(earlier, aliases)
    restored = settle(earlier, earlier.evidence, earlier.marks, now)
    earned_since = {
        key: record.badges[key] for key in restored.earned if key in record.earned and key not in earlier.earned
    }
    return replace(restored, badges={**restored.badges, **earned_since})


def _union(one: Marks, other: Marks) -> Marks:
    return Marks(*(getattr(one, kind.name) | getattr(other, kind.name) for kind in fields(Marks)))


def _without(one: Marks, other: Marks) -> Marks:
    return Marks(*(getattr(one, kind.name) - getattr(other, kind.name) for kind in fields(Marks)))
