"""A site for members only. A new route is closed, and is covered here, with no work."""

from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.urls import resolve, reverse

from games.accounts.models import Mailbox
from games.play import suspension
from games.web import site
from games.web.credentials import seat_purpose, token_for
from games.web.models.tokens import ApiToken
from tests.accounts.steps import PASSWORD, log_in, mailed_path, recovery_path, sign_up, text
from tests.club.steps import path_for
from tests.people import HTMX, soup
from tests.routes import all_routes, database_contents
from treehouse_site.settings import environment

OPEN = {
    *(
        "healthz",
        "account_login",
        "account_logout",
        "invitation",
        "language",
        "logo",
        "unsubscribe",
    ),
    *("confirm-mail", "confirm-old-sign-up", "enter-code", "join-code"),
    *("account_reset_password", "account_reset_password_done"),
    *("account_reset_password_from_key", "mfa_authenticate", "mfa_login_webauthn"),
}


def bearer(player):
    return {"Authorization": f"Bearer {ApiToken.objects.issue(player)}"}


def test_every_route_is_closed_to_strangers_and_to_a_guest_with_every_credential(table, close_site):
    game = table(public="on")
    red = game.people[0]
    red.client.cookies["passes"] = f"{game.id}:{token_for(red.player, seat_purpose(game.id))}"
    red.client.defaults["HTTP_AUTHORIZATION"] = bearer(red.player)["Authorization"]
    close_site()
    paths = {path_for(route, game.id) for route, _ in all_routes()}
    closed = [path for path in paths if resolve(path).view_name not in OPEN]
    assert len(closed) > 150
    before = database_contents()
    for path in [*closed, "/no/such/page"]:
        page, form = Client().get(path), red.client.post(path, headers=HTMX)
        answers = [page, red.client.get(path), form]
        if path.startswith("/api/"):
            assert {(a.status_code, a.json()["code"]) for a in answers} == {(401, "unauthorized")}
        else:
            assert [each.status_code for each in answers] == [302, 302, 403], path
            assert page["Location"].startswith("/accounts/login/?next=")
            assert form["HX-Redirect"] == "/accounts/login/?next=/"
    assert database_contents() == before


def test_a_guests_own_links_are_closed_too(table, person, close_site):
    game = table()
    red = game.people[0]
    seat = reverse("seat-pass", args=[game.id, token_for(red.player, seat_purpose(game.id))])
    paths = [seat, recovery_path(red)]
    close_site()
    for path in paths:
        assert (person().get(path).status_code, person().post(path).status_code) == (302, 403)


def test_a_guest_from_before_is_mailed_no_seat_link(table, subscribe, mail_after, close_site):
    game = table()
    subscribe(game.people[1])
    close_site()
    game.step()
    [letter] = mail_after(minutes=3)
    assert (game.url in letter.paths, "/mail/seat/" in letter.text) == (True, False)


def test_a_stranger_sees_the_name_and_the_way_in_and_nothing_else(change_site, person, close_site):
    change_site(name="Oak Club", welcome="Fridays at Ada’s", contact="sec@example.org")
    close_site()
    for answer in (person().client.get("/", follow=True), person().post("/games/new/")):
        page = soup(answer)
        assert page.select_one(".brand").get_text().strip() == "Oak Club"
        assert "ask the people who run it for an invitation" in text(answer)
        assert not [word for word in ("Fridays", "No account") if word in answer.text]
        links = {link["href"].partition("?")[0] for link in page.select("a, link[rel=manifest]")}
        assert "sec@example.org" in text(answer)
        links.remove("mailto:sec@example.org")
        assert {resolve(link).view_name for link in links - {"#main", "/"}} <= OPEN


def test_logging_in_leads_back_to_the_link_or_to_the_stale_page(table, person, close_site):
    game, phone = table(), person()
    sign_up(person(), "ada")
    close_site()
    login = phone.get(game.url)["Location"]
    stale = phone.client.post(
        f"{game.url}move/", headers={"Referer": f"http://testserver{game.url}"}
    )
    assert soup(stale).select_one("main .button")["href"] == login
    assert phone.post(login, login="ada", password=PASSWORD)["Location"] == game.url
    assert phone.look(game.url)["status"] == "playing"


def test_a_suspended_member_is_a_stranger_who_is_told_why(member, close_site):
    close_site()
    ada = member("ada")
    program = Client(headers=bearer(ada.player))
    suspension.impose(ada.player, "Rude in chat")
    page = ada.client.get("/lobby/", follow=True)
    assert (page.request["PATH_INFO"], "Rude in chat" in page.text) == ("/accounts/login/", True)
    assert program.get("/api/v1/me").status_code == 401


def test_a_member_plays_and_calls_as_before_but_cannot_make_a_guest(member, table, close_site):
    close_site()
    ada = member("ada")
    game = table(people=[ada, member("bob")])
    program = Client(headers=bearer(ada.player))
    for path in (f"/api/v1/games/{game.id}", f"{game.url}record.txt"):
        assert program.get(path).status_code == 200
    for path in ("/api/v1/docs", "/manifest.webmanifest", f"{game.url}preview.png"):
        answer = ada.get(path)
        assert (answer.status_code, "private" in answer["Cache-Control"]) == (200, True)
    assert "No account needed" not in member("cy").get("/").text
    for client in (program, ada.client):
        answer = client.post("/api/v1/guests", {"name": "Eve"}, "application/json")
        assert (answer.status_code, answer.json()["code"]) == (403, "members-only")
    assert program.post("/games/new/", {"name": "Eve", "players": 2}).status_code == 403


def test_health_resets_and_unsubscribing_still_work(person, close_site):
    ada, stranger = sign_up(person(), "ada", email="ada@example.org"), person()
    mailbox = Mailbox.objects.get_or_create(player=ada.player)[0]
    close_site()
    assert stranger.get("/healthz").text == "ok\n"
    assert stranger.post(reverse("unsubscribe", args=[mailbox.unsubscribe_key])).status_code == 200
    assert not Mailbox.objects.get().wanted

    stranger.post(mailed_path())
    done = stranger.post("/accounts/password/reset/", email="ada@example.org")["Location"]
    assert stranger.get(done).status_code == 200
    new = "two large pyramids"
    stranger.post(stranger.get(mailed_path())["Location"], password1=new, password2=new)
    assert log_in(person(), "ada", new).status_code == 302


def test_a_mistyped_setting_does_not_leave_the_site_open(monkeypatch):
    monkeypatch.setenv("TREEHOUSE_ACCESS", "member")
    with pytest.raises(ImproperlyConfigured, match="must be open or members, not 'member'"):
        environment.choice("TREEHOUSE_ACCESS", ["open", "members"])


@pytest.mark.parametrize(("members_only", "status"), [(True, 302), (False, 200)])
@pytest.mark.parametrize("copy", [None, "", '{"own_name": "As release 1.1 wrote it"}'])
def test_a_lost_copy_of_the_mode_neither_opens_nor_closes_the_site(
    person, own_folder, close_site, copy, members_only, status
):
    close_site(members_only)
    (own_folder / site.FILE).unlink()
    if copy is not None:
        (own_folder / site.FILE).write_text(copy)
    assert site.current().members_only  # Streams go by this until a page or the worker mends it.
    assert person().get("/lobby/").status_code == status
    assert site.current() == site.Site(members_only=members_only)


def test_a_machine_that_cannot_write_its_copy_closes_too(person, own_folder, close_site):
    Path(own_folder, site.FILE).with_suffix(".draft").mkdir()
    with pytest.raises(IsADirectoryError):
        close_site()
    assert person().get("/lobby/").status_code == 302
