"""Reading a file with its sender: asking what cannot be told, changing columns, and remembering the answers."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from pydantic import TypeAdapter

from bot.app import App
from bot.services.reasons import Refused
from bot.sources.files.dates import AmbiguousDates
from bot.sources.files.doubts import claimed_ids, ids_of_other_games
from bot.sources.files.held import HeldFile, on_unpacked, pack
from bot.sources.files.reading import Choices, DateOrder, Doubt, NoTitles, SheetChoice, SheetPlan, UnclearSheet, Upload
from bot.sources.files.upload import plan_sheets, read_file, read_sealed
from storage import members, sheets
from storage.questions import QUESTION_KEPT, pending

_CHOICE = TypeAdapter(SheetChoice)


class SheetReason(Enum):
    FILE_GONE = auto()


@dataclass(frozen=True)
class DateQuestion:
    ticket: int
    example: str


@dataclass(frozen=True)
class DoubtQuestion:
    ticket: int
    doubt: Doubt
    heading: str


@dataclass(frozen=True)
class ColumnsQuestion:
    """The sheets as they would be read now, with one in view."""

    ticket: int
    sheets: Sequence[SheetPlan]
    shown: SheetPlan
    cause: str = ""  # why the file could not be read so


FileQuestion = DateQuestion | DoubtQuestion | ColumnsQuestion


async def hold(
    app: App, member_id: int, guild_id: int | None, ticket: int, data: bytes, for_cupboard: bool = False
) -> HeldFile:
    async with app.db.read() as db:
        remembered = {key: _CHOICE.validate_json(text) for key, text in (await sheets.choices(db, member_id)).items()}
    # A cupboard only counts plays, so their dates may be read either way.
    choices = Choices(remembered=remembered, dates="day-first" if for_cupboard else None, copies=for_cupboard)
    file = HeldFile(ticket, member_id, guild_id, await asyncio.to_thread(pack, data), choices, for_cupboard)
    app.held_files.hold(file)
    return file


def held(app: App, member_id: int, ticket: int) -> HeldFile:
    file = app.held_files.latest(member_id)
    if not file or file.ticket != ticket:
        raise Refused(SheetReason.FILE_GONE)
    app.held_files.hold(file)  # for longer
    return file


def behind(app: App, member_id: int, update_ticket: int | None) -> HeldFile | None:
    """The file of an import that has waited for an answer."""
    file = app.held_files.latest(member_id)
    return file if file and update_ticket and file.update_ticket == update_ticket else None


def note_undo(app: App, member_id: int, ticket: int, next_ticket: int) -> None:
    """`next_ticket` takes the undoing back in its turn."""
    if file := behind(app, member_id, ticket):
        file.update_ticket, file.stands = next_ticket, not file.stands


async def take_back(file: HeldFile, undo: Callable[[int], Awaitable[object]]) -> None:
    """What an earlier reading of the file brought. `undo` is given its ticket."""
    if file.stands and file.update_ticket:
        file.stands = False
        try:
            await undo(file.update_ticket)
        except Refused:
            file.earlier_stays = True


def let_go(app: App, member_id: int, ticket: int) -> None:
    """Unless it has been imported, and so has a Change columns button on another message."""
    file = app.held_files.latest(member_id)
    if file and file.ticket == ticket and not file.reading:
        app.held_files.drop(member_id)


async def read(app: App, file: HeldFile, seal: bool = False) -> Upload | FileQuestion:
    """With `seal`, a long log may come back in `sealed_plays`."""
    try:
        upload = await app.workers.run(on_unpacked, read_sealed if seal else read_file, file.packed, file.choices)
    except AmbiguousDates as ambiguous:
        return DateQuestion(file.ticket, ambiguous.example)
    except UnclearSheet as unclear:
        return question_about(file, unclear)

    def heading(doubt: Doubt) -> str:
        return _sheet(upload.sheets, doubt.sheet).columns[doubt.place].heading

    for doubt in upload.doubts:
        return DoubtQuestion(file.ticket, doubt, heading(doubt))
    for unsure in upload.unsure_ids:
        async with app.db.read() as db:
            known = await sheets.known_names(db, file.member_id, claimed_ids(unsure))
        if wrong := ids_of_other_games(unsure, known):
            return DoubtQuestion(file.ticket, wrong, heading(unsure))
    await _remember(app, file, upload.sheets)
    return upload


def question_about(file: HeldFile, unclear: UnclearSheet) -> ColumnsQuestion:
    cause = "" if isinstance(unclear, NoTitles) else str(unclear)
    return ColumnsQuestion(file.ticket, unclear.sheets, _first_to_mend(unclear.sheets), cause)


def _sheet(plans: Sequence[SheetPlan], place: int) -> SheetPlan:
    return next((plan for plan in plans if plan.place == place), plans[0])


def _first_to_mend(plans: Sequence[SheetPlan]) -> SheetPlan:
    return max(plans, key=lambda plan: (plan.used, "title" not in plan.meanings, len(plan.columns) > 1))


async def _remember(app: App, file: HeldFile, plans: Sequence[SheetPlan]) -> None:
    chosen: dict[str, SheetChoice] = {}
    for plan in plans:
        if plan.place in file.choices.sheets:
            chosen |= {plan.signature: replace(plan.choice, used=None), plan.placed_signature: plan.choice}
    if chosen:
        async with app.db.write() as db:
            await members.ensure(db, file.member_id, app.now())
            texts = {key: _CHOICE.dump_json(choice).decode() for key, choice in chosen.items()}
            await sheets.remember(db, file.member_id, texts, app.now())


async def has_stored_readings(app: App, member_id: int, ticket: int) -> bool:
    """Version 0.1 stored both readings of a file's dates, and its question may still be open."""
    if (file := app.held_files.latest(member_id)) and file.ticket == ticket:
        return False
    async with app.db.read() as db:
        return await pending.ticket(db, member_id, app.now() - QUESTION_KEPT) == ticket


def choose_dates(file: HeldFile, order: DateOrder) -> None:
    file.choices = replace(file.choices, dates=order)


async def columns(app: App, file: HeldFile, sheet: int | None = None) -> ColumnsQuestion:
    plans = await app.workers.run(on_unpacked, plan_sheets, file.packed, file.choices)
    return ColumnsQuestion(file.ticket, plans, _first_to_mend(plans) if sheet is None else _sheet(plans, sheet))


async def choose(app: App, file: HeldFile, sheet: int, column: tuple[int, str] | None = None, **changes: Any) -> None:
    """Change how one sheet is to be read. `column` is a place and its meaning; `changes` are to its choice.

    People's columns change between places and scores all together, since a mix gives no result.
    """
    plan = (await columns(app, file, sheet)).shown
    choice = replace(plan.choice, **changes)
    if column:
        held_now = plan.columns[column[0]].meaning if column[0] in plan.columns else None
        alike = [place for place, each in plan.columns.items() if each.meaning == held_now]
        for place in alike if {held_now, column[1]} == {"person's place", "person's score"} else [column[0]]:
            choice = choice.with_column(place, column[1])
        if column[1] == "title" and not plan.used:
            choice = replace(choice, used=True)
    file.choices = replace(file.choices, sheets={**file.choices.sheets, plan.place: choice})
