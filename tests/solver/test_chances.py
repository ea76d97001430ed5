import math
from dataclasses import replace
from random import Random

import pytest

from games.rules import ALL_TRIOS, OPENING_HOUSE, TREE, Face, Position, RuleSet, Trio, legal_moves
from games.solver import chances, ranked, solved_table, win_chance
from games.solver.symmetry import FIRSTS, STATES

pytestmark = pytest.mark.usefixtures("solved")
both_rule_sets = pytest.mark.parametrize("rules", RuleSet)


def unfinished_states(count):
    rng = Random(1)
    states = (rng.choices(ALL_TRIOS, k=3) for _ in range(count))
    return [state for state in states if state[2] not in state[:2]]


def test_symmetry_leaves_19_classes():
    assert (len(FIRSTS), STATES) == (19, 790_704)


@pytest.mark.parametrize(
    ("trios", "basic", "publisher"),
    [
        (("LMS", "LMS", "<L S M>"), 0.492427, 0.509572),
        (("<L S <M", "LMS", "<L S M>"), 0.680639, 0.723257),
        (("L> M> S>", "<L M S", "<L S M>"), 0.592058, 0.541197),
        (("SML", "<S <M <L", "LM S"), 0.531840, 0.543994),
    ],
)
def test_it_agrees_with_an_independent_model(trios, basic, publisher):
    state = [Trio.parse(trio) for trio in trios]
    assert win_chance("basic", *state) == pytest.approx(basic, abs=5e-7)
    assert win_chance("publisher", *state) == pytest.approx(publisher, abs=5e-7)


@both_rule_sets
def test_chances_satisfy_the_one_turn_equation(rules):
    table = solved_table(rules)

    def worth(move, own, opponent, house):
        own = move.result if move.target == "own" else own
        house = move.result if move.target == "house" else house
        if house in (own, opponent):
            return float(own == house)
        return 1 - table.chance(opponent, own, house)

    for own, opponent, house in unfinished_states(2000):
        best = [
            max(worth(move, own, opponent, house) for move in moves)
            for face in Face
            if (moves := legal_moves(rules, face, own, house))
        ]
        assert table.chance(own, opponent, house) == pytest.approx(sum(best) / len(best), abs=2e-10)


@both_rule_sets
def test_self_play_agrees_within_its_error(rules):
    table, rng, games = solved_table(rules), Random(2), 600
    die = iter(lambda: rng.choice(list(Face)), None)
    # Far from even, so that a table of halves would fail.
    start = Position(rules, OPENING_HOUSE, (Trio.parse("<L S <M"), TREE), to_move=1)
    wins = 0
    for _ in range(games):
        position = start
        while not position.winners:
            position = position.after(ranked(table, position, position.roll(die)[-1])[0].move)
        wins += position.winners == (1,)
    expected = chances(table, start)[0]
    assert abs(wins / games - expected) < 3 * math.sqrt(expected * (1 - expected) / games)


def test_a_finished_game_is_certain_and_the_last_mover_wins_a_tie():
    assert win_chance("basic", TREE, OPENING_HOUSE, TREE) == 1
    assert win_chance("basic", OPENING_HOUSE, TREE, TREE) == 0
    assert win_chance("basic", TREE, TREE, TREE) == 0


def test_an_unknown_rule_set_is_named():
    with pytest.raises(ValueError, match="'house' is not a valid RuleSet"):
        win_chance("house", TREE, TREE, OPENING_HOUSE)


def test_once_two_are_left_the_chances_are_the_exact_ones():
    table = solved_table("basic")
    for own, opponent, house in unfinished_states(50):
        position = Position(RuleSet.BASIC, house, (opponent, house, own), 3, frozenset({2}))
        exact = table.chance(own, opponent, house)
        assert chances(table, position) == pytest.approx((1 - exact, 0, exact), abs=1e-12)


def test_estimates_add_up_and_favour_the_player_one_step_away():
    trios = (TREE, TREE, Trio.parse("<L S <M"), TREE)
    estimate = chances(solved_table("basic"), replace(Position.opening("basic", 4), trios=trios))
    assert sum(estimate) == pytest.approx(1)
    assert max(estimate) == estimate[2]


def test_a_shared_win_counts_as_a_share():
    position = replace(Position.opening("basic", 3), winners=(1, 3))
    assert chances(solved_table("basic"), position) == (0.5, 0, 0.5)
