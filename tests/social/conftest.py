import pytest
from django.contrib.auth.models import User

from games.models import Player
from tests.people import Person


@pytest.fixture
def member(db):
    """Makes visitors who are logged in to an account of that name."""

    def logged_in(name):
        person, user = Person(name), User.objects.create_user(name)
        Player.objects.get_or_create(user=user, defaults={"name": name})
        person.client.force_login(user)
        return person

    return logged_in
