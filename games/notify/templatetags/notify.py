from django import template

from games.models import Game, Player
from games.notify import due, slots
from games.notify.choices import Choices
from games.notify.reminders import Reminders

register = template.Library()

register.simple_tag(lambda player: Choices(player), name="choices_of")
register.simple_tag(slots.tell_button)
register.filter(due.could_turn_on_notices)


@register.inclusion_tag("notify/_remind.html")
def remind_button(game: Game, player: Player) -> dict[str, object]:
    """Nothing, unless a reminder can go. A page's rows share their `player`, and so one query."""
    reminders = vars(player).setdefault("reminders", Reminders(player))
    return {"game": game if reminders.offered(game) else None}
