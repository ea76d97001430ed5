"""A table as a PNG, for the preview of a link.

It shows no names: no one font has every script, so they are left to the page's title.
"""

import math
from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageFont

from games.drawing import art, svg
from games.rules import SIZES, Trio

WIDTH, HEIGHT = 1200, 630
HOUSE = "house"
# The colours of tokens.css. A seat's are for its small, medium and large pieces.
SHADES = {
    "1": ("#ffb0a3", "#fa7160", "#d92b2b"),
    "2": ("#a3d0ff", "#5ca3ff", "#2169db"),
    "3": ("#ffe566", "#f7ae12", "#c26c00"),
    "4": ("#dfb5ff", "#bb7ff7", "#8f43db"),
    HOUSE: ("#fefdfa", "#aeaa9f", "#6b6963"),
}
COLOURS = {
    "ground": "#17432f",
    "ground-light": "#20573e",
    "ground-deep": "#0f2c20",
    "leaf": "#2b6b49",
    "wood": "#c48f55",
    "wood-dark": "#7d4f2a",
    "roof": "#a85b35",
    "cream": "#fdf9ec",
    "lamplight": "#f9e4b0",
    "gold": "#ffd159",
    "piece-edge": "#161a17",
}

# Pillow draws jagged edges, so everything is drawn larger and then reduced.
_OVERSAMPLE = 3
_PIXELS_PER_UNIT = 0.72
_ROW_SIZE = 372, 228
_ROW_FLOOR = 218
# Where the middle of each row meets the ground, by the number of players.
_HOUSE_PLACE = 600, 440
_PLACES = {
    2: [(195, 500), (1005, 500)],
    3: [(195, 560), (195, 280), (1005, 440)],
    4: [(195, 560), (195, 280), (1005, 280), (1005, 560)],
}


@lru_cache(maxsize=128)
def table_png(house: Trio, trios: tuple[Trio, ...], winners: tuple[int, ...] = ()) -> bytes:
    """The House between the players' rows, with a gold shelf under each winner's."""
    image = _scenery().copy()
    pen = ImageDraw.Draw(image)
    rows = [(HOUSE, house, _HOUSE_PLACE)]
    for seat, (trio, (x, y)) in enumerate(zip(trios, _PLACES[len(trios)], strict=True), start=1):
        shelf = COLOURS["gold" if seat in winners else "ground-deep"]
        pen.rounded_rectangle((x - 172, y, x + 172, y + 14), 7, fill=shelf)
        rows.append((str(seat), trio, (x, y)))
    for key, trio, (x, y) in rows:
        row = _row(trio, key)
        image.paste(row, (x - row.width // 2, y - _ROW_FLOOR), row)
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


@cache
def _scenery() -> Image.Image:
    image = Image.new("RGB", (WIDTH * _OVERSAMPLE, HEIGHT * _OVERSAMPLE), COLOURS["ground"])
    pen = ImageDraw.Draw(image)

    def scaled(*numbers: int) -> list[int]:
        return [number * _OVERSAMPLE for number in numbers]

    for x, y, radius in [(450, 130, 150), (750, 130, 150), (600, 70, 170)]:
        pen.circle(scaled(x, y), radius * _OVERSAMPLE, fill=COLOURS["ground-light"])
    for x, y, radius in [(470, 130, 85), (730, 130, 85), (600, 80, 105)]:
        pen.circle(scaled(x, y), radius * _OVERSAMPLE, fill=COLOURS["leaf"])
    shapes = [
        ("wood-dark", (562, 460, 638, 460, 632, 580, 664, 630, 536, 630, 568, 580)),
        ("wood-dark", (450, 460, 490, 460, 600, 540, 710, 460, 750, 460, 600, 580)),
        ("wood-dark", (400, 200, 800, 200, 800, 440, 400, 440)),
        ("lamplight", (416, 200, 784, 200, 784, 440, 416, 440)),
        ("roof", (600, 70, 835, 190, 835, 208, 365, 208, 365, 190)),
    ]
    for colour, corners in shapes:
        pen.polygon(scaled(*corners), fill=COLOURS[colour])
    pen.rounded_rectangle(scaled(382, 440, 818, 464), 6 * _OVERSAMPLE, fill=COLOURS["wood"])
    font = ImageFont.load_default(46 * _OVERSAMPLE)
    x, y = scaled(600, 186)
    pen.text((x, y), "Treehouse", COLOURS["cream"], font, anchor="ms", stroke_width=_OVERSAMPLE)
    return image.reduce(_OVERSAMPLE)


def _row(trio: Trio, seat: str) -> Image.Image:
    width, height = _ROW_SIZE
    image = Image.new("RGBA", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    for size, pose in svg.poses(trio).items():
        _draw_piece(ImageDraw.Draw(image), size, pose, SHADES[seat][SIZES.index(size)])
    return image.reduce(_OVERSAMPLE)


def _draw_piece(pen: ImageDraw.ImageDraw, size: str, pose: svg.Pose, shade: str) -> None:
    shape, scale = art.piece_shape(size), _PIXELS_PER_UNIT * _OVERSAMPLE
    sine, cosine = math.sin(math.radians(pose.angle)), math.cos(math.radians(pose.angle))
    left, top = _ROW_SIZE[0] / 2 * _OVERSAMPLE, _ROW_FLOOR * _OVERSAMPLE

    def placed(points: list[art.Point]) -> list[tuple[float, float]]:
        turned = [(x * cosine - y * sine, x * sine + y * cosine) for x, y in points]
        return [(left + (pose.x + x) * scale, top + (pose.y + y) * scale) for x, y in turned]

    edge, outline = COLOURS["piece-edge"], placed(shape.outline)
    pen.polygon(outline, fill=shade)
    pen.polygon(placed(shape.lit_facet), fill=_mixed(shade, 255, 0.3))
    pen.polygon(placed(shape.shaded_facet), fill=_mixed(shade, 0, 0.17))
    pen.line(outline + outline[:2], edge, round(art.OUTLINE_WIDTH * scale), joint="curve")
    for pip in placed(shape.pips):
        pen.circle(pip, art.PIP_WIDTH / 2 * scale, fill="#fff" if size == "L" else edge)


def _mixed(colour: str, grey: int, share: float) -> tuple[int, ...]:
    return tuple(round(part + (grey - part) * share) for part in ImageColor.getrgb(colour))
