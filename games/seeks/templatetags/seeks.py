from django import template
from django.http import HttpRequest

from games.seeks import browser, queue
from games.web.identity import visitor

register = template.Library()

register.filter(browser.place_kept_at_table)


@register.filter
def is_in_queue(request: HttpRequest | None) -> bool:
    """Whether the page should carry the queue's bar."""
    if not (request and request.COOKIES.get(browser.COOKIE)):
        return False
    place = browser.place_kept_at_table(request)
    return place is None or place.is_waiting


@register.filter
def has_opponent_waiting(request: HttpRequest) -> bool:
    return queue.someone_waits_for(visitor(request).player)
