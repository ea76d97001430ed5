"""Computer players. They see the position and their roll, and nothing else."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from math import inf
from random import Random

from games.rules import SIZES, Face, Move, Position, RuleSet, Trio
from games.solver import chances, solved_table, stored_table
from games.solver.distance import distance

# How far, in shared features, the easy bot's eye is typically off.
_CARELESSNESS = 3


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    PERFECT = "perfect"


def ready(level: str, rules: str) -> bool:
    """Whether `choose` can answer at once. Only `perfect` needs the solver's table."""
    return Level(level) is not Level.PERFECT or stored_table(rules) is not None


def choose(level: str, position: Position, roll: Face, rng: Random) -> Move:
    """The move that a bot of this level plays. `rng` decides between moves that it likes alike."""
    moves = position.moves(roll)
    if not moves:
        raise ValueError(f"a roll of {roll} offers no move here")
    seat, appeal = position.to_move, _judge(Level(level), position.rules, rng)

    def preference(move: Move) -> tuple[float, float]:
        after = position.after(move)
        if after.winners:
            return (inf if seat in after.winners else -inf), rng.random()
        return appeal(after, seat), rng.random()

    return max(moves, key=preference)


def _judge(level: Level, rules: RuleSet, rng: Random) -> Callable[[Position, int], float]:
    """How much a bot in some seat likes an unfinished position."""
    match level:
        case Level.EASY:
            return lambda position, seat: rng.gauss(
                _likeness(position.trio(seat), position.house), _CARELESSNESS
            )
        case Level.MEDIUM:
            return _nearness
        case Level.PERFECT:
            table = solved_table(rules)
            return lambda position, seat: chances(table, position)[seat - 1]


def _likeness(trio: Trio, house: Trio) -> int:
    """How many features the two rows share at a glance: a piece's column, height or facing."""
    return len(_features(trio) & _features(house))


@cache
def _features(trio: Trio) -> frozenset[tuple[str, str, int]]:
    return frozenset(
        feature
        for piece in SIZES
        for feature in (
            (piece, "column", trio.index(piece)),
            (piece, "height", trio.column(piece).pieces.index(piece)),
            (piece, "facing", trio.column(piece).facing),
        )
    )


def _nearness(position: Position, seat: int) -> float:
    return -distance(position.rules, position.trio(seat), position.house)
