import pytest

from games import dice, play
from games.models import Game, Move, Player
from games.play import progress
from games.refusals import Conflict
from games.rules import Move as Played
from games.rules import Position


@pytest.mark.parametrize(("players", "rules"), [(2, "publisher"), (4, "basic")])
def test_the_stored_position_is_what_the_moves_and_the_dice_lead_to(table, players, rules):
    game = table(players=players, rules=rules).play_out()
    game = Game.objects.get(pk=game.pk)
    true_dice = dice.Dice(bytes.fromhex(game.secret), tuple(seat.nonce for seat in game.seats))
    position, die = Position.opening(rules, players, true_dice.first_seat()), true_dice.rolls()
    for turn, move in enumerate(game.moves.all()):
        assert (move.turn, move.position_under(rules)) == (turn, position)
        assert move.faces == position.roll(die)
        position = position.play(move.roll, Played.parse(move.notation))
    assert game.turn == game.moves.count()
    assert (game.position.house, game.position.trios) == (position.house, position.trios)
    assert game.winning_seats == position.winners


def test_the_test_vector_plays_out_on_the_site(person, monkeypatch):
    monkeypatch.setattr(dice, "new_secret", lambda: bytes(range(32)))
    red, blue = person("Red"), person("Blue")
    blue.join(red.create(nonce="a1"), nonce="b2")
    moves = ["DIG house <L MS", "SWAP own LSM", "TIP own L> M> S>", "SWAP own LMS"]
    for turn, move in enumerate([*moves, "SWAP own L> S> M>", "DIG house LMS"]):
        assert (red, blue)[turn % 2].move(move, turn).status_code == 302
    assert red.look()["winners"] == "2"


def test_each_game_has_a_secret_of_its_own(person):
    for _ in range(3):
        person().create()
    assert len({game.secret for game in Game.objects.all()}) == 3


def test_a_stored_move_cannot_be_saved_again(table):
    table().step()
    with pytest.raises(TypeError, match="never changed"):
        Move.objects.get().save()


def test_leaving_out_of_turn_keeps_the_movers_roll(table):
    game = table("TIP HOP", players=3)
    game.people[2].resign()
    assert (game.game.turn, game.game.to_move, game.game.rolls) == (1, 1, "TIP")
    assert Move.objects.get().own_faces == ()


def test_leaving_on_your_turn_uses_up_your_roll(table):
    game = table("TIP HOP", players=3)
    game.people[0].resign()
    assert (game.game.to_move, game.game.rolls) == (2, "HOP")
    assert Move.objects.get().own_faces == ("TIP",)


def test_a_roll_that_fits_nothing_is_rolled_again_and_the_table_says_so(table):
    game = table("DIG DIG DIG TIP")
    game.people[0].move("DIG house <L S M", 0)
    game.people[1].move("DIG house L S M", 1)
    assert game.game.rolls == "DIG TIP"
    for person in game.people:
        assert person.look()["roll"] == "TIP"
        assert "Dig was not possible." in person.look().text


def test_a_win_can_be_shared(table):
    game = table(players=3)
    game.arrange("DIG", "<L MS", "SML", "LMS", "LMS")
    game.people[0].move("DIG house LMS", 0)
    assert [seat.result for seat in game.game.seats] == ["lost", "won", "won"]
    assert game.people[1].look()["winners"] == "2 3"
    assert "You share the win!" in game.people[1].look().text
    assert "Blue and Green share the win" in game.people[0].look().text


@pytest.mark.parametrize(("house", "winners", "ended"), [("SML", "", "too-long"), ("LSM", "1", "")])
def test_the_5000th_turn_is_the_last(table, house, winners, ended):
    game = table()
    game.arrange("SWAP", house, "LMS", "LMS")
    Game.objects.update(turn=4999)
    assert game.people[0].move("SWAP own LSM", 4999).status_code == 302
    assert (game.game.status, game.game.winners, game.game.ended) == ("finished", winners, ended)
    assert game.people[0].look()["winners"] == winners


def test_a_turn_that_fails_half_way_leaves_nothing_behind(table, monkeypatch):
    game = table("TIP")
    monkeypatch.setattr(progress, "announce", lambda game: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play.move(game.id, game.people[0].player, "TIP own L> M> S>", 0)
    assert (game.history(), game.game.turn) == ([], 0)


def test_a_guest_who_signed_up_in_another_tab_is_asked_to_try_again(transactional_db):
    host, gone = (Player.objects.create(name=name) for name in ("Red", "Blue"))
    game = play.create(host, "Red", play.Setup())
    Player.objects.filter(pk=gone.pk).delete()
    with pytest.raises(Conflict, match="just logged in"):
        play.join(game.public_id, gone, "Blue")
    with pytest.raises(Conflict, match="just logged in"):
        play.create(gone, "Blue", play.Setup())
    assert len(Game.objects.get().seats) == 1
