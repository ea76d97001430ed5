from typing import NamedTuple

from games.models import Match
from games.play.contests import Contest


class Found(NamedTuple):
    match: Match
    contest: Contest


def find(public_id: str) -> Found:
    """A match and its present game, read in one query so that they agree."""
    game = Match.objects.find(public_id).games.select_related("match").latest("number")
    assert game.match
    return Found(game.match, Contest(game))
