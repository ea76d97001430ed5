"""Finding puzzles in simulated games. No Django.

The daily puzzles come from here, and must be the same in every release and on every machine. So
this uses none of the bots, and only `Random.random`, whose sequence Python promises to keep.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from random import Random
from typing import NamedTuple, TypeVar

from games import reasons
from games.puzzles import solving
from games.puzzles.puzzle import ROUTE_FACES, Kind, Puzzle
from games.puzzles.search import Rows, one_roll_from_a_match, results, steps_left, winning_result
from games.puzzles.solving import Path, Solution
from games.reasons import Reason
from games.review import TIE
from games.rules import ALL_TRIOS, OPENING_HOUSE, TREE, Face, Move, RuleSet
from games.solver import Table
from games.solver.symmetry import NUMBER

T = TypeVar("T")

_FACES = (*ROUTE_FACES, Face.WILD)
# How often a simulated player moves at random, and not by the shortest way.
_CARELESS = 0.25
_OPENING_TURNS = 4
_ROLLS_BY_LEVEL = {1: 2, 2: 2, 3: 3, 4: 3, 5: 3, 6: 4, 7: 4}
# A route has at least this many moves that are not passes, if it has that many rolls.
_REAL_MOVES = 3
# From this level on, a `best` puzzle's answer is never the one move that gets nearest.
_FIRST_TRICKY_LEVEL = 2


class Wanted(NamedTuple):
    """`face` and `mistake` narrow down puzzles of the kind `best`."""

    kind: Kind
    level: int
    rules: RuleSet = RuleSet.BASIC
    face: Face | None = None
    mistake: Reason | None = None


class Proven(NamedTuple):
    puzzle: Puzzle
    solution: Solution


class _Candidate(NamedTuple):
    trios: tuple[int, ...]
    rolls: tuple[Face, ...]
    path: Path

    @property
    def needs_the_house(self) -> bool:
        """Whether the answer moves the House or passes, and not only the player's own pieces."""
        return any(before[0] == after[0] for before, after in pairwise(self.path))

    def puzzle(self, wanted: Wanted) -> Puzzle:
        house, trios = ALL_TRIOS[self.path[0][1]], tuple(ALL_TRIOS[trio] for trio in self.trios)
        return Puzzle(wanted.kind, wanted.rules, house, trios, self.rolls)


def make(wanted: Wanted, seed: str, table: Table | None, patience: int | None = None) -> Proven:
    """The seed's first puzzle of the wanted level.

    Some faces and mistakes never occur on some levels. Given `patience`, it looks at that many
    positions, and then settles for the nearest level that it has seen.
    """
    rng, nearest, miss = Random(seed), None, len(solving.LEVELS)
    for looked_at, (rows, opponent) in enumerate(_positions_in_play(wanted.rules, rng)):
        if wanted.kind is Kind.ROUTE:
            candidates = _routes(wanted, rows, rng)
        else:
            assert table
            candidates = _best_moves(wanted, rows, opponent, table, rng)
        for candidate in candidates:
            if wanted.level == 1 and not wanted.mistake and candidate.needs_the_house:
                continue  # The easiest are for people who have not met that rule yet.
            level = solving.level_of(solving.guessed(wanted.rules, candidate.rolls, candidate.path))
            if abs(level - wanted.level) < miss:
                nearest, miss = candidate, abs(level - wanted.level)
        if nearest and (miss == 0 or (patience is not None and looked_at >= patience)):
            break
    assert nearest
    puzzle, chance = nearest.puzzle(wanted), solving.guessed(wanted.rules, *nearest[1:])
    return Proven(puzzle, Solution(solving.moves_along(puzzle, nearest.path), chance))


def _pick(rng: Random, choices: Sequence[T]) -> T:
    return choices[int(rng.random() * len(choices))]


def _positions_in_play(rules: RuleSet, rng: Random) -> Iterator[tuple[Rows, int]]:
    """The mover's rows and the opponent's trio, turn after turn of endless two-player games."""
    while True:
        own = opponent = NUMBER[TREE]
        house, turn = NUMBER[OPENING_HOUSE], 0
        while house not in (own, opponent):
            offered, nearest = _choices(rules, _pick(rng, _FACES), (own, house))
            if not offered:
                continue
            if turn >= _OPENING_TURNS:
                yield (own, house), opponent
            moved, house = _pick(rng, offered if rng.random() < _CARELESS else nearest)
            own, opponent, turn = opponent, moved, turn + 1


