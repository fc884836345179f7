"""`/game`."""

from collections.abc import Callable, Sequence

from bot.services.games import ClubmateCopy, GamePage, InClub
from bot.services.search import labels
from bot.ui.controls import Button, Control, Option, as_menu, button, menu
from bot.ui.night import offer_it
from bot.ui.played import we_played_this
from bot.ui.played.words import score
from bot.ui.reply import MOST_BUTTONS, Reply
from bot.ui.shelf_wording import you_have_played_it
from bot.ui.text import bold_title, box_facts, person, title
from friendless.club.night import weight_class
from friendless.shelf.games import Game, Title
from friendless.shelf.titles import is_bgg
from friendless.text import shorten
from friendless.wording import N_, day_name, first_few, gettext, ngettext, number, or_list

_MARKS = {  # the label that sets each, and the one that takes it off
    "played_before": (N_("Played it before logging"), N_("Not played before")),
    "not_counted": (N_("Don't count it"), N_("Count it again")),
    "never_nudge": (N_("Never suggest it"), N_("Suggest it again")),
}
_WEIGHTS = {
    # Translators: how complex a game is
    "light": N_("light (weight {weight} of 5)"),
    "medium": N_("medium (weight {weight} of 5)"),
    "heavy": N_("heavy (weight {weight} of 5)"),
}
_NAMED = 10


def open_page(label: str, game_id: int) -> Button:
    """For a private message, whose place the page takes."""
    return button(label, "game_page", game_id)


def game_labels(games: Sequence[Game | Title], longest: int = 90) -> list[str]:
    """Short enough for a menu, and with the year where two are alike."""
    return labels([Title(game.id, shorten(game.name, longest), game.year) for game in games])


def game_menu(games: Sequence[Game | Title], placeholder: str = "") -> list[Control]:
    """For a list, whose games would not fit on a phone with a button each."""
    options = [Option(name, str(game.id)) for name, game in zip(game_labels(games), games, strict=True)]
    return [menu(placeholder or gettext("Open a game…"), options, "open_game")] if games else []


def with_games_to_choose(reply: Reply, found: Sequence[Title], choice: Callable[[str, int], Button]) -> Reply:
    """Buttons while they fit, and otherwise a menu. `choice` makes the button for a label and a game's id."""
    buttons = [choice(label, game.id) for label, game in zip(game_labels(found, 70), found, strict=True)]
    if reply.buttons_in_view + len(buttons) <= MOST_BUTTONS:
        return reply.row(buttons)
    reply.row([as_menu(gettext("Pick a game…"), buttons)])
    return reply.footer(gettext("If it is not in the menu, type more of its title."))


def which_game_message(typed: str, found: Sequence[Title]) -> Reply:
    question = gettext("You typed {title}. Which game do you mean?").format(title=bold_title(typed))
    return with_games_to_choose(Reply.of(None, question), found, open_page)


def page_message(page: GamePage, others: Sequence[Title] = ()) -> Reply:
    """`others` are further matches of what was typed."""
    game = page.game
    reply = Reply(title(game.name) + (f" ({game.year})" if game.year else ""))
    reply.item("\n".join(filter(None, [_your_plays(page), _your_results(page), _box(game)])), image=game.image)
    controls = [*_wish_button(page), we_played_this("played_game", page.own.id if page.own else game.id)]
    if page.club:
        reply.section(gettext("In the club"), "\n".join(_club(page, page.club)))
        if (page.own or page.club.cupboard_plays is not None) and not (game.expansion or page.is_hidden):
            controls.append(offer_it(game.id))
        controls.append(button(gettext("Edit details"), "game_details", game.id))
    if page.is_hidden:
        reply.footer(gettext("An organiser has hidden this title from the club's posts, lists and search."))
    reply.item(_your_wish(page)).row(controls)
    if page.own:
        reply.section(gettext("Your copy"), "\n".join(_your_copy(page, page.own)))
        # Translators: a menu's title. "It" is the reader's copy of a game
        reply.row([as_menu(gettext("Change how it counts…"), _mark_buttons(page, page.own))])
    reply.controls = game_menu(others, gettext("Other games that match…"))
    return reply.credit_bgg_for([game.id, *(other.id for other in others)])


def _your_plays(page: GamePage) -> str:
    if not page.plays and page.own:
        return gettext("It is on your shelf, with no play logged.")
    if not page.plays:
        return gettext("You have no play of it logged.")
    if not page.days:
        return you_have_played_it(page.plays)
    first, last = day_name(page.days[0], with_year=True), day_name(page.days[-1], with_year=True)
    if page.plays == 1:
        return gettext("You have played it once, on {day}.").format(day=last)
    days = gettext("Last play: {last}.") if first == last else gettext("First dated play: {first}. Last: {last}.")
    return f"{you_have_played_it(page.plays)} {days.format(first=first, last=last)}"


def _your_results(page: GamePage) -> str:
    lines = []
    if page.wins:
        sentence = ngettext("You have {count} win.", "You have {count} wins.", page.wins)
        lines.append(sentence.format(count=number(page.wins)))
    if page.best_score is not None:
        lines.append(gettext("Your best score is {score}.").format(score=score(page.best_score)))
    return " ".join(lines)


