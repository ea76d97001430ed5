from django import template
from django.http import HttpRequest

from games.claims import asking, news
from games.models import Circle, Game, Seat
from games.web.identity import visitor
from games.web.models.claims import Claim

MOST_SHOWN = 5

register = template.Library()


@register.inclusion_tag("claims/_news.html", takes_context=True)
def claim_news(context: template.RequestContext) -> dict[str, object]:
    request = context.request
    player = visitor(request).player
    return {
        "claims": news.unread(player)[:MOST_SHOWN] if player else [],
        "you": player,
        "next": request.get_full_path() if request.method == "GET" else "",
    }


@register.filter
def seats_to_claim(place: Game | Circle) -> list[Seat]:
    game = asking.table_of(place) if isinstance(place, Circle) else place
    return asking.seats_to_offer(game) if game else []


@register.filter
def claims_in(request: HttpRequest, circle: Circle) -> list[Claim]:
    browser = visitor(request)
    game = asking.table_of(circle) if browser.has_claims else None
    return asking.open_claims(browser, game) if game else []


@register.filter
def has_account(seats: list[Seat]) -> bool:
    return any(seat.username for seat in seats)


@register.filter
def browsers_let_in(circle: Circle) -> list[Claim]:
    claims = Claim.objects.allowed().filter(game__lineup=circle.lineup)
    return list(claims.select_related("game").order_by("-pk"))


@register.filter
def circle_link(claim: Claim) -> str:
    circle = Circle.objects.of_game(claim.game)
    return (circle or claim.game).get_absolute_url()
