"""Links and daily puzzles are the same in every release. Never update the values here."""

import hashlib
from datetime import date, timedelta

import numpy as np
import pytest

from games.puzzles import daily, questions, solving
from games.puzzles.search import results
from games.rules import Face, RuleSet
from games.solver import solved_table
from games.solver.symmetry import FIRSTS, TRIOS

pytestmark = pytest.mark.usefixtures("solved")

# The kind and rules, the House and trios, the rolls, and the first move of the answer.
LINKS = {
    "6e23y2g0": ("best basic", "S LM | LMS | M LS", "HOP", "HOP own S LM"),
    "1a5387f8": ("route basic", "S> LM | L SM", "HOP AIM HOP", "HOP own LM S"),
    "p5m33101": ("best basic", "L> S> M> | LMS | L> S> M", "WILD", "DIG house L> MS"),
    "e8mfs6xv": ("route basic", "SL M> | <M <L S", "DIG SWAP AIM DIG", "DIG own <M LS"),
    "r97z3vm9": ("best publisher", "<L SM | SML | SML", "WILD", "HOP own L SM"),
    "11axkyxv": ("route publisher", "<L SM | LMS", "HOP TIP SWAP", "HOP own L MS"),
}
MONDAY = date(2026, 1, 5)
WEEK = "6e23y2g0 6e0k13bt 1a5387f8 2eq6smjr p5m33101 81hq7p6w e8mfs6xv"
TEN_WEEKS_SHA256 = "c14ccd0238e3d10e125e9bbf08b2f7b158f5bb4b8394a6d722fc512383c1d852"


@pytest.mark.parametrize("puzzle_id", LINKS)
def test_an_id_means_the_same_puzzle_as_ever(puzzle_id):
    puzzle, solution = questions.find(puzzle_id)
    assert LINKS[puzzle_id] == (
        f"{puzzle.kind} {puzzle.rules}",
        " | ".join(map(str, (puzzle.house, *puzzle.trios))),
        " ".join(puzzle.rolls),
        str(solution.moves[0]),
    )


def test_each_day_has_the_same_puzzle_as_ever():
    ids = [daily.puzzle_of(MONDAY + timedelta(days)).puzzle.id for days in range(70)]
    assert " ".join(ids[:7]) == WEEK
    assert hashlib.sha256(" ".join(ids).encode()).hexdigest() == TEN_WEEKS_SHA256


@pytest.mark.parametrize("rules", RuleSet)
@pytest.mark.search
def test_no_lead_is_so_near_the_threshold_that_two_machines_could_disagree(rules):
    """Every position and roll, up to symmetry. A chance in a table is right to within 1e-9."""
    table, nearest = solved_table(rules), 1.0
    every_rows = [(own, house) for own in range(TRIOS) for house in range(TRIOS)]
    worth = np.array([[1 - table.by_number(f, *rows) for f in FIRSTS] for rows in every_rows])
    by_count = {}
    for rows in every_rows:
        for face in Face:
            offered = [own * TRIOS + house for own, house in results(rules, face, rows)]
            if len(offered) >= solving.MIN_RESULTS:
                by_count.setdefault(len(offered), []).append(offered)
    for offers in by_count.values():
        ranked = np.sort(worth[np.array(offers)], axis=1)
        nearest = min(nearest, np.abs(ranked[:, -1] - ranked[:, -2] - solving.MIN_LEAD).min())
    assert nearest > 1e-8
