from django.dispatch import receiver

from games import signals
from games.models import Game, Player
from games.seeks import queue, walkouts
from games.seeks.models import Seek, Walkout


@receiver(signals.game_finished)
def record_walkouts(game: Game, **kwargs: object) -> None:
    may_be_from_queue = (game.first_to, game.clock, game.number) == (queue.FIRST_TO, queue.CLOCK, 1)
    if game.departed and may_be_from_queue:
        walkouts.record(game)


@receiver(signals.fast_game_begins)
def give_up_places(game: Game, **kwargs: object) -> list[int]:
    return queue.drop(game.people)


@receiver(signals.player_barred)
def leave_the_queue(player: Player, **kwargs: object) -> None:
    Seek.objects.filter(player=player, game=None).delete()


@receiver(signals.player_erased)
def forget_walkouts(player: Player, **kwargs: object) -> None:
    Walkout.objects.filter(seat__player=player).delete()
