"""What staff and invited people do."""

import re
from io import BytesIO

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.club import invitations
from tests.accounts.steps import PASSWORD, sign_up
from tests.people import Person


def new_owner():
    """Logged in by the pages, so that their password counts as given just now."""
    olive = sign_up(Person("Olive"), "Olive")
    User.objects.filter(username="Olive").update(is_staff=True, is_superuser=True)
    return olive


def invitation_path(uses=1, days=14):
    return invitations.make(None, "", uses, days).get_absolute_url()


def sign_up_fields(username):
    return {"username": username, "password1": PASSWORD, "password2": PASSWORD}


def accept(person, path, username, **fields):
    return person.post(path, **sign_up_fields(username), **fields)


def encoded(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def upload(data=None):
    return SimpleUploadedFile("logo.png", data or encoded(Image.new("RGB", (64, 64), "blue")))


def path_for(route, game_id="A" * 16):
    """An address that the route matches."""
    path = re.sub(r"<(game:\w+|game_id)>", game_id, route.removesuffix("$"))
    return "/" + re.sub(r"\(\?P<\w+>[^)]+\)|<[^>]+>", "1", path)
