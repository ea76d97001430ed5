from itertools import islice

from games import dice

SECRET = bytes(range(32))
VECTOR = dice.Dice(SECRET, ("a1", "b2"))


def test_the_commitment_of_the_test_vector():
    expected = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert dice.commitment(SECRET) == expected


def test_the_first_seat_and_rolls_of_the_test_vector():
    assert VECTOR.first_seat() == 1
    assert " ".join(islice(VECTOR.rolls(), 10)) == "DIG SWAP TIP SWAP SWAP DIG WILD HOP SWAP SWAP"


def test_rolls_can_be_taken_up_part_way():
    assert list(islice(VECTOR.rolls(6), 2)) == ["WILD", "HOP"]


def test_the_secret_is_not_printed():
    assert repr(VECTOR) == "Dice(nonces=('a1', 'b2'))"
