"""`/badges`."""

from bot.services.badges import BadgeCase
from bot.ui.controls import feedback
from bot.ui.reply import Reply
from friendless.club.badges import BADGES


def badges_message(case: BadgeCase) -> Reply:
    reply = Reply.of("Your badges", f"{sum(map(len, case.earned.values()))} of {len(BADGES)} earned.")
    if case.upcoming:
        badge, done = max(case.upcoming, key=lambda pair: pair[1] / pair[0].goal)
        reply.item(f"Closest: {badge.name}, at {badge.progress(done)}.")
    for family, earned in case.earned.items():
        reply.section(family.capitalize(), "\n".join(f"🏅 **{badge.name}** · {badge.blurb}" for badge in earned))
    if case.picture:
        alt = "; ".join(f"{badge.name}, {badge.progress(done)}" for badge, done in case.upcoming)
        reply.picture("badges.png", case.picture, f"Progress toward the next badges: {alt}.")
    if case.showing_id:
        reply.controls = feedback(case.showing_id)
        reply.footer(f"More or less of {case.upcoming[0][0].family} badges?")
    return reply.credit_bgg()
