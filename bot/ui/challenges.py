"""`/challenge`, and a challenge's progress in other replies."""

from collections.abc import Sequence

from bot.services.challenges import Asker, ChallengeReason
from bot.ui import refusals
from bot.ui.controls import Button, Control, Option, as_menu, button, menu, pager
from bot.ui.next_steps import add_my_games_button
from bot.ui.reply import MOST_BUTTONS, Reply
from bot.ui.statistics_wording import WITHHELD
from bot.ui.text import bold_title, meter
from friendless.club.challenges import KINDS, Challenge, Standing, Whose
from friendless.paging import Page
from friendless.plays.evidence import GRACE
from friendless.text import shorten
from friendless.wording import N_, date_name, first_few, gettext, ngettext, number, pgettext

WHOSE = {
    # Translators: answers "Who takes the challenge on"
    Whose.MEMBER: N_("Just me"),
    Whose.CLUB: N_("The whole club (organisers)"),
    Whose.CUPBOARD: N_("The cupboard (organisers)"),
}
_FOR_A_YEAR: dict[str, str] = {
    # Translators: {challenge} is the name of a kind of challenge, such as 10×10
    Whose.MEMBER: N_("Your {challenge} for {year}"),
    Whose.CLUB: N_("The club's {challenge} for {year}"),
    Whose.CUPBOARD: N_("The cupboard's {challenge} for {year}"),
}
_BY_A_DAY: dict[str, str] = {
    # Translators: {challenge} is the name of a kind of challenge, such as Play these; {day} is its last day
    Whose.MEMBER: N_("Your challenge “{challenge}”, by {day}"),
    Whose.CLUB: N_("The club's challenge “{challenge}”, by {day}"),
    Whose.CUPBOARD: N_("The cupboard's challenge “{challenge}”, by {day}"),
}
_LISTED = 10
_DESCRIBED = 5  # games that fit in a picture's description

refusals.add_words(
    {
        ChallengeReason.GONE: N_("That challenge is over, or is not yours to change. `/challenge` shows the others."),
        ChallengeReason.TOO_MANY: N_(
            "{limit} challenges are running already. Finish one, or give one up, in `/challenge`."
        ),
        ChallengeReason.TOO_MANY_GAMES: N_("A challenge holds {limit} games at most, so those were not added."),
        ChallengeReason.BAD_DEADLINE: N_("Give a last day within the next two years, such as “31 March” or “June”."),
        ChallengeReason.NOTHING_UNPLAYED: N_(
            "There are no unplayed games to choose from. A 10×10 (ten games, ten times each) takes any game."
        ),
        ChallengeReason.NOTHING_UNPLAYED_HERE: N_(
            "I know of no unplayed games here. `/cupboard import` adds the club's, and a 10×10 takes any game."
        ),
        ChallengeReason.RUNS_FOR_THE_YEAR: N_(
            "That challenge runs for the calendar year. Start it without a last day."
        ),
    },
    {ChallengeReason.NOTHING_UNPLAYED: [lambda: _start_button("ten_by_ten", Whose.MEMBER), add_my_games_button]},
)


def _start_button(kind: str, whose: str) -> Button:
    # Translators: a button; {challenge} is the name of a kind of challenge
    label = gettext("Start: {challenge}").format(challenge=gettext(KINDS[kind].title))
    return button(label, "challenge_new", kind, whose)


def name_of(challenge: Challenge) -> str:
    kind, last = KINDS[challenge.kind], challenge.last
    name = (_BY_A_DAY if kind.chosen_games else _FOR_A_YEAR)[challenge.whose]
    return gettext(name).format(challenge=gettext(kind.title), day=date_name(last), year=last.year)


def _plays(done: int, goal: int) -> str:
    plays = ngettext("{done} of {count} play", "{done} of {count} plays", goal)
    return plays.format(done=number(done), count=number(goal))


def _progress(standing: Standing) -> list[str]:
    facts = [_plays(standing.done, standing.goal)]
    if standing.complete:
        facts.append(pgettext("a challenge", "Finished!"))
    elif standing.ended:
        facts.append(pgettext("a challenge", "Its time is up."))
    return facts


def progress_line(standing: Standing) -> str:
    facts = _progress(standing)
    if not standing.ended and (next_name := standing.names.get(standing.next_game or 0)):
        # Translators: the game to play next
        facts.append(gettext("next: {game}").format(game=bold_title(next_name)))
    line = f"🎯 **{name_of(standing.challenge)}**\n{meter(standing.done, standing.goal or 1)} {' · '.join(facts)}"
    return f"{line} 🎉" if standing.complete else line


