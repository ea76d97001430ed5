"""What keeps a few accounts from making a rating between them: see docs/play.md."""

from collections import Counter
from datetime import timedelta
from itertools import combinations

from django.db.models import QuerySet

from games.models import Game, Leaving, Seat
from games.play.contests import Contest
from games.social.models.ratings import SETTLED_OPPONENTS, Rating, RatingChange

RESULTS_A_DAY = 5
# A contest is short if its losers left with fewer moves than this, times its `first_to`.
MOVES_OF_A_REAL_CONTEST = 3
SHORT_WINS_REMEMBERED = timedelta(days=30)


def daily_limit_reached(game: Game) -> bool:
    """Whether any two of these players have moved each other's rating enough in the day before."""
    return any(
        _earlier_changes(game, one, other, timedelta(days=1)).count() >= RESULTS_A_DAY
        for one, other in combinations(game.people, 2)
    )


def is_short(contest: Contest) -> bool:
    """Whether it was given away, by resigning or on time, and hardly played."""
    losers = set(range(1, contest.game.players + 1)).difference(contest.winners)
    if not losers <= {*contest.departed, *contest.game.position.departed}:
        return False
    played = contest.moves.exclude(notation__in=Leaving.values)
    moves = Counter(played.values_list("seat", flat=True))
    return all(moves[seat] < MOVES_OF_A_REAL_CONTEST * contest.first_to for seat in losers)


def earlier_short_wins(game: Game, winner: int) -> int:
    """How many short wins the player has lately had over any one of these opponents."""
    return max(
        _earlier_changes(game, winner, other, SHORT_WINS_REMEMBERED).exclude(short_win=0).count()
        for other in game.people - {winner}
    )


def opponents_needed(player_id: int) -> int:
    """How many more different accounts the player must meet before their rating can settle."""
    rated = RatingChange.objects.filter(seat__player=player_id).values("seat__game")
    others = Seat.objects.filter(game__in=rated).exclude(player=player_id).order_by()
    return SETTLED_OPPONENTS - len(others.values("player").distinct()[:SETTLED_OPPONENTS])


def recount_opponents(player_id: int) -> None:
    """Call it when a result has been voided or restored."""
    Rating.objects.filter(player=player_id).update(opponents_needed=opponents_needed(player_id))


def _earlier_changes(
    game: Game, player_id: int, other_id: int, within: timedelta
) -> QuerySet[RatingChange]:
    """The player's changes in other games with that opponent, since so long before this ended."""
    since = (game.finished_at or game.changed_at) - within
    others_games = Seat.objects.filter(player=other_id, finished_at__gt=since).values("game")
    return RatingChange.objects.filter(
        seat__game__in=others_games, seat__player=player_id, seat__finished_at__gt=since
    ).exclude(seat__game=game)
