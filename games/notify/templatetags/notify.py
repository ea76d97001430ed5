from django import template

from games.notify.choices import Choices

register = template.Library()

register.simple_tag(lambda player: Choices(player), name="choices_of")
