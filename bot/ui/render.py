"""The one renderer: a reply as Discord's Components V2, cut down if need be to what Discord will take."""

import io
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.ui.controls import Button, Control, Form, Menu, PeopleMenu
from bot.ui.reply import Block, ControlRow, File, Item, Picture, Reply
from bot.ui.text import escape, fit, length
from friendless.wording import gettext, speaking

log = logging.getLogger(__name__)

Logo = tuple[str, bytes]  # a file's name and content
Component = ui.Item[Any]

COLOUR = discord.Colour(0x2FBF93)
POWERED_BY_BGG = "-# [Powered by BGG](https://boardgamegeek.com)"
TEXT_LIMIT = 4_000  # characters in a whole message
TEXT_BYTES_LIMIT = 8_000  # Discord states none, but has answered about 10,000 with an error of its own
COMPONENT_LIMIT = 40  # at every depth
_FILE_BYTES_LIMIT, _ALL_FILES_BYTES_LIMIT = 10 * 2**20, 24 * 2**20
_BUTTONS_IN_A_ROW = 5


def render(reply: Reply, logo: Logo | None, marker: int | None = None) -> dict[str, Any]:
    """The arguments that send the reply. `marker` is an unseen number by which the message can be found again."""
    with speaking(reply.language):
        return _arguments(reply, logo, marker)


def _arguments(reply: Reply, logo: Logo | None, marker: int | None) -> dict[str, Any]:
    reply = replace(reply, blocks=list(_without_large_files(reply.blocks)))
    logo = logo if reply.shows_bgg_data else None
    for shown in _ever_smaller(reply):
        container = ui.Container[Any](*_parts(shown, logo), accent_colour=COLOUR, id=reply.marker or marker)
        if 1 + len(list(container.walk_children())) <= COMPONENT_LIMIT:
            break
    if shown is not reply:
        _note_cut("components", COMPONENT_LIMIT)
    view = ui.LayoutView(timeout=None).add_item(container)
    _trim([part for part in view.walk_children() if isinstance(part, ui.TextDisplay)])
    view.stop()  # clicks are routed by their ids, so discord.py need not keep the view
    files = [block for block in shown.blocks if isinstance(block, Picture | File)]
    if logo:
        files.append(File(*logo))
    arguments = {"view": view, "files": [_file(each) for each in files]}
    if reply.mentions:
        people = [discord.Object(member_id) for member_id in reply.mentions]
        return {**arguments, "allowed_mentions": discord.AllowedMentions(users=people)}
    return arguments


def render_edit(reply: Reply, logo: Logo | None) -> dict[str, Any]:
    """The arguments that replace a message with the reply. An older message's content and embeds must be cleared."""
    parts = render(reply, logo)
    return {"content": None, "embeds": [], "view": parts["view"], "attachments": parts["files"]}


def render_form(form: Form) -> ui.Modal:
    modal = ui.Modal(title=_cut(form.title, 45), custom_id=form.id)
    for place, field in enumerate(form.fields):
        box = ui.TextInput[Any](
            custom_id=f"text{place or ''}",
            style=discord.TextStyle.long if field.longest > 200 else discord.TextStyle.short,
            placeholder=_cut(field.example, 100),
            default=field.value[: field.longest] or None,
            required=field.required,
            max_length=field.longest,
        )
        modal.add_item(ui.Label(text=_cut(field.label, 45), component=box))
    modal.stop()  # discord.py would forget it at a restart, so it is routed by its id instead
    return modal


def _parts(reply: Reply, logo: Logo | None) -> list[Component]:
    parts: list[Component] = [ui.TextDisplay(f"### {reply.title}")] if reply.title else []
    for block in reply.blocks:
        parts += _draw(block)
    parts += _rows(reply.controls)
    small_print = [f"-# {line}" for line in reply.small_print]
    if reply.shows_bgg_data:
        small_print.append(POWERED_BY_BGG)
    if small_print:
        parts.append(ui.TextDisplay("\n".join(small_print)))
    if logo:  # not as a thumbnail, which is cropped to a square
        parts += _draw(Picture(*logo, alt="Powered by BGG"))
    return parts


