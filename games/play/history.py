"""Finding a player's games. Each list costs the same few queries however long it is."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import reduce
from itertools import islice
from operator import or_

from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    OuterRef,
    Q,
    QuerySet,
    Sum,
    When,
    prefetch_related_objects,
)
from django.utils import timezone

from games.models import Cancellation, Game, Move, Player, Result, Seat
from games.models.seat import CONTINUED
from games.play import opponents

PAGE_SIZE = 20
DECLINES_TOLD, DECLINE_TOLD_FOR = 3, timedelta(days=1)
# `changed_at` is set a little before its transaction commits.
COMMIT_LAG = timedelta(seconds=5)
# A match counts once, by its last game. An offer that was declined or withdrawn is no game.
_PLAYED = Q(finished_at__isnull=False, game__started_at__isnull=False) & ~Q(match_result=CONTINUED)


@dataclass(frozen=True)
class Filters:
    result: str = ""
    players: int | None = None
    opponent: str = ""

    def __bool__(self) -> bool:
        return bool(self.result or self.players or self.opponent)


NO_FILTERS = Filters()


def current(
    player: Player | None, filters: Filters = NO_FILTERS, start: int = 0, limit: int = PAGE_SIZE
) -> list[Game]:
    """Games that are not over: those waiting for the player first, the longest waiting on top."""
    if player is None:
        return []
    yours = Q(game__waiting_for=player)
    seats = _one_seat_a_game(player, Q(finished_at=None)).order_by(
        Case(When(yours, then=0), When(taken=False, then=0), default=1),
        Case(When(yours, then="game__waiting_since")),
        "-game__changed_at",
    )
    return _games_of(seats, player, filters, start, start + limit)


def finished(
    player: Player | None, filters: Filters = NO_FILTERS, start: int = 0, limit: int = PAGE_SIZE
) -> list[Game]:
    """Games that were played and are over, the latest first."""
    if player is None:
        return []
    wanted = _PLAYED & _with_result(filters.result) if filters.result else _PLAYED
    seats = _one_seat_a_game(player, wanted).order_by("-finished_at", "-id")
    return _games_of(seats, player, filters, start, start + limit)


def just_declined(player: Player | None) -> list[Game]:
    """The player's offers that another has declined today, unless they have played on since."""
    if player is None:
        return []
    later = Game.objects.filter(pk__gt=OuterRef("game"), created_at__gte=OuterRef("finished_at"))
    chosen = later.filter(seat__player=player, seat__taken=True, number=1, in_tournament=False)
    seats = player.seats.filter(
        ~Exists(later.filter(lineup=OuterRef("game__lineup"))),
        ~Exists(chosen),
        ~Q(game__cancelled_by=F("number")),
        game__cancellation=Cancellation.DECLINED,
        finished_at__gt=timezone.now() - DECLINE_TOLD_FOR,
        taken=True,
    )
    return _games_of(seats.order_by("-finished_at"), player, NO_FILTERS, 0, DECLINES_TOLD)


def totals(player: Player) -> dict[str, int]:
    """How many games the player has `played` to the end and `won`. Those at one device are not."""
    seats = player.seats.filter(_PLAYED, game__hotseat=False)
    return seats.aggregate(played=Count("pk"), won=Count("pk", filter=_with_result(Result.WON)))


def version(player: Player | None) -> str:
    """A value that changes with any of the player's games, and each minute for the times shown.

    So it need only read the games that have changed in this minute, however long the history.
    """
    if player is None:
        return "nobody"
    minute = timezone.now().replace(second=0, microsecond=0)
    # In the aggregates, not the WHERE clause, or SQLite would walk all of the player's seats.
    theirs = Q(seat__player=player)
    found = Game.objects.filter(changed_at__gte=minute - COMMIT_LAG).aggregate(
        games=Count("pk", filter=theirs), versions=Sum("version", filter=theirs, default=0)
    )
    return f"{minute:%d%H%M}.{found['games']}.{found['versions']}"


def last_moves(games: Iterable[Game]) -> dict[int, Move]:
    """The latest entry of each game that has one, by the game's id."""
    latest = [Q(game=game.pk, turn=game.turn - 1) for game in games if game.turn]
    moves = Move.objects.filter(reduce(or_, latest)).order_by() if latest else ()
    return {move.game_id: move for move in moves}


def with_seats(games: Iterable[Game]) -> list[Game]:
    """The games, with all their `seats` fetched in one query, and their matches in another."""
    by_id = {game.pk: game for game in games}
    for game in by_id.values():
        game.seats = []
    for seat in Seat.objects.with_ratings().filter(game__in=by_id) if by_id else ():
        seat.game = by_id[seat.game_id]
        seat.game.seats.append(seat)
    if in_matches := [game for game in by_id.values() if game.match_id]:
        prefetch_related_objects(in_matches, "match")
    return list(by_id.values())


def _with_result(result: str) -> Q:
    return Q(match_result=result) | Q(match_result="", result=result)


def _one_seat_a_game(player: Player, wanted: Q) -> QuerySet[Seat]:
    """A player can have several seats in one game. This gives the lowest."""
    seats = Seat.objects.filter(wanted, player=player)
    lower = seats.filter(game=OuterRef("game"), number__lt=OuterRef("number"))
    return seats.exclude(Exists(lower))


def _games_of(
    seats: QuerySet[Seat], player: Player, filters: Filters, start: int, stop: int
) -> list[Game]:
    if filters.players:
        seats = seats.filter(game__players=filters.players)
    if filters.opponent:
        ids = list(islice(opponents.games_against(filters.opponent, player, seats), start, stop))
    else:
        ids = list(seats.values_list("game", flat=True)[start:stop])
    games = Game.objects.in_bulk(ids)
    return with_seats(games[pk] for pk in ids if pk in games)
