"""Every move can be made by touch, on every trio."""

import json
from functools import cache
from itertools import product

import pytest
from bs4 import BeautifulSoup

from games.drawing.svg import FINGER
from games.rules import ALL_TRIOS, PASS, TREE, Action, Face, Position, RuleSet
from games.table.grips import STAGE, grips
from games.table.offer import offer


def covers(box, x, y):
    return box.x <= x < box.x + box.width and box.y <= y < box.y + box.height


def has_room_for_a_finger(box, over):
    """Some finger-sized square of the box lies under none of the boxes drawn over it."""
    inside = (2, FINGER // 2, FINGER - 2)
    corners = product((box.x, box.x + box.width - FINGER), (box.y, box.y + box.height - FINGER))
    return min(box.width, box.height) >= FINGER - 1 and any(
        not any(covers(other, x + dx, y + dy) for other in over for dx in inside for dy in inside)
        for x, y in corners
    )


@pytest.mark.parametrize("rules", RuleSet)
def test_every_legal_move_of_every_roll_has_a_ghost(rules):
    @cache
    def by_touch(buttons):
        reached = set()
        for group in BeautifulSoup(buttons, "html.parser").select("fieldset"):
            moves = [button["value"] for button in group.select("button")]
            landings = [each for grip in json.loads(group["data-grips"]) for each in grip[3]]
            reached |= {moves[index] for index, _, ghost, _ in landings if ghost}
        return reached

    # Each trio is the own row, and is the House against rows that can and cannot do each action.
    stuck = [trio for trio in ALL_TRIOS if trio.text in ("LMS", "<L <M <S", "S M L")]
    pairs = [*product(ALL_TRIOS, stuck), *product(stuck, ALL_TRIOS)]
    for (own, house), roll in product(pairs, Face):
        position = Position(rules, house, (own,), to_move=1)
        legal = {str(move) for move in position.moves(roll) if move != PASS}
        if legal:
            assert by_touch(offer(position, roll).buttons) == legal


@pytest.mark.parametrize(("rules", "action"), list(product(RuleSet, Action)))
def test_every_piece_and_ghost_can_be_hit_by_a_finger_and_stays_on_the_stage(rules, action):
    for trio in ALL_TRIOS:
        found = grips(rules, action, trio)
        ghosts = ([each.box for each in grip.landings if each.ghost] for grip in found)
        for boxes in ([grip.box for grip in found], *ghosts):
            for i, box in enumerate(boxes):
                over = [o for j, o in enumerate(boxes) if j != i and o.width <= box.width]
                assert has_room_for_a_finger(box, over), (trio, box)
                assert box.x >= -STAGE / 2 - 1, trio
                assert box.x + box.width <= STAGE / 2 + 1, trio


def test_ghosts_stand_on_the_side_that_the_piece_falls_to():
    (grip,) = grips(RuleSet.BASIC, Action.TIP, TREE)
    sides = {str(landing.result): landing.box.x > 0 for landing in grip.landings}
    assert sides == {"<S <M <L": False, "L> M> S>": True}
