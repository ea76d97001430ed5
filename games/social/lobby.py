"""Public games. No other game is ever listed."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet, Window
from django.db.models.functions import RowNumber

from games.models import Game, Player, Seat, Status
from games.models.blocks import Block
from games.play import presence
from games.play.history import with_seats

MAX_OPEN = 30
MAX_TO_WATCH = 10
MAX_PER_CREATOR = 3
# In place of a game's id: a row that has never shown a game, and one whose game has gone.
BLANK, GONE = 0, -1


@dataclass(frozen=True)
class Listing:
    """A list whose rows never move, so that a refresh cannot put another game under a finger."""

    rows: list[tuple[int, Game | None]]
    not_shown: int

    @property
    def ids(self) -> list[int]:
        return [pk for pk, _game in self.rows]

    @property
    def games(self) -> list[Game]:
        return [game for _pk, game in self.rows if game]

    @property
    def is_blank(self) -> bool:
        return all(pk == BLANK for pk in self.ids)


def open_games(player: Player | None) -> list[Game]:
    """Games that the player could join, the newest first. Every creator gets a fair share."""
    return _fair_share(_joinable(player), "-pk", MAX_OPEN)


def games_to_watch() -> list[Game]:
    """The games with the latest moves, in an order that a move does not change."""
    return _fair_share(_in_play(), "-waiting_since", MAX_TO_WATCH)


def open_listing(player: Player | None, shown: Sequence[int]) -> Listing:
    """`shown` is the `ids` of the listing on the page, if this is a refresh."""
    best = open_games(player)
    return _listing(best, _joinable(player), shown or [BLANK] * max(len(best) + 1, 3))


def watch_listing(shown: Sequence[int]) -> Listing:
    best = games_to_watch()
    return _listing(best, _in_play(), shown or [BLANK] * max(len(best), 1))


def _listing(best: list[Game], eligible: QuerySet[Game], shown: Sequence[int]) -> Listing:
    """Keep each shown game in its row. Only blank rows take new games."""
    games = {game.pk: game for game in best}
    if outranked := set(shown) - {BLANK, GONE, *games}:
        games |= {game.pk: game for game in with_seats(eligible.filter(pk__in=outranked))}
    new = [game.pk for game in best if game.pk not in shown]
    ids = [new.pop(0) if pk == BLANK and new else pk for pk in shown]
    return Listing([(pk if pk in games or not pk else GONE, games.get(pk)) for pk in ids], len(new))


def _joinable(player: Player | None) -> QuerySet[Game]:
    seats = Seat.objects.filter(game=OuterRef("pk"))
    games = Game.objects.filter(
        ~Exists(seats.filter(number=OuterRef("players"))), public=True, status=Status.WAITING
    ).exclude(creator__user__is_active=False)
    if player and (kept_from := Block.objects.kept_from(player)):
        games = games.exclude(Exists(seats.filter(player__in=kept_from)))
    return presence.without_absent_creators(games)


def _in_play() -> QuerySet[Game]:
    games = Game.objects.filter(public=True, status=Status.PLAYING)
    return games.exclude(creator__user__is_active=False)


def _fair_share(games: QuerySet[Game], order: str, limit: int) -> list[Game]:
    """Every creator's first game in this order comes before anyone's second."""
    ranked = games.annotate(place=Window(RowNumber(), partition_by="creator", order_by=order))
    chosen = ranked.filter(place__lte=MAX_PER_CREATOR).order_by("place", order)[:limit]
    return with_seats(sorted(chosen, key=lambda game: -game.pk))
