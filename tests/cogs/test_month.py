"""A month of a club of 36 whose host has no BGG token: one command for each table, and every seat counts once."""

import math
from collections import Counter
from random import Random

import pytest

from bot.demo.fake_bgg import TOKEN
from friendless.shelf.games import Game
from storage import schema
from tests.support import agree, bgstats_file, csv_file, joined, rows_of, say, set_up, upload

NIGHTS, TABLES, SEATS = 4, 8, 5  # 160 seats
FIRST, SECOND = (
    ["Amber", "Brass", "Copper", "Distant", "Frozen", "Gilded"],
    ["Bazaar", "Canals", "Dynasty", "Foundry", "Orchard", "Railways"],
)
GAMES = [Game(number, name, 0) for number, name in enumerate((f"{one} {two}" for one in FIRST for two in SECOND), 1)]


@pytest.mark.settings(bgg_token=None)
@pytest.mark.long
async def test_every_seat_at_the_table_counts_once(stage):
    random, _ = Random(36), await set_up(stage)
    owns = {number: GAMES[3 * number : 3 * number + 3] for number in range(12)}
    before = {(number, game.id): random.choice([0, 0, 2]) for number in owns for game in owns[number]}
    truth = []  # (member, game, day)

    def counts(number):
        played = Counter(game for who, game, _ in truth if who == number)
        return csv_file([game._replace(plays=before[number, game.id] + played[game.id]) for game in owns[number]])

    def diary(number):
        return [(game, day) for who, game, day in truth if who == number]

    club = [await joined(stage, f"m{number}") for number in range(36)]
    for number in owns:
        await upload(stage, club[number], counts(number))

    for _ in range(NIGHTS):
        await stage.wait(days=7)
        for game in random.sample(GAMES, TABLES):
            owner = (game.id - 1) // 3
            table = random.sample(
                [owner, *random.sample([each for each in range(36) if each != owner], SEATS - 1)], SEATS
            )
            others = {f"player{place}": club[number] for place, number in enumerate(table[1:], 2)}
            await say(stage, club[table[0]], "played", game=game.name.lower(), **others)
            truth += [(number, game.id, stage.today) for number in table]
        await stage.wait(days=1)
        for number in range(4):
            await upload(stage, club[number], counts(number))

    for number in (12, 13):  # their own sheets, by title
        rows = "".join(f"{day},{GAMES[game - 1].name}\n" for game, day in diary(number))
        await upload(stage, club[number], ("plays.csv", f"Date,Game\n{rows}".encode()))
    for number in (4, 5):
        await upload(stage, club[number], bgstats_file(owns[number], diary(number)))
    await stage.restart(bgg_token=TOKEN)  # the host's token arrives at last
    for number in (0, 6, 14):
        shelf = [game._replace(plays=before[number, game.id]) for game in owns.get(number, [])]
        account = stage.bgg.add(f"m{number}", shelf or [Game(99, "Another", 0)])
        for game, day in diary(number):
            account.play(game, day)
        await agree(club[number], await say(stage, club[number], "link", username=f"m{number}"))

    numbers = {member.id: number for number, member in enumerate(club)}
    held = Counter()
    for row in await rows_of(stage, schema.plays):
        held[numbers[row.member_id], row.game_id, row.day if row.day.year > 1000 else None] += row.quantity
    assert len(truth) == 160
    assert held == Counter(truth) + Counter({(*key, None): plays for key, plays in before.items()})

    credits = await rows_of(stage, schema.credits)
    assert len(credits) == 160
    plays_of_own = Counter((number, game) for number, game, _ in truth if (number, game) in before)
    due = sum(
        math.exp(-0.3 * before[key]) - math.exp(-0.3 * (before[key] + plays)) for key, plays in plays_of_own.items()
    )
    paid = sum(math.exp(-0.3 * row.prior) - math.exp(-0.3 * (row.prior + 1)) for row in credits if row.owned)
    assert paid == pytest.approx(due)
