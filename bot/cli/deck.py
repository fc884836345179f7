"""`friendless deck`: what each card of a designer's deck is worth."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.sources.files.deck import DECK, read_deck, sample_deck
from bot.sources.files.sheets import MEGABYTE
from friendless.deck import Appraisal, Group, Method, Revision, Rules, appraise, compare
from friendless.deck.export import as_csv, as_json
from friendless.deck.wording import amount, findings, summary
from friendless.errors import FriendlessError

MAX_TABLE_ROWS = 300
MAX_SECTION_LINES = 20


def deck(
    file: Annotated[Path | None, typer.Argument(help="The deck, as CSV or xlsx.", show_default=False)] = None,
    draws: Annotated[int, typer.Option(help="Cards drawn in a game.")] = Rules.draws,
    method: Annotated[Method, typer.Option(help="How the odds of a bonus are worked out.")] = Rules.method,
    era_set: Annotated[int, typer.Option(help="Cards of one era that make a set.")] = Rules.era_set,
    genre_set: Annotated[int, typer.Option(help="Cards of one genre that make a set.")] = Rules.genre_set,
    players: Annotated[int, typer.Option(help="Value cards within one player's share of the draws.")] = Rules.players,
    overbid: Annotated[
        float, typer.Option(metavar="PERCENT", help="How far above the listed price auctions close.")
    ] = Rules.overbid,
    old: Annotated[
        Path | None, typer.Option("--compare", metavar="OLD", help="An earlier version of the deck.")
    ] = None,
    table: Annotated[Path | None, typer.Option("--csv", metavar="OUT", help="Write the full table here.")] = None,
    charts: Annotated[Path | None, typer.Option(metavar="DIR", help="Write three pictures into this folder.")] = None,
    json_output: Annotated[bool, typer.Option("--json", help="Print JSON in place of the report.")] = False,
    sample: Annotated[bool, typer.Option("--sample", help="Print a sample deck as CSV, to start from.")] = False,
) -> None:
    """Value the cards of a set-collection deck, and find what is out of balance."""
    if sample == (file is not None):
        raise FriendlessError("Give either a deck file or --sample. To start: friendless deck --sample > deck.csv")
    if file is None:
        typer.echo(sample_deck(), nl=False)
        return
    rules = Rules(draws, method, era_set, genre_set, players, overbid)
    appraisal = _appraise_file(file, rules)
    revision = compare(_appraise_file(old, rules), appraisal) if old else None
    if table:
        if table.exists() and any(table.samefile(source) for source in (file, old) if source):
            raise FriendlessError(f"{table} is the deck itself. Give --csv another name.")
        _write(table, as_csv(appraisal))
    if charts:
        from bot.charts.deck import deck_pictures  # matplotlib is slow to import

        for picture in deck_pictures(appraisal):
            _write(charts / picture.filename, picture.png)
    if json_output:
        typer.echo(json.dumps(as_json(appraisal, revision), indent=2))
    else:
        _print_report(appraisal, revision)


def _appraise_file(path: Path, rules: Rules) -> Appraisal:
    try:
        with path.open("rb") as file:
            return appraise(read_deck(file.read(DECK.max_megabytes * MEGABYTE + 1)), rules)
    except OSError as error:
        raise FriendlessError(f"Cannot read {path}: {error.strerror}.") from None
    except FriendlessError as error:
        raise FriendlessError(f"{path}: {error}") from None


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise FriendlessError(f"Cannot write {path}: {error.strerror}.") from None


def _print_report(appraisal: Appraisal, revision: Revision | None) -> None:
    """The tables come first, so that the conclusions are what stays on the screen."""
    console = Console(markup=False, emoji=False, highlight=False)
    cards = [
        [v.card.title, v.card.era, v.card.genre, f"{v.era_odds:.1%}", f"{v.genre_odds:.1%}", amount(v.spm)]
        for v in appraisal.cards
    ]
    console.print(_table(["Card", "Era", "Genre"], ["Era odds", "Genre odds", "Value"], cards))
    for kind, groups in [("Era", appraisal.eras), ("Genre", appraisal.genres)]:
        console.print(_table([kind], ["Cards", "Bonus", "Mean value", "Verdict"], list(map(_group_row, groups))))
    console.print("\n".join(summary(appraisal)))
    for heading, lines in findings(appraisal, revision):
        console.print(f"\n{heading}", style="bold")
        for line in lines[:MAX_SECTION_LINES]:
            console.print(f"  {line}")
        if len(lines) > MAX_SECTION_LINES:
            console.print(f"  and {len(lines) - MAX_SECTION_LINES:,} more, which --json lists")


def _group_row(group: Group) -> list[str]:
    return [group.name, f"{group.size:,}", amount(group.bonus), amount(group.mean), group.verdict]


def _table(names: list[str], figures: list[str], rows: list[list[str]]) -> Table:
    columns = [Column(name, overflow="fold") for name in names]
    columns += [Column(name, justify="right", no_wrap=True) for name in figures]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    if len(rows) > MAX_TABLE_ROWS:
        half = MAX_TABLE_ROWS // 2
        table.caption = f"The best and worst {half} of {len(rows):,}. --csv and --json have them all."
        rows = [*rows[:half], ["…"], *rows[-half:]]
    for row in rows:
        table.add_row(*map(Text, row))
    return table
