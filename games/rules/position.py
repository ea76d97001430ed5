"""The whole table: whose turn it is, and who has won."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from games.rules.actions import RuleSet
from games.rules.moves import PASS, Face, Move, Target, legal_moves
from games.rules.trio import OPENING_HOUSE, TREE, Trio

MIN_PLAYERS, MAX_PLAYERS = 2, 4
MAX_TURNS = 5000


class IllegalMove(ValueError):
    """The move can be read, but this roll in this position does not offer it."""


@dataclass(frozen=True, slots=True)
class Position:
    """Seats count from 1. Once there are `winners`, `to_move` means nothing."""

    rules: RuleSet
    house: Trio
    trios: tuple[Trio, ...]
    to_move: int
    departed: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()

    @staticmethod
    def opening(rules: str, players: int, first: int = 1) -> "Position":
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise ValueError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
        return Position(RuleSet(rules), OPENING_HOUSE, (TREE,) * players, first)

    @staticmethod
    def set_up(rules: str, house: Trio, trios: tuple[Trio, ...], to_move: int) -> "Position":
        """Pieces placed by hand, as if the seat before `to_move` had just moved."""
        last_mover = to_move - 1 or len(trios)
        return Position(RuleSet(rules), house, trios, last_mover).after(PASS)

    @property
    def remaining(self) -> tuple[int, ...]:
        return _remaining(len(self.trios), self.departed)

    def trio(self, seat: int) -> Trio:
        return self.trios[seat - 1]

    def moves(self, roll: str) -> tuple[Move, ...]:
        if self.winners:
            return ()
        return legal_moves(self.rules, roll, self.trio(self.to_move), self.house)

    def roll(self, die: Iterator[Face]) -> tuple[Face, ...]:
        """Roll until a face can be played. That face comes last."""
        rolls = [next(die)]
        while not legal_moves(self.rules, rolls[-1], self.trio(self.to_move), self.house):
            rolls.append(next(die))
        return tuple(rolls)

    def play(self, roll: str, move: Move) -> "Position":
        if move not in self.moves(roll):
            raise IllegalMove(f"a roll of {roll} does not allow {move} here")
        return self.after(move)

    def after(self, move: Move) -> "Position":
        """Like `play`, for a move that is known to be legal."""
        house, trios = self.house, list(self.trios)
        if move.result and move.target is Target.HOUSE:
            house = move.result
        elif move.result:
            trios[self.to_move - 1] = move.result
        matching = tuple(seat for seat in self.remaining if trios[seat - 1] == house)
        winners = (self.to_move,) if self.to_move in matching else matching
        return Position(self.rules, house, tuple(trios), self._next_seat(), self.departed, winners)

    def without(self, seat: int) -> "Position":
        """The position once this seat has resigned or run out of time."""
        if self.winners or seat not in self.remaining:
            raise IllegalMove(f"seat {seat} is not in play")
        others = tuple(other for other in self.remaining if other != seat)
        return replace(
            self,
            to_move=self._next_seat() if seat == self.to_move else self.to_move,
            departed=self.departed | {seat},
            winners=others if len(others) == 1 else (),
        )

    def _next_seat(self) -> int:
        seats = self.remaining
        return next((seat for seat in seats if seat > self.to_move), seats[0])


@lru_cache(maxsize=64)
def _remaining(players: int, departed: frozenset[int]) -> tuple[int, ...]:
    return tuple(seat for seat in range(1, players + 1) if seat not in departed)
