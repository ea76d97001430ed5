"""Setting up a position by touch. Any piece can be put anywhere in its row, and be turned.

Putting a piece is a hop if it stands and a dig if it lies, so the table's own grips serve.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.drawing import words
from games.rules import Action, Move, RuleSet, Target, Trio, ways
from games.table import pieces
from games.table.board import Row
from games.table.offer import touches


class Turning(NamedTuple):
    result: Trio
    text: str
    picture: SafeString


def controls(rows: Sequence[Row]) -> SafeString:
    """The inside of a form that sends `put`: a row's key, a space, and its new trio."""
    drawn = [_for_row(row.key, row.trio, get_language()) for row in rows]
    groups = SafeString("".join(placing for placing, _ in drawn))
    turnings = SafeString("".join(turning for _, turning in drawn))
    return render_to_string("table/_offer.html", {"seat": 1, "groups": groups}) + turnings


@lru_cache(maxsize=256)
def _for_row(key: str, trio: Trio, language: str) -> tuple[SafeString, SafeString]:
    groups = [(a, *touches(RuleSet.BASIC, a, trio)) for a in (Action.HOP, Action.DIG)]
    columns = [(column.pieces, _turnings(trio, column.pieces)) for column in trio.columns]
    context = {"key": key, "groups": groups, "columns": columns}
    return (
        render_to_string("study/analysis/_placing.html", context),
        render_to_string("study/analysis/_turning.html", context),
    )


def _turnings(trio: Trio, column: str) -> list[Turning]:
    """A single piece takes another orientation. A stack falls over."""
    action = Action.TIP if len(column) > 1 else Action.AIM
    results = [way.result for way in ways(RuleSet.BASIC, action, trio) if way.pieces == column]
    return [
        Turning(result, words.move(Move(action, Target.OWN, result), trio), picture)
        for result, picture in zip(results, pieces.thumbnails(results), strict=True)
    ]
