"""The card on which a play is put right, and its result."""

from collections.abc import Awaitable, Callable, Sequence

from discord import Interaction, User

from bot.client import Friendless
from bot.cog import Cog, action
from bot.played import actor_of, defer_privately, follow_up, people_of, post
from bot.services import played, search
from bot.services.members import today_for
from bot.services.played import Card, Logged
from bot.services.reasons import Refused
from bot.services.search import Scope
from bot.ui.played import card as ui
from bot.ui.played.questions import title_buttons, twin_question
from bot.ui.reply import Reply
from bot.ui.respond import defer_in_place, open_form, show
from friendless.played import scores
from friendless.played.changes import (
    Change,
    Details,
    KeepApart,
    NotMe,
    Objection,
    SetDetails,
    SetEnding,
    SetPeople,
    SetScores,
    ThatsMe,
)
from friendless.played.scores import TypedScores
from friendless.played.table import MAX_GUESTS, MAX_TIMES, Ending
from friendless.shelf.games import Title

Page = Callable[[Card, Sequence[str]], Reply]


def _count(typed: str, least: int, most: int, notes: list[str]) -> int | None:
    """A blank is the least. Anything else that is not such a number adds a note."""
    text = typed.strip().casefold().strip("x× ") or str(least)
    if text.isdecimal() and least <= int(text) <= most:
        return int(text)
    notes.append(ui.not_a_count_note(typed, least, most))
    return None


