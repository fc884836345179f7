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


def _moves(message):
    """Each button's id alone, and each menu's with one of its values."""
    for control in filter(_is_harmless, components(message)):
        if control["type"] == _BUTTON:
            yield (control["custom_id"],)
        elif control["type"] == _MENU:
            yield from ((control["custom_id"], option["value"]) for option in control["options"])


def _kind(move):
    """Its action, with those arguments that are words: they often choose the screen."""
    return tuple(part for part in "|".join(move).split("|") if part.replace("_", "").isalpha())


class WanderingTour(Tour):
    def __init__(self, club, transcript):
        super().__init__(club, transcript)
        self._seen, self._pressed = [], set()

    async def note(self, member, result):
        messages = await super().note(member, result)
        self._seen += [(member, message) for message in messages]
        return messages

    async def wander(self):
        """One move of each kind, in every reply so far and in those that follow."""
        while self._seen:
            member, message = self._seen.pop()
            try:
                move = next((each for each in _moves(message) if _kind(each) not in self._pressed), None)
            except SetupError:  # it has been deleted
                continue
            if move:
                self._pressed.add(_kind(move))
                self._seen.append((member, message))
                self.transcript.step(f"{member.name} → {' '.join(move)}")
                custom_id, *values = move
                if values:
                    result = await member.select(message, values, custom_id=custom_id)
                else:
                    result = await member.click(message, custom_id=custom_id)
                await self.note(member, result)
        return len(self._pressed)
