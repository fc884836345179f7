"""What the largest and the worst files cost the terminal commands. Run as `python -m benchmarks.uploads [WORD]`.

The figures are for the whole process, starting included. A file far above 10 MB can cost more.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random

from benchmarks import synthetic
from benchmarks.harness import scratch_folder, verdict
from benchmarks.workbooks import LONG_STRING, workbook

SIZE = 10 * 2**20
MAX_SECONDS, MAX_MEGABYTES = 5, 500
# The command, and then its own CPU time and peak memory, which `getrusage` would start at its parent's.
_MEASURED = """
import atexit, sys, time
peak = lambda: next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
atexit.register(lambda: print(time.process_time(), peak(), file=sys.stderr))
from bot.cli import main
main()
"""


def filled(start: str, piece: str | Callable[[int], str], end: str = "", rows: int = SIZE) -> bytes:
    """The piece as often as fits in 10 MB."""
    if isinstance(piece, str):
        return (start + piece * (SIZE // len(piece)) + end).encode()
    return (start + "".join(map(piece, range(min(rows, SIZE // len(piece(99_999)))))) + end).encode()


def day(number: int) -> date:
    return date(2000, 1, 1) + timedelta(number)


def bgstats() -> bytes:
    games = [{"id": n, "bggId": n, "name": f"Game {n}", "copies": [{"statusOwned": 1}]} for n in range(1, 1001)]
    scores = [{"playerRefId": n, "winner": False, "score": "12", "rank": n, "seatOrder": n} for n in range(4)]
    plays = [
        {"uuid": f"{n:036}", "gameRefId": n % 1000 + 1, "playDate": f"{day(n % 9000)} 19:00:00", "playerScores": scores}
        for n in range(23_000)
    ]
    return json.dumps({"games": games, "plays": plays}).encode()


MEMBERS = [f"Member {number}" for number in range(40)]


def column_for_each(tables: int) -> bytes:
    random, rows = Random(1), [",".join(["Date", "Game", *MEMBERS])]
    for number in range(tables):
        places = dict(zip(random.sample(MEMBERS, 4), "1234", strict=True))
        rows.append(",".join([str(day(number // 3)), f"Game {number % 500}", *(places.get(m, "") for m in MEMBERS)]))
    return "\n".join([*rows, ""]).encode()


def row_for_each(tables: int) -> bytes:
    random = Random(1)
    rows = [
        f"{day(number // 3)},Game {number % 500},{member},{random.randrange(200)}\n"
        for number in range(tables)
        for member in random.sample(MEMBERS, 4)
    ]
    return "".join(["Date,Game,Player,Score\n", *rows]).encode()


HONEST: dict[str, Callable[[], bytes]] = {
    "BG Stats export": bgstats,
    "collection XML": lambda: synthetic.collection_xml(synthetic.played_games(7_000, Random(1))),
    "sheet of 250,000 plays": lambda: filled(
        "Date,Game,Players\n", lambda n: f"{day(n % 9000):%d/%m/%Y},Game number {n % 2000},Ann and Bo\n", rows=250_000
    ),
    "log of 20,000 tables, a column for each person": lambda: column_for_each(20_000),
    "log of 20,000 tables, a row for each person": lambda: row_for_each(20_000),
    "sheet of 50,000 games": lambda: filled(
        "Game,Plays,Notes\n", lambda n: f"Game number {n},{n % 20},{'word ' * 36}\n", rows=50_000
    ),
}
HOSTILE: dict[str, Callable[[], bytes]] = {
    "xlsx, unclosed references": lambda: workbook(' r="A1"' * 3_000_000),
    "xlsx, one string in many cells": lambda: workbook('<row><c t="s"><v>0</v></c></row>' * 100_000, LONG_STRING),
    "xlsx, the same with no index": lambda: workbook('<row><c t="s"><v/></c></row>' * 100_000, LONG_STRING),
    "xlsx, a far corner without references": lambda: workbook(
        f"<row>{'<c><v>1</v></c>' * 16_000}</row>{'<row/>' * 500_000}<row><c><v>1</v></c></row>"
    ),
    "xlsx, the widest span allowed": lambda: workbook(
        '<row><c r="ALL4999"><v>1</v></c><c r="A1"><v>1</v></c></row>', sheets=5_000
    ),
    "xlsx, empty cells": lambda: workbook(f"<row>{'<c/>' * 1_990_000}</row>", sheets=5_000),
    "xlsx, the most cells allowed": lambda: workbook(f"<row>{'<c><v>1</v></c>' * 100}</row>" * 4_950, sheets=5_000),
    "xlsx, deep": lambda: workbook("<a>" * 1_900_000),
    "xlsx, attributes": lambda: workbook("<c " + "".join(f'a{n}="" ' for n in range(2_000_000)) + "/>"),
    "xlsx, a false count of strings": lambda: workbook("", '<sst uniqueCount="4000000000" count="4000000000"/>'),
    "CSV, spaces in player counts": lambda: filled(
        "objectname,numplays,bggbestplayers\n", lambda n: f"a,{n},1{' ' * 100_000}{n}\n"
    ),
    "CSV, one row": lambda: filled("game,plays\n", "ab,"),
    "CSV, wide rows": lambda: filled("game,x\n", "ab," * 60_000 + "\n"),
    "CSV, one row on many lines": lambda: filled("game,plays\n", '"a\n",'),
    "CSV, empty rows": lambda: filled("game,plays\n", "\n"),
    "CSV, quotes": lambda: filled("game,plays\n", '" ;|'),
    "CSV, dates in words": lambda: filled("date,game\n", lambda n: f"June {n} or so,Go\n", rows=250_000),
    "CSV, dates in numbers": lambda: filled("date,game\n", lambda n: f"1/2/2020 {n},Go\n", rows=250_000),
    "CSV, new ids": lambda: filled("date,game,bgg id\n", lambda n: f"2020-01-01,Go,{n + 1}\n"),
    "CSV, people in many columns": lambda: filled(
        "date,game" + "".join(f",Ann {n}" for n in range(990)) + "\n", "2020-01-01,Go" + ",1" * 990 + "\n"
    ),
    "CSV, people with new names": lambda: filled(
        "date,game,players\n", lambda n: f"2020-01-01,Go,{'/'.join(f'a{n}x{m}' for m in range(40))}\n", rows=25_000
    ),
    "CSV, people with new scores": lambda: filled(
        "date,game" + "".join(f",Ann {n}" for n in range(50)) + "\n",
        lambda n: "2020-01-01,Go" + "".join(f",{n * 50 + m}" for m in range(50)) + "\n",
        rows=3_000,
    ),
    "list, long titles": lambda: filled("", lambda n: f"{n}{'ﷺ' * 60}\n", rows=49_000),
    "JSON, bad games": lambda: filled('{"plays":[],"games":[', '{"id":1},', "1]}"),
    "JSON, bad copies": lambda: filled('{"plays":[],"games":[{"id":1,"name":"a","copies":[', "1,", "1]}]}"),
    "JSON, copies": lambda: filled('{"plays":[],"games":[{"id":1,"name":"a","copies":[', '{"id":1},', "1]}]}"),
    "JSON, empty lists": lambda: filled("[", "[[]],", "1]")[: SIZE // 2] + b"1]",
    "JSON, expansion plays": lambda: filled(
        '{"games":[],"plays":[{"gameRefId":1,"expansionPlays":[', '{"gameRefId":1},', "1]}]}"
    ),
    "JSON, deep": lambda: filled("", "["),
    "XML, deep": lambda: filled("<items>", "<a>"),
    "XML, deep between items": lambda: filled("<items>", "<a>" * 1000 + "<item/>"),
    "XML, many entries": lambda: filled("<items>", "<a/>", "</items>"),
    "XML, full entries": lambda: filled("<items>", f"<item>{'<a/>' * 200_000}</item>", "</items>"),
    "XML, ampersands": lambda: filled("<items>", f"<a>{'&' * 100_000}</a>", "</items>"),
    "XML, zeros in an entity": lambda: filled("<items>", f"<a>&#{'0' * 500_000}</a>", "</items>"),
    "XML, pages": lambda: filled("", "<plays/>"),
}


def cost(command: str, path: Path) -> tuple[float, float, str]:
    """Seconds, megabytes, and the refusal if there was one."""
    arguments = [sys.executable, "-c", _MEASURED, command, str(path), "--json"]
    result = subprocess.run(arguments, capture_output=True, text=True, check=False, timeout=120)
    *message, figures = result.stderr.splitlines()
    assert result.returncode in (0, 1) and len(message) == result.returncode, result.stderr
    seconds, kilobytes = map(float, figures.split())
    return seconds, kilobytes * 1024 / 1e6, "".join(message).removeprefix(str(path)).lstrip(": ")


def main() -> None:
    word, worst = " ".join(sys.argv[1:]), []
    with scratch_folder() as folder:
        path = folder / "upload"
        for name, make in (HONEST | HOSTILE).items():
            if word not in name:
                continue
            path.write_bytes(make())
            # `stats` and `plays` share one reader; `deck` reads only tables, and at most 5 MB.
            commands = ["stats" if name.endswith(("XML", "games")) else "plays", *(["deck"] if "xlsx" in name else [])]
            for command in commands:
                seconds, megabytes, refusal = cost(command, path)
                size = path.stat().st_size / 1e6
                print(
                    f"{name} ({size:.2f} MB), {command}: {seconds:.1f} s, {megabytes:.0f} MB. {refusal[:70]}",
                    flush=True,
                )
                worst.append((seconds, megabytes))
    seconds, megabytes = map(max, zip(*worst, strict=True))
    verdict(f"at most {seconds:.1f} s of CPU", f"{MAX_SECONDS} s", seconds <= MAX_SECONDS)
    verdict(f"at most {megabytes:.0f} MB", f"{MAX_MEGABYTES} MB", megabytes <= MAX_MEGABYTES)


if __name__ == "__main__":
    main()
