from typing import Any

from django.dispatch import receiver

from games import signals
from games.models import Game, Player
from games.models.reviews import Performance
from games.study import performances


@receiver(signals.game_finished)
def request_performances(game: Game, **_: Any) -> None:
    performances.request_for(game)


@receiver(signals.player_erased)
def forget_performances(player: Player, **_: Any) -> None:
    Performance.objects.filter(seat__player=player).delete()
