"""`/status`."""

from collections import Counter
from collections.abc import Iterator

from bot.runtime.version import version
from bot.services.guilds import Attention, Need, Status
from bot.ui.controls import pager
from bot.ui.guilds import post_schedule
from bot.ui.night.organising import no_events_advice, schedule_controls, schedule_text
from bot.ui.notices import POST_TROUBLE
from bot.ui.reply import Reply
from bot.ui.text import ago, escape, person
from friendless.paging import page_of
from friendless.plays.evidence import Source
from friendless.wording import N_, gettext, ngettext, number
from friendless.zones import is_reversed_offset

_NEEDS = {
    Need.PROOF: N_("Waiting for proof or `/approve`"),
    Need.FAILING: N_("Sync failing"),
    Need.STALE: N_("Not updated for over a week"),
}
_PEOPLE_ON_A_PAGE = 15


def status_message(status: Status, missing: str, page_number: int = 1, *, may_create_events: bool = True) -> Reply:
    """`missing` names the permissions that the bot lacks in the post's channel."""
    reply = Reply(gettext("Status")).section(gettext("The weekly post"), post_schedule(status.guild, status.next_post))
    reply.section(gettext("Club night"), schedule_text(status.calendar)).row(schedule_controls(status.calendar))
    reply.section(gettext("Members"), _members(status))
    troubles = [*_post_troubles(status, missing), *_member_troubles(status)]
    if status.calendar and not may_create_events:
        troubles.append(no_events_advice())
    # Translators: the heading of a list of problems
    reply.section(gettext("Trouble"), "\n".join(f"⚠️ {each}" for each in troubles) or gettext("All is well."))
    page = page_of(status.attention, page_number, _PEOPLE_ON_A_PAGE)
    for need, heading in _NEEDS.items():
        reply.section(gettext(heading), "\n".join(_person_line(each) for each in page.items if each.need == need))
    reply.controls += pager(page, "status_page")
    return reply.page_footer(page).footer(f"Friendless {version()}")


def _members(status: Status) -> str:
    joined, linked = len(status.shelves), [shelf for shelf in status.shelves if shelf.source == Source.BGG]
    on_boards = ngettext("{count} member is on the leaderboards.", "{count} members are on the leaderboards.", joined)
    sentences = [on_boards.format(count=number(joined))]
    if linked:
        with_bgg = ngettext("{count} has linked BoardGameGeek.", "{count} have linked BoardGameGeek.", len(linked))
        sentences.append(with_bgg.format(count=number(len(linked))))
    if synced := [shelf.updated_at for shelf in linked if shelf.updated_at]:
        # Translators: both are such as "3 hours ago"
        syncs = gettext("Last sync {latest}; the oldest {oldest}.")
        sentences.append(syncs.format(latest=ago(max(synced)), oldest=ago(min(synced))))
    return " ".join(sentences)


def _person_line(each: Attention) -> str:
    if not each.shelf or not each.shelf.updated_at:
        return person(each.name)
    # Translators: {ago} is such as "9 days ago"
    line = (
        gettext("{name} · last sync {ago}") if each.shelf.source == Source.BGG else gettext("{name} · last file {ago}")
    )
    return line.format(name=person(each.name), ago=ago(each.shelf.updated_at))


def _post_troubles(status: Status, missing: str) -> Iterator[str]:
    if trouble := status.guild.trouble:
        yield gettext(POST_TROUBLE[trouble]) if trouble in POST_TROUBLE else escape(trouble)
    if missing:
        yield gettext("In the post's channel, I lack these permissions: {permissions}.").format(permissions=missing)
    if failed := status.failed_attempts:
        yield ngettext(
            "The post has failed {count} time; I keep trying.",
            "The post has failed {count} times; I keep trying.",
            failed,
        ).format(count=number(failed))
    if status.clock_mended_at:
        # Translators: {ago} is such as "2 days ago"
        yield gettext("The host's clock was ahead. I put my schedule right {ago}; a post may be missing.").format(
            ago=ago(status.clock_mended_at)
        )
    if is_reversed_offset(status.guild.timezone):
        yield gettext("The time zone may be reversed: see above.")


def _member_troubles(status: Status) -> Iterator[str]:
    needs = Counter(each.need for each in status.attention)
    if status.token_rejected:
        yield gettext("BoardGameGeek rejects this bot's token, so syncs are paused. Tell the bot's host.")
    if failing := needs[Need.FAILING]:
        yield ngettext(
            "The last sync failed for {count} member. `/friendless` tells them why.",
            "The last sync failed for {count} members. `/friendless` tells each of them why.",
            failing,
        ).format(count=number(failing))
    if stale := needs[Need.STALE]:
        yield ngettext(
            "No sync or file has come from {count} member for over a week. "
            "Their plays count only if logged with `/played`.",
            "No sync or file has come from {count} members for over a week. "
            "Their plays count only if logged with `/played`.",
            stale,
        ).format(count=number(stale))
    if waiting := needs[Need.PROOF]:
        yield ngettext(
            "Proof is awaited from {count} member.", "Proof is awaited from {count} members.", waiting
        ).format(count=number(waiting))
    if any(shelf.source == Source.BGG for shelf in status.shelves):
        if status.syncs_late:
            yield gettext("Syncs are more than half a day behind.")
        if not status.has_bgg:
            yield gettext("This bot has no BGG token, so linked members are not synced.")
