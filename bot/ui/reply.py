"""A message that is ready to send, whichever way it goes out."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import discord

from bot.ui.text import escape

COLOUR = discord.Colour(0x2FBF93)
POWERED_BY_BGG = "[Powered by BGG](https://boardgamegeek.com)"


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    alt: str | None = None


@dataclass
class Reply:
    embed: discord.Embed
    controls: list[discord.ui.Item[Any]] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    more_embeds: list[discord.Embed] = field(default_factory=list)

    @classmethod
    def of(cls, title: str | None, text: str, controls: Sequence[discord.ui.Item[Any]] = ()) -> Self:
        """Both are markdown: anything that a person wrote must have been escaped."""
        return cls(discord.Embed(title=title, description=text, colour=COLOUR), list(controls))

    @classmethod
    def plain(cls, text: str) -> Self:
        return cls.of(None, escape(text))

    def section(self, name: str, text: str, inline: bool = False) -> Self:
        if text:
            self.embed.add_field(name=name, value=text, inline=inline)
        return self

    def picture(self, name: str, png: bytes, alt: str) -> Self:
        self.uploads.append(Upload(name, png, alt))
        self.embed.set_image(url=f"attachment://{name}")
        return self

    def footer(self, text: str) -> Self:
        self.embed.set_footer(text=text)
        return self

    def credit_bgg(self) -> Self:
        """BGG's terms ask for this wherever its data is shown. Call it after the last section."""
        fields = self.embed.fields
        if fields and not fields[-1].inline:
            value = f"{fields[-1].value}\n\n{POWERED_BY_BGG}"
            self.embed.set_field_at(len(fields) - 1, name=fields[-1].name, value=value, inline=False)
        else:
            self.embed.description = f"{self.embed.description}\n\n{POWERED_BY_BGG}"
        return self

    def to_send(self) -> dict[str, Any]:
        view = discord.ui.View(timeout=None)
        for control in self.controls:
            view.add_item(control)
        view.stop()  # clicks are routed by their ids, so discord.py need not keep the view
        files = [
            discord.File(io.BytesIO(each.data), each.name, description=each.alt and each.alt[:1024])
            for each in self.uploads
        ]
        return {"embeds": [self.embed, *self.more_embeds], "view": view, "files": files}

    def to_edit(self) -> dict[str, Any]:
        parts = self.to_send()
        return {"content": None, "attachments": parts.pop("files"), **parts}
