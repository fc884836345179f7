"""The words for what waited to be told to a member. A notice is stored as a code, and worded when it is read."""

from collections.abc import Sequence

from bot.ui.controls import Control, button
from bot.ui.reply import Reply
from bot.ui.text import escape, fit
from friendless.wording import N_, gettext
from friendless.zones import zone_label
from storage.notices import Code, Notice

POST_TROUBLE: dict[str, str] = {
    Code.CHANNEL_GONE: N_(
        "My posts cannot go out, because their channel is gone. Use `/setup` to mend that, and they will follow."
    ),
    Code.NO_PERMISSION: N_(
        "My posts cannot go out, because I lack permission in their channel. Use `/setup` to mend that, and they will "
        "follow."
    ),
    # Translators: Read Message History is one of Discord's permissions
    Code.NO_HISTORY: N_(
        "My posts cannot go out, because without Read Message History I cannot see whether I have sent them already. "
        "Use `/setup` to mend that, and they will follow."
    ),
}
_ABOUT_A_SERVER = {  # each follows the server's name
    **POST_TROUBLE,
    Code.NIGHTS_PAUSED: N_(
        "Nobody signed up for two club nights running, so I have paused them. `/status` there can resume them."
    ),
    Code.PROOF_NEEDED: N_(
        "This server now asks for proof that your games are yours, so you are off its leaderboards for now. Your "
        "points are kept. `/settings` there says how to get back on."
    ),
}
WORDS = {
    **_ABOUT_A_SERVER,
    Code.NUDGE_WORKED: N_("Well done: you got {game} to the table! 🎉"),
    Code.NUDGES_PAUSED: N_("I paused my suggestions after three went unanswered. `/settings` turns them on again."),
    Code.DMS_CLOSED: N_(
        "I could not DM you, so my suggestions are off. Allow DMs here, then turn them on in `/settings`."
    ),
    Code.ACCOUNT_TAKEN: N_(
        "Someone has shown that the BGG account “{account}” is theirs, so it is no longer linked to you."
    ),
    Code.ACCOUNT_FREED: N_(
        "An organiser says that the BGG account “{account}” is someone else's, so it is no longer linked to you. Your "
        "shelf, points and badges are kept. If it is yours, `/link` it again."
    ),
    Code.ZONE_REVERSED: N_(
        "Your time zone is stored as {zone}, which may be the opposite of what you meant. Pick a city in `/settings`."
    ),
    Code.CLUB_ZONE_REVERSED: N_(
        "A server that you set up has the time zone {zone}, which may be the opposite of what you meant. Pick a city "
        "in `/setup`."
    ),
    Code.LINK_DONE: N_("Your turn came: the BGG account “{account}” is linked."),
    Code.LINK_ASKS: N_("Your BGG collection has arrived. It would replace something, so I have a question first."),
    Code.LINK_UNKNOWN: N_(
        "Your turn came, but BoardGameGeek has no user called “{account}”. Check the spelling, and `/link` again."
    ),
    Code.LINK_FAILED: N_("I could not link “{account}”, and nothing was changed. Please `/link` again."),
    Code.PLAY_LOGGED: N_(
        "Your play of {game} is logged, though Discord failed before I could say so. `/plays` has it."
    ),
}


def notices_message(notices: Sequence[Notice]) -> Reply:
    controls = [control for notice in notices for control in _controls(notice)]
    return Reply.of(None, fit([_words(notice) for notice in notices], 3000), list(dict.fromkeys(controls)))


def _words(notice: Notice) -> str:
    code, detail = notice
    detail = escape(zone_label(detail) if code in (Code.ZONE_REVERSED, Code.CLUB_ZONE_REVERSED) else detail, 400)
    if code == Code.SENTENCE:
        return detail
    if code in _ABOUT_A_SERVER:
        server = detail or gettext("Your server")
        return f"**{server}** · {gettext(WORDS[code])}"
    if code == Code.NUDGE_WORKED and not detail:
        return gettext("Well done: you got the game that I suggested to the table! 🎉")
    return gettext(WORDS[code]).format(game=detail, account=detail, zone=detail)


def _controls(notice: Notice) -> list[Control]:
    if notice.code == Code.LINK_DONE:
        return [button(gettext("Show my shelf"), "link_report", style="primary")]
    if notice.code == Code.LINK_ASKS:
        return [button(gettext("See the question"), "link_question", notice.detail, style="primary")]
    return []
