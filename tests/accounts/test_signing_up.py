import pytest
from django.contrib.auth.models import User

from tests.accounts.steps import PASSWORD, log_in, sign_up, text, try_sign_up
from tests.people import soup


@pytest.mark.parametrize(
    "name", ["Żółć", "Мария", "हिन्दी", "می\u200cخواهم", "李", "a.b_c-1", "x" * 40]
)
def test_a_username_can_be_in_any_script_and_is_the_players_name(person, name):
    owner = sign_up(person(), name)
    assert owner.player.name == name
    assert soup(owner.get("/me/")).h1.get_text() == name
    assert log_in(person(), name.upper()).status_code == 302


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "x" * 41,
        "x" * 5000,
        "a b",
        "a/b",
        "..",
        "a@b.c",
        "<b>",
        "a\0",
        "a\u202eb",
        "\u3164",
    ],
)
def test_a_bad_username_is_a_422_that_says_why(person, name):
    response = try_sign_up(person(), name)
    assert response.status_code == 422
    assert soup(response).select_one("#id_username_error")
    assert not User.objects.exists()


@pytest.mark.parametrize("twin", ["żółć", "ŻÓŁĆ", "Z\u0307o\u0301łć", "Żó\u200dłć", "Żółć\ufe0f"])
def test_a_name_that_differs_only_in_case_or_unseen_marks_is_taken(person, twin):
    sign_up(person(), "Żółć")
    response = try_sign_up(person(), twin)
    assert response.status_code == 422
    assert "taken" in text(response)


@pytest.mark.parametrize(
    "fields",
    [
        {"password2": "something else"},
        {"password1": "short", "password2": "short"},
        {"password1": "password", "password2": "password"},
        {"email": "nobody"},
        {"email": "a\0@example.org"},
        {"email": "a" * 64 + "@" + "b" * 60 + ("." + "c" * 60) * 3 + ".org"},
    ],
)
def test_a_bad_field_is_a_422_that_keeps_the_name(person, fields):
    response = try_sign_up(person(), "Ada", **fields)
    assert response.status_code == 422
    assert soup(response).select_one("#id_username")["value"] == "Ada"


@pytest.mark.parametrize("page", ["signup", "login", "password/reset", "password/change", "delete"])
def test_an_empty_form_is_a_422(person, page):
    visitor = sign_up(person(), "Ada") if page in ("password/change", "delete") else person()
    assert visitor.post(f"/accounts/{page}/").status_code == 422


@pytest.mark.parametrize(
    ("login", "password"), [("Ada", "wrong"), ("Bob", PASSWORD), ("a\0", "\0")]
)
def test_a_wrong_login_is_a_422(person, login, password):
    sign_up(person(), "Ada")
    assert log_in(person(), login, password).status_code == 422


def test_a_suspended_account_cannot_log_in_and_is_logged_out(person):
    ada = sign_up(person(), "Ada")
    User.objects.update(is_active=False)
    assert log_in(person(), "Ada").status_code == 422
    assert "Ada" not in soup(ada.get("/me/")).h1.get_text()


def test_logging_in_returns_only_to_a_page_of_this_site(person):
    sign_up(person(), "Ada")
    for wanted, reached in [("/games/", "/games/"), ("https://elsewhere.example/", "/")]:
        response = person().post("/accounts/login/", login="Ada", password=PASSWORD, next=wanted)
        assert response["Location"] == reached


def test_changing_the_password_logs_out_other_browsers(person):
    here, there, new = sign_up(person(), "Ada"), person(), "a taller treehouse"
    log_in(there, "Ada")
    fields = {"password1": new, "password2": new}
    assert here.post("/accounts/password/change/", oldpassword="no", **fields).status_code == 422
    assert here.post("/accounts/password/change/", oldpassword=PASSWORD, **fields).url == "/me/"
    assert [soup(each.get("/me/")).h1.text for each in (here, there)] == ["Ada", "Welcome"]
    assert log_in(there, "Ada", new).status_code == 302


@pytest.mark.parametrize("page", ["email", "reauthenticate", "login/code/confirm", "inactive"])
def test_the_rest_of_allauth_is_not_served(person, page):
    assert sign_up(person(), "Ada").get(f"/accounts/{page}/").status_code == 404
