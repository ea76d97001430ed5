"""A move draws the next player's table, for their stream and for nobody else's."""

import gzip
import re
from base64 import b64decode
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from games import changes
from games.models import Player
from games.models.player import new_key
from games.web.credentials import seat_purpose, token_for
from games.web.fragments import READER_HEADER, READER_KEY_SECONDS, TURN_HEADER
from tests.accounts.steps import PASSWORD, log_in, sign_up
from tests.people import Person, soup

OTHER = "two large pyramids"

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite holds a change back."),
    pytest.mark.usefixtures("wait"),  # So that no key ends by chance.
]


@pytest.fixture
def told(monkeypatch):
    """The changes to games, as the streams hear of them."""
    found = []
    monkeypatch.setattr(changes, "listeners", [lambda each: each.version and found.append(each)])
    return found


def move(game, told):
    """Make a move that does not end the game, and return its change."""
    stored = game.game
    position = stored.position
    chosen = next(m for m in position.moves(stored.roll) if not position.after(m).winners)
    told.clear()
    assert game.mover.move(str(chosen), stored.turn, htmx=True).status_code == 200
    (change,) = told
    assert changes.Change.parse(str(change)) == change
    return change


def key_of(person, game):
    _topic, _path, key = soup(person.get(game.url)).select_one("#live")["data-follow"].split(" ")
    assert person.get(f"{game.url}table/", htmx=True).get(READER_HEADER, "") == key
    return key


def drawing_in(change):
    return gzip.decompress(b64decode(change.drawing.removeprefix("gzip "))).decode()


def without_tokens(markup):
    return re.sub(r'value="\w{64}"', "", markup)


@pytest.mark.parametrize("terms", [{}, {"players": 4}, {"clock": 30}, {"first_to": 2}])
def test_it_is_the_table_that_the_next_player_would_fetch(table, told, terms):
    game = table(**terms)
    for _ in range(3):
        change = move(game, told)
        fetched = game.mover.get(f"{game.url}table/", htmx=True)
        assert without_tokens(drawing_in(change)) == without_tokens(fetched.text)
        assert change.turn == fetched.get(TURN_HEADER, "")
        assert [each for each in game.people if key_of(each, game) == change.reader] == [game.mover]


def test_it_is_in_their_language_and_holds_nothing_of_the_movers(table, told):
    game = table()
    mover, following = game.seated(1), game.seated(2)
    Player.objects.filter(pk=following.player.pk).update(language="pl")
    change = move(game, told)
    (token,) = set(re.findall(r'value="(\w{64})"', drawing_in(change)))
    mover.client.handler.enforce_csrf_checks = True
    assert mover.post(f"{game.url}here/", csrfmiddlewaretoken=token).status_code == 403
    assert key_of(following, game) != change.reader
    following.client.cookies["django_language"] = "pl"
    assert key_of(following, game) == change.reader
    in_polish = following.get(f"{game.url}table/", htmx=True).text
    assert without_tokens(drawing_in(change)) == without_tokens(in_polish)


def test_a_watcher_and_a_pass_get_no_key(table):
    game, known, with_pass = table(), Person("Zelda"), Person()
    known.create()
    token = token_for(game.seated(2).player, seat_purpose(game.id))
    with_pass.client.cookies["passes"] = f"{game.id}:{token}"
    assert with_pass.look(game.url)["you"] == "2"
    assert [key_of(each, game) for each in (Person(), known, with_pass)] == ["", "", ""]


@pytest.mark.parametrize("end", ["time", "new key", "suspension"])
def test_a_key_ends(table, told, wait, end):
    game = table()
    key, player = key_of(game.seated(2), game), Player.objects.filter(pk=game.seated(2).player.pk)
    mover, stored = game.mover, game.game
    if end == "time":
        wait(seconds=READER_KEY_SECONDS)
    else:
        player.update(**{"key": new_key()} if end == "new key" else {"barred_at": timezone.now()})
    told.clear()
    mover.move(str(stored.position.moves(stored.roll)[0]), 0)
    assert key
    assert [change.reader == key for change in told] == [False]


ENDINGS = {
    "logout": lambda owner, other: other.post("/accounts/logout/"),
    "list of logins": lambda owner, other: owner.post("/accounts/logins/", end="all"),
    "new password": lambda owner, other: owner.post(
        "/accounts/password/change/", oldpassword=PASSWORD, password1=OTHER, password2=OTHER
    ),
    "password set by staff": lambda owner, other: set_password(owner.player.user),
}


def set_password(user):
    user.set_password(OTHER)
    user.save(update_fields=["password"])


@pytest.mark.parametrize("end", ENDINGS)
def test_a_key_ends_with_its_login(table, told, end):
    owner, other = sign_up(Person(), "Ada"), Person()
    game = table(people=[Person(), owner])
    log_in(other, "Ada")
    key = key_of(other, game)
    ENDINGS[end](owner, other)
    assert key
    assert move(game, told).reader not in ("", key)


def test_a_key_outlasts_another_login(table, told):
    owner = sign_up(Person(), "Ada")
    game = table(people=[Person(), owner])
    key = key_of(owner, game)
    log_in(Person(), "Ada")
    assert move(game, told).reader == key


def test_a_move_is_told_of_even_if_its_drawing_fails(table, told):
    game = table()
    with (
        mock.patch("games.table.views.move.show", side_effect=ZeroDivisionError),
        pytest.raises(ZeroDivisionError),
    ):
        move(game, told)
    assert [(change.version, change.drawing) for change in told] == [(game.game.version, "")]
