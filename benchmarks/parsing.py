"""Collection XML to finished metrics, against bgg-api's loader. Run as `python -m benchmarks.parsing`.

Every row has BGG's images, statistics and ranks. The peer keeps more fields, and computes no metrics.
"""

from functools import partial
from random import Random
from typing import Any
from xml.etree.ElementTree import fromstring

from boardgamegeek import loaders  # type: ignore[import-untyped]

from benchmarks import synthetic
from benchmarks.harness import best_cpu_seconds, verdict
from bot.sources.files.collection import read_collection
from friendless.metrics import DEFAULT_RATE
from friendless.shelf.report import MetricsReport, report

USUAL, LARGE = 5_000, 20_000
ROUNDS = 7
LINEAR = 1.25  # the most that the time for each game may grow


def ours(data: bytes) -> MetricsReport:
    return report(read_collection(data).games, DEFAULT_RATE, expansions=False)


def peer(data: bytes) -> Any:
    """What bgg-api's client does with a reply. It is spared the metrics."""
    root = fromstring(data.decode())
    collection = loaders.create_collection_from_xml(root, "player")
    loaders.add_collection_items_from_xml(collection, root, "boardgame")
    return collection


def main() -> None:
    usual, large = (synthetic.collection_xml(synthetic.played_games(size, Random(1))) for size in (USUAL, LARGE))
    assert {game.id: game.plays for game in ours(usual).ranked} == {game.id: game.numplays for game in peer(usual)}

    rivals = partial(ours, usual), partial(peer, usual), partial(ours, large)
    our_time, peer_time, large_time = best_cpu_seconds(*rivals, rounds=ROUNDS)
    print(f"{USUAL:,} games, {len(usual) / 1e6:.1f} MB: {1000 * our_time:.0f} ms, bgg-api {1000 * peer_time:.0f} ms")
    verdict(f"{peer_time / our_time:.2f}× as fast", "at least 2×", peer_time >= 2 * our_time)
    print(f"{LARGE:,} games, {len(large) / 1e6:.1f} MB: {1000 * large_time:.0f} ms")
    growth = (large_time / LARGE) / (our_time / USUAL)
    verdict(f"{growth:.2f}× the time for each game", f"linear, taken as at most {LINEAR}×", growth <= LINEAR)


if __name__ == "__main__":
    main()
