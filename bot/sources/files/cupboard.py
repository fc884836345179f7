"""A cupboard from any shelf file. In a sheet, a game's copies are its rows, or a column of their own."""

from bot.sources.files.limits import too_many_games
from bot.sources.files.reading import UnclearSheet, Upload
from friendless.club.cupboard import MAX_GAMES, Holding
from friendless.errors import BadFile
from friendless.plays.files import PlayFile
from friendless.wording import gettext


def holdings_of(upload: Upload) -> list[Holding]:
    games = upload.found.owned if isinstance(upload.found, PlayFile) else upload.found.games
    if not games:
        cause = gettext("This is a file of plays. The cupboard needs a list of the club's games.")
        # Translators: Change columns is a button
        hint = gettext("If it does list games, say so under Change columns.")
        raise UnclearSheet(f"{cause} {hint}", upload.sheets) if upload.sheets else BadFile(cause)
    if len(games) > MAX_GAMES:
        raise too_many_games(MAX_GAMES)
    return [Holding(game, copies) for game in games if (copies := upload.copies.get(game.id, 1))]
