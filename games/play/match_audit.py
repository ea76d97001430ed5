"""Checking each match's stored score and dice against its games."""

from collections.abc import Iterator
from itertools import pairwise

from games import scoring
from games.models import Game, Leaving, Match, Move, Status
from games.play import history, progress

MATCHES_AT_ONCE = 200


def audit_matches() -> Iterator[tuple[Match, str | None]]:
    """Every match, with its first fault if it has one. Matches may be played meanwhile."""
    last = 0
    while batch := list(Match.objects.filter(pk__gt=last).order_by("pk")[:MATCHES_AT_ONCE]):
        for match in batch:
            yield match, _first_fault(match) and _fault_under_lock(match)
        last = batch[-1].pk


def _fault_under_lock(match: Match) -> str | None:
    """Check again under its games' locks, in case one ended between two of our queries."""
    first = match.games.order_by("number").first()
    if first is None:
        return _first_fault(match)
    with progress.changing(first.public_id) as game:
        progress.lock_later_games(game)
        match.refresh_from_db()
        return _first_fault(match)


def _first_fault(match: Match) -> str | None:
    games = history.with_seats(match.games.order_by("number"))
    listed = list(enumerate(match.game_public_ids, 1))
    if [(game.number, game.public_id) for game in games] != listed or len(games) != match.number:
        return "Its games are not the ones that it lists."
    try:
        return next(_dice_faults(match, games), None) or next(_score_faults(match, games), None)
    except ValueError as error:
        return f"A stored value cannot be read: {error}."


def _dice_faults(match: Match, games: list[Game]) -> Iterator[str]:
    for game in games:
        if game.secret != match.secret_of(game.number).hex():
            yield f"The secret of game {game.number} is not in the match's hash chain."
    for earlier, later in pairwise(games):
        if _sitting(earlier) != _sitting(later):
            yield f"Game {later.number} has other players or nonces than game {earlier.number}."


def _sitting(game: Game) -> list[tuple[int | None, str, str]]:
    return [(seat.player_id, seat.bot, seat.nonce) for seat in game.seats]


def _score_faults(match: Match, games: list[Game]) -> Iterator[str]:
    timed_out = Move.objects.filter(game__match=match, notation=Leaving.TIMEOUT)
    for number, seat in timed_out.values_list("game__number", "seat"):
        if number != match.number or seat not in match.departed_seats:
            yield f"Seat {seat} ran out of time in game {number}, but stayed in the match."
    score, last = scoring.Score((0,) * games[0].players), games[-1]
    for game in games:
        if score.winners is not None:
            yield f"Game {game.number} follows the end of the match."
        if game.finished:
            departed = match.departed_seats if game is last else ()
            score = scoring.after_game(score.wins, match.first_to, game.winning_seats, departed)
        elif game is not last:
            yield f"Game {game.number} is not over, but another follows it."
    if last.finished and score.winners is None:
        yield "It is not decided, but has no game in play."
    for field, found, expected in (
        ("scores", match.wins, score.wins),
        ("winners", match.winning_seats, score.winners or ()),
        ("status", match.status, Status(last.status).value),
    ):
        if found != expected:
            yield f"As it stands, {field} is stored as {found!r}, but its games give {expected!r}."
