"""Whole workers, in threads and inside a real `treehouse`, with a real mail server."""

import shutil
import threading
import time
from contextlib import contextmanager

import pytest
from django.db import connection
from django.utils import timezone

from games import worker
from games.accounts.models import Mailbox
from games.notify.models import Delivery, PushKey
from games.solver.tables import table_path
from games.worker.agenda import queues_with_work
from tests.people import Person
from tests.servers import Server, wait_for


@pytest.fixture
def site(tmp_path, post_office, solved):
    shutil.copytree(table_path("basic").parent, tmp_path / "data" / "solver")
    env = {"EMAIL_URL": post_office.url, "TREEHOUSE_NOTIFY_DELAY": "0.5"}
    with Server(tmp_path / "data", env, own_tables=True) as running:
        yield running


@contextmanager
def workers(count):
    stop = threading.Event()
    threads = [threading.Thread(target=worker.run, args=[stop]) for _ in range(count)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


@pytest.mark.django_db(transaction=True)
def test_several_workers_tell_each_player_once(table, person, post_office, solved, wait, caplog):
    readers = [person(f"reader{number}") for number in range(4)]
    for reader in readers:
        for _ in range(3):
            table(people=[reader, person("Blue")])
        Mailbox.objects.create(player=reader.player, address=f"{reader.name}@example.org")
    wait(minutes=2)
    with workers(3):
        wait_for(
            lambda: (
                Delivery.objects.filter(state="sent").count() >= 4
                and not queues_with_work(timezone.now())
            )
        )
    assert sorted((letter.to, letter.subject) for letter in post_office.letters) == [
        ([f"{reader.name}@example.org"], "It is your turn in 3 games") for reader in readers
    ]
    assert PushKey.objects.count() == 1
    assert "failed" not in caplog.text


@pytest.mark.django_db(transaction=True)
def test_a_worker_outlives_its_database_and_gives_the_time_back(table, solved, wait, caplog):
    def rename(old, new):
        with connection.cursor() as cursor:
            cursor.execute(f"ALTER TABLE {old} RENAME TO {new}")

    game = table(clock=10)
    deadline = game.game.deadline
    with workers(1):
        wait_for(PushKey.objects.exists)
        rename("games_game", "games_away")
        try:
            wait_for(lambda: "cannot use the database" in caplog.text.lower())
            wait(seconds=3)
        finally:
            rename("games_away", "games_game")
        wait_for(lambda: game.game.deadline > deadline)
        wait_for(lambda: wait(seconds=0.1) or game.game.finished)


def test_games_and_mail_outlive_a_hanging_mail_server_a_kill_and_an_outage(site, post_office):
    red, blue = Person("Red", site.url), Person("Blue", site.url)
    for person in (red, blue):
        person.post("/me/email/", email=f"{person.name}@example.org")
        person.post(wait_for(post_office.take)[0].path("/confirm/"))

    post_office.hanging = True
    blue.join(red.create())
    unhurried = red.game_url
    wait_for(lambda: post_office.hung)
    green = Person("Green", site.url)
    green.create(hotseat="on", clock=10)
    began = time.monotonic()
    site.kill()

    time.sleep(began + 11 - time.monotonic())
    site.start()
    wait_for(lambda: "got the time back" in site.log)
    assert green.look()["status"] == "playing"
    green.post("/me/email/", email="green@example.org")
    wait_for(lambda: post_office.hung > 1)
    wait_for(lambda: green.look()["status"] == "finished")

    post_office.hanging = False
    wait_for(lambda: any(unhurried in letter.paths for letter in post_office.letters), seconds=90)

    post_office.hanging, hung = True, post_office.hung
    green.post("/me/email/", email="green@example.org")
    wait_for(lambda: post_office.hung > hung)
    site.stop()
    assert "did not stop in time" not in site.log
    assert "Traceback" not in site.log


def test_a_missing_table_is_built_again_and_the_waiting_bot_moves(site):
    (site.data_dir / "solver" / "basic.table").unlink()
    red = Person("Red", site.url)
    red.create(bots="perfect")
    if moves := red.look().moves:
        red.move(moves[0], turn=0)
    wait_for(lambda: red.look()["to-move"] != "2", seconds=180)
    assert "Perfect computer" in red.look().element.select_one(".log").get_text()
