from functools import partial

from django.db import transaction
from django.dispatch import receiver

from games import signals
from games.models import Game, Player
from games.play import redrawing
from games.play.rematch import fell_through
from games.social import ratings
from games.social.models.chat import Message
from games.social.models.ratings import RatingChange


@receiver(signals.game_finished)
def rate_the_game(game: Game, **kwargs: object) -> None:
    ratings.rate(game)


@receiver(signals.game_finished)
def withdraw_the_offer(game: Game, **kwargs: object) -> None:
    if fell_through(game) and game.rematch_of:
        # Not in this transaction: a rematch locks the two games in the opposite order.
        transaction.on_commit(partial(redrawing.redraw, game.rematch_of.public_id))


@receiver(signals.player_erased)
def delete_what_their_seats_hold(player: Player, **kwargs: object) -> None:
    Message.objects.filter(seat__player=player).delete()
    RatingChange.objects.filter(seat__player=player).delete()
