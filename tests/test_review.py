from random import Random
from statistics import fmean

import pytest

from games.bots import Level, choose
from games.review import MISTAKE, SWING, Entry, review, review_turn
from games.rules import Face, Move, Position, RuleSet, Trio
from games.solver import chances, solved_table

pytestmark = pytest.mark.usefixtures("solved")


def reviewed(seed, levels, rules="basic", leaver=None):
    """The review and last position of a game between bots. `leaver` resigns after three moves."""
    rng = Random(seed)
    die = iter(lambda: rng.choice(list(Face)), None)
    opening = position = Position.opening(rules, len(levels))
    entries = []
    while not position.winners:
        seat, roll = position.to_move, position.roll(die)[-1]
        if leaver and len(entries) == 3:
            entries.append(Entry(position, leaver, roll if leaver == seat else None, None))
            position = position.without(leaver)
        else:
            entries.append(
                Entry(position, seat, roll, choose(levels[seat - 1], position, roll, rng))
            )
            position = position.after(entries[-1].move)
    return review(solved_table(rules), opening, entries), position


@pytest.mark.parametrize("rules", RuleSet)
@pytest.mark.parametrize("leaver", [None, 1, 2], ids=["played out", "out of turn", "on turn"])
def test_opening_chance_luck_errors_and_resignation_add_up_to_the_result(rules, leaver):
    for seed in range(15):
        found, end = reviewed(seed, [Level.EASY, Level.MEDIUM], rules, leaver)
        for seat in (1, 2):
            balance = found.balance(seat)
            gains = sum(
                (turn.luck - turn.error) * (1 if turn.entry.seat == seat else -1)
                for turn in found.turns
            )
            result = pytest.approx(float(seat in end.winners), abs=1e-12)
            assert balance.opening + gains + balance.leaving == result
            assert sum(balance) == result
            assert (balance.leaving != 0) == bool(end.departed)


def test_with_four_players_the_estimates_add_up_too():
    found, end = reviewed(3, [Level.MEDIUM] * 4, leaver=2)
    assert not found.exact
    totals = [sum(found.balance(seat)) for seat in (1, 2, 3, 4)]
    assert totals == pytest.approx(chances(solved_table("basic"), end), abs=1e-12)


def test_perfect_play_makes_no_errors_and_easy_play_does():
    found, _ = reviewed(4, [Level.PERFECT, Level.EASY])
    assert (found.accuracy(1), found.balance(1).own_moves) == (1, 0)
    assert 0 <= found.accuracy(2) < 1
    assert found.mistakes(1) == []
    errors = [turn.error for turn in found.mistakes(2)]
    assert errors == sorted(errors, reverse=True)
    assert errors[0] == max(turn.error for turn in found.turns) >= errors[-1] >= MISTAKE


def test_luck_averages_nothing_over_the_die():
    table, opening = solved_table("basic"), Position.opening("basic", 2)
    entries = [Entry(opening, 1, face, opening.moves(face)[0]) for face in Face]
    luck = [review_turn(table, 1, entry).luck for entry in entries]
    assert fmean(luck) == pytest.approx(0, abs=1e-9)
    assert min(luck) < 0 < max(luck)


def test_a_missed_win_is_good_luck_and_a_great_error():
    table, trios = solved_table("basic"), (Trio.parse("LMS"), Trio.parse("SML"))
    start = Position(RuleSet.BASIC, Trio.parse("L> M> S>"), trios, 1)
    missed = Move.parse("TIP own <S <M <L")
    found = review(table, start, [Entry(start, 1, Face.TIP, missed)])
    [turn] = found.mistakes(1)
    assert str(turn.best) == "TIP own L> M> S>"
    assert turn.luck == pytest.approx(1 - chances(table, start)[0])
    assert turn.error == pytest.approx(1 - chances(table, start.after(missed))[0])
    assert turn.luck >= SWING
    assert (found.accuracy(1), found.accuracy(2)) == (0, None)
