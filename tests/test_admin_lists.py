from itertools import count

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.notify.models import Delivery
from games.puzzles.models import Attempt, DailyResult, Repetition
from games.table import admin as table_admin
from games.tournaments import plan
from games.web.models.tokens import ApiToken
from tests.people import soup
from tests.tournaments.events import SWISS

numbers = count()


@pytest.fixture
def account(person):
    def log_in():
        browser = person()
        browser.client.force_login(User.objects.create_user(f"user{next(numbers)}"))
        return browser

    return log_in


def test_no_list_makes_a_query_a_row(admin_client, table, account, person):
    def add_rows():
        for _ in range(2):
            game = table(people=[account(), person("Sam")], players=4, bots=["easy", "easy"])
            game.step()
            game.people[0].create(first_to=3)
            player, stored = game.people[0].player, game.game
            ApiToken.objects.issue(player)
            Delivery.objects.create(player=player)
            plan.create(player, plan.Plan(**SWISS))
            now = stored.created_at
            Attempt.objects.create(player=player, puzzle="b1", solved=True)
            DailyResult.objects.create(player=player, day=now.date())
            Repetition.objects.create(player=player, puzzle="b1", turn=1, answered_at=now)

    def rows_and_queries(model):
        path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        with CaptureQueriesContext(connection) as queries:
            page = soup(admin_client.get(path))
        return len(page.select("#result_list tbody tr")), len(queries)

    add_rows()
    before = {model: rows_and_queries(model) for model in admin.site._registry}
    add_rows()
    for model, (few_rows, few_queries) in before.items():
        rows, queries = rows_and_queries(model)
        assert rows > few_rows, f"add_rows must make a {model.__name__}"
        assert queries <= few_queries, model


def test_an_old_game_is_found_by_id_or_username_but_only_recent_names_are_scanned(
    admin_client, table, account, person, monkeypatch
):
    def found(text):
        page = soup(admin_client.get(reverse("admin:games_game_changelist"), {"q": text}))
        return [link.get_text() for link in page.select(".field-public_id a")]

    owner = account()
    old, recent = table(people=[owner, person("Sam")]), table(people=[person("Samuel"), person()])
    assert found("sam") == [recent.id, old.id]
    monkeypatch.setattr(table_admin, "SEATS_SEARCHED", 2)
    assert found("sam") == [recent.id]
    assert found(old.id) == found(owner.player.user.username) == [old.id]
