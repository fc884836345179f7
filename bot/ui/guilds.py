"""`/setup` and `/status`."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime

from bot.runtime.version import version
from bot.services.guilds import Attention, Need, Status
from bot.services.night_organising import Calendar
from bot.services.week_contents import Lead
from bot.ui.controls import button, pager
from bot.ui.next_steps import add_my_games_button, send_a_file_button
from bot.ui.night.organising import no_events_advice, schedule_controls, schedule_text
from bot.ui.notices import POST_TROUBLE
from bot.ui.reply import Reply
from bot.ui.text import ago, escape, person, when
from bot.ui.week import lead_message
from bot.ui.zones import zone_advice
from friendless.paging import page_of
from friendless.plays.evidence import Source
from friendless.text import count
from friendless.wording import and_list, gettext
from friendless.zones import is_reversed_offset
from storage.guilds import Guild

# All that posting needs. The invite link asks for Create Events too.
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "add_reactions": "Add Reactions",
    "read_message_history": "Read Message History",
}
_NEEDS = {Need.PROOF: "Waiting for proof or /approve", Need.FAILING: "Sync failing", Need.STALE: "Stale"}
_PEOPLE_ON_A_PAGE = 15


def missing_permissions(granted: Collection[str], in_thread: bool) -> str:
    needless = "send_messages" if in_thread else "send_messages_in_threads"
    return and_list([name for flag, name in PERMISSIONS.items() if flag not in granted and flag != needless])


def _schedule(guild: Guild, next_post: datetime | None) -> str:
    if not guild.channel_id:
        return "There is no weekly post yet: `/setup` starts it."
    text = f"{escape(str(guild.weekly))} in <#{guild.channel_id}>, covering the seven days before."
    text = f"{text} {zone_advice(guild.timezone)}".strip()
    return f"{text}\n" + (f"Next: {when(next_post)}." if next_post else "**Paused**: `/setup paused:False` resumes it.")


def setup_message(guild: Guild, next_post: datetime | None, preview: Lead, calendar: Calendar | None) -> Reply:
    rules = [
        f"Club goal: {count(guild.goal, 'first play') if guild.goal else 'one first play for each member'} a month.",
        "To appear, members must prove that their BGG account is theirs, or have your `/approve`."
        if guild.require_proof
        else "Anyone who joins appears on the boards.",
        "The first post of a year shows the year before, in a picture."
        if guild.year_review
        else "`/setup year_review:True` adds a picture of the club's year to the first post of the next.",
        "If I ever cannot post, I'll send you one DM.",
    ]
    reply = Reply.of("The weekly post", "\n".join([_schedule(guild, next_post), "", *rules]))
    reply.row([button("Post a “start here” message", "start_here")])
    reply.section(gettext("Club night"), schedule_text(calendar)).row(schedule_controls(calendar))
    if not guild.channel_id:
        return reply
    sample = lead_message(preview)
    reply.item(f"A preview of the next post so far, which only you can see:\n### {sample.title}")
    reply.blocks += sample.blocks
    reply.footer("A busy week adds one or two more boards, and gives new badges messages of their own.")
    return reply.credit_bgg()


def proof_question(dropping: int) -> Reply:
    text = (
        f"**Asking for proof would take {count(dropping, 'member')} off the boards**, until each has a code in their "
        "BGG profile, or your `/approve`. They keep their points, and are told why at their next command."
    )
    return Reply.of(
        None, text, [button("Ask for proof", "require_proof", style="danger"), button("Leave it", "dismiss")]
    )


def proof_message(dropped: int) -> Reply:
    text = f"Proof is now asked for, which took {count(dropped, 'member')} off the boards. `/status` lists who waits."
    return Reply.of(None, text)


def start_here_posted_message() -> Reply:
    return Reply.of(
        None, "Posted in this channel. Pin it, so that newcomers find it. `/setup` shows the settings again."
    )


def start_here_message(has_bgg: bool) -> Reply:
    """It is public, so each of its buttons answers in a private message of its own."""
    text = (
        "**I help this club get its unplayed games to the table.** You don't need to own any.\n"
        "1. Join the boards, to appear in the weekly post.\n"
        "2. Add your games, if you have some.\n"
        "3. After a game, one of you types `/played`."
    )
    controls = [button("Join the boards", "start_join", style="primary"), button("Add my games", "start_games")]
    controls += [button("Link BoardGameGeek", "link_form")] if has_bgg else []
    return Reply.of("Start here", text, controls).footer("Only you see what these buttons answer. /help has the rest.")


def add_games_message() -> Reply:
    return Reply.of(
        None, "Type your games' names, or send an export with `/import`.", [add_my_games_button(), send_a_file_button()]
    )


def status_message(status: Status, missing: str, page_number: int = 1, *, may_create_events: bool = True) -> Reply:
    """`missing` names the permissions that the bot lacks in the post's channel."""
    linked = [shelf for shelf in status.shelves if shelf.source == Source.BGG]
    members = (
        f"{len(status.shelves):,} on the boards: {len(linked):,} linked, {len(status.shelves) - len(linked):,} not."
    )
    if synced := [shelf.updated_at for shelf in linked if shelf.updated_at]:
        members += f"\nLast sync {ago(max(synced))}; the oldest {ago(min(synced))}."
    reply = Reply.of("Status", _schedule(status.guild, status.next_post))
    reply.section(gettext("Club night"), schedule_text(status.calendar)).row(schedule_controls(status.calendar))
    reply.section("Members", members)
    troubles = _troubles(status, missing, bool(linked))
    if status.calendar and not may_create_events:
        troubles.append(no_events_advice())
    reply.section("Trouble", "\n".join(f"⚠️ {trouble}" for trouble in troubles) or "None.")
    page = page_of(status.attention, page_number, _PEOPLE_ON_A_PAGE)
    for need, heading in _NEEDS.items():
        reply.section(heading, "\n".join(_person_line(each) for each in page.items if each.need == need))
    reply.controls += pager(page, "status_page")
    if page.pages > 1:
        reply.footer(f"Page {page.number} of {page.pages}")
    return reply.footer(f"Friendless {version()}")


