"""A logged play, and the questions that may come before it."""

from collections.abc import Sequence

from bot.services.played import Booking, Logged, Outcome, SameTable, WhichGame
from bot.services.search import labels
from bot.ui.controls import Button, Control, button
from bot.ui.reply import Reply
from bot.ui.text import bold_title, fit, person, short_day
from friendless.club.badges import BADGES
from friendless.club.cupboard import better_credit
from friendless.plays.evidence import GRACE
from friendless.plays.ledger import Credit
from friendless.text import count, listed, shorten
from storage.played import LoggedPlay, Player, State

_NAMED = 12  # people in one sentence


def we_played_this(action: str, *arguments: int) -> Button:
    return button("We played this", action, *arguments, style="success")


def _names(people: Sequence[Player], guests: int = 0) -> str:
    names = [person(each.name) for each in people[:_NAMED]]
    names += [count(len(people) - _NAMED, "other")] if len(people) > _NAMED else []
    return listed([*names, *([count(guests, "guest")] if guests else [])])


def summary(play: LoggedPlay) -> str:
    """Who played what, and when."""
    people = play.in_state(State.COUNTED, State.ASKED, State.STRUCK) or play.players
    first = people[0]
    times = f" {first.times} times" if first.times > 1 else ""
    return (
        f"{_names(people, play.guests)} played {bold_title(play.title)}{times} on "
        f"{short_day(first.day, year=first.day.year != play.made_at.year)}."
    )


def played_message(logged: Logged) -> Reply:
    play, counted, asked = logged.play, logged.play.in_state(State.COUNTED), logged.play.in_state(State.ASKED)
    lines = [f"🎲 {summary(play)}" if counted or asked else f"Nobody is left at this play of {bold_title(play.title)}."]
    lines += [f"🏆 {person(each.name)} won." for each in counted + asked if each.won]
    for prior in set(logged.cupboard.values()):
        lines.append(f"Play no. {prior + 1:,} for the cupboard." if prior else "The cupboard's first play of it! 🎉")
    each_player = []
    for player in counted:
        who = player.member_id
        if news := _news(logged.credits.get(who), logged.cupboard.get(who), logged.effects.get(who)):
            each_player.append(
                f"- **{person(player.name)}**: {news}" if len(play.players) > 1 else news[0].upper() + news[1:]
            )
    lines += [fit(each_player, 1800)] if each_player else []
    if counted and not counted[0].earns_points:
        lines.append(f"That was more than {GRACE.days} days ago, so it counts in your numbers but earns no points.")
    if asked:
        lines.append(f"{_names(asked)}: press **That's me** within {GRACE.days} days to count it as yours.")

    controls: list[Control] = []
    if len(play.players) > 1:
        controls += [
            button("That's me", "thats_me", play.play_id, style="primary"),
            button("Not me", "not_me", play.play_id),
        ]
    if any(not effect.added for effect in logged.effects.values()):
        controls.append(button("It was another play", "separate_play", play.play_id))
    return Reply.of(None, "\n".join(lines), [*controls, button("Undo", "undo_play", play.play_id)])


def _news(credit: Credit | None, cupboard_prior: int | None, effect: Booking | None) -> str:
    """Nobody's play count is given, since that is theirs to show."""
    best = credit and better_credit(credit, cupboard_prior)
    points = best.points if best else 0
    if effect and not effect.added:
        known = "this play was known already, so it counts once."
        return known if best == credit else f"{known} As the cupboard's, it is worth **{points:.1f}** shelf points."
    news = []
    if credit and effect and effect.plays_before > credit.prior:  # logged after a later play, which has had the cheer
        points = effect.points if best == credit else points
    elif credit and credit.is_first_play:
        news.append("off the unplayed pile at last! 🎉")
    elif credit and not credit.prior:
        news.append("a new game! ✨")
    if points >= 0.05:
        news.append(f"**+{points:.1f}** shelf points.")
    news += [f"🏅 {BADGES[key].name}" for key in (effect.badges if effect else ())]
    return " ".join(news)


def outcome_message(outcome: Outcome) -> Reply:
    if isinstance(outcome, WhichGame):
        return _which_game_question(outcome)
    if isinstance(outcome, SameTable):
        return _same_table_question(outcome)
    if outcome.repeated:
        return Reply.of(None, f"That is logged already: {summary(outcome.play)}")
    return played_message(outcome)


def posted_message() -> Reply:
    return Reply.of(None, "Logged, and posted in the channel.")


def undone_message() -> Reply:
    return Reply.of(None, "That play was taken back, and counts for nobody.")


def _which_game_question(question: WhichGame) -> Reply:
    draft = question.draft
    choices = zip(labels(question.candidates), question.candidates, strict=True)
    controls = [
        button(shorten(label, 70), "play_of", draft.play_id, title.id, style="primary") for label, title in choices
    ]
    controls += [button(f"No, “{shorten(draft.title, 50)}”", "play_of", draft.play_id, 0), _cancel(draft)]
    return Reply.of(
        None, f"You typed {bold_title(draft.title)}. Did you mean one of these? Nothing is logged yet.", controls
    )


def _same_table_question(question: SameTable) -> Reply:
    draft = question.draft
    another = button("It was another play", "another_play", draft.play_id)
    text = f"That is logged already: {summary(question.earlier)}"
    if not question.newcomers:
        return Reply.of(None, f"{text} It counts for you once.", [another])
    same = button("The same play", "same_play", draft.play_id, style="primary")
    return Reply.of(
        None, f"{text}\nWas it the same play, with {_names(question.newcomers)} too?", [same, another, _cancel(draft)]
    )


def _cancel(draft: LoggedPlay) -> Button:
    return button("Cancel", "cancel_play", draft.play_id)
