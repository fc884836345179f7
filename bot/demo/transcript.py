"""Messages written down as Markdown, with their files beside it."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import discord
from babel.dates import format_timedelta
from simcord import ResponseMessage

from friendless.wording import ENGLISH, day_name, locale, speaking


class Transcript:
    def __init__(self, folder: Path, now: Callable[[], datetime], language: str = ENGLISH) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._now, self._language, self._files = folder, now, language, 0
        self._parts = [
            "# A tour of Friendless",
            "The real bot in a simulated Discord. All members and games are samples. Times are UTC.",
        ]

    def chapter(self, title: str) -> None:
        self._parts.append(f"## {title}")

    def step(self, what: str) -> None:
        self._parts.append(f"### {what}")

    async def add(self, shown: ResponseMessage | discord.Message) -> None:
        message = shown.message if isinstance(shown, ResponseMessage) else shown
        lines = ["*Only you can see this.*" if message.flags.ephemeral else "", message.content]
        for part in components(message):
            if "content" in part:
                lines.append(re.sub(r"^### (.*)", r"**\1**", part["content"], flags=re.MULTILINE).replace("-# ", ""))
            elif "custom_id" in part:
                lines.append(f"`[{part.get('label') or _closed_menu(part)}]`")
        lines += [await self._save(attachment) for attachment in message.attachments]
        lines.append(" ".join(f"{reaction.emoji} {reaction.count}" for reaction in message.reactions))
        text = re.sub(r"<t:(\d+):(\w)>", self._time, "\n\n".join(filter(None, lines)).replace("]`\n\n`[", "]` `["))
        self._parts.append("\n".join(f"> {line}  " if line else ">" for line in text.splitlines()))

    def add_form(self, form: dict[str, Any]) -> None:
        fields = [f"> {each['label']} `[{each['component'].get('placeholder', '')}]`  " for each in form["components"]]
        self._parts.append("\n".join([f"> **{form['title']}**  ", *fields]))

    def write(self) -> Path:
        path = self._folder / "tour.md"
        path.write_text("\n\n".join(self._parts) + "\n", encoding="utf-8")
        return path

    def _time(self, stamp: re.Match[str]) -> str:
        """Discord writes these out in its reader's language."""
        moment, style = datetime.fromtimestamp(int(stamp[1]), UTC), stamp[2]
        with speaking(self._language):
            if style == "R":
                away = moment - self._now() - timedelta(seconds=1)  # so that this very moment reads as past
                return format_timedelta(away, add_direction=True, locale=locale())
            time = f"{moment:%H:%M}"
            return time if style == "t" else f"{day_name(moment.date(), with_year=True)}, {time}"

    async def _save(self, attachment: discord.Attachment) -> str:
        self._files += 1
        name = f"{self._files:02}-{attachment.filename}"
        (self._folder / name).write_bytes(await attachment.read())
        alt = re.sub(r"[][]", "", attachment.description or name)
        return f"{'!' * name.endswith('.png')}[{alt}]({name})"


def _closed_menu(menu: dict[str, Any]) -> str:
    """As in Discord, what is chosen takes the placeholder's place."""
    chosen = [option["label"] for option in menu.get("options", []) if option.get("default")]
    return f"{', '.join(chosen) or menu['placeholder']} ▾"


def components(message: ResponseMessage | discord.Message) -> Iterator[dict[str, Any]]:
    """Every component of a message as Discord's JSON, in reading order."""

    def walk(part: dict[str, Any]) -> Iterator[dict[str, Any]]:
        yield part
        for child in part.get("components", []):
            yield from walk(child)
        if "accessory" in part:
            yield part["accessory"]

    for part in message.components:
        yield from walk(part if isinstance(part, dict) else dict(part.to_dict()))


def buttons_in_menus(message: ResponseMessage | discord.Message) -> list[dict[str, Any]]:
    """Each option that stands in for a button: its `label` and `value`, and its menu's `custom_id`."""
    menus = [part for part in components(message) if part.get("custom_id", "").startswith("friendless|press|")]
    return [{**option, "custom_id": menu["custom_id"]} for menu in menus for option in menu["options"]]


def labels(message: ResponseMessage | discord.Message) -> list[str]:
    return [part["label"] for part in components(message) if "label" in part]
