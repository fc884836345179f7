"""Messages written down as Markdown, with their files beside it."""

import re
from datetime import UTC, datetime
from pathlib import Path

import discord
from simcord import ResponseMessage


class Transcript:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._files = folder, 0
        self._parts = [
            "# A tour of Friendless",
            "The real bot in a simulated Discord. All members and games are samples.",
        ]

    def chapter(self, title: str) -> None:
        self._parts.append(f"## {title}")

    def step(self, what: str) -> None:
        self._parts.append(f"### {what}")

    async def add(self, shown: ResponseMessage | discord.Message) -> None:
        message = shown.message if isinstance(shown, ResponseMessage) else shown
        lines = ["*Only you can see this.*" if message.flags.ephemeral else "", message.content]
        for embed in message.embeds:
            title = f"[{embed.title}]({embed.url})" if embed.url else embed.title
            lines += [f"**{title}**" if title else "", embed.description or ""]
            lines += [f"**{field.name}**\n{field.value}" for field in embed.fields]
            lines += [f"*{embed.footer.text}*" if embed.footer.text else ""]
        for attachment in message.attachments:
            lines.append(await self._save(attachment))
        rows = [row.children for row in message.components if isinstance(row, discord.ActionRow)]
        lines += [" ".join(f"`[{_label(control)}]`" for control in row) for row in rows]
        lines.append(" ".join(f"{reaction.emoji} {reaction.count}" for reaction in message.reactions))
        text = re.sub(r"<t:(\d+):\w>", _time, "\n\n".join(filter(None, lines)))
        self._parts.append("\n".join(f"> {line}  " if line else ">" for line in text.splitlines()))

    def write(self) -> Path:
        path = self._folder / "tour.md"
        path.write_text("\n\n".join(self._parts) + "\n", encoding="utf-8")
        return path

    async def _save(self, attachment: discord.Attachment) -> str:
        self._files += 1
        name = f"{self._files:02}-{attachment.filename}"
        (self._folder / name).write_bytes(await attachment.read())
        alt = re.sub(r"[][]", "", attachment.description or name)
        return f"{'!' * name.endswith('.png')}[{alt}]({name})"


def _label(control: object) -> str:
    return str(getattr(control, "label", None) or f"{getattr(control, 'placeholder', '')} ▾")


def _time(stamp: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(stamp[1]), UTC):%a %d %b %Y, %H:%M} UTC"
