"""Fixtures that run the worker's jobs by hand, in a time that a test can move on."""

import threading
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.registry.jobs import JOBS
from games.worker.agenda import queues_with_work
from tests.post_office import PostOffice
from treehouse_site import settings as site_settings
from treehouse_site.settings import services


@pytest.fixture
def wait(monkeypatch):
    """Stops time. `wait(hours=2)` moves it on."""

    class Stopped(datetime):
        moment = timezone.now()

        @classmethod
        def now(cls, tz=None):
            return cls.moment

    def move_on(**duration):
        Stopped.moment += timedelta(**duration)

    monkeypatch.setattr(timezone, "datetime", Stopped)
    return move_on


@pytest.fixture
def post_office(settings):
    office = PostOffice()
    # Django's test set-up replaces the site's backend with one that keeps mail in memory.
    name = "MAILERS" if hasattr(site_settings, "MAILERS") else "EMAIL_BACKEND"
    setattr(settings, name, getattr(site_settings, name))
    settings.OUTBOX_BACKEND, settings.OUTBOX_OPTIONS = services.email(office.url)
    settings.NOTIFY_DELAY = 120
    office.open()
    yield office
    office.close()


@pytest.fixture
def mail_after(db, wait, post_office):
    """`mail_after(minutes=2)` lets that time pass, does what is due, and returns the new mail."""

    def run(**duration):
        wait(**duration)
        work()
        return post_office.take()

    return run


@pytest.fixture
def subscribe(mail_after):
    """Gives a person a confirmed address, by the pages."""

    def run(person, address=None):
        person.post("/me/email/", email=address or f"{person.name}@example.org")
        [letter] = mail_after()
        assert person.post(letter.path("/confirm/")).status_code == 302

    return run


def work(jobs=("clocks", "notices", "mail", "push")):
    """Like the worker, it runs a job only if one of its queues has work."""
    now = timezone.now()
    for job in map(JOBS.get, jobs):
        if queues_with_work(now, among=job.queues):
            job.work(now, threading.Event())
