from itertools import pairwise

import pytest

from games.drawing import svg
from games.rules import ALL_TRIOS, Trio


def test_no_two_trios_are_drawn_alike():
    assert len({svg.drawing(trio) for trio in ALL_TRIOS}) == len(ALL_TRIOS)


def test_every_trio_fits_the_one_frame():
    for trio in ALL_TRIOS:
        assert sum(map(svg.room, trio.columns)) <= svg.ROW_WIDTH
        for piece, pose in svg.poses(trio).items():
            assert -pose.y + svg.HEIGHT[piece] / 2 <= svg.ROW_HEIGHT


@pytest.mark.parametrize("stack", ["LMS", "LSM", "MLS", "MSL", "SLM", "SML"])
def test_each_piece_of_a_stack_shows_its_pips_and_none_pokes_through(stack):
    for (below, low), (above, high) in pairwise(zip(stack, svg.lifts(stack), strict=True)):
        assert high - low >= 35
        assert high + svg.HEIGHT[above] > low + svg.HEIGHT[below]


def test_a_mirrored_trio_is_drawn_mirrored():
    trio = Trio.parse("<L S M>")
    mirrored = {piece: (-x, y, -angle) for piece, (x, y, angle) in svg.poses(trio).items()}
    assert svg.poses(trio.mirrored()) == mirrored
