import json

import pytest
from django.contrib.auth.models import User

from games.club.models import StaffAct
from games.fairplay.models import BestMoveRate
from games.models import Game
from games.play import players
from games.social.models.chat import Message, Report
from tests.accounts.steps import give_confirmed_address, text
from tests.people import soup


def offered(person, path):
    return [box["value"] for box in soup(person.get(path)).select("[name=kind]")]


@pytest.fixture
def ada(member):
    return member("Ada")


@pytest.fixture
def insult(table, ada, member):
    """A reported message from the account Bob."""
    game = table(people=[ada, member("Bob")])
    ada.post(f"{game.url}chat/", text="Good luck")
    game.people[1].post(f"{game.url}chat/", text="<b>Fool</b>")
    return lambda: ada.post(f"{game.url}chat/2/report/", reason="Unkind")


def test_a_name_a_profile_and_a_challenge_can_each_be_reported(ada, rude, person, moderator):
    rude.post("/challenge/", name="Stinker", username="Ada", rules="basic")
    path = f"/report/?game={Game.objects.latest('pk').public_id}"
    profile = [] if rude.player.is_guest else ["profile"]
    assert offered(ada, path) == ["challenge", "name", *profile]
    for kind in offered(ada, path) * 2:
        assert ada.post(path, kind=kind, reason="Rude").status_code == 302
    assert {report.author for report in Report.objects.all()} == {rude.player}
    cards = soup(moderator.get("/desk/reports/")).select(".report h2")
    assert ["Stinker" in card.get_text() for card in cards] == [True] * (2 + len(profile))
    watcher = person()
    watcher.create()
    assert watcher.post(f"{path}&seat=1", kind="challenge").status_code == 422


def test_each_place_leads_to_the_form(ada, member, table):
    bob = member("Bob")
    invitation = bob.post("/challenge/", username="Ada", rules="basic")["Location"]
    pages = [ada.get(invitation), ada.get("/players/Bob/"), ada.get(table(people=[ada, bob]).url)]
    ada.post("/me/blocks/", username="Bob")
    for page in [*pages, ada.get("/me/blocks/")]:
        link = soup(page).select_one("a[href^='/report/']")["href"]
        assert "Bob" in soup(ada.get(link)).select_one(".evidence").get_text()


def test_a_stale_form_reports_whom_it_showed(ada, person):
    url = ada.create(players=4)
    blue, green = person("Blue"), person("Green")
    blue.join(url), green.join(url)
    path = f"/report/?game={url.split('/')[2]}&seat=2"
    about = soup(ada.get(path)).select_one("[name=about]")["value"]
    blue.post(f"{url}leave/"), blue.create(name="Innocent")
    assert ada.post(path, kind="name", about=f"{about}x").status_code == 409
    ada.post(path, kind="name", about=about, block="on")
    report = Report.objects.get()
    assert (report.author, report.author_name) == (blue.player, "Blue")
    assert ada.player.blocks.get().blocked == blue.player


def test_bad_reports_are_refused(ada, member, person):
    member("Bob")
    assert person().post("/report/?player=Bob", kind="name").status_code == 403
    for query, fields in [
        ("player=Ada", {"kind": "name"}),
        ("player=Nobody", {"kind": "name"}),
        ("player=Bob", {"kind": "message"}),
        ("player=Bob", {"kind": "name", "reason": "x" * 501}),
    ]:
        assert ada.post(f"/report/?{query}", **fields).status_code == 422
    assert not Report.objects.exists()


def test_staff_are_told_by_the_menu_and_by_mail(insult, moderator, ada, mailoutbox):
    give_confirmed_address(moderator.player, "mod@example.org")
    insult()
    (letter,) = mailoutbox
    assert letter.to == ["mod@example.org"]
    assert ("Bob" in letter.body, "/desk/reports/" in letter.body) == (True, True)
    assert "1" in soup(moderator.get("/")).select_one("#desk-link").get_text()
    for number in range(10):
        ada.post("/report/?player=Bob", kind="name", reason=number)
    assert (Report.objects.count(), len(mailoutbox)) == (11, 6)


def test_a_moderator_never_learns_who_reported_them(ada, moderator, owner, mailoutbox):
    give_confirmed_address(moderator.player, "mod@example.org")
    ada.post("/report/?player=Mod", kind="profile")
    for path in ("/desk/reports/", f"/desk/players/{moderator.player.pk}/"):
        assert ["Ada" in text(staff.get(path)) for staff in (moderator, owner)] == [False, True]
    closing = moderator.post(
        "/desk/reports/", report=Report.objects.get().pk, act="close", why="No"
    )
    assert (closing.status_code, mailoutbox) == (409, [])


