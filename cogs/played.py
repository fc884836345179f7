"""`/played`, the questions that may follow it, and the buttons on a play's post."""

from contextlib import suppress
from datetime import date

from discord import Interaction, User, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, action, game_choices, name_of
from bot.played import DISCORD_FAULTS, actor_of, explain_points, follow_up, people_of, post, show_explained
from bot.services import nudges, played, search
from bot.services.club_titles import club_indexes
from bot.services.members import today_for
from bot.services.played import Logged, NewPlay, Outcome, next_game
from bot.services.reasons import Reason, Refused
from bot.services.search import Scope, TitleMatch
from bot.ui.played import outcome_message, played_message, questions
from bot.ui.played.post import posted_message, winner_added_message
from bot.ui.played.words import day_choices
from bot.ui.readers import for_answer, for_member, is_on_a_post
from bot.ui.respond import defer, defer_in_place, open_form, require_may_post, send_private, show, show_privately
from bot.ui.settings import unchanged_message
from friendless.errors import Unavailable
from friendless.played.changes import Change, CountSeparately, NotMe, SetPeople, ThatsMe, ThereToo, Undo
from friendless.played.table import MAX_GUESTS, MAX_TIMES, Result
from friendless.wording import N_

_ANOTHER = N_("Someone else who played")


def _scope(interaction: Interaction) -> Scope:
    return Scope(interaction.user.id, interaction.guild_id)


def _message_id(interaction: Interaction) -> int:
    return interaction.message.id if interaction.message else interaction.id


