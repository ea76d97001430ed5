import pytest

from games.models import Game, Status
from games.models.blocks import Block
from games.play import players
from games.social import blocks
from games.social.models.mutes import Mute
from tests.people import soup


def test_blocked_players_finish_their_game_but_meet_at_no_new_table(table):
    game = table()
    red, blue = game.people
    red.post(f"{game.url}block/", seat=2)
    assert game.play_out().winners
    for one, other, seat in ((red, blue, 2), (blue, red, 1)):
        assert one.post(f"{game.url}rematch/").status_code == 403
        fields = {"opponents": game.game.seat(seat).pk, "name": "x", "rules": "basic"}
        assert one.post("/challenge/", **fields).status_code == 403
        assert one.join(other.create()).status_code == 403


def test_blocking_a_challenger_declines_the_challenge(person, member):
    red, pest = member("Red"), person("Pest")
    url = pest.post("/challenge/", name="Pest", username="Red", rules="basic").headers["Location"]
    assert red.post(f"{url}block/", seat=1).headers["Location"] == "/me/blocks/"
    assert Game.objects.get().status == Status.FINISHED
    assert "Guest" in red.get("/me/blocks/").text


def test_an_account_is_blocked_from_its_profile(member):
    red, blue = member("Red"), member("Blue")
    button = soup(red.get("/players/Blue/")).select_one('form[action="/me/blocks/"] button')
    red.post("/me/blocks/", **{button["name"]: button["value"]})
    assert Block.objects.get().blocked == blue.player
    assert "You have blocked this player" in red.get("/players/Blue/").text


def test_only_its_owner_undoes_a_block_or_a_mute(table):
    red, blue = table().people
    blocks.block(red.player, blue.player)
    blocks.ignore(red.player, blue.player)
    buttons = soup(red.get("/me/blocks/")).select("main .list button")
    for person, left in ((blue, 2), (red, 0)):
        for button in buttons:
            person.post("/me/blocks/", **{button["name"]: button["value"]})
        assert Block.objects.count() + Mute.objects.count() == left


@pytest.mark.parametrize("seat", ["", "0", "1", "2", "9" * 30])
def test_only_another_person_can_be_blocked(table, seat):
    game = table(players=3, bots=["easy"])
    assert game.people[0].post(f"{game.url}block/", seat=seat).status_code == 422


def test_a_newcomer_has_an_empty_list_and_nothing_to_change(person):
    assert "Nobody is blocked" in person().get("/me/blocks/").text
    assert person().post("/me/blocks/", unblock=1).status_code == 403


@pytest.mark.parametrize(("act", "model"), [(blocks.block, Block), (blocks.ignore, Mute)])
def test_they_survive_signing_in_and_go_with_the_account(table, member, act, model):
    guest, blue, green = (person.player for person in table(players=3).people)
    account = member("red").player
    for pair in ((guest, blue), (account, blue), (guest, green), (green, guest), (guest, account)):
        act(*pair)
    players.merge(guest, account)
    verb = f"{act.__name__}s"
    kept = [f"Green {verb} red", f"red {verb} Blue", f"red {verb} Green"]
    assert sorted(map(str, model.objects.all())) == kept
    players.erase(account)
    assert not model.objects.exists()


def test_a_blocker_is_told_that_they_have_left_the_other_players_game(member):
    red, blue = member("Red"), member("Blue")
    red.join(blue.create(players=3))
    red.post("/me/blocks/", username="Blue")
    assert "no longer waiting for the same game" in red.get("/me/blocks/").text
    assert red.look()["you"] == ""


@pytest.mark.parametrize("order", [1, -1])
def test_a_blocked_pair_is_offered_neither_a_rematch_nor_a_seat(table, order):
    def offers():
        pages = [red.get(game.url), blue.get(game.url), blue.get(reds_game)]
        return [bool(soup(page).select("#rematch, #join")) for page in pages]

    game = table()
    red, blue = game.people
    red.resign()
    reds_game = red.create()
    assert offers() == [True, True, True]
    blocks.block(*[red.player, blue.player][::order])
    assert offers() == [False, False, False]
    assert "You cannot play with one of these players" in blue.look(reds_game).text
