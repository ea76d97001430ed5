"""Stored games as records."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet
from django.utils import translation

from games.models import Ended, Game, Move, Player
from games.play import history
from games.record import Departure, Ending, Entry, Record

GAMES_AT_ONCE = 50


def record_of(game: Game, moves: Iterable[Move]) -> Record:
    """The game as it was when it was read, even if `moves` has since grown."""
    seats = [seat for seat in game.seats if seat.taken]
    over = game.finished and game.ended != Ended.UNFINISHED
    began = game.started_at or game.created_at
    undated = game.imported and began == game.created_at
    with translation.override(None):  # A record is the same whoever downloads it.
        players = tuple(seat.recorded_name for seat in seats)
    return Record(
        rules=game.position.rules,
        date=None if undated else began.date(),
        players=players,
        bots=tuple(seat.number for seat in seats if seat.bot or seat.imported_bot),
        match_game=game.number if game.match_id else None,
        commitment=game.commitment or None,
        nonces=tuple(seat.nonce for seat in seats if seat.nonce),
        secret=bytes.fromhex(game.revealed_secret) or None,
        winners=game.winning_seats if over else None,
        ended=Ending(game.ended) if over and game.ended else None,
        entries=tuple(_entry(move) for move in moves if move.turn < game.turn),
    )


def played_by(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=player.seats.filter(taken=True).values("game"))


def with_moves(games: QuerySet[Game]) -> Iterator[tuple[Game, list[Move]]]:
    """Oldest first, a few at a time, with no cursor or transaction held in between."""
    last = 0
    while batch := history.with_seats(games.filter(pk__gt=last).order_by("pk")[:GAMES_AT_ONCE]):
        moves: dict[int, list[Move]] = {game.pk: [] for game in batch}
        for move in Move.objects.filter(game__in=moves).order_by("game", "turn"):
            moves[move.game_id].append(move)
        for game in batch:
            yield game, moves.pop(game.pk)
            # Seats point back at their game, so the pair would wait for the garbage collector.
            game.seats = []
        last = batch[-1].pk


def _entry(move: Move) -> Entry:
    return Entry(move.seat, move.own_faces, move.move or Departure(move.notation), move.turn + 1)
