"""What the slots under templates/social/ add to other pages."""

from django import template
from django.http import HttpRequest

from games.models import Game, Player, Seat
from games.play import rematch
from games.social.models.ratings import Rating, RatingChange
from games.web.identity import visitor

register = template.Library()

register.simple_tag(rematch.on_offer, name="rematch_on_offer")


@register.filter
def seats(game: Game, player: Player) -> bool:
    return bool(game.seats_of(player))


@register.filter
def lost_a_player(game: Game) -> bool:
    """Deleting an account leaves its seats nameless."""
    return any(not seat.name and not seat.bot for seat in game.seats)


@register.simple_tag
def running_score(game: Game) -> list[tuple[Seat, int]]:
    return list(zip(game.seats, rematch.score(game).values(), strict=True))


@register.simple_tag
def rating_change(game: Game, seat: int) -> RatingChange | None:
    return RatingChange.objects.filter(seat=game.seat(seat)).first() if game.rated else None


@register.simple_tag
def standing_of(request: HttpRequest, profile: Player) -> dict[str, object]:
    you = visitor(request).player
    return {
        "rating": Rating.objects.filter(player=profile).first(),
        "you": you,
        "blocked": you and you != profile and you.blocks.filter(blocked=profile).exists(),
    }
