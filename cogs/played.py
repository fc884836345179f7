"""`/played`, and the buttons on a logged play."""

from discord import Interaction, Member, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, action, game_choices, name_of
from bot.outcomes import invite
from bot.services import nudges, play_answers, played, search
from bot.services.members import today_for
from bot.services.played import MAX_TIMES, Logged, NewPlay, Outcome
from bot.services.reasons import Reason, Refused
from bot.services.search import Scope
from bot.ui import played as ui
from bot.ui.respond import defer, defer_in_place, send_public, show, show_privately
from bot.ui.settings import unchanged_message

_ANOTHER = "Someone else who played"


class Played(Cog):
    @app_commands.command(name="played", description="Log a play, for everyone at the table. The game can be anyone's")
    @app_commands.describe(
        game="Pick one from the list, or type any title",
        guests="Players who are not in this server",
        day="Yesterday, a weekday or a date; today if left out",
        times="How many times you played it",
        winner="Who won",
        **dict.fromkeys(["player2", "player3", "player4", "player5", "player6"], _ANOTHER),
    )
    async def log(
        self,
        interaction: Interaction,
        game: Range[str, 1, 200],
        player2: Member | None = None,
        player3: Member | None = None,
        player4: Member | None = None,
        player5: Member | None = None,
        player6: Member | None = None,
        guests: Range[int, 0, 99] = 0,
        day: Range[str, 1, 60] | None = None,
        times: Range[int, 1, MAX_TIMES] = 1,
        winner: Member | None = None,
    ) -> None:
        user, guild_id = interaction.user, interaction.guild_id
        named = [person for person in (user, player2, player3, player4, player5, player6, winner) if person]
        if any(person.bot for person in named):
            raise Refused(Reason.NO_BOTS)
        people = {person.id: name_of(person) for person in named}
        await defer(interaction, share=len(people) > 1)
        today, match = (
            await today_for(self.app, user.id, guild_id),
            await search.match(self.app, Scope(user.id, guild_id), game),
        )
        new = NewPlay(
            origin=f"command:{interaction.id}",
            guild_id=guild_id,
            logger_id=user.id,
            people=people,
            game=match.game,
            day=played.day_of(day, today),
            today=today,
            times=times,
            guests=guests,
            winner_id=winner.id if winner else None,
        )
        outcome = await played.log_play(self.app, new, match.candidates)
        await (show if isinstance(outcome, Logged) else show_privately)(interaction, ui.outcome_message(outcome))
        await self._welcome(interaction, outcome)

    @log.autocomplete("game")
    async def any_game(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed)

    @action("played_nudge")
    async def played_nudge(self, interaction: Interaction, nudge_id: int) -> None:
        await defer_in_place(interaction)
        await self._one_press(
            interaction, f"nudge:{nudge_id}", await nudges.game_of(self.app, interaction.user.id, nudge_id)
        )

    @action("played_game")
    async def played_game(self, interaction: Interaction, game_id: int) -> None:
        await defer_in_place(interaction)
        message_id = interaction.message.id if interaction.message else interaction.id
        await self._one_press(interaction, f"message:{message_id}:{game_id}", game_id)

    async def _one_press(self, interaction: Interaction, origin: str, game_id: int) -> None:
        user, guild_id = interaction.user, interaction.guild_id
        game, today = (
            await search.by_id(self.app, Scope(user.id, guild_id), game_id),
            await today_for(self.app, user.id, guild_id),
        )
        new = NewPlay(origin, guild_id, user.id, {user.id: name_of(user)}, game, today, today)
        await self._answer(interaction, await played.log_play(self.app, new))

    @action("play_of")
    async def play_of(self, interaction: Interaction, play_id: int, game_id: int) -> None:
        await defer_in_place(interaction)
        member_id = interaction.user.id
        game = await search.by_id(self.app, Scope(member_id, interaction.guild_id), game_id) if game_id else None
        await self._answer(interaction, await played.choose_game(self.app, member_id, play_id, game))

    @action("another_play")
    async def another_play(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await self._answer(interaction, await played.log_as_another(self.app, interaction.user.id, play_id))

    @action("same_play")
    async def same_play(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await self._answer(interaction, await played.add_to_earlier(self.app, interaction.user.id, play_id))

    async def _answer(self, interaction: Interaction, outcome: Outcome) -> None:
        """To a button on a private message. A play with others in it goes to the channel."""
        if isinstance(outcome, Logged) and len(outcome.play.players) > 1 and not outcome.repeated:
            await show(interaction, ui.posted_message())
            await send_public(interaction, ui.played_message(outcome))
        else:
            await show(interaction, ui.outcome_message(outcome))
        await self._welcome(interaction, outcome)

    async def _welcome(self, interaction: Interaction, outcome: Outcome) -> None:
        """Offer the boards once, with someone's first logged play."""
        member_id = interaction.user.id
        if (
            isinstance(outcome, Logged)
            and member_id in outcome.effects
            and await played.is_newcomer(self.app, member_id)
        ):
            await invite(self.app, interaction)

    @action("thats_me")
    async def thats_me(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        logged = await play_answers.confirm(self.app, interaction.user.id, play_id)
        await show(interaction, ui.played_message(logged))
        if await played.is_newcomer(self.app, interaction.user.id):
            await invite(self.app, interaction)

    @action("not_me")
    async def not_me(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await show(interaction, ui.played_message(await play_answers.decline(self.app, interaction.user.id, play_id)))

    @action("separate_play")
    async def separate_play(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await show(
            interaction, ui.played_message(await play_answers.count_separately(self.app, interaction.user.id, play_id))
        )

    @action("cancel_play")
    async def cancel_play(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await played.cancel_draft(self.app, interaction.user.id, play_id)
        await show(interaction, unchanged_message())

    @action("undo_play")
    async def undo_play(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        left = await play_answers.undo(self.app, interaction.user.id, play_id)
        await show(interaction, ui.played_message(left) if left else ui.undone_message())


async def setup(client: Friendless) -> None:
    await client.add_cog(Played(client))
