import re

import pytest
from django.contrib.auth.models import User

from games.models import Player, Seat
from tests.accounts.steps import log_in, sign_up, text, try_sign_up
from tests.api.programs import Program
from tests.people import soup
from tests.routes import database_contents
from tests.tournaments.events import Event

GAME = {"players": 2, "rules": "basic"}


def seat_names():
    return list(Seat.objects.order_by("pk").values_list("name", "username"))


def test_a_hidden_name_is_gone_everywhere_until_it_is_given_back(rude, act, undo, table, person):
    player, blue = rude.player, person("Blue")
    over = table(people=[rude, blue], public="on")
    rude.post(f"{over.url}chat/", text="Hello")
    rude.resign()
    playing = table(people=[rude, blue])
    shared = rude.create(hotseat="on", names="Stinker’s pal")
    before, version = seat_names(), playing.game.version

    assert act(player, "rename", ban="Stinker").status_code == 302
    player.refresh_from_db()
    assert re.fullmatch(r"Player ?\d{4}", player.name)
    paths = ["/", "/lobby/", "/games/", "/challenge/", "/players/Stinker/", "/me/data.json", shared]
    paths += [f"{over.url}{end}" for end in ("", "chat/", "record.txt", "moves/", "dice/")]
    pages = [blue.get(path).getvalue().decode() for path in [*paths, playing.url]]
    pages.append(Program.acting_for(blue).get("games").text)
    assert not any("Stinker" in page.replace("/players/Stinker/", "") for page in pages)
    assert player.name in text(blue.get(playing.url))
    assert playing.game.version > version
    assert player.name in text(rude.get("/me/notes/"))

    assert person().post("/games/new/", name="STINKER", **GAME).status_code == 422
    assert try_sign_up(person(), "stinker").status_code == 422
    rude.create(name="Stinker II")
    assert player.seats.latest("pk").name == player.name

    undo(player)
    assert seat_names()[: len(before)] == before
    assert (rude.player.name, player.seats.latest("pk").name) == ("Stinker", "Stinker")
    assert person("Stinker").create()


def test_no_table_keeps_a_copy_of_a_hidden_name(rude, act, person, solved):
    Event(people=[rude, person("Blue")], rounds=1).start()
    rude.post("/challenge/", name="Stinker", username="Mod", rules="basic")
    act(rude.player, "rename")
    holding = {label for label, rows in database_contents().items() if "Stinker" in str(rows)}
    assert holding == {"moderation.Measure"}  # Undoing needs it.


def test_a_guest_is_not_asked_for_a_name_that_would_be_ignored(act, person):
    guest = person("Stinker")
    guest.create()
    act(guest.player, "rename", name="Sam")
    assert "You play as Sam" in text(guest.get("/games/new/"))
    assert guest.post("/games/new/", **GAME).status_code == 302


def test_a_renamed_account_can_still_log_in_but_not_change_straight_back(act, person):
    ada = sign_up(person(), "Stinker")
    act(ada.player, "rename", name="Ada")
    assert [log_in(person(), name).status_code for name in ("Stinker", "Ada")] == [302, 302]
    assert person().get("/players/Stinker/").status_code == 404
    assert ada.post("/accounts/username/", username="Stinker2").status_code == 409


@pytest.mark.parametrize("name", ["Mod", "two words", "Stinker", "x" * 41])
def test_a_bad_username_changes_nothing(act, member, name):
    player = member("Stinker").player
    assert act(player, "rename", name=name, ban="Stinker").status_code == 422
    assert (player.measures.count(), player.banned_names.count()) == (0, 0)


def test_only_their_own_names_can_be_banned(act, rude, person):
    act(rude.player, "rename", ban="Blue")
    assert person("Blue").create()


def test_undoing_leaves_a_name_chosen_since(act, undo, person, moderator):
    guest = person("Stinker")
    guest.create()
    act(guest.player, "rename", name="Sam", ban="Stinker")
    answer = undo(sign_up(guest, "Ada").player)
    assert "They keep Ada, which they chose since." in text(moderator.get(answer["Location"]))
    assert (Player.objects.get(user__username="Ada").name, seat_names()) == (
        "Ada",
        [("Ada", "Ada")],
    )
    assert person("Stinker").create()


def test_two_renames_are_undone_from_the_last_and_each_says_what_it_did(rude, act, undo, moderator):
    player, before = rude.player, seat_names()
    act(player, "rename", name="Sam", ban="Stinker"), act(player, "rename", name="Tom", ban="Sam")
    page = f"/desk/players/{player.pk}/"
    assert len(soup(moderator.get(page)).select("[name=measure]")) == 1
    refusal = act(player, "undo", measure=player.measures.last().pk)
    assert (refusal.status_code, player.measures.count(), rude.player.name) == (409, 2, "Tom")
    for name in ("Sam", "Stinker"):
        undo(player)
        assert f"They are called {name} again." in text(moderator.get(page))
    assert (rude.player.name, seat_names(), player.banned_names.count()) == ("Stinker", before, 0)
    assert not rude.player.name_is_fixed


@pytest.mark.parametrize("taken_as", ["Stinker", "St\u0456nker"])
def test_undoing_says_so_if_the_old_name_has_been_taken(
    act, undo, member, person, moderator, wait, taken_as
):
    player = member("Stinker").player
    act(player, "rename", name="Sam")
    wait(days=91)
    sign_up(person(), taken_as)
    moderator.client.force_login(User.objects.get(username="Mod"))
    assert undo(player).status_code == 302
    assert "still called Sam" in text(moderator.get(f"/desk/players/{player.pk}/"))
    assert User.objects.get(player=player).username == "Sam"
