"""`/challenge`, and a challenge's progress in other replies."""

from collections.abc import Sequence

from bot.services.challenges import Asker, ChallengeReason
from bot.ui import refusals
from bot.ui.controls import Control, Option, button, menu, pager
from bot.ui.next_steps import add_my_games_button
from bot.ui.reply import Reply
from bot.ui.statistics_wording import WITHHELD
from bot.ui.text import bold_title, meter
from friendless.club.challenges import KINDS, Challenge, Standing, Whose
from friendless.paging import Page
from friendless.plays.evidence import GRACE
from friendless.text import count, shorten
from friendless.wording import gettext

WHOSE = {Whose.MEMBER: "Me", Whose.CLUB: "The whole club (organisers)", Whose.CUPBOARD: "The cupboard (organisers)"}
_OWNERS: dict[str, str] = {Whose.MEMBER: "Your", Whose.CLUB: "The club's", Whose.CUPBOARD: "The cupboard's"}

refusals.add_words(
    {
        ChallengeReason.GONE: "That challenge is over, or is not yours to change. `/challenge` shows the others.",
        ChallengeReason.TOO_MANY: (
            "{limit} challenges are running already. Finish one, or give one up, in `/challenge`."
        ),
        ChallengeReason.TOO_MANY_GAMES: "A challenge holds {limit} games at most, so those were not added.",
        ChallengeReason.BAD_DEADLINE: "Give a last day within the next two years, such as “31 March” or “June”.",
        ChallengeReason.NOTHING_UNPLAYED: "There are no unplayed games to choose from. A 10×10 takes any game.",
        ChallengeReason.NOTHING_UNPLAYED_HERE: (
            "I know of no unplayed games here. `/cupboard import` adds the club's, and a 10×10 takes any game."
        ),
        ChallengeReason.RUNS_FOR_THE_YEAR: "That challenge runs for the calendar year. Start it without a last day.",
    },
    {
        ChallengeReason.NOTHING_UNPLAYED: [
            lambda: button("Start a 10×10", "challenge_new", "ten_by_ten", Whose.MEMBER),
            add_my_games_button,
        ]
    },
)


def _title(challenge: Challenge) -> str:
    kind = KINDS[challenge.kind]
    return f"{_OWNERS[challenge.whose]} {f'“{kind.title}”' if kind.chosen_games else kind.title}"


def _period(challenge: Challenge) -> str:
    last = challenge.last
    return f"by {last.day} {last:%B %Y}" if KINDS[challenge.kind].chosen_games else f"for {last.year}"


def name_of(challenge: Challenge) -> str:
    return f"{_title(challenge)} {_period(challenge)}"


def progress(standing: Standing) -> str:
    return f"{standing.done:,} of {count(standing.goal, 'play')}"


def progress_line(standing: Standing) -> str:
    line = f"🎯 **{name_of(standing.challenge)}**\n{meter(standing.done, standing.goal or 1)} {progress(standing)}"
    if standing.complete:
        return f"{line}. Finished! 🎉"
    if standing.ended:
        return f"{line}. Its time is up."
    next_name = standing.names.get(standing.next_game or 0)
    return f"{line} · next: {bold_title(next_name)}" if next_name else line


def picture_arguments(standing: Standing) -> tuple[str, str, list[tuple[str, int, int]]]:
    rows = [(standing.names.get(step.game_id or 0, ""), step.done, step.goal) for step in standing.steps]
    state = "finished!" if standing.complete else _period(standing.challenge)
    return _title(standing.challenge), f"{progress(standing)} · {state}", rows


def challenge_message(standing: Standing, picture: bytes | None, asker: Asker) -> Reply:
    challenge = standing.challenge
    alt = "; ".join(f"{name or 'any game'}, {done} of {goal}" for name, done, goal in picture_arguments(standing)[2])
    controls: list[Control] = [button("All challenges", "challenges")]
    if asker.may_change(challenge) and not challenge.finished_at:
        if challenge.chosen and not standing.ended:
            controls.append(
                button("Add games", "challenge_page", challenge.kind, challenge.whose, challenge.last.toordinal(), 1)
            )
        controls.append(button("Give up", "challenge_ask", challenge.challenge_id))
        waiting = [step.game_id for step in standing.steps if step.game_id in challenge.chosen and not step.done]
        if waiting and len(challenge.chosen) > 1 and not standing.ended:
            options = [Option(shorten(standing.names[game_id], 90), str(game_id)) for game_id in waiting if game_id]
            controls.append(menu("Take a game out…", options, "challenge_take_out", challenge.challenge_id))
    reply = Reply.of(None, progress_line(standing), controls)
    if picture:
        reply.picture("challenge.png", picture, alt)
    if standing.ended and not standing.complete:
        reply.footer(f"Plays from before its end still count, if they are logged within {GRACE.days} days of it.")
    elif not standing.complete:
        who = "Finishing earns you a badge." if challenge.member_id else "Finishing earns a badge for all who played."
        reply.footer(f"Log plays with /played. {who}")
    if standing.withheld:
        reply.footer(gettext(WITHHELD))
    return reply.credit_bgg() if any((step.game_id or 0) > 0 for step in standing.steps) else reply


def overview_message(standings: Sequence[Standing], whose: str) -> Reply:
    reply = Reply(
        "Challenges",
        controls=[button(f"Start: {kind.title}", "challenge_new", key, whose) for key, kind in KINDS.items()],
    )
    if not standings:
        reply.item(
            "None is running. A **10×10** is ten games, ten times each, in one year. "
            "**Play these** is some unplayed games, by a day that you choose."
        )
    for standing in standings[:10]:
        reply.item(progress_line(standing), button("Show", "challenge_show", standing.challenge.challenge_id))
    return reply


def choosing_message(new: Challenge, page: Page[tuple[int, str]]) -> Reply:
    arguments = (new.kind, new.whose, new.last.toordinal())
    options = [Option(shorten(name, 90), str(game_id)) for game_id, name in page.items]
    controls = [
        menu("Tick the games", options, "challenge_games", *arguments, many=True),
        *pager(page, "challenge_page", *arguments),
    ]
    text = f"**{name_of(new)}**\nWhich unplayed games? You can add more afterwards."
    return Reply.of(None, text, controls).footer("For another last day, use /challenge with “by”.")


def give_up_question(standing: Standing) -> Reply:
    challenge_id = standing.challenge.challenge_id
    controls = [
        button("Give it up", "challenge_drop", challenge_id, style="danger"),
        button("Keep going", "challenge_show", challenge_id),
    ]
    return Reply.of(None, f"{progress_line(standing)}\nGive it up? The plays themselves stay.", controls)
