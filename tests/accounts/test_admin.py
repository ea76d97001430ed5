import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.urls import reverse

from games.models import Game, Move, Player, Seat
from games.web.models.tokens import ApiToken
from tests.accounts.steps import PASSWORD
from tests.people import soup


@pytest.fixture
def operator(person):
    User.objects.create_superuser("operator", password=PASSWORD)
    browser = person()
    assert browser.post("/admin/login/", username="operator", password=PASSWORD).status_code == 302
    return browser


def page(model, view, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=arguments)


def every_screen():
    for model in admin.site._registry:
        yield page(model, "changelist")
        yield page(model, "changelist") + "?q=Red"
        for row in model.objects.all():
            yield page(model, "change", row.pk)


def test_no_screen_shows_a_secret_or_breaks_the_content_security_policy(operator, table):
    game = table()
    game.step(2)
    ApiToken.objects.issue(game.mover.player)
    keys = Player.objects.values_list("key", flat=True)
    secrets = [game.game.secret, ApiToken.objects.get().digest, *keys]
    for path in every_screen():
        response = operator.get(path)
        assert response.status_code == 200, path
        assert not any(secret in response.text for secret in secrets), path
        assert not soup(response).select("[style], style, script:not([src], [type*=json])"), path


def test_the_secret_shows_once_the_game_is_over(operator, table):
    game = table().play_out()
    assert game.secret in operator.get(page(Game, "change", game.pk)).text


@pytest.mark.parametrize(
    ("model", "field"),
    [(Game, "secret"), (Move, "game__secret"), (Player, "key"), (User, "player__key")],
)
def test_a_filter_cannot_probe_a_secret(operator, model, field):
    assert operator.get(f"{page(model, 'changelist')}?{field}__startswith=a").status_code == 400


def test_nothing_that_makes_up_a_game_can_be_added_changed_or_deleted(operator, table):
    table().step()
    for model in (Game, Seat, Move, Player):
        row = model.objects.first().pk
        for path in (page(model, "add"), page(model, "change", row), page(model, "delete", row)):
            assert operator.post(path, post="yes").status_code == 403, path
    assert operator.post(page(User, "delete", User.objects.get().pk), post="yes").status_code == 403


def test_a_game_is_found_by_its_id_or_a_name_and_links_to_its_moves(operator, table):
    game, other = table(), table(players=3)
    game.step(2), other.step(1)
    for query, found in [(game.id, game), ("green", other)]:
        rows = soup(operator.get(f"{page(Game, 'changelist')}?q={query}")).select("tbody th")
        assert [row.text for row in rows if len(row.text) == 16] == [found.id]
    link = soup(operator.get(page(Game, "change", game.game.pk))).select_one(".field-history a")
    assert len(soup(operator.get(link["href"])).select("#result_list tbody tr")) == 2
