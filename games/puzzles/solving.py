"""Proving that a position is a puzzle, and measuring how hard it is. No Django."""

from fractions import Fraction
from functools import partial
from math import log10
from typing import NamedTuple

from games.puzzles.puzzle import Kind, Puzzle
from games.puzzles.search import Rows, results, steps_left, winning_result
from games.rules import ALL_TRIOS, PASS, Face, Move, Position, RuleSet, Target, legal_moves
from games.solver import Table
from games.solver.symmetry import NUMBER

MIN_RESULTS, MIN_LEAD = 3, 0.05

# The rows at the start, and after each move.
Path = tuple[Rows, ...]

# Difficulty is the chance that a guesser finds the answer. At each roll the guesser is this many
# times likelier to pick a result that is one action nearer to the House.
_PULL_OF_NEARNESS = 4
_GUESSER_RATING = 1000
# A puzzle's level is 1 more than the number of these N for which that chance is under 1 in N.
_LEVEL_ODDS = (2, 4, 8, 16, 32, 64)
LEVELS = range(1, len(_LEVEL_ODDS) + 2)


class Solution(NamedTuple):
    moves: tuple[Move, ...]
    # A fraction, so that every machine puts a puzzle on the same level.
    guessed: Fraction

    @property
    def level(self) -> int:
        return level_of(self.guessed)

    @property
    def rating(self) -> int:
        """The Elo rating against which the guesser would score as it does."""
        chance = min(float(self.guessed), 0.9)
        return round(_GUESSER_RATING + 400 * log10((1 - chance) / chance))


def level_of(chance: Fraction | float) -> int:
    hits, tries = chance.as_integer_ratio()
    return 1 + sum(hits * odds < tries for odds in _LEVEL_ODDS)


def level_for_rating(rating: float) -> int:
    return level_of(1 / (1 + 10 ** ((rating - _GUESSER_RATING) / 400)))


def solution(puzzle: Puzzle, table: Table | None) -> Solution | None:
    """The proven answer, or None if the position is no puzzle. Only `best` needs the table."""
    if puzzle.house in puzzle.trios:
        return None
    rules, rolls, start = puzzle.rules, puzzle.rolls, rows_of(puzzle.position)
    if puzzle.kind is Kind.ROUTE:
        path = only_ending(rules, lines(rules, rolls[:-1], start), rolls[-1])
    else:
        assert table
        offered = results(rules, rolls[0], start)
        best = clear_best(worths(table, NUMBER[puzzle.trios[1]], offered))
        path = (start, best) if best else None
    return Solution(moves_along(puzzle, path), guessed(rules, rolls, path)) if path else None


def rows_of(position: Position) -> Rows:
    return NUMBER[position.trios[0]], NUMBER[position.house]


def worths(table: Table, opponent: int, offered: list[Rows]) -> dict[Rows, float]:
    """The mover's chance after each result."""
    # The table gives the opponent 0 where the mover matches, and 1 where only they do.
    return {(own, house): 1 - table.by_number(opponent, own, house) for own, house in offered}


def clear_best(worth: dict[Rows, float]) -> Rows | None:
    """The result that leads all others by `MIN_LEAD`, if there are enough to choose from."""
    if len(worth) < MIN_RESULTS:
        return None
    best, second, *_rest = sorted(worth, key=worth.__getitem__, reverse=True)
    return best if worth[best] - worth[second] >= MIN_LEAD else None


def lines(rules: RuleSet, rolls: tuple[Face, ...], start: Rows) -> dict[Rows, Path | None]:
    """Where these rolls can lead with no match on the way: by which path, or None if by several."""
    reached: dict[Rows, Path | None] = {start: (start,)}
    for roll in rolls:
        before, reached = reached, {}
        for rows, path in before.items():
            for after in results(rules, roll, rows):
                if after[0] != after[1]:
                    reached[after] = (*path, after) if path and after not in reached else None
    return reached


def only_ending(rules: RuleSet, reached: dict[Rows, Path | None], roll: Face) -> Path | None:
    """The whole path, if exactly one of those lines matches the House with this last roll."""
    found = None
    for rows, path in reached.items():
        if match := winning_result(rules, roll, rows):
            if found or not path:
                return None
            found = (*path, match)
    return found


def guessed(rules: RuleSet, rolls: tuple[Face, ...], path: Path) -> Fraction:
    """The chance that the guesser follows this path."""
    chosen = total = 1
    for roll, before, after in zip(rolls, path, path[1:], strict=False):
        offered = results(rules, roll, before)
        steps = steps_left(rules, offered)
        furthest = max(steps)
        weights = [_PULL_OF_NEARNESS ** (furthest - each) for each in steps]
        chosen, total = chosen * weights[offered.index(after)], total * sum(weights)
    return Fraction(chosen, total)


def moves_along(puzzle: Puzzle, path: Path) -> tuple[Move, ...]:
    return tuple(map(partial(_move_between, puzzle.rules), puzzle.rolls, path, path[1:]))


def _move_between(rules: RuleSet, roll: Face, before: Rows, after: Rows) -> Move:
    if before == after:
        return PASS
    target, row = (Target.OWN, 0) if before[0] != after[0] else (Target.HOUSE, 1)
    result = ALL_TRIOS[after[row]]
    moves = legal_moves(rules, roll, ALL_TRIOS[before[0]], ALL_TRIOS[before[1]])
    return next(move for move in moves if move.target is target and move.result == result)
