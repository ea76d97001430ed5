"""The legal moves, as picture buttons grouped by action."""

import json
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.drawing import svg, words
from games.drawing.parts import Blank, part
from games.rules import PASS, Action, Face, Move, Position, RuleSet, Target, Trio
from games.table.grips import Grip, grips


class Offer(NamedTuple):
    buttons: SafeString
    instruction: str


def offer(position: Position, roll: Face, rerolls: str = "") -> Offer:
    moves, language = position.moves(roll), get_language()
    trios = {Target.OWN: position.trio(position.to_move), Target.HOUSE: position.house}
    kinds = [(a, t) for (a, t), _ in groupby(moves, lambda m: (m.action, m.target)) if a and t]
    kinds.sort(key=lambda kind: list(Action).index(kind[0]))
    groups = (_group(position.rules, a, t, trios[t], language) for a, t in kinds)
    may_pass = moves[-1] is PASS
    buttons = part(
        "table/_offer.html",
        seat=position.to_move,
        actions=tuple(dict.fromkeys(a for a, _ in kinds)) if roll is Face.WILD else (),
        may_pass=may_pass,
        rerolls=rerolls,
        groups=Blank(SafeString("".join(groups))),
    )
    return Offer(buttons, words.why_the_house(roll) if may_pass else words.instruction(roll))


@lru_cache(maxsize=4096)
def _group(rules: RuleSet, action: Action, target: Target, trio: Trio, language: str) -> SafeString:
    """One action on one trio. Nothing else shapes it, so it is drawn once for all games."""
    touches = grips(rules, action, trio)
    results = list(dict.fromkeys(each.result for grip in touches for each in grip.landings))
    moves = [Move(action, target, result) for result in results]
    context = {
        "action": action,
        "target": target,
        "moves": [(move, words.move(move, trio)) for move in moves],
        "grips": compact_json([_as_json(grip, trio, results) for grip in touches]),
    }
    return SafeString(render_to_string("table/_move_group.html", context).strip())


def _as_json(grip: Grip, trio: Trio, results: list[Trio]) -> list[object]:
    """As arrays, to stay small. A landing names its move by its button's place in the group."""
    resting = svg.poses(trio)
    slid = {piece: pose.x for piece, pose in grip.spread.items() if pose != resting[piece]}
    landings = [[results.index(result), *rest] for result, *rest in grip.landings]
    return [grip.pieces, grip.box, slid, landings]


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
