"""What the slots under templates/social/ add to other pages."""

from typing import NamedTuple

from django import template
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from games.drawing.parts import Blank, part
from games.models import Cancellation, Game, Player, Seat
from games.models.blocks import Block
from games.models.player import profile_url
from games.models.prepared import AN_ID, Prepared
from games.play import presence, rematch
from games.play.contests import Contest
from games.social import invitations, rating_limits, ratings
from games.social.models.ratings import Rating, RatingChange
from games.web.identity import visitor

register = template.Library()

register.filter(presence.creator_is_away)
register.filter(ratings.would_be_unrated_by_leaving)


@register.filter
def own_topic(request: HttpRequest) -> str:
    player = visitor(request).player
    return invitations.topic_of(player.pk) if player else "nobody"


@register.filter
def invitations_slot(request: HttpRequest | None) -> str:
    """Where a challenge will show. The page's stream fills it, so that it costs no query."""
    if not (request and visitor(request).player):
        return ""
    return part("social/_invitations_slot.html", topic=Blank(own_topic(request)))


@register.filter
def is_closed_to(game: Game, player: Player | None) -> bool:
    """Whether a block keeps the player from joining."""
    return bool(player and game.people & Block.objects.kept_from(player))


@register.filter
def has_blocked_pair(game: Game) -> bool:
    return _sequel(game).is_blocked


@register.simple_tag
def rematch_on_offer(game: Game) -> Game | None:
    offer = _sequel(game).last_offered
    return offer if offer and not rematch.fell_through(offer) else None


@register.simple_tag
def rematch_declined_by(game: Game) -> Seat | None:
    offer = _sequel(game).last_offered
    if offer and offer.cancelled_by and offer.cancellation == Cancellation.DECLINED:
        return offer.seat(offer.cancelled_by)
    return None


@register.simple_tag
def left_before_moving(game: Game) -> Seat | None:
    return ratings.left_before_moving(game) if game.rated else None


@register.simple_tag
def daily_limit_that_applied(game: Game) -> int:
    """For a game that changed no rating: the limit on a pair's results, if that was the cause."""
    if ratings.is_ratable(Contest(game)) and rating_limits.daily_limit_reached(game):
        return rating_limits.RESULTS_A_DAY
    return 0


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


class _Sequel(NamedTuple):
    last_offered: Game | None
    is_blocked: bool


_has_rematch_and_block = Prepared(
    lambda pk: Game.objects.filter(pk=pk).values_list(
        Exists(Game.objects.filter(rematch_of=OuterRef("pk"))),
        Exists(
            Block.objects.filter(
                blocker__seats__game=OuterRef("pk"), blocked__seats__game=OuterRef("pk")
            )
        ),
    ),
    AN_ID,
)


def _sequel(game: Game) -> _Sequel:
    """What can follow a finished game. Until there is a rematch, one query serves the end card."""
    if "sequel" not in vars(game):
        [(has_rematch, is_blocked)] = _has_rematch_and_block.rows(game.pk)
        offer = rematch.last_offered(game) if has_rematch else None
        vars(game)["sequel"] = _Sequel(offer, is_blocked)
    sequel: _Sequel = vars(game)["sequel"]
    return sequel
