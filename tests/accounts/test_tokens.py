import pytest
from django.contrib.auth.models import User
from django.core import serializers

from games.accounts.views.tokens import MAX_TOKENS
from games.web.models.tokens import ApiToken
from tests.accounts.steps import sign_up
from tests.api.programs import Program, refusal
from tests.people import soup


def make_token(account, name="My bot"):
    response = account.post("/me/tokens/new/", name=name)
    return soup(account.get(response["Location"])).select_one("#token").text


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer false", "Basic YTpi", "Bearer é"])
def test_a_false_token_is_a_401_even_where_none_is_needed(table, header):
    path = f"/api/v1/games/{table().id}"
    client = Program().client
    assert client.get(path).status_code == 200
    for each in (path, f"{path}/moves", f"{path}/review", "/api/v1/games"):
        response = client.get(each, headers={"Authorization": header})
        assert (*refusal(response), response["WWW-Authenticate"]) == (401, "unauthorized", "Bearer")


def test_cookies_count_for_nothing(table):
    game = table()
    red = game.people[0]
    assert red.get(f"/api/v1/games/{game.id}").json()["you"] is None
    assert refusal(red.post(f"/api/v1/games/{game.id}/resign")) == (401, "unauthorized")


def test_an_account_makes_a_token_sees_it_once_and_revokes_it(person):
    ada = sign_up(person(), "Ada")
    program = Program(make_token(ada, "<b>bot"))
    assert program.get("me").json() == {"name": "Ada", "guest": False}
    assert ada.get("/me/tokens/new/").status_code == 302
    page = ada.get("/me/")
    assert program.token not in page.text + serializers.serialize("json", ApiToken.objects.all())
    assert soup(page).select_one("#tokens li b").text == "<b>bot"
    number = soup(page).select_one("#tokens [name=token]")["value"]
    assert sign_up(person(), "Bob").post("/me/tokens/revoke/", token=number).status_code == 409
    assert program.get("me").status_code == 200
    assert ada.post("/me/tokens/revoke/", token=number).status_code == 302
    assert program.get("me").status_code == 401


def test_the_token_forms_refuse_guests_bad_fields_and_too_many(person):
    guest, ada = person(), sign_up(person(), "Ada")
    guest.create()
    assert guest.post("/me/tokens/new/", name="bot").status_code == 403
    assert {ada.post("/me/tokens/new/", name=n).status_code for n in ("", "\0", "x" * 41)} == {422}
    assert ada.post("/me/tokens/revoke/").status_code == 422
    assert ada.post("/me/tokens/revoke/", token="9" * 30).status_code == 409
    for _ in range(MAX_TOKENS):
        ApiToken.objects.issue(ada.player)
    assert ada.post("/me/tokens/new/", name="bot").status_code == 409


def test_a_suspended_accounts_tokens_stop_working(person):
    program = Program.acting_for(sign_up(person(), "Ada"))
    User.objects.update(is_active=False)
    assert program.get("me").status_code == 401


def test_a_guests_token_ends_when_the_guest_becomes_an_account(person):
    guest, browser = Program().post("guests", name="Robot").json(), person()
    program = Program(guest["token"])
    url = program.post("games", players=2, rules="basic").json()["url"]
    browser.post(guest["recovery_link"])
    assert program.get("me").status_code == 200
    sign_up(browser, "Ada")
    assert program.get("me").status_code == 401
    assert browser.look(url)["you"] == "1"
