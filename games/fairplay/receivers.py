from django.dispatch import receiver

from games import signals
from games.fairplay import counting
from games.models import Game


@receiver(signals.game_finished)
def request_a_count(game: Game, **kwargs: object) -> None:
    counting.request_for(game)
