from datetime import date

import pytest

from games.puzzles.models import Attempt
from games.puzzles.puzzle import Kind, Puzzle
from games.rules import OPENING_HOUSE, TREE, Face, RuleSet
from tests.api.programs import Program, refusal
from tests.puzzles.solvers import BEST_ID, ROUTE_ID, answer, go_to, wrong_moves

pytestmark = pytest.mark.usefixtures("solved", "db")


def send(program, puzzle_id, moves):
    return program.post(f"puzzles/{puzzle_id}/answer", moves=moves)


def solve(program, puzzle_id):
    return send(program, puzzle_id, answer(Puzzle.from_id(puzzle_id))).json()


@pytest.mark.parametrize("puzzle_id", [BEST_ID, ROUTE_ID])
def test_anyone_may_read_and_answer_a_puzzle(puzzle_id):
    anyone, puzzle = Program(), Puzzle.from_id(puzzle_id)
    read = anyone.get(f"puzzles/{puzzle_id}").json()
    assert set(read) == {"id", "kind", "rules", "house", "trios", "rolls", "level"}
    assert (read["trios"][0], read["rolls"]) == (str(puzzle.trios[0]), list(puzzle.rolls))
    told = {"solution": answer(puzzle), "rating": None, "streak": None}
    assert solve(anyone, puzzle_id) == {"solved": True, **told}
    assert send(anyone, puzzle_id, wrong_moves(puzzle)[:1]).json() == {"solved": False, **told}
    assert send(anyone, puzzle_id, answer(puzzle)[:-1]).json() == {"solved": False, **told}
    assert not Attempt.objects.exists()


def test_any_move_with_the_best_result_is_right():
    trios = tuple(map(TREE.parse, ["<L S M", "LMS"]))
    puzzle = Puzzle(Kind.BEST, RuleSet.BASIC, OPENING_HOUSE, trios, (Face.WILD,))
    for move in "TIP own <L S M>", "AIM own <L S M>":
        assert send(Program(), puzzle.id, [move]).json()["solved"]


def test_a_position_with_no_proven_answer_gets_no_answer():
    opening = Puzzle(Kind.BEST, RuleSet.BASIC, OPENING_HOUSE, (TREE, TREE), (Face.TIP,))
    for puzzle_id in opening.id, "nonsense":
        assert refusal(Program().get(f"puzzles/{puzzle_id}")) == (404, "no-such-puzzle")
        assert refusal(send(Program(), puzzle_id, [])) == (404, "no-such-puzzle")


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["HOP"], "unreadable-move"),
        (["PASS"], "illegal-move"),
        (["PASS"] * 5, "illegal-move"),
        ("PASS", "bad-field"),
        ([1], "bad-field"),
    ],
)
def test_a_bad_answer_is_refused_and_does_not_count(moves, code):
    assert refusal(send(Program.guest(), BEST_ID, moves)) == (422, code)
    assert not Attempt.objects.exists()


def test_next_needs_a_token_and_follows_the_players_level():
    assert refusal(Program().get("puzzles/next")) == (401, "unauthorized")
    robot, seen = Program.guest(), []
    for _ in range(40):
        seen.append(robot.get("puzzles/next").json())
        assert robot.get("puzzles/next").json() == seen[-1]
        assert solve(robot, seen[-1]["id"])["solved"]
    assert len({each["id"] for each in seen}) == 40
    assert {each["kind"] for each in seen} == {"best", "route"}
    assert seen[0]["level"] <= 2
    assert max(each["level"] for each in seen[-10:]) >= 5


def test_next_passes_over_a_puzzle_that_was_answered_some_other_way():
    robot = Program.guest()
    solve(robot, BEST_ID)
    offered = robot.get("puzzles/next").json()["id"]
    Attempt.objects.create(player=Attempt.objects.get().player, puzzle=offered, solved=True)
    assert robot.get("puzzles/next").json()["id"] != offered


def test_next_can_be_narrowed_down():
    robot = Program.guest()
    for face in Face:
        assert robot.get("puzzles/next", face=face).json()["rolls"] == [face]
    found = robot.get("puzzles/next", kind="route", rules="publisher").json()
    assert (found["kind"], found["rules"]) == ("route", "publisher")
    assert refusal(robot.get("puzzles/next", kind="route", face="WILD")) == (422, "bad-field")


def test_only_the_first_answer_is_rated():
    robot = Program.guest()
    after_failing = send(robot, BEST_ID, []).json()["rating"]
    assert solve(robot, BEST_ID)["rating"] == after_failing < 1000


def test_the_daily_follows_utc_and_an_answer_that_was_given_away_adds_no_day(wait):
    robot = Program.guest()
    go_to(wait, date(2026, 1, 7), hour=23)
    assert Program().get("puzzles/daily").json()["id"] == ROUTE_ID
    assert solve(robot, ROUTE_ID)["streak"] == 1
    wait(hours=1)
    verdict = solve(robot, robot.get("puzzles/daily").json()["id"])
    assert (verdict["streak"], verdict["rating"]) == (2, 1000)
    wait(days=1)
    send(robot, BEST_ID, wrong_moves(Puzzle.from_id(BEST_ID))[:1])
    assert solve(robot, BEST_ID)["streak"] == 0
