"""The worker adds finished games to the site's totals."""

import pytest

from games.exports import faces
from games.exports.models import RollTotals, UncountedGame
from tests.background import work
from tests.races import at_once


def test_finishing_a_game_leaves_the_shared_row_to_the_worker(table):
    table().play_out()
    counts = faces.of_site().counts
    assert (counts.total() > 0, RollTotals.objects.exists()) == (True, False)
    work(["faces"])
    assert RollTotals.objects.get().by_face == counts == faces.of_site().counts
    assert not UncountedGame.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_workers_at_the_same_instant_count_each_game_once(table):
    for _ in range(3):
        table().play_out()
    counts = faces.of_site().counts
    assert sum(at_once(*[faces.add_to_totals] * 3)) == 3
    assert RollTotals.objects.get().by_face == counts