def _person_line(each: Attention) -> str:
    if not each.shelf or not each.shelf.updated_at:
        return person(each.name)
    return (
        f"{person(each.name)} · last {'sync' if each.shelf.source == Source.BGG else 'file'} "
        f"{ago(each.shelf.updated_at)}"
    )


def _troubles(status: Status, missing: str, any_linked: bool) -> list[str]:
    needs, trouble = Counter(each.need for each in status.attention), status.guild.trouble
    troubles = [
        trouble and POST_TROUBLE.get(trouble, escape(trouble)),
        missing and f"I lack {missing} in the post's channel.",
        status.failed_attempts and f"The post has failed {count(status.failed_attempts, 'time')}; I keep trying.",
        status.clock_mended_at
        and (
            f"The host's clock was ahead. I put my schedule right {ago(status.clock_mended_at)}; a post may be missing."
        ),
        status.token_rejected and "BoardGameGeek rejects this bot's token, so syncs are paused. Tell the bot's host.",
        needs[Need.FAILING]
        and f"The last sync failed for {count(needs[Need.FAILING], 'member')}. `/friendless` tells each of them why.",
        needs[Need.STALE]
        and f"No sync or file has come from {count(needs[Need.STALE], 'member')} for over a week. "
        "Their plays count only if logged with `/played`.",
        needs[Need.PROOF] and f"Proof is awaited from {count(needs[Need.PROOF], 'member')}.",
        any_linked and status.syncs_late and "Syncs are more than half a day behind.",
        any_linked and not status.has_bgg and "This bot has no BGG token, so linked members are not synced.",
        is_reversed_offset(status.guild.timezone) and "The time zone may be reversed: see above.",
    ]
    return [each for each in troubles if isinstance(each, str) and each]
