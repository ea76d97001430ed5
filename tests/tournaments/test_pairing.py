import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.tournaments.pairing import round_robin, swiss
from games.tournaments.pairing.swiss import Candidate


@st.composite
def tables(draw):
    """Up to eight entrants with any history, in order of points."""
    size = draw(st.integers(2, 8))
    some_pairs = st.sets(st.sampled_from(list(combinations(range(size), 2))))
    met, blocks = draw(some_pairs), draw(some_pairs)
    table = [
        Candidate(
            number,
            half_points=draw(st.integers(0, 8)),
            met=frozenset(n for two in met if number in two for n in two if n != number),
            avoids=frozenset(b for a, b in blocks if a == number),
            byes=draw(st.integers(0, 2)),
            just_arrived=draw(st.booleans()),
        )
        for number in range(size)
    ]
    return sorted(table, key=lambda each: -each.half_points)


def perfect_matchings(rest):
    if not rest:
        yield []
    for other in rest[1:]:
        if other.number not in rest[0].met:
            for pairs in perfect_matchings([each for each in rest[1:] if each is not other]):
                yield [(rest[0], other), *pairs]


def legal_rounds(table):
    eligible = [each for each in table if not each.byes] or table
    for bye in eligible if len(table) % 2 else [None]:
        for pairs in perfect_matchings([each for each in table if each is not bye]):
            yield pairs, bye


def faults(table, pairs, bye):
    """The wishes of the manual, in their order."""
    avoided = sum(a.number in b.avoids or b.number in a.avoids for a, b in pairs)
    gaps = sum((a.half_points - b.half_points) ** 2 for a, b in pairs)
    if bye is None:
        return avoided, gaps
    return avoided, bye.just_arrived, bye.byes, bye.half_points, gaps, -table.index(bye)


@settings(max_examples=300)
@given(tables())
def test_a_swiss_round_is_the_best_of_all_legal_rounds_and_none_only_if_there_is_none(table):
    legal, draw = list(legal_rounds(table)), swiss.pair(table)
    assert (draw is None) == (not legal)
    if draw:
        by_number = {each.number: each for each in table}
        pairs = [(by_number[a], by_number[b]) for a, b in draw.pairs]
        bye = by_number[draw.byes[0]] if draw.byes else None
        assert (pairs, bye) in legal
        assert faults(table, pairs, bye) == min(faults(table, *each) for each in legal)


def whole_swiss(size, rounds, seed):
    rng, field = random.Random(seed), {n: Candidate(n) for n in range(size)}
    meetings, byes = Counter(), Counter()
    for later_rounds in reversed(range(rounds)):
        draw = swiss.pair(sorted(field.values(), key=lambda each: -each.half_points), later_rounds)
        assert sorted([*draw.byes, *(n for two in draw.pairs for n in two)]) == list(range(size))
        if size == 64:
            assert all(field[a].half_points == field[b].half_points for a, b in draw.pairs)
        meetings.update(map(frozenset, draw.pairs))
        byes.update(draw.byes)
        for two in draw.pairs:
            for won, number in enumerate(rng.sample(two, 2)):
                own = field[number]
                met = own.met | set(two) - {number}
                field[number] = replace(own, met=met, half_points=own.half_points + 2 * won)
        for number in draw.byes:
            own = field[number]
            field[number] = replace(own, byes=1, half_points=own.half_points + 2)
    return meetings, byes


@pytest.mark.parametrize(("size", "rounds"), [(11, 5), (33, 7), (64, 6)])
def test_through_a_whole_swiss_nobody_meets_twice_or_has_two_byes(size, rounds):
    meetings, byes = whole_swiss(size, rounds, seed=size)
    assert set(meetings.values()) | set(byes.values()) == {1}


@pytest.mark.parametrize(("size", "rounds"), [(5, 4), (6, 4), (6, 5), (7, 7), (8, 7), (12, 11)])
def test_a_small_swiss_gets_all_its_planned_rounds(size, rounds):
    for seed in range(40):
        meetings, byes = whole_swiss(size, rounds, seed)
        assert set(meetings.values()) | set(byes.values()) == {1}


@settings(max_examples=200)
@given(tables(), st.integers(1, 3))
def test_looking_ahead_takes_the_best_round_of_those_that_leave_the_most(table, later_rounds):
    table = table[: min(6, len(table) // 2 * 2)]

    def reach(table, pairs, most):
        met = {a.number: b.number for two in pairs for a, b in (two, two[::-1])}
        after = [replace(each, met=each.met | {met[each.number]}) for each in table]
        later = perfect_matchings(after) if most else ()
        return max((1 + reach(after, each, most - 1) for each in later), default=0)

    def merit(pairs):
        return -reach(table, pairs, later_rounds), faults(table, pairs, None)

    legal, draw = list(perfect_matchings(table)), swiss.pair(table, later_rounds)
    assert (draw is None) == (not legal)
    if draw:
        by_number = {each.number: each for each in table}
        pairs = [(by_number[a], by_number[b]) for a, b in draw.pairs]
        assert merit(pairs) == min(map(merit, legal))


def test_one_entrant_makes_no_round():
    assert swiss.pair([Candidate(1)]) is None
    assert round_robin.pair([1], set()) is None


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 11, 31, 32])
def test_an_undisturbed_round_robin_takes_the_fewest_rounds(size):
    entrants, met, rounds = list(range(1, size + 1)), set(), []
    while draw := round_robin.pair(entrants, met):
        assert len(rounds) + round_robin.rounds_left(entrants, met) == size - 1 + size % 2
        met |= set(map(frozenset, draw.pairs))
        rounds.append(draw)
    assert rounds == round_robin.schedule(entrants)
    assert len(met) == sum(len(draw.pairs) for draw in rounds) == size * (size - 1) // 2
    assert sorted(n for draw in rounds for n in draw.byes) == (entrants if size % 2 else [])


@given(st.integers(2, 9), st.lists(st.sets(st.integers(0, 8)), max_size=6))
def test_whoever_comes_and_goes_a_round_robin_ends_with_everyone_having_met_once(size, absences):
    everyone, meetings = list(range(size)), Counter()
    for absent in [*absences, *[set()] * (size + 3)]:
        present = [number for number in everyone if number not in absent]
        if draw := round_robin.pair(present, meetings):
            assert sorted([*draw.byes, *(n for two in draw.pairs for n in two)]) == present
            meetings.update(map(frozenset, draw.pairs))
    assert meetings == Counter(map(frozenset, combinations(everyone, 2)))


def test_the_matching_library_is_loaded_only_when_it_is_needed():
    program = (
        "import sys; from games.tournaments.pairing.swiss import *;"
        "pair([Candidate(1), Candidate(2)]); sys.exit('rustworkx' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
