"""Showing a press of More or Less on the message that was pressed, whichever screen that is."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import Interaction, ui
from discord.utils import MISSING

from bot.services.personalise.learning import Heard
from bot.ui.controls import control_id
from bot.ui.readers import is_on_a_post
from bot.ui.render import COMPONENT_LIMIT, TEXT_LIMIT
from bot.ui.reply import Reply
from bot.ui.respond import send_private
from bot.ui.text import length
from friendless.personalise.elements import TITLES, element_title
from friendless.wording import gettext

_NOTE = 2**27  # the id of the line that a press adds: above Discord's own numbers, and below any marker


async def show_answer(interaction: Interaction, showing_id: int, heard: Heard) -> None:
    """A post would give the member's taste away, and an embed cannot be redrawn: there, the answer comes apart."""
    message, note = interaction.message, _noted(heard)
    if message and message.flags.components_v2 and not is_on_a_post(interaction):
        view = ui.LayoutView.from_message(message, timeout=None)
        view.stop()
        if isinstance(view, ui.LayoutView) and _mark(view, showing_id, heard, note):
            _keep_pictures(view, message.attachments)
            await interaction.edit_original_response(view=view, attachments=message.attachments or MISSING)
            return
    await send_private(interaction, Reply.of(None, note))


def _noted(heard: Heard) -> str:
    if heard.element not in TITLES:
        return gettext("Noted.")
    # Translators: {name} is the title of a leaderboard, of a kind of badge, or "Challenges"
    noted = gettext("Noted: more of **{name}**.") if heard.more else gettext("Noted: less of **{name}**.")
    sentences = [noted.format(name=element_title(heard.element))]
    if heard.restored_pin:
        sentences.append(gettext("That is a favourite again.") if heard.more else gettext("That is hidden again."))
    elif heard.undid_pin:
        sentences.append(
            gettext("That is no longer hidden.") if heard.more else gettext("That is no longer a favourite.")
        )
    elif not heard.more:
        sentences.append(gettext("I'll give that a week's rest, and `/tastes` can hide it for good."))
    return " ".join(sentences)


def _mark(view: ui.LayoutView, showing_id: int, heard: Heard, note: str) -> bool:
    """Tick the button that was pressed, and put the note under its row. False if there is no room for that."""
    if earlier := view.find_item(_NOTE):
        earlier.parent.remove_item(earlier)  # type: ignore[union-attr]
    parts = list(view.walk_children())
    texts = [part.content for part in parts if isinstance(part, ui.TextDisplay)]
    if len(parts) >= COMPONENT_LIMIT or length("".join([*texts, note])) > TEXT_LIMIT:
        return False
    pressed, other = (control_id("respond", showing_id, side) for side in ((1, -1) if heard.more else (-1, 1)))
    for button in (part for part in parts if isinstance(part, ui.Button) and part.custom_id):
        if str(button.custom_id).startswith(pressed):
            button.custom_id, button.emoji, button.style = pressed, "✅", discord.ButtonStyle.primary
            _add_below(button, ui.TextDisplay(note, id=_NOTE))
        elif str(button.custom_id).startswith(other):
            button.emoji, button.style = None, discord.ButtonStyle.secondary
            if heard.undid_pin:  # so that a change of mind puts the pin back
                button.custom_id = f"{other}|1"
    return True


def _add_below(button: ui.Item[Any], line: ui.Item[Any]) -> None:
    row = button.parent
    container = row.parent if row else None
    assert row and isinstance(container, ui.Container)
    blocks = container.children
    blocks.insert(blocks.index(row) + 1, line)
    container.clear_items()
    for block in blocks:
        container.add_item(block)


def _keep_pictures(view: ui.LayoutView, attachments: Sequence[discord.Attachment]) -> None:
    """Discord gives back a picture's address, which expires. Its name does not."""
    names = {each.id: each.filename for each in attachments}
    galleries = [part for part in view.walk_children() if isinstance(part, ui.MediaGallery)]
    for picture in (each for gallery in galleries for each in gallery.items):
        if name := names.get(picture.media.attachment_id or 0):
            picture.media = f"attachment://{name}"
