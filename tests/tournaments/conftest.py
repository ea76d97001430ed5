import pytest

from tests.tournaments.events import Event


@pytest.fixture
def event(db, wait, solved):
    """Makes tournaments, in a time that moves only by `wait`."""
    return Event
