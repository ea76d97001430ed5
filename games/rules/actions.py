"""The five actions. Each is a function from a trio to the ways of doing it there."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from games.rules.trio import SIZES, Column, Facing, Trio


class RuleSet(StrEnum):
    BASIC = "basic"
    PUBLISHER = "publisher"


class Action(StrEnum):
    TIP = "TIP"
    HOP = "HOP"
    SWAP = "SWAP"
    AIM = "AIM"
    DIG = "DIG"


class Way(NamedTuple):
    """One way of doing an action: the pieces taken in hand, bottom first, and the result."""

    pieces: str
    result: Trio


def tip(trio: Trio) -> Iterator[Way]:
    for i, column in enumerate(trio.columns):
        if column.upright:
            for facing in (Facing.LEFT, Facing.RIGHT):
                # The top piece lands furthest along, so falling left reverses the order.
                fallen = [Column(piece, facing) for piece in column.pieces[::facing]]
                yield Way(column.pieces, Trio.of(_replace(trio.columns, i, *fallen)))


def hop(trio: Trio) -> Iterator[Way]:
    for i, column in enumerate(trio.columns):
        if not column.upright:
            continue
        for height in range(len(column.pieces)):
            staying, jumping = column.pieces[:height], column.pieces[height:]
            rest = _replace(trio.columns, i, *([Column(staying)] if staying else []))
            for gap in range(len(rest) + 1):
                yield Way(jumping, Trio.of(_insert(rest, gap, Column(jumping))))
            for j, below in enumerate(rest):
                yield Way(jumping, Trio.of(_replace(rest, j, Column(below.pieces + jumping))))


def swap(trio: Trio) -> Iterator[Way]:
    for a, b in combinations(SIZES, 2):
        trade = str.maketrans(a + b, b + a)
        traded = [column.pieces.translate(trade) for column in trio.columns]
        columns = [
            Column(pieces, trio.column(pieces).facing) if len(pieces) == 1 else Column(pieces)
            for pieces in traded
        ]
        yield Way(a + b, Trio.of(columns))


def aim(trio: Trio) -> Iterator[Way]:
    for i, column in enumerate(trio.columns):
        if not column.stacked:
            for facing in Facing:
                turned = Column(column.pieces, facing)
                yield Way(column.pieces, Trio.of(_replace(trio.columns, i, turned)))


def dig(trio: Trio, rules: RuleSet) -> Iterator[Way]:
    for i, (piece, facing) in enumerate(trio.columns):
        if facing is Facing.UP:
            continue
        rest = _replace(trio.columns, i)
        if rules == RuleSet.BASIC:
            first, last = 0, len(rest)
        else:
            first, last = (0, i) if facing is Facing.LEFT else (i, len(rest))
        for gap in range(first, last + 1):
            yield Way(piece, Trio.of(_insert(rest, gap, Column(piece))))
        for j in range(first, last):
            yield Way(piece, Trio.of(_replace(rest, j, Column(piece + rest[j].pieces))))


@cache
def ways(rules: RuleSet, action: Action, trio: Trio) -> tuple[Way, ...]:
    """Every way of doing the action that changes the trio. Two ways may share a result."""
    actions: dict[Action, Callable[[Trio], Iterator[Way]]] = {
        Action.TIP: tip,
        Action.HOP: hop,
        Action.SWAP: swap,
        Action.AIM: aim,
        Action.DIG: partial(dig, rules=RuleSet(rules)),
    }
    return tuple(way for way in actions[Action(action)](trio) if way.result != trio)


def _replace(row: tuple[Column, ...], index: int, *columns: Column) -> tuple[Column, ...]:
    return (*row[:index], *columns, *row[index + 1 :])


def _insert(row: tuple[Column, ...], gap: int, column: Column) -> tuple[Column, ...]:
    return (*row[:gap], column, *row[gap:])
