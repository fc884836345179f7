"""A file that names players, from matching its names to each member's That's me."""

from collections.abc import Sequence

from discord import Interaction, User

from bot.client import Friendless
from bot.cog import Cog, action, name_of, server_of
from bot.outcomes import import_held_file, invite, show_matching
from bot.played import actor_of, defer_privately, follow_up, people_of, post
from bot.services import sheets
from bot.services.club_history import adding, answers, matching, sharing, viewing
from bot.services.club_history.adding import Sent
from bot.services.played import Logged
from bot.sources.files.held import ALL_THEIRS, HeldFile
from bot.ui.club_history import files as ui
from bot.ui.played import outcome_message
from bot.ui.played.post import posted_message
from bot.ui.readers import for_channel
from bot.ui.respond import defer, defer_in_place, send_private, send_public, show
from friendless.club_history.rows import WhoWins


def _names(interaction: Interaction, file: HeldFile) -> dict[int, str]:
    return {**dict(matching.naming_in(file).matches.values()), interaction.user.id: name_of(interaction.user)}


class ClubHistory(Cog):
    async def _held(self, interaction: Interaction, ticket: int) -> HeldFile:
        await defer_in_place(interaction)
        return sheets.held(self.app, interaction.user.id, ticket)

    # Whose plays they are.

    @action("history_all_mine")
    async def all_mine(self, interaction: Interaction, ticket: int) -> None:
        await self.own_plays(interaction, ticket, [str(ALL_THEIRS)])

    @action("history_own")
    async def own_plays(self, interaction: Interaction, ticket: int, chosen: list[str]) -> None:
        file = await self._held(interaction, ticket)
        file.own_name_id = int(chosen[0])
        await import_held_file(self.app, interaction, file)

    @action("history_match")
    async def begin(self, interaction: Interaction, ticket: int) -> None:
        file = sheets.held(self.app, interaction.user.id, ticket)
        await (defer if file.update_ticket else defer_in_place)(interaction)  # an import's message keeps its Undo
        await show_matching(self.app, interaction, file)

    @action("history_names")
    async def page(self, interaction: Interaction, ticket: int, page: int) -> None:
        await show_matching(self.app, interaction, await self._held(interaction, ticket), page)

    @action("history_name")
    async def match(self, interaction: Interaction, ticket: int, page: int, name_id: int, chosen: list[User]) -> None:
        file = await self._held(interaction, ticket)
        matching.match(matching.naming_in(file), name_id, people_of(chosen))
        await show_matching(self.app, interaction, file, page)

    @action("history_who_wins")
    async def who_wins(self, interaction: Interaction, ticket: int, chosen: list[str]) -> None:
        file = await self._held(interaction, ticket)
        naming = matching.naming_in(file)
        naming.who_wins = naming.who_wins and WhoWins(chosen[0])
        await show_matching(self.app, interaction, file)

    @action("history_share")
    async def share(self, interaction: Interaction, ticket: int) -> None:
        file = await self._held(interaction, ticket)
        names, log = _names(interaction, file), await matching.matched_log(self.app, file)
        outcomes = await sharing.log_shared(self.app, actor_of(interaction), log, names)
        notes = ui.left_out_lines(log.left_out)
        if not outcomes:
            await show(interaction, ui.nothing_new_message(notes, ticket))
        for place, outcome in enumerate(outcomes):
            reply = outcome_message(outcome)
            if isinstance(outcome, Logged) and outcome.newly_shared and await post(self.app, interaction, outcome):
                reply = posted_message(outcome.play)
            await (send_private(interaction, reply) if place else show(interaction, reply.item("\n".join(notes))))
            if isinstance(outcome, Logged):
                await follow_up(self.app, interaction, outcome)

    @action("history_send")
    async def send(self, interaction: Interaction, ticket: int) -> None:
        file = await self._held(interaction, ticket)
        self.app.limits.files.spend(interaction.user.id, self.app.now())
        async with self.app.uploads:
            names, log = _names(interaction, file), await matching.matched_log(self.app, file)
            sent = await adding.send(self.app, actor_of(interaction), server_of(interaction).id, log, names)
        notes = ui.sent_notes(sent, log.left_out, matching.naming_in(file).has_shelf)
        if sent.file:
            await self._announce(interaction, sent, notes)
        else:
            await show(interaction, ui.nothing_new_message(notes, ticket, has_known=bool(sent.known)))

    # A file that has been sent.

    async def _announce(self, interaction: Interaction, sent: Sent, notes: Sequence[str]) -> None:
        if sent.file:
            await self._show(interaction, sent.file.file_id, notes)
            with for_channel(interaction):
                announcement = ui.post_message(sent.file, sent)
            await send_public(interaction, announcement)

    async def _show(self, interaction: Interaction, file_id: int, notes: Sequence[str] = ()) -> None:
        await show(interaction, ui.file_message(await viewing.view(self.app, actor_of(interaction), file_id), notes))

    @action("history_files")
    async def list_files(self, interaction: Interaction, page: int) -> None:
        await defer_in_place(interaction)
        await show(interaction, ui.list_message(await viewing.listed(self.app, actor_of(interaction)), page))

    @action("history_file")
    async def open_file(self, interaction: Interaction, file_id: int) -> None:
        await defer_privately(interaction)
        await self._show(interaction, file_id)

    @action("history_accept")
    async def accept(self, interaction: Interaction, file_id: int) -> None:
        await defer_in_place(interaction)
        async with self.app.uploads:
            sent = await adding.accept(self.app, actor_of(interaction), file_id)
        await self._announce(interaction, sent, ui.sent_notes(sent, {}))

    @action("history_thats_me")
    async def thats_me(self, interaction: Interaction, file_id: int, agreed: int = 0) -> None:
        await defer_privately(interaction)
        if points := await answers.thats_me(self.app, interaction.user.id, file_id, agreed=bool(agreed)):
            await show(interaction, ui.points_question(file_id, points))
            return
        await self._show(interaction, file_id)
        await invite(self.app, interaction)

    @action("history_not_me")
    async def not_me(self, interaction: Interaction, file_id: int) -> None:
        await defer_in_place(interaction)
        await answers.not_me(self.app, interaction.user.id, file_id)
        await self._show(interaction, file_id)

    @action("history_ask_undo")
    async def ask_undo(self, interaction: Interaction, file_id: int) -> None:
        await defer_in_place(interaction)
        await show(interaction, ui.undo_question(await viewing.view(self.app, actor_of(interaction), file_id)))

    @action("history_undo")
    async def undo(self, interaction: Interaction, file_id: int) -> None:
        await defer_in_place(interaction)
        await show(interaction, ui.undone_message(await answers.undo(self.app, actor_of(interaction), file_id)))


async def setup(client: Friendless) -> None:
    await client.add_cog(ClubHistory(client))
