"""Joining in, settings, help and privacy."""

from discord import ButtonStyle

from bot.services.nudges import rhythm_of
from bot.services.settings import Membership, Settings
from bot.ui.controls import button
from bot.ui.reply import Reply
from bot.ui.text import escape, when
from friendless.shelf.report import rate_name

RHYTHMS = {0: "off", 1: "every week", 2: "every two weeks", 4: "every four weeks"}
PERSONAL_PICKS = (
    "I learn from your reactions and clicks which boards and badges you like, and show you more of those. "
    "Only you can see what I learn, and `/tastes` erases it."
)


def invitation(offer_picks: bool) -> Reply:
    reply = Reply.of(
        "Join this server's boards?",
        "Your name, good scores, first plays and new badges would appear in its weekly post and leaderboards, and "
        "`/tonight` could draw on your shelf. Nobody is listed for doing badly, and you can leave in `/settings`.",
        [button("Join the boards", "join", 0, style=ButtonStyle.primary)],
    )
    if offer_picks:
        reply.section("Personal picks (optional)", PERSONAL_PICKS)
        reply.controls.append(button("Join, with personal picks", "join", 1, style=ButtonStyle.primary))
    reply.controls.append(button("Not now", "dismiss"))
    return reply


def joined_message(settings: Settings) -> Reply:
    lines = ["From now on, each play of a game you own earns shelf points. A first play earns the most."]
    if settings.membership and settings.membership.proof_needed:
        lines.append(f"⚠️ {escape(settings.membership.proof_needed)}")
    if settings.member.personal_since:
        lines.append("Personal picks are on: see `/tastes`.")
    return Reply.of("You're in", "\n\n".join([*lines, "Try `/nudge` for something to play."]))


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
        f"**nudges** by DM: {nudges}",
    ]
    return Reply.of("Your settings", "\n".join(lines)).footer("To change one, add its option to /settings.")


def _membership(membership: Membership) -> str:
    if membership.proof_needed:
        return f"joined. {escape(membership.proof_needed)}"
    return "joined in this server" if membership.joined else "not joined in this server"


def unlink_question() -> Reply:
    return Reply.of(
        "Delete everything I hold on you?",
        "Your shelf, plays, scores, badges, settings and tastes go, in every server. This cannot be undone; "
        "`/privacy` gives you a copy first. Messages that are already posted stay, and BGG is not touched.",
        [button("Delete everything", "unlink", style=ButtonStyle.danger), button("Keep it", "dismiss")],
    )


def _contact(contact: str) -> str:
    return f"Problems or questions? Tell {contact or 'whoever hosts this bot; an organiser will know who'}."


def help_message(has_bgg: bool, contact: str) -> Reply:
    start = (
        "`/link` your BoardGameGeek account, or `/import` a file" if has_bgg else "`/import` a BGG or BG Stats export"
    )
    return (
        Reply.of("Friendless: play the games you own", f"To start, {start}.")
        .section(
            "Your shelf",
            "`/friendless` your numbers and chart\n`/nudge` something to play\n"
            "`/whatif` try a play or a cull · `/game` mark a game",
        )
        .section(
            "The club",
            "`/tonight` what to play together\n`/leaderboard` · `/badges`\n`/deck` card values for designers",
        )
        .section("You", "`/settings` · `/tastes` · `/privacy` · `/unlink`")
        .section("Organisers", f"`/setup` · `/status` · `/insights` · `/approve`\n\n{_contact(contact)}")
    )


def privacy_message(contact: str, keep_server_days: int) -> Reply:
    return (
        Reply.of(
            "What I store, and why",
            "I never read messages. Of a file I keep only what is listed here: no prices, comments or other players.",
            [button("Export my data", "export", style=ButtonStyle.primary)],
        )
        .section(
            "For your numbers",
            "Your Discord id and the day you last used me; your BGG name, if linked; your owned games with ratings and "
            "marks such as for trade; which games you played on which days; your settings.",
        )
        .section(
            "For the club",
            "Your display name where you have joined the boards; scores, badges and an organiser's approval; "
            "nudges and your answers; your seat at a `/tonight` table, for two days.",
        )
        .section(
            "For personal picks, only if you turn them on",
            "Which boards and badges you were shown, how you responded, and what I learn from that. "
            "Anyone else's reactions are kept as anonymous totals.",
        )
        .section(
            "Deleting it",
            f"`/unlink` deletes all of it at once. A server's data goes {keep_server_days} days after I am removed "
            f"from it.\n\n{_contact(contact)}",
        )
    )
