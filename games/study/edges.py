"""For the reason `later`: something on the table in which the better move is ahead.

It is a fact about the two moves that a player can check, though it need not be the whole cause.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from games.reasons import Comparison, Outlook
from games.review import TIE
from games.rules import Face, Move, Position, Target, Trio
from games.solver import Option, ranked
from games.solver.distance import distance, shortest_way
from games.table.board import HOUSE


class Kind(StrEnum):
    """In the order in which they are tried."""

    SHORTER_WAY = auto()
    THEIR_LONGER_WAY = auto()
    ROLLS_THAT_LEAD_ON = auto()
    ROLLS_FOR_THE_HOUSE = auto()
    THEIR_CHANGE = auto()
    YOUR_ROLL = auto()
    THEIR_ROLL = auto()
    THE_WAY = auto()


class Step(NamedTuple):
    """A die, and a row as that leaves it."""

    face: Face
    row: str
    trio: Trio


class Edge(NamedTuple):
    """Each pair is for the worse move, then the better one."""

    kind: Kind
    lines: tuple[list[Step], ...]
    faces: tuple[tuple[Face, ...], ...] = ((), ())  # the rolls that it counts
    face: Face | None = None  # the one roll that it is about


def edge(comparison: Comparison) -> Edge:
    return next(_edges(comparison))


def _edges(comparison: Comparison) -> Iterator[Edge]:
    worse, better = both = comparison.worse, comparison.better
    mover, rival = worse.mover, worse.after.to_move
    ways = tuple(_way(each.after, mover) for each in both)
    if len(ways[1]) < len(ways[0]):
        yield Edge(Kind.SHORTER_WAY, ways)
    theirs = tuple(_way(each.after, rival) for each in both)
    if len(theirs[1]) > len(theirs[0]):
        yield Edge(Kind.THEIR_LONGER_WAY, theirs)
    leading_on = tuple(_faces(each, _leads_on) for each in both)
    if len(ways[1]) == len(ways[0]) and len(leading_on[1]) > len(leading_on[0]):
        yield Edge(Kind.ROLLS_THAT_LEAD_ON, ways, leading_on)
    for_the_house = tuple(_faces(each, _changes_the_house) for each in both)
    if len(for_the_house[1]) > len(for_the_house[0]):
        yield Edge(Kind.ROLLS_FOR_THE_HOUSE, ways, for_the_house)
    reply = _best_roll(Kind.THEIR_ROLL, worse, better, rival)
    if reply and reply.lines[0] and reply.lines[0][0].row == HOUSE:
        yield reply._replace(kind=Kind.THEIR_CHANGE)
    yield _best_roll(Kind.YOUR_ROLL, worse, better, mover) or reply or Edge(Kind.THE_WAY, ways)


def _way(position: Position, seat: int) -> list[Step]:
    moves = shortest_way(position.rules, position.trio(seat), position.house)
    return [Step(Face(m.action), str(seat), m.result) for m in moves if m.action and m.result]


def _faces(outlook: Outlook, allows: Callable[[Position, Move], bool]) -> tuple[Face, ...]:
    """The mover's next rolls that offer such a move, if the House stays as it is."""
    turn = replace(outlook.after, to_move=outlook.mover)
    return tuple(face for face in Face if any(allows(turn, move) for move in turn.moves(face)))


def _changes_the_house(turn: Position, move: Move) -> bool:
    return move.target is Target.HOUSE


def _leads_on(turn: Position, move: Move) -> bool:
    after, before = (
        distance(turn.rules, each.trio(turn.to_move), each.house)
        for each in (turn.after(move), turn)
    )
    return after < before


def _best_roll(kind: Kind, worse: Outlook, better: Outlook, roller: int) -> Edge | None:
    """The roller's face with which the better move gains most, if it gains with any."""
    mover = worse.mover
    turns = [replace(each.after, to_move=roller) for each in (worse, better)]
    replies: dict[Face, list[Option]] = {}
    for face in Face:
        best = [option for turn in turns for option in ranked(worse.table, turn, face)[:1]]
        if len(best) == 2:
            replies[face] = best

    def gain(face: Face) -> float:
        return replies[face][1].chances[mover - 1] - replies[face][0].chances[mover - 1]

    face = max(replies, key=gain)  # SWAP can always be played, so there is one.
    if gain(face) <= TIE:
        return None

    def line(turn: Position, move: Move) -> list[Step]:
        after, row = turn.after(move), HOUSE if move.target is Target.HOUSE else str(roller)
        first = [Step(face, row, move.result)] if move.result else []
        return first + ([] if after.winners else _way(after, mover))

    lines = tuple(line(turn, each.move) for turn, each in zip(turns, replies[face], strict=True))
    return Edge(kind, lines, face=face)
