import pytest

from games.rules import ALL_TRIOS, OPENING_HOUSE, TREE, Action, RuleSet, ways
from games.solver.distance import distance


@pytest.mark.parametrize(("rules", "there", "back"), [("basic", 3, 2), ("publisher", 4, 2)])
def test_the_tree_and_the_opening_house_are_as_far_apart_as_published(rules, there, back):
    assert distance(rules, TREE, OPENING_HOUSE) == there
    assert distance(rules, OPENING_HOUSE, TREE) == back


@pytest.mark.parametrize("rules", RuleSet)
def test_one_step_away_is_just_what_the_rules_offer(rules):
    for start in ALL_TRIOS:
        offered = {way.result for action in Action for way in ways(rules, action, start)}
        assert {goal for goal in ALL_TRIOS if distance(rules, start, goal) == 1} == offered
