"""`/badges`."""

from collections.abc import Collection

from bot.services.badges import BadgeCase
from bot.ui.controls import button, feedback
from bot.ui.reply import Reply
from bot.ui.text import meter
from friendless.club.badges import BADGES, FAMILY_TITLES, badge_name, badge_purpose
from friendless.wording import gettext, ngettext, number


def badges_message(case: BadgeCase) -> Reply:
    count = len(case.earned)
    earned = ngettext("You have earned {count} badge", "You have earned {count} badges", count)
    reply = Reply(earned.format(count=number(count)) if count else gettext("Your first badge is waiting"))
    if count:
        reply.item("🏅 " + " · ".join(f"**{badge_name(badge.key)}**" for badge in case.earned))
    if case.upcoming:
        badge, done = case.upcoming[0]
        # Translators: {badge} is the name of the badge that the member could earn next
        headline = gettext("Next up: **{badge}**").format(badge=badge_name(badge.key))
        lines = [f"{headline} · {gettext(FAMILY_TITLES[badge.family])}", badge_purpose(badge.key)]
        if done:
            lines.append(f"{meter(done, badge.goal)} {badge.progress(done)}")
        reply.item("\n".join(lines)).row(feedback(case.showing_id))
    elif count < len(BADGES):
        reply.item(gettext("You have hidden the badges that are still to earn. `/tastes` brings them back."))
    if case.picture:
        bars = "; ".join(f"{badge_name(badge.key)}, {badge.progress(done)}" for badge, done in case.upcoming)
        # Translators: describes a chart; {badges} is a long list, so keep the rest short
        alt = gettext("Next badges: {badges}.").format(badges=bars)
        reply.picture("badges.png", case.picture, alt)
    reply.controls = [button(gettext("All badges"), "all_badges")]
    # Translators: counts badges
    return reply.footer(gettext("{earned} of {total} earned.").format(earned=number(count), total=number(len(BADGES))))


def all_badges_message(earned: Collection[str]) -> Reply:
    reply = Reply(gettext("All badges"))
    for family, heading in FAMILY_TITLES.items():
        keys = [key for key, badge in BADGES.items() if badge.family == family]
        names = {key: f"🏅 **{badge_name(key)}**" if key in earned else f"▫️ {badge_name(key)}" for key in keys}
        reply.section(gettext(heading), "\n".join(f"{name} · {badge_purpose(key)}" for key, name in names.items()))
    return reply
