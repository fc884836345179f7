"""What the tour's chapters can do: type, press or choose, and write down the reply. They name controls in English."""

from typing import Any

import discord
from simcord import InteractionResult, MemberActor, ResponseMessage

from bot.demo.club import SampleClub
from bot.demo.labels import reads_as
from bot.demo.transcript import Transcript, buttons_in_menus, components


class Tour:
    def __init__(self, club: SampleClub, transcript: Transcript) -> None:
        self.club, self.stage, self.you, self.transcript = club, club.stage, club.you, transcript

    async def type(self, member: MemberActor, command: str, /, **options: Any) -> list[ResponseMessage]:
        shown = [f"{key}:{v[0] if isinstance(v, tuple) else getattr(v, 'name', v)}" for key, v in options.items()]
        self.transcript.step(f"{member.name} → `{' '.join([f'/{command}', *shown])}`")
        return await self.note(member, await member.slash(self.stage.channel, command, **options))

    async def press(self, member: MemberActor, message: Any, label: str) -> list[ResponseMessage]:
        self.transcript.step(f"{member.name} → {self.control(message, label)['label'] if '{' in label else label}")
        return await self.note(member, await self.click(member, message, label))

    async def click(self, member: MemberActor, message: Any, label: str) -> InteractionResult:
        """Press, and write nothing down."""
        control = self.control(message, label)
        if "value" in control:
            return await member.select(message, [control["value"]], custom_id=control["custom_id"])
        return await member.click(message, custom_id=control["custom_id"])

    async def choose(
        self, member: MemberActor, message: ResponseMessage, placeholder: str, values: list[Any], told_as: str
    ) -> ResponseMessage:
        return await self.choose_in(member, message, self.control(message, placeholder), values, told_as)

    async def choose_in(
        self, member: MemberActor, message: ResponseMessage, menu: dict[str, Any], values: list[Any], told_as: str
    ) -> ResponseMessage:
        self.transcript.step(f"{member.name} → {told_as}")
        result = await member.select(message, values, custom_id=menu["custom_id"])
        if not await self.note(member, result):
            await self.transcript.add(message)
        return result.response or message

    async def show(self, step: str, message: discord.Message) -> discord.Message:
        """A message in the channel, as it stands now."""
        self.transcript.step(step)
        latest: discord.Message = self._latest(message)
        await self.transcript.add(latest)
        return latest

    def offers(self, message: Any, english: str) -> bool:
        return bool(self._controls(message, english))

    def control(self, message: Any, english: str) -> dict[str, Any]:
        """The first button with this label, or menu with this placeholder, as Discord's JSON."""
        if found := self._controls(message, english):
            return found[0]
        there = [_wording_of(part) for part in components(self._latest(message)) if "custom_id" in part]
        raise LookupError(f"The tour looked for {english!r}, and found {there}")

    def _controls(self, message: Any, english: str) -> list[dict[str, Any]]:
        parts = [*components(self._latest(message)), *buttons_in_menus(self._latest(message))]
        return [part for part in parts if reads_as(_wording_of(part), english, self.stage.language)]

    def _latest(self, message: Any) -> Any:
        if isinstance(message, ResponseMessage):  # which is always up to date
            return message
        return next((each for each in self.stage.channel.history() if each.id == message.id), message)

    async def note(self, member: MemberActor, result: InteractionResult) -> list[ResponseMessage]:
        """Write down what the member was shown."""
        if result.modal:
            self.transcript.add_form(result.modal)
        messages = [message for message in (result.response, *result.followups) if message]
        for message in messages:
            await self.transcript.add(message)
        return messages


def _wording_of(control: dict[str, Any]) -> str:
    return control.get("label") or control.get("placeholder") or ""