@lru_cache(maxsize=1024)
def _choices(rules: RuleSet, roll: Face, rows: Rows) -> tuple[list[Rows], list[Rows]]:
    """A roll's results, and the nearest of them. Games begin alike, so the same ones recur."""
    offered = results(rules, roll, rows)
    return offered, _nearest(rules, offered) if offered else []


def _nearest(rules: RuleSet, offered: list[Rows]) -> list[Rows]:
    """The obvious choices: those that leave the shortest way to the House."""
    steps = steps_left(rules, offered)
    fewest = min(steps)
    return [rows for rows, each in zip(offered, steps, strict=True) if each == fewest]


def _best_moves(
    wanted: Wanted, start: Rows, opponent: int, table: Table, rng: Random
) -> Iterator[_Candidate]:
    rules, faces = wanted.rules, _faces_for(wanted, start, opponent)
    if not faces:
        return
    roll = wanted.face or _pick(rng, faces)
    offered, nearest = _choices(rules, roll, start)
    worth = solving.worths(table, opponent, offered)
    best = solving.clear_best(worth)
    # Where all the wrong answers are worth the same, there are really only two choices.
    if best is None or sorted(worth.values())[-2] - min(worth.values()) <= TIE:
        return
    tricky = wanted.level >= _FIRST_TRICKY_LEVEL and wanted.mistake is not Reason.MISSED_WIN
    if tricky and nearest == [best]:
        return
    candidate = _Candidate((start[0], opponent), (roll,), (start, best))
    if not wanted.mistake or _invites_mistake(wanted, candidate, worth):
        yield candidate


def _faces_for(wanted: Wanted, start: Rows, opponent: int) -> Sequence[Face]:
    """The rolls worth trying. Only a choice of Houses can help or hinder the opponent."""
    if wanted.mistake not in (Reason.THEIR_FACES, Reason.GAVE_THE_GAME):
        return _FACES
    near = one_roll_from_a_match(wanted.rules)[opponent]

    def matters(face: Face) -> bool:
        houses = {house for _own, house in _choices(wanted.rules, face, start)[0]}
        if wanted.mistake is Reason.GAVE_THE_GAME:
            return opponent in houses
        return len(houses) > 1 and 2 * sum(near[house] for house in houses) >= len(houses)

    return list(filter(matters, ROUTE_FACES))


def _invites_mistake(wanted: Wanted, candidate: _Candidate, worth: dict[Rows, float]) -> bool:
    """Whether the most tempting wrong move is that kind of mistake. Any move may give the game.

    So must the next best move be, as a right answer is explained by comparing it with that one.
    """
    start, best = candidate.path
    if (best[0] == best[1]) != (wanted.mistake is Reason.MISSED_WIN):
        return False
    wrong = [rows for rows in worth if rows != best]
    if wanted.mistake is Reason.GAVE_THE_GAME:
        return any(house == candidate.trios[1] for _own, house in wrong)
    puzzle = candidate.puzzle(wanted)

    def move_to(rows: Rows) -> Move:
        return solving.moves_along(puzzle, (start, rows))[0]

    return all(
        reasons.reason_between(puzzle.position, move_to(rows), move_to(best)) is wanted.mistake
        for rows in {_nearest(wanted.rules, wrong)[0], max(wrong, key=worth.__getitem__)}
    )


def _routes(wanted: Wanted, start: Rows, rng: Random) -> Iterator[_Candidate]:
    rules, count = wanted.rules, _ROLLS_BY_LEVEL[wanted.level]
    first_rolls = tuple(_pick(rng, ROUTE_FACES) for _roll in range(count - 1))
    near, lines = one_roll_from_a_match(rules), solving.lines(rules, first_rolls, start)
    reached = {rows: path for rows, path in lines.items() if near[rows[0]][rows[1]]}
    for last in sorted(ROUTE_FACES, key=lambda _face: rng.random()):
        path = solving.only_ending(rules, reached, last)
        if path is None:
            continue
        # Nobody should be offered a match early on, only to be told that it is wrong.
        tempts = any(map(partial(winning_result, rules), first_rolls, path))
        passes = sum(before == after for before, after in pairwise(path))
        if not tempts and count - passes >= min(count, _REAL_MOVES):
            yield _Candidate((start[0],), (*first_rolls, last), path)
