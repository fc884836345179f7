"""`/setup` and `/status`."""

from collections.abc import Collection
from datetime import datetime

from bot.services.guilds import Status
from bot.services.week_contents import Lead
from bot.ui.notices import POST_TROUBLE
from bot.ui.reply import Reply
from bot.ui.text import ago, escape, fit, person, when
from bot.ui.week import lead_message
from friendless.plays.evidence import Source
from friendless.text import count, listed
from storage.guilds import Guild

# All that the invite link asks for.
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "add_reactions": "Add Reactions",
    "read_message_history": "Read Message History",
}


def missing_permissions(granted: Collection[str]) -> str:
    return listed([name for flag, name in PERMISSIONS.items() if flag not in granted])


def _schedule(guild: Guild, next_post: datetime | None) -> str:
    if not guild.channel_id:
        return "There is no weekly post yet: `/setup` starts it."
    text = f"{escape(str(guild.weekly))} in <#{guild.channel_id}>, covering the seven days before."
    return f"{text}\n" + (f"Next: {when(next_post)}." if next_post else "**Paused**: `/setup paused:False` resumes it.")


def setup_message(guild: Guild, next_post: datetime | None, preview: Lead) -> Reply:
    rules = [
        f"Club goal: {count(guild.goal, 'first play') if guild.goal else 'one first play for each member'} a month.",
        "To appear, members must prove that their BGG account is theirs, or have your `/approve`."
        if guild.require_proof
        else "Anyone who joins appears on the boards.",
        "If I ever cannot post, I'll send you one DM.",
    ]
    reply = Reply.of("The weekly post", "\n".join([_schedule(guild, next_post), "", *rules]))
    sample = lead_message(preview)
    reply.item(f"A preview from this week so far, which only you can see:\n### {sample.title}")
    reply.blocks += sample.blocks
    return reply.credit_bgg()


def status_message(status: Status) -> Reply:
    linked = [shelf for shelf in status.shelves if shelf.source == Source.BGG]
    members = (
        f"{len(status.shelves):,} on the boards: {len(linked):,} linked, {len(status.shelves) - len(linked):,} not."
    )
    if linked:
        synced = [shelf.updated_at for shelf in linked if shelf.updated_at]
        members += f"\nLast sync {ago(max(synced))}; the oldest {ago(min(synced))}."
    failing = sum(shelf.failing for shelf in linked)
    troubles = [
        status.guild.trouble and POST_TROUBLE.get(status.guild.trouble, escape(status.guild.trouble)),
        status.failed_attempts and f"The post has failed {count(status.failed_attempts, 'time')}; I keep trying.",
        failing and f"The last sync failed for {count(failing, 'member')}. `/friendless` tells each of them why.",
        linked and status.syncs_late and "Syncs are more than half a day behind.",
        linked and not status.has_bgg and "This bot has no BGG token, so linked members are not synced.",
    ]
    reply = Reply.of("Status", _schedule(status.guild, status.next_post)).section("Members", members)
    reply.section("Waiting for proof or /approve", fit([person(name) for name in status.awaiting_proof], most=10))
    return reply.section("Trouble", "\n".join(f"⚠️ {trouble}" for trouble in troubles if trouble) or "None.")