def _box(game: Game) -> str:
    facts = box_facts(game)
    if game.expansion:
        facts.insert(0, gettext("An expansion"))
    if game.best_players:
        # Translators: {numbers} is a list of numbers of players, such as "3 or 4"
        best = gettext("best with {numbers}")
        facts.append(best.format(numbers=or_list([number(each) for each in game.best_players[:4]])))
    if game.weight:
        facts.append(gettext(_WEIGHTS[weight_class(game.weight)]).format(weight=number(game.weight, 1)))
    if is_bgg(game.id):
        label = gettext("On BGG")
        facts.append(f"[{label}](https://boardgamegeek.com/boardgame/{game.id})")
    return " · ".join(facts)


def _some(names: Sequence[str]) -> str:
    return first_few(names, _NAMED)


def _club(page: GamePage, club: InClub) -> list[str]:
    def owner(copy: ClubmateCopy) -> str:
        name = person(club.names[copy.member_id])
        if not copy.plays:
            return name
        with_plays = ngettext("{name} ({count} play)", "{name} ({count} plays)", copy.plays)
        return with_plays.format(name=name, count=number(copy.plays))

    owners = [owner(copy) for copy in club.copies]
    unplayed = [person(club.names[copy.member_id]) for copy in club.copies if copy.unplayed]
    lines = []
    if club.cupboard_plays:
        lines.append(gettext("It is in the club's cupboard."))
    elif club.cupboard_plays is not None:
        lines.append(gettext("It is in the club's cupboard, waiting for its first play."))
    if owners:
        sentence = gettext("Who else has it: {names}.") if page.own or lines else gettext("Who has it: {names}.")
        lines.append(sentence.format(names=_some(owners)))
    elif page.own and not lines:
        lines.append(gettext("Nobody else on this server's leaderboards has it."))
    elif not lines:
        lines.append(gettext("Nobody on this server's leaderboards has it."))
    if unplayed:
        # Translators: {names} are people whose copy of the game is unplayed
        lines.append(gettext("Waiting for a first play: {names}.").format(names=_some(unplayed)))
    if club.wanted_by:
        fans = [person(club.names[each]) for each in club.wanted_by]
        lines.append(gettext("Would play it: {names}.").format(names=_some(fans)))
    return [*lines, *_club_results(club)]


def _club_results(club: InClub) -> list[str]:
    lines = []
    if club.champion:
        member_id, wins = club.champion
        sentence = ngettext(
            "🏆 Champion: **{name}**, with {count} win.", "🏆 Champion: **{name}**, with {count} wins.", wins
        )
        lines.append(sentence.format(name=person(club.names[member_id]), count=number(wins)))
    if best := club.best_score:
        sentence = gettext("Best score: **{score}**, by {name}.")
        lines.append(sentence.format(score=score(best.score), name=person(club.names[best.member_id])))
    won, tried = club.against_the_game
    if won == tried == 1:
        lines.append(gettext("🤝 The club beat it at the first try."))
    elif won:
        sentence = ngettext(
            "🤝 The club has beaten it in {won} of {count} try.",
            "🤝 The club has beaten it in {won} of {count} tries.",
            tried,
        )
        lines.append(sentence.format(won=number(won), count=number(tried)))
    elif tried:
        lines.append(gettext("🤝 The club has yet to beat it."))
    return lines


def _your_wish(page: GamePage) -> str:
    if page.wish.by_hand:
        return gettext("✓ You'd play it.")
    return gettext("✓ Your collection marks it as “want to play”.") if page.wish.wanted else ""


def _wish_button(page: GamePage) -> list[Control]:
    if page.wish.by_hand:
        # Translators: a button that withdraws a wish or an answer
        return [button(gettext("Take it back"), "game_wish", page.game.id, 0)]
    return [] if page.wish.wanted else [button(gettext("I'd play that"), "game_wish", page.game.id, 1, style="primary")]


def _your_copy(page: GamePage, game: Game) -> list[str]:
    marks = page.marks
    if game.id in marks.not_counted:
        lines = [gettext("**Not counted** in your numbers or on the leaderboards.")]
    elif not game.expansion:
        lines = [gettext("Counted in your numbers.")]
    elif page.counts_expansions:
        lines = [gettext("An expansion: it is in your own numbers, but not on the leaderboards.")]
    else:
        lines = [gettext("An expansion, so it is left out of your numbers. `/settings` can bring expansions in.")]
    if game.name != page.game.name:
        lines.append(gettext("On your shelf it is called {title}.").format(title=bold_title(game.name)))
    if game.id in marks.played_before:
        lines.append(gettext("One play is added for being **played before logging began**."))
    if game.id in marks.never_nudge:
        lines.append(gettext("**Never suggested** as a game to play."))
    return lines


def _mark_buttons(page: GamePage, own: Game) -> list[Button]:
    controls = []
    for mark, (set_it, take_off) in _MARKS.items():
        is_set = own.id in getattr(page.marks, mark)
        controls.append(button(gettext(take_off if is_set else set_it), "game_mark", own.id, mark, int(not is_set)))
    return controls
