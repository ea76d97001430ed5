import pytest

from games import play
from games.models import Game, Player
from games.play.audit import audit
from games.refusals import BadField, Forbidden


@pytest.fixture
def two(db):
    return [Player.objects.create(name=name) for name in ("Red", "Blue")]


def test_it_begins_at_once_with_the_players_in_order_and_their_nonces(two):
    game = play.start_between(two, play.Setup(players=3, bots=["easy"], clock=30), ["abc"])
    game = Game.objects.find(game.public_id)
    assert [(seat.player, seat.bot) for seat in game.seats] == [
        *((p, "") for p in two),
        (None, "easy"),
    ]
    assert (game.status, game.seat(1).nonce, bool(game.seat(2).nonce)) == ("playing", "abc", True)
    assert game.waiting_for in two
    assert game.deadline
    assert [fault for _, fault in audit()] == [None]


@pytest.mark.parametrize(("seats", "players"), [([0], 2), ([0, 0], 2), ([0, 1], 3)])
def test_every_seat_needs_a_different_player(two, seats, players):
    with pytest.raises(BadField):
        play.start_between([two[n] for n in seats], play.Setup(players=players))
    assert not Game.objects.exists()


def test_guests_cannot_be_started_into_a_rated_game(two):
    with pytest.raises(Forbidden):
        play.start_between(two, play.Setup(rated=True))
