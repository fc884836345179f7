"""Box art for the sample games, drawn here."""

import colorsys
import io
from collections.abc import Iterable
from random import Random

from PIL import Image, ImageDraw, ImageFont

from friendless.shelf.games import Game

_SIDE = 160


def address_of(game_id: int) -> str:
    """The bot takes box art only from BGG's host. Nothing is at this address: the demo's page supplies it."""
    return f"https://cf.geekdo-images.com/friendless-sample/{game_id}.png"


def assets(games: Iterable[Game]) -> dict[str, tuple[str, bytes]]:
    return {game.image: (f"{game.id}.png", draw(game)) for game in games if game.image}


def draw(game: Game) -> bytes:
    """A sun over three ranges of hills, under the title."""
    random = Random(game.id)
    hue = random.random()

    def shade(lightness: float, turn: float = 0) -> tuple[int, ...]:
        return tuple(round(255 * part) for part in colorsys.hls_to_rgb((hue + turn) % 1, lightness, 0.55))

    box = Image.new("RGB", (_SIDE, _SIDE), shade(0.85))
    pen = ImageDraw.Draw(box)
    sun = random.randint(20, 100)
    pen.ellipse((sun, 62, sun + 44, 106), shade(0.62, 0.45))
    for height, lightness in ((100, 0.55), (120, 0.4), (140, 0.25)):
        ridge = [(x, height + random.randint(-14, 10)) for x in range(0, _SIDE + 1, 32)]
        pen.polygon([*ridge, (_SIDE, _SIDE), (0, _SIDE)], shade(lightness))
    title = game.name.replace(" ", "\n", 1)
    pen.multiline_text((_SIDE / 2, 8), title, shade(0.15), ImageFont.load_default(22), anchor="ma", align="center")
    png = io.BytesIO()
    box.save(png, "PNG")
    return png.getvalue()
