"""`friendless deck`: what each card of a designer's deck is worth."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from bot.decks.header import MAX_MEGABYTES
from bot.decks.played_charts import study_pictures
from bot.decks.reader import SampleDeck, read_sheet, sample_deck
from bot.decks.report import warnings
from bot.decks.rewriter import rewrite_sheet
from bot.decks.tables import print_report
from bot.decks.words import FORMULA_CAVEAT, doing
from bot.sources.files.sheets import MEGABYTE
from friendless.deck import FormulaRules, OddsMethod
from friendless.deck.export import as_csv, as_json
from friendless.deck.game import WayToPlay
from friendless.deck.playing import GAMES, finish
from friendless.deck.sheet import Sheet
from friendless.deck.study import PLAYERS, StudyRequest, parse_set_sizes, study
from friendless.errors import FriendlessError
from friendless.wording import gettext


def deck(
    file: Annotated[Path | None, typer.Argument(help="The deck, as CSV or xlsx.", show_default=False)] = None,
    play: Annotated[WayToPlay | None, typer.Option(help="Play games, with cards taken in this way.")] = None,
    balance: Annotated[Path | None, typer.Option(metavar="OUT", help="Write a balanced sheet here, as CSV.")] = None,
    players: Annotated[
        int | None, typer.Option(help=f"Players who share the draws: {PLAYERS} in played games, otherwise 1.")
    ] = None,
    draws: Annotated[
        int | None, typer.Option(help=f"Cards drawn in a game: {FormulaRules.draws}, or the whole of a smaller deck.")
    ] = None,
    sets: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=N", help="Cards that make a set, such as suit=5.")
    ] = None,
    games: Annotated[int | None, typer.Option(help=f"Games to play: {GAMES:,}.")] = None,
    seed: Annotated[int | None, typer.Option(help="Another number plays other games.")] = None,
    method: Annotated[
        OddsMethod, typer.Option(help="How the formula works out the odds of a bonus.")
    ] = FormulaRules.method,
    era_set: Annotated[int, typer.Option(help="Cards of one era that make a set.")] = FormulaRules.era_set,
    genre_set: Annotated[int, typer.Option(help="Cards of one genre that make a set.")] = FormulaRules.genre_set,
    overbid: Annotated[
        float, typer.Option(metavar="PERCENT", help="How far above the listed price cards cost.")
    ] = FormulaRules.overbid,
    old: Annotated[
        Path | None, typer.Option("--compare", metavar="OLD", help="An earlier version of the deck.")
    ] = None,
    table: Annotated[Path | None, typer.Option("--csv", metavar="OUT", help="Write the full table here.")] = None,
    charts: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the pictures into this folder.")] = None,
    json_output: Annotated[bool, typer.Option("--json", help="Print JSON in place of the report.")] = False,
    sample: Annotated[
        bool, typer.Option("--sample", help="Print a sample deck as CSV. “--sample tidepool” is a drafting game.")
    ] = False,
) -> None:
    """Value the cards of a set-collection deck, and find what is out of balance."""
    if sample and str(file or SampleDeck.BOOKS) in list(SampleDeck):
        typer.echo(sample_deck(SampleDeck(str(file or SampleDeck.BOOKS))), nl=False)
        return
    if sample or file is None:
        raise FriendlessError(
            "Give either a deck file or --sample (books or tidepool). To start: friendless deck --sample > deck.csv"
        )
    _check_outputs({"--csv": table, "--balance": balance}, [path for path in (file, old) if path])
    sizes = parse_set_sizes(sets or [])
    request = StudyRequest(draws, method, era_set, genre_set, players, overbid, sizes, play, games, seed, bool(balance))
    data, sheet = _read(file)
    steps = study(sheet, request, _read(old)[1] if old else None)
    with Console(stderr=True).status("") as status:
        found = finish(steps, lambda step: status.update(doing(step)))

    if table:
        _write(table, as_csv(found))
    if balance and found.balanced:
        _write(balance, rewrite_sheet(data, found.balanced.after.sheet))
    if charts:
        for picture in study_pictures(found):
            _write(charts / picture.filename, picture.png)
    if json_output:
        typer.echo(json.dumps(as_json(found, warnings(found)), indent=2))
        return
    print_report(found, Console())
    if balance and found.results:
        sentence = gettext("Wrote {path}. To check it, run it with --play {way} and the same options.")
        typer.echo(sentence.format(path=balance, way=found.results.setup.play))
    elif not found.results:
        typer.echo(f"{gettext(FORMULA_CAVEAT)}\nTo play the deck, add --play auction, draft or deal.")
    elif found.results.faults:
        typer.echo("For a corrected sheet, add --balance OUT.csv.")


def _check_outputs(outputs: dict[str, Path | None], sources: list[Path]) -> None:
    paths = {option: path for option, path in outputs.items() if path}
    for option, path in paths.items():
        if path.exists() and any(path.samefile(source) for source in sources):
            raise FriendlessError(f"{path} is the deck itself. Give {option} another name.")
    if len({path.resolve() for path in paths.values()}) < len(paths):
        raise FriendlessError("Give --csv and --balance different names.")
    if "--balance" in paths and paths["--balance"].suffix.lower() == ".xlsx":
        raise FriendlessError("The balanced sheet is CSV. Give --balance a name that ends in .csv.")


def _read(path: Path) -> tuple[bytes, Sheet]:
    with path.open("rb") as file:
        data = file.read(MAX_MEGABYTES * MEGABYTE + 1)
    try:
        return data, read_sheet(data)
    except FriendlessError as error:
        raise FriendlessError(f"{path}: {error}") from None


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
