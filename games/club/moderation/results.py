"""Voiding a rated result, restoring it, and ending a stuck game. No move is ever changed."""

from django.contrib.auth.models import User
from django.db.models import F, QuerySet
from django.forms import model_to_dict
from django.urls import reverse
from django.utils.translation import gettext as _

from games.club.moderation import acts, measures
from games.club.moderation.acts import Decision
from games.club.moderation.models import Measure
from games.models import Game
from games.models.transactions import writing
from games.play import redrawing, turns
from games.play.contests import Contest
from games.play.locks import lock_games, lock_players, lock_ratings
from games.refusals import Conflict, Forbidden
from games.social import rating_limits
from games.social.models.ratings import Rating, RatingChange


def changes(contest: Contest) -> QuerySet[RatingChange]:
    """A match has one set of them, on the seats of its last game."""
    found = RatingChange.objects.filter(seat__game=contest.present_game)
    return found.select_related("seat__player").order_by("seat__number")


def voided(contest: Contest) -> QuerySet[Measure]:
    return Measure.objects.filter(game=contest.present_game, kind=Measure.Kind.VOID)


def may_act_on(by: User, game: Game) -> bool:
    return by.is_superuser or not game.seat_set.filter(player__user=by).exists()


def void(contest: Contest, decision: Decision) -> None:
    """Take back exactly the points that it gave. Later results keep theirs."""
    with writing():
        _set_rated(contest, decision, rated=False)
        found = list(changes(contest))
        if not found:
            raise Conflict(_("This result has changed no rating, or has been voided already."))
        for change in found:
            seat, player = change.seat, change.seat.player
            assert player is not None  # Only an account has a rating.
            won = seat.number in contest.winners
            _add(player.pk, change.before - change.after, games=-1, wins=-won)
            to_undo = {"change": model_to_dict(change), "won": won} | _drop_empty_rating(player.pk)
            game = contest.present_game
            measures.record(player, Measure.Kind.VOID, decision, game=game, to_undo=to_undo)
            change.delete()
            rating_limits.recount_opponents(player.pk)
            decision.log(acts.VOIDED, player, url=_desk_url(game))


def restore(contest: Contest, decision: Decision) -> list[str]:
    with writing():
        _set_rated(contest, decision, rated=True)
        found = list(voided(contest))
        if not found:
            raise measures.already_undone()
        for measure in found:
            fields, won = dict(measure.to_undo["change"]), measure.to_undo["won"]
            change = RatingChange.objects.create(seat_id=fields.pop("seat"), **fields)
            _bring_back_rating(measure.player_id)
            _add(measure.player_id, change.after - change.before, games=1, wins=won)
            rating_limits.recount_opponents(measure.player_id)
            measures.forget(measure)
            decision.log(acts.VOIDING_UNDONE, measure.player, url=_desk_url(contest.present_game))
    return [_("The result counts again. Results since keep the points that they gave.")]


def end(game: Game, decision: Decision) -> None:
    """With no winner. It ends the game's match too."""
    _check_may_act_on(decision.by, game)
    with writing():
        turns.stop(game.public_id)
        decision.log(acts.GAME_ENDED, subject=game.public_id, url=_desk_url(game))


def _set_rated(contest: Contest, decision: Decision, rated: bool) -> None:
    """Also take every lock that a change of ratings needs."""
    _check_may_act_on(decision.by, contest.game)
    if not contest.finished:
        raise Conflict(_("Only a result can be voided, and this has none yet."))
    for game in lock_games(Game.objects.filter(pk__in=[each.pk for each in contest.games])):
        redrawing.set_rated(game, rated)
    lock_players(contest.game.people)
    lock_ratings()


def _add(player_id: int, points: int, games: int, wins: int) -> None:
    rating = Rating.objects.filter(player=player_id)
    rating.update(mu=F("mu") + points, games=F("games") + games, wins=F("wins") + int(wins))


def _drop_empty_rating(player_id: int) -> dict[str, object]:
    """With their only result void, they are new again. Return what would bring the rating back."""
    empty = Rating.objects.filter(player=player_id, games=0)
    values = empty.values("mu", "sigma").first()
    empty.delete()
    return {"rating": values} if values else {}


def _bring_back_rating(player_id: int) -> None:
    dropped_by = Measure.objects.filter(player=player_id, to_undo__has_key="rating").first()
    values = dropped_by.to_undo["rating"] if dropped_by else {}
    Rating.objects.get_or_create(player_id=player_id, defaults=values)


def _check_may_act_on(by: User, game: Game) -> None:
    if not may_act_on(by, game):
        raise Forbidden(_("A moderator cannot decide about a game of their own."))


def _desk_url(game: Game) -> str:
    return reverse("desk-game", args=[game.public_id])
