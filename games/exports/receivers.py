from typing import Any

from django.dispatch import receiver

from games import signals
from games.exports.models import UncountedGame
from games.models import Game


@receiver(signals.game_finished)
def queue_rolls_for_counting(game: Game, **kwargs: Any) -> None:
    if game.turn:
        UncountedGame.objects.create(game=game)
