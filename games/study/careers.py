"""Each player's running totals, and the background job that adds finished games to them.

The keys of the totals are `people.won`, `computer.lost`, `easy.won` and the like; `reviewed`,
`luck`, `error` and `stake`; `DIG.error`, `DIG.stake` and `DIG.choices` for each face; and
`later.cost` and `later.mistakes` for each reason.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from games.models import Game, Player, Seat
from games.models.transactions import writing
from games.play.locks import lock_players
from games.reasons import reason
from games.review import TIE, Turn, review_turn
from games.solver import solved_table
from games.study.models import Career, UncountedSeat
from games.study.stored import entry_of

BATCH = 50
RETRY_AFTER = timedelta(minutes=5)
_SUMMED = ("luck", "error", "stake")
_PERFORMANCE_READY = Q(seat__performance__due_at=None)

Totals = defaultdict[str, float]


def request_for(game: Game) -> None:
    """Queue a finished game's seats. A deleted account's seat has no name."""
    if game.turn and not game.hotseat:
        UncountedSeat.objects.bulk_create(
            UncountedSeat(seat=seat, player_id=seat.player_id, due_at=game.changed_at)
            for seat in game.seats
            if seat.player_id and seat.name
        )


def totals_of(player: Player) -> Totals:
    """The stored totals, with all that needs no review from the games that are still queued."""
    stored = Career.objects.filter(player=player).values_list("totals", flat=True)
    queued = _results(UncountedSeat.objects.filter(player=player), _PERFORMANCE_READY)
    return _added(*stored, queued[player.pk])


def move_to_account(guest: Player, account: Player) -> None:
    for career in Career.objects.filter(player=guest):
        _add_to_career(account.pk, career.totals)


def due(now: datetime) -> QuerySet[UncountedSeat]:
    """A seat waits for its `Performance`, if it is to have one."""
    return UncountedSeat.objects.filter(_PERFORMANCE_READY, due_at__lte=now)


def count_due() -> int:
    """Add a batch of seats to their careers, the latest first. Return how many were tried."""
    now = timezone.now()
    waiting = due(now).select_related("seat__game", "seat__performance")
    batch = list(waiting.order_by("-due_at")[:BATCH])
    choices, failures = dict[int, Totals](), []
    for queued in batch:
        try:
            choices[queued.pk] = _choices(queued.seat)
        except Exception as failure:  # It must not hold up the others.
            failures.append(failure)
            with writing():
                due(now).filter(pk=queued.pk).update(due_at=now + RETRY_AFTER)
    _store(choices, {queued.player_id for queued in batch})
    if failures:
        raise failures[0]
    return len(batch)


def _store(choices: Mapping[int, Totals], player_ids: set[int]) -> None:
    with writing():
        # Read the queue again under the lock: another worker may have counted a seat, or its
        # player may have signed up or been deleted.
        players = lock_players(player_ids)
        rows = UncountedSeat.objects.filter(pk__in=choices, player__in=players)
        found = _results(rows)
        for seat_id, player_id in rows.values_list("pk", "player"):
            found[player_id] = _added(found[player_id], choices[seat_id])
        for player_id in sorted(found):
            _add_to_career(player_id, found[player_id])
        rows.delete()


def _add_to_career(player_id: int, more: Mapping[str, float]) -> None:
    career, _ = Career.objects.select_for_update().get_or_create(player_id=player_id)
    career.totals = _added(career.totals, more)
    career.save(update_fields=["totals"])


def _results(rows: QuerySet[UncountedSeat], ready: Q | None = None) -> defaultdict[int, Totals]:
    """Results, accuracy and luck by player, in one query. `ready` leaves some figures out."""
    rivals = Seat.objects.filter(game=OuterRef("seat__game")).exclude(pk=OuterRef("pk"))
    groups = rows.values(
        "player",
        "seat__result",
        people=Exists(rivals.filter(bot="")),
        bot=Subquery(rivals.filter(game__players=2).values("bot")[:1]),
    ).annotate(
        games=Count("pk"),
        reviewed=Count("seat__performance", filter=ready),
        **{name: Sum(f"seat__performance__{name}", filter=ready, default=0) for name in _SUMMED},
    )
    found = defaultdict[int, Totals](_added)
    for group in groups:
        totals = found[group["player"]]
        for opponent in filter(None, ("people" if group["people"] else "computer", group["bot"])):
            totals[f"{opponent}.{group['seat__result']}"] += group["games"]
        for name in ("reviewed", *_SUMMED):
            totals[name] += group[name]
    return found


def _choices(seat: Seat) -> Totals:
    """By face and by reason, for just the games that accuracy comes from."""
    if not hasattr(seat, "performance"):
        return _added()
    game = seat.game
    table = solved_table(game.rules)
    own = (move for move in game.moves_between(0, game.turn) if move.seat == seat.number)
    return _by_face_and_reason(review_turn(table, m.turn + 1, entry_of(game, m)) for m in own)


def _by_face_and_reason(turns: Iterable[Turn]) -> Totals:
    totals = _added()
    for turn in turns:
        if turn.stake > TIE:
            totals[f"{turn.entry.roll}.choices"] += 1
            totals[f"{turn.entry.roll}.error"] += turn.error
            totals[f"{turn.entry.roll}.stake"] += turn.stake
        if why := reason(turn):
            totals[f"{why}.mistakes"] += 1
            totals[f"{why}.cost"] += turn.error
    return totals


def _added(*parts: Mapping[str, float]) -> Totals:
    totals = Totals(int)
    for part in parts:
        for key, amount in part.items():
            totals[key] += amount
    return totals
