"""Seating a room: against a greedy seating, the proven best and brute force, and what it costs the bot.

Run as `python -m benchmarks.seating`. Each room has three offered tables, with wishes and people who can teach. The
upper bound is the same model with no shortlist or time limit, solved to within 0.5%, plus that 0.5%. The greedy
seating takes the table that is worth most for each seat, again and again.
"""

import asyncio
import gc
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from benchmarks.harness import NOW, SERVER, open_app, scratch_folder, verdict, workers_megabytes
from bot.demo.seeding import seed_shelf
from bot.services import night as nights
from bot.services.night import Presser
from bot.services.night_seating import seated_night
from friendless.club.night import Mood
from friendless.club.night_state import NightPlan
from friendless.club.pool import CUPBOARD, pool
from friendless.club.seating import solver
from friendless.club.seating.greedy import seat_greedily
from friendless.club.seating.room import OpenTable, Room, Table
from friendless.club.seating.solver import seat
from friendless.plays.evidence import Source
from friendless.shelf.games import Game, Shelf
from storage import guilds

MINUTES = 120


def shelves_of(people: int, games: int, unplayed: float, random: Random) -> dict[int, list[Game]]:
    """Every game has an owner, and the popular ones have several."""
    shelves: dict[int, list[Game]] = {person: [] for person in range(1, people + 1)}
    for game_id in range(1, games + 1):
        fewest, most = random.choice([(1, 4), (2, 2), (2, 4), (2, 4), (2, 5), (3, 4), (3, 6), (4, 8), (4, 12)])
        best = random.randint(max(fewest, 2), most)
        game = Game(
            game_id,
            f"Game {game_id}",
            0,
            bgg_rating=random.uniform(6, 8.5),
            min_players=fewest,
            max_players=most,
            minutes=random.choice([20, 30, 45, 60, 90, 120, 180]),
            recommended_players=(best - 1, best, best + 1),
            best_players=(best,),
        )
        for owner in random.sample(list(shelves), min(int(random.paretovariate(1.5)), max(people // 3, 2))):
            plays = 0 if random.random() < unplayed else random.randint(1, 9)
            shelves[owner].append(game._replace(plays=plays, want_to_play=random.random() < 0.1))
    return shelves


def room_of(shelves: dict[int, list[Game]], random: Random, guests: int = 0) -> Room:
    game_ids = sorted({game.id for games in shelves.values() for game in games})
    people, wishes = [owner for owner in shelves if owner != CUPBOARD], {game_id: set[int]() for game_id in game_ids}
    for person in people:
        owned = [game.id for game in shelves[person] if game.want_to_play]
        for game_id in owned + random.sample(game_ids, 1 + len(game_ids) // 100):
            wishes[game_id].add(person)
    return Room(people, guests, pool(shelves, wishes), Mood(MINUTES))


def with_offers(room: Room, random: Random, offers: int) -> Room:
    """Some people have offered a game of their own, and everyone has played some games that they do not own."""
    hosts, tables = room.people[:offers], list[OpenTable]()
    for host in hosts:
        taken = [each.offer for each in tables]
        own = [each for each in room.offers if host in each.plays and each.game.max_players != 2 and each not in taken]
        if own:
            offer = random.choice(own)
            table = Table(offer.game.id, host, (host,))
            tables.append(OpenTable(offer, table, min(offer.game.max_players or 4, 5), offered=True))
    return replace(
        room,
        people=[person for person in room.people if person not in [each.table.bringer for each in tables]],
        offers=[offer for offer in room.offers if offer not in [each.offer for each in tables]],
        open_tables=tables,
        played_by={offer.game.id: [p for p in room.people if random.random() < 0.03] for offer in room.offers},
    )


def brute_force(room: Room) -> float:
    """The best value of every seating that there is. The room must have no guests."""
    new = {each.offer.game.id: each for each in room.candidates if each.place is None}

    def new_tables(people: Sequence[int], copies: Counter[int]) -> Iterator[list[Table]]:
        if not people:
            yield []
            return
        first, *others = people
        yield from new_tables(others, copies)
        for game_id in copies:
            for size in new[game_id].values:
                for company in combinations(others, size - 1):
                    rest = [person for person in others if person not in company]
                    for tables in new_tables(rest, copies - Counter([game_id])):
                        yield [Table(game_id, CUPBOARD, (first, *company)), *tables]

    def seatings(people: Sequence[int], open_tables: Sequence[OpenTable]) -> Iterator[list[Table]]:
        if not open_tables:
            yield from new_tables(people, Counter({game_id: each.most_tables for game_id, each in new.items()}))
            return
        table = open_tables[0].table
        for size in range(open_tables[0].free_chairs + 1):
            for company in combinations(people, size):
                for tables in seatings([person for person in people if person not in company], open_tables[1:]):
                    yield [table._replace(people=(*table.people, *company)), *tables]

    return max(map(room.value, seatings(room.people, room.open_tables)))


def small_room(seed: int, most: int) -> Room:
    random = Random(seed)
    return with_offers(room_of(shelves_of(random.randint(4, most), 5, 0.4, random), random), random, seed % 2)


def first_plays(room: Room, tables: Sequence[Table]) -> int:
    unplayed = {each.offer.game.id: each.offer.unplayed_by for each in room.candidates}
    return sum(person in unplayed[table.game_id] for table in tables for person in table.people)


def compare_values() -> None:
    print("40 people, 2,000 games, 3 offers: share of an upper bound on the value, first plays, and CPU seconds")
    shares = []
    for seed, unplayed in enumerate((0.02, 0.1, 0.3, 0.5)):
        random = Random(seed)
        room = with_offers(room_of(shelves_of(40, 2_000, unplayed, random), random), random, 3)
        found = {}
        for name, method in (
            ("ours", seat),
            ("greedy", lambda room: seat_greedily(room, solver.shortlist(room))),
            ("exhaustive", lambda room: seat(room, exhaustive=True)),
        ):
            start = time.process_time()
            found[name] = (method(room), time.process_time() - start)
        best = room.value(found["exhaustive"][0]) * (1 + solver.PROVEN_WITHIN)  # no seating is worth more
        shares.append(room.value(found["ours"][0]) / best)
        results = [
            f"{name} {room.value(tables) / best:.1%}, {first_plays(room, tables)}, {seconds:.2f} s"
            for name, (tables, seconds) in found.items()
        ]
        print(f"  {unplayed:.0%} unplayed: {' | '.join(results)}", flush=True)
    verdict(f"at worst {min(shares):.1%} of the best value", "98%", min(shares) >= 0.98)

    rooms = [small_room(seed, 7) for seed in range(40)]
    matched = sum(abs(room.value(seat(room)) - brute_force(room)) < 1e-6 for room in rooms)
    verdict(f"{matched} of {len(rooms)} small rooms match brute force", "all", matched == len(rooms))


async def measure_the_bot(people: int) -> None:
    """From a press of Join to the new tables, through the database and a worker."""
    shelves, stalls, cpu_stalls, waits = shelves_of(people, 2_000, 0.3, Random(9)), [0.0], [0.0], []

    async def tick() -> None:
        while True:
            start, cpu = time.perf_counter(), time.process_time()
            await asyncio.sleep(0.002)
            stalls.append(time.perf_counter() - start - 0.002)
            cpu_stalls.append(time.process_time() - cpu)

    with scratch_folder() as folder:
        async with open_app(folder / "night.db") as app:
            async with app.db.write() as db:
                for person, games in shelves.items():
                    await seed_shelf(db, person, Shelf(tuple(games)), Source.COUNTS, NOW)
                    await guilds.join(db, SERVER, person, f"Player {person}", NOW)
            names = {person: f"Player {person}" for person in shelves}
            host = Presser(SERVER, 1, names[1])
            night_id, _ = await nights.open_night(app, host, names, NightPlan(NOW.date(), MINUTES))
            gc.freeze()  # as `friendless run` does before it connects
            ticker, peak = asyncio.create_task(tick()), 0.0
            for _ in range(2):
                start = time.perf_counter()
                await nights.join(app, host, night_id)
                seated = sum(each.table.size for each in (await seated_night(app, SERVER, night_id)).night.tables)
                waits.append(time.perf_counter() - start)
                peak = max(peak, workers_megabytes(peak=True))
            ticker.cancel()
            print(f"{seated} of {people} seated in {min(waits):.1f} s; the worker peaked at {peak:.0f} MB")
    for longest, kind in ((max(stalls), "by the clock"), (max(cpu_stalls), "of CPU")):
        verdict(f"the event loop's longest stall was {longest * 1000:.0f} ms {kind}", "100 ms", longest < 0.1)


if __name__ == "__main__":
    for size in (40, 60):
        asyncio.run(measure_the_bot(size))
    compare_values()
