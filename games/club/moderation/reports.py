from django.contrib.auth.models import User
from django.db.models import QuerySet

from games.social.models.chat import Report


def visible_to(user: User) -> QuerySet[Report]:
    """Only owners see reports about staff, which would tell a moderator who had complained."""
    found = Report.objects.select_related("author__user", "reporter__user", "game")
    return found if user.is_superuser else found.exclude(author__user__is_staff=True)