class PlayCards(Cog):
    async def _card(self, interaction: Interaction, play_id: int, *, to_change: bool = False) -> Card:
        return await played.open_card(self.app, actor_of(interaction), play_id, to_change=to_change)

    async def _show(
        self,
        interaction: Interaction,
        play_id: int,
        changing: Awaitable[Logged],
        page: Page = ui.card_message,
        *,
        notes: Sequence[str] = (),
        typed: Sequence[str] = (),
    ) -> None:
        """Make a change, and show the play as it then is. `typed` is handed back if someone else was quicker."""
        try:
            logged = await changing
        except Refused as refusal:
            if refusal.reason is not Objection.CHANGED_MEANWHILE:
                raise
            await show(interaction, page(await self._card(interaction, play_id), ui.meanwhile_notes(typed)))
            return
        if logged.newly_shared:
            await post(self.app, interaction, logged)
        if logged.twin:
            await show(interaction, twin_question(logged, logged.twin))
        else:
            await show(interaction, page(played.card_of(logged.play, actor_of(interaction), self.app.now()), notes))
        await follow_up(self.app, interaction, logged)

    def _change(self, interaction: Interaction, play_id: int, wanted: Change) -> Awaitable[Logged]:
        return played.change(self.app, actor_of(interaction), play_id, wanted)

    @action("change_play")
    async def open_card(self, interaction: Interaction, play_id: int) -> None:
        await defer_privately(interaction)
        await show(interaction, ui.card_message(await self._card(interaction, play_id)))

    @action("add_others")
    async def add_others(self, interaction: Interaction, play_id: int) -> None:
        await defer_privately(interaction)
        await show(interaction, ui.card_message(await self._card(interaction, play_id), [ui.add_others_note()]))

    @action("card_thats_me")
    async def thats_me(self, interaction: Interaction, play_id: int) -> None:
        await defer_privately(interaction)
        await self._show(interaction, play_id, self._change(interaction, play_id, ThatsMe()))

    @action("card_not_me")
    async def not_me(self, interaction: Interaction, play_id: int) -> None:
        await defer_privately(interaction)
        await self._show(interaction, play_id, self._change(interaction, play_id, NotMe()))

    @action("delete_play")
    async def delete(self, interaction: Interaction, play_id: int) -> None:
        """The others at the table keep theirs."""
        await defer_in_place(interaction)
        await show(interaction, ui.deleted_message((await self._change(interaction, play_id, NotMe())).play))

    @action("play_people")
    async def set_people(self, interaction: Interaction, play_id: int, seen: int, chosen: list[User]) -> None:
        await defer_in_place(interaction)
        wanted = SetPeople(people_of(chosen), seen=seen)
        await self._show(interaction, play_id, self._change(interaction, play_id, wanted))

    @action("ask_day")
    async def ask_day(self, interaction: Interaction, play_id: int) -> None:
        await open_form(interaction, ui.day_form((await self._card(interaction, play_id)).play))

    @action("move_play")
    async def move(self, interaction: Interaction, play_id: int, typed: str) -> None:
        await self.set_day(interaction, play_id, None, typed)

    @action("play_day")
    async def set_day(self, interaction: Interaction, play_id: int, seen: int | None, typed: str) -> None:
        await defer_in_place(interaction)
        today = await today_for(self.app, interaction.user.id, interaction.guild_id)
        moving = played.move(self.app, actor_of(interaction), play_id, played.day_of(typed, today), today, seen)
        await self._show(interaction, play_id, moving, typed=[typed])

    @action("ask_details")
    async def ask_details(self, interaction: Interaction, play_id: int) -> None:
        await open_form(interaction, ui.details_form((await self._card(interaction, play_id, to_change=True)).play))

    @action("play_details")
    async def set_details(
        self,
        interaction: Interaction,
        play_id: int,
        seen_title: int,
        game_id: int,
        seen_times: int,
        seen_guests: int,
        *typed: str,
    ) -> None:
        """Only the boxes that were altered are a change."""
        await defer_in_place(interaction)
        title, times, guests = typed
        game: Title | None = None
        close: list[Title] = []
        if ui.title_fingerprint(title) != seen_title:
            match = await search.match(self.app, Scope(interaction.user.id, interaction.guild_id), title)
            game, close = match.game, [each for each in match.candidates if each.id != game_id]
        notes: list[str] = []
        new_times, new_guests = _count(times, 1, MAX_TIMES, notes), _count(guests, 0, MAX_GUESTS, notes)
        wanted = SetDetails(
            game=game,
            times=None if new_times == seen_times else new_times,
            guests=None if new_guests == seen_guests else new_guests,
            shown=Details(game_id, seen_times, seen_guests),
        )

        def page(card: Card, shown_notes: Sequence[str]) -> Reply:
            reply = ui.card_message(card, shown_notes)
            if close and game and card.play.table.game.id == game.id:
                reply.item(ui.did_you_mean_note())
                reply.controls = [*title_buttons(close, "play_game", play_id), ui.keep_title_button(play_id)]
            return reply

        changing = self._change(interaction, play_id, wanted)
        await self._show(interaction, play_id, changing, page, notes=notes, typed=typed)

    @action("play_game")
    async def set_game(self, interaction: Interaction, play_id: int, game_id: int) -> None:
        await defer_in_place(interaction)
        game = await search.by_id(self.app, Scope(interaction.user.id, interaction.guild_id), game_id)
        await self._show(interaction, play_id, self._change(interaction, play_id, SetDetails(game=game)))

    @action("join_plays")
    async def join_plays(self, interaction: Interaction, play_id: int, twin_id: int) -> None:
        await defer_in_place(interaction)
        await self._show(interaction, twin_id, played.join_tables(self.app, actor_of(interaction), play_id, twin_id))

    @action("keep_apart")
    async def keep_apart(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await self._show(interaction, play_id, self._change(interaction, play_id, KeepApart()))

    @action("play_result")
    async def open_result(self, interaction: Interaction, play_id: int) -> None:
        await defer_privately(interaction)
        await show(interaction, ui.result_message(await self._card(interaction, play_id, to_change=True)))

    @action("play_winners")
    async def set_winners(self, interaction: Interaction, play_id: int, seen: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        winners = frozenset(int(each) for each in chosen if each != ui.GUEST)
        wanted = SetEnding(Ending.WINNERS, winners, guest_won=ui.GUEST in chosen, seen=seen)
        await self._show(interaction, play_id, self._change(interaction, play_id, wanted), ui.result_message)

    @action("play_ending")
    async def set_ending(self, interaction: Interaction, play_id: int, seen: int, ending: str) -> None:
        await defer_in_place(interaction)
        wanted = SetEnding(Ending(ending) if ending else None, seen=seen)
        await self._show(interaction, play_id, self._change(interaction, play_id, wanted), ui.result_message)

    @action("ask_scores")
    async def ask_scores(self, interaction: Interaction, play_id: int) -> None:
        await open_form(interaction, ui.scores_form((await self._card(interaction, play_id, to_change=True)).play))

    @action("play_scores")
    async def set_scores(self, interaction: Interaction, play_id: int, seen: int, *texts: str) -> None:
        await defer_in_place(interaction)
        table = (await self._card(interaction, play_id)).play.table
        await self._save_scores(interaction, play_id, seen, scores.from_boxes(table, texts), texts)

    @action("play_score_lines")
    async def set_score_lines(self, interaction: Interaction, play_id: int, seen: int, text: str) -> None:
        await defer_in_place(interaction)
        table = (await self._card(interaction, play_id)).play.table
        await self._save_scores(interaction, play_id, seen, scores.from_lines(table, text), [text])

    async def _save_scores(
        self, interaction: Interaction, play_id: int, seen: int, read: TypedScores, typed: Sequence[str]
    ) -> None:
        changing = self._change(interaction, play_id, SetScores(read.scores, seen=seen))
        await self._show(interaction, play_id, changing, ui.result_message, notes=ui.score_notes(read), typed=typed)


async def setup(client: Friendless) -> None:
    await client.add_cog(PlayCards(client))
