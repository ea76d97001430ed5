import pytest
from django.contrib.auth.models import User

from games.web import site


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


@pytest.fixture
def own_folder(settings, tmp_path):
    """A data folder for this test alone, as files are not rolled back with the database."""
    settings.DATA_DIR = tmp_path
    site.store(site.Site())
    return tmp_path


@pytest.fixture
def change_site(owner, own_folder, django_capture_on_commit_callbacks):
    """Posts to the owner's pages, by default the form of the site's details, and commits."""

    def post(path="/desk/site/", **fields):
        with django_capture_on_commit_callbacks(execute=True):
            return owner.post(path, **{"language": "en", **fields})

    return post
