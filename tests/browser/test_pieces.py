"""All 204 trios can be told apart as thumbnails, by the pixels that a browser paints."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from games.drawing import svg
from games.drawing.picture import SHADES
from games.rules import ALL_TRIOS

# The smallest that the site draws a trio, on a screen of one pixel to the CSS pixel.
WIDTH, HEIGHT, COLUMNS = 56, 36, 17
# A pixel counts as different when its grey differs by this much, of 255.
CLEARLY = 40
AT_LEAST = 20

SHOW = """([drawings, classes, width, height, columns]) => {
    const sheet = Object.assign(document.createElement("div"), { id: "sheet", className: classes });
    sheet.style.cssText = `position: fixed; top: 0; display: grid; background: var(--card);
        grid: auto-flow ${height}px / repeat(${columns}, ${width}px)`;
    sheet.innerHTML = drawings;
    document.querySelector("#sheet")?.remove();
    document.body.append(sheet);
}"""


def grey_thumbnails(page, classes):
    drawings = "".join(map(svg.drawing, ALL_TRIOS))
    page.evaluate(SHOW, [drawings, classes, WIDTH, HEIGHT, COLUMNS])
    box = {"x": 0, "y": 0, "width": WIDTH * COLUMNS, "height": HEIGHT * len(ALL_TRIOS) // COLUMNS}
    sheet = np.asarray(Image.open(BytesIO(page.screenshot(clip=box))).convert("L"), dtype=np.int16)
    return sheet.reshape(-1, HEIGHT, COLUMNS, WIDTH).swapaxes(1, 2).reshape(len(ALL_TRIOS), -1)


def closest_pair(thumbnails):
    """The number of pixels in which the two most alike differ, and which two they are."""
    trios, pairs = list(map(str, ALL_TRIOS)), []
    for first, thumbnail in enumerate(thumbnails[:-1]):
        counts = (abs(thumbnails[first + 1 :] - thumbnail) >= CLEARLY).sum(axis=1)
        pairs.append((int(counts.min()), trios[first], trios[first + 1 + counts.argmin()]))
    return min(pairs)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_two_trios_look_alike_even_in_grey(visit, scheme):
    page = visit("/rules/", viewport={"width": 1000, "height": 480}, color_scheme=scheme)
    closest = min(
        (*closest_pair(grey_thumbnails(page, f"seat-{seat} {ground}")), seat, ground)
        for seat in ("1", "2", "3", "4", "house")
        for ground in ("on-paper", "on-table")
    )
    print(f"The closest pair, {scheme}: {closest}")
    assert closest[0] >= AT_LEAST, closest


def test_other_engines_paint_each_size_in_its_seats_shade(engine, server):
    engine.open(f"{server.url}/rules/")
    shot = Image.open(BytesIO(engine.driver.get_screenshot_as_png())).convert("RGB")
    painted = {colour for count, colour in shot.getcolors(1 << 24) if count > 20}
    assert set(map(ImageColor.getrgb, SHADES["1"] + SHADES["house"])) <= painted
