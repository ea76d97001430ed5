"""What an owner does with no shell: the checklist, the switches, the reminder and the version."""

import pytest

from games.club import daily_backups, identity, release
from games.club.models import StaffAct
from games.web import site
from tests.accounts.steps import text
from tests.people import soup


def to_do(owner):
    return [each.text for each in soup(owner.get("/desk/")).select("#checklist li:not(.done) b")]


def test_the_checklist_comes_first_and_ticks_itself(owner, moderator, change_site, settings):
    backend, settings.OUTBOX_BACKEND = settings.OUTBOX_BACKEND, site.NO_MAIL_BACKEND
    page = text(owner.get("/desk/"))
    assert page.index("Name the club") < page.index("Reports")
    assert not to_do(moderator)
    steps = {
        "Name the club": lambda: change_site(name="Oak Club"),
        "Choose who may come": lambda: change_site("/desk/access/", access="open"),
        "Set up mail": lambda: setattr(settings, "OUTBOX_BACKEND", backend),
        "Invite people": lambda: owner.post("/desk/invitations/"),
        "Save a backup": daily_backups.note_copy_elsewhere,
    }
    for done, take in enumerate(steps.values()):
        assert to_do(owner) == list(steps)[done:]
        take()
    assert not soup(owner.get("/desk/")).select("#checklist")


def test_the_checklist_can_be_hidden(owner):
    owner.post("/desk/checklist/hide/")
    assert not to_do(owner)


def test_members_only_is_a_switch_and_is_logged(change_site, person):
    for access, status in [("members", 302), ("members", 302), ("nonsense", 302), ("open", 200)]:
        change_site("/desk/access/", access=access)
        assert person().get("/rules/").status_code == status
    assert [each.act for each in StaffAct.objects.order_by("pk")] == ["site-closed", "site-opened"]


def test_the_switch_warns_that_the_variable_overrules_it(owner, settings):
    assert not soup(owner.get("/desk/access/")).select("#set-at-start")
    settings.ACCESS_AT_START = "open"
    assert "TREEHOUSE_ACCESS=open" in text(owner.get("/desk/access/"))


def test_chat_can_be_turned_off_for_the_whole_site_and_loses_nothing(change_site, table):
    game = table()
    red, chat = game.people[0], f"{game.url}chat/"
    red.post(chat, text="Hello there")
    change_site("/desk/chat/", chat="off")
    assert [red.post(chat, text="Psst").status_code, red.get(chat).status_code] == [409, 409]
    assert chat not in red.get(game.url).text
    change_site("/desk/chat/", chat="on")
    assert "Hello there" in red.get(chat).text
    assert game.game.messages.count() == 1


def test_the_owner_is_reminded_when_no_backup_has_left_for_a_month(owner, moderator, wait):
    def reminded(staff):
        return bool(soup(staff.get("/desk/")).select("#backup-reminder"))

    for _ in range(2):
        wait(days=29)
        assert not reminded(owner)
        wait(days=2)
        assert (reminded(owner), reminded(moderator)) == (True, False)
        owner.post("/desk/backups/")
    assert identity.stored().backup_downloaded_at


def test_staff_see_the_version_and_what_it_brought(moderator):
    assert release.version() in text(moderator.get("/desk/"))
    assert soup(moderator.get("/desk/version/")).select(".news li")


@pytest.mark.parametrize("heading", ["2.1", "2.1.0"])
def test_the_news_is_the_plain_text_of_its_own_version(heading):
    changelog = (
        f"# Changelog\n## {heading}\n### To upgrade\n- Stop.\n"
        "### For owners\n\n- A [link](docs/a.md) and `code`,\n  on two lines.\n- More.\n"
        "## 2.0\n### For players\n- Old.\n"
    )
    points = ["A link and code, on two lines.", "More."]
    assert release.news_in(changelog, "2.1.0") == [("For owners", points)]


def test_a_download_needs_a_recent_login(owner, own_folder, wait):
    wait(minutes=20)
    answer = owner.post("/desk/backups/download/")
    assert (answer.status_code, "Type your password" in text(answer)) == (422, True)
    assert not StaffAct.objects.exists()
