import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.urls import reverse

from games.models import Game, Move, Player
from games.notify.models import Delivery
from games.web.admin import ReadOnlyAdmin
from games.web.models.tokens import ApiToken
from tests.accounts.steps import PASSWORD
from tests.people import soup
from tests.routes import database_contents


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
    [
        (Game, "secret"),
        (Move, "game__secret"),
        (Player, "key"),
        (Player, "user__password"),
        (User, "player__key"),
        (User, "password"),
        (Delivery, "letter"),
    ],
)
def test_a_filter_cannot_probe_a_secret(operator, model, field):
    assert operator.get(f"{page(model, 'changelist')}?{field}__startswith=a").status_code == 400


def test_nothing_can_be_added_changed_or_deleted(operator, table):
    game = table()
    game.step()
    ApiToken.objects.issue(game.mover.player), Delivery.objects.create()
    other = User.objects.create_superuser("other", password=PASSWORD)
    paths = ["/admin/password_change/", f"/admin/auth/user/{other.pk}/password/"]
    for model, model_admin in admin.site._registry.items():
        assert isinstance(model_admin, ReadOnlyAdmin), model
        paths += [page(model, "add"), page(model, "changelist")]
        for row in model.objects.all():
            paths += [page(model, "change", row.pk), page(model, "delete", row.pk)]
    before = database_contents()
    for path in paths:
        sent = {"post": "yes", "password1": "a new password", "password2": "a new password"}
        assert operator.post(path, **sent).status_code == 403, path
    assert database_contents() == before
    assert operator.get(paths[0])["Location"] == "/accounts/password/change/"
    operator.post("/admin/logout/")
    assert operator.get("/admin/").status_code == 302


def test_a_moderator_is_kept_out_even_with_permissions(operator):
    User.objects.update(is_superuser=False)
    User.objects.get().user_permissions.set(Permission.objects.all())
    assert {operator.get(path).status_code for path in ("/admin/", *every_screen())} == {302}


@pytest.mark.parametrize("typed", ["a " * 2000, "a" * 60_000, "a\0", "a " * 127], ids=len)
def test_no_search_is_a_server_error(operator, typed):
    for model in admin.site._registry:
        answer = operator.client.get(page(model, "changelist"), {"q": typed}, follow=True)
        assert answer.status_code == 200, model
        assert bool(soup(answer).select(".messagelist .error")) == (len(typed) != 254), model


@pytest.mark.parametrize("value", ["9" * 30, "x", "\0"])
def test_no_filter_is_a_server_error(operator, value):
    for model in admin.site._registry:
        for name in ("player", "game", "status__exact", "language", "p", "o"):
            answer = operator.client.get(page(model, "changelist"), {name: value}, follow=True)
            assert answer.status_code in (200, 400), (model, name)


def test_a_game_is_found_by_its_id_or_a_name_and_links_to_its_moves(operator, table):
    game, other = table(), table(players=3)
    game.step(2), other.step(1)
    for query, found in [(game.id, game), ("green", other)]:
        rows = soup(operator.get(f"{page(Game, 'changelist')}?q={query}")).select("tbody th")
        assert [row.text for row in rows if len(row.text) == 16] == [found.id]
    link = soup(operator.get(page(Game, "change", game.game.pk))).select_one(".field-history a")
    assert len(soup(operator.get(link["href"])).select("#result_list tbody tr")) == 2
