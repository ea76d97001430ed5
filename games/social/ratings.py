"""Ratings, by openskill's Plackett-Luce model, and the leaderboard."""

from collections.abc import Sequence

from games.models import Game, Player, Seat
from games.play.contests import Contest
from games.play.locks import lock_ratings
from games.social import rating_limits
from games.social.models.ratings import (
    PROVISIONAL,
    SETTLED,
    SETTLED_OPPONENTS,
    Rating,
    RatingChange,
)

# The model's luck parameter, set so that a gap in points means the same odds as in Elo.
BETA = 123.0
# The uncertainty that each game adds, so that a rating can follow a player who improves.
TAU = 3.0


def rate(game: Game) -> None:
    """Apply a finished contest to its players' ratings. Call it with its last game, locked."""
    contest = Contest(game)
    if not is_ratable(contest) or RatingChange.objects.filter(seat__in=game.seats).exists():
        return
    lock_ratings()
    if rating_limits.daily_limit_reached(game):
        return
    accounts = Player.objects.filter(pk__in=game.people, user__isnull=False)
    stored = {each.pk: _stored_rating(each) for each in accounts}
    # An account that was deleted during the game counts as a newcomer, and nothing is kept of it.
    ratings = [stored.get(seat.player_id or 0) or Rating() for seat in game.seats]
    before = [rating.mu for rating in ratings]
    adjust(ratings, [seat.number in contest.winners for seat in game.seats])
    short_winners = contest.winners if rating_limits.is_short(contest) else ()
    for seat, rating, mu in zip(game.seats, ratings, before, strict=True):
        if seat.player_id in stored:
            _store(seat, rating, mu, is_short_win=seat.number in short_winners)


def _stored_rating(account: Player) -> Rating:
    new = {"opponents_needed": SETTLED_OPPONENTS}
    return Rating.objects.get_or_create(player=account, defaults=new)[0]


def _store(seat: Seat, rating: Rating, mu_before: float, is_short_win: bool) -> None:
    short_win = rating_limits.earlier_short_wins(seat.game, rating.pk) + 1 if is_short_win else 0
    if short_win > 1:
        # Each is worth half the one before, so that no number of them adds up to much.
        rating.mu = mu_before + (rating.mu - mu_before) / 2 ** (short_win - 1)
    RatingChange.objects.create(
        seat=seat, before=round(mu_before), after=rating.points, short_win=short_win
    )
    if rating.opponents_needed:
        rating.opponents_needed = rating_limits.opponents_needed(rating.pk)
    rating.save()
    seat.rating_mu = rating.mu  # The answer to the last move is drawn from this seat.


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


def is_ratable(contest: Contest) -> bool:
    game = contest.game
    one_person_a_seat = len(game.people) == game.players
    played_for_rating = game.rated and one_person_a_seat and not game.imported
    has_result = bool(contest.winners) and not game.cut_off
    return played_for_rating and has_result and not contest.left_before_moving
