"""Reasons are checked against a search that plays every move out on a whole table."""

from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count
from random import Random
from statistics import fmean

import pytest

from games.reasons import Reason, compare, explain, explain_best, reason
from games.review import Entry, review_turn
from games.rules import ALL_TRIOS, PASS, TREE, Action, Face, Move, Position, RuleSet, Trio, ways
from games.solver import chances, shot, solved_table, winning_faces

pytestmark = pytest.mark.usefixtures("solved")


def searched_faces(position, seat):
    """The winning and the playable faces, were it this seat's turn."""
    return _searched_faces(replace(position, to_move=seat))


@lru_cache(maxsize=16)
def _searched_faces(turn):
    offers = {face: moves for face in Face if (moves := turn.moves(face))}
    wins = {m for m in set().union(*offers.values()) if turn.to_move in turn.after(m).winners}
    return tuple(face for face in offers if wins.intersection(offers[face])), tuple(offers)


def searched_shot(position, seat):
    winning, playable = searched_faces(position, seat)
    return len(winning) / len(playable)


@cache
def neighbours(rules, trio):
    return {way.result for action in Action for way in ways(rules, action, trio)}


@cache
def reached_in(rules, start, steps):
    if not steps:
        return {start}
    return set().union(*(neighbours(rules, trio) for trio in reached_in(rules, start, steps - 1)))


def searched_distance(rules, start, goal):
    return next(steps for steps in count() if goal in reached_in(rules, start, steps))


def searched_reason(table, position, roll, move, best):
    seat = position.to_move
    worth = {m: chances(table, position.after(m))[seat - 1] for m in position.moves(roll)}
    assert worth[best] == pytest.approx(max(worth.values()), abs=1e-8)
    if worth[best] - worth[move] < 0.03:
        return None
    played, ideal = position.play(roll, move), position.play(roll, best)
    rivals = [other for other in position.remaining if other != seat]
    following = min(rivals, key=lambda other: (other - seat) % len(position.trios))
    if ideal.trio(seat) == ideal.house:
        return "missed-win"
    if any(played.trio(rival) == played.house for rival in rivals):
        return "gave-the-game"
    if searched_shot(played, following) > searched_shot(ideal, following):
        return "their-faces"
    if searched_shot(played, seat) < searched_shot(ideal, seat):
        return "your-faces"
    return "later"


def seeded_turns(rules, players, left):
    """Half of the trios are one action from the House, where the reasons differ most."""
    rng = Random(f"{rules} {players}")
    die = iter(lambda: rng.choice(list(Face)), None)
    while left:
        house = rng.choice(ALL_TRIOS)
        near = sorted(neighbours(rules, house), key=str)
        trios = tuple(rng.choice(rng.choice([near, ALL_TRIOS])) for _ in range(players))
        if house in trios:
            continue
        position = Position(rules, house, trios, rng.randint(1, players))
        if players > 2 and rng.random() < 0.25:
            position = position.without(rng.randint(1, players))
        roll = position.roll(die)[-1]
        moves, own = position.moves(roll), position.trio(position.to_move)
        # A move that makes a rival match is rare, so it is played whenever it is on offer.
        gifts = [m for m in moves if m.target == "house" and m.result in set(trios) - {own}]
        yield Entry(position, position.to_move, roll, rng.choice(gifts or moves))
        left -= 1


def check_next_roll(outlook):
    worth = outlook.next_roll
    assert tuple(worth) == outlook.theirs.playable
    assert all(worth[face] == 0 for face in outlook.theirs.winning)
    if len(outlook.after.remaining) == 2:
        assert fmean(worth.values()) == pytest.approx(outlook.chance, abs=1e-8)


