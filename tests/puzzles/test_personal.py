import json

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from games.models import Player
from games.puzzles import daily, rating
from games.puzzles.models import Attempt, DailyResult, Repetition
from games.refusals import Conflict
from games.worker.tidying import tidy
from tests.accounts.steps import PASSWORD, log_in, sign_up
from tests.puzzles.solvers import BEST_ID, ROUTE_ID, SUNDAY, Sheet, go_to, player_with_a_mistake
from tests.test_polish import POLISH, foreign_words

pytestmark = pytest.mark.usefixtures("solved", "db")
MODELS = (Attempt, DailyResult, Repetition)


@pytest.fixture
def red(wait):
    """A guest with a streak, a rating and a retried mistake."""
    go_to(wait, SUNDAY)
    red = player_with_a_mistake()
    for path in "daily", BEST_ID, "mistakes":
        Sheet(red, f"/puzzles/{path}/").solve()
    return red


def progress(person):
    streak = daily.streak_of(person.player, timezone.now().date()).current
    return streak, rating.rating_of(person.player), Repetition.objects.get().player == person.player


def test_a_guests_puzzles_follow_them_into_an_account_and_go_when_it_is_deleted(red):
    before = progress(red)
    assert progress(sign_up(red, "ada")) == before
    red.post("/accounts/delete/", password=PASSWORD)
    assert [model.objects.count() for model in MODELS] == [0, 0, 0]


def test_logging_in_joins_two_streaks_and_keeps_the_earlier_first_try(red, person, wait):
    wait(days=1)
    ada = sign_up(person(), "ada")
    Sheet(ada, "/puzzles/daily/").solve()
    Sheet(ada, f"/puzzles/daily/{SUNDAY}/").fail().give_up()
    Sheet(ada, f"/puzzles/{BEST_ID}/").fail()
    Sheet(ada, f"/puzzles/{ROUTE_ID}/").solve()
    log_in(red, "ada")
    first, second = Attempt.objects.exclude(number=None).order_by("number")
    assert (first.puzzle, first.solved, second.rating_before) == (BEST_ID, True, first.rating_after)
    assert progress(ada) == (2, (second.rating_after, 2), True)


def test_an_answer_that_loses_a_race_with_signing_up_is_refused(red, person):
    guest, proven = red.player, daily.puzzle_of(SUNDAY)
    sign_up(red, "ada")
    with pytest.raises(Conflict):
        rating.record(guest, proven, ())


def test_they_are_in_the_players_data(red):
    data = json.loads(red.get("/me/data.json").getvalue())
    assert data["puzzles"][1]["rating_after"] == rating.rating_of(red.player).value
    assert [(each["day"], each["on_time"]) for each in data["daily_puzzles"]] == [
        (f"{SUNDAY}", True)
    ]
    assert data["mistakes_retried"][0]["right_in_a_row"] == 1


@pytest.mark.parametrize("path", ["daily", BEST_ID])
def test_a_guest_who_only_solves_puzzles_is_not_tidied_away(person, wait, path):
    Sheet(person(), f"/puzzles/{path}/").solve()
    wait(days=800)
    tidy(timezone.now())
    assert Player.objects.count() == 1


def test_staff_can_look_them_up(red, client):
    client.force_login(User.objects.create_superuser("root"))
    for model in MODELS:
        path = f"/admin/puzzles/{model._meta.model_name}/"
        assert b"Red" in client.get(path, {"q": "Red"}).content
        assert client.get(f"{path}{model.objects.first().pk}/change/").status_code == 200


def test_every_stage_is_in_polish(wait):
    go_to(wait, SUNDAY)
    red = player_with_a_mistake()
    red.client.defaults["HTTP_ACCEPT_LANGUAGE"] = POLISH["Accept-Language"]
    pages = []
    for path in (
        "daily/",
        f"{BEST_ID}/",
        f"{ROUTE_ID}/",
        "?mistake=later&rules=publisher",
        "mistakes/",
    ):
        sheet = Sheet(red, f"/puzzles/{path}")
        pages += [sheet.page, sheet.fail().page, sheet.give_up().page]
    pages += [Sheet(red, f"/puzzles/{path}/").page for path in ("archive", "mistakes")]
    assert [foreign_words(str(page)) for page in pages] == [set()] * len(pages)
