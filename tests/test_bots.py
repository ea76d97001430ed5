from random import Random

import pytest

from games.bots import Level, choose, ready
from games.rules import ALL_TRIOS, Face, Move, Position, RuleSet, Trio
from games.solver import chances, ranked, solved_table

pytestmark = pytest.mark.usefixtures("solved")
every_level = pytest.mark.parametrize("level", Level)


def position(house, *trios):
    return Position(RuleSet.BASIC, Trio.parse(house), tuple(map(Trio.parse, trios)), 1)


def situations(count, players):
    rng = Random(players)
    die = iter(lambda: rng.choice(list(Face)), None)
    for _ in range(count):
        house, *trios = rng.sample(ALL_TRIOS, players + 1)
        start = Position(rng.choice(list(RuleSet)), house, tuple(trios), rng.randint(1, players))
        yield start, start.roll(die)[-1]


@every_level
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_bot_plays_a_legal_move_and_the_same_one_from_the_same_seed(level, players):
    for start, roll in situations(60, players):
        move = choose(level, start, roll, Random(1))
        assert move in start.moves(roll)
        assert move == choose(level, start, roll, Random(1))


@every_level
def test_every_bot_takes_a_win(level):
    start = position("L> M> S>", "LMS", "SML")
    chosen = {choose(level, start, Face.WILD, Random(seed)) for seed in range(30)}
    assert chosen == {Move.parse("TIP own L> M> S>")}


@every_level
def test_no_bot_makes_the_house_match_a_rival(level):
    start = position("<L MS", "SML", "LMS")
    for seed in range(30):
        assert not start.after(choose(level, start, Face.DIG, Random(seed))).winners


def test_each_level_gives_away_less_than_the_one_below():
    given_away = dict.fromkeys(Level, 0.0)
    for start, roll in situations(400, players=2):
        table, i = solved_table(start.rules), start.to_move - 1
        best = ranked(table, start, roll)[0].chances[i]
        for level in Level:
            after = start.after(choose(level, start, roll, Random(str(start))))
            given_away[level] += best - chances(table, after)[i]
    assert given_away[Level.EASY] > 1.5 * given_away[Level.MEDIUM] > given_away[Level.PERFECT] == 0


def test_only_the_perfect_bot_waits_for_a_table(tmp_path, monkeypatch):
    assert all(ready(level, "basic") for level in Level)
    monkeypatch.setenv("TREEHOUSE_DATA_DIR", str(tmp_path))
    assert [level for level in Level if not ready(level, "basic")] == [Level.PERFECT]
    for level in (Level.EASY, Level.MEDIUM):
        choose(level, Position.opening("basic", 2), Face.WILD, Random(1))
    assert list(tmp_path.iterdir()) == []


def test_a_roll_that_must_be_rolled_again_is_refused():
    with pytest.raises(ValueError, match="DIG offers no move"):
        choose(Level.EASY, position("SML", "LMS", "LMS"), Face.DIG, Random(1))