def check_outlook(outlook):
    after, mover = outlook.after, outlook.mover
    if after.winners:
        assert (outlook.theirs, outlook.yours) == (None, None)
        assert (outlook.next_roll, outlook.way) == ({}, ())
        return
    assert outlook.theirs == (after.to_move, *searched_faces(after, after.to_move))
    assert outlook.yours == (mover, *searched_faces(after, mover))
    alone = replace(after, trios=(after.trio(mover),), to_move=1, departed=frozenset())
    for move in outlook.way:
        alone = alone.play(move.action, move)
    assert (alone.winners, alone.house) == ((1,), after.house)
    assert len(outlook.way) == searched_distance(after.rules, after.trio(mover), after.house)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", RuleSet)
@pytest.mark.search
def test_no_reason_is_false(rules, players):
    table, reasons, targets = solved_table(rules), Counter(), Counter()
    for entry in seeded_turns(rules, players, 500):
        turn = review_turn(table, 1, entry)
        expected = searched_reason(table, entry.position, entry.roll, entry.move, turn.best)
        assert reason(turn) == expected, entry
        comparison = explain(table, turn)
        assert (comparison and comparison.reason) == expected
        if comparison:
            reasons[expected] += 1
            targets.update([entry.move.target, turn.best.target])
            assert comparison.exact == (len(entry.position.remaining) == 2)
            for outlook in comparison.worse, comparison.better:
                check_outlook(outlook)
                if expected == "later" and reasons[expected] <= 20:  # the slow part
                    check_next_roll(outlook)
    assert set(reasons) == set(Reason)
    assert set(targets) == {"own", "house", None}


@pytest.mark.parametrize("rules", RuleSet)
def test_winning_faces_are_those_that_a_search_finds(rules):
    for house in Random(1).sample(ALL_TRIOS, 12):
        for own in set(ALL_TRIOS) - {house}:
            winning, playable = searched_faces(Position(rules, house, (own, TREE), 1), 1)
            assert winning_faces(str(rules), own, house) == winning
            assert float(shot(rules, own, house)) == len(winning) / len(playable)


def test_a_win_on_the_house_counts_and_depends_on_the_rules():
    own, house = Trio.parse("L> M> S>"), TREE
    assert winning_faces("basic", own, house) == ("TIP", "WILD")
    own, house = Trio.parse("LM S"), Trio.parse("LM S>")
    assert winning_faces("basic", own, house) == ("TIP", "AIM", "DIG", "WILD")
    own, house = Trio.parse("<L <M S"), Trio.parse("<L S M>")
    assert winning_faces("publisher", own, house) == ()


def test_leaving_has_no_reason():
    table, opening = solved_table("basic"), Position.opening("basic", 2)
    for entry in Entry(opening, 1, Face.TIP, None), Entry(opening, 2, None, None):
        turn = review_turn(table, 1, entry)
        assert (reason(turn), explain(table, turn)) == (None, None)


def test_passing_up_a_win_on_the_house_is_a_missed_win():
    position = Position(RuleSet.BASIC, TREE, (Trio.parse("L> M> S>"), Trio.parse("SML")), 1)
    found = compare(solved_table("basic"), position, PASS, Move.parse("TIP house L> M> S>"))
    assert (found.reason, found.better.chance) == ("missed-win", 1)


def test_a_hint_compares_the_best_move_with_the_next_best():
    table, compared = solved_table("basic"), 0
    for position, seat, roll, _move in seeded_turns(RuleSet.BASIC, 2, 200):
        worth = {chances(table, position.after(m))[seat - 1] for m in position.moves(roll)}
        worse = [chance for chance in worth if max(worth) - chance > 1e-8]
        found = explain_best(table, position, roll)
        assert bool(found) == bool(worse)
        if found:
            compared += 1
            assert (found.better.chance, found.worse.chance) == (max(worth), max(worse))
    assert compared > 150


def test_a_hint_has_no_comparison_when_the_moves_are_equal():
    mirrored = Position(RuleSet.BASIC, Trio.parse("SML"), (TREE, TREE), 1)
    assert len(mirrored.moves(Face.TIP)) == 2
    assert explain_best(solved_table("basic"), mirrored, Face.TIP) is None
