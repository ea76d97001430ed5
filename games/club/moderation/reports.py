from django.contrib.auth.models import User
from django.db.models import QuerySet

from games.registry import desk
from games.social.models.chat import Report


def visible_to(user: User) -> QuerySet[Report]:
    """Every page, count and mail about reports starts from this."""
    found = Report.objects.filter(desk.may_know(user, "author"))
    return found.select_related("author__user", "reporter__user", "game")
