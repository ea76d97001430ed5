"""Who may challenge a player, under what name, and hiding a profile."""

import pytest
from django.urls import reverse

from games.models import Game
from games.social.models.ratings import Rating
from tests.accounts.steps import sign_up, text
from tests.api.programs import Program
from tests.people import soup

INSULT = "You stink"


def challenge(person, name=INSULT, **fields):
    return person.post("/challenge/", name=name, username="Ada", rules="basic", **fields)


def all_that_she_sees(ada):
    game = Game.objects.latest("pk")
    paths = [
        "/",
        "/games/",
        "/me/blocks/",
        "/challenge/",
        reverse("invitations"),
        game.url,
        f"{game.url}record.txt",
    ]
    return " ".join(
        each.text for each in [*map(ada.get, paths), Program.acting_for(ada).get("games")]
    )


def test_a_new_guest_puts_no_words_in_front_of_an_account(member, person):
    ada = member("Ada")
    url = challenge(pest := person())["Location"]
    assert "you are shown as “Guest”" in text(pest.get(url))
    assert INSULT not in all_that_she_sees(ada)
    ada.post(f"{url}block/", seat=1)
    assert INSULT not in all_that_she_sees(ada)
    assert "Guest" in text(ada.get("/me/blocks/"))


def test_nor_does_a_second_guest_whom_the_first_brings_along(member, person, table):
    ada, (red, blue) = member("Ada"), table(people=[person(), person(INSULT)]).people
    url = challenge(red, opponents=blue.player.seats.get().pk)["Location"]
    assert INSULT not in all_that_she_sees(ada)
    assert blue.join(url).status_code == 302
    assert INSULT not in all_that_she_sees(ada)


def test_a_blocked_guest_cannot_write_in_the_list_of_blocks(member, person, table):
    game = table(people=[member("Ada"), person("Blue")])
    ada, blue = game.people
    ada.post(f"{game.url}block/", seat=2)
    blue.create(name=INSULT)
    listed = text(ada.get("/me/blocks/"))
    assert ("Blue" in listed, INSULT in listed) == (True, False)


@pytest.mark.parametrize(
    ("choice", "new_guest", "new_account", "opponent"),
    [
        ("anyone", "Sam", "Bob", "Sam"),
        ("unnamed", "Guest", "Bob", "Sam"),
        ("accounts", 403, "Bob", "Sam"),
        ("played", 403, 403, "Sam"),
        ("nobody", 403, 403, 403),
    ],
)
def test_each_choice(member, person, table, choice, new_guest, new_account, opponent):
    def outcome(challenger):
        status = challenge(challenger, "Sam").status_code
        return Game.objects.latest("pk").seat(1).name if status == 302 else status

    game = table(people=[member("Ada"), person("Blue")])
    ada, blue = game.people
    ada.resign()
    ada.post("/me/privacy/", challengers=choice)
    assert soup(ada.get("/me/privacy/")).select_one("[checked]")["value"] == choice
    outcomes = [outcome(each) for each in (person(), member("Bob"), blue)]
    assert outcomes == [new_guest, new_account, opponent]
    assert blue.post(f"{game.url}rematch/").status_code == 302


def test_a_guests_choice_follows_them_and_a_wrong_one_is_refused(person):
    ada = person()
    ada.create()
    assert ada.post("/me/privacy/", challengers="cats").status_code == 422
    ada.post("/me/privacy/", challengers="nobody")
    assert sign_up(ada, "Ada").player.challengers == "nobody"


def test_a_hidden_profile_shows_others_only_the_name(member, person):
    ada, bob = member("Ada"), member("Bob")
    Rating.objects.create(player=ada.player, mu=1777, games=12)
    for hidden in ("on", ""):
        ada.post("/me/privacy/", challengers="anyone", profile_hidden=hidden)
        for path in ("/players/Ada/", "/leaderboard/"):
            assert {"1777" in each.get(path).text for each in (bob, person())} == {not hidden}
        assert "1777" in ada.get("/players/Ada/").text
