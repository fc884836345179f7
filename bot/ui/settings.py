"""`/settings`, and joining a server's boards."""

from bot.services.nudges import rhythm_of
from bot.services.settings import Membership, Settings
from bot.ui.controls import button
from bot.ui.imports import undo_button
from bot.ui.reply import Reply
from bot.ui.shelf_wording import rate_name
from bot.ui.text import escape, when
from bot.ui.zones import zone_advice
from friendless.schedule import zone_label

RHYTHMS = {0: "off", 1: "every week", 2: "every two weeks", 4: "every four weeks"}
PERSONAL_PICKS = (
    "I learn from your reactions and clicks which boards and badges you like, and show you more of those. "
    "Only you can see what I learn, and `/tastes` erases it."
)


def invitation(offer_picks: bool) -> Reply:
    reply = Reply.of(
        "Join this server's boards?",
        "Your name, good scores, first plays and new badges would appear in its weekly post and leaderboards. "
        "Clubmates could find your games, and log a play for you. Nobody is listed for doing badly, and you can leave "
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
    return Reply.of("You're in", "\n\n".join(lines))


def settings_message(settings: Settings) -> Reply:
    member = settings.member
    nudges = "paused, after three went unanswered" if member.nudge_weeks and member.nudges_paused else "off"
    if settings.next_nudge:
        nudges = f"{RHYTHMS[member.nudge_weeks]}, {escape(str(rhythm_of(member)))}; next {when(settings.next_nudge)}"
    lines = [
        f"**lambda**: {rate_name(member.rate)}",
        f"**expansions**: {'counted' if member.expansions else 'left out'}",
        f"**others_may_look**: {'yes, in servers whose boards you have joined' if member.visible else 'no'}",
        *([f"**boards**: {_membership(settings.membership)}"] if settings.membership else []),
        f"**ask_first**: {'a play that names you waits for your word' if member.ask_first else 'no'}",
        f"**nudges** by DM: {nudges}",
    ]
    if member.timezone:
        lines.append(f"**timezone**: {escape(zone_label(member.timezone))}. {zone_advice(member.timezone)}".strip())
    if member.bgg_name:
        lines.append(f"Linked to the BGG account “{escape(member.bgg_name)}”.")
    controls = [undo_button(settings.undo_ticket, "Undo my last import or link")] if settings.undo_ticket else []
    return Reply.of("Your settings", "\n".join(lines), controls).footer("To change one, add its option to /settings.")


def _membership(membership: Membership) -> str:
    if membership.proof_needed:
        return f"joined. {proof_advice(membership)}"
    return "joined in this server" if membership.joined else "not joined in this server"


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
