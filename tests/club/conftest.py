import pytest
from django.contrib.auth.models import User


@pytest.fixture
def moderator(member):
    person = member("Mod")
    User.objects.filter(username="Mod").update(is_staff=True)
    return person


@pytest.fixture
def owner(member):
    person = member("Olive")
    User.objects.filter(username="Olive").update(is_staff=True, is_superuser=True)
    return person
