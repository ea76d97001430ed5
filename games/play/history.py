"""Finding a player's games. Each list costs the same few queries however long it is."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When, prefetch_related_objects

from games.models import Game, Player, Seat
from games.models.seat import CONTINUED
from games.play import opponents

PAGE_SIZE = 20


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
    """Games that are over, the latest first. A match is listed once, by its last game."""
    if player is None:
        return []
    wanted = Q(finished_at__isnull=False, taken=True) & ~Q(match_result=CONTINUED)
    if filters.result:
        wanted &= Q(match_result=filters.result) | Q(match_result="", result=filters.result)
    seats = _one_seat_a_game(player, wanted).order_by("-finished_at", "-id")
    return _games_of(seats, player, filters, start, start + limit)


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
