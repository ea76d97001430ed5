"""The legal moves, as picture buttons grouped by action."""

import json
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.drawing import svg, words
from games.rules import PASS, Action, Face, Move, Position, RuleSet, Target, Trio
from games.table import pieces
from games.table.grips import Grip, Landing, grips
from games.table.parts import Blank, part, unindented

# The most buttons that can be told apart in one line on a phone.
_ONE_LINE = 5


class Offer(NamedTuple):
    buttons: SafeString
    instruction: str


def offer(position: Position, roll: Face) -> Offer:
    moves, language, wild = position.moves(roll), get_language(), roll is Face.WILD
    trios = {Target.OWN: position.trio(position.to_move), Target.HOUSE: position.house}
    kinds = [(a, t) for (a, t), _ in groupby(moves, lambda m: (m.action, m.target)) if a and t]
    kinds.sort(key=lambda kind: list(Action).index(kind[0]))
    actions, may_pass = tuple(dict.fromkeys(action for action, _ in kinds)), moves[-1] is PASS
    groups = (_group(position.rules, a, t, trios[t], may_pass, language) for a, t in kinds)
    buttons = part(
        "table/_offer.html",
        seat=position.to_move,
        actions=actions if wild else (),
        either_row=len(kinds) > len(actions),
        may_pass=may_pass,
        groups=Blank(SafeString("".join(groups))),
    )
    return Offer(buttons, words.why_the_house(roll) if may_pass else words.what_to_do(roll))


@lru_cache(maxsize=4096)
def _group(
    rules: RuleSet,
    action: Action,
    target: Target,
    trio: Trio,
    may_pass: bool,
    language: str,
) -> SafeString:
    """One action on one trio. Nothing else shapes it, so it is drawn once for all games."""
    results, attributes = touches(rules, action, trio)
    moves = [Move(action, target, result) for result in results]
    pictures = zip(moves, pieces.thumbnails(results), strict=True)
    context = {
        "action": action,
        "target": target,
        "crowded": len(moves) + may_pass > _ONE_LINE,
        "moves": [(move, words.move(move, trio), picture) for move, picture in pictures],
        **attributes,
    }
    return unindented(render_to_string("table/_move_group.html", context))


def touches(rules: RuleSet, action: Action, trio: Trio) -> tuple[list[Trio], dict[str, SafeString]]:
    """The results, in the order of their buttons, and the group's `grips` and `results` as JSON."""
    found = grips(rules, action, trio)
    results = list(dict.fromkeys(each.result for grip in found for each in grip.landings))
    return results, {
        "grips": _attribute([_grip_as_json(grip, trio, results) for grip in found]),
        "results": _attribute([svg.poses(result) for result in results]),
    }


def _grip_as_json(grip: Grip, trio: Trio, results: list[Trio]) -> dict[str, object]:
    resting = svg.poses(trio)
    return grip._asdict() | {
        "spread": {piece: pose for piece, pose in grip.spread.items() if pose != resting[piece]},
        "landings": [_landing_as_json(each, results.index(each.result)) for each in grip.landings],
    }


def _landing_as_json(landing: Landing, button: int) -> dict[str, object]:
    """It names its move by its button's place in the group, and leaves out what is usual."""
    usual = {"result": landing.result, "ghost": {}, **Landing._field_defaults}
    fields = {name: value for name, value in landing._asdict().items() if usual.get(name) != value}
    return {"button": button, **fields}


def _attribute(value: object) -> SafeString:
    """JSON for single quotes. It holds only numbers and our own names, so it needs no escaping."""
    return SafeString(compact_json(value))


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
