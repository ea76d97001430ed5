from typing import Any

from django.dispatch import receiver

from games import faces, signals
from games.models import Game, Player


@receiver(signals.game_finished)
def count_rolls(game: Game, **kwargs: Any) -> None:
    faces.add_to_site(game)


@receiver(signals.player_erased)
def remove_imports(player: Player, **kwargs: Any) -> None:
    player.created_games.filter(imported=True).delete()
