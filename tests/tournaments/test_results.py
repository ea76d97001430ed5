"""Who gets a point, and what becomes of a match whose pairing is decided."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games import play
from games.play import suspension
from games.play.audit import audit
from games.play.match_audit import audit_matches
from games.play.setup import DAY
from games.social.models.ratings import RatingChange
from games.tournaments.models import Attendance, Ending, Entrant, Outcome, Pairing
from games.web.models.tokens import ApiToken
from tests.people import Table, soup
from tests.tournaments.events import account, text

LEAGUE = {"system": "round-robin", "clock": DAY}
TABLE = "rounds/1/tables/1"


def mover_and_waiter(night):
    """The entrants' numbers at the first table."""
    pairing = night.pairings(1)[0]
    to_move = night.game(pairing).to_move
    return pairing.numbers[to_move - 1], pairing.numbers[2 - to_move]


@pytest.mark.parametrize("size", [4, 5])
def test_when_nobody_comes_nobody_wins_or_gets_skill(event, wait, size):
    night = event(size, first_to=2).start()
    wait(seconds=31)
    play.time_out(night.pairings()[0].game_id)
    assert night.pairings()[0].winner is None  # Not even until the worker has looked.
    night.work().play_out(wait)
    assert [(each.beaten, each.skills) for each in night.state.standings] == [([], [])] * size
    page = night.host.get(night.url)
    assert "Neither came" in text(page)
    assert not soup(page).select(".podium")
    assert "had not come either" in text(night.host.get(night.pairings(1)[0].url), "#decision")


@pytest.mark.parametrize("way", ["link", "table", "call", "list"])
def test_whoever_came_and_waited_gets_the_point_but_no_skill(event, person, wait, way):
    people = [person("Ann"), person("Bea")]
    night = event(people=people).start()
    absent, waiter = mover_and_waiter(night)
    game = night.game(night.pairing_of(1))
    if way in ("link", "table"):
        people[waiter - 1].get(game.url if way == "table" else f"{night.url}rounds/1/play/")
    else:
        headers = {"Authorization": f"Bearer {ApiToken.objects.issue(night.player(waiter))}"}
        path = "/api/v1/games" + (f"/{game.public_id}" if way == "call" else "")
        assert person().client.get(path, headers=headers).status_code == 200
    wait(seconds=31)
    night.work().play_out(wait)
    assert night.points == {waiter: 1, absent: 0}
    assert night.pairing_of(1).skill is None
    assert night.entrant(waiter).presence == Attendance.PLAYING


@pytest.mark.parametrize(("hours", "points"), [(23, 1), (25, 0)])
def test_in_a_league_whoever_had_no_turn_can_still_look_in(event, person, wait, hours, points):
    people = [person("Ann"), person("Bea")]
    league = event(people=people, **LEAGUE).start()
    absent, waiter = mover_and_waiter(league)
    wait(days=1)
    assert league.work().points == {1: 0, 2: 0}
    wait(hours=hours)
    for each in people:
        each.get(league.game(league.pairing_of(1)).url)
    assert league.points == {waiter: points, absent: 0}
    assert league.entrant(absent).place == 1 + points


def test_a_match_given_up_at_once_gives_a_point_and_no_skill(event, wait):
    night = event(2, rounds=1, first_to=2).start().play_out(wait)
    wait(seconds=5)
    pairing = night.work().pairing_of(1)
    assert (night.points, pairing.skill) == ({1: 1, 2: 0}, None)


def test_a_correction_to_neither_keeps_the_opponent_in_the_tie_break(event, wait):
    night = event(4).start().play_out(wait)
    night.act(TABLE, winner="neither", reason="Both cheated")
    assert sum(night.points.values()) == 5
    for each in night.state.standings:
        assert each.opponents_points == 5 - each.points


def rated_match_under_way(event, **choices):
    night = event(rated=True, first_to=3, rounds=1, clock=DAY, deadline=DAY, **choices)
    night.enter(account("ada")), night.enter(account("bob"))
    pairing = night.start().pairing_of(1)
    Table(night.game(pairing).url, []).play_out()
    return night


