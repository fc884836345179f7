"""Answering a command that changes a shelf. Several cogs end this way."""

from dataclasses import replace

from discord import Interaction

from bot.app import App
from bot.cog import is_organiser, name_of, require_organiser, server_of
from bot.services import cupboard, imports, never_played, settings, sheets, shelf
from bot.services.club_history import matching
from bot.services.cupboard import CupboardQuestion, CupboardUpdate
from bot.services.sheets import FileQuestion
from bot.services.shelf import ShelfRequest
from bot.services.shelf_updates import CloseTitles, Done, Outcome, ShelfQuestion
from bot.sources.files.held import HeldFile, LogKind, Naming
from bot.ui import cupboard as cupboard_ui
from bot.ui import imports as ui
from bot.ui.club_history.matching import matching_message, whose_question, with_offer
from bot.ui.never_played import with_question
from bot.ui.readers import for_member
from bot.ui.reply import Reply
from bot.ui.respond import send_private, show
from bot.ui.settings import already_joined_message, invitation
from bot.ui.sheets import question_message, with_reading
from bot.ui.shelf import report_message
from friendless.club_history.names import Person
from friendless.errors import BadFile


async def import_held_file(app: App, interaction: Interaction, file: HeldFile) -> None:
    """Or ask the next question about it."""
    try:
        async with app.uploads:
            outcome = await _take_in(app, interaction, file)
    except BadFile as error:
        sheets.let_go(app, file.member_id, file.ticket)
        await show(interaction, ui.bad_file_message(error))
        return
    if isinstance(outcome, FileQuestion):
        await show(interaction, question_message(outcome))
    elif isinstance(outcome, Naming) and outcome.kind == LogKind.SHARED:
        await show_matching(app, interaction, file)
    elif isinstance(outcome, Naming):
        await show(interaction, whose_question(file, outcome))
    elif isinstance(outcome, CupboardQuestion):
        await show(interaction, with_reading(cupboard_ui.question_message(outcome), file))
    elif isinstance(outcome, CupboardUpdate):
        await show_cupboard_update(interaction, outcome, file)
    else:
        await show_outcome(app, interaction, outcome, file)


async def _take_in(
    app: App, interaction: Interaction, file: HeldFile
) -> FileQuestion | Naming | Outcome | CupboardQuestion | CupboardUpdate:
    if not file.for_cupboard:
        return await imports.import_held(app, file)
    require_organiser(interaction)
    return await cupboard.import_held(app, server_of(interaction).id, file, interaction.id)


async def show_matching(app: App, interaction: Interaction, file: HeldFile, page: int = 1) -> None:
    naming = await matching.begin(app, file, Person(interaction.user.id, name_of(interaction.user)))
    await show(interaction, matching_message(file, naming, page, is_organiser(interaction)))


async def show_cupboard_update(interaction: Interaction, update: CupboardUpdate, file: HeldFile | None) -> None:
    reply = cupboard_ui.changed_message(update)
    if file:
        file.stands = bool(update.ticket)
        with_reading(reply, file)
    await show(interaction, reply)


async def show_outcome(app: App, interaction: Interaction, outcome: Outcome, file: HeldFile | None = None) -> None:
    user = interaction.user
    request = ShelfRequest(user.id, user.id, name_of(user), interaction.guild_id)
    reply = await outcome_message(app, request, outcome)
    if file := file or sheets.behind(app, user.id, outcome.ticket):
        file.stands = isinstance(outcome, Done) and bool(outcome.ticket)
        with_reading(reply, file)
        if isinstance(outcome, Done):
            with_offer(reply, file)
    await show(interaction, reply.fold_buttons())
    if isinstance(outcome, Done):
        await invite(app, interaction)


async def outcome_message(app: App, request: ShelfRequest, outcome: Outcome) -> Reply:
    if isinstance(outcome, CloseTitles):
        return ui.close_titles_question(outcome)
    if isinstance(outcome, ShelfQuestion):
        return ui.replace_question(outcome)
    asked = await never_played.after_update(app, request.owner_id, outcome)
    # One question at a time.
    rated = 0 if asked or outcome.jumped else len(await shelf.rated_but_unplayed(app, request.owner_id))
    if not outcome.request.update.snapshot:
        reply = ui.added_message(outcome)
    elif asked or (rated and outcome.ticket):  # until it is answered, nothing is put forward as unplayed
        reply = report_message(replace(await shelf.shelf_report(app, request), play_next=None))
        reply.controls = []
    else:
        reply = report_message(await shelf.shelf_report(app, request))
    ui.with_outcome(reply, outcome, rated)
    return with_question(reply, asked) if asked else reply


async def invite(app: App, interaction: Interaction) -> None:
    """Offer the leaderboards to someone who is not on them, and has not just been asked."""
    membership = await settings.membership(app, interaction.user.id, interaction.guild_id)
    if membership and not membership.joined:
        asked = (interaction.guild_id or 0, interaction.user.id)
        if asked in app.cache.invited:
            return
        app.cache.invited[asked] = True
        with for_member(interaction):
            await send_private(interaction, invitation(app.config.learning == "personal"))
    elif membership and membership.proof_needed:
        with for_member(interaction):
            await send_private(interaction, already_joined_message(membership))
