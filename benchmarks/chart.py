"""The shelf chart against the same picture by plain pyplot. Run as `python -m benchmarks.chart`.

The peer has the same size and fonts, and uses `bar`, `legend`, `tight_layout` and `savefig`. Most of our time goes on
text and PNG encoding, which a small shelf needs as much as a large one.
"""

import argparse
import asyncio
import io
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import matplotlib
from matplotlib import pyplot
from matplotlib.patches import Patch

from benchmarks import synthetic
from benchmarks.harness import best_cpu_seconds, verdict
from bot.charts import canvas
from bot.charts.shelf import STUB, ShelfChart, draw_shelf, height, legend, ticks
from bot.runtime.processes import Result, Workers
from friendless.metrics import DEFAULT_RATE, EARNED
from friendless.shelf.report import report
from friendless.text import count
from friendless.wording import number

SIZES = (30, 100, 300, 1_000)
ROUNDS = 7


def plain_pyplot(chart: ShelfChart) -> bytes:
    """The same size, fonts, colours, scale and words, by the calls that pyplot's tutorial teaches."""
    plays = [plays for plays, games in chart.runs for _ in range(games)]
    total, most = len(plays), max(plays[0], EARNED)
    figure, axes = pyplot.subplots(figsize=(canvas.WIDTH, 5), dpi=canvas.DPI)
    figure.suptitle(f"{chart.owner}: {count(total, 'game')}", x=0.03, ha="left", size=20, weight="bold")
    axes.set_title(f"Friendless score {number(chart.friendless)}  ·  CFM {chart.cfm:,.2f}", loc="left", size=17)
    colours = [canvas.GREEN if each >= EARNED else canvas.BLUE if each else canvas.ORANGE for each in plays]
    axes.bar(range(total), [height(each, most) if each else -STUB for each in plays], 1, color=colours, align="edge")
    left, low = total - chart.forgiven, -STUB - 0.05
    if chart.forgiven:
        axes.plot([left, left, total, total], [low + 0.03, low, low, low + 0.03], color=canvas.PINK, linewidth=2.5)
    if chart.deciding_plays:
        axes.plot([left - 0.5] * 2, [height(chart.deciding_plays, most), 0.9], "o-", color=canvas.YELLOW, markevery=[0])
        label = f"Sets the score: {chart.deciding}, {count(chart.deciding_plays, 'play')}"
        axes.text(total, 0.93, label, color=canvas.YELLOW, ha="right")
    axes.set(xlim=(0, total), ylim=(low - 0.02, 1.03), xticks=[], ylabel="plays", axisbelow=True)
    axes.set_yticks([height(level, most) for level in ticks(most)], [str(level) for level in ticks(most)])
    axes.grid(axis="y")
    keys = [Patch(color=colour, label=words) for colour, words in legend(chart)]
    axes.legend(handles=keys, ncols=2, loc="upper center", bbox_to_anchor=(0.5, 0))
    figure.tight_layout()
    out = io.BytesIO()
    figure.savefig(out, format="png")
    pyplot.close(figure)
    return out.getvalue()


def chart_of(size: int, seed: int = 1) -> ShelfChart:
    return ShelfChart.of(report(synthetic.played_games(size, Random(seed)), DEFAULT_RATE, expansions=True), "Player")


def speed(pictures: Path | None) -> None:
    for size in SIZES:
        chart = chart_of(size)
        ours, plain = best_cpu_seconds(partial(draw_shelf, chart), partial(plain_pyplot, chart), rounds=ROUNDS)
        print(f"{size:,} games: {1000 * ours:.0f} ms, plain pyplot {1000 * plain:.0f} ms")
        verdict(f"{plain / ours:.1f}× as fast", "at least 3×", plain >= 3 * ours)
        if pictures:
            for draw in (draw_shelf, plain_pyplot):
                (pictures / f"{size}-{draw.__name__}.png").write_bytes(draw(chart))


class CountingWorkers(Workers):
    drawn = 0

    async def run(self, function: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
        self.drawn += 1
        return await super().run(function, *args, **kwargs)


async def reuse() -> None:
    workers = CountingWorkers(1)
    try:
        await asyncio.gather(*(workers.draw(draw_shelf, chart_of(300)) for _ in range(10)))
        unchanged, start = chart_of(300), time.perf_counter()
        await workers.draw(draw_shelf, unchanged)
        seconds = time.perf_counter() - start
        print(f"One shelf asked for ten times at once, and then again, which took {1000 * seconds:.2f} ms")
        verdict(f"drawn {count(workers.drawn, 'time')}", "once", workers.drawn == 1)
        before = workers.drawn
        await workers.draw(draw_shelf, chart_of(300, seed=2))
        verdict(f"a changed shelf drawn {count(workers.drawn - before, 'time')}", "once", workers.drawn - before == 1)
    finally:
        await workers.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="also save both sides' pictures there")
    matplotlib.use("agg")
    speed(parser.parse_args().pictures)
    asyncio.run(reuse())
