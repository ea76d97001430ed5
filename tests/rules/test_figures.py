"""The published counts and distances, as listed in docs/rules.md."""

import pytest

from games.rules import ALL_TRIOS, OPENING_HOUSE, TREE, Action, RuleSet, legal_moves, ways


def pairs(action, rules="basic"):
    return {(trio, way.result) for trio in ALL_TRIOS for way in ways(rules, action, trio)}


def distance(rules, start, goal):
    reached, steps = {start}, 0
    while goal not in reached:
        reached |= {w.result for t in reached for action in Action for w in ways(rules, action, t)}
        steps += 1
    return steps


def test_there_are_204_trios():
    assert len(set(ALL_TRIOS)) == len(ALL_TRIOS) == 204


@pytest.mark.parametrize(
    ("action", "rule_sets", "connected", "stuck", "unreached"),
    [
        ("TIP", RuleSet, 432, 48, 24),
        ("AIM", RuleSet, 1044, 6, 6),
        ("HOP", RuleSet, 864, 48, 48),
        ("SWAP", RuleSet, 612, 0, 0),
        ("DIG", ["publisher"], 1020, 24, 48),
        ("DIG", ["basic"], 1692, 24, 48),
    ],
)
def test_each_action_connects_the_known_pairs(action, rule_sets, connected, stuck, unreached):
    for rules in rule_sets:
        found = pairs(action, rules)
        assert len(found) == connected
        assert 204 - len({before for before, _ in found}) == stuck
        assert 204 - len({after for _, after in found}) == unreached


def test_actions_overlap_as_published():
    assert len(pairs("TIP") & pairs("AIM")) == 348
    assert len(pairs("HOP") & pairs("SWAP")) == 180


@pytest.mark.parametrize(("rules", "there", "back"), [("publisher", 4, 2), ("basic", 3, 2)])
def test_fewest_moves_between_tree_and_house(rules, there, back):
    assert distance(rules, TREE, OPENING_HOUSE) == there
    assert distance(rules, OPENING_HOUSE, TREE) == back


def test_a_roll_offers_at_most_50_moves():
    offers = (
        len(legal_moves(rules, "WILD", own, house))
        for rules in RuleSet
        for own in ALL_TRIOS
        for house in ALL_TRIOS
        if own != house
    )
    assert max(offers) == 50
