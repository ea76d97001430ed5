"""The archive's page reads stored streaks and counts, and not a player's whole past."""

import random
from datetime import UTC, datetime, time, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models.signals import post_init
from django.utils import timezone

from games.models import Player
from games.puzzles import daily
from games.puzzles.models import DailyResult, Repetition
from tests.people import soup
from tests.puzzles.solvers import SUNDAY, Sheet, go_to
from tests.steps import database_steps

pytestmark = pytest.mark.usefixtures("solved", "db")
ARCHIVE = "/puzzles/archive/"


def result(player, days_ago, solved=True, on_time=True, late=0, **fields):
    day = SUNDAY - timedelta(days_ago)
    at = datetime.combine(day + timedelta(late), time(8), UTC)
    return DailyResult(
        player=player, day=day, solved=solved, on_time=on_time, finished_at=at, **fields
    )


@pytest.fixture
def red(person, wait):
    go_to(wait, SUNDAY)
    red = person()
    Sheet(red, "/puzzles/daily/").solve()
    return red


def test_a_streak_ten_times_as_long_takes_no_more_steps(red):
    def steps_with(days):
        DailyResult.objects.bulk_create(
            [result(red.player, n) for n in range(days)], ignore_conflicts=True
        )
        daily.recount_streaks(red.player)
        assert soup(red.get(ARCHIVE)).select_one("[data-streak]")["data-streak"] == str(days)
        return database_steps(lambda: red.get(ARCHIVE))

    few, many = steps_with(60), steps_with(600)
    assert many < 1.1 * few


def test_stored_mistakes_are_counted_in_an_index_and_none_is_loaded(red):
    player, now, loaded = red.player, timezone.now(), []
    red.get(ARCHIVE)
    without = database_steps(lambda: red.get(ARCHIVE))
    times = [None, now, now + timedelta(days=1)] * 200
    Repetition.objects.bulk_create(
        Repetition(player=player, puzzle=str(n), turn=1, due_at=at) for n, at in enumerate(times)
    )

    def note(instance, **kwargs):
        loaded.append(instance)

    post_init.connect(note, Repetition)
    try:
        text = red.get(ARCHIVE).text
    finally:
        post_init.disconnect(note, Repetition)
    assert "200 mistakes from your games" in text
    assert "Learnt so far: 200." in text
    assert not loaded
    assert database_steps(lambda: red.get(ARCHIVE)) - without < 5 * len(times)


def test_an_upgrade_stores_the_streaks_that_an_answer_would():
    chance, players = random.Random(1), [Player.objects.create(name=name) for name in "ABC"]
    outcomes = [(True, True, 0)] * 6 + [(True, False, 3), (False, False, 0), (False, False, 3)]
    DailyResult.objects.bulk_create(
        result(player, n, *chance.choice(outcomes), utc_offset=chance.choice([None, 0, 60, 600]))
        for player in players
        for n in chance.sample(range(100), 85)
    )
    streaks = DailyResult.objects.order_by("pk").values_list("streak", "longest_streak")
    import_module("games.puzzles.migrations.0005_count_streaks").count_streaks(apps, None)
    migrated = list(streaks.all())
    DailyResult.objects.update(streak=0, longest_streak=0)
    for player in players:
        daily.recount_streaks(player)
    assert list(streaks.all()) == migrated
    assert max(migrated)[0] > 3
