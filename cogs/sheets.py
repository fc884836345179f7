"""Change columns, and the answers to questions about a file. They serve `/import` and `/cupboard import` alike."""

from discord import Interaction

from bot.client import Friendless
from bot.cog import Cog, action
from bot.outcomes import import_held_file, show_outcome
from bot.services import sheets, shelf_updates
from bot.sources.files.held import HeldFile
from bot.sources.files.reading import SheetKind
from bot.ui import sheets as ui
from bot.ui.respond import defer, defer_in_place, show
from bot.ui.settings import unchanged_message


class Sheets(Cog):
    async def _held(self, interaction: Interaction, ticket: int) -> HeldFile:
        await defer_in_place(interaction)
        return sheets.held(self.app, interaction.user.id, ticket)

    async def _show_columns(self, interaction: Interaction, file: HeldFile, sheet: int | None, page: int = 1) -> None:
        await show(interaction, ui.columns_message(await sheets.columns(self.app, file, sheet), page))

    @action("columns_open")
    async def open(self, interaction: Interaction, ticket: int) -> None:
        await defer(interaction)  # a new message, so that the import's own keeps its Undo
        await self._show_columns(interaction, sheets.held(self.app, interaction.user.id, ticket), None)

    @action("columns")
    async def page(self, interaction: Interaction, ticket: int, sheet: int, page: int) -> None:
        await self._show_columns(interaction, await self._held(interaction, ticket), sheet, page)

    @action("columns_sheet")
    async def other_sheet(self, interaction: Interaction, ticket: int, chosen: list[str]) -> None:
        await self._show_columns(interaction, await self._held(interaction, ticket), int(chosen[0]))

    @action("columns_use")
    async def use_sheet(self, interaction: Interaction, ticket: int, sheet: int, used: int) -> None:
        file = await self._held(interaction, ticket)
        await sheets.choose(self.app, file, sheet, used=bool(used))
        await self._show_columns(interaction, file, sheet)

    @action("columns_header")
    async def header(self, interaction: Interaction, ticket: int, sheet: int, has_header: int) -> None:
        file = await self._held(interaction, ticket)
        await sheets.choose(self.app, file, sheet, has_header=bool(has_header))
        await self._show_columns(interaction, file, sheet)

    @action("columns_kind")
    async def kind(self, interaction: Interaction, ticket: int, sheet: int, is_log: int) -> None:
        file = await self._held(interaction, ticket)
        await sheets.choose(self.app, file, sheet, kind=SheetKind.LOG if is_log else SheetKind.SHELF)
        await self._show_columns(interaction, file, sheet)

    @action("column_titles")
    async def titles(self, interaction: Interaction, ticket: int, sheet: int, chosen: list[str]) -> None:
        await self.set_column(interaction, ticket, sheet, int(chosen[0]), ["title"])

    @action("column_pick")
    async def pick(self, interaction: Interaction, ticket: int, sheet: int, chosen: list[str]) -> None:
        file = await self._held(interaction, ticket)
        question = await sheets.columns(self.app, file, sheet)
        await show(interaction, ui.column_message(question, int(chosen[0]), with_copies=file.for_cupboard))

    @action("column_set")
    async def set_column(
        self, interaction: Interaction, ticket: int, sheet: int, place: int, chosen: list[str]
    ) -> None:
        file = await self._held(interaction, ticket)
        await sheets.choose(self.app, file, sheet, column=(place, ui.meaning_of(chosen[0])))
        await self._show_columns(interaction, file, sheet)

    @action("columns_read")
    async def read(self, interaction: Interaction, ticket: int) -> None:
        self.app.limits.files.spend(interaction.user.id, self.app.now())
        await import_held_file(self.app, interaction, await self._held(interaction, ticket))

    @action("column_answer")
    async def answer(self, interaction: Interaction, ticket: int, sheet: int, place: int, meaning: str) -> None:
        file = await self._held(interaction, ticket)
        await sheets.choose(self.app, file, sheet, column=(place, ui.meaning_of(meaning)))
        await import_held_file(self.app, interaction, file)

    @action("dates")
    async def dates(self, interaction: Interaction, ticket: int, month_first: int) -> None:
        await defer_in_place(interaction)
        member_id = interaction.user.id
        if await sheets.has_stored_readings(self.app, member_id, ticket):
            await show_outcome(
                self.app, interaction, await shelf_updates.proceed(self.app, member_id, ticket, month_first)
            )
            return
        file = sheets.held(self.app, member_id, ticket)
        sheets.choose_dates(file, "month-first" if month_first else "day-first")
        await import_held_file(self.app, interaction, file)

    @action("file_cancel")
    async def cancel(self, interaction: Interaction, ticket: int) -> None:
        await defer_in_place(interaction)
        sheets.let_go(self.app, interaction.user.id, ticket)
        await show(interaction, unchanged_message())


async def setup(client: Friendless) -> None:
    await client.add_cog(Sheets(client))
