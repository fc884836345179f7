"""What the tour's chapters can do: type or press, and write down the reply."""

from typing import Any

from simcord import InteractionResult, MemberActor, ResponseMessage

from bot.demo.club import SampleClub
from bot.demo.transcript import Transcript


class Tour:
    def __init__(self, club: SampleClub, transcript: Transcript) -> None:
        self.club, self.stage, self.you, self.transcript = club, club.stage, club.you, transcript

    async def type(self, member: MemberActor, command: str, /, **options: Any) -> list[ResponseMessage]:
        shown = [f"{key}:{v[0] if isinstance(v, tuple) else getattr(v, 'name', v)}" for key, v in options.items()]
        self.transcript.step(f"{member.name} → `{' '.join([f'/{command}', *shown])}`")
        return await self._note(await member.slash(self.stage.channel, command, **options))

    async def press(self, member: MemberActor, message: Any, label: str) -> list[ResponseMessage]:
        self.transcript.step(f"{member.name} → {label}")
        return await self._note(await member.click(message, label=label))

    async def _note(self, result: InteractionResult) -> list[ResponseMessage]:
        messages = [message for message in (result.response, *result.followups) if message]
        for message in messages:
            await self.transcript.add(message)
        return messages
