from datetime import timedelta

import pytest
from django.utils import timezone

from games.tournaments import models
from tests.api.programs import Program, refusal
from tests.background import work
from tests.tournaments.events import JOBS, SWISS

pytestmark = pytest.mark.django_db


def organised(size, **choices):
    host = Program.guest("Host")
    path = f"tournaments/{host.post('tournaments', **SWISS | choices).json()['id']}"
    entrants = [Program.guest(f"P{number}") for number in range(1, size + 1)]
    for number, each in enumerate(entrants, 1):
        assert each.post(f"{path}/join").json()["you"] == number
    return host, path, entrants


def test_programs_run_a_swiss():
    host, path, entrants = organised(3, first_to=2)
    waiting = Program().get(path).json()
    assert (waiting["status"], waiting["round"], waiting["pairings"]) == ("waiting", 0, [])
    shown = [(s["entrant"], s["name"], s["rank"], s["points"]) for s in waiting["standings"]]
    assert shown == [(1, "P1", 1, 0), (2, "P2", 1, 0), (3, "P3", 1, 0)]

    assert refusal(entrants[0].post(f"{path}/start")) == (403, "forbidden")
    started = host.post(f"{path}/start").json()
    assert (started["status"], started["round"], started["you"]) == ("playing", 1, None)
    assert refusal(host.post(f"{path}/start")) == (409, "conflict")
    match, bye = started["pairings"]
    assert (len(bye["entrants"]), bye["game"], bye["winner"], match["winner"]) == (1, *[None] * 3)
    loser, winner = match["entrants"]
    game = entrants[loser - 1].get(f"games/{match['game']}").json()
    assert (game["you"], game["clock"], game["match"]["first_to"]) == (1, 30, 2)

    assert entrants[loser - 1].post(f"{path}/withdraw").json()["pairings"] == [match, bye]
    for _ in range(2):
        playing = entrants[loser - 1].get("games", status="playing").json()["games"][0]
        entrants[loser - 1].post(f"games/{playing['id']}/resign")
    assert Program().get(path).json()["pairings"][0]["winner"] == winner  # before the worker
    work(JOBS)
    later = Program().get(path).json()
    assert later["round"] == 2
    assert sorted(later["pairings"][2]["entrants"]) == sorted([winner, *bye["entrants"]])
    assert [each["points"] for each in later["standings"]] == [1, 1, 0]


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"name": "x" * 61},
        {"system": "knockout"},
        {"rounds": None},
        {"rounds": 0},
        {"rounds": 31},
        {"first_to": 16},
        {"clock": 9},
        {"clock": None},
        {"pause": -1},
        {"deadline": 29},
        {"all_at_once": True},
        {"starts_at": "2001-01-01T00:00:00Z"},
    ],
)
def test_a_bad_plan_is_refused(wrong):
    assert refusal(Program.guest().post("tournaments", **SWISS | wrong)) == (422, "bad-field")
    assert not models.Tournament.objects.exists()


def test_a_league_with_days_a_move_always_has_a_deadline_and_can_start_by_itself():
    at = (timezone.now() + timedelta(days=1)).replace(microsecond=0)
    choices = {"system": "round-robin", "rounds": None, "clock": 86400, "starts_at": at.isoformat()}
    league = Program.guest().post("tournaments", **SWISS | choices).json()
    assert (league["deadline"], league["all_at_once"]) == (14 * 86400, False)
    assert models.Tournament.objects.get().due_at == at


def test_the_33rd_entrant_of_a_round_robin_is_told_the_limit(event):
    league, late = event(32, system="round-robin"), Program.guest()
    answer = late.post(f"tournaments/{league.id}/join")
    assert refusal(answer) == (409, "tournament-full")
    assert "32" in answer.json()["detail"]
    assert models.MAX_ENTRANTS["swiss"] == 512


def test_numbers_never_change_and_who_leaves_before_the_start_is_not_shown():
    host, path, (first, second) = organised(2)
    assert first.post(f"{path}/join").json()["you"] == 1
    assert [each["entrant"] for each in first.post(f"{path}/withdraw").json()["standings"]] == [2]
    assert refusal(host.post(f"{path}/start")) == (409, "conflict")
    assert [each["entrant"] for each in first.post(f"{path}/join").json()["standings"]] == [1, 2]
    assert second.get(path).json()["you"] == 2


def test_refusals():
    host, path, _ = organised(0, rated=True)
    assert refusal(host.post(f"{path}/join")) == (403, "forbidden")
    assert refusal(host.post(f"{path}/withdraw")) == (403, "forbidden")
    assert refusal(Program().post(f"{path}/join")) == (401, "unauthorized")
    assert refusal(Program().get("tournaments/none")) == (404, "no-such-tournament")


def test_namesakes_are_told_apart_and_nobody_can_take_their_label():
    _, path, _ = organised(0)
    for name in ("Sam", "Ѕam", "#1 Sam", "Ada"):
        answer = Program.guest(name).post(f"{path}/join").json()
    assert [each["name"] for each in answer["standings"]] == [
        "#1 Sam",
        "#2 Ѕam",
        "#3 #1 Sam",
        "Ada",
    ]
