from datetime import timedelta

import pytest
from django.utils import timezone

from games.play import players, vacations
from games.worker.agenda import queues_with_work
from games.worker.heartbeat import HeartbeatKeeper
from tests.background import work

pytestmark = pytest.mark.usefixtures("wait")
DAY = 86400


def hours_left(game):
    return (game.game.deadline - timezone.now()) / timedelta(hours=1)


def test_a_vacation_pauses_a_long_clock_which_then_goes_on_by_itself(table, wait):
    game = table(clock=DAY)
    wait(hours=10)
    assert game.mover.post("/me/vacation/", days=5).status_code == 302
    assert "vacations" not in queues_with_work(timezone.now())
    wait(days=5)
    work()
    assert hours_left(game) == 14
    assert game.game.deadline - game.game.warning_due_at == timedelta(hours=6)
    wait(hours=14)
    work()
    assert game.history() == ["TIMEOUT"]


def test_coming_and_going_never_refills_a_clock(table, wait):
    game = table(clock=DAY)
    for left in (19, 14, 9):
        wait(hours=5)
        game.mover.post("/me/vacation/", days=10)
        wait(hours=30)
        game.mover.post("/me/vacation/end/")
        work()
        assert hours_left(game) == left
    assert vacations.days_left(game.mover.player) == 30 - 3 * 2


def test_a_turn_that_begins_during_a_vacation_starts_its_clock_afterwards(table, wait):
    game = table(clock=DAY)
    game.people[1].post("/me/vacation/", days=3)
    wait(hours=12)
    work()
    assert hours_left(game) == 12
    game.step()
    wait(hours=1)
    work()
    assert hours_left(game) == 59 + 24
    game.step()
    work()
    assert (hours_left(game), game.game.paused_until) == (24, None)


def test_a_shorter_clock_keeps_running(table, wait):
    game = table(clock=DAY - 1)
    game.mover.post("/me/vacation/", days=3)
    wait(days=1)
    work()
    assert game.history() == ["TIMEOUT"]


def test_a_vacation_begun_too_late_saves_nobody(table, wait):
    game = table(clock=DAY)
    wait(days=1)
    game.mover.post("/me/vacation/", days=3)
    work()
    assert game.history() == ["TIMEOUT"]


@pytest.mark.parametrize(("outage", "left"), [(24, 24 + 14), (72, 14 + 2 / 3600)])
def test_downtime_during_a_vacation_is_not_given_back_twice(table, wait, outage, left):
    game = table(clock=DAY)
    wait(hours=10)
    game.mover.post("/me/vacation/", days=2)
    HeartbeatKeeper().write()
    wait(hours=outage)
    HeartbeatKeeper().write()
    assert hours_left(game) == pytest.approx(left)


def test_there_are_thirty_days_a_year(person, wait):
    red = person()

    def take(days):
        return red.post("/me/vacation/", days=days).status_code

    assert (take(20), take(1)) == (302, 409)
    wait(days=20)
    assert (take(11), take(10)) == (422, 302)
    wait(days=364)
    assert take(1) == 422
    wait(days=1)
    assert (take(21), take(20)) == (422, 302)


@pytest.mark.parametrize("days", ["", "0", "-1", "31", "1.5", "9" * 29, "\0"])
def test_a_bad_number_of_days_is_refused(person, days):
    assert person().post("/me/vacation/", days=days).status_code == 422


@pytest.mark.parametrize(("days_used", "days_paused"), [(30, 0), (25, 5), (0, 30)])
def test_a_guests_vacation_lasts_only_as_long_as_their_account_can_afford(
    table, person, member, wait, days_used, days_paused
):
    account = member("Ada")
    if days_used:
        vacations.begin(account.player, days_used)
        wait(days=days_used)
    guests_game, accounts_game = table(clock=DAY), table(people=[account, person()], clock=DAY)
    guest = guests_game.mover.player
    vacations.begin(guest, 30)
    players.merge(guest, account.player)
    work()
    assert hours_left(guests_game) == hours_left(accounts_game) == 24 + 24 * days_paused
    assert vacations.days_left(account.player) == 0


def test_a_guests_vacation_does_not_lengthen_the_accounts(table, member, wait):
    account, game = member("Ada").player, table(clock=DAY)
    guest = game.mover.player
    vacations.begin(account, 3)
    vacations.begin(guest, 30)
    wait(days=1)
    players.merge(guest, account)
    work()
    assert hours_left(game) == 24 + 2 * 24
    assert vacations.days_left(account) == 30 - 3 - 1