class Played(Cog):
    @app_commands.command(
        name="played", description=N_("Log a play, for everyone at the table. The game can be anyone's")
    )
    @app_commands.describe(
        game=N_("Pick one from the list, or type any title"),
        guests=N_("Players who are not in this server"),
        day=N_("Yesterday, a weekday or a date; today if left out"),
        times=N_("How many times you played it"),
        winner=N_("Who won"),
        **dict.fromkeys(["player2", "player3", "player4", "player5", "player6"], _ANOTHER),
    )
    async def log(
        self,
        interaction: Interaction,
        game: Range[str, 1, 200],
        player2: User | None = None,
        player3: User | None = None,
        player4: User | None = None,
        player5: User | None = None,
        player6: User | None = None,
        guests: Range[int, 0, MAX_GUESTS] = 0,
        day: Range[str, 1, 60] | None = None,
        times: Range[int, 1, MAX_TIMES] = 1,
        winner: User | None = None,
    ) -> None:
        user, guild_id = interaction.user, interaction.guild_id
        players = people_of(each for each in (user, player2, player3, player4, player5, player6) if each)
        people = players | people_of([winner] if winner else [])
        if len(people) > 1 and not guild_id:
            raise Refused(played.PlayedReason.NAMED_BY_DM)
        await defer(interaction, share=len(people) > 1)
        today = await today_for(self.app, user.id, guild_id)
        match = await search.match(self.app, _scope(interaction), game)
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
            result=Result.won_by([winner.id] if winner else []),
        )
        outcome = await played.log_play(self.app, new, match.candidates)
        if not isinstance(outcome, Logged):
            await show_privately(interaction, outcome_message(outcome))
        elif len(people) > 1:
            await post(self.app, interaction, outcome, as_the_answer=True)
            if winner and winner.id not in players and len(players) > 1:  # with no others, it is a way to name them
                with suppress(*DISCORD_FAULTS):
                    await send_private(interaction, winner_added_message(outcome.play.play_id, name_of(winner)))
            await follow_up(self.app, interaction, outcome)
        else:
            await self._answer(interaction, outcome)
        if guild_id and not match.known:
            await club_indexes(self.app, guild_id)  # so that no keystroke has to wait for the new title

    @log.autocomplete("game")
    async def any_game(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed)

    @log.autocomplete("day")
    async def recent_days(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        today = await today_for(self.app, interaction.user.id, interaction.guild_id)
        return [Choice(name=name, value=day.isoformat()) for name, day in day_choices(typed, today)]

    async def _answer(self, interaction: Interaction, outcome: Outcome) -> None:
        """In a private message. A play that has come to name others goes to the channel."""
        if not isinstance(outcome, Logged) or outcome.repeated:
            with for_answer(interaction):
                await show(interaction, outcome_message(outcome))
            return
        is_posted = await post(self.app, interaction, outcome) if outcome.newly_shared else outcome.has_post
        is_today = outcome.table.day == await today_for(self.app, interaction.user.id, interaction.guild_id)
        try:
            with for_answer(interaction):
                if outcome.twin:
                    await show(interaction, questions.twin_question(outcome, outcome.twin))
                elif is_posted:
                    reply = posted_message(outcome.play, offer_yesterday=is_today and outcome.newly_shared)
                    await show_explained(self.app, interaction, reply)
                else:
                    await show_explained(self.app, interaction, played_message(outcome, offer_yesterday=is_today))
        except DISCORD_FAULTS:
            if not outcome.newly_shared:
                await played.tell_later(self.app, interaction.user.id, outcome)
        await follow_up(self.app, interaction, outcome)

    @Cog.listener()
    async def on_app_command_completion(self, interaction: Interaction, command: object) -> None:
        """Someone for whom a play counted as soon as it named them has pressed nothing, so they are told now."""
        if interaction.extras.get("expired") or not interaction.response.is_done():
            return
        self.client.note_answering()
        with suppress(Unavailable, *DISCORD_FAULTS), for_member(interaction):
            await explain_points(self.app, interaction)

    @action("played_nudge")
    async def played_nudge(self, interaction: Interaction, nudge_id: int) -> None:
        await (defer_in_place if interaction.guild_id else defer)(interaction)  # a DM keeps its Snooze and Stop
        game_id = await nudges.game_of(self.app, interaction.user.id, nudge_id)
        await self._one_press(interaction, f"nudge:{nudge_id}", game_id)

    @action("played_game")
    async def played_game(self, interaction: Interaction, game_id: int) -> None:
        await defer_in_place(interaction)
        await self._one_press(interaction, f"message:{_message_id(interaction)}:{game_id}", game_id)

    async def _one_press(self, interaction: Interaction, origin: str, game_id: int) -> None:
        user, guild_id = interaction.user, interaction.guild_id
        game = await search.by_id(self.app, _scope(interaction), game_id)
        today = await today_for(self.app, user.id, guild_id)
        new = NewPlay(origin, guild_id, user.id, {user.id: name_of(user)}, game, today, today)
        await self._answer(interaction, await played.log_play(self.app, new))

    # The questions that come before a play counts.

    @action("play_of")
    async def play_of(self, interaction: Interaction, play_id: int, game_id: int) -> None:
        await defer_in_place(interaction)
        game = await search.by_id(self.app, _scope(interaction), game_id) if game_id else None
        await self._answer(interaction, await played.choose_game(self.app, actor_of(interaction), play_id, game))

    @action("another_play")
    async def another_play(self, interaction: Interaction, play_id: int, had_left: int | None = None) -> None:
        await defer_in_place(interaction)
        await self._answer(interaction, await played.log_as_another(self.app, actor_of(interaction), play_id, had_left))

    @action("same_play")
    async def same_play(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await self._answer(interaction, await played.add_to_earlier(self.app, actor_of(interaction), play_id))

    @action("cancel_play")
    async def cancel_play(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await played.cancel_draft(self.app, actor_of(interaction), play_id)
        await show(interaction, unchanged_message())

    # On a play that names nobody else yet.

    @action("add_people")
    async def add_people(self, interaction: Interaction, play_id: int, seen: int, chosen: list[User]) -> None:
        await defer_in_place(interaction)
        people = people_of([interaction.user, *chosen])
        wanted = SetPeople(people, seen=seen)
        await self._answer(interaction, await played.change(self.app, actor_of(interaction), play_id, wanted))

    @action("play_was_on")
    async def play_was_on(self, interaction: Interaction, play_id: int, day: int) -> None:
        await defer_in_place(interaction)
        actor, today = actor_of(interaction), await today_for(self.app, interaction.user.id, interaction.guild_id)
        await self._answer(interaction, await played.move(self.app, actor, play_id, date.fromordinal(day), today))

    # On the post.

    async def _press(self, interaction: Interaction, play_id: int, wanted: Change) -> None:
        await defer_in_place(interaction)
        logged = await played.change(self.app, actor_of(interaction), play_id, wanted)
        with for_answer(interaction):
            message = await show(interaction, played_message(logged))
        if is_on_a_post(interaction):
            await played.note_post(self.app, logged, message.channel.id, message.id)
        await follow_up(self.app, interaction, logged)

    @action("thats_me")
    async def thats_me(self, interaction: Interaction, play_id: int) -> None:
        await self._press(interaction, play_id, ThatsMe())

    @action("there_too")
    async def there_too(self, interaction: Interaction, play_id: int) -> None:
        await self._press(interaction, play_id, ThereToo(name_of(interaction.user)))

    @action("not_me")
    async def not_me(self, interaction: Interaction, play_id: int) -> None:
        await self._press(interaction, play_id, NotMe())

    @action("separate_play")
    async def separate_play(self, interaction: Interaction, play_id: int) -> None:
        await self._press(interaction, play_id, CountSeparately())

    @action("undo_play")
    async def undo_play(self, interaction: Interaction, play_id: int) -> None:
        await self._press(interaction, play_id, Undo())

    @action("post_play")
    async def post_play(self, interaction: Interaction, play_id: int) -> None:
        require_may_post(interaction)
        await defer_in_place(interaction)
        logged = await played.look(self.app, play_id)
        if not logged:
            raise Refused(Reason.PLAY_GONE)
        if await post(self.app, interaction, logged):
            with for_answer(interaction):
                await show(interaction, posted_message(logged.play))

    # Another game, same people.

    @action("next_game")
    async def next_game(self, interaction: Interaction, play_id: int) -> None:
        await defer(interaction)
        question = await next_game.offer(self.app, actor_of(interaction), play_id)
        await show(interaction, questions.next_game_question(question))

    @action("next_game_picked")
    async def next_game_picked(self, interaction: Interaction, play_id: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        game = await search.by_id(self.app, _scope(interaction), int(chosen[0]))
        await self._log_next(interaction, play_id, TitleMatch(game, known=True))

    @action("ask_next_game")
    async def ask_next_game(self, interaction: Interaction, play_id: int) -> None:
        await open_form(interaction, questions.next_game_form(play_id))

    @action("next_game_typed")
    async def next_game_typed(self, interaction: Interaction, play_id: int, typed: str) -> None:
        await defer_in_place(interaction)
        await self._log_next(interaction, play_id, await search.match(self.app, _scope(interaction), typed))

    async def _log_next(self, interaction: Interaction, play_id: int, match: TitleMatch) -> None:
        origin = f"message:{_message_id(interaction)}:{match.game.id}"
        new = await next_game.new_play(self.app, actor_of(interaction), play_id, origin, match.game)
        await self._answer(interaction, await played.log_play(self.app, new, match.candidates))


async def setup(client: Friendless) -> None:
    await client.add_cog(Played(client))
