"""A match's own row, and its next game. Callers hold the lock of its present game."""

from collections.abc import Iterable

from games import dice, scoring
from games.models import Game, Match, Seat, Status
from games.rules import Position

# What every game of a match has in common.
SHARED_FIELDS = (
    *("creator_id", "players", "rules", "first_to", "clock"),
    *("hotseat", "public", "rated", "plain", "from_queue", "in_tournament", "chat_closed"),
)
SHARED_SEAT_FIELDS = (
    *("number", "player_id", "bot", "name", "username", "nonce"),
    *("stepped_out", "reminded_at"),
)


def open_with(first: Game) -> None:
    """Store a match that begins with this unsaved game."""
    scores, secret = _text([0] * first.players), dice.new_secret().hex()
    _add_game(Match(first_to=first.first_to, scores=scores, secret=secret), first)


def reduce_to(match: Match, players: int) -> None:
    """Give a match that has not begun fewer seats.

    Its hash chain gets shorter. It is cut at the far end, so the commitment that was shown holds.
    """
    fewer_games = (len(match.wins) - players) * (match.first_to - 1)
    match.secret = dice.earlier_secret(bytes.fromhex(match.secret), fewer_games).hex()
    match.scores = _text([0] * players)
    match.save(update_fields=["secret", "scores"])


def begin(match: Match) -> None:
    if match.status == Status.WAITING:
        match.status = Status.PLAYING
        match.save(update_fields=["status"])


def mark_departed(match: Match, seat: int) -> None:
    """The seat has lost the match, which ends with the game in play."""
    match.departed = _text(sorted({*match.departed_seats, seat}))
    match.save(update_fields=["departed"])


def count(match: Match, game: Game) -> None:
    """Add a game that has just finished to the score, and end the match if that decides it."""
    score = scoring.after_game(match.wins, match.first_to, game.winning_seats, match.departed_seats)
    match.scores = _text(score.wins)
    if score.winners is not None:
        match.status, match.finished_at = Status.FINISHED, game.finished_at
        match.winners = _text(score.winners)
    match.save()


def store_next_game(match: Match, last: Game) -> Game:
    """Store the game after `last`, with the same seats. The caller starts it."""
    game = Game(
        **{field: getattr(last, field) for field in SHARED_FIELDS},
        created_at=last.changed_at,
        changed_at=last.changed_at,
        # Pages fetch no messages while the count is 0.
        chat_count=last.chat_count,
    )
    game.stand_at(Position.opening(game.rules, game.players, first=0))
    _add_game(match, game)
    game.save()
    game.seats = Seat.objects.bulk_create(
        Seat(game=game, **{field: getattr(seat, field) for field in SHARED_SEAT_FIELDS})
        for seat in last.seats
    )
    return game


def _add_game(match: Match, game: Game) -> None:
    match.number += 1
    match.game_ids = " ".join([*match.game_public_ids, game.public_id])
    match.save()
    game.match, game.number, game.secret = match, match.number, match.secret_of(match.number).hex()


def _text(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
