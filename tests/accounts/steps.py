"""What people do on the account pages."""

import re
from urllib.parse import urlsplit

from django.core import mail

from games.accounts.models import Mailbox
from tests.people import main_of, soup

PASSWORD = "three small pyramids"


def try_sign_up(person, username, **fields):
    fields = {"username": username, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return person.post("/accounts/signup/", **fields)


def sign_up(person, username, **fields):
    response = try_sign_up(person, username, **fields)
    assert response.status_code == 302, soup(response).select(".errorlist")
    return person


def log_in(person, login, password=PASSWORD):
    return person.post("/accounts/login/", login=login, password=password)


def give_confirmed_address(player, address):
    Mailbox.objects.update_or_create(
        player=player, defaults={"address": address, "gets_resets": True}
    )


def recovery_path(person):
    return urlsplit(soup(person.get("/me/")).select_one("a#recovery-link")["href"]).path


def mailed_link():
    return re.search(r"https?://\S+", mail.outbox[-1].body)[0]


def mailed_path():
    return urlsplit(mailed_link()).path


def text(response):
    return " ".join(main_of(response).main.get_text().split())
