"""Three pyramids in a row, and their notation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import permutations, product
from typing import NamedTuple

SIZES = "SML"


class Facing(IntEnum):
    LEFT = -1
    UP = 0
    RIGHT = 1


class Column(NamedTuple):
    """One piece, or an upright stack. `pieces` runs from bottom to top."""

    pieces: str
    facing: Facing = Facing.UP

    @property
    def upright(self) -> bool:
        return self.facing is Facing.UP

    @property
    def stacked(self) -> bool:
        return len(self.pieces) > 1

    def __str__(self) -> str:
        if self.upright:
            return self.pieces
        return f"<{self.pieces}" if self.facing is Facing.LEFT else f"{self.pieces}>"


@dataclass(frozen=True, slots=True, repr=False)
class Trio:
    """A row of the three sizes. Two trios are equal when their notation is."""

    text: str
    columns: tuple[Column, ...] = field(compare=False)

    @staticmethod
    def of(columns: Iterable[Column]) -> "Trio":
        return Trio.parse(" ".join(map(str, columns)))

    @staticmethod
    def parse(text: str) -> "Trio":
        try:
            return _BY_TEXT[text]
        except KeyError:
            raise ValueError(
                f"{text!r:.40} is not a trio: write S, M and L once each, as in '<L SM'"
            ) from None

    def index(self, piece: str) -> int:
        """Which column, counted from the left, holds this piece."""
        return next(i for i, column in enumerate(self.columns) if piece in column.pieces)

    def column(self, piece: str) -> Column:
        return self.columns[self.index(piece)]

    def mirrored(self) -> "Trio":
        return Trio.of(Column(pieces, Facing(-facing)) for pieces, facing in self.columns[::-1])

    def renamed(self, sizes: str) -> "Trio":
        """The same shape, with S, M and L replaced by the three letters of `sizes`."""
        return Trio.parse(self.text.translate(str.maketrans(SIZES, sizes)))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Trio.parse({self.text!r})"


def _every_row() -> Iterator[tuple[Column, ...]]:
    for a, b, c in permutations(SIZES):
        for groups in ([a + b + c], [a + b, c], [a, b + c], [a, b, c]):
            yield from product(*map(_every_column, groups))


def _every_column(pieces: str) -> list[Column]:
    return [Column(pieces, facing) for facing in Facing] if len(pieces) == 1 else [Column(pieces)]


ALL_TRIOS = tuple(Trio(" ".join(map(str, row)), row) for row in _every_row())
_BY_TEXT = {trio.text: trio for trio in ALL_TRIOS}

TREE = Trio.parse("LMS")
OPENING_HOUSE = Trio.parse("<L S M>")
