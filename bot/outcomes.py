"""Answering a command that changes a shelf. Several cogs end this way."""

from discord import Interaction

from bot.app import App
from bot.cog import name_of
from bot.services import settings, shelf
from bot.services.imports import DateQuestion
from bot.services.shelf import ShelfRequest
from bot.services.shelf_updates import CloseTitles, Done, ShelfQuestion
from bot.ui import imports as ui
from bot.ui.reply import Reply
from bot.ui.respond import send_private, show
from bot.ui.settings import already_joined_message, invitation
from bot.ui.shelf import report_message

Outcome = DateQuestion | CloseTitles | ShelfQuestion | Done


async def show_outcome(app: App, interaction: Interaction, outcome: Outcome) -> None:
    user = interaction.user
    request = ShelfRequest(user.id, user.id, name_of(user), interaction.guild_id)
    await show(interaction, await outcome_message(app, request, outcome))
    if isinstance(outcome, Done):
        await invite(app, interaction)


async def outcome_message(app: App, request: ShelfRequest, outcome: Outcome) -> Reply:
    if isinstance(outcome, DateQuestion):
        return ui.date_question(outcome)
    if isinstance(outcome, CloseTitles):
        return ui.close_titles_question(outcome)
    if isinstance(outcome, ShelfQuestion):
        return ui.replace_question(outcome)
    if outcome.request.update.snapshot:
        reply = report_message(await shelf.shelf_report(app, request))
    else:
        reply = ui.added_message(outcome)
    return ui.with_outcome(reply, outcome, len(await shelf.rated_but_unplayed(app, request.owner_id)))


async def invite(app: App, interaction: Interaction) -> None:
    """Offer the boards to someone who is not on them, and has not just been asked."""
    membership = await settings.membership(app, interaction.user.id, interaction.guild_id)
    if membership and not membership.joined:
        asked = (interaction.guild_id or 0, interaction.user.id)
        if asked in app.cache.invited:
            return
        app.cache.invited[asked] = True
        await send_private(interaction, invitation(app.config.learning == "personal"))
    elif membership and membership.proof_needed:
        await send_private(interaction, already_joined_message(membership))
