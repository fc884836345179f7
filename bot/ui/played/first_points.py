"""What points and badges are, for someone whose play has just earned their first."""

from bot.services.played.first_points import Earned
from bot.services.played.outcomes import LEAST_POINTS
from bot.ui.controls import button
from bot.ui.reply import Reply
from bot.ui.text import bold_title
from friendless.club.badges import badge_name, badge_purpose
from friendless.plays.ledger import points
from friendless.wording import gettext, number

_BADGES_EXPLAINED = 3


def explanation(earned: Earned) -> str:
    """Under the play that it is about."""
    text = gettext(
        "**Shelf points** are for playing games that you or the club own: {first} for a game's first play, {second} "
        "for its second, and fewer each time. They decide the club's leaderboard, among those who join it."
    )
    lines = [text.format(first=number(points(0), 1), second=number(points(1), 1))]
    if not earned.badges:
        lines.append(gettext("**Badges** mark milestones, such as trying a new game. `/badges` shows yours."))
        return "\n".join(lines)
    lines.append(gettext("**Badges** mark milestones. `/badges` shows yours. You have earned:"))
    lines += [f"🏅 **{badge_name(key)}** · {badge_purpose(key)}" for key in earned.badges[:_BADGES_EXPLAINED]]
    return "\n".join(lines)


def explanation_message(earned: Earned) -> Reply:
    """For when the play itself was shown to everyone, or logged by someone else."""
    lead = gettext("Your play of {game} earned you a badge.")
    if earned.points >= LEAST_POINTS:
        lead = gettext("Your play of {game} earned you **{points}** shelf points.")
    reply = Reply.of(None, lead.format(game=bold_title(earned.game), points=number(earned.points, 1)))
    reply.controls.append(button(gettext("All badges"), "all_badges"))
    return reply.item(explanation(earned)).footer(gettext("I explain this only once."))
