"""Why one move is worse than another. docs/solver.md defines the reasons."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from games.review import MISTAKE, TIE, Turn
from games.rules import Face, Move, Position
from games.solver import Table, chances, playable_faces, ranked, winning_faces
from games.solver.distance import shortest_way


class Reason(StrEnum):
    """In the order in which they are tried."""

    MISSED_WIN = "missed-win"
    GAVE_THE_GAME = "gave-the-game"
    THEIR_FACES = "their-faces"
    YOUR_FACES = "your-faces"
    LATER = "later"


class Shot(NamedTuple):
    """What one roll could do for a seat, if the House stays as it is."""

    seat: int
    winning: tuple[Face, ...]
    playable: tuple[Face, ...]  # the other faces are rolled again

    @staticmethod
    def of(position: Position, seat: int) -> "Shot":
        pieces = position.rules, position.trio(seat), position.house
        return Shot(seat, winning_faces(*pieces), playable_faces(*pieces))

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.winning), len(self.playable))


@dataclass(frozen=True)
class Outlook:
    """The table after a move, as the mover sees it. A finished game has no shots, roll or way."""

    table: Table
    mover: int
    move: Move
    after: Position

    @property
    def chance(self) -> float:
        return chances(self.table, self.after)[self.mover - 1]

    @property
    def theirs(self) -> Shot | None:
        """The next player's shot."""
        return None if self.after.winners else Shot.of(self.after, self.after.to_move)

    @property
    def yours(self) -> Shot | None:
        return None if self.after.winners else Shot.of(self.after, self.mover)

    @cached_property
    def next_roll(self) -> dict[Face, float]:
        """The mover's chance once the next player has made their best move with each face.

        Faces that would be rolled again are left out.
        """
        replies = {face: ranked(self.table, self.after, face) for face in Face}
        return {face: best[0].chances[self.mover - 1] for face, best in replies.items() if best}

    @property
    def way(self) -> tuple[Move, ...]:
        """A shortest line to the House that moves only the mover's own pieces."""
        if self.after.winners:
            return ()
        return shortest_way(self.after.rules, self.after.trio(self.mover), self.after.house)


class Comparison(NamedTuple):
    position: Position  # before either move
    reason: Reason
    worse: Outlook
    better: Outlook

    @property
    def exact(self) -> bool:
        """Whether the chances are exact. Faces and ways always are."""
        return len(self.position.remaining) == 2


def reason(turn: Turn) -> Reason | None:
    """Why a reviewed turn was a mistake. None for a smaller error, and for leaving."""
    position, _seat, _roll, move = turn.entry
    if move is None or turn.best is None or turn.error < MISTAKE:
        return None
    return reason_between(position, move, turn.best)


def reason_between(position: Position, worse: Move, better: Move) -> Reason:
    """The first reason that holds. The caller vouches that `better` is the better move."""
    mover, played, best = position.to_move, position.after(worse), position.after(better)
    if mover in best.winners:
        return Reason.MISSED_WIN
    if played.winners:
        return Reason.GAVE_THE_GAME
    if Shot.of(played, played.to_move).chance > Shot.of(best, best.to_move).chance:
        return Reason.THEIR_FACES
    if Shot.of(played, mover).chance < Shot.of(best, mover).chance:
        return Reason.YOUR_FACES
    return Reason.LATER


def compare(table: Table, position: Position, worse: Move, better: Move) -> Comparison:
    """The reason, with all that is needed to draw it."""
    outlooks = (Outlook(table, position.to_move, m, position.after(m)) for m in (worse, better))
    return Comparison(position, reason_between(position, worse, better), *outlooks)


def explain(table: Table, turn: Turn) -> Comparison | None:
    """The comparison for a reviewed turn, if it has a reason."""
    position, _seat, _roll, move = turn.entry
    if move and turn.best and reason(turn):
        return compare(table, position, move, turn.best)
    return None


def explain_best(table: Table, position: Position, roll: Face) -> Comparison | None:
    """For a hint: the best move against the best of the worse ones. None if none is worse."""
    options, seat = ranked(table, position, roll), position.to_move - 1
    for option in options:
        if options[0].chances[seat] - option.chances[seat] > TIE:
            return compare(table, position, option.move, options[0].move)
    return None
