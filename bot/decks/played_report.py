"""What played games say of a deck, in the sheet's own words."""

from bot.decks.formula_charts import amount
from bot.decks.words import EXTREMES, ReportSection, figure, group_name, name
from friendless.deck import Verdict
from friendless.deck.balance import Lever, ScoringPart, figures
from friendless.deck.game import WayToPlay
from friendless.deck.results import SURE, PlayedCard, PlayedDeck, PlayedGroup
from friendless.deck.sheet import Sheet
from friendless.deck.study import Balanced
from friendless.text import count, first_few

UNSURE = "too close to call"
GAMES = {WayToPlay.DEAL: "random deal", WayToPlay.DRAFT: "draft", WayToPlay.AUCTION: "auction game"}


def summary(results: PlayedDeck) -> list[str]:
    has_costs = any(row.cost for row in results.sheet.rows)
    net = f", less its {results.sheet.cost_heading}," if has_costs else ""
    paid = " after paying" if has_costs or results.setup.play == WayToPlay.AUCTION else ""
    return [
        f"In {count(results.games, GAMES[results.setup.play])}, a player scores "
        f"{estimate(results.mean_score, results.mean_score_error)}{paid}. "
        f"The average card{net} is worth {amount(results.mean)}."
    ]


def advice(results: PlayedDeck, balanced: Balanced | None) -> list[str]:
    outliers = [card for card in results.cards if card.verdict not in (None, Verdict.FAIR)]
    outliers.sort(key=lambda card: -abs((card.margin or 0) - results.mean))
    cards = [f"The card {_card(card)}, {card.verdict}." for card in outliers]
    if balanced and balanced.changes:
        return [_change(lever, by, results.sheet, balanced.after.sheet) for lever, by in balanced.changes.items()]
    return [_imbalance(group, results) for group in results.unbalanced] + cards


def outcome(before: PlayedDeck, balanced: Balanced) -> str:
    if not balanced.changes:
        reason = "I found no change that helps" if before.unbalanced else "No group is clearly out of balance"
        return f"{reason}, so the new sheet has the same figures."
    after = balanced.after
    left = [group_name(group.key) for group in after.unbalanced]
    still = f" ({first_few(left, EXTREMES)})" if left else ""
    unsure = sum(group.verdict is None for group in after.groups)
    return (
        f"Checked in {count(after.games, 'fresh game')}: {count(len(before.unbalanced), 'group')} out of balance "
        f"before, {len(left) or 'none'} after{still}" + (f", and {unsure} {UNSURE}." if unsure else ".")
    )


def findings(results: PlayedDeck) -> list[ReportSection]:
    ranked = sorted((card for card in results.cards if card.margin is not None), key=lambda card: -(card.margin or 0))
    unsure = [group_name(group.key) for group in results.groups if group.verdict is None]
    return [
        ReportSection("Best cards", list(map(_card, ranked[:EXTREMES]))),
        ReportSection("Worst cards", list(map(_card, ranked[::-1][:EXTREMES]))),
        ReportSection("Does collecting win?", _collecting(results)),
        ReportSection("Too close to call: play more games", [first_few(unsure, 10)] if unsure else []),
    ]


def estimate(value: float | None, error: float | None) -> str:
    if value is None:
        return "–"
    return f"{amount(value)} ± {amount(error)}" if error else amount(value)


def _imbalance(group: PlayedGroup, results: PlayedDeck) -> str:
    gap = (group.margin or 0) - results.mean
    return (
        f"{group_name(group.key)} is {group.verdict}: {amount(group.margin or 0)} a card. "
        f"Make each worth about {abs(gap):,.{1 if abs(gap) > 0.2 else 2}f} {'less' if gap > 0 else 'more'}."
    )


def _collecting(results: PlayedDeck) -> list[str]:
    even = 1 / results.setup.players
    judged = [(group.wins, group.wins_error or 0, group) for group in results.groups if group.wins is not None]
    clear = [(wins, group) for wins, error, group in judged if abs(wins - even) > max(SURE * error, 0.01)]
    clear.sort(key=lambda pair: -pair[0])
    ends = clear if len(clear) <= 2 * EXTREMES else clear[:EXTREMES] + clear[-EXTREMES:]
    lines = [
        f"Whoever holds the most {group_name(group.key)} wins {wins:.0%} of games, against {even:.0%} by chance."
        for wins, group in ends
    ]
    return lines if lines or not judged else ["No group's collector clearly wins more or less often than by chance."]


def _change(lever: Lever, by: int, before: Sheet, after: Sheet) -> str:
    group, part = lever
    if part == ScoringPart.POINTS:
        verb = "raise" if by > 0 else "lower"
        return f"{group_name(group)}: {verb} each card's {before.points_heading} by {abs(by):,}."

    def written(sheet: Sheet) -> str:
        if group.grouping is None:
            scored = next(scored for scored in sheet.sets if scored.name == group.name)
            return " ".join(map(figure, figures(scored, part)))
        place = sheet.groupings.index(group.grouping)
        bonuses = sorted({row.bonuses[place] for row in sheet.rows if row.groups[place] == group.name})
        return "–".join(map(figure, dict.fromkeys([bonuses[0], bonuses[-1]])))

    what = f"{group.grouping} bonus" if group.grouping else part
    return f"{name(group.name)}: {what} {written(before)} → {written(after)}"


def _card(card: PlayedCard) -> str:
    return f"{name(card.row.title)}: {estimate(card.margin, card.held_error)}"
