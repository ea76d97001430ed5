"""Ratings, by openskill's Plackett-Luce model, and the leaderboard."""

from collections.abc import Sequence

from games.models import Game, Player, Seat
from games.play.contests import Contest
from games.play.locks import lock_ratings
from games.social.models.ratings import PROVISIONAL, SETTLED, Rating, RatingChange

# The model's luck parameter, set so that a gap in points means the same odds as in Elo.
BETA = 123.0
# The uncertainty that each game adds, so that a rating can follow a player who improves.
TAU = 3.0


def rate(game: Game) -> None:
    """Apply a finished contest to its players' ratings. Call it with its last game, locked."""
    contest = Contest(game)
    if not _is_ratable(contest) or RatingChange.objects.filter(seat__in=game.seats).exists():
        return
    lock_ratings()
    accounts = Player.objects.filter(pk__in=game.people, user__isnull=False)
    stored = {each.pk: Rating.objects.get_or_create(player=each)[0] for each in accounts}
    # An account that was deleted during the game counts as a newcomer, and nothing is kept of it.
    ratings = [stored.get(seat.player_id or 0) or Rating() for seat in game.seats]
    before = [rating.points for rating in ratings]
    adjust(ratings, [seat.number in contest.winners for seat in game.seats])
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
        # The model takes a tie among losers as a draw, which would reward the weakest of them.
        rating.mu = max(rating.mu, result.mu) if winner else min(rating.mu, result.mu)
        rating.sigma = result.sigma
        rating.games += 1
        rating.wins += winner


def leaderboard(skip: int, count: int) -> list[Rating]:
    """The best first, and provisional ratings after all the others. Each kind has an index."""
    active = Rating.objects.filter(player__user__is_active=True, player__profile_hidden=False)
    settled, provisional = (
        active.filter(kind).select_related("player__user").order_by("-mu", "pk")
        for kind in (SETTLED, PROVISIONAL)
    )
    found = list(settled[skip : skip + count])
    if len(found) < count:
        skip = max(0, skip - settled.count()) if skip and not found else 0
        found += provisional[skip : skip + count - len(found)]
    return found


def left_before_moving(game: Game) -> Seat | None:
    """A seat that resigned or ran out of time, and never moved. It makes the contest unrated."""
    idle = Contest(game).left_before_moving
    return game.seat(min(idle)) if idle else None


def would_be_unrated_by_leaving(game: Game, seat: int) -> bool:
    return bool(left_before_moving(game)) or not Contest(game).moves.filter(seat=seat).exists()


def _is_ratable(contest: Contest) -> bool:
    game = contest.game
    one_person_a_seat = len(game.people) == game.players
    played_for_rating = game.rated and one_person_a_seat and not game.imported
    return played_for_rating and bool(contest.winners) and not contest.left_before_moving
