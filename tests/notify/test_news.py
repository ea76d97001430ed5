"""What a mail says of vacations, and of games that never began."""

import pytest

from games.models import Game
from games.notify.notices import YourTurn

DAY = 86400


def test_a_player_on_vacation_is_told_the_time_that_they_have_afterwards(table, wait, mail_after):
    game = table(clock=DAY)
    red = game.mover
    wait(hours=4)
    red.post("/me/vacation/", days=10)

    def clock_sentence():
        return YourTurn(game.game, red.player).sentences[-1]

    wait(days=2)
    assert clock_sentence().startswith("You are on vacation until ")
    assert clock_sentence().endswith("Time left after that: 20 hours.")
    game.step(2)
    wait(minutes=2)
    before_the_worker_pauses = clock_sentence()
    mail_after()
    assert game.game.paused_until
    assert before_the_worker_pauses == clock_sentence()
    assert clock_sentence().endswith("Time left after that: 1 day.")


def test_a_vacation_does_not_stop_a_short_clock(table, wait):
    game = table(clock=7200)
    game.mover.post("/me/vacation/", days=10)
    assert YourTurn(game.game, game.mover.player).sentences[-1] == "Time left: 2 hours."


@pytest.mark.parametrize(("who", "verb"), [("Bob", "declined"), ("Ada", "cancelled")])
def test_only_the_other_side_hears_of_a_cancellation(member, subscribe, mail_after, who, verb):
    people = {name: member(name) for name in ("Ada", "Bob")}
    for each in people.values():
        subscribe(each)
    people["Ada"].post("/challenge/", name="Ada", username="Bob", rules="basic")
    [invitation] = mail_after(minutes=2)
    url = Game.objects.get().url
    assert f"/accounts/login/?next={url}" in invitation.text
    people.pop(who).post(f"{url}cancel/")
    [letter] = mail_after(minutes=2)
    assert letter.to == [f"{name.lower()}@example.org" for name in people]
    assert letter.text.count(f"{who} {verb}") == 1
