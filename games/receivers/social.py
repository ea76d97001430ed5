from functools import partial

from django.db import transaction
from django.dispatch import receiver

from games import signals
from games.models import Game, Player
from games.play import news
from games.play.rematch import fell_through
from games.social import personal, ratings


@receiver(signals.game_finished)
def rate_the_game(game: Game, **kwargs: object) -> None:
    ratings.rate(game)


@receiver(signals.game_finished)
def withdraw_the_offer(game: Game, **kwargs: object) -> None:
    if fell_through(game) and game.rematch_of:
        # Not in this transaction: a rematch locks the two games in the opposite order.
        transaction.on_commit(partial(news.redraw, game.rematch_of.public_id))


@receiver(signals.player_merged)
def carry_over(guest: Player, into: Player, **kwargs: object) -> None:
    personal.merge(guest, into)


@receiver(signals.player_erased)
def forget(player: Player, **kwargs: object) -> None:
    personal.erase(player)
