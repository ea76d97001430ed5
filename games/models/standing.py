"""All that the end card needs beyond its game, in one prepared query."""

from functools import partial
from typing import Any, NamedTuple

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery

from games.models._prepared import Prepared
from games.models.blocks import Block
from games.models.circle import Circle
from games.models.game import Game
from games.models.seat import Result, Seat


class Standing(NamedTuple):
    # By seat: its player's wins in all games with this lineup. A match is one win.
    wins: dict[int, int]
    circle_id: str | None
    # The latest rematch, even if it fell through.
    rematch_id: str | None
    # Whether a block, a suspension or a deleted account keeps these players from a new game.
    is_closed: bool


def won_contest(won: str = Result.WON, blank: str = "") -> Q:
    """The seats that won a match or a single game. A prepared query passes its placeholders."""
    return Q(match_result=won) | Q(match_result=blank, result=won)


def standing_after(game: Game) -> Standing:
    is_alone = len(game.people) < 2
    query = _by_number if is_alone else _by_player
    # One person may have played a bot thousands of times, so count only where it is shown.
    is_counted = game.lineup and not (is_alone and (is_duel(game) or not game.rematch_of_id))
    rows = list(query.rows(game.pk, game.lineup if is_counted else "none", Result.WON.value, ""))
    numbers, wins, circles, rematches, blocks, barred_at, is_active = zip(*rows, strict=True)
    # Deleting an account leaves its seats nameless.
    has_gone = any(not (seat.name or seat.bot) for seat in game.seats)
    return Standing(
        wins={number: count or 0 for number, count in zip(numbers, wins, strict=True)},
        circle_id=circles[0],
        rematch_id=rematches[0],
        is_closed=has_gone or any(blocks) or any(barred_at) or False in is_active,
    )


def is_duel(game: Game) -> bool:
    """Whether this is one person against one bot."""
    return game.players == 2 and any(seat.bot for seat in game.seats)


def _seats(same: str, game: Any, lineup: Any, won: Any, blank: Any) -> QuerySet[Seat, Any]:
    # `same` is tested in the count, so that the database walks the lineup's games and not all of
    # the player's.
    count = Count("pk", filter=Q((same, OuterRef(same))))
    winners = Seat.objects.filter(won_contest(won, blank), game__lineup=lineup).order_by()
    blocks = Block.objects.filter(blocker=OuterRef("player"), blocked__seats__game=game)
    return Seat.objects.filter(game=game).values_list(
        "number",
        Subquery(winners.values("game__lineup").annotate(wins=count).values("wins")),
        Subquery(Circle.objects.filter(lineup=lineup).values("public_id")),
        F("game__rematch__public_id"),
        Subquery(blocks.values("pk")[:1]),
        # Not `barred("player")`, which Django 6.1 compiles with a constant.
        "player__barred_at",
        "player__user__is_active",
    )


_by_player: Prepared[Seat] = Prepared(partial(_seats, "player"))
_by_number: Prepared[Seat] = Prepared(partial(_seats, "number"))
