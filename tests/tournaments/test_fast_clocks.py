"""A pairing never puts a player on a second fast clock."""

from collections import Counter

import pytest

from games import play
from games.models import Player
from games.play.fast import running_seats
from games.play.setup import DAY
from games.tournaments.models import Ending, Outcome
from tests.people import soup
from tests.tournaments.events import text


def other_game(player, clock=3000):
    rival = Player.objects.create(name="Rival")
    return play.start_between([player, rival], play.Setup(rules="basic", clock=clock))


def test_a_table_waits_for_its_player_and_the_others_begin(event, person, wait):
    ann = person("Ann")
    night = event(3, people=[ann])
    elsewhere = other_game(ann.player)
    night.start()
    wait(seconds=5)
    assert night.work().tournament.round == 1
    assert [each.game_id is None for each in night.pairings()].count(True) == 1
    page = ann.get(night.url)
    assert "Your table opens soon" in text(page, "#you")
    assert "Not begun" in text(page, "#board")
    assert ann.get(f"{night.url}screen/").status_code == 200

    play.resign(elsewhere.public_id, ann.player)
    wait(seconds=2)
    game = night.work().game(night.pairing_of(1))
    way = soup(ann.get(night.url)).select_one("#you")["data-leads-to"]
    assert ann.get(way)["Location"] == game.url


@pytest.mark.parametrize(("ours", "theirs"), [(30, DAY), (DAY, 30)])
def test_a_slow_clock_holds_nothing_up(event, ours, theirs):
    night = event(2, clock=ours)
    other_game(night.player(1), theirs)
    assert night.start().pairing_of(1).game_id


def test_whoever_is_still_busy_after_ten_minutes_forfeits(event, wait):
    night = event(2, rounds=1)
    other_game(night.player(1))
    night.start()
    wait(minutes=9)
    assert not night.work().pairing_of(1).outcome
    wait(minutes=1)
    assert (night.work().pairing_of(1).outcome, night.points) == (Outcome.FORFEIT, {1: 0, 2: 1})


@pytest.mark.parametrize("how", ["forfeit", "end", "deadline"])
def test_a_held_table_that_is_decided_never_begins(event, wait, how):
    night = event(2, rounds=1, deadline=60)
    elsewhere = other_game(night.player(1))
    night.start()
    if how == "deadline":
        wait(seconds=60)
    else:
        path = "end" if how == "end" else "rounds/1/tables/1"
        assert night.act(path, winner=1, reason="Late").status_code == 302
    night.work()
    play.resign(elsewhere.public_id, night.player(1))
    wait(seconds=2)
    assert (night.work().pairing_of(1).game_id, night.tournament.finished) == (None, True)


def test_a_fast_league_that_is_all_at_once_gives_each_one_table_at_a_time(event, wait):
    league = event(5, system="round-robin", all_at_once=True).start()
    for _ in range(12):
        assert set(Counter(running_seats().values_list("player")).values()) <= {1}
        wait(seconds=2)
        league.play_round()
    assert (sum(league.points.values()), league.tournament.ending) == (10, Ending.COMPLETE)
