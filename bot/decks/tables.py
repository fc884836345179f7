"""The full report on a deck, for a terminal or a text file."""

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.decks import report
from bot.decks.played_report import UNSURE, estimate
from bot.decks.words import ReportSection, amount, group_name
from friendless.deck import Appraisal
from friendless.deck.game import WayToPlay
from friendless.deck.results import PlayedDeck
from friendless.deck.study import Study
from friendless.wording import gettext

MAX_TABLE_ROWS = 300
MAX_SECTION_LINES = 20


def print_report(study: Study, console: Console, conclusions_first: bool = False) -> None:
    """In a terminal the conclusions come last, so that they are what stays on the screen."""
    sections = [
        ReportSection("The deck", report.summary(study)),
        *report.findings(study),
        ReportSection("Warnings", report.warnings(study)),
    ]
    advice = ReportSection("What to change", report.advice(study))
    outcome = ReportSection("The new sheet", report.outcome(study))
    if conclusions_first:
        _print_sections([advice, outcome, *sections], console)
    for table in _tables(study):
        console.print(table)
    if not conclusions_first:
        _print_sections([*sections, advice, outcome], console)


def _print_sections(sections: list[ReportSection], console: Console) -> None:
    for heading, lines in sections:
        if lines:
            console.print(Text(heading), style="bold")
            for line in lines[:MAX_SECTION_LINES]:
                console.print(Text(f"  {line}"), soft_wrap=True)
            if len(lines) > MAX_SECTION_LINES:
                console.print(Text(f"  and {len(lines) - MAX_SECTION_LINES:,} more"))
            console.print()


def _tables(study: Study) -> list[Table]:
    if not study.results:
        return _formula_tables(study.appraisal, study.sheet.groupings) if study.appraisal else []
    tables = [_played_cards(study.results)]
    if study.results.groups:
        tables += [_played_groups(study.results), _bids(study.results)]
    if study.results.groups and study.balanced and study.balanced.changes:
        tables.append(_before_and_after(study.results, study.balanced.after))
    return tables


def _formula_tables(appraisal: Appraisal, groupings: tuple[str, ...]) -> list[Table]:
    words = [word.capitalize() for word in groupings]
    cards = [
        [v.card.title, v.card.era, v.card.genre, f"{v.era_odds:.1%}", f"{v.genre_odds:.1%}", amount(v.spm)]
        for v in appraisal.cards
    ]
    tables = [_table(["Card", *words], [*(f"{word} odds" for word in words), "Value"], cards)]
    for word, groups in zip(words, (appraisal.eras, appraisal.genres), strict=True):
        rows = [[g.name, f"{g.size:,}", amount(g.bonus), amount(g.mean), g.verdict] for g in groups]
        tables.append(_table([word], ["Cards", "Bonus", "Mean value", "Verdict"], rows, _left_out(appraisal)))
    return tables


def _played_cards(results: PlayedDeck) -> Table:
    auction = results.setup.play == WayToPlay.AUCTION
    headings = ["Value when held", "Spread"]
    if auction or any(row.cost for row in results.sheet.rows):
        headings += ["Closes at" if auction else "Costs", "Profit"]
    rows = []
    for card in results.best_first:
        figures = [estimate(card.held, card.held_error), *map(_amount, (card.spread, card.price, card.profit))]
        rows.append([card.row.title, *figures[: len(headings)]])
    note = "± is one standard error. Spread is the standard deviation from game to game."
    if auction:
        note += " " + gettext("Rivals bid each card up to nearly its value, so a price is the most to pay.")
    return _table(["Card"], headings, rows, note)


def _played_groups(results: PlayedDeck) -> Table:
    rows = [
        [
            group_name(g.key),
            estimate(g.margin, g.margin_error),
            _share(g.completed),
            _share(g.wins),
            g.verdict or UNSURE,
        ]
        for g in sorted(results.groups, key=lambda group: -(group.margin or 0))
    ]
    note = (
        f"Value: when held, less {results.sheet.cost_heading}. Made: games in which someone completes the set. "
        "Wins: how often whoever holds the most of it wins. "
    )
    return _table(["Group"], ["Value", "Made", "Wins", "Verdict"], rows, note + _left_out(results))


def _left_out(judged: Appraisal | PlayedDeck) -> str:
    return gettext("A verdict leaves out the cards that are out of balance by themselves.") if judged.broken else ""


def _bids(results: PlayedDeck) -> Table:
    most = max(len(group.bid_up_to) for group in results.groups)
    rows = [[group_name(g.key), *("–" if b is None else amount(b, 1) for b in g.bid_up_to)] for g in results.groups]
    note = f"For a card with its group's average {results.sheet.points_heading}."
    return _table(["Bid up to, if you hold"], list(map(str, range(most))), rows, note)


def _before_and_after(before: PlayedDeck, after: PlayedDeck) -> Table:
    rows = [
        [group_name(old.key), _amount(old.margin), old.verdict or UNSURE, _amount(new.margin), new.verdict or UNSURE]
        for old, new in zip(before.groups, after.groups, strict=True)
    ]
    rows.append(["The whole deck", amount(before.mean), "", amount(after.mean), ""])
    return _table(["Group"], ["Before", "", "After", ""], rows)


def _amount(value: float | None) -> str:
    return "–" if value is None else amount(value)


def _share(value: float | None) -> str:
    return "–" if value is None else f"{value:.0%}"


def _table(names: list[str], figures: list[str], rows: list[list[str]], note: str = "") -> Table:
    columns = [Column(Text(name), overflow="fold") for name in names]
    columns += [Column(Text(name), justify="right", no_wrap=True) for name in figures]
    if len(rows) > MAX_TABLE_ROWS:
        half = MAX_TABLE_ROWS // 2
        note += f" The first and last {half} of {len(rows):,}. The CSV has every card."
        rows = [*rows[:half], ["…"], *rows[-half:]]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, caption_justify="left")
    table.caption = Text(note.strip() + "\n") if note else None
    for row in rows:
        table.add_row(*map(Text, row))
    return table
