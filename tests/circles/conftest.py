import pytest

from games.models import Circle


@pytest.fixture
def played(table):
    """Makes a game that its first person has won. It has its `circle`, and that circle's `link`."""

    def finished(*people, **fields):
        fields.setdefault("players", len(people) or 2)
        game = table(people=list(people), **fields)
        for person in game.people[1:]:
            person.resign()
        game.circle = Circle.objects.of_game(game.game)
        game.link = game.circle and game.circle.get_absolute_url()
        return game

    return finished
