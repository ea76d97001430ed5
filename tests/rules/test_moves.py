import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import ALL_TRIOS, Face, Move, RuleSet, Trio, UnreadableMove, legal_moves

trios = st.sampled_from(ALL_TRIOS)
turns = st.tuples(st.sampled_from(RuleSet), st.sampled_from(Face), trios, trios)


def offered(roll, own, house="<L S M>", rules="basic"):
    return {str(move) for move in legal_moves(rules, roll, Trio.parse(own), Trio.parse(house))}


def test_a_stack_falls_with_its_top_piece_furthest_along():
    assert offered("TIP", "LMS") == {"TIP own L> M> S>", "TIP own <S <M <L"}


def test_a_hop_carries_what_is_above():
    assert offered("HOP", "LMS") == {f"HOP own {row}" for row in ("L MS", "MS L", "LM S", "S LM")}


def test_a_piece_that_is_landed_on_stands_up():
    assert "HOP own <L MS" in offered("HOP", "<L S M>", house="LMS")


def test_swapped_pieces_keep_their_facing_outside_a_stack():
    assert offered("SWAP", "<L MS") == {"SWAP own S ML", "SWAP own M LS", "SWAP own <L SM"}
    assert "SWAP own M> S <L" in offered("SWAP", "<L S M>", house="LMS")


def test_publisher_digs_go_only_the_way_the_piece_points():
    assert "DIG house ML S" in offered("DIG", "LMS")
    assert offered("DIG", "LMS", rules="publisher") == {
        "DIG house L S M>",
        "DIG house <L S M",
        "PASS",
    }


def test_the_house_is_a_target_only_when_the_own_trio_is_stuck():
    assert all(move.startswith("AIM own") for move in offered("AIM", "LM S"))
    assert {move[:9] for move in offered("AIM", "LMS")} == {"AIM house", "PASS"}


def test_a_roll_that_fits_neither_trio_offers_nothing():
    assert offered("DIG", "LMS", house="S M L") == set()


@pytest.mark.parametrize(
    ("rules", "on_house"),
    [("basic", {"AIM", "DIG"}), ("publisher", {"TIP", "HOP", "SWAP", "AIM", "DIG"})],
)
def test_wild_reaches_the_house_as_the_rule_set_says_and_never_passes(rules, on_house):
    moves = offered("WILD", "LMS", rules=rules)
    assert {move.split()[0] for move in moves if " house " in move} == on_house
    assert "PASS" not in moves


@pytest.mark.parametrize(("rules", "roll"), [("house", "TIP"), ("basic", "JUMP")])
def test_unknown_rules_and_rolls_are_refused(rules, roll):
    with pytest.raises(ValueError, match="is not a valid"):
        offered(roll, "LMS", rules=rules)


@pytest.mark.parametrize("text", ["", "LM", "LMSS", "<LM S", "<L> M S", "L  M S", "lms", " LMS"])
def test_other_text_is_no_trio(text):
    with pytest.raises(ValueError, match="is not a trio"):
        Trio.parse(text)


@pytest.mark.parametrize("text", ["", "TIP", "WILD own LMS", "TIP mine LMS", "PASS own LMS"])
def test_other_text_is_no_move(text):
    with pytest.raises(UnreadableMove):
        Move.parse(text)


@given(turns)
def test_notation_round_trips(turn):
    own = turn[2]
    assert Trio.parse(str(own)) == Trio.of(own.columns) == own
    moves = legal_moves(*turn)
    assert tuple(Move.parse(str(move)) for move in moves) == moves
    assert len(set(moves)) == len(moves)


def assert_symmetric(turn, change):
    rules, roll, own, house = turn
    expected = {Move(m.action, m.target, m.result and change(m.result)) for m in legal_moves(*turn)}
    assert set(legal_moves(rules, roll, change(own), change(house))) == expected


@given(turns)
def test_a_mirrored_position_has_mirrored_moves(turn):
    assert_symmetric(turn, Trio.mirrored)


@given(turns, st.permutations("SML"))
def test_renaming_the_sizes_renames_the_moves(turn, sizes):
    assert_symmetric(turn, lambda trio: trio.renamed("".join(sizes)))
