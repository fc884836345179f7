"""Pressing what the tour passes by, so that the screens behind it are read too."""

from simcord import SetupError

from bot.demo.tour_languages import is_language_menu
from bot.demo.tour_steps import Tour
from bot.demo.transcript import components

_BUTTON, _MENU = 2, 3
_RED = 4


def _is_harmless(control):
    """A red button destroys something, and a language menu would end the pseudo-language."""
    return not control.get("disabled") and control.get("style") != _RED and not is_language_menu(control)


def _kind(control):
    """Its action, with those arguments that are words: they often choose the screen."""
    return tuple(part for part in control["custom_id"].split("|") if part.replace("_", "").isalpha())


class WanderingTour(Tour):
    def __init__(self, club, transcript):
        super().__init__(club, transcript)
        self._seen, self._pressed = [], set()

    async def note(self, member, result):
        messages = await super().note(member, result)
        self._seen += [(member, message) for message in messages]
        return messages

    async def wander(self):
        """One control of each kind, in every reply so far and in those that follow."""
        while self._seen:
            member, message = self._seen.pop()
            try:
                controls = [each for each in components(message) if each["type"] in (_BUTTON, _MENU)]
            except SetupError:  # it has been deleted
                continue
            fresh = (each for each in controls if _is_harmless(each) and _kind(each) not in self._pressed)
            if control := next(fresh, None):
                self._pressed.add(_kind(control))
                self._seen.append((member, message))
                self.transcript.step(f"{member.name} → {control['custom_id']}")
                if control["type"] == _BUTTON:
                    result = await member.click(message, custom_id=control["custom_id"])
                else:
                    last = control["options"][-1]["value"]
                    result = await member.select(message, [last], custom_id=control["custom_id"])
                await self.note(member, result)
        return len(self._pressed)
