import pytest

from games.rules import PASS, Face, IllegalMove, Move, Position, RuleSet, Trio


def position(house, *trios, to_move=1):
    return Position(RuleSet.BASIC, Trio.parse(house), tuple(map(Trio.parse, trios)), to_move)


def test_matching_the_house_wins_and_a_mirror_image_does_not():
    start = position("L> M> S>", "LMS", "LMS")
    assert start.play("TIP", Move.parse("TIP own L> M> S>")).winners == (1,)
    assert start.play("TIP", Move.parse("TIP own <S <M <L")).winners == ()


def test_a_mover_who_matches_wins_alone():
    start = position("<L MS", "LMS", "LMS", "LMS", to_move=2)
    assert start.play("DIG", Move.parse("DIG house LMS")).winners == (2,)


def test_players_whom_the_mover_makes_match_share_the_win():
    start = position("<L MS", "SML", "LMS", "S M L", "LMS")
    assert start.play("DIG", Move.parse("DIG house LMS")).winners == (2, 4)


def test_the_trio_of_a_player_who_left_no_longer_counts():
    start = position("<L MS", "SML", "LMS", "S M L").without(2)
    after = start.play("DIG", Move.parse("DIG house LMS"))
    assert (after.winners, after.to_move) == ((), 3)


def test_play_goes_up_the_seats_and_round_again():
    assert Position.opening("basic", 3, first=3).play("DIG", PASS).to_move == 1


def test_leaving_passes_the_turn_only_if_it_was_yours():
    start = Position.opening("basic", 4, first=2)
    assert start.without(2).to_move == 3
    assert start.without(3).to_move == 2


def test_the_last_player_left_wins_and_nothing_follows():
    end = Position.opening("basic", 3).without(1).without(3)
    assert end.winners == (2,)
    assert end.moves("WILD") == ()
    with pytest.raises(IllegalMove):
        end.without(2)


def test_a_move_must_fit_the_roll():
    with pytest.raises(IllegalMove):
        Position.opening("basic", 2).play("TIP", PASS)


def test_the_die_is_rolled_until_it_can_be_played():
    die = iter([Face.DIG, Face.AIM, Face.HOP, Face.TIP])
    assert position("SML", "LMS", "LMS").roll(die) == ("DIG", "AIM", "HOP")


@pytest.mark.parametrize("players", [1, 5])
def test_a_game_has_two_to_four_players(players):
    with pytest.raises(ValueError, match="2 to 4 players"):
        Position.opening("basic", players)