def picture_arguments(standing: Standing) -> tuple[str, str, list[tuple[str, int, int]]]:
    rows = [(standing.names.get(step.game_id or 0, ""), step.done, step.goal) for step in standing.steps]
    return name_of(standing.challenge), " · ".join(_progress(standing)), rows


def challenge_message(standing: Standing, picture: bytes | None, asker: Asker) -> Reply:
    challenge = standing.challenge
    controls: list[Control] = [button(gettext("All challenges"), "challenges")]
    if asker.may_change(challenge) and not challenge.finished_at:
        if challenge.chosen and not standing.ended:
            arguments = (challenge.kind, challenge.whose, challenge.last.toordinal(), 1)
            controls.append(button(gettext("Add games"), "challenge_page", *arguments))
        controls.append(button(gettext("Give up"), "challenge_ask", challenge.challenge_id))
        waiting = [step.game_id for step in standing.steps if step.game_id in challenge.chosen and not step.done]
        if waiting and len(challenge.chosen) > 1 and not standing.ended:
            options = [Option(shorten(standing.names[game_id], 90), str(game_id)) for game_id in waiting if game_id]
            controls.append(menu(gettext("Take a game out…"), options, "challenge_take_out", challenge.challenge_id))
    reply = Reply.of(None, progress_line(standing), controls)
    if picture:
        rows = picture_arguments(standing)[2]
        games = [f"{shorten(name, 28)} {number(done)} / {number(goal)}" for name, done, goal in rows if name]
        # Translators: describes a chart; {games} is a list such as "Azul 3 / 10 and Catan 1 / 10"
        alt = gettext("Plays so far: {games}.").format(games=first_few(games, _DESCRIBED))
        reply.picture("challenge.png", picture, alt)
    if not standing.complete:
        reply.footer(_what_to_do(standing))
    if standing.withheld:
        reply.footer(gettext(WITHHELD))
    return reply.credit_bgg_for(step.game_id for step in standing.steps if step.game_id)


def _what_to_do(standing: Standing) -> str:
    if standing.ended:
        late = ngettext(
            "Plays from before its end still count, if they are logged within {count} day of it.",
            "Plays from before its end still count, if they are logged within {count} days of it.",
            GRACE.days,
        )
        return late.format(count=number(GRACE.days))
    if standing.challenge.member_id:
        return gettext("Log plays with `/played`. Finishing earns you a badge.")
    return gettext("Log plays with `/played`. Finishing earns a badge for all who played.")


def overview_message(standings: Sequence[Standing], whose: str) -> Reply:
    reply = Reply(gettext("Challenges"), controls=[_start_button(kind, whose) for kind in KINDS])
    if not standings:
        return reply.item(
            gettext(
                "No challenge is running. A **10×10** is ten games, ten times each, in one year. "
                "**Play these** is some unplayed games, by a day that you choose."
            )
        )
    crowded = len(standings) + len(KINDS) > MOST_BUTTONS
    for standing in standings[:_LISTED]:
        reply.item(progress_line(standing), None if crowded else _show(pgettext("a challenge", "Show"), standing))
    if crowded:
        named = [_show(name_of(standing.challenge), standing) for standing in standings]
        reply.row([as_menu(gettext("Show a challenge…"), named)])
    return reply


def _show(label: str, standing: Standing) -> Button:
    return button(label, "challenge_show", standing.challenge.challenge_id)


def choosing_message(new: Challenge, page: Page[tuple[int, str]]) -> Reply:
    arguments = (new.kind, new.whose, new.last.toordinal())
    options = [Option(shorten(name, 90), str(game_id)) for game_id, name in page.items]
    controls = [
        menu(gettext("Tick the games"), options, "challenge_games", *arguments, many=True),
        *pager(page, "challenge_page", *arguments),
    ]
    text = f"**{name_of(new)}**\n" + gettext("Which unplayed games? You can add more afterwards.")
    return Reply.of(None, text, controls).footer(gettext("For another last day, use `/challenge` with `by`."))


def give_up_question(standing: Standing) -> Reply:
    controls = [
        button(gettext("Give it up"), "challenge_drop", standing.challenge.challenge_id, style="danger"),
        _show(gettext("Keep going"), standing),
    ]
    question = gettext("Give up this challenge? The plays themselves stay.")
    return Reply.of(None, f"{progress_line(standing)}\n{question}", controls)
