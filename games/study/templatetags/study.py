from django import template
from django.http import HttpRequest

from games.models.seat import Bot
from games.study import careers, figures, strengths
from games.web.identity import visitor

register = template.Library()

register.filter("percent", figures.percent)
register.filter("percents", lambda chances: list(map(figures.percent, chances)))
register.filter("points", figures.points)
register.filter("signed", figures.signed)
register.filter("accuracy", figures.accuracy)
register.filter("luck", figures.luck)


@register.filter
def computer_level(request: HttpRequest) -> Bot:
    """The visitor's rung of the computer ladder."""
    player = visitor(request).player
    if player is None:
        return Bot.EASY
    rung = strengths.ladder(careers.totals_of(player)).next
    return rung.bot if rung else Bot.PERFECT
