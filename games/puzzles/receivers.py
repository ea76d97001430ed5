from django.dispatch import receiver

from games import signals
from games.models import Game
from games.puzzles import mistakes


@receiver(signals.game_finished)
def queue_for_mistakes(game: Game, **kwargs: object) -> None:
    mistakes.request_for(game)
