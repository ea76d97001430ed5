from django import template

from games.study import figures

register = template.Library()

register.filter("percent", figures.percent)
register.filter("percents", lambda chances: list(map(figures.percent, chances)))
register.filter("points", figures.points)
register.filter("signed", figures.signed)
register.filter("accuracy", figures.accuracy)
register.filter("luck", figures.luck)
