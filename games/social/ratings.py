"""Ratings, by openskill's Plackett-Luce model, and the leaderboard."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from games.models import Game, Player
from games.play.locks import lock_ratings
from games.social.models.ratings import SETTLED_GAMES, Rating, RatingChange

# With this much luck in a game, a gap between two settled ratings reads as it does in Elo.
BETA = 123.0
# The uncertainty that each game adds, so that a rating can follow a player who improves.
TAU = 3.0


def rate(game: Game) -> None:
    """Apply a finished game to its players' ratings. Call it with the game locked."""
    if not _counts(game) or RatingChange.objects.filter(seat__in=game.seats).exists():
        return
    lock_ratings()
    accounts = Player.objects.filter(pk__in=game.people, user__isnull=False)
    stored = {each.pk: Rating.objects.get_or_create(player=each)[0] for each in accounts}
    # An account that was deleted during the game counts as a newcomer, and nothing is kept of it.
    ratings = [stored.get(seat.player_id or 0) or Rating() for seat in game.seats]
    before = [rating.points for rating in ratings]
    adjust(ratings, [seat.number in game.winning_seats for seat in game.seats])
    for seat, rating, points in zip(game.seats, ratings, before, strict=True):
        if seat.player_id in stored:
            rating.save()
            RatingChange.objects.create(seat=seat, before=points, after=rating.points)


def adjust(ratings: Sequence[Rating], won: Sequence[bool]) -> None:
    """Move the ratings by one game, in which the winners tie for first and the rest for last."""
    # Imported here, because most processes never end a rated game.
    from openskill.models import PlackettLuce

    model = PlackettLuce(beta=BETA, tau=TAU)
    teams = [[model.rating(rating.mu, rating.sigma)] for rating in ratings]
    results = model.rate(teams, ranks=[0 if winner else 1 for winner in won])
    for rating, winner, (result,) in zip(ratings, won, results, strict=True):
        rating.mu, rating.sigma = result.mu, result.sigma
        rating.games += 1
        rating.wins += winner


def leaderboard() -> QuerySet[Rating]:
    """The best first, and provisional ratings after all the others."""
    ratings = Rating.objects.filter(player__user__is_active=True).select_related("player__user")
    return ratings.alias(new=Q(games__lt=SETTLED_GAMES)).order_by("new", "-mu", "pk")


def _counts(game: Game) -> bool:
    one_person_a_seat = len(game.people) == game.players
    return game.rated and bool(game.winners) and one_person_a_seat and not game.imported