def assert_stopped_and_unrated(night, wait):
    game = night.game(night.pairing_of(1))
    assert (game.ended, game.match.finished, game.match.winners) == ("stopped", True, "")
    wait(days=2)
    night.work()
    assert not RatingChange.objects.exists()
    assert not Pairing.objects.exclude(stop_due_at=None).exists()
    assert [fault for _, fault in [*audit(), *audit_matches()] if fault] == []


DECISIONS = {
    "forfeit": lambda night: night.act(TABLE, winner=1, reason="Ill"),
    "removal": lambda night: night.act("remove", entrant=1, reason="Rude"),
    "suspension": lambda night: suspension.impose(night.player(1)),
    "early end": lambda night: night.act("end"),
}


@pytest.mark.parametrize("decision", DECISIONS)
@pytest.mark.parametrize("killed_after_the_commit", [False, True])
def test_deciding_a_pairing_stops_its_match(
    event, wait, django_capture_on_commit_callbacks, decision, killed_after_the_commit
):
    night = rated_match_under_way(event)
    with django_capture_on_commit_callbacks(execute=not killed_after_the_commit):
        DECISIONS[decision](night)
    if killed_after_the_commit:
        night.work()
    assert_stopped_and_unrated(night, wait)


def test_the_match_and_its_table_tell_of_a_ruling_and_insiders_of_its_reason(event, person):
    ann = person("Ann")
    night = event(1, people=[ann], first_to=2).start()
    seat = night.pairing_of(1).numbers.index(1) + 1
    night.act(TABLE, winner=seat, reason="<b>Went</b> home")
    pairing = night.work().pairing_of(1)
    for url in (pairing.url, night.game(pairing).url):
        told = text(ann.get(url), "#decision")
        assert told.endswith("Decided by forfeit. Ann gets the point. <b>Went</b> home")
        outside = person().get(url)
        assert text(outside, "#decision").endswith("Ann gets the point.")
        assert night.id not in outside.text
    assert "equally well" not in text(ann.get(pairing.url))


def test_a_stopped_game_ends_with_its_ruling_and_no_figures(event, person):
    ann = person("Ann")
    night = event(1, people=[ann]).start()
    url = night.game(night.pairing_of(1)).url
    Table(url, [ann]).step()
    night.act(TABLE, winner=1, reason="Ill")
    night.work()
    assert not soup(ann.get(url)).select(".end .score")
    assert not soup(ann.get(f"{url}review/")).select("#who-played-better")


def test_a_deadline_stops_the_match(event, wait):
    night = rated_match_under_way(event)
    wait(days=1)
    assert night.work().pairing_of(1).outcome == Outcome.DEADLINE
    assert_stopped_and_unrated(night, wait)


@pytest.mark.parametrize("how", ["forfeit", "time-out"])
def test_one_missed_match_drops_nobody_from_a_league(event, wait, how):
    league = event(4, **LEAGUE).start()
    if how == "forfeit":
        league.act(TABLE, winner=1, reason="Ill")
    else:
        wait(days=1)
    league.work().play_out(wait)
    assert (len(league.state.met), league.tournament.ending) == (6, Ending.COMPLETE)


def test_what_an_earlier_release_stored_is_mended(event, wait):
    night, league = rated_match_under_way(event), event(4, **LEAGUE).start()
    over = event(2, rounds=1).start().play_out(wait)
    night.tournament.pairings.update(outcome=Outcome.FORFEIT, winning_seat=1)
    league.tournament.entrants.filter(number=1).update(presence=Attendance.AWAY)
    over.tournament.pairings.update(skill=0.997, skill_due_at=None)
    over.tournament.entrants.update(place=9)

    migration = import_module("games.tournaments.migrations.0003_mend_stored_results").Migration
    for operation in migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))
    wait(days=2)
    assert not Entrant.objects.filter(presence=Attendance.AWAY).exists()
    assert_stopped_and_unrated(night.work(), wait)
    assert (over.pairing_of(1).skill, over.entrant(1).place) == (None, 1)
