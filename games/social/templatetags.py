"""What the slots under templates/social/ add to other pages."""

from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from games.models import Cancellation, Game, Player, Seat
from games.models.player import profile_url
from games.play import presence, rematch
from games.social import ratings
from games.social.models.ratings import Rating, RatingChange
from games.web.identity import visitor

register = template.Library()

register.filter(presence.creator_is_away)
register.filter(ratings.would_be_unrated_by_leaving)


@register.simple_tag
def rematch_on_offer(game: Game) -> Game | None:
    offer = _last_offered(game)
    return offer if offer and not rematch.fell_through(offer) else None


@register.simple_tag
def rematch_declined_by(game: Game) -> Seat | None:
    offer = _last_offered(game)
    if offer and offer.cancelled_by and offer.cancellation == Cancellation.DECLINED:
        return offer.seat(offer.cancelled_by)
    return None


@register.simple_tag
def left_before_moving(game: Game) -> Seat | None:
    return ratings.left_before_moving(game) if game.rated else None


@register.filter
def leaves_only_bots(game: Game) -> bool:
    """Whether one more resignation would leave several computer players and no person."""
    bots = [bool(game.seat(number).bot) for number in game.position.remaining]
    return len(bots) > 2 and bots.count(False) == 1


@register.filter
def name_note(seat: Seat) -> str:
    """What follows a name: "guest", or an account's rating."""
    return pgettext("mark after a name", "guest") if seat.is_guest else seat.rating_text


@register.filter
def profile_link(player: Player) -> str:
    return profile_url(player.user.username) if player.user else ""


@register.filter
def isolated(seat: Seat) -> SafeString:
    """A name for a sentence, which its direction cannot then reorder."""
    return format_html("<bdi>{}</bdi>", str(seat))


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
def rating_and_block(request: HttpRequest, profile: Player) -> dict[str, object]:
    you = visitor(request).player
    return {
        "rating": Rating.objects.filter(player=profile).first(),
        "you": you,
        "blocked": you and you != profile and you.blocks.filter(blocked=profile).exists(),
    }


def _last_offered(game: Game) -> Game | None:
    """One query serves both tags of an end card."""
    if "last_offered" not in vars(game):
        vars(game)["last_offered"] = rematch.last_offered(game)
    offer: Game | None = vars(game)["last_offered"]
    return offer
