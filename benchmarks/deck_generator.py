"""Invented decks of six kinds, fair by construction, and faults to plant in them."""

from dataclasses import replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from friendless.deck.game import GameSetup, WayToPlay
from friendless.deck.playing import Effort, finish, play_games
from friendless.deck.sheet import CardRow, GroupName, ScoredSet, Sheet

KINDS = ("suits", "suits and ranks", "set points", "majorities", "plain points", "mixed")
SET_POINTS = [
    ((0, 6), True),
    ((0, 0, 12), True),
    ((1, 3, 6, 10, 15), False),
    ((2, 5, 9, 14), True),
    ((5, 9, 12), False),
]
MAJORITIES = [(12,), (12, 6), (15, 9, 3), (20, 10)]
SIZING_GAMES = 300


class GeneratedDeck(NamedTuple):
    kind: str
    sheet: Sheet
    setup: GameSetup


def fair_deck(seed: int) -> GeneratedDeck:
    """Groups of one kind have the same rule. Up to a third of the cards are a point better or worse than the rest."""
    random, kind = Random(seed), KINDS[seed % len(KINDS)]
    net, most_cost = random.randint(4, 7), random.choice([0, 2, 5])

    def card(title: str, copies: int, net: int, **scoring: object) -> CardRow:
        cost = random.randint(0, most_cost)
        return CardRow(title, copies, cost + net + random.choice([-1, 0, 0, 0, 0, 1]), cost)._replace(**scoring)

    rows, sets, sizes = [], [], {}
    if kind == "suits":
        sizes, bonus = {"suit": random.randint(3, 5)}, random.randint(2, 5)
        suits, each, copies = random.randint(3, 6), random.randint(4, 6), random.randint(2, 3)
        for suit in range(suits):
            rows += [card(f"S{suit}-{n}", copies, net - 1, groups=(f"S{suit}",), bonuses=(bonus,)) for n in range(each)]
    elif kind == "suits and ranks":
        sizes, bonuses = {"suit": random.randint(4, 5), "rank": 3}, (random.randint(1, 4), random.randint(2, 5))
        suits, ranks, copies = random.randint(4, 5), random.randint(6, 9), random.randint(1, 2)
        for groups in ((f"S{suit}", f"R{rank}") for suit in range(suits) for rank in range(ranks)):
            rows.append(card("-".join(groups), copies, net - 1, groups=groups, bonuses=bonuses))
    elif kind == "plain points":
        rows = [card(f"P{n}", random.randint(1, 6), net) for n in range(random.randint(10, 24))]
    else:
        rules = [ScoredSet("", *rule) for rule in random.sample(SET_POINTS, 2)]
        rules.append(ScoredSet("", majority=random.choice(MAJORITIES)))
        if kind != "mixed":
            rules = [rules[0 if kind == "set points" else -1]] * random.randint(4, 6)
        copies, points = random.randint(8, 14), random.randint(0, 2)
        sets = [rule._replace(name=f"T{n}") for n, rule in enumerate(rules)]
        rows = [CardRow(scored.name, copies, points, set=scored.name) for scored in sets]
        if kind == "mixed":
            rows += [CardRow(f"P{n}", random.randint(3, 8), net) for n in range(3)]
    sheet = Sheet(tuple(rows), tuple(sizes), tuple(sets))
    draws = min(round(sheet.size * random.uniform(0.65, 1)), 90)
    play = list(WayToPlay)[seed // len(KINDS) % len(WayToPlay)]
    setup = GameSetup(play, random.randint(2, 6), draws, tuple(sizes.values()))
    if kind == "mixed":  # unlike rules can only be evened out by playing them
        worths = _worths(sheet, setup)
        even = [row._replace(points=row.points + round(net - worth)) for row, worth in zip(rows, worths, strict=True)]
        sheet = replace(sheet, rows=tuple(even))
    return GeneratedDeck(kind, sheet, setup)


def plant_fault(deck: GeneratedDeck, seed: int) -> tuple[Sheet, GroupName | str]:
    """The sheet with one group, or one card, worth twice or half the rest; and that group, or the card's title."""
    random, sheet = Random(-seed), deck.sheet
    factor, chosen = random.choice([2, 0.5]), random.choice(sheet.rows)
    fault: GroupName | str = chosen.title
    inside = [row == chosen for row in sheet.rows]
    if chosen.set:
        fault = GroupName(None, chosen.set)
        sets = [_scaled(scored, factor) if scored.name == chosen.set else scored for scored in sheet.sets]
        sheet = replace(sheet, sets=tuple(sets))
    elif chosen.groups and random.random() < 0.6:
        place = random.randrange(len(chosen.groups))
        fault = GroupName(sheet.groupings[place], chosen.groups[place])
        inside = [row.groups[place] == fault.name for row in sheet.rows]
        bonuses = tuple(bonus * factor if n == place else bonus for n, bonus in enumerate(chosen.bonuses))
        rows = [row._replace(bonuses=bonuses) if hit else row for row, hit in zip(sheet.rows, inside, strict=True)]
        sheet = replace(sheet, rows=tuple(rows))
    # Points make up whatever the changed rule does not.
    worths = list(zip(_worths(sheet, deck.setup), inside, strict=True))
    more = factor * fmean(worth for worth, hit in worths if not hit) - fmean(worth for worth, hit in worths if hit)
    rows = [row._replace(points=row.points + round(more, 1) * hit) for row, hit in zip(sheet.rows, inside, strict=True)]
    return replace(sheet, rows=tuple(rows)), fault


def _scaled(scored: ScoredSet, factor: float) -> ScoredSet:
    totals, majority = (tuple(factor * value for value in values) for values in (scored.totals, scored.majority))
    return scored._replace(totals=totals, majority=majority)


def _worths(sheet: Sheet, setup: GameSetup) -> list[float]:
    return finish(play_games(sheet, setup, Effort(SIZING_GAMES, seed=99))).margins.tolist()
