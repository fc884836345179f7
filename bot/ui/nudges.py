"""A nudge, and the answers to it."""

from bot.services.nudges import SNOOZE, Nudged
from bot.ui.challenges import progress_line
from bot.ui.controls import button
from bot.ui.highlights import with_highlight
from bot.ui.notices import notices_message
from bot.ui.played import we_played_this
from bot.ui.reply import Reply
from bot.ui.text import bold_title, title
from friendless.club.challenges import Standing
from friendless.nudges import Suggestion
from friendless.plays.ledger import points
from friendless.text import signed
from storage.members import Member
from storage.notices import Notice


def nudge_message(nudged: Nudged) -> Reply:
    suggestion, nudge_id = nudged.suggestion, nudged.nudge.nudge_id
    game = suggestion.game
    opening = "It has been gathering dust." if suggestion.last_played else "It is still waiting for its first play."
    controls = [
        we_played_this("played_nudge", nudge_id),
        button("I'm in", "nudge", nudge_id, "in", style="primary"),
        button("Another", "nudge", nudge_id, "another"),
        button("Never this one", "nudge", nudge_id, "never"),
    ]
    if nudged.nudge.by_dm:
        controls += [button("Snooze", "nudge", nudge_id, "snooze"), button("Stop nudges", "nudge", nudge_id, "stop")]
    lines = [opening, *(f"- {reason}" for reason in _reasons(suggestion))]
    if game.id > 0:
        lines.append(f"[See it on BGG](https://boardgamegeek.com/boardgame/{game.id})")
    reply = Reply(f"How about {title(game.name)}?").item("\n".join(lines), image=game.image).row(controls)
    if nudged.challenge and not (nudged.highlight and isinstance(nudged.highlight.content, Standing)):
        reply.item(progress_line(nudged.challenge))
    return with_highlight(reply, nudged.highlight).credit_bgg()


def _reasons(suggestion: Suggestion) -> list[str]:
    game, reasons = suggestion.game, []
    if suggestion.last_played:
        reasons.append(f"You last played it in {suggestion.last_played:%B %Y}.")
    if game.want_to_play:
        reasons.append("You marked it as one you want to play.")
    if game.rating and game.rating >= 6:
        reasons.append(f"You rated it {game.rating:g}.")
    elif game.bgg_rating and game.bgg_rating >= 6:
        reasons.append(f"BGG's users rate it {game.bgg_rating:.1f}.")
    if game.minutes:
        reasons.append(f"It takes {'only' if game.minutes <= 45 else 'about'} {game.minutes:,} minutes.")
    old, new = suggestion.friendless_before, suggestion.friendless_after
    lift = f", and lifts your Friendless score from {signed(old)} to {signed(new)}" if new > old else ""
    return [*reasons, f"One play earns {points(game.plays):.1f} shelf points{lift}."]


def answer_message(reply: str, member: Member, game: str | None, nudge_id: int) -> Reply:
    """It takes the nudge's place, so it keeps the buttons that still make sense."""
    game = game or "that game"
    another = button("Another", "nudge", nudge_id, "another")
    if reply == "in":
        text = f"✅ Enjoy {bold_title(game)}! Afterwards, press **We played this**, or name the others with `/played`."
        return Reply.of(None, text, [we_played_this("played_nudge", nudge_id), another])
    if reply == "never":
        return Reply.of(None, f"I won't suggest {bold_title(game)} again. `/game` can undo that.", [another])
    if not member.nudged:
        text = "Nudges by DM are off, so I'll suggest a game only when you ask with `/nudge`."
    elif reply == "snooze":
        text = f"Snoozed: no nudges for {SNOOZE.days} days."
    else:
        text = "Nudges are off. `/settings` turns them on again."
    return Reply.of(None, text, [button("My settings", "settings")])


def cheer_message(cheer: Notice, nudge_id: int) -> Reply:
    return notices_message([cheer]).row([button("Stop nudges", "nudge", nudge_id, "enough")])