def test_a_moderator_finds_no_trace_of_a_report_or_suspicion_about_them(ada, moderator, owner):
    def seen_by(staff):
        about = moderator.player.pk
        ends = ["", "reports/", "reports/?closed=1", "best-moves/", f"players/{about}/", "log/"]
        pages = [soup(staff.get(f"/desk/{end}")) for end in [*ends, f"log/?player={about}"]]
        return [page.get_text() for page in pages]

    before, owners_before = seen_by(moderator), seen_by(owner)
    ada.post("/report/?player=Mod", kind="profile")
    BestMoveRate.objects.create(player=moderator.player, beyond_belief=True)
    assert seen_by(moderator) == before
    assert seen_by(owner) != owners_before
    owner.post("/desk/best-moves/", player=moderator.player.pk)
    for act in ("close", "reopen", "close"):
        owner.post("/desk/reports/", report=Report.objects.get().pk, act=act, why="Ada is touchy")
        assert seen_by(moderator) == before
    assert "Ada is touchy" in text(owner.get("/desk/log/"))


def test_a_reported_player_finds_no_trace_in_their_data(ada, member, moderator, act):
    bob = member("Bob")
    ada.post("/report/?player=Bob", kind="name")
    moderator.post("/desk/reports/", report=Report.objects.get().pk, act="close", why="Ada errs")
    act(bob.player, "warn")
    data = json.loads(bob.get("/me/data.json").getvalue())
    assert [each["act"] for each in data["acts_of_staff"]] == ["warned"]
    assert "Ada errs" in text(moderator.get("/desk/log/"))


def test_a_message_is_removed_and_its_report_closed_and_opened_again(insult, moderator):
    insult()
    shown = text(moderator.get("/desk/reports/"))
    assert all(words in shown for words in ("<b>Fool</b>", "Good luck", "Unkind"))
    fields = {"report": Report.objects.get().pk, "why": "Rule 1"}
    for _ in range(2):
        moderator.post("/desk/reports/", act="remove", **fields)
    assert [message.text for message in Message.objects.all()] == ["Good luck"]
    assert "Fool" not in text(moderator.get("/desk/reports/"))
    assert "Fool" in text(moderator.get("/desk/reports/?closed=1"))
    moderator.post("/desk/reports/", act="reopen", **fields)
    assert "cannot come back" in text(moderator.get("/desk/reports/"))
    acts = [act.act for act in StaffAct.objects.order_by("pk")]
    assert acts == ["message-removed", "report-closed", "report-reopened"]


def test_an_act_closes_only_the_reports_that_were_shown(insult, ada, moderator, act):
    insult()
    bob = User.objects.get(username="Bob").player
    shown = soup(moderator.get(f"/desk/players/{bob.pk}/")).select_one("[name=close_reports]")
    ada.post("/report/?player=Bob", kind="name")
    act(bob, "warn", close_reports=shown["value"])
    assert list(Report.objects.order_by("pk").values_list("handled", flat=True)) == [True, False]


def test_a_deleted_account_leaves_no_name_at_the_desk(insult, ada, moderator, act):
    insult(), ada.post("/report/?player=Bob", kind="name")
    bob = User.objects.get(username="Bob").player
    act(bob, "rename", ban="Bob")
    players.erase(bob)
    assert Report.objects.get().kind == "message"
    assert not any("Bob" in text(moderator.get(f"/desk/{end}/")) for end in ("reports", "log"))


@pytest.mark.parametrize("removes", [False, True])
def test_acting_on_a_player_can_remove_what_they_said(insult, moderator, act, removes):
    insult()
    report = Report.objects.get()
    box = soup(moderator.get(f"/desk/players/{report.author_id}/")).find(
        attrs={"name": "remove_messages"}
    )
    ticked = {"remove_messages": box["value"]} if removes else {}
    act(report.author, "warn", close_reports=report.pk, **ticked)
    assert (Message.objects.count(), Report.objects.get().handled) == (1 if removes else 2, True)
    undone = act(report.author, "undo", measure=report.author.measures.get().pk)
    assert "Closed reports stay closed" in text(moderator.get(undone["Location"]))


def test_staff_who_would_get_no_mail_are_told_so(moderator):
    assert soup(moderator.get("/desk/")).select("#no-address")
    give_confirmed_address(User.objects.get().player, "mod@example.org")
    assert not soup(moderator.get("/desk/")).select("#no-address")
