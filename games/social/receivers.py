from functools import partial

from django.db import transaction
from django.dispatch import receiver

from games import signals
from games.changes import announce_topic
from games.models import Game, Player
from games.play import live, redrawing, seating
from games.play.contests import Contest
from games.play.rematch import fell_through
from games.social import banner, blocks, chat, ratings, streams
from games.social.models.chat import Message
from games.social.models.ratings import RatingChange


@receiver(signals.contest_finished)
def rate_the_contest(contest: Contest, **kwargs: object) -> None:
    ratings.rate(contest.present_game)


@receiver(signals.game_finished)
def remove_the_rematch_offer(game: Game, **kwargs: object) -> None:
    if fell_through(game) and game.rematch_of:
        # Not in this transaction: a rematch locks the two games in the opposite order.
        transaction.on_commit(partial(redrawing.redraw, game.rematch_of.public_id))


@receiver(signals.seating_changed)
def refresh_the_banner(game: Game, **kwargs: object) -> None:
    banner.announce(game)


@receiver(signals.seat_lost)
def take_down_the_invitation(player: Player, **kwargs: object) -> None:
    announce_topic(banner.topic_of(player.pk))


@receiver(signals.player_merged)
def enforce_the_guests_blocks(into: Player, **kwargs: object) -> None:
    # After the commit, because the account's own games are not locked.
    transaction.on_commit(partial(blocks.enforce_in_waiting_games, into))


@receiver(live.stream_is_open)
def note_who_is_watching(game: Game, headers: live.Headers, **kwargs: object) -> None:
    seating.attend_in(game, streams.seats_watching(game, headers))


@receiver(signals.player_erased)
def delete_messages_and_rating_changes(player: Player, **kwargs: object) -> None:
    chat.remove(Message.objects.filter(seat__player=player))
    RatingChange.objects.filter(seat__player=player).delete()
