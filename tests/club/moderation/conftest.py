import pytest


@pytest.fixture
def act(moderator, django_capture_on_commit_callbacks):
    """Sends a form of a player's page at the desk, and does what follows its commit."""

    def send(player, act, by=moderator, why="Be kind", **fields):
        with django_capture_on_commit_callbacks(execute=True):
            return by.post(f"/desk/players/{player.pk}/", act=act, why=why, **fields)

    return send


@pytest.fixture
def undo(act):
    return lambda player: act(player, "undo", why="My mistake", measure=player.measures.first().pk)


@pytest.fixture(params=["guest", "account"])
def rude(request, person, member):
    """Someone called Stinker, who has started a game."""
    browser = member("Stinker") if request.param == "account" else person("Stinker")
    browser.create(public="on")
    return browser
