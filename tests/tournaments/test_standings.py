from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from games.tournaments.standings import Result, Tie, TieBreak, rank


def wins(*pairs):
    return [Result(two, two[0]) for two in pairs]


def table(size, results, swiss=True, **options):
    return rank(range(1, size + 1), results, swiss=swiss, **options)


def test_a_bye_and_a_late_entry_count_only_in_a_swiss():
    results = [*wins((1, 2)), Result([3])]
    for swiss, points in [(True, [1, 0, 1, 0.5]), (False, [1, 0, 0, 0])]:
        found = {each.entrant: each.points for each in table(4, results, swiss, late=[4])}
        assert found == dict(enumerate(points, 1))


def test_buchholz_counts_every_opponent_and_sonneborn_berger_only_the_beaten():
    results = wins((1, 2), (3, 4), (1, 3), (2, 4))
    for swiss, expected in [(True, [2, 2, 2, 2]), (False, [2, 0, 0, 0])]:
        assert [each.opponents_points for each in table(4, results, swiss)] == expected


def test_the_opponents_points_come_before_the_result_between_the_tied():
    found = table(5, wins((1, 2), (2, 3), (3, 4), (3, 5)), swiss=False)
    assert [each.entrant for each in found[:3]] == [3, 2, 1]
    assert found[1].tie == Tie(1, TieBreak.OPPONENTS, 2, 1)


def test_the_result_between_the_tied_comes_before_skill():
    first, second = table(2, [Result((1, 2), 2, (0.9, 0.1)), Result([1])])
    assert (first.entrant, first.tie, second.rank) == (2, Tie(1, TieBreak.HEAD_TO_HEAD, 1, 0), 2)


def test_in_a_ring_of_wins_skill_decides_and_what_cannot_be_seen_does_not():
    ring = [Result((1, 2), 1, (0.5, 0.5)), Result((2, 3), 2, (0.5001, 0.7)), Result((3, 1), 3)]
    found = table(3, ring)
    assert [(each.entrant, each.rank) for each in found] == [(3, 1), (1, 2), (2, 2)]
    ties = [Tie(1, TieBreak.SKILL, 0.7, 0.5), Tie(2, TieBreak.SHARED), None]
    assert [each.tie for each in found] == ties


def test_after_a_shared_rank_the_next_is_skipped():
    assert [each.rank for each in table(4, wins((1, 2), (3, 4)))] == [1, 1, 3, 3]


@st.composite
def histories(draw):
    pairs = draw(st.sets(st.sampled_from(list(combinations(range(1, 8), 2)))))
    skills = st.sampled_from([(), (0.5, 0.5), (0.25, 0.75)])
    return [Result(two, draw(st.sampled_from([*two, None])), draw(skills)) for two in sorted(pairs)]


@given(histories(), st.booleans(), st.permutations(range(1, 8)))
def test_every_tie_has_a_true_reason_and_no_rank_depends_on_a_number(results, swiss, numbers):
    found = table(7, results, swiss)
    assert sum(each.points for each in found) == sum(r.winner is not None for r in results)
    for place, (upper, lower) in enumerate(pairwise(found), 2):
        assert (upper.points, upper.opponents_points) >= (lower.points, lower.opponents_points)
        assert (upper.tie is not None) == (upper.points == lower.points)
        shared = bool(upper.tie and upper.tie.broken_by is TieBreak.SHARED)
        assert lower.rank == (upper.rank if shared else place)
        if upper.tie:
            assert upper.tie.rival == lower.entrant
            assert upper.skill == lower.skill if shared else upper.tie.own > upper.tie.theirs

    new = dict(enumerate(numbers, 1))
    renumbered = [
        Result([new[n] for n in r.entrants], new.get(r.winner), r.skills) for r in results
    ]
    ranks = {each.entrant: each.rank for each in table(7, renumbered[::-1], swiss)}
    assert ranks == {new[each.entrant]: each.rank for each in found}
