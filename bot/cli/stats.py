"""`friendless stats`: the report of `/friendless`, in a terminal."""

import asyncio
import json
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.options import ConfigFile
from bot.cli.sheets import Columns, Sheets, notes_on, read_path
from bot.sources.files.collection import collection_of
from bot.sources.files.reading import Choices
from bot.ui import shelf_wording
from friendless import metrics
from friendless.errors import FriendlessError
from friendless.shelf import report as reports
from friendless.shelf.games import Game, Shelf
from friendless.shelf.goal import goal_for
from friendless.shelf.report import MetricsReport
from friendless.text import count
from friendless.wording import and_list, number


def stats(
    file: Annotated[
        Path | None,
        typer.Argument(help="A BGG collection (CSV, xlsx or XML) or a BG Stats export.", show_default=False),
    ] = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="Fetch from BGG instead; needs BGG_TOKEN.")] = None,
    json_output: Annotated[bool, typer.Option("--json", help="Print JSON in place of the report.")] = False,
    chart: Annotated[Path | None, typer.Option(metavar="OUT.png", help="Write the chart here.")] = None,
    rate: Annotated[
        str, typer.Option("--lambda", metavar="0.3|extstats", help="How fast plays use a game up.")
    ] = "0.3",
    expansions: Annotated[bool, typer.Option("--expansions", help="Count expansions as games.")] = False,
    columns: Columns = None,
    sheets: Sheets = None,
    config: ConfigFile = None,
) -> None:
    """Measure how well a game collection is used."""
    parsed_rate = reports.parse_rate(rate)
    if file and user is None:
        if chart and chart.exists() and chart.samefile(file):
            raise FriendlessError(f"{chart} is the collection itself. Give --chart another name.")
        upload = read_path(file, Choices(dates="day-first"), columns, sheets)  # plays are only counted
        shelf, read = collection_of(upload.found), notes_on(upload)
    elif user is not None and not file:
        shelf, read = asyncio.run(_fetch(user, config)), []
    else:
        raise FriendlessError("Give either a file or --user NAME.")
    report = reports.report(shelf.games, parsed_rate, expansions)
    notes = [] if shelf.expansions_known else [shelf_wording.EXPANSIONS_NOTE]
    if read:
        notes.append("\n".join(read))
    if chart:
        from bot.charts.shelf import ShelfChart, draw_shelf

        chart.write_bytes(draw_shelf(ShelfChart.of(report, user or "My shelf")))
    typer.echo(json.dumps(_as_json(report, shelf, notes), indent=2) if json_output else _as_text(report, shelf, notes))


async def _fetch(user: str, config: Path | None) -> Shelf:
    from bot.runtime.config import load_config, load_tokens
    from bot.sources.bgg.client import Bgg
    from bot.sources.bgg.names import parse_username
    from bot.sources.bgg.throttle import private_budget

    token = load_tokens().bgg_token
    if not token:
        raise FriendlessError("--user needs a BoardGameGeek token in BGG_TOKEN. Without one, give an exported file.")

    async def on_queued() -> None:
        typer.echo("BoardGameGeek has queued the request; waiting...", err=True)

    bgg = Bgg(load_config(config), token.get_secret_value(), private_budget(), lambda: datetime.now(UTC))
    try:
        return await bgg.collection(parse_username(user), urgent=True, on_queued=on_queued)
    finally:
        await bgg.close()


def _most_played(report: MetricsReport, most: int) -> list[Game]:
    return [game for game in report.ranked[:most] if game.plays]


def _as_json(report: MetricsReport, shelf: Shelf, notes: list[str]) -> dict[str, Any]:
    steps = [(report.ranked[index], plays) for index, plays in report.plan.steps.items()]
    return asdict(report.numbers) | {
        "lambda": report.rate,
        "base_games": report.base_games,
        "expansions": report.expansions,
        "expansions_counted": report.expansions_counted,
        "expansions_known": shelf.expansions_known,
        "most_played": [{"id": game.id, "name": game.name, "plays": game.plays} for game in _most_played(report, 10)],
        "deciding_game": report.deciding.name,
        "next_level": report.plan.level,
        "plan": [{"id": game.id, "name": game.name, "plays": plays} for game, plays in steps],
        "notes": notes,
    }


def _rate_name(rate: float) -> str:
    return f"λ {rate:.4f} (extstats)" if rate == metrics.EXTSTATS_RATE else f"λ {rate:g}"


def _meaning(report: MetricsReport) -> str:
    now = report.numbers
    if not now.plays:
        return "No plays are logged yet, so every game counts as unplayed. Each logged play will lift these numbers."
    return (
        f"{now.games - now.unplayed:,} of {count(now.games, 'game')} played ({shelf_wording.share_played(now)}).\n"
        f"Friendless {number(now.friendless)}: {shelf_wording.score_meaning(report)}\n"
        f"CFM {now.cfm:,.2f}: {shelf_wording.cfm_meaning(now)}"
    )


def _as_text(report: MetricsReport, shelf: Shelf, notes: list[str]) -> str:
    now = report.numbers
    expansions = f"{report.expansions:,} ({'counted' if report.expansions_counted else 'left out'})"
    rows = {
        "Friendless": number(now.friendless),
        "CFM": f"{now.cfm:,.2f} (plain mean {now.mean_plays:,.2f}; {_rate_name(report.rate)})",
        "Utilisation": f"{now.utilisation:.1%}",
        "Games": f"{report.base_games:,}"
        + (f" ({now.games:,} with expansions)" if now.games > report.base_games else ""),
        "Expansions": expansions if shelf.expansions_known else "unknown",
        "Unplayed": f"{now.unplayed:,}",
        "Plays": f"{now.plays:,}",
        "Most played": and_list([f"{game.name} ({game.plays:,})" for game in _most_played(report, 3)]) or "none",
        "h-index": str(now.h_index),
        "Coins": shelf_wording.coin_names(now),
    }
    table = "\n".join(f"{name:<13}{value}" for name, value in rows.items())
    goal = goal_for(report)
    near = [shelf_wording.goal_words(goal)] if goal else []
    sentences = [_meaning(report), *near, shelf_wording.advice(report), *notes, shelf_wording.NAME_NOTE]
    return "\n\n".join([table, *sentences])
