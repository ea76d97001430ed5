"""The geometry of charts. Everything is in percent of the plot, with y downwards.

Numbers leave here as text, because a template would write them with the reader's decimal mark.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.review import Review, Turn

MAX_TICKS = 7


class Band(NamedTuple):
    seat: int
    outline: str
    label_y: str


class Point(NamedTuple):
    number: int
    x: str
    y: str


class Mark(NamedTuple):
    seat: int
    x: str
    y: str


class ChanceChart:
    """Each seat's chance is the thickness of its band. The band of `reader` is the lowest."""

    def __init__(self, review: Review, reader: int, marked: Iterable[Turn]) -> None:
        self.review, self.marked = review, marked
        self.start = review.turns[0].number - 1
        self.step = 100 / len(review.turns)
        count = len(review.opening)
        self.bottom_to_top = [(reader - 1 + i) % count + 1 for i in range(count)]

    def bands(self) -> list[Band]:
        return [self._band(seat) for seat in self.bottom_to_top if self.review.opening[seat - 1]]

    def marks(self) -> list[Mark]:
        def mark(turn: Turn) -> Mark:
            top, bottom = self._edges(turn.entry.seat, turn.after)
            inner_edge = bottom if turn.entry.seat == self.bottom_to_top[-1] else top
            return Mark(turn.entry.seat, _text(self._x(turn.number)), _text(inner_edge))

        return list(map(mark, self.marked))

    def ticks(self) -> list[Point]:
        turns = len(self.review.turns)
        every = next(n for n in (1, 2, 5, 10, 20, 50, turns) if turns <= n * MAX_TICKS)
        numbers = range(self.start, self.start + turns + 1, every)
        return [Point(number, _text(self._x(number)), "100") for number in numbers]

    def _band(self, seat: int) -> Band:
        edges = [self._edges(seat, chances) for chances in self.review.course]
        tops = [(i * self.step, top) for i, (top, _) in enumerate(edges)]
        bottoms = [(i * self.step, bottom) for i, (_, bottom) in enumerate(edges)]
        top, bottom = edges[0]
        # The outer bands are named at the chart's edge, where they are seldom too thin for a label.
        outer = {self.bottom_to_top[0]: 88.0, self.bottom_to_top[-1]: 12.0}
        return Band(seat, _line(tops + bottoms[::-1]), _text(outer.get(seat, (top + bottom) / 2)))

    def _edges(self, seat: int, chances: Sequence[float]) -> tuple[float, float]:
        below = sum(
            chances[other - 1] for other in self.bottom_to_top[: self.bottom_to_top.index(seat)]
        )
        return 100 * (1 - below - chances[seat - 1]), 100 * (1 - below)

    def _x(self, number: int) -> float:
        return (number - self.start) * self.step


class TrendChart(NamedTuple):
    dots: list[Point]
    line: str


def trend_chart(values: Sequence[float], trend: Sequence[float]) -> TrendChart:
    """A dot for each value from 0 to 1, and a line through their moving average."""

    def places(shares: Sequence[float]) -> list[tuple[float, float]]:
        return [(100 * (i + 0.5) / len(shares), 100 * (1 - s)) for i, s in enumerate(shares)]

    dots = [Point(i, _text(x), _text(y)) for i, (x, y) in enumerate(places(values), 1)]
    return TrendChart(dots, _line(places(trend)))


def _line(places: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{_text(x)},{_text(y)}" for x, y in places)


def _text(value: float) -> str:
    return f"{round(value, 2) + 0:g}"
