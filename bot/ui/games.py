"""`/game`."""

from collections.abc import Sequence

from bot.services.games import ClubmateCopy, GamePage, InClub
from bot.services.search import labels
from bot.ui.controls import Button, Control, Option, button, menu
from bot.ui.night import offer_it
from bot.ui.played import we_played_this
from bot.ui.played.words import score
from bot.ui.reply import Reply
from bot.ui.text import bold_title, box_facts, person, title
from friendless.club.night import weight_class
from friendless.shelf.games import Game, Title
from friendless.text import count, shorten
from friendless.wording import and_list, day_name, first_few, gettext, ngettext, number

_MARKS = {  # the label that sets each, and the one that takes it off
    "played_before": ("Played it before logging", "Not played before"),
    "not_counted": ("Don't count it", "Count it again"),
    "never_nudge": ("No nudges about it", "Allow nudges"),
}
_NAMED = 10


def open_page(label: str, game_id: int) -> Button:
    """For a private message, whose place the page takes."""
    return button(label, "game_page", game_id)


def game_menu(games: Sequence[Game]) -> list[Control]:
    """For a list, whose games would not fit on a phone with a button each."""
    names = labels([Title(game.id, shorten(game.name, 90), game.year) for game in games])
    options = [Option(name, str(game.id)) for name, game in zip(names, games, strict=True)]
    return [menu("Open a game…", options, "open_game")] if games else []


def which_game_message(typed: str, found: Sequence[Title]) -> Reply:
    choices = [open_page(shorten(label, 70), game.id) for label, game in zip(labels(found), found, strict=True)]
    return Reply.of(None, f"You typed {bold_title(typed)}. Which game do you mean?", choices)


def page_message(page: GamePage) -> Reply:
    game = page.game
    reply = Reply(title(game.name) + (f" ({game.year})" if game.year else ""))
    reply.item("\n".join(filter(None, [_your_plays(page), _your_results(page), _box(game)])), image=game.image)
    controls = [*_wish_button(page), we_played_this("played_game", page.own.id if page.own else game.id)]
    if page.club:
        reply.section("In the club", "\n".join(_club(page, page.club)))
        if (page.own or page.club.cupboard_plays is not None) and not (game.expansion or page.is_hidden):
            controls.append(offer_it(game.id))
        controls.append(button(gettext("Edit details"), "game_details", game.id))
    if page.is_hidden:
        reply.footer(gettext("An organiser has hidden this title from the club's posts, lists and search."))
    reply.item(_your_wish(page)).row(controls)
    if page.own:
        reply.section("Your copy", "\n".join(_your_copy(page, page.own))).row(_mark_buttons(page, page.own))
        reply.footer("Marks stay when your shelf is synced or imported again.")
    return reply.credit_bgg() if game.id > 0 else reply


def _your_plays(page: GamePage) -> str:
    if not page.plays:
        return "It is on your shelf, with no play logged." if page.own else "You have no play of it logged."
    text = f"You have played it {'once' if page.plays == 1 else count(page.plays, 'time')}"
    if not page.days:
        return f"{text}."
    first, last = day_name(page.days[0], with_year=True), day_name(page.days[-1], with_year=True)
    if page.plays == 1:
        return f"{text}, on {last}."
    if first == last:
        return f"{text}, last on {last}."
    return f"{text}. First dated play: {first}. Last: {last}."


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
        facts.append(f"best with {and_list([str(each) for each in game.best_players[:4]])}")
    if game.weight:
        facts.append(f"{weight_class(game.weight)} (weight {game.weight:.1f} of 5)")
    if game.id > 0:
        facts.append(f"[On BGG](https://boardgamegeek.com/boardgame/{game.id})")
    return " · ".join(facts)


def _some(names: Sequence[str]) -> str:
    return first_few(names, _NAMED)


def _club(page: GamePage, club: InClub) -> list[str]:
    def owner(copy: ClubmateCopy) -> str:
        name = person(club.names[copy.member_id])
        return f"{name} ({count(copy.plays, 'play')})" if copy.plays else name

    owners = [owner(copy) for copy in club.copies]
    unplayed = [person(club.names[copy.member_id]) for copy in club.copies if copy.unplayed]
    if club.cupboard_plays is not None:
        owners.insert(0, "the club's cupboard")
        if not club.cupboard_plays:
            unplayed.insert(0, "the cupboard")
    if owners:
        lines = [f"Who has it: {_some(['you', *owners] if page.own else owners)}."]
    else:
        lines = [f"Nobody {'else ' if page.own else ''}on this server's boards has it."]
    if unplayed:
        lines.append(f"Waiting for a first play: {_some(unplayed)}.")
    if club.wanted_by:
        lines.append(f"Would play it: {_some([person(club.names[each]) for each in club.wanted_by])}.")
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
    if won:
        sentence = ngettext(
            "🤝 The club beat it at the first try.",
            "🤝 The club has beaten it in {won} of {count} tries.",
            tried,
        )
        lines.append(sentence.format(won=number(won), count=number(tried)))
    elif tried:
        lines.append(gettext("🤝 The club has yet to beat it."))
    return lines


def _your_wish(page: GamePage) -> str:
    if page.wish.by_hand:
        return "✓ You'd play it."
    return "✓ Your collection marks it as “want to play”." if page.wish.wanted else ""


def _wish_button(page: GamePage) -> list[Control]:
    if page.wish.by_hand:
        return [button("Take it back", "game_wish", page.game.id, 0)]
    return [] if page.wish.wanted else [button("I'd play that", "game_wish", page.game.id, 1, style="primary")]


def _your_copy(page: GamePage, game: Game) -> list[str]:
    marks = page.marks
    if game.id in marks.not_counted:
        lines = ["**Not counted** in your numbers or on the boards."]
    elif not game.expansion:
        lines = ["Counted in your numbers."]
    elif page.counts_expansions:
        lines = ["An expansion: it is in your own numbers, but not on the boards."]
    else:
        lines = ["An expansion, so it is left out of your numbers. `/settings` can bring expansions in."]
    if game.name != page.game.name:
        lines.append(gettext("On your shelf it is called {title}.").format(title=bold_title(game.name)))
    if game.id in marks.played_before:
        lines.append("One play is added for being **played before logging began**.")
    if game.id in marks.never_nudge:
        lines.append(gettext("**Never suggested** as a game to play."))
    return lines


def _mark_buttons(page: GamePage, own: Game) -> list[Control]:
    controls: list[Control] = []
    for mark, (set_it, take_off) in _MARKS.items():
        is_set = own.id in getattr(page.marks, mark)
        controls.append(button(take_off if is_set else set_it, "game_mark", own.id, mark, int(not is_set)))
    return controls
