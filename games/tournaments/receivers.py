from datetime import datetime
from typing import Any

from django.dispatch import receiver

from games import signals
from games.models import Game, Player
from games.tournaments import arrivals, personal, suspensions
from games.tournaments.changing import changing
from games.tournaments.models import Tournament


@receiver(signals.games_seen)
def note_arrivals(games: list[Game], player: Player | None, **kwargs: Any) -> None:
    if player:
        for game in games:
            arrivals.note_at(game, player)


@receiver(signals.player_barred)
def take_out_of_tournaments(player: Player, **kwargs: Any) -> None:
    personal.change_each(player, lambda tournament: suspensions.impose(tournament, player))


@receiver(signals.player_unbarred)
def put_back_in_tournaments(player: Player, **kwargs: Any) -> list[str]:
    lost: list[str] = []
    personal.change_each(player, lambda each: lost.extend(suspensions.lift(each, player)))
    return lost


@receiver(signals.player_renamed)
def rename_entrants(player: Player, **kwargs: Any) -> None:
    personal.change_each(
        player,
        lambda tournament: tournament.entrants.filter(player=player).update(name=player.name),
    )


@receiver(signals.site_was_down)
def extend_deadlines(since: datetime, until: datetime, **kwargs: Any) -> None:
    """A round's deadline gets back the time in which nobody could move, as each clock does."""
    running = Tournament.objects.filter(due_at__isnull=False, round_ends_at__gt=since)
    for public_id in list(running.order_by("pk").values_list("public_id", flat=True)):
        with changing(public_id) as tournament:
            if tournament.round_ends_at and tournament.round_began_at:
                tournament.round_ends_at += until - max(since, tournament.round_began_at)
