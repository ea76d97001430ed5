"""Nobody else's act puts a player on a second fast clock, or on a first while they are away."""

import pytest

from games import play


@pytest.mark.parametrize(("clock", "counts"), [(15, True), (3599, True), (3600, False)])
def test_a_clock_under_an_hour_is_fast(table, clock, counts):
    people = table(clock=clock).game.people
    assert play.on_fast_clock(people) == (people if counts else set())


@pytest.mark.parametrize(("first_to", "is_free"), [(1, True), (2, False)])
def test_resigning_frees_a_player_unless_their_match_goes_on(table, first_to, is_free):
    game = table(players=3, clock=30, first_to=first_to)
    game.people[0].resign()
    assert (game.people[0].player.pk not in play.on_fast_clock(game.game.people)) == is_free
