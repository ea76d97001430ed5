import re
import sys
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from django.test import RequestFactory
from django.urls import get_resolver
from django.utils import timezone

from games.models import Game
from games.refusals import RateLimited
from games.web import limits
from games.web.limits import Limit
from games.web.models.limits import RateWindow
from tests.api.programs import Program
from tests.races import at_once

FORM = {"name": "Red", "players": 2, "rules": "basic"}


@pytest.fixture
def two_games(monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", limits.Limit("new-games", 2, timedelta(minutes=10)))


def test_a_class_of_thirty_behind_one_address_plays_on(person):
    for _ in range(30):
        pupil = person()
        for _ in range(11):
            pupil.create()
    assert Game.objects.count() == 330


def test_one_pupil_cannot_use_up_the_games_of_the_class(person, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", replace(limits.NEW_GAMES, times=4))
    monkeypatch.setattr(limits, "NEW_GAMES_BY_PLAYER", replace(limits.NEW_GAMES_BY_PLAYER, times=2))
    pupil = person()
    pupil.create()
    assert [pupil.post("/games/new/", **FORM).status_code for _ in range(3)] == [302, 302, 429]
    assert Program.acting_for(pupil).post("games", players=2, rules="basic").status_code == 429
    assert person().create()


def test_past_the_limit_an_address_waits_until_the_window_ends(person, two_games):
    statuses = [person().post("/games/new/", **FORM) for _ in range(3)]
    assert [response.status_code for response in statuses] == [302, 302, 429]
    assert 0 < int(statuses[-1]["Retry-After"]) <= 600
    assert person(REMOTE_ADDR="127.0.0.2").create()
    RateWindow.objects.update(resets_at=timezone.now())
    assert person().create()


@pytest.mark.django_db(transaction=True)
def test_requests_that_race_for_a_new_window_get_just_the_limit():
    def is_allowed():
        try:
            Limit("racing", 3, timedelta(minutes=1)).spend("someone")
        except RateLimited:
            return False
        return True

    assert sum(at_once(*[is_allowed] * 8)) == 3


def test_limits_can_be_switched_off(person, two_games, settings):
    settings.RATE_LIMITS = False
    assert len({person().create() for _ in range(3)}) == 3


@pytest.mark.parametrize(
    ("remote", "counted_as"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8::5", "2001:db8::/64"),
    ],
)
def test_one_household_is_one_address(remote, counted_as):
    assert limits.address(RequestFactory().get("/", REMOTE_ADDR=remote)) == counted_as


def test_the_manual_lists_every_limit_as_it_is():
    get_resolver().url_patterns  # noqa: B018 (loads every view, and so every limit)
    in_code = {
        each.name: (each.times, each.per // timedelta(minutes=1))
        for name, module in list(sys.modules.items())
        if name.startswith("games.")
        for each in vars(module).values()
        if type(each) is Limit
    }
    manual = (Path(__file__).parents[2] / "docs/limits.md").read_text()
    rows = re.findall(r"(\d+) in (\d+) minutes? \| `(.+?)`", manual)
    assert {name: (int(times), int(minutes)) for times, minutes, name in rows} == in_code