def _ever_smaller(reply: Reply) -> Iterator[Reply]:
    """The reply, and then without its box art, its last blocks, and at worst its last controls."""
    yield reply
    blocks = [replace(block, image=None) if isinstance(block, Item) else block for block in reply.blocks]
    yield replace(reply, blocks=blocks)
    cut = Item(gettext("…and more than Discord can show in one message."))
    for kept in reversed(range(len(blocks))):
        yield replace(reply, blocks=[*blocks[:kept], cut])
    for kept in reversed(range(len(reply.controls))):
        yield replace(reply, blocks=[*blocks[:1], cut], controls=reply.controls[:kept])
    yield replace(reply, blocks=[cut], controls=[])


def _without_large_files(blocks: Sequence[Block]) -> Iterator[Block]:
    room = _ALL_FILES_BYTES_LIMIT
    for block in blocks:
        if not isinstance(block, Picture | File):
            yield block
        elif len(block.data) > min(room, _FILE_BYTES_LIMIT):
            yield Item(gettext("{file} is too large to send through Discord.").format(file=escape(block.name)))
        else:
            room -= len(block.data)
            yield block


def _draw(block: Block) -> Sequence[Component]:
    match block:
        case Item(text, button, image) if image:
            box = ui.Thumbnail[Any](image, description=gettext("The game's box"))
            return [ui.Section(text, accessory=box), *_rows([button] if button else [])]
        case Item(text, Button() as button):
            return [ui.Section(text, accessory=_button(button))]
        case Item(text):
            return [ui.TextDisplay(text)]
        case Picture(name, _, alt):
            return [ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}", description=_cut(alt, 256)))]
        case File(name):
            return [ui.File(f"attachment://{name}")]
        case ControlRow(controls):
            return list(_rows(controls))


def _rows(controls: Sequence[Control]) -> Iterator[Component]:
    """A menu fills a row; buttons share one."""
    for _, run in groupby(controls, type):
        alike = list(run)
        buttons = [_button(each) for each in alike if isinstance(each, Button)]
        for start in range(0, len(buttons), _BUTTONS_IN_A_ROW):
            yield ui.ActionRow(*buttons[start : start + _BUTTONS_IN_A_ROW])
        yield from (ui.ActionRow(_menu(each)) for each in alike if isinstance(each, Menu) and each.options)
        yield from (ui.ActionRow(_people_menu(each)) for each in alike if isinstance(each, PeopleMenu))


def _button(button: Button) -> ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    return ui.Button(label=_cut(button.label, 80), custom_id=button.id, style=style, disabled=button.disabled)


def _menu(menu: Menu) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=_cut(each.label, 100), value=each.value, default=each.chosen, description=_cut(each.hint, 100) or None
        )
        for each in menu.options
    ]
    fewest, most = (0, len(options)) if menu.many else (1, 1)
    return ui.Select(
        custom_id=menu.id,
        placeholder=_cut(menu.placeholder, 150),
        options=options,
        min_values=fewest,
        max_values=most,
        required=bool(fewest),
    )


def _people_menu(menu: PeopleMenu) -> ui.UserSelect[Any]:
    return ui.UserSelect(
        custom_id=menu.id,
        placeholder=_cut(menu.placeholder, 150),
        min_values=menu.fewest,
        max_values=menu.most,
        required=bool(menu.fewest),
        default_values=[discord.Object(member_id) for member_id in menu.ticked[: menu.most]],
    )


def _file(block: Picture | File) -> discord.File:
    alt = _cut(block.alt, 1024) if isinstance(block, Picture) else None
    return discord.File(io.BytesIO(block.data), block.name, description=alt)


def _cut(text: str, limit: int) -> str:
    if len(text) > limit:
        _note_cut("label or description", limit)
    return text[:limit]


def _note_cut(what: str, limit: int) -> None:
    """Without the words, which may be a member's."""
    log.debug("Cut a reply's %s to Discord's limit of %d", what, limit)


def _trim(texts: Sequence[ui.TextDisplay[Any]]) -> None:
    """Escaping can double a name's length, so the longest texts lose their last lines until the message fits."""
    whole = [text.content.splitlines() for text in texts]
    room = TEXT_LIMIT
    while _too_long("".join(text.content for text in texts)):
        if room == TEXT_LIMIT:
            _note_cut("text", TEXT_LIMIT)
        room = room * 9 // 10
        for text, lines in zip(texts, whole, strict=True):
            if length(text.content) > room:
                text.content = fit(lines, room)


def _too_long(text: str) -> bool:
    return length(text) > TEXT_LIMIT or len(text.encode()) > TEXT_BYTES_LIMIT
