from typing import Any

from django.dispatch import receiver

from games import signals
from games.models import Game, Player
from games.study import careers, performances
from games.study.models import Performance


@receiver(signals.game_finished)
def request_performances(game: Game, **_: Any) -> None:
    performances.request_for(game)


@receiver(signals.game_finished)
def queue_for_careers(game: Game, **_: Any) -> None:
    careers.request_for(game)


@receiver(signals.player_erased)
def forget_performances(player: Player, **_: Any) -> None:
    Performance.objects.filter(seat__player=player).delete()
