"""A finished game, split into what the dice did and what the players did."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from games.rules import Face, Move, Position
from games.solver import Chances, Table, chances, ranked

# Chances this close are equal: the tables are no finer.
TIE = 1e-8
# The least error that is a mistake, and the least luck, good or bad, that is a swing.
MISTAKE, SWING = 0.03, 0.15


class Entry(NamedTuple):
    """One entry of a history. Leaving has no move, and leaving out of turn no roll either."""

    position: Position
    seat: int
    roll: Face | None
    move: Move | None


@dataclass(frozen=True, slots=True)
class Turn:
    """An entry, with everyone's chances before the roll, with its best move, and afterwards."""

    number: int  # from 1, as in the record
    entry: Entry
    best: Move | None
    before: Chances
    rolled: Chances
    after: Chances
    stake: float  # the best move's chance minus the worst one's

    @property
    def luck(self) -> float:
        return self.rolled[self.entry.seat - 1] - self.before[self.entry.seat - 1]

    @property
    def error(self) -> float:
        if self.entry.move is None:
            return 0.0
        return self.rolled[self.entry.seat - 1] - self.after[self.entry.seat - 1]


class Balance(NamedTuple):
    """How one seat got from its opening chance to its result. The terms add up to the result."""

    opening: float
    own_rolls: float
    other_rolls: float
    own_moves: float
    other_moves: float
    leaving: float

    @property
    def luck(self) -> float:
        return self.own_rolls + self.other_rolls


@dataclass(frozen=True, slots=True)
class Review:
    opening: Chances
    turns: tuple[Turn, ...]

    @property
    def exact(self) -> bool:
        return len(self.opening) == 2

    @property
    def course(self) -> list[Chances]:
        """The chances after each number of entries, from 0."""
        return [self.opening, *(turn.after for turn in self.turns)]

    def balance(self, seat: int) -> Balance:
        i = seat - 1
        own = [turn for turn in self.turns if turn.entry.seat == seat]
        others = [turn for turn in self.turns if turn.entry.seat != seat]

        def rolls(turns: Iterable[Turn]) -> float:
            return fsum(turn.rolled[i] - turn.before[i] for turn in turns)

        def moves(turns: Iterable[Turn]) -> float:
            return fsum(turn.after[i] - turn.rolled[i] for turn in turns if turn.entry.move)

        leaving = fsum(turn.after[i] - turn.rolled[i] for turn in self.turns if not turn.entry.move)
        return Balance(
            self.opening[i], rolls(own), rolls(others), moves(own), moves(others), leaving
        )

    def skill(self, seat: int) -> float:
        """A two-player game's result with the dice taken out. 0.5 is level with the opponent."""
        balance = self.balance(seat)
        return 0.5 + balance.own_moves + balance.other_moves + balance.leaving

    def stake(self, seat: int) -> float:
        """All the chance that hung on this seat's choices."""
        return fsum(turn.stake for turn in self.turns if turn.entry.seat == seat)

    def accuracy(self, seat: int) -> float | None:
        return accuracy(-self.balance(seat).own_moves, self.stake(seat))

    def mistakes(self, seat: int) -> list[Turn]:
        """The worst first."""
        costly = (turn for turn in self.turns if turn.entry.seat == seat and turn.error >= MISTAKE)
        return sorted(costly, key=lambda turn: -turn.error)


def accuracy(error: float, stake: float) -> float | None:
    """1 for always the best move, 0 for always the worst, and None if no choice mattered."""
    return max(0.0, 1 - error / stake) if stake > TIE else None


def review(
    table: Table, opening: Position, entries: Iterable[Entry], first_number: int = 1
) -> Review:
    turns = (
        review_turn(table, number, entry) for number, entry in enumerate(entries, first_number)
    )
    return Review(chances(table, opening), tuple(turns))


def review_turn(table: Table, number: int, entry: Entry) -> Turn:
    position, seat, roll, move = entry
    before = chances(table, position)
    after = chances(table, position.after(move) if move else position.without(seat))
    if roll is None:
        return Turn(number, entry, None, before, before, after, 0.0)
    options = ranked(table, position, roll)
    best, rolled = options[0]
    if move is None:
        return Turn(number, entry, best, before, rolled, after, 0.0)
    if rolled[seat - 1] - after[seat - 1] <= TIE:
        best, rolled = move, after
    stake = rolled[seat - 1] - options[-1].chances[seat - 1]
    return Turn(number, entry, best, before, rolled, after, stake)
