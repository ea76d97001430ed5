from datetime import datetime

from django import template
from django.template.context import RequestContext
from django.utils import formats, timezone

from games.circles import summaries
from games.web.identity import visitor

PEOPLE_SHOWN = 5
# An unread message in any of this many of the latest circles puts it among those shown.
CIRCLES_SEARCHED = 30

register = template.Library()


@register.inclusion_tag("circles/_your_people.html", takes_context=True)
def your_people(context: RequestContext) -> dict[str, object]:
    """For the first page: those who have left a message, and then the latest."""
    player = visitor(context.request).player
    members = list(summaries.listed(player)[:CIRCLES_SEARCHED]) if player else []
    if not (player and members):
        return {}
    unread = summaries.unread(player, members)
    members.sort(key=lambda member: member.circle_id not in unread)
    shown = summaries.summarise(members[:PEOPLE_SHOWN])
    return {
        "rows": [(each, unread.get(each.circle.pk)) for each in shown],
        "has_more": len(members) > PEOPLE_SHOWN,
    }


@register.filter
def month(at: datetime) -> str:
    """In the form that follows "since", and with its year if that is not this one."""
    return formats.date_format(at, "E" if at.year == timezone.now().year else "E Y")
