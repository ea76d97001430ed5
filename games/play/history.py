"""A player's games, as lists of cards. Each list costs the same few queries however long it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When, prefetch_related_objects
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.drawing import svg, words
from games.drawing.parts import Blank, part
from games.models import Game, Player, Result, Seat, Status
from games.models.prepared import AN_ID, Prepared, prepared_for_ids
from games.models.seat import CONTINUED
from games.play import opponents
from games.play.contests import Contest
from games.rules import Trio

PAGE_SIZE = 20
# On a phone, a longer one would leave no room for the game's title.
LONGEST_NAME_IN_A_TAG = 6

SeatsOf = Callable[[int, "Filters"], QuerySet[Seat]]

# All that a card shows of its game. Any other field would cost a query for each card.
_ON_A_CARD = (
    *("public_id", "players", "match", "first_to", "trios", "turn", "to_move", "waiting_for"),
    *("status", "winners", "cancellation", "changed_at", "started_at", "finished_at"),
)

_games = prepared_for_ids(lambda ids: Game.objects.filter(pk__in=ids).only(*_ON_A_CARD))
_seats_at = prepared_for_ids(
    lambda ids: Seat.objects.with_ratings().filter(game__in=ids).defer("finished_at")
)


@dataclass(frozen=True)
class Card:
    """A single game, or a match by its present game."""

    game: Game
    player: Player

    @property
    def title(self) -> str:
        shown = opponents.shown_seats(self.game, self.player)
        return words.listed(shown) if shown else _("Open invitation")

    @cached_property
    def seat(self) -> int:
        return self.game.you(self.player) or 1

    @property
    def trio(self) -> str:
        return self.game.trios.split(",")[self.seat - 1]

    @property
    def markup(self) -> SafeString:
        game, seat, (tone, state) = self.game, self.seat, self.state
        contest = Contest(game)
        return part(
            "table/history/_card.html",
            url=Blank(contest.url if game.finished and game.started_at else game.url),
            title=Blank(self.title),
            day=Blank(words.moment(game.finished_at or game.changed_at, "date")),
            trio=Blank(svg.drawing(Trio.parse(self.trio))),
            state=Blank(state),
            seat=seat,
            turns=game.turn,
            first_to=game.first_to,
            score=contest.score_seen_by(seat) if game.match and game.started_at else "",
            tone=tone,
        )

    @property
    def state(self) -> tuple[str, str]:
        """The tag's CSS class, and its text."""
        game, mine = self.game, self.game.seats_of(self.player)
        if game.status == Status.WAITING:
            return ("idle", _("Waiting for players")) if mine else ("yours", _("You are invited"))
        if game.waiting_for_id == self.player.pk:
            return "yours", _("Your turn")
        if game.status == Status.PLAYING:
            name = str(game.seat(game.to_move))
            if len(name) > LONGEST_NAME_IN_A_TAG:
                return "idle", _("Their turn")
            return "idle", _("%(name)s to move") % {"name": name}
        if not game.started_at:
            return "idle", game.ending_label
        winners = Contest(game).winners
        if not winners and not (len(mine) == 1 and mine[0].contest_result == Result.LOST):
            return "idle", _("No winner")
        if len(mine) > 1:
            return "idle", words.winners([game.seat(n) for n in winners])
        return ("won", _("Won")) if mine[0].contest_result == Result.WON else ("lost", _("Lost"))


class Page(NamedTuple):
    cards: list[Card]
    number: int
    has_next: bool

    @property
    def markup(self) -> SafeString:
        cards = SafeString("\n".join(card.markup for card in self.cards))
        return part("table/history/_cards.html", cards=Blank(cards))


@dataclass(frozen=True)
class Filters:
    result: str = ""
    players: int | None = None
    opponent: str = ""

    def __bool__(self) -> bool:
        return bool(self.result or self.players or self.opponent)


def current(
    player: Player | None, filters: Filters | None = None, number: int = 1, size: int = PAGE_SIZE
) -> Page:
    """Games that are not over: those waiting for the player first, the longest waiting on top."""
    if player is None:
        return Page([], number, False)
    return _page(_current_seats, player, filters or Filters(), number, size)


def finished(
    player: Player, filters: Filters | None = None, number: int = 1, size: int = PAGE_SIZE
) -> Page:
    return _page(_finished_seats, player, filters or Filters(), number, size)


def with_seats(games: Iterable[Game]) -> list[Game]:
    """The games, with all their `seats` fetched in one query, and their matches in another."""
    by_id = {game.pk: game for game in games}
    for game in by_id.values():
        game.seats = []
    for seat in _seats_at(by_id):
        seat.game = by_id[seat.game_id]
        seat.game.seats.append(seat)
    if in_matches := [game for game in by_id.values() if game.match_id]:
        prefetch_related_objects(in_matches, "match")
    return list(by_id.values())


def _current_seats(player_id: int, filters: Filters) -> QuerySet[Seat]:
    yours = Q(game__waiting_for=player_id)
    return _first_seats(player_id, Q(finished_at=None), filters).order_by(
        Case(When(yours, then=0), When(taken=False, then=0), default=1),
        Case(When(yours, then="game__waiting_since")),
        "-game__changed_at",
    )


def _finished_seats(player_id: int, filters: Filters) -> QuerySet[Seat]:
    wanted = Q(finished_at__isnull=False, taken=True) & ~Q(match_result=CONTINUED)
    if filters.result:
        wanted &= Q(match_result=filters.result) | Q(match_result="", result=filters.result)
    return _first_seats(player_id, wanted, filters).order_by("-finished_at", "-id")


def _first_seats(player_id: int, wanted: Q, filters: Filters) -> QuerySet[Seat]:
    """One seat for each game, though a player can have several."""
    seats = Seat.objects.filter(wanted, player=player_id)
    lower = seats.filter(game=OuterRef("game"), number__lt=OuterRef("number"))
    seats = seats.exclude(Exists(lower))
    return seats.filter(game__players=filters.players) if filters.players else seats


def _page(seats_of: SeatsOf, player: Player, filters: Filters, number: int, size: int) -> Page:
    # One row too many tells whether there is a next page, without counting them all.
    rows = slice((number - 1) * size, number * size + 1)
    if number == 1 and not filters:
        ids = [game_id for (game_id,) in _first_page(seats_of, rows.stop).rows(player.pk)]
    elif filters.opponent:
        found = opponents.games_against(filters.opponent, player, seats_of(player.pk, filters))
        ids = list(islice(found, rows.start, rows.stop))
    else:
        ids = list(seats_of(player.pk, filters).values_list("game", flat=True)[rows])
    games = {game.pk: game for game in with_seats(_games(ids[:size]))}
    return Page([Card(games[pk], player) for pk in ids if pk in games], number, len(ids) > size)


@cache
def _first_page(seats_of: SeatsOf, rows: int) -> Prepared[Seat]:
    return Prepared(lambda pk: seats_of(pk, Filters()).values_list("game")[:rows], AN_ID)
