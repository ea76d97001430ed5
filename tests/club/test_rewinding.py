"""What a restore does to games and accounts. tests/site/test_restoring.py runs the command."""

from django.contrib.auth.models import User

from games import play
from games.accounts.models import Mailbox
from games.club import identity, rewinding
from games.club.models import Backup
from games.models import Game
from games.notify.models import Device
from games.social.models.ratings import RatingChange
from tests.accounts.steps import mailed_path, sign_up
from tests.people import play_out


def test_a_rated_game_that_is_played_out_again_moves_no_rating(member, table):
    people = [member("ada"), member("bob")]
    over, in_play = (table(people=people, rated="on") for _ in range(2))
    over.step(2)
    play.resign(over.id, people[0].player)
    in_play.step(2)
    changes, version = RatingChange.objects.count(), in_play.game.version

    rewinding.rewind(None)
    identity.refresh_copy()
    for person, user in zip(people, User.objects.order_by("pk"), strict=True):
        person.client.force_login(user)
    assert in_play.game.version > version + 10_000
    assert "not rated" in play_out(*people).text
    assert (RatingChange.objects.count(), changes) == (2, 2)
    assert (over.game.rated, "not rated" in people[0].look(over.url).text) == (True, False)


def test_a_tournament_game_is_unrated_and_its_organiser_is_to_be_told(member):
    players = [member(name).player for name in ("ada", "bob")]
    play.start_between(players, play.Setup(rated=True, in_tournament=True, first_to=2))
    assert any("Tournament games among them: 1." in line for line in rewinding.rewind(None))
    assert list(Game.objects.values_list("rated", "in_tournament")) == [(False, True)]


def test_a_confirming_link_and_push_to_an_accounts_browser_end(person):
    ada, guest = sign_up(person(), "ada", email="mistyped@example.org"), person()
    guest.create()
    for each in (ada, guest):
        Device.objects.create(player=each.player, endpoint=f"https://push.test/{each.player.pk}")
    link = mailed_path()
    rewinding.rewind(None)
    person().post(link)
    mailbox = Mailbox.objects.get()
    assert (mailbox.address, mailbox.asked_address) == ("", "mistyped@example.org")
    assert Device.objects.get().player == guest.player


def test_an_account_never_takes_the_password_of_another_that_was_given_its_id(db):
    Backup.objects.create(digest="made here")
    eve = User.objects.create(username="eve", password="eve's")
    present = rewinding.read_present("made here")
    User.objects.all().delete()
    User.objects.create(pk=eve.pk, username="ada", password="ada's")
    rewinding.rewind(present)
    assert User.objects.get().password == "ada's"
