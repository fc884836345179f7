"""`/settings`, and joining a server's boards."""

from bot.services.nudges import rhythm_of
from bot.services.settings import Membership, Settings
from bot.ui.controls import Control, Field, Form, Option, button, control_id, menu
from bot.ui.imports import undo_button
from bot.ui.reply import Reply
from bot.ui.shelf_wording import rate_words
from bot.ui.text import escape, when
from bot.ui.zones import zone_advice
from friendless.metrics import DEFAULT_RATE, EXTSTATS_RATE
from friendless.schedule import WEEKDAYS
from friendless.wording import gettext
from friendless.zones import zone_label
from storage.members import Member

RHYTHMS = {0: "off", 1: "every week", 2: "every two weeks", 4: "every four weeks"}
ZONE_FORM = Form("Your time zone", control_id("set_zone"), [Field("Which big city keeps your time?", "London")])
PERSONAL_PICKS = (
    "I learn from your reactions and clicks which boards and badges you like, and show you more of those. "
    "Only you can see what I learn, and `/tastes` erases it."
)


def invitation(offer_picks: bool) -> Reply:
    reply = Reply.of(
        "Join this server's boards?",
        "Your name, good scores, first plays and new badges would appear in its weekly post and leaderboards. "
        "Clubmates could find your games, and log a play for you. Your plays, old and new, would count in "
        "the club's totals. Nobody is listed for doing badly, and you can leave "
        "in `/settings`.",
        [button("Join the boards", "join", 0, style="primary")],
    )
    if offer_picks:
        reply.section("Personal picks (optional)", PERSONAL_PICKS)
        reply.controls.append(button("Join, with personal picks", "join", 1, style="primary"))
    reply.controls.append(button("Not now", "dismiss"))
    return reply


def joined_message(settings: Settings) -> Reply:
    lines = ["Log any game with `/played`. One that you own earns shelf points, and its first play earns the most."]
    if settings.membership and settings.membership.proof_needed:
        lines.append(f"⚠️ {proof_advice(settings.membership)}")
    if settings.member.personal_since:
        lines.append("Personal picks are on: see `/tastes`.")
    return Reply.of("You're in", "\n\n".join(lines), [button("My settings", "settings")])


def settings_message(settings: Settings) -> Reply:
    member, reply = settings.member, Reply("Your settings")
    if membership := settings.membership:
        text = f"On this server's boards: **{'yes' if membership.joined else 'no'}**"
        if membership.proof_needed:
            text += f"\n⚠️ {proof_advice(membership)}"
        reply.item(text, button("Leave", "ask_leave") if membership.joined else button("Join", "ask_join"))
    _switch(reply, "visible", member.visible, "Clubmates can see my numbers", "Only where you have joined the boards.")
    _switch(reply, "ask_first", member.ask_first, "Ask me first when someone logs a play for me")
    _switch(reply, "expansions", member.expansions, "Expansions count as games")

    zone = escape(zone_label(member.timezone)) if member.timezone else "not set"
    advice = zone_advice(member.timezone) if member.timezone else ""
    reply.item(f"My time zone: **{zone}**\n{advice}".strip(), button("Set time zone", "ask_zone"))
    reply.item(f"Suggest a game by DM: {_nudges(settings)}").row(_nudge_menus(member))
    rates = dict.fromkeys([DEFAULT_RATE, EXTSTATS_RATE, member.rate])
    options = [Option(f"CFM at {rate_words(rate)}", repr(rate), rate == member.rate) for rate in rates]
    reply.row([menu("How CFM is measured", options, "set_rate")])
    if member.bgg_name:
        reply.item(f"Linked to the BGG account “{escape(member.bgg_name)}”.")
    if settings.undo_ticket:
        label = "Bring back the import or link that I undid" if settings.is_redo else "Undo my last import or link"
        reply.controls = [undo_button(settings.undo_ticket, label)]
    return reply


def _switch(reply: Reply, setting: str, on: bool, words: str, note: str = "") -> None:
    """The button holds the state that it sets, so pressing it twice does no harm."""
    text = f"{words}: **{'yes' if on else 'no'}**" + (f"\n-# {note}" if note else "")
    reply.item(text, button("Turn off" if on else "Turn on", "set_switch", setting, int(not on)))


def _nudges(settings: Settings) -> str:
    member = settings.member
    if settings.next_nudge and not settings.has_games_to_suggest:
        text = gettext(
            "**{rhythm}**, {time}, once you add your games, or join a server's leaderboards to hear of its games"
        )
        return text.format(rhythm=RHYTHMS[member.nudge_weeks], time=escape(str(rhythm_of(member))))
    if settings.next_nudge:
        return f"**{RHYTHMS[member.nudge_weeks]}**, {escape(str(rhythm_of(member)))}; next {when(settings.next_nudge)}"
    if member.nudge_weeks and member.nudges_paused:
        return "**paused**, after three went unanswered. Choose how often, to start them again"
    return "**off**"


def _nudge_menus(member: Member) -> list[Control]:
    """While they are paused nothing is chosen, since Discord does not report a choice that is no change."""
    paused = member.nudge_weeks > 0 and member.nudges_paused
    rhythms = [
        Option(f"Suggestions {words}", str(weeks), weeks == member.nudge_weeks and not paused)
        for weeks, words in RHYTHMS.items()
    ]
    menus: list[Control] = [menu("How often?", rhythms, "set_nudges")]
    if member.nudged:
        days = [
            Option(f"On {day}s", str(number), number == member.nudge_weekday) for number, day in enumerate(WEEKDAYS)
        ]
        menus.append(menu("Which day?", days, "set_nudge_day"))
    return menus


def leave_question() -> Reply:
    text = (
        "Your places in its past weeks would go for good. Your plays, points and badges stay, and you can join again."
    )
    controls = [button("Leave the boards", "leave", style="danger"), button("Stay", "settings")]
    return Reply.of("Leave this server's boards?", text, controls)


def how_to_prove(code: str) -> str:
    return (
        f"put {code} into a field of the BGG profile (such as the Steam or Battle.net account), save it, and use "
        "`/link` again. The code can be removed afterwards."
    )


def proof_advice(membership: Membership) -> str:
    advice = "This server asks for proof before you appear. Ask an organiser to `/approve` you"
    return f"{advice}, or {how_to_prove(membership.proof_code)}" if membership.proof_code else f"{advice}."


def already_joined_message(membership: Membership) -> Reply:
    return Reply.of(
        None, proof_advice(membership) if membership.proof_needed else "You are on this server's boards already."
    )


def unchanged_message() -> Reply:
    return Reply.of(None, "Nothing was changed.")
