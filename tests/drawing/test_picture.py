import re
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from games.drawing import picture
from games.rules import Trio
from tests.servers import CHECKOUT

TREE, HOUSE = Trio.parse("LMS"), Trio.parse("<L S M>")


def colours(png):
    image = Image.open(BytesIO(png))
    assert image.size == (1200, 630)
    return {colour for count, colour in image.getcolors(1 << 24) if count > 200}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_seat_at_the_table_is_drawn_and_no_other(players):
    shown = colours(picture.table_png(HOUSE, (TREE,) * players))
    seats = {key for key, shades in picture.SHADES.items() if ImageColor.getrgb(shades[2]) in shown}
    assert seats == {"house", *"1234"[:players]}


def test_only_a_winner_gets_a_gold_shelf():
    gold = ImageColor.getrgb(picture.COLOURS["gold"])
    assert gold in colours(picture.table_png(HOUSE, (HOUSE, TREE), (1,)))
    assert gold not in colours(picture.table_png(HOUSE, (TREE, TREE)))


def test_the_colours_are_those_of_the_pages():
    css = (CHECKOUT / "games/web/static/web/css/tokens.css").read_text()
    for name, colour in picture.COLOURS.items():
        assert re.search(f"--{name}: (#\\w+)", css)[1] == colour
    for seat, shades in picture.SHADES.items():
        rule = re.search(rf"\.seat-{seat} {{(.*?)}}", css, re.S)[1]
        assert tuple(re.findall(r"#\w+", rule)) == shades[::-1]
