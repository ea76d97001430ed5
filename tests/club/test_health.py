import os
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.club import activity, daily_backups, jobs
from games.models import Game, Player, Seat
from games.notify.models import Delivery
from games.notify.news import KINDS
from tests.accounts.steps import PASSWORD, sign_up
from tests.club.steps import accept, invitation_path
from tests.people import soup
from tests.routes import database_contents
from treehouse_site.jobs import back_up_if_due

pytestmark = pytest.mark.usefixtures("own_folder")
sqlite_only = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="tests/site has PostgreSQL’s."
)
NO_SUCH_USER = "550 5.1.1 No such <user>"


def words(element):
    return " ".join(element.get_text().split())


def findings(owner):
    page = soup(owner.get("/desk/health/"))
    return {li["data-finding"]: (li["data-level"], words(li)) for li in page.select(".findings li")}


def mails(owner):
    return soup(owner.get("/desk/health/")).select("#mails > li")


def try_again(owner):
    [mail] = mails(owner)
    return owner.post(mail.select_one("form")["action"])


def leave_free(monkeypatch, size):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=size, total=10**10))


def test_it_says_whether_the_worker_runs_and_the_disk_has_room(owner, wait, monkeypatch):
    leave_free(monkeypatch, 2**30)
    assert findings(owner)["worker"][0] == "problem"
    jobs.check_in(None, None)
    assert findings(owner)["worker"][0] == "fine"
    assert "1.0 GB free" in findings(owner)["disk"][1]
    assert words(soup(owner.get("/")).select_one("#desk-link")) == "Desk"
    wait(minutes=5)
    leave_free(monkeypatch, 2**20)
    assert (findings(owner)["worker"][0], findings(owner)["disk"][0]) == ("problem", "problem")
    assert soup(owner.get("/")).select_one("#desk-link b").get_text() == "2"


@pytest.mark.parametrize(
    ("name", "wrong", "variable"),
    [
        ("no-mail-server", {"OUTBOX_BACKEND": "console.EmailBackend"}, "Set up mail"),
        ("proxy", {"TRUSTED_PROXIES": []}, "TREEHOUSE_TRUSTED_PROXIES"),
        ("address", {"SITE_URL_IS_SET": False}, "SITE_URL"),
        ("http", {"SITE_URL": "http://club.example.org"}, "SITE_URL"),
        ("sender", {"DEFAULT_FROM_EMAIL": "T <treehouse@localhost>"}, "EMAIL_FROM"),
        ("debug", {"DEBUG": True}, "TREEHOUSE_DEBUG"),
        ("limits", {"RATE_LIMITS": False}, "TREEHOUSE_RATE_LIMITS"),
    ],
)
def test_it_names_what_is_set_up_wrongly_and_nothing_else(owner, settings, name, wrong, variable):
    right = {
        "OUTBOX_BACKEND": "smtp.EmailBackend",
        "SITE_URL": "https://club.example.org",
        "SITE_URL_IS_SET": True,
        "TRUSTED_PROXIES": ["127.0.0.1"],
        "DEFAULT_FROM_EMAIL": "club@example.org",
    }
    for setting, value in (right | wrong).items():
        setattr(settings, setting, value)
    found = findings(owner)
    assert found.keys() - {"worker", "disk", "backup"} == {name}
    assert variable in found[name][1]


def test_a_test_mail_waits_with_its_cause_and_goes_when_tried_again(owner, post_office, mail_after):
    assert owner.post("/desk/health/test-mail/", email="olive").status_code == 422
    post_office.answer = "451 Busy"
    owner.post("/desk/health/test-mail/", email="olive@example.org")
    mail_after()
    assert words(mails(owner)[0]).startswith("olive@example.org Waiting Test mail")
    assert "451 Busy" in words(mails(owner)[0])
    post_office.answer = "250 OK"
    retry = mails(owner)[0].select_one("form")["action"]
    owner.post(retry)
    assert [letter.to for letter in mail_after()] == [["olive@example.org"]]
    assert (mails(owner), findings(owner)["mail-sent"][0]) == ([], "fine")
    assert (owner.post(retry).status_code, mail_after()) == (409, [])


def test_a_refused_letter_says_to_whom_keeps_its_link_secret_and_can_be_sent_again(
    owner, post_office, mail_after
):
    post_office.recipient_answer = NO_SUCH_USER
    send_mail("Reset your password", "s3cret link", None, ["ada@example.org"])
    mail_after()
    shown = words(mails(owner)[0])
    assert shown.startswith("ada@example.org Failed Reset your password")
    assert NO_SUCH_USER in shown
    assert findings(owner)["mail"][0] == "problem"
    assert "ada@example.org" in owner.get("/admin/notify/delivery/").text
    assert "s3cret" not in owner.get("/desk/health/").text + str(database_contents())
    post_office.recipient_answer = None
    try_again(owner)
    assert [letter.text.strip() for letter in mail_after()] == ["s3cret link"]
    assert "ada@" not in str(list(Delivery.objects.values()))


def test_a_letter_whose_link_has_expired_can_only_be_taken_off(owner, post_office, mail_after):
    post_office.recipient_answer = NO_SUCH_USER
    send_mail("Reset your password", "link", None, ["ada@example.org"])
    mail_after()
    mail_after(days=4)
    assert try_again(owner).status_code == 409
    [button] = mails(owner)[0].select("button")
    owner.post(button["formaction"])
    assert (mails(owner), "mail" in findings(owner)) == ([], False)


