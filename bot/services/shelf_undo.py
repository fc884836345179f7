"""What is kept for Undo: the way back from the last import or link, and from the lists of titles before it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from pydantic import TypeAdapter

from bot.services.links import Link
from bot.services.shelf_state import ShelfState
from friendless.plays import updates
from friendless.plays.aliases import games_in
from friendless.plays.updates import Checkpoint, Update
from friendless.shelf.games import Game, Title
from storage.questions import UNDO_KEPT

_LISTS_KEPT = 10


@dataclass(frozen=True)
class AddedList:
    """The games that a list of titles put on the shelf. They can be taken off again whatever has come since."""

    ticket: int
    made_at: datetime
    games: Sequence[Game]
    undone: bool = False  # the ticket puts them back


@dataclass(frozen=True)
class WayBack:
    """This is stored as JSON, so a new field needs a default."""

    checkpoint: Checkpoint
    link: Link
    may_be_wrong: bool  # the update that followed
    wanted: Sequence[Title] = ()
    names: Mapping[int, str] = field(default_factory=dict)  # that the update did away with
    earlier_lists: Sequence[AddedList] = ()
    listed_again: frozenset[int] = frozenset()  # those of their games that the update has too
    own_list: AddedList | None = None  # if the update was a list

    @classmethod
    def between(cls, old: ShelfState, new: ShelfState, may_be_wrong: bool = False) -> "WayBack":
        checkpoint = Checkpoint.between(old.record, new.record, old.aliases, new.aliases)
        names = {game_id: name for game_id, name in old.names.items() if game_id not in new.names}
        return cls(checkpoint, old.link, may_be_wrong, old.wanted, names)

    @staticmethod
    def from_json(content: str) -> "WayBack":
        return _JSON.validate_json(content)

    def to_json(self) -> str:
        return _JSON.dump_json(self).decode()

    def followed_from(self, state: ShelfState, now: datetime) -> ShelfState:
        aliases = self.checkpoint.aliases_back(state.aliases)
        restored = state.with_record(updates.restore(state.record, self.checkpoint, aliases, now), self.names)
        gone = games_in(state.record) - games_in(restored.record)
        names = {game_id: name for game_id, name in restored.names.items() if game_id not in gone}
        return replace(restored, aliases=aliases, names=names, link=self.link, wanted=self.wanted)

    def is_corrected_by(self, update: Update, state: ShelfState) -> bool:
        """The right file or name after a wrong one takes the wrong one back, without a press of Undo."""
        was_first_file = not self.link.source and not state.link.bgg_id
        marks = replace(state.record.marks, added=state.record.marks.added | self.checkpoint.by_hand)
        fits = update.snapshot and updates.continues(self.checkpoint.evidence, marks, update.snapshot)
        return bool(fits) and (self.may_be_wrong or was_first_file)

    def lists(self, now: datetime, stands: bool) -> list[AddedList]:
        """Those that can still be undone, oldest first. While the update `stands`, the games that it names stay."""
        spared = self.listed_again if stands else frozenset()
        found = [
            replace(each, games=[game for game in each.games if game.id not in spared]) for each in self.earlier_lists
        ]
        if stands and self.own_list:
            found.append(self.own_list)
        return [each for each in found if each.made_at > now - UNDO_KEPT][-_LISTS_KEPT:]


_JSON = TypeAdapter(WayBack)
