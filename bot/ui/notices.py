"""The words for what waited to be told to a member."""

from collections.abc import Sequence

from bot.ui.reply import Reply
from bot.ui.text import escape, fit
from storage.notices import Code, Notice

_CANNOT_POST = "The weekly post cannot go out, because {}. Use `/setup` to mend that, and the post will follow."
POST_TROUBLE: dict[str, str] = {
    Code.CHANNEL_GONE: _CANNOT_POST.format("its channel is gone"),
    Code.NO_PERMISSION: _CANNOT_POST.format("I lack permission in its channel"),
}
WORDS = {
    Code.NUDGE_WORKED: "Well done: you got {} to the table! 🎉",
    Code.NUDGES_PAUSED: "I paused your nudges after three went unanswered. `/settings` turns them on again.",
    Code.DMS_CLOSED: "I could not DM you, so nudges are off. Allow DMs here, then turn them on in `/settings`.",
    Code.ACCOUNT_TAKEN: "Someone has shown that the BGG account “{}” is theirs, so it is no longer linked to you.",
    Code.ACCOUNT_FREED: (
        "An organiser says that the BGG account “{}” is someone else's, so it is no longer linked to you. Your shelf, "
        "points and badges are kept. If it is yours, `/link` it again."
    ),
    Code.CHANNEL_GONE: "{}: " + POST_TROUBLE[Code.CHANNEL_GONE],
    Code.NO_PERMISSION: "{}: " + POST_TROUBLE[Code.NO_PERMISSION],
    Code.SENTENCE: "{}",
}
_UNNAMED = {Code.NUDGE_WORKED: "the game that I suggested"}


def notices_message(notices: Sequence[Notice]) -> Reply:
    lines = [WORDS[code].format(escape(detail, 400) or _UNNAMED.get(code, "Your server")) for code, detail in notices]
    return Reply.of(None, fit(lines, 3000))
