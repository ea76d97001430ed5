from django.core.mail import send_mail
from django.utils import timezone

from games.models import Game, Player
from games.notify.models import Delivery
from games.web.models.limits import RateWindow
from games.worker.tidying import tidy


def test_an_invitation_that_nobody_took_expires_after_thirty_days(person, wait):
    person().create()
    wait(days=29)
    tidy(timezone.now())
    assert Game.objects.get().status == "waiting"
    wait(days=1, seconds=1)
    tidy(timezone.now())
    assert Game.objects.get().ended == "expired"


def test_games_in_play_and_guests_with_seats_stay_for_ever(table, person, wait):
    playing, over = table(), table()
    over.mover.resign()
    person().post("/me/vacation/", days=1)
    assert (Player.objects.count(), RateWindow.objects.exists()) == (5, True)
    wait(days=3650)
    tidy(timezone.now())
    assert (Player.objects.count(), RateWindow.objects.exists()) == (4, False)
    assert playing.mover.look().moves


def test_old_deliveries_are_pruned_but_not_one_that_is_still_to_go(mail_after, wait):
    send_mail("Sent", "", None, ["red@example.org"])
    mail_after()
    send_mail("Waiting", "", None, ["red@example.org"])
    wait(days=8)
    tidy(timezone.now())
    assert Delivery.objects.get().letter["subject"] == "Waiting"
