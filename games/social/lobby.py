"""Public games. No other game is ever listed.

Every open lobby page polls, so the polls of one process share what they read for a few seconds.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Count, Exists, Max, OuterRef, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from django.utils.functional import cached_property

from games.models import Game, Player, Seat, Status
from games.models.blocks import Block
from games.models.player import barred
from games.play import fast
from games.play.history import with_seats
from games.social import visitors

MAX_OPEN = 30
MAX_TO_WATCH = 10
MAX_PER_CREATOR = 3
# Read beyond what is listed, since blocks hide some of them from each visitor.
SPARE_OPEN = 30
SHARED_SECONDS = 3
# In place of a game's id: a row that has never shown a game, and one whose game has gone.
BLANK, GONE = 0, -1


@dataclass(frozen=True)
class Choice:
    """The games that most deserve a row, best first, and the ids of all that may keep one."""

    best: list[Game]
    eligible: frozenset[int]


@dataclass(frozen=True)
class Listing:
    """A list whose rows never move, so that a refresh cannot put another game under a finger."""

    ids: list[int]
    best: list[Game]

    @classmethod
    def following(cls, shown: Sequence[int], choice: Choice) -> "Listing":
        """Keep each shown game in its row. Only blank rows take new games, the newest first."""
        new = sorted(game.pk for game in choice.best if game.pk not in shown)
        ids = [new.pop() if pk == BLANK and new else pk for pk in shown]
        return cls(
            [pk if pk == BLANK or pk in choice.eligible else GONE for pk in ids], choice.best
        )

    @cached_property
    def rows(self) -> list[tuple[int, Game | None]]:
        games = {game.pk: game for game in self.best}
        if outranked := set(self.ids) - {BLANK, GONE, *games}:
            games |= {game.pk: game for game in with_seats(Game.objects.filter(pk__in=outranked))}
        return [(pk, games.get(pk)) for pk in self.ids]

    @property
    def not_shown(self) -> int:
        return sum(game.pk not in self.ids for game in self.best)

    @property
    def is_blank(self) -> bool:
        return all(pk == BLANK for pk in self.ids)


def open_listing(player: Player | None, shown: Sequence[int]) -> Listing:
    """Games that the player could join. For a poll, `shown` is the `ids` that its page has."""
    # This cache key changes whenever a public game is opened, joined, left or closed.
    state = _with_free_seats().aggregate(count=Count("*"), changed=Max("changed_at"))
    if state["count"]:
        choice = _shared_open_games(_period(), *state.values()) if shown else _open_games()
    else:
        choice = Choice([], frozenset())
    kept_from = Block.objects.kept_from(player) if player and choice.best else set()
    hidden = {game.pk for game in choice.best if game.people & kept_from}
    best = [game for game in choice.best if game.pk not in hidden][:MAX_OPEN]
    rows = shown or [BLANK] * max(len(best) + 1, 3)
    return Listing.following(rows, Choice(best, choice.eligible - hidden))


def watch_listing(shown: Sequence[int]) -> Listing:
    choice = _shared_games_to_watch(_period()) if shown else _games_to_watch()
    if missing := set(shown) - {BLANK, GONE, *choice.eligible}:
        going_on = _going_on(missing)
        shown = [going_on.get(pk, pk) for pk in shown]
        choice = Choice(choice.best, choice.eligible.union(going_on.values()))
    return Listing.following(shown or [BLANK] * max(len(choice.best), 1), choice)


def _going_on(ids: set[int]) -> dict[int, int]:
    """The game in play for each of these: the next of its match or, if the list is old, itself."""
    in_play = _watchable()
    found = dict(in_play.filter(match__games__in=ids).values_list("match__games", "pk"))
    return found | {pk: pk for pk in in_play.filter(pk__in=ids).values_list("pk", flat=True)}


def people_here(reader: str, is_poll: bool) -> int:
    """How many people are here, with the reader, whose `visitors.key_of` this is."""
    if not is_poll:
        _shared_people_here.cache_clear()
    return len(_shared_people_here(_period()) | {reader})


@lru_cache(maxsize=1)
def _shared_people_here(period: int) -> frozenset[str]:
    return visitors.here(timezone.now())


@lru_cache(maxsize=1)
def _shared_open_games(period: int, *state: object) -> Choice:
    return _open_games()


@lru_cache(maxsize=1)
def _shared_games_to_watch(period: int) -> Choice:
    return _games_to_watch()


def _period() -> int:
    return int(time.monotonic() // SHARED_SECONDS)


def _with_free_seats() -> QuerySet[Game]:
    last_seat = Seat.objects.filter(game=OuterRef("pk"), number=OuterRef("players"))
    return Game.objects.filter(~Exists(last_seat), public=True, status=Status.WAITING)


def _open_games() -> Choice:
    games = fast.without_absent_creators(_with_free_seats().exclude(barred("creator")))
    return _fair_choice(games, "-pk", MAX_OPEN + SPARE_OPEN)


def _games_to_watch() -> Choice:
    return _fair_choice(_watchable(), "-waiting_since", MAX_TO_WATCH)


def _watchable() -> QuerySet[Game]:
    # A suspended player stays in a game until their clock runs out.
    suspended_seats = Seat.objects.filter(barred("player"), game=OuterRef("pk"))
    games = Game.objects.filter(~Exists(suspended_seats), public=True, status=Status.PLAYING)
    return games.exclude(barred("creator"))


def _fair_choice(games: QuerySet[Game], order: str, limit: int) -> Choice:
    """Every creator's first game in this order comes before anyone's second."""
    place = Window(RowNumber(), partition_by="creator", order_by=order)
    ranked = list(games.annotate(place=place).order_by("place", order).values_list("pk", "place"))
    chosen = [pk for pk, place in ranked[:limit] if place <= MAX_PER_CREATOR]
    found = Game.objects.in_bulk(chosen)
    best = with_seats(found[pk] for pk in chosen if pk in found)
    return Choice(best, frozenset(pk for pk, _place in ranked))
