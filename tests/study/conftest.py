import pytest


@pytest.fixture(autouse=True)
def _with_tables(solved):
    pass


@pytest.fixture
def missed_win(table):
    """Red could match the House with the first move, tips the wrong way, and Blue resigns."""
    game = table(roll="TIP")
    game.arrange("TIP", "L> M> S>", "LMS", "SML")
    red, blue = game.people
    assert red.move("TIP own <S <M <L", turn=0).status_code == 302
    assert blue.resign().status_code == 302
    return game
