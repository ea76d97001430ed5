"""A player's games, as lists of cards. Each list costs the same few queries however long it is."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils.translation import gettext as _

from games.drawing import words
from games.models import Game, Player, Result, Seat, Status

PAGE_SIZE = 20


@dataclass(frozen=True)
class Card:
    game: Game
    player: Player

    @property
    def title(self) -> str:
        game, mine = self.game, self.game.seats_of(self.player)
        shown = [s for s in game.seats if len(mine) > 1 or s.player_id != self.player.pk]
        return words.listed(shown) if shown else _("Open invitation")

    @property
    def seat(self) -> int:
        return self.game.you(self.player) or 1

    @property
    def trio(self) -> str:
        return self.game.position.trio(self.seat).text

    @property
    def state(self) -> tuple[str, str]:
        """A name for the style sheet, and the words."""
        game, mine = self.game, self.game.seats_of(self.player)
        if game.status == Status.WAITING:
            return ("idle", _("Waiting for players")) if mine else ("yours", _("You are invited"))
        if game.waiting_for_id == self.player.pk:
            return "yours", _("Your turn")
        if game.status == Status.PLAYING:
            return "idle", _("%(name)s to move") % {"name": game.seat(game.to_move)}
        if not game.winners:
            return "idle", _("No winner") if game.started_at else _("Not played")
        if len(mine) > 1:
            return "idle", words.winners([game.seat(n) for n in game.winning_seats])
        return ("won", _("Won")) if mine[0].result == Result.WON else ("lost", _("Lost"))


class Page(NamedTuple):
    cards: list[Card]
    number: int
    has_next: bool


@dataclass(frozen=True)
class Filters:
    result: str = ""
    players: int | None = None
    opponent: str = ""

    def __bool__(self) -> bool:
        return bool(self.result or self.players or self.opponent)

    def narrow(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        if self.players:
            seats = seats.filter(game__players=self.players)
        if self.opponent:
            named = Q(name__icontains=self.opponent) | Q(bot__iexact=self.opponent)
            others = Seat.objects.filter(named, game=OuterRef("game")).exclude(pk=OuterRef("pk"))
            seats = seats.filter(Exists(others))
        return seats


def current(
    player: Player | None, filters: Filters | None = None, number: int = 1, size: int = PAGE_SIZE
) -> Page:
    """Games that are not over: those waiting for the player first, the longest waiting on top."""
    if player is None:
        return Page([], number, False)
    seats = _first_seats(player, Q(finished_at=None), filters).order_by(
        Case(When(game__waiting_for=player, then=0), When(taken=False, then=0), default=1),
        Case(When(game__waiting_for=player, then="game__changed_at")),
        "-game__changed_at",
    )
    return _page(seats, player, number, size)


def finished(
    player: Player, filters: Filters | None = None, number: int = 1, size: int = PAGE_SIZE
) -> Page:
    wanted = Q(finished_at__isnull=False, taken=True)
    if filters and filters.result:
        wanted &= Q(result=filters.result)
    seats = _first_seats(player, wanted, filters).order_by("-finished_at", "-id")
    return _page(seats, player, number, size)


def with_seats(games: Iterable[Game]) -> list[Game]:
    """The games, with all their `seats` fetched in one query."""
    by_id = {game.pk: game for game in games}
    for game in by_id.values():
        game.seats = []
    for seat in Seat.objects.filter(game__in=by_id):
        seat.game = by_id[seat.game_id]
        seat.game.seats.append(seat)
    return list(by_id.values())


def _first_seats(player: Player, wanted: Q, filters: Filters | None) -> QuerySet[Seat]:
    """One seat for each game, though a player can have several."""
    seats = Seat.objects.filter(wanted, player=player)
    lower = Seat.objects.filter(wanted, game=OuterRef("game"), number__lt=OuterRef("number"))
    seats = seats.exclude(Exists(lower.filter(player=player)))
    return filters.narrow(seats) if filters else seats


def _page(seats: QuerySet[Seat], player: Player, number: int, size: int) -> Page:
    # One row too many tells whether there is a next page, without counting them all.
    start = (number - 1) * size
    games = [seat.game for seat in seats.select_related("game")[start : start + size + 1]]
    cards = [Card(game, player) for game in with_seats(games[:size])]
    return Page(cards, number, len(games) > size)
