"""Puzzles are checked against their definition, by a search that uses only the public rules."""

from random import Random
from statistics import fmean

import pytest

from benchmarks.puzzles import share_solved
from games import reasons
from games.bots import Level
from games.puzzles import solving
from games.puzzles.making import Wanted, make
from games.puzzles.puzzle import ROUTE_FACES, Kind, Puzzle
from games.puzzles.search import one_roll_from_a_match, results, winning_result
from games.rules import ALL_TRIOS, Face, Position, RuleSet
from games.solver import chances, solved_table
from games.solver.distance import distance

pytestmark = pytest.mark.usefixtures("solved")


def winning_lines(position, rolls):
    if position.winners or not rolls:
        return [()] if position.winners and not rolls else []
    return [
        (move, *rest)
        for move in position.moves(rolls[0])
        for rest in winning_lines(position.after(move), rolls[1:])
    ]


def searched_answer(puzzle):
    """The table after each move of the answer, or None if it is no puzzle."""
    start = puzzle.position
    if start.house in start.trios:
        return None
    if puzzle.kind == "route":
        lines = winning_lines(start, puzzle.rolls)
        return tables(start, lines[0]) if len(lines) == 1 else None
    after = {start.after(move) for move in start.moves(puzzle.rolls[0])}
    worth = {each: chances(solved_table(puzzle.rules), each)[0] for each in after}
    order = sorted(worth, key=worth.get, reverse=True)
    return order[:1] if len(order) >= 3 and worth[order[0]] - worth[order[1]] >= 0.05 else None


def tables(position, moves):
    return [position := position.after(move) for move in moves]


def made(count, kind, level, rules=RuleSet.BASIC, **focus):
    wanted = Wanted(kind, level, rules, **focus)
    return [make(wanted, f"test {n}", solved_table(rules), 60) for n in range(count)]


@pytest.mark.parametrize("rules", RuleSet)
def test_the_quick_search_knows_the_same_results_as_the_rules(rules):
    rng = Random(1)
    for own in range(len(ALL_TRIOS)):
        for face in Face:
            house = rng.randrange(len(ALL_TRIOS))
            start = Position(rules, ALL_TRIOS[house], (ALL_TRIOS[own],), 1)
            expected = {solving.rows_of(start.after(move)) for move in start.moves(face)}
            assert sorted(results(rules, face, (own, house))) == sorted(expected)


@pytest.mark.parametrize("rules", RuleSet)
@pytest.mark.parametrize("kind", Kind)
def test_any_position_is_a_puzzle_exactly_if_the_definition_says_so(kind, rules):
    rng, puzzles = Random(2), 0
    for _ in range(400):
        house, *trios = rng.choices(ALL_TRIOS, k=3 if kind == "best" else 2)
        rolls = rng.choices(ROUTE_FACES, k=rng.choice([2, 2, 3, 3, 3, 4]))
        rolls = rolls if kind == "route" else [rng.choice(list(Face))]
        puzzle = Puzzle(kind, rules, house, tuple(trios), tuple(rolls))
        found = solving.solution(puzzle, solved_table(rules))
        assert (found and tables(puzzle.position, found.moves)) == searched_answer(puzzle)
        assert Puzzle.from_id(puzzle.id) == puzzle
        puzzles += bool(found)
    assert puzzles > 20


@pytest.mark.parametrize("rules", RuleSet)
@pytest.mark.parametrize("kind", Kind)
def test_every_puzzle_that_is_made_has_its_proven_answer(kind, rules):
    for level in solving.LEVELS:
        for puzzle, solution in made(15, kind, level, rules):
            assert tables(puzzle.position, solution.moves) == searched_answer(puzzle)
            assert solution == solving.solution(puzzle, solved_table(rules))


def test_past_the_first_level_the_obvious_move_is_not_enough():
    for puzzle, solution in made(30, Kind.BEST, 2) + made(30, Kind.BEST, 4):
        start = puzzle.position
        after = {start.after(move) for move in start.moves(puzzle.rolls[0])}
        steps = {each: distance(start.rules, each.trio(1), each.house) for each in after}
        assert steps.pop(start.after(solution.moves[0])) >= min(steps.values())


@pytest.mark.parametrize("bot", [Level.EASY, Level.MEDIUM])
@pytest.mark.parametrize("kind", Kind)
def test_harder_puzzles_are_harder_for_the_bots(kind, bot):
    levels = [made(40, kind, level) for level in (1, 2, 4)]
    easy, middling, hard = (share_solved(bot, puzzles) for puzzles in levels)
    assert easy > middling > hard
    ratings = [fmean(solution.rating for _, solution in puzzles) for puzzles in levels]
    assert ratings == sorted(ratings)


@pytest.mark.parametrize("mistake", reasons.Reason)
def test_a_puzzle_can_invite_each_kind_of_mistake(mistake):
    for puzzle, solution in made(3, Kind.BEST, 1, mistake=mistake):
        start, (best,) = puzzle.position, solution.moves
        wrong = [m for m in start.moves(puzzle.rolls[0]) if start.after(m) != start.after(best)]
        assert mistake in {reasons.reason_between(start, move, best) for move in wrong}


@pytest.mark.parametrize("mistake", ["missed-win", "their-faces", "your-faces", "later"])
def test_a_right_answer_is_explained_by_the_reason_that_is_being_trained(mistake):
    for puzzle, _solution in made(3, Kind.BEST, 3, mistake=reasons.Reason(mistake)):
        table = solved_table(puzzle.rules)
        assert reasons.explain_best(table, puzzle.position, puzzle.rolls[0]).reason == mistake


@pytest.mark.parametrize("rules", RuleSet)
def test_the_table_of_near_matches_misses_none_and_adds_none(rules):
    for own in range(0, len(ALL_TRIOS), 7):
        near = one_roll_from_a_match(rules)[own]
        for house in range(len(ALL_TRIOS)):
            wins = any(winning_result(rules, face, (own, house)) for face in ROUTE_FACES)
            assert near[house] == wins


def test_a_mistyped_id_is_no_puzzle():
    puzzle_id = made(1, Kind.ROUTE, 2)[0].puzzle.id
    typos = {puzzle_id[:i] + c + puzzle_id[i + 1 :] for i in range(8) for c in "0123456789abcxyz"}
    others = typos - {puzzle_id} | {"", "zzzzzzzz", puzzle_id + "0", puzzle_id + "\n", "ż" * 8}
    assert [text for text in others if Puzzle.from_id(text)] == []
