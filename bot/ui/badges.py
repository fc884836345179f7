"""`/badges`."""

from collections.abc import Collection

from bot.services.badges import BadgeCase
from bot.ui.controls import button, feedback
from bot.ui.reply import Reply
from bot.ui.text import meter
from friendless.club.badges import BADGES
from friendless.text import count


def badges_message(case: BadgeCase) -> Reply:
    earned = [f"**{badge.name}**" for family in case.earned.values() for badge in family]
    reply = Reply(f"You have earned {count(len(earned), 'badge')}" if earned else "Your first badge is waiting")
    if earned:
        reply.item(f"🏅 {' · '.join(earned)}")
    if case.upcoming:
        badge, done = max(case.upcoming, key=lambda pair: (pair[1] / pair[0].goal, -pair[0].goal))
        progress = f"\n{meter(done, badge.goal)} {badge.progress(done)}" if done else ""
        reply.item(f"Closest: **{badge.name}** · {badge.blurb}{progress}")
    if case.picture:
        alt = "; ".join(f"{badge.name}, {badge.progress(done)}" for badge, done in case.upcoming)
        reply.picture("badges.png", case.picture, f"Progress toward the next badges: {alt}.")
    reply.controls = [button("All badges", "all_badges"), *feedback(case.showing_id)]
    reply.footer(f"{len(earned)} of {len(BADGES)} earned.")
    if case.showing_id:
        reply.footer(f"More or less of {case.upcoming[0][0].family} badges?")
    return reply.credit_bgg()


def all_badges_message(earned: Collection[str]) -> Reply:
    reply = Reply("All badges")
    for family in dict.fromkeys(badge.family for badge in BADGES.values()):
        lines = [
            f"🏅 **{badge.name}** · {badge.blurb}" if key in earned else f"▫️ {badge.name} · {badge.blurb}"
            for key, badge in BADGES.items()
            if badge.family == family
        ]
        reply.section(family.capitalize(), "\n".join(lines))
    return reply
