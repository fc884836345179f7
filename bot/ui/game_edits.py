"""Edit details, from a game's page."""

from collections.abc import Sequence

from bot.services.game_edits import Details, EditReason
from bot.ui import refusals
from bot.ui.controls import Button, Control, Field, Form, as_menu, button, control_id
from bot.ui.games import game_labels, open_page, with_games_to_choose
from bot.ui.next_steps import join_button
from bot.ui.reply import Reply
from bot.ui.text import bold_title, title
from friendless.club.games import Detail
from friendless.shelf.games import MAX_TITLE, Game, Title
from friendless.wording import N_, and_list, gettext, number

_JOINED_SHOWN = 4

refusals.add_words(
    {
        EditReason.JOIN_FIRST: N_("Join this server's leaderboards first: only its members can edit its games."),
        EditReason.AWAITS_PROOF: N_(
            "You can edit this server's games once you have given the proof that it asks for. `/settings` says how."
        ),
        EditReason.NOT_YOURS: N_(
            "Nothing was changed. Anyone may fill in a blank, and an owner of the game may change its facts. "
            "Its name, and whatever an organiser has set, are for organisers."
        ),
        EditReason.BAD_PLAYERS: N_(
            "I can't read “{typed}” as a number of players, so nothing was changed. Try “2-4”, “2” or “4+”."
        ),
        EditReason.BAD_MINUTES: N_(
            "I can't read “{typed}” as a game's length, so nothing was changed. Try “45”, “30-60” or “2 hours”."
        ),
        EditReason.ITSELF: N_("That is this very game, so nothing was changed."),
        EditReason.EXPANDS_IT: N_("{game} is down as an expansion of this one, so nothing was changed."),
        EditReason.NAME_TAKEN: N_(
            "The club has another game called {game}, so nothing was changed. If they are one, use **Same game as…**."
        ),
        EditReason.TWO_BGG_GAMES: N_(
            "BoardGameGeek lists those as two games, so they stay two. Only a typed title can be joined to another."
        ),
    },
    {EditReason.JOIN_FIRST: [join_button]},
)


def _players(game: Game) -> str:
    if game.max_players:
        fewest = game.min_players or 1
        return str(fewest) if fewest == game.max_players else f"{fewest}–{game.max_players}"
    return f"{game.min_players}+" if game.min_players else ""


def details_message(found: Details) -> Reply:
    game, unknown = found.game, gettext("not known")
    reply = Reply(gettext("{game}: details in this club").format(game=title(game.name)))

    def change(form: str, *details: Detail) -> Button | None:
        return button(gettext("Change"), "game_form", game.id, form) if found.open.intersection(details) else None

    box = gettext("Players: **{players}**\nMinutes: **{minutes}**").format(
        players=_players(game) or unknown, minutes=number(game.minutes) if game.minutes else unknown
    )
    reply.item(box, change("box", Detail.PLAYERS, Detail.MINUTES))
    reply.item(_expands(found), change("expands", Detail.EXPANDS))
    controls: list[Control] = [open_page(gettext("Back"), game.id)]
    if Detail.NAME in found.open:
        reply.item(gettext("Its name here is {game}.").format(game=bold_title(game.name)), change("name", Detail.NAME))
        for other in found.joined[:_JOINED_SHOWN]:
            sentence = gettext("The typed title {title} counts as the game {game}.")
            reply.item(sentence.format(title=bold_title(other.name), game=bold_title(found.joined_to)))
        named = zip(game_labels(found.joined), found.joined, strict=True)
        parts = [button(label, "game_part", game.id, other.id) for label, other in named]
        # Translators: a menu's title. Choosing a title makes it a game of its own again
        reply.row([as_menu(gettext("Separate a title…"), parts)] if parts else [])
        hiding = gettext("Show the title") if found.is_hidden else gettext("Hide the title")
        controls += [
            button(gettext("Same game as…"), "game_form", game.id, "same"),
            button(hiding, "game_hide", game.id, int(not found.is_hidden)),
        ]
    elif not found.open:
        reply.item(gettext("There is no blank to fill in. An owner of the game or an organiser can change these."))
    if found.can_reset:
        controls.append(button(gettext("Undo the edits"), "game_reset", game.id))
    reply.controls = controls
    if found.is_hidden:
        reply.footer(gettext("The title is hidden. To come back here, type all of it into /game."))
    return reply.footer(gettext("Edits hold in this server only, and change nobody's shelf.")).fold_buttons()


def _expands(found: Details) -> str:
    if found.expands:
        return gettext("It expands {games}.").format(games=and_list([bold_title(name) for name in found.expands[:3]]))
    if found.game.expansion:
        return gettext("It is an expansion, but I don't know of which game.")
    return gettext("It is not an expansion, as far as I know.")


def form(game_id: int, which: str) -> Form:
    if which == "box":
        keep = gettext("Leave it empty to keep it")
        fields = [
            # Translators: a form's titles and labels have at most 45 characters
            Field(gettext("Players, such as 2-4"), keep, required=False),
            Field(gettext("Minutes, such as 45"), keep, required=False),
        ]
        return Form(gettext("Players and minutes"), control_id("game_box", game_id), fields)
    if which == "expands":
        field = Field(
            gettext("Which game does it expand?"),
            gettext("Leave it empty if it is no expansion"),
            required=False,
            longest=MAX_TITLE,
        )
        return Form(gettext("What it expands"), control_id("game_other", game_id, which), [field])
    if which == "name":
        field = Field(
            gettext("What does the club call it?"),
            gettext("Leave it empty for its usual name"),
            required=False,
            longest=MAX_TITLE,
        )
        return Form(gettext("Its name in this club"), control_id("game_name", game_id), [field])
    field = Field(gettext("Which game is it the same as?"), gettext("The other title"), longest=MAX_TITLE)
    return Form(gettext("Same game as…"), control_id("game_other", game_id, which), [field])


def which_other_message(game_id: int, which: str, typed: str, found: Sequence[Title]) -> Reply:
    def choice(label: str, other_id: int) -> Button:
        return button(label, "game_chosen", game_id, which, other_id, style="primary")

    question = gettext("You typed {title}. Which game do you mean? Nothing has changed yet.")
    cancel = button(gettext("Cancel"), "game_details", game_id)
    return with_games_to_choose(Reply.of(None, question.format(title=bold_title(typed)), [cancel]), found, choice)
