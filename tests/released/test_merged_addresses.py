"""Releases 1.0 and 1.1 kept an address in up to four places. Upgrading merges them."""

from datetime import timedelta
from importlib import import_module

import pytest
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import User
from django.utils import timezone

from games.accounts import addresses
from games.accounts.models import Mailbox
from games.models import Player
from tests.accounts.steps import text
from tests.released import models_before_the_move

migration = import_module("games.migrations.0025_merge_addresses")
A, B, C = (f"{letter}@example.org" for letter in "abc")


def stored(*, guest=False, on_user="", verified="", unverified="", days_ago=None, **mailbox):
    """Write a player's rows as those releases did. Return the user, if it is an account."""
    user = None if guest else User.objects.create_user("Ada")
    User.objects.update(email=on_user)
    for email in filter(None, (verified, unverified)):
        is_verified = email == verified
        EmailAddress.objects.create(user=user, email=email, verified=is_verified)
    if mailbox:
        asked_at = None if days_ago is None else timezone.now() - timedelta(days=days_ago)
        player = Player.objects.create(user=user, name="Ada")
        Mailbox.objects.create(player=player, asked_at=asked_at, **mailbox)
    return user


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"verified": A, "on_user": A}, (A, True, "")),
        ({"verified": A.upper(), "on_user": B}, (A, True, B)),
        ({"on_user": A}, ("", False, A)),
        ({"unverified": A, "on_user": A}, ("", False, A)),
        ({"verified": A, "asked_address": A}, (A, True, "")),
        ({"verified": A, "asked_address": A, "days_ago": 1}, (A, True, "")),
        ({"verified": A, "asked_address": B, "days_ago": 1}, (A, True, B)),
        ({"verified": A, "address": B}, (A, True, "")),
        ({"unverified": B, "address": A}, (A, False, B)),
        ({"unverified": A, "address": A}, (A, False, A)),
        ({"unverified": B, "asked_address": C, "days_ago": 1}, ("", False, C)),
        ({"unverified": B, "asked_address": C, "days_ago": 4}, ("", False, B)),
        ({"guest": True, "address": A, "asked_address": A}, (A, False, "")),
        ({"guest": True, "address": A, "asked_address": A, "days_ago": 1}, (A, False, "")),
        ({"guest": True, "address": A, "asked_address": B, "days_ago": 4}, (A, False, B)),
    ],
)
def test_the_copies_become_one_address_and_one_that_waits(db, before, after):
    stored(**before)
    migration.merge(models_before_the_move(), None)
    assert Mailbox.objects.values_list("address", "gets_resets", "asked_address").get() == after
    assert not EmailAddress.objects.exists()
    assert not User.objects.exclude(email="").exists()


@pytest.mark.parametrize("used", ["sign-up", "asked"])
def test_either_confirming_link_still_works(person, used):
    user = stored(unverified=A, asked_address=A, days_ago=1, confirm_key="k")
    key = EmailConfirmationHMAC(EmailAddress.objects.get()).key
    link = {"sign-up": f"/accounts/confirm-email/{key}/", "asked": "/mail/confirm/t/k/"}[used]
    migration.merge(models_before_the_move(), None)
    assert person().post(link).status_code == 302
    assert "Your address is confirmed" in text(person().get(link))
    assert addresses.confirmed(user) == A


def test_a_sign_up_link_cannot_confirm_a_later_address(person):
    user = stored(unverified=A)
    link = f"/accounts/confirm-email/{EmailConfirmationHMAC(EmailAddress.objects.get()).key}/"
    migration.merge(models_before_the_move(), None)
    ada = person()
    ada.client.force_login(user)
    ada.post("/me/email/", email=B)
    assert person().post(link).status_code == 404


def test_a_revoked_link_stays_dead_and_an_unsubscribe_stays(person):
    stored(verified=A, wanted=False, confirm_key="k", unsubscribe_key="u")
    migration.merge(models_before_the_move(), None)
    assert person().get("/mail/confirm/t/k/").status_code == 404
    assert "Game mail is off" in text(person().get("/mail/unsubscribe/t/u/"))


def test_a_reset_link_still_works(person):
    user = stored(verified=A, on_user=A)
    User.objects.update(last_login=timezone.now())
    user.refresh_from_db()
    token = EmailAwarePasswordResetTokenGenerator().make_token(user)
    migration.merge(models_before_the_move(), None)
    link = f"/accounts/password/reset/key/{user_pk_to_url_str(user)}-{token}/"
    assert person().get(link).status_code == 302


def test_going_back_gives_allauth_the_confirmed_address(db):
    stored(verified=A, on_user=A)
    migration.merge(models_before_the_move(), None)
    migration.split(models_before_the_move(), None)
    assert EmailAddress.objects.get(verified=True).email == A
