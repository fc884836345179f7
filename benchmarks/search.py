"""Finding a title among 150,000, against plain rapidfuzz scans. Run as `python -m benchmarks.search [FOLDER]`.

The real titles come from the exports in FOLDER. Without them, all are invented.

They are shuffled among titles invented from their words. The peer is `process.extract` over titles prepared in
advance. Each time is the mean of 30 searches, in the better of two rounds.
"""

import pickle
import string
import sys
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from rapidfuzz import fuzz, process, utils

from benchmarks.harness import best_cpu_seconds, verdict
from bot.sources.files.upload import read_upload
from friendless.errors import BadFile
from friendless.shelf.games import Shelf, Title
from friendless.shelf.search import TitleIndex

SIZE, SHELF = 150_000, 300
TIMED_QUERIES = 30


def real_titles(folder: Path) -> list[str]:
    names = set()
    for path in filter(Path.is_file, folder.rglob("*")):
        with suppress(BadFile):
            found = read_upload(path.read_bytes())
            names |= {game.name for game in (found.games if isinstance(found, Shelf) else found.titles)}
    return sorted(names)


def catalogue(real: list[str], random: Random) -> list[Title]:
    """Filled up with titles made of the real ones' words, and shuffled, so that popularity gives nothing away."""
    words = [word for name in real for word in name.split()]
    words = words or ["".join(random.choices(string.ascii_lowercase, k=random.randint(3, 9))) for _ in range(5_000)]
    names = dict.fromkeys(real)
    while len(names) < SIZE:
        names[" ".join(random.choices(words, k=random.randint(1, 6)))] = None
    return [Title(number, name, 2000) for number, name in enumerate(random.sample(list(names), SIZE), 1)]


def with_slip(name: str, random: Random) -> str:
    """One character wrong, missing, extra or swapped with the next."""
    place, letter = random.randrange(max(len(name) - 1, 1)), random.choice(string.ascii_lowercase)
    before, here, following, after = name[:place], name[place], name[place + 1 : place + 2], name[place + 2 :]
    middles = [letter + following, following, letter + here + following, following + here]
    return before + random.choice(middles) + after


def each(search: Callable[[str], object], queries: list[str]) -> None:
    for query in queries:
        search(query)


def compare_speed(index: TitleIndex, titles: list[Title], kind: str, queries: list[str]) -> None:
    prepared = [utils.default_process(title.name) for title in titles]

    def scan(query: str, **options: object) -> object:
        return process.extract(utils.default_process(query), prepared, limit=25, **options)  # type: ignore[call-overload]

    rivals = (partial(each, search, queries) for search in (index.search, scan, partial(scan, scorer=fuzz.ratio)))
    ours, plain, quickest = (1000 * seconds / len(queries) for seconds in best_cpu_seconds(*rivals, rounds=2))
    print(f"{kind}: {ours:.2f} ms a search; rapidfuzz {plain:.0f} ms, or {quickest:.1f} ms with fuzz.ratio")
    verdict(f"{plain / ours:.0f}× as fast ({quickest / ours:.1f}× with fuzz.ratio)", "at least 5×", plain >= 5 * ours)


def main() -> None:
    random = Random(1)
    real = real_titles(Path(sys.argv[1])) if sys.argv[1:] else []
    titles = catalogue(real, random)
    start = time.process_time()
    index = TitleIndex(titles)
    built, pickled = time.process_time() - start, pickle.dumps(index)
    tracemalloc.start()
    index = pickle.loads(pickled)
    held = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    loading, small = best_cpu_seconds(partial(pickle.loads, pickled), partial(TitleIndex, titles[:SHELF]), rounds=5)
    print(f"{SIZE:,} titles, {len(real):,} of them real: built in {built:.1f} s, unpickled in {1000 * loading:.0f} ms")
    verdict(f"{held:.0f} MB", "under 30 MB", held < 30)
    print(f"A shelf of {SHELF}: built in {1000 * small:.1f} ms")

    wanted = real or [title.name for title in titles[:2_000]]
    slipped = {name: with_slip(name, random) for name in wanted}
    right = sum(name in [title.name for title in index.search(typed)[:5]] for name, typed in slipped.items())
    verdict(f"in the first five after one slip: {right / len(wanted):.1%}", "95%", right >= 0.95 * len(wanted))
    sample = random.sample(wanted, TIMED_QUERIES)
    compare_speed(index, titles, "With a slip", [slipped[name] for name in sample])
    compare_speed(index, titles, "Half typed", [name[: random.randint(1, len(name))] for name in sample])


if __name__ == "__main__":
    main()
