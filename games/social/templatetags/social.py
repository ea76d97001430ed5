"""What the slots under templates/social/ add to other pages."""

from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import Game, Player, Seat
from games.models.blocks import Block
from games.models.player import profile_url
from games.play import fast
from games.play.contests import Contest
from games.social import banner, rating_limits, ratings
from games.social.models.chat import Phrase
from games.social.models.ratings import Rating, RatingChange
from games.web.identity import visitor

register = template.Library()

register.filter(fast.creator_is_away)
register.filter(ratings.would_be_unrated_by_leaving)


@register.filter
def own_topic(request: HttpRequest) -> str:
    player = visitor(request).player
    return banner.topic_of(player.pk) if player else "nobody"


@register.inclusion_tag("social/_banner.html", name="banner")
def banner_slot(request: HttpRequest | None) -> dict[str, object]:
    """An empty banner. The page's stream fills it, so that drawing the page costs no query."""
    if not (request and visitor(request).player):
        return {}
    return {"topic": own_topic(request), "game": _fast_game_to_go_to(request)}


def _fast_game_to_go_to(request: HttpRequest) -> Game | None:
    """For a browser with no script. The menu's count spares most pages the query."""
    browser, route = visitor(request), request.resolver_match
    if not (browser.player and route) or "game_id" in route.kwargs or not browser.games_waiting:
        return None
    return banner.news_for(browser.player).begun


@register.filter
def seats_not_ready(game: Game, reader: Player) -> list[Seat]:
    not_ready = fast.not_ready(game, asking=[reader.pk])
    return [seat for seat in game.seats if seat.player_id in not_ready]


@register.filter
def is_closed_to(game: Game, player: Player | None) -> bool:
    """Whether a block keeps the player from joining."""
    return bool(player and game.people & Block.objects.kept_from(player))


@register.simple_tag
def left_before_moving(game: Game) -> Seat | None:
    return ratings.left_before_moving(game) if game.rated else None


@register.simple_tag
def daily_limit_that_applied(game: Game) -> int:
    """For a game that changed no rating: the limit on a pair's results, if that was the cause."""
    if ratings.is_ratable(Contest(game)) and rating_limits.daily_limit_reached(game):
        return rating_limits.RESULTS_A_DAY
    return 0


@register.simple_tag
def phrases() -> list[Phrase]:
    return list(Phrase)


@register.filter
def profile_link(player: Player) -> str:
    return profile_url(player.user.username) if player.user else ""


@register.filter
def isolated(seat: object) -> SafeString:
    """A name for a sentence, which its direction cannot then reorder."""
    return format_html("<bdi>{}</bdi>", str(seat))


@register.filter
def seats(game: Game, player: Player) -> bool:
    return bool(game.seats_of(player))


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
