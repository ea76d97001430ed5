"""The worker adds finished games to the site's totals."""

from importlib import import_module

import pytest
from django.apps import apps

from games.exports import faces
from games.exports.models import PlayerRolls, RollTotals, UncountedGame
from tests.accounts.steps import PASSWORD, log_in, sign_up
from tests.background import work
from tests.races import at_once
from tests.steps import database_steps


def test_finishing_a_game_leaves_the_shared_row_to_the_worker(table):
    table().play_out()
    counts = faces.of_site().counts
    assert (counts.total() > 0, RollTotals.objects.exists()) == (True, False)
    work(["faces"])
    assert RollTotals.objects.get().by_face == counts == faces.of_site().counts
    assert not UncountedGame.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_workers_at_the_same_instant_count_each_game_once(table):
    for _ in range(3):
        table().play_out()
    counts = faces.of_site().counts
    assert sum(at_once(*[faces.add_to_totals] * 3)) == 3
    assert RollTotals.objects.get().by_face == counts


def play(table, *people, **fields):
    game = table("TIP HOP", people=list(people), **fields)
    game.step(3)
    game.mover.resign()


def test_a_players_counts_are_the_same_once_they_are_stored(table, person):
    red, blue = person("Red"), person("Blue")
    play(table, red, blue)
    play(table, red, hotseat="on")
    counts = [faces.of_player(each.player).counts for each in (red, blue)]
    assert counts[0].total() > counts[1].total() > 0
    work(["faces"])
    assert [PlayerRolls.objects.get(player=each.player).by_face for each in (red, blue)] == counts
    assert [faces.of_player(each.player).counts for each in (red, blue)] == counts


def test_a_guests_counts_join_an_accounts_and_go_when_it_is_deleted(table, person):
    ada, red, blue = sign_up(person(), "ada"), person("Red"), person("Blue")
    play(table, ada, blue)
    play(table, red, blue)
    work(["faces"])
    play(table, red, blue)
    both = faces.of_player(ada.player).counts + faces.of_player(red.player).counts
    log_in(red, "ada")
    assert faces.of_player(ada.player).counts == both
    everyone = faces.of_site().counts
    ada.post("/accounts/delete/", password=PASSWORD)
    work(["faces"])
    assert (PlayerRolls.objects.get().player, faces.of_site().counts) == (blue.player, everyone)


def test_an_upgrade_stores_the_rolls_of_the_games_that_were_counted(table, person):
    red, blue = person("Red"), person("Blue")
    for _ in range(2):
        play(table, red, blue)
    work(["faces"])
    play(table, blue, red)
    table(people=[red, blue]).step(2)
    stored = dict(PlayerRolls.objects.values_list("player", "by_face"))
    PlayerRolls.objects.all().delete()
    import_module("games.exports.migrations.0002_player_rolls").count_rolls(apps, None)
    assert dict(PlayerRolls.objects.values_list("player", "by_face")) == stored != {}


def test_the_page_does_the_same_work_after_ten_times_the_games(table, person):
    red, blue = person("Red"), person("Blue")

    def steps_after(games):
        for _ in range(games):
            work(["faces"])
            play(table, red, blue)
        red.get("/dice/")
        return database_steps(lambda: red.get("/dice/"))

    few, many = steps_after(2), steps_after(18)
    assert many < 1.1 * few