def test_a_refused_notice_says_to_whom_and_what_kind(
    owner, table, subscribe, post_office, mail_after
):
    game = table()
    subscribe(game.people[1], "blue@example.org")
    game.step()
    post_office.recipient_answer = NO_SUCH_USER
    mail_after(minutes=3)
    assert words(mails(owner)[0]).startswith("blue@example.org Failed A notice of a turn Blue")
    post_office.recipient_answer = None
    try_again(owner)
    assert [letter.subject for letter in mail_after()] == ["It is your turn against Red"]


def test_every_kind_of_notice_has_words_for_the_list():
    assert len({str(news.label) for news in KINDS.values()}) == len(KINDS)


def test_failed_letters_go_with_their_guest_or_account(person, post_office, mail_after):
    post_office.recipient_answer = NO_SUCH_USER
    red = person()
    red.create()
    red.post("/me/email/", email="red@example.org")
    ada = sign_up(person(), "ada", email="ada@example.org")
    mail_after()
    assert Delivery.objects.filter(state="failed").count() == 2
    accept(red, invitation_path(), "red")
    ada.post("/accounts/delete/", password=PASSWORD)
    assert not Delivery.objects.exists()


def figures(owner):
    rows = soup(owner.get("/desk/health/")).select("#days tbody tr")
    return [[int(cell.get_text()) for cell in row.select("td")] for row in rows]


def count_activity():
    jobs.count_activity(timezone.now(), None)


def test_players_and_games_are_counted_by_day(owner, table, person):
    yesterday = table()
    Game.objects.update(started_at=timezone.now() - timedelta(days=1))
    table(people=yesterday.people)
    table(people=yesterday.people[:1], bots=["easy"])
    person().create()
    counted_by_the_page = figures(owner)
    assert counted_by_the_page[:3] == [[2, 2, 1], [1, 2, 0], [0, 0, 0]]
    count_activity()
    assert figures(owner) == counted_by_the_page


def test_the_day_on_which_the_worker_stopped_is_counted_again(wait, owner, table):
    table()
    count_activity()
    table()
    wait(days=2)
    table()
    assert figures(owner)[0] == [1, 2, 0]
    count_activity()
    assert figures(owner)[:4] == [[1, 2, 0], [0, 0, 0], [2, 4, 1], [0, 0, 0]]
    assert len(figures(owner)) == activity.DAYS_SHOWN


def test_counting_an_idle_site_writes_nothing(wait, db):
    count_activity()
    with CaptureQueriesContext(connection) as queries:
        count_activity()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite’s own steps.")
def test_the_page_takes_no_more_steps_on_a_site_ten_times_the_size(wait, owner, table):
    model = Game.objects.filter(pk=table().game.pk).values().get()

    def steps_after_adding(numbers):
        now = timezone.now()
        users = User.objects.bulk_create(User(username=f"user{n}") for n in numbers)
        players = Player.objects.bulk_create(Player(user=user, name="Ada") for user in users)
        games = Game.objects.bulk_create(
            Game(**model | {"id": None, "public_id": f"game{n}"}) for n in numbers
        )
        seated = zip(games, players, strict=True)
        Seat.objects.bulk_create(Seat(game=game, number=1, player=who) for game, who in seated)
        Delivery.objects.bulk_create(
            Delivery(state="sent", sent_at=now, due_at=None) for _ in numbers
        )
        count_activity()
        assert figures(owner)[0][0] == Game.objects.count()
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        try:
            owner.get("/desk/health/")
        finally:
            connection.connection.set_progress_handler(None, 1)
        return len(steps)

    usual, tenfold = steps_after_adding(range(50)), steps_after_adding(range(50, 500))
    assert 0 < tenfold <= usual * 1.05


@sqlite_only
def test_one_backup_is_made_a_day_and_the_last_few_are_kept(
    transactional_db, owner, settings, wait
):
    settings.BACKUPS_KEPT = 2
    assert "no backup yet" in findings(owner)["backup"][1]
    (daily_backups.folder() / ".treehouse-crashed").mkdir(parents=True)
    (daily_backups.folder() / "mine.backup").touch()
    names = []
    for _ in range(3):
        wait(days=1)
        back_up_if_due(timezone.now())
        latest = daily_backups.kept()[-1]
        os.utime(latest, (stamp := int(timezone.now().timestamp()), stamp))
        back_up_if_due(timezone.now())
        assert latest.stat().st_mtime == stamp
        names.append(latest.name)
    assert {each.name for each in daily_backups.folder().iterdir()} == {*names[1:], "mine.backup"}
    level, sentence = findings(owner)["backup"]
    assert (level, names[-1] in sentence) == ("fine", True)
    wait(days=3)
    assert "overdue" in findings(owner)["backup"][1]


@sqlite_only
def test_a_backup_that_would_fill_the_disk_is_not_made_and_is_reported(
    transactional_db, owner, monkeypatch
):
    leave_free(monkeypatch, 2**20)
    back_up_if_due(timezone.now())
    level, sentence = findings(owner)["backup"]
    assert (level, "MB of free disk" in sentence, daily_backups.kept()) == ("problem", True, [])
    leave_free(monkeypatch, 2**30)
    back_up_if_due(timezone.now())
    assert findings(owner)["backup"][0] == "fine"
