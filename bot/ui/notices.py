"""The words for what waited to be told to a member."""

from collections.abc import Sequence

from bot.ui.controls import Control, button
from bot.ui.reply import Reply
from bot.ui.text import escape, fit
from friendless.wording import N_, gettext
from friendless.zones import zone_label
from storage.notices import Code, Notice

_CANNOT_POST = "My posts cannot go out, because {}. Use `/setup` to mend that, and they will follow."
POST_TROUBLE: dict[str, str] = {
    Code.CHANNEL_GONE: _CANNOT_POST.format("their channel is gone"),
    Code.NO_PERMISSION: _CANNOT_POST.format("I lack permission in their channel"),
    Code.NO_HISTORY: _CANNOT_POST.format("without Read Message History I cannot see whether I have sent them already"),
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
    Code.NO_HISTORY: "{}: " + POST_TROUBLE[Code.NO_HISTORY],
    Code.NIGHTS_PAUSED: N_(
        "{}: nobody signed up for two club nights running, so I have paused them. `/status` there can resume them."
    ),
    Code.PROOF_NEEDED: (
        "{} asks for proof that a shelf is its owner's, so you are off its boards for now. Your points are kept. "
        "`/settings` there says how to get back on."
    ),
    Code.ZONE_REVERSED: (
        "Your time zone is stored as {}, which may be the opposite of what you meant. Pick a city in `/settings`."
    ),
    Code.CLUB_ZONE_REVERSED: (
        "A server that you set up posts by {}, which may be the opposite of what you meant. Pick a city in `/setup`."
    ),
    Code.LINK_DONE: "Your turn came: the BGG account “{}” is linked.",
    Code.LINK_ASKS: "Your BGG collection has arrived. It would replace something, so I have a question first.",
    Code.LINK_UNKNOWN: (
        "Your turn came, but BoardGameGeek has no user called “{}”. Check the spelling, and `/link` again."
    ),
    Code.LINK_FAILED: "I could not link “{}”, and nothing was changed. Please `/link` again.",
    Code.PLAY_LOGGED: "Your play of {} is logged, though Discord failed before I could say so. `/plays` has it.",
    Code.SENTENCE: "{}",
}
_UNNAMED = {Code.NUDGE_WORKED: "the game that I suggested"}


def notices_message(notices: Sequence[Notice]) -> Reply:
    controls = [control for notice in notices for control in _controls(notice)]
    return Reply.of(None, fit([_words(notice) for notice in notices], 3000), list(dict.fromkeys(controls)))


def _words(notice: Notice) -> str:
    code, detail = notice
    detail = zone_label(detail) if code in (Code.ZONE_REVERSED, Code.CLUB_ZONE_REVERSED) else detail
    return gettext(WORDS[code]).format(escape(detail, 400) or _UNNAMED.get(code, "Your server"))


def _controls(notice: Notice) -> list[Control]:
    if notice.code == Code.LINK_DONE:
        return [button("Show my shelf", "link_report", style="primary")]
    if notice.code == Code.LINK_ASKS:
        return [button("See the question", "link_question", notice.detail, style="primary")]
    return []
