from dataclasses import replace

import pytest

from games.record import Cause, Departure, Ending, RecordError, read, replay, verify
from tests.record.examples import CANCELLED, CLEAN, IN_PLAY, TYPED, one, played, without

FOUR = ("Red", "Blue", "Green", "Gold")


def failure(text, check=verify):
    try:
        for record in read(text):
            check(record)
    except RecordError as error:
        return error.line, error.cause
    return None


def deserted():
    games = (played(seed, FOUR, bots=(3, 4), leaving=0.3) for seed in range(20))
    return next(game for game in games if game.ended)


def test_a_true_record_replays_to_its_winner():
    assert failure(CLEAN) is None
    positions = [stage.position for stage in replay(one(CLEAN))]
    assert [str(position.house) for position in positions] == ["<L S M>", *["<L MS"] * 5, "LMS"]
    assert positions[-1].winners == (2,)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("630d", "630e", 5, Cause.COMMITMENT),
        ("1e1f", "1e1e", 5, Cause.COMMITMENT),
        ("1. P1", "1. P2", 10, Cause.FIRST_SEAT),
        ("2. P2", "2. P1", 11, Cause.OUT_OF_TURN),
        ("2. P2", "2. P3", 11, Cause.NOT_IN_PLAY),
        ("2. P2 SWAP", "2. P2 WILD", 11, Cause.ROLL),
        ("2. P2 SWAP", "2. P2 SWAP SWAP", 11, Cause.ROLL),
        ("2. P2 SWAP", "2. P2", 11, Cause.NO_ROLL),
        ("own LSM", "own L S M", 11, Cause.ILLEGAL_MOVE),
        ("DIG: DIG house LMS", ": RESIGN", 15, Cause.NO_ROLL),
        ("P2 DIG: DIG house LMS", "P1 DIG: RESIGN", 15, Cause.OUT_OF_TURN),
        ("house LMS\n", "house LMS\n7. P1 WILD: RESIGN", 16, Cause.ALREADY_WON),
        ('Winners "2"', 'Winners "1"', 8, Cause.WINNERS),
        ('Winners "2"', 'Winners "1 2"', 8, Cause.WINNERS),
        ('Winners "2"', 'Winners ""', 8, Cause.WINNERS),
        ('"2"]', '"2"]\n[Ended "expired"]', 9, Cause.FALSE_ENDING),
        ("DIG house LMS", "PASS", 8, Cause.NOT_WON),
    ],
)
def test_it_says_which_check_a_doctored_record_fails(old, new, line, cause):
    assert failure(CLEAN.replace(old, new)) == (line, cause)


def test_other_nonces_give_other_dice():
    assert failure(CLEAN.replace("a1,b2", "b2,a1"))[1] in (Cause.FIRST_SEAT, Cause.ROLL)


@pytest.mark.parametrize("tag", ["Commitment", "Nonces", "Winners"])
def test_a_secret_needs_the_tags_that_go_with_it(tag):
    assert failure(without(tag)) == (1, Cause.MISSING_TAG)


@pytest.mark.parametrize(
    "text", [CLEAN, CANCELLED, str(deserted())], ids=["won", "cancelled", "deserted"]
)
def test_a_record_cut_short_anywhere_never_verifies(text):
    assert failure(text) is None
    assert [end for end in range(len(text.strip())) if not failure(text[:end])] == []


@pytest.mark.parametrize("ending", [each for each in Ending if each is not Ending.STOPPED])
def test_a_lost_game_cannot_be_passed_off_as_one_with_no_winner(ending):
    record = one(CLEAN)
    doctored = replace(record, entries=record.entries[:-1], winners=(), ended=ending)
    assert failure(str(doctored)) == (9, Cause.FALSE_ENDING)


def test_staff_can_have_stopped_a_game_at_any_turn_before_its_win():
    stopped = replace(one(CLEAN), winners=(), ended=Ending.STOPPED)
    for turns in range(len(stopped.entries)):
        assert failure(str(replace(stopped, entries=stopped.entries[:turns]))) is None
    assert failure(str(stopped))[1] is Cause.WINNERS


@pytest.mark.parametrize("ending", [Ending.CANCELLED, Ending.EXPIRED])
@pytest.mark.parametrize("seated", [1, 2, 3])
def test_a_game_that_never_began_verifies_and_has_no_positions(ending, seated):
    record = replace(one(CANCELLED), players=FOUR[:seated], nonces=("n",) * seated, ended=ending)
    assert failure(str(record)) is None
    assert replay(record) == []


def test_a_game_is_too_long_at_the_limit_and_no_sooner():
    record = played(3, leaving=0, endless=True)
    assert record.ended == Ending.TOO_LONG
    assert failure(str(record)) is None
    assert failure(str(replace(record, entries=record.entries[:-1]))) == (9, Cause.FALSE_ENDING)


def test_players_leave_in_and_out_of_turn_with_or_without_dice_tags():
    records = [played(seed, FOUR, leaving=0.4) for seed in range(30)]
    firsts = [record.entries[0] for record in records]
    assert {bool(e.rolls) for e in firsts if isinstance(e.move, Departure)} == {True, False}
    for record in records:
        assert replay(one(str(record)))[-1].position.winners == record.winners
        assert replay(replace(record, secret=None))[-1].position.winners == record.winners


@pytest.mark.parametrize("text", [TYPED, IN_PLAY, without("Winners", text=TYPED)])
def test_a_record_with_no_secret_can_be_legal_but_not_verified(text):
    assert failure(text, replay) is None
    assert failure(text) == (1, Cause.NO_SECRET)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("2. P2 SWAP", "2. P2 WILD", None),
        ("P2 DIG: DIG house LMS", "P1: RESIGN", None),
        ("2. P2 SWAP", "2. P2 TIP SWAP", (8, Cause.NEEDLESS_ROLL)),
        ("2. P2 SWAP", "2. P2 TIP", (8, Cause.ILLEGAL_MOVE)),
        ("1. P1", "1. P2", (8, Cause.OUT_OF_TURN)),
        ("1. P1", "1. P7", (7, Cause.NOT_IN_PLAY)),
        ('[Player2 "Blue"]\n[Winners "2"]', "", (1, Cause.PLAYER_COUNT)),
    ],
)
def test_a_typed_game_may_have_any_rolls_but_must_keep_the_rules(old, new, expected):
    assert failure(TYPED.replace(old, new), replay) == expected


def test_a_typed_roll_that_fits_no_trio_must_be_rolled_again():
    start = without("Winners", text=TYPED).split("1. ")[0]
    start += "P1 DIG: DIG house <L MS\nP2 DIG: DIG house L MS\n"
    assert failure(start + "P1 DIG: PASS", replay) == (8, Cause.UNPLAYABLE_ROLL)
    assert failure(start + "P1 DIG, DIG, SWAP: SWAP own LSM", replay) is None


def test_at_a_real_table_a_player_may_resign_before_rolling():
    text = without("Winners", text=TYPED).replace("P2 DIG: DIG house LMS", "P2: resign")
    assert replay(one(text))[-1].position.winners == (1,)
