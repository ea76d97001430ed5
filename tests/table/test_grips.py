"""Every move can be made by touch, on every trio."""

import json
import re
from functools import cache
from itertools import product

import pytest
from bs4 import BeautifulSoup

from games.drawing import svg
from games.drawing.svg import FINGER
from games.rules import ALL_TRIOS, PASS, TREE, Action, Face, Position, RuleSet
from games.table import pieces
from games.table.grips import HEADROOM, WIDEST, Box, grips
from games.table.offer import offer

EVERY_ACTION = pytest.mark.parametrize(("rules", "action"), list(product(RuleSet, Action)))


def covers(box, x, y):
    return box.x <= x < box.x + box.width and box.y <= y < box.y + box.height


def overlap(a, b):
    """By more than rounding explains."""
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
    return min(across, down) > 1


def has_room_for_a_finger(box, over):
    """Some finger-sized square of the box lies under none of the boxes drawn over it."""
    inside = (2, FINGER // 2, FINGER - 2)
    corners = product((box.x, box.x + box.width - FINGER), (box.y, box.y + box.height - FINGER))
    return min(box.width, box.height) >= FINGER - 1 and any(
        not any(covers(other, x + dx, y + dy) for other in over for dx in inside for dy in inside)
        for x, y in corners
    )


def columns_while_held(trio, grip):
    """The box round each column, where the spread has put it."""
    for column, x in zip(trio.columns, svg.middles(trio), strict=True):
        rest, now = svg.poses(trio)[column.pieces[0]], grip.spread[column.pieces[0]]
        width, height = svg.width(column), pieces.height(column)
        yield Box(x + now.x - rest.x - width / 2, now.y - rest.y - height, width, height)


@pytest.mark.parametrize("rules", RuleSet)
@pytest.mark.search
def test_every_legal_move_of_every_roll_has_a_landing(rules):
    @cache
    def in_group(markup):
        group = BeautifulSoup(markup, "html.parser").fieldset
        moves = [button["value"] for button in group.select("button")]
        found = json.loads(group["data-grips"])
        return {moves[each["button"]] for grip in found for each in grip["landings"]}

    def by_touch(buttons):
        return set().union(*map(in_group, re.findall("<fieldset.*?</fieldset>", buttons, re.S)))

    # Each trio is the own row, and is the House against rows that can and cannot do each action.
    stuck = [trio for trio in ALL_TRIOS if trio.text in ("LMS", "<L <M <S", "S M L")]
    pairs = [*product(ALL_TRIOS, stuck), *product(stuck, ALL_TRIOS)]
    for (own, house), roll in product(pairs, Face):
        position = Position(rules, house, (own,), to_move=1)
        legal = {str(move) for move in position.moves(roll) if move != PASS}
        if legal:
            assert by_touch(offer(position, roll).buttons) == legal


@EVERY_ACTION
def test_every_piece_has_room_for_a_finger_and_is_picked_up_at_its_centre(rules, action):
    for trio in ALL_TRIOS:
        boxes = [grip.box for grip in grips(rules, action, trio)]
        for box in boxes:
            over = [other for other in boxes if other is not box and other.width <= box.width]
            assert has_room_for_a_finger(box, over), (trio, box)
            centre = box.x + box.width / 2, box.y + box.height / 2
            assert not any(covers(other, *centre) for other in over), (trio, box)


@EVERY_ACTION
def test_a_landing_covers_no_piece_and_no_other_landing_and_stays_on_the_stage(rules, action):
    for trio in ALL_TRIOS:
        for grip in grips(rules, action, trio):
            boxes = [landing.box for landing in grip.landings]
            for box in boxes:
                others = [*columns_while_held(trio, grip), *(b for b in boxes if b is not box)]
                assert not any(overlap(box, other) for other in others), (trio, box)
                assert box.width >= FINGER
                assert box.height >= FINGER - 1 or box.y == -HEADROOM
                assert -WIDEST / 2 - 1 <= box.x <= WIDEST / 2 + 1 - box.width, trio


def test_landings_are_on_the_side_that_the_piece_falls_to():
    (grip,) = grips(RuleSet.BASIC, Action.TIP, TREE)
    sides = {str(each.result): (each.box.x > 0, each.arrow) for each in grip.landings}
    assert sides == {"<S <M <L": (False, "left"), "L> M> S>": (True, "right")}
